"""Tabulation: whatever has few enough possible inputs is worked out beforehand, by the Python evaluator."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf, prod
from time import process_time

from solver.base.limits import tick
from solver.core.evaluator import FAILURES
from solver.native.assembly import Code, Word
from solver.native.symbols import (
    WIDEST,
    Axis,
    Finite,
    Group,
    Leap,
    Listing,
    Number,
    Spot,
    Symbol,
    grid_of,
    holds_only,
    joint_size,
)
from solver.native.unsupported import Unsupported
from solver.values.base import Value, ordered
from solver.values.grids import Cell, OffBoard

SMALL = 10_000  # a table of this size beats code
LARGE = 200_000  # and one of this size beats not compiling
LONGEST_GROUP = 16
LOOKALIKES = "it holds equal values of two kinds, such as a cell and a pair, or true and 1"
_OFF, _FAIL = 1, 2
_deadline: ContextVar[float] = ContextVar("deadline", default=inf)


@contextmanager
def time_budget(seconds: float) -> Iterator[None]:
    """Bounds the tabulation inside it, so that trying to compile never costs much more than it could save."""
    token = _deadline.set(process_time() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def identity(value: Value) -> Value:
    """Tells apart values that are equal but behave differently: 1 and true, a cell and a pair."""
    if type(value) is tuple:
        return tuple(map(identity, value))
    if isinstance(value, frozenset | dict):
        return type(value), identity(tuple(value.items()) if isinstance(value, dict) else ordered(value))
    return value.grid if isinstance(value, Cell) else type(value), value


def distinct(values: Sequence[Value]) -> tuple[list[Value], list[int]]:
    """The different values, and where each of `values` is among them."""
    keys = list(map(identity, values))
    found = dict(zip(keys, values, strict=True))
    places = {key: index for index, key in enumerate(found)}
    return list(found.values()), [places[key] for key in keys]


def has_lookalikes(values: Iterable[Value]) -> bool:
    seen: dict[Value, Value] = {}
    return any((other := seen.setdefault(v, v)) is not v and identity(other) != identity(v) for v in values)


def refuse_lookalikes(values: Iterable[Value]) -> None:
    """Numbering values merges equal ones, which is right only if they also behave the same."""
    if has_lookalikes(values):
        raise Unsupported(LOOKALIKES)


def index_of(code: Code, symbol: Finite) -> Word:
    index = code.literal(0)
    for axis in symbol.axes:
        index = index * code.data(axis.size) + (axis.word - code.data(axis.least))
    return index


def look_up(code: Code, symbol: Finite, numbers: Sequence[int]) -> Word:
    """The one of `numbers` that goes with the symbol's value."""
    return code.table(numbers)[index_of(code, symbol)] if symbol.axes else code.data(numbers[0])


def compressed(code: Code, symbol: Finite) -> Finite:
    values, places = distinct(symbol.values)
    return Finite((Axis(look_up(code, symbol, places), len(values)),), values)


def are_few(*symbols: Symbol) -> bool:
    """Whether a table over all of them is small, or no larger than one of them is already."""
    finites = [each for each in symbols if isinstance(each, Finite)]
    return len(finites) == len(symbols) and joint_size(finites) <= max([SMALL, *(len(f.values) for f in finites)])


def tabulate(code: Code, function: Callable[..., Value], *operands: Finite) -> Finite:
    """`function` of every combination. Where it raises, the code jumps."""
    if not are_few(*operands):
        operands = tuple(compressed(code, each) for each in operands)
        if joint_size(operands) > LARGE:
            raise Unsupported("it can take too many different values")
    axes = tuple(dict.fromkeys(axis for each in operands for axis in each.axes))
    results, marks = list[Value](), list[int]()
    for arguments in zip(*(_spread(each, axes) for each in operands), strict=True) if operands else [()]:
        tick()
        if len(marks) % 256 == 0 and process_time() > _deadline.get():
            raise Unsupported("its tables take too long to work out")
        try:
            results.append(function(*arguments))
            marks.append(0)
        except FAILURES as error:
            results.append(None)
            marks.append(_OFF if isinstance(error, OffBoard) else _FAIL)
    found = Finite(axes, results)
    if any(marks):
        mark = look_up(code, found, marks)
        code.jump_if(mark.equals(_OFF), code.off)
        code.fail_if(mark)
        if all(marks):
            code.jump(code.fail)
        filler = results[marks.index(0)]
        found.values = [filler if marked else result for result, marked in zip(results, marks, strict=True)]
    return found


def _spread(symbol: Finite, axes: tuple[Axis, ...]) -> Sequence[Value]:
    if symbol.axes == axes:
        return symbol.values
    strides = {axis: prod(later.size for later in symbol.axes[n + 1 :]) for n, axis in enumerate(symbol.axes)}
    indexes = [0]
    for axis in axes:
        stride = strides.get(axis, 0)
        indexes = [index + step * stride for index in indexes for step in range(axis.size)]
    return [symbol.values[index] for index in indexes]


def only(code: Code, symbol: Finite, wanted: Callable[[Value], bool], what: str) -> Finite:
    """The symbol, in code that fails for any value that is not wanted."""
    fits = list(map(wanted, symbol.values))
    if all(fits):
        return symbol
    if not any(fits):
        raise Unsupported(f"it is not {what}")
    code.fail_unless(look_up(code, symbol, fits))
    filler = symbol.values[fits.index(True)]
    return Finite(symbol.axes, [value if fit else filler for value, fit in zip(symbol.values, fits, strict=True)])


def finite(code: Code, symbol: Symbol) -> Finite:
    """The symbol as a list of all the values that it can have."""
    match symbol:
        case Finite():
            return symbol
        case Number(word, least, most, is_bool) if most - least < LARGE and is_bool is not None:
            values = [bool(n) for n in range(least, most + 1)] if is_bool else range(least, most + 1)
            return Finite((Axis(word, most - least + 1, least),), values)
        case Spot(x, y, grid) if (x.most - x.least + 1) * (y.most - y.least + 1) <= LARGE:
            return tabulate(code, lambda y, x: grid.cell(int(x), int(y)), finite(code, y), finite(code, x))
        case Leap(direction, times):
            return tabulate(code, lambda d, n: d * n, direction, finite(code, times))
        case Group() | Listing():
            return tabulate(code, lambda *items: items, *(finite(code, item) for item in parts(code, symbol)))
    raise Unsupported("it can take too many different values")


def number(code: Code, symbol: Symbol) -> Number:
    if isinstance(symbol, Number):
        return symbol
    if not isinstance(symbol, Finite):
        raise Unsupported("it is not a number")
    symbol = only(code, symbol, lambda value: isinstance(value, int), "a number")
    if all(abs(value) > WIDEST for value in symbol.values):
        code.jump(code.fail)
    symbol = only(code, symbol, lambda value: abs(value) <= WIDEST, "a number")
    kinds = {isinstance(value, bool) for value in symbol.values}
    is_bool = kinds.pop() if len(kinds) == 1 else None
    return Number(look_up(code, symbol, symbol.values), int(min(symbol.values)), int(max(symbol.values)), is_bool)


def fixed(code: Code, value: int) -> Number:
    return Number(code.data(value), value, value)


def length_of(symbol: Symbol) -> int | None:
    """The length of a short list, if it is always the same."""
    lengths: set[int | None] = {None}
    if isinstance(symbol, Spot | Group):
        return 2 if isinstance(symbol, Spot) else len(symbol.items)
    if isinstance(symbol, Listing):
        lengths = {symbol.count.least, symbol.count.most}
    elif isinstance(symbol, Finite) and holds_only(symbol, tuple):
        lengths = set(map(len, symbol.values))
    length = lengths.pop()
    return length if not lengths and length is not None and length <= LONGEST_GROUP else None


def parts(code: Code, symbol: Symbol, length: int | None = None) -> Sequence[Symbol]:
    """The items of a short list, in code that fails unless there are `length` of them."""
    length = length_of(symbol) if length is None else length
    if length is None:
        raise Unsupported("it is not a short list of fixed length")
    match symbol:
        case Spot(x, y) if length == 2:
            return x, y
        case Group(items) if length == len(items):
            return items
        case Listing(count, get):
            code.fail_if(count.word.differs(length))
            return [get(code.literal(index)) for index in range(length)]
        case Finite():
            symbol = only(code, symbol, lambda v: isinstance(v, tuple) and len(v) == length, f"a list of {length}")
            return [Finite(symbol.axes, [value[index] for value in symbol.values]) for index in range(length)]
    raise Unsupported(f"it is not a list of {length}")


def pair(code: Code, symbol: Symbol) -> tuple[Number, Number]:
    x, y = parts(code, symbol, 2)
    return number(code, x), number(code, y)


def spot(code: Code, symbol: Symbol) -> Spot:
    if isinstance(symbol, Spot):
        return symbol
    if not isinstance(symbol, Finite) or (grid := grid_of(symbol)) is None:
        raise Unsupported("it is not a cell")
    return Spot(*pair(code, only(code, symbol, lambda v: isinstance(v, Cell) and v.grid == grid, "a cell")), grid)
