"""Sharing jobs among workers, so that each test is reported once whatever becomes of them."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue
from time import monotonic

from solver.base.errors import LimitReached, PuzzleError
from solver.tools.suite.batches import Batch, with_files
from solver.tools.suite.executors import Workers
from solver.tools.suite.job_files import expected_names, read_job
from solver.tools.suite.jobs import UNRECORDED, Job, Outcome, Result, Settings
from solver.tools.suite.keywords import is_chosen

SECONDS_WITHOUT_WORKERS = 30.0
_SECONDS_BETWEEN_COUNTS = 1.0
_SECONDS_A_BATCH = 0.1  # long enough to hide the cost of sending, short enough to share the work evenly
_LARGEST_BATCH = 50


@dataclass
class _Assignment:
    """Jobs that are sent together, and how often a worker has died with them."""

    jobs: list[Job]
    losses: int = 0


class Runner:
    """Iterating gives the results of each job as it ends. `left` counts the jobs that have not."""

    def __init__(self, jobs: list[Job], settings: Settings, workers: Workers) -> None:
        self.settings, self.workers = settings, workers
        self.left = len(jobs)
        self._waiting = deque(jobs)
        self._again = deque[_Assignment]()
        self._running: dict[Future[list[list[Result]]], _Assignment] = {}
        self._ended = SimpleQueue[Future[list[list[Result]]]]()
        self._seconds_a_job = _SECONDS_A_BATCH

    def __iter__(self) -> Iterator[list[Result]]:
        width = self.workers.count()
        counted_at = had_workers_at = monotonic()
        while self._waiting or self._again or self._running:
            # One more than each can take, so that none waits for us.
            while (self._waiting or self._again) and len(self._running) < 2 * width:
                self._send(self._again.popleft() if self._again else self._next_batch(width))
            try:
                future = self._ended.get(timeout=_SECONDS_BETWEEN_COUNTS)
            except Empty:
                pass
            else:
                for results in self._results_of(future):
                    self.left -= 1
                    yield results
            if monotonic() - counted_at >= _SECONDS_BETWEEN_COUNTS:
                width, counted_at = self.workers.count(), monotonic()
                if width:
                    had_workers_at = counted_at
                elif counted_at - had_workers_at > SECONDS_WITHOUT_WORKERS and self._ended.empty():
                    yield from self._give_up()
                    return

    def _next_batch(self, width: int) -> _Assignment:
        size = min(int(_SECONDS_A_BATCH / self._seconds_a_job), len(self._waiting) // (4 * width), _LARGEST_BATCH)
        return _Assignment([self._waiting.popleft() for _ in range(max(size, 1))])

    def _send(self, batch: _Assignment) -> None:
        make_batch = Batch if self.workers.share_disk else with_files
        task = make_batch(batch.jobs, self.settings).run
        try:
            future = self.workers.executor.submit(task)
        except Exception as error:  # the cluster has gone
            future = Future()
            future.set_exception(error)
        self._running[future] = batch
        future.add_done_callback(self._ended.put)

    def _results_of(self, future: Future[list[list[Result]]]) -> list[list[Result]]:
        batch = self._running.pop(future)
        try:
            done = future.result()
        except (Exception, CancelledError) as error:
            return self._after_loss(batch, error)
        seconds = sum(result.seconds for results in done for result in results)
        self._seconds_a_job = (self._seconds_a_job + max(seconds / len(done), 0.001)) / 2
        return done

    def _after_loss(self, batch: _Assignment, error: BaseException) -> list[list[Result]]:
        """Tries again in smaller parts, since the fault may lie with the machine or with just one test."""
        job, *others = batch.jobs
        if others or not batch.losses:
            self._again += (_Assignment([each], 0 if others else 1) for each in batch.jobs)
        elif parts := self._parts(job):
            self._again += (_Assignment([part], 1) for part in parts)
            self.left += len(parts) - 1
        else:
            why = f"its worker died each time it was tried ({str(error) or type(error).__name__})"
            return [self._crashed(job, f"{why}\n  if it ran out of memory, set `--memory-limit` or lower `--jobs`")]
        return []

    def _parts(self, job: Job) -> list[Job]:
        names = []
        if job.only is None and not (job.judge or job.verdict or job.member):
            with suppress(PuzzleError, LimitReached):
                names = expected_names(read_job(job)[0])
        chosen = [name for name in names if is_chosen(job, name, self.settings)]
        if names and self.settings.update:
            chosen.append(UNRECORDED)
        return [replace(job, only=name) for name in chosen]

    def _give_up(self) -> Iterator[list[Result]]:
        batches = (*self._running.values(), *self._again)
        for job in (*(job for batch in batches for job in batch.jobs), *self._waiting):
            self.left -= 1
            yield self._crashed(job, f"not run: there has been no worker for {SECONDS_WITHOUT_WORKERS:g} s")

    def _crashed(self, job: Job, why: str) -> list[Result]:
        return [Result(job, job.name, Outcome.CRASHED, why)]
