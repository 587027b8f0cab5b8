"""What a reader makes of one puzzle. Lines and columns count from 0, and the caller turns them into places."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from solver.base.errors import Place, PuzzleError
from solver.base.limits import ticking

Numbered = list[tuple[int, str]]  # lines, each with its number
Implied = str | int | tuple[str | int, ...]


class FormatError(Exception):
    """A mistake at a line and column of a file. `at` turns it into a located error."""

    def __init__(self, message: str, line: int = 0, column: int = 0, mend: str | None = None) -> None:
        super().__init__(message)
        self.message, self.line, self.column, self.mend = message, line, column, mend

    def at(self, line_start: Place) -> PuzzleError:
        return PuzzleError(self.message, line_start._replace(column=line_start.column + self.column), self.mend)


@dataclass
class Reading:
    """One puzzle of a file, with all that the file says of it."""

    rows: list[str]  # in the signs of the rulebook
    lines: list[int]  # where each row came from
    title: str = ""
    implies: dict[str, tuple[Implied, ...]] = field(default_factory=dict)  # other data: values that fit, best first
    assumes: dict[str, "Reading"] = field(default_factory=dict)  # other rows, for use unless the user gives them
    known: dict[str, int | bool] = field(default_factory=dict)  # fields of the answer, as the file records them
    solutions: Numbered = field(default_factory=list)  # saved ones, in the rulebook's notation
    filled_in: "Reading | None" = None  # a recorded solution, as the same puzzle with every cell given
    false_claims: list[FormatError] = field(default_factory=list)  # what it records that cannot be right
    doubts: list[FormatError] = field(default_factory=list)
    fault: FormatError | None = None


def as_written(lines: Numbered) -> Reading:
    return Reading([text for _, text in lines], [number for number, _ in lines])


def of_cells(cells: Sequence[Sequence[str]], lines: Sequence[int] | int) -> Reading:
    """A grid with spaces between its cells. `lines` has the line of each row, or is the one line of them all."""
    return Reading(list(map(" ".join, cells)), [lines] * len(cells) if isinstance(lines, int) else list(lines))


def folded(cells: Sequence[str], width: int) -> list[Sequence[str]]:
    """Cells in reading order, as rows."""
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def refused(fault: FormatError) -> Reading:
    return Reading([], [fault.line], fault=fault)


def only_one(found: Sequence[Reading]) -> Reading | None:
    """The puzzle that typed data holds. It is an error if there are several."""
    if len(found) > 1 and not any(each.fault for each in found):
        mend = "put them in a file, and name it after the rulebook: `puzzle solve RULEBOOK FILE`"
        return refused(FormatError(f"these are {len(found):,} puzzles", found[1].lines[0], 0, mend))
    return next((each for each in found if each.fault), found[0] if found else None)


def attempt(read: Callable[[Numbered], Reading], lines: Numbered, title: str = "") -> Reading:
    """Reads one puzzle. If that fails, the reading holds the error, and keeps its place and title in the file."""
    try:
        reading = read(lines)
    except FormatError as fault:
        reading = Reading([], [lines[0][0]], fault=fault)
    reading.title = reading.title or title
    return reading


def paragraphs(lines: Sequence[str]) -> Iterator[Numbered]:
    """The runs of lines that are not blank, without their trailing blanks."""
    trimmed = ticking(enumerate(line.rstrip() for line in lines))
    return (list(run) for is_filled, run in groupby(trimmed, lambda each: bool(each[1])) if is_filled)
