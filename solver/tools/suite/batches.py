"""A batch of jobs on its way to a worker, with every file that they read if the worker has no disk in common."""

import os
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from solver.base import files
from solver.base.limits import ResourceLimits
from solver.language.documents import built_in_folder
from solver.tools.suite.job_files import open_puzzle, read_job, rules_of
from solver.tools.suite.job_tests import recording_outcome, run_job
from solver.tools.suite.jobs import Job, Result, Settings

# Memory and warnings belong to a process, so the threads of one cluster worker take turns.
_one_at_a_time = threading.Lock()


@dataclass
class Batch:
    jobs: list[Job]
    settings: Settings
    contents: dict[str, bytes] = field(default_factory=dict)  # by the sender's absolute path, with `/`
    built_in: str = field(default_factory=lambda: built_in_folder().as_posix())  # where the sender keeps its rulebooks

    def run(self) -> list[list[Result]]:
        """The results of each job, up to the first trouble if that is to end the run."""
        sys.set_int_max_str_digits(0)  # the language has its own limit on integers
        ours, done = built_in_folder(), list[list[Result]]()
        # The sender's rules are the ones under test, even where this machine has its own under the same name.
        theirs = [path for path in map(Path, self.contents) if path.is_relative_to(self.built_in)]
        moved = {str(ours / path.relative_to(self.built_in)): self.contents[path.as_posix()] for path in theirs}
        carried = {os.path.abspath(path): content for path, content in (self.contents | moved).items()}
        with _one_at_a_time, files.carrying(carried):
            for job in self.jobs:
                done.append([])
                for result in run_job(job, self.settings):
                    done[-1].append(result)
                    if self.settings.fail_fast and result.outcome.is_trouble and not result.correction:
                        return done
        return done


def with_files(jobs: list[Job], settings: Settings) -> Batch:
    """A batch that needs no file of the worker's. A job whose files cannot be gathered carries that verdict."""
    batch = Batch([], settings)
    for job in jobs:
        attempt = Result(job, job.name)
        with recording_outcome(attempt), ResourceLimits(settings.time_limit, settings.memory_limit):
            for path in _files_of(job):
                if (key := Path(os.path.abspath(path)).as_posix()) not in batch.contents:
                    batch.contents[key] = files.read_bytes(path)
        is_sound = not attempt.outcome.is_trouble
        batch.jobs.append(job if is_sound else replace(job, verdict=(attempt.outcome, attempt.message)))
    return batch


def _files_of(job: Job) -> Iterator[Path]:
    if job.verdict:
        return
    scope = (rules_of(job)[0] if job.member else open_puzzle(read_job(job)[0])).scope
    own = () if job.member else (job.path, job.answer)  # a member travels in its job
    yield from filter(None, (*own, *(document.path for document in scope.rulebook.documents)))
    yield from scope.rulebook.data_files.values()
    yield from filter(os.path.isfile, scope.named_files.values())
