"""The shapes that a piece, or a value on a board, can have."""

from math import cos, pi, sin

from solver.language.layers import Look
from solver.views.svg import svg
from solver.views.svg.svg import Point, tag

# Each variable has its own shape, so that none is told apart by colour alone.
IN_TURN = ("circle", "square", "diamond", "triangle", "pentagon")


def _regular(corners: int, first: float, *radii: float) -> list[Point]:
    angles = enumerate(first + 2 * pi * n / corners for n in range(corners))
    return [(radii[n % len(radii)] * cos(angle), radii[n % len(radii)] * sin(angle)) for n, angle in angles]


def _mirrored(*right: Point) -> list[Point]:
    return [*right, *((-x, y) for x, y in reversed(right))]


_OUTLINES = {
    "square": _regular(4, pi / 4, 0.43),
    "diamond": _regular(4, 0, 0.4),
    "triangle": _regular(3, -pi / 2, 0.42),
    "pentagon": _regular(5, -pi / 2, 0.36),
    "star": _regular(10, -pi / 2, 0.42, 0.18),
    "cross": _mirrored((0, -0.09), (0.2, -0.29), (0.29, -0.2), (0.09, 0), (0.29, 0.2), (0.2, 0.29), (0, 0.09)),
    "tent": _mirrored((0, -0.34), (0.4, 0.32), (0.13, 0.32), (0, 0.02)),
    "tree": _mirrored((0, -0.41), (0.21, -0.1), (0.11, -0.1), (0.31, 0.22), (0.06, 0.22), (0.06, 0.4)),
}


def shape(name: str, at: Point, size: float, **style: object) -> str:
    """`size` is that of the cell that it stands in."""
    x, y = at
    if name in _OUTLINES:
        corners = [(x + size * dx, y + size * dy) for dx, dy in _OUTLINES[name]]
        return svg.polygon(corners, stroke_linejoin="round", **style)
    return tag("circle", cx=float(x), cy=float(y), r=size * (0.13 if name == "dot" else 0.32), **style)


def legend_shape(look: Look, at: Point, size: float) -> str:
    """The shape that an entry of the legend gives a value."""
    return shape(look.shape or "", at, size, fill=look.color or svg.INK, stroke=svg.INK, stroke_width=size / 30)
