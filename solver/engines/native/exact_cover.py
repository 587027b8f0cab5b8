"""Searching an exact cover with `search/cover_kernel.hpp`, which is built once for all puzzles."""

import weakref
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from solver.base.limits import Run, current
from solver.core import tree
from solver.core.typed import Input, Origin
from solver.core.types import BOOL, INT, list_of, tuple_of
from solver.engines.constraints.packing.covers import Cover
from solver.engines.interface import CannotAnswer
from solver.engines.native.cpp_source import CppSource
from solver.engines.native.engine import MEMORY_TO_BUILD
from solver.engines.native.library_call import Library, LibraryCall
from solver.engines.native.toolchain import Build, Unavailable
from solver.engines.native.wire import Wire

_TEXT = '#include "engines/native/search/cover_kernel.hpp"\n'
_NUMBERS = list_of(INT)
_RESULT = tuple_of(BOOL, INT, INT, _NUMBERS)
ENDLESS = 1 << 61
_idle: list[Library] = []  # one is loaded for each search that goes on at once


class Patience(NamedTuple):
    """The work that a search may do, in units of about a nanosecond: at first, and more for each cover found."""

    first: int = ENDLESS
    for_a_cover: int = 0


class Covers(NamedTuple):
    size: int
    listed: Sequence[Sequence[int]]  # the options of each


@cache
def _build() -> Build:
    made = Build(_TEXT)
    weakref.finalize(_build, made.stop)
    return made


def search_cover(cover: Cover, run: Run, patience: Patience, most: int | None, lists: bool) -> Covers | None:
    """Counts or lists the covers, up to `most`. None if its patience runs out first."""
    settings = (
        -1 if most is None or most > ENDLESS else most,
        int(not lists),
        min(patience.first, ENDLESS),
        patience[1],
    )
    values = settings, tuple(chain.from_iterable(cover.items)), tuple(map(tuple, cover.options))
    inputs = [Input(of, Origin(tree.Constant(0))) for of in (_NUMBERS, _NUMBERS, list_of(_NUMBERS))]
    wire = Wire(is_wide=False, takes_doubtful=False)
    try:
        if not _build().is_done() and current().free_memory() < MEMORY_TO_BUILD:
            raise Unavailable("there is too little memory for the compiler")
        library = _idle.pop() if _idle else Library(_build().load())
    except Unavailable as obstacle:
        raise CannotAnswer(str(obstacle)) from None
    source, before = CppSource(_TEXT, [_RESULT], None, inputs, (), (), False), run.visited
    call = LibraryCall(source, wire, run, lambda each: wire.encode(each.type, values[inputs.index(each)]), _no_calls)
    try:
        is_done, high, low, listed = call.run(library, 0).read(_RESULT)
    finally:
        _idle.append(library)
    run.visited += before
    count = (high << 64) % (1 << 128) + low % (1 << 64)
    return Covers(count if most is None else min(count, most), list(_split(listed))) if is_done else None


def _split(listed: Sequence[int]) -> Iterator[Sequence[int]]:
    start = 0
    while start < len(listed):
        end = listed.index(-1, start)
        yield listed[start:end]
        start = end + 1


def _no_calls(*_: object) -> bytes:
    raise AssertionError("the kernel calls no operation")
