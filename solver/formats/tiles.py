"""Sliding tiles: grids of numbers, or a square puzzle on each line."""

from collections.abc import Iterator, Sequence
from math import isqrt

from solver.formats import grids
from solver.formats.reading import Reading


def _folded(row: str, line: int) -> Reading | None:
    """The square that a line holds, if it has each of 9, 16 or more tiles once."""
    tiles = row.replace(",", " ").split()
    side = isqrt(len(tiles))
    if side < 3 or set(tiles) != set(map(str, range(side * side))) or len(tiles) > side * side:
        return None
    return Reading([" ".join(tiles[at : at + side]) for at in range(0, len(tiles), side)], [line] * side)


def read(lines: Sequence[str], name: str) -> Iterator[Reading]:
    for grid in grids.read(lines, name):
        squares = list(filter(None, map(_folded, grid.rows, grid.lines)))
        if len(squares) < len(grid.rows):
            yield grid
            continue
        squares[0].title = grid.title
        yield from squares


normalize = grids.normalize
