"""What the layers of `show` put on a board, as plain data. Pictures and text are both made from it."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from solver.base.errors import PuzzleError, suggest
from solver.base.limits import ticking
from solver.language.layers import COLORS, HEX_COLOR, LAYERS, LayerKind
from solver.language.primitives import BANK_SCALE
from solver.values.base import Value, brief, is_pair, ordered
from solver.values.boards import Board
from solver.values.directions import COMPASS, EAST, NORTH, SOUTH, WEST, Direction, direction
from solver.values.grids import Cell
from solver.values.lattices import Lattice, Pair
from solver.values.shapes import drawn_cells
from solver.views.scene.pieces import BLANKS, spelling

SIDES = (NORTH, EAST, SOUTH, WEST)
_DETAILS = ("text", "color", "count", "width")
_MOST_LINES = 4
_NARROWEST_BANK = 6  # cells
_LARGEST_SHAPE = 400  # cells a side


class Mark(NamedTuple):
    """One thing that a layer draws. Unless the layer's values are text, `text` names a colour of the palette."""

    layer: str
    cells: tuple[Pair, ...]  # of an edge, those on either side; of a clue, a cell and the next one out
    text: str = ""
    color: str = ""  # as #rrggbb
    times: int = 1  # of a line
    varies: bool = False  # it is part of a state or a solution, and not of the puzzle as it is set
    width: int = 0  # of a line, in hundredths of a cell; 0 for the layer's own

    @property
    def kind(self) -> LayerKind:
        return LAYERS[self.layer]

    @property
    def sign(self) -> str:
        """How the terminal writes it."""
        return self.text or dict(self.kind.signs_by_color).get(self.color, self.kind.sign)

    @property
    def takes_palette_color(self) -> bool:
        """Whether its text decides its colour."""
        return not self.color and (self.kind.color == "palette" or (self.kind.value != "text" and bool(self.text)))


def written_values(marks: Iterable[Mark]) -> dict[Pair, Mark]:
    """The marks that stand in for the board's own values, by their cells."""
    return {mark.cells[0]: mark for mark in marks if mark.kind.replaces_values}


def _is_group(value: Value) -> bool:
    return isinstance(value, tuple | frozenset) and all(map(is_pair, value))


def _color(words: Value) -> str:
    is_code = isinstance(words, str) and re.fullmatch(HEX_COLOR, words)
    return str(words) if is_code else COLORS.get(words, "")


def _text(value: Value) -> str:
    if isinstance(value, tuple):
        return " ".join(map(spelling, value))
    return "" if value is None or value is True else spelling(value)


def _styled(layer: str, how: Value) -> Mark | None:
    """A mark with no cells yet, from its value in a layer's dict. None if nothing is to be drawn."""
    kind = LAYERS[layer]
    if isinstance(how, dict):
        for key in how.keys() - _DETAILS:
            raise PuzzleError(f"a mark has no {brief(key)}", mend=suggest(str(key), _DETAILS, "keys"))
        if "color" in how and how["color"] is not None and not _color(how["color"]):
            raise PuzzleError(f"{brief(how['color'])} is not a colour", mend=f"the colours are: {', '.join(COLORS)}")
        mark = Mark(layer, (), _text(how.get("text")), _color(how.get("color")), how.get("count", 1))
        if type(width := how.get("width", 0)) is not int or not 0 <= width <= 100:
            raise PuzzleError(f"a line's `width` is up to 100, in hundredths of a cell, not {brief(width)}")
        mark = mark._replace(width=width)
    elif kind.value == "text":
        is_blank = how is None or how is False or (how == "." and kind.skips_dots)
        return None if is_blank else Mark(layer, (), _text(how))
    elif not how or how in BLANKS:
        return None
    elif how in (1, "#") or (isinstance(how, int) and kind.value == "count"):
        mark = Mark(layer, (), times=1 if how == "#" else int(how))
    else:
        mark = Mark(layer, (), color=color) if (color := _color(how)) else Mark(layer, (), spelling(how))
    if not isinstance(mark.times, int) or not 0 <= mark.times <= _MOST_LINES:
        raise PuzzleError(f"up to {_MOST_LINES} lines can be drawn side by side, not {brief(mark.times)}")
    return mark if mark.times else None


class MarkReader:
    """Reads the values of layers for one board. `targets/page/player/marks.js` does the same in a page."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def marks(self, layer: str, value: Value, varies: bool) -> list[Mark]:
        kind, found = LAYERS[layer], []
        most_words = kind.most_words
        for cells, how in ticking(self._placed(kind, value)):
            if mark := _styled(layer, True if kind.value == "unused" else how):
                if most_words and len(mark.text.split()) > most_words:
                    raise PuzzleError(f"a cell has room for {most_words} clues here, and not for {brief(how)}")
                found.append(mark._replace(cells=tuple((int(x), int(y)) for x, y in cells), varies=varies))
        if kind.divides_board and value == self.board:  # its signs only name the regions
            found += (Mark("marks", ((x, y),), "") for x, y in self.board.cells)
        if kind.reads == "shapes":
            found = list(self._side_by_side(found))
        return list(dict.fromkeys(found))

    def _side_by_side(self, shapes: list[Mark]) -> Iterator[Mark]:
        """Moves the shapes into rows that start at (0, 0). Drawn small, a row is about as wide as the board."""
        stride = 1 if self.board.grid.lattice.is_square else 2  # an odd step would bend a shape of hexagons
        left = top = bottom = 0
        for shape in shapes:
            xs, ys = zip(*shape.cells, strict=True)
            first_x, first_y = min(xs) // stride * stride, min(ys) // stride * stride
            width, height = ((span // stride + 1) * stride for span in (max(xs) + 1 - first_x, max(ys) + 1 - first_y))
            if left and (left + width - 1) * BANK_SCALE > max(self.board.width, _NARROWEST_BANK):
                left, top = 0, bottom
            yield shape._replace(cells=tuple((x - first_x + left, y - first_y + top) for x, y in shape.cells))
            left, bottom = left + width, max(bottom, top + height)

    def _placed(self, kind: LayerKind, value: Value) -> Iterator[tuple[Iterable[Pair], Value]]:
        """The cells of each mark, and the value that says how to draw it."""
        entries = _entries(kind, value)
        if kind.reads == "groups":
            for cells, how in _groups(kind, entries):
                if cells:
                    yield sorted(map(self._cell, cells), key=lambda cell: cell[::-1]), how
            return
        for key, how in entries:
            if kind.reads in ("links", "paths") and not (isinstance(key, tuple) and _is_group(key)):
                raise PuzzleError(f"a line is a list of cells, not {brief(key)}")
            if kind.reads == "cells":
                yield [self._cell(key)], how
            elif kind.reads == "links":
                yield from ((sorted(link), how) for link in pairwise(map(self._cell, key)) if link[0] != link[1])
            elif kind.reads == "paths":
                if path := [cell for cell, _ in groupby(map(self._cell, key))]:
                    yield path, how
            elif kind.reads == "points":
                yield self._point(key), how
            elif kind.reads == "shapes":
                if cells := _shape(key, self.board.grid.lattice):
                    yield cells, how
            elif kind.reads == "outside":
                yield from (each for each in self._outside(key, how) if each[1] not in BLANKS)
            elif is_pair(key) and isinstance(how, tuple | frozenset):
                yield from ((self._edge((key, side)), True) for side in how)
            else:
                yield self._edge(key), how

    def _cell(self, cell: Value) -> Cell:
        if not is_pair(cell):
            raise PuzzleError(f"a cell belongs here, not {brief(cell)}")
        if not self.board.grid.has(cell):
            raise PuzzleError(f"the cell {brief(cell)} is off the board")
        return self.board.grid.cell(*cell)

    @cached_property
    def cells_by_border(self) -> dict[Value, tuple[Cell, Cell]]:
        board = self.board
        sides = ((cell, *each) for cell in board for each in zip(board.sides(cell), board.directions, strict=True))
        return {border: (cell, cell + way) for cell, border, way in ticking(sides)}

    @cached_property
    def cells_by_corner(self) -> dict[Value, list[Pair]]:
        """Cells, perhaps off the board, whose centres have the corner in their middle."""
        found: dict[Value, set[Pair]] = {}
        for border, cells in self.cells_by_border.items():
            for x, y in border:
                is_square = self.board.grid.lattice.is_square
                found.setdefault((x, y), set()).update([(x - 1, y - 1), (x, y)] if is_square else cells)
        return {corner: sorted(cells) for corner, cells in found.items()}

    def _point(self, key: Value) -> list[Pair]:
        """The cells that meet at a centre, a border or a corner."""
        if isinstance(key, Cell):
            return [self._cell(key)]
        if is_pair(key) and key in self.cells_by_corner:
            return self.cells_by_corner[key]
        if isinstance(key, tuple) and len(key) == 2 and isinstance(key[1], str):
            return sorted(self._step(*key))
        if isinstance(key, tuple | frozenset) and key and all(isinstance(cell, Cell) for cell in key):
            if all(a in self.board.around(b) for a, b in combinations(map(self._cell, key), 2)):
                return sorted(key)
        elif isinstance(key, tuple) and (cells := self.cells_by_border.get(key) or self.cells_by_border.get(key[::-1])):
            return sorted(cells)
        mend = "name the cells that meet there, a cell and a direction, or one of `board.borders` or its corners"
        raise PuzzleError(f"{brief(key)} is not a border or a corner of the board", mend=mend)

    def _step(self, cell: Value, way: Value) -> tuple[Cell, Cell]:
        return (start := self._cell(cell)), start + direction(way)

    def _edge(self, key: Value) -> list[Pair]:
        found = None
        if isinstance(key, tuple) and len(key) == 2:
            if isinstance(key[1], str):
                found = self._step(*key)
            elif isinstance(key[0], Cell) and isinstance(key[1], Cell):
                found = key if any(map(self.board.grid.has, key)) else None
            else:
                found = self.cells_by_border.get(key) or self.cells_by_border.get(key[::-1])
        if not found or self.board.distance(*found) != 1:
            mend = "an edge is one of `board.borders`, two neighbouring cells, or a cell and a direction"
            raise PuzzleError(f"{brief(key)} is not an edge of the board", mend=mend)
        return sorted(found)

    def _outside(self, key: Value, clues: Value) -> Iterator[tuple[tuple[Cell, Cell], Value]]:
        if isinstance(key, tuple) and len(key) == 2 and isinstance(key[1], str):
            yield self._step(*key), clues
            return
        if not isinstance(key, str) or (side := direction(key)) not in SIDES:
            raise PuzzleError(f"clues stand north, east, south or west, or by a cell and a direction, not {brief(key)}")
        places = self.clue_places(side)
        if not isinstance(clues, tuple | str) or len(clues) != len(places):
            raise PuzzleError(f"the {side} side takes a list of {len(places):,} clues, not {brief(clues)}")
        yield from ((cells, clue) for cells, clue in zip(places, clues, strict=True) if cells)

    def clue_places(self, side: Direction) -> list[tuple[Cell, Cell] | None]:
        """For each row or column that is not empty, its last cell on that side and the next one out."""
        lines = self.board.rows if side in (EAST, WEST) else self.board.columns
        end = -1 if side in (EAST, SOUTH) else 0
        return [(line[end], _beyond(line[end], side)) if line else None for line in lines]


def _shape(value: Value, lattice: Lattice) -> list[Pair]:
    """A shape's cells, from a list of them or from its drawing."""
    if _is_group(value):
        cells = list(value)
    elif isinstance(value, str) or (isinstance(value, tuple) and all(isinstance(row, str) for row in value)):
        cells = drawn_cells(value, lattice)
    else:
        raise PuzzleError(f"a shape is a list of cells, or rows as it is drawn, not {brief(value)}")
    if any(max(axis) - min(axis) > _LARGEST_SHAPE for axis in zip(*cells, strict=True)):
        raise PuzzleError(f"a shape may be up to {_LARGEST_SHAPE} cells a side")
    return sorted(cells, key=lambda cell: cell[::-1])


def _beyond(cell: Cell, side: Direction) -> Cell:
    """The next cell of a row or column that lies straight ahead. On hexagons it need not be a neighbour."""
    lattice, turn = cell.grid.lattice, COMPASS.index(side)
    if side in lattice.steps:
        return cell + side
    left, right = COMPASS[turn - 1], COMPASS[turn + 1]
    return cell + left + right if lattice.is_offset else cell + left


def _entries(kind: LayerKind, value: Value) -> list[tuple[Value, Value]]:
    """A layer's value as the items of a dict. Each member of a list or set is a key, with the value True."""
    if isinstance(value, Board):
        return list(zip(value.cells, value.values, strict=True))
    if isinstance(value, dict):
        return list(value.items())
    if value is None:
        return []
    if kind.value == "text" and kind.reads != "groups":
        raise PuzzleError(f"this layer takes a dict, not {brief(value)}")
    if not isinstance(value, tuple | frozenset):
        raise PuzzleError(f"this layer takes a dict, a list or a set, not {brief(value)}")
    takes_groups = kind.reads in ("groups", "links", "paths", "shapes")
    if (kind.reads == "cells" and is_pair(value)) or (takes_groups and value and _is_group(value)):
        return [(value, True)]
    return [(key, True) for key in (value if isinstance(value, tuple) else ordered(value))]


def _groups(kind: LayerKind, entries: list[tuple[Value, Value]]) -> Iterator[tuple[Iterable[Pair], Value]]:
    """From groups with their texts, names with their groups, or cells with the names of their groups."""
    named: dict[Value, list[Pair]] = {}
    for key, value in entries:
        if _is_group(key):
            yield key, value
        elif _is_group(value) and not is_pair(key):
            yield value, key
        elif not is_pair(key):
            raise PuzzleError(f"a list or set of cells belongs here, not {brief(key)}")
        elif value is not None and (kind.divides_board or value not in (*BLANKS, "#")):
            named.setdefault(value, []).append(key)
    yield from ((cells, name if kind.is_piece else True) for name, cells in named.items())
