"""Time and memory limits, and progress.

Limits are cooperative, so they work in any thread: every loop that a file can make long calls `tick`, and
everything that makes a large value calls `reserve` first.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from numbers import Real
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from solver.base.errors import LimitReached, OutOfMemory, PuzzleError
from solver.base.memory import default_memory

if TYPE_CHECKING:
    import psutil

T = TypeVar("T")
MEGABYTE = 1 << 20
_SECONDS_BETWEEN_CHECKS = 0.02
_SECONDS_UNMEASURED = 0.1  # too short to fill a machine by small steps, so a quick command need not import psutil
_SMALL = 4 * MEGABYTE


@dataclass
class Run:
    """One search, for progress bars and `--verbose`. Engines keep `visited` current."""

    query: str = ""
    engine: str = ""
    unit: str = "states"
    visited: int = 0
    obstacle: str | None = None  # what kept it off the native engine
    rests_on_estimate: bool = False  # whether a search inside a compiled judge relied on an `estimate`
    unencoded: list[str] = field(default_factory=list)  # the constraints that CP-SAT can only check
    notes: list[str] = field(default_factory=list)  # what the planner found and did


class ResourceLimits:
    """The limits in force inside a `with` block. Memory counts from what the process held when work began.

    An inner block with no limits of its own keeps those of the outer one.
    """

    def __init__(
        self,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        on_progress: Callable[[Run], None] | None = None,
    ) -> None:
        for name, limit in (("time", time_limit), ("memory", memory_limit)):
            if limit is not None and not (isinstance(limit, Real) and float(limit) > 0):
                raise PuzzleError(f"the {name} limit must be a number above 0, not {limit!r}")
        self.time_limit = time_limit and float(time_limit)  # NumPy's numbers would round the clock
        self.memory_limit = memory_limit
        self.on_progress = on_progress
        self.runs: list[Run] = []
        self._began = monotonic()
        self._memory_before: int | None = None
        self._next_check = 0.0
        self._has_stopped = False

    def __enter__(self) -> "ResourceLimits":
        outer = _current.get()
        has_own = self.time_limit or self.memory_limit or self.on_progress
        limits = self if outer is None or has_own else outer
        # After a query has been stopped, the next check is put off a little, so that small queries are still answered.
        # Until then it is never put off, or a stream of small queries would escape the limits.
        if limits is self or limits._has_stopped:
            limits._next_check = monotonic() + _SECONDS_BETWEEN_CHECKS
        self._token = _current.set(limits)
        return limits

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, LimitReached | MemoryError):
            current()._has_stopped = True
        _current.reset(self._token)
        if isinstance(error, MemoryError):
            raise OutOfMemory("stopped: the machine has no more memory to give") from None

    def restart_clock(self) -> None:
        """Counts the time limit from now."""
        self._began = monotonic()

    def begin(self, query: str, engine: str, unit: str = "states") -> Run:
        """Records that a search has started."""
        self.runs.append(Run(query, engine, unit))
        return self.runs[-1]

    def free_memory(self) -> int:
        """Bytes that may still be taken."""
        held = _process(os.getpid()).memory_info().rss
        if self._memory_before is None:
            self._memory_before = held
        return self._allowed_memory() - (held - self._memory_before)

    def check(self) -> None:
        """Raises `LimitReached` if a limit has been passed, and otherwise reports progress."""
        seconds = monotonic() - self._began
        if self.time_limit is not None and seconds > self.time_limit:
            raise LimitReached(f"stopped by the time limit of {self.time_limit:g} s{self._how_far()}")
        if (self.memory_limit or seconds > _SECONDS_UNMEASURED) and self.free_memory() < 0:
            raise self.out_of_memory()
        if self.on_progress:
            self.on_progress(self.runs[-1] if self.runs else Run())

    def out_of_memory(self, why: str = "") -> OutOfMemory:
        megabytes = self._allowed_memory() // MEGABYTE
        return OutOfMemory(f"stopped by the memory limit of {megabytes:,} MB{why or self._how_far()}")

    def _allowed_memory(self) -> int:
        return int(min(self.memory_limit, 2**40) * MEGABYTE) if self.memory_limit else default_memory()

    def _how_far(self) -> str:
        run = self.runs[-1] if self.runs else Run()
        found = f" after {run.visited:,} {run.unit}" if run.visited else ""
        if run.unencoded:
            found += f"; a part of {' and of '.join(run.unencoded)} has no good form, and can only be checked"
        return found


_current: ContextVar[ResourceLimits | None] = ContextVar("limits", default=None)
# Called at each check of the limits, so that the scheduler can give other engines a turn.
on_tick: ContextVar[Callable[[], None] | None] = ContextVar("on_tick", default=None)


def current() -> ResourceLimits:
    """The limits in force, or the default ones outside any block."""
    return _current.get() or ResourceLimits()


@cache
def _process(pid: int) -> "psutil.Process":
    import psutil

    return psutil.Process(pid)


def tick() -> None:
    """Cheap enough for an inner loop. Raises LimitReached when a limit has been passed."""
    limits = _current.get()
    if limits is not None and monotonic() > limits._next_check:
        limits.check()
        limits._next_check = monotonic() + _SECONDS_BETWEEN_CHECKS
        if act := on_tick.get():
            act()


def ticking(items: Iterable[T]) -> Iterator[T]:
    """The items, with the limits checked before each."""
    for item in items:
        tick()
        yield item


def reserve(size: int, what: str = "a value") -> None:
    """Refuses, before it is made, something of `size` bytes that would not fit."""
    tick()
    if size > _SMALL and size > current().free_memory():
        need = f"about {size // MEGABYTE:,} MB" if size < 1 << 70 else "more than any machine has"
        raise current().out_of_memory(f": {what} is too large (it needs {need})")
