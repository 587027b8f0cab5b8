"""Choosing a propagator for each condition, and running them until none has more to remove."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from solver.engines import bounds
from solver.engines.bounds import Bounded
from solver.engines.distinct import DistinctViews, distinct
from solver.engines.domains import SMALL, Changed, Domains, keep
from solver.engines.relations import Arc, InRows, Learner, Lookup
from solver.limits import tick, ticking
from solver.model import terms
from solver.model.tabulation import tabulated
from solver.model.terms import Term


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
    return [*map(propagator, ticking(conditions)), *_distinct_sums(conditions)]


def _distinct_sums(conditions: Sequence[Term]) -> Iterable[Propagator]:
    """A sum of values that must differ allows far fewer sets of them than the two conditions do apart."""
    groups: dict[tuple[int, object], set[int]] = {}
    sums = [each for each in conditions if isinstance(each, terms.Within) and each.low == each.high]
    for number, condition in enumerate(conditions if sums else ()):
        for part in condition.parts if isinstance(condition, terms.AllDifferent) else ():
            if isinstance(part, terms.View):
                groups.setdefault((part.variable, part.table), set()).add(number)
    for condition in ticking(sums if groups else ()):
        total = condition.parts[0]
        if not isinstance(total, terms.Sum):
            continue
        views = [part for weight, part in total.weighted if weight == 1 and isinstance(part, terms.View)]
        shared = [groups.get((view.variable, view.table), set()) for view in views if len(view.table.values) <= SMALL]
        if len(shared) == len(total.parts) and set.intersection(*shared):
            found = DistinctViews(terms.AllDifferent(views), views, ())
            found.add_up_to(condition.low - total.constant)
            yield Propagator(found.variables, found.hold)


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
