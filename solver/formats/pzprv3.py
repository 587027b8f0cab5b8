"""The files that the puzz.link editor saves: `pzprv3`, the genre, the size, the clues, and then the player's marks."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from solver.base.errors import counted
from solver.formats import non
from solver.formats.clue_layouts import with_counts
from solver.formats.reading import FormatError, Numbered, Reading, attempt, of_cells


def _table(lines: Numbered, height: int, width: int) -> list[list[str]]:
    if len(lines) < height:
        raise FormatError(f"the grid needs {counted(height, 'line')}, and there are {len(lines)}", lines[-1][0])
    for number, line in lines[:height]:
        if line == "f":
            raise FormatError("`f` makes the loop visit everything, and these rules have no such variant", number)
        if len(line.split()) != width:
            raise FormatError(f"this row has {counted(len(line.split()), 'cell')}, and should have {width}", number)
    return [line.split() for _, line in lines[:height]]


def _numbers(lines: Numbered, height: int) -> list[int]:
    return [number for number, _ in lines[:height]]


def _grid(signs: dict[str, str], lines: Numbered, height: int, width: int) -> Reading:
    """`-` is a clue of unknown value. `signs` has the rulebook's sign for that and for others, and `.` for a mark."""
    cells = [[signs.get(cell, cell) for cell in row] for row in _table(lines, height, width)]
    return of_cells(cells, _numbers(lines, height))


def _outside(cell: str) -> str:
    return cell.removeprefix("c")  # which shows that the player has ticked it off


def _tents(lines: Numbered, height: int, width: int) -> Reading:
    top, *rest = _table(lines, height + 1, width + 1)
    grid = of_cells([["T" if cell == "1" else "." for cell in row[1:]] for row in rest], _numbers(lines[1:], height))
    return with_counts(grid, [_outside(row[0]) for row in rest], list(map(_outside, top[1:])), lines[0][0])


def _skyscrapers(lines: Numbered, height: int, width: int) -> Reading:
    """Inside the frame, `q` marks a given height, and any other number is the player's."""
    cells = _table(lines, height + 2, width + 2)
    for row in cells[1:-1]:
        row[1:-1] = [given[1] if (given := re.match("q(-?[0-9]+)", cell)) else "." for cell in row[1:-1]]
    return of_cells([list(map(_outside, row)) for row in cells], _numbers(lines, height + 2))


def _nonogram(lines: Numbered, height: int, width: int) -> Reading:
    """Above and to the left there is room for as many clues as a line can have."""
    above, left = (height + 1) // 2, (width + 1) // 2
    cells = _table(lines, above + height, left + width)

    def clue(written: Sequence[str]) -> non.Clue:
        return non.clue_in(lines[0][0], " ".join(_outside(cell) for cell in written if cell != "."))

    columns = [clue(column) for column in zip(*(row[left:] for row in cells[:above]), strict=True)]
    return non.of_clues([clue(row[:left]) for row in cells[above:]], columns, _numbers(lines[above:], height))


# For each format, the editor's names for its genre, and its reader.
_GENRES: dict[str, tuple[tuple[str, ...], Callable[[Numbered, int, int], Reading]]] = {
    "slitherlink": (("slither", "slitherlink"), partial(_grid, {"-": "."})),
    "nurikabe": (("nurikabe",), partial(_grid, {"-": "?", "#": ".", "+": "."})),
    "masyu": (("mashu", "masyu"), partial(_grid, {"1": "W", "2": "B"})),
    "hashi": (("hashikake", "hashi"), partial(_grid, {"-": "?"})),
    "sudoku": (("sudoku",), partial(_grid, {"-": "."})),
    "tents": (("tents",), _tents),
    "skyscrapers": (("skyscrapers",), _skyscrapers),
    "non": (("nonogram",), _nonogram),
}


def _puzzle(format: str, lines: Numbered) -> Reading:
    number, genre = lines[min(1, len(lines) - 1)]
    if format not in _GENRES:
        raise FormatError("the editor's saved files cannot be read for these rules", number, mend="use its address")
    names, read_grid = _GENRES[format]
    if genre not in names:
        raise FormatError(f"this puzzle's genre is `{genre}`, and these rules are for `{names[0]}`", number)
    start = 3 if format == "sudoku" else 4  # a sudoku has only one size
    if len(lines) <= start or not all(re.fullmatch("[1-9][0-9]{0,3}", size) for _, size in lines[2:start]):
        raise FormatError("after the genre come the numbers of rows and of columns, and then the grid", number)
    return read_grid(lines[start:], int(lines[2][1]), int(lines[start - 1][1]))


def read(lines: Sequence[str], format: str) -> Iterator[Reading]:
    puzzles: list[Numbered] = []
    for number, line in enumerate(lines):
        is_first = line.lstrip().startswith("pzprv3")
        if is_first:
            puzzles.append([])
        if puzzles:
            parts = line.split("/") if is_first else [line]  # a whole file may be on one line
            puzzles[-1] += [(number, part.strip()) for part in parts if part.strip()]
    return (attempt(partial(_puzzle, format), each) for each in puzzles)
