"""A judge's input as a stream of tokens."""

import json
import re
from collections import Counter

from solver.base.errors import Place, PuzzleError
from solver.base.limits import reserve
from solver.core.numerals import integer
from solver.core.sizes import admitted
from solver.values.base import Value, brief, frozen

_WORD = re.compile(r"\S+")
_INTEGER = re.compile(r"[-+]?[0-9]+")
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


class Tokens:
    """Each `read_` method is a shape. Its errors are to be placed at `self.place()`."""

    def __init__(self, text: str, name: str) -> None:
        self._text = text.removesuffix("\x1a")  # the end-of-file mark of DOS, still found in contest data
        self._name = name
        self.position = 0
        self._last = 0  # where the last token began

    def place(self) -> Place:
        start = self._text.rfind("\n", 0, self._last) + 1
        line = self._text[start:].partition("\n")[0]
        return Place(self._name, self._text.count("\n", 0, start) + 1, self._last - start + 1, line)

    def at_end(self) -> bool:
        return not _WORD.search(self._text, self.position)

    def skip_line(self) -> None:
        self.position = self._text.find("\n", max(self.position - 1, 0)) % (len(self._text) + 1)

    def read_word(self) -> str:
        if not (word := _WORD.search(self._text, self.position)):
            raise PuzzleError("the input ends too soon", mend=_CUT_SHORT)
        self._last, self.position = word.span()
        return word[0]

    def read_int(self) -> int:
        if not _INTEGER.fullmatch(word := self.read_word()):
            raise PuzzleError(f"expected an integer, and found {brief(word)}", mend=_MISCOUNTED)
        return integer(word)

    def read_line(self) -> str:
        """What is left of this line, or if that is blank the whole of the next."""
        text, start = self._text, self.position
        if start and text[start - 1] != "\n":
            start += len(re.compile(r"[^\S\n]*\n?").match(text, start)[0])  # type: ignore[index]
        if start >= len(text):
            raise PuzzleError("the input ends too soon", mend=_CUT_SHORT)
        end = text.find("\n", start) % (len(text) + 1)
        self._last, self.position = start, min(end + 1, len(text))
        return text[start:end]

    def read_rest(self) -> tuple[str, ...]:
        reserve(32 * (len(self._text) - self.position), "the rest of the input")
        words = tuple(self._text[self.position :].split())
        self.position = len(self._text)
        return words

    def read_json(self) -> Value:
        self.read_word()
        try:
            value, self.position = _JSON.raw_decode(self._text, self._last)
            return admitted(frozen(value))
        except json.JSONDecodeError as error:
            self._last = min(error.pos, len(self._text) - 1)
            raise PuzzleError(f"expected JSON: {error.msg}") from None
        except RecursionError:
            raise PuzzleError("this JSON is nested too deeply") from None
