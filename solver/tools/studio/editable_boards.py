"""A board's data as cells to paint, and painted cells as data again, written in the author's way."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from solver.base.errors import PuzzleError
from solver.core.logic_builtins import is_spaced
from solver.core.numerals import typed
from solver.core.tree import Apply, Global, walk
from solver.queries.instance import Instance
from solver.values.base import Value
from solver.values.boards import Board
from solver.values.lattices import LATTICES, Lattice
from solver.values.rows import read_rows
from solver.views.scene.pieces import spelling
from solver.views.scene.scenes import fixed_values

Cells = list[list[str]]
Span = tuple[int, int, int]  # a written row, and where in it a sign starts and ends
LARGEST_SIDE = 100
_WORD, _UNRULED = re.compile(r"\S+"), re.compile(r"[^\s|+\-=─│┼]")


@dataclass
class EditableBoard:
    """`style` is how cells are written: as `letters`, as `words`, `staggered` as hexagons lie, or in `lists`.

    With `spans`, there is more in the rows than the cells, and a sign that fits is written in its old place.
    With `may_space`, the rules also read cells with spaces between them, so letters become words for a longer sign.
    """

    name: str
    value: Value
    style: str
    cells: Cells
    lattice: Lattice = LATTICES["square"]
    spans: list[list[Span]] | None = None
    may_space: bool = False

    def written(self, cells: Cells) -> Value:
        """The value that holds these cells. A row that has not changed is as it was."""
        self._check(cells)
        has_words = any(len(sign) > 1 for row in cells for sign in row)
        if self.style == "letters" and has_words:
            return replace(self, style="words", spans=None).written(cells)
        if self.style == "words" and has_words and len(cells[0]) == 1:  # no space would show that they are words
            return tuple((typed(sign),) for (sign,) in cells)
        if self.style == "lists":
            return tuple(tuple(self._item(sign, x, y) for x, sign in enumerate(row)) for y, row in enumerate(cells))
        old = [str(row) for row in read_rows(self.value)]
        rows = self._in_place(old, cells) or list(self._rows(old, cells))
        if isinstance(self.value, tuple):  # a row of digits may stand as a number
            return tuple(self.value[y] if old[y : y + 1] == [row] else row for y, row in enumerate(rows))
        if not (rows[0].strip() and rows[-1].strip() and any(row[-1] != " " for row in cells)):
            return tuple(rows)  # a text block would lose an outer row or column of spaces
        lines = str(self.value).split("\n")
        first = next(y for y, line in enumerate(lines) if line.strip(" \t"))
        kept = [lines[first + y] if old[y : y + 1] == [row.rstrip()] else row.rstrip() for y, row in enumerate(rows)]
        return "\n".join([*lines[:first], *kept, *lines[first + len(old) :]])

    def _check(self, cells: Cells) -> None:
        widths = set(map(len, cells))
        if len(widths) != 1 or not 0 < min(widths) <= LARGEST_SIDE or len(cells) > LARGEST_SIDE:
            raise PuzzleError(f"a painted board is a rectangle of 1 to {LARGEST_SIDE} cells a side")
        if self.style == "staggered" and min(widths) < (least := 3 if self.lattice.flat_top else 2):
            raise PuzzleError(f"staggered hexagons are read only if the board is {least} or more wide")
        for sign in {sign for row in cells for sign in row}:
            if not self.takes(sign):
                raise PuzzleError(f"{sign!r} cannot be written in a cell of `{self.name}`")

    def takes(self, sign: str) -> bool:
        """Whether the sign can be written in a cell."""
        if self.style == "letters" and not (self.may_space and len(sign) > 1):
            return len(sign) == 1 and sign.isprintable() and not (self.spans and sign == " ")
        return sign.isprintable() and (self.style == "lists" or bool(_WORD.fullmatch(sign)))

    def _item(self, sign: str, x: int, y: int) -> Value:
        rows = read_rows(self.value)
        if y < len(rows) and x < len(rows[y]) and spelling(rows[y][x]) == sign:
            return rows[y][x]
        return next((item for row in rows for item in row if spelling(item) == sign), typed(sign) if sign else sign)

    def _in_place(self, old: list[str], cells: Cells) -> list[str] | None:
        if not self.spans or list(map(len, cells)) != list(map(len, self.spans)):
            return None
        rows = list(old)
        for signs, spans in zip(cells, self.spans, strict=True):
            for sign, (y, start, end) in zip(signs, spans, strict=True):
                if len(sign) != end - start:
                    return None
                rows[y] = rows[y][:start] + sign + rows[y][end:]
        return rows

    def _rows(self, old: list[str], cells: Cells) -> Iterator[str]:
        width, lattice = max(len(sign) for row in cells for sign in row), self.lattice
        for y, row in enumerate(cells):
            if self.style == "letters":
                is_cached = not self.spans and self.cells[y : y + 1] == [row] and len(old) == len(self.cells)
                yield old[y] if is_cached else "".join(row)
            elif self.style == "words":
                yield " ".join(sign.ljust(width) for sign in row).rstrip()
            elif lattice.flat_top:  # the columns that sit further south have a line of their own
                yield from ("  " * x + "   ".join(row[x::2]) for x in (lattice.even_shift, 1 - lattice.even_shift))
            else:
                yield " " * ((y + lattice.even_shift) % 2 if lattice.is_offset else y) + " ".join(row)


def editable_board(puzzle: Instance, name: str, value: Value, is_declared: bool) -> EditableBoard | None:
    """The cells of a datum's value, if a board is made from them.

    A grid that the rulebook `is_declared` to take is read even if the rules can make no board of it.
    """
    if not isinstance(value, str | tuple) or puzzle.type_of(name) in ("text", "path"):
        return None
    book, found = puzzle.rulebook, None
    fixed = fixed_values(puzzle.scope, book.show, compute=False)
    boards = {let: each for let, each in fixed.items() if isinstance(each, Board) and _reads(puzzle, let, name)}
    with suppress(PuzzleError):  # it is not rows
        found = _as_its_board(puzzle, name, value, boards)
        if not found and is_declared and value is puzzle.scope.data[name].value:
            found = _as_plain_rows(puzzle, name, value)
    if not found or not (0 < len(found.cells) <= LARGEST_SIDE and 0 < len(found.cells[0]) <= LARGEST_SIDE):
        return None
    return replace(found, may_space=may_space(puzzle, name))


def _reads(puzzle: Instance, let: str, name: str) -> bool:
    return name in puzzle.rulebook.reach(frozenset([let]))


def calls_on(puzzle: Instance, name: str) -> Iterator[Apply]:
    """The calls of built-ins, in the lets, whose first argument is this datum."""
    for node in (node for let in puzzle.rulebook.lets.values() for node in walk(let.core)):
        match node:
            case Apply(_, [Global(first), *_]) if first == name:
                yield node


def may_space(puzzle: Instance, name: str) -> bool:
    """Whether the rules read the datum's cells as words if there are spaces between them."""
    return any(call.operation in ("clue_rows", "table") for call in calls_on(puzzle, name))


def _as_plain_rows(puzzle: Instance, name: str, value: Value) -> EditableBoard | None:
    if not (rows := read_rows(value)):
        return None
    if not all(isinstance(row, str) for row in rows):
        style, cells = "lists", [[spelling(item) for item in row] for row in rows]
    elif may_space(puzzle, name) and is_spaced(rows):
        style, cells = "words", [str(row).split() for row in rows]
    else:
        style, cells = "letters", [list(row) for row in rows]
    return EditableBoard(name, value, style, cells)


def _as_its_board(puzzle: Instance, name: str, value: Value, boards: dict[str, Board]) -> EditableBoard | None:
    rows = read_rows(value)
    is_flat = isinstance(value, tuple) and not all(isinstance(row, str | tuple) for row in value)
    is_block = puzzle.type_of(name) == "rows" or (len(rows) > 1 and not is_flat)
    read_whole = [board for let, board in boards.items() if _is_read_whole(puzzle, let)]
    for board in read_whole:
        for editable in _readings(name, value, rows, board):
            if editable.cells and (len(editable.cells), max(map(len, editable.cells))) == (board.height, board.width):
                return _padded(editable, board) if is_block or _has_its_values(editable, board) else None
    # A maze, or a board with a margin, has other cells than its drawing. That is painted as it is written.
    if is_block and read_whole and puzzle.scope.data[name].written is None:
        board, plain = next(iter(boards.values())), _as_plain_rows(puzzle, name, value)
        return plain and _padded(replace(plain, lattice=board.grid.lattice), board)
    return None


def _is_read_whole(puzzle: Instance, let: str) -> bool:
    """Whether the board takes its cells from the data, and not only its size."""
    calls = (node for node in walk(puzzle.rulebook.lets[let].core) if isinstance(node, Apply))
    return not any("width" in call.keywords for call in calls)


def _has_its_values(editable: EditableBoard, board: Board) -> bool:
    return editable.cells == [[spelling(board[cell]) for cell in row] for row in board.rows]


def _readings(name: str, value: Value, rows: Sequence[Sequence[Value]], board: Board) -> Iterator[EditableBoard]:
    lattice, lines = board.grid.lattice, [row for row in rows if isinstance(row, str)]
    if len(lines) < len(rows):
        yield EditableBoard(name, value, "lists", [[spelling(item) for item in row] for row in rows], lattice)
        return
    yield EditableBoard(name, value, "letters", [list(line) for line in lines], lattice)

    def found(pattern: re.Pattern[str]) -> list[list[Span]]:
        return [[(y, *each.span()) for each in pattern.finditer(line)] for y, line in enumerate(lines)]

    def reading(style: str, spans: list[list[Span]]) -> EditableBoard:
        return EditableBoard(name, value, style, [[lines[y][a:b] for y, a, b in row] for row in spans], lattice, spans)

    words = found(_WORD)
    is_staggered = not lattice.is_square and len({row[0][1] for row in words if row}) > 1
    if is_staggered and lattice.flat_top:
        pairs = zip(words[::2], words[1::2], strict=False)
        words = [sorted(upper + lower, key=lambda span: span[1]) for upper, lower in pairs]
    if len(set(map(len, words))) == 1:
        yield reading("staggered" if is_staggered else "words", words)
    # Bars between the boxes, or all on one line, as sudokus are written.
    signs = [span for row in found(_UNRULED) for span in row]
    if len(signs) == board.width * board.height:
        waiting = iter(signs)
        yield reading("letters", [list(islice(waiting, board.width)) for _ in range(board.height)])


def _padded(editable: EditableBoard, board: Board) -> EditableBoard:
    """Short rows go on with what the rules fill them with."""
    width = max(map(len, editable.cells))
    for y, row in enumerate(editable.cells):
        fills = (board.get((x, y)) if width == board.width else " " for x in range(len(row), width))
        row += [spelling(fill) if editable.takes(spelling(fill)) else " " for fill in fills]
    return editable
