"""Nonograms as `.non` files, several of them in a `.nonpack`, or as a size line and then a clue a line.

The rows' clues are the data, and imply `columns`.
"""

import html
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from solver.base.limits import ticking
from solver.formats import size_lines
from solver.formats.reading import FormatError, Numbered, Reading, attempt

_KEY = re.compile(r"([A-Za-z][\w-]*)(?:\s*[:=]\s*|\s+|$)(.*)")
_SIZES = {"rows": "height", "columns": "width"}
ONLY_BLACK = "only black-and-white nonograms can be solved"
Clue = tuple[int, ...]


def clue_in(number: int, line: str) -> Clue:
    """The lengths of the runs on one line of a file."""
    if colored := re.search(r"[0-9][A-Za-z]\b", line):
        raise FormatError("this clue has a colour", number, colored.start(), ONLY_BLACK)
    if stray := re.search(r"[^0-9,;\s]|[0-9]{7}", line):
        raise FormatError("a clue is the lengths of runs, with commas between", number, stray.start())
    return tuple(filter(None, map(int, re.findall("[0-9]+", line))))


def _size(number: int, key: str, value: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,5}", value):
        raise FormatError(f"`{key}` takes a whole number, from 1", number)
    return int(value)


def _fitted(lines: Numbered, key: str, size: int | None, start: int) -> Numbered:
    """The lines that are clues. A blank line is either an empty clue or nothing at all, and the size tells which."""
    text = next((at for at, (_, line) in enumerate(lines) if re.search(r"[^0-9,;\s]", line)), None)
    if text is not None and (text >= size if size else not lines[text][1].strip()[0].isdigit()):
        lines = lines[:text]  # it comes after the last clue, as a credit may; among the clues, it is a slip
    filled = [each for each in lines if each[1].strip()]
    span = [each for each in lines if filled and each[0] <= filled[-1][0]]
    if size is None and (not filled or len(filled) <= filled[-1][0] - filled[0][0]):
        raise FormatError(f"the number of {key} is not clear", start, mend=f"give `{_SIZES[key]}` above them")
    if size is None or len(filled) == size:
        return filled
    # A file that writes 0 for an empty line has no blank clues.
    if len(span) <= size <= len(lines) and all(clue_in(*each) for each in filled):
        return lines[:size]
    mend = "write one clue a line, and 0 where there is no run"
    raise FormatError(f"`{_SIZES[key]}` is {size:,}, but `{key}` has {len(filled):,} clues", start, mend=mend)


def runs(cells: str) -> Clue:
    """The clue of a line in which 0 is an empty cell."""
    return tuple(len(run) for run in cells.split("0") if run)


def misfits(number: int, goal: str, rows: list[Clue], columns: list[Clue]) -> Iterator[FormatError]:
    """An error if the picture, in reading order, does not have these clues."""
    width = len(columns)
    lines = [goal[at : at + width] for at in range(0, len(goal), width)] + [goal[x::width] for x in range(width)]
    if len(goal) != width * len(rows) or list(map(runs, ticking(lines))) != rows + columns:
        yield FormatError("the picture under `goal` does not fit the clues", number)


def of_clues(rows: Sequence[Clue], columns: Sequence[Clue], lines: list[int]) -> Reading:
    """A nonogram. `lines` has the line of each row's clue."""
    across, down = ([" ".join(map(str, clue)) or "0" for clue in each] for each in (rows, columns))
    return Reading(across, lines, implies={"columns": ("\n".join(down) + "\n",)})


def _puzzle(lines: Numbered) -> Reading:
    keys: dict[str, tuple[int, str]] = {}
    below: dict[str, Numbered] = {}
    key = ""
    for number, line in ticking(lines):
        if found := _KEY.fullmatch(line.strip()):
            if (key := found[1].lower()) in keys and key in (*_SIZES, *_SIZES.values()):
                raise FormatError(f"`{key}` is given twice", number, mend="put a line `====` between two puzzles")
            keys[key] = number, found[2].strip('"')
        elif key not in _SIZES and re.fullmatch(r"\s*[0-9][0-9,\s]*", line) and key != "goal":
            raise FormatError("this clue is under neither `rows` nor `columns`", number)
        elif not line.lstrip().startswith("#"):
            below.setdefault(key, []).append((number, line))
    clues = {}
    for key, measure in _SIZES.items():
        if key not in keys:
            first = next(number for number, line in lines if line.strip())
            raise FormatError(
                f"there is no line `{key}`", first, mend="a `.non` file has `rows` and `columns`, each above its clues"
            )
        sizes = {_size(keys[each][0], each, keys[each][1]) for each in (key, measure) if keys.get(each, (0, ""))[1]}
        if len(sizes) > 1:
            raise FormatError(f"`{key}` and `{measure}` give different sizes", keys[key][0])
        clues[key] = _fitted(below.get(key, []), key, min(sizes, default=None), keys[key][0])
    rows, columns = ([clue_in(*each) for each in ticking(clues[key])] for key in _SIZES)
    reading = of_clues(rows, columns, [number for number, _ in clues["rows"]])
    reading.title = html.unescape(keys.get("title", (0, ""))[1])
    if "goal" in keys:
        goal = keys["goal"][1] + "".join(line for _, line in below.get("goal", []))
        reading.false_claims += misfits(keys["goal"][0], re.sub(r'[\s"]', "", goal), rows, columns)
    return reading


def _sized(name: str, size: tuple[int, ...], lines: Numbered) -> Reading:
    """A clue a line. janko.at has `HEIGHT WIDTH` and the columns first, and `.nin` has both the other way round."""
    clues = [() if line.strip() == "-" else clue_in(number, line) for number, line in ticking(lines)]
    numbers, half = [number for number, _ in lines], sum(map(sum, clues)) / 2
    first, second = size[0], size[-1]
    if name.lower().endswith(".nin"):
        return of_clues(clues[:second], clues[second:], numbers[:second])
    # The rows ink as many cells as the columns, which shows where the first of them end.
    if sum(map(sum, clues[:first])) == half != sum(map(sum, clues[:second])):
        return of_clues(clues[:first], clues[first:], numbers[:first])
    reading = of_clues(clues[second:], clues[:second], numbers[second:])
    if first == second and clues[:first] != clues[first:]:
        why = f"the first {first} clues are taken for the columns, as janko.at has them"
        reading.doubts.append(FormatError(why, numbers[0], mend="if the rows come first, end the file's name in .nin"))
    return reading


def read(lines: Sequence[str], name: str) -> Iterator[Reading]:
    if not any(line.lstrip().lower().startswith(tuple(_SIZES)) for line in lines) and size_lines.is_in(lines):
        layout = size_lines.Layout(lambda size, _: size[0] + size[-1], partial(_sized, name))
        yield from size_lines.read(lines, layout)
        return
    for is_rule, run in groupby(enumerate(lines), lambda each: each[1].strip().startswith("====")):
        part = list(run)
        if not is_rule and any(line.strip() for _, line in part):
            yield attempt(_puzzle, part)


def normalize(rows: list[str]) -> Reading | None:
    is_whole_file = any(row.strip().lower().startswith("columns") for row in rows)
    return attempt(_puzzle, list(enumerate(rows))) if is_whole_file else None
