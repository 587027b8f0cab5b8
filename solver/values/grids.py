"""Which cells a board has, and the cells themselves."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, ticking
from solver.values.base import Exposed, Value, brief, is_pair, quoted
from solver.values.directions import Direction, Stride, direction
from solver.values.lattices import Lattice, Pair

CELL_BYTES = 130
_MOST_REMEMBERED = 2500  # cells. A grid this small keeps the steps that are taken on it.


class OffBoard(PuzzleError):
    """A read or write off the board. In a move it means only that the move does not apply."""

    def __init__(self, cell: Value) -> None:
        self.cell = cell  # no message is made: searches raise and drop millions of these

    def __getattr__(self, name: str) -> Value:
        self.__dict__.update(vars(self.as_error()) | vars(self))  # someone wants the message after all
        return object.__getattribute__(self, name)

    def as_error(self) -> PuzzleError:
        mend = "use `.get(cell, default)`, or test `cell in board` first"
        return PuzzleError(f"the cell {brief(self.cell)} is off the board", mend=mend)


def pair(value: Value) -> Pair:
    """Gives the value back if it is a cell or an (x, y) pair, and otherwise raises."""
    if not (isinstance(value, Cell) or is_pair(value)):
        raise PuzzleError(f"a cell is a pair of integers (x, y), not {brief(value)}")
    return value  # type: ignore[no-any-return]


class _Point(NamedTuple):
    x: int
    y: int


class Cell(Exposed, tuple[int, int]):
    """An (x, y) pair that knows its grid. Each grid has its own subclass, so a cell is as small as a tuple."""

    __slots__ = ()
    _kind = "a cell"
    _exposed = frozenset({"x", "y"})
    grid: ClassVar["Grid"]
    _steps: ClassVar[dict[Value, dict["Cell", "Cell"]]]  # by direction, and then by the cell that is left
    x: int = vars(_Point)["x"]  # twice as quick to read as a property
    y: int = vars(_Point)["y"]

    def __add__(self, step: Value) -> "Cell":
        known = self._steps.get(step)
        if known and (end := known.get(self)):
            return end
        x, y = self
        lattice = self.grid.lattice
        if type(step) is tuple and not lattice.is_offset and is_pair(step):
            return type(self)((x + step[0], y + step[1]))
        if offset := lattice.offsets[(x if lattice.flat_top else y) & 1].get(step):
            end = type(self)((x + offset[0], y + offset[1]))
            if known is not None and self.grid.has(self):
                known[self] = end
            return end
        (q, r), (dq, dr) = lattice.to_axial(x, y), axial_offset(lattice, step)
        return type(self)(lattice.from_axial(q + dq, r + dr))

    def __sub__(self, step: Value) -> "Cell":
        if not isinstance(step, str | Stride):
            mend = "for an offset write `(a.x - b.x, a.y - b.y)`, and for steps apart `board.distance(a, b)`"
            raise PuzzleError(f"only a direction can be taken from a cell, not {brief(step)}", mend=mend)
        return self + -(step if isinstance(step, Stride) else direction(step))

    def __radd__(self, other: Value) -> Value:
        mend = "to step, put the cell first; to add it to a list, write `items + [cell]`"
        raise PuzzleError(f"adding a cell to {brief(other)} is ambiguous", mend=mend)

    def __mul__(self, times: Value) -> Value:
        raise PuzzleError("a cell cannot be multiplied", mend="write `(n * cell.x, n * cell.y)` or `[cell] * n`")

    __rmul__ = __mul__

    def _plain(self) -> Value:
        return tuple(self)

    def __repr__(self) -> str:
        return quoted(tuple(self))

    def __reduce__(self) -> tuple[Value, ...]:
        return self.grid.cell, tuple(self)


def axial_offset(lattice: Lattice, step: Value) -> Pair:
    """How far `cell + step` goes."""
    if isinstance(step, str):
        return lattice.axial_step(step)
    if isinstance(step, Stride):
        dq, dr = lattice.axial_step(step.direction)
        return dq * step.times, dr * step.times
    if not is_pair(step):
        raise PuzzleError(f"a cell moves by a direction or a pair (dx, dy), not by {brief(step)}")
    if lattice.is_offset:
        why = f"on the {lattice.name} layout, (dx, dy) means different steps from different cells"
        raise PuzzleError(why, mend="add a direction, or use the `axial` layout")
    return step[0], step[1]


class Grid:
    """A rectangle of cells, some of them (`members`), or an endless plane (no `box`)."""

    def __init__(self, lattice: Lattice, box: tuple[int, int, int, int] | None, members: tuple[Pair, ...] | None):
        self.lattice = lattice
        self.endless = box is None
        self.left, self.top, self.width, self.height = box or (0, 0, 0, 0)
        self.members = None if members is None else {cell: index for index, cell in enumerate(members)}
        self.size = self.width * self.height if members is None else len(members)
        self._key = (lattice, box, members)
        self._hash = hash((lattice.name, box, members))
        self._is_small = 0 < self.size <= _MOST_REMEMBERED
        self._neighbors: dict[Pair, tuple[Cell, ...]] = {}
        steps: dict[Direction, Value] = {way: {} for way in lattice.steps if self._is_small}
        self.cell_type: type[Cell] = type("Cell", (Cell,), {"__slots__": (), "grid": self, "_steps": steps})

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Grid) and self._key == other._key)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Value, ...]:
        return make_grid, self._key

    def cell(self, x: int, y: int) -> Cell:
        return self.cell_type((x, y))

    def index(self, cell: Pair) -> int:
        """The cell's place in reading order, or -1 if it is off the board."""
        if self.members is not None:
            return self.members.get(cell, -1)
        x, y = cell[0] - self.left, cell[1] - self.top
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else -1

    def has(self, cell: Pair) -> bool:
        return self.endless or self.index(cell) >= 0

    def cell_at(self, index: int) -> Cell:
        if self.members is not None:
            return self.cells[index]
        return self.cell(self.left + index % self.width, self.top + index // self.width)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        reserve(self.size * CELL_BYTES, "the list of a board's cells")
        across, down = range(self.left, self.left + self.width), range(self.top, self.top + self.height)
        pairs = ((x, y) for y in down for x in across) if self.members is None else self.members
        return tuple(map(self.cell_type, ticking(pairs))) if self.size else ()

    @cached_property
    def rows(self) -> tuple[tuple[Cell, ...], ...]:
        return self._lines(1, self.top, self.height)

    @cached_property
    def columns(self) -> tuple[tuple[Cell, ...], ...]:
        return self._lines(0, self.left, self.width)

    def _lines(self, axis: int, first: int, count: int) -> tuple[tuple[Cell, ...], ...]:
        reserve(count * 64, "the list of a board's lines")
        lines: list[list[Cell]] = [[] for _ in range(count)]
        for cell in ticking(self.cells):
            lines[cell[axis] - first].append(cell)
        return tuple(map(tuple, lines))

    def neighbors(self, cell: Pair) -> tuple[Cell, ...]:
        if self._is_small and (found := self._neighbors.get(cell)):
            return found
        around = self.lattice.around(*cell)
        found = tuple(map(self.cell_type, around if self.endless else filter(self.has, around)))
        if self._is_small and self.has(cell):
            self._neighbors[cell] = found
        return found


@lru_cache(maxsize=32)
def make_grid(lattice: Lattice, box: tuple[int, int, int, int] | None, members: tuple[Pair, ...] | None) -> Grid:
    return Grid(lattice, box, members)


def sparse_grid(lattice: Lattice, cells: Iterable[Pair]) -> Grid:
    """The grid that has just these cells."""
    members = tuple((x, y) for y, x in sorted({(int(y), int(x)) for x, y in ticking(cells)}))
    xs, ys = [x for x, _ in members], [y for _, y in members]
    box = (min(xs), ys[0], max(xs) - min(xs) + 1, ys[-1] - ys[0] + 1) if members else (0, 0, 0, 0)
    return make_grid(lattice, box, None if len(members) == box[2] * box[3] else members)
