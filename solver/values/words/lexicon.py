"""Lexicons: word lists, indexed by length and by the letter at each place."""

import marshal
import os
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import compress, pairwise
from pathlib import Path

from solver.base import files
from solver.base.errors import PuzzleError, counted
from solver.base.limits import tick, ticking
from solver.values.base import Exposed, Frozen, Value, brief
from solver.values.words.patterns import (
    ANY,
    CHOICE,
    STAR,
    Pattern,
    capitals,
    is_all_letters,
    is_letter,
    word_in_capitals,
)
from solver.values.words.word_lists import ENABLE, enable_bytes, scores_of_map, words_of_file, words_of_list

BLANK = "?"
_USUAL_SCORE = 50  # of a word that is listed with none, as makers of crosswords have it
_INDEX_FORMAT = f"4 {marshal.version}"
_FEW_WORDS = 200  # up to this many are picked out of a set one by one
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")
_SMALLEST_CACHED = 20_000  # bytes; a shorter list is indexed faster than a cache entry is read

# The words in order, one a line; for each length, its words in order with nothing between them; and each word's score,
# unless the list has none.
_Index = tuple[str, dict[int, str], tuple[int, ...]]


def _by_length(words: Iterable[str]) -> dict[int, str]:
    groups = defaultdict(list)
    for word in ticking(filter(is_all_letters, words)):  # no pattern fits the others
        groups[len(word)].append(word)
    return {length: "".join(groups[length]) for length in sorted(groups)}


def _scores_in_order(words: list[str], scores: Mapping[str, int]) -> tuple[int, ...]:
    return tuple(scores.get(word, _USUAL_SCORE) for word in ticking(words)) if scores else ()


def _file_index(content: bytes, name: str) -> _Index:
    def make() -> _Index:
        words, scores = words_of_file(content, name)
        return "\n".join(words), _by_length(words), _scores_in_order(words, scores)

    if len(content) < _SMALLEST_CACHED:
        return make()
    from solver.base import cache as disk

    entry = disk.entry_name("words", _INDEX_FORMAT, content)
    index: _Index = marshal.loads(disk.cached(entry, lambda: marshal.dumps(make())))
    return index


@cache
def _enable_index() -> _Index:
    return _file_index(enable_bytes(), ENABLE)


class _WordsOfLength:
    """The words of one length. A set of them is an integer, with a bit for each word."""

    def __init__(self, length: int, letters: str) -> None:
        self.length, self.letters = length, letters
        self.everything = (1 << len(letters) // length) - 1
        self._columns: dict[int, tuple[str, dict[int, str]]] = {}
        self._having: dict[tuple[int, str], int] = {}
        self._repeats: dict[str, list[int]] = {}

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

    def _repeating(self, letter: str) -> list[int]:
        """At index n, the words that have the letter more than n times."""
        if letter not in self._repeats:
            more = [self.everything]
            for place in ticking(range(self.length)):
                here = self.having(place, letter)
                more = [more[0], *filter(None, (a & here | b for a, b in pairwise([*more, 0])))]
            self._repeats[letter] = more[1:]
        return self._repeats[letter]

    def spelled_from(self, chosen: int, supply: Mapping[str, int], blanks: int) -> int:
        """Those of `chosen` that need at most `blanks` letters beyond the supply."""
        # A word is in one of these for each letter that it is short of.
        shortfalls = [self.everything ^ self.having(place, supply) for place in ticking(range(self.length))]
        shortfalls += (words for letter, count in supply.items() for words in self._repeating(letter)[count:])
        short = [chosen, *[0] * (blanks + 1)]  # at index n, the words that are short of n letters or more
        for words in ticking(shortfalls):
            short[1:] = [fewer & words | known for fewer, known in pairwise(short)]
        return chosen ^ short[-1]

    def fitting(self, pattern: Pattern) -> int:
        """The words that the pattern fits in any place."""
        chosen = 0
        for lead in pattern._leads(self.length):
            tick()
            fitting = self.everything
            for index, letters in pattern._demands:
                fitting = fitting and fitting & self.having(lead + index, letters)
            chosen |= fitting
        return chosen

    def like(self, text: str) -> int:
        """The words that fit a text of capitals and `_`. A search asks at each step, so no `Pattern` is made."""
        chosen = self.everything
        for place, sign in enumerate(text):
            if sign != ANY:
                chosen &= self._having.get((place, sign)) or self.having(place, sign)
        return chosen

    def words(self, chosen: int) -> list[str]:
        length, letters = self.length, self.letters
        if chosen.bit_count() > _FEW_WORDS:
            is_chosen = f"{chosen:b}"[::-1].encode().translate(_DIGIT_VALUES)
            return [letters[at : at + length] for at in compress(range(0, len(letters), length), is_chosen)]
        found = []
        while end := chosen.bit_length():
            found.append(letters[(end - 1) * length : end * length])
            chosen ^= 1 << end - 1
        return found[::-1]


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
    """A set of words, from `'enable'`, the path of a file with one word a line, a list of texts or a map to scores."""

    _kind = "a lexicon"
    _exposed = frozenset({"has_prefix", "matching", "compatible", "score", "has_scores"})

    def __init__(self, source: str | os.PathLike[str] | Iterable[str] = ENABLE) -> None:
        self._name = None
        if isinstance(source, str) and source == ENABLE:
            self._name = ENABLE
            self._text, self._lengths, self._scores = _enable_index()
        elif isinstance(source, str | os.PathLike):
            self._text, self._lengths, self._scores = _file_index(files.read_bytes(Path(source)), str(source))
        elif isinstance(source, Iterable) and not isinstance(source, bytes):
            self._hold(words_of_list(source), scores_of_map(source) if isinstance(source, Mapping) else {})
        else:
            raise PuzzleError(f"a lexicon is made from 'enable', a path or a list of words, not {brief(source)}")

    def _hold(self, words: list[str], scores: Mapping[str, int]) -> None:
        self._text, self._words, self._scores = "\n".join(words), words, _scores_in_order(words, scores)

    @classmethod
    def _of(cls, words: list[str], scores: Mapping[str, int] | None = None) -> "Lexicon":
        """From words that are in capitals and in order, each once."""
        lexicon = cls(())
        lexicon._hold(words, scores or {})
        return lexicon

    @cached_property
    def _words(self) -> list[str]:
        return self._text.split("\n")

    @cached_property
    def _lengths(self) -> dict[int, str]:
        return _by_length(self._words)

    @cached_property
    def _groups(self) -> dict[int, _WordsOfLength]:
        return {length: _WordsOfLength(length, letters) for length, letters in self._lengths.items()}

    @cached_property
    def _score_of(self) -> dict[str, int]:
        return dict(zip(self._words, self._scores, strict=True)) if self._scores else {}

    def _joined(self, length: int) -> str:
        """For compiled code: the words of a length with nothing between them, or for 0 every word, one a line."""
        return self._lengths.get(length, "") if length else self._text

    def _changed(self, added: "Lexicon", removed: "Lexicon") -> "Lexicon":
        if not (added._text or removed._text):
            return self
        gone = set(removed._words)
        words = self._words + [word for word in added._words if word not in self]
        return Lexicon._of(sorted(word for word in words if word not in gone), self._score_of | added._score_of)

    def __contains__(self, word: object) -> bool:
        word = word_in_capitals(word)
        at = bisect_left(self._words, word)
        return at < len(self._words) and self._words[at] == word

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    @property
    def has_scores(self) -> bool:
        return bool(self._scores)

    def score(self, word: str) -> int:
        """The word's score: 50 if it is listed with none, and 0 if it is not listed."""
        if type(word) is str and (score := self._score_of.get(word)) is not None:
            return score
        return self._score_of.get(capitals(word), _USUAL_SCORE) if word in self else 0

    def has_prefix(self, text: str) -> bool:
        """Whether some word starts with the text, or is it."""
        text = word_in_capitals(text, "a prefix")
        at = bisect_left(self._words, text)
        return at < len(self._words) and self._words[at].startswith(text)

    def matching(self, pattern: Pattern | str, rack: str | Iterable[str] | None = None) -> tuple[str, ...]:
        """The words that fit, in order. A `rack` (`?` a blank) must supply every letter that the pattern does not."""
        if rack is None and type(pattern) is str and pattern.isascii() and pattern.replace(ANY, "A").isalpha():
            group = self._groups.get(len(pattern))
            return tuple(group.words(group.like(pattern.upper()))) if group else ()
        if not isinstance(pattern, Pattern):
            pattern = Pattern(pattern)
        held = None if rack is None else _rack_letters(rack)
        most = pattern.min_length + sum(pattern.limits) if held is None else pattern.max_length(held.total())
        blanks = 0 if held is None else held.pop(BLANK, 0)
        supply = None if held is None else held + Counter(pattern.mandatory_letters)
        found: list[str] = []
        for length, group in self._groups.items():
            if not pattern.min_length <= length <= most:
                continue
            chosen = group.fitting(pattern)
            if chosen and supply is not None and blanks < length:
                chosen = group.spelled_from(chosen, supply, blanks)
            found += group.words(chosen)
        return tuple(sorted(found))

    def compatible(self, text: str) -> frozenset[str]:
        """The letters that make a word when put in place of the one `#`."""
        text = word_in_capitals(text, "what `compatible` takes")
        if text.count(CHOICE) != 1 or STAR in text:
            raise PuzzleError(f"`compatible` takes letters and exactly one `#`, such as 'CA#', not {brief(text)}")
        place = text.index(CHOICE)
        return frozenset(word[place] for word in self.matching(text.replace(CHOICE, ANY)))

    def _plain(self) -> Value:
        return tuple(self._words)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and (self._text, self._scores) == (other._text, other._scores)

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return f"lexicon({self._name!r})" if self._name else f"<a lexicon of {counted(len(self), 'word')}>"
