"""Comparing answers with what a file expects."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.base.limits import tick
from solver.engines.graphs.routes import Route, replay
from solver.engines.graphs.states import StateSpace
from solver.queries.notation import read_moves
from solver.queries.question import space_of
from solver.values.base import Exposed, Value, brief, ordered, text
from solver.values.boards import Board
from solver.values.reals import is_near
from solver.values.records import Answer, Record, plain
from solver.values.rows import read_rows

# Lists whose order says nothing about the puzzle, by kind of query and field.
_ORDERLESS = {("reachable", "states"), ("reachable", "values"), ("solutions", "all"), ("solutions", "values")}
_ORDERLESS |= {("chance", "best_moves"), ("expected", "best_moves")}

Trail = tuple[Value, ...]


class Difference(NamedTuple):
    """`path` leads from the expectation to the part that differs, by keys as they are spelled, and indexes."""

    path: Trail
    expected: Value
    actual: Value

    def where(self, query: str) -> str:
        return query + "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)

    def describe(self, query: str) -> str:
        sides = [brief(self.expected, 300), brief(self.actual, 300)]
        # What is long is clipped, and the two sides could look alike.
        if isinstance(self.expected, tuple) and isinstance(self.actual, tuple | frozenset):
            sizes = len(self.expected), len(self.actual)
            if sizes[0] != sizes[1] and max(sizes) > 10:
                sides = [f"{side} ({size:,} in all)" for side, size in zip(sides, sizes, strict=True)]
        return f"{self.where(query)}: expected {sides[0]}, got {sides[1]}"


def spelled(key: Value) -> str:
    """A dict's key as YAML and JSON write it."""
    return str(next(iter(plain({key: None}))))


def differences(actual: Value, expected: Value, path: Trail = ()) -> Iterator[Difference]:
    """Yields where a value differs from what is expected. A record need match only in the fields that are named."""
    tick()
    if isinstance(actual, Record) and isinstance(expected, dict) and expected.keys() <= actual._fields.keys():
        if actual._fields and not expected:
            yield Difference(path, expected, actual)
        yield from _field_differences(actual, expected, path)
    elif isinstance(actual, dict) and isinstance(expected, dict):
        items, wanted = ({spelled(key): item for key, item in side.items()} for side in (actual, expected))
        if len(items) == len(actual) and items.keys() == wanted.keys():
            for key in wanted:
                yield from differences(items[key], wanted[key], (*path, key))
        else:
            yield Difference(path, expected, actual)
    elif _is_list(actual) and isinstance(expected, tuple) and len(actual) == len(expected):
        for index, (item, each) in enumerate(zip(actual, expected, strict=True)):
            yield from differences(item, each, (*path, index))
    elif not _agrees_whole(actual, expected):
        yield Difference(path, expected, actual)


def agrees(actual: Value, expected: Value) -> bool:
    return next(differences(actual, expected), None) is None


def _is_list(value: Value) -> bool:
    return isinstance(value, tuple) and not isinstance(value, Exposed)


def _field_differences(actual: Record, expected: dict[str, Value], path: Trail) -> Iterator[Difference]:
    kind = actual._question.query.kind if isinstance(actual, Answer) else None
    route = _route_named(actual, expected.get("moves")) if isinstance(actual, Answer) else {}
    for name, wanted in expected.items():
        value = route[name] if name in route else getattr(actual, name)
        if kind and name == "moves":
            fits = bool(route)
        elif (kind, name) in _ORDERLESS:
            fits = _same_members(value, wanted)
        else:
            yield from differences(value, wanted, (*path, name))
            continue
        if not fits:
            yield Difference((*path, name), wanted, value)


def _route_named(answer: Answer, moves: Value) -> dict[str, Value]:
    """The fields of the expected route, if it is the answer's own or, without `first`, as good; else none."""
    if "moves" in answer._fields and (written := read_moves(answer._question.scope.rulebook, moves)):
        followed = replay(space_of(answer._question), written)
        moves = tuple(step.label for step in followed.steps) if followed and followed.legal else None
    if not isinstance(moves, tuple):
        return {}
    labels = tuple(map(text, moves))
    if labels == answer.moves:
        return {"moves": labels}
    query = answer._question.query
    if not (query.traits.is_guided or query.kind == "best") or query.first or not answer.found:
        return {}
    space = space_of(answer._question)
    route = replay(space, labels)
    if route is None or not route.legal or (space.goal and not space.is_goal(route.final)):
        return {}
    if query.kind != "any_route" and route.cost != answer.cost:
        return {}
    if query.kind == "best" and _score_of(space, route) != answer.score:
        return {}
    return {"moves": labels, "states": tuple(map(space.record, route.states)), "final": space.record(route.final)}


def _score_of(space: StateSpace, route: Route) -> int | None:
    """The route's total; None if it goes on past a goal, where play would have ended."""
    total = space.final_score(route.final)
    for state, step in zip(route.states, route.steps, strict=False):
        if space.is_goal(state):
            return None
        total += next(each[3] for each in space.outcomes(state) if space.label(state, each[2]) == step.label)
    return total


def _agrees_whole(actual: Value, expected: Value) -> bool:
    if isinstance(actual, frozenset):
        return _same_members(ordered(actual), expected)
    if isinstance(actual, Board):
        rows = expected if isinstance(expected, tuple) else (expected,)
        are_rows = all(isinstance(row, str | int | tuple) for row in rows)
        return are_rows and agrees(actual._plain(), tuple(map(tuple, read_rows(expected))))
    if isinstance(actual, Record):
        return False
    if isinstance(actual, Exposed):
        return agrees(actual._plain(), expected)
    if isinstance(actual, float):
        return is_near(actual, expected)
    # Python takes true for 1; an author who expects one does not mean the other.
    return isinstance(actual, bool) == isinstance(expected, bool) and bool(actual == expected)


def _same_members(members: Sequence[Value], expected: Value) -> bool:
    """Whether each expected item agrees with a member of its own, in any order."""
    if not isinstance(expected, tuple) or len(members) != len(expected):
        return False
    unclaimed: dict[str, list[Value]] = {}
    for member in members:
        unclaimed.setdefault(json.dumps(plain(member), sort_keys=True), []).append(member)
    inexact = []
    for wanted in expected:
        if twins := unclaimed.get(json.dumps(plain(wanted), sort_keys=True)):
            twins.pop()
        else:
            inexact.append(wanted)
    return not inexact or _can_pair([member for twins in unclaimed.values() for member in twins], inexact)


def _can_pair(members: Sequence[Value], expected: Sequence[Value]) -> bool:
    """Whether a perfect matching exists. An item that names only some fields may fit several members."""
    edges = []
    for index, wanted in enumerate(expected):
        fitting = [(index, ~other) for other, member in enumerate(members) if agrees(member, wanted)]
        if not fitting:
            return False
        edges += fitting
    import networkx

    matching = networkx.bipartite.hopcroft_karp_matching(networkx.Graph(edges), range(len(expected)))
    return len(matching) == 2 * len(expected)
