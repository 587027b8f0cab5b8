"""Lists and sets whose members depend on the variables."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from solver.base.limits import tick
from solver.engines.constraints.model import algebra, pieces
from solver.engines.constraints.model.algebra import UNKNOWN, Items, apply, term
from solver.engines.constraints.model.tables import FAILED, identity, lazy
from solver.engines.constraints.model.terms import Call, Function, Term, View
from solver.values.base import Value, ordered

Entry = tuple[Value, Value]  # whether a comprehension's filters let an item through, and the item
_MOST_VALUES = 1000  # of one unknown member
_MOST_ENTRIES = 64  # of a list that one variable chooses


class Varying(Call):
    """A list or set whose length depends on the variables. Going through it gives those of `entries` that are in."""

    entries: Sequence[Entry]

    def length(self) -> Value | None:
        found = algebra.numbers(is_in for is_in, _ in self.entries)
        return None if found is None else algebra.total((1, number) for number in found)

    def has(self, item: Value) -> Value | None:
        """Whether a known item is in it, if that can be told without going through it."""
        return None

    @lazy
    def as_condition(self) -> Value:
        return algebra.either(*(is_in for is_in, _ in self.entries)) if self.safe else None


def _present(*pairs: Value) -> Value:
    return tuple([item for is_in, item in zip(pairs[::2], pairs[1::2], strict=True) if is_in])


def or_else(is_in: Value, item: Value, otherwise: Value) -> Value:
    """The item where it is in, and elsewhere `otherwise`."""
    return item if is_in is True else algebra.when(is_in, item, otherwise)


class Filtered(Varying):
    """A list whose items each have a condition."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        guarded = ((is_in, item if algebra.is_safe(item) else or_else(is_in, item, 0)) for is_in, item in entries)
        super().__init__(_present, [term(algebra.settled(part)) for pair in guarded for part in pair], safe=True)

    @lazy
    def members(self) -> Mapping[Value, Value] | None:
        return _merged(self.entries) if self.safe else None

    def has(self, item: Value) -> Value | None:
        return None if self.members is None else self.members.get(item, False)


def _chosen(members: Sequence[Value], *are_in: bool) -> Value:
    return frozenset([member for member, is_in in zip(members, are_in, strict=True) if is_in])


class Subset(Varying):
    """A set of some of a few known values, each with its condition."""

    def __init__(self, members: Mapping[Value, Value]) -> None:
        self.members = members
        self.entries = [(members[member], member) for member in ordered(members)]
        super().__init__(_chosen, [term(tuple(members)), *map(term, members.values())], safe=True)

    def has(self, item: Value) -> Value:
        return self.members.get(item, False)


class Common(Subset):
    """`a & b` of two pieces. Mostly all that matters is whether it is empty, so its members are made when needed."""

    def __init__(self, overlap: pieces.Overlap) -> None:
        self._overlap = self.as_condition = overlap
        Call.__init__(self, operator.and_, overlap.parts, safe=True)

    @lazy
    def members(self) -> Mapping[Value, Value]:
        return self._overlap.by_member()

    @lazy
    def entries(self) -> Sequence[Entry]:
        return [(is_in, member) for member, is_in in self.members.items()]

    def length(self) -> Value:
        return pieces.CommonCount(super().length(), self._overlap)


class Collected(Call):
    """The `set` or `sorted` of a list of known length."""

    def __init__(self, function: Function, items: Items, is_set: bool) -> None:
        self.items, self.is_set = items, is_set
        super().__init__(function, [term(items)], safe=is_set or _can_be_sorted(items))


def _can_be_sorted(items: Items) -> bool:
    are_lists = all(pieces.is_piece(item) and item.table.types == {tuple} for item in items)
    return are_lists or all(term(item).span for item in items)


def listed(entries: Iterable[Entry]) -> Value:
    """A list of the entries that are in."""
    found = list(entries)
    return algebra.items(item for _, item in found) if all(is_in is True for is_in, _ in found) else Filtered(found)


def subset(members: Mapping[Value, Value]) -> Value:
    members = {member: is_in for member, is_in in members.items() if is_in is not False}
    return Subset(members) if any(isinstance(is_in, Term) for is_in in members.values()) else frozenset(members)


def values_of(view: View) -> Iterable[tuple[Value, Value]]:
    """Each value that a view can have, after the condition that it has it."""
    classes = view.table.classes
    for number, positions in classes.positions.items():
        yield apply(operator.eq, View(view.variable, classes), number, safe=True), view.table.values[positions[0]]


def _merged(entries: Iterable[Entry]) -> dict[Value, Value] | None:
    ways: dict[Value, tuple[Value, list[Value]]] = {}
    for is_in, item in entries:
        tick()
        item = algebra.single(item)
        if isinstance(item, UNKNOWN) and not (isinstance(item, View) and item.table.variety <= _MOST_VALUES):
            return None
        for is_it, value in values_of(item) if isinstance(item, View) else [(True, item)]:
            first, conditions = ways.setdefault(value, (value, []))
            if first is not value and (type(first) is not type(value) or repr(first) != repr(value)):
                return None  # equal but not alike, as 1 and true are
            conditions.append(is_in if is_it is True else algebra.both(is_in, is_it))
    found = {value: algebra.settled(algebra.either(*conditions)) for value, (_, conditions) in ways.items()}
    found = {value: is_in for value, is_in in found.items() if is_in is not False and value is not FAILED}
    return found if all(map(algebra.is_safe, found.values())) else None


def members_of(collection: Value) -> Mapping[Value, Value] | None:
    """The values that a list or set may hold, each with a safe condition for its being there."""
    if isinstance(collection, Filtered | Subset):
        return collection.members
    if pieces.is_piece(collection):
        return pieces.members_of_piece(collection)
    if isinstance(collection, Collected) and collection.safe:
        collection = collection.items
    return _merged((True, item) for item in collection) if type(collection) in (tuple, frozenset, Items) else None


def chosen_entries(view: View) -> Sequence[Entry] | None:
    """The entries of a short list that a variable chooses, such as `ways[piece[c]]`."""
    if view.table.types != {tuple} or view.table.variety > _MOST_ENTRIES:
        return None
    entries: list[Entry] = []
    for index in range(max(map(len, view.table.values))):
        items = {identity(row[index]): row[index] for row in view.table.values if index < len(row)}
        entries += [(apply(_has_at, view, index, item, safe=True), item) for item in items.values()]
        if len(entries) > _MOST_ENTRIES:
            return None
    return entries


def _has_at(row: Sequence[Value], index: int, item: Value) -> bool:
    return index < len(row) and identity(row[index]) == identity(item)


def _only_first(first: Value, *others: Value) -> Value:
    return algebra.both(first, *map(algebra.negation, others))


_SET_OPERATORS: dict[str, Function] = {
    "|": algebra.either,
    "&": algebra.both,
    "-": _only_first,
}


def is_set(value: Value) -> bool:
    return isinstance(value, Subset | frozenset) or is_collected_set(value) or pieces.is_set_piece(value)


def _reads_one_piece(operands: Sequence[Value]) -> bool:
    """Whether an operation on them is best computed for each value of one variable."""
    has_piece = any(map(pieces.is_piece, operands))
    return has_piece and len({variable for each in operands for variable in term(each).variables}) == 1


def combined(name: str, *sets: Value) -> Value | None:
    """The sets joined from the left by `|`, `&` or `-`. Any but the first may be a list."""
    if not is_set(sets[0]) or _reads_one_piece(sets):
        return None
    are_two_pieces = len(sets) == 2 and all(map(pieces.is_set_piece, sets))
    if name == "&" and are_two_pieces and sets[0].table.member_type is sets[1].table.member_type:
        found = pieces.overlap(*sets)
        return Common(found) if found else frozenset()
    each_members = [members for each in sets if (members := members_of(each)) is not None]
    if len(each_members) < len(sets) or _merged((True, each) for members in each_members for each in members) is None:
        return None
    return subset(
        {
            member: _SET_OPERATORS[name](*(members.get(member, False) for members in each_members))
            for member in dict.fromkeys(chain.from_iterable(each_members))
        }
    )


def are_disjoint(left: Value, right: Value) -> Value | None:
    """`left.isdisjoint(right)`."""
    if not is_set(left) or _reads_one_piece([left, right]):
        return None
    if pieces.is_piece(left) and pieces.is_piece(right):
        return algebra.negation(pieces.overlap(left, right))
    ours, theirs = members_of(left), members_of(right)
    if ours is None or theirs is None:
        return None
    return algebra.negation(
        algebra.either(*(algebra.both(ours[each], theirs[each]) for each in ours if each in theirs))
    )


def is_subset(left: Value, right: Value) -> Value | None:
    """Whether each member of one list or set is in another."""
    if _reads_one_piece([left, right]) or (ours := members_of(left)) is None or (theirs := members_of(right)) is None:
        return None
    return algebra.both(*(algebra.either(algebra.negation(ours[each]), theirs.get(each, False)) for each in ours))


def is_collected_set(value: Value) -> bool:
    return isinstance(value, Collected) and value.is_set
