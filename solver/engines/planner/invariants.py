"""Sums that no move changes, modulo a small prime: colourings, and the parities of counts.

A state is a vector with a 1 for each of its facts, and a move adds a difference to it. If the goal is not the start
plus some combination of those differences, then a weighting of the facts tells the two apart for ever.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

from solver.engines.planner.task import CONSTANT, Cube, Operator, Task, Work, bits, cube_of, mask_of, only

Vector: TypeAlias = tuple[tuple[int, int], ...]  # facts, with their coefficients
PRIMES = (2, 3, 5, 7)
_MOST_VECTORS = 30_000


class _Span:
    """The span of vectors modulo a prime. Each is an integer, a byte for each fact, which `translate` reduces."""

    def __init__(self, prime: int, length: int) -> None:
        self._prime, self._length = prime, length
        self._residues = bytes(byte % prime for byte in range(256))
        self.rows: dict[int, int] = {}  # by their last fact, whose coefficient is 1

    def _times(self, row: int, factor: int, other: int = 0) -> int:
        if self._prime == 2:
            return row ^ other
        made = (row * factor + other).to_bytes(self._length, "little")
        return int.from_bytes(made.translate(self._residues), "little")

    def remainder(self, vector: Vector) -> int:
        row = sum(coefficient % self._prime << 8 * fact for fact, coefficient in vector)
        while row and (known := self.rows.get(last := (row.bit_length() - 1) // 8)):
            row = self._times(known, self._prime - (row >> 8 * last), row)
        return row

    def add(self, vector: Vector) -> None:
        if row := self.remainder(vector):
            last = (row.bit_length() - 1) // 8
            self.rows[last] = self._times(row, pow(row >> 8 * last, -1, self._prime))


def _vector(*parts: tuple[Iterable[tuple[int, int]], int]) -> Vector:
    found: dict[int, int] = {}
    for terms, sign in parts:
        for fact, coefficient in terms:
            found[fact] = found.get(fact, 0) + sign * coefficient
    return tuple(sorted(each for each in found.items() if each[1]))


def _differences(task: Task, operator: Operator) -> Iterator[Vector]:
    """Vectors that span what an operator can add: one for a choice of old values, and one for each change of it."""
    first, (precondition, effects, _) = task.first_facts, operator
    base = [(first[target] + table[0], 1) for target, (source, table) in effects.items() if source == CONSTANT]
    for variable in {*effects, *(source for source, _ in effects.values())} - {CONSTANT}:
        copies = [(first[target], table) for target, (source, table) in effects.items() if source == variable]
        loss = -1 if variable in effects else 0
        parts = [
            [(first[variable] + old, loss), *((at + table[old], 1) for at, table in copies)]
            for old in bits(task.allowed(precondition, variable))
        ]
        base += parts[0]
        yield from (_vector((part, 1), (parts[0], -1)) for part in parts[1:])
    yield _vector((base, 1))


def _is_within(task: Task, span: _Span, goal: Cube, start: Iterable[int]) -> bool:
    known, first = dict(span.rows), task.first_facts
    wanted = []
    for variable, value in enumerate(start):
        one, *others = bits(task.allowed(goal, variable))
        wanted += [(first[variable] + one, 1), (first[variable] + value, -1)]
        for other in others:
            span.add(((first[variable] + one, 1), (first[variable] + other, -1)))
    is_within = not span.remainder(_vector((wanted, 1)))
    span.rows = known
    return is_within


def has_fixed_cost(task: Task) -> bool:
    """Whether all routes cost the same, since each move uses up some item at one price, as a jump does a peg."""
    for family in task.families:
        if all(task.sizes[each] == 2 for each in family):
            for item in task.variables[family[0]].values:
                firsts = {_count(task, family, item, cube_of(start)) for start in task.starts}
                lasts = {_count(task, family, item, goal) for goal in task.goals}
                rates = {_rate(task, family, item, operator) for operator in task.operators}
                if len(firsts) == len(lasts) == len(rates) == 1 and None not in lasts | rates:
                    return True
    return False


def _count(task: Task, variables: Iterable[int], item: object, cube: Cube) -> int | None:
    """How many of the variables have the item, if the cube tells."""
    found = 0
    for variable in variables:
        if (value := only(task.allowed(cube, variable))) is None:
            return None
        if task.variables[variable].values[value] == item:
            found += 1
    return found


def _rate(task: Task, family: Sequence[int], item: object, operator: Operator) -> Fraction | None:
    """The operator's cost for each item that it adds."""
    after = {target: mask_of(table) for target, (_, table) in operator.effects.items() if target in family}
    old, new = (_count(task, after, item, cube) for cube in (operator.precondition, after))
    return None if old is None or new is None or old == new else Fraction(operator.cost, new - old)


def separating_primes(task: Task) -> Work[tuple[list[int], list[Cube]]]:
    """The primes modulo which a sum rules out some goals, and the goals that are left."""
    vectors: set[Vector] = set()
    for operator in task.operators:
        vectors.update(_differences(task, operator))
        if len(vectors) > _MOST_VECTORS:
            return [], list(task.goals)
        yield
    primes, goals = [], list(task.goals)
    if len(goals) * len(task.starts) > 1000:
        return [], goals
    for prime in PRIMES:
        span = _Span(prime, task.first_facts[-1])
        for vector in sorted(vectors, key=len):
            span.add(vector)
            yield
        left = []
        for goal in goals:
            if any(_is_within(task, span, goal, start) for start in task.starts):
                left.append(goal)
            yield
        if len(left) < len(goals):
            primes.append(prime)
        if not (goals := left):
            break
    return primes, goals
