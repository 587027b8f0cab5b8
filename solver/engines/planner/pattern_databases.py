"""Estimates from smaller copies of a puzzle, which keep a few of its pieces: pattern databases.

A factor is a part of the state that the operators change without regard to the rest, such as the place of one tile.
A pattern is some factors. Dropping the others drops preconditions, so no route gets longer.
"""

import mmap
from array import array
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple

from solver.base import cache as disk
from solver.base.errors import counted
from solver.engines.planner.distances import distances_between
from solver.engines.planner.kernel import kernel
from solver.engines.planner.kernel.packing import Bound, EstimateTerm, passing_operators
from solver.engines.planner.rearrangements import fact_moves, gap, place_maps
from solver.engines.planner.task import CONSTANT, Cube, Operator, Task, Work, bits, mask_of

VISITS_AT_ONCE = 1 << 15
_SIZES = (1 << 13, 1 << 17, 1 << 21, 17 << 20, 1 << 28)  # the most entries in a table, at each level
_ON_DISK = range(1 << 19, 17 << 20)
_MOST_FACTORS = 32  # in a pattern
_MOST_GOALS = 100_000
_MOST_UNADDED = 3  # patterns, where only the greatest of their costs can be used


@dataclass(eq=False)
class Factor:
    """A set of facts of which exactly one holds in any state. Their numbers are its digits."""

    facts: Sequence[tuple[int, int]]
    after: Sequence[Mapping[int, int]]  # for each operator, the digits that it changes
    is_shared: bool  # by all patterns, since every move changes it

    @cached_property
    def masks(self) -> dict[int, int]:
        return {v: mask_of(value for each, value in self.facts if each == v) for v in {v for v, _ in self.facts}}

    def allowed(self, cube: Cube) -> int:
        pinned = next((v for v, mask in self.masks.items() if not cube.get(v, -1) & ~mask), None)
        digits = enumerate(self.facts)
        return mask_of(at for at, (v, value) in digits if cube.get(v, -1) >> value & 1 and pinned in (None, v))


class SmallerCopy(NamedTuple):
    """The puzzle with only a pattern's factors. A state is their digits in mixed radix, which is its place."""

    sizes: Sequence[int]
    # Each operator: the digits that it allows of each factor, the change in place for each digit, and its cost.
    operators: Sequence[tuple[tuple[int, ...], tuple[int, ...], int]]
    goals: Sequence[int]
    first_counted: int  # if not -1, an operator is paid for once for each factor from this on that it changes
    weights: dict[int, list[int]]  # what each value of a variable adds to the place


class Tables:
    """The tables in memory, by all that they are made from, so that later cases find them."""

    def __init__(self) -> None:
        self.kept: dict[str, mmap.mmap] = {}
        self.effort = 0  # spent on searches that larger tables would have shortened


class Patterns:
    """Chooses patterns, in levels of growing size, and fills their tables. `operators` go backward."""

    def __init__(self, task: Task, operators: Sequence[Operator], tables: Tables) -> None:
        self._task, self._operators, self._tables = task, operators, tables
        self._factors: list[Factor] = []
        self._allowed: dict[Factor, list[int]] = {}
        self.changed_at_once = 0
        self._apart: dict[int, dict[int, int]] = {}
        self.levels: list[list[list[Factor]]] = []

    def choose(self) -> Work[None]:
        task, operators = self._task, self._operators
        changed = [0] * len(operators)
        for family in task.families:
            tokens, moved = yield from self._tokens(family)
            found = tokens or [each for variable in family if (each := self._variable(variable, family))]
            found = [each for each in found if each.is_shared or self._is_wanted(each)]
            for at in range(len(operators)):
                own = sum(bool(each.after[at]) for each in found if not each.is_shared)
                changed[at] += min(own, moved[at]) if tokens else own
            self._factors += found
        self.changed_at_once = max(changed, default=0)
        for factor in self._factors:
            self._allowed[factor] = [factor.allowed(each.precondition) for each in operators]
            yield
        if self.is_additive:
            self._apart = yield from distances_between(task, operators, {self._home(f) for f in self._factors})
        for most in _SIZES:
            if (patterns := self._grouped(most)) and patterns not in self.levels:
                self.levels.append(patterns)
            yield

    @property
    def is_additive(self) -> bool:
        return self.changed_at_once <= 2

    @property
    def variables(self) -> set[int]:
        return {variable for factor in self._factors for variable in factor.masks}

    def _is_wanted(self, factor: Factor) -> bool:
        return all(factor.allowed(goal).bit_count() < len(factor.facts) for goal in self._task.goals)

    def _tokens(self, family: Sequence[int]) -> Work[tuple[list[Factor], list[int]]]:
        """The items that can be told from all others wherever they go, and how many each operator moves."""
        task, operators = self._task, self._operators
        if any(group[0] in family for group in task.interchangeable):  # sorting them may take an item out of its orbit
            return [], []
        if len(family) < 2 or (carried := place_maps(task, operators, family)) is None:
            return [], []
        facts = [(variable, value) for variable in family for value in range(task.sizes[variable])]
        first = task.first_facts[family[0]]
        orbits = [{fact} for fact in range(len(facts))]
        moves = []
        for each in zip(operators, carried, strict=True):
            moves.append({old - first: new - first for old, new in fact_moves(task, *each).items()})
            for old, new in moves[-1].items():
                if orbits[old] is not orbits[new]:
                    orbits[old] |= orbits[new]
                    for fact in orbits[new]:
                        orbits[fact] = orbits[old]
            yield
        found, hole = [], gap(task, operators, family)
        for orbit in {id(each): sorted(each) for each in orbits}.values():
            own = [facts[each] for each in orbit]
            if all(sum(start[variable] == value for variable, value in own) == 1 for start in task.starts):
                digits = {fact: at for at, fact in enumerate(orbit)}
                after = [{digits[old]: digits[move[old]] for old in orbit if old in move} for move in moves]
                is_gap = hole is not None and task.variables[own[0][0]].values[own[0][1]] == hole[0]
                found.append(Factor(own, after, is_gap))
                yield
        gaps = [each for each in found if each.is_shared]
        moves_gap = [any(own.after[at] for own in gaps) for at in range(len(carried))]
        return found, [len(each) - 1 if moves_gap[at] else len(each) for at, each in enumerate(carried)]

    def _variable(self, variable: int, family: Sequence[int]) -> Factor | None:
        task, after = self._task, list[Mapping[int, int]]()
        if task.sizes[variable] == 2 and len(family) > 1:  # a few members of a set say next to nothing
            return None
        for precondition, effects, _ in self._operators:
            source, table = effects.get(variable, (variable, ()))
            if source not in (CONSTANT, variable):
                return None
            olds = bits(task.allowed(precondition, variable) if table else 0)
            after.append({old: table[0 if source == CONSTANT else old] for old in olds})
        is_shared = len(family) == 1 and all(after) and len(task.sizes) > 1
        return Factor([(variable, value) for value in range(task.sizes[variable])], after, is_shared)

    def _home(self, factor: Factor) -> int:
        return factor.facts[factor.allowed(self._task.goals[0]).bit_length() - 1][0]

    def _grouped(self, most: int) -> list[list[Factor]]:
        """Patterns of even size. Pieces that end up near each other are the most likely to be in each other's way."""
        shared = [each for each in self._factors if each.is_shared][:2]
        left = [each for each in self._factors if not each.is_shared]
        homes = {each: self._home(each) for each in left}
        size, widest = prod(len(each.facts) for each in shared), max((len(each.facts) for each in left), default=2)
        count = max((n for n in range(_MOST_FACTORS - 1) if size * widest**n <= most), default=0)

        def apart(factor: Factor, others: Sequence[Factor]) -> int:
            return sum(self._apart.get(homes[factor], {}).get(homes[each], 0) ** 2 for each in others)

        found: list[list[Factor]] = []
        while left and count and (self.is_additive or len(found) < _MOST_UNADDED):
            wanted = -(-len(left) // -(-len(left) // count)) if self.is_additive else min(count, len(left))
            group = [max(left, key=lambda each: apart(each, left))]
            left.remove(group[0])
            while len(group) < wanted:
                group.append(min(left, key=lambda each: apart(each, group) * len(left) - apart(each, left) // 2))
                left.remove(group[-1])
            found.append([*shared, *group])
        goals = (
            sum(prod(each.allowed(goal).bit_count() for each in own) for goal in self._task.goals) for own in found
        )
        return found if max(goals, default=0) <= _MOST_GOALS else []

    def entries(self, level: int) -> int:
        return sum(prod(len(each.facts) for each in pattern) for pattern in self.levels[level])

    def smaller_copy(self, pattern: Sequence[Factor]) -> SmallerCopy:
        task, sizes = self._task, [len(each.facts) for each in pattern]
        strides = [prod(sizes[:at]) for at in range(len(sizes))]
        found: set[tuple[tuple[int, ...], tuple[int, ...], int]] = set()
        for at, operator in enumerate(self._operators):
            allowed = tuple(self._allowed[each][at] for each in pattern)
            steps = tuple(
                (each.after[at].get(digit, digit) - digit) * stride if mask >> digit & 1 else 0
                for each, stride, mask in zip(pattern, strides, allowed, strict=True)
                for digit in range(len(each.facts))
            )
            if all(allowed) and any(steps):
                found.add((allowed, steps, operator.cost))
        distinct = sorted(found)  # their order depends on the start, and the name must not
        goals = {
            sum(map(int.__mul__, digits, strides))
            for goal in task.goals
            for digits in product(*(bits(each.allowed(goal)) for each in pattern))
        }
        first_counted = sum(each.is_shared for each in pattern) if self.is_additive else -1
        weights: dict[int, list[int]] = {}
        for factor, stride in zip(pattern, strides, strict=True):
            for digit, (variable, value) in enumerate(factor.facts):
                weights.setdefault(variable, [0] * task.sizes[variable])[value] += digit * stride
        return SmallerCopy(sizes, distinct, sorted(goals), first_counted, weights)

    def _shared(self, pattern: Sequence[Factor]) -> tuple[str, kernel.Pattern, dict[int, list[int]]]:
        """The table's name, what the kernel fills it from, and the weights that give a state's place in it."""
        sizes, distinct, goals, first_counted, weights = self.smaller_copy(pattern)
        words, everything = len(distinct) // 64 + 1, (1 << len(distinct)) - 1
        passing = passing_operators([dict(enumerate(allowed)) for allowed, _, _ in distinct], sizes)
        arrays = {
            "sizes": array("q", sizes),
            "passing": kernel.words_of(
                (m for at, n in enumerate(sizes) for m in passing.get(at, [everything] * n)), words
            ),
            "steps": array("i", [step for _, steps, _ in distinct for step in steps]),
            "costs": array("q", [cost for _, _, cost in distinct]),
            "goals": array("I", goals),
        }
        method = (Path(kernel.__file__).with_name("tables.hpp")).read_bytes()
        name = disk.entry_name("table", method, str(first_counted), *(each.tobytes() for each in arrays.values()))
        shared = kernel.Pattern(
            **arrays,
            factor_count=len(sizes),
            digit_count=sum(sizes),
            operator_words=words,
            goal_count=len(goals),
            table_size=prod(sizes),
            first_counted=first_counted,
        )
        return name, shared, weights

    def bounds(self, level: int, may_fill: bool) -> Work[list[Bound] | None]:
        """The bounds from one level's tables. None if one is missing and may not be filled, or memory is short."""
        terms, kept = [], self._tables.kept
        for pattern in self.levels[level]:
            name, shared, weights = self._shared(pattern)
            yield
            if (table := kept.pop(name, None)) is None:
                if 4 * shared.table_size > kernel.room():
                    return None
                stored = disk.fetch(name) if shared.table_size in _ON_DISK else None
                if not (stored or may_fill):
                    return None
                table = _blank(shared.table_size)
                if stored:
                    table.write(stored)
                elif not (yield from _fill(shared, table)):
                    return None
                elif shared.table_size in _ON_DISK:
                    disk.store(name, table[:])
            kept[name] = table
            terms.append(EstimateTerm(weights, table))
        for name in list(kept)[: -4 * len(terms)]:  # the longest unused
            del kept[name]
        return [Bound(terms, self.changed_at_once or 1)] if self.is_additive else [Bound([each]) for each in terms]

    def described(self, level: int) -> str:
        patterns = self.levels[level]
        most = max(sum(not each.is_shared for each in pattern) for pattern in patterns)
        copies = f"{len(patterns)} smaller copies" if len(patterns) > 1 else "a smaller copy"
        return f"tables of {copies}, with up to {counted(most, 'piece')} each"


def _blank(size: int) -> mmap.mmap:
    table = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    with suppress(AttributeError, OSError):
        table.madvise(mmap.MADV_HUGEPAGE)
    return table


def _fill(shared: kernel.Pattern, table: mmap.mmap) -> Work[bool]:
    library, shared.table = kernel.library(), kernel.address(table)
    with kernel.owned(library.new_filler(kernel.address(shared)), library.delete_filler) as filler:
        while True:
            shared.room = kernel.room()
            if (status := library.resume_filler(filler, VISITS_AT_ONCE)) != kernel.Status.paused:
                return bool(status == kernel.Status.exhausted)
            yield
