"""A rectangle of hexagons in offset coordinates, with layers."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, ticking
from solver.values.base import Exposed, Frozen, Value, brief, quoted, whole
from solver.values.directions import Direction
from solver.values.grids import CELL_BYTES
from solver.values.lattices import LATTICES, Lattice, Pair, lattice

if TYPE_CHECKING:
    import networkx

Coordinate: TypeAlias = tuple[int, int, int]
Where: TypeAlias = Sequence[int]  # (x, y, z), or (x, y) on the ground layer
_SEQUENCES = (tuple, list)
_COUNTERCLOCKWISE = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


def _coordinate(cell: Value) -> Coordinate:
    if isinstance(cell, _SEQUENCES) and 2 <= len(cell) <= 3:
        x, y, z = cell if len(cell) == 3 else (*cell, 0)
        if isinstance(x, int) and isinstance(y, int) and isinstance(z, int):
            return x, y, z
    raise PuzzleError(f"a coordinate is (x, y) or (x, y, z), not {brief(cell)}")


@cache
def _steps_on(cells: Lattice) -> tuple[list[dict[Direction, Pair]], list[list[Pair]]]:
    """Steps as (dx, dy), from an even row or column and from an odd one: by direction, and counterclockwise.

    The two directions that are not sides change one coordinate, as they would among squares.
    """
    side_of = {step: side for side, step in cells.steps.items()}
    by_direction = [LATTICES["square"].steps | offsets for offsets in cells.offsets]
    return by_direction, [[offsets[side_of[step]] for step in _COUNTERCLOCKWISE] for offsets in cells.offsets]


def _compass_step(towards: Direction) -> Callable[["HexLayout", Where], Coordinate]:
    def step(self: "HexLayout", cell: Where) -> Coordinate:
        x, y, z = self._inside(cell)
        dx, dy = self._steps[(x if self._lattice.flat_top else y) & 1][towards]
        return (x + dx, y + dy, z) if 0 <= x + dx <= self._last[0] and 0 <= y + dy <= self._last[1] else (x, y, z)

    step.__doc__ = f"The cell to the {towards}, or the same cell at the edge."
    return step


def _relation(axis: int, sign: int, touching: bool) -> Callable[["HexLayout", Where, Where], bool]:
    def holds(self: "HexLayout", cell: Where, other: Where) -> bool:
        """Whether `other` lies that way from `cell`, with the other two coordinates equal."""
        gaps = [b - a for a, b in zip(_coordinate(cell), _coordinate(other), strict=True)]
        gap = gaps.pop(axis) * sign
        return not any(gaps) and (gap == 1 if touching else gap > 0)

    return holds


class HexLayout(Frozen, Exposed):
    """A rectangle of hexagons. `max_coordinate` is its last cell, not a size. A step from outside is an error."""

    _kind = "a hex layout"

    def __init__(self, max_coordinate: Where = (0, 0, 0), system: str = "even_row") -> None:
        self._last = _coordinate(max_coordinate)
        self._lattice = lattice(system)
        if min(self._last) < 0:
            raise PuzzleError(f"a layout's last cell cannot be negative, as {brief(self._last)} is")
        if not self._lattice.is_offset:
            raise PuzzleError(f"a layout's system is odd_row, even_row, odd_column or even_column, not {system}")
        self._steps, self._sides = _steps_on(self._lattice)

    @property
    def max_coordinate(self) -> Coordinate:
        return self._last

    @property
    def system(self) -> str:
        return self._lattice.name

    @property
    def orientation(self) -> str:
        return "flat_top" if self._lattice.flat_top else "pointy_top"

    @property
    def x(self) -> int:
        return self._last[0]

    @property
    def y(self) -> int:
        return self._last[1]

    @property
    def z(self) -> int:
        return self._last[2]

    @property
    def area(self) -> int:
        """The cells in one layer."""
        return (self.x + 1) * (self.y + 1)

    def resize(self, max_coordinate: Where) -> "HexLayout":
        return HexLayout(max_coordinate, self.system)

    def coord(self, x: int, y: int, z: int = 0) -> Coordinate:
        return _coordinate((x, y, z))

    def is_within_bounds(self, cell: Where) -> bool:
        (x, y, z), (right, bottom, top) = _coordinate(cell), self._last
        return 0 <= x <= right and 0 <= y <= bottom and 0 <= z <= top

    def _inside(self, cell: Where) -> Coordinate:
        x, y, z = found = _coordinate(cell)
        right, bottom, top = self._last
        if not (0 <= x <= right and 0 <= y <= bottom and 0 <= z <= top):
            raise PuzzleError(f"{brief(cell)} is outside the layout, whose last cell is {brief(self._last)}")
        return found

    def is_in_odd_row(self, cell: Where) -> bool:
        return _coordinate(cell)[1] % 2 == 1

    def is_in_even_row(self, cell: Where) -> bool:
        return not self.is_in_odd_row(cell)

    def is_in_odd_column(self, cell: Where) -> bool:
        return _coordinate(cell)[0] % 2 == 1

    def is_in_even_column(self, cell: Where) -> bool:
        return not self.is_in_odd_column(cell)

    def is_ground_layer(self, cell: Where) -> bool:
        return _coordinate(cell)[2] == 0

    def is_crossing_layer(self, cell: Where) -> bool:
        return _coordinate(cell)[2] > 0

    north = _compass_step(Direction.NORTH)
    north_east = _compass_step(Direction.NORTH_EAST)
    east = _compass_step(Direction.EAST)
    south_east = _compass_step(Direction.SOUTH_EAST)
    south = _compass_step(Direction.SOUTH)
    south_west = _compass_step(Direction.SOUTH_WEST)
    west = _compass_step(Direction.WEST)
    north_west = _compass_step(Direction.NORTH_WEST)

    def above(self, cell: Where) -> Coordinate:
        x, y, z = self._inside(cell)
        return x, y, min(z + 1, self.z)

    def below(self, cell: Where) -> Coordinate:
        x, y, z = self._inside(cell)
        return x, y, max(z - 1, 0)

    is_north_of = _relation(1, -1, touching=True)
    is_east_of = _relation(0, 1, touching=True)
    is_south_of = _relation(1, 1, touching=True)
    is_west_of = _relation(0, -1, touching=True)
    is_above = _relation(2, 1, touching=True)
    is_below = _relation(2, -1, touching=True)
    is_northwards_of = _relation(1, -1, touching=False)
    is_eastwards_of = _relation(0, 1, touching=False)
    is_southwards_of = _relation(1, 1, touching=False)
    is_westwards_of = _relation(0, -1, touching=False)

    def is_adjacent_of(self, cell: Where, other: Where) -> bool:
        return _coordinate(other) in self.adjacent_coordinates(cell)

    def is_adjacent_elevation_of(self, cell: Where, other: Where) -> bool:
        return any(self.is_adjacent_of(level, other) for level in (cell, self.above(cell), self.below(cell)))

    def is_at_northern_border(self, cell: Where) -> bool:
        return self._inside(cell)[1] == 0

    def is_at_eastern_border(self, cell: Where) -> bool:
        return self._inside(cell)[0] == self.x

    def is_at_southern_border(self, cell: Where) -> bool:
        return self._inside(cell)[1] == self.y

    def is_at_western_border(self, cell: Where) -> bool:
        return self._inside(cell)[0] == 0

    def is_at_any_border(self, cell: Where) -> bool:
        x, y, _ = self._inside(cell)
        return x in (0, self.x) or y in (0, self.y)

    def northern_border_of(self, cell: Where) -> Coordinate:
        x, _, z = self._inside(cell)
        return x, 0, z

    def eastern_border_of(self, cell: Where) -> Coordinate:
        return self.x, *self._inside(cell)[1:]

    def southern_border_of(self, cell: Where) -> Coordinate:
        x, _, z = self._inside(cell)
        return x, self.y, z

    def western_border_of(self, cell: Where) -> Coordinate:
        return 0, *self._inside(cell)[1:]

    def coordinates(self, start: Where | None = None, stop: Where | None = None) -> tuple[Coordinate, ...]:
        """Cells from `start` up to but not including `stop`: x varies fastest, then y, then z.

        `stop` may lie one past the end of a row, of a layer or of the layout, where it stands for what comes next.
        """
        total = self.area * (self.z + 1)

        def position(x: int, y: int, z: int) -> int:
            return min(z * self.area + min(y * (self.x + 1) + x, self.area), total)

        first, end = 0 if start is None else position(*self._inside(start)), total
        if stop is not None:
            is_near = self.resize([n + 1 for n in self._last]).is_within_bounds(stop)
            end = position(*(_coordinate(stop) if is_near else self._inside(stop)))
        reserve((end - first) * CELL_BYTES, "a list of cells")
        width = self.x + 1
        return tuple((n % width, n % self.area // width, n // self.area) for n in ticking(range(first, end)))

    def ground_coordinates(self, start: Where | None = None, stop: Where | None = None) -> tuple[Coordinate, ...]:
        return self.resize((self.x, self.y, 0)).coordinates(start, stop)

    def _shifted(self, cell: Where, dq: int, dr: int) -> Coordinate:
        q, r = self.to_axial_coordinate(cell)
        return self.from_axial_coordinate((q + dq, r + dr), _coordinate(cell)[2])

    def _around(self, x: int, y: int, z: int) -> list[Coordinate]:
        return [(x + dx, y + dy, z) for dx, dy in self._sides[(x if self._lattice.flat_top else y) & 1]]

    def adjacent_coordinates(self, cell: Where) -> tuple[Coordinate, ...]:
        """Neighbours counterclockwise from the east (pointy-top) or the south-east (flat-top)."""
        x, y, z = self._inside(cell)
        if 0 < x < self._last[0] and 0 < y < self._last[1]:
            return tuple(self._around(x, y, z))
        return tuple(filter(self.is_within_bounds, self._around(x, y, z)))

    def adjacent_opposite_coordinates(self, cell: Where) -> tuple[tuple[Coordinate, Coordinate], ...]:
        near = self._around(*self._inside(cell))
        ends = ((2, 5), (1, 4), (3, 0)) if self._lattice.flat_top else ((0, 3), (1, 4), (2, 5))
        return tuple((near[a], near[b]) for a, b in ends if all(map(self.is_within_bounds, (near[a], near[b]))))

    def to_axial_coordinate(self, cell: Where) -> Pair:
        return self._lattice.to_axial(*_coordinate(cell)[:2])

    def from_axial_coordinate(self, axial: Where, z: int = 0) -> Coordinate:
        return *self._lattice.from_axial(*_coordinate(axial)[:2]), whole(z, "z")

    def to_cube_coordinate(self, cell: Where) -> Coordinate:
        """(q, s, r), all three in the plane: the layer is dropped."""
        q, r = self.to_axial_coordinate(cell)
        return q, -q - r, r

    def to_offset_coordinate(self, cube: Where) -> Coordinate:
        q, s, r = _coordinate(cube)
        if len(cube) != 3 or q + s + r:
            raise PuzzleError(f"a cube coordinate is three integers that sum to 0, unlike {brief(cube)}")
        return self.from_axial_coordinate((q, r))

    def distance(self, a: Where, b: Where) -> int:
        """Steps apart in the plane, whatever the layers."""
        return int(self._lattice.distance(_coordinate(a)[:2], _coordinate(b)[:2]))

    def _between(self, a: Where, b: Where) -> Pair:
        (q, r), (s, t) = self.to_axial_coordinate(a), self.to_axial_coordinate(b)
        return s - q, t - r

    def line(self, a: Where, b: Where) -> tuple[Coordinate, ...]:
        """The cells nearest the straight line from `a` to `b`, on `a`'s layer. It may leave the layout."""
        steps, (dq, dr) = self.distance(a, b), self._between(a, b)
        reserve(steps * CELL_BYTES, "a list of cells")
        # Exact integer arithmetic, with a nudge that sends every tie to the same side.
        scale, cells = 8 * max(steps, 1), []
        for n in ticking(range(steps + 1)):
            exact = (8 * n * dq + 1, 8 * n * dr + 2, -8 * n * (dq + dr) - 3)
            near = [(part + scale // 2) // scale for part in exact]
            errors = [abs(rounded * scale - part) for rounded, part in zip(near, exact, strict=True)]
            near[errors.index(max(errors))] -= sum(near)
            cells.append(self._shifted(a, near[0], near[1]))
        return tuple(cells)

    def ring(self, center: Where, radius: int) -> tuple[Coordinate, ...]:
        """The layout's cells at that distance, counterclockwise from the side that `adjacent_coordinates` starts on."""
        reserve(6 * whole(radius, "a radius", 0) * CELL_BYTES, "a list of cells")
        cells = [] if radius else [_coordinate(center)]
        for side, (q, r) in enumerate(_COUNTERCLOCKWISE):
            dq, dr = _COUNTERCLOCKWISE[(side + 2) % 6]
            cells += (self._shifted(center, q * radius + dq * n, r * radius + dr * n) for n in ticking(range(radius)))
        return tuple(filter(self.is_within_bounds, cells))

    def spiral(self, center: Where, radius: int) -> tuple[Coordinate, ...]:
        """The centre, then each ring out to `radius`."""
        return tuple(cell for n in range(whole(radius, "a radius", 0) + 1) for cell in self.ring(center, n))

    def rotate(self, cell: Where, center: Where, turns: int = 1) -> Coordinate:
        """`cell` turned clockwise about `center` by sixths of a circle. It may land outside the layout."""
        q, r = old = self._between(center, cell)
        for _ in range(whole(turns, "turns") % 6):
            q, r = -r, q + r
        return self._shifted(cell, q - old[0], r - old[1])

    def reflect(self, cell: Where, center: Where, axis: str = "q") -> Coordinate:
        """The mirror image through `center` that keeps the cube coordinate `axis` (q, r or s) and swaps the others."""
        q, r = self._between(center, cell)
        images = {"q": (q, -q - r), "r": (-q - r, r), "s": (r, q)}
        if not isinstance(axis, str) or axis not in images:
            raise PuzzleError(f"the axis is 'q', 'r' or 's', not {brief(axis)}")
        return self._shifted(cell, images[axis][0] - q, images[axis][1] - r)

    def graph(self) -> "networkx.Graph[Coordinate]":
        """Every cell, joined to its neighbours on its own layer."""
        import networkx

        return networkx.from_dict_of_lists({cell: self.adjacent_coordinates(cell) for cell in self.coordinates()})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HexLayout) and (self._last, self.system) == (other._last, other.system)

    def __hash__(self) -> int:
        return hash((self._last, self.system))

    def __repr__(self) -> str:
        return f"HexLayout({quoted(self._last)}, {self.system!r})"


HexLayout._exposed = frozenset(name for name in vars(HexLayout) if name[0] != "_" and name != "graph")
