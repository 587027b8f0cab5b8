"""Compiled code as an engine.

Python answers a small puzzle before anything could be compiled. So the cache is searched only once Python has had a
moment, and the compiler starts later still. Time adds up over a query's uses, so a loop over small puzzles comes to run
compiled.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from time import thread_time
from typing import TYPE_CHECKING, TypeVar

from solver.base.errors import LimitReached
from solver.base.limits import MEGABYTE, Run, current
from solver.engines.interface import CannotAnswer, Engine
from solver.language.caches import per_rulebook
from solver.language.rulebook import Rulebook

if TYPE_CHECKING:
    from solver.engines.native.program import NativeJob, Program

T = TypeVar("T")

_SECONDS_BEFORE_LOOKING = 0.015  # in the cache, which means typing the rules and printing them
_SECONDS_BEFORE_BUILDING = 0.2
_MEMORY_TO_BUILD = 80 * MEGABYTE
_SECONDS_A_STATE = 1e-5  # roughly, in Python


@dataclass
class _History:
    spent: float = 0.0  # by the slower engine, over all uses
    is_quick_in_python: bool = False  # the last compiled run was mostly spent passing data in


@per_rulebook
def _history_of(book: Rulebook, purpose: Hashable) -> _History:
    return _History()


class NativeEngine(Engine[T]):
    """Compiles what `make_job` says, and runs it with `execute`. `replaces` is the engine that it takes over from."""

    name = "native"

    def __init__(
        self,
        book: Rulebook,
        purpose: Hashable,
        run: Run,
        make_job: Callable[[], "NativeJob"],
        execute: Callable[["NativeJob", "Program"], T],
        replaces: str = "python",
    ) -> None:
        self._history = _history_of(book, purpose)
        self._run, self._make_job, self._execute, self._replaces = run, make_job, execute, replaces
        self._building: Program | None = None

    @cached_property
    def _job(self) -> "NativeJob":
        return self._make_job()

    def prepare(self, running: str, seconds: float) -> bool:
        history = self._history
        if (running == "native") != (self._replaces == "native"):
            return False
        history.spent += seconds
        if history.spent < _SECONDS_BEFORE_LOOKING or (history.is_quick_in_python and not seconds):
            return False
        program = self._job.program()
        if self._job.is_built(program):
            return True
        if not self._building and current().free_memory() < _MEMORY_TO_BUILD:
            raise CannotAnswer("there is too little memory for the compiler")
        self._building = program
        return self._job.is_built(program, starts=history.spent >= _SECONDS_BEFORE_BUILDING)

    def answer(self) -> T:
        program, began = self._job.program(), thread_time()
        self._building = None
        found = self._execute(self._job, program)
        self._history.is_quick_in_python = 0 < self._run.visited * _SECONDS_A_STATE < thread_time() - began - 0.002
        return found

    def stand_down(self, running: str, seconds: float, is_answered: bool) -> None:
        if running != "planner" and (running == "native") == (self._replaces == "native"):
            self._history.spent += seconds
        if self._building and not is_answered:
            self._building.build.stop()
        elif self._building and current().time_limit is None and self._history.spent >= _SECONDS_BEFORE_BUILDING:
            with suppress(LimitReached):
                self._job.finish_build(self._building)  # so that the next use, or the next run, finds it
