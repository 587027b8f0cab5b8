"""Comparing answers with what a file expects."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.model.routes import replay
from solver.queries.graph import space_of
from solver.values.base import Exposed, Value, brief, text
from solver.values.boards import Board
from solver.values.records import Answer, Record, plain
from solver.values.rows import read_rows


class Difference(NamedTuple):
    """`path` leads from the expectation to the part that differs, by keys and indexes."""

    path: tuple[Value, ...]
    expected: Value
    actual: Value

    def describe(self, query: str) -> str:
        where = query + "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)
        return f"{where}: expected {brief(self.expected, 300)}, got {brief(self.actual, 300)}"


def differences(actual: Value, expected: Value, path: tuple[Value, ...] = ()) -> Iterator[Difference]:
    """A record needs only the fields that are expected; any other value must agree whole."""
    if isinstance(actual, Record) and isinstance(expected, dict) and expected.keys() <= actual._fields.keys():
        for name, wanted in expected.items():
            if not (name == "moves" and isinstance(actual, Answer) and _as_good(actual, wanted)):
                yield from differences(getattr(actual, name), wanted, (*path, name))
    elif type(actual) is tuple and isinstance(expected, tuple) and len(actual) == len(expected):
        for index, (item, wanted) in enumerate(zip(actual, expected, strict=True)):
            yield from differences(item, wanted, (*path, index))
    elif not _agrees(actual, expected):
        yield Difference(path, expected, actual)


def _agrees(actual: Value, expected: Value) -> bool:
    if isinstance(actual, frozenset) and isinstance(expected, tuple):
        return len(actual) == len(expected) and sorted(map(repr, plain(actual))) == sorted(map(repr, plain(expected)))
    if isinstance(actual, Board) and isinstance(expected, str | tuple) and None not in tuple(expected):
        return bool(plain(actual) == [plain(tuple(row)) for row in read_rows(expected)])
    if isinstance(actual, Exposed | dict | tuple):
        return bool(plain(actual) == plain(expected))
    return bool(actual == expected)


def _as_good(answer: Answer, moves: Value) -> bool:
    """Whether the expected moves are the answer's own, or another route that is as short."""
    if not isinstance(moves, tuple):
        return False
    labels = tuple(map(text, moves))
    if labels == answer.moves:
        return True
    if answer._question.query.kind != "shortest" or not answer.found:
        return False
    space = space_of(answer._question)
    route = replay(space, labels)
    return route is not None and route.legal and route.cost == answer.cost and space.is_goal(route.final)
