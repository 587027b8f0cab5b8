"""`kernel.hpp` built and loaded, and the structures that it shares with Python."""

import weakref
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from ctypes import CDLL, Structure, addressof, c_char, c_int64, c_uint64, c_void_p
from enum import IntEnum
from functools import cache
from typing import Any

from solver.base.limits import MEGABYTE, current
from solver.engines.native.toolchain import Build

Status = IntEnum("Status", "paused found exhausted gave_up", start=0)
NEVER = 1 << 40
_SPARE = 8 * MEGABYTE
_SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "extend_pairs": (c_int64, [c_void_p, c_int64, c_int64]),
    "new_filler": (c_void_p, [c_void_p]),
    "delete_filler": (None, [c_void_p]),
    "resume_filler": (c_int64, [c_void_p, c_int64]),
    "new_search": (c_void_p, [c_void_p]),
    "delete_search": (None, [c_void_p]),
    "seed_search": (c_int64, [c_void_p, c_int64, c_void_p]),
    "resume_search": (c_int64, [c_void_p, c_int64]),
    "trace_search": (c_int64, [c_void_p, c_int64, c_void_p]),
}


class Shared(Structure):
    """Its addresses are given as buffers or as other structures, which it keeps alive."""

    def __init__(self, **fields: Any) -> None:
        self.kept = fields
        super().__init__(**{name: each if isinstance(each, int) else address(each) for name, each in fields.items()})


def _fields(addresses: str, integers: str) -> list[tuple[str, Any]]:
    return [(name, c_void_p) for name in addresses.split()] + [(name, c_int64) for name in integers.split()]


class Rules(Shared):
    _fields_ = _fields(
        "tests passing operators writes copies copied twins twin_ends", "words operator_count operator_words test_count"
    )


class Estimate(Shared):
    _fields_ = _fields("terms fields weights", "term_count")


class Request(Shared):
    _fields_ = (
        *_fields("forward backward goal estimate", "within least_cost width counts_routes room visited bound"),
        ("routes", c_uint64 * 2),
    )


class Pattern(Shared):
    _fields_ = _fields(
        "table sizes passing steps costs goals",
        "factor_count digit_count operator_words goal_count table_size first_counted room",
    )


class Pairs(Shared):
    _fields_ = _fields("rows first_facts sets lists starts", "words variable_count")


def address(held: Any) -> int | None:
    if isinstance(held, Structure):
        return addressof(held)
    return addressof(c_char.from_buffer(held)) if held else None


def words_of(sets: Iterable[int], words: int) -> "array[int]":
    """Each set of bits as that many words."""
    return array("Q", b"".join(each.to_bytes(8 * words, "little") for each in sets))


def room() -> int:
    return min(current().free_memory() - _SPARE, NEVER << 20)


@cache
def build() -> Build:
    """Raises `Unavailable`, as its methods do."""
    made = Build('#include "engines/planner/kernel/kernel.hpp"\n')
    weakref.finalize(build, made.stop)
    return made


@cache
def library() -> CDLL:
    loaded = build().load()
    for name, (result, parameters) in _SIGNATURES.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, parameters
    return loaded


@contextmanager
def owned(made: int | None, delete: Callable[[int], None]) -> Iterator[int]:
    if made is None:
        raise MemoryError
    try:
        yield made
    finally:
        delete(made)
