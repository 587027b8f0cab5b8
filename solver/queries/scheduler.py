"""Sharing time among the engines for one question. No other module chooses which engine runs.

The engines are listed from the simplest. One runs, and at each check of the limits those after it prepare: a compiler
works, or the planner studies the rules. When one is ready, the running engine is cancelled and that one takes over. If
it cannot answer after all, the one before starts again.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from time import thread_time
from typing import Generic, TypeVar

from solver.base.errors import LimitReached, OutOfMemory, PuzzleError
from solver.base.limits import Run, current, on_tick
from solver.engines.constraints.model.effort import Exhausted, budget
from solver.engines.interface import CannotAnswer, Engine

T = TypeVar("T")


class _Cancelled(BaseException):
    """Unwinds an engine from its check of the limits. Like asyncio's, it is no `Exception`, so no engine catches it."""

    def __init__(self, contest: object) -> None:
        self.contest = contest


class _Contest(Generic[T]):
    """The engines for one question. It is called as `on_tick` while one of them runs."""

    def __init__(self, engines: Sequence[Engine[T]], run: Run, covers: bool, outer: "_Contest[object] | None") -> None:
        self._covers = covers
        self._engines, self._run, self._outer = engines, run, outer
        self._left = list(engines)  # those that have not dropped out
        self._running = engines[0]
        self._since = thread_time()

    def _lap(self) -> float:
        before, self._since = self._since, thread_time()
        return self._since - before

    def skip(self, seconds: float) -> None:
        """Leaves out time that went to a question with engines of its own."""
        self._since += seconds

    def covering(self) -> bool:
        """Whether questions asked now will be compiled as part of this one or an outer one, not by themselves."""
        is_waiting = self._running is self._engines[0] and any(each.name == "native" for each in self._left)
        return (self._covers and is_waiting) or self._outer is not None

    def _drop(self, engine: Engine[T], why: CannotAnswer) -> None:
        if why.is_final:
            self._left.remove(engine)
            if engine.name == "native" and not any(
                each.name == "native" and self._is_before(each, engine) for each in self._left
            ):
                self._run.obstacle = self._run.obstacle or str(why)

    def _is_before(self, one: Engine[T], other: Engine[T]) -> bool:
        return self._engines.index(one) < self._engines.index(other)

    def _hand_over(self, seconds: float) -> bool:
        """Lets the later engines prepare. Gives whether one of them is now the one to run."""
        before = self._running
        for engine in [each for each in self._left if self._is_before(before, each)]:
            try:
                if engine.prepare(self._running.name, seconds):
                    self._running, seconds = engine, 0
            except CannotAnswer as why:
                self._drop(engine, why)
        return self._running is not before

    def __call__(self) -> None:
        if self._outer:
            self._outer()
        seconds = self._lap()
        if uninterrupted(lambda: self._hand_over(seconds)):
            raise _Cancelled(self)
        self._lap()

    def _attempt(self) -> T:
        self._run.engine, self._run.visited = self._running.name, 0
        token = on_tick.set(self)
        self._lap()
        try:
            return self._running.answer()
        finally:
            on_tick.reset(token)

    def answer(self, chosen: Engine[T] | None) -> T:
        self._running = chosen or self._running
        started: list[Engine[T]] = []
        out_of_memory: OutOfMemory | None = None
        to_retry: dict[Engine[T], Engine[T]] = {}  # if the key, which held memory, cannot answer
        while True:
            uninterrupted(lambda: self._hand_over(0))
            engine, earlier_runs = self._running, len(current().runs)
            try:
                return self._attempt()
            except _Cancelled as cancelled:
                if cancelled.contest is not self:
                    raise
                started.append(engine)
                del current().runs[earlier_runs:]  # the searches within it will be made again
            except CannotAnswer as why:
                self._drop(engine, why)
                if engine in to_retry:
                    self._left.append(to_retry[engine])
                    started.append(to_retry[engine])
                if why.is_final or engine is not chosen:
                    self._running = self._fallback(engine, started, out_of_memory)
            except OutOfMemory as error:
                out_of_memory = error.with_traceback(None)  # which would keep what the search held
                self._left.remove(engine)
                to_retry = {each: engine for each in self._left if each.holds_memory()}
                self._running = self._fallback(engine, [], out_of_memory)

    def _fallback(self, failed: Engine[T], started: list[Engine[T]], out_of_memory: OutOfMemory | None) -> Engine[T]:
        """The engine that ran before; but once memory has run out, a later one, since those need less."""
        while started:
            if (engine := started.pop()) in self._left:
                return engine
        if out_of_memory is None:
            return self._engines[0]
        for engine in self._left:
            if engine is failed or self._is_before(failed, engine):
                return engine
        raise out_of_memory

    def end(self, is_answered: bool) -> None:
        seconds = self._lap()
        for engine in self._engines:
            engine.stand_down(self._running.name, seconds, is_answered)


def first_answer(engines: Sequence[Engine[T]], run: Run, start_with: str = "", covers: bool = False) -> T:
    """The answer of whichever engine has it first. `run` comes to name that engine.

    `start_with` names an engine that the user asked for. With `covers`, the native engine compiles the questions within
    this one too, so they get none of their own.
    """
    outer, began = on_tick.get(), thread_time()
    cover = outer if isinstance(outer, _Contest) and outer.covering() else None
    if cover:
        engines = [each for each in engines if each.name != "native"]
    contest = _Contest(engines, run, covers, cover)
    try:
        found = contest.answer(next((each for each in engines if each.name == start_with), None))
    except (LimitReached, KeyboardInterrupt):
        uninterrupted(lambda: contest.end(is_answered=False))
        raise
    except PuzzleError:  # that is an answer too, and other data may want what was prepared
        uninterrupted(lambda: contest.end(is_answered=True))
        raise
    finally:
        if isinstance(outer, _Contest) and not cover:
            outer.skip(thread_time() - began)
    uninterrupted(lambda: contest.end(is_answered=True))
    return found


def is_being_compiled() -> bool:
    """Whether an enclosing question waits for compiled code, which covers the questions within it."""
    return isinstance(outer := on_tick.get(), _Contest) and outer.covering()


def uninterrupted(work: Callable[[], T]) -> T:
    """Does work that no engine of an enclosing question may cancel, and that does not count as their time."""
    if (outer := on_tick.get()) is None:
        return work()
    token, began = on_tick.set(None), thread_time()
    try:
        return work()
    finally:
        on_tick.reset(token)
        if isinstance(outer, _Contest):
            outer.skip(thread_time() - began)


def by_turns(engines: Sequence[Engine[T]], run: Run, steps: int) -> T:
    """Gives each engine in turn twice the steps of the turn before, until one answers.

    Steps are counted and not timed, so the same problem always gets the same engine, and so the same solution.
    """
    left = list(engines)
    while len(left) > 1:
        for engine in left[:]:
            run.engine, run.visited = engine.name, 0
            try:
                with suppress(Exhausted), budget(steps):
                    return engine.answer()
            except CannotAnswer:
                left.remove(engine)
            else:
                steps *= 2
    run.engine, run.visited = left[0].name, 0
    return left[0].answer()
