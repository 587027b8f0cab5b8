"""Sokoban solutions: `l u r d` for left, up, right and down, and a capital for a push.

The labels that they stand for are the short names of the directions, likewise in capitals for a push.
"""

import re
from collections.abc import Sequence

from solver.formats.reading import FormatError
from solver.formats.run_lengths import expand

_LETTERS, _LABELS = "lurdLURD", "wnesWNES"
# Programs differ on case, and only one of a walk and a push can apply, so a letter names both.
_MEANINGS = {letter: (label, label.swapcase()) for letter, label in zip(_LETTERS, _LABELS, strict=True)}
_WRITTEN = dict(zip(_LABELS, _LETTERS, strict=True))


def read(text: str) -> list[tuple[str, ...]] | None:
    """For each move, the labels that it may have. None if the text has no letter of this notation."""
    if set(text).isdisjoint(_LETTERS):
        return None
    if stray := re.search(r"[^lurdLURD0-9()*\s]", text):
        variant = {"[": "reverse play", "{": "several keepers"}.get(stray[0])
        mend = f"it marks {variant}, which these rules do not have" if variant else "write only l, u, r and d"
        raise FormatError(f"{stray[0]!r}, sign {stray.start() + 1:,} of the moves, is not a LURD move", mend=mend)
    return [_MEANINGS[letter] for letter in expand(re.sub(r"[\s*]+", "", text))]


def write(labels: Sequence[str]) -> str | None:
    """The labels as LURD text, or None if one has no letter."""
    return "".join(map(_WRITTEN.__getitem__, labels)) if _WRITTEN.keys() >= set(labels) else None
