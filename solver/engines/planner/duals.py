"""Pieces that are kept as positions, turned into places that hold pieces.

Parity, the group of the moves, the count of neighbours and the best tables are all found by following items from place
to place. Where no two pieces share a place, and at most one place is empty, the two forms have the same states.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from solver.engines.planner.mutexes import Pairs
from solver.engines.planner.rearrangements import fixed_items, gap
from solver.engines.planner.reductions import with_operators_merged, without
from solver.engines.planner.task import CONSTANT, Cube, Effect, Operator, Task, TaskVariable, Work, bits, mask_of, only
from solver.values.base import Value

_FEWEST_PIECES = 4
_MOST_OPERATORS = 20_000


def by_places(task: Task, pairs: Pairs) -> Work[Task | None]:
    """The task with a variable for each place in some family's stead, if that takes no more operators."""
    for family in task.families:
        if len(family) < _FEWEST_PIECES or _is_by_places(task, family):
            continue
        places = task.variables[family[0]].values
        alone = [own[0] for own in task.families if len(own) == 1]  # such as the place of a gap
        pieces = [*family, *(each for each in alone if task.variables[each].values == places)]
        is_alike = all(task.variables[each].values == places for each in family)
        fills_places = is_alike and len(places) - len(pieces) in (0, 1) and _never_meet(task, pairs, pieces)
        if not fills_places:
            continue
        # A move may tell where the gap is only through another variable, and the pairs bring that out.
        narrowed = replace(task, operators=(yield from pairs.operators(task.operators)))
        if not _is_by_places(narrowed, family) and (found := (yield from _Dual(task, pairs, pieces).task())):
            return found
    return None


def _is_by_places(task: Task, family: Sequence[int]) -> bool:
    is_free = all(each.precondition.keys().isdisjoint(family) for each in task.operators)
    return fixed_items(task, family) is not None and (is_free or gap(task, task.operators, family) is not None)


def _never_meet(task: Task, pairs: Pairs, pieces: Sequence[int]) -> bool:
    first, places = task.first_facts, range(task.sizes[pieces[0]])
    return not any(pairs.rows[first[a] + at] >> first[b] + at & 1 for a, b in combinations(pieces, 2) for at in places)


class _Dual:
    """The places are new variables after all the others. Their values number the pieces, and then the empty place."""

    def __init__(self, task: Task, pairs: Pairs, pieces: Sequence[int]) -> None:
        self._task, self._pairs, self._pieces = task, pairs, pieces
        self._places = range(task.sizes[pieces[0]])
        self._first = len(task.variables)

    def task(self) -> Work[Task | None]:
        task, places = self._task, self._places
        operators: list[Operator] = []
        for operator in task.operators:
            if (cases := self._cases(operator)) is None or len(operators) > _MOST_OPERATORS:
                return None
            for case in cases:
                if (dual := self._operator(case)) is None:
                    return None
                operators.append(dual)
            yield
        name = task.variables[self._pieces[0]].family

        def holder(point: Sequence[int], place: int) -> int:
            return next((at for at, piece in enumerate(self._pieces) if point[piece] == place), len(self._pieces))

        def variable(place: int) -> TaskVariable:
            def read(parts: Sequence[Value]) -> int:
                return holder([each.read(parts) for each in task.variables], place)

            return TaskVariable(name, tuple(places), read)

        wider = replace(
            task,
            variables=[*task.variables, *map(variable, places)],
            operators=operators,
            starts=[(*start, *(holder(start, place) for place in places)) for start in task.starts],
            goals=[*map(self._cube, self._pairs.cubes(task.goals))],
        )
        merged = yield from with_operators_merged(wider)
        return without(merged, *self._pieces) if len(merged.operators) <= len(task.operators) else None

    def _cases(self, operator: Operator) -> list[Operator] | None:
        """The operator, split so that each piece's new place depends only on its old one. None if that takes many."""
        task, (precondition, effects, cost) = self._task, operator
        read = {source for target, (source, _) in effects.items() if source not in (CONSTANT, target)}
        is_foreign = any(effects[v].source not in (CONSTANT, *self._pieces) for v in self._pieces if v in effects)
        if is_foreign or len(read := read.intersection(self._pieces)) > 2:
            return None
        cubes = self._pairs.cubes([precondition])
        for piece in read:
            cubes = self._pairs.cubes(
                {**each, piece: 1 << at} for each in cubes for at in bits(task.allowed(each, piece))
            )
        return [task.operator(cube, effects, cost) for cube in cubes]

    def _cube(self, cube: Cube) -> Cube:
        masks = [self._task.allowed(cube, piece) for piece in self._pieces]
        found = {variable: mask for variable, mask in cube.items() if variable not in self._pieces}
        empty = (1 << len(self._places)) - (1 << len(masks))
        pinned = mask_of(at for at, mask in enumerate(masks) if only(mask) is not None)
        for place in self._places:
            allowed = mask_of(at for at, mask in enumerate(masks) if mask >> place & 1)
            if sure := allowed & pinned:
                found[self._first + place] = 0 if only(sure) is None else sure
            elif (allowed | empty | pinned).bit_count() < len(self._places):  # else it only repeats what is pinned
                found[self._first + place] = allowed | empty
        return found

    def _operator(self, operator: Operator) -> Operator | None:
        """None unless the operator carries whatever is at each place to one other place."""
        (precondition, effects, cost), carried = operator, dict[int, int]()
        for piece in self._pieces:
            source, table = effects.get(piece, (piece, self._places))
            for place in bits(self._task.allowed(precondition, piece)):
                if carried.setdefault(place, new := table[0 if source == CONSTANT else place]) != new:
                    return None
        if len(carried) == len(self._places) - 1:  # the empty place goes where no piece does
            carried[min(set(self._places) - carried.keys())] = min(set(self._places) - set(carried.values()))
        if set(carried.values()) != set(self._places):
            return None
        made = {target: effect for target, effect in effects.items() if target not in self._pieces}
        for old, new in carried.items():
            if old != new:
                made[self._first + new] = Effect(self._first + old, tuple(self._places))
        return Operator(self._cube(precondition), made, cost)
