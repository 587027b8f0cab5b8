"""The operations that need not look at all of a container, and so need not split on all of it.

Each one that is not here, or that declines its arguments, is left to `Lifter.lifted`.
"""

import operator
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial, reduce
from typing import Protocol, TypeAlias

from solver.base.errors import PuzzleError
from solver.core import operations
from solver.core.table import OPERATIONS
from solver.engines.planner.grounding.branching import TooLarge
from solver.engines.planner.grounding.lifting import Lifter
from solver.engines.planner.grounding.symbols import (
    Atom,
    Condition,
    Holder,
    Junction,
    Members,
    Picked,
    Sum,
    Symbol,
    Varied,
    both,
    contents,
    either,
    held,
    identity,
    joined,
    negated,
    varied,
)
from solver.engines.planner.task import CannotPlan, bits
from solver.values.base import Dict, Value, is_pair, ordered
from solver.values.boards import Board
from solver.values.directions import Direction
from solver.values.grids import Cell

Entries: TypeAlias = Sequence[tuple[Condition, Value]]
DECLINED: Value = object()
MOST_ITEMS = 20_000
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SET_OPERATIONS: dict[str, Callable[[Condition, Condition], Condition]] = {
    "|": either,
    "&": both,
    "-": lambda a, b: both(a, negated(b)),
    "^": lambda a, b: either(both(a, negated(b)), both(negated(a), b)),
}
_SET_METHODS = {".union()": "|", ".intersection()": "&", ".difference()": "-", ".symmetric_difference()": "^"}


class Knowledge(Protocol):
    """What the grounding takes for granted of a state variable's items, and proves afterwards."""

    def places(self, family: str, value: Value) -> int | None:
        """Splits on which of the items have the value, and gives those. None if there are too many ways."""

    def split_like(self, guards: Sequence[Condition]) -> None:
        """Does the same, if the guards ask just that."""

    def stock(self, family: str) -> Sequence[Value] | None:
        """The items in some order, if the moves seem only to rearrange them."""


def _is_list(value: Value) -> bool:
    return isinstance(value, tuple) and not isinstance(value, Cell)


def is_text(value: Value) -> bool:
    return isinstance(value, str) and not isinstance(value, Direction)


def in_order(items: Collection[Value]) -> list[Value] | None:
    """As `sorted` has them, if they are of one simple kind. Any of them are then sorted in that same order."""
    kinds = {*map(type, items)}
    is_simple = kinds <= {int} or kinds <= {str} or (len(kinds) == 1 and all(map(is_pair, items)))
    return [*OPERATIONS["sorted"].run(tuple(items))] if is_simple else None  # type: ignore[misc]


class Containers:
    def __init__(self, lifter: Lifter, knowledge: Knowledge) -> None:
        self._lifter = lifter
        self._knowledge = knowledge
        self._table: dict[tuple[str, int], Callable[..., Value]] = {
            ("[]", 2): self._item,
            (".get()", 2): self._get,
            (".get()", 3): self._get,
            ("==", 2): self.equal,
            ("!=", 2): lambda one, other: negated(self.equal(one, other)),
            ("in", 2): self._is_in,
            ("not in", 2): lambda item, whole: negated(self._is_in(item, whole)),
            **{(name, 2): partial(self._ordered, name) for name in _ORDERS},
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

    def _are_all(self, value: Value, test: Callable[[Value], bool]) -> bool:
        if isinstance(value, Varied):
            return all(test(each) for _, each in self._lifter.cases(value))
        return not isinstance(value, Symbol) and test(value)

    def _is_set(self, value: Value) -> bool:
        return isinstance(value, Members) or self._are_all(value, lambda each: isinstance(each, frozenset))

    def _is_number(self, value: Value) -> bool:
        return isinstance(value, Sum | Atom | Junction) or self._are_all(value, lambda each: isinstance(each, int))

    def opened(self, value: Value) -> Holder | None:
        """A list or a text of a known length, item by item."""
        value = self._lifter.settled(value)
        if isinstance(value, Holder):
            return value if isinstance(value.shell, tuple) else None
        for test in (_is_list, is_text):
            if not self._are_all(value, test):
                continue
            if not isinstance(value, Varied):
                return Holder(tuple(value), test is is_text)
            cases = self._lifter.cases(value)
            if len({len(each) for _, each in cases}) == 1:
                self._lifter.spend(len(cases) * len(cases[0][1]))
                items = (varied(value.variable, ((m, v[at]) for m, v in cases)) for at in range(len(cases[0][1])))
                return Holder(tuple(items), test is is_text)
        return None

    def entries(self, value: Value) -> Entries:
        """What a loop goes through: each item that may be there, and when."""
        lifter = self._lifter
        match value := lifter.settled(value):
            case Holder(shell):
                return [(True, item) for item in shell]
            case Members(members):
                found: Entries = [(members[member], member) for member in ordered(members)]
            case Picked(found):
                pass
            case Varied() if opened := self.opened(lifter.lifted(operations.listed, value)):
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
        self._knowledge.split_like([guard for guard, _ in entries])
        if all(guard is True for guard, _ in entries):
            return held(tuple(item for _, item in entries))
        return Picked(entries)

    def set_of(self, entries: Entries) -> Value:
        lifter = self._lifter
        self._knowledge.split_like([guard for guard, _ in entries])
        leaves = lifter.leaves(Picked(entries))
        if (first := next(leaves, None)) is None or all(leaf.variable == first.variable for leaf in leaves):
            return lifter.lifted(frozenset, Picked(entries))
        found: list[tuple[Condition, Value]] = []
        for guard, item in entries:
            for each in lifter.supposing(guard, partial(lifter.single, item)) or (
                [lifter.single(item)] if lifter.concrete(guard) else []
            ):
                if isinstance(each, Varied | Atom):
                    found += [(both(guard, Atom(each.variable, mask)), value) for mask, value in lifter.cases(each)]
                else:
                    found.append((guard, each))
        return Members(self._gathered(found))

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
        """Of a set."""
        if isinstance(value := self._lifter.settled(value), Varied):
            cases = self._lifter.cases(value)
            return self._gathered((Atom(value.variable, mask), member) for mask, each in cases for member in each)
        return value.entries if isinstance(value, Members) else dict.fromkeys(value, True)

    def sum_of(self, entries: Entries) -> Value:
        lifter, constant, terms = self._lifter, 0, list[Varied | Atom | Junction]()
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
            elif isinstance(item, Varied | Atom | Junction):
                terms.append(item)
            else:
                constant += item
        return Sum(constant, terms) if terms else constant

    def _term(self, guard: Condition, item: Value) -> Value:
        """The item where the guard holds, and elsewhere 0."""
        lifter = self._lifter
        if isinstance(item, Atom | Junction) or (isinstance(item, int) and item in (0, 1)):
            return both(guard, item if isinstance(item, Symbol) else bool(item))
        return lifter.lifted(sum, Picked([(guard, item)]))

    def truth(self, value: Value) -> Condition:
        match value := self._lifter.settled(value):
            case bool() | Atom() | Junction():
                return value
            case Members() | Picked():
                return either(*(guard for guard, _ in self.entries(value)))
            case Holder(shell):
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
        if Members in (type(one), type(other)) and self._is_set(one) and self._is_set(other):
            return negated(self._has_any("^", one, other))
        if isinstance(one, Holder | Picked) and (pairs := self._paired(one, other)) is not None:
            return joined(True, (self.equal(*pair) for pair in pairs))
        return lifter.compared(operator.eq, one, other)  # type: ignore[no-any-return]

    def _paired(self, one: Holder | Picked, other: Value) -> Iterable[tuple[Value, Value]] | None:
        """Items that are all equal just when the two containers are."""
        if isinstance(one, Picked):
            items = [item for _, item in one.entries]
            if not _is_list(other) or any(isinstance(item, Symbol) for item in items) or len({*items}) < len(items):
                return None
            if tuple(item for item in items if item in other) != other:
                return [(0, 1)]
            return [(guard, item in other) for guard, item in one.entries]
        shell, its = one.shell, other.shell if isinstance(other, Holder) else other
        if isinstance(shell, Board) and isinstance(its, Board) and shell.grid == its.grid:
            return zip(shell.values, its.values, strict=True)
        if isinstance(shell, dict) and isinstance(its, dict) and shell.keys() == its.keys():
            return [(shell[key], its[key]) for key in shell]
        if isinstance(shell, tuple) and not isinstance(other, Varied):
            opened = Holder(tuple(other)) if isinstance(other, Cell) else self.opened(other)
            if opened and opened.is_text == one.is_text:
                return zip(shell, opened.shell, strict=True) if len(shell) == len(opened.shell) else [(0, 1)]
        return None

    def _ordered(self, name: str, one: Value, other: Value) -> Value:
        if Members in (type(one), type(other)) and self._is_set(one) and self._is_set(other) and "=" in name:
            return negated(self._has_any("-", *((one, other) if name == "<=" else (other, one))))
        if isinstance(one, int) and isinstance(other, Sum):
            return self._ordered(name.translate(str.maketrans("<>", "><")), other, one)
        if not (isinstance(one, Sum) and isinstance(other, int)):
            return DECLINED
        lifter, test = self._lifter, _ORDERS[name]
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
        ours, theirs, combine = self.members(one), self.members(other), _SET_OPERATIONS[name]
        self._lifter.spend(len(ours) + len(theirs))
        return either(*(combine(ours.get(each, False), theirs.get(each, False)) for each in {**ours, **theirs}))

    def _are_disjoint(self, one: Value, other: Value) -> Value:
        if not self._is_set(one):
            return DECLINED
        return joined(True, (either(negated(g), negated(self._is_in(item, one))) for g, item in self.entries(other)))

    def _set_operation(self, name: str, one: Value, other: Value) -> Value:
        lifter = self._lifter
        one, other = lifter.settled(one), lifter.settled(other)
        is_union = name == "|" and len({each.variable for each in (one, other) if isinstance(each, Varied)}) > 1
        if Members not in (type(one), type(other)) and not is_union:
            meaning = {"|": operator.or_, "&": operator.and_, "-": operator.sub, "^": operator.xor}[name]
            return lifter.lifted(meaning, one, other)
        if name != "|":
            one, other = (lifter.concrete(each) if isinstance(each, Varied) else each for each in (one, other))
        ours, theirs, combine = self.members(one), self.members(other), _SET_OPERATIONS[name]
        found = {} if name == "&" else dict(ours)
        if name != "-":  # which of two equal members the result holds would depend on the state
            self._gathered((True, each) for each in (*ours, *theirs))
        for member, guard in theirs.items():
            if (made := combine(ours.get(member, False), guard)) is False:
                found.pop(member, None)
            else:
                found[member] = made
        return Members(found) if any(guard is not True for guard in found.values()) else frozenset(found)

    def _combined(self, name: str, one: Value, other: Value) -> Value:
        if all(isinstance(each, bool | Atom | Junction) for each in (one, other)):
            return _SET_OPERATIONS[name](one, other)
        return self._set_operation(name, one, other) if self._is_set(one) and self._is_set(other) else DECLINED

    def _is_wide_sum(self, one: Value, other: Value) -> bool:
        """Whether two numbers are better kept as terms, than tabulated."""
        variables = {each.variable for each in (one, other) if isinstance(each, Varied | Atom)}
        is_wide = not {Sum, Junction}.isdisjoint((type(one), type(other))) or len(variables) > 1
        return is_wide and self._is_number(one) and self._is_number(other)

    def _added(self, one: Value, other: Value) -> Value:
        if self._is_wide_sum(one, other) and Varied not in (type(one), type(other)):
            return self.sum_of([(True, one), (True, other)])
        if Picked in (type(one), type(other)):
            opened = [each if isinstance(each, Picked) else self.opened(each) for each in (one, other)]
            if all(each and not (isinstance(each, Holder) and each.is_text) for each in opened):
                return Picked([*self.entries(opened[0]), *self.entries(opened[1])])
        if (first := self.opened(one)) and (second := self.opened(other)) and first.is_text == second.is_text:
            return held(first.shell + second.shell, first.is_text)
        return DECLINED

    def _subtracted(self, one: Value, other: Value) -> Value:
        if isinstance(one, Sum) and isinstance(other, int):
            return Sum(one.constant - other, one.terms)
        return self._combined("-", one, other) if self._is_set(one) else DECLINED

    def _length(self, value: Value) -> Value:
        if isinstance(value, Members | Picked):
            return self.sum_of([(guard, 1) for guard, _ in self.entries(value)])
        return len(value.shell) if isinstance(value, Holder) else DECLINED

    def _is_in(self, item: Value, whole: Value) -> Condition:
        lifter = self._lifter
        whole = lifter.settled(whole)
        if isinstance(whole, Members):
            return lifter.settled(whole.entries.get(lifter.concrete(item), False))  # type: ignore[no-any-return]
        if isinstance(whole, Holder) and not isinstance(whole.shell, tuple):
            return lifter.lifted(whole.shell.__contains__, item)  # type: ignore[no-any-return]
        if isinstance(whole, Picked) and not any(isinstance(x, Symbol) for _, x in whole.entries):
            item = lifter.concrete(item)  # or each guard would be split on in its turn
            lifter.spend(len(whole.entries) // 16)
            return either(*(lifter.settled(guard) for guard, each in whole.entries if each == item))
        if isinstance(whole, Picked) or (isinstance(whole, Holder) and (not whole.is_text or self._is_letter(item))):
            return joined(False, (both(guard, self.equal(item, each)) for guard, each in self.entries(whole)))
        return lifter.compared(_is_in, item, whole)  # type: ignore[no-any-return]

    def _is_letter(self, value: Value) -> bool:
        return self._are_all(self._lifter.settled(value), lambda each: is_text(each) and len(each) == 1)

    def _item(self, whole: Value, key: Value) -> Value:
        lifter = self._lifter
        if isinstance(whole, Picked) and type(key) is int and key in (0, -1):
            for guard, item in self.entries(whole)[:: key or 1]:
                if lifter.concrete(guard):
                    return item
        if not isinstance(whole, Holder):
            return DECLINED
        found = operations.item(whole.shell, key := lifter.concrete(key))
        return held(found, whole.is_text) if type(key) is slice else found

    def _get(self, whole: Value, key: Value, default: Value = None) -> Value:
        if not isinstance(whole, Holder) or isinstance(whole.shell, tuple):
            return DECLINED
        return whole.shell.get(self._lifter.concrete(key), default)

    def with_item(self, whole: Value, keys: Sequence[Value], value: Value) -> Value:
        lifter = self._lifter
        whole = lifter.settled(whole)
        is_plain = _is_list(whole) or is_text(whole) or isinstance(whole, Board | dict)
        if not (is_plain or isinstance(whole, Holder)):
            return lifter.lifted(
                lambda *given: operations.with_item(given[0], given[2:], given[1]), whole, value, *keys
            )
        has_letters = whole.is_text if isinstance(whole, Holder) else is_text(whole)
        shell = whole.shell if isinstance(whole, Holder) else tuple(whole) if has_letters else whole
        if type(key := lifter.concrete(keys[0])) is slice:
            raise CannotPlan("a move assigns to a slice")
        if len(keys) > 1:
            value = self.with_item(operations.item(shell, key), keys[1:], value)
        if isinstance(shell, Board):
            return held(shell.with_value(key, value))
        if isinstance(shell, dict):
            return held(Dict({**shell, key: value}))
        operations.item(shell, key)
        if has_letters and not self._is_letter(value):
            value = lifter.lifted(partial(operations.with_item, " ", (0,)), value)
        items = list(shell)
        items[key] = value
        return held(tuple(items), has_letters)

    def _zipped(self, *lists: Value) -> Value:
        return held(tuple(map(held, zip(*map(self._items, lists), strict=False))))

    def _chunks(self, whole: Value, size: Value) -> Value:
        if not (type(size) is int and size > 0 and (opened := self.opened(whole))):
            return DECLINED
        shell = opened.shell
        return held(tuple(held(shell[at : at + size], opened.is_text) for at in range(0, len(shell), size)))

    def _sorted(self, whole: Value) -> Value:
        is_list = isinstance(whole, Holder) and isinstance(whole.shell, tuple) and whole.family
        if is_list and (stock := self._knowledge.stock(whole.family)) and {*map(type, stock)} in ({int}, {str}):
            return tuple(sorted(stock))
        if not isinstance(whole, Picked):
            return DECLINED
        entries = self._known_items(whole)
        if (items := in_order(dict.fromkeys(item for _, item in entries))) is None or len(
            {type(x) for _, x in entries}
        ) > 1:
            return DECLINED
        ranks = {item: at for at, item in enumerate(items)}
        return Picked(sorted(entries, key=lambda entry: ranks[entry[1]]))

    def _known_items(self, whole: Value) -> Entries:
        lifter, found = self._lifter, []
        for guard, item in self.entries(whole):
            if lifter.settled(guard) is not False:
                found.append((guard, lifter.concrete(item)))
        return found

    def sorted_members(self, value: Value) -> dict[Value, Condition] | None:
        """Of a list that is sorted and has no item twice. None if it is any other value."""
        if isinstance(value, Members) or not (
            isinstance(value, Picked) or _is_list(value := self._lifter.concrete(value))
        ):
            return None
        lifter, found = self._lifter, dict[Value, Condition]()
        for guard, item in (entries := self._known_items(value)):
            if item in found and lifter.concrete(both(found[item], guard)):
                return None
            found[item] = either(found[item], guard) if item in found else guard
        items = [item for _, item in entries]
        return found if in_order(items) == items else None

    def _is_searchable(self, whole: Value, wanted: Value) -> bool:
        is_sequence = isinstance(whole, Holder) and isinstance(whole.shell, tuple)
        return is_sequence and (not whole.is_text or self._is_letter(wanted))

    def _count(self, whole: Value, wanted: Value) -> Value:
        if not (isinstance(whole, Picked) or self._is_searchable(whole, wanted)):
            return DECLINED
        return self.sum_of([(both(guard, self.equal(item, wanted)), 1) for guard, item in self.entries(whole)])

    def _matches(self, whole: Holder, wanted: Value, names: Sequence[Value]) -> Entries:
        """The names of the places that hold the value."""
        lifter, knowledge = self._lifter, self._knowledge
        if whole.family and (places := knowledge.places(whole.family, lifter.concrete(wanted))) is not None:
            return [(True, names[at]) for at in bits(places)]
        found = ((self.equal(item, wanted), name) for item, name in zip(contents(whole.shell), names, strict=True))
        return [entry for entry in found if entry[0] is not False]

    def _index(self, whole: Value, wanted: Value, missing: int | None = None) -> Value:
        if not self._is_searchable(whole, wanted):
            return DECLINED
        for guard, at in self._matches(whole, wanted, range(len(whole.shell))):
            if self._lifter.concrete(guard):
                return at
        if missing is None:
            raise PuzzleError("the item is not in the list")
        return missing

    def _find_all(self, whole: Value, wanted: Value) -> Value:
        if not (isinstance(whole, Holder) and isinstance(whole.shell, Board)):
            return DECLINED
        found = self._matches(whole, wanted, whole.shell.cells)
        return held(tuple(cell for _, cell in found)) if all(guard is True for guard, _ in found) else Picked(found)

    def _find(self, whole: Value, wanted: Value) -> Value:
        if isinstance(whole, Holder) and whole.is_text:
            return self._index(whole, wanted, -1)
        if (found := self._find_all(whole, wanted)) is DECLINED:
            return DECLINED
        if len(cells := self._items(found)) != 1:
            raise PuzzleError("`find` wants exactly one")
        return cells[0]

    def _join(self, separator: Value, parts: Value) -> Value:
        opened = [self.opened(each) for each in self._items(parts)] if is_text(separator) else [None]
        if not all(each and each.is_text for each in opened):
            return DECLINED
        letters = [letter for each in opened if each for letter in (*separator, *each.shell)]
        return held(tuple(letters[len(separator) :]), True)

    def _view(self, items: Callable[[Value], Iterable[Value]], whole: Value) -> Value:
        is_dict = isinstance(whole, Holder) and isinstance(whole.shell, dict)
        return held(tuple(items(whole.shell))) if is_dict else DECLINED

    def _placed(self, new: Value, old: Value) -> Value:
        """The old value matters only if it is a cell and the new one is a plain pair, and then only for its board."""
        lifter = self._lifter
        may_be_cell = isinstance(old, Varied) and any(isinstance(each, Cell) for _, each in old.cases)
        if isinstance(old, Varied) and len({type(each) for _, each in old.cases}) == 1:
            old = old.cases[0][1]
        elif isinstance(old, Symbol) and not may_be_cell:
            old = None
        is_whole = isinstance(new, Symbol) and not isinstance(new, Varied)
        if is_whole and not may_be_cell and not isinstance(old, Cell):
            return new
        return lifter.lifted(operations.placed, new, old)


def _is_in(item: Value, whole: Value) -> bool:
    return item in whole
