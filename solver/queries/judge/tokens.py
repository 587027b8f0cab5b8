"""A judge's input as a stream of tokens."""

import json
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from solver.base.errors import Place, PuzzleError
from solver.base.limits import reserve, tick
from solver.core.memory_accounting import size_checked
from solver.core.numerals import integer
from solver.values.base import Value, brief, frozen

_WORD = re.compile(r"\S+")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_INTEGER = re.compile(r"[-+]?[0-9]+")
_WORDS_AT_ONCE = 4096
_ROOM_FOR_A_WORD = 24  # characters
_CUT_SHORT = "check the counts that it gives, and that its last line or end mark is there"
_MISCOUNTED = "correct it, or check that no item before it is missing or spare"


def _no_floats(spelling: str) -> Value:
    raise PuzzleError(f"expected JSON with only whole numbers, and found {spelling}")


def _no_repeats(pairs: list[tuple[str, Value]]) -> Value:
    if len(found := dict(pairs)) < len(pairs):
        raise PuzzleError(
            f"a JSON object has the key {brief(Counter(key for key, _ in pairs).most_common(1)[0][0])} twice"
        )
    return found


_JSON = json.JSONDecoder(
    parse_float=_no_floats, parse_constant=_no_floats, parse_int=integer, object_pairs_hook=_no_repeats
)


def _plain_integers(words: list[str], stretch: str) -> list[int]:
    """The words as integers, or [] if any needs care: `int` takes `1_0` and other scripts, and refuses long ones."""
    if stretch.isascii() and "_" not in stretch:
        with suppress(ValueError):
            return list(map(int, words))
    return []


class Tokens:
    """Each `read_` method is a shape. Its errors are to be placed at `self.place()`."""

    def __init__(self, text: str, name: str) -> None:
        self.text = text.removesuffix("\x1a")  # the end-of-file mark of DOS, still found in contest data
        self._name = name
        self._counted = 0, 1  # a position and its line, so that a long input is not counted again for each case
        self.position = 0
        self._last = 0  # where the last token began

    def place(self) -> Place:
        start = self.text.rfind("\n", 0, self._last) + 1
        line = self.text[start:].partition("\n")[0]
        return Place(self._name, self.text.count("\n", 0, start) + 1, self._last - start + 1, line)

    def place_of_line(self, position: int, skipped: int) -> Place:
        """The start of the line that has the first word after a position, or of a later line."""
        start = self.text.rfind("\n", 0, word.start() if (word := _WORD.search(self.text, position)) else position) + 1
        for _ in range(skipped):
            start = self.text.find("\n", start) + 1 or start
        known, number = self._counted if self._counted[0] <= start else (0, 1)
        self._counted = start, number + self.text.count("\n", known, start)
        return Place(self._name, self._counted[1], 1, self.text[start : self._line_end(start)])

    def _line_end(self, start: int) -> int:
        end = self.text.find("\n", start)
        return len(self.text) if end < 0 else end

    def at_end(self) -> bool:
        return not _WORD.search(self.text, self.position)

    def skip_line(self) -> None:
        self.position = self._line_end(max(self.position - 1, 0))

    def skip_words(self, words: tuple[str, ...]) -> bool:
        """Whether these words come next. If they do not, nothing is read."""
        found = list(islice(_WORD.finditer(self.text, self.position), len(words)))
        if are_next := tuple(word[0] for word in found) == words:
            self._last, self.position = found[-1].span()
        return are_next

    def read_word(self) -> str:
        if not (word := _WORD.search(self.text, self.position)):
            raise PuzzleError("the input ends too soon", mend=_CUT_SHORT)
        self._last, self.position = word.span()
        return word[0]

    def read_int(self) -> int:
        if not _INTEGER.fullmatch(word := self.read_word()):
            raise PuzzleError(f"expected an integer, and found {brief(word)}", mend=_MISCOUNTED)
        return integer(word)

    def read_array(self, size: int, of_ints: bool) -> tuple[Value, ...]:
        """What `size` calls of `read_int` or `read_word` would give or raise, a stretch of the input at a time."""
        items: list[Value] = []
        while len(items) < size:
            tick()
            words, stretch = self._words_ahead(min(size - len(items), _WORDS_AT_ONCE))
            if found := _plain_integers(words, stretch) if of_ints else words:
                items += found
                self.position += len(stretch)
                self._last = self.position - len(words[-1])
            else:
                items += [self.read_int() if of_ints else self.read_word() for _ in range(len(words) or 1)]
        return tuple(items)

    def _words_ahead(self, most: int) -> tuple[list[str], str]:
        """Some of the next words, perhaps none, and the text from here to the end of the last of them."""
        ahead = self.text[self.position : self.position + (most + 1) * _ROOM_FOR_A_WORD].rstrip()
        words = ahead.split(None, most)
        spare = words.pop() if words else ""  # what follows the words, or a word that may have been cut
        return words, ahead[: len(ahead) - len(spare)].rstrip()

    def read_line(self) -> str:
        """What is left of this line, or if that is blank the whole of the next."""
        text, start = self.text, self.position
        if start and text[start - 1] != "\n":
            start += len(re.compile(r"[^\S\n]*\n?").match(text, start)[0])  # type: ignore[index]
        if start >= len(text):
            raise PuzzleError("the input ends too soon", mend=_CUT_SHORT)
        end = self._line_end(start)
        self._last, self.position = start, min(end + 1, len(text))
        return text[start:end]

    def read_rest(self) -> tuple[str, ...]:
        reserve(32 * (len(self.text) - self.position), "the rest of the input")
        words = tuple(self.text[self.position :].split())
        self.position = len(self.text)
        return words

    def read_group(self) -> tuple[str, ...]:
        """The next lines that are not blank, up to one that is. They keep their leading spaces."""
        before = self.position
        self.read_word()
        start = max(self.text.rfind("\n", before, self._last) + 1, before)
        if start and self.text[start - 1] != "\n":  # it starts with the rest of a line
            start = self._last
        gap = _BLANK_LINE.search(self.text, self._last)
        self.position = gap.start() + 1 if gap else len(self.text)
        reserve(64 * self.text.count("\n", start, self.position), "a group of lines")
        return tuple(line.rstrip() for line in self.text[start : self.position].rstrip().split("\n"))

    def read_groups(self) -> tuple[tuple[str, ...], ...]:
        groups = []
        while not self.at_end():
            groups.append(self.read_group())
        return tuple(groups)

    def read_json(self) -> Value:
        self.read_word()
        try:
            value, self.position = _JSON.raw_decode(self.text, self._last)
            return size_checked(frozen(value))
        except json.JSONDecodeError as error:
            self._last = min(error.pos, len(self.text) - 1)
            raise PuzzleError(f"expected JSON: {error.msg}") from None
        except RecursionError:
            raise PuzzleError("this JSON is nested too deeply") from None
