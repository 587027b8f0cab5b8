"""Worker processes, which can be killed in the middle of a task and never outlive their parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from solver.base.processes import end_descendants, tune_interpreter


class WorkerDied(Exception):
    """The message is its signal or its exit status."""


class Worker:
    """A new process that runs `serve(pipe, *arguments)`. The other end of that pipe is `self.pipe`."""

    def __init__(self, serve: Callable[..., None], *arguments: Any) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy the locks that other threads hold
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_run_worker, args=(serve, theirs, *arguments), daemon=True)
        self.process.start()
        theirs.close()

    def kill(self) -> None:
        """Also kills what it has started, such as a compiler or a checker."""
        if self.process.pid and self.process.is_alive():
            end_descendants(self.process.pid)
            self.process.kill()

    def join(self) -> str:
        """Waits for the process to end, and tells how it did."""
        self.process.join()
        self.pipe.close()
        code = self.process.exitcode
        return f"signal {-code}" if code and code < 0 else f"exit status {code}"


def _run_worker(serve: Callable[..., None], *arguments: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent deals with it
    threading.Thread(target=_end_with_parent, daemon=True).start()
    tune_interpreter()
    with suppress(EOFError, OSError):  # the parent has closed the pipe
        serve(*arguments)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(1)


def _serve_calls(pipe: Any) -> None:
    while True:
        function, arguments, keywords = pipe.recv()
        pipe.send(function(*arguments, **keywords))


class ProcessPool(ThreadPoolExecutor):
    """Each thread hands its tasks to a worker of its own. Leaving the `with` block kills them all.

    In the standard process pool, one death fails every task, and a running task cannot be ended. Here a death fails
    one task, with `WorkerDied`.
    """

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._workers: dict[int, Worker] = {}  # by thread
        self._guard = threading.Lock()
        self._is_ended = False

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._call_in_worker, (fn, args, kwargs))

    def _call_in_worker(self, call: object) -> Any:
        thread = threading.get_ident()
        with self._guard:
            if self._is_ended:
                raise WorkerDied("the run is over")
            if thread not in self._workers:
                self._workers[thread] = Worker(_serve_calls)
            pipe = self._workers[thread].pipe
        try:
            pipe.send(call)
            return pipe.recv()
        except (EOFError, OSError):
            with self._guard:
                raise WorkerDied(self._workers.pop(thread).join()) from None

    def __exit__(self, *_: object) -> None:
        with self._guard:
            self._is_ended = True
            for worker in self._workers.values():
                worker.kill()
        self.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.join()
