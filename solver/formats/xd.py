"""The grid of an `.xd` crossword. A file that has none of its marks is read as plain grids."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from solver.formats import grids
from solver.formats.reading import FormatError, Numbered, Reading, as_written, attempt, paragraphs

ONE_LETTER = "a cell can hold only one letter"
_SQUARES = str.maketrans("■█▪◼⬛□▫◻⬜·", "#####.....", "\ufe0f")  # the last makes a square an emoji
_HEADING = re.compile(r"## +(\w[\w ]*)")
_FIELD = re.compile(r"([A-Za-z][\w -]*):(.*)")
_CLUE = re.compile(r"[A-Z][0-9]+(\.\s| \^)")


def _dots_are_blocks(rows: list[str], answers: set[str]) -> bool:
    """Some programs write `.` for a block, and then each run of letters between dots is the answer to a clue."""
    lines = [*rows, *map("".join, zip(*rows, strict=False))]
    runs = {run.upper() for line in lines for run in re.findall(r"[^.#]{2,}", line)}
    return (
        bool(runs)
        and 2 * len(runs & answers) > len(runs)
        and not any(len(each) > max(map(len, runs)) for each in answers)
    )


def refuse_rebus(lines: Numbered, sign: str, letters: str) -> None:
    """Raises if the sign stands for several letters, and is in the grid."""
    for number, row in lines:
        if len(letters) > 1 and sign in row:
            why = f"{sign!r} stands for {letters}, and {ONE_LETTER}"
            raise FormatError(why, number, row.index(sign), "write one letter in its place")


def _plain(lines: Numbered) -> Reading:
    return as_written([(number, row.translate(_SQUARES)) for number, row in lines])


def _grid(rebus: str, answers: set[str], lines: Numbered) -> Reading:
    meant = {"_": "#"}  # here it is a cell that does not exist
    for sign, letters in re.findall(r"(\S)=(\w+)", rebus):
        refuse_rebus(lines, sign, letters)
        meant[sign] = letters
    rows = ["".join(meant.get(sign, sign) for sign in row.strip().translate(_SQUARES)) for _, row in lines]
    if not any("#" in row for _, row in lines) and _dots_are_blocks(rows, answers):
        rows = [row.replace(".", "#") for row in rows]
    return Reading(rows, [number for number, _ in lines])


def read(lines: Sequence[str], name: str) -> Iterator[Reading]:
    parts = list(paragraphs(lines))
    filled = [(number, line) for part in parts for number, line in part]
    fields = [found for _, line in filled if (found := _FIELD.fullmatch(line.strip()))]
    header = {field[1].lower(): field[2].strip() for field in reversed(fields)}
    headings = {number: found[1].lower() for number, line in filled if (found := _HEADING.fullmatch(line.strip()))}
    is_marked = headings or header.keys() - {"title"} or any(_CLUE.match(line.strip()) for _, line in filled)
    if not (is_marked or name.lower().endswith(".xd")):
        yield from grids.read(lines, name, _plain)
        return
    section, rows = "" if headings else "grid", Numbered()
    for number, line in filled:
        section = headings.get(number, section)
        if rows and not headings and (_CLUE.match(line.strip()) or number > rows[-1][0] + 2):
            break
        if section == "grid" and number not in headings and (rows or not _FIELD.fullmatch(line.strip())):
            rows.append((number, line))
    if rows and not _CLUE.match(rows[0][1].strip()):
        written = (line.rpartition("~")[2] for _, line in filled if _CLUE.match(line.strip()) and "~" in line)
        answers = {re.sub(r"\W", "", each).upper() for each in written}
        yield attempt(partial(_grid, header.get("rebus", ""), answers), rows, header.get("title", ""))


def normalize(rows: list[str]) -> Reading | None:
    return _plain(list(enumerate(rows)))
