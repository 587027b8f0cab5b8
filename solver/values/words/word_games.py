"""The rules of a crossword game: everything that stays the same from one position to the next."""

import re
import warnings
from functools import cached_property
from itertools import count
from unicodedata import normalize

from solver.base.errors import PuzzleError, PuzzleWarning, describe
from solver.base.limits import ticking
from solver.values.base import Exposed, Frozen, Value, brief, kind, whole
from solver.values.rows import read_rows, refuse_doubtful
from solver.values.words.lexicon import BLANK, Lexicon
from solver.values.words.premiums import Premiums
from solver.values.words.tile_sets import EMPTY, HELD_BLANK, TileSet, UnknownTile

_LIGATURES = {"Œ": "OE", "Æ": "AE"}
_SPARE_LETTERS = 0x20000  # a block of ideographs, which patterns take for letters and no case rule changes


class BadRow(PuzzleError):
    """A fault in a board's rows. `row` and `column` count from 1, for a reader that knows which file it is."""

    def __init__(self, message: str, row: int, column: int = 1, mend: str | None = None) -> None:
        super().__init__(message, mend=mend)
        self.row, self.column = row, column


class WordGame(Frozen, Exposed):
    _kind = "a word game"
    tiles: TileSet
    premiums: Premiums
    rack_size: int
    bingo: int

    def __init__(
        self, words: Lexicon, tiles: Value, premiums: Value, legend: Value, rack_size: int, bingo: int
    ) -> None:
        if not isinstance(words, Lexicon):
            raise PuzzleError(f"a word game takes a lexicon, and {brief(words)} is {kind(words)}")
        self._lexicon = words
        self.__dict__.update(
            tiles=TileSet(tiles),
            premiums=Premiums(premiums, legend),
            rack_size=whole(rack_size, "`rack_size`", 1),
            bingo=whole(bingo, "`bingo`", 0),
        )
        # Equal for games that are played alike, as a game and its pickled copy are.
        self._definition = (tuple(self.tiles.letters), tiles, premiums, legend, rack_size, bingo, words)
        # Two tables for `bytes.translate`: one makes each tile a `.`, to show a board's shape, and one gives its code.
        codes = {} if self.tiles.has_long_names else self.tiles.simple_codes
        squares = {byte: codes[byte] for byte in range(128) if codes.get(byte, 256) < 256 and byte != ord(BLANK)}
        self._to_shape = bytes(ord(".") if byte in squares else byte for byte in range(256))
        self._to_codes = bytes(squares.get(byte, 0) for byte in range(256))
        self._shape = b"\n".join([b"." * self.premiums.width] * self.premiums.height)

    @cached_property
    def symbols(self) -> list[str]:
        """By code, the one character that stands for a tile's letter in `words`."""
        taken = {*self.tiles.letters}
        spare = (c for c in map(chr, count(_SPARE_LETTERS)) if c not in taken and c not in self._lexicon._text)
        letters = [letter if len(letter) == 1 else next(spare) for letter in self.tiles.letters]
        return [" ", " ", *(symbol for symbol in letters for _ in range(2))]

    @cached_property
    def words(self) -> Lexicon:
        """The lexicon with a character for each tile. A word is spelled with the longest tiles that fit it."""
        symbols = dict(zip(self.tiles.letters, self.symbols[2::2], strict=True))
        several = sorted((letter for letter in symbols if len(letter) > 1), key=len, reverse=True)
        lexicon = self._without_accents()
        if not several:
            return lexicon
        tile = re.compile("|".join(map(re.escape, several)))
        return Lexicon._of(sorted(tile.sub(lambda match: symbols[match[0]], word) for word in ticking(lexicon)))

    def _without_accents(self) -> Lexicon:
        """A letter loses its accent only where the tiles lack it: Ä is a tile in German, and É is none in French."""
        written, letters = self._lexicon._text, set("".join(self.tiles.letters))
        lacking = [] if written.isascii() else sorted(c for c in set(written) - letters if c.isalpha() and c > "~")
        plain = {c: base for c in lacking if (base := _LIGATURES.get(c, normalize("NFD", c)[0])) and {*base} <= letters}
        if plain:
            changes = ", ".join(f"{letter} as {base}" for letter, base in plain.items())
            why = f"warning: the tiles lack some accented letters of the word list, and so play {changes}"
            warnings.warn(PuzzleWarning(describe(why, None, "to keep one apart, add it to `tiles`")), stacklevel=1)
        if rest := [c for c in lacking if c not in plain]:
            why = f"warning: there is no tile for {', '.join(rest[:20])}, so the words that need one are left out"
            warnings.warn(PuzzleWarning(describe(why, None, "for another language, give its `tiles`")), stacklevel=1)
        if not plain:
            return self._lexicon
        return Lexicon._of(sorted(set(written.translate({ord(c): base for c, base in plain.items()}).split("\n"))))

    def is_word(self, tiles: str) -> bool:
        return tiles.translate(self.symbols) in self.words

    def read_board(self, board: Value) -> str:
        """A board's rows as one laid text."""
        refuse_doubtful(board)
        if isinstance(board, str) and board.isascii():
            text = board.encode().removesuffix(b"\n")
            if text.translate(self._to_shape) == self._shape:
                return text.translate(self._to_codes, b"\n").decode("latin-1")
        rows = [] if board is None or board == "" else read_rows(board)
        if not rows:
            return EMPTY * len(self.premiums.squares)
        laid = [self._read_row(row, y) for y, row in enumerate(rows[: self.premiums.height], 1)]
        if len(rows) != self.premiums.height:
            why = f"the board has {len(rows)} rows, and the game's has {self.premiums.height}"
            raise BadRow(why, min(len(rows), len(laid) + 1), mend="a board of another size needs its `premiums`")
        return "".join(laid)

    def _read_row(self, row: Value, y: int) -> str:
        what, width = f"row {y} of the board", self.premiums.width
        text = row if isinstance(row, str) else "".join(f"[{square}]" for square in row)
        try:
            laid = self.tiles.read(text, what, longest=False)
            if len(laid) != width and len(longest := self.tiles.read(text, what)) == width:
                laid = longest
        except UnknownTile as error:
            raise BadRow(error.message, y, error.column, error.mend) from None
        if HELD_BLANK in laid:
            raise BadRow(
                f"{what} has a `?`", y, text.find("?") + 1, "write a played blank as its letter, in lower case"
            )
        if len(laid) != width:
            mend = "write `.` for each empty square; a board of another size needs its `premiums`"
            raise BadRow(f"{what} has {len(laid)} squares, and the game's rows have {width}", y, mend=mend)
        return laid

    def __repr__(self) -> str:
        return f"<a word game on {self.premiums.width} by {self.premiums.height} squares>"
