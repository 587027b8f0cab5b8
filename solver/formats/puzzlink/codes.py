"""The codes in which an address writes a list of values. Each is a table from a token to the values that it means.

A value is text: `.` is an empty cell, and `?` a clue that is not known.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from string import ascii_lowercase, ascii_uppercase, digits

from solver.base.limits import tick
from solver.formats.reading import FormatError

EMPTY, UNKNOWN = ".", "?"
BASE_36 = digits + ascii_lowercase
Entries = Iterator[tuple[str, list[str]]]  # of two tokens with one meaning, the first is written


class Body:
    """The body of an address, as far as it has been read. `column` is where it starts in its line."""

    def __init__(self, text: str, column: int) -> None:
        self.text, self.at, self._column = text, 0, column

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    def error(self, message: str, mend: str | None = None) -> FormatError:
        return FormatError(message, 0, self._column + self.at, mend)


class Code:
    def __init__(self, entries: Entries, pads_clues: bool) -> None:
        self._meanings = {token: tuple(values) for token, values in entries}
        self._tokens = {values: token for token, values in reversed(self._meanings.items())}
        self._lengths = sorted(set(map(len, self._meanings)))
        self._spans = sorted(set(map(len, self._tokens)), reverse=True)
        self._pads_clues = pads_clues

    def read(self, body: Body, count: int) -> list[str]:
        """The next `count` values. Any that the last token has past them are dropped."""
        values: list[str] = []
        while len(values) < count:
            tick()
            tokens = (body.text[body.at : body.at + length] for length in self._lengths)
            if (token := next(filter(self._meanings.__contains__, tokens), None)) is None:
                if not body.rest.strip("/"):
                    why = f"the address ends too soon: this part of it has {len(values)} of its {count} places"
                    raise body.error(why, "copy the whole address; a chat program may have dropped a last `.` or `-`")
                raise body.error(f"{body.rest[0]!r} has no meaning at this place in the address")
            values += self._meanings[token]
            body.at += len(token)
        return values[:count]

    def write(self, values: Sequence[str]) -> str:
        padded, at, text = (*values, *[EMPTY] * self._spans[0]), 0, ""
        while at < len(values):
            tick()
            spans = [span for span in self._spans if padded[at : at + span] in self._tokens]
            if not spans:
                known = {value for meaning in self._tokens for value in meaning}
                stray = next((value for value in values[at:] if value not in known), values[at])
                raise FormatError(f"an address has no way to write {stray!r} here")
            exact = [span for span in spans if at + span <= len(values)]
            span = spans[0] if not exact or (self._pads_clues and values[at] != EMPTY) else exact[0]
            text, at = text + self._tokens[padded[at : at + span]], at + span
        return text


def _gaps(first: str) -> Entries:
    """The letters from `first` to z are one empty cell, two, and so on."""
    for count, letter in enumerate(BASE_36[BASE_36.index(first) :], 1):
        yield letter, [EMPTY] * count


def _numbers() -> Entries:
    yield from _gaps("g")
    yield ".", [UNKNOWN]
    for prefix, width in (("", 1), ("-", 2), ("+", 3)):
        yield from ((f"{prefix}{number:0{width}x}", [str(number)]) for number in range(16**width))


def _small_numbers() -> Entries:
    yield from _gaps("g")
    yield ".", [UNKNOWN]
    yield from ((BASE_36[5 * gap + number], [str(number), *[EMPTY] * gap]) for gap in range(3) for number in range(5))


def _base_36() -> Entries:
    yield from ((".", [EMPTY]), ("%", [UNKNOWN]))
    yield from ((sign, [str(number)]) for number, sign in enumerate(BASE_36))
    yield from ((f"-{a}{b}", [str(int(a + b, 36))]) for a, b in product(BASE_36, repeat=2))


def _packed(kinds: str, count: int) -> Entries:
    """Each sign is a number whose `count` digits are one of the `kinds` each."""
    return zip(BASE_36, map(list, product(kinds, repeat=count)), strict=False)


def _sparse() -> Entries:
    yield from _gaps("i")
    yield from ((sign, ["1", *[EMPTY] * gap]) for gap, sign in enumerate(BASE_36[:18]))


def _arrows() -> Entries:
    yield from _gaps("a")
    yield from ((token, [UNKNOWN]) for token in ("0.", "+"))
    for kind, way in enumerate(("", "N", "S", "W", "E")):
        tokens = {f"{kind}.": UNKNOWN, **{f"{kind}{n:x}": str(n) for n in range(16)}}
        tokens |= {f"{kind + 5}{n:02x}": str(n) for n in range(256)}
        # A number with no arrow says nothing.
        yield from ((token, [clue + way if way else UNKNOWN]) for token, clue in tokens.items())


def _clusters() -> Entries:
    yield from _gaps("g")
    yield from ((".", [UNKNOWN]), ("9", ["1111"]))
    yield from ((digit, [digit]) for digit in "012345678")
    clusters = [*product("?12345", repeat=2), *product("?123", repeat=3), *product("?1", repeat=4)]
    yield from ((a + b, ["".join(each)]) for (a, b), each in zip(product("abcd", BASE_36), clusters, strict=False))


def _totals() -> Entries:
    yield from (("-", [EMPTY]), ("0", [EMPTY]))
    yield from ((sign, [str(total)]) for total, sign in enumerate(BASE_36[1:20] + ascii_uppercase, 1))


def _halves() -> Entries:
    yield from _gaps("k")
    yield ".", ["#"]
    for (first, [down]), (second, [across]) in product(_totals(), repeat=2):
        yield first + second, [halved(down, across)]


def halved(down: str, across: str) -> str:
    r"""A cell with a clue for the cells below it and one for those to its right, as `3\17`, or `#` with neither."""
    return "#" if down == across == EMPTY else f"{down.strip(EMPTY)}\\{across.strip(EMPTY)}"


CODES: dict[str, Callable[[], Entries]] = {
    "numbers": _numbers,
    "small_numbers": _small_numbers,
    "base_36": _base_36,
    "bits": lambda: _packed(".1", 5),
    "triples": lambda: _packed(".12", 3),
    "sparse": _sparse,
    "arrows": _arrows,
    "clusters": _clusters,
    "totals": _totals,
    "halves": _halves,
}


@cache
def code_named(name: str) -> Code:
    return Code(CODES[name](), pads_clues=name == "small_numbers")
