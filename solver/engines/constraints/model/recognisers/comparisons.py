"""`==`, `<`, `in` and `all_different` on unknown values."""

import operator
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from solver.base.limits import ticking
from solver.core import operations
from solver.engines.constraints.model import algebra, pieces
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
)
from solver.engines.constraints.model.recognisers.aggregates import counted, entries_of, every, some, spread, summed
from solver.engines.constraints.model.recognisers.joined_text import Joined
from solver.engines.constraints.model.runs import RunLengths
from solver.engines.constraints.model.tables import FAILED
from solver.engines.constraints.model.terms import (
    AllDifferent,
    Call,
    Cases,
    Function,
    Listing,
    Member,
    Sum,
    Term,
    View,
    span_of,
)
from solver.engines.constraints.model.varying import (
    Collected,
    Common,
    Entry,
    Filtered,
    Subset,
    Varying,
    is_set,
    members_of,
    or_else,
)
from solver.values.base import Value
from solver.values.words.lexicon import Lexicon
from solver.values.words.patterns import capitals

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

    def __init__(self, items: Items, count: Value) -> None:
        self.items = items
        super().__init__(0, [(1, term(count))])


class Sorted(Call):
    """The `sorted` of numbers, texts or cells that come and go."""

    def __init__(self, function: Function, items: Filtered | Subset) -> None:
        self.items = items
        super().__init__(function, [items], safe=True)


class _Absent:
    """Stands for an item that is filtered out. It differs from every other value."""


def all_different(entries: Iterable[Entry]) -> Value:
    parts = [algebra.single(or_else(is_in, item, _Absent())) for is_in, item in entries]
    if len(parts) <= _MOST_PAIRED and all(isinstance(part, Items | Joined) for part in parts):
        return junction(False, (negation(equal(a, b)) for a, b in combinations(parts, 2)))
    return AllDifferent(list(map(term, parts)))


def equal(left: Value, right: Value) -> Value:
    """`left == right`."""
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
    elif (isinstance(a, Common) and b == frozenset()) or (isinstance(a, pieces.CommonCount) and b == 0):
        return negation(a.as_condition)
    elif isinstance(a, Subset) and is_set(b):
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

    def occurrences(wanted: Value) -> Value:
        near = [(is_in, item) for is_in, item in entries if isinstance(item, UNKNOWN) or item == wanted]
        return summed((is_in, equal(item, wanted)) for is_in, item in near)

    counts = [(occurrences(each), n) for each, n in ticking(Counter(items).items())]
    if any(count is None for count, _ in counts):
        return None
    return algebra.both(equal(counted(entries), len(items)), *(equal(*pair) for pair in counts))


def _is_sorted(items: Value) -> bool:
    return bool(tuple(sorted(items)) == items)


def ordering(name: str, left: Value, right: Value) -> Value:
    """`left < right`, or another ordering by its name."""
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
    if pieces.is_piece(container) and not isinstance(item, UNKNOWN):
        return pieces.covers(container, item)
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
    row = item.letters() if isinstance(item, Joined) else None
    if isinstance(item, Items):
        row = list(map(algebra.single, item))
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
    """The letter's capital. FAILED if that is not one character, or may merge with the one before, as marks do."""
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
    return algebra.test(operations.in_range, item, span, safe=True)
