"""Branch and bound: each solution found becomes a limit that the rest of the search must beat."""

from collections.abc import Callable, Sequence

from solver.base.limits import Run
from solver.engines.constraints.model.effort import spend
from solver.engines.constraints.model.tables import members
from solver.engines.constraints.model.terms import Sum, Term
from solver.engines.constraints.propagation.backtracking import Backtracking, Solution, halved
from solver.engines.constraints.propagation.bounds import Bounded
from solver.engines.constraints.propagation.domains import SMALL, Changed, Domains
from solver.engines.constraints.propagation.network import Propagator, bounded, propagators


class _Cost:
    """A number to make least."""

    def __init__(self, number: Bounded) -> None:
        self.number = number
        self.limit = number.high
        self._variables = frozenset(number.variables)

    def hold(self, domains: Domains, changed: Changed) -> bool:
        number = self.number
        return self.limit >= number.high or number.narrow(domains, changed, number.low, self.limit)

    def cheapest_first(self, domains: Domains, variable: int) -> list[int] | None:
        if variable not in self._variables:
            return None
        domain, costs = domains[variable], {}
        for part in halved(domain) if domain.bit_count() > SMALL else [1 << each for each in members(domain)]:
            domains[variable] = part
            costs[part] = self.number.span(domains)
        domains[variable] = domain
        spend(len(costs) * self.number.term.cost)
        return sorted((part for part in costs if costs[part][0] <= self.limit), key=costs.__getitem__)


def optimum(
    sizes: Sequence[int],
    conditions: Sequence[Term],
    objective: Term,
    sign: int,
    score: Callable[[Solution], int | None],
    run: Run,
    others: Sequence[Propagator] = (),
) -> Solution | None:
    """The solution with the least `sign * score`. `score` is the objective's value, or None for no solution.

    An objective with no span, which may fail or is beyond analysis, gives no bounds: every solution is scored.
    """
    cost = _Cost(bounded(objective if sign > 0 else Sum(0, [(-1, objective)]))) if objective.span else None
    limits = [Propagator(cost.number.variables, cost.hold, steps=2 * objective.cost)] if cost else []
    search = Backtracking(sizes, [*limits, *others, *propagators(conditions)], run)
    search.always = list(range(len(limits)))
    search.prefer = cost.cheapest_first if cost else None
    best, least = None, 0
    for solution in search.solutions():
        if (value := score(solution)) is not None and (best is None or sign * value < least):
            best, least = solution, sign * value
            if cost:
                cost.limit = least - 1
    return best
