"""What a worker is asked to do, and what it sends back. All of it is plain data, so it can travel."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path, PurePath
from typing import Any

from solver.base.errors import Place
from solver.queries.judge.checker import Checker
from solver.queries.puzzle_files import FilePuzzle
from solver.values.base import Value

UNRECORDED = ""  # stands for the queries that have no expectation yet


class Outcome(StrEnum):
    PASSED = "passed"
    UPDATED = "updated"
    FAILED = "failed"
    STOPPED = "stopped"
    BAD_INPUT = "bad input"
    CRASHED = "crashed"
    SKIPPED = "skipped"

    @property
    def is_trouble(self) -> bool:
        return self not in (Outcome.PASSED, Outcome.UPDATED, Outcome.SKIPPED)


@dataclass(frozen=True)
class Settings:
    """The limits hold for each test on each engine."""

    engine: str = "auto"
    cross_check: bool = False
    time_limit: float | None = None
    memory_limit: float | None = None
    keywords: str = ""
    update: bool = False
    fail_fast: bool = False
    checker: Checker | None = None  # for every judge's case


@dataclass(frozen=True)
class Job:
    """A puzzle file, a judge's case or a collection's puzzle. `file` is as the user wrote it; paths are absolute."""

    file: str
    path: Path
    judge: Path | None = None  # for a case, its rulebook
    answer: Path | None = None  # for a case, its .out or .ans file, if it has one
    has_cases: bool = False
    only: str | None = None  # one query, or UNRECORDED
    verdict: tuple[Outcome, str] | None = None  # known without running anything
    rules: Path | None = None  # for one puzzle of a collection, its rulebook
    member: FilePuzzle | None = None
    run: str = ""  # tells runs apart, since a cluster's worker outlives them and the rulebook may change

    @property
    def name(self) -> str:
        """The test's name, where the job is only one test."""
        if self.member:
            return self.member.heading
        return self.judge.stem if self.judge else self.only or ""

    def __reduce__(self) -> tuple[Callable[..., "Job"], tuple[Any, ...]]:
        """Paths travel as text, since a Windows path cannot be unpickled on another system, nor the reverse."""
        paths = {name: value.as_posix() for name, value in vars(self).items() if isinstance(value, PurePath)}
        return _unpickled_job, (vars(self) | paths, list(paths))


def _unpickled_job(fields: dict[str, Any], paths: list[str]) -> Job:
    fields |= {name: Path(fields[name]) for name in paths}
    return Job(**fields)


@dataclass(frozen=True)
class Mismatch:
    """`expected` and `actual` are as JSON carries them."""

    place: Place
    where: str
    expected: Value
    actual: Value
    message: str


@dataclass(frozen=True)
class Correction:
    """The whole new expectation, or a case's whole output. `stamp` tells which version of the file it is for."""

    value: Value
    stamp: str
    warning: str | None = None  # for when it has been written


@dataclass
class Result:
    """One test: an expectation, a case, or with no `name` a file that has neither or cannot be loaded."""

    job: Job
    name: str
    outcome: Outcome = Outcome.PASSED
    message: str = ""
    mismatches: list[Mismatch] = field(default_factory=list)
    engines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    seconds: float = 0.0
    correction: Correction | None = None

    @property
    def id(self) -> str:
        return name_test(self.job.file, self.name)


def name_test(file: str, name: str) -> str:
    return f"{file}::{name}" if name else file
