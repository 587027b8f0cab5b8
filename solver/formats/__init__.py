"""Readers for the files that people already have, one module for each format. A rulebook names the ones it takes.

A format of puzzles has `read(lines, name)`, which gives a `Reading` for each puzzle of a file and never raises for
one of them, and `normalize(rows)`, for one puzzle that was typed as data: None if the rows are to stay as they are.

The files of some programs carry a mark by which they are known. Such a module has only `read(lines, format)`, and is
listed in `_MARKED` with the formats whose puzzles it can hold.
"""

import json
import re
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any

from solver.base import files
from solver.formats.reading import FormatError, Reading, only_one, refused

# These are `clues`, for a genre that other programs write in ways of their own.
GENRES = ("hashi", "masyu", "nurikabe", "skyscrapers", "slitherlink", "tents")
OF_PUZZLES = ("grids", "sokoban", "sudoku", "rush-hour", "xd", "hexagons", "non", "clues", "tiles", *GENRES)
# Of files that hold only puzzles. They serve for messages: a file is read by its content.
SUFFIXES = (".ipuz", ".non", ".nonpack", ".puz", ".sdk", ".sdm", ".slc", ".sok", ".ss", ".xd", ".xml", ".xsb")
TILE_SET = "tile-set"
NOTATIONS = ("lurd",)

_PENCIL_PUZZLES = ("clues", "sudoku", "non", *GENRES)
_MARKED = {
    "slc": (("sokoban",), r"<SokobanLevels\b"),
    "webpbn": (("non",), r"<puzzle(?:set)?[\s>]"),
    "across_lite": (("xd",), r"(?i)<ACROSS PUZZLE"),
    "ipuz": (("xd", "sudoku"), r"\A\s*+(?://[^{\n]*\n\s*+)*+(?:ipuz\s*\(\s*)?\{\s*\""),
    "pzprv3": (_PENCIL_PUZZLES, r"(?m)^\s*+pzprv3\b"),
    "tatham": (
        (*_PENCIL_PUZZLES, "tiles"),
        r"SAVEFILE:41:|sgtatham/puzzles/|(?m:^[ \t\"]*+(?:[a-z]+:){0,2}+"
        r"(?:[0-9]+(?:x[0-9]+\w*|[jk]\w*)(?::[\w./,]++[ \t\"]*$|#[0-9]{6})|[0-9]\w*:[0-9]*/[0-9]*/[0-9]*/))",
    ),
}
_LINES_WITH_A_MARK = 200
_PUZ_MARK = b"ACROSS&DOWN\0"
_XML_ENCODING = re.compile(
    rb"\s*<\?xml[^>]*encoding\s*=\s*[\"']"
    rb"(iso-8859-(?:[1-9]|1[013-6])|windows-125[0-8]|latin1|koi8-r|gb2312|gbk|big5|shift_jis|euc-jp|euc-kr)[\"']",
    re.IGNORECASE,
)
_FENCE = re.compile(r"```\w*\s*")  # of Markdown


def reader(name: str) -> Any:
    """Imports a format's module when first needed, so that a rulebook loads only its own."""
    return import_module(f"solver.formats.{'clues' if name in GENRES else name.replace('-', '_')}")


def _marked_reader(format: str, lines: Sequence[str]) -> Any:
    """The module for the program whose mark the lines carry, if any."""
    start = "\n".join(lines[:_LINES_WITH_A_MARK])
    found = (name for name, (held, mark) in _MARKED.items() if format in held and re.search(mark, start))
    return next(map(reader, found), None)


def text_of(content: bytes) -> str:
    """A file's text. A byte that is not valid becomes U+FFFD, so that it harms only the line that it is in."""
    declared = _XML_ENCODING.match(content)
    return files.plain_line_ends(
        content.decode(declared[1].decode() if declared else json.detect_encoding(content), "replace")
    )


def read_file(format: str, content: bytes, name: str) -> tuple[list[str], Iterable[Reading]]:
    """The lines of a file, for errors to quote, and its puzzles."""
    if _PUZ_MARK in content:
        other_kind = FormatError("this is a `.puz` file, and these rules are not for crosswords")
        reading = reader("across_lite").read_binary(content) if format == "xd" else refused(other_kind)
        return reading.rows or [""], [reading]
    text = text_of(content)
    lines = files.lines_of(text)
    unfenced = ["" if _FENCE.fullmatch(line) else line for line in lines] if "```" in text else lines
    if program := _marked_reader(format, unfenced):
        readings = program.read(unfenced, format)
    elif text.lstrip().startswith("<?xml"):
        readings = [refused(FormatError("this is XML, and not of a kind that holds puzzles for these rules"))]
    elif format in GENRES:
        readings = reader(format).read(unfenced, name, format)
    else:
        readings = reader(format).read(unfenced, name)
    return lines, (_if_decoded(each, lines) for each in readings) if "\ufffd" in text else readings


def _if_decoded(reading: Reading, lines: Sequence[str]) -> Reading:
    """The reading, with a fault if one of its cells could not be decoded."""
    damaged = [line for line, row in zip(reading.lines, reading.rows, strict=False) if "\ufffd" in row]
    if reading.fault and "\ufffd" in lines[reading.fault.line]:
        damaged.append(reading.fault.line)
    if damaged:
        column = max(lines[damaged[0]].find("\ufffd"), 0)
        reading.fault = FormatError(files.NOT_UTF_8, damaged[0], column, files.SAVE_AS_UTF_8)
    return reading


def read_typed(format: str, rows: list[str]) -> Reading | None:
    """One puzzle that was typed as data, or None if the rows are to stay as they are."""
    if program := _marked_reader(format, rows):
        return only_one(list(program.read(rows, format)))
    reading: Reading | None = (
        reader(format).normalize(rows, format) if format in GENRES else reader(format).normalize(rows)
    )
    return reading
