"""Sudoku as lines (`.sdm`, puzzle banks, tdoku) and as grids (`.sdk`, `.ss`, pasted ones).

Rows come out with `.` or 0 for an empty cell, and with letters from A for the numbers from 10.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import isqrt

from solver.base.limits import ticking
from solver.formats.grids import spreadsheet_cell
from solver.formats.reading import FormatError, Numbered, Reading, attempt, only_one

_LINE_LENGTHS = (81, 256, 625)  # no grid has rows so long
_USUAL_SIZES = (4, 6, 9, 12, 16, 25)
_WIDEST = 64  # of a grid with blank lines or padding
_SIZE_LINE = re.compile(r"([0-9]{1,2})[\s,;x]+\1[\s,;]*|[0-9]{1,2}")
_FIELD = re.compile(r"[^\s,;:\"']+")
_LAST_FIELD = re.compile(r'[,;\t] *(?:"")?$')  # if it is empty
_PADDING = ' \t,;"'
_WORD = re.compile(r'"?[A-Z][a-z]{2}|"?[a-z]*[q-w]')  # starts a title, which a spreadsheet pads with empty cells
_LINK = re.compile(r"https?://[^\s,;\"'<>)]+")
_ROUNDED = re.compile(r"[0-9]\.?[0-9]*[eE]\+[0-9]{2}")
_RULE = re.compile(r"(?=.*[-=─━═]{2})[-=+*|!:.'\s\u2500-\u257f]+")
_DASHED_ROW = re.compile(r"\s*+(?=-*+[1-9])(?=[1-9]*+-)[1-9-]{9}\s*")
_BARS = re.compile(r"[|!\u2500-\u257f]")
_CELL_SIGNS = frozenset("0123456789.*_-xX")
_RARE_BLANKS = "X*_-"
_A_TO_P = dict(zip("ABCDEFGHIJKLMNOP", "123456789ABCDEFG", strict=True))
_CANDIDATES = "this lists candidates, which are not clues", "export the clues alone"


def _with_usual_signs(cells: list[list[str]], lines: list[int]) -> Reading:
    size, signs = len(cells), {cell.upper() for row in cells for cell in row}
    reading, blanks = Reading([], lines), signs & {".", "0", *_RARE_BLANKS}
    if size == 16:  # there 0 may be a clue
        blanks.discard("0")
    # Beside another sign for an empty cell, a rare one is more likely a slip. X is also the 33rd number.
    meant = dict.fromkeys(blanks - {"0"}, ".") if len(blanks) == 1 and size < 33 else {}
    if size == 16 and signs & set("HIJKLMNOP") and signs.isdisjoint("123456789"):
        meant |= _A_TO_P
    elif size == 16 and blanks and signs.isdisjoint(("G", "16")):
        zeros = [line for line, row in zip(lines, cells, strict=True) for cell in row if cell == "0"]
        if 0 < len(zeros) <= size:
            meant["0"] = "G"
            why = "'0' is read as a clue, since the grid has other empty cells and no G; in answers it is 16"
            reading.doubts.append(FormatError(why, zeros[0], mend="if it is an empty cell, write `.`"))
    between = " " if any(len(sign) > 1 for sign in signs) else ""
    reading.rows = [between.join([meant.get(cell.upper(), cell) for cell in row]) for row in cells]
    return reading


def _is_mostly_cells(text: str) -> bool:
    is_lettered = len(text) >= 16 and re.fullmatch(r"[A-P\d.]+", text) is not None
    return is_lettered or 2 * sum(map(_CELL_SIGNS.__contains__, text)) > len(text) > 3


def _is_small_line(text: str) -> bool:
    """Whether this is a whole 4 by 4 or 6 by 6 puzzle. The rows of a large grid do not all have only low clues."""
    signs = set(text) - {".", "0"}
    return len(text) in (16, 36) and bool(signs) and signs <= set(map(str, range(isqrt(len(text)) + 1)))


def _is_one_line(line: str) -> bool:
    fields = _FIELD.findall(_BARS.sub(" ", line))
    is_long = any(len(field) in _LINE_LENGTHS or (len(field) > 40 and _is_mostly_cells(field)) for field in fields)
    is_spread = len(fields) > 64 and _is_mostly_cells("".join(fields))
    return is_long or is_spread or bool(re.fullmatch(r"(?=.*   )[1-9 ]{81}", line))


def _one_line(lines: Numbered) -> Reading:
    [(number, line)] = lines
    fields = list(_FIELD.finditer(line))
    grids = [each for each in fields if len(each[0]) in _LINE_LENGTHS or _is_small_line(line.strip())]
    # Of a puzzle and its solution, in either order, the puzzle is the one with empty cells.
    field = next((each for each in grids if not _is_full(each[0])), grids[0] if grids else None)
    for each in fields:
        if field and each not in grids and (re.fullmatch(r"[0-9.]{50,}", each[0]) or _ROUNDED.fullmatch(each[0])):
            why = f"this field has {len(each[0])} signs, where the sudoku beside it has {len(grids[0][0])} cells"
            raise FormatError(
                why, number, each.start(), "a spreadsheet may have taken it for a number; save it as text"
            )
    cells = list(field[0]) if field else [each[0] for each in fields]
    if not field and re.fullmatch(r"[1-9 ]{81}", line):
        cells = list(line.replace(" ", "."))
    elif not field and (len(cells) not in _LINE_LENGTHS or (len(cells) == 81 and max(map(len, cells)) > 1)):
        longest = max(fields, key=lambda each: len(each[0]))
        if len(longest[0]) == 729 or len(cells) == 81:
            raise FormatError(_CANDIDATES[0], number, 0, _CANDIDATES[1])
        why = f"this line has {max(len(longest[0]), len(cells)):,} cells, and a sudoku has 81, 256 or 625"
        raise FormatError(why, number, longest.start(), "write `.` for each empty cell")
    reading = _square(cells, number)
    if field:
        reading.title = line[: grids[0].start()].strip(" \t,;:\"'")
        if count := re.match(r":([0-9]{1,9})(?::|\s*$)", line[field.end() :]):
            reading.known = {"unique": int(count[1]) == 1} if int(count[1]) else {"count": 0}
        if solution := next((each for each in grids if each is not field and _is_full(each[0])), None):
            _add_solution(reading, _square(list(solution[0]), number))
    return reading


def _is_full(cells: str) -> bool:
    return cells.isalnum() and (len(cells) == 256 or "0" not in cells)


def _square(cells: list[str], line: int) -> Reading:
    size = isqrt(len(cells))
    return _with_usual_signs([cells[at : at + size] for at in range(0, len(cells), size)], [line] * size)


def _add_solution(puzzle: Reading, solution: Reading) -> None:
    puzzle.filled_in = solution
    clues, digits = ([cell for row in each.rows for cell in _cells(row)] for each in (puzzle, solution))
    if (
        solution.fault
        or len(clues) != len(digits)
        or any(a not in (".", "0", b) for a, b in zip(clues, digits, strict=True))
    ):
        puzzle.false_claims.append(
            FormatError("the recorded solution does not have the puzzle's clues", solution.lines[0])
        )


def _separator(row: str) -> str | None:
    """What stands between the cells, if this is a row of a spreadsheet."""
    mark = next((each for each in ",;\t" if row.count(each) > 2), None)
    return None if mark and _BARS.search(row) and "#" not in row else mark  # the `!` of `#REF!` is no bar


def _cells(row: str) -> list[str]:
    if mark := _separator(row):
        return [spreadsheet_cell(cell) or "." for cell in row.split(mark)]
    words = _BARS.sub(" ", row).split()
    # Words of one length are boxes, as in `53. .7. ...`, unless there are as many as a large grid has cells.
    are_boxes = len(words) < 9 and len(set(map(len, words))) == 1
    return list("".join(words)) if are_boxes or len(words) < 4 else words


def _grid(lines: Numbered) -> Reading:
    cells = [_cells(row) for _, row in lines]
    widths = list(map(len, cells))
    usual = max(set(widths), key=widths.count)
    for (number, _), row in zip(lines, cells, strict=True):
        if len(row) != usual:
            raise FormatError(f"this row has {len(row)} cells, and the others have {usual}", number)
        if usual == 9 and any(len(cell) > 1 and cell.isdigit() for cell in row):
            raise FormatError(_CANDIDATES[0], number, 0, _CANDIDATES[1])
    if len(cells) != usual:
        raise FormatError(f"a sudoku is square, and this grid is {usual} by {len(cells)}", lines[0][0])
    reading = _with_usual_signs(cells, [number for number, _ in lines])
    usual_width = min(width for width in range(1, usual + 1) if usual % width == 0 and width * width >= usual)
    if (width := _drawn_box_width(lines)) and width != usual_width:
        reading.implies["box_width"] = (width,)
    return reading


def _drawn_box_width(lines: Numbered) -> int | None:
    """As bars or gaps within the rows show it, or else rules or blank lines between them."""
    size, row = len(lines), lines[0][1]
    groups = [
        _cells(part)
        for part in (
            _BARS.split(row) if _BARS.search(row) else re.split(r"\s{2,}" if len(row.split()) == size else r"\s+", row)
        )
    ]
    widths = {len(group) for group in groups if group}
    if len(widths) == 1 and 1 < (width := widths.pop()) < size and size % width == 0:
        return width
    heights = {len(list(band)) for _, band in groupby(number - y for y, (number, _) in enumerate(lines))}
    return size // height if len(heights) == 1 and 1 < (height := heights.pop()) < size else None


def _without_padding(rows: Numbered) -> Numbered:
    """Rows of CSV, without the empty rows and last columns that keep them from being a sudoku."""
    if not all(_separator(row) for _, row in rows):
        return rows
    filled = [(number, row) for number, row in rows if row.strip(_PADDING)]
    for kept in [rows, filled] if filled else []:
        while len(kept) < len(_cells(kept[0][1])) <= _WIDEST and all(_LAST_FIELD.search(row) for _, row in kept):
            kept = [(number, _LAST_FIELD.sub("", row)) for number, row in kept]
        if len(kept) in _USUAL_SIZES and len(_cells(kept[0][1])) == len(kept):
            return kept
    return rows


def _joined(bands: list[Numbered]) -> Iterator[Numbered]:
    """The bands, with those that together make one grid as one."""
    at = 0
    while at < len(bands):
        rows, end, width = bands[at], at + 1, len(_cells(bands[at][0][1]))
        while len(rows) < width <= _WIDEST and end < len(bands):
            rows, end = rows + bands[end], end + 1
            if len(rows) == width - 1 and len(_cells(_without_padding(rows)[0][1])) < width:
                width -= 1
        if len(rows) != width or all(_is_small_line(row.strip()) for _, row in bands[at]):
            rows, end = bands[at], at + 1
        yield _without_padding(rows)
        at = end


def _grids(bands: list[Numbered], title: str) -> Iterator[Reading]:
    """`bands` are runs of rows with blank lines between: whole grids, or parts of one."""
    for rows in _joined(bands):
        if all(_is_small_line(row.strip()) for _, row in rows):
            yield from (attempt(_one_line, [row]) for row in rows)
        else:
            width = len(_cells(rows[0][1]))
            step = width if width and len(rows) % width == 0 else len(rows)
            yield from (attempt(_grid, rows[top : top + step], title) for top in range(0, len(rows), step))
        title = ""


def _is_row(line: str) -> bool:
    return _is_mostly_cells("".join(_cells(line))) or _has_one_stray(line)


def _has_one_stray(line: str) -> bool:
    """Whether this is a spreadsheet's row of clues with one other cell, such as `#REF!`. It is no title or comment."""
    filled = [cell for cell in _cells(line) if cell != "."] if _separator(line) else []
    strays = [cell for cell in filled if not (cell.isdigit() and len(cell) <= 2)]
    return len(strays) == 1 and len(filled) > 2 and len(_cells(line)) >= 9 and not strays[0].startswith(("# ", "//"))


def _is_size(text: str, below: Sequence[str]) -> bool:
    """Whether the number that the text starts with is the width of the grid below, and the text is not a row of it."""
    width = next((len(_cells(line)) for line in below if line.strip()), 0)
    return width > 2 and re.findall("[0-9]+", text)[0] == str(width)


def _cells_of_link(link: re.Match[str]) -> str:
    """Blanks out all of a link but the longest field that may be a sudoku's cells. One with none stays as it is."""
    fields = list(re.finditer(r"(?<=[=/#?])[0-9.*_xX-]{41,}(?=$|[&#/])", link[0]))
    cells = max(fields, key=lambda field: len(field[0]), default=None)
    return (" " * cells.start() + cells[0]).ljust(len(link[0])) if cells else link[0]


def read(lines: Sequence[str], name: str) -> Iterator[Reading]:
    bands: list[Numbered] = [[]]
    title, is_skipped = "", False
    empty_row = "-" * 9 if any(map(_DASHED_ROW.fullmatch, lines)) else None  # otherwise that is a rule
    for number, line in ticking(enumerate(lines)):
        line = _LINK.sub(_cells_of_link, line) if "://" in line else line
        text = line.strip() or ("." if line.count("\t") > 2 else "")  # a spreadsheet's empty row is still a row
        if section := re.fullmatch(r"\[([A-Za-z ]+)\]", text):  # a saved game has [State] after [Puzzle]
            is_skipped = section[1].lower() != "puzzle"
        if is_skipped or section or (_RULE.fullmatch(text) and text != empty_row):
            continue
        is_size = bool(_SIZE_LINE.fullmatch(text)) and _is_size(text, lines[number + 1 : number + 3])
        is_comment = is_size or text.startswith(("#", "//"))
        is_whole = not is_comment and _is_one_line(line)
        if not text:
            bands.append([])
        elif not is_whole and (_has_one_stray(line) if is_comment or _WORD.match(text) else _is_row(line)):
            bands[-1].append((number, line))
        else:
            if any(bands):
                yield from _grids([band for band in bands if band], title)
                title = ""
            bands = [[]]
            if is_whole:
                yield attempt(_one_line, [(number, line)], "" if "," in title else title)  # not a table's heading
                title = ""
            elif not is_comment or text.startswith("#D"):
                title = text.removeprefix("#D").strip(_PADDING)
    yield from _grids([band for band in bands if band], title)


def normalize(rows: list[str]) -> Reading | None:
    cells = [row.split() for row in rows] if len(rows[0].split()) > 1 else [list(row) for row in rows]
    cells = [row for row in cells if row]
    if all(len(row) == len(cells) for row in cells) and not _BARS.search("".join(rows)):
        if len(cells) != 16 and re.fullmatch(r"[0-9. ]*", "".join(rows)):
            return None
        return _with_usual_signs(cells, [y for y, row in enumerate(rows) if row.strip()])
    return only_one(list(read(rows, "")))
