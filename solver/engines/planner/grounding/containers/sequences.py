"""Reading, changing, sorting and searching lists, texts, boards and dicts of symbols."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from solver.base.errors import PuzzleError
from solver.core import operations
from solver.engines.planner.grounding.containers.comparisons import Comparisons
from solver.engines.planner.grounding.containers.items import DECLINED, Entries, in_order, is_list_value, is_text
from solver.engines.planner.grounding.symbols import (
    Compound,
    Condition,
    GuardedList,
    GuardedSet,
    both,
    contents,
    either,
    held,
)
from solver.engines.planner.task import CannotPlan, bits
from solver.values.base import Dict, Value
from solver.values.boards import Board


class SequenceOperations(Comparisons):
    def _length(self, value: Value) -> Value:
        if isinstance(value, GuardedSet | GuardedList):
            return self.sum_of([(guard, 1) for guard, _ in self.entries(value)])
        return len(value.shell) if isinstance(value, Compound) else DECLINED

    def _item(self, whole: Value, key: Value) -> Value:
        lifter = self._lifter
        if isinstance(whole, GuardedList) and type(key) is int and key in (0, -1):
            entries = self.entries(whole)
            for guard, item in entries if key == 0 else entries[::-1]:
                if lifter.concrete(guard):
                    return item
        if isinstance(whole, GuardedList) and type(key) is slice and key.step is None:
            return self._end_of(self.entries(whole), key)
        if not isinstance(whole, Compound):
            return DECLINED
        found = operations.item(whole.shell, key := lifter.concrete(key))
        return held(found, whole.is_text) if type(key) is slice else found

    def _end_of(self, entries: Entries, key: slice) -> Value:
        """A slice that has one bound. It splits only on the items from the end that the bound counts from."""
        bound = key.start if key.stop is None else key.stop
        if type(bound) is not int or None not in (key.start, key.stop):
            return DECLINED
        order, counted = -1 if bound < 0 else 1, list[tuple[Condition, Value]]()
        rest = list(entries[::order])
        while rest and len(counted) < abs(bound):
            guard, item = rest.pop(0)
            counted += [(True, item)] if self._lifter.concrete(guard) else []
        wants_counted = (key.stop is None) == (bound < 0)
        return self.list_of((counted if wants_counted else rest)[::order])

    def _get(self, whole: Value, key: Value, default: Value = None) -> Value:
        if not isinstance(whole, Compound) or isinstance(whole.shell, tuple):
            return DECLINED
        return whole.shell.get(self._lifter.concrete(key), default)

    def with_item(self, whole: Value, keys: Sequence[Value], value: Value) -> Value:
        lifter = self._lifter
        whole = lifter.settled(whole)
        is_plain = is_list_value(whole) or is_text(whole) or isinstance(whole, Board | dict)
        if not (is_plain or isinstance(whole, Compound)):
            return lifter.lifted(
                lambda *given: operations.with_item(given[0], given[2:], given[1]), whole, value, *keys
            )
        has_letters = whole.is_text if isinstance(whole, Compound) else is_text(whole)
        plain = tuple(whole) if is_text(whole) else whole
        shell = whole.shell if isinstance(whole, Compound) else plain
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
        is_list = isinstance(whole, Compound) and isinstance(whole.shell, tuple) and whole.family
        if (
            is_list
            and (fixed_items := self._assumptions.fixed_items(whole.family))
            and {*map(type, fixed_items)} in ({int}, {str})
        ):
            return tuple(sorted(fixed_items))
        if not isinstance(whole, GuardedList):
            return DECLINED
        entries = self._known_items(whole)
        items = in_order(dict.fromkeys(item for _, item in entries))
        if items is None or len({type(item) for _, item in entries}) > 1:
            return DECLINED
        ranks = {item: at for at, item in enumerate(items)}
        return GuardedList(sorted(entries, key=lambda entry: ranks[entry[1]]))

    def _known_items(self, whole: Value) -> Entries:
        lifter, found = self._lifter, []
        for guard, item in self.entries(whole):
            if lifter.settled(guard) is not False:
                found.append((guard, lifter.concrete(item)))
        return found

    def sorted_members(self, value: Value, order: int) -> dict[Value, Condition] | None:
        """The condition for each item of a list that is sorted and has no item twice. None for any other value."""
        if isinstance(value, GuardedSet) or not (
            isinstance(value, GuardedList) or is_list_value(value := self._lifter.concrete(value))
        ):
            return None
        lifter, found = self._lifter, dict[Value, Condition]()
        for guard, item in (entries := self._known_items(value)):
            if item in found and lifter.concrete(both(found[item], guard)):
                return None
            found[item] = either(found[item], guard) if item in found else guard
        items = [item for _, item in entries][::order]
        return found if in_order(items) == items else None

    def _is_searchable(self, whole: Value, wanted: Value) -> bool:
        is_sequence = isinstance(whole, Compound) and isinstance(whole.shell, tuple)
        return is_sequence and (not whole.is_text or self._is_letter(wanted))

    def _count(self, whole: Value, wanted: Value) -> Value:
        if not (isinstance(whole, GuardedList) or self._is_searchable(whole, wanted)):
            return DECLINED
        return self.sum_of([(both(guard, self.equal(item, wanted)), 1) for guard, item in self.entries(whole)])

    def _matches(self, whole: Compound, wanted: Value, names: Sequence[Value]) -> Entries:
        """The names of the places that hold the value."""
        lifter, assumptions = self._lifter, self._assumptions
        if whole.family and (places := assumptions.places(whole.family, lifter.concrete(wanted))) is not None:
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
        if not (isinstance(whole, Compound) and isinstance(whole.shell, Board)):
            return DECLINED
        found = self._matches(whole, wanted, whole.shell.cells)
        return (
            held(tuple(cell for _, cell in found)) if all(guard is True for guard, _ in found) else GuardedList(found)
        )

    def _find(self, whole: Value, wanted: Value) -> Value:
        if isinstance(whole, Compound) and whole.is_text:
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
        is_dict = isinstance(whole, Compound) and isinstance(whole.shell, dict)
        return held(tuple(items(whole.shell))) if is_dict else DECLINED
