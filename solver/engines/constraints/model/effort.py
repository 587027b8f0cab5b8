"""A budget of work, so that one engine can give way to another.

It counts steps, each about a microsecond of Python, and not time: the same problem then always goes to the same
engine, and so gives the same solutions in the same order.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Exhausted(Exception):
    """The budget is spent."""


_left: ContextVar[list[int] | None] = ContextVar("steps left", default=None)


@contextmanager
def budget(steps: int | None) -> Iterator[None]:
    """Within the block, `spend` raises `Exhausted` after so many steps."""
    token = _left.set(None if steps is None else [steps])
    try:
        yield
    finally:
        _left.reset(token)


def spend(steps: int) -> None:
    if left := _left.get():
        left[0] -= steps
        if left[0] < 0:
            raise Exhausted


def steps_left() -> int | None:
    """For an engine that must be told its budget beforehand."""
    return left[0] if (left := _left.get()) else None


def refund(steps: int) -> None:
    if left := _left.get():
        left[0] += steps


def steps_left() -> int:
    """What remains of the budget in force. It is below 0 once that is exhausted."""
    left = _left.get()
    assert left
    return left[0]
