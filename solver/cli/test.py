"""`puzzle test`."""

from pathlib import Path
from secrets import token_hex
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

from solver.base import files
from solver.base.errors import PuzzleError
from solver.cli import batch, common

if TYPE_CHECKING:
    from solver.tools.suite.jobs import Job, Result

_STATUSES = {"failed": common.FAILED, "bad input": common.BAD_INPUT, "stopped": common.STOPPED}
_STATUSES["crashed"] = common.STOPPED  # as with a limit, nothing is known about the answer


@click.command("test")
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False), metavar="PATH...")
@click.option("-k", "keywords", default="", metavar="WORDS", help="Only tests whose id fits: 'hex and not route'.")
@click.option("--fail-fast", is_flag=True, help="Stop at the first test that goes wrong.")
@click.option("--cross-check", is_flag=True, help="Run every engine that can answer, and compare them.")
@click.option("--update", is_flag=True, help="Record missing answers, and correct wrong ones.")
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help="Write JUnit XML.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@batch.pick_option
@batch.jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@common.checker_options
@common.engine_option
@common.limit_options
def command(
    paths: tuple[str, ...], junit: Path | None, as_json: bool, jobs: int | None, scheduler: str | None, **options: Any
) -> int:
    """Check the expected answers and judge cases in files, or in folders of them.

    With a rulebook and then files of puzzles, check that each puzzle has a solution, and what its file records.
    The limits hold for each test.
    """
    from solver.base.limits import ResourceLimits
    from solver.tools.suite import executors, reports
    from solver.tools.suite.discovery import find_jobs, rules_among
    from solver.tools.suite.jobs import Outcome, Settings
    from solver.tools.suite.keywords import chooser
    from solver.tools.suite.runner import Runner
    from solver.tools.suite.updating import Updater

    rules, pick = rules_among(paths), options.pop("pick")
    if pick is not None and not rules:
        raise PuzzleError("`--pick` needs a rulebook and a file of puzzles", mend="to choose among tests, use `-k`")
    if rules and options["update"]:
        raise PuzzleError("`--update` cannot write in a file of puzzles", mend="`puzzle import` records their answers")
    checker = common.checker_from(options.pop("checker"), options.pop("checker_style"), options["time_limit"])
    began, settings = monotonic(), Settings(checker=checker, **options)
    if settings.cross_check and settings.engine != "auto":
        raise PuzzleError("`--cross-check` runs every engine", mend="leave out `--engine` and `--plain`")
    if jobs and scheduler is not None:
        raise PuzzleError("`--jobs` and `--scheduler` do not go together", mend="a cluster has its own workers")
    # Bad options are refused once, here, and not by every test.
    chooser(settings.keywords)
    ResourceLimits(settings.time_limit, settings.memory_limit)
    if junit:
        _write_report(junit, b"")
    found = _members(rules, paths[1:], pick, settings.memory_limit) if rules else find_jobs(paths)
    updater, results, is_interrupted = Updater(), list["Result"](), False
    warned = set[str]()
    pool = executors.processes(jobs or 1) if scheduler is None else executors.cluster(scheduler)
    with pool as workers, common.progress_bar(len(found), "puzzles" if rules else "files") as advance:
        runner = Runner(found, settings, workers)
        try:
            for ended in runner:
                results += ended
                updater.apply(ended)
                for result in ended:
                    _tell(result, as_json, warned)
                advance(len(found) - runner.left)
                if settings.fail_fast and any(result.outcome.is_trouble for result in ended):
                    break
        except KeyboardInterrupt:
            is_interrupted = True
    order = {(job.path, job.name if job.member else ""): index for index, job in enumerate(found)}
    results.sort(key=lambda result: order[result.job.path, result.name if result.job.member else ""])
    if junit:
        _write_report(junit, reports.as_junit(results))
    if as_json:
        print(reports.as_json(results, runner.left))
    else:
        print(reports.summary(results, runner.left, monotonic() - began, settings.cross_check))
    if is_interrupted:
        raise KeyboardInterrupt
    if all(result.outcome is Outcome.SKIPPED for result in results):
        mend = "loosen `-k`" if settings.keywords else "give a file an `expect`, or record one with `--update`"
        raise PuzzleError(f"no tests were found in {', '.join(paths)}", mend=mend)
    return common.worst(_STATUSES.get(result.outcome, common.ANSWERED) for result in results)


def _members(rules: Path, files: tuple[str, ...], pick: str | None, memory_limit: float | None) -> "list[Job]":
    from solver.tools.suite.jobs import Job

    puzzle, run = common.open_puzzle(str(rules)), token_hex(8)
    return [
        Job(Path(file).as_posix(), Path(file).absolute(), rules=rules.absolute(), member=member, run=run)
        for file in dict.fromkeys(files)
        for member in batch.members_of(puzzle, file, pick, (), memory_limit)
    ]


def _tell(result: "Result", as_json: bool, warned: set[str]) -> None:
    from solver.tools.suite.jobs import Outcome
    from solver.tools.suite.reports import account

    for warning in result.warnings:
        if warning not in warned:  # every worker may have met the same one
            warned.add(warning)
            common.complain(warning)
    if result.outcome.is_trouble and result.outcome is not Outcome.FAILED:
        common.complain(account(result))
    elif result.outcome is not Outcome.PASSED and not as_json:
        print(account(result), flush=True)


def _write_report(path: Path, content: bytes) -> None:
    from solver.tools.suite.discovery import SUFFIXES

    if path.suffix.lower() in SUFFIXES:  # the report's name was forgotten, and this is the first PATH
        raise PuzzleError(f"`--junit` would overwrite {path}", mend="name the report, as in `--junit report.xml`")
    files.make_folder(path.parent)
    files.write(path, content)
