"""The operations that need not look at all of a container, and so need not split on all of it.

This has their table, and the operators on sets and sums. One that is not in the table, or that declines its
arguments, is left to `Lifter.lifted`.
"""

import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce

from solver.core import operations
from solver.engines.planner.grounding.containers.comparisons import ORDERS, SET_OPERATIONS
from solver.engines.planner.grounding.containers.items import DECLINED, Assumptions
from solver.engines.planner.grounding.containers.sequences import SequenceOperations
from solver.engines.planner.grounding.lifting import Lifter
from solver.engines.planner.grounding.symbols import (
    Atom,
    Compound,
    GuardedList,
    GuardedSet,
    Junction,
    Sum,
    Switch,
    Symbol,
    both,
    either,
    held,
    negated,
)
from solver.values.base import Value
from solver.values.grids import Cell

_SET_METHODS = {".union()": "|", ".intersection()": "&", ".difference()": "-", ".symmetric_difference()": "^"}


class ContainerOperations(SequenceOperations):
    def __init__(self, lifter: Lifter, assumptions: Assumptions) -> None:
        super().__init__(lifter, assumptions)
        self._table: dict[tuple[str, int], Callable[..., Value]] = {
            ("[]", 2): self._item,
            (".get()", 2): self._get,
            (".get()", 3): self._get,
            ("==", 2): self.equal,
            ("!=", 2): lambda one, other: negated(self.equal(one, other)),
            ("in", 2): self._is_in,
            ("not in", 2): lambda item, whole: negated(self._is_in(item, whole)),
            **{(name, 2): partial(self._ordered, name) for name in ORDERS},
            **{(name, 2): partial(self._combined, name) for name in ("|", "&", "^")},
            ("+", 2): self._added,
            ("-", 2): self._subtracted,
            ("len", 1): self._length,
            ("list", 1): lambda items: self.list_of(self.entries(items)),
            ("set", 1): lambda items: self.set_of(self.entries(items)),
            ("sum", 1): lambda items: self.sum_of(self.entries(items)),
            ("all", 1): lambda items: both(*(either(negated(g), self.truth(x)) for g, x in self.entries(items))),
            ("any", 1): lambda items: either(*(both(g, self.truth(x)) for g, x in self.entries(items))),
            ("reversed", 1): lambda items: self.list_of(self.entries(items)[::-1]),
            ("enumerate", 1): lambda items: held(tuple(map(held, enumerate(self._items(items))))),
            ("zip", 2): self._zipped,
            ("zip", 3): self._zipped,
            ("chunks", 2): self._chunks,
            ("sorted", 1): self._sorted,
            (".count()", 2): self._count,
            (".index()", 2): self._index,
            (".find()", 2): self._find,
            (".find_all()", 2): self._find_all,
            (".join()", 2): self._join,
            (".values()", 1): partial(self._view, dict.values),
            (".items()", 1): partial(self._view, lambda shell: map(held, shell.items())),
            (".keys()", 1): partial(self._view, dict.keys),
            (".issubset()", 2): lambda one, other: self._ordered("<=", one, other) if self._is_set(one) else DECLINED,
            (".issuperset()", 2): lambda one, other: self._ordered(">=", one, other) if self._is_set(one) else DECLINED,
            (".isdisjoint()", 2): self._are_disjoint,
            ("placed on", 2): self._placed,
        }

    def applied(self, name: str, given: Sequence[Value]) -> Value:
        if name == "[,]":
            return held(tuple(given))
        if name == "{,}":
            return self.set_of([(True, each) for each in given])
        if name in _SET_METHODS and self._is_set(given[0]):
            sets = [self.set_of(self.entries(each)) for each in given[1:]]
            if len(sets) == 1 or name != ".symmetric_difference()":
                return reduce(partial(self._set_operation, _SET_METHODS[name]), sets, given[0])
        found = self._table.get((name, len(given)))
        return found(*given) if found else DECLINED

    def _set_operation(self, name: str, one: Value, other: Value) -> Value:
        lifter = self._lifter
        one, other = lifter.settled(one), lifter.settled(other)
        is_union = name == "|" and len({each.variable for each in (one, other) if isinstance(each, Switch)}) > 1
        if GuardedSet not in (type(one), type(other)) and not is_union:
            meaning = {"|": operator.or_, "&": operator.and_, "-": operator.sub, "^": operator.xor}[name]
            return lifter.lifted(meaning, one, other)
        if name != "|":
            one, other = (lifter.concrete(each) if isinstance(each, Switch) else each for each in (one, other))
        ours, theirs, combine = self.members(one), self.members(other), SET_OPERATIONS[name]
        found = {} if name == "&" else dict(ours)
        if name != "-":  # which of two equal members the result holds would depend on the state
            self._gathered((True, each) for each in (*ours, *theirs))
        for member, guard in theirs.items():
            if (made := combine(ours.get(member, False), guard)) is False:
                found.pop(member, None)
            else:
                found[member] = made
        return GuardedSet(found) if any(guard is not True for guard in found.values()) else frozenset(found)

    def _combined(self, name: str, one: Value, other: Value) -> Value:
        if all(isinstance(each, bool | Atom | Junction) for each in (one, other)):
            return SET_OPERATIONS[name](one, other)
        return self._set_operation(name, one, other) if self._is_set(one) and self._is_set(other) else DECLINED

    def _is_wide_sum(self, one: Value, other: Value) -> bool:
        """Whether two numbers are better kept as terms, than tabulated."""
        variables = {each.variable for each in (one, other) if isinstance(each, Switch | Atom)}
        is_wide = not {Sum, Junction}.isdisjoint((type(one), type(other))) or len(variables) > 1
        return is_wide and self._is_number(one) and self._is_number(other)

    def _added(self, one: Value, other: Value) -> Value:
        if self._is_wide_sum(one, other) and Switch not in (type(one), type(other)):
            return self.sum_of([(True, one), (True, other)])
        if GuardedList in (type(one), type(other)):
            opened = [each if isinstance(each, GuardedList) else self.opened(each) for each in (one, other)]
            if all(each and not (isinstance(each, Compound) and each.is_text) for each in opened):
                return GuardedList([*self.entries(opened[0]), *self.entries(opened[1])])
        if (first := self.opened(one)) and (second := self.opened(other)) and first.is_text == second.is_text:
            return held(first.shell + second.shell, first.is_text)
        return DECLINED

    def _subtracted(self, one: Value, other: Value) -> Value:
        if isinstance(one, Sum) and isinstance(other, int):
            return Sum(one.constant - other, one.terms)
        return self._combined("-", one, other) if self._is_set(one) else DECLINED

    def _placed(self, new: Value, old: Value) -> Value:
        """`operations.placed`. The old value matters only for its board, if it is a cell and the new one a pair."""
        lifter = self._lifter
        may_be_cell = isinstance(old, Switch) and any(isinstance(each, Cell) for _, each in old.cases)
        if isinstance(old, Switch) and len({type(each) for _, each in old.cases}) == 1:
            old = old.cases[0][1]
        elif isinstance(old, Symbol) and not may_be_cell:
            old = None
        is_whole = isinstance(new, Symbol) and not isinstance(new, Switch)
        if is_whole and not may_be_cell and not isinstance(old, Cell):
            return new
        return lifter.lifted(operations.placed, new, old)
