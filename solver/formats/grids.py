"""Plain grids, with blank lines between. A line `; text` or `Title: text` above a grid is its title."""

import re
from collections.abc import Callable, Iterator, Sequence

from solver.formats.reading import Numbered, Reading, as_written, attempt, paragraphs

TITLE = re.compile(r"(?:;|[Tt]itle:) ++(.*\w.*)")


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
