"""Choosing between Python and compiled code.

Python starts, since it answers a small puzzle before anything could be compiled. Once a query has had its moment
there, code from the cache takes it over. If there is none, the compiler runs while Python goes on, and whichever
is ready first answers. Time adds up over a query's uses, so a loop over small puzzles comes to run compiled.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from time import thread_time
from typing import TYPE_CHECKING, Generic, TypeVar

from solver.base.errors import LimitReached, OutOfMemory
from solver.base.limits import MEGABYTE, Run, current, on_tick
from solver.language.rulebook import Rulebook

if TYPE_CHECKING:
    from solver.engines.native.program import NativeJob, Program

T = TypeVar("T")
_SECONDS_BEFORE_LOOKING = 0.015  # in the cache, which means typing the rules and printing them
_SECONDS_BEFORE_BUILDING = 0.2
_MEMORY_TO_BUILD = 80 * MEGABYTE
_SECONDS_A_STATE = 1e-5  # roughly, in Python


@dataclass
class _Account:
    spent: float = 0.0  # in Python
    is_quick_in_python: bool = False  # compiled code last spent its time on the data, which Python has at hand


class _Overtaken(Exception):
    """Ends the work in Python."""


class Outrun(Exception):
    """A companion has the answer, and so ends the work that it ran beside."""


class _Lap:
    """A stretch of work in Python, which ends when `is_beaten`."""

    def __init__(self, account: _Account, is_beaten: Callable[[], bool], covers: bool) -> None:
        self.covers = covers
        self.since = thread_time()
        self._account = account
        self._is_beaten = is_beaten

    def charge(self) -> None:
        now = thread_time()
        self._account.spent, self.since = self._account.spent + now - self.since, now

    def check(self) -> None:
        self.charge()
        if self._is_beaten():
            raise _Overtaken


_lap: ContextVar[_Lap | None] = ContextVar("lap", default=None)
_companion: ContextVar[Callable[[], None] | None] = ContextVar("companion", default=None)


def _at_each_check() -> None:
    if lap := _lap.get():
        lap.check()
    if companion := _companion.get():
        alone(companion)


@contextmanager
def accompanied(companion: Callable[[], None] | None) -> Iterator[None]:
    """The companion runs at each check of the limits, in Python and in compiled code, and may raise `Outrun`."""
    tokens = _companion.set(companion), on_tick.set(_at_each_check)
    try:
        yield
    finally:
        _companion.reset(tokens[0])
        on_tick.reset(tokens[1])


def alone(work: Callable[[], T]) -> T:
    """Does work that nothing may overtake or run beside."""
    with accompanied(None):
        return apart(work)


@contextmanager
def _during(lap: _Lap | None) -> Iterator[None]:
    tokens = _lap.set(lap), on_tick.set(_at_each_check)
    try:
        yield
    finally:
        _lap.reset(tokens[0])
        on_tick.reset(tokens[1])
        if lap:
            lap.charge()


def apart(work: Callable[[], T]) -> T:
    """Does work that compiling whatever asked for it would not speed up."""
    if (outer := _lap.get()) is None:
        return work()
    outer.charge()
    try:
        with _during(None):
            return work()
    finally:
        outer.since = thread_time()


@dataclass
class Race(Generic[T]):
    """`slowly` is as a rule Python. It may be ended at any tick, and begun again.

    A race that `covers` compiles the queries within it too.
    """

    book: Rulebook
    purpose: Hashable
    run: Run
    slowly: Callable[[], T]
    job: Callable[[], "NativeJob"]
    natively: Callable[["NativeJob", "Program"], T]
    covers: bool = False

    def winner(self, is_native_asked_for: bool = False) -> T:
        if (outer := _lap.get()) and outer.covers:
            return self.slowly()
        return apart(lambda: self._winner(is_native_asked_for))

    def _winner(self, is_asked_for: bool) -> T:
        memo = self.book.memo
        account: _Account = memo.get(("account", self.purpose)) or memo.setdefault(
            ("account", self.purpose), _Account()
        )
        if not is_asked_for and (account.spent < _SECONDS_BEFORE_LOOKING or account.is_quick_in_python):
            with suppress(_Overtaken):
                return self._lap(account, lambda: account.spent >= _SECONDS_BEFORE_LOOKING)
        from solver.engines.native.library_call import NativeFallback
        from solver.engines.native.program import Outdated

        job, name = self.job(), self.run.engine
        try:
            while True:
                program = job.program()
                if not is_asked_for and not job.is_built(program):
                    with suppress(_Overtaken):
                        return self._while_building(account, job, program)
                self.run.engine, began = "native", thread_time()
                with suppress(Outdated):
                    found = self.natively(job, program)
                    account.is_quick_in_python = 0 < self.run.visited * _SECONDS_A_STATE < thread_time() - began - 0.002
                    return found
                self.run.engine = name
        except NativeFallback as obstacle:
            self.run.engine, self.run.obstacle = name, str(obstacle)
        self.run.visited = 0
        return self.slowly()

    def _lap(self, account: _Account, is_beaten: Callable[[], bool]) -> T:
        self.run.visited = 0
        before = len(runs := current().runs)
        try:
            with _during(_Lap(account, is_beaten, self.covers)):
                return self.slowly()
        except _Overtaken:
            del runs[before:]  # searches that are about to be made again
            raise

    def _while_building(self, account: _Account, job: "NativeJob", program: "Program") -> T:
        watch = current()
        if watch.free_memory() < _MEMORY_TO_BUILD:
            from solver.engines.native.library_call import NativeFallback

            raise NativeFallback("there is too little memory for the compiler")

        def is_beaten() -> bool:
            return job.is_built(program, starts=account.spent >= _SECONDS_BEFORE_BUILDING)

        def finish_build() -> None:
            if watch.time_limit is None and account.spent >= _SECONDS_BEFORE_BUILDING:
                with suppress(LimitReached):
                    job.finish_build(program)  # so that the next use, or the next run, finds it

        try:
            found = self._lap(account, is_beaten)
        except Outrun:
            finish_build()
            raise
        except OutOfMemory:
            raise _Overtaken from None  # compiled code needs far less
        except (LimitReached, KeyboardInterrupt):
            program.build.stop()
            raise
        finish_build()
        return found
