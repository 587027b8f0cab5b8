"""A budget of work, so that one engine can give way to another.

It counts steps, each about a microsecond of Python, and not time: the same problem then always goes to the same
engine, and so gives the same solutions in the same order.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from solver.base.errors import LimitReached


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


@contextmanager
def setting_up(constraint: str) -> Iterator[None]:
    """A limit that stops the block names the constraint."""
    try:
        yield
    except LimitReached as stop:
        raise type(stop)(f"{stop}, while setting up the constraint `{constraint}`") from None


def spend(steps: int) -> None:
    if left := _left.get():
        left[0] -= steps
        if left[0] < 0:
            raise Exhausted


def refund(steps: int) -> None:
    if left := _left.get():
        left[0] += steps


def steps_left() -> int | None:
    """What remains of the budget in force, if there is one. It is below 0 once that is exhausted."""
    return left[0] if (left := _left.get()) else None
