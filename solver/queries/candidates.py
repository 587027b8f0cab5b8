"""What is forced so far: the values that each variable takes in some solution."""

from solver.base.limits import Run
from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.model.tables import members
from solver.queries.constraint_engines import SolutionFinder, Values, first_of, search_constraints
from solver.queries.partial_solution import PartialSolution, partial_solution
from solver.values.base import Value, ordered
from solver.values.records import Record

_MOST_LISTED = 64  # solutions; listing a few is quicker than asking for each


class Candidates:
    """`solutions` show every candidate between them, and `seen` has each variable's positions."""

    def __init__(self, model: ConstraintModel, engine: str, run: Run) -> None:
        self.model, self.solutions = model, list[Values]()
        self.seen = [0] * len(model.domains)
        first = search_constraints(model, engine, run, lambda finder: first_of(finder, _MOST_LISTED))
        self._note(first)
        if len(first) == _MOST_LISTED:
            search_constraints(model, engine, run, self._find_the_rest)

    def _note(self, solutions: list[Values]) -> None:
        self.solutions += solutions
        for values in solutions:
            for variable, (domain, value) in enumerate(zip(self.model.domains, values, strict=True)):
                self.seen[variable] |= 1 << domain.positions[value][0]

    def _find_the_rest(self, finder: SolutionFinder) -> None:
        wholes = [(1 << len(domain.values)) - 1 for domain in self.model.domains]
        while any(unseen := [whole & ~seen for whole, seen in zip(wholes, self.seen, strict=True)]):
            if not (found := finder.others(unseen)):
                return
            self._note(found)

    def values_of(self, variable: int) -> tuple[Value, ...]:
        return ordered(self.model.domains[variable].values[each] for each in members(self.seen[variable]))

    def record(self) -> Record:
        """Shaped as a solution, with a sorted list in place of each value."""
        return self.model.record([self.values_of(variable) for variable in range(len(self.seen))])

    def partial(self) -> PartialSolution:
        return partial_solution(self.model, self.seen, self.solutions)
