"""Marks as SVG. The text in cells is the painter's, since it stands in for the board's own."""

from collections.abc import Iterator, Sequence
from math import dist

from solver.base.limits import ticking
from solver.views.scene.marks import Mark, of_kind
from solver.views.svg import svg
from solver.views.svg.geometry import Geometry
from solver.views.svg.palette import PEN, WALL, Palette
from solver.views.svg.svg import INK, PAPER, ROUND, Drawing, Point, tag

DIFFERENT = "#f76707"


def fill_of(mark: Mark, palette: Palette) -> str:
    """The colour of a shaded cell, a circle or a body."""
    if mark.color or mark.text:
        return mark.color or palette.color_for(mark.text)
    return {"shade": WALL, "circles": PAPER}.get(mark.kind) or palette.color_for("")


def _ends(geometry: Geometry, mark: Mark) -> Sequence[Point]:
    return geometry.edge(*mark.cells) if mark.kind == "edges" else list(map(geometry.center, mark.cells))


def _strokes(geometry: Geometry, palette: Palette, marks: Sequence[Mark]) -> Iterator[str]:
    """Lines and edges. A line is thin where any is doubled, or where it passes under written cells."""
    size, paths = geometry.size, dict[tuple[str, float], list[str]]()
    is_fine = any(mark.times > 1 for mark in marks)
    is_written = any(mark.varies for mark in of_kind(marks, "marks"))
    for mark in ticking(of_kind(marks, "lines", "edges")):
        color = mark.color or (palette.color_for(mark.text) if mark.text else PEN if mark.varies else INK)
        if is_written and mark.kind == "lines" and color == PEN:
            color = "#b9d3f5"
        width = max(size * (0.055 if is_fine else 0.09 if color == INK else 0.12), 1.0)
        start, end = _ends(geometry, mark)
        dx, dy = ((end[axis] - start[axis]) / dist(start, end) * size * 0.17 for axis in (0, 1))
        for lane in (n - (mark.times - 1) / 2 for n in range(mark.times)):
            line = svg.line_through((x - dy * lane, y + dx * lane) for x, y in (start, end))
            paths.setdefault((color, width), []).append(line)
    for (color, width), lines in paths.items():
        yield tag("path", d="".join(lines), stroke=color, stroke_width=width, **ROUND)


def _body(geometry: Geometry, palette: Palette, mark: Mark) -> Iterator[str]:
    size, color = geometry.size, fill_of(mark, palette)
    outline = geometry.inset(mark.cells, size * 0.26)  # the wide stroke rounds its corners
    style = {"d": outline, "stroke_linejoin": "round", "fill_rule": "evenodd"}
    yield tag("path", fill=color, stroke=INK, stroke_width=size * 0.36 + min(size / 14, 2.5), **style)
    yield tag("path", fill=color, stroke=color, stroke_width=size * 0.36, **style)
    if geometry.has_letters:
        centers = list(map(geometry.center, mark.cells))
        x, y = (sum(center[axis] for center in centers) / len(centers) for axis in (0, 1))
        nearest = min(centers, key=lambda center: dist(center, (x, y)))
        middle = (x, y) if dist(nearest, (x, y)) < size * 0.75 else nearest
        words = palette.symbol(mark.text)
        yield svg.label(middle, words, size * 0.45, size * 0.7, fill=svg.ink_on(color), font_weight=600)


def under_symbols(geometry: Geometry, palette: Palette, marks: Sequence[Mark]) -> Iterator[str]:
    size = geometry.size
    if regions := "".join(geometry.outline(mark.cells) for mark in of_kind(marks, "regions")):
        yield tag("path", d=regions, stroke=INK, stroke_width=2.2, **ROUND)
    for mark in of_kind(marks, "cages"):
        style = {"stroke": mark.color or INK, "stroke_dasharray": "3 2.5", "fill": "none"}
        yield tag("path", d=geometry.inset(mark.cells, size * 0.09), **style)
    yield from _strokes(geometry, palette, marks)
    for mark in of_kind(marks, "circles"):
        x, y = geometry.center(mark.cells[0])
        yield tag(
            "circle",
            cx=float(x),
            cy=float(y),
            r=size * 0.4,
            fill=fill_of(mark, palette),
            stroke=INK,
            stroke_width=size / 26,
        )
    for mark in of_kind(marks, "bodies"):
        yield from _body(geometry, palette, mark)


def labels(geometry: Geometry, marks: Sequence[Mark]) -> Iterator[str]:
    """Small, in the top left of a cell, or of a cage's first."""
    size = geometry.size
    dx, dy = (0.44, 0.33) if geometry.lattice.is_square else (0.3, 0.24)
    halo = {"stroke": PAPER, "stroke_width": size / 12, "paint_order": "stroke", "stroke_linejoin": "round"}
    for mark in of_kind(marks, "labels", "cages") if size >= 20 else ():
        (x, y), ink = geometry.center(mark.cells[0]), mark.color or INK
        at = x - size * dx, y - size * dy
        yield svg.label(at, mark.text, max(size * 0.25, 8), size * 0.85, fill=ink, text_anchor="start", **halo)


def highlights(geometry: Geometry, differences: Sequence[Mark]) -> Iterator[str]:
    if cells := [mark.cells[0] for mark in of_kind(differences, "shade")]:
        style = {"fill": DIFFERENT, "fill_opacity": 0.16, "stroke": DIFFERENT, "stroke_width": 2.0}
        yield tag("path", d="".join(svg.line_through(geometry.corners(cell, 0.9)) + "z" for cell in cells), **style)
    if lines := "".join(svg.line_through(_ends(geometry, mark)) for mark in of_kind(differences, "lines", "edges")):
        yield tag("path", d=lines, stroke=DIFFERENT, stroke_width=geometry.size * 0.36, opacity=0.35, **ROUND)


def with_clues(board: Drawing, geometry: Geometry, marks: Sequence[Mark]) -> Drawing:
    """The board, moved to make room for the clues outside it. The items of a clue are in reading order."""
    size, parts, corners = geometry.size * (0.48 if geometry.size > 30 else 0.58), [], [(0.0, 0.0)]
    for mark in ticking(of_kind(marks, "outside") if geometry.has_letters else ()):
        start, end = map(geometry.center, mark.cells)
        dx, dy = ((end[axis] - start[axis]) / dist(start, end) for axis in (0, 1))
        is_level, along = abs(dy) < 0.01, dist(start, end) / 2 + size * 0.2
        for item in mark.text.split()[:: -1 if (dx if is_level else dy) < 0 else 1]:
            width = svg.width_of(svg.clipped(item, 12), size)
            room = width + size * 0.6 if is_level else size * 1.25
            x, y = start[0] + dx * (along + room / 2), start[1] + dy * (along + room / 2)
            style = {"fill": mark.color or (PEN if mark.varies else INK), "font_weight": 600}
            parts.append(svg.label((x, y), item, size, room * 1.1 if is_level else geometry.size * 0.95, **style))
            corners += [(x - width / 2 - 2, y - size * 0.7), (x + width / 2 + 2, y + size * 0.7)]
            along += room
    if not parts:
        return board
    (xs, ys), whole = zip(*corners, strict=True), Drawing()
    inner = Drawing(max(board.width, *xs), max(board.height, *ys), [*board.parts, "".join(parts)])
    whole.put(inner, -min(xs), -min(ys))
    return whole
