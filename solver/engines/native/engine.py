"""Compiled code as an engine.

Python answers a small puzzle before anything could be compiled. So the cache is searched only once Python has had a
moment, and the compiler starts later still. Time adds up over a query's uses, so a loop over small puzzles comes to run
compiled.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import inf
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
MEMORY_TO_BUILD = 80 * MEGABYTE
_SECONDS_A_STATE = 1e-5  # roughly, in Python
_SECONDS_TO_START = 0.002
_SECONDS_A_CALL = 0.0003  # to pass data in and an answer out
_MOST_LOSSES = 2  # one may be a pause of the machine's, or the loading of the library


@dataclass
class _History:
    spent: float = 0.0  # by the slower engine, over all uses
    answers: int = 0  # that the slower engine gave
    losses: int = 0  # compiled runs in a row that took longer than Python would have, as passing data in can

    @property
    def avoidable(self) -> float:
        """The part of the time spent that compiled code could have saved."""
        return self.spent - self.answers * _SECONDS_A_CALL

    def python_seconds(self, run: Run) -> float:
        """What Python would have taken over a run that compiled code has just made."""
        if run.unit == "states" and run.visited:
            return run.visited * _SECONDS_A_STATE + _SECONDS_TO_START
        return self.spent / self.answers if self.answers else inf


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
        if history.avoidable < _SECONDS_BEFORE_LOOKING or (history.losses >= _MOST_LOSSES and not seconds):
            return False
        program = self._job.program()
        if self._job.is_built(program):
            return True
        if not self._building and current().free_memory() < MEMORY_TO_BUILD:
            raise CannotAnswer("there is too little memory for the compiler")
        self._building = program
        return self._job.is_built(program, starts=history.avoidable >= _SECONDS_BEFORE_BUILDING)

    def answer(self) -> T:
        program, began = self._job.program(), thread_time()
        self._building = None
        found = self._execute(self._job, program)
        history = self._history
        history.losses = history.losses + 1 if thread_time() - began > history.python_seconds(self._run) else 0
        return found

    def stand_down(self, running: str, seconds: float, is_answered: bool) -> None:
        if running != "planner" and (running == "native") == (self._replaces == "native"):
            self._history.spent += seconds
            self._history.answers += 1
        if self._building and not is_answered:
            self._building.build.stop()
        elif self._building and current().time_limit is None and self._history.avoidable >= _SECONDS_BEFORE_BUILDING:
            with suppress(LimitReached):
                self._job.finish_build(self._building)  # so that the next use, or the next run, finds it
