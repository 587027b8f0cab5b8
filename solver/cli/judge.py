"""`puzzle judge`."""

import sys
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import click

from solver.base.errors import LimitReached, PuzzleError
from solver.cli import common

if TYPE_CHECKING:
    from solver.instance import Instance


@click.command("judge")
@click.argument("problem", metavar="NAME|FILE", shell_complete=common.complete_rulebook)
@click.option("--cases", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Run each *.in here.")
@click.option("--checker", metavar="CMD", help="With --cases, run `CMD input expected actual` to judge an answer.")
@click.option("-v", "--verbose", is_flag=True, help="Tell which engine ran, and how many states it visited.")
@common.engine_option
@common.limit_options
def command(
    problem: str,
    cases: Path | None,
    checker: str | None,
    verbose: bool,
    engine: str,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Solve an online-judge problem, from standard input to standard output."""
    from solver.base import files
    from solver.judge.cases import judge_of, output_lines

    if checker is not None and not cases:
        raise PuzzleError("`--checker` needs `--cases`")
    with common.watching(time_limit, memory_limit):
        judge_of(puzzle := common.open_puzzle(problem))
    if cases is None:
        given = files.decode(files.read_stream(sys.stdin.buffer, "<stdin>") if sys.stdin else b"", "<stdin>")
        with common.watching(time_limit, memory_limit) as watch:
            for line in output_lines(puzzle, given, engine=engine):
                sys.stdout.write(line + "\n")
        common.report_runs(watch.runs if verbose else ())
        return common.ANSWERED
    statuses = []
    for case in sorted(cases.glob("*.in")):
        began = monotonic()
        try:
            with common.watching(time_limit, memory_limit) as watch:
                status, verdict = _run_case(puzzle, case, checker, engine)
            common.report_runs(watch.runs if verbose else ())
        except PuzzleError as error:
            status, verdict = common.complain(error, common.BAD_INPUT), "bad input"
        except LimitReached as error:
            status, verdict = common.STOPPED, str(error)
        statuses.append(status)
        print(f"{case.stem}: {verdict} ({monotonic() - began:.2f} s)")
    if not statuses:
        raise PuzzleError(f"there are no .in files in {cases}")
    print(f"{statuses.count(common.ANSWERED)} passed, {len(statuses) - statuses.count(common.ANSWERED)} failed")
    return common.worst(statuses)


def _run_case(puzzle: "Instance", case: Path, checker: str | None, engine: str) -> tuple[int, str]:
    from solver.base import files
    from solver.judge import recorded
    from solver.judge.cases import output_lines

    expected = recorded.answer_file(case)
    actual = "".join(line + "\n" for line in output_lines(puzzle, files.read_text(case), str(case), engine))
    if checker is not None:
        complaint = recorded.checker_complaint(checker, case, expected, actual)
    else:
        difference = recorded.first_difference(files.read_text(expected), actual)
        complaint = difference and "line {}: expected {!r}, got {!r}".format(*difference)
    return (common.FAILED, f"wrong answer: {complaint}") if complaint else (common.ANSWERED, "ok")
