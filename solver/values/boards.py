"""Boards: a grid with a value on each cell."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, tick, ticking
from solver.values.base import Dict, Exposed, Frozen, Value, brief, is_pair, order, ordered, quoted, whole
from solver.values.borders import Border, sides_of
from solver.values.directions import Direction
from solver.values.grids import CELL_BYTES, Cell, Grid, OffBoard, make_grid, pair, sparse_grid
from solver.values.hex_layout import HexLayout
from solver.values.lattices import LATTICES, Lattice, Pair, lattice
from solver.values.rows import RaggedRows, read_rows
from solver.values.strokes import JUNCTIONS

_NO_FILL: Value = object()
_DIGITS = frozenset("0123456789")


class Plane(Frozen, Exposed):
    """A board with no edge and no values."""

    _kind = "a plane"
    _exposed = frozenset({"cell", "directions", "neighbors", "distance"})
    grid: Grid

    def __init__(self, grid: Grid) -> None:
        self.__dict__["grid"] = grid

    @property
    def directions(self) -> tuple[Direction, ...]:
        return self.grid.lattice.sides

    def cell(self, x: int, y: int) -> Cell:
        return self.grid.cell(whole(x, "x"), whole(y, "y"))

    def neighbors(self, cell: Pair) -> tuple[Cell, ...]:
        return self.grid.neighbors(pair(cell))

    def distance(self, a: Pair, b: Pair) -> int:
        if not (isinstance(a, Cell) and isinstance(b, Cell)):
            a, b = pair(a), pair(b)
        return self.grid.lattice.distance(a, b)  # type: ignore[no-any-return]

    def __contains__(self, cell: Value) -> bool:
        return self.grid.has(pair(cell))

    def __eq__(self, other: object) -> bool:
        return type(other) is Plane and self.grid == other.grid

    def __hash__(self) -> int:
        return hash(self.grid)

    def __repr__(self) -> str:
        return f"plane({self.grid.lattice.name!r})"


class Board(Plane):
    """A grid with `values`, in reading order. Characters are kept as one text, so that a large map stays small."""

    _kind = "a board"
    _exposed = Plane._exposed | {
        *("get", "cells", "rows", "columns", "width", "height", "find", "find_all"),
        *("ray", "padded", "components", "runs", "layout", "transposed", "distances"),
        *("connected", "region", "links", "borders", "sides", "blocks", "around"),
        *("numbers", "rooms", "traced"),
    }
    values: Sequence[Value]

    def __init__(self, grid: Grid, values: Sequence[Value]) -> None:
        self.__dict__.update(grid=grid, values=values)

    def __getitem__(self, cell: Pair) -> Value:
        index = self.grid.index(cell if isinstance(cell, Cell) else pair(cell))
        if index < 0:
            raise OffBoard(cell)
        return self.values[index]

    def get(self, cell: Pair, default: Value = None) -> Value:
        index = self.grid.index(cell if isinstance(cell, Cell) else pair(cell))
        return default if index < 0 else self.values[index]

    def index(self, cell: Pair) -> int:
        """The cell's place in `values`."""
        if (index := self.grid.index(pair(cell))) < 0:
            raise OffBoard(cell)
        return index

    def with_value(self, cell: Pair, value: Value) -> "Board":
        index = self.index(cell)
        if len(self.values) > 100_000:
            reserve(16 * len(self.values), "a board")
        values = list(self.values)
        values[index] = value
        return Board(self.grid, tuple(values))

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __len__(self) -> int:
        return self.grid.size

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.grid.cells

    @property
    def rows(self) -> tuple[tuple[Cell, ...], ...]:
        return self.grid.rows

    @property
    def columns(self) -> tuple[tuple[Cell, ...], ...]:
        return self.grid.columns

    @property
    def width(self) -> int:
        return self.grid.width

    @property
    def height(self) -> int:
        return self.grid.height

    @property
    def layout(self) -> HexLayout:
        grid = self.grid
        if not grid.lattice.is_offset or (grid.left, grid.top, grid.members) != (0, 0, None):
            raise PuzzleError("only a full, unpadded hexagonal board in an offset layout has a `layout`")
        return HexLayout((grid.width - 1, grid.height - 1, 0), grid.lattice.name)

    @property
    def transposed(self) -> "Board":
        """The board with x and y exchanged."""
        old = self.grid
        if not old.lattice.is_square:
            raise PuzzleError("only a board of squares can be `transposed`, and this one has hexagons")
        reserve(old.size * (16 if old.members is None else 3 * CELL_BYTES), "a board")
        if old.members is not None:
            grid = sparse_grid(old.lattice, ((y, x) for x, y in old.members))
            return Board(grid, tuple(self[y, x] for x, y in ticking(grid.cells)))
        grid = make_grid(old.lattice, (old.top, old.left, old.height, old.width), None)
        columns: Value = (self.values[x :: old.width] for x in ticking(range(old.width if old.size else 0)))
        return Board(grid, "".join(columns) if isinstance(self.values, str) else tuple(chain.from_iterable(columns)))

    def find_all(self, value: Value) -> tuple[Cell, ...]:
        if isinstance(self.values, str) and not (isinstance(value, str) and len(value) == 1):
            return ()
        count, index, found = self.values.count(value), -1, list[Cell]()
        reserve(count * CELL_BYTES, "a list of cells")
        for _ in ticking(range(count)):
            index = self.values.index(value, index + 1)
            found.append(self.grid.cell_at(index))
        return tuple(found)

    def find(self, value: Value) -> Cell:
        found = self.find_all(value)
        if len(found) == 1:
            return found[0]
        if found:
            where, mend = f"{len(found)} cells: {brief(found)}", "keep only one; for several, use `find_all`"
        else:
            where, mend = "no cell", f"the board holds {brief(ordered(set(self.values)))}"
        raise PuzzleError(f"`find` wants exactly one {brief(value)}, and it is on {where}", mend=mend)

    def ray(self, cell: Pair, direction: str, within: Iterable[Pair] | None = None) -> tuple[Cell, ...]:
        found, at = list[Cell](), self.grid.cell(*pair(cell))
        is_open = self.grid.has if within is None else self._chosen(within).__contains__
        while is_open(at := at + direction):
            tick()
            if len(found) > self.grid.size:
                raise PuzzleError(f"a ray by {brief(direction)} never reaches the edge")
            found.append(at)
        return tuple(found)

    def padded(self, fill: Value) -> "Board":
        old = self.grid
        if old.members is None and not (old.size == 1 and old.lattice.name == "axial"):  # that one is `hexagon(1)`
            grid = make_grid(old.lattice, (old.left - 1, old.top - 1, old.width + 2, old.height + 2), None)
        else:
            ring = [cell + step for cell in ticking(old.cells) for step in old.lattice.steps]
            grid = sparse_grid(old.lattice, [*old.cells, *ring])
        return Board(grid, tuple(self.get(cell, fill) for cell in ticking(grid.cells)))

    def _as_cells(self, cells: Iterable[Pair]) -> list[Cell]:
        if not isinstance(cells, Iterable) or isinstance(cells, Cell):
            raise PuzzleError(f"a list or set of cells belongs here, not {brief(cells)}")
        return [self.grid.cell(*pair(cell)) for cell in ticking(cells)]

    def _on_board(self, cells: Sequence[Cell]) -> dict[Cell, None]:
        for cell in ticking(cells):
            if not self.grid.has(cell):
                raise OffBoard(cell)
        return dict.fromkeys(cells)

    def _chosen(self, cells: Iterable[Pair]) -> dict[Cell, None]:
        return self._on_board(ordered(self._as_cells(cells)))

    def components(self, cells: Iterable[Pair]) -> tuple[tuple[Cell, ...], ...]:
        """The connected groups among `cells`. Groups, and the cells in each, are in reading order."""
        chosen = self._chosen(cells)
        left, groups = set(chosen), []
        for first in chosen:
            if first in left:
                left.remove(first)
                group = [first]
                for cell in ticking(group):
                    joined = left.intersection(self.grid.lattice.around(*cell))
                    left -= joined
                    group += map(self.grid.cell_type, joined)
                groups.append(tuple(sorted(group, key=order)))
        return tuple(groups)

    @cached_property
    def rooms(self) -> tuple[tuple[Cell, ...], ...]:
        """The connected groups of cells that hold the same value."""
        by_value: dict[Value, list[Cell]] = {}
        for cell, value in ticking(zip(self.cells, self.values, strict=True)):
            by_value.setdefault(value, []).append(cell)
        found = chain.from_iterable(map(self.components, by_value.values()))
        return tuple(sorted(found, key=lambda room: order(room[0])))

    @cached_property
    def numbers(self) -> Dict:
        """The number on each cell that has one, as an integer or as a digit."""
        held = ticking(zip(self.cells, self.values, strict=True))
        return Dict((cell, int(value)) for cell, value in held if type(value) is int or value in _DIGITS)

    def traced(self, links: Iterable[Sequence[Pair]]) -> tuple[str, ...]:
        """The links as rows of box-drawing signs, with `.` for a cell that none of them reaches."""
        if not self.grid.lattice.is_square:
            raise PuzzleError("only a board of squares can be `traced`, and this one has hexagons")
        chosen = {frozenset(self._as_cells(link)) for link in ticking(links)}

        def sign(cell: Cell) -> str:
            ways = (way.short for way in self.directions if frozenset((cell, cell + way)) in chosen)
            return JUNCTIONS.get(frozenset(ways), ".")

        return tuple("".join(map(sign, ticking(row))) for row in self.rows)

    def connected(self, cells: Iterable[Pair]) -> bool:
        return len(self.components(cells)) <= 1

    def region(self, cell: Pair, cells: Iterable[Pair]) -> tuple[Cell, ...]:
        wanted = pair(cell)
        return next((group for group in self.components(cells) if wanted in group), ())

    @cached_property
    def links(self) -> tuple[tuple[Cell, Cell], ...]:
        reserve(self.grid.size * 4 * CELL_BYTES, "the list of a board's links")
        return tuple((a, b) for a in ticking(self.cells) for b in ordered(self.neighbors(a)) if order(a) < order(b))

    @cached_property
    def borders(self) -> tuple[Border, ...]:
        reserve(self.grid.size * 8 * CELL_BYTES, "the list of a board's borders")
        return tuple(dict.fromkeys(side for cell in ticking(self.cells) for side in self.sides(cell)))

    def sides(self, cell: Pair) -> tuple[Border, ...]:
        x, y = pair(cell)
        return sides_of(self.grid.lattice, (int(x), int(y)))

    def around(self, cell: Pair) -> tuple[Cell, ...]:
        middle = self.grid.cell(*pair(cell))
        return tuple(filter(self.grid.has, (middle + way for way in self.grid.lattice.steps)))

    def blocks(self, width: int, height: int) -> tuple[tuple[Cell, ...], ...]:
        """Every block of this size that fits. On hexagons they are parallelograms, along the two axial directions."""
        size, layout = whole(width, "a block's width", 1) * whole(height, "a block's height", 1), self.grid.lattice
        if size > self.grid.size:
            return ()
        if self.grid.members is None and not layout.is_offset:
            return self._rectangles(width, height)
        found = []
        for first in self.cells:
            q, r = layout.to_axial(*first)
            block = [layout.from_axial(q + at % width, r + at // width) for at in ticking(range(size))]
            if all(map(self.grid.has, block)):
                reserve(size * CELL_BYTES, "the list of a board's blocks")
                found.append(tuple(map(self.grid.cell_type, block)))
        return tuple(found)

    def _rectangles(self, width: int, height: int) -> tuple[tuple[Cell, ...], ...]:
        """`blocks` of a board that fills its box."""
        rows, lefts, tops = self.rows, range(self.grid.width - width + 1), range(self.grid.height - height + 1)
        reserve(len(lefts) * len(tops) * (width * height * 8 + CELL_BYTES), "the list of a board's blocks")
        return tuple(
            tuple(chain.from_iterable([row[left : left + width] for row in rows[top : top + height]]))
            for top in tops
            for left in ticking(lefts)
        )

    def runs(self, cells: Iterable[Pair]) -> tuple[tuple[Cell, ...], ...]:
        """Unbroken lines of two or more of `cells`: across, then down (on hexagons, along all three axes)."""
        chosen, found = self._chosen(cells), []
        sides = self.directions
        for side in sides[1 : 1 + len(sides) // 2]:
            for first in ticking(chosen):
                if first - side not in chosen and first + side in chosen:
                    run = [first]
                    while run[-1] + side in chosen:
                        tick()
                        run.append(run[-1] + side)
                    found.append(tuple(run))
        return tuple(found)

    def distances(self, start: Value, cells: Iterable[Pair]) -> Dict:
        """The least steps from `start` to each cell that can be reached through `cells`, in breadth-first order."""
        if is_pair(start):
            start = (start,)
        elif isinstance(start, frozenset):
            start = ordered(start)
        starts = self._on_board(self._as_cells(start))
        left = set(self._chosen(cells)).difference(starts)
        found, waiting = Dict(dict.fromkeys(starts, 0)), list(starts)
        for cell in ticking(waiting):
            for neighbor in self.grid.lattice.around(*cell):
                if neighbor in left:
                    left.remove(neighbor)
                    waiting.append(self.grid.cell_type(neighbor))
                    found[waiting[-1]] = found[cell] + 1
        return found

    def _plain(self) -> Value:
        return tuple(tuple(map(self.__getitem__, ticking(row))) for row in self.rows)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board) or self.grid != other.grid:
            return False
        if isinstance(self.values, str) == isinstance(other.values, str):
            return self.values is other.values or self.values == other.values
        return tuple(self.values) == tuple(other.values)

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(self.values))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Value, ...]:
        return Board, (self.grid, self.values)

    def __repr__(self) -> str:
        if self.grid.size > 10_000:
            return f"<a board of {brief(self.width)} by {brief(self.height)}>"
        if all(type(value) is str and len(value) == 1 for value in self.values):
            return f"board({'/'.join(map(''.join, self._plain()))!r})"
        return f"board{quoted(self._plain())}"


def _from_rows(layout: Lattice, written: Value, fill: Value) -> Board:
    rows = read_rows(written)
    width = max(map(len, rows), default=0)
    if not width:
        raise PuzzleError("the board has no cells")
    reserve(width * len(rows) * (1 if fill is _NO_FILL else 8), "a board")
    if fill is _NO_FILL and len(lengths := Counter(map(len, rows))) > 1:
        usual = lengths.most_common(1)[0][0]
        y, like = (next(y for y, row in enumerate(rows) if (len(row) == usual) == same) for same in (False, True))
        error = RaggedRows(
            f"the rows are ragged: row {y + 1}, {brief(rows[y], 40)}, has {len(rows[y])} cells, "
            f"but row {like + 1} has {usual}",
            mend="make them the same length, or pad them with `fill=`",
        )
        error.row, error.height, error.length = y, len(rows), len(rows[y])
        raise error
    grid = make_grid(layout, (0, 0, width, len(rows)), None)
    texts = [row for row in rows if isinstance(row, str) and len(row) == width]
    if len(texts) == len(rows):
        return Board(grid, "".join(texts))
    return Board(grid, tuple(value for row in ticking(rows) for value in (*row, *[fill] * (width - len(row)))))


def _board(layout: Lattice, rows: Value, width: Value, height: Value, fill: Value, cells: Value) -> Board:
    sized = width is not None or height is not None
    if [rows is not None, sized, cells is not None].count(True) != 1:
        mend = "a row that starts with `#` needs quotes or a `|` block, or YAML reads null" if rows is None else None
        raise PuzzleError("a board takes one of: rows, `width=` and `height=`, or `cells=`", mend=mend)
    if rows is not None:
        return _from_rows(layout, rows, fill)
    fill = None if fill is _NO_FILL else fill
    if sized:
        box = (0, 0, whole(width, "a board's width", 0), whole(height, "a board's height", 0))
        reserve(max(width, 1) * max(height, 1) * 8, "a board")
        return Board(make_grid(layout, box, None), (fill,) * (width * height))
    if is_pair(cells) or not isinstance(cells, tuple | frozenset | dict):
        raise PuzzleError(f"`cells=` takes a list or dict of (x, y) pairs, not {brief(cells)}")
    grid = sparse_grid(layout, map(pair, cells))
    return Board(grid, tuple(cells[c] for c in grid.cells) if isinstance(cells, dict) else (fill,) * grid.size)


def square(
    rows: Value = None, *, width: Value = None, height: Value = None, fill: Value = _NO_FILL, cells: Value = None
) -> Board:
    return _board(LATTICES["square"], rows, width, height, fill, cells)


def hexagonal(
    rows: Value = None,
    layout: Value = None,
    *,
    width: Value = None,
    height: Value = None,
    fill: Value = _NO_FILL,
    cells: Value = None,
) -> Board:
    if layout in (None, "square"):
        names = ", ".join(name for name in LATTICES if name != "square")
        raise PuzzleError("a hexagonal board needs its `layout`", mend=f"the layouts are: {names}")
    return _board(lattice(layout), rows, width, height, fill, cells)


def hexagon(side: int, fill: Value = None) -> Board:
    reserve(3 * whole(side, "a hexagon's side", 1) ** 2 * 3 * CELL_BYTES, "a board")
    span = range(1 - side, side)
    cells = tuple((q, r) for r in ticking(span) for q in span if abs(q + r) < side)
    return hexagonal(layout="axial", fill=fill, cells=cells)


def plane(layout: str = "square") -> Plane:
    return Plane(make_grid(lattice(layout), None, None))
