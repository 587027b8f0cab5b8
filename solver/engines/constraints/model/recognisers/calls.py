"""Calls of built-ins and methods on unknown values."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise

from solver.core.attributes import attribute
from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.algebra import (
    UNKNOWN,
    Entries,
    Items,
    apply,
    junction,
    known,
    negation,
    numbers,
    term,
    truth,
)
from solver.engines.constraints.model.recognisers.aggregates import (
    counted,
    entries_of,
    every,
    extreme,
    first_present,
    multiplied,
    run_lengths,
    some,
    summed,
)
from solver.engines.constraints.model.recognisers.comparisons import (
    Sorted,
    Variety,
    all_different,
    contains,
    equal,
    ordering,
)
from solver.engines.constraints.model.recognisers.joined_text import Joined, decimal, joined
from solver.engines.constraints.model.runs import RunLengths, Split
from solver.engines.constraints.model.terms import Call, Extreme, Function, Tabulated, Term, View, span_of
from solver.engines.constraints.model.varying import (
    Collected,
    Entry,
    Filtered,
    Subset,
    Varying,
    is_collected_set,
    listed,
    subset,
)
from solver.values.base import Value
from solver.values.shapes import is_cell

_MOST_CASES = 400
_MOST_COUNTED = 40
# The built-ins that take one list.
OVER_ENTRIES: dict[str, Callable[[Iterable[Entry]], Value]] = {
    "all": every,
    "any": some,
    "sum": summed,
    "len": counted,
    "all_different": all_different,
    "min": partial(extreme, min),
    "max": partial(extreme, max),
    "list": listed,
    "prod": multiplied,
    "run_lengths": run_lengths,
}


class Occurrences(Call):
    """The `counter` of a list of known length."""

    def __init__(self, function: Function, items: Items) -> None:
        self.items = items
        super().__init__(function, [term(items)], safe=True)

    def get(self, key: Value, default: Value) -> Value:
        count = method("count", self.items, [key])
        if count is None or (type(default) is int and default == 0):
            return count
        return algebra.when(truth(count), count, default)


def built_in(name: str, function: Function, arguments: Sequence[Value]) -> Value | None:
    """A better term for a call of a built-in, or None."""
    first = arguments[0]
    if len(arguments) > 1:
        return OVER_ENTRIES[name]([(True, each) for each in arguments]) if name in ("min", "max") else None
    if name == "len" and isinstance(first, Varying | RunLengths) and first.safe:
        return first.length()
    if name == "len" and is_collected_set(first):
        return _variety(first)
    if name == "set" and isinstance(first, Filtered | Subset) and first.members is not None:
        return subset(first.members)
    if name in OVER_ENTRIES and not isinstance(first, View) and (entries := entries_of(first)) is not None:
        return OVER_ENTRIES[name](entries)
    if name == "all" and type(first) is Call and first.function is algebra.pack:
        return every((True, known(part)) for part in first.parts)
    if name in ("set", "sorted") and isinstance(first, Items):
        return Collected(function, first, name == "set")
    if name == "sorted" and isinstance(first, Filtered | Subset):
        members = first.members or ()
        can_be_sorted = {*map(type, members)} in ({int}, {str}) or (members and all(map(is_cell, members)))
        return Sorted(function, first) if can_be_sorted else None
    if name == "counter" and isinstance(first, Items):
        return Occurrences(function, first)
    if name == "abs" and not isinstance(first, View) and (number := numbers([first])):
        return algebra.magnitude(number[0])
    if name == "int" and isinstance(first, Joined):
        return decimal(first)
    if name == "int" and (number := numbers([first])):
        return algebra.total([(1, number[0])])
    return None


def _variety(collected: Collected) -> Variety:
    items = collected.items
    if all(isinstance(item, View) and item.table.variety <= _MOST_COUNTED for item in items):
        values = dict.fromkeys(value for item in items for value in item.table.positions)
        return Variety(items, summed((True, contains(value, items)) for value in values))
    if len(items) <= _MOST_COUNTED:
        return Variety(items, summed((True, is_new) for is_new in _firsts(items)))
    return Variety(items, Call(len, [collected], span=(1, len(items))))


def _firsts(items: Sequence[Value]) -> list[Value]:
    """For each item, whether none before it is equal to it."""
    rises = [_rise(term(a), term(b)) for a, b in pairwise(items)]
    if all(rise is not None for rise in rises):  # as running maxima do
        return [True, *rises]
    return [junction(False, (negation(equal(each, item)) for each in items[:at])) for at, item in enumerate(items)]


def _rise(before: Term, after: Term) -> Value | None:
    """Whether a number is above the one before, if it is never below."""
    if not before.span or not after.span:
        return None
    if isinstance(after, Extreme) and after.choose is max and len(after.parts) == 2:
        first, second = map(known, after.parts)
        if first is known(before):
            return ordering(">", second, first)
    gain = term(algebra.total([(1, after), (-1, before)]))
    return algebra.within(known(gain), 1, None) if span_of(gain)[0] >= 0 else None


def text_method(name: str, function: Function, text: Joined, arguments: Sequence[Value]) -> Value | None:
    """A better term for a method that goes through a text one character at a time, or None."""
    if not all(type(each) is str and len(each) == 1 for each in arguments) or not (letters := text.letters()):
        return None
    match name, arguments:
        case "split", [] | [_]:
            return Split(function, text, letters, arguments)
        case "replace", [_, _]:
            return joined([apply(str.replace, letter, *arguments, safe=True) for letter in letters])
        case "count", [wanted]:
            return summed((True, equal(letter, wanted)) for letter in letters)
    return None


def method(name: str, owner: Value, arguments: Sequence[Value]) -> Value | None:
    """A better term for a call of a method, or None."""
    if name == "join" and type(owner) is str and len(arguments) == 1 and isinstance(arguments[0], Items):
        return joined([part for item in arguments[0] for part in (owner, item)][1:])
    if name == "count" and len(arguments) == 1 and isinstance(owner, Items | Filtered):
        wanted, entries = algebra.settled(arguments[0]), entries_of(owner)
        if entries is not None and algebra.is_safe(wanted):
            return summed((is_in, equal(item, wanted)) for is_in, item in entries)
    if name == "index" and len(arguments) == 1 and isinstance(owner, Items) and algebra.is_safe(arguments[0]):
        return first_present((equal(item, arguments[0]), at) for at, item in enumerate(owner))
    if isinstance(owner, Entries | Occurrences) and name == "get" and 1 <= len(arguments) <= 2:
        key, default = (*map(algebra.settled, arguments), None)[:2]
        if algebra.is_safe(default) and isinstance(owner, Occurrences):
            return owner.get(key, default)
        if algebra.is_safe(default):
            return for_each_value(key, lambda each: attribute(owner, name)(each, default))
    return None


def for_each_value(index: Value, function: Function) -> Value | None:
    """`function(index)`, as a case for each value that the index can have."""
    index = algebra.computed(index)
    if not isinstance(index, UNKNOWN):
        return apply(function, index)
    if not isinstance(index, View | Tabulated) or len((classes := index.table.classes).positions) > _MOST_CASES:
        return None
    number = View(index.variable, classes) if isinstance(index, View) else Tabulated(index.parts, classes)
    return algebra.cases(
        (algebra.test(operator.eq, number, each, safe=True), apply(function, index.table.values[positions[0]]))
        for each, positions in classes.positions.items()
    )
