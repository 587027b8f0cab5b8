"""Lexicons: word lists, indexed by length and by the letter at each place."""

import marshal
import os
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path

from solver import files
from solver.errors import PuzzleError
from solver.limits import tick, ticking
from solver.values.base import Exposed, Frozen, Value, brief
from solver.values.patterns import CHOICE, STAR, Pattern, capitals, is_letter, word_in_capitals
from solver.values.word_lists import ENABLE, enable_bytes, words_of_file, words_of_list

BLANK = "?"
_INDEX_FORMAT = f"1 {marshal.version}"
_SMALLEST_CACHED = 20_000  # bytes; a shorter list is indexed faster than a cache entry is read

# The words in order, one a line; and for each length, its words in order with nothing between them.
_Index = tuple[str, dict[int, str]]


def _by_length(words: Iterable[str]) -> dict[int, str]:
    groups = defaultdict(list)
    for word in ticking(words):
        groups[len(word)].append(word)
    return {length: "".join(groups[length]) for length in sorted(groups)}


def _file_index(content: bytes, name: str) -> _Index:
    def make() -> _Index:
        words = words_of_file(content, name)
        return "\n".join(words), _by_length(words)

    if len(content) < _SMALLEST_CACHED:
        return make()
    from solver import cache as disk

    entry = disk.entry_name("words", _INDEX_FORMAT, content)
    index: _Index = marshal.loads(disk.cached(entry, lambda: marshal.dumps(make())))
    return index


@cache
def _enable_index() -> _Index:
    return _file_index(enable_bytes(), ENABLE)


class _Shelf:
    """The words of one length. A set of them is an integer, with a bit for each word."""

    def __init__(self, length: int, letters: str) -> None:
        self.length, self.letters = length, letters
        self.everything = (1 << len(letters) // length) - 1
        self._columns: dict[int, tuple[str, dict[int, str]]] = {}
        self._having: dict[tuple[int, str], int] = {}

    def having(self, place: int, letters: Iterable[str]) -> int:
        """The words that have one of the letters at this place."""
        found = 0
        for letter in letters:
            if (place, letter) not in self._having:
                if place not in self._columns:
                    column = self.letters[place :: self.length][::-1]
                    self._columns[place] = column, dict.fromkeys(map(ord, set(column)), "0")
                column, zeros = self._columns[place]
                self._having[place, letter] = int(column.translate({**zeros, ord(letter): "1"}), 2)
            found |= self._having[place, letter]
        return found

    def mostly_of(self, chosen: int, places: Iterable[int], letters: Collection[str], others: int) -> int:
        """Those of `chosen` that have one of the letters at all but `others` of the places."""
        within = [chosen] * (others + 1)
        for place in places:
            fitting = self.having(place, letters)
            within = [within[0] & fitting, *(within[n + 1] & fitting | within[n] for n in range(others))]
        return within[-1]

    def words(self, chosen: int) -> Iterator[str]:
        bits, at = f"{chosen:b}"[::-1], -1
        while (at := bits.find("1", at + 1)) >= 0:
            yield self.letters[at * self.length : (at + 1) * self.length]


def _rack_letters(rack: Value) -> Counter[str]:
    if not isinstance(rack, Iterable):
        raise PuzzleError(f"a rack is text or a list of letters, not {brief(rack)}")
    tiles = "".join(capitals(rack).split()) if isinstance(rack, str) else rack
    held = Counter(word_in_capitals(tile, "a tile") for tile in ticking(tiles))
    for tile in held:
        if tile != BLANK and not (len(tile) == 1 and is_letter(tile)):
            raise PuzzleError(f"the rack holds {brief(tile)}, which is not a letter", mend="write `?` for a blank")
    return held


class Lexicon(Frozen, Exposed):
    """A set of words, from `'enable'`, the path of a file with one word a line, or a list of texts."""

    _kind = "a lexicon"
    _exposed = frozenset({"has_prefix", "matching", "compatible"})

    def __init__(self, source: str | os.PathLike[str] | Iterable[str] = ENABLE) -> None:
        self._name = None
        if isinstance(source, str) and source == ENABLE:
            self._name = ENABLE
            self._text, self._lengths = _enable_index()
        elif isinstance(source, str | os.PathLike):
            self._text, self._lengths = _file_index(files.read_bytes(Path(source)), str(source))
        elif isinstance(source, Iterable) and not isinstance(source, bytes):
            self._hold(words_of_list(source))
        else:
            raise PuzzleError(f"a lexicon is made from 'enable', a path or a list of words, not {brief(source)}")

    def _hold(self, words: list[str]) -> None:
        self._text, self._words = "\n".join(words), words

    @classmethod
    def _of(cls, words: list[str]) -> "Lexicon":
        """From words that are in capitals and in order, each once."""
        lexicon = cls(())
        lexicon._hold(words)
        return lexicon

    @cached_property
    def _words(self) -> list[str]:
        return self._text.split("\n")

    @cached_property
    def _lengths(self) -> dict[int, str]:
        return _by_length(self._words)

    @cached_property
    def _shelves(self) -> dict[int, _Shelf]:
        return {length: _Shelf(length, letters) for length, letters in self._lengths.items()}

    def _changed(self, added: "Lexicon", removed: "Lexicon") -> "Lexicon":
        if not (added._text or removed._text):
            return self
        gone = set(removed._words)
        words = self._words + [word for word in added._words if word not in self]
        return Lexicon._of(sorted(word for word in words if word not in gone))

    def _first_from(self, text: str) -> str | None:
        at = bisect_left(self._words, text)
        return self._words[at] if at < len(self._words) else None

    def __contains__(self, word: object) -> bool:
        word = word_in_capitals(word)
        return self._first_from(word) == word

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def has_prefix(self, text: str) -> bool:
        """Whether some word starts with the text, or is it."""
        text = word_in_capitals(text, "a prefix")
        first = self._first_from(text)
        return first is not None and first.startswith(text)

    def matching(self, pattern: Pattern | str, rack: str | Iterable[str] | None = None) -> tuple[str, ...]:
        """The words that fit, in order. A `rack` (`?` a blank) must supply every letter that the pattern does not."""
        if not isinstance(pattern, Pattern):
            pattern = Pattern(pattern)
        held = None if rack is None else _rack_letters(rack)
        most = pattern.min_length + sum(pattern.limits) if held is None else pattern.max_length(held.total())
        blanks = 0 if held is None else held.pop(BLANK, 0)
        fixed = {index for index, symbol in enumerate(pattern.mandatory) if is_letter(symbol)}
        found: list[str] = []
        for length, shelf in self._shelves.items():
            chosen = 0
            for lead in pattern._leads(length) if length <= most else ():
                tick()
                fitting = shelf.everything
                for index, letters in pattern._demands:
                    fitting = fitting and fitting & shelf.having(lead + index, letters)
                if fitting and held is not None and blanks < length:
                    places = (place for place in range(length) if place - lead not in fixed)
                    fitting = shelf.mostly_of(fitting, places, held, blanks)
                chosen |= fitting
            found += shelf.words(chosen)
        if held is not None:
            supply = held + Counter(pattern.mandatory_letters)
            found = [w for w in ticking(found) if sum(max(0, w.count(c) - supply[c]) for c in set(w)) <= blanks]
        return tuple(sorted(found))

    def compatible(self, text: str) -> frozenset[str]:
        """The letters that make a word when put in place of the one `#`."""
        text = word_in_capitals(text, "what `compatible` takes")
        if text.count(CHOICE) != 1 or STAR in text:
            raise PuzzleError(f"`compatible` takes letters and exactly one `#`, such as 'CA#', not {brief(text)}")
        place = text.index(CHOICE)
        letters = {word[place] for word in self.matching(text.replace(CHOICE, "_"))}
        return frozenset(filter(is_letter, letters))

    def _plain(self) -> Value:
        return tuple(self._words)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return f"lexicon({self._name!r})" if self._name else f"<a lexicon of {len(self):,} words>"
