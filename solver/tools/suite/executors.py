"""Where jobs run: processes on this machine, or a Dask cluster. Both are standard executors."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from solver.base.errors import PuzzleError
from solver.base.workers import ProcessPool

_SECONDS_TO_CONNECT = 10


@dataclass
class Workers:
    executor: Executor
    count: Callable[[], int]  # how many there are now
    share_disk: bool


@contextmanager
def processes(count: int) -> Iterator[Workers]:
    with ProcessPool(count) as pool:
        yield Workers(pool, lambda: count, share_disk=True)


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
