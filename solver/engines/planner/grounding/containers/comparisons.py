"""Truth, equality, order and membership of containers of symbols."""

import operator
from collections.abc import Callable, Iterable

from solver.core import operations
from solver.engines.planner.grounding.containers.items import DECLINED, Containers, is_list_value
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
    joined,
    negated,
)
from solver.values.base import Value
from solver.values.boards import Board
from solver.values.grids import Cell

ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
SET_OPERATIONS: dict[str, Callable[[Condition, Condition], Condition]] = {
    "|": either,
    "&": both,
    "-": lambda a, b: both(a, negated(b)),
    "^": lambda a, b: either(both(a, negated(b)), both(negated(a), b)),
}


def _is_in(item: Value, whole: Value) -> bool:
    return item in whole


class Comparisons(Containers):
    def truth(self, value: Value) -> Condition:
        match value := self._lifter.settled(value):
            case bool() | Atom() | Junction():
                return value
            case GuardedSet() | GuardedList():
                order = value.order if isinstance(value, GuardedList) else 1
                return either(*(guard for guard, _ in self.entries(value)[::order]))
            case Compound(shell):
                return bool(operations.truth(shell))
            case Sum():
                return negated(self.equal(value, 0))
        return self._lifter.lifted(lambda each: bool(operations.truth(each)), value)  # type: ignore[no-any-return]

    def equal(self, one: Value, other: Value) -> Condition:
        lifter = self._lifter
        one, other = lifter.settled(one), lifter.settled(other)
        if not isinstance(one, Symbol):
            one, other = other, one
        if isinstance(one, Sum) and isinstance(other, int):
            return both(self._ordered(">=", one, other), self._ordered("<=", one, other))
        if GuardedSet in (type(one), type(other)) and self._is_set(one) and self._is_set(other):
            return negated(self._has_any("^", one, other))
        if isinstance(one, Compound | GuardedList) and (pairs := self._paired(one, other)) is not None:
            return joined(True, (self.equal(*pair) for pair in pairs))
        return lifter.compared(operator.eq, one, other)  # type: ignore[no-any-return]

    def _paired(self, one: Compound | GuardedList, other: Value) -> Iterable[tuple[Value, Value]] | None:
        """Items that are all equal just when the two containers are."""
        if isinstance(one, GuardedList):
            items = [item for _, item in one.entries]
            if (
                not is_list_value(other)
                or any(isinstance(item, Symbol) for item in items)
                or len({*items}) < len(items)
            ):
                return None
            if tuple(item for item in items if item in other) != other:
                return [(0, 1)]
            return [(guard, item in other) for guard, item in one.entries]
        shell, its = one.shell, other.shell if isinstance(other, Compound) else other
        if isinstance(shell, Board) and isinstance(its, Board) and shell.grid == its.grid:
            return zip(shell.values, its.values, strict=True)
        if isinstance(shell, dict) and isinstance(its, dict) and shell.keys() == its.keys():
            return [(shell[key], its[key]) for key in shell]
        if isinstance(shell, tuple) and not isinstance(other, Switch):
            opened = Compound(tuple(other)) if isinstance(other, Cell) else self.opened(other)
            if opened and opened.is_text == one.is_text:
                return zip(shell, opened.shell, strict=True) if len(shell) == len(opened.shell) else [(0, 1)]
        return None

    def _ordered(self, name: str, one: Value, other: Value) -> Value:
        if GuardedSet in (type(one), type(other)) and self._is_set(one) and self._is_set(other) and "=" in name:
            return negated(self._has_any("-", *((one, other) if name == "<=" else (other, one))))
        if isinstance(one, int) and isinstance(other, Sum):
            return self._ordered(name.translate(str.maketrans("<>", "><")), other, one)
        if not (isinstance(one, Sum) and isinstance(other, int)):
            return DECLINED
        lifter, test = self._lifter, ORDERS[name]
        bounds = [*map(lifter.bounds, one.terms)]
        lifter.spend(len(bounds))
        least, most = (one.constant + sum(each[end] for each in bounds) for end in (0, 1))
        for term, (low, high) in zip(one.terms, bounds, strict=True):
            if test(least, other) == test(most, other):
                break
            value = lifter.concrete(term)
            least, most = least + value - low, most + value - high
        return test(least, other)

    def _has_any(self, name: str, one: Value, other: Value) -> Condition:
        ours, theirs, combine = self.members(one), self.members(other), SET_OPERATIONS[name]
        self._lifter.spend(len(ours) + len(theirs))
        return either(*(combine(ours.get(each, False), theirs.get(each, False)) for each in {**ours, **theirs}))

    def _are_disjoint(self, one: Value, other: Value) -> Value:
        if not self._is_set(one):
            return DECLINED
        return joined(True, (either(negated(g), negated(self._is_in(item, one))) for g, item in self.entries(other)))

    def _is_in(self, item: Value, whole: Value) -> Condition:
        lifter = self._lifter
        whole = lifter.settled(whole)
        if isinstance(whole, GuardedSet):
            return lifter.settled(whole.entries.get(lifter.concrete(item), False))  # type: ignore[no-any-return]
        if isinstance(whole, Compound) and not isinstance(whole.shell, tuple):
            return lifter.lifted(whole.shell.__contains__, item)  # type: ignore[no-any-return]
        if isinstance(whole, GuardedList) and not any(isinstance(x, Symbol) for _, x in whole.entries):
            item = lifter.concrete(item)  # or each guard would be split on in its turn
            lifter.spend(len(whole.entries) // 16)
            return either(*(lifter.settled(guard) for guard, each in whole.entries if each == item))
        if isinstance(whole, GuardedList) or (
            isinstance(whole, Compound) and (not whole.is_text or self._is_letter(item))
        ):
            return joined(False, (both(guard, self.equal(item, each)) for guard, each in self.entries(whole)))
        return lifter.compared(_is_in, item, whole)  # type: ignore[no-any-return]
