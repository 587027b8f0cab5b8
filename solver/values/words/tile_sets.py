"""A word game's tiles, and the text that people write for them.

Inside the solver a row of tiles is a *laid* text, with one character for each square. The character's code is
0 for an empty square, 1 for a blank on a rack, 2 + 2n for the nth letter, and one more for a blank played as it.
"""

import re
from collections.abc import Mapping
from unicodedata import normalize

from solver.base.errors import PuzzleError, suggest
from solver.values.base import Value, brief, whole
from solver.values.words.lexicon import BLANK
from solver.values.words.patterns import capitals, is_letter

EMPTY, HELD_BLANK = "\0", "\1"
_MOST_LETTERS = 20_000  # codes must stay below the surrogates
_INSIDE_TILES = "·'’-"
_A_TILE = "write `A: {value: 1, count: 9}`, `A: [1, 9]` or `A: 1`"


def is_blank(tile: str) -> bool:
    return bool(ord(tile) & 1)


def held_as(tile: str) -> str:
    """The rack tile that a played tile was."""
    return HELD_BLANK if is_blank(tile) else tile


def _value_and_count(name: str, entry: Value) -> tuple[int, int | None]:
    if isinstance(entry, Mapping):
        for key in entry:
            if key not in ("value", "count"):
                raise PuzzleError(f"the tile {name} has the key {brief(key)}", mend=suggest(key, ("value", "count")))
        entry = entry.get("value"), entry.get("count")
    value, count = entry if isinstance(entry, tuple) and len(entry) == 2 else (entry, None)
    try:
        points = whole(value, f"the value of {name}", 0)
        return points, None if count is None else whole(count, f"the count of {name}", 0)
    except PuzzleError as error:
        error.mend = _A_TILE
        raise


def _entries(tiles: Value) -> dict[str, tuple[int, int | None]]:
    if not isinstance(tiles, Mapping):
        raise PuzzleError(f"`tiles` maps each tile to its value and count, and is not {brief(tiles)}", mend=_A_TILE)
    entries = {}
    for key, entry in tiles.items():
        name = capitals(key) if isinstance(key, str) else ""
        if name != BLANK and not (
            name and is_letter(name[0]) and all(is_letter(c) or c in _INSIDE_TILES for c in name)
        ):
            raise PuzzleError(f"a tile is one or more letters, or '?' for the blank, not {brief(key)}")
        if name in entries:
            raise PuzzleError(f"`tiles` has {name} twice, in upper and in lower case")
        entries[name] = _value_and_count(name, entry)
    if not 0 < len(entries.keys() - {BLANK}) <= _MOST_LETTERS:
        raise PuzzleError(f"`tiles` must have from 1 to {_MOST_LETTERS:,} letters", mend=_A_TILE)
    return entries


def _splitter(names: list[str]) -> re.Pattern[str]:
    several = "".join(re.escape(name) + "|" for name in sorted(names, key=len, reverse=True))
    return re.compile(rf"\[[^\[\]]*\]|{several}\S")


class UnknownTile(PuzzleError):
    """A text has a tile that the game lacks. `column` counts characters from 1."""

    column = 1


class TileSet:
    """`names`, `values`, `counts` and `spellings` are indexed by code. A count of None is no limit."""

    def __init__(self, tiles: Value) -> None:
        entries = _entries(tiles)
        blank_value, blank_count = entries.get(BLANK, (0, 0))
        self.has_blank = BLANK in entries
        self.letters = sorted(entries.keys() - {BLANK})
        self.names, self.values, self.counts = [".", BLANK], [0, blank_value], [None, blank_count]
        for letter in self.letters:
            small = normalize("NFC", letter.lower())
            # A script with no lower case still needs a way to show a blank.
            self.names += letter, small if small != letter and capitals(small) == letter else BLANK + letter
            self.values += entries[letter][0], blank_value
            self.counts += entries[letter][1], None
        self.spellings = [name if len(name) == 1 else f"[{name}]" for name in self.names]
        self.capitals = [self.names[code & ~1] for code in range(len(self.names))]
        self.laid = {name: chr(code) for code, name in enumerate(self.names)}
        self._several = [name for name in self.names if len(name) > 1 and name[0] != BLANK]
        self._longest = _splitter(self._several)
        self._shortest = _splitter([name for name in self._several if not set(name) <= self.laid.keys()])
        self.has_long_names = bool(self._several)
        self._simple_rack = frozenset(() if self._several else entries)
        self.simple_codes = {ord(name): ord(tile) for name, tile in self.laid.items() if len(name) == 1}

    def read(self, text: str, what: str, longest: bool = True) -> str:
        """Text as laid tiles. Outside brackets, `CH` is one tile if `longest` is set or if it cannot be two."""
        tiles = []
        for match in (self._longest if longest else self._shortest).finditer(normalize("NFC", text)):
            name = match[0][1:-1] if len(match[0]) > 1 and match[0][0] == "[" else match[0]
            if name not in self.laid:
                error = UnknownTile(f"{what} has {brief(match[0])}, which is not one of the game's tiles")
                error.column = match.start() + 1
                error.mend = "write `.` for an empty square, `?` for a blank on a rack, and lower case for one played"
                if name and is_letter(name[0]):
                    error.mend = "for another language, give its `tiles` with their values, and its `lexicon`"
                raise error
            tiles.append(self.laid[name])
        return "".join(tiles)

    def read_rack(self, rack: str, brackets_all: bool = False) -> str:
        """A rack in any case. With `brackets_all`, as in game files, `CH` outside brackets is two tiles."""
        if self._simple_rack.issuperset(rack):
            return rack.translate(self.simple_codes)
        text = capitals(rack).replace(",", " ")
        held = self.read(text, f"the rack {brief(rack)}", longest=False)
        if not brackets_all and held != self.read(text, "the rack"):
            name = next(name for name in self._longest.findall(text) if name in self._several)
            why = f"{name} on the rack could be one tile or {len(name)}"
            raise PuzzleError(why, mend=f"write [{name}] for one, or {' '.join(name)} for {len(name)}")
        if HELD_BLANK in held and not self.has_blank:
            raise PuzzleError("the rack has a blank, and the game's tiles have none", mend="add '?' to `tiles`")
        if any(tile == EMPTY or (is_blank(tile) and tile != HELD_BLANK) for tile in held):
            raise PuzzleError(f"the rack {brief(rack)} may hold only letters and blanks", mend="write `?` for a blank")
        return held

    def spell(self, tiles: str) -> str:
        return tiles.translate(self.spellings)

    def spell_rack(self, held: str) -> str:
        """A rack as text: in order with blanks last, and spaced where two tiles would read as one."""
        tiles = "".join(sorted(held, key=lambda tile: (tile == HELD_BLANK, tile)))
        text = self.spell(tiles)
        return " ".join(map(self.spell, tiles)) if self._several and self.read(text, "") != tiles else text
