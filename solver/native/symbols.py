"""What an expression stands for while it is being compiled.

A symbol belongs to no piece of code: its words may be used anywhere after they were computed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple, TypeAlias

from solver.native.assembly import Word
from solver.values.base import Value
from solver.values.grids import Cell, Grid

WIDEST = (1 << 61) - 1  # two numbers this large can still be added


class Axis(NamedTuple):
    """A word that is one of the `size` numbers from `least` up."""

    word: Word
    size: int
    least: int = 0


@dataclass(eq=False)
class Finite:
    """One of a list of values, picked by the axes; the last axis varies fastest. With no axes it is a constant."""

    axes: tuple[Axis, ...]
    values: Sequence[Value]


@dataclass(eq=False)
class Number:
    """An integer within known bounds. `is_bool` is None if it is sometimes a boolean."""

    word: Word
    least: int
    most: int
    is_bool: bool | None = False

    @property
    def is_fixed(self) -> bool:
        return self.least == self.most


@dataclass(eq=False)
class Spot:
    """A cell."""

    x: Number
    y: Number
    grid: Grid


@dataclass(eq=False)
class Leap:
    """`times * direction`."""

    direction: Finite
    times: Number


@dataclass(eq=False)
class Group:
    """A short list whose items may differ in kind."""

    items: Sequence["Symbol"]


@dataclass(eq=False)
class Listing:
    """A list. `get` writes the code that fetches an item; `has`, if there is one, beats a search through them."""

    count: Number
    get: Callable[[Word], "Symbol"]
    has: Callable[["Symbol"], Word] | None = None


@dataclass(eq=False)
class Keyed:
    """A board, or a dict whose keys are fixed."""

    keys: Grid | tuple[Value, ...]
    values: Listing


Body: TypeAlias = Callable[["Symbol"], None]
Each: TypeAlias = Callable[[Body], None]  # writes a loop, or several, around the body


@dataclass(eq=False)
class Members:
    """A set. `each` gives its members in order and once each only if `is_ordered`."""

    has: Callable[["Symbol"], Word]
    each: Each
    is_ordered: bool = False


Symbol: TypeAlias = Finite | Number | Spot | Leap | Group | Listing | Keyed | Members


def constant(value: Value) -> Finite:
    return Finite((), [value])


def is_constant(symbol: Symbol, kind: type | tuple[type, ...] = object) -> bool:
    return isinstance(symbol, Finite) and not symbol.axes and isinstance(symbol.values[0], kind)


def holds_only(symbol: Symbol, kind: type | tuple[type, ...]) -> bool:
    return isinstance(symbol, Finite) and all(isinstance(value, kind) for value in symbol.values)


def grid_of(symbol: Symbol) -> Grid | None:
    """The grid of a symbol that is, or may be, a cell."""
    if isinstance(symbol, Finite):
        return next((value.grid for value in symbol.values if isinstance(value, Cell)), None)
    return symbol.grid if isinstance(symbol, Spot) else None


def boolean(word: Word) -> Number:
    return Number(word, 0, 1, is_bool=True)


def joint_size(symbols: Sequence[Finite]) -> int:
    return prod(axis.size for axis in {axis for symbol in symbols for axis in symbol.axes})
