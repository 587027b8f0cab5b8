"""Grids of clues under a size line, as the puzzles of janko.at are kept: `-` is an empty cell."""

import re
from collections.abc import Iterator, Sequence

from solver.formats import size_lines
from solver.formats.clue_layouts import framed, with_counts
from solver.formats.reading import FormatError, Numbered, Reading, of_cells
from solver.formats.size_lines import Layout, Size

_SIGNS = {"masyu": {"w": "W", "b": "B", "1": "W", "2": "B"}, "tents": {"x": "T", "X": "T", "t": "T"}}
_SKYSCRAPERS_SIZE = re.compile(r"([0-9]{1,4})\s+([0-9]{1,4})\s+([0-9]{1,4})(?:\s+([A-Za-z]+))?")


def _cells(line: str) -> list[str]:
    words = line.split()
    return words if len(words) > 1 else list(line)


def _table(size: Size, lines: Numbered, genre: str) -> list[list[str]]:
    return _respelled(size_lines.table(size, lines, _cells), genre)


def _respelled(cells: list[list[str]], genre: str) -> list[list[str]]:
    signs = {"-": "."} | _SIGNS.get(genre, {})
    return [[signs.get(cell, cell) for cell in row] for row in cells]


def _tents(size: Size, lines: Numbered) -> Reading:
    """The columns' counts, the rows' counts, and then the grid."""
    [columns], [rows] = _table((1, size[-1]), lines[:1], ""), _table((1, size[0]), lines[1:2], "")
    grid = of_cells(_table(size, lines[2:], "tents"), [number for number, _ in lines[2:]])
    return with_counts(grid, rows, columns, lines[0][0])


def _skyscrapers_size(line: str) -> Size | None:
    if not (found := _SKYSCRAPERS_SIZE.fullmatch(line)):
        return None
    rows, columns, tallest = map(int, found.groups()[:3])
    if found[4]:
        raise FormatError(f"`{found[4]}` marks a variant, such as D for diagonals, and these rules have none")
    if not rows == columns == tallest:
        raise FormatError(
            f"a grid of {rows} by {columns} with heights up to {tallest} has parks, and these rules have none"
        )
    return (rows,) if rows else None


def _skyscrapers(size: Size, lines: Numbered) -> Reading:
    """The clues at the top, the bottom, the left and the right, and then the grid."""
    sides, inner = _table((4, *size), lines[:4], ""), _table(size, lines[4:], "")
    numbers = [number for number, _ in lines]
    return framed(inner, sides, [numbers[0], *numbers[4:], numbers[1]])


def is_in(lines: Sequence[str], genre: str) -> bool:
    """Whether the file starts with a size line, and not with a row of the grid."""
    start = [line for _, line in size_lines.filled_lines(lines[:100])]
    if genre == "skyscrapers":  # a frame starts with a corner, which is never a number
        return bool(start and _SKYSCRAPERS_SIZE.fullmatch(start[0]))
    if any("-" in _cells(line) for line in start):
        return size_lines.is_in(lines)
    return size_lines.is_in(lines, _cells)


def read(lines: Sequence[str], genre: str) -> Iterator[Reading]:
    if genre == "skyscrapers":
        layout = Layout(lambda size, _: 4 + size[0], _skyscrapers, _skyscrapers_size)
    elif genre == "tents":
        layout = Layout(lambda size, _: 2 + size[0], _tents)
    else:
        layout = size_lines.grid_layout(_cells, lambda cells, numbers: of_cells(_respelled(cells, genre), numbers))
    return size_lines.read(lines, layout)
