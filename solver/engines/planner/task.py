"""A puzzle as finite variables and ground operators: the form that every analysis reads.

A variable's values are numbered, and a set of them is a mask of bits. A fact is a variable with one of its values.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, TypeAlias, TypeVar

from solver.base.limits import tick
from solver.values.base import Value

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]  # pauses often, so that it can share its time with a plain search
Cube: TypeAlias = dict[int, int]  # the values that some variables may have
Point: TypeAlias = tuple[int, ...]  # a state
CONSTANT = -1


class CannotPlan(Exception):
    """The rules are not of a kind that can be analysed, or the analysis could not be proved sound."""


class TaskVariable(NamedTuple):
    """`family` names the state variable that it is part of. `read` takes a state as `Task.flatten` gives it."""

    family: str
    values: tuple[Value, ...]
    read: Callable[[Sequence[Value]], int]
    part: int | None = None  # of that state, if its value is just that part


class Effect(NamedTuple):
    """The new value is `table[old value of source]`, or `table[0]` if the source is CONSTANT.

    The table has -1 for values that the operator's precondition rules out.
    """

    source: int
    table: tuple[int, ...]


class Operator(NamedTuple):
    precondition: Cube
    effects: dict[int, Effect]
    cost: int = 1


@dataclass(frozen=True)
class Task:
    """A ground puzzle, with an operator for each move that applies. `interchangeable` has groups of variables."""

    variables: Sequence[TaskVariable]
    operators: Sequence[Operator]
    starts: Sequence[Point]
    goals: Sequence[Cube]
    flatten: Callable[[Value], Sequence[Value]]
    faults: Sequence[Cube] = ()  # where the rules raise an error
    interchangeable: Sequence[Sequence[int]] = ()

    @cached_property
    def sizes(self) -> list[int]:
        return [len(each.values) for each in self.variables]

    @cached_property
    def full(self) -> list[int]:
        return [(1 << size) - 1 for size in self.sizes]

    @cached_property
    def first_facts(self) -> list[int]:
        """Facts are numbered variable by variable. The last entry is their count."""
        return [0, *accumulate(self.sizes)]

    @cached_property
    def families(self) -> list[list[int]]:
        found: dict[str, list[int]] = {}
        for number, variable in enumerate(self.variables):
            found.setdefault(variable.family, []).append(number)
        return list(found.values())

    def allowed(self, cube: Cube, variable: int) -> int:
        return cube.get(variable, self.full[variable])

    def point_of(self, state: Value) -> Point:
        parts = self.flatten(state)
        return tuple(each.read(parts) for each in self.variables)

    def canonical(self, point: Point) -> Point:
        """The one state that stands for all that differ only by exchanging interchangeable variables."""
        values = list(point)
        for group in self.interchangeable:
            for variable, value in zip(group, sorted(point[each] for each in group), strict=True):
                values[variable] = value
        return tuple(values)

    def operator(self, precondition: Cube, effects: Mapping[int, Effect], cost: int) -> Operator:
        """An operator in normal form, with nothing redundant, so that equal operators look alike."""
        full, kept = self.full, {}
        for variable, (source, table) in effects.items():
            if source != CONSTANT:
                mask = precondition.get(source, full[source])
                table = tuple(new if mask >> old & 1 else -1 for old, new in enumerate(table))
                if source == variable and all(new in (old, -1) for old, new in enumerate(table)):
                    continue
                if len(results := set(table) - {-1}) == 1:
                    source, table = CONSTANT, (*results,)
            if source != CONSTANT or precondition.get(variable, full[variable]) != 1 << table[0]:
                kept[variable] = Effect(source, table)
        return Operator({v: mask for v, mask in precondition.items() if mask != full[v]}, kept, cost)

    def renumbered(self, numbers: Sequence[Sequence[int]]) -> "Task":
        """The task with a new number for each value, or -1 to drop it. A variable left with one value is removed."""
        staying = [old for old, own in enumerate(numbers) if max(own) > 0]
        places = {old: new for new, old in enumerate(staying)}
        firsts = [[own.index(new) for new in range(max(own) + 1)] for own in numbers]
        masks: dict[tuple[int, int], int] = {}

        def cube(old: Cube) -> Cube | None:
            found = {}
            for entry in old.items():
                if (mask := masks.get(entry)) is None:
                    mask = masks[entry] = mask_of(numbers[entry[0]][value] for value in bits(entry[1]))
                if not mask:
                    return None
                if entry[0] in places:
                    found[places[entry[0]]] = mask
            return found

        def effect(variable: int, source: int, table: Sequence[int]) -> Effect:
            olds = [0] if source == CONSTANT else firsts[source]
            news = (-1 if table[old] < 0 else numbers[variable][table[old]] for old in olds)
            return Effect(places.get(source, CONSTANT), tuple(news))

        def variable(old: int) -> TaskVariable:
            (family, values, read, part), own = self.variables[old], numbers[old]
            kept = tuple(values[first] for first in firsts[old])
            return TaskVariable(family, kept, lambda parts: own[read(parts)], part)

        goals, faults = ([new for old in each if (new := cube(old)) is not None] for each in (self.goals, self.faults))
        starts = [tuple(numbers[old][start[old]] for old in staying) for start in self.starts]
        task = Task([*map(variable, staying)], [], starts, goals, self.flatten, faults)
        operators = []
        for precondition, effects, cost in self.operators:
            if (needed := cube(precondition)) is None:
                continue
            made = {places[v]: effect(v, *each) for v, each in effects.items() if v in places}
            for source, table in made.values():  # what leads to a value that was dropped cannot happen
                if -1 in table:
                    leads_on = mask_of(old for old, new in enumerate(table) if new >= 0)
                    needed[source] = needed.get(source, leads_on) & leads_on
            if all(needed.values()):
                operators.append(task.operator(needed, made, cost))
        return replace(task, operators=operators)

    def restricted(self, masks: Sequence[int]) -> "Task":
        """The task with only these values of each variable, which must include all that can be reached."""
        return self.renumbered(
            [
                [(mask & (1 << value) - 1).bit_count() if mask >> value & 1 else -1 for value in range(size)]
                for mask, size in zip(masks, self.sizes, strict=True)
            ]
        )


def finished(work: Work[T]) -> T:
    """Runs the work to its end, within the limits, and gives its result."""
    try:
        while True:
            tick()
            next(work)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


def bits(mask: int) -> Iterator[int]:
    """The values in a mask, ascending."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(values: Iterable[int]) -> int:
    return sum({1 << value for value in values if value >= 0})


def only(mask: int) -> int | None:
    """The value, if the mask has just one."""
    return None if mask & mask - 1 else mask.bit_length() - 1


def cube_of(point: Point) -> Cube:
    return {variable: 1 << value for variable, value in enumerate(point)}
