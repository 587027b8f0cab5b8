"""The built-in names. To add one, put it in `BUILTINS` and describe it in docs/language.md."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import reduce

from solver.base.errors import PuzzleError
from solver.base.limits import tick
from solver.core.operations import add, allow_bits, divide, each, listed, modulo, truth, uniform
from solver.core.sizes import admitted, admitting, make_room
from solver.core.word_builtins import WORD_BUILTINS
from solver.language.data import MOST_BITS, integer, typed
from solver.values import boards
from solver.values.base import Dict, Value, brief, kind, text, whole
from solver.values.dice import ORDINARY, ArrowDie, Die
from solver.values.directions import COMPASS, Direction, direction
from solver.values.grids import OffBoard
from solver.values.hex_layout import HexLayout
from solver.values.nets import BadNet, padded_net
from solver.values.rows import read_rows

_MISSING: Value = object()
_SHORT_NUMERAL = 1000


def _keyed(key: Value) -> Callable[[Value], Value]:
    def call(item: Value) -> Value:
        tick()
        try:
            return key(item)
        except OffBoard as error:
            raise error.as_error().with_traceback(error.__traceback__) from None

    return call


def _extreme(choose: Callable[..., Value]) -> Callable[..., Value]:
    def call(first: Value, /, *others: Value, key: Value = None, default: Value = _MISSING) -> Value:
        items = (first, *others) if others else listed(first)
        if items:
            return choose(items, key=_keyed(key)) if key is not None else choose(uniform(items))
        if default is _MISSING:
            raise PuzzleError(f"`{choose.__name__}` of no items has no value", mend="give it a `default=`")
        return default

    return call


def _sorted(items: Value, /, *, key: Value = None, reverse: bool = False) -> Value:
    if key is not None:
        return tuple(sorted(listed(items), key=_keyed(key), reverse=reverse))
    return tuple(sorted(uniform(listed(items)), reverse=reverse))


def _next(items: Value, default: Value = _MISSING, /) -> Value:
    found = next(items if isinstance(items, Iterator) else iter(each(items)), default)
    if found is _MISSING:
        raise PuzzleError("`next` found no item", mend="give it a default as a second argument")
    return found


def _int(value: Value = 0, /, base: Value = _MISSING) -> int:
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


def _len(items: Value, /) -> int:
    try:
        return len(items)
    except TypeError:
        raise PuzzleError(f"{brief(items)} is {kind(items)}, which has no length") from None


def _dict(items: Value = (), /, **entries: Value) -> Dict:
    return Dict(items if isinstance(items, dict) else map(listed, each(items)), **entries)


def _all_different(items: Value, /) -> bool:
    found = listed(items)
    return len(set(each(found))) == len(found)


def _chunks(items: Value, n: int) -> Value:
    items = items if isinstance(items, str) else listed(items)
    return tuple(items[start : start + n] for start in each(range(0, len(items), whole(n, "a chunk's size", 1))))


def _error(message: Value, /) -> Value:
    raise PuzzleError(text(message))


def _table(text: Value) -> Value:
    def cells(row: Value) -> Value:
        make_room(32 * len(row), "a table")
        tokens = row.split() if isinstance(row, str) else row
        return tuple(typed(token) if isinstance(token, str) else token for token in each(tokens))

    return tuple(filter(None, map(cells, read_rows(text))))


def _die(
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


def _folds(net: Value, empty: Value = ".") -> bool:
    try:
        Die.from_net(padded_net(net, empty), empty)
    except BadNet:
        return False
    return True


def _product(*pools: Value, repeat: int = 1) -> Iterable[Value]:
    make_room(32 * len(pools) * whole(repeat, "`repeat`", 0))
    return itertools.product(*admitted(tuple(map(listed, pools)), repeat), repeat=repeat)


def _arranged(arrange: Callable[..., Iterable[Value]], items: Value, r: Value) -> Iterable[Value]:
    pool = listed(items)
    return arrange(pool, len(pool) if r is None else min(whole(r, "the number to choose", 0), len(pool) + 1))


def _range(first: int, /, *others: int) -> range:
    return range(*(whole(n, "an argument of `range`") for n in (first, *others)))


def _listed_range(first: int, /, *others: int) -> tuple[int, ...]:
    numbers = _range(first, *others)
    widest = max(numbers.start.bit_length(), numbers.stop.bit_length())
    make_room((numbers.stop - numbers.start) // numbers.step * (40 + widest // 8), "a range")
    return tuple(numbers)


# A loop or an `in` takes these instead of the list, so that `for n in range(10**12)` can stop early.
STREAMS: dict[str, Callable[..., Iterable[Value]]] = {
    "range": _range,
    "product": _product,
    "permutations": lambda items, r=None: _arranged(itertools.permutations, items, r),
    "combinations": lambda items, r: _arranged(itertools.combinations, items, r),
}
# These read a comprehension only as far as they need to.
CONSUMERS = frozenset({"all", "any", "next", "sum"})


def _sum(items: Value, /, start: Value = 0) -> Value:
    items = items if isinstance(items, Iterator) else each(items)
    return reduce(add, items, start) if isinstance(start, tuple) else sum(items, start)


def _conditions(items: Value) -> Iterator[Value]:
    return map(truth, items if isinstance(items, Iterator) else each(items))


BUILTINS: dict[str, Value] = {
    "abs": abs,
    "all": lambda items: all(_conditions(items)),
    "any": lambda items: any(_conditions(items)),
    "chr": chr,
    "dict": _dict,
    "divmod": lambda a, b, /: (divide(a, b), modulo(a, b)),
    "enumerate": lambda items, start=0: tuple(enumerate(each(items), start)),
    "int": _int,
    "len": _len,
    "list": lambda items=(): listed(items),
    "max": _extreme(max),
    "min": _extreme(min),
    "next": _next,
    "ord": ord,
    "range": _listed_range,
    "reversed": lambda items: listed(items)[::-1],
    "set": lambda items=(): frozenset(each(items)),
    "sorted": _sorted,
    "str": lambda value="": text(value),
    "sum": _sum,
    "zip": lambda *lists, strict=False: tuple(zip(*map(each, lists), strict=strict)),
    "product": lambda *pools, repeat=1: listed(_product(*pools, repeat=repeat)),
    "permutations": lambda items, r=None: listed(STREAMS["permutations"](items, r)),
    "combinations": lambda items, r: listed(STREAMS["combinations"](items, r)),
    "counter": lambda items: Dict(Counter(each(items))),
    "chunks": _chunks,
    "all_different": _all_different,
    "table": _table,
    "error": _error,
    "square": boards.square,
    "hexagonal": boards.hexagonal,
    "hexagon": boards.hexagon,
    "plane": boards.plane,
    "hex_layout": HexLayout,
    "direction": direction,
    "compass": COMPASS,
    **{str(each_way): each_way for each_way in Direction},
    "die": _die,
    "fold": lambda net, empty=".": Die.from_net(padded_net(net, empty), empty),
    "arrow_die": lambda net, empty=".": ArrowDie.from_net(padded_net(net, empty), empty),
    "folds": _folds,
    **WORD_BUILTINS,
}
# These put their arguments, or the items of them, inside the result.
_NESTING = "dict enumerate zip product permutations combinations chunks square hexagonal hexagon die fold"
BUILTINS |= {name: admitting(BUILTINS[name]) for name in _NESTING.split()}
