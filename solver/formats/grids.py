"""Plain grids, with blank lines between. A line `; text` or `Title: text` above a grid is its title."""

import re
from collections.abc import Callable, Iterator, Sequence

from solver.formats.reading import Numbered, Reading, as_written, attempt, paragraphs

TITLE = re.compile(r"(?:;|[Tt]itle:) ++(.*\w.*)")


def spreadsheet_cell(field: str) -> str:
    """A field of CSV, without its quotes. A program that keeps empty cells among numbers writes 7 as `7.0`."""
    cell = field.strip(' "')
    return cell[:-2] if cell.endswith(".0") and cell[:-2].isdigit() else cell


def read(lines: Sequence[str], name: str, grid: Callable[[Numbered], Reading] = as_written) -> Iterator[Reading]:
    title = ""
    for rows in paragraphs(lines):
        top = 0
        while top < len(rows) and (heading := TITLE.fullmatch(rows[top][1])):
            title, top = heading[1], top + 1
        if top < len(rows):
            yield attempt(grid, rows[top:], title)
            title = ""


def normalize(rows: list[str]) -> None:
    return None
