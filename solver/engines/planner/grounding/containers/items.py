"""Containers of symbols: going through them, and building lists, sets and sums from their items."""

import operator
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import Protocol, TypeAlias

from solver.core import operations
from solver.core.table import OPERATIONS
from solver.engines.planner.grounding.branching import TooLarge
from solver.engines.planner.grounding.lifting import Lifter
from solver.engines.planner.grounding.symbols import (
    Atom,
    Compound,
    Condition,
    GuardedList,
    GuardedSet,
    Junction,
    Sum,
    Switch,
    Symbol,
    both,
    either,
    held,
    identity,
    varied,
)
from solver.engines.planner.task import CannotPlan
from solver.values.base import Value, is_pair, ordered
from solver.values.directions import Direction
from solver.values.grids import Cell

Entries: TypeAlias = Sequence[tuple[Condition, Value]]
DECLINED: Value = object()
MOST_ITEMS = 20_000


class Assumptions(Protocol):
    """What grounding assumes of a state variable's items, and proves afterwards."""

    def places(self, family: str, value: Value) -> int | None:
        """Splits on which of the items have the value, and gives those. None if there are too many ways."""

    def split_like(self, guards: Sequence[Condition]) -> None:
        """Splits as `places` does, if the guards ask just which items have one value."""

    def fixed_items(self, family: str) -> Sequence[Value] | None:
        """The items in some order, if the moves seem only to rearrange them."""


def is_list_value(value: Value) -> bool:
    return isinstance(value, tuple) and not isinstance(value, Cell)


def is_text(value: Value) -> bool:
    return isinstance(value, str) and not isinstance(value, Direction)


def in_order(items: Collection[Value]) -> list[Value] | None:
    """The items as `sorted` has them, or None unless they are of one simple kind, whose subsets sort alike."""
    kinds = {*map(type, items)}
    is_simple = kinds <= {int} or kinds <= {str} or (len(kinds) == 1 and all(map(is_pair, items)))
    return [*OPERATIONS["sorted"].run(tuple(items))] if is_simple else None  # type: ignore[misc]


class Containers:
    def __init__(self, lifter: Lifter, assumptions: Assumptions) -> None:
        self._lifter = lifter
        self._assumptions = assumptions

    def _are_all(self, value: Value, test: Callable[[Value], bool]) -> bool:
        if isinstance(value, Switch):
            return all(test(each) for _, each in self._lifter.cases(value))
        return not isinstance(value, Symbol) and test(value)

    def _is_set(self, value: Value) -> bool:
        return isinstance(value, GuardedSet) or self._are_all(value, lambda each: isinstance(each, frozenset))

    def _is_number(self, value: Value) -> bool:
        return isinstance(value, Sum | Atom | Junction) or self._are_all(value, lambda each: isinstance(each, int))

    def _is_letter(self, value: Value) -> bool:
        return self._are_all(self._lifter.settled(value), lambda each: is_text(each) and len(each) == 1)

    def opened(self, value: Value) -> Compound | None:
        """A list or a text of a known length, item by item."""
        value = self._lifter.settled(value)
        if isinstance(value, Compound):
            return value if isinstance(value.shell, tuple) else None
        for test in (is_list_value, is_text):
            if not self._are_all(value, test):
                continue
            if not isinstance(value, Switch):
                return Compound(tuple(value), test is is_text)
            cases = self._lifter.cases(value)
            if len({len(each) for _, each in cases}) == 1:
                self._lifter.spend(len(cases) * len(cases[0][1]))
                items = (varied(value.variable, ((m, v[at]) for m, v in cases)) for at in range(len(cases[0][1])))
                return Compound(tuple(items), test is is_text)
        return None

    def entries(self, value: Value) -> Entries:
        """What a loop goes through: each item that may be there, and when."""
        lifter = self._lifter
        match value := lifter.settled(value):
            case Compound(shell):
                return [(True, item) for item in shell]
            case GuardedSet(members):
                found: Entries = [(members[member], member) for member in ordered(members)]
            case GuardedList(found):
                pass
            case Switch() if opened := self.opened(lifter.lifted(operations.listed, value)):
                return [(True, item) for item in opened.shell]
            case _:
                if len(items := operations.listed(lifter.concrete(value))) > MOST_ITEMS:
                    raise TooLarge
                return [(True, item) for item in items]
        lifter.spend(len(found) // 2)
        return [(guard, item) for own, item in found if (guard := lifter.settled(own)) is not False]

    def _items(self, value: Value) -> list[Value]:
        return [item for guard, item in self.entries(value) if self._lifter.concrete(guard)]

    def list_of(self, entries: Entries) -> Value:
        self._assumptions.split_like([guard for guard, _ in entries])
        if all(guard is True for guard, _ in entries):
            return held(tuple(item for _, item in entries))
        return GuardedList(entries)

    def set_of(self, entries: Entries) -> Value:
        lifter = self._lifter
        self._assumptions.split_like([guard for guard, _ in entries])
        leaves = lifter.leaves(GuardedList(entries))
        if (first := next(leaves, None)) is None or all(leaf.variable == first.variable for leaf in leaves):
            return lifter.lifted(frozenset, GuardedList(entries))
        found: list[tuple[Condition, Value]] = []
        for guard, item in entries:
            for each in lifter.supposing(guard, partial(lifter.single, item)) or (
                [lifter.single(item)] if lifter.concrete(guard) else []
            ):
                if isinstance(each, Switch | Atom):
                    found += [(both(guard, Atom(each.variable, mask)), value) for mask, value in lifter.cases(each)]
                else:
                    found.append((guard, each))
        return GuardedSet(self._gathered(found))

    def _gathered(self, entries: Iterable[tuple[Condition, Value]]) -> dict[Value, Condition]:
        guards: dict[Value, tuple[Value, list[Condition]]] = {}
        for guard, member in entries:
            first, own = guards.setdefault(member, (member, []))
            if first is not member and identity(first) != identity(member):
                raise CannotPlan("a set may hold either of two equal values of different kinds")
            own.append(guard)
            self._lifter.spend(1)
        return {member: either(*own) for member, (_, own) in guards.items()}

    def members(self, value: Value) -> dict[Value, Condition]:
        """The condition for each value that a set may hold."""
        if isinstance(value := self._lifter.settled(value), Switch):
            cases = self._lifter.cases(value)
            return self._gathered((Atom(value.variable, mask), member) for mask, each in cases for member in each)
        return value.entries if isinstance(value, GuardedSet) else dict.fromkeys(value, True)

    def sum_of(self, entries: Entries) -> Value:
        lifter, constant, terms = self._lifter, 0, list[Switch | Atom | Junction]()
        for guard, item in entries:
            if (guard := lifter.settled(guard)) is False:
                continue
            if guard is not True:
                item = self._term(guard, item)
            if not self._is_number(item := lifter.settled(item)):
                item = lifter.lifted(partial(operator.add, 0), item)
            if isinstance(item, Sum):
                constant += item.constant
                terms += item.terms
            elif isinstance(item, Switch | Atom | Junction):
                terms.append(item)
            else:
                constant += item
        return Sum(constant, terms) if terms else constant

    def _term(self, guard: Condition, item: Value) -> Value:
        """The item where the guard holds, and elsewhere 0."""
        lifter = self._lifter
        if isinstance(item, Atom | Junction) or (isinstance(item, int) and item in (0, 1)):
            return both(guard, item if isinstance(item, Symbol) else bool(item))
        return lifter.lifted(sum, GuardedList([(guard, item)]))
