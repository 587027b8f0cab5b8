"""An estimate for rules that have too many cases to ground, such as those of pieces that slide until they are stopped.

A projection follows one piece, and knows nothing of the rest of the state. Whatever the rest might let the piece do, it
may do, so its distance to a goal is never too high. The estimate is then given to the plain search.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from solver.core import tree
from solver.core.evaluator.evaluator import FAILURES
from solver.engines.graphs.states import StateSpace
from solver.engines.planner.distances import least_costs
from solver.engines.planner.grounding.branching import TooLarge
from solver.engines.planner.grounding.possible_values import PossibleValues, Unknown, held, opened
from solver.engines.planner.task import Work
from solver.language.caches import per_rulebook
from solver.language.estimates import HOPELESS
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.rulebook import Rulebook
from solver.values.base import Dict, Value, is_pair
from solver.values.grids import Cell

_MOST_PIECES = 16  # in a list or dict
_MOST_PLACES = 5000
_USEFUL_MOVES = 2  # on average. A weaker estimate saves less than it costs.
TABLES = "%distances"


class Piece(NamedTuple):
    """A state variable, or with `keys` an item of it."""

    name: str
    keys: tuple[Value, ...] = ()


class Projection(NamedTuple):
    piece: Piece
    distances: dict[Value, int]  # `HOPELESS` where there is no goal
    least_cost: int  # of a move
    companions: set[Piece]  # that may change in the same move


class Estimate(NamedTuple):
    """A table of distances for each piece. They add up if the pieces move one at a time; else the greatest counts."""

    pieces: tuple[Piece, ...]
    tables: tuple[Value, ...]
    is_additive: bool


class _Lost(Exception):
    """The piece cannot be followed."""


def projected_estimate(space: StateSpace) -> Work[Estimate | None]:
    """None unless it is strong enough to be worth starting the search again."""
    if not space.goal or not space.starts:
        return None
    projector, found = _Projector(space), list[Projection]()
    for piece in projector.pieces:
        try:
            if projection := (yield from projector.projected(piece)):
                found.append(projection)
        except _Lost:
            continue
        except (TooLarge, RecursionError, *FAILURES):
            return None
    is_additive = all(other.piece not in each.companions for each in found for other in found)
    means = [_mean(each) / max(each.least_cost, 1) for each in found]
    if not found or (sum(means) if is_additive else max(means)) < _USEFUL_MOVES:
        return None
    return Estimate(tuple(each.piece for each in found), tuple(Dict(each.distances) for each in found), is_additive)


@per_rulebook
def guided_query(book: Rulebook, query: Query, pieces: tuple[Piece, ...], is_additive: bool) -> Query:
    """The query with an estimate that reads the local `TABLES`. It is compiled once, whatever the tables hold."""
    terms = [
        tree.apply("[]", tree.apply("[]", tree.Local(TABLES), tree.Constant(at)), _reading(piece))
        for at, piece in enumerate(pieces)
    ]
    estimate = Expression(_combined(terms, is_additive), query.place)
    return replace(query, options={**query.options, "estimate": estimate}, has_proved_estimate=True)


def _mean(projection: Projection) -> float:
    finite = [each for each in projection.distances.values() if each != HOPELESS]
    return sum(finite) / len(finite) if finite else HOPELESS


def _reading(piece: Piece) -> tree.Node:
    whole = tree.Global(piece.name)
    return tree.apply("[]", whole, tree.Constant(piece.keys[0])) if piece.keys else whole


def _combined(terms: Sequence[tree.Node], is_additive: bool) -> tree.Node:
    if len(terms) == 1:
        return terms[0]
    listed, greatest = tree.Local(tree.fresh()), tree.Local(tree.fresh())
    total = tree.apply("sum", listed) if is_additive else greatest
    hopeless = tree.apply("==", greatest, tree.Constant(HOPELESS))
    body = tree.Let(greatest.name, tree.apply("max", listed), tree.If(hopeless, greatest, total))
    return tree.Let(listed.name, tree.apply("[,]", *terms), body)


def _is_place(value: Value) -> bool:
    return type(value) in (int, str) or is_pair(value)


class _Projector:
    def __init__(self, space: StateSpace) -> None:
        self._space, self._values = space, PossibleValues(space.scope)
        self._start = dict(zip(space.names, space.starts[0], strict=True))
        self.pieces = [piece for name in space.names for piece in self._pieces_of(name)]

    def _pieces_of(self, name: str) -> Iterator[Piece]:
        value = self._start[name]
        if type(value) is tuple or isinstance(value, dict):
            keys = [*value] if isinstance(value, dict) else range(len(value))
            if len(keys) <= _MOST_PIECES and all(type(key) in (int, str) and _is_place(value[key]) for key in keys):
                yield from (Piece(name, (key,)) for key in keys)
        elif _is_place(value):
            yield Piece(name)

    def _put(self, piece: Piece, place: Value) -> dict[str, Value]:
        """Makes a state in which nothing is known but that the piece is at this place."""
        state: dict[str, Value] = {name: Unknown() for name in self._start}
        if not piece.keys:
            state[piece.name] = place
        else:
            start = self._start[piece.name]
            keys = start if isinstance(start, dict) else range(len(start))
            items = Dict((key, place if key == piece.keys[0] else Unknown()) for key in keys)
            state[piece.name] = held(items if isinstance(start, dict) else tuple(items.values()))
        self._values.state = state
        return state

    def _item(self, piece: Piece, whole: Value) -> Value:
        """The piece's part of its variable's value, which must have kept the shape of the start."""
        if not piece.keys:
            return whole
        start, shell = self._start[piece.name], opened(whole)
        is_alike = isinstance(shell, dict) and [*shell] == [*start] if isinstance(start, dict) else type(shell) is tuple
        if not is_alike or len(shell) != len(start):
            raise _Lost
        return shell[piece.keys[0]]

    def _may_be_goal(self, piece: Piece, place: Value) -> bool:
        assert self._space.goal
        self._put(piece, place)
        return self._values.may_hold(self._space.goal.core, self._space.local)

    def projected(self, piece: Piece) -> Work[Projection | None]:
        """None if the goal asks nothing of the piece that its start does not already give."""
        at = self._space.names.index(piece.name)
        places = [*dict.fromkeys(self._item(piece, start[at]) for start in self._space.starts)]
        if self._may_be_goal(piece, places[0]):
            return None
        is_whole_state = len(self._start) == 1 and not piece.keys  # to project it would be to search, but slowly
        if is_whole_state or (isinstance(places[0], Cell) and places[0].grid.size > _MOST_PLACES):
            raise _Lost
        numbers = {place: number for number, place in enumerate(places)}
        back: dict[int, dict[int, int]] = {}
        companions: set[Piece] = set()
        for number, place in enumerate(places):
            for after, cost in self._steps(piece, place, companions):
                if not _is_place(after) or len(places) > _MOST_PLACES:
                    raise _Lost
                if numbers.setdefault(after, len(places)) == len(places):
                    places.append(after)
                ways = back.setdefault(numbers[after], {})
                ways[number] = min(cost, ways.get(number, cost))
            yield
        costs = least_costs((numbers[place] for place in places if self._may_be_goal(piece, place)), back)
        least = min((cost for ways in back.values() for cost in ways.values()), default=1)
        return Projection(piece, {place: costs.get(numbers[place], HOPELESS) for place in places}, least, companions)

    def _steps(self, piece: Piece, place: Value, companions: set[Piece]) -> Iterator[tuple[Value, int]]:
        """Each other place that one move may take the piece to, with the least that this may cost."""
        values, state = self._values, self._put(piece, place)
        for rule in self._space.scope.rulebook.rules:
            news = dict(zip(state, rule.state, strict=True))
            for env, _ in values.bindings(rule.clauses, {}):
                for whole in values.of(news[piece.name], env):
                    after = self._item(piece, whole)
                    if type(after) is type(place) and after == place:
                        continue
                    if type(after) is not type(place):  # such as a pair in place of a cell, which behaves otherwise
                        raise _Lost
                    for other in self.pieces:
                        if other.name != piece.name:
                            if not isinstance(news[other.name], tree.Global):
                                companions.add(other)
                        elif other != piece and self._item(other, whole) is not self._item(other, state[piece.name]):
                            companions.add(other)
                    costs = (0 if isinstance(each, Unknown) else each for each in values.of(rule.cost, env))
                    yield after, min(costs, default=0)
