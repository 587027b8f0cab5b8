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
from solver.engines.native.c_interface import declare, struct_fields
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
    """A structure that is shared with C++. Its pointers are given as buffers or structures, which it keeps alive."""

    def __init__(self, **fields: Any) -> None:
        self.kept = fields
        super().__init__(**{name: each if isinstance(each, int) else address(each) for name, each in fields.items()})


class Rules(Shared):
    _fields_ = struct_fields(
        "tests passing operators writes copies copied interchangeable group_ends",
        "words operator_count operator_words test_count",
    )


class Estimate(Shared):
    _fields_ = struct_fields("terms fields weights", "term_count")


class Request(Shared):
    _fields_ = (
        *struct_fields("forward backward goal estimate", "within least_cost width counts_routes room visited bound"),
        ("routes", c_uint64 * 2),
    )


class Pattern(Shared):
    _fields_ = struct_fields(
        "table sizes passing steps costs goals",
        "factor_count digit_count operator_words goal_count table_size first_counted room",
    )


class Pairs(Shared):
    _fields_ = struct_fields("rows first_facts sets lists starts", "words variable_count")


def address(held: Any) -> int | None:
    if isinstance(held, Structure):
        return addressof(held)
    return addressof(c_char.from_buffer(held)) if held else None


def words_of(sets: Iterable[int], words: int) -> "array[int]":
    """Each set of bits as that many words."""
    return array("Q", b"".join(each.to_bytes(8 * words, "little") for each in sets))


def room() -> int:
    """The bytes that the kernel may still allocate."""
    return min(current().free_memory() - _SPARE, NEVER << 20)


@cache
def build() -> Build:
    """The kernel's build, made once. Raises `Unavailable`, as its methods do."""
    made = Build('#include "engines/planner/kernel/kernel.hpp"\n')
    weakref.finalize(build, made.stop)
    return made


@cache
def library() -> CDLL:
    return declare(build().load(), _SIGNATURES)


@contextmanager
def owned(made: int | None, delete: Callable[[int], None]) -> Iterator[int]:
    """Deletes an object of the kernel's at the end of a `with` block."""
    if made is None:
        raise MemoryError
    try:
        yield made
    finally:
        delete(made)
