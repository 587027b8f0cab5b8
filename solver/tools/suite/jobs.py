"""What a worker is asked to do, and what it sends back. All of it is plain data, so it can travel."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from solver.base.errors import Place, PuzzleError, describe
from solver.queries.judge.checker import Checker
from solver.queries.puzzle_files import FilePuzzle
from solver.values.base import Value

UNRECORDED = ""  # stands for the queries that have no expectation yet
_MOST_SHOWN = 20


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
    max_slowdown: float = 2.0  # over a job's `baseline`


class Usage(NamedTuple):
    """What a test took. `visited` is by what was counted, since only counts of one kind can be compared."""

    seconds: float
    visited: dict[str, int]


@dataclass(frozen=True)
class Job:
    """A puzzle file, a judge's case or a collection's puzzle. `file` is as the user wrote it; paths are absolute."""

    file: str
    path: Path
    judge: Path | None = None  # for a case, its rulebook
    answer: Path | None = None  # for a case, its .out or .ans file, if it has one
    has_cases: bool = False
    is_built_on: bool = False  # by another file of an update, so it may leave data open
    chosen: tuple[str, ...] = ()  # the tests that were named, if it is not all of them
    baseline: tuple[tuple[str, Usage], ...] = ()  # what each of its tests took in an earlier run, in order
    only: str | None = None  # one query, or UNRECORDED
    verdict: tuple[Outcome, str] | None = None  # known without running anything
    rules: Path | None = None  # for one puzzle of a collection, its rulebook
    member: FilePuzzle | None = None
    collection_stamp: str = ""  # of the file that the member was read from
    run: str = ""  # tells runs apart, since a cluster's worker outlives them and the rulebook may change

    @property
    def name(self) -> str:
        """The test's name, where the job is only one test."""
        if self.member:
            return self.member.heading
        return self.judge.stem if self.judge else self.only or ""

    @property
    def key(self) -> str:
        """What tells it from every other job, in this run and in later ones."""
        return name_test(str(self.path), self.member.heading if self.member else "")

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
    change: str = ""  # in an author's words, such as `18 to 34 moves`; several mismatches may have the same
    grids: str = ""  # the two that it is a part of, side by side
    only_on: str = ""  # a remark that names the engines, if others did not have it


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
    remarks: str = ""  # all that there is to say beside the mismatches
    mismatches: list[Mismatch] = field(default_factory=list)
    engines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    seconds: float = 0.0
    correction: Correction | None = None
    visited: dict[str, int] = field(default_factory=dict)  # as in `Usage`
    rulebook: str = ""  # empty for a file with rules of its own
    faults: list[tuple[Place | None, str]] = field(default_factory=list)  # of bad input: each place and message
    inputs: dict[str, str] = field(default_factory=dict)  # the stamp of each file that its job read, by absolute path

    @property
    def changes(self) -> list[str]:
        """What is no longer as expected, each thing in a few words."""
        words = ((each.change or f"{each.place}: {each.message}") + each.only_on for each in self.mismatches)
        return list(dict.fromkeys(words))

    @property
    def grids(self) -> list[str]:
        return list(dict.fromkeys(each.grids for each in self.mismatches if each.grids))

    @property
    def message(self) -> str:
        """The whole account, with the place of each difference. A grid stands for all the differences in it."""
        distinct = list({each.grids or each.message: each for each in reversed(self.mismatches)}.values())[::-1]
        lines = [describe(each.message + each.only_on, each.place) for each in distinct[:_MOST_SHOWN]]
        if len(distinct) > _MOST_SHOWN:
            lines.append(f"and {len(distinct) - _MOST_SHOWN:,} more differences")
        return "\n".join(filter(None, [*lines, *self.grids, self.remarks]))

    def remark(self, text: str) -> None:
        self.remarks = f"{self.remarks}\n{text}" if self.remarks else text

    def refuse(self, error: PuzzleError) -> None:
        self.outcome, self.remarks = Outcome.BAD_INPUT, str(error)
        self.faults = [(each.place, each.message) for each in (error, *error.others)]

    @property
    def id(self) -> str:
        return name_test(self.job.file, self.name)


def name_test(file: str, name: str) -> str:
    return f"{file}::{name}" if name else file
