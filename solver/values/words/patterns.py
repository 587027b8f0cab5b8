"""Word patterns: which words fit a stretch of one line of a board."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple
from unicodedata import category, normalize

from solver.base.errors import PuzzleError, counted
from solver.base.limits import reserve, tick, ticking
from solver.values.base import Exposed, Frozen, Value, brief, kind, whole

ANY, CHOICE, STAR = "_", "#", "*"
_LONGEST_USUAL = 64  # letters; a longer word is matched under the time limit
_SYMBOLS = "a pattern has letters, `_` for any letter, `#` for one out of a set, and `*` at either end"


def capitals(text: str) -> str:
    """The one spelling that words are compared in: upper case, with accents joined to their letters."""
    return text.upper() if text.isascii() else normalize("NFC", normalize("NFC", text).upper())


def is_letter(character: str) -> bool:
    return category(character)[0] in "LM"  # marks are the vowels of some scripts


def is_all_letters(word: str) -> bool:
    return word.isalpha() or all(map(is_letter, word))


def word_in_capitals(word: Value, what: str = "a word") -> str:
    if not isinstance(word, str):
        raise PuzzleError(f"{what} is text, and {brief(word)} is {kind(word)}")
    return capitals(word)


def _items(items: Value, what: str, example: str) -> tuple[Value, ...]:
    if not isinstance(items, Iterable) or isinstance(items, str | set | frozenset | dict):
        raise PuzzleError(f"`{what}` is a list, not {brief(items)}", mend=f"write {what}={example}")
    return tuple(items)


def _letter_set(letters: Value) -> frozenset[str]:
    if not isinstance(letters, Iterable):
        raise PuzzleError(f"each of `sets` holds letters, and {brief(letters)} is {kind(letters)}")
    members = capitals(letters) if isinstance(letters, str) else letters
    found = frozenset(word_in_capitals(letter, "a letter") for letter in ticking(members))
    for letter in sorted(found):
        if len(letter) != 1 or not is_letter(letter):
            raise PuzzleError(f"each of `sets` holds single letters, and {brief(letter)} is not one")
    return found


class _End(NamedTuple):
    """What easing leaves of one end: how many squares of the section are gone, and the limit of its star."""

    dropped: int
    limit: int | None

    @property
    def star(self) -> str:
        return "" if self.limit is None else STAR


def _eased_ends(section: str, critical: int, limit: int | None) -> Iterator[_End]:
    """The left end after no step, one step, and so on."""
    kept = critical
    while kept and section[kept - 1] not in (ANY, CHOICE):
        kept -= 1
    at = 0
    while True:
        yield _End(at, limit)
        while section[at] == ANY:
            at += 1
        while at < kept and section[at] not in (ANY, CHOICE):
            at += 1
        at += 1  # a `#`, or the square that a run of letters takes with it
        if at > kept:
            return
        exposed = at
        while section[at] == ANY:
            at += 1
        limit = at - exposed or None


class Pattern(Frozen, Exposed):
    """Letters, `_` for any letter, `#` for one out of its set, and at either end `*` for up to its limit of letters."""

    _kind = "a pattern"
    _exposed = frozenset(
        {"text", "limits", "sets", "matches", "placements", "mandatory", "mandatory_letters", "mandatory_set"}
        | {"kind", "min_length", "max_length", "is_critical_span", "easings", "can_be_eased"}
    )
    text: str
    limits: tuple[int, ...]
    sets: tuple[frozenset[str], ...]
    mandatory: str

    def __init__(self, text: str, limits: Iterable[int] = (), sets: Iterable[Iterable[str]] = ()) -> None:
        text = word_in_capitals(text, "a pattern")
        section = text.removeprefix(STAR).removesuffix(STAR)
        if not text:
            raise PuzzleError("the pattern is empty", mend=_SYMBOLS)
        if STAR in section:
            why = f"the pattern {brief(text)} has an inner star, and a `*` can only be first or last"
            raise PuzzleError(why, mend="write one `_` for each letter in the middle")
        for symbol in dict.fromkeys(section):
            if symbol not in (ANY, CHOICE) and not is_letter(symbol):
                raise PuzzleError(f"the pattern {brief(text)} has the symbol {symbol!r}", mend=_SYMBOLS)
        limits = tuple(whole(limit, "a star's limit", 0) for limit in _items(limits, "limits", "[7]"))
        choices = tuple(map(_letter_set, _items(sets, "sets", "['AEIOU']")))
        for symbol, noun, given in ((STAR, "limit", limits), (CHOICE, "set", choices)):
            if text.count(symbol) != len(given):
                why = f"the pattern {brief(text)} has {text.count(symbol)} `{symbol}` and {counted(len(given), noun)}"
                raise PuzzleError(why, mend=f"give `{noun}s=` one {noun} for each `{symbol}`, in order")
        self.__dict__.update(text=text, limits=limits, sets=choices, mandatory=section)
        self._left = limits[0] if text != STAR and text.startswith(STAR) else None
        self._right = limits[-1] if text.endswith(STAR) else None
        unused = iter(choices)
        # The squares of the section that not every letter fits, with the letters that do.
        self._demands = tuple(
            (index, next(unused) if symbol == CHOICE else frozenset(symbol))
            for index, symbol in enumerate(ticking(section))
            if symbol != ANY
        )

    @property
    def mandatory_letters(self) -> str:
        return self.mandatory.replace(ANY, "").replace(CHOICE, "")

    @property
    def mandatory_set(self) -> frozenset[str]:
        return frozenset(self.mandatory_letters)

    @property
    def kind(self) -> str:
        if self.text == STAR:
            return "total_freedom"
        if self._left is None:
            return "no_free" if self._right is None else "right_free"
        return "left_free" if self._right is None else "both_free"

    @property
    def min_length(self) -> int:
        return len(self.mandatory)

    def max_length(self, tiles: int) -> int:
        fixed = len(self.mandatory_letters)
        return fixed + min(whole(tiles, "the number of tiles", 0), len(self.mandatory) - fixed + sum(self.limits))

    @property
    def is_critical_span(self) -> bool:
        return bool(self.mandatory) and self.mandatory == self.mandatory_letters

    def _leads(self, length: int) -> range:
        """How many letters a word of this length may have before the section."""
        spare = length - len(self.mandatory)
        return range(max(0, spare - (self._right or 0)), min(spare, self._left or 0) + 1)

    def placements(self, word: str) -> tuple[int, ...]:
        """Every fit, ascending, as the offset of the word's first letter from the mandatory section."""
        word = word_in_capitals(word)
        found = []
        for lead in reversed(self._leads(len(word))) if is_all_letters(word) else ():
            for index, letters in self._demands:
                if word[lead + index] not in letters:
                    break
            else:
                found.append(-lead)
            if len(word) > _LONGEST_USUAL:
                tick()
        return tuple(found)

    def matches(self, word: str) -> bool:
        if type(word) is str and word.isascii() and len(word) <= _LONGEST_USUAL:
            return self._fullmatch(word) is not None and is_all_letters(word)
        return bool(self.placements(word))

    @cached_property
    def _fullmatch(self) -> Callable[[str], object]:
        """The pattern as a regular expression, for short words in ASCII. It takes any sign for a letter."""
        squares = ["."] * min(len(self.mandatory), _LONGEST_USUAL + 1)
        for index, letters in self._demands:
            if index < len(squares):
                squares[index] = f"[{''.join(sorted(letters))}]" if letters else "(?!)"
        before, after = (f".{{0,{min(limit, _LONGEST_USUAL)}}}" if limit else "" for limit in (self._left, self._right))
        return re.compile(before + "".join(squares) + after, re.ASCII | re.IGNORECASE).fullmatch

    def _ends(self, critical: int) -> tuple[list[_End], list[_End]]:
        section = self.mandatory
        if whole(critical, "the critical square", 0) >= len(section) or section[critical] == ANY:
            why = f"the critical square must be a letter or a `#` of {brief(section)}, and index {critical} is not"
            raise PuzzleError(why, mend="count from 0, leaving out the stars")
        left = _eased_ends(section, critical, self._left)
        return list(left), list(_eased_ends(section[::-1], len(section) - 1 - critical, self._right))

    def can_be_eased(self, critical: int) -> bool:
        return any(len(ends) > 1 for ends in self._ends(critical))

    def easings(self, critical: int) -> tuple[tuple["Pattern", int], ...]:
        """The shorter stretches that still cover the critical square, each with that square's new index."""
        lefts, rights = self._ends(critical)
        reserve(len(lefts) * len(rights) * (500 + 100 * len(self.text)), "the list of easings")
        steps = [(left, right) for left in range(len(lefts)) for right in range(len(rights))]
        steps.sort(key=lambda pair: (sum(pair), pair[1]))
        return tuple((self._between(lefts[a], rights[b]), critical - lefts[a].dropped) for a, b in ticking(steps[1:]))

    def _between(self, left: _End, right: _End) -> "Pattern":
        section = self.mandatory[left.dropped : len(self.mandatory) - right.dropped]
        first_set = self.mandatory.count(CHOICE, 0, left.dropped)
        return Pattern(
            left.star + section + right.star,
            [end.limit for end in (left, right) if end.limit is not None],
            self.sets[first_set : first_set + section.count(CHOICE)],
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return False
        return (self.text, self.limits, self.sets) == (other.text, other.limits, other.sets)

    def __hash__(self) -> int:
        return hash((self.text, self.limits, self.sets))

    def __repr__(self) -> str:
        options = {"limits": list(self.limits), "sets": ["".join(sorted(letters)) for letters in self.sets]}
        return f"pattern({self.text!r}{''.join(f', {name}={value}' for name, value in options.items() if value)})"
