"""A word game's empty board: its size, its premium squares and where play starts."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from solver.base.errors import PuzzleError, suggest
from solver.base.limits import ticking
from solver.values.base import Value, brief, text, whole
from solver.values.rows import read_rows

LONGEST_SIDE = 500
_SQUARE = re.compile(r"([0-9]{1,6})([A-Z]{1,3})|([A-Z]{1,3})([0-9]{1,6})", re.ASCII | re.IGNORECASE)


class Premium(NamedTuple):
    letter: int = 1
    word: int = 1
    start: bool = False


def _premium(symbol: str, meaning: Value) -> Premium:
    if not isinstance(meaning, Mapping):
        why = f"the premium {symbol!r} must be a map, not {brief(meaning)}"
        raise PuzzleError(why, mend="write `{letter: 2}`, `{word: 3}`, `{start: true}` or `{}`")
    for key in meaning:
        if key not in Premium._fields:
            raise PuzzleError(
                f"the premium {symbol!r} has the key {brief(key)}", mend=suggest(key, Premium._fields, "keys")
            )
    if not isinstance(meaning.get("start", False), bool):
        raise PuzzleError(f"`start` of the premium {symbol!r} must be true or false")
    letter, word = (whole(meaning.get(key, 1), f"`{key}` of the premium {symbol!r}", 1) for key in ("letter", "word"))
    return Premium(letter, word, meaning.get("start", False))


@cache
def column_name(x: int) -> str:
    """A to Z, then AA, AB and so on."""
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def read_square(name: str) -> tuple[int, int, bool] | None:
    """`x`, `y` and whether the play is across: `8D` is, and `D8` is not."""
    if not (match := _SQUARE.fullmatch(name)):
        return None
    x = 0
    for letter in (match[2] or match[3]).upper():
        x = x * 26 + ord(letter) - ord("A") + 1
    return x - 1, int(match[1] or match[4]) - 1, bool(match[1])


class Premiums:
    """The empty board. `squares` are in reading order, and a square's number is its index there."""

    def __init__(self, rows: Value, legend: Value) -> None:
        if not isinstance(legend, Mapping):
            raise PuzzleError(f"`legend` maps each symbol of `premiums` to its meaning, and is not {brief(legend)}")
        meanings = {text(symbol): _premium(text(symbol), meaning) for symbol, meaning in legend.items()}
        lines = ["".join(row.split()) if isinstance(row, str) else tuple(map(text, row)) for row in read_rows(rows)]
        self.width, self.height = len(lines[0]) if lines else 0, len(lines)
        if not (0 < self.width <= LONGEST_SIDE and self.height <= LONGEST_SIDE):
            raise PuzzleError(f"`premiums` must have from 1 to {LONGEST_SIDE} squares a side")
        self.squares: list[Premium] = []
        for y, line in enumerate(ticking(lines), 1):
            if len(line) != self.width:
                raise PuzzleError(f"row {y} of `premiums` has {len(line)} squares, but row 1 has {self.width}")
            for symbol in line:
                if symbol not in meanings:
                    why = f"row {y} of `premiums` has {brief(symbol)}, which `legend` does not explain"
                    raise PuzzleError(why, mend=f"the symbols are: {' '.join(meanings)}")
                self.squares.append(meanings[symbol])
        if not any(square.start for square in self.squares):
            if not self.width % 2 == self.height % 2 == 1:
                mend = "mark one with a symbol whose meaning in `legend` has `start: true`"
                raise PuzzleError("`premiums` has no start square, and no centre to serve as one", mend=mend)
            centre = len(self.squares) // 2
            self.squares[centre] = self.squares[centre]._replace(start=True)
        self.starts = [number for number, square in enumerate(self.squares) if square.start]
        self.rows = [range(y * self.width, (y + 1) * self.width) for y in range(self.height)]
        self.columns = [range(x, len(self.squares), self.width) for x in range(self.width)]
        mirrored = [self.squares[number] for column in self.columns for number in column]
        self.is_symmetric = self.width == self.height and mirrored == self.squares

    def name(self, square: int, across: bool = False) -> str:
        y, x = divmod(square, self.width)
        return f"{y + 1}{column_name(x)}" if across else f"{column_name(x)}{y + 1}"

    def line_through(self, square: int, across: bool) -> tuple[range, int]:
        """The row or column, and the square's index in it."""
        y, x = divmod(square, self.width)
        return (self.rows[y], x) if across else (self.columns[x], y)
