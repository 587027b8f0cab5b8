"""Rush Hour boards: lines of 36 signs, databases of `moves board states`, and grids."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from solver.formats.reading import FormatError, Numbered, Reading, as_written, attempt, paragraphs

_SIDE = 6
_BOARD = re.compile(r"(?<![\w.#])[A-Za-z.#]{36}(?![\w.#])|(?<![\w.#-])[A-Za-z#_-]{36}(?![\w.#-])")
_NEARLY_A_BOARD = re.compile(r"[^\s,;]{25,}")
_TEXT = re.compile(r"^;|[,:]|\w\w\s+\w|\w\s+\w\w|^# \w\w|^[A-Z](?=.*[a-np-wyz])[a-z]+$")
_LINE_SIGNS = str.maketrans("o-_x", "...#")
_FREE_SIGNS = "o-_0·"  # in a grid that has no dots
_BETWEEN = " \t,;\"'"


def _is_car(rows: Sequence[str], sign: str) -> bool:
    """Whether the sign makes one straight line of two or more cells."""
    holding = [y for y, row in enumerate(rows) if sign in row]
    count = sum(rows[y].count(sign) for y in holding)
    if len(holding) < 2:
        return count > 1 and sign * count in rows[holding[0]]
    return count == len(holding) == holding[-1] - holding[0] + 1 and len({rows[y].index(sign) for y in holding}) == 1


def _line(lines: Numbered) -> Reading:
    [(number, line)] = lines
    if not (board := _BOARD.search(line)):
        found = max(_NEARLY_A_BOARD.finditer(line), key=lambda each: len(each[0]))
        why = f"a board on one line is 36 letters or dots, and this has {len(found[0])} signs"
        if stray := re.search(r"[^A-Za-z.#]", found[0]):
            raise FormatError(f"{stray[0]!r} is no car, wall or free cell", number, found.start() + stray.start())
        raise FormatError(why, number, found.start())
    rows = [board[0][at : at + _SIDE] for at in range(0, _SIDE**2, _SIDE)]
    if "xx" in rows[2] and "A" not in rows[2] and _is_car(rows, "x"):
        why = "'x' is a wall on a line of 36, but here it lies where the car to free should"
        raise FormatError(why, number, board.start() + board[0].index("x"), "call that car A")
    reading = Reading([row.translate(_LINE_SIGNS) for row in rows], [number] * _SIDE)
    before = line[: board.start()].strip(_BETWEEN)
    if re.fullmatch(r"[0-9]{1,9}", before) and line[board.end() :].strip(_BETWEEN).isdigit():
        reading.known = {"cost": int(before)}
    else:
        reading.title = before
    return reading


def _grid(lines: Numbered) -> Reading:
    reading = as_written(lines)
    rows = [row.strip() for row in reading.rows]
    if all(re.fullmatch(r"\S(?: \S)+", row.removesuffix(">").rstrip()) for row in rows):
        rows = [row.replace(" ", "") for row in rows]
    exits = [y for y, row in enumerate(rows) if row.endswith(">")]
    if len(exits) == 1 and not _is_car(rows, ">"):
        y = exits[0]
        rows[y] = rows[y][:-1].rstrip()
        lying = [car for car in dict.fromkeys(rows[y]) if car not in ".#o-_·" and rows[y].count(car) > 1]
        if not lying:
            raise FormatError("no car lies in the row of this exit", reading.lines[y], len(reading.rows[y]) - 1)
        reading.implies = {"escaping": tuple(reversed(lying))}
    # In a grid that has dots, `oo` and `xx` may be cars like any other.
    signs = set("".join(rows))
    free = next((sign for sign in _FREE_SIGNS if sign in signs and "." not in signs and not _is_car(rows, sign)), ".")
    rows = [row.replace(free, ".") for row in rows]
    is_freed = "x" in reading.implies.get("escaping", ())
    if (free == "o" and not is_freed and any("A" in row for row in rows)) or not _is_car(rows, "x"):
        rows = [row.replace("x", "#") for row in rows]
    reading.rows = rows
    return reading


def _kind(numbered: tuple[int, str]) -> str:
    line = numbered[1]
    if _NEARLY_A_BOARD.search(line) and not line.startswith(("# ", ";")):
        return "line"
    return "text" if _TEXT.search(line.strip()) else "row"


def _is_one_grid(lines: Numbered) -> bool:
    width = len(lines[0][1])
    is_shaped = len(lines) == width != _SIDE**2 or (len(lines) > 1 and not _NEARLY_A_BOARD.search(lines[0][1]))
    return is_shaped and all(len(line) == width and " " not in line for _, line in lines)


def read(lines: Sequence[str], name: str) -> Iterator[Reading]:
    title = ""
    for paragraph in paragraphs(lines):
        for kind, run in [("row", iter(paragraph))] if _is_one_grid(paragraph) else groupby(paragraph, _kind):
            part = list(run)
            if kind == "line":
                yield from (attempt(_line, [each]) for each in part)
                title = ""
            elif kind == "text":
                title = part[-1][1].strip("#; ")
            else:
                yield attempt(_grid, part, title)
                title = ""


def normalize(rows: list[str]) -> Reading | None:
    if len(rows) == 1 and _BOARD.search(rows[0]):
        if len(rows[0]) > _SIDE**2 or not all(_is_car(rows, car) for car in set(rows[0]) - set(".#")):
            return attempt(_line, [(0, rows[0])])
        why = "these 36 signs are read as one long row, since they make sense as one"
        return Reading(rows, [0], doubts=[FormatError(why, mend="for a board of 6 by 6, write six rows")])
    if any(sign in row for row in rows for sign in f"x> {_FREE_SIGNS}") and not _is_car(rows, " "):
        return attempt(_grid, list(enumerate(rows)))
    return None
