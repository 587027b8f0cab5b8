"""`puzzle export`."""

from pathlib import Path

import click

from solver.base import files
from solver.base.errors import PuzzleError
from solver.cli import common
from solver.cli.cases import run_cases


@click.command("export")
@click.argument("problem", metavar="NAME|FILE", shell_complete=common.complete_rulebook)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The file to write, such as main.cpp.")
@click.option(
    "--cases",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Build the program, and run it on each *.in here or below.",
)
@click.option(
    "--max-bytes", type=click.IntRange(min=1), metavar="N", help="The judge's limit on a source file. [default: 50000]"
)
@common.checker_options
@common.limit_options
def command(
    problem: str,
    output: Path | None,
    cases: Path | None,
    max_bytes: int | None,
    checker: str | None,
    checker_style: str | None,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Write an online-judge problem's rulebook as one C++ file to submit."""
    from solver.language.lints import run_lints
    from solver.queries.judge.cases import judge_of
    from solver.targets.export.whole_file import exported

    if checker is not None and not cases:
        raise PuzzleError("`--checker` needs `--cases`")
    output_checker = common.checker_from(checker, checker_style, time_limit)
    with common.limits_with_progress(None, None):  # the limits are for the cases
        judge = judge_of(puzzle := common.open_puzzle(problem))
        if output and output.suffix.lower() in (".yaml", ".yml"):
            raise PuzzleError(f"{output} is the name of a puzzle file", mend="write `-o main.cpp`")
        run_lints(puzzle.scope)
        source = exported(puzzle.scope, max_bytes)
    if output:
        files.write(output, source)
        print(f"{output}: {len(source.encode()):,} bytes", flush=True)
    elif not cases:
        print(source, end="")
    if not cases:
        return common.ANSWERED

    from solver.base.limits import MEGABYTE
    from solver.targets.export.trial import built

    figures: dict[Path, str] = {}
    with built(source) as program:

        def output_for(case: Path) -> str:
            with common.limits_with_progress(time_limit or judge.seconds, memory_limit or judge.megabytes):
                trial = program.run(case)
            figures[case] = f"{trial.seconds:.2f} s, {trial.peak_memory / MEGABYTE:.0f} MB"
            return trial.output

        return run_cases(cases, output_for, output_checker, figures)
