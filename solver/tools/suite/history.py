"""What earlier runs from this folder found, for `--last-failed` and `--changed`.

A job is left out only if it passed with the same bytes in every file that it read and, for `--changed`, with the same
options and program. Times of users' files play no part. The history is in the cache, so without it everything runs.
"""

import json
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypedDict

from solver.base import cache, files
from solver.base.errors import PuzzleError
from solver.language.documents import built_in_folder
from solver.tools.suite.jobs import Job, Outcome, Result, Settings


class _Pass(TypedDict):
    """The last run of a job, in which none of its tests went wrong."""

    has_tests: bool
    conditions: str
    layout: str
    inputs: dict[str, str]


def _program_files(folder: str) -> Iterator[tuple[str, int, int, int]]:
    """Each with its size and its times. The rulebooks are left out, since a test notes those that it reads."""
    for each in os.scandir(folder):
        if each.is_file():
            yield each.path, (status := each.stat()).st_size, status.st_ctime_ns, status.st_mtime_ns
        elif each.name != "__pycache__" and each.is_dir() and Path(each.path) != built_in_folder():
            yield from _program_files(each.path)


def _program_version() -> str:
    """Changes with Python, with any file of ours, and with the installed packages, but not with a reinstall."""
    ours = sorted(_program_files(str(Path(__file__).parents[2])))

    def digest() -> bytes:
        return cache.entry_name("", *(Path(path).read_bytes() for path, *_ in ours)).encode()

    contents = cache.cached(cache.entry_name("program", repr(ours)), digest)
    installed = sorted(each.name for each in Path(sysconfig.get_path("purelib")).glob("*.dist-info"))
    chosen = sorted(each for each in os.environ.items() if each[0].startswith("PUZZLEWRIGHT_"))
    return repr((sys.version, installed, chosen, contents))


def _layout(job: Job) -> str:
    """A stamp of the files that were found for a job, and of the collection that it comes from."""
    return files.stamp_of(ascii((job.judge, job.answer, job.has_cases, job.rules, job.collection_stamp)).encode())


class History:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._name = cache.entry_name("passes", os.getcwd())
        self._passes: dict[str, _Pass] = json.loads(cache.fetch(self._name) or "{}")
        self._stamps: dict[str, str | None] = {}
        self._is_changed = False

    @cached_property
    def _common_conditions(self) -> str:
        options = replace(self._settings, keywords="", fail_fast=False)
        return cache.entry_name("", _program_version(), repr(options))

    def _conditions(self, job: Job) -> str:
        """All that a job's outcome depends on, beside its files."""
        return files.stamp_of(ascii((self._common_conditions, job.baseline)).encode())

    def has_tests(self, found: Iterable[Job], chosen: Iterable[Job]) -> bool:
        """Whether there are tests among the jobs that the history has left out."""
        left_out = {job.key for job in found} - {job.key for job in chosen}
        return any(self._passes[key]["has_tests"] for key in left_out)

    def not_passed(self, jobs: Iterable[Job]) -> list[Job]:
        """The jobs that are not known to have passed with their files as they now are, under whatever options."""
        return [job for job in jobs if not self._has_passed(job)]

    def changed(self, jobs: Iterable[Job]) -> list[Job]:
        """The jobs that are not known to pass with these files, these options and this program."""
        return [job for job in jobs if not (self._has_passed(job) and self._has_same_conditions(job))]

    def _has_passed(self, job: Job) -> bool:
        last = self._passes.get(job.key)
        if job.verdict or not last or last["layout"] != _layout(job):
            return False
        return all(self._stamp_now(path) == stamp for path, stamp in last["inputs"].items())

    def _has_same_conditions(self, job: Job) -> bool:
        if job.judge and self._settings.checker:  # we cannot tell what a checker depends on
            return False
        return self._passes[job.key]["conditions"] == self._conditions(job)

    def _stamp_now(self, path: str) -> str | None:
        if path not in self._stamps:
            try:
                self._stamps[path] = files.stamp_of(files.read_bytes(files.ordinary(Path(path))))
            except PuzzleError:
                self._stamps[path] = None
        return self._stamps[path]

    def note(self, results: Sequence[Result]) -> None:
        """Takes in the results of one job, which may be for only some of its tests."""
        if not results:
            return
        job = results[0].job
        old = self._passes.get(job.key)
        is_whole = bool(job.judge or job.member) or not (job.chosen or self._settings.keywords or job.only is not None)
        if any(result.outcome not in (Outcome.PASSED, Outcome.SKIPPED) for result in results):
            self._passes.pop(job.key, None)
        elif is_whole:
            self._passes[job.key] = _Pass(
                has_tests=any(result.outcome is not Outcome.SKIPPED for result in results),
                conditions=self._conditions(job),
                layout=_layout(job),
                inputs=results[-1].inputs,
            )
        self._is_changed |= old != self._passes.get(job.key)

    def save(self) -> None:
        if self._is_changed:
            cache.store(self._name, json.dumps(self._passes).encode())
