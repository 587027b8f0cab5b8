"""Why something cannot run on the native engine."""

from collections.abc import Iterator
from contextlib import contextmanager

from solver.base.errors import Place, PuzzleError


class Unsupported(PuzzleError):
    """A rule that cannot be compiled. It is placed at the innermost expression that is in the way."""


class GaveUp(Exception):
    """The compiled rules met a state that only Python can handle, such as one with a very large integer."""


@contextmanager
def blaming(place: Place, subject: str = "this") -> Iterator[None]:
    """Places an obstacle that nothing further in has claimed."""
    try:
        yield
    except Unsupported as obstacle:
        if not obstacle.place:
            obstacle.message = f"{subject} cannot run on the native engine: {obstacle.message}"
        raise obstacle.at(place) from None
