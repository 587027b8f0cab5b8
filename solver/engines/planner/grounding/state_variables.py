"""A state cut into variables: one for each item of a list, text, board or dict, and one for each member of a set."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from solver.engines.planner.grounding.branching import TooLarge
from solver.engines.planner.grounding.containers.items import in_order, is_list_value, is_text
from solver.engines.planner.grounding.symbols import (
    Atom,
    Compound,
    GuardedList,
    GuardedSet,
    Ragged,
    Switch,
    contents,
    identity,
    refilled,
    varied,
)
from solver.engines.planner.task import CannotPlan
from solver.values.base import Value, is_pair
from solver.values.boards import Board
from solver.values.grids import Cell

MOST_VALUES = 1024  # of a variable
MOST_VARIABLES = 1024
DEEPEST = 3
AS_A_SET = DEEPEST + 1  # the depth for a sorted list


VACANT = None  # what a slot of a `Stack` holds beyond its last item


class TooManyValues(CannotPlan):
    """The state has too many parts, or a part too many values, to be tried one by one."""


class Domain:
    """The values that are tried for all the items of one state variable. Some may never be reached."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.values: list[Value] = []
        self._numbers: dict[Value, int] = {}
        self._times_widened = 0

    def number(self, value: Value) -> int | None:
        found = self._numbers.get(value)
        if found is not None and (known := self.values[found]) is not value and identity(known) != identity(value):
            raise CannotPlan(f"`{self.name}` may hold either of two equal values of different kinds")
        return found

    def widen(self, values: Sequence[Value]) -> None:
        """Adds values, and others that are likely to follow, since each widening means grounding again."""
        self._add(values)
        self._times_widened += 1
        for kind in dict.fromkeys(type(value) for value in values if isinstance(value, Cell)):
            if kind.grid.size > MOST_VALUES:
                raise TooManyValues(f"the board of `{self.name}` has more than {MOST_VALUES:,} cells")
            self._add([] if kind.grid.endless else [cell for cell in kind.grid.cells if cell not in self._numbers])
        if self._times_widened > 2 and {*map(type, self.values)} == {int}:
            least, most, count = min(self.values), max(self.values), len(self.values)
            if most - least < 2 * count <= MOST_VALUES // 2:
                low = least - count if least in values else least
                high = most + count if most in values else most
                self._add(range(low, high + 1))

    def _add(self, values: Sequence[Value]) -> None:
        for value in values:
            if callable(value):
                raise CannotPlan(f"`{self.name}` may hold a function")
            if self.number(value) is None:
                self._numbers[value] = len(self.values)
                self.values.append(value)
            if len(self.values) > MOST_VALUES:
                raise TooManyValues(f"`{self.name}` may take more than {MOST_VALUES:,} values")


@dataclass
class Container:
    """The shape of a list, text, board or dict: one like it, and the shapes of its items."""

    like: Value
    parts: Sequence["Shape"]

    def fits(self, value: Value) -> bool:
        """Whether a concrete value, or a holder, has this shape at the top."""
        like, shell = self.like, value.shell if isinstance(value, Compound) else value
        if isinstance(like, Board):
            return isinstance(shell, Board) and shell.grid == like.grid
        if isinstance(like, dict):
            return isinstance(shell, dict) and identity(tuple(shell)) == identity(tuple(like))
        if isinstance(value, Compound):
            is_alike = isinstance(shell, tuple) and value.is_text == is_text(like)
        else:
            is_alike = is_text(value) if is_text(like) else isinstance(value, tuple) and not isinstance(value, Cell)
        return is_alike and len(shell) == len(like)


@dataclass
class Bits:
    """The shape of a set: a Boolean variable for each value that it may hold."""

    variables: dict[Value, int] = field(default_factory=dict)  # for each member
    is_list: bool = False  # one that the moves keep sorted, and so use as a set
    order: int = 1  # of such a list: -1 if it descends


@dataclass
class Stack:
    """The shape of a list or text that changes its length: a variable for each item that it has room for."""

    slots: Sequence[int]
    is_text: bool

    def fits(self, value: Value) -> bool:
        """Whether a concrete value, or a holder, is of this kind and is short enough."""
        if isinstance(value, Compound):
            items, is_alike = value.shell, isinstance(value.shell, tuple) and value.is_text == self.is_text
        else:
            items, is_alike = value, is_text(value) if self.is_text else is_list_value(value)
        return is_alike and len(items) <= len(self.slots) and not any(each is VACANT for each in items)


Shape: TypeAlias = int | Container | Bits | Stack


class StateLayout:
    """The variables of a state.

    `depths` says how far each state variable is cut up, and `domains` has its items' values or a set's members.
    In the state variables that have a `capacity`, the parts are stacks with room for that many items. If `stack_order`
    is 1 or -1, every stack ascends or descends, and so is known by its members.
    """

    def __init__(
        self,
        start: Mapping[str, Value],
        depths: Mapping[str, int],
        domains: Mapping[str, Domain],
        capacities: Mapping[str, int],
        stack_order: int,
    ) -> None:
        self.capacities, self.stack_order = capacities, stack_order
        self._domains = domains
        self.names: list[str] = []  # of the state variable that each variable is part of
        self.shapes = {name: self._shape(name, value, depths[name], domains[name]) for name, value in start.items()}
        self._ranges = {name: range(0) for name in start}
        for name in set(self.names):
            self._ranges[name] = range(first := self.names.index(name), first + self.names.count(name))

    def _variable(self, name: str) -> int:
        if len(self.names) == MOST_VARIABLES:
            raise TooManyValues(f"a state has more than {MOST_VARIABLES:,} parts")
        self.names.append(name)
        return len(self.names) - 1

    def _shape(self, name: str, value: Value, depth: int, members: Domain | None) -> Shape:
        """Cuts a value into variables. `members` is given only for a whole state variable."""
        if depth and members and (depth == AS_A_SET or isinstance(value, frozenset)):
            return Bits({member: self._variable(name) for member in members.values}, depth == AS_A_SET)
        is_sequence = (isinstance(value, tuple) and not is_pair(value)) or (is_text(value) and len(value) > 2)
        is_container = is_sequence or isinstance(value, Board | dict)
        if not (depth and is_container) or (not members and any(map(is_pair, contents(value)))):
            if name in self.capacities and self.stack_order:
                return Bits({each: self._variable(name) for each in self._domains[name].values}, True, self.stack_order)
            if name in self.capacities:
                return Stack([self._variable(name) for _ in range(self.capacities[name])], is_text(value))
            return self._variable(name)  # the cells of one piece stay together
        return Container(value, [self._shape(name, item, depth - 1, None) for item in contents(value)])

    def has_bits(self, name: str) -> bool:
        return isinstance(self.shapes[name], Bits) or bool(self.stack_order and name in self.capacities)

    def variables_of(self, name: str) -> range:
        return self._ranges[name]

    def values(self, variable: int) -> Sequence[Value]:
        name = self.names[variable]
        return (False, True) if self.has_bits(name) else self._domains[name].values

    def number(self, variable: int, value: Value) -> int | None:
        name = self.names[variable]
        return int(value) if self.has_bits(name) else self._domains[name].number(value)

    def member_number(self, name: str, member: Value) -> int | None:
        return self._domains[name].number(member)

    def flatten(self, state: Sequence[Value]) -> list[Value]:
        return [part for shape, value in zip(self.shapes.values(), state, strict=True) for part in parts(shape, value)]

    def unknown(self, name: str) -> Value:
        """The symbol for a state variable's value in an unknown state."""
        cases = [(1 << number, value) for number, value in enumerate(self._domains[name].values)]
        is_varied = isinstance(varied(0, cases), Switch)

        def symbol(shape: Shape, family: str = "") -> Value:
            if isinstance(shape, int):
                return Switch(shape, cases) if is_varied else varied(shape, cases)
            if isinstance(shape, Stack):
                vacant = sum(mask for mask, value in cases if value is VACANT)
                filled = [case for case in cases if case[0] != vacant]
                return Ragged([(slot, vacant, varied(slot, filled)) for slot in shape.slots], shape.is_text)
            if isinstance(shape, Bits) and shape.is_list:
                if (members := in_order(shape.variables)) is None:
                    raise TooLarge
                return GuardedList(
                    [(Atom(shape.variables[member], 2), member) for member in members[:: shape.order]], shape.order
                )
            if isinstance(shape, Bits):
                return GuardedSet({member: Atom(variable, 2) for member, variable in shape.variables.items()})
            is_flat = all(isinstance(part, int) for part in shape.parts)
            return Compound(
                refilled(shape.like, map(symbol, shape.parts)), is_text(shape.like), family if is_flat else ""
            )

        return symbol(self.shapes[name], name)


class WrongShape(Exception):
    """A value does not have the shape of its state variable."""


def is_sorted(value: Value, order: int = 1) -> bool:
    """Whether it is a list in order, with no item twice."""
    return type(value) is tuple and in_order(value) == [*dict.fromkeys(value[::order])]


def members_in(shape: Shape, value: Value) -> Iterator[Value]:
    """The members of all the sets in a value."""
    if isinstance(shape, Container):
        for part, item in zip(shape.parts, contents(value), strict=True):
            yield from members_in(part, item)
    else:
        yield from value


def parts(shape: Shape, value: Value) -> Iterator[Value]:
    """The values of a shape's variables, in order."""
    if isinstance(shape, int):
        yield value
    elif isinstance(shape, Bits) and (is_sorted(value, shape.order) if shape.is_list else isinstance(value, frozenset)):
        yield from (member in value for member in shape.variables)
    elif isinstance(shape, Stack) and shape.fits(value):
        yield from (*value, *[VACANT] * (len(shape.slots) - len(value)))
    elif isinstance(shape, Container) and shape.fits(value):
        for part, item in zip(shape.parts, contents(value), strict=True):
            yield from parts(part, item)
    else:
        raise WrongShape
