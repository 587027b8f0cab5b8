"""Values as bytes, to and from compiled code. `runtime/wire.hpp` is the other end."""

from array import array
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import chain
from struct import Struct
from struct import error as OutOfRange

from solver.base.limits import reserve, tick, ticking
from solver.core.types import BOOL, CELL, CHAR, INT, Type
from solver.values.base import Dict, Exposed, Value, ordered
from solver.values.boards import Board, Plane
from solver.values.dice import Die
from solver.values.directions import Direction, Stride
from solver.values.grids import Cell, Grid, make_grid
from solver.values.lattices import LATTICES
from solver.values.records import Record
from solver.values.rows import Doubtful

_INT, _REAL, _POINT = Struct("=q"), Struct("=d"), Struct("=ii")
_CELL = Struct("=8xii")  # after the number of its grid
_DIRECTIONS, _LATTICES = tuple(Direction), tuple(LATTICES.values())
_FEW_CELLS = 4096
_FARTHEST = 1 << 29
INDEXES = Type("indexes")  # a long list of 32-bit numbers, which Python reads in place
IS_OF_KIND: dict[str, Callable[[Value], bool]] = {
    "never": lambda value: False,
    "null": lambda value: value is None,
    "bool": lambda value: type(value) is bool,
    "int": lambda value: type(value) is int,
    "real": lambda value: type(value) is float,
    "char": lambda value: type(value) is str and len(value) == 1,
    "text": lambda value: isinstance(value, str) and (type(value) is str or isinstance(value, Doubtful)),
    "direction": lambda value: type(value) is Direction,
    "stride": lambda value: type(value) is Stride,
    "cell": lambda value: isinstance(value, Cell),
    **dict.fromkeys(("list", "tuple"), lambda value: isinstance(value, tuple) and not isinstance(value, Cell)),
    "set": lambda value: isinstance(value, frozenset),
    "dict": lambda value: isinstance(value, dict),
    "board": lambda value: type(value) is Board,
    "plane": lambda value: type(value) is Plane,
    "die": lambda value: type(value) is Die,
    "record": lambda value: type(value) is Record,
    "object": lambda value: (
        isinstance(value, Exposed)
        and not isinstance(value, Cell | Direction | Stride | Plane | Die)
        and type(value) is not Record
    ),
}


class TypeMismatch(Exception):
    """A value is not of the type that the code was built for."""


class TooWide(TypeMismatch):
    """Text has a letter beyond Latin-1."""


class NotAsBits(TypeMismatch):
    """A set of cells is not on one small board."""


class OtherGrids(TypeMismatch):
    """There is more than one grid, or it is not of the kind that was expected."""


class DoubtfulData(TypeMismatch):
    """Data looks like a board that lost rows, which only Python's operations refuse."""


class Wire:
    """One run's link to compiled code, which numbers grids and objects as it goes."""

    def __init__(self, is_wide: bool, takes_doubtful: bool) -> None:
        self.objects: list[Value] = []
        self.grids_read: dict[int, Grid] = {}
        self.encoding, self.letter_size = ("utf-32-le", 4) if is_wide else ("latin-1", 1)
        self._takes_doubtful = takes_doubtful
        self._handles: dict[Value, int] = {}
        self._grids_written: dict[Grid, int] = {}
        self._out: list[bytes] = []

    def encode(self, of: Type, value: Value) -> bytes:
        try:
            self._write(of, value)
            return b"".join(self._out)
        except UnicodeEncodeError:
            raise TooWide from None
        except (OutOfRange, OverflowError):
            raise TypeMismatch from None
        finally:
            self._out = []

    def _write(self, of: Type, value: Value) -> None:
        kind, put = of.kind, self._out.append
        if kind == "union":
            tag = next((tag for tag, each in enumerate(of.parts) if IS_OF_KIND[each.kind](value)), -1)
            put(_INT.pack(tag))
            return self._write(of.parts[tag], value)
        if not IS_OF_KIND[kind](value):
            raise TypeMismatch
        if isinstance(value, Doubtful) and not self._takes_doubtful:
            raise DoubtfulData
        match kind:
            case "int":
                put(_INT.pack(value))
            case "real":
                put(_REAL.pack(value))
            case "text":
                self._write_items(CHAR, str(value))
            case "list":
                self._write_items(of.parts[0], value)
            case "char":
                put(value.encode(self.encoding, "surrogatepass"))
            case "bool" | "direction":
                put(bytes([value if kind == "bool" else _DIRECTIONS.index(value)]))
            case "tuple" | "record":
                fields = value._items(full=True) if kind == "record" else {}
                if len(fields or value) != len(of.parts) or tuple(fields) != (of.label or ()):
                    raise TypeMismatch
                for its, item in zip(of.parts, fields.values() or value, strict=True):
                    self._write(its, item)
            case "set" | "die":
                self._write_items(of.parts[0], ordered(value) if kind == "set" else value.faces)
            case "dict":
                self._write_items(of.parts[0], value)
                self._write_items(of.parts[1], value.values())
            case "cell" | "board" | "plane":
                self._write_grid(value.grid)
                if kind == "cell":
                    put(_points([value]))
                elif kind == "board":
                    self._write_items(of.parts[0], value.values)
            case "stride":
                put(bytes([_DIRECTIONS.index(value.direction)]) + _INT.pack(value.times))
            case "object":
                if of.label not in ("object", type(value).__name__):
                    raise TypeMismatch
                put(_INT.pack(self._handle(value)))
        return None

    def _write_items(self, of: Type, items: Collection[Value]) -> None:
        self._out.append(_INT.pack(len(items)))
        if of == CHAR and type(items) is str:
            self._out.append(items.encode(self.encoding, "surrogatepass"))
        elif of == INT and set(map(type, items)) <= {int}:
            self._out.append(array("q", items).tobytes())
        elif of == CELL and len(cell_types := set(map(type, items))) == 1 and issubclass(cell_types.pop(), Cell):
            self._write_cells(tuple(items))
        else:
            for at, item in enumerate(items):
                if at & 255 == 255:
                    tick()
                self._write(of, item)

    def _write_cells(self, cells: tuple[Cell, ...]) -> None:
        """Writes cells of one grid all at once. The grid's number goes before each."""
        self._write_grid(cells[0].grid)
        points = _points(cells)
        numbers = array("q", [self._grids_written[cells[0].grid]]) * (2 * len(cells) - 1)
        numbers[::2] = array("q", points)
        self._out.append(numbers.tobytes())

    def _write_grid(self, grid: Grid) -> None:
        is_new = grid not in self._grids_written
        self._out.append(_INT.pack(self._grids_written.setdefault(grid, len(self._grids_written))))
        if is_new:
            head = (_LATTICES.index(grid.lattice), grid.endless), (grid.left, grid.top), (grid.width, grid.height)
            described = _points([*head, *(grid.members or ())])
            self._out += _INT.pack(len(described)), described

    def _handle(self, value: Value) -> int:
        self.objects.append(value)
        if isinstance(value, Record):  # comparing answers could list every state
            return -len(self.objects)
        return self._handles.setdefault(value, len(self.objects))


def _points(points: Collection[tuple[int, int]]) -> bytes:
    numbers = array("i", chain.from_iterable(points))
    if max(map(abs, numbers)) >= _FARTHEST:
        raise TypeMismatch
    return numbers.tobytes()


def _cells(grid: Grid, data: bytes) -> tuple[Cell, ...]:
    return tuple(map(grid.cell_type, _CELL.iter_unpack(data)))


_recent_cells = lru_cache(maxsize=8)(_cells)  # the answers to a file of puzzles are keyed by the same cells


def natural(words: Iterable[int]) -> int:
    """A count that compiled code gave as words of 64 bits, the least significant first."""
    return int.from_bytes(array("q", words).tobytes(), "little")


class Message:
    """Bytes from compiled code, to be read in order."""

    def __init__(self, wire: Wire, data: bytes) -> None:
        self._wire = wire
        self._data = data
        self._at = 0

    def _take(self, size: int) -> bytes:
        self._at += size
        return self._data[self._at - size : self._at]

    def _int(self) -> int:
        self._at += 8
        return _INT.unpack_from(self._data, self._at - 8)[0]  # type: ignore[no-any-return]

    def _letters(self, count: int) -> str:
        return self._take(count * self._wire.letter_size).decode(self._wire.encoding, "surrogatepass")

    def _items(self, of: Type) -> Value:
        """A tuple, or for letters a text."""
        count = self._int()
        if of == CHAR:
            return self._letters(count)
        if of == BOOL:
            return tuple(map(bool, self._take(count)))
        if count > 1000:
            reserve(count * (40 if of == INT else 100 + 80 * len(of.parts)), "a list")
        if of == INT:
            return tuple(array("q", self._take(8 * count)))
        if of.kind == "cell" and count:
            first = self.read(of)  # its grid may be described here
            return (first, *self._cells_after(first, count - 1))
        return tuple([self.read(of) for _ in (ticking(range(count)) if count > 1000 else range(count))])

    def _cells_after(self, first: Cell, count: int) -> Iterable[Cell]:
        """The rest of a list of cells, which are read at once if they share the first one's grid."""
        numbers = set(array("q", self._data[self._at : self._at + 16 * count])[::2])
        if len(numbers) == 1 and self._wire.grids_read.get(numbers.pop()) is first.grid:
            read = _recent_cells if count < _FEW_CELLS else _cells
            return read(first.grid, self._take(16 * count))
        return [self.read(CELL) for _ in ticking(range(count))]

    def _grid(self) -> Grid:
        known = self._wire.grids_read
        if (number := self._int()) not in known:
            (layout, is_endless), corner, size, *members = _POINT.iter_unpack(self._take(self._int()))
            known[number] = make_grid(_LATTICES[layout], None if is_endless else corner + size, tuple(members) or None)
        return known[number]

    def read_fields(self, of: Type) -> dict[str, Value]:
        """A record or an answer, as its fields by name."""
        return dict(zip(of.label, map(self.read, of.parts), strict=True))  # type: ignore[call-overload]

    def read(self, of: Type) -> Value:
        match of.kind:
            case "int":
                return self._int()
            case "text":
                return self._items(CHAR)
            case "cell":
                return self._grid().cell_type(_POINT.unpack(self._take(8)))
            case "list":
                return tuple(self._items(of.parts[0]))
            case "bool":
                return self._take(1) != b"\0"
            case "union":
                return self.read(of.parts[self._int()])
            case "tuple":
                return tuple(map(self.read, of.parts))
            case "record":
                return Record(self.read_fields(of))
            case "set" | "cell bits":
                return frozenset(self._items(of.parts[0]))
            case "char":
                return self._letters(1)
            case "direction":
                return _DIRECTIONS[self._take(1)[0]]
            case "dict":
                return Dict(zip(self._items(of.parts[0]), self._items(of.parts[1]), strict=True))
            case "board":
                return Board(self._grid(), self._items(of.parts[0]))
            case "plane":
                return Plane(self._grid())
            case "die":
                return Die(*self._items(of.parts[0]))
            case "stride":
                return Stride(_DIRECTIONS[self._take(1)[0]], self._int())
            case "object":
                return self._wire.objects[abs(self._int()) - 1]
            case "real":
                return _REAL.unpack(self._take(8))[0]
            case "null":
                return None
            case "indexes":
                size = 4 * self._int()
                self._at += size
                return memoryview(self._data)[self._at - size : self._at].cast("I")
        raise AssertionError(of)
