"""The shapes that a piece, or a value on a board, can have."""

from math import cos, pi, sin

from solver.language.layers import Corners, Look, Pixels, Shape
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


def shape(form: Shape, at: Point, size: float, **style: object) -> str:
    """`size` is that of the cell that it stands in."""
    x, y = at
    if isinstance(form, Pixels):
        return _pixels(form, at, size)
    if outline := form.points if isinstance(form, Corners) else _OUTLINES.get(form):
        corners = [(x + size * dx, y + size * dy) for dx, dy in outline]
        return svg.polygon(corners, stroke_linejoin="round", **style)
    return tag("circle", cx=float(x), cy=float(y), r=size * (0.13 if form == "dot" else 0.32), **style)


def _pixels(sprite: Pixels, at: Point, size: float) -> str:
    """A path for each colour. The sprite's longer side fills the cell."""
    width, height = len(sprite.rows[0]), len(sprite.rows)
    side = size / max(width, height)
    left, top = at[0] - side * width / 2, at[1] - side * height / 2
    paths: dict[str, str] = {}
    for y, row in enumerate(sprite.rows):
        for x, color in enumerate(row):
            corners = ((left + (x + dx) * side, top + (y + dy) * side) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1)))
            paths[color] = paths.get(color, "") + svg.line_through(corners) + "z"
    return "".join(tag("path", d=d, fill=color, shape_rendering="crispEdges") for color, d in paths.items() if color)


def legend_shape(look: Look, at: Point, size: float) -> str:
    """The shape that an entry of the legend gives a value."""
    color = look.color or svg.INK
    edge = color if isinstance(look.shape, Corners) else svg.INK  # a polygon may be meant to join its neighbours
    return shape(look.shape or "", at, size, fill=color, stroke=edge, stroke_width=size / 30)
