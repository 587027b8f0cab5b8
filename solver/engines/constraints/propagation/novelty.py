"""Searching for a solution that shows as many values as it can that no earlier one has."""

from collections.abc import Callable, Sequence
from random import Random

from solver.base.limits import Run
from solver.engines.constraints.model.tables import members
from solver.engines.constraints.model.terms import Term
from solver.engines.constraints.propagation.backtracking import Backtracking, Solution
from solver.engines.constraints.propagation.domains import Changed, Domains, keep
from solver.engines.constraints.propagation.network import Propagator, propagators


class NoveltySearch:
    def __init__(
        self, sizes: Sequence[int], conditions: Sequence[Term], accepts: Callable[[Solution], bool], run: Run
    ) -> None:
        self._unseen: Sequence[int] = ()
        self._accepts, self._random = accepts, Random(0)
        novelty = Propagator(range(len(sizes)), self._hold, steps=len(sizes) // 8 + 1)
        self._search = Backtracking(sizes, [novelty, *propagators(conditions)], run)
        self._search.prefer = self._unseen_first

    def another(self, unseen: Sequence[int]) -> Solution | None:
        """A solution in which some variable is among its `unseen` positions."""
        self._unseen = unseen
        return next(filter(self._accepts, self._search.solutions()), None)

    def _hold(self, domains: Domains, changed: Changed) -> bool:
        able = [variable for variable, unseen in enumerate(self._unseen) if unseen & domains[variable]]
        return keep(domains, changed, able[0], self._unseen[able[0]]) if len(able) == 1 else bool(able)

    def _unseen_first(self, domains: Domains, variable: int) -> list[int] | None:
        if not (unseen := domains[variable] & self._unseen[variable]):
            return None
        first = 1 << self._random.choice(list(members(unseen)))
        return [first, domains[variable] ^ first]
