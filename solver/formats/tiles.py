"""Sliding tiles: grids of numbers, perhaps under their size, or a square puzzle on each line."""

import re
from collections.abc import Iterator, Sequence
from math import isqrt

from solver.base.limits import ticking
from solver.formats import grids, size_lines
from solver.formats.reading import FormatError, Numbered, Reading, folded, of_cells, only_one, paragraphs, refused

_TILE = re.compile(r"[^\s,;|\[\](){}\"]+")
_GAPS = frozenset({"_", "__", ".", "..", "-", "--", "*", "x", "X"})
_LONGEST_RECORD = 6  # of the numbers that a benchmark list may have beside the tiles


def _tiles(row: str) -> list[str]:
    if (mark := next((each for each in ",;" if each in row), None)) and not re.search(r"[\[({]", row):
        return [grids.spreadsheet_cell(field) for field in row.split(mark)]
    return _TILE.findall(row)


def _usual(tiles: Sequence[str]) -> list[str]:
    """The tiles with no leading zeros, and with 0 for the gap, which some write as a sign or as the last number."""
    numbers = [tile.lstrip("0") or "0" if tile.isdigit() else tile for tile in tiles]
    if "0" not in numbers:
        gaps = [tile for tile in numbers if not tile or tile in _GAPS] or [str(len(numbers))]
        if len(gaps) == 1:
            return ["0" if tile == gaps[0] else tile for tile in numbers]
    return numbers


def of_numbers(rows: Sequence[Sequence[str]], lines: Sequence[int] | int) -> Reading:
    """A position from rows of one length."""
    return of_cells(folded(_usual([tile for row in rows for tile in row]), len(rows[0])), lines)


def _grid(lines: Numbered) -> Reading:
    rows = [_tiles(line) for _, line in lines]
    if all(len(row) == 1 for row in rows) and {len(row[0]) for row in rows} == {len(rows)} and len(rows) < 4:
        rows = [list(row[0]) for row in rows]  # digits with no spaces
    elif all(row and not row[-1] for row in rows) and len(rows) > 1:
        rows = [row[:-1] for row in rows]  # a separator ends each row
    numbers = [number for number, _ in lines]
    return of_numbers(rows, numbers) if rows[0] and len(set(map(len, rows))) == 1 else of_cells(rows, numbers)


def _square(line: str) -> tuple[list[int], bool] | None:
    """The tiles of the square that a line holds, each once, and whether a serial number stands before them."""
    fields = [field for field in _tiles(line) if field]
    if len(fields) == 1 and len(fields[0]) == 9:
        fields = list(fields[0])
    size = isqrt(len(fields)) ** 2
    if size < 9 or len(fields) - size > _LONGEST_RECORD:
        return None
    is_numbered = len(fields) > size and re.fullmatch(r"#?[0-9]+[.:)]?", fields[0]) is not None
    every_tile = set(map(str, range(size)))
    if is_numbered and set(tiles := _usual(fields[1 : size + 1])) == every_tile:
        return list(map(int, tiles)), True
    if set(tiles := _usual(fields[:size])) == every_tile and len(fields) == size:
        return list(map(int, tiles)), False
    return None


def _reaches_gap_first(tiles: list[int]) -> bool:
    """Whether a square can reach 0, 1, 2 and so on. Each move is one swap, and takes the gap one cell further."""
    order, swaps = tiles[:], sum(divmod(tiles.index(0), isqrt(len(tiles))))
    for at in range(len(order)):
        while (tile := order[at]) != at:
            order[at], order[tile] = order[tile], tile
            swaps += 1
    return swaps % 2 == 0


def _assumed_goal(size: int, line: int, has_gap_first: bool, doubt: str) -> dict[str, Reading]:
    last = [*map(str, range(1, size)), "0"]
    first = last[-1:] + last[:-1]
    taken, other = (folded(each, isqrt(size)) for each in ((first, last) if has_gap_first else (last, first)))
    goal = of_cells(taken, line)
    if doubt:
        mend = f"otherwise give `--set 'target=[{', '.join(map(' '.join, other))}]'`"
        goal.doubts.append(FormatError(doubt, line, mend=mend))
    return {"target": goal}


def _listed(squares: list[tuple[int, list[int], bool]]) -> Iterator[Reading]:
    """Puzzles from a list. The goal of a benchmark list, such as Korf's, has the gap first.

    On a square with an even side, a position reaches exactly one of the two goals, which shows the one that is meant.
    """
    even = [_reaches_gap_first(tiles) for _, tiles, _ in ticking(squares) if len(tiles) % 2 == 0]
    for line, tiles, is_numbered in squares:
        reading = of_cells(folded(list(map(str, tiles)), isqrt(len(tiles))), line)
        doubt = "the goal is taken to have the gap first, as in Korf's lists"
        if len(tiles) % 2:
            if is_numbered:
                reading.assumes = _assumed_goal(len(tiles), line, True, doubt)
        elif all(even) and (is_numbered or len(even) > 1):
            reading.assumes = _assumed_goal(len(tiles), line, True, "" if is_numbered and len(even) > 1 else doubt)
        elif _reaches_gap_first(tiles):
            doubt = "the goal is taken to have the gap last, and this position reaches only one with the gap first"
            reading.assumes = _assumed_goal(len(tiles), line, False, doubt)
        yield reading


def _squares(lines: Sequence[str]) -> list[tuple[int, list[int], bool]]:
    """The lines that are whole puzzles. A row of a wide grid is not, and that has no tile in common with the others."""
    found = []
    for rows in paragraphs(lines):
        squares = [(number, *square) for number, line in ticking(rows) if (square := _square(line))]
        if len(squares) == 1 and len(rows) > 1:
            tiles = [tile for _, line in rows if not grids.TITLE.match(line) for tile in _tiles(line)]
            if len(set(tiles)) == len(tiles) >= 2 * len(squares[0][1]):
                continue
        found += squares
    return found


def _grids(lines: Sequence[str], name: str) -> Iterator[Reading]:
    if size_lines.is_in(lines, _tiles):
        return size_lines.read(lines, size_lines.grid_layout(_tiles, of_numbers))
    return grids.read(lines, name, _grid)


def read(lines: Sequence[str], name: str) -> Iterator[Reading]:
    if not (squares := _squares(lines)):
        return _grids(lines, name)
    found, rest = list(_listed(squares)), list(lines)
    for reading in found:
        at = reading.lines[0]
        above = next((lines[y] for y in range(at - 1, -1, -1) if lines[y].strip()), "")
        reading.title, rest[at] = title[1] if (title := grids.TITLE.fullmatch(above.strip())) else "", ""
    for number, line in enumerate(rest):
        count = sum(tile.isdigit() for tile in _tiles(line))
        if count > 7:
            why = "this line does not have each tile of a square once, as others do"
            found.append(refused(FormatError(why, number)))
        if count > 7 or count < 2 or re.search("[A-Za-z]{2}", line):  # the others are a count or a heading
            rest[number] = ""
    return iter(sorted([*found, *_grids(rest, name)], key=lambda reading: reading.lines[0]))


def normalize(rows: list[str]) -> Reading | None:
    """Rows that already are a position stay as they are: one line of 9 tiles may be meant as one row."""
    cells = [row.split() for row in rows]
    if len(set(map(len, cells))) == 1 and any("0" in row for row in cells):
        return None
    return only_one(list(read(rows, "")))
