"""Pieces in CP-SAT: a literal for each placement that a group of like pieces may take."""

from collections.abc import Callable, Sequence

from solver.base.limits import reserve, ticking
from solver.engines.constraints.cpsat.formula import FALSE, Formula, Linear, Literal, indicator, total
from solver.engines.constraints.model.tables import members
from solver.engines.constraints.model.terms import Assignment, View
from solver.engines.constraints.packing.like_pieces import Group


class Placements:
    """Like pieces have no literals of their own: the first speaks for them all, and the others add nothing."""

    def __init__(self, formula: Formula, group: Group, size: int) -> None:
        reserve(400 * size, "the literals of a domain")
        self._formula, self.variables, self._allowed = formula, group.variables, group.allowed
        self.literals = [FALSE] * size
        for position in ticking(members(group.allowed)):
            self.literals[position] = formula.boolean()
        formula.count_within(self.among(-1), len(self.variables), len(self.variables))

    @property
    def is_shared(self) -> bool:
        return len(self.variables) > 1

    def among(self, positions: int) -> list[Literal]:
        return [self.literals[position] for position in members(positions & self._allowed)]

    def is_among(self, positions: int) -> Literal:
        """For one piece. A test and its opposite share a gate, over the fewer placements."""
        if 2 * (positions & self._allowed).bit_count() > self._allowed.bit_count():
            return ~self._formula.any_of(self.among(~positions))
        return self._formula.any_of(self.among(positions))

    def operands(self, view: View, is_any: bool) -> list[Literal]:
        """What a view adds to an `any`, or else to an `all`, that has the same view of each like piece."""
        if view.variable != self.variables[0]:
            return []
        deciding = view.table.truths if is_any else ~view.table.truths
        if not self.is_shared and 2 * (deciding & self._allowed).bit_count() > self._allowed.bit_count():
            return [self.is_among(view.table.truths)]
        return self.among(deciding) if is_any else [~each for each in self.among(deciding)]

    def addend(self, view: View) -> Linear:
        """What a view adds to a sum that has the same view of each like piece."""
        positions = members(self._allowed) if view.variable == self.variables[0] else ()
        return total((int(view.table.values[each]), indicator(self.literals[each])) for each in positions)

    def are_taken(self, at: Assignment) -> Literal:
        """That the pieces are where an assignment has them, in any order."""
        return self._formula.all_of([self.literals[at[variable]] for variable in self.variables])

    def taken(self, read: Callable[[int], int]) -> Sequence[int]:
        """The positions in a solution, which go to the pieces in ascending order."""
        return [position for position in members(self._allowed) if read(self.literals[position])]
