"""Varying which clues of a solution are shown."""

from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.core.numerals import typed
from solver.language.generate_section import FREE, Varied
from solver.language.scope import Frame, Scope
from solver.tools.generate.cell_layout import CellLayout, Orbit, span_of
from solver.values.base import Value, brief, text
from solver.values.boards import Board
from solver.values.rows import read_rows


class Shown(NamedTuple):
    """Every cell's clue, or None, and the orbits whose clues can be seen."""

    clues: tuple[Value, ...]
    orbits: tuple[Orbit, ...]

    @property
    def size(self) -> int:
        return sum(map(len, self.orbits))


NOTHING = Shown((), ())


class Clues:
    def __init__(self, varied: Varied, scope: Scope) -> None:
        assert varied.source
        self.varied, self.reveal = varied, varied.source
        self.shape = CellLayout(varied, scope)
        self._orbits = self.shape.orbits(FREE)
        if not self._orbits:
            raise PuzzleError(f"`{varied.name}` has no cell for a clue", varied.place, f"mark those with `{FREE}`")
        room = sum(map(len, self._orbits))
        self.span = span_of(varied.count, scope, room) if varied.count else None
        if varied.count and self.span and self.span[0] > room:
            raise PuzzleError(f"`{varied.name}` has room for only {room:,} clues", varied.count.place)
        self._blanks = [varied.blank if mark == FREE else mark for mark in self.shape.marks]
        self._is_exact = self.shape.may_end_blank([FREE] if varied.blank == " " else [])
        self._last_fit: tuple[tuple[Value, ...] | None, bool] = None, False

    def all_shown(self, scope: Scope, solution: Frame | None) -> Shown:
        """The clues that `reveal` takes from a solution."""
        value = scope.evaluate(self.reveal, frame=solution)
        try:
            by_cell = self._by_cell(value)
        except PuzzleError as error:
            raise error.at(self.reveal.place) from None
        clues = tuple(by_cell.get(cell) for cell in self.shape.places)
        return self.whole(Shown(tuple(None if clue == self.varied.blank else clue for clue in clues), ()))

    def whole(self, shown: Shown) -> Shown:
        """The same clues, with none hidden."""
        orbits = (tuple(at for at in orbit if shown.clues[at] is not None) for orbit in self._orbits)
        return Shown(shown.clues, tuple(filter(None, orbits)))

    def _by_cell(self, value: Value) -> dict[Value, Value]:
        found: dict[Value, Value]
        if isinstance(value, Board):
            found = {cell: value[cell] for cell in value.cells}
        elif isinstance(value, dict):
            found = {(key, 0) if self.shape.is_flat and type(key) is int else key: each for key, each in value.items()}
        elif isinstance(value, str | tuple):
            rows = [value] if self.shape.is_flat else read_rows(value)
            found = {(x, y): each for y, row in enumerate(rows) for x, each in enumerate(row)}
        else:
            raise PuzzleError(f"`reveal` gives a dict by cell, a board, rows or a list, and not {brief(value)}")
        for cell in found:
            if cell not in self.shape.places:
                raise PuzzleError(f"`reveal` has a clue at {brief(cell)}, which is not a cell of `{self.varied.name}`")
        return found

    def value(self, shown: Shown) -> Value:
        """The data that the rules are given for these clues."""
        seen = {at: shown.clues[at] for orbit in shown.orbits for at in orbit}
        if self._fits_text(shown.clues):
            cells = [text(seen[at]) if at in seen else blank for at, blank in enumerate(self._blanks)]
            return self.shape.as_text(cells, self._is_exact)
        marks = enumerate(self.shape.marks)
        return self.shape.as_lists([seen.get(at, self._blanks[at] if m == FREE else typed(m)) for at, m in marks])

    def _fits_text(self, clues: tuple[Value, ...]) -> bool:
        """Whether rows of text can hold these clues. A climb asks about the same ones many times."""
        if clues is not self._last_fit[0]:
            every = (text(clue) for clue in clues if clue is not None)
            self._last_fit = clues, isinstance(self.varied.blank, str) and self.shape.is_text([*self._blanks, *every])
        return self._last_fit[1]
