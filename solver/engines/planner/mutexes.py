"""Mutexes, by the h^2 test: a pair of facts that a copy of the puzzle with only those two never reaches never holds.

Forward from the starts, that shows which states cannot arise. Backward from the goals, it shows dead ends.
"""

from array import array
from collections.abc import Iterable, Sequence
from itertools import product

from solver.engines.planner.kernel import kernel
from solver.engines.planner.task import CONSTANT, CannotPlan, Cube, Operator, Point, Task, Work, bits, cube_of

MOST_FACTS = 4096
_WORK_AT_ONCE = 5_000_000


class Pairs:
    """The pairs of facts that may hold together. `rows` has, for each fact, the set of its partners."""

    def __init__(self, task: Task, rows: Sequence[int]) -> None:
        self.rows = rows
        self._task = task
        self._partners: dict[tuple[int, int], int] = {}
        self._reached = sum(row & 1 << fact for fact, row in enumerate(rows))

    def masks(self, facts: int | None = None) -> list[int]:
        """Each variable's values among the facts, or among all that are reached."""
        task, facts = self._task, self._reached if facts is None else facts
        return [facts >> first & full for first, full in zip(task.first_facts, task.full, strict=False)]

    def partners(self, variable: int, mask: int) -> int:
        if (found := self._partners.get((variable, mask))) is None:
            found = 0
            for value in bits(mask):
                found |= self.rows[self._task.first_facts[variable] + value]
            self._partners[variable, mask] = found
        return found

    def possible(self, cube: Cube) -> int:
        """The facts that may hold in the cube."""
        found = self._reached
        for variable, mask in cube.items():
            found &= self.partners(variable, mask)
        return found

    def allows(self, point: Point) -> bool:
        return not facts_of(self._task, cube := cube_of(point)) & ~self.possible(cube)

    def narrowed(self, cube: Cube) -> Cube | None:
        """The cube with all that it implies, or None if it has no state."""
        masks = self.masks(self.possible(cube))
        return {v: mask for v, mask in enumerate(masks) if mask != self._task.full[v]} if all(masks) else None

    def cubes(self, cubes: Iterable[Cube]) -> list[Cube]:
        return [narrower for cube in cubes if (narrower := self.narrowed(cube)) is not None]

    def operators(self, operators: Iterable[Operator]) -> Work[list[Operator]]:
        found = []
        for precondition, effects, cost in operators:
            if (narrower := self.narrowed(precondition)) is not None:
                found.append(self._task.operator(narrower, effects, cost))
            yield
        return found


def facts_of(task: Task, cube: Cube) -> int:
    """The set of the facts that a cube allows."""
    return sum(task.allowed(cube, variable) << first for variable, first in enumerate(task.first_facts[:-1]))


def pairs_in_cubes(task: Task, cubes: Iterable[Cube], among: Pairs | None = None) -> Work[list[int]]:
    """For each fact, the facts that hold with it in some state of the cubes."""
    if task.first_facts[-1] > MOST_FACTS:
        raise CannotPlan(f"the parts of a state have more than {MOST_FACTS:,} values in all")
    rows = [0] * task.first_facts[-1]
    for cube in cubes:
        facts = facts_of(task, cube)
        for variable, first in enumerate(task.first_facts[:-1]):
            others = facts & ~(task.full[variable] << first)
            for value in bits(task.allowed(cube, variable)):
                rows[first + value] |= others | 1 << first + value
        yield
    return [row & known for row, known in zip(rows, among.rows, strict=True)] if among else rows


def with_exchanges(task: Task, rows: list[int], point: Point, groups: Sequence[Sequence[int]]) -> list[int]:
    """Adds the pairs of each state that differs from the point by exchanges within the groups."""
    alike = {variable: group for group in groups for variable in group}
    first = task.first_facts
    for one, value in enumerate(point):
        for place in alike.get(one, [one]):
            rows[first[place] + value] |= 1 << first[place] + value
        for other, its in enumerate(point):
            if one == other:
                continue
            for a, b in product(alike.get(one, [one]), alike.get(other, [other])):
                if a != b:
                    rows[first[a] + value] |= 1 << first[b] + its
    return rows


def reachable_pairs(task: Task, operators: Sequence[Operator], rows: Sequence[int]) -> Work[Pairs]:
    """Extends the pairs in `rows` by the operators until no more are added."""
    first, words = task.first_facts, -(-len(rows) // 64) or 1
    everything, sets, lists, starts = (1 << len(rows)) - 1, list[int](), list[int](), list[int]()
    for precondition, effects, _ in operators:
        constants = [first[target] + table[0] for target, (source, table) in effects.items() if source == CONSTANT]
        copies = [
            fact
            for target, (source, table) in effects.items()
            for old, new in enumerate(table)
            if source != CONSTANT and new >= 0
            for fact in (first[source] + old, first[target] + new)
        ]
        tested = precondition or {0: 0}  # which leaves only the facts that are reached
        starts.append(len(lists))
        lists += len(tested), *tested, len(constants), *constants, len(copies) // 2, *copies
        sets += facts_of(task, precondition), everything ^ sum(task.full[each] << first[each] for each in effects)
        yield
    table = kernel.words_of(rows, words)
    shared = kernel.Pairs(
        rows=table,
        first_facts=array("q", first),
        sets=kernel.words_of(sets, words),
        lists=array("q", lists),
        starts=array("q", starts),
        words=words,
        variable_count=len(task.variables),
    )
    at_once, has_grown = max(_WORK_AT_ONCE // (len(rows) ** 2 + 1), 8), bool(rows)
    while has_grown:
        has_grown = False
        for at in range(0, len(operators), at_once):
            has_grown |= kernel.library().extend_pairs(kernel.address(shared), at, min(at + at_once, len(operators)))
            yield
    return Pairs(task, [int.from_bytes(table[at : at + words], "little") for at in range(0, len(table), words)])
