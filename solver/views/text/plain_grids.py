"""Grids as plain rows of signs, with no puzzle to say how they look."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from solver.values.base import Value
from solver.values.boards import Board
from solver.views.scene.pieces import values_by_cell
from solver.views.text.answers import value_text
from solver.views.text.text_marks import columns, printable

Signs = Sequence[Sequence[str]]  # the text of each cell, row by row
_NARROWEST_GRID = 3  # a list of pairs is more often cells than rows
_MOST_ROWS, _MOST_COLUMNS = 30, 36  # of a grid that is shown beside another


def grid_signs(value: Value) -> Signs | None:
    """The signs of a board, a value for each cell of one, lines of text, or rows of one length. Otherwise None."""
    if isinstance(value, str):
        return value.rstrip("\n").split("\n") if "\n" in value else None
    if isinstance(value, Board):
        return signs_of(value._plain())
    if filled := values_by_cell(value):
        grid = next(iter(filled)).grid
        if grid.endless or 2 * len(filled) <= grid.size:
            return None
        return grid_signs(Board(grid, tuple(filled.get(cell, ".") for cell in grid.cells)))
    if type(value) is not tuple or len(value) < 2 or {*map(type, value)} not in ({str}, {tuple}):
        return None
    widths = {*map(len, value)}
    if len(widths) > 1 or min(widths) < _NARROWEST_GRID:
        return None
    return value if type(value[0]) is str else signs_of(value)


def signs_of(rows: Sequence[Sequence[Value]]) -> Signs:
    return [[str(cell) if type(cell) in (int, str) else value_text(cell) for cell in row] for row in rows]


def separator_for(rows: Signs) -> str:
    """Signs of one character stand close, and longer ones have a space between."""
    return "" if {*map(len, chain.from_iterable(rows))} <= {1} else " "


def differing_cells(one: Signs, other: Signs) -> list[tuple[int, int]]:
    """Each as its row and its column. A cell that only one of the grids has is among them."""
    pairs = enumerate(zip_longest(one, other, fillvalue=()))
    return [(y, x) for y, rows in pairs for x, (left, right) in enumerate(zip_longest(*rows)) if left != right]


def side_by_side(expected: Signs, actual: Signs) -> str:
    """Two grids that differ, and a third that marks where. Of large ones, the part at the first difference is shown."""
    differing = differing_cells(expected, actual)
    height, width = max(len(expected), len(actual)), max(map(len, [*expected, *actual]))
    ys, xs = _window(differing[0][0], height, _MOST_ROWS), _window(differing[0][1], width, _MOST_COLUMNS)
    grids = [
        [[*map(printable, row[xs.start : xs.stop])] for row in each[ys.start : ys.stop]] for each in (expected, actual)
    ]
    marked = set(differing)
    grids.append([["x" if (y, x) in marked else "." for x in xs] for y in ys])
    cell_width = max(map(columns, chain.from_iterable(chain.from_iterable(grids))))
    headings = ("expected", "got", "differences")
    panels = [[heading, *_aligned(grid, cell_width)] for heading, grid in zip(headings, grids, strict=True)]
    panel_width = max(map(columns, chain.from_iterable(panels))) + 3
    lines = [
        "".join(part + " " * (panel_width - columns(part)) for part in parts).rstrip()
        for parts in zip_longest(*panels, fillvalue="")
    ]
    if (len(ys), len(xs)) != (height, width):
        lines.append(f"rows {ys.start + 1} to {ys.stop} of {height}, columns {xs.start + 1} to {xs.stop} of {width}")
    return "\n".join(lines)


def _window(middle: int, size: int, most: int) -> range:
    first = max(0, min(middle - most // 2, size - most))
    return range(first, min(first + most, size))


def _aligned(grid: Signs, cell_width: int) -> Iterator[str]:
    separator = " " if cell_width > 1 else ""
    for row in grid:
        yield separator.join(" " * (cell_width - columns(sign)) + sign for sign in row)
