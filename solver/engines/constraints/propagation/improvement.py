"""The search for `prefer`: the best values are tried first, and then large neighbourhood search improves the solution.

That solves a few variables again, while the rest stay. Neighbourhoods grow while they can be searched whole. On a
small problem one comes to hold every variable, and then the solution is the best. On a large one the search stops after
a fixed number of steps, so it always gives the same result.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random

from solver.base.limits import Run
from solver.engines.constraints.model.effort import Exhausted, budget, steps_left
from solver.engines.constraints.model.terms import Sum, Term, View
from solver.engines.constraints.propagation.backtracking import Backtracking, Solution
from solver.engines.constraints.propagation.domains import Changed, Domains, Levels
from solver.engines.constraints.propagation.network import Propagator, bounded, propagators

_STEPS_FOR_A_SOLUTION = 150_000
_STEPS_TO_IMPROVE = 150_000
_STEPS_A_NEIGHBOURHOOD = 4_000  # at first
_FIRST_SIZE = 4  # variables


class PreferringSearch:
    """Looks for a solution with a great objective, which must have a span. `accepts` has the last word on each."""

    def __init__(
        self,
        sizes: Sequence[int],
        conditions: Sequence[Term],
        objective: Term,
        accepts: Callable[[Solution], bool],
        run: Run,
    ) -> None:
        self._sizes, self._objective, self._accepts = sizes, objective, accepts
        self._number = bounded(objective)
        self._least = self._number.low  # that the objective must reach
        must_improve = Propagator(objective.variables, self._hold, steps=objective.cost // 4 + 1)
        self._search = Backtracking(sizes, [must_improve, *propagators(conditions)], run)
        self._search.prefer = self._best_first
        weighted = objective.weighted if isinstance(objective, Sum) else [(1, objective)]
        self._shares = {
            part.variable: (weight, Levels.of(part.table)) for weight, part in weighted if isinstance(part, View)
        }
        self._random = Random(0)

    def _hold(self, domains: Domains, changed: Changed) -> bool:
        return self._least <= self._number.high and self._number.narrow(
            domains, changed, self._least, self._number.high
        )

    def _best_first(self, domains: Domains, variable: int) -> list[int] | None:
        """Tries first a value that adds the most to the objective."""
        if variable not in self._shares:
            return None
        (weight, levels), domain = self._shares[variable], domains[variable]
        low, high = levels.ends[domain]
        best = domain & (levels.between(high, high) if weight > 0 else levels.between(low, low))
        return [first := best & -best, domain ^ first]

    def _neighbourhood(self, size: int) -> list[int]:
        """Variables around a random one, joined by the conditions that have the fewest variables."""
        network, chance = self._search.network, self._random
        distances = {chance.randrange(len(network.watchers)): 0.0}
        chosen = dict[int, None]()
        while len(chosen) < size:
            if not distances:
                distances[chance.choice([each for each in range(len(network.watchers)) if each not in chosen])] = 0.0
            variable = min(distances, key=distances.__getitem__)
            distance, chosen[variable] = distances.pop(variable), None
            for number in network.watchers[variable]:
                others = network.members[number].variables
                if 2 * len(others) <= len(network.watchers):
                    for other in others:
                        if other not in chosen:
                            distances.setdefault(other, distance + len(others) * (1 + chance.random()))
        return list(chosen)

    def first(self) -> Solution | None:
        """A solution, if the best values lead to one soon."""
        with suppress(Exhausted), budget(_STEPS_FOR_A_SOLUTION):
            return next(filter(self._accepts, self._search.solutions()), None)
        return None

    def _better_in(self, free: Sequence[int], best: Solution) -> Iterator[Solution]:
        """Ever better solutions that differ from `best` only in these variables."""
        network, domains = self._search.network, [1 << position for position in best]
        for variable in free:
            domains[variable] = (1 << self._sizes[variable]) - 1
        woken = {0, *(number for variable in free for number in network.watchers[variable])}
        self._least = self._objective.value(best) + 1
        for solution in self._search.solutions_within(domains, sorted(woken, key=lambda n: network.members[n].steps)):
            if (value := self._objective.value(solution)) >= self._least and self._accepts(solution):
                self._least = value + 1
                yield solution

    def improved(self, best: Solution) -> Solution:
        """This solution, or a better one."""
        self._search.always = [0]
        everything, left, allowance = len(self._sizes), _STEPS_TO_IMPROVE, _STEPS_A_NEIGHBOURHOOD
        size, fruitless = min(_FIRST_SIZE, everything), 0
        while left > 0 and self._objective.value(best) < self._number.high:
            is_searched, fruitless = False, fruitless + 1
            with budget(steps := min(allowance, left)):
                with suppress(Exhausted):
                    for solution in self._better_in(self._neighbourhood(size), best):
                        best, fruitless = solution, 0
                    is_searched = True
                left -= steps - (steps_left() or 0) + everything
            if is_searched and size == everything:
                break
            size = size + 1 if is_searched else max(size - 1, 1)
            if 2 * fruitless > everything:
                allowance, fruitless = 2 * allowance, 0
        return best
