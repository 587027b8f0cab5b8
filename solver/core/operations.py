"""What compiled expressions call: Python's operations, kept immutable, ordered and within the limits."""

import re
from collections.abc import Iterable, Iterator, Sized
from itertools import chain, islice
from types import NoneType
from typing import NoReturn, TypeAlias

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, tick, ticking
from solver.core.limit_polling import large_value_users
from solver.core.memory_accounting import SMALL_SIZE, leaves, make_room, measure, size_checked
from solver.core.numerals import MOST_BITS
from solver.values.base import Dict, Exposed, Value, brief, is_pair, kind, ordered, quoted, text, whole
from solver.values.boards import Board
from solver.values.dice import Die
from solver.values.directions import Direction, direction
from solver.values.grids import Cell, OffBoard
from solver.values.records import Answer

Shape: TypeAlias = tuple["Shape | str | None", ...]  # the names that `for` binds: None for a plain one, or "*"
# types that may be conditions, and are never cells
PLAIN = frozenset({bool, int, str, tuple, frozenset, Dict, NoneType})
_SHORT = 64
_QUICKLY_COPIED = 10_000
_SEQUENCES: Value = (tuple, str)
_NEVER_JOINED: Value = (Cell, int)
_MANY_BITS = 1000


def iterable(items: Value) -> Iterable[Value]:
    """The items of any value, with sets in order. The caller's loop must poll the limits."""
    if type(items) in _SEQUENCES:
        return items  # type: ignore[no-any-return]
    if isinstance(items, frozenset):
        return ordered(items)
    try:
        return iter(items)  # type: ignore[no-any-return]
    except TypeError:
        raise PuzzleError(f"{brief(items)} is {kind(items)}, which has no items to go through") from None


def each(items: Value) -> Iterable[Value]:
    """The items of any value, with sets in order, polling the limits as they are taken."""
    tick()
    if large_value_users:
        return ticking(iterable(items))
    if isinstance(items, frozenset):
        items = ordered(items)
    if (type(items) in _SEQUENCES and len(items) <= _SHORT) or (type(items) is range and not items[_SHORT:]):
        return items  # type: ignore[no-any-return]
    iterator = iter(iterable(items))
    return chain.from_iterable(ticking(iter(lambda: tuple(islice(iterator, _SHORT)), ())))


def copied(items: Value) -> Iterable[Value]:
    """As `each`, but with no polling for a short list, for a caller that only copies the items."""
    return items if type(items) is tuple and len(items) <= _QUICKLY_COPIED and not large_value_users else each(items)


def enumerated(items: Value, start: int = 0) -> Iterator[Value]:
    return enumerate(items if type(items) is tuple else iterable(items), start)


def zipped(*lists: Value) -> Iterator[Value]:
    return zip(*map(iterable, lists))  # noqa: B905


def unpack(value: Value, shape: Shape) -> Value:
    """An item of a loop that binds several names, as a list with a part for every name."""
    parts, is_open = listed(value), "*" in shape
    fits = len(parts) >= len(shape) - 1 if is_open else len(parts) == len(shape)
    if not fits:
        raise PuzzleError(f"{brief(value, 60)} has {len(parts)} items, and is unpacked into {len(shape)}")
    if is_open:
        first = shape.index("*")
        end = first + len(parts) - len(shape) + 1
        parts = size_checked((*parts[:first], parts[first:end], *parts[end:]))
    return [unpack(part, inner) if isinstance(inner, tuple) else part for part, inner in zip(parts, shape, strict=True)]


def as_mistake(error: OffBoard) -> PuzzleError:
    """Turns an off-board read into a plain error, as it is inside a comprehension or a `key=`, even in a move."""
    return error.as_error().with_traceback(error.__traceback__)


def listed(items: Value) -> tuple[Value, ...]:
    """The items of any value, as a tuple."""
    if type(items) is tuple:
        return items
    if type(items) in PLAIN and hasattr(items, "__len__") and len(items) <= _SHORT:
        return tuple(iterable(items))
    if isinstance(items, Sized):
        make_room(16 * len(items), "a list")
    return tuple(each(items))


def truth(value: Value) -> Value:
    """The value, if it may be used as a condition."""
    if type(value) in PLAIN or not (isinstance(value, Exposed) or callable(value)) or isinstance(value, Direction):
        return value
    mend = "use one of its fields, such as `.found`" if isinstance(value, Answer) else "compare it, with `==` or `!=`"
    raise PuzzleError(f"{brief(value, 60)} is {kind(value)}, not a condition", mend=mend)


def allow_bits(bits: int) -> None:
    """Raises if an integer of so many bits is too long."""
    if bits > MOST_BITS:
        raise PuzzleError(f"this integer would have more than {MOST_BITS:,} bits")
    tick()


def add(a: Value, b: Value) -> Value:
    if type(a) is type(b) and type(a) in _SEQUENCES:
        if len(a) + len(b) <= _SHORT:
            return a + b
    elif isinstance(a, _NEVER_JOINED):
        return a + b
    if isinstance(a, _SEQUENCES) and isinstance(b, _SEQUENCES) and len(a) + len(b) > _SHORT:
        make_room((8 if isinstance(a, tuple) else 2) * (len(a) + len(b)))
        return size_checked(a + b)
    return a + b


def multiply(a: Value, b: Value) -> Value:
    if isinstance(a, int) and isinstance(b, int):
        if (bits := a.bit_length() + b.bit_length()) > _MANY_BITS:
            allow_bits(bits - 1)
    elif not isinstance(a, Exposed) and not isinstance(b, Exposed):
        for items, times in ((a, b), (b, a)):
            if isinstance(items, _SEQUENCES) and isinstance(times, int):
                make_room(len(items) * times * (8 if isinstance(items, tuple) else 2), kind(items))
                size_checked(items, times)
    return a * b


def power(a: Value, b: Value) -> Value:
    if isinstance(a, float):
        return a ** whole(b, "the exponent of `**`", 0)
    if abs(whole(a, "the base of `**`")) > 1:
        allow_bits((a.bit_length() - 1) * whole(b, "the exponent of `**`", 0))
    result = a ** whole(b, "the exponent of `**`", 0)
    allow_bits(result.bit_length())
    return result


def shift_left(a: Value, b: Value) -> Value:
    if isinstance(a, int) and isinstance(b, int) and a:
        allow_bits(a.bit_length() + b)
    return a << b


def _reserve_widths(specification: str) -> None:
    make_room(sum(int(digits[:30]) for digits in re.findall(r"\d+", specification)), "a text")


def modulo(a: Value, b: Value) -> Value:
    if isinstance(a, str):
        raise PuzzleError("`%` is for numbers only", mend="format text with an f-string")
    return _before_dividing(a) % b


def divide(a: Value, b: Value) -> Value:
    return _before_dividing(a) // b


def divide_reals(a: Value, b: Value) -> Value:
    if isinstance(a, int) and isinstance(b, int):
        raise PuzzleError("`/` is not for two integers", mend="divide with `//`, or make one a real: `1.0 * a / b`")
    return a / b


def _before_dividing(a: Value) -> Value:
    if isinstance(a, int) and a.bit_length() > _MANY_BITS:
        tick()
    return a


def formatted(value: Value, conversion: int, specification: str) -> str:
    """One field of an f-string."""
    if conversion in (ord("r"), ord("a")):
        value = quoted(value)
    if conversion == ord("a"):
        value = value.encode("ascii", "backslashreplace").decode()
    if not specification:
        return text(value)
    _reserve_widths(specification)
    return format(value if isinstance(value, int | float) and conversion < 0 else text(value), specification)


def item(container: Value, key: Value) -> Value:
    try:
        return container[key]
    except (LookupError, TypeError):
        no_item(container, key)


def no_item(container: Value, key: Value) -> NoReturn:
    """Raises the error for a `container[key]` that has failed."""
    if isinstance(container, dict) and type(key) is not slice:
        raise PuzzleError(f"the dict has no key {brief(key)}", mend=f"its keys are {brief(tuple(container))}")
    if isinstance(container, _SEQUENCES) and isinstance(key, int):
        raise PuzzleError(f"the index {brief(key)} is out of range: {brief(container, 50)} has {len(container)} items")
    raise PuzzleError(f"{kind(container)} cannot be indexed by {'a slice' if type(key) is slice else brief(key)}")


def with_item(container: Value, keys: tuple[Value, ...], value: Value) -> Value:
    """The container with `container[keys[0]][keys[1]]...` replaced."""
    changed = _with_item(container, keys, value)
    return changed if type(value) is int or _is_small(value) else size_checked(changed)


def _is_small(value: Value) -> bool:
    return type(value) is int or measure(value)[0] < SMALL_SIZE


class Draft:
    """`with_item` for many items of one container, which is copied once."""

    def __init__(self, container: Value) -> None:
        self._container = container
        self._changes: dict[Value, Value] = {}

    def put(self, keys: tuple[Value, ...], value: Value) -> "Draft":
        container, key = self._container, keys[0]
        if len(keys) > 1 or not _is_small(value):
            return Draft(with_item(self.finished(), keys, value))
        if isinstance(container, Board):
            self._changes[container.index(key)] = value
        elif isinstance(container, dict):
            self._changes[size_checked(keys)[0]] = value
        elif type(container) is tuple:
            item(container, key)
            self._changes[key % len(container)] = value
        else:
            self._container = with_item(container, keys, value)
        return self

    def finished(self) -> Value:
        container, changes = self._container, self._changes
        if not changes:
            return container
        if isinstance(container, dict):
            return Dict({**container, **changes})
        old = container.values if isinstance(container, Board) else container
        reserve(16 * len(old), kind(container))
        items = list(old)
        for index, value in changes.items():
            items[index] = value
        return Board(container.grid, tuple(items)) if isinstance(container, Board) else tuple(items)


def _with_item(container: Value, keys: tuple[Value, ...], value: Value) -> Value:
    key = keys[0]
    if len(keys) > 1:
        value = _with_item(item(container, key), keys[1:], value)
    if type(container) is tuple and type(key) is int:
        items = list(container)
        try:
            items[key] = value
        except IndexError:
            no_item(container, key)
        return tuple(items)
    if isinstance(container, Board):
        return container.with_value(key, value)
    if isinstance(container, dict):
        entries = Dict(container)
        entries[key if type(key) in leaves else size_checked((key,))[0]] = value
        return entries
    if isinstance(container, Die):
        return container.replace(**{direction(key): value})
    if isinstance(container, Exposed) or not isinstance(container, _SEQUENCES):
        raise PuzzleError(f"{kind(container)} has no items to assign to", mend="assign the whole variable")
    item(container, key)
    items = list(container)
    items[key] = value
    if isinstance(container, tuple):
        return tuple(items)
    if not isinstance(value, str) or len(value) != 1:
        raise PuzzleError(f"an item of a text is one character, not {brief(value)}")
    return "".join(items)


def placed(new: Value, old: Value) -> Value:
    """The new value of a variable. A cell variable stays a cell, and stays on its board."""
    if not isinstance(new, Cell):
        if not (isinstance(old, Cell) and is_pair(new)):
            return new
        new = old.grid.cell(*new)
    if not new.grid.has(new):
        raise OffBoard(new)
    return new


def cost(value: Value) -> int:
    """A move's cost, checked to be an integer of 0 or more."""
    return value if type(value) is int and value >= 0 else whole(value, "a move's cost", 0)


def score(value: Value) -> int:
    return value if type(value) is int else whole(value, "a score")


def weight(value: Value) -> int:
    return value if type(value) is int and value >= 0 else whole(value, "an outcome's weight", 0)


def as_lost_outcome(error: OffBoard) -> PuzzleError:
    """The error for an outcome of chance that leaves the board."""
    mistake = as_mistake(error)
    mistake.message = f"an outcome of `chance` cannot leave the board, and {mistake.message}"
    mistake.mend = "say under `then` what happens at the edge, or leave the outcome out with an `if` in `chance`"
    return mistake


def sortable(items: tuple[Value, ...]) -> tuple[Value, ...]:
    """Gives back items that are about to be sorted, but refuses sets, which Python would order only by inclusion."""
    if items and isinstance(items[0], frozenset):
        raise PuzzleError("sets have no order among themselves", mend="give a `key=`, such as `len` or `sorted`")
    return items


def joined(*parts: str) -> str:
    """An f-string, from its parts."""
    if sum(map(len, parts)) <= SMALL_SIZE:
        return "".join(parts)
    whole_text = ""
    for part in parts:
        whole_text = add(whole_text, part)
    return whole_text


def in_range(value: Value, numbers: range) -> bool:
    return isinstance(value, int) and int(value) in numbers


def dict_of(*parts: Value) -> Dict:
    """A dict display, from its keys and values in turn."""
    return size_checked(Dict(zip(parts[::2], parts[1::2], strict=True)))


def merged(*parts: Value) -> Dict:
    """`{**a, **b}`."""
    found = Dict()
    for part in parts:
        if not isinstance(part, dict):
            raise PuzzleError(f"`**` takes a dict, and {brief(part)} is {kind(part)}")
        found.update(part)
    return size_checked(found)
