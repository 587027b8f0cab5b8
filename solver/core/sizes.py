"""Keeping values small enough for the limits to hold.

`[[0] * 1000] * 1000` takes little memory, because its rows are one object. But Python hashes and compares it
item by item, without a pause in which a limit could be checked. So a value's size counts a part each time
that it appears, and whatever puts values inside a value passes the result through `admitted`.
"""

from collections.abc import Callable
from functools import wraps
from itertools import chain
from types import NoneType
from typing import ParamSpec, TypeVar

from solver.base.errors import PuzzleError
from solver.base.limits import MEGABYTE, Watch, current, reserve, tick
from solver.values.base import Value
from solver.values.boards import Board
from solver.values.dice import Die
from solver.values.grids import Cell

P = ParamSpec("P")
T = TypeVar("T")
DEEPEST = 100
SLIGHT = 512  # bytes
_LARGE = 4 * MEGABYTE
_LEAVES = (int, str, NoneType, Cell)
_MOST_FLATTENED = 1_000_000
_MOST_REMEMBERED = 4_000_000  # items

# The work that last made a large value. One operation can now be slow, so its loops look at the clock every time.
wary: list[Watch] = []


class _Measured(dict[int, tuple[Value, int, int]]):
    """Recent large parts, so that a move that mentions a table does not go through all of it each time."""

    held = 0

    def keep(self, part: Value, count: int, size: int, depth: int) -> None:
        if self.held > _MOST_REMEMBERED:
            self.clear()
            self.held = 0
        self.held += count + 100
        self[id(part)] = part, size, depth  # holding the part keeps its id from being used again


_measured = _Measured()


def make_room(size: int, what: str = "a value") -> None:
    reserve(size, what)
    if size > _LARGE:
        wary[:] = [current()]


def _items(value: Value) -> Value:
    if isinstance(value, tuple | frozenset):
        return value
    if isinstance(value, dict):
        return (*value, *value.values())
    return (value.values,) if isinstance(value, Board) else value.faces if isinstance(value, Die) else None


def measure(value: Value) -> tuple[int, int]:
    """Roughly the bytes that the value would take if it shared nothing, and how deeply it is nested."""
    if isinstance(value, int):
        return value.bit_length() >> 3, 0
    if isinstance(value, str):
        return len(value), 0
    if known := _measured.get(id(value)):
        return known[1:]
    if (items := _items(value)) is None:
        return 0, 0
    size, depth = _measure_items(items)
    if size > SLIGHT:
        _measured.keep(value, len(items), size, depth)
    return size, depth


def _measure_items(items: Value) -> tuple[int, int]:
    size, depth = 8 * len(items), 0
    if len(items) > 8:  # long lists are nearly always of one type, which Python can go through for us
        tick()
        kinds = set(map(type, items))
        if kinds <= {int, bool, NoneType}:
            return size + (sum(map(int.bit_length, filter(None, items))) >> 3), 1
        if kinds <= {str, NoneType}:
            return size + sum(map(len, filter(None, items))), 1
        if all(issubclass(each, tuple) for each in kinds) and sum(map(len, items)) <= min(size, _MOST_FLATTENED):
            inner, depth = _measure_items(tuple(chain.from_iterable(items)))
            return size + inner, depth + 1
    for index, item in enumerate(items):
        if index & 255 == 255:
            tick()
        inner, below = measure(item)
        size, depth = size + inner, max(depth, below)
    return size, depth + 1


def admitted(value: T, times: int = 1) -> T:
    """The value, if `times` copies of its items would fit in memory and it is not nested too deeply."""
    items: Value = value if type(value) is tuple else _items(value)
    if items is None:
        return value
    if len(items) <= 8 and times <= 8:
        for item in items:
            if not isinstance(item, _LEAVES):
                break
        else:
            return value
    size, depth = _measure_items(items)
    if depth > DEEPEST:
        raise PuzzleError(f"this value is nested more than {DEEPEST} deep")
    make_room(size * times)
    return value


def admitting(make: Callable[P, T]) -> Callable[P, T]:
    @wraps(make)
    def call(*arguments: P.args, **options: P.kwargs) -> T:
        return admitted(make(*arguments, **options))

    return call
