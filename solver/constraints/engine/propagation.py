"""Choosing a propagator for each condition, and running them until none has more to remove."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations, permutations
from math import comb, factorial
from typing import NamedTuple

from solver.base.limits import tick, ticking
from solver.constraints.engine import bounds
from solver.constraints.engine.bounds import Bounded
from solver.constraints.engine.distinct import DistinctViews, distinct
from solver.constraints.engine.domains import SMALL, Changed, Domains, keep
from solver.constraints.engine.relations import Arc, InRows, Learner, Lookup
from solver.constraints.model import terms
from solver.constraints.model.tables import Table
from solver.constraints.model.tabulation import tabulated
from solver.constraints.model.terms import Term

_MOST_SETS = 3000
_MOST_ORDERS = 2500


class Propagator(NamedTuple):
    """`hold` removes values, and is false if the condition cannot hold; it is exact when no variable is open."""

    variables: Sequence[int]
    hold: Callable[[Domains, Changed], bool]
    settles: bool = False  # running it twice removes no more than running it once


def bounded(term: Term) -> Bounded:
    """For a term that has a span."""
    tick()
    match term:
        case terms.Fixed():
            return bounds.Constant(term)
        case terms.View():
            return bounds.OneVariable(term)
        case terms.Tabulated():
            return Lookup(term)
        case terms.Sum():
            return bounds.Total(term, term.constant, [(weight, bounded(part)) for weight, part in term.weighted])
        case terms.Extreme() | terms.Junction():
            kind = bounds.Greatest if term.key in (max, True) else bounds.Least
            return kind(term, list(map(bounded, term.parts)))
        case terms.Not():
            return bounds.Opposite(term, bounded(term.parts[0]))
        case terms.Cases():
            return bounds.Choice(term, [(bounded(condition), bounded(branch)) for condition, branch in term.cases])
        case terms.AllDifferent():
            return distinct(term)
        case terms.Member():
            return InRows(term)
        case terms.Within() if len(term.variables) > 2 or term.low < term.high or not tabulated(term):
            return bounds.Inside(term, bounded(term.parts[0]), term.low, term.high)
    if table := tabulated(term):
        return bounded(table)
    return bounds.Corners(term, *map(bounded, term.parts)) if isinstance(term, terms.Arithmetic) else Learner(term)


def propagator(condition: Term) -> Propagator:
    variables = condition.variables
    is_inequality = isinstance(condition, terms.Within) and condition.low < condition.high
    table = tabulated(condition) if len(variables) <= 2 - is_inequality else None
    if isinstance(table, terms.View):
        return Propagator(variables, partial(keep, variable=table.variable, allowed=table.table.truths), True)
    if table:
        return Propagator(variables, Arc(table).hold, True)
    found = bounded(condition)
    hold = found.hold if isinstance(found, bounds.Condition) else partial(found.narrow, low=1, high=1)
    return Propagator(variables, hold, isinstance(found, InRows) and len(found.columns) == len(variables))


def propagators(conditions: Sequence[Term]) -> list[Propagator]:
    groups: dict[tuple[int, Table], set[int]] = {}  # the all-different conditions that each view is in
    for number, condition in enumerate(conditions):
        for part in condition.parts if isinstance(condition, terms.AllDifferent) else ():
            if isinstance(part, terms.View) and len(part.table.values) <= SMALL:
                groups.setdefault((part.variable, part.table), set()).add(number)
    found = []
    for condition in ticking(conditions):
        match condition:
            case terms.Within(parts=[terms.Sum() as total]) if condition.low == condition.high:
                views = [part for weight, part in total.weighted if weight == 1 and isinstance(part, terms.View)]
                shared = [groups.get((view.variable, view.table), set()) for view in views]
                if len(views) == len(total.parts) > 2 and set.intersection(*shared):
                    found += _distinct_sum(condition, views, condition.low - total.constant)
                    continue
        found.append(propagator(condition))
    return found


def _distinct_sum(condition: Term, views: Sequence[terms.View], total: int) -> list[Propagator]:
    """A sum of values that must differ, as in a kakuro, allows far fewer sets than the two conditions do apart."""
    values = sorted({value for view in views for value in view.table.values})
    if comb(len(values), len(views)) > _MOST_SETS:
        return [propagator(condition)]
    sets = [each for each in combinations(values, len(views)) if sum(each) == total]
    if 0 < len(sets) * factorial(len(views)) <= _MOST_ORDERS:
        known, key = views[0].table.derived, ("orders", *sets)
        known[key] = known.get(key) or terms.Listing([row for each in sets for row in permutations(each)])
        return [propagator(terms.Member(views, known[key]))]
    found = DistinctViews(terms.AllDifferent(views), views, ())
    found.limit_to(sets)
    return [propagator(condition), Propagator(found.variables, found.hold)]


class Network:
    """Propagators, each woken when one of its variables loses a value."""

    def __init__(self, size: int, members: Sequence[Propagator]) -> None:
        self.members = members
        self.watchers: list[list[int]] = [[] for _ in range(size)]
        for number, member in enumerate(members):
            for variable in member.variables:
                self.watchers[variable].append(number)
        self._holds = [member.hold for member in members]
        self._settles = [member.settles for member in members]

    def propagate(self, domains: Domains, woken: Iterable[int]) -> Propagator | None:
        """Narrows the domains as far as they go. Gives the propagator that fails, if one does."""
        watchers, holds, settles = self.watchers, self._holds, self._settles
        queue = deque(woken)
        waiting = set(queue)
        changed: Changed = []
        while queue:
            number = queue.popleft()
            if not holds[number](domains, changed):
                return self.members[number]
            if changed:
                tick()
                if not settles[number]:
                    waiting.discard(number)
                for variable in changed:
                    for other in watchers[variable]:
                        if other not in waiting:
                            waiting.add(other)
                            queue.append(other)
                changed.clear()
                if not settles[number]:
                    continue
            waiting.discard(number)
        return None
