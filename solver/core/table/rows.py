"""One row of the table of operations."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from solver.values.base import Value


class Operation(NamedTuple):
    """An operation. `run` is its meaning in Python; a method's is in its owner's class or in `attributes`.

    A signature such as `add(int, int) -> int` gives the types and the C++ function, and the first that fits is used.
    The function `python` calls `run` from compiled code. `signatures` explains the types. An operation with no
    signature is spelled out by `lowering`, or else typed by the value that it gives in Python.
    """

    name: str
    run: Callable[..., Value] | None
    signatures: tuple[str, ...]
    stream: Callable[..., Iterable[Value]] | None = None  # the same items, made one at a time


def row(
    name: str, run: Callable[..., Value] | None, *signatures: str, stream: Callable[..., Iterable[Value]] | None = None
) -> Operation:
    return Operation(name, run, signatures, stream)
