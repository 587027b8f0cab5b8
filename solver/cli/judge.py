"""`puzzle judge`."""

import sys
import warnings
from pathlib import Path

import click

from solver.base.errors import PuzzleError, WrongEstimateWarning
from solver.cli import common, streams
from solver.cli.cases import run_cases

_USUAL_TRIES = 200


@click.command("judge")
@click.argument("problem", metavar="NAME|FILE", shell_complete=common.complete_rulebook)
@click.option(
    "--cases",
    type=click.Path(file_okay=False, path_type=Path),
    help="Run each *.in here or below. With --against, save the differing case here.",
)
@click.option("--against", metavar="CMD", help="Your own program, to compare with the rulebook on random inputs.")
@click.option(
    "--inputs", metavar="CMD", help="With --against: prints a random input, given a seed as its last argument."
)
@click.option(
    "--tries", type=click.IntRange(min=1), metavar="N", help="With --against: how many inputs. [default: 200]"
)
@common.checker_options
@click.option("-v", "--verbose", is_flag=True, help="Tell which engine ran, and how many states it visited.")
@common.engine_option
@common.limit_options
def command(
    problem: str,
    cases: Path | None,
    against: str | None,
    inputs: str | None,
    tries: int | None,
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

    if against is None and (inputs is not None or tries):
        raise PuzzleError("`--inputs` and `--tries` need `--against`, with the command that runs your program")
    if against is not None and inputs is None:
        mend = "write a generator that takes a seed as its last argument, and add `--inputs 'python gen.py'`"
        mend += "; `--cases` only says where a differing case is saved" if cases else ""
        raise PuzzleError("`--against` needs `--inputs`, with a command that prints a random input", mend=mend)
    if against is None and cases and not cases.exists():
        raise click.BadParameter(f"Directory {str(cases)!r} does not exist.", param_hint="'--cases'")
    if checker is not None and not cases and against is None:
        raise PuzzleError("`--checker` needs `--cases` or `--against`")
    output_checker = common.checker_from(checker, checker_style, time_limit)
    with common.limits_with_progress(time_limit, memory_limit):
        judge_of(puzzle := common.open_puzzle(problem))

    def answer(given: str, name: str) -> str:
        try:
            with common.limits_with_progress(time_limit, memory_limit, verbose):
                return "".join(line + "\n" for line in output_lines(puzzle, given, name, engine))
        except WrongEstimateWarning as warning:
            warning.fault.context.append(f"in {name}; on a larger case, or in an export, it could give a wrong answer")
            raise warning.fault from None

    if against is not None or cases is not None:  # these runs are meant to find what is wrong with the rules
        warnings.simplefilter("error", WrongEstimateWarning)
    if against is not None and inputs is not None:
        from tempfile import TemporaryDirectory

        from solver.cli.against import run_against
        from solver.queries.judge.stress_test import StressTest

        usual = Path(problem).parent / "cases" / Path(problem).stem  # where `puzzle test` will find it
        with TemporaryDirectory(prefix="puzzlewright-", ignore_cleanup_errors=True) as scratch:
            test = StressTest(puzzle, answer, against, inputs, output_checker, time_limit, Path(scratch))
            return run_against(test, tries or _USUAL_TRIES, cases or usual)
    if cases is not None:
        return run_cases(cases, lambda case: answer(files.read_text(case), str(case)), output_checker)
    output = sys.stdout if sys.stdout.isatty() else streams.verbatim(sys.stdout)  # a judge compares every byte
    given = files.decode(files.read_stream(sys.stdin.buffer, "<stdin>") if sys.stdin else b"", "<stdin>")
    with common.limits_with_progress(time_limit, memory_limit, verbose):
        for line in output_lines(puzzle, given, engine=engine):
            output.write(line + "\n")
    return common.ANSWERED
