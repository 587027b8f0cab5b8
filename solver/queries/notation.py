"""Moves that are written as one text, in the rulebook's `notation`."""

from collections.abc import Sequence

from solver import formats
from solver.base.errors import PuzzleError
from solver.formats.reading import FormatError
from solver.language.rulebook import Rulebook
from solver.values.base import Value


def read_moves(book: Rulebook, moves: Value) -> list[tuple[str, ...]] | None:
    """For each move, the labels that it may have. None if the moves are not in the notation."""
    if not (book.notation and isinstance(moves, str)):
        return None
    try:
        return formats.reader(book.notation).read(moves)  # type: ignore[no-any-return]
    except FormatError as slip:
        raise PuzzleError(slip.message, mend=slip.mend) from None


def written_moves(book: Rulebook, labels: Sequence[str]) -> dict[str, str]:
    """The field that an answer gains, which has the notation's name."""
    written = formats.reader(book.notation).write(labels) if book.notation else None
    return {} if written is None else {book.notation: written}


def move_names(book: Rulebook, moves: Sequence[str | tuple[str, ...]]) -> list[str]:
    """Each move as it was written: a label, or a sign of the notation that stands for several."""
    return [each if isinstance(each, str) else written_moves(book, each[:1])[book.notation] for each in moves]
