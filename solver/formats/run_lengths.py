"""Run lengths, as in Sokoban levels and solutions: a number repeats the next sign or bracketed group."""

import re

from solver.base.limits import ticking
from solver.formats.reading import FormatError

LONGEST = 1_000_000
_PIECE = re.compile(r"([0-9]*)([^0-9])|[0-9]+")


def expand(text: str, line: int = 0) -> str:
    if not re.search(r"[0-9()]", text):
        return text
    pieces: list[str] = []
    opened: list[tuple[int, int, int]] = []  # each group's count, first piece and column
    size = 0
    for piece in ticking(_PIECE.finditer(text)):
        digits, sign, column = piece[1], piece[2], piece.start()
        if sign is None or (digits and sign == ")"):
            raise FormatError("this run length has nothing after it to repeat", line, column)
        count = int(digits[:12] or 1)
        if not count:
            raise FormatError("a run length cannot be 0", line, column)
        if sign == "(":
            opened.append((count, len(pieces), column))
            continue
        if sign == ")":
            if not opened:
                raise FormatError("this `)` closes no group", line, column)
            count, first, _ = opened.pop()
            sign = "".join(pieces[first:])
            del pieces[first:]
            size -= len(sign)
        if (size := size + count * len(sign)) > LONGEST:
            raise FormatError(f"these run lengths make more than {LONGEST:,} signs", line, column)
        pieces.append(sign * count)
    if opened:
        raise FormatError("this `(` is never closed", line, opened[-1][2])
    return "".join(pieces)
