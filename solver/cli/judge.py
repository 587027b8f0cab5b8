"""`puzzle judge`."""

import sys
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import click

from solver.base.errors import LimitReached, PuzzleError
from solver.cli import common

if TYPE_CHECKING:
    from solver.judge.checker import Checker


@click.command("judge")
@click.argument("problem", metavar="NAME|FILE", shell_complete=common.complete_rulebook)
@click.option(
    "--cases", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Run each *.in here or below."
)
@common.checker_options
@click.option("-v", "--verbose", is_flag=True, help="Tell which engine ran, and how many states it visited.")
@common.engine_option
@common.limit_options
def command(
    problem: str,
    cases: Path | None,
    checker: str | None,
    checker_style: str | None,
    verbose: bool,
    engine: str,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Solve an online-judge problem, from standard input to standard output."""
    from solver.base import files
    from solver.judge.cases import judge_of
    from solver.judge.output import output_lines

    if checker is not None and not cases:
        raise PuzzleError("`--checker` needs `--cases`")
    decider = common.checker_from(checker, checker_style, time_limit)
    with common.watching(time_limit, memory_limit):
        judge_of(puzzle := common.open_puzzle(problem))

    def output_for(case: Path) -> str:
        with common.watching(time_limit, memory_limit, verbose):
            return "".join(line + "\n" for line in output_lines(puzzle, files.read_text(case), str(case), engine))

    if cases is not None:
        return _run_cases(cases, output_for, decider)
    given = files.decode(files.read_stream(sys.stdin.buffer, "<stdin>") if sys.stdin else b"", "<stdin>")
    with common.watching(time_limit, memory_limit, verbose):
        for line in output_lines(puzzle, given, engine=engine):
            sys.stdout.write(line + "\n")
    return common.ANSWERED


def _run_cases(folder: Path, output_for: Callable[[Path], str], checker: "Checker | None") -> int:
    from solver.judge import recorded
    from solver.judge.checker import UnfitChecker
    from solver.suite.discovery import walk

    statuses = []
    for found in walk(folder):
        if not isinstance(found, Path):
            statuses.append(common.complain(found.verdict and found.verdict[1], common.BAD_INPUT))
        elif found.suffix.lower() in recorded.ANSWERS and not recorded.case_file(found):
            common.complain(f"warning: {found} has no .in file beside it")
        elif found.suffix.lower() == ".in":
            began = monotonic()
            try:
                complaint = _complaint(found, output_for, checker)
                status, verdict = (
                    (common.FAILED, f"wrong answer: {complaint}") if complaint else (common.ANSWERED, "ok")
                )
            except UnfitChecker:
                raise
            except PuzzleError as error:
                status, verdict = common.complain(error, common.BAD_INPUT), "bad input"
            except LimitReached as error:
                status, verdict = common.STOPPED, str(error)
            statuses.append(status)
            name = found.relative_to(folder).with_suffix("").as_posix()  # names repeat between folders
            print(f"{name}: {verdict} ({monotonic() - began:.2f} s)", flush=True)
    if not statuses:
        raise PuzzleError(f"there are no .in files in {folder}")
    print(f"{statuses.count(common.ANSWERED)} passed, {len(statuses) - statuses.count(common.ANSWERED)} failed")
    return common.worst(statuses)


def _complaint(case: Path, output_for: Callable[[Path], str], checker: "Checker | None") -> str | None:
    from solver.base import files
    from solver.judge import recorded

    answer = recorded.answer_file(files.ordinary(case))
    if checker:
        return checker.complaint(case, answer, output_for(case))
    if answer is None:
        raise PuzzleError(f"{case} has no answer: there is no .out or .ans file beside it")
    difference = recorded.first_difference(files.read_text(answer), output_for(case))
    return difference and "line {}: expected {!r}, got {!r}".format(*difference)
