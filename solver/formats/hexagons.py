"""Hexagons with spaces between the cells: in straight rows, or staggered as answers print them."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from solver.formats import grids
from solver.formats.reading import FormatError, Numbered, Reading, as_written, attempt

SEPARATOR = " "  # if the rulebook allows this as a sign, a map is read exactly as written


def _cells(row: str, pitch: int) -> str | None:
    """The row's signs, if there is one in every so many columns and nothing else."""
    text = row.strip(" ")
    cells = text[::pitch]
    return cells if " " not in cells and text.count(" ") == len(text) - len(cells) else None


def _map(lines: Numbered) -> Reading:
    reading = as_written(lines)
    rows = [row.replace("\t", " ").replace("\xa0", " ").rstrip() for row in reading.rows]
    if not any(" " in row.lstrip() for row in rows):
        return reading
    margin = min(indents := [len(row) - len(row.lstrip()) for row in rows])
    indents = [indent - margin for indent in indents]

    def alternate(step: int) -> list[str]:
        shifts = {"odd": (0, step), "even": (step, 0)}
        return [name for name, by in shifts.items() if all(indent == by[y % 2] for y, indent in enumerate(indents))]

    wide, narrow = ([_cells(row, pitch) for row in rows] for pitch in (4, 2))
    if all(wide) and len(rows) % 2 == 0 and (shifted := alternate(2)):
        # Each row of flat-topped hexagons takes two lines, the lower for the columns that sit further south.
        halves = list(zip(wide[::2], wide[1::2], strict=True))
        pairs = [pair if shifted == ["odd"] else pair[::-1] for pair in halves]
        reading.rows = ["".join(map("".join, zip_longest(a or "", b or "", fillvalue=""))) for a, b in pairs]
        reading.lines, reading.implies = reading.lines[::2], {"layout": (f"{shifted[0]}_column",)}
    elif all(narrow):
        reading.rows = list(filter(None, narrow))
        layouts = [f"{name}_row" for name in alternate(1)]
        if indents == list(range(len(rows))):
            layouts.append("axial")
        if any(indents) and not layouts:
            y = next((y for y in range(2, len(rows)) if indents[y] != indents[y - 2]), 1)
            mend = "indent every other row by one space, or none of them"
            raise FormatError("this row's indent fits no layout of hexagons", reading.lines[y], 0, mend)
        reading.implies = {"layout": tuple(layouts)} if any(indents) else {}
    return reading


def read(lines: Sequence[str], name: str) -> Iterator[Reading]:
    return grids.read(lines, name, _map)


def normalize(rows: list[str]) -> Reading | None:
    return attempt(_map, list(enumerate(rows))) if any(" " in row for row in rows) else None
