"""`puzzle export`."""

import re
from pathlib import Path

import click

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError
from solver.cli import common
from solver.cli.cases import run_cases

# A judge that says KB may mean either, and the smaller is safe.
_BYTES_IN = {"": 1, "b": 1, "bytes": 1, "k": 1000, "kb": 1000, "kib": 1024, "m": 10**6, "mb": 10**6, "mib": 1 << 20}


def _bytes(_: click.Context, __: click.Parameter, size: str | None) -> int | None:
    if size is None:
        return None
    written = re.fullmatch(r"(\d{1,12}(?:\.\d+)?)\s*([a-z]*)", re.sub(r"[,_](?=\d{3})", "", size.strip().lower()))
    if not written or (count := int(float(written[1]) * _BYTES_IN.get(written[2], 0))) < 1:
        raise click.BadParameter(f"{size!r} is not a size. Write it as 50000, 50KB or 64KiB.")
    return count


@click.command("export")
@click.argument("problem", metavar="NAME|FILE", shell_complete=common.complete_rulebook)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The file to write, such as main.cpp.")
@click.option(
    "--cases",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Build the program, and run it on each *.in here or below.",
)
@click.option(
    "--max-bytes", callback=_bytes, metavar="SIZE", help="The judge's limit on a source file. [default: 50KB]"
)
@click.option("-v", "--verbose", is_flag=True, help="Tell how the program searches, and why not in a faster way.")
@common.checker_options
@common.limit_options
def command(
    problem: str,
    output: Path | None,
    cases: Path | None,
    max_bytes: int | None,
    verbose: bool,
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
        source, searches = exported(puzzle.scope, max_bytes)

    def tell_searches() -> None:
        """Only the first call prints."""
        while searches:
            common.complain(searches.pop(0))

    if verbose:
        tell_searches()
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
            try:
                with common.limits_with_progress(time_limit or judge.seconds, memory_limit or judge.megabytes):
                    trial = program.run(case)
            except LimitReached:
                tell_searches()
                raise
            figures[case] = f"{trial.seconds:.2f} s, {trial.peak_memory / MEGABYTE:.0f} MB"
            return trial.output

        return run_cases(cases, output_for, output_checker, figures)
