"""Marks as SVG, by the primitives of their layers. `targets/page/player/primitives.js` draws the same in a page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from solver.base.limits import ticking
from solver.language.layers import LAYERS
from solver.language.primitives import (
    BANK_SCALE,
    INK,
    PAPER,
    PEN,
    Anchor,
    ClueRow,
    Disc,
    Fill,
    Miniature,
    Outline,
    Polygon,
    Size,
    Sprite,
    Stroke,
    Text,
)
from solver.values.lattices import Pair
from solver.views.scene.marks import Mark
from solver.views.svg import svg
from solver.views.svg.geometry import Geometry
from solver.views.svg.palette import Palette
from solver.views.svg.piece_shapes import legend_shape
from solver.views.svg.svg import ROUND, Drawing, Point, tag

DIFFERENT = "#f76707"
_BETWEEN_LINES = 0.17  # cells


def _points(geometry: Geometry, mark: Mark) -> Sequence[Point]:
    return geometry.edge(*mark.cells) if mark.kind.reads == "edges" else list(map(geometry.center, mark.cells))


def _heading(start: Point, end: Point) -> Point:
    length = dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def line_conditions(marks: Sequence[Mark]) -> tuple[bool, bool]:
    """What a `Stroke` adapts to: whether any line is doubled, and whether a solution's values are written in cells."""
    return any(mark.times > 1 for mark in marks), any(mark.varies and mark.kind.replaces_values for mark in marks)


class MarkDrawing:
    """The marks of one board, drawn. `has_lines` says whether filled cells have a line around them."""

    def __init__(self, geometry: Geometry, palette: Palette, marks: Sequence[Mark], has_lines: bool = True) -> None:
        self._geometry, self._palette, self._size = geometry, palette, geometry.size
        self._has_doubled_lines, self._has_written_values = line_conditions(marks)
        self.levels: dict[int, list[str]] = defaultdict(list)  # the markup at each level of the stack
        self.backgrounds: dict[Pair, str] = {}  # the colour behind a cell's value
        self._extent: list[Point] = []  # the corners of what may lie beyond the board
        # Cells and lines of one style are joined, which keeps a large picture small.
        self._fills: dict[tuple[int, str], list[Pair]] = defaultdict(list)
        self._lines: dict[tuple[int, str, float], list[str]] = defaultdict(list)
        self.bottom = geometry.height  # of the board and the clues under it
        lowest = {name: min((part.level for part in kind.drawing), default=0) for name, kind in LAYERS.items()}
        for mark in ticking(sorted(marks, key=lambda mark: lowest[mark.layer])):
            self._draw(mark, palette.mark_color(mark))
        for (level, color), cells in self._fills.items():
            cells.sort(key=lambda cell: cell[::-1])
            self.levels[level] += filled_cells(geometry, dict.fromkeys(cells, color), has_lines)
        for (level, color, width), lines in self._lines.items():
            self.levels[level].append(tag("path", d="".join(lines), stroke=color, stroke_width=width, **ROUND))

    def with_margins(self, board: Drawing) -> Drawing:
        """The board, moved to make room for the clues outside it."""
        if not self._extent:
            return board
        (xs, ys), whole = zip((0.0, 0.0), *self._extent, strict=True), Drawing()
        whole.put(Drawing(max(board.width, *xs), max(board.height, *ys), board.parts), -min(xs), -min(ys))
        whole.origin = -min(xs), -min(ys)
        return whole

    def _draw(self, mark: Mark, color: str) -> None:
        if mark.kind.is_background:
            self.backgrounds |= dict.fromkeys(mark.cells, color)
        for part in mark.kind.drawing:
            level = self.levels[part.level]
            match part:
                case Fill():
                    self._fills[part.level, color] += mark.cells
                case Outline():
                    self._outline(part, mark, color)
                case Stroke():
                    self._stroke(part, mark, color)
                case Disc():
                    x, y = self._point(part.at, mark)
                    style = {"fill": color, "stroke": INK, "stroke_width": self._size * part.edge}
                    level.append(tag("circle", cx=x, cy=y, r=self._size * part.radius, **style))
                case Polygon():
                    level.append(svg.polygon(self._corners(part, mark), fill=part.color or color))
                case Miniature():
                    level.append(self._miniature(mark, color))
                case Sprite() if (look := self._palette.look(mark.text)).shape:
                    level.append(legend_shape(look, self._point(part.at, mark), self._size * part.scale))
                case Text() if self._size >= part.smallest_cell:
                    level.append(self._text(part, mark, color))
                case ClueRow() if self._geometry.has_letters:
                    level.append("".join(self._clues(part, mark, color)))

    def _pixels(self, size: Size) -> float:
        return float(min(max(self._size * size.cells, size.least), size.most))

    def _point(self, anchor: Anchor, mark: Mark) -> Point:
        points = _points(self._geometry, mark)
        x, y = points[-1] if anchor.point == "last" else points[0]
        if anchor.point == "middle":
            mean = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
            nearest = min(points, key=lambda point: round(dist(point, mean), 3))
            x, y = mean if dist(nearest, mean) < self._size * 0.75 else nearest  # a ring's mean is not on it
        dx, dy = anchor.on_squares if self._geometry.lattice.is_square else anchor.on_hexagons
        return float(x + self._size * dx), float(y + self._size * dy)

    def _outline(self, part: Outline, mark: Mark, color: str) -> None:
        path, width = self._geometry.inset(mark.cells, self._size * part.inset), self._pixels(part.width)
        level = self.levels[part.level]
        if part.rim:
            style = {"d": path, "fill": color, "stroke_linejoin": "round", "fill_rule": "evenodd"}
            level.append(tag("path", stroke=INK, stroke_width=width + self._pixels(part.rim), **style))
            level.append(tag("path", stroke=color, stroke_width=width, **style))
        elif part.dashes:
            level.append(
                tag("path", d=path, fill="none", stroke=color, stroke_width=width, stroke_dasharray=part.dashes)
            )
        else:
            self._lines[part.level, color, width].append(path)

    def _stroke(self, part: Stroke, mark: Mark, color: str) -> None:
        if part.pale and color == PEN and self._has_written_values:
            color = part.pale
        width = part.ink_width if color == INK else part.width
        if self._has_doubled_lines:
            width = part.doubled_width
        width = mark.width / 100 or width
        lines = self._lines[part.level, color, max(self._size * width, 1.0)]
        for ends in pairwise(_points(self._geometry, mark)):
            dx, dy = _heading(*ends)
            for lane in range(mark.times):
                aside = (lane - (mark.times - 1) / 2) * self._size * _BETWEEN_LINES
                lines.append(svg.line_through((x - dy * aside, y + dx * aside) for x, y in ends))

    def _corners(self, part: Polygon, mark: Mark) -> list[Point]:
        points, (x, y), size = _points(self._geometry, mark), self._point(part.at, mark), self._size
        dx, dy = _heading(*points[-2:]) if mark.kind.is_line and len(points) > 1 else (1, 0)
        return [(x + (u * dx - v * dy) * size, y + (u * dy + v * dx) * size) for u, v in part.corners]

    def _text(self, part: Text, mark: Mark, color: str) -> str:
        words, every = mark.text, mark.text.split()
        if part.among not in (None, len(every)) or (part.yields_to_sprite and self._palette.look(words).shape):
            return ""
        if part.word is not None:
            words = "".join(word for word in every[part.word : part.word + 1] if word != ".")
        if part.is_symbol:
            words, color = self._palette.symbol(words), svg.ink_on(color)
        style = {"fill": color, "font_weight": part.weight, "text_anchor": part.align}
        if part.halo:
            style |= svg.halo(PAPER, self._size * part.halo)
        room = part.room
        if part.spreads and self._geometry.lattice.is_square:
            width, height = (max(axis) - min(axis) + 1 for axis in zip(*mark.cells, strict=True))
            room += width - 1 if width * height == len(mark.cells) else 0
        return svg.label(self._point(part.at, mark), words, self._pixels(part.size), self._size * room, **style)

    def _clues(self, part: ClueRow, mark: Mark, color: str) -> Iterator[str]:
        size = self._size * (part.size if self._size > 30 else part.small_cell_size)
        start, end = _points(self._geometry, mark)
        (dx, dy), along, items = _heading(start, end), dist(start, end) / 2 + size * 0.2, mark.text.split()
        is_level = abs(dy) < 0.01
        if (dx if is_level else dy) < 0:  # to the left and above, reading order leads towards the board
            items.reverse()
        for item in items:
            width = svg.width_of(svg.clipped(item, 12), size)
            length = width + size * 0.6 if is_level else size * 1.25
            x, y = start[0] + dx * (along + length / 2), start[1] + dy * (along + length / 2)
            room = length * 1.1 if is_level else self._size * 0.95
            yield svg.label((x, y), item, size, room, fill=color, font_weight=600)
            self._extent += [(x - width / 2 - 2, y - size * 0.7), (x + width / 2 + 2, y + size * 0.7)]
            self.bottom = max(self.bottom, y + size * 0.7)
            along += length

    def _miniature(self, mark: Mark, color: str) -> str:
        (left, top), path = self._geometry.center((0, 0)), ""
        across, down = self._size * BANK_SCALE, self.bottom + self._size * 1.5 * BANK_SCALE
        for cell in mark.cells:
            corners = self._geometry.corners(cell, 0.9)
            small = [((x - left) * BANK_SCALE + across, (y - top) * BANK_SCALE + down) for x, y in corners]
            self._extent += small
            path += svg.line_through(small) + "z"
        return tag("path", d=path, fill=color)


def filled_cells(geometry: Geometry, colors: dict[Pair, str], has_lines: bool) -> list[str]:
    """A path for each colour in each row. The cells must be in reading order."""
    rows: dict[tuple[int, str], list[Pair]] = defaultdict(list)
    for cell, color in colors.items():
        rows[cell[1], color].append(cell)
    edges = {"stroke": svg.LINE} if has_lines and geometry.has_letters else {"shape_rendering": "crispEdges"}
    return [tag("path", d=geometry.shape(cells), fill=color, **edges) for (_, color), cells in rows.items()]


def highlights(geometry: Geometry, differences: Sequence[Mark], color: str = DIFFERENT) -> Iterator[str]:
    """Makes some cells or lines stand out, such as those where two solutions differ."""
    if cells := [mark.cells[0] for mark in differences if not mark.kind.is_line]:
        style = {"fill": color, "fill_opacity": 0.16, "stroke": color, "stroke_width": 2.0}
        yield tag("path", d="".join(svg.line_through(geometry.corners(cell, 0.9)) + "z" for cell in cells), **style)
    if lines := "".join(svg.line_through(_points(geometry, mark)) for mark in differences if mark.kind.is_line):
        yield tag("path", d=lines, stroke=color, stroke_width=geometry.size * 0.36, opacity=0.35, **ROUND)
