"""What a test takes in states and time, and whether that has grown since a saved report."""

import json
import os
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from solver.base import files
from solver.base.errors import PuzzleError
from solver.base.limits import Run
from solver.tools.suite.jobs import Job, Result, Usage

# Growth that is smaller than these says nothing about the rules.
_LEAST_STATES, _LEAST_SECONDS = 100, 0.25


def visited_in(runs: Iterable[Run]) -> Counter[str]:
    """The totals of searches, by what they counted. All the engines for graphs count alike, except the planner."""
    totals = Counter[str]()
    for run in runs:
        is_alike = run.unit == "states" and run.engine != "planner"
        if run.visited and run.unit:
            totals[run.unit if is_alike else f"{run.unit} ({run.engine})"] += run.visited
    return totals


def with_baseline(jobs: list[Job], report: Path) -> list[Job]:
    """The jobs, each with what its tests took in a report of `--json`. Some of them must be in it."""
    saved = _read_report(report)
    if not saved:
        mend = "save a report of a run in which they pass, without `--changed` or `--last-failed`"
        raise PuzzleError(f"{report} holds no test that passed, so there is nothing to compare these with", mend=mend)
    found = []
    for job in jobs:
        tests = saved.get(str(job.path), {})
        if job.judge or job.member:
            tests = {job.name: tests[job.name]} if job.name in tests else {}
        found.append(replace(job, baseline=tuple(tests.items())))
    if jobs and not any(job.baseline for job in found):
        why = f"none of these tests passed in {report}, so there is nothing to compare them with"
        raise PuzzleError(why, mend="its files are named from the folder where it was made, so run this there")
    return found


def _read_report(report: Path) -> dict[str, dict[str, Usage]]:
    """The tests that passed, by absolute path and name."""
    text, saved = files.read_text(report), dict[str, dict[str, Usage]]()
    try:
        for test in json.loads(text)["tests"]:
            if test["outcome"] in ("passed", "updated"):
                visited = {unit: int(count) for unit, count in test.get("visited", {}).items()}
                usage = Usage(float(test["seconds"]), visited)
                saved.setdefault(os.path.abspath(test["file"]), {})[test["name"]] = usage
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        mend = "save one with `puzzle test PATH --json > report.json`, and give a new run's report another name"
        raise PuzzleError(f"{report} is not a report of `puzzle test --json`", mend=mend) from None
    return saved


def usage_before(job: Job, name: str, already_run: Collection[str]) -> Usage | None:
    """What a test took in the baseline, with the earlier tests that are left out now: it may make their searches."""
    seconds, visited = 0.0, Counter[str]()
    for each, usage in job.baseline:
        if each not in already_run:
            seconds += usage.seconds
            visited.update(usage.visited)
        if each == name:
            return Usage(seconds, visited)
    return None


def more_states(result: Result, before: Usage, factor: float) -> str | None:
    for unit, old in before.visited.items():
        if (new := result.visited.get(unit, 0)) > max(old * factor, old + _LEAST_STATES):
            return f"slower: {old:,} to {new:,} {unit}"
    return None


def more_time(result: Result, before: Usage, factor: float) -> str | None:
    if result.seconds > max(before.seconds * factor, before.seconds + _LEAST_SECONDS):
        return f"slower: {before.seconds:.2f} to {result.seconds:.2f} s"
    return None
