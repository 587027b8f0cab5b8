"""Puzzles that start with a line that gives their size: `ROWS COLUMNS`, or one number for a square."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from solver.base.errors import counted
from solver.base.limits import ticking
from solver.formats.grids import TITLE
from solver.formats.reading import FormatError, Numbered, Reading, refused

Size = tuple[int, ...]
_SIZE = re.compile(r"\s*([1-9][0-9]{0,3})(?:(?:\s*[x×,;]\s*|\s+)([1-9][0-9]{0,3}))?[\s,;]*")
_IF_A_ROW = "if this line is a row, the rows are ragged: give each the same number of cells"
_COMMENT = re.compile(r"(?:#|//).*[^\W\d_]{3}")


def size_in(line: str) -> Size | None:
    found = _SIZE.fullmatch(line)
    return tuple(int(each) for each in found.groups() if each) if found else None


@dataclass(frozen=True)
class Layout:
    """What follows a size line."""

    height: Callable[[Size, Numbered], int]  # how many lines, from the size and the first two of them
    puzzle: Callable[[Size, Numbered], Reading]
    size: Callable[[str], Size | None] = size_in  # it raises for a size line that is known and cannot be used


def filled_lines(lines: Sequence[str]) -> Numbered:
    """The lines that are not blank, a title or a comment."""
    texts = ticking(enumerate(line.strip() for line in lines))
    return [
        (number, text) for number, text in texts if text.strip(",;") and not (TITLE.match(text) or _COMMENT.match(text))
    ]


def is_in(lines: Sequence[str], cells_of: Callable[[str], list[str]] | None = None) -> bool:
    """Whether the file starts with a size line. With `cells_of`, it must fit the next row, and be no row itself."""
    filled = [line for _, line in filled_lines(lines[:100])]
    if len(filled) < 2 or not (size := size_in(filled[0])) or (len(size) == 1 and size[0] > 99):
        return False
    if not cells_of:
        return True
    width = len(cells_of(filled[1]))
    return width in size and ("x" in filled[0] or width != len(cells_of(filled[0])))


def table(size: Size, lines: Numbered, cells_of: Callable[[str], list[str]]) -> list[list[str]]:
    """The cells of rows that must fit the size, which may be given either way round."""
    width = size[-1] if len(lines) == size[0] else size[0]
    rows = [cells_of(line) for _, line in lines]
    for (number, _), row in zip(lines, rows, strict=True):
        if len(row) != width:
            raise FormatError(f"this row has {counted(len(row), 'cell')}, and the size line says {width}", number)
    return rows


def grid_layout(
    cells_of: Callable[[str], list[str]], puzzle: Callable[[list[list[str]], list[int]], Reading]
) -> Layout:
    """The layout of a plain grid. `puzzle` takes its cells, and the line of each row."""

    def height(size: Size, start: Numbered) -> int:
        is_width_first = all(len(cells_of(line)) == size[0] for _, line in start)
        return size[-1] if is_width_first else size[0]

    return Layout(height, lambda size, lines: puzzle(table(size, lines, cells_of), [number for number, _ in lines]))


def read(lines: Sequence[str], layout: Layout) -> Iterator[Reading]:
    """Each puzzle, with or without blank lines between. After a faulty one, reading goes on at the next size line."""
    filled, at = filled_lines(lines), 0

    def starts_a_puzzle(index: int) -> bool:
        number, line = filled[index]
        is_after_a_gap = number > filled[index - 1][0] + 1
        return is_after_a_gap and size_in(" ".join(line.split()[:2])) is not None and len(line.split()) < 5

    while at < len(filled):
        top = at
        try:
            size, body = _size_and_body(filled, top, layout)
            reading = layout.puzzle(size, body)
            at += 1 + len(body)
        except FormatError as fault:
            reading = refused(fault)
            at = next((index for index in range(top + 1, len(filled)) if starts_a_puzzle(index)), len(filled))
        above = lines[filled[top - 1][0] + 1 if top else 0 : filled[top][0]]
        reading.title = next((title[1] for line in reversed(above) if (title := TITLE.fullmatch(line.strip()))), "")
        yield reading


def _size_and_body(filled: Numbered, top: int, layout: Layout) -> tuple[Size, Numbered]:
    """The size and the lines of the puzzle whose size line is `filled[top]`."""
    number, line = filled[top]
    try:
        size = layout.size(line)
    except FormatError as fault:
        raise FormatError(fault.message, number, mend=fault.mend) from None
    if size is None:
        raise FormatError("the puzzle should start here with its size, as the first one of the file does", number)
    height = layout.height(size, filled[top + 1 : top + 3])
    body, after = filled[top + 1 : top + 1 + height], filled[top + 1 + height : top + 2 + height]
    if len(body) < height:
        raise FormatError(
            f"this size needs {counted(height, 'line')} after it, and there are {len(body)}", number, mend=_IF_A_ROW
        )
    if (
        after
        and after[0][0] == body[-1][0] + 1
        and not _starts_next(after[0][1], filled[top + 2 + height : top + 3 + height], layout)
    ):
        raise FormatError(
            f"this size needs {counted(height, 'line')} after it, and there are more", number, mend=_IF_A_ROW
        )
    return size, body


def _starts_next(line: str, rest: Numbered, layout: Layout) -> bool:
    try:
        return bool(rest) and layout.size(line) is not None
    except FormatError:
        return True
