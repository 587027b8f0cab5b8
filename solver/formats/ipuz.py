"""Crosswords and sudokus in `.ipuz`, which is JSON, perhaps inside `ipuz(...)`."""

import json
import re
from collections.abc import Iterator, Sequence
from html import unescape
from typing import Any
from unicodedata import normalize

from solver.base.errors import counted
from solver.formats.reading import FormatError, Reading, of_cells, refused
from solver.formats.xd import ONE_LETTER

# Notes may have line ends in them, and some programs write a whole number as `5.0`.
_JSON = json.JSONDecoder(strict=False, parse_float=lambda text: int(text[:-2]) if text.endswith(".0") else float(text))
_KINDS = {"xd": "crossword", "sudoku": "sudoku"}
_BETWEEN_ROWS = re.compile(r"[\s,]*")


class _Document:
    """The JSON of a file, and the lines on which its parts stand."""

    def __init__(self, text: str) -> None:
        self.text = text
        try:
            self.fields: dict[str, Any] = _JSON.raw_decode(text, text.index("{"))[0]
        except json.JSONDecodeError as error:
            raise FormatError(f"this is not valid JSON: {error.msg}", error.lineno - 1, error.colno - 1) from None
        except (RecursionError, ValueError):
            raise FormatError("this JSON is nested too deeply, or has too long a number") from None
        self.block, self.empty = str(self.fields.get("block", "#")), str(self.fields.get("empty", 0))

    def line_of(self, key: str) -> int:
        return self.text.count("\n", 0, max(self.text.find(f'"{key}"'), 0))

    def _row_lines(self, key: str, count: int) -> list[int]:
        lines = list[int]()
        if start := re.search(rf'"{key}"\s*:\s*\[\s*(?=\[)', self.text):
            at, line = start.end(), self.text.count("\n", 0, start.end())
            while len(lines) < count and self.text.startswith("[", at):
                lines.append(line)
                gap = _BETWEEN_ROWS.match(self.text, _JSON.raw_decode(self.text, at)[1])
                assert gap
                at, line = gap.end(), line + self.text.count("\n", at, gap.end())
        return lines if len(lines) == count else [self.line_of(key)] * count

    def grid(self, key: str) -> tuple[list[list[Any]], list[int]]:
        """The rows under a key, and the line of each."""
        rows = self.fields.get(key)
        if not (isinstance(rows, list) and rows and all(isinstance(row, list) and row for row in rows)):
            raise FormatError(f"`{key}` must be a list of rows, each a list of cells", self.line_of(key))
        lines, size = self._row_lines(key, len(rows)), self.fields.get("dimensions")
        size = {"width": len(rows[0]), "height": len(rows)} | (size if isinstance(size, dict) else {})
        if str(len(rows)) != str(size["height"]):
            raise FormatError(f"`{key}` has {counted(len(rows), 'row')}, and the height is {size['height']}", lines[0])
        for row, line in zip(rows, lines, strict=True):
            if str(len(row)) != str(size["width"]):
                raise FormatError(f"this row has {counted(len(row), 'cell')}, and the width is {size['width']}", line)
        return rows, lines

    def has_bars(self, cell: Any) -> bool:
        style, named = _part(cell, "style", None), self.fields.get("styles")
        if isinstance(style, str) and isinstance(named, dict):
            style = named.get(style)
        return bool(_part(style, "barred", None))


def _part(cell: Any, key: str, plain: Any) -> Any:
    """A part of a cell that is written as an object, or `plain` for any other."""
    return cell.get(key, "") if isinstance(cell, dict) else plain


def _crossword_cell(file: _Document, label: Any, answer: Any, line: int) -> str:
    letter = _part(answer, "value", answer) or _part(label, "value", None) or ""
    if file.block in (_part(label, "cell", label), letter) or _part(label, "cell", label) is None:
        return "#"
    if isinstance(letter, list) or len(letter := normalize("NFC", str(letter).strip())) > 1:
        raise FormatError(f"a cell of this row holds {str(letter)[:40]}, and {ONE_LETTER}", line)
    return "." if letter in ("", file.empty, "?", "-") else letter


def _crossword(file: _Document) -> Reading:
    labels, lines = file.grid("puzzle")
    for row, line in zip(labels, lines, strict=True):
        if any(map(file.has_bars, row)):
            raise FormatError("this row has a bar, and in these rules only a block ends a word", line)
    answers: list[list[Any]] = [[None] * len(row) for row in labels]
    if file.fields.get("solution"):
        answers, lines = file.grid("solution")
        if (len(answers), len(answers[0])) != (len(labels), len(labels[0])):
            raise FormatError("`solution` and `puzzle` differ in size", lines[0])
    rows = zip(labels, answers, lines, strict=True)
    cells = [[_crossword_cell(file, *pair, line) for pair in zip(a, b, strict=True)] for a, b, line in rows]
    return Reading(list(map("".join, cells)), lines)


def _sudoku(file: _Document, kinds: list[str]) -> Reading:
    variants = [kind for kind in kinds if kind != "sudoku"] + [
        key for key in ("cages", "zones") if file.fields.get(key)
    ]
    if variants or file.fields.get("boxes") is False:
        why = (
            f"this sudoku is a variant ({variants[0] if variants else 'no boxes'}), and these rules are for plain ones"
        )
        raise FormatError(why, file.line_of("kind"))
    rows, lines = file.grid("puzzle")
    signs = {sign: str(number) for number, sign in enumerate(str(file.fields.get("charset", "")), 1)}
    signs = {file.empty: ".", "": ".", "None": "."} | signs
    givens = [[str(_part(cell, "given", cell)) for cell in row] for row in rows]
    return of_cells([[signs.get(given, "".join(given.split())) for given in row] for row in givens], lines)


def _puzzle(text: str, format: str) -> Reading:
    file = _Document(text)
    kinds = re.findall(r"ipuz\.org/([\w/]+)", str(file.fields.get("kind")))
    if not any(kind.startswith(_KINDS[format]) for kind in kinds):
        why = f"the `kind` of this file is {kinds[0] if kinds else 'not one of ipuz'}, and not {_KINDS[format]}"
        raise FormatError(why, file.line_of("kind"))
    reading = _sudoku(file, kinds) if format == "sudoku" else _crossword(file)
    reading.title = unescape(re.sub(r"</?[a-z]+/?>", "", str(file.fields.get("title") or ""))).strip()
    return reading


def read(lines: Sequence[str], format: str) -> Iterator[Reading]:
    try:
        yield _puzzle("\n".join(lines), format)
    except FormatError as fault:
        yield refused(fault)
