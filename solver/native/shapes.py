"""How each state variable is packed into bits.

A shape is a guess from the values seen so far. Code that would store a value that does not fit fails; Python
then works out that state, the shape `admit`s what it finds, and the search starts again. So no promise is needed.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from solver.native.assembly import Code, Operand, Word
from solver.native.choices import listing
from solver.native.fields import Field, ones, whole_words
from solver.native.known import keyed, members, position
from solver.native.lists import bit_set
from solver.native.symbols import WIDEST, Axis, Finite, Group, Keyed, Listing, Number, Spot, Symbol, grid_of, holds_only
from solver.native.tables import LOOKALIKES, fixed, has_lookalikes, number, parts, refuse_lookalikes, spot
from solver.native.unsupported import GaveUp, Unsupported
from solver.values.base import Dict, Value, is_pair, ordered
from solver.values.boards import Board
from solver.values.grids import Cell, Grid

MOST_CHOICES = 50_000
_LONGEST_RECORD = 8


@dataclass
class Growth:
    """What compiling showed that shapes must admit."""

    wanted: dict["Shape", list[Value]] = field(default_factory=dict)
    blurs_sets: bool = False  # a set may hold a cell where Python has an equal pair, or the like

    def note(self, shape: "Shape", values: Iterable[Value]) -> None:
        if values := list(values):
            self.wanted.setdefault(shape, []).extend(values)


class Shape(ABC):
    @property
    @abstractmethod
    def bits(self) -> int: ...

    @abstractmethod
    def admit(self, value: Value) -> "Shape":
        """A shape for all this one's values and the new one: this very shape if it fits."""

    @abstractmethod
    def encode(self, value: Value) -> int: ...

    @abstractmethod
    def decode(self, bits: int) -> Value:
        """`bits` may run on beyond this shape's own."""

    @abstractmethod
    def load(self, code: Code, at: Field) -> Symbol: ...

    @abstractmethod
    def store(self, code: Code, at: Field, symbol: Symbol, growth: Growth) -> None:
        """Writes code that fails if the value does not fit."""

    def grown(self, growth: Growth) -> "Shape":
        return admitted(self, growth.wanted.get(self, ()))

    def _as_choice(self, value: Value) -> "Shape":
        """Values of several kinds are numbered. Those already seen turn up again, and are admitted then."""
        return Mixed(()).admit(value)


def admitted(shape: Shape, values: Iterable[Value]) -> Shape:
    if isinstance(shape, Choice):
        return shape.admit_all(values)
    for value in values:
        shape = shape.admit(value)
    return shape


@dataclass(eq=False)
class Choice(Shape):
    """One of the values listed. With none, it is the shape of what has not been seen yet."""

    values: tuple[Value, ...] = ()

    @property
    def bits(self) -> int:
        return max(len(self.values) - 1, 0).bit_length()

    @cached_property
    def places(self) -> dict[Value, int]:
        return {value: index for index, value in enumerate(self.values)}

    def admit(self, value: Value) -> Shape:
        return self.admit_all([value])

    def admit_all(self, values: Iterable[Value]) -> Shape:
        values = list(values)
        if values and not self.values and type(self) is Choice and (shape := _structure(values[0])):
            return admitted(shape, values)
        if not isinstance(self, Universe):
            refuse_lookalikes([*self.values, *values])
        fresh = {value: None for value in values if value not in self.places}
        if len(self.values) + len(fresh) > MOST_CHOICES:
            raise Unsupported("it can take too many different values")
        return type(self)((*self.values, *fresh)) if fresh else self

    def encode(self, value: Value) -> int:
        return self.places[value]

    def decode(self, bits: int) -> Value:
        return self.values[bits & ones(self.bits)]

    def load(self, code: Code, at: Field) -> Symbol:
        return (
            Finite((Axis(at.read(self.bits), len(self.values)),), self.values) if self.values else code.jump(code.fail)
        )

    def place_of(self, code: Code, symbol: Symbol, growth: Growth) -> Word:
        if isinstance(symbol, Finite):
            # Numbers and cells off the board could run on for ever here, where the rules' guards are not known.
            fresh = (value for value in symbol.values if value not in self.places)
            growth.note(self, (value for value in fresh if not isinstance(value, int) and not is_stray(value)))
        if (
            has_lookalikes([*self.values, *symbol.values])
            if isinstance(symbol, Finite)
            else any(_is_lookalike(symbol, value) for value in self.values)
        ):
            if not isinstance(self, Universe):
                raise Unsupported(LOOKALIKES)
            growth.blurs_sets = True
        code.fail_if((place := position(code, self.values, symbol)) < 0)
        return place

    def store(self, code: Code, at: Field, symbol: Symbol, growth: Growth) -> None:
        at.write(self.bits, self.place_of(code, symbol, growth) if self.values else code.jump(code.fail))


class Mixed(Choice):
    """A Choice that stays one."""


class Universe(Choice):
    """What a set may hold."""


@dataclass(eq=False)
class Integer(Shape):
    least: int
    most: int
    is_bool: bool | None = False

    @property
    def bits(self) -> int:
        return (self.most - self.least).bit_length()

    def admit(self, value: Value) -> Shape:
        if not isinstance(value, int):
            return self._as_choice(value)
        is_bool = self.is_bool if self.is_bool == isinstance(value, bool) else None
        if self.least <= value <= self.most or abs(value) > WIDEST:
            return self if is_bool == self.is_bool else Integer(self.least, self.most, is_bool)
        least = 0 if 0 < min(self.least, value) <= 2 else min(self.least, int(value))
        return Integer(least, max(self.most, int(value)), is_bool)

    def encode(self, value: Value) -> int:
        if not self.least <= value <= self.most:
            raise GaveUp("an integer of more than 61 bits in a start")
        return int(value - self.least)

    def decode(self, bits: int) -> Value:
        value = (bits & ones(self.bits)) + self.least
        return bool(value) if self.is_bool else value

    def load(self, code: Code, at: Field) -> Number:
        return Number(at.read(self.bits) + code.data(self.least), self.least, self.most, self.is_bool)

    def store(self, code: Code, at: Field, symbol: Symbol, growth: Growth) -> None:
        value = _converted(code, number, symbol)
        if self.is_bool not in (None, value.is_bool):
            growth.note(self, [self.least if self.is_bool else bool(self.least)])
        code.fail_unless((offset := value.word - code.data(self.least)).indexes(code.data(self.most - self.least + 1)))
        at.write(self.bits, offset)


def _converted(code: Code, convert: Callable[[Code, Symbol], Value], symbol: Symbol) -> Value:
    """A value of the wrong kind does not fit, and may never really occur."""
    try:
        return convert(code, symbol)
    except Unsupported:
        code.jump(code.fail)


@dataclass(eq=False)
class Record(Shape):
    """A short list whose items have shapes of their own; with a `grid`, a cell; and the state as a whole."""

    items: tuple[Shape, ...]
    grid: Grid | None = None

    @cached_property
    def _layout(self) -> tuple[list[int], int]:
        """The narrowest come first, which keeps states that are near each other near in a table."""
        starts, end = [0] * len(self.items), 0
        for index, shape in sorted(enumerate(self.items), key=lambda each: each[1].bits):
            if end % 64 and end % 64 + shape.bits > 64:
                end += -end % 64
            starts[index], end = end if shape.bits else 0, end + shape.bits
        return starts, whole_words(end)

    @property
    def bits(self) -> int:
        return self._layout[1]

    def field(self, code: Code, at: Field, index: int) -> Field:
        return at.further(code.data(self._layout[0][index]))

    def _with(self, items: Iterable[Shape]) -> "Record":
        return self if (items := tuple(items)) == self.items else Record(items, self.grid)

    def admit(self, value: Value) -> Shape:
        if not isinstance(value, tuple) or len(value) != len(self.items) or getattr(value, "grid", None) != self.grid:
            return self._as_choice(value)
        return self._with(shape.admit(item) for shape, item in zip(self.items, value, strict=True))

    def grown(self, growth: Growth) -> "Record":
        return self._with(shape.grown(growth) for shape in self.items)

    def encode(self, value: Value) -> int:
        return sum(s.encode(item) << start for s, item, start in zip(self.items, value, self._layout[0], strict=True))

    def decode(self, bits: int) -> Value:
        items = tuple([shape.decode(bits >> start) for shape, start in zip(self.items, self._layout[0], strict=True)])
        return self.grid.cell(*items) if self.grid else items

    def load(self, code: Code, at: Field) -> Symbol:
        items = [shape.load(code, self.field(code, at, index)) for index, shape in enumerate(self.items)]
        return Spot(number(code, items[0]), number(code, items[1]), self.grid) if self.grid else Group(items)

    def store(self, code: Code, at: Field, symbol: Symbol, growth: Growth) -> None:
        if self.grid:
            symbol = _converted(code, spot, symbol)
        if grid_of(symbol) != self.grid:
            code.jump(code.fail)
        for index, item in enumerate(_converted(code, lambda code, each: parts(code, each, len(self.items)), symbol)):
            self.items[index].store(code, self.field(code, at, index), item, growth)


def _is_lookalike(symbol: Symbol, value: Value) -> bool:
    """Whether the symbol might equal the value, and yet not behave like it."""
    if isinstance(symbol, Number):
        return isinstance(value, int) and symbol.is_bool != isinstance(value, bool)
    if isinstance(symbol, Finite) or not isinstance(value, tuple):
        return False
    if getattr(value, "grid", None) != grid_of(symbol):
        return is_pair(value)
    return isinstance(symbol, Group) and any(map(_is_lookalike, symbol.items, value))


def is_stray(value: Value) -> bool:
    return isinstance(value, Cell) and value.grid.index(value) < 0


@dataclass(eq=False)
class Array(Shape):
    """A list of like items whose length may vary; with `keys`, the values of a board or a dict."""

    item: Shape
    length: Integer
    keys: Grid | tuple[Value, ...] | None = None

    @cached_property
    def _layout(self) -> tuple[int, int, int]:
        """The bits from one item to the next, where the length is kept, and the bits in all."""
        stride, count = self.item.bits, self.length.most
        if stride <= 64 < stride * count + self.length.bits:
            stride = 1 << (stride - 1).bit_length()
        end = stride * count
        if end % 64 + self.length.bits > 64:
            end += -end % 64
        return stride, end if self.length.bits else 0, whole_words(end + self.length.bits)

    @property
    def bits(self) -> int:
        return self._layout[2]

    def field(self, code: Code, at: Field, index: Word) -> Field:
        return at.further(index * code.data(self._layout[0]))

    def _items(self, value: Value) -> Sequence[Value] | None:
        if isinstance(value, Board | dict):
            keys = value.grid if isinstance(value, Board) else tuple(value)
            return None if keys != self.keys else value.values if isinstance(value, Board) else tuple(value.values())
        return value if self.keys is None and type(value) is tuple else None

    def _with(self, item: Shape, length: Shape) -> "Array":
        assert isinstance(length, Integer)
        return self if (item, length) == (self.item, self.length) else Array(item, length, self.keys)

    def admit(self, value: Value) -> Shape:
        if (items := self._items(value)) is None:
            if isinstance(value, dict) and isinstance(self.keys, tuple):
                raise Unsupported("it is a dict whose keys change")
            return self._as_choice(value)
        return self._with(admitted(self.item, items), self.length.admit(len(items)))

    def grown(self, growth: Growth) -> Shape:
        return self._with(self.item.grown(growth), self.length)

    def encode(self, value: Value) -> int:
        items, (stride, length_at, _) = self._items(value) or (), self._layout
        return (
            sum(self.item.encode(item) << stride * n for n, item in enumerate(items))
            | self.length.encode(len(items)) << length_at
        )

    def decode(self, bits: int) -> Value:
        stride, length_at, _ = self._layout
        items = tuple([self.item.decode(bits >> stride * n) for n in range(self.length.decode(bits >> length_at))])
        if self.keys is None:
            return items
        return Board(self.keys, items) if isinstance(self.keys, Grid) else Dict(zip(self.keys, items, strict=True))

    def count(self, code: Code, at: Field) -> Number:
        if not self.length.bits:
            return fixed(code, self.length.most)
        return self.length.load(code, at.further(code.data(self._layout[1])))

    def load(self, code: Code, at: Field) -> Symbol:
        items = Listing(self.count(code, at), lambda index: self.item.load(code, self.field(code, at, index)))
        return items if self.keys is None else Keyed(self.keys, items)

    def store(self, code: Code, at: Field, symbol: Symbol, growth: Growth) -> None:
        if self.keys is not None:
            if (found := _converted(code, keyed, symbol)).keys != self.keys:
                code.jump(code.fail)
            symbol = found.values
        if grid_of(symbol) or (isinstance(symbol, Finite) and not holds_only(symbol, tuple)):
            code.jump(code.fail)
        items: Listing = _converted(code, listing, symbol)
        at.clear(self.bits)
        self.length.store(code, at.further(code.data(self._layout[1])), items.count, growth)
        if isinstance(symbol, Group):
            for position_in_list, item in enumerate(symbol.items):
                self.item.store(code, self.field(code, at, code.literal(position_in_list)), item, growth)
            return
        with code.loop(items.count.word, items.count.most) as index:
            self.item.store(code, self.field(code, at, index), items.get(index), growth)


@dataclass(eq=False)
class Bits(Shape):
    """A set, as one bit for each possible member, in the order that sets are iterated in."""

    universe: Choice

    @property
    def bits(self) -> int:
        return whole_words(len(self.universe.values))

    @staticmethod
    def of(universe: Shape) -> "Bits":
        assert isinstance(universe, Choice)
        return Bits(Universe(ordered(universe.values)))

    def _with(self, universe: Shape) -> "Bits":
        return self if universe is self.universe else self.of(universe)

    def admit(self, value: Value) -> Shape:
        return self._with(self.universe.admit_all(value)) if isinstance(value, frozenset) else self._as_choice(value)

    def grown(self, growth: Growth) -> Shape:
        return self._with(self.universe.grown(growth))

    def encode(self, value: Value) -> int:
        return sum(1 << self.universe.places[member] for member in value)

    def decode(self, bits: int) -> Value:
        digits = reversed(bin(bits & ((1 << len(self.universe.values)) - 1)))
        return frozenset([value for value, digit in zip(self.universe.values, digits, strict=False) if digit == "1"])

    def load(self, code: Code, at: Field) -> Symbol:
        def word_at(index: Operand) -> Word:
            return at.further(index * 64).read(min(self.bits, 64))

        return bit_set(code, self.universe.values, word_at, len(self.universe.values))

    def store(self, code: Code, at: Field, symbol: Symbol, growth: Growth) -> None:
        found = _converted(code, members, symbol)
        at.clear(self.bits)
        found.each(lambda member: at.further(self.universe.place_of(code, member, growth)).write(1, 1))


def _structure(value: Value) -> Shape | None:
    """The empty shape of the value's kind, unless such values are simply numbered."""
    if isinstance(value, int):
        return Integer(int(value), int(value), isinstance(value, bool)) if abs(value) <= WIDEST else Integer(0, 0)
    if isinstance(value, Cell):
        grid = value.grid
        box = [(grid.left, grid.width), (grid.top, grid.height)] if grid.size else [(value.x, 1), (value.y, 1)]
        return Record(tuple(Integer(first, first + size - 1) for first, size in box), grid)
    if isinstance(value, frozenset):
        return Bits(Universe(()))
    if isinstance(value, tuple) and len(value) <= _LONGEST_RECORD and len(set(map(type, value))) > 1:
        return Record(tuple(Choice() for _ in value))
    if isinstance(value, tuple | Board | dict):
        keys = value.grid if isinstance(value, Board) else tuple(value) if isinstance(value, dict) else None
        return Array(Choice(), Integer(len(value), len(value)), keys)
    return None
