"""Telling what `puzzle scrabble` was handed: a board, CGP lines or a GCG game."""

import os
import re
import sys
from pathlib import Path

from solver.base import files
from solver.base.errors import Place
from solver.queries.instance import Instance
from solver.tools.scrabble import setup
from solver.tools.scrabble.cgp import read_cgp
from solver.tools.scrabble.gcg import Gcg, decode_gcg, read_gcg

_CGP_START = re.compile(r"[^\s/]+/\S+\s+\S*/\S*(\s|$)|([0-9]+/){3}")


def _content(source: str) -> tuple[bytes, str]:
    if source == "-":
        return files.read_stream(sys.stdin.buffer, "<stdin>"), "<stdin>"
    if _CGP_START.match(source.strip()) and not os.path.exists(source):
        return os.fsencode(source), "<argument>"
    return files.read_bytes(Path(source)), source


def open_source(puzzle: Instance, content: bytes, name: str) -> Gcg | list[Instance]:
    """A game, or the rulebook with each position set on it. The content decides, not the file's name."""
    text = decode_gcg(content, name).removesuffix("\x1a")  # the end-of-file mark of DOS
    lines = [Place(name, n, 1, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    if any(line.text.lstrip().startswith((">", "#player")) for line in lines):
        return read_gcg(text, name)
    files.decode(content, name)  # raises if it is Latin-1, which only GCG may be
    if lines and "/" in lines[0].text:
        return [setup.with_cgp(puzzle, read_cgp(line)) for line in lines]
    return [setup.with_board_file(puzzle, lines, name)]


def read_source(puzzle: Instance, source: str) -> Gcg | list[Instance]:
    """`source` is a path, `-` for standard input, or a CGP line itself."""
    return open_source(puzzle, *_content(source))
