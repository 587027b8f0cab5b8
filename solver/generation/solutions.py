"""A random solution of a puzzle's constraints, which is the same for the same seed."""

from collections.abc import Iterator, Sequence
from random import Random

from solver.base.limits import Run, current
from solver.constraints.engine.backtracking import Backtracking, Solution
from solver.constraints.engine.domains import Domains
from solver.constraints.engine.problems import Accepts, PropagatingSolver
from solver.constraints.engine.propagation import Propagator, propagators
from solver.constraints.model.problem import ConstraintModel
from solver.constraints.model.tables import members
from solver.constraints.model.terms import Term
from solver.language.scope import Frame, Scope
from solver.queries.constraints import posed


class _RandomSolver(PropagatingSolver):
    def __init__(self, run: Run, chance: Random) -> None:
        super().__init__(run)
        self._chance = chance

    def _search(
        self, sizes: Sequence[int], conditions: Sequence[Term], others: Sequence[Propagator], accepts: Accepts, run: Run
    ) -> Iterator[Solution]:
        search = Backtracking(sizes, [*others, *propagators(conditions)], run)
        search.prefer = self._any_value_first
        return filter(accepts, search.solutions())

    def _any_value_first(self, domains: Domains, variable: int) -> list[int]:
        first = 1 << self._chance.choice(list(members(domains[variable])))
        return [first, domains[variable] ^ first]


def random_solution(scope: Scope, seed: int) -> Frame | None:
    """It has a seed of its own, since how far a runaway gets must not change the numbers that are drawn next."""
    model = ConstraintModel(scope)
    model.drop_guarded_values()
    found = posed(model, _RandomSolver(current().begin("reveal", "constraint", "choices"), Random(seed))).getSolution()
    return None if found is None else Frame(scope, model.record(list(found.values()))._items().items())
