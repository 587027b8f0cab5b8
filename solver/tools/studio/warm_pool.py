"""Worker processes that are kept warm. A task is asked to stop, and its worker is killed if it does not."""

import asyncio
import gc
import os
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from typing import Any

import psutil

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError, PuzzleWarning
from solver.base.limits import MEGABYTE
from solver.base.workers import Worker
from solver.tools.studio.folder import Folder
from solver.tools.studio.task_context import Cancelled, Limits, Message, TaskContext, faults_of

Task = Callable[..., Any]  # a function of a `TaskContext` and plain data
_SECONDS_TO_STOP = 1.0
_SECONDS_OF_GRACE = 20.0  # beyond the time limit, for a worker that says nothing
_MOST_IDLE = 3
_LARGEST_IDLE = 400 * MEGABYTE  # Python seldom gives memory back
_WARMED = (
    "solver.tools.studio.read_tasks",
    "solver.queries.conflicts",
    "solver.queries.kinds.solutions",
    "solver.queries.planning",
    "solver.engines.native.query_typing",
    "solver.engines.constraints.cpsat.search",
)


class Failed(Exception):
    def __init__(self, faults: list[Message]) -> None:
        self.faults = faults


def _serve(pipe: Any, folder: Folder, limits: Limits) -> None:
    for module in _WARMED:
        with suppress(ImportError, OSError):  # CP-SAT may be missing
            import_module(module)
    gc.freeze()
    pipe.send({"kind": "ready"})
    while True:
        if request := pipe.recv():  # None asks a task to stop, and may come after it has
            pipe.send(_run_task(pipe, folder, limits, *request))
            gc.collect()  # which ends a compiler that the task left running


def _run_task(pipe: Any, folder: Folder, limits: Limits, task: Task, arguments: tuple[Any, ...]) -> Message:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PuzzleWarning)
        context = TaskContext(folder, limits, pipe, caught)
        files.on_read.set(context.admit)
        try:
            os.chdir(folder.root)
            with context.fresh_limits():
                return {"kind": "done", "result": task(context, *arguments)}
        except Cancelled:
            return {"kind": "done", "result": None}
        except (PuzzleError, LimitReached, OSError) as error:
            return {"kind": "done", "faults": faults_of(error)}
        except Exception as error:
            return {"kind": "done", "faults": faults_of(PuzzleError(f"a fault in Puzzlewright itself: {error!r}"))}


class _WarmWorker(Worker):
    """A worker whose messages arrive in the event loop."""

    def __init__(self, folder: Folder, limits: Limits) -> None:
        super().__init__(_serve, folder, limits)
        self._inbox = asyncio.Queue[Message]()
        self._sender = ThreadPoolExecutor(1)  # a large request would block until the worker reads it
        self.is_ready, self.is_busy, self.is_alive = False, False, True
        threading.Thread(target=self._listen, args=(asyncio.get_running_loop(),), daemon=True).start()

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(EOFError, OSError, RuntimeError):  # the last, if the loop has closed
            self.pipe.recv()
            self.is_ready = True
            while True:
                loop.call_soon_threadsafe(self._inbox.put_nowait, self.pipe.recv())
        self.is_alive = False
        death = PuzzleError("the worker died", mend="if it ran out of memory, lower `--memory-limit`")
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(self._inbox.put_nowait, {"kind": "done", "faults": faults_of(death)})

    def send(self, request: tuple[Task, tuple[Any, ...]] | None) -> None:
        self.is_busy = True
        if self.is_alive:
            self._sender.submit(self.pipe.send, request)

    async def outcome(self, on_message: Callable[[Message], None], silence: float) -> Message:
        while True:
            async with asyncio.timeout(silence):
                message = await self._inbox.get()
            if message["kind"] == "done":
                self.is_busy = False
                return message
            on_message(message)

    def is_fit(self) -> bool:
        """Whether it is alive, and small enough to be kept."""
        with suppress(psutil.Error):
            return self.is_alive and psutil.Process(self.process.pid).memory_info().rss < _LARGEST_IDLE
        return False

    def end(self) -> None:
        self.is_alive = False
        self.kill()
        self._sender.shutdown(wait=False)


class WarmPool:
    def __init__(self, folder: Folder, limits: Limits) -> None:
        self._folder, self._limits = folder, limits
        self._all = set[_WarmWorker]()
        self._idle = [self._started()]
        self._stopping = set[asyncio.Task[None]]()

    def _started(self) -> _WarmWorker:
        self._all.add(worker := _WarmWorker(self._folder, self._limits))
        return worker

    async def run(self, task: Task, *arguments: Any, on_message: Callable[[Message], None] = lambda _: None) -> Any:
        """The task's result, or `Failed`. Cancelling this cancels the task."""
        worker = await self._take_idle_worker()
        worker.send((task, arguments))
        try:
            outcome = await worker.outcome(on_message, self._limits.seconds + _SECONDS_OF_GRACE)
        except TimeoutError:
            stop = LimitReached(f"stopped by the time limit of {self._limits.seconds:g} s")
            raise Failed(faults_of(stop)) from None
        finally:
            if worker.is_busy and worker.is_alive:
                self._stopping.add(stopping := asyncio.create_task(self._stop(worker)))
                stopping.add_done_callback(self._stopping.discard)
            else:
                self._release(worker)
        if "faults" in outcome:
            raise Failed(outcome["faults"])
        return outcome["result"]

    async def _take_idle_worker(self) -> _WarmWorker:
        await asyncio.sleep(0)  # a task that has just been cancelled is asked to stop
        if self._stopping and not any(each.is_ready for each in self._idle):  # far quicker than starting another
            await asyncio.wait(self._stopping, timeout=_SECONDS_TO_STOP / 5, return_when=asyncio.FIRST_COMPLETED)
        for dead in [each for each in self._idle if not each.is_alive]:
            self._idle.remove(dead)
            self._end(dead)
        self._idle.sort(key=lambda each: each.is_ready)  # the last to be used has the most in its caches
        worker = self._idle.pop() if self._idle else self._started()
        if not (self._idle or self._stopping):
            self._idle.append(self._started())
        return worker

    async def _stop(self, worker: _WarmWorker) -> None:
        worker.send(None)
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_STOP if worker.is_ready else _SECONDS_OF_GRACE):
                await worker.outcome(lambda _: None, _SECONDS_OF_GRACE)
        self._release(worker)

    def _release(self, worker: _WarmWorker) -> None:
        if worker.is_busy or not worker.is_fit():
            return self._end(worker)
        self._idle.append(worker)
        if len(self._idle) > _MOST_IDLE:
            self._end(self._idle.pop(0))
        return None

    def _end(self, worker: _WarmWorker) -> None:
        self._all.discard(worker)
        worker.end()

    def end(self) -> None:
        for worker in list(self._all):
            self._end(worker)
