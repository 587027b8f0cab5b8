"""What a task has at hand in its worker: the folder, the limits, and a pipe to the server."""

import os
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError, PuzzleWarning
from solver.base.files import stamp_of
from solver.base.limits import ResourceLimits, Run, current
from solver.language.documents import Document, parse_document
from solver.queries.instance import Instance
from solver.tools.studio.folder import Folder, real
from solver.tools.suite.job_files import open_puzzle

Message = dict[str, Any]
_SECONDS_BETWEEN_REPORTS = 0.25


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: float


class Cancelled(KeyboardInterrupt):
    """The server has asked the task to stop. It is a Ctrl-C, because every engine knows how to stop for that."""


@dataclass
class FileVersion:
    """A file as it was read. Its `stamp` tells that version from any other."""

    name: str
    path: Path
    content: bytes

    @property
    def stamp(self) -> str:
        return stamp_of(self.content)

    def document(self) -> Document:
        return parse_document(files.decode(self.content, self.name), self.name, Path(self.name))

    def puzzle(self) -> Instance:
        return open_puzzle(self.document())


class TaskContext:
    """The working folder is the root, so that messages name files as the list does."""

    def __init__(self, folder: Folder, limits: Limits, pipe: Any, caught: list[warnings.WarningMessage]) -> None:
        self.folder, self.limits = folder, limits
        self._pipe, self._caught = pipe, caught
        self._last_report = monotonic()

    def send(self, kind: str, /, **fields: Any) -> None:
        self._pipe.send({"kind": kind, **fields})
        self._last_report = monotonic()

    def admit(self, path: Path) -> None:
        """Refuses a file outside the folder. The server is told before the read, so it misses no change."""
        self.folder.admit(path)
        self.send("reading", paths=[Path(os.path.abspath(path)), real(path)])

    def open(self, name: str) -> FileVersion:
        path = self.folder.path(name)
        name = self.folder.name_of(path)
        try:
            return FileVersion(name, path, files.read_bytes(files.ordinary(Path(name))))
        except PuzzleError as error:
            if os.path.lexists(path):
                raise
            # The name came from the list, so it is not misspelt.
            raise PuzzleError(error.message, mend="put the file back, or open another puzzle") from None

    def warnings(self) -> list[str]:
        return list(dict.fromkeys(str(each.message) for each in self._caught if each.category is PuzzleWarning))

    def stop_if_cancelled(self) -> None:
        if self._pipe.poll():
            raise Cancelled

    def is_report_due(self) -> bool:
        """Whether it is time to report progress. Raises `Cancelled` if the server has asked the task to stop."""
        self.stop_if_cancelled()
        return monotonic() - self._last_report > _SECONDS_BETWEEN_REPORTS

    def _report_progress(self, run: Run) -> None:
        if self.is_report_due():
            self.send("progress", words=f"{run.query}: {run.visited:,} {run.unit}" if run.visited else "")

    def fresh_limits(self) -> AbstractContextManager[None]:
        """The limits, afresh. Nothing waits for the compiler once Python has the answer."""
        return _phase(ResourceLimits(self.limits.seconds, self.limits.megabytes, self._report_progress))

    def finishing_builds(self, seconds: float) -> AbstractContextManager[None]:
        """Like `fresh_limits`, but a build that is begun is finished, so that the next redraw finds it in the cache."""
        deadline = monotonic() + seconds

        def on_progress(run: Run) -> None:
            self._report_progress(run)
            if monotonic() > deadline:
                raise LimitReached(f"stopped by the time limit of {seconds:g} s")

        return _phase(ResourceLimits(None, self.limits.megabytes, on_progress))


@contextmanager
def _phase(limits: ResourceLimits) -> Iterator[None]:
    """A part of a task with limits of its own. If it uses up all its time, what follows it can still run."""
    try:
        with limits:
            yield
    finally:
        current().restart_clock()


def faults_of(error: BaseException) -> list[Message]:
    """An error, and any that came with it, in parts for the page to lay out."""
    if not isinstance(error, PuzzleError):
        return [{"message": str(error) or "stopped: the machine has no more memory to give", "notes": []}]
    return [
        {
            "message": each.message,
            "place": each.place and str(each.place),
            "line": each.place and each.place.line,
            "excerpt": each.place.excerpt() if each.place else [],
            "notes": each.context,
            "mend": each.mend,
            "clue": each.cell and {"name": each.cell[0], "at": each.cell[1:]},
        }
        for each in (error, *error.others)
    ]
