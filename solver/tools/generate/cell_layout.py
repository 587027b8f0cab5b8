"""The cells that a varied value has, which of them repeat each other, and how they are written as data."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import accumulate, pairwise

from solver.base.errors import PuzzleError
from solver.core.numerals import typed
from solver.core.tree import Apply, Global, walk
from solver.language.generate_section import FREE, Count, Varied
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.values.base import Value, brief

MOST_CELLS = 40_000
_WORD = re.compile(r"\S+")
Orbit = tuple[int, ...]  # cells that a symmetry makes alike, by their place in reading order

# Where each symmetry takes (x, y), given the last column and the last row.
_IMAGES: dict[str, Callable[[int, int, int, int], list[tuple[int, int]]]] = {
    "": lambda x, y, right, bottom: [],
    "left_right": lambda x, y, right, bottom: [(right - x, y)],
    "top_bottom": lambda x, y, right, bottom: [(x, bottom - y)],
    "both": lambda x, y, right, bottom: [(right - x, y), (x, bottom - y), (right - x, bottom - y)],
    "diagonal": lambda x, y, right, bottom: [(y, x)],
    "half_turn": lambda x, y, right, bottom: [(right - x, bottom - y)],
    "quarter_turn": lambda x, y, right, bottom: [(right - y, x), (right - x, right - y), (y, right - x)],
}


class CellLayout:
    """A board, or a list if it `is_flat`. `marks` has what the file draws on each cell, in reading order."""

    def __init__(self, varied: Varied, scope: Scope) -> None:
        need = scope.rulebook.needs.get(varied.name)
        self._wanted = need.type if need else "any"
        self._symmetry, self._is_spaced = varied.symmetry, _is_read_as_table(scope.rulebook, varied.name)
        self._may_be_spaced = self._is_spaced or (need is not None and need.format == "clues")
        rows, self.is_flat = (varied.rows, False) if varied.rows is not None else _sized(varied, scope)
        self.width, self.height = max(map(len, rows), default=0), len(rows)
        cells = [(x, y) for y, row in enumerate(rows) for x in range(len(row))]
        self.places = {cell: at for at, cell in enumerate(cells)}
        self.marks = [mark for row in rows for mark in row]
        self._spans = list(pairwise(accumulate(map(len, rows), initial=0)))
        if len(self.marks) > MOST_CELLS:
            raise _too_large(varied)
        if varied.symmetry in ("diagonal", "quarter_turn") and self.width != self.height:
            why = f"the symmetry `{varied.symmetry}` needs a square, and this is {self.width} by {self.height}"
            raise PuzzleError(why, varied.place)
        if varied.border:
            self._draw_border(str(varied.border))

    def _draw_border(self, mark: str) -> None:
        for (x, y), at in self.places.items():
            around = [(x - 1, y), (x + 1, y), *([] if self.is_flat else [(x, y - 1), (x, y + 1)])]
            if self.marks[at] == FREE and not all(each in self.places for each in around):
                self.marks[at] = mark

    def orbits(self, mark: str) -> list[Orbit]:
        """The cells that have the mark, grouped by the symmetry."""
        found: dict[Orbit, None] = {}
        for (x, y), at in self.places.items():
            if self.marks[at] == mark:
                images = _IMAGES[self._symmetry](x, y, self.width - 1, self.height - 1)
                alike = (self.places[each] for each in images if each in self.places)
                found[tuple(sorted({at, *(each for each in alike if self.marks[each] == mark)}))] = None
        return list(found)

    def is_text(self, values: Iterable[Value]) -> bool:
        """Whether cells with these values are written as rows of text, and not as lists."""
        fits = _WORD.fullmatch if self._may_be_spaced and not self.is_flat else lambda value: len(value) == 1
        return self._wanted != "list" and all(isinstance(value, str) and fits(value) for value in values)

    def may_end_blank(self, marks: Collection[str]) -> bool:
        """Whether a row ends in a space, or in one of `marks`. A block of text would lose that cell."""
        return any(start == end or self.marks[end - 1] in (" ", *marks) for start, end in self._spans)

    def as_text(self, cells: Sequence[str], is_exact: bool = False) -> Value:
        """The cells as a text block, or with `is_exact` as a list of rows, which keeps trailing spaces."""
        if self.is_flat:
            return "".join(cells)
        if (widest := max(map(len, cells), default=0)) > 1 or self._is_spaced:
            return "".join(" ".join(c.ljust(widest) for c in cells[a:b]).rstrip() + "\n" for a, b in self._spans)
        rows = ["".join(cells[start:end]) for start, end in self._spans]
        return tuple(rows) if is_exact else "\n".join(rows) + "\n"

    def as_lists(self, cells: Sequence[Value]) -> Value:
        return tuple(cells) if self.is_flat else tuple(tuple(cells[start:end]) for start, end in self._spans)

    def of_values(self, cells: Sequence[Value]) -> Value:
        """Values from an expression are joined into text only for data that is declared to be that."""
        if self._wanted in ("rows", "text") and self.is_text(cells):
            return self.as_text(cells, " " in cells)
        return self.as_lists(cells)

    def of_signs(self, cells: Sequence[str]) -> Value:
        return self.as_lists([typed(sign) for sign in cells])


def _is_read_as_table(book: Rulebook, name: str) -> bool:
    """Whether the rules only ever pass this data to `table`, which needs spaces between the cells."""
    nodes = [node for each in book.expressions() if name in each.names for node in walk(each.core)]
    tabled = [n.arguments[0] for n in nodes if isinstance(n, Apply) and n.operation == "table" and n.arguments]
    uses, as_table = ([n for n in some if isinstance(n, Global) and n.name == name] for some in (nodes, tabled))
    return 0 < len(as_table) == len(uses)


def _too_large(varied: Varied) -> PuzzleError:
    return PuzzleError(f"`{varied.name}` is too large to vary: it may have {MOST_CELLS:,} cells", varied.place)


def _sized(varied: Varied, scope: Scope) -> tuple[list[list[str]], bool]:
    assert varied.size
    size = scope.evaluate(varied.size)
    sides = size if isinstance(size, tuple) else (size, 1)
    if len(sides) != 2 or not all(type(side) is int and side > 0 for side in sides):
        why = f"`size` is a width and a height, or a length, and not {brief(size)}"
        raise PuzzleError(why, varied.size.place, "write `8x6`, `[width, height]` or `9`")
    if sides[0] * sides[1] > MOST_CELLS:
        raise _too_large(varied)
    return [[FREE] * sides[0] for _ in range(sides[1])], not isinstance(size, tuple)


def span_of(count: Count, scope: Scope, room: int) -> tuple[int, int]:
    """The least and the most that a count allows. The most is no more than `room`, unless the least is."""
    least, most = count.least, room if count.most is None else count.most
    if count.expression:
        value = scope.evaluate(count.expression)
        numbers = value if isinstance(value, tuple) else (value,)
        if not numbers or not all(type(each) is int and each >= 0 for each in numbers):
            raise PuzzleError(f"{brief(value)} is not a count", count.place, "write `3`, `5..12` or `any`")
        least, most = min(numbers), max(numbers)
    return least, max(least, min(most, room))
