"""A suite as pytest's files and items."""

import os
import warnings
from collections.abc import Generator, Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import pytest

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError, PuzzleWarning
from solver.queries.judge.checker import CHECKER_STYLES, Checker
from solver.tools.suite.discovery import find_jobs
from solver.tools.suite.file_tests import Tests
from solver.tools.suite.job_files import expected_names, open_puzzle, read_job
from solver.tools.suite.job_tests import recording_outcome, run_job
from solver.tools.suite.jobs import Job, Outcome, Result, Settings

_WHOLE_FILE = "file"
_SETTINGS = pytest.StashKey[Settings]()


def _checker_of(config: pytest.Config) -> Checker | None:
    """The checker of the command line, or else that of the ini file, which runs in that file's folder."""
    asked, standing = config.getoption("puzzle_checker"), config.getini("puzzle_checker")
    style = config.getoption("puzzle_checker_style") or (None if asked else config.getini("puzzle_checker_style"))
    if style and style not in CHECKER_STYLES:
        raise pytest.UsageError(f"`puzzle_checker_style` is one of {', '.join(CHECKER_STYLES)}, not {style!r}")
    if not (asked or standing):
        if style:
            raise pytest.UsageError("a checker's style needs a checker: pass `--puzzle-checker`")
        return None
    folder = config.invocation_params.dir if asked or not config.inipath else config.inipath.parent
    return Checker(asked or standing, style or "default", folder=str(folder), style_option="--puzzle-checker-style")


class Suite:
    """The hooks, which are registered only when there are puzzles to collect."""

    def __init__(self, config: pytest.Config, asked: list[str], standing: list[Path]) -> None:
        self.config, self.asked, self.standing = config, asked, standing
        self.jobs: dict[Path, Job] = {}
        config.stash[_SETTINGS] = Settings(checker=_checker_of(config))

    def _jobs_in(self, paths: list[Any]) -> list[Job]:
        found = []
        for path in paths:
            jobs = find_jobs([files.from_here(self.config.invocation_params.dir / path)])
            why = Outcome.BAD_INPUT, f"there are no tests in {path}"
            found += jobs if any(map(_holds_tests, jobs)) else [Job(str(path), Path(path).absolute(), verdict=why)]
        return found

    def _is_ignored(self, path: Path) -> bool:
        """By `--ignore` or `--ignore-glob`. pytest's own hook would also leave out folders such as `build`."""
        here = self.config.invocation_params.dir
        paths, globs = (
            [os.path.abspath(here / each) for each in self.config.getoption(option) or ()]
            for option in ("ignore", "ignore_glob")
        )
        steps = (path, *path.parents)
        return any(map(path.is_relative_to, paths)) or any(fnmatch(str(step), glob) for step in steps for glob in globs)

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """Adds the files to the session itself, so that no Python file near them is taken for a test."""
        if not isinstance(collector, pytest.Session):
            return (yield)
        config = self.config
        named = [Path(os.path.abspath(config.invocation_params.dir / each.partition("::")[0])) for each in config.args]
        standing = self._jobs_in(self.standing)
        if config.args_source is pytest.Config.ArgsSource.ARGS:  # the ini option is a default, as `testpaths` is
            standing = [job for job in standing if any(job.path.is_relative_to(path) for path in named)]
        found = (*self._jobs_in(self.asked), *standing)
        self.jobs = {job.path: job for job in found if job.path in named or not self._is_ignored(job.path)}
        report = yield
        if self.jobs.keys().isdisjoint(path for path in named if path.is_file()):
            report.result += [_file(collector, job) for job in self.jobs.values()]
        return report

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        """A file or an id on the command line chooses among the puzzles."""
        is_named = file_path in self.jobs and parent.session.isinitpath(file_path)
        return _file(parent, self.jobs[file_path]) if is_named else None


def _holds_tests(job: Job) -> bool:
    return job.verdict[0].is_trouble if job.verdict else bool(job.judge) or _names(job) != []


def _names(job: Job) -> list[str] | None:
    """None if the file cannot be read. Its one item then fails, where a collection error would stop the session."""
    try:
        return expected_names(read_job(job)[0])
    except (PuzzleError, LimitReached):
        return None


def _file(parent: pytest.Collector, job: Job) -> "PuzzleFile":
    root = parent.config.rootpath
    name = job.path.relative_to(root).as_posix() if job.path.is_relative_to(root) else job.file
    return PuzzleFile.from_parent(parent, path=job.path, name=name, nodeid=name, job=job)


class PuzzleFile(pytest.File):
    def __init__(self, *, job: Job, **others: Any) -> None:
        super().__init__(**others)
        self.job = job
        self.tests: Tests | None = None  # shared by its items, so that each search is made once

    def collect(self) -> Iterator["PuzzleItem"]:
        job = self.job
        names = [job.name] if job.judge else None if job.verdict else _names(job)
        for name in names or ():
            yield PuzzleItem.from_parent(self, name=name, file=self, is_whole=False)
        if not names and not job.has_cases:
            yield PuzzleItem.from_parent(self, name=_WHOLE_FILE, file=self, is_whole=True)

    def teardown(self) -> None:
        self.tests = None


class PuzzleItem(pytest.Item):
    def __init__(self, *, file: PuzzleFile, is_whole: bool, **others: Any) -> None:
        super().__init__(**others)
        self.file, self.is_whole = file, is_whole

    def runtest(self) -> None:
        job, settings = self.file.job, self.config.stash[_SETTINGS]
        result = Result(job, self.name)
        if self.is_whole:
            result = next(run_job(job, settings), result)
        else:
            with recording_outcome(result):
                self.file.tests = self.file.tests or Tests(job, open_puzzle(read_job(job)[0]), settings)
                self.file.tests.run(result)
        for warning in result.warnings:
            warnings.warn_explicit(warning, PuzzleWarning, job.file, 1)
        if result.outcome is Outcome.SKIPPED:
            pytest.skip(f"{job.file}: {result.message}")
        if result.outcome.is_trouble:
            label = "" if result.outcome is Outcome.FAILED else f"{result.outcome}: "
            changes = dict.fromkeys(each.change for each in result.mismatches if each.change)
            pytest.fail(label + "\n".join([*changes, result.message]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}: {self.name}"
