"""Grids of clues, with `.` for an empty cell and perhaps spaces between the cells; or a spreadsheet's rows."""

import re
from collections.abc import Iterator, Sequence

from solver.formats import grids, janko
from solver.formats.reading import FormatError, Reading, only_one, refused

_WRITE_DOTS = "write `.` for each empty cell"


def _is_row(line: str) -> bool:
    return bool(line.strip()) and not grids.TITLE.fullmatch(line.strip())


def _without_separators(lines: Sequence[str]) -> Sequence[str]:
    """Rewrites a spreadsheet's rows with spaces, and `.` for empty cells. Where there are dots, a tab is a gap."""
    rows = list(filter(_is_row, lines))
    marks = ",;" if any(re.search(r"(?<![0-9])\.|\.(?!0)", row) for row in rows) else "\t,;"
    if not (mark := next((each for each in marks if rows and all(each in row for row in rows)), None)):
        return lines
    empty = "" if any("-" in row.split(mark) for row in rows) else "."  # beside `-`, it only pads a short line
    return [
        " ".join(grids.spreadsheet_cell(cell) or empty for cell in line.split(mark))
        if mark in line and not grids.TITLE.match(line)
        else line
        for line in lines
    ]


def _blank_cell(lines: Sequence[str]) -> FormatError | None:
    """An error if blanks seem to stand for empty cells, since they cannot be told from the gaps between cells."""
    rows = [(number, line.rstrip()) for number, line in enumerate(lines) if _is_row(line)]
    if not rows or any("." in row for _, row in rows):
        return None
    margin = min(len(row) - len(row.lstrip()) for _, row in rows)
    are_narrow = all(len(cell) == 1 for _, row in rows for cell in row.split())  # wide ones are padded to line up
    is_regular = len({re.sub(r"\S", "x", row) for _, row in rows}) == 1 and rows[-1][0] - rows[0][0] < len(rows)
    for number, row in rows:
        is_alone = len(rows) > 1 and not any(
            map(_is_row, [*lines[max(number - 1, 0) : number], *lines[number + 1 : number + 2]])
        )
        if "\t\t" in row or (not is_regular and (is_alone or (are_narrow and re.search(r"^\s|\s\s", row[margin:])))):
            why = "this grid seems to have blanks for its empty cells, and a space or a tab only separates cells"
            return FormatError(why, number, mend=_WRITE_DOTS)
    return None


def read(lines: Sequence[str], name: str, genre: str = "") -> Iterator[Reading]:
    lines = _without_separators(lines)
    if janko.is_in(lines, genre):
        yield from janko.read(lines, genre)
        return
    if genre:  # in a user's own rules, `-` may be a sign
        lines = [line.replace("-", ".") if _is_row(line) and not re.search(r"\s-\d", line) else line for line in lines]
    if fault := _blank_cell(lines):
        yield refused(fault)
    else:
        yield from grids.read(lines, name)


def normalize(rows: list[str], genre: str = "") -> Reading | None:
    if janko.is_in(rows, genre):
        return only_one(list(read(rows, "", genre)))
    fault = _blank_cell(rows)
    return refused(fault) if fault else None
