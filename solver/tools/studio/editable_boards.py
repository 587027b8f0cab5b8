"""A board's data as cells to paint, and painted cells as data again, written in the author's way."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from solver.base.errors import PuzzleError
from solver.core.numerals import typed
from solver.core.tree import Apply, walk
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
    """

    name: str
    value: Value
    style: str
    cells: Cells
    lattice: Lattice = LATTICES["square"]
    spans: list[list[Span]] | None = None

    def written(self, cells: Cells) -> Value:
        """The value that holds these cells. A row that has not changed is as it was."""
        self._check(cells)
        if self.style == "lists":
            return tuple(tuple(self._item(sign, x, y) for x, sign in enumerate(row)) for y, row in enumerate(cells))
        old = [str(row) for row in read_rows(self.value)]
        rows = self._in_place(old, cells) or list(self._rows(old, cells))
        if isinstance(self.value, tuple):  # a row of digits may stand as a number
            return tuple(self.value[y] if old[y : y + 1] == [row] else row for y, row in enumerate(rows))
        if not (rows[0].strip() and rows[-1].strip()):
            raise PuzzleError("a text block cannot start or end with a row of spaces", mend="paint on it, or resize")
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
        if self.style == "letters":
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


def editable_boards(puzzle: Instance) -> dict[str, EditableBoard]:
    """The data under the file's own `given` from which a board is made."""
    book, scope, found = puzzle.rulebook, puzzle.scope, {}
    top = book.documents[-1]
    fixed = fixed_values(scope, book.show, compute=False)
    boards = {name: value for name, value in fixed.items() if isinstance(value, Board)}
    given = top.source.entries(top.sections["given"].value, "`given`") if "given" in top.sections else {}
    for name in given:
        made = {let: board for let, board in boards.items() if name in book.reach(frozenset([let]))}
        with suppress(PuzzleError):  # it is not rows
            if name in scope.data and (editable := _editable(puzzle, name, made)) and _is_small(editable.cells):
                found[name] = editable
    return found


def _is_small(cells: Cells) -> bool:
    return 0 < len(cells) <= LARGEST_SIDE and 0 < len(cells[0]) <= LARGEST_SIDE


def _editable(puzzle: Instance, name: str, boards: dict[str, Board]) -> EditableBoard | None:
    datum = puzzle.scope.data[name]
    value = (datum.written or datum).value
    if not isinstance(value, str | tuple) or puzzle.type_of(name) in ("text", "path"):
        return None
    rows = read_rows(value)
    is_flat = isinstance(value, tuple) and not all(isinstance(row, str | tuple) for row in value)
    is_block = puzzle.type_of(name) == "rows" or (len(rows) > 1 and not is_flat)
    read_whole = [board for let, board in boards.items() if _is_read_whole(puzzle, let)]
    for board in read_whole:
        for editable in _readings(name, value, rows, board):
            if editable.cells and (len(editable.cells), max(map(len, editable.cells))) == (board.height, board.width):
                return _padded(editable, board) if is_block or _has_its_values(editable, board) else None
    # A maze, or a board with a margin, has other cells than its drawing. That is painted letter by letter.
    if is_block and read_whole and datum.written is None:
        board = next(iter(boards.values()))
        return _padded(next(_readings(name, value, rows, board)), board)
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
