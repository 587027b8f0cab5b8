"""`puzzle judge`."""

import sys
from pathlib import Path

import click

from solver.base.errors import PuzzleError
from solver.cli import common, streams
from solver.cli.cases import run_cases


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
    from solver.queries.judge.cases import judge_of
    from solver.queries.judge.output import output_lines

    if checker is not None and not cases:
        raise PuzzleError("`--checker` needs `--cases`")
    output_checker = common.checker_from(checker, checker_style, time_limit)
    with common.limits_with_progress(time_limit, memory_limit):
        judge_of(puzzle := common.open_puzzle(problem))

    def output_for(case: Path) -> str:
        with common.limits_with_progress(time_limit, memory_limit, verbose):
            return "".join(line + "\n" for line in output_lines(puzzle, files.read_text(case), str(case), engine))

    if cases is not None:
        return run_cases(cases, output_for, output_checker)
    output = sys.stdout if sys.stdout.isatty() else streams.verbatim(sys.stdout)  # a judge compares every byte
    given = files.decode(files.read_stream(sys.stdin.buffer, "<stdin>") if sys.stdin else b"", "<stdin>")
    with common.limits_with_progress(time_limit, memory_limit, verbose):
        for line in output_lines(puzzle, given, engine=engine):
            output.write(line + "\n")
    return common.ANSWERED
