"""What earlier runs from this folder found, for `--last-failed` and `--changed`.

A job is left out only if it passed with the same options, the same program, and the same bytes in every file that it
read. Times of users' files play no part. The history is in the cache, so without it everything runs.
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


class _Entry(TypedDict, total=False):
    has_tests: bool
    failed: list[str]  # names of tests; an empty one stands for the whole file
    conditions: str  # these two are there only if every test passed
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


class History:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._name = cache.entry_name("suite", os.getcwd())
        self._entries: dict[str, _Entry] = json.loads(cache.fetch(self._name) or "{}")
        self._stamps: dict[str, str | None] = {}
        self._is_changed = False

    @cached_property
    def _common_conditions(self) -> str:
        options = replace(self._settings, keywords="", fail_fast=False)
        return cache.entry_name("", _program_version(), repr(options))

    def _conditions(self, job: Job) -> str:
        """All that a job's outcome depends on, beside the files that it reads."""
        found = (job.judge, job.answer, job.has_cases, job.rules, job.baseline, job.collection_stamp)
        return files.stamp_of(ascii((self._common_conditions, found)).encode())

    def knows_any(self, jobs: Iterable[Job]) -> bool:
        return any(job.key in self._entries for job in jobs)

    def has_tests(self, found: Iterable[Job], chosen: Iterable[Job]) -> bool:
        """Whether there are tests among the jobs that the history has left out or narrowed."""
        run_whole = {job.key for job in chosen if not job.may_lack_chosen}
        return any(self._entries.get(job.key, {}).get("has_tests") for job in found if job.key not in run_whole)

    def failed(self, jobs: Iterable[Job]) -> list[Job]:
        """The jobs with only the tests that went wrong when they last ran."""
        found = []
        for job in jobs:
            failed = self._entries.get(job.key, {}).get("failed", [])
            if "" in failed or (failed and (job.judge or job.member or job.verdict)):
                found.append(job)
            elif failed := [name for name in failed if name in (job.chosen or failed)]:
                found.append(replace(job, chosen=tuple(failed), may_lack_chosen=not job.chosen))
        return found

    def changed(self, jobs: Iterable[Job]) -> list[Job]:
        """The jobs that are not known to pass as things are now."""
        return [job for job in jobs if not self._still_passes(job)]

    def _still_passes(self, job: Job) -> bool:
        entry = self._entries.get(job.key, {})
        if job.verdict or (job.judge and self._settings.checker):  # we cannot tell what a checker depends on
            return False
        if entry.get("conditions") != self._conditions(job):
            return False
        return all(self._stamp_now(path) == stamp for path, stamp in entry["inputs"].items())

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
        old = self._entries.get(job.key, {})
        failed = [result.name for result in results if result.outcome.is_trouble]
        is_whole = bool(job.judge or job.member) or not (job.chosen or self._settings.keywords or job.only is not None)
        if not is_whole or (failed and self._settings.fail_fast):
            settled = {"", *(result.name for result in results)}
            if job.may_lack_chosen and not (failed or self._settings.keywords):
                settled.update(job.chosen)
            failed += [name for name in old.get("failed", []) if name not in settled]
        new: _Entry
        if any(result.outcome not in (Outcome.PASSED, Outcome.SKIPPED) for result in results):
            new = {"failed": failed}
        elif is_whole:
            new = {"conditions": self._conditions(job), "inputs": results[-1].inputs}
        else:
            new = old | {"failed": failed}
        new["has_tests"] = not is_whole or any(result.outcome is not Outcome.SKIPPED for result in results)
        self._is_changed |= new != self._entries.get(job.key)
        self._entries[job.key] = new

    def note_silent(self, jobs: Iterable[Job]) -> None:
        """Takes in jobs that ran and gave no result, as a judge rulebook does once it can be loaded again."""
        for job in jobs:
            if "" in (failed := self._entries.get(job.key, {}).get("failed", [])):
                failed.remove("")
                self._is_changed = True

    def save(self) -> None:
        if self._is_changed:
            cache.store(self._name, json.dumps(self._entries).encode())
