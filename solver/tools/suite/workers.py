"""Where jobs run: processes on this machine, or a Dask cluster. Both are standard executors."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any

from solver.base.errors import PuzzleError
from solver.base.processes import end_descendants

_SECONDS_TO_CONNECT = 10


class WorkerDied(Exception):
    pass


@dataclass
class Workers:
    executor: Executor
    count: Callable[[], int]  # how many there are now
    share_disk: bool


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent deals with it
    threading.Thread(target=end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            task, arguments, named = pipe.recv()
            pipe.send(task(*arguments, **named))


def end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(1)


class _Processes(ThreadPoolExecutor):
    """Each thread hands its tasks to a process of its own.

    In the standard process pool, one death fails every task, and a running task cannot be ended.
    """

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._own: dict[int, tuple[Any, Any]] = {}  # each thread's process and pipe
        self._busy: set[Any] = set()
        self._guard = threading.Lock()
        self._is_ended = False

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._hand_over, (fn, args, kwargs))

    def _hand_over(self, task: object) -> Any:
        process, pipe = self._worker()
        self._busy.add(process)
        try:
            pipe.send(task)
            return pipe.recv()
        except (EOFError, OSError):
            with self._guard:
                del self._own[threading.get_ident()]
                pipe.close()
                process.join()
            code = process.exitcode
            raise WorkerDied(f"signal {-code}" if code and code < 0 else f"exit status {code}") from None
        finally:
            self._busy.discard(process)

    def _worker(self) -> tuple[Any, Any]:
        with self._guard:
            if self._is_ended:
                raise WorkerDied("the run is over")
            if threading.get_ident() not in self._own:
                context = multiprocessing.get_context("spawn")  # a fork would copy the locks that other threads hold
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                theirs.close()
                self._own[threading.get_ident()] = process, ours
            return self._own[threading.get_ident()]

    def end(self) -> None:
        with self._guard:
            self._is_ended = True
            for process, _ in self._own.values():
                if process in self._busy:  # it may be waiting for a checker
                    end_descendants(process.pid)
                process.kill()
        self.shutdown(cancel_futures=True)
        for process, pipe in self._own.values():
            process.join()
            pipe.close()


@contextmanager
def processes(count: int) -> Iterator[Workers]:
    executor = _Processes(count)
    try:
        yield Workers(executor, lambda: count, share_disk=True)
    finally:
        executor.end()


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise PuzzleError("`--scheduler` needs Dask", mend="pip install 'puzzlewright[cluster]'") from None
    connect: Any = distributed.Client
    mend = "give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786"
    if not address.strip():  # Dask would start a cluster of its own
        raise PuzzleError("`--scheduler` has no address", mend=mend)
    try:
        client = connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as error:  # each transport has its own
        raise PuzzleError(f"cannot reach a scheduler at {address}: {error}", mend=mend) from None

    def count() -> int:
        try:
            return len(client.nthreads()) if client.status == "running" else 0
        except Exception:
            return 0

    try:
        yield Workers(client.get_executor(pure=False), count, share_disk=False)
    finally:
        with suppress(Exception):
            client.close()
