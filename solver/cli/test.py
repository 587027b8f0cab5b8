"""`puzzle test`."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

from solver.base import files
from solver.base.errors import PuzzleError
from solver.cli import batch, common
from solver.formats.puzzlink.addresses import is_link

if TYPE_CHECKING:
    from solver.tools.suite.jobs import Job, Result, Settings

_STATUSES = {"failed": common.FAILED, "bad input": common.BAD_INPUT, "stopped": common.STOPPED}
_STATUSES["crashed"] = common.STOPPED  # as with a limit, nothing is known about the answer
_report_path = click.Path(dir_okay=False, path_type=Path)


@click.command("test")
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False), metavar="PATH...")
@click.option("-k", "keywords", default="", metavar="WORDS", help="Only tests whose id fits: 'hex and not route'.")
@click.option("--last-failed", is_flag=True, help="Leave out what has passed, if no file that it reads has changed.")
@click.option("--changed", is_flag=True, help="The same, but only if it passed with these options and this version.")
@click.option("--fail-fast", is_flag=True, help="Stop at the first test that goes wrong.")
@click.option("--cross-check", is_flag=True, help="Run every engine that can answer, and compare them.")
@click.option("--update", is_flag=True, help="Record missing answers, and correct wrong ones.")
@click.option("-v", "--verbose", is_flag=True, help="Print every difference and every fault, with its place.")
@click.option(
    "--durations",
    type=click.IntRange(0),
    is_flag=False,
    flag_value=10,
    metavar="[N]",
    help="List the N slowest tests: 10 by default, and all with 0.",
)
@click.option("--baseline", type=_report_path, metavar="REPORT", help="Fail tests that are slower than in this JSON.")
@click.option("--max-slowdown", type=float, metavar="FACTOR", help="What `--baseline` allows. Default: 2.")
@click.option("--junit", type=_report_path, metavar="FILE", help="Write JUnit XML.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@batch.pick_option
@batch.jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@common.checker_options
@common.engine_option
@common.limit_options
def command(
    paths: tuple[str, ...],
    last_failed: bool,
    changed: bool,
    verbose: bool,
    durations: int | None,
    baseline: Path | None,
    junit: Path | None,
    as_json: bool,
    pick: str | None,
    jobs: int | None,
    scheduler: str | None,
    **options: Any,
) -> int:
    """Check the expected answers and judge cases in files, or in folders of them. A PATH may be a test's id.

    With a rulebook and then files of puzzles, check that each puzzle has a solution, and what its file records.
    The limits hold for each test.
    """
    from solver.tools.suite import executors, reports, text_report
    from solver.tools.suite.history import History
    from solver.tools.suite.jobs import Outcome
    from solver.tools.suite.runner import Runner

    began, settings = monotonic(), _settings(options, baseline)
    if jobs and scheduler is not None:
        raise PuzzleError("`--jobs` and `--scheduler` do not go together", mend="a cluster has its own workers")
    found, history = _jobs_at(paths, pick, baseline, settings), History(settings)
    if junit:
        _write_report(junit, b"")
    chosen = history.changed(found) if changed else history.not_passed(found) if last_failed else found
    unchanged = len(found) - len(chosen)
    printer, results, is_interrupted = _Printer(as_json, verbose), list["Result"](), False
    pool = executors.processes(jobs or 1) if scheduler is None else executors.cluster(scheduler)
    unit = "puzzles" if found and found[0].member else "files"
    with pool as workers, common.progress_bar(len(chosen), unit) as advance:
        runner = Runner(chosen, settings, workers)
        try:
            for ended in _updated(runner) if settings.update else runner:
                results += ended
                history.note(ended)
                printer.tell(ended)
                advance(len(chosen) - runner.left)
                if settings.fail_fast and any(result.outcome.is_trouble for result in ended):
                    break
        except KeyboardInterrupt:
            is_interrupted = True
    history.save()
    order = {job.key: index for index, job in enumerate(chosen)}
    results.sort(key=lambda result: order[result.job.key])
    if junit:
        _write_report(junit, reports.as_junit(results))
    printer.end(results, durations)
    if baseline and (remark := text_report.not_compared(results, baseline)):
        common.complain(remark)
    if as_json:
        print(reports.as_json(results, runner.left, unchanged))
    else:
        print(text_report.summary(results, runner.left, unchanged, monotonic() - began, settings.cross_check))
    if is_interrupted:
        raise KeyboardInterrupt
    if all(result.outcome is Outcome.SKIPPED for result in results) and not history.has_tests(found, chosen):
        mend = "loosen `-k`" if settings.keywords else "give a file an `expect`, or record one with `--update`"
        raise PuzzleError(f"no tests were found in {', '.join(paths)}", mend=mend)
    return common.worst(_STATUSES.get(result.outcome, common.ANSWERED) for result in results)


def _settings(options: dict[str, Any], baseline: Path | None) -> "Settings":
    """Bad options are refused once, here, and not by every test."""
    from solver.base.limits import ResourceLimits
    from solver.tools.suite.jobs import Settings
    from solver.tools.suite.keywords import chooser

    checker = common.checker_from(options.pop("checker"), options.pop("checker_style"), options["time_limit"])
    if options["max_slowdown"] is None:
        del options["max_slowdown"]
    elif not baseline:
        raise PuzzleError("`--max-slowdown` needs `--baseline`")
    settings = Settings(checker=checker, **options)
    if not settings.max_slowdown >= 1:
        raise PuzzleError("`--max-slowdown` is a factor of 1 or more", mend="for a fifth more, write 1.2")
    if settings.cross_check and settings.engine != "auto":
        raise PuzzleError("`--cross-check` runs every engine", mend="leave out `--engine` and `--plain`")
    if settings.cross_check and baseline:
        raise PuzzleError("`--cross-check` runs each test several times, so it does not go with `--baseline`")
    chooser(settings.keywords)
    ResourceLimits(settings.time_limit, settings.memory_limit)
    return settings


def _jobs_at(paths: tuple[str, ...], pick: str | None, baseline: Path | None, settings: "Settings") -> "list[Job]":
    from solver.language.documents import built_on
    from solver.queries.addresses import named_addresses
    from solver.tools.suite.discovery import find_jobs, rules_among, split_id
    from solver.tools.suite.slowdowns import with_baseline

    rules = rules_among(paths)
    has_members = rules or (paths and all(next(named_addresses(split_id(each)[0]), None) for each in paths))
    if pick is not None and not has_members:
        raise PuzzleError("`--pick` needs a rulebook and a file of puzzles", mend="to choose among tests, use `-k`")
    if has_members and settings.update:
        raise PuzzleError("`--update` cannot write in a file of puzzles", mend="`puzzle import` records their answers")
    collections = paths[1:] if rules else paths
    found = _members(rules, collections, pick, settings.memory_limit) if has_members else find_jobs(paths)
    if settings.update:
        bases = built_on(job.path for job in found if not (job.judge or job.verdict))
        found = [replace(job, is_built_on=os.path.realpath(job.path) in bases) for job in found]
    return with_baseline(found, baseline) if baseline else found


def _members(rules: Path | None, arguments: Sequence[str], pick: str | None, memory_limit: float | None) -> "list[Job]":
    """A job for each puzzle of the files. With no `rules`, they are addresses, which name their own."""
    from solver.tools.suite.discovery import split_id
    from solver.tools.suite.jobs import Job

    run, found = os.urandom(8).hex(), dict[str, Job]()
    for file, name in map(split_id, dict.fromkeys(arguments)):
        puzzle = common.open_puzzle(str(rules or file))
        number = re.match(r"puzzle (\d+)(:|$)", name)
        with files.noting_reads(stamps := dict[str, str]()):
            members = batch.members_of(puzzle, file, number[1] if number else name or pick, (), memory_limit)
        path = Path(os.path.abspath(file))
        stamp = stamps.get(str(path), run)  # standard input is never the same again
        label, home = file if is_link(file) else Path(file).as_posix(), rules or puzzle.rulebook.documents[-1].path
        for member in members:
            job = Job(label, path, rules=home and home.absolute(), member=member, collection_stamp=stamp, run=run)
            found.setdefault(job.key, job)
    return list(found.values())


def _updated(jobs: "Iterable[list[Result]]") -> "Iterator[list[Result]]":
    """The results of each job, once its corrections have been written."""
    from solver.tools.suite.updating import Updater

    updater = Updater()
    for results in jobs:
        updater.apply(results)
        yield results


class _Printer:
    """Prints what went wrong as it comes, and the tables at the end. Beside JSON it uses only standard error."""

    def __init__(self, as_json: bool, is_verbose: bool) -> None:
        from solver.tools.suite.text_report import Faults

        self._as_json, self._is_verbose = as_json, is_verbose
        self._warnings, self._faults = set[str](), Faults()

    def tell(self, results: "Sequence[Result]") -> None:
        """Prints the results of one job."""
        from solver.tools.suite.jobs import Outcome
        from solver.tools.suite.text_report import in_brief, in_full

        by_outcome = dict[Outcome, list["Result"]]()
        for result in results:
            for warning in result.warnings:
                if warning not in self._warnings:  # every worker may have met the same one
                    self._warnings.add(warning)
                    common.complain(warning)
            if result.outcome.is_trouble and result.outcome is not Outcome.FAILED:
                if self._is_verbose or not self._faults.is_repeat(result):
                    common.complain(in_full(result))
            elif result.outcome is not Outcome.PASSED and not self._as_json:
                by_outcome.setdefault(result.outcome, []).append(result)
        for alike in by_outcome.values():
            print("\n".join(map(in_full, alike)) if self._is_verbose else in_brief(alike), flush=True)

    def end(self, results: "Sequence[Result]", durations: int | None) -> None:
        from solver.tools.suite.text_report import by_rulebook, slowest

        for line in self._faults.lines():
            common.complain(line)
        say = common.complain if self._as_json else print
        if durations is not None:
            say("\n".join(["", *slowest(results, durations)]))
        if not self._as_json and len({result.job.key for result in results}) > 1:
            print("\n".join(["", *by_rulebook(results)]))


def _write_report(path: Path, content: bytes) -> None:
    from solver.tools.suite.discovery import SUFFIXES

    if path.suffix.lower() in SUFFIXES:  # the report's name was forgotten, and this is the first PATH
        raise PuzzleError(f"`--junit` would overwrite {path}", mend="name the report, as in `--junit report.xml`")
    files.make_folder(path.parent)
    files.write(path, content)
