"""The inferences that a model's rules allow: propagators that each know their rule, and remember their results."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from operator import itemgetter
from typing import NamedTuple, cast

from solver.base.limits import ticking
from solver.engines.constraints.deduction.connectivity import LikeGroup, Membership, OnePiece, Shape, SizeBounds
from solver.engines.constraints.model.connectivity import Graph, OneLoop, PieceCount, PieceSize, SamePiece, parts_within
from solver.engines.constraints.model.like_regions import LikeNeighbours
from solver.engines.constraints.model.rule_by_rule import TRUTH, RuleByRule
from solver.engines.constraints.model.tables import Span
from solver.engines.constraints.model.terms import Sum, Term, View, Within, span_of
from solver.engines.constraints.propagation.bounds import Bounded, OneVariable
from solver.engines.constraints.propagation.domains import Changed, Domains
from solver.engines.constraints.propagation.network import Propagator, propagator
from solver.engines.constraints.propagation.pencil import implied
from solver.values.base import Value

_MOST_NARROW = 12  # variables
_MOST_READINGS = 6
_MOST_RESULTS = 3000


class Result(NamedTuple):
    reads: tuple[int, ...]  # the variables that it depends on
    narrowed: tuple[tuple[int, int], ...] | None  # variables with their new domains; None if the rule is broken


class _Watched:
    """Stands in for the domains, and notes which are read."""

    __slots__ = ("_domains", "read")

    def __init__(self, domains: Domains) -> None:
        self._domains, self.read = domains, dict[int, int]()

    def __getitem__(self, variable: int) -> int:
        try:
            return self.read[variable]
        except KeyError:
            found = self.read[variable] = self._domains[variable]
            return found

    def __setitem__(self, variable: int, domain: int) -> None:
        self.read[variable] = domain


@dataclass
class Work:
    """Steps of effort, each about a microsecond. They are counted, so that a puzzle always gets the same steps."""

    done: int = 0


class Inference:
    """`rule` is its place among the model's rules, or None if it only defines a variable and so needs no citing."""

    def __init__(self, rule: int | None, propagator: Propagator, work: Work, is_global: bool = False) -> None:
        self.rule, self.variables, self.is_global = rule, tuple(propagator.variables), is_global
        self._hold, self._steps, self._work = propagator.hold, propagator.steps, work
        # Results by the variables that were read, and then by their domains. The latest reading is first.
        self._readings: list[tuple[tuple[int, ...], Callable[[Domains], Value], dict[Value, Result]]] = []

    def result(self, domains: Domains) -> Result:
        """What it would do to the domains, which stay as they are."""
        for _, key_of, results in self._readings:
            if found := results.get(key_of(domains)):
                return found
        return self._worked_out(domains)

    def _worked_out(self, domains: Domains) -> Result:
        changed: Changed = []
        if len(self.variables) <= _MOST_NARROW:
            reads, after = self.variables, {each: domains[each] for each in self.variables}
            holds = self._hold(cast(Domains, after), changed)
        else:
            holds = self._hold(cast(Domains, watched := _Watched(domains)), changed)
            reads, after = tuple(sorted(watched.read)), watched.read
        found = Result(reads, tuple((each, after[each]) for each in dict.fromkeys(changed)) if holds else None)
        reading = next((each for each in self._readings if each[0] == reads), None)
        if reading is None:
            reading = reads, itemgetter(*reads) if reads else len, {}
            self._readings[_MOST_READINGS - 1 :] = []
            self._readings.insert(0, reading)
        if len(reading[2]) > _MOST_RESULTS:
            reading[2].clear()
        reading[2][reading[1](domains)] = found
        self._work.done += 4 + max(len(reads), self._steps * len(reads) // max(len(self.variables), 1))
        return found


class Inferences:
    """All of a model's. `sizes` are those of its variables, and then of some that say which nodes a piece has."""

    def __init__(self, model: RuleByRule) -> None:
        self.sizes = [len(domain.values) for domain in model.domains]
        self.all: list[Inference] = []
        self.work = Work()
        self._shape = cache(Shape)
        self._pieces: dict[tuple[Graph, int], Membership] = {}
        self._stand_ins: dict[Term, Bounded] = {}  # bounds that are too slow for a search, but see more
        seen = set[Term]()
        for condition in ticking(model.conditions):
            for part in parts_within(condition.relaxed, seen):
                self._strengthen(part)
        for condition in model.definitions:
            self.all += self._of(None, condition.relaxed)
        for number, rule in enumerate(ticking(model.rules)):
            for condition in rule.conditions:
                self.all += self._of(number, condition.relaxed)

    def _strengthen(self, term: Term) -> None:
        if isinstance(term, PieceSize):
            self._stand_ins[term] = SizeBounds(term, self._shape(term.graph))
        elif isinstance(term, SamePiece):
            self._stand_ins[term] = OneVariable(View(self._piece(term.graph, term.seed).variables[term.node], TRUTH))

    def _piece(self, graph: Graph, seed: int) -> Membership:
        if (graph, seed) not in self._pieces:
            piece = self._pieces[graph, seed] = Membership(self._shape(graph), seed, len(self.sizes))
            self.sizes += [2] * len(piece.variables)
            self.all.append(Inference(None, Propagator((*graph.variables, *piece.variables), piece.hold), self.work))
        return self._pieces[graph, seed]

    def _of(self, rule: int | None, condition: Term) -> Iterator[Inference]:
        for term in implied(condition):
            number, low, high = _held_within(term)
            if isinstance(number, PieceCount) and high == 1:
                whole = OnePiece(self._shape(number.graph), isinstance(condition, OneLoop))
                yield Inference(rule, Propagator(term.variables, whole.hold), self.work, is_global=True)
                if low <= span_of(number)[0]:
                    continue
            elif isinstance(number, PieceSize):
                piece = self._piece(number.graph, number.node)
                hold = partial(piece.hold_size, low, high)
                yield Inference(rule, Propagator((*term.variables, *piece.variables), hold), self.work)
                continue
            elif isinstance(term, Within) and (group := self._like_group(term)):
                yield Inference(rule, Propagator(term.variables, group.hold), self.work)
                continue
            stand_ins = map(self._stand_ins.get, parts_within(term, set()) if self._pieces else ())
            added = [each.variable for each in stand_ins if isinstance(each, OneVariable)]
            usual = propagator(term, self._stand_ins)._replace(variables=(*term.variables, *added))
            if _repeats_a_variable(term):
                usual = usual._replace(hold=partial(_hold_exactly, usual.hold, Bounded(term)))
            yield Inference(rule, usual, self.work, is_global=isinstance(term, OneLoop))

    def _like_group(self, term: Within) -> LikeGroup | None:
        """The inference for a term that ties the size of a group of like neighbours to their value, if it is one."""
        match total := term.parts[0]:
            case Sum(
                weighted=[(1, View() as view), (1 | -1 as sign, PieceSize(graph=LikeNeighbours() as graph) as size)]
            ):
                if not isinstance(key := graph.keys[size.node], View) or key.variable != view.variable:
                    return None
            case _:
                return None

        def sizes(position: int) -> Span:
            rest = total.constant + view.table.values[position]
            low, high = sorted(sign * (end - rest) for end in (term.low, term.high))
            return low, high

        return LikeGroup(graph, self._shape(graph), size.node, sizes)


def _repeats_a_variable(term: Term) -> bool:
    """Bounds take each mention of a variable for another one, so they miss that `a or a` needs `a`."""
    plain = (each for each in parts_within(term, set()) if not isinstance(each, Graph))
    return any(sum(len(part.variables) for part in each.parts) > len(each.variables) for each in plain)


def _hold_exactly(hold: Callable[[Domains, Changed], bool], whole: Bounded, domains: Domains, changed: Changed) -> bool:
    """Propagates as usual, and then tries each value of a last open variable."""
    return hold(domains, changed) and whole.try_last(domains, changed, 1, 1)


def _held_within(condition: Term) -> tuple[Term | None, int, int]:
    """The number that a condition holds between two bounds, with any constant moved to those."""
    if not isinstance(condition, Within):
        return None, 0, 0
    match condition.parts[0]:
        case Sum(constant=constant, weighted=[(1 | -1 as sign, number)]):
            low, high = sorted(sign * (end - constant) for end in (condition.low, condition.high))
            return number, low, high
    return condition.parts[0], condition.low, condition.high
