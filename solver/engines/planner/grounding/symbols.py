"""Values that depend on an unknown state. Any other value is concrete, and holds none of these."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from solver.values.base import Value
from solver.values.boards import Board

Cases: TypeAlias = Sequence[tuple[int, Value]]


class Symbol:
    __slots__ = ()


@dataclass(eq=False, slots=True)
class Switch(Symbol):
    """A function of one variable: a concrete value for each mask. One made under a guard covers only that."""

    variable: int
    cases: Cases


@dataclass(eq=False, slots=True)
class Atom(Symbol):
    """Whether a variable's value is in the mask, which may be negative."""

    variable: int
    mask: int

    @property
    def cases(self) -> Cases:
        return (self.mask, True), (~self.mask, False)


@dataclass(eq=False, slots=True)
class Junction(Symbol):
    is_all: bool
    parts: Sequence["Atom | Junction"]


Condition: TypeAlias = bool | Atom | Junction
Leaf: TypeAlias = Switch | Atom


@dataclass(eq=False, slots=True)
class Sum(Symbol):
    """A constant plus terms, which are conditions and integer `Switch`es."""

    constant: int
    terms: Sequence[Switch | Atom | Junction]


@dataclass(eq=False, slots=True)
class Compound(Symbol):
    """A list, a board or a dict of a known shape with symbols in it, or a text as the list of its characters.

    `family` names the state variable, if this is the whole of one.
    """

    shell: Value
    is_text: bool = False
    family: str = ""


@dataclass(eq=False, slots=True)
class GuardedSet(Symbol):
    """A set: each value that may be in it, and when."""

    entries: dict[Value, Condition]


@dataclass(eq=False, slots=True)
class GuardedList(Symbol):
    """A list of those items whose guards hold."""

    entries: Sequence[tuple[Condition, Value]]
    order: int = (
        1  # in which to look for any item. -1 suits a stack that descends, since its top is then split on anyway.
    )


@dataclass(eq=False, slots=True)
class Ragged(Symbol):
    """A list or a text of an unknown length. Each of `slots` is a variable, its mask when vacant, and else its item."""

    slots: Sequence[tuple[int, int, Value]]
    is_text: bool


def contents(shell: Value) -> Sequence[Value]:
    """The items of a list, a board or a dict."""
    if isinstance(shell, Board):
        return shell.values
    return [*shell.values()] if isinstance(shell, dict) else shell


def refilled(shell: Value, items: Iterable[Value]) -> Value:
    """A container of the same shape with other items."""
    if isinstance(shell, Board):
        return Board(shell.grid, tuple(items))
    return type(shell)(zip(shell, items, strict=True)) if isinstance(shell, dict) else tuple(items)


def held(shell: Value, is_text: bool = False) -> Value:
    """The container as a value, which is concrete if its items are."""
    if any(isinstance(item, Symbol) for item in contents(shell)):
        return Compound(shell, is_text)
    return "".join(shell) if is_text else shell


def identity(value: Value) -> Hashable:
    """Tells apart equal values that behave differently, such as 1 and true, or a cell and a pair."""
    if type(value) is int or type(value) is str:
        return value
    if isinstance(value, frozenset):
        return frozenset, frozenset(map(identity, value))
    if isinstance(value, dict):
        return dict, *map(identity, value.items())
    if isinstance(value, Board):
        return value.grid, *map(identity, value.values)
    kind: object = type(value)
    return (kind, *map(identity, value)) if isinstance(value, tuple) else (kind, value)


def varied(variable: int, cases: Iterable[tuple[int, Value]]) -> Value:
    """The simplest value with these cases."""
    merged: dict[Hashable, tuple[int, Value]] = {}
    for mask, value in cases:
        key = identity(value)
        merged[key] = (merged[key][0] | mask if key in merged else mask), value
    found = list(merged.values())
    if len(found) == 1:
        return found[0][1]
    if len(found) == 2 and all(type(value) is bool for _, value in found):
        return Atom(variable, found[0][0] if found[0][1] else found[1][0])
    return Switch(variable, found)


def negated(condition: Condition) -> Condition:
    return not condition if isinstance(condition, bool) else _opposite(condition)


def _opposite(condition: Atom | Junction) -> Atom | Junction:
    if isinstance(condition, Atom):
        return Atom(condition.variable, ~condition.mask)
    return Junction(not condition.is_all, [*map(_opposite, condition.parts)])


def joined(is_all: bool, conditions: Iterable[Condition]) -> Condition:
    """Their conjunction or disjunction, with one atom for each variable."""
    masks: dict[int, int] = {}
    others: list[Atom | Junction] = []
    for condition in conditions:
        if isinstance(condition, bool):
            if condition != is_all:
                return condition
            continue
        is_alike = isinstance(condition, Junction) and condition.is_all == is_all
        for part in condition.parts if isinstance(condition, Junction) and is_alike else (condition,):
            if isinstance(part, Junction):
                others.append(part)
            else:
                mask = masks.get(part.variable, part.mask)
                masks[part.variable] = mask & part.mask if is_all else mask | part.mask
    parts: list[Atom | Junction] = [*(Atom(*each) for each in masks.items()), *others]
    if len(parts) > 1:
        return Junction(is_all, parts)
    return parts[0] if parts else is_all


def both(*conditions: Condition) -> Condition:
    return joined(True, conditions)


def either(*conditions: Condition) -> Condition:
    return joined(False, conditions)
