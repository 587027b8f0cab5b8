"""Where a board's cells fall on the page."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from math import cos, dist, pi, sin, sqrt

from solver.base.errors import LimitReached
from solver.base.limits import ticking
from solver.values.grids import Grid
from solver.values.lattices import Pair
from solver.views.scene.scenes import LARGEST_SIDE
from solver.views.svg import svg
from solver.views.svg.svg import Point

Edge = tuple[Point, Point]
SMALLEST_LETTERED = 12  # pixels across a cell


class Geometry:
    """`size` is the distance between neighbours' centres. A board that is `small` or `on_paper` has no coordinates."""

    def __init__(self, grid: Grid, small: bool = False, on_paper: bool = False) -> None:
        side, lattice = max(grid.width, grid.height, 1), grid.lattice
        if side > LARGEST_SIDE:
            raise LimitReached(
                f"a board of {grid.width:,} by {grid.height:,} cells is too large to draw: the most is "
                f"{LARGEST_SIDE} a side\n  try smaller data, or leave the board out with `show: {{draw: [...]}}`"
            )
        self.grid, self.lattice = grid, lattice
        largest = 46 if lattice.is_square else 58
        self.size = min(24, 150 // side) if small else min(largest, max(400 // side, min(26, 800 // side), 3))
        if not (small or lattice.is_square):
            self.size = max(self.size, min(46, 640 // side))
        if on_paper and not small and side <= 120:  # its clues must be legible, however wide that makes it
            self.size = max(self.size, 18)
        self.has_letters = self.size >= SMALLEST_LETTERED
        self.has_inner_coordinates = not (small or on_paper or lattice.is_square) and self.size >= 36
        self.symbol_size = self.size * (0.5 if self.size > 20 else 0.7)
        if self.has_inner_coordinates:
            self.symbol_size = self.size * 0.36
        self.margin = 2 if small or on_paper or self.has_inner_coordinates else 24
        count, first = (4, pi / 4) if lattice.is_square else (6, 0 if lattice.flat_top else pi / 6)
        radius = self.size / sqrt(2 if lattice.is_square else 3)
        angles = [first + 2 * pi * n / count for n in range(count)]
        self._corners = [(radius * cos(angle), radius * sin(angle)) for angle in angles]
        reach_x, reach_y = (max(corner[axis] for corner in self._corners) for axis in (0, 1))
        ends = [cell for row in grid.rows for cell in (*row[:2], *row[-2:])] if grid.members is None else grid.cells
        xs, ys = zip(*map(self._unshifted, ends or [grid.cell(0, 0)]), strict=True)
        self._shift = self.margin + reach_x - min(xs), self.margin + reach_y - min(ys)
        self.width, self.height = max(xs) + self._shift[0] + reach_x + 2, max(ys) + self._shift[1] + reach_y + 2

    def _unshifted(self, cell: Pair) -> Point:
        x, y = cell[0] - self.grid.left, cell[1] - self.grid.top
        if self.lattice.is_square:
            return x * self.size, y * self.size
        (q, r), (q0, r0) = self.lattice.to_axial(*cell), self.lattice.to_axial(self.grid.left, self.grid.top)
        q, r = q - q0, r - r0
        x, y = (q * sqrt(3) / 2, r + q / 2) if self.lattice.flat_top else (q + r / 2, r * sqrt(3) / 2)
        return x * self.size, y * self.size

    def center(self, cell: Pair) -> Point:
        x, y = self._unshifted(cell)
        return x + self._shift[0], y + self._shift[1]

    def corners(self, cell: Pair, scale: float = 1) -> list[Point]:
        x, y = self.center(cell)
        return [(x + dx * scale, y + dy * scale) for dx, dy in self._corners]

    def shape(self, cells: Iterable[Pair]) -> str:
        """Path data for cells in reading order. Squares too small to have edges merge along their rows."""
        if not self.lattice.is_square:
            steps = "".join(f"l{b[0] - a[0]:.1f} {b[1] - a[1]:.1f}" for a, b in pairwise(self._corners))
            return "".join(svg.line_through(self.corners(cell)[:1]) + steps + "z" for cell in ticking(cells))
        runs: list[list[int]] = []
        for x, y in ticking(cells):
            if runs and not self.has_letters and (runs[-1][0] + runs[-1][2], runs[-1][1]) == (x, y):
                runs[-1][2] += 1
            else:
                runs.append([x, y, 1])
        size = self.size
        return "".join(
            f"{svg.line_through(self.corners((x, y))[2:3])}h{n * size}v{size}h{-n * size}z" for x, y, n in runs
        )

    def edge(self, cell: Pair, near: Pair) -> Edge:
        """The ends of the side between two neighbours, clockwise around the first."""
        corners, beyond = self.corners(cell), self.center(near)
        return min(pairwise([*corners, corners[0]]), key=lambda ends: dist(ends[0], beyond) + dist(ends[1], beyond))

    def _outer_edges(self, cells: Iterable[Pair]) -> Iterator[Edge]:
        inside = dict.fromkeys(cells)
        for cell in ticking(inside):
            yield from (self.edge(cell, near) for near in self.lattice.around(*cell) if near not in inside)

    def outline(self, cells: Iterable[Pair]) -> str:
        """Path data for the edges between the cells and all others."""
        return "".join(map(svg.line_through, self._outer_edges(cells)))

    def inset(self, cells: Iterable[Pair], by: float) -> str:
        """Path data for closed outlines that keep this far inside the cells."""
        leaving: dict[Point, list[Edge]] = {}
        for edge in self._outer_edges(cells):
            leaving.setdefault(_spot(edge[0]), []).append(edge)
        # Where two cells meet only at a corner, two edges leave it. Turning right keeps to the same cell.
        following = {
            edge: max(leaving[_spot(edge[1])], key=partial(_turn, edge)) for edges in leaving.values() for edge in edges
        }
        path = ""
        for edge in list(following):
            corners = []
            while after := following.pop(edge, None):
                corners.append(_mitre(edge, after, by))
                edge = after
            if corners:
                path += svg.line_through(corners) + "z"
        return path

    def coordinates(self) -> Iterator[str]:
        if self.has_inner_coordinates:
            for cell in self.grid.cells:
                x, y = self.center(cell)
                yield svg.label((x, y + self.size * 0.33), f"{cell[0]},{cell[1]}", self.size * 0.17, self.size * 0.6)
        elif self.margin > 2:
            every = next(n for n in (1, 2, 5, 10) if n * self.size >= 20)
            for cell in (line[0] for line in self.grid.columns if line and line[0][0] % every == 0):
                if self.lattice.name != "axial" or cell[1] == self.grid.top:
                    yield svg.label((self.center(cell)[0], self.margin - 9), str(cell[0]), 10)
            for cell in (line[0] for line in self.grid.rows if line and line[0][1] % every == 0):
                x, y = self.center(cell)
                right = x - self.size / 2 if self.lattice.name == "axial" else self.margin
                yield svg.label((right - 5, y), str(cell[1]), 10, text_anchor="end")


def _spot(corner: Point) -> Point:
    """The same for each cell that has the corner. The odd offset keeps whole and half pixels from a rounding tie."""
    return round(corner[0] + 0.0137, 1), round(corner[1] + 0.0137, 1)


def _turn(before: Edge, after: Edge) -> float:
    """Positive for a turn to the right."""
    (x, y), (u, v) = ((q[0] - p[0], q[1] - p[1]) for p, q in (before, after))
    return x * v - y * u


def _mitre(before: Edge, after: Edge, by: float) -> Point:
    """Where two edges of a clockwise outline meet, once both have moved inwards."""
    (x, y), (u, v) = (((p[1] - q[1]) / dist(p, q), (q[0] - p[0]) / dist(p, q)) for p, q in (before, after))
    reach = by / (1 + x * u + y * v)
    return after[0][0] + (x + u) * reach, after[0][1] + (y + v) * reach
