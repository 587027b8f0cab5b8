"""Choosing a propagator for each condition, and running them until none has more to remove."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from solver.base.limits import tick, ticking
from solver.engines.constraints.model import terms
from solver.engines.constraints.model.connectivity import PieceCount
from solver.engines.constraints.model.effort import spend
from solver.engines.constraints.model.runs import HasRuns
from solver.engines.constraints.model.small_terms import tabulated
from solver.engines.constraints.model.terms import Term
from solver.engines.constraints.propagation import bounds, pencil
from solver.engines.constraints.propagation.all_different import DistinctViews, distinct
from solver.engines.constraints.propagation.bounds import Bounded
from solver.engines.constraints.propagation.domains import Changed, Domains, keep
from solver.engines.constraints.propagation.relations import Arc, InRows, Lookup

_NO_STAND_INS: Mapping[Term, Bounded] = {}
_STEPS_AT_ONCE = 10_000
_MOST_PAIRS = 1 << 15  # rows


class Propagator(NamedTuple):
    """`hold` removes values, and is false if the condition cannot hold; it is exact when no variable is open."""

    variables: Sequence[int]
    hold: Callable[[Domains, Changed], bool]
    settles: bool = False  # running it twice removes no more than running it once
    steps: int = 1  # of effort, for each run


def bounded(term: Term, stand_ins: Mapping[Term, Bounded] = _NO_STAND_INS) -> Bounded:
    """The bounds propagator for a term that has a span. `stand_ins` are bounds that some parts are to have."""
    tick()
    if term in stand_ins:
        return stand_ins[term]
    inner = partial(bounded, stand_ins=stand_ins)
    match term:
        case terms.Fixed():
            return bounds.ConstantBounds(term)
        case terms.View():
            return bounds.OneVariable(term)
        case terms.Tabulated():
            return Lookup(term)
        case terms.Sum():
            return bounds.SumBounds(term, term.constant, [(weight, inner(part)) for weight, part in term.weighted])
        case terms.Extreme() | terms.Junction():
            kind = bounds.Greatest if term.key in (max, True) else bounds.Least
            return kind(term, list(map(inner, term.parts)))
        case terms.Not():
            return bounds.NotBounds(term, inner(term.parts[0]))
        case terms.Cases():
            return bounds.ChoiceBounds(term, [(inner(condition), inner(branch)) for condition, branch in term.cases])
        case terms.AllDifferent():
            return distinct(term)
        case terms.Member():
            return InRows(term)
        case HasRuns():
            return pencil.Runs(term, list(map(inner, term.marks)))
        case PieceCount(graph=graph):
            links = [inner(is_in) for _, _, is_in in graph.links]
            return pencil.Pieces(term, list(map(inner, graph.present)), links)
        case terms.Within() if len(term.variables) > 2 or term.low < term.high or not tabulated(term):
            return bounds.WithinBounds(term, inner(term.parts[0]), term.low, term.high)
    if table := tabulated(term):
        return inner(table)
    return (
        bounds.ArithmeticBounds(term, *map(inner, term.parts)) if isinstance(term, terms.Arithmetic) else Bounded(term)
    )


def propagator(condition: Term, stand_ins: Mapping[Term, Bounded] = _NO_STAND_INS) -> Propagator:
    spend(5 * condition.cost)
    variables = condition.variables
    is_inequality = isinstance(condition, terms.Within) and condition.low < condition.high
    most_rows = _MOST_PAIRS if len(condition.views) > 2 else None  # spans tell little of a cell's `x` and `y`
    most_variables = 1 if is_inequality else 2
    table = tabulated(condition, most_rows) if len(variables) <= most_variables else None
    if isinstance(table, terms.View):
        return Propagator(variables, partial(keep, variable=table.variable, allowed=table.table.truths), True)
    if table:
        return Propagator(variables, Arc(table).hold, True)
    found = bounded(condition, stand_ins)
    hold = found.hold if isinstance(found, bounds.ConditionBounds) else partial(found.narrow, low=1, high=1)
    settles = isinstance(found, InRows) and len(found.columns) == len(variables)
    steps = condition.cost // 4 if isinstance(found, DistinctViews) else condition.cost * (8 if settles else 1)
    return Propagator(variables, hold, settles, steps + 1)


def propagators(conditions: Sequence[Term]) -> list[Propagator]:
    return [propagator(each) for condition in ticking(conditions) for each in pencil.implied(condition)]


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
        self._steps = [member.steps for member in members]

    def propagate(self, domains: Domains, woken: Iterable[int]) -> Propagator | None:
        """Narrows the domains as far as they go. Gives the propagator that fails, if one does."""
        watchers, holds, settles = self.watchers, self._holds, self._settles
        queue = deque(woken)
        waiting = set(queue)
        changed: Changed = []
        steps, spent = self._steps, 0
        while queue:
            number = queue.popleft()
            spent += steps[number]
            if spent > _STEPS_AT_ONCE:
                spend(spent)
                spent = 0
            if not holds[number](domains, changed):
                spend(spent)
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
        spend(spent)
        return None
