"""Keeping values small enough for the limits to hold.

`[[0] * 1000] * 1000` takes little memory, because its rows are one object. But Python hashes and compares it
item by item, without a pause in which a limit could be checked. So a value's size counts a part each time
that it appears, and whatever puts values inside a value passes the result through `size_checked`.
"""

import threading
from collections.abc import Callable
from functools import reduce, wraps
from operator import iconcat
from types import NoneType
from typing import ParamSpec, TypeVar

from solver.base.errors import PuzzleError
from solver.base.limits import MEGABYTE, reserve, tick
from solver.core.limit_polling import poll_due, poll_every_step, poll_limits
from solver.values.base import Dict, Value
from solver.values.boards import Board
from solver.values.dice import Die
from solver.values.grids import Cell

P = ParamSpec("P")
T = TypeVar("T")
DEEPEST = 100
SMALL_SIZE = 512  # bytes
_LARGE = 4 * MEGABYTE
FEW = 8  # so few leaves are not worth measuring
_LEAVES = (int, str, NoneType, Cell)
_COLLECTIONS = (frozenset, tuple)
_NUMBERS, _TEXTS = {int, bool, NoneType}, {str, NoneType}
_ORDINARY = 2.0**40
_MOST_FLATTENED = 1_000_000
_MOST_REMEMBERED = 4_000_000  # items

# The exact types of leaves that have been met. Looking one up is quicker than `isinstance`.
leaves: set[type] = set()


class _Measured(dict[int, tuple[Value, int, int]]):
    """Recent large parts, so that a move that mentions a table does not go through all of it each time."""

    held = 0

    def keep(self, part: Value, count: int, size: int, depth: int) -> None:
        if self.held > _MOST_REMEMBERED:
            self.clear()
            self.held = 0
        self.held += count + 100
        self[id(part)] = part, size, depth  # holding the part keeps its id from being used again


class _Thread(threading.local):
    def __init__(self) -> None:
        self.measured = _Measured()


_thread = _Thread()


def make_room(size: int, what: str = "a value") -> None:
    """Refuses a value of `size` bytes that would pass the memory limit. After a large one, every step polls."""
    if size > SMALL_SIZE:
        reserve(size, what)
        if size > _LARGE:
            poll_every_step()


def _items(value: Value) -> Value:
    if isinstance(value, _COLLECTIONS):
        return value
    if isinstance(value, dict):
        return (*value, *value.values())
    if isinstance(value, Board):
        return (value.values,)
    return value.faces if isinstance(value, Die) else None


def measure(value: Value) -> tuple[int, int]:
    """Roughly the bytes that the value would take if it shared nothing, and how deeply it is nested."""
    if type(value) is not tuple:
        if isinstance(value, int):
            return value.bit_length() >> 3, 0
        if isinstance(value, str):
            return len(value), 0
    measured = _thread.measured
    if known := measured.get(id(value)):
        return known[1:]
    if (items := value if type(value) is tuple else _items(value)) is None:
        return 0, 0
    size, depth = _measure_entries(value) if type(value) is Dict else _measure_items(items)
    if size > SMALL_SIZE:
        measured.keep(value, len(items), size, depth)
    return size, depth


def _measure_entries(entries: Value) -> tuple[int, int]:
    (keys, key_depth), (values, value_depth) = _measure_items(entries), _measure_items(entries.values())
    return keys + values, max(key_depth, value_depth)


def _measure_items(items: Value) -> tuple[int, int]:
    size, depth = 8 * len(items), 0
    if len(items) > FEW:
        if size > SMALL_SIZE:
            tick()
        if type(next(iter(items))) is int:
            try:  # adding to a float is the quickest way to see that all are integers, and none over 1,024 bits
                if -_ORDINARY < sum(items, 0.0) < _ORDINARY:
                    return size, 1
            except (TypeError, ValueError, OverflowError):
                pass
        if found := _measure_alike(items):
            return found
    for item in items:
        if type(item) is int:
            size += item.bit_length() >> 3
        elif type(item) is str:
            size += len(item)
        else:
            if next(poll_due, True):
                poll_limits()
            inner, below = measure(item)
            size += inner
            if below > depth:
                depth = below
    return size, depth + 1


def _measure_alike(items: Value) -> tuple[int, int] | None:
    """Measures a list whose items have one type without a loop in Python; None for any other list."""
    size, kinds = 8 * len(items), set(map(type, items))
    if kinds <= _NUMBERS:
        return size + (sum(map(int.bit_length, filter(None, items))) >> 3), 1
    if kinds <= _TEXTS:
        return size + sum(map(len, filter(None, items))), 1
    are_lists = kinds == {tuple} or all(issubclass(each, _COLLECTIONS) for each in kinds)
    if are_lists and sum(map(len, items)) <= min(8 * size, _MOST_FLATTENED):
        inner, depth = _measure_items(reduce(iconcat, items, []))
        return size + inner, depth + 1
    return None


def _is_leaf(value: Value) -> bool:
    if not isinstance(value, _LEAVES):
        return False
    if len(leaves) > 32:  # each grid has its own type of cell, which must not be kept for ever
        leaves.clear()
    leaves.add(type(value))
    return True


def _is_small(value: Value) -> bool:
    """Whether it is a leaf, or a list or set of a few."""
    if type(value) in _COLLECTIONS:
        return len(value) <= FEW and leaves.issuperset(map(type, value))
    return _is_leaf(value)


def size_checked(value: T, times: int = 1) -> T:
    """Gives the value back, or raises if it is nested too deeply or `times` copies would not fit in memory."""
    items: Value = value if type(value) is tuple else _items(value)
    if items is None:
        return value
    if len(items) <= FEW and times <= FEW:
        for item in items:
            if type(item) not in leaves and not _is_small(item):
                break
        else:
            return value
    size, depth = _measure_entries(value) if type(value) is Dict else _measure_items(items)
    if depth > DEEPEST:
        raise PuzzleError(f"this value is nested more than {DEEPEST} deep")
    if size * times > SMALL_SIZE:
        make_room(size * times)
    return value


def checking_size(make: Callable[P, T]) -> Callable[P, T]:
    """Wraps a function so that its result passes through `size_checked`."""

    @wraps(make)
    def call(*arguments: P.args, **options: P.kwargs) -> T:
        return size_checked(make(*arguments, **options))

    return call
