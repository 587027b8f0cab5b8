"""Recognising the comparisons and built-ins that propagate well. Each gives None for what it does not recognise."""

import operator
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations, pairwise

from solver.base.limits import ticking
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
from solver.engines.constraints.model.runs import RunLengths, Split
from solver.engines.constraints.model.tables import FAILED
from solver.engines.constraints.model.terms import (
    AllDifferent,
    Call,
    Cases,
    Extreme,
    Fixed,
    Function,
    Listing,
    Member,
    Sum,
    Tabulated,
    Term,
    View,
    span_of,
)
from solver.engines.constraints.model.varying import (
    Collected,
    Entry,
    Filtered,
    Subset,
    Varying,
    is_collected_set,
    listed,
    members_of,
    or_else,
    subset,
)
from solver.values.base import Value
from solver.values.words.lexicon import Lexicon
from solver.values.words.patterns import capitals

_MOST_CASES = 400
_MOST_COUNTED = 40
_DEEPEST_CHOICE = 40
_MOST_PAIRED = 40  # lists that must all differ
_MOST_PLACED = 2000  # entries of a filtered list, times the places in it that each may take
_ORDERINGS = {  # each with the limits of `left - right`
    "<": (operator.lt, None, -1),
    "<=": (operator.le, None, 0),
    ">": (operator.gt, 1, None),
    ">=": (operator.ge, 0, None),
}


class Variety(Sum):
    """How many different values a list of known length has."""

    def __init__(self, collected: Collected) -> None:
        self.items = collected.items
        count: Value = Call(len, [collected], span=(1, len(self.items)))
        if all(isinstance(item, View) and item.table.variety <= _MOST_COUNTED for item in self.items):
            values = dict.fromkeys(value for item in self.items for value in item.table.positions)
            count = summed((True, contains(value, self.items)) for value in values)
        elif len(self.items) <= _MOST_COUNTED:
            count = summed((True, is_new) for is_new in _firsts(self.items))
        super().__init__(0, [(1, term(count))])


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


class Sorted(Call):
    """The `sorted` of numbers or texts that come and go."""

    def __init__(self, function: Function, items: Filtered | Subset) -> None:
        self.items = items
        super().__init__(function, [items], safe=True)


def _join(*texts: str) -> str:
    return "".join(texts)


class Joined(Call):
    """Texts, each known or a view, end to end."""

    def __init__(self, texts: Sequence[Value]) -> None:
        self.texts = texts
        super().__init__(_join, list(map(term, texts)), safe=True)

    def letters(self) -> list[Value] | None:
        """Its characters, if each view is exactly one."""
        if any(isinstance(text, View) and apply(len, text, safe=True) != 1 for text in self.texts):
            return None
        return [letter for text in self.texts for letter in ([text] if isinstance(text, View) else text)]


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
    """What going through an unknown list gives."""
    if isinstance(value, Varying) and value.safe:
        return value.entries
    if is_collected_set(value) and (members := members_of(value)) is not None:
        return Subset(members).entries
    found = spread(value)
    return [(True, item) for item in found] if isinstance(found, tuple | Entries) else None


def every(entries: Iterable[Entry]) -> Value:
    return junction(
        False,
        (truth(item) if is_in is True else algebra.either(negation(is_in), truth(item)) for is_in, item in entries),
    )


def some(entries: Iterable[Entry]) -> Value:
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


class _Absent:
    """Differs from every other value."""


def all_different(entries: Iterable[Entry]) -> Value:
    parts = [_single(or_else(is_in, item, _Absent())) for is_in, item in entries]
    if len(parts) <= _MOST_PAIRED and all(isinstance(part, Items | Joined) for part in parts):
        return junction(False, (negation(equal(a, b)) for a, b in combinations(parts, 2)))
    return AllDifferent(list(map(term, parts)))


def multiplied(entries: Iterable[Entry]) -> Value | None:
    found: Value = 1
    for factor in (factors := numbers(or_else(is_in, item, 1) for is_in, item in entries)) or ():
        if (found := algebra.product(term(found), factor)) is None:
            break
    return None if factors is None else found


def run_lengths(entries: Iterable[Entry]) -> Value | None:
    marks = [algebra.settled(truth(item)) if is_in is True else FAILED for is_in, item in entries]
    return RunLengths(marks) if all(map(algebra.is_safe, marks)) else None


def _single(value: Value) -> Value:
    """A view, if the value depends on one variable only."""
    is_single = isinstance(value, UNKNOWN) and type(value) is not View and len(term(value).variables) == 1
    return algebra.computed(value) if is_single else value


def extreme(choose: Function, entries: Iterable[Entry], default: Value = FAILED) -> Value | None:
    """`min` or `max`. An item that is filtered out counts as a number that can never be chosen."""
    entries = list(entries)
    if not (found := numbers(item for _, item in entries)):
        return None
    if all(is_in is True for is_in, _ in entries):
        return _single(Extreme(choose, found))
    ends = [end for number in found for end in span_of(number)]
    never = min(ends) - 1 if choose is max else max(ends) + 1
    parts = numbers(or_else(is_in, known(number), never) for (is_in, _), number in zip(entries, found, strict=True))
    return parts and algebra.when(some((is_in, True) for is_in, _ in entries), Extreme(choose, parts), default)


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


def built_in(name: str, function: Function, arguments: Sequence[Value]) -> Value | None:
    first = arguments[0]
    if len(arguments) > 1:
        return OVER_ENTRIES[name]([(True, each) for each in arguments]) if name in ("min", "max") else None
    if name == "len" and isinstance(first, Varying | RunLengths) and first.safe:
        return first.length()
    if name == "len" and is_collected_set(first):
        return Variety(first)
    if name == "set" and isinstance(first, Filtered | Subset) and first.members is not None:
        return subset(first.members)
    if name in OVER_ENTRIES and not isinstance(first, View) and (entries := entries_of(first)) is not None:
        return OVER_ENTRIES[name](entries)
    if name == "all" and type(first) is Call and first.function is algebra.pack:
        return every((True, known(part)) for part in first.parts)
    if name in ("set", "sorted") and isinstance(first, Items):
        return Collected(function, first, name == "set")
    if name == "sorted" and isinstance(first, Filtered | Subset):
        return Sorted(function, first) if {*map(type, first.members or ())} in ({int}, {str}) else None
    if name == "counter" and isinstance(first, Items):
        return Occurrences(function, first)
    if name == "abs" and not isinstance(first, View) and (number := numbers([first])):
        return algebra.magnitude(number[0])
    if name == "int" and isinstance(first, Joined):
        return _decimal(first)
    if name == "int" and (number := numbers([first])):
        return algebra.total([(1, number[0])])
    return None


def _decimal(text: Joined) -> Value | None:
    letters = text.letters()
    digits = numbers(apply(int, letter) for letter in letters) if letters and len(letters) < 1000 else None
    return digits and algebra.total((10**power, digit) for power, digit in enumerate(reversed(digits)))


def joined(texts: Sequence[Value]) -> Value | None:
    if all(text.table.types == {str} if isinstance(text, View) else type(text) is str for text in texts):
        return _single(Joined(texts)) if any(isinstance(text, View) for text in texts) else "".join(texts)
    return None


def text_method(name: str, function: Function, text: Joined, arguments: Sequence[Value]) -> Value | None:
    """The methods that go through a text one character at a time."""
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


def equal(left: Value, right: Value) -> Value:
    if type(left) is View and not isinstance(right, UNKNOWN):
        return apply(operator.eq, left, right, safe=True)
    left, right = algebra.settled(left), algebra.settled(right)
    if algebra.is_safe(left) and algebra.is_safe(right):
        for a, b in ((left, right), (right, left)):
            if isinstance(a, UNKNOWN) and (found := _equal(a, b)) is not None:
                return found
    elif isinstance(left, Cases) and not isinstance(right, UNKNOWN) and right is not FAILED:
        return algebra.in_each_case(left, lambda branch: equal(branch, right))
    return algebra.test(operator.eq, left, right, safe=True)


def _equal(a: Value, b: Value) -> Value | None:
    if isinstance(a, Items):
        if isinstance(b, View) and all(issubclass(kind, tuple) for kind in b.table.types):
            b = spread(b)
        if isinstance(b, tuple):
            return len(a) == len(b) and junction(False, map(equal, a, b))
    elif isinstance(a, Joined) and type(b) is str and (letters := a.letters()):
        return len(letters) == len(b) and junction(False, map(equal, letters, b))
    elif isinstance(a, Joined) and isinstance(b, Joined):
        if (letters := a.letters()) and (others := b.letters()):
            return len(letters) == len(others) and junction(False, map(equal, letters, others))
    elif isinstance(a, RunLengths) and type(b) is tuple:
        return a.equal(b)
    elif isinstance(a, Filtered) and type(b) in (tuple, Items):
        return _has_items(a, b)
    elif isinstance(a, Subset) and (type(b) in (frozenset, Subset) or is_collected_set(b)):
        if (members := members_of(b)) is not None:
            return junction(False, (equal(a.has(each), members.get(each, False)) for each in {**a.members, **members}))
    elif isinstance(a, Variety) and type(b) is int and b == len(a.items):
        return all_different((True, item) for item in a.items)
    elif isinstance(a, Collected) and type(b) is (frozenset if a.is_set else tuple):
        if len(set(b)) == len(b) == len(a.items) and (a.is_set or apply(_is_sorted, b) is True):
            inside = [contains(item, b) for item in a.items]
            return algebra.both(*inside, all_different((True, item) for item in a.items))
        if a.is_set:
            return _equal(Subset(members), b) if (members := members_of(a)) is not None else None
        return _has_counts([(True, item) for item in a.items], tuple(b))
    elif isinstance(a, Sorted) and type(b) is tuple:
        return _has_counts(a.items.entries, b)
    elif isinstance(a, Cases) and (isinstance(b, View) or not isinstance(b, UNKNOWN)):
        return algebra.in_each_case(a, lambda branch: equal(branch, b))
    elif isinstance(a, View) and not isinstance(b, UNKNOWN):
        return apply(operator.eq, a, b, safe=True)
    elif isinstance(a, Term) and a.boolean and type(b) is bool:
        return a if b else negation(a)
    elif isinstance(a, Term) and a.span and term(b).span and not (isinstance(a, View) and isinstance(b, Cases)):
        return algebra.within(algebra.total([(1, a), (-1, term(b))]), 0, 0)
    return None


def _has_items(filtered: Filtered, items: Sequence[Value]) -> Value | None:
    """Whether the entries that are in are these items, in order."""
    entries = filtered.entries
    if len(entries) * len(items) > _MOST_PLACED:
        return None
    conditions = [equal(filtered.length(), len(items))]
    if offered := numbers(item for _, item in entries):  # implied, but it may tell how large a region can be
        low, high = min(span_of(each)[0] for each in offered), max(span_of(each)[1] for each in offered)
        conditions += [algebra.within(wanted, low, high) for wanted in items if term(wanted).span]
    for at, (is_in, item) in enumerate(entries):
        before = counted(entries[:at]) if len(items) > 1 else 0
        for place, wanted in enumerate(items):
            conditions.append(every([(algebra.both(is_in, equal(before, place)), equal(item, wanted))]))
    return junction(False, conditions)


def _has_counts(entries: Sequence[Entry], items: Sequence[Value]) -> Value:
    """Whether the entries that are in, when sorted, are these items."""
    if apply(_is_sorted, items) is not True:
        return False
    counts = [(summed((is_in, equal(item, each)) for is_in, item in entries), n) for each, n in Counter(items).items()]
    if any(count is None for count, _ in counts):
        return None
    return algebra.both(equal(counted(entries), len(items)), *(equal(*pair) for pair in counts))


def _is_sorted(items: Value) -> bool:
    return bool(tuple(sorted(items)) == items)


def ordering(name: str, left: Value, right: Value) -> Value:
    compare, low, high = _ORDERINGS[name]
    if len({*term(left).variables, *term(right).variables}) > 1 and (pair := numbers([left, right])):
        return algebra.within(algebra.total(zip((1, -1), pair, strict=True)), low, high)
    is_lists = all(type(each) in (tuple, Items) and len(each) <= _MOST_PAIRED for each in (left, right))
    if is_lists and numbers([*left, *right]):  # the first items that differ decide
        same, ways = list[Value](), list[Value]()
        for a, b in zip(left, right, strict=False):
            ways.append(algebra.both(*same, ordering(name[0], a, b)))
            same.append(equal(a, b))
        return algebra.either(*ways, algebra.both(*same, compare(len(left), len(right))))
    return algebra.test(compare, left, right)


def _is_in(item: Value, container: Value) -> bool:
    return item in container


def contains(item: Value, container: Value, listings: dict[Value, Value] | None = None) -> Value:
    """`item in container`. `listings` keeps the index of each container, for its next use."""
    item = algebra.settled(item)
    if not algebra.is_safe(item) or container is FAILED:
        return algebra.test(_is_in, item, container)
    if isinstance(container, Entries):
        container = frozenset(container)
    if isinstance(container, Varying) and not isinstance(item, UNKNOWN) and (is_in := container.has(item)) is not None:
        return is_in
    if isinstance(container, Joined) and type(item) is str and item and (letters := container.letters()):
        windows = (letters[at : at + len(item)] for at in range(len(letters) - len(item) + 1))
        return junction(True, (junction(False, map(equal, window, item)) for window in windows))
    listed_in = container.items if isinstance(container, Collected) and container.safe else container
    if isinstance(listed_in, Items | Varying) and (entries := entries_of(listed_in)) is not None:
        return some((is_in, equal(item, each)) for is_in, each in entries)
    is_collection = type(container) in (tuple, frozenset) or isinstance(container, dict)
    if isinstance(container, UNKNOWN) or not isinstance(item, UNKNOWN):
        return algebra.test(_is_in, item, container)
    row = item.letters() if isinstance(item, Joined) else list(map(_single, item)) if isinstance(item, Items) else None
    if row and all(isinstance(each, View) or not isinstance(each, UNKNOWN) for each in row):
        if isinstance(item, Joined) and isinstance(container, Lexicon):
            row = [apply(_capital, letter, safe=True) for letter in row]
            is_collection = all(map(algebra.is_safe, row))
        if is_collection:
            listing = _listing(container, str if isinstance(item, Joined) else tuple, len(row), listings)
            return bool(listing.rows) and Member([term(known(each)) for each in row], listing)
    if type(container) is tuple and len(container) > 8:
        container = frozenset(container)
    return algebra.test(_is_in, item, container, safe=is_collection)


def _capital(letter: str) -> Value:
    """FAILED if its capital is not one character, or may merge with the one before: a mark or a jamo."""
    found = capitals(letter)
    is_whole = len(found) == 1 and unicodedata.category(found)[0] != "M" and not "\u1160" <= found <= "\u11ff"
    return found if is_whole else FAILED


def _listing(container: Value, kind: type[Value], length: int, listings: dict[Value, Value] | None) -> Listing:
    listings, key = {} if listings is None else listings, (id(container), kind, length)
    if key not in listings:
        rows = [row for row in ticking(container) if isinstance(row, kind) and len(row) == length]
        listings[key] = Listing(rows), container
    found: Listing = listings[key][0]
    return found


def in_range(item: Value, span: range) -> Value:
    if span.step == 1 and isinstance(item, Term) and (number := numbers([item])):
        return algebra.within(known(number[0]), span.start, span.stop - 1)
    return algebra.test(_is_in_range, item, span, safe=True)


def _is_in_range(item: Value, span: range) -> bool:
    return isinstance(item, int) and int(item) in span
