"""Shapes of squares, hexagons or cubes: their drawings, their placements, and the symmetries of a set of cells.

Every cell has three coordinates here. A square has (x, y, 0), and a hexagon its axial (q, r) and -q - r. Each turn or
flip then only permutes the coordinates and changes their signs. `runtime/shapes.hpp` has the same in C++.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import permutations, product
from math import prod
from typing import NamedTuple, TypeAlias

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, tick, ticking
from solver.values.base import Dict, Value, brief, order, ordered, whole
from solver.values.boards import Board
from solver.values.grids import CELL_BYTES, Cell
from solver.values.lattices import LATTICES, Lattice
from solver.values.rows import refuse_doubtful

Point: TypeAlias = tuple[int, int, int]
_EMPTY = ".0"  # the signs for a place that is not part of a shape, beside a space
_SQUARES = LATTICES["square"]


class Motion(NamedTuple):
    """A turn or a flip about the origin."""

    axes: tuple[int, ...]
    signs: tuple[int, ...]

    @property
    def swaps_axes(self) -> bool:
        return self.axes[1] != (self.axes[0] + 1) % 3

    def moved(self, points: Iterable[Point]) -> list[Point]:
        (i, j, k), (a, b, c) = self
        return [(a * point[i], b * point[j], c * point[k]) for point in ticking(points)]


_STILL = Motion((0, 1, 2), (1, 1, 1))
_MOTIONS = [Motion(axes, signs) for axes in permutations(range(3)) for signs in product((1, -1), repeat=3)]


def is_cell(value: Value) -> bool:
    """Whether it is a cell, or the two or three coordinates of one."""
    return isinstance(value, tuple) and len(value) in (2, 3) and all(isinstance(each, int) for each in value)


def _cell_list(cells: Value, what: str) -> tuple[Value, ...]:
    if isinstance(cells, Board):
        return cells.cells
    if not isinstance(cells, tuple | frozenset | dict) or not all(map(is_cell, ticking(cells))):
        raise PuzzleError(f"{what} a board, `cubes(...)`, or a list or set of cells, not {brief(cells)}")
    if len(set(map(len, cells))) > 1:
        raise PuzzleError(f"some of these cells have two coordinates, and some have three: {brief(cells)}")
    return ordered(dict.fromkeys(cells))


def _point(cell: Value, lattice: Lattice) -> Point:
    if len(cell) == 3:
        return cell[0], cell[1], cell[2]
    q, r = lattice.to_axial(*cell)
    return q, r, 0 if lattice.is_square else -q - r


def _without_padding(line: str, drawing: Value) -> str:
    """A one-line drawing without spaces round its rows. Signs for empty cells show that those are only padding."""
    if any(sign in line for sign in _EMPTY):
        return re.sub(" *([/|]) *", r"\1", line).strip()
    if re.search(" [/|]|[/|] ", line):
        why = f"in the drawing {brief(drawing)}, a space beside `/` or `|` could be an empty cell, or only a gap"
        raise PuzzleError(why, mend="write `.` for each empty cell and leave out the spaces, as in `##./.##`")
    return line


def _layers(drawing: Value) -> list[list[str]]:
    """The rows of each layer. On one line, `/` ends a row and `|` a layer; on several, a blank line ends a layer."""
    refuse_doubtful(drawing)
    text = re.sub(r"[^\S\n]", " ", drawing if isinstance(drawing, str) else "\n".join(drawing))
    lines = "\n".join(line.rstrip() for line in text.split("\n")).strip("\n").split("\n")
    if len(lines) == 1:
        return [layer.split("/") for layer in _without_padding(lines[0], drawing).split("|")]
    if "/" in text or "|" in text:
        why = f"the drawing {brief(drawing)} has several lines, and also `/` or `|`"
        raise PuzzleError(why, mend="draw one shape, on one line or with a line for each row")
    return [layer.split("\n") for layer in re.split(r"\n\n+", "\n".join(lines))]


def _drawn_points(drawing: Value, lattice: Lattice | None) -> list[Point]:
    """The cells of a drawing on this lattice, or of cubes if there is none."""
    layers = _layers(drawing)
    if lattice and len(layers) > 1:
        if not lattice.flat_top or "|" in "".join(drawing):
            raise PuzzleError(f"the shape {brief(drawing)} has layers, but the cells to place it on are flat")
        layers = [[row for layer in layers for row in (*layer, "")]]  # one column of a honeycomb has blank lines
    reserve(CELL_BYTES * sum(len(row) for layer in layers for row in layer), "a shape")
    signs = {
        (x, y, z): sign
        for z, layer in enumerate(layers)
        for y, row in enumerate(ticking(layer))
        for x, sign in enumerate(row)
        if sign != " "
    }
    left = min((x for x, _, _ in signs), default=0)
    pitch = 1 if any((x - left) % 2 for x, _, _ in signs) else 2  # spaces may stand between the cells
    filled = [(x - left, y, z) for (x, y, z), sign in signs.items() if sign not in _EMPTY]
    if lattice is None:
        return [(x // pitch, y, z) for x, y, z in filled]
    half_step = pitch if lattice.flat_top else 1
    if lattice.is_square or len({((x - left) // half_step + y) % 2 for x, y, _ in signs}) > 1:
        return [_point((x // pitch, y), lattice) for x, y, _ in filled]
    # A honeycomb, in which every other row or column is half a cell further on.
    axial = [(x // pitch, (y - x // pitch) // 2) if lattice.flat_top else ((x - y) // 2, y) for x, y, _ in filled]
    return [(q, r, -q - r) for q, r in axial]


def drawn_cells(drawing: Value, lattice: Lattice) -> list[tuple[int, int]]:
    """The cells of a flat drawing, in the lattice's own coordinates."""
    return [lattice.from_axial(q, r) for q, r, _ in _drawn_points(drawing, lattice)]


def _is_drawing(shape: Value) -> bool:
    return isinstance(shape, str) or (isinstance(shape, tuple) and all(isinstance(row, str) for row in shape))


class Space:
    """Some cells, in order, on which shapes are placed."""

    def __init__(self, cells: Sequence[Value]) -> None:
        self.cells = cells
        self.is_flat = not cells or len(cells[0]) == 2
        self.lattice = cells[0].grid.lattice if cells and isinstance(cells[0], Cell) else _SQUARES
        self.numbers = {cell: number for number, cell in enumerate(cells)}
        self._points = {_point(cell, self.lattice): number for number, cell in enumerate(ticking(cells))}

    def _motions(self, turns: bool, flips: bool) -> Iterator[Motion]:
        if not turns:
            yield _STILL
            if flips:
                yield self._left_to_right()
            return
        for motion in _MOTIONS:
            axes, signs = motion
            if self.lattice.is_square:
                is_possible = not self.is_flat or (axes[2], signs[2]) == (2, 1)
                is_flip = motion.swaps_axes == (prod(signs) > 0)
            else:
                is_possible, is_flip = len(set(signs)) == 1, motion.swaps_axes
            if is_possible and (flips or not is_flip):
                yield motion

    def _left_to_right(self) -> Motion:
        if self.lattice.is_square:
            return Motion((0, 1, 2), (-1, 1, 1))
        return Motion((0, 2, 1), (-1, -1, -1)) if self.lattice.flat_top else Motion((2, 1, 0), (1, 1, 1))

    def _shifted(self, points: Sequence[Point], start: Point, end: Point) -> list[int] | None:
        """The numbers of the cells that the points come to, when `start` is moved to `end`. None if one is missing."""
        tick()
        dx, dy, dz, found = end[0] - start[0], end[1] - start[1], end[2] - start[2], []
        for x, y, z in points:
            if (number := self._points.get((x + dx, y + dy, z + dz))) is None:
                return None
            found.append(number)
        return found

    def shape_points(self, shape: Value) -> list[Point]:
        if _is_drawing(shape):
            return _drawn_points(shape, self.lattice if self.is_flat else None)
        if shape is None:
            raise PuzzleError("a shape is null", mend="quote a drawing that starts with `#`, or YAML reads a comment")
        cells = _cell_list(shape, "a shape is a drawing,")
        own = cells[0].grid.lattice if cells and isinstance(cells[0], Cell) else self.lattice
        if own.is_square != self.lattice.is_square or (self.is_flat and cells and len(cells[0]) == 3):
            raise PuzzleError(f"the shape {brief(shape)} is not made of the same kind of cells as the board")
        return [_point(cell, own) for cell in cells]

    def placements(self, shape: Value, turns: bool, flips: bool) -> tuple[frozenset[Value], ...]:
        if not (points := self.shape_points(shape)):
            raise PuzzleError(f"the shape {brief(shape)} has no cells", mend="draw each cell with `#` or a letter")
        poses, found = set[tuple[Point, ...]](), list[list[int]]()
        for motion in self._motions(turns, flips):
            a, b, c = min(moved := motion.moved(points))
            poses.add(tuple(sorted((x - a, y - b, z - c) for x, y, z in moved)))
        reserve(len(poses) * len(self.cells) * (300 + 60 * len(points)), "the list of a shape's placements")
        for pose, anchor in product(poses, self._points):
            if numbers := self._shifted(pose, (0, 0, 0), anchor):
                found.append(sorted(numbers))
        return tuple([self.chosen(numbers) for numbers in ticking(sorted(found))])

    def chosen(self, numbers: Iterable[int]) -> frozenset[Value]:
        return frozenset(map(self.cells.__getitem__, numbers))

    def symmetries(self, flips: bool) -> list[tuple[int, ...]]:
        """For each symmetry, the number of the cell that each cell goes to. The first moves nothing."""
        return self._symmetries[flips]

    @cached_property
    def _symmetries(self) -> dict[bool, list[tuple[int, ...]]]:
        if not self.cells:
            return {False: [()], True: [()]}
        images = {}
        for motion in self._motions(turns=True, flips=True):
            moved = motion.moved(self._points)
            images[motion] = self._shifted(moved, min(moved), min(self._points))
        return {
            flips: list(dict.fromkeys(tuple(each) for motion in self._motions(True, flips) if (each := images[motion])))
            for flips in (False, True)
        }

    def numbered(self, cells: Iterable[Value]) -> list[int]:
        try:
            return [self.numbers[cell] for cell in cells]
        except KeyError as error:
            raise PuzzleError(f"{brief(error.args[0])} is not one of the cells that `canonical` was given") from None


@lru_cache(maxsize=8)
def _space(cells: Value, kinds: frozenset[type]) -> Space:
    """`kinds` is only for the cache, since a cell equals a plain pair, and a cell of another board."""
    return Space(_cell_list(cells, "the cells are"))


def space_of(cells: Value) -> Space:
    return _space(cells, frozenset(map(type, cells) if isinstance(cells, tuple | frozenset | dict) else ()))


def _switch(value: Value, name: str) -> bool:
    if not isinstance(value, int):
        raise PuzzleError(f"`{name}` is true or false, not {brief(value)}")
    return bool(value)


def placements(shape: Value, cells: Value, turns: Value = True, flips: Value = None) -> Value:
    space, turns = space_of(cells), _switch(turns, "turns")
    if not space.cells:
        return ()
    return space.placements(shape, turns, turns and space.is_flat if flips is None else _switch(flips, "flips"))


def cubes(*size: Value) -> tuple[Point, ...]:
    if len(size) == 1 and _is_drawing(size[0]):
        return tuple(sorted(_drawn_points(size[0], None)))
    if len(size) != 3:
        raise PuzzleError(f"`cubes` takes a drawing, or a width, a height and a depth, not {brief(size)}")
    width, height, depth = (whole(each, "a side of a box", 0) for each in size)
    reserve(max(width, 1) * max(height, 1) * max(depth, 1) * CELL_BYTES, "a box of cubes")
    return tuple(ticking(product(range(width), range(height), range(depth))))


def canonical(figure: Value, cells: Value, flips: Value = True) -> Value:
    """The least of the figure's images under the symmetries of the cells."""
    space = space_of(cells)
    symmetries = ticking(space.symmetries(_switch(flips, "flips")))
    is_collection = isinstance(figure, tuple | frozenset | dict)
    if is_collection and all(map(is_cell, figure)):
        numbers = space.numbered(figure)
        if not isinstance(figure, dict):
            return space.chosen(min(sorted({each[number] for number in numbers}) for each in symmetries))
        values = list(figure.values())
        ranks = list(map(order, values))
        images = ([each[number] for number in numbers] for each in symmetries)
        least = min(images, key=lambda image: sorted(zip(image, ranks, strict=True)))
        return Dict({space.cells[number]: value for number, value in sorted(zip(least, values, strict=True))})
    if not is_collection or isinstance(figure, dict) or not all(isinstance(g, tuple | frozenset) for g in figure):
        why = f"`canonical` takes cells, groups of cells, or a dict from cells to values, not {brief(figure)}"
        raise PuzzleError(why, mend="for a family of pieces, write `canonical(at.values(), board)`")
    groups = list(map(space.numbered, figure))
    lowest = min(sorted({tuple(sorted({each[n] for n in group})) for group in groups}) for each in symmetries)
    return frozenset(map(space.chosen, lowest))
