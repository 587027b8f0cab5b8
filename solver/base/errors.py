"""The errors that users see."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

_WIDEST_EXCERPT = 160


class Place(NamedTuple):
    """A position in a file, counted from 1, with the text of its line."""

    file: str
    line: int
    column: int = 1
    text: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def excerpt(self) -> list[str]:
        """The line, and a caret under the column."""
        if not self.text.strip():
            return []
        first = max(0, self.column - _WIDEST_EXCERPT * 3 // 4)
        shown = "".join(c if c.isprintable() else " " for c in self.text[first : first + _WIDEST_EXCERPT])
        return [shown.rstrip(), " " * (self.column - 1 - first) + "^"]


def describe(message: str, place: Place | None, *notes: str | None) -> str:
    """The text of an error or warning: its place and message, the line itself, then context and advice."""
    lines = [f"{place}: {message}", *(f"    {line}" for line in place.excerpt())] if place else [message]
    return "\n".join(lines + [f"  {words}" for words in notes if words])


class PuzzleError(ValueError):
    """Bad input: a faulty file, bad data or a bad argument. `mend` tells the user what to do about it."""

    def __init__(self, message: str, place: Place | None = None, mend: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.place = place
        self.mend = mend
        self.cell: tuple[str, int, int] | None = None  # the datum, column and row, if one cell of a grid is at fault
        self.context: list[str] = []
        self.others: list[PuzzleError] = []

    def __str__(self) -> str:
        return "\n".join([describe(self.message, self.place, *self.context, self.mend), *map(str, self.others)])

    def at(self, place: Place | None) -> "PuzzleError":
        """Gives this error the place, unless it has one already, and returns it."""
        self.place = self.place or place
        return self


class BadData(PuzzleError):
    """The data is at fault, even if it is the rules that say so."""


class WrongEstimate(PuzzleError):
    """An `estimate` was found to be above the cost that remains."""


class PuzzleWarning(UserWarning):
    """Something legal that is probably a mistake."""


class WrongEstimateWarning(PuzzleWarning):
    """A wrong estimate that the answer did not need. `fault` is the error for a caller that cannot let it pass."""

    fault: WrongEstimate


class CountTooLarge(PuzzleError):
    """Only a residue of the count can be had."""


class LimitReached(Exception):
    """The time or memory limit stopped the work. This says nothing about whether a solution exists."""


class OutOfMemory(LimitReached):
    """The memory limit in particular, which a search that needs less memory may still keep to."""


class TooManyStates(LimitReached):
    """A state graph is too large to be listed whole."""


def raise_all(errors: Sequence[PuzzleError]) -> None:
    """Raises the errors, if any, as one that prints them all in file order."""
    flat = [each for error in errors for each in (error, *error.others)]
    for error in flat:
        error.others = []
    distinct = {(error.place, error.message): error for error in flat}.values()
    if distinct:
        first, *others = sorted(distinct, key=lambda error: error.place or Place("", 0))
        first.others = others
        raise first


def closest(word: object, choices: Iterable[str]) -> str | None:
    """The choice that the word is probably a misspelling of."""
    from difflib import get_close_matches

    known, spelled = sorted(choices), word[:_WIDEST_EXCERPT] if isinstance(word, str) else ""
    close = [name for name in known if name.lower() == spelled.lower()] or get_close_matches(spelled, known, 1)
    return close[0] if close else None


def suggest(word: object, choices: Iterable[str], listing: str | None = None) -> str | None:
    """ "Did you mean" for a misspelling. Failing that, it lists the choices, if `listing` gives their name."""
    if close := closest(word, known := sorted(choices)):
        return f"did you mean `{close}`?"
    return f"the {listing} are: {', '.join(known)}" if listing and known else None


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as `1 move` or `2,000 moves`."""
    return f"1 {noun}" if count == 1 else f"{count:,} {plural or noun + 's'}"
