"""Tables and automata, as decision diagrams: a layer of states for each term that is read, and a literal for each."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from solver.base.limits import tick
from solver.engines.constraints.cpsat.formula import FALSE, Formula, Literal
from solver.engines.constraints.cpsat.variables import Choices
from solver.engines.constraints.model.tables import identity
from solver.values.base import Value


def fingerprint(value: Value) -> Hashable:
    """Like `identity`, but equal for lists with identical items."""
    found: Hashable = (tuple, *map(fingerprint, value)) if type(value) is tuple else identity(value)
    return found


def merged(formula: Formula, choices: Iterable[tuple[Value, Literal]]) -> Choices:
    """The choices, with one literal for each value."""
    ways: dict[Hashable, tuple[Value, list[Literal]]] = {}
    for value, literal in choices:
        if literal != FALSE:
            ways.setdefault(fingerprint(value), (value, []))[1].append(literal)
    return [(value, formula.any_of(literals)) for value, literals in ways.values()]


def follow(
    formula: Formula, columns: Sequence[Sequence[Literal]], start: Hashable, step: Callable[[Any, int, int], Hashable]
) -> dict[Any, Literal]:
    """The states in which an automaton may end. `step` takes a state, a column and the choice made in it."""
    layer: dict[Any, Literal] = {start: formula.all_of([])}
    for depth, column in enumerate(columns):
        ways: dict[Hashable, list[Literal]] = {}
        for state, is_here in layer.items():
            tick()
            leads: dict[Hashable, list[int]] = {}
            for choice in range(len(column)):
                leads.setdefault(step(state, depth, choice), []).append(choice)
            for after, choices in leads.items():
                ways.setdefault(after, []).append(formula.all_of([is_here, _is_one_of(formula, column, choices)]))
        layer = {state: formula.any_of(literals) for state, literals in ways.items()}
        formula.exactly_one(layer.values())
    return layer


def _is_one_of(formula: Formula, column: Sequence[Literal], choices: Sequence[int]) -> Literal:
    if 2 * len(choices) <= len(column):
        return formula.any_of([column[choice] for choice in choices])
    return formula.all_of([~column[other] for other in set(range(len(column))).difference(choices)])


def look_up(formula: Formula, columns: Sequence[Sequence[Literal]], values: Sequence[Value]) -> Choices:
    """The value of a table. `values` has a row for each choice in the columns, the last changing fastest."""
    numbers: dict[Hashable, int] = {}
    rows = tuple([numbers.setdefault(fingerprint(value), at) for at, value in enumerate(values)])

    def step(rest: tuple[int, ...], depth: int, choice: int) -> Hashable:
        size = len(rest) // len(columns[depth])
        return rest[choice * size : (choice + 1) * size]

    return [(values[at], literal) for (at,), literal in follow(formula, columns, rows, step).items()]


def is_listed(formula: Formula, columns: Sequence[Choices], rows: frozenset[tuple[Value, ...]]) -> Literal:
    """A literal for whether the columns' values make one of the rows."""
    tails: dict[Hashable, dict[Value, frozenset[Value]]] = {}

    def step(rest: frozenset[tuple[Value, ...]], depth: int, choice: int) -> Hashable:
        if rest not in tails:
            by_head: dict[Value, list[Value]] = {}
            for row in rest:
                by_head.setdefault(row[0], []).append(row[1:])
            tails[rest] = {head: frozenset(each) for head, each in by_head.items()}
        return tails[rest].get(columns[depth][choice][0], frozenset())

    return follow(formula, literals_of(columns), rows, step).get(frozenset([()]), FALSE)


def literals_of(columns: Iterable[Choices]) -> list[list[Literal]]:
    return [[literal for _, literal in column] for column in columns]
