"""What the built-in functions mean. `table` gives them their names."""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from types import GeneratorType

from solver.base.errors import BadData, PuzzleError
from solver.base.limits import tick
from solver.core import operations
from solver.core.limit_polling import polling
from solver.core.memory_accounting import make_room, size_checked
from solver.core.numerals import MOST_BITS, integer, typed
from solver.core.operations import (
    add,
    allow_bits,
    as_mistake,
    copied,
    each,
    iterable,
    listed,
    multiply,
    sortable,
    truth,
)
from solver.values.base import Dict, Value, brief, kind, text, whole
from solver.values.dice import ORDINARY, Die
from solver.values.grids import OffBoard
from solver.values.nets import BadNet, padded_net
from solver.values.rows import read_rows

NOT_A_NET = (
    "`fold` takes a net and perhaps its empty mark, and makes a die",
    "to fold a list, write `reduce(function, items)`",
)
_MISSING: Value = object()
_SHORT_NUMERAL = 1000
_QUICK_GCD_BITS = 50_000
_QUICK_POWER_BITS = 100_000  # those of the exponent times those of the modulus
_LEADING_BITS = 2000


def extreme(choose: Callable[..., Value]) -> Callable[..., Value]:
    """The language's `min` or `max`, made from Python's."""

    def call(first: Value, /, *others: Value, key: Value = None, default: Value = _MISSING) -> Value:
        items = (first, *others) if others else listed(first)
        if not items:
            if default is _MISSING:
                raise PuzzleError(f"`{choose.__name__}` of no items has no value", mend="give it a `default=`")
            return default
        try:
            return choose(sortable(items)) if key is None else choose(items, key=polling(key))
        except OffBoard as error:
            raise as_mistake(error) from None

    return call


def sorted_list(items: Value, /, *, key: Value = None, reverse: bool = False) -> Value:
    if key is None:
        return tuple(sorted(sortable(listed(items)), reverse=reverse))
    try:
        return tuple(sorted(listed(items), key=polling(key), reverse=reverse))
    except OffBoard as error:
        raise as_mistake(error) from None


def _streamed(items: Value) -> Iterable[Value]:
    """The items, for a loop. A comprehension is left as it is, since it polls the limits itself."""
    return items if type(items) is GeneratorType else each(items)


def next_item(items: Value, default: Value = _MISSING, /) -> Value:
    found = next(iter(_streamed(items)), default)
    if found is _MISSING:
        raise PuzzleError("`next` found no item", mend="give it a default as a second argument")
    return found


def to_int(value: Value = 0, /, base: Value = _MISSING) -> int:
    if isinstance(value, int | float) and base is _MISSING:
        return int(value)
    base = 10 if base is _MISSING else whole(base, "a base")
    if isinstance(value, str) and len(value) > _SHORT_NUMERAL:
        allow_bits(min(int(len(value) * max(base - 1, 1).bit_length() * 0.8), MOST_BITS + 1))
        if base == 10 and re.fullmatch(r"\s*[-+]?\d+\s*", value):
            return integer(value)
    try:
        number = int(value, base)
    except (ValueError, TypeError):
        in_base = "" if base == 10 else f" in base {brief(base)}"
        raise PuzzleError(f"{brief(value)} is not a whole number{in_base}") from None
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
    raise BadData(text(message))


def table(text: Value) -> Value:
    def cells(row: Value) -> Value:
        make_room(32 * len(row), "a table")
        if isinstance(row, str):
            return tuple(map(typed, copied(tuple(row.split()))))
        return tuple(typed(token) if isinstance(token, str) else token for token in each(row))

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
            f"a die takes all six faces or none, not {6 - missing}",
            mend="to turn an ordinary die, write `die().orientation(top, south)`",
        )
    return ORDINARY if missing else Die(*faces)


def fold(net: Value, empty: Value = ".") -> Die:
    if callable(net) or callable(empty):
        raise PuzzleError(NOT_A_NET[0], mend=NOT_A_NET[1])
    return Die.from_net(padded_net(net, empty), empty)


def folds(net: Value, empty: Value = ".") -> bool:
    """Whether the net folds into a cube."""
    try:
        Die.from_net(padded_net(net, empty), empty)
    except BadNet:
        return False
    return True


def product(*pools: Value, repeat: int = 1) -> Iterable[Value]:
    make_room(32 * len(pools) * whole(repeat, "`repeat`", 0))
    return itertools.product(*size_checked(tuple(map(listed, pools)), repeat), repeat=repeat)


def _arranged(arrange: Callable[..., Iterable[Value]], items: Value, r: Value) -> Iterable[Value]:
    pool = listed(items)
    return arrange(pool, len(pool) if r is None else min(whole(r, "the number to choose", 0), len(pool) + 1))


def lazy_range(first: int, /, *others: int) -> range:
    return range(*(whole(n, "an argument of `range`") for n in (first, *others)))


def range_list(first: int, /, *others: int) -> tuple[int, ...]:
    span = lazy_range(first, *others)
    widest = max(span.start.bit_length(), span.stop.bit_length())
    make_room((span.stop - span.start) // span.step * (40 + widest // 8), "a range")
    return tuple(span)


def permutations(items: Value, r: Value = None) -> Iterable[Value]:
    return _arranged(itertools.permutations, items, r)


def combinations(items: Value, r: Value) -> Iterable[Value]:
    return _arranged(itertools.combinations, items, r)


def total(items: Value, /, start: Value = 0) -> Value:
    items = _streamed(items)
    return reduce(add, items, start) if isinstance(start, tuple) else sum(items, start)


def prod(items: Value, /, start: Value = 1) -> int:
    found = whole(start, "the `start` of `prod`")
    for item in each(items):
        found = multiply(found, whole(item, "an item of `prod`"))
    return found


def power(base: Value, exponent: Value, /, mod: Value = None) -> Value:
    if mod is None:
        return operations.power(base, exponent)
    base, exponent, mod = (whole(each, "an argument of `pow`") for each in (base, exponent, mod))
    if mod == 0:
        raise PuzzleError("the modulus of `pow` cannot be 0")
    if exponent < 0:
        if gcd(base, mod) != 1:
            raise PuzzleError(f"{brief(base)} has no inverse modulo {brief(mod)}")
        base, exponent = _long_inverse(base, mod), -exponent
    if exponent.bit_length() * mod.bit_length() <= _QUICK_POWER_BITS:
        return pow(base, exponent, mod)
    result, base = 1, base % mod
    for bit in f"{exponent:b}":  # Python's own cannot be stopped
        tick()
        result = result * result % mod
        if bit == "1":
            result = result * base % mod
    return result


def _long_inverse(number: int, mod: int) -> int:
    """Euclid's algorithm, with a check of the limits at each step."""
    rest, number, times, number_times = abs(mod), number % abs(mod), 0, 1
    while number:
        tick()
        quotient, remainder = divmod(rest, number)
        rest, number, times, number_times = number, remainder, number_times, times - quotient * number_times
    return times % mod


def _long_gcd(a: int, b: int) -> int:
    """Python's own takes seconds on the longest integers, and cannot be stopped."""
    tick()
    a, b = sorted((abs(a), abs(b)), reverse=True)
    while b.bit_length() > _QUICK_GCD_BITS:
        tick()
        # Lehmer's method: Euclid's first steps depend only on the leading bits, so many are taken at once.
        shift = a.bit_length() - _LEADING_BITS
        x, y, p, q, r, s = a >> shift, b >> shift, 1, 0, 0, 1
        while y.bit_length() > _LEADING_BITS // 2 + 32:
            times, rest = divmod(x, y)
            x, y, p, q, r, s = y, rest, r, s, p - times * r, q - times * s
        a, b = sorted((abs(p * a + q * b), abs(r * a + s * b)), reverse=True) if q else (b, a % b)
    return math.gcd(a, b)


def gcd(*numbers: Value) -> int:
    found = 0
    for number in each(numbers):
        number = whole(number, "an argument of `gcd`")
        found = math.gcd(found, number) if number.bit_length() <= _LEADING_BITS else _long_gcd(found, number)
    return found


def lcm(*numbers: Value) -> int:
    found = 1
    for number in each(numbers):
        number = abs(whole(number, "an argument of `lcm`"))
        found = number and multiply(found, number // gcd(found, number))
    return found


def _combining(function: Value, name: str) -> Callable[[Value, Value], Value]:
    if not callable(function):
        order = "`reduce(function, items)`" if name == "reduce" else "`accumulate(items, function)`"
        raise PuzzleError(
            f"`{name}` takes a function, and {brief(function)} is {kind(function)}", mend=f"write {order}"
        )
    return polling(function)


def reduced(function: Value, items: Value, start: Value = _MISSING, /) -> Value:
    combine, rest = _combining(function, "reduce"), iter(iterable(items))
    if start is _MISSING and (start := next(rest, _MISSING)) is _MISSING:
        raise PuzzleError("`reduce` of no items has no value", mend="give it a start as a third argument")
    try:
        return reduce(combine, rest, start)
    except OffBoard as error:
        raise as_mistake(error) from None


def accumulated(items: Value, /, function: Value = None, initial: Value = None) -> tuple[Value, ...]:
    combine = _combining(add if function is None else function, "accumulate")
    try:
        return tuple(itertools.accumulate(iterable(items), combine, initial=initial))
    except OffBoard as error:
        raise as_mistake(error) from None


def conditions(items: Value) -> Iterator[Value]:
    """The items, each checked to be usable as a condition."""
    return map(truth, _streamed(items))
