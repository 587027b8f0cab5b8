"""What the built-in functions mean. `table` gives them their names."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from functools import reduce

from solver.base.errors import PuzzleError
from solver.base.limits import tick
from solver.core.numerals import MOST_BITS, integer, typed
from solver.core.operations import add, allow_bits, each, listed, truth, uniform
from solver.core.sizes import admitted, make_room
from solver.values.base import Dict, Value, brief, kind, text, whole
from solver.values.dice import ORDINARY, Die
from solver.values.grids import OffBoard
from solver.values.nets import BadNet, padded_net
from solver.values.rows import read_rows

_MISSING: Value = object()
_SHORT_NUMERAL = 1000


def _keyed(key: Value) -> Callable[[Value], Value]:
    def call(item: Value) -> Value:
        tick()
        try:
            return key(item)
        except OffBoard as off:
            raise off.as_error().with_traceback(off.__traceback__) from None

    return call


def extreme(choose: Callable[..., Value]) -> Callable[..., Value]:
    def call(first: Value, /, *others: Value, key: Value = None, default: Value = _MISSING) -> Value:
        items = (first, *others) if others else listed(first)
        if items:
            return choose(items, key=_keyed(key)) if key is not None else choose(uniform(items))
        if default is _MISSING:
            raise PuzzleError(f"`{choose.__name__}` of no items has no value", mend="give it a `default=`")
        return default

    return call


def sorted_list(items: Value, /, *, key: Value = None, reverse: bool = False) -> Value:
    if key is not None:
        return tuple(sorted(listed(items), key=_keyed(key), reverse=reverse))
    return tuple(sorted(uniform(listed(items)), reverse=reverse))


def next_item(items: Value, default: Value = _MISSING, /) -> Value:
    found = next(items if isinstance(items, Iterator) else iter(each(items)), default)
    if found is _MISSING:
        raise PuzzleError("`next` found no item", mend="give it a default as a second argument")
    return found


def to_int(value: Value = 0, /, base: Value = _MISSING) -> int:
    if isinstance(value, int) and base is _MISSING:
        return int(value)
    base = 10 if base is _MISSING else whole(base, "a base")
    if isinstance(value, str) and len(value) > _SHORT_NUMERAL:
        allow_bits(min(int(len(value) * max(base - 1, 1).bit_length() * 0.8), MOST_BITS + 1))
        if base == 10 and re.fullmatch(r"\s*[-+]?\d+\s*", value):
            return integer(value)
    try:
        number = int(value, base)
    except (ValueError, TypeError):
        raise PuzzleError(f"{brief(value)} is not a whole number" + f" in base {brief(base)}" * (base != 10)) from None
    allow_bits(number.bit_length())
    return number


def length(items: Value, /) -> int:
    try:
        return len(items)
    except TypeError:
        raise PuzzleError(f"{brief(items)} is {kind(items)}, which has no length") from None


def to_dict(items: Value = (), /, **entries: Value) -> Dict:
    return Dict(items if isinstance(items, dict) else map(listed, each(items)), **entries)


def all_different(items: Value, /) -> bool:
    found = listed(items)
    return len(set(each(found))) == len(found)


def chunks(items: Value, n: int) -> Value:
    items = items if isinstance(items, str) else listed(items)
    return tuple(items[start : start + n] for start in each(range(0, len(items), whole(n, "a chunk's size", 1))))


def error(message: Value, /) -> Value:
    raise PuzzleError(text(message))


def table(text: Value) -> Value:
    def cells(row: Value) -> Value:
        make_room(32 * len(row), "a table")
        tokens = row.split() if isinstance(row, str) else row
        return tuple(typed(token) if isinstance(token, str) else token for token in each(tokens))

    return tuple(filter(None, map(cells, read_rows(text))))


def die(
    top: Value = _MISSING,
    bottom: Value = _MISSING,
    north: Value = _MISSING,
    south: Value = _MISSING,
    east: Value = _MISSING,
    west: Value = _MISSING,
) -> Die:
    faces = (top, bottom, north, south, east, west)
    missing = sum(face is _MISSING for face in faces)
    if 0 < missing < 6:
        raise PuzzleError(
            f"a die takes all six faces or none, not {6 - missing}", mend="`die().orientation(top, south)` poses one"
        )
    return ORDINARY if missing else Die(*faces)


def folds(net: Value, empty: Value = ".") -> bool:
    try:
        Die.from_net(padded_net(net, empty), empty)
    except BadNet:
        return False
    return True


def product(*pools: Value, repeat: int = 1) -> Iterable[Value]:
    make_room(32 * len(pools) * whole(repeat, "`repeat`", 0))
    return itertools.product(*admitted(tuple(map(listed, pools)), repeat), repeat=repeat)


def _arranged(arrange: Callable[..., Iterable[Value]], items: Value, r: Value) -> Iterable[Value]:
    pool = listed(items)
    return arrange(pool, len(pool) if r is None else min(whole(r, "the number to choose", 0), len(pool) + 1))


def numbers(first: int, /, *others: int) -> range:
    return range(*(whole(n, "an argument of `range`") for n in (first, *others)))


def listed_numbers(first: int, /, *others: int) -> tuple[int, ...]:
    span = numbers(first, *others)
    widest = max(span.start.bit_length(), span.stop.bit_length())
    make_room((span.stop - span.start) // span.step * (40 + widest // 8), "a range")
    return tuple(span)


def permutations(items: Value, r: Value = None) -> Iterable[Value]:
    return _arranged(itertools.permutations, items, r)


def combinations(items: Value, r: Value) -> Iterable[Value]:
    return _arranged(itertools.combinations, items, r)


def total(items: Value, /, start: Value = 0) -> Value:
    items = items if isinstance(items, Iterator) else each(items)
    return reduce(add, items, start) if isinstance(start, tuple) else sum(items, start)


def conditions(items: Value) -> Iterator[Value]:
    return map(truth, items if isinstance(items, Iterator) else each(items))
