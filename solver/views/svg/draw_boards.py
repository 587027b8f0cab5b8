"""Boards with their pieces and routes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist
from operator import itemgetter

from solver.base.limits import ticking
from solver.language.layers import Show
from solver.language.primitives import CELL_LEVEL, GRID_LEVEL, PEN, PIECE_LEVEL, VALUE_LEVEL, WALL
from solver.values.base import Value, ordered
from solver.values.boards import Board
from solver.values.grids import Cell, Grid
from solver.values.lattices import Pair
from solver.views.scene.marks import Mark, written_values
from solver.views.scene.pieces import BLANKS, Piece, is_chain, is_die, spelling
from solver.views.scene.scenes import Panel
from solver.views.svg import svg
from solver.views.svg.draw_dice import top_view
from solver.views.svg.draw_marks import MarkDrawing, filled_cells, highlights
from solver.views.svg.geometry import Geometry
from solver.views.svg.palette import Palette
from solver.views.svg.piece_shapes import legend_shape, shape
from solver.views.svg.svg import FAINT, INK, LINE, PAPER, ROUND, Drawing, Point, tag

INKED = ("1", "true", "#")
_MOST_NUMBERED = 60  # steps of a route that crosses itself


class Painter:
    """Draws the boards of one picture. What does not change from step to step is drawn once.

    Unless `has_coordinates` says, a board has them if it is not drawn as on paper.
    """

    def __init__(self, show: Show, has_coordinates: bool | None = None) -> None:
        self.palette, self.grid = Palette(show), show.grid
        self.has_lines = show.grid in (None, "lines", "fives")
        self._is_bare = show.is_on_paper if has_coordinates is None else not has_coordinates
        self.unlettered: set[str] = set()  # values on cells too small for their symbols
        self._outlined: set[str] = set()  # the pieces that are drawn only as the outline of their cells
        self._geometries: dict[tuple[Grid, bool], Geometry] = {}
        self._grounds: dict[tuple[object, ...], tuple[list[str], list[str], MarkDrawing]] = {}
        self._frames: dict[Geometry, tuple[list[str], str]] = {}  # the grid and the coordinates

    def geometry(self, board: Board, small: bool = False) -> Geometry:
        if (board.grid, small) not in self._geometries:
            self._geometries[board.grid, small] = Geometry(board.grid, small, self._is_bare)
        return self._geometries[board.grid, small]

    def board(
        self,
        panel: Panel,
        under: Iterable[str] = (),
        die: Value = None,
        is_state: bool = False,
        small: bool = False,
        slots: Iterable[int] = (),
        over: Iterable[str] = (),
    ) -> Drawing:
        """`under` goes between the cells and their symbols, and `over` on top. A `die` stands in for the only token.

        Each level of `slots` gets an empty group, for a page to draw in.
        """
        geometry = self.geometry(panel.board, small)
        key = (panel.board, small, bool(panel.filled), frozenset(panel.covered), is_state, tuple(panel.marks))
        if key not in self._grounds:
            self._grounds[key] = self._ground(geometry, panel)
        if geometry not in self._frames:
            coordinates = tag("g", "".join(geometry.coordinates()), fill=FAINT)
            self._frames[geometry] = list(self._grid_lines(geometry, panel.board)), coordinates
        (cells, symbols, marks), (grid, coordinates) = self._grounds[key], self._frames[geometry]
        stack = [
            (CELL_LEVEL, cells),
            (GRID_LEVEL, grid),
            *((level, [part]) for level, part in self._filled(geometry, panel, marks)),
            (GRID_LEVEL, list(under)),
            (VALUE_LEVEL, symbols),
            (PIECE_LEVEL, [coordinates, *self._pieces(geometry, panel, die, is_state)]),
            *marks.levels.items(),
            *((level, [f'<g data-level="{level}"></g>']) for level in slots),
        ]
        parts = [part for _, level in sorted(stack, key=itemgetter(0)) for part in level]
        return marks.with_margins(Drawing(geometry.width, geometry.height, [*parts, *over]))

    def _pieces(self, geometry: Geometry, panel: Panel, die: Value, is_state: bool) -> Iterator[str]:
        for piece in panel.pieces:  # the first shapes and colours go to what moves
            self.palette.piece(piece.name)
        for piece in panel.landmarks:
            style = {"stroke": self.palette.piece(piece.name)[1], "stroke_dasharray": "4 3", "fill": "none"}
            yield from (svg.polygon(geometry.corners(cell, 0.84), stroke_width=2, **style) for cell in piece.cells)
        for piece in sorted(panel.pieces, key=lambda piece: -len(piece.cells)):
            yield from self._piece(geometry, panel, piece, die, is_state)
        yield from highlights(geometry, panel.differences)

    def _ground(self, geometry: Geometry, panel: Panel) -> tuple[list[str], list[str], MarkDrawing]:
        """The cells, the symbols of their values, and the marks."""
        palette, size, values = self.palette, geometry.size, shown_values(panel)
        palette.learn(values.values(), quiet=bool(panel.filled))
        marks = MarkDrawing(geometry, palette, panel.marks, self.has_lines)
        inks = {
            cell: mark.color or PEN
            for cell, mark in written_values(panel.marks).items()
            if mark.color or (mark.varies and mark.text != spelling(panel.board[cell]))
        }
        colors: dict[Pair, str] = {}
        lettered: dict[int, str] = {}
        for cell, value in ticking(values.items()):
            colors[cell] = PAPER if is_die(value) else palette.color(value)
            color = marks.backgrounds.get(cell, colors[cell])
            if is_die(value):
                mark = top_view(value, palette, geometry.center(cell), size * 0.84)
            elif palette.legend and (look := palette.look(spelling(value))).shape:
                mark = legend_shape(look, geometry.center(cell), size)
            elif not geometry.has_letters:
                self.unlettered.add(spelling(value))
                continue
            elif cell in panel.filled and spelling(panel.filled[cell]) != spelling(value):
                mark = self._corner(geometry, cell, value, INK)
            else:
                ink = inks.get(cell) if svg.ink_on(color) == INK else None
                mark = self._symbol(geometry, cell, palette.symbol(value), color, ink)
            lettered[cell[1]] = lettered.get(cell[1], "") + mark
        return filled_cells(geometry, colors, self.has_lines), list(lettered.values()), marks

    def _grid_lines(self, geometry: Geometry, board: Board) -> Iterator[str]:
        if self.grid == "dashes" or (self.grid == "dots" and not geometry.lattice.is_square):  # dots hide hexagons
            inner = "".join(svg.line_through(geometry.edge(*link)) for link in ticking(board.links))
            yield tag("path", d=inner + geometry.outline(board.cells), stroke=LINE, stroke_dasharray="3 3", fill="none")
        if self.grid == "dots":
            corners = {svg.line_through([corner]) + "h0": None for cell in board for corner in geometry.corners(cell)}
            yield tag("path", d="".join(corners), stroke=INK, stroke_width=geometry.size * 0.11, **ROUND)
            return
        if self.grid == "fives":
            fifths = (link for link in ticking(board.links) if len({(x // 5, y // 5) for x, y in link}) > 1)
            heavy = "".join(svg.line_through(geometry.edge(*link)) for link in fifths)
            yield tag("path", d=heavy, stroke=INK, stroke_width=1.3, **ROUND)
        border = LINE if self.grid == "none" else WALL
        yield tag("path", d=geometry.outline(board.cells), stroke=border, stroke_width=1.5, **ROUND)

    def _symbol(self, geometry: Geometry, cell: Pair, words: str, color: str, ink: str | None = None) -> str:
        size = geometry.symbol_size
        style = {"fill": ink or svg.ink_on(color), "font_weight": 400 if ink else 600, **svg.halo(color, size / 4)}
        return svg.label(geometry.center(cell), words, size, geometry.size * 0.86, **style)

    def _corner(self, geometry: Geometry, cell: Pair, value: Value, ink: str) -> str:
        """The value of a cell that something else covers."""
        if geometry.size < 24 or is_die(value):
            return ""
        (x, y), size = geometry.center(cell), geometry.size
        dx, dy = (0.36, 0.34) if geometry.lattice.is_square else (0.27, 0.27)
        halo = {"stroke": PAPER, "stroke_width": 2.5, "paint_order": "stroke", "font_weight": 600}
        return svg.label(
            (x - size * dx, y - size * dy), self.palette.symbol(value), size * 0.27, size / 3, fill=ink, **halo
        )

    def _filled(self, geometry: Geometry, panel: Panel, marks: MarkDrawing) -> Iterator[tuple[int, str]]:
        """What variables put in the cells, each part with its level."""
        palette, kinds = self.palette, set(map(spelling, panel.filled.values()))
        is_shading = is_shaded(kinds)
        is_colouring = not geometry.has_letters or (len(kinds) <= 6 and not any(len(k) == 1 for k in kinds))
        for cell, value in panel.filled.items():
            key, given = spelling(value), panel.board.get(cell)
            if is_die(value):
                yield VALUE_LEVEL, top_view(value, palette, geometry.center(cell), geometry.size * 0.84)
                continue
            palette.met.setdefault(key, value)
            color = palette.look(key).color or palette.color(given)
            if palette.look(key).shape:
                color = palette.color(given)
            elif is_shading and not palette.look(key).color:
                color = WALL if key in INKED else color
            elif key == "#" or (is_colouring and value not in BLANKS):
                color = palette.color_for(key)
            if color != palette.color(given):
                edge = LINE if geometry.has_letters else None
                yield GRID_LEVEL, tag("path", d=geometry.shape([cell]), fill=color, stroke=edge)
            if palette.look(key).shape:
                yield VALUE_LEVEL, legend_shape(palette.look(key), geometry.center(cell), geometry.size)
            elif not geometry.has_letters:
                self.unlettered.add(key)
            elif key != spelling(given) and (not is_shading or palette.look(key).symbol):
                behind = marks.backgrounds.get(cell, color)
                ink = PEN if color == PAPER and svg.ink_on(behind) == INK else svg.ink_on(behind)
                yield VALUE_LEVEL, self._symbol(geometry, cell, palette.symbol(value), behind, ink)

    def _piece(self, geometry: Geometry, panel: Panel, piece: Piece, die: Value, is_state: bool) -> Iterator[str]:
        (form, color), size = self.palette.piece(piece.name), max(geometry.size, 12.0)
        look = self.palette.look(piece.name)
        words = piece.label or ("" if look.shape else look.symbol or "")
        centers = [geometry.center(cell) for cell in piece.cells]
        if is_state and not (look.shape or look.symbol):  # the board's values are the pieces, and must stay in view
            self._outlined.add(piece.name)
            yield tag("path", d=geometry.outline(piece.cells), stroke=color, stroke_width=size * 0.07, **ROUND)
            return
        if die is not None and piece.form == "token" and geometry.has_letters:
            yield top_view(die, self.palette, centers[0], size * (0.94 if geometry.lattice.is_square else 0.66))
            return
        if piece.form == "body" or (piece.form == "path" and len(centers) > 1 and is_chain(piece.cells)):
            color = self.palette.color_for(piece.label) if piece.label else color
            links = pairwise(piece.cells) if piece.form == "path" else _links(piece.cells)
            path = "".join(svg.line_through(map(geometry.center, link)) for link in links)
            thickness = size * (0.62 if len(centers) < 12 or piece.form == "body" else 0.4)
            yield tag("path", d=path, stroke=INK, stroke_width=thickness + 2.5, **ROUND)
            yield tag("path", d=path, stroke=color, stroke_width=thickness, **ROUND)
            marks = [words or ("•" if len(centers) > 2 and piece.form == "path" else "")]
        else:
            size = (size if piece.form == "token" else geometry.size) * (0.75 if geometry.has_inner_coordinates else 1)
            yield "".join(shape(form, at, size, fill=color, stroke=PAPER, stroke_width=size / 30) for at in centers)
            is_numbered = piece.form == "path" and len(centers) > 1
            marks = [str(index) if is_numbered else words for index in range(len(centers))]
        if geometry.has_letters:
            style = {"fill": svg.ink_on(color), "font_weight": 600}
            yield "".join(
                svg.label(a, m, size * 0.36, size * 0.56, **style) for a, m in zip(centers, marks, strict=False)
            )
        written = {cell: mark.text for cell, mark in written_values(panel.marks).items()}
        for cell in piece.cells:
            value = panel.board.get(cell) if _is_kept(panel, cell) else panel.covered[cell]
            value = written.get(cell, value)
            yield self._corner(geometry, cell, value, INK)

    def trail(self, board: Board, name: str, cells: Sequence[Cell], faint: bool = False, before: int = 0) -> str:
        """Arrows from each cell to the next. A step that is also made backwards keeps to the right.

        They are numbered on from `before`. A `faint` trail is a bare line.
        """
        geometry, color = self.geometry(board), self.palette.piece(name)[1]
        steps = {(a, b): number for number, (a, b) in reversed(list(enumerate(pairwise(cells), before + 1))) if a != b}
        visits = [cell for before, cell in pairwise([None, *cells]) if cell != before]
        is_numbered = len(set(visits)) < len(visits) <= _MOST_NUMBERED and geometry.size >= 30 and not faint
        size, lines, heads, numbers = geometry.size, [], [], []
        for (a, b), step in ticking(steps.items()):
            start, end = geometry.center(a), geometry.center(b)
            dx, dy = ((end[axis] - start[axis]) / dist(start, end) * size for axis in (0, 1))
            lane = 0.11 if (b, a) in steps else 0

            def spot(along: float, aside: float, share: float = 0.5, *, s: Point = start, e: Point = end) -> Point:
                x, y = (s[axis] + (e[axis] - s[axis]) * share for axis in (0, 1))
                return x + dx * along - dy * (aside + lane), y + dy * along + dx * (aside + lane)  # noqa: B023

            lines.append(svg.line_through([start, spot(lane, 0, 0), spot(-lane, 0, 1), end] if lane else [start, end]))
            if geometry.has_letters and not faint:
                heads.append(svg.line_through([spot(0.13, 0), spot(-0.1, 0.12), spot(-0.1, -0.12)]) + "z")
            if is_numbered:
                numbers.append(
                    svg.label(spot(-0.13 if step > before + 1 else 0, 0.27 + lane / 4), str(step), size * 0.21)
                )
        halo = {"stroke": PAPER, "stroke_width": 2, "paint_order": "stroke"}
        content = tag("path", d="".join(lines), stroke=color, stroke_width=max(size * 0.075, 1.6), **ROUND)
        content += tag("path", d="".join(heads)) + tag("g", "".join(numbers), **halo)
        return tag("g", content, fill=color, opacity=0.28 if faint else None)

    def ends(self, board: Board, name: str, cells: Sequence[Cell]) -> str:
        """A thin ring where a route starts, and a thick one where it ends."""
        geometry, (form, color) = self.geometry(board), self.palette.piece(name)
        size, marks = max(geometry.size, 18), ""
        for cell, weight in ((cells[0], max(0.035, 1.3 / size)), (cells[-1], max(0.09, 3 / size))):
            fill = self.palette.color(board.get(cell)) if spelling(board.get(cell)) != "#" else PAPER
            scale = 0.7 if geometry.has_inner_coordinates else 1.05
            marks += shape(
                form, geometry.center(cell), size * scale, fill=fill, stroke=color, stroke_width=size * weight
            )
        return marks

    def area(self, board: Board, name: str, cells: Sequence[Cell]) -> str:
        """A tint and an outline over the cells, in the colour of the piece `name`."""
        geometry, color = self.geometry(board), self.palette.piece(name)[1]
        tint = tag("path", d=geometry.shape(ordered(cells)), fill=color, opacity=0.16)
        return tint + tag("path", d=geometry.outline(cells), stroke=color, stroke_width=2.5, **ROUND)

    def regions(self, board: Board, groups: Iterable[Iterable[Cell]]) -> str:
        marks = [Mark("regions", tuple(sorted(group))) for group in groups]
        levels = MarkDrawing(self.geometry(board), self.palette, marks).levels
        return "".join(part for level in levels.values() for part in level)

    def legend(self, landmarks: Collection[str]) -> Drawing:
        """The pieces, the values that the author has named, and those that had no room for a symbol."""
        palette, entries = self.palette, []
        is_plain = len(palette.pieces) == 1 and palette.pieces.keys().isdisjoint(palette.legend)
        listed_pieces = [] if is_plain and not landmarks else list(palette.pieces)
        for name in listed_pieces:
            form, color = palette.piece(name)
            if name in landmarks or name in self._outlined:
                dashes = "4 3" if name in landmarks else None
                icon = tag(
                    "path", d="M3 3H19V19H3z", fill="none", stroke=color, stroke_width=2, stroke_dasharray=dashes
                )
            else:
                symbol = "" if palette.look(name).shape else palette.look(name).symbol or ""
                icon = shape(form, (11, 11), 26, fill=color)
                icon += svg.label((11, 11), symbol, 10, 15, fill=svg.ink_on(color), font_weight=600)
            entries.append((icon, palette.look(name).name or name.replace("_", " ")))
        for key, value in list(palette.met.items())[:200]:
            name, color = palette.look(key).name, palette.color(value)
            if name and palette.look(key).shape:
                entries.append((legend_shape(palette.look(key), (11, 11), 26), name))
            elif name or (key in self.unlettered and color != PAPER):
                icon = tag("rect", width=22, height=22, fill=color, stroke=LINE)
                icon += svg.label((11, 11), palette.symbol(value), 13, 19, fill=svg.ink_on(color), font_weight=600)
                entries.append((icon, name or key))
        drawings = [Drawing(22, 22, [icon]) for icon, _ in entries]
        for drawing, (_, name) in zip(drawings, entries, strict=True):
            drawing.put(svg.paragraph(svg.clipped(name, 60), 12), 28, 3)
        return svg.flow(drawings, 16)


def is_shaded(kinds: set[str]) -> bool:
    """Whether these values, filled into cells, only say which are inked."""
    return any(kinds <= pair for pair in ({"0", "1"}, {"false", "true"}, {".", "#"}))


def shown_values(panel: Panel) -> dict[Cell, Value]:
    """What each cell shows."""
    values: dict[Value, Value] = dict(zip(panel.board.cells, panel.board.values, strict=True))
    # A lone letter that marks a start is worth keeping. Other marks would pass for pieces that never move.
    values |= {cell: under for cell, under in panel.covered.items() if not _is_kept(panel, cell)}
    values |= {cell: mark.text for cell, mark in written_values(panel.marks).items()}
    values |= {mark.cells[0]: "" for mark in panel.marks if mark.kind.hides_values}
    named = [mark for mark in panel.marks if mark.kind.is_piece]
    values |= {cell: "" for mark in named for cell in mark.cells if spelling(values[cell]) == mark.text}
    return values


def _is_kept(panel: Panel, cell: Cell) -> bool:
    return cell not in panel.covered or (len(panel.covered) <= 2 and spelling(panel.board[cell]).isalpha())


def _links(cells: Sequence[Cell]) -> Iterator[tuple[Pair, Pair]]:
    inside = set(cells)
    for cell in cells:
        yield cell, cell
        yield from ((cell, near) for near in cell.grid.lattice.around(*cell) if near in inside and near > cell)
