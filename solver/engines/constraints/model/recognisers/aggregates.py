"""Going through an unknown list: `all`, `any`, `sum`, `min` and the like, over the items that are in."""

import operator
from collections.abc import Iterable, Sequence

from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.algebra import Entries, apply, junction, known, negation, numbers, term, truth
from solver.engines.constraints.model.recognisers.joined_text import Joined
from solver.engines.constraints.model.runs import RunLengths
from solver.engines.constraints.model.tables import FAILED
from solver.engines.constraints.model.terms import Extreme, Fixed, Function, Tabulated, View, span_of
from solver.engines.constraints.model.varying import Entry, Subset, Varying, is_collected_set, members_of, or_else
from solver.values.base import Value

_DEEPEST_CHOICE = 40


def spread(value: Value) -> Value:
    """The value as a list of known length, if it is an unknown list or text whose length never varies."""
    if isinstance(value, Joined) and (letters := value.letters()):
        return algebra.items(letters)
    if isinstance(value, View | Tabulated) and all(issubclass(kind, tuple | str) for kind in value.table.types):
        lengths = set(map(len, value.table.values))
        if len(lengths) == 1:
            return algebra.items(apply(operator.getitem, value, index, safe=True) for index in range(lengths.pop()))
    return value


def entries_of(value: Value) -> Sequence[Entry] | None:
    """The entries of an unknown list, or None if they cannot be told."""
    if isinstance(value, Varying) and value.safe:
        return value.entries
    if is_collected_set(value) and (members := members_of(value)) is not None:
        return Subset(members).entries
    found = spread(value)
    return [(True, item) for item in found] if isinstance(found, tuple | Entries) else None


def every(entries: Iterable[Entry]) -> Value:
    """`all` of the items that are in."""
    return junction(
        False,
        (truth(item) if is_in is True else algebra.either(negation(is_in), truth(item)) for is_in, item in entries),
    )


def some(entries: Iterable[Entry]) -> Value:
    """`any` of the items that are in."""
    return junction(
        True, (truth(item) if is_in is True else algebra.both(is_in, truth(item)) for is_in, item in entries)
    )


def first_present(entries: Iterable[Entry], found: Value = FAILED) -> Value | None:
    """The first item that is in, or else `found`."""
    candidates = []
    for entry in entries:
        candidates.append(entry)
        if entry[0] is True:
            break
        if len(candidates) > _DEEPEST_CHOICE:
            return None
    for is_in, item in reversed(candidates):
        found = algebra.when(is_in, item, found)
    return Fixed(None) if found is None else found


def summed(entries: Iterable[Entry]) -> Value | None:
    found = numbers(or_else(is_in, item, 0) for is_in, item in entries)
    return None if found is None else algebra.total((1, number) for number in found)


def counted(entries: Iterable[Entry]) -> Value | None:
    return summed((True, is_in) for is_in, _ in entries)


def multiplied(entries: Iterable[Entry]) -> Value | None:
    found: Value = 1
    for factor in (factors := numbers(or_else(is_in, item, 1) for is_in, item in entries)) or ():
        if (found := algebra.product(term(found), factor)) is None:
            break
    return None if factors is None else found


def run_lengths(entries: Iterable[Entry]) -> Value | None:
    marks = [algebra.settled(truth(item)) if is_in is True else FAILED for is_in, item in entries]
    return RunLengths(marks) if all(map(algebra.is_safe, marks)) else None


def extreme(choose: Function, entries: Iterable[Entry], default: Value = FAILED) -> Value | None:
    """`min` or `max` of the items that are in. One that is not counts as a number that can never be chosen."""
    entries = list(entries)
    if not (found := numbers(item for _, item in entries)):
        return None
    if all(is_in is True for is_in, _ in entries):
        return algebra.single(Extreme(choose, found))
    ends = [end for number in found for end in span_of(number)]
    never = min(ends) - 1 if choose is max else max(ends) + 1
    parts = numbers(or_else(is_in, known(number), never) for (is_in, _), number in zip(entries, found, strict=True))
    return parts and algebra.when(some((is_in, True) for is_in, _ in entries), Extreme(choose, parts), default)
