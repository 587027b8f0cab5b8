"""`puzzle generate`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from solver.base.errors import counted
from solver.cli import common, streams

if TYPE_CHECKING:
    from solver.tools.generate.scoring import FoundLevel
    from solver.tools.generate.tally import Tally


@contextmanager
def _progress(wanted: int, written: list[Path]) -> "Iterator[Callable[[Tally], None] | None]":
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
    from rich.table import Column

    description = TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, ratio=1))
    columns = BarColumn(12), MofNCompleteColumn(), TimeElapsedColumn(), description
    console = Console(file=streams.verbatim(sys.stderr))
    with Progress(*columns, console=console, transient=True, expand=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("", total=wanted)

        def show(tally: "Tally") -> None:
            words = counted(tally.candidates, "candidate")
            if not written and (hardest := tally.hardest()) and hardest.nearest and hardest.nearest.reading:
                words += f"; the nearest has {hardest.nearest.reading}"
            bar.update(task, completed=len(written), description=words)

        yield show


def _headline(found: "FoundLevel") -> str:
    from solver.writing.yaml_values import one_line

    answers = (f"{name} {one_line(value)}" for name, value in found.answers.items())
    objective = [] if found.objective is None else [f"objective {found.objective}"]
    difficulty = [] if found.difficulty is None else [f"difficulty {found.difficulty}"]
    return ", ".join([*objective, *difficulty, *(each for each in answers if len(each) <= 40)][:4])


@click.command("generate")
@click.argument("file", type=click.Path())
@click.option("-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many levels. Default: 1.")
@click.option("--seed", type=int, default=1, metavar="S", help="The same seed gives the same files. Default: 1.")
@click.option(
    "--jobs",
    type=click.IntRange(0),
    default=1,
    is_flag=False,
    flag_value=0,
    metavar="[N]",
    help="Worker processes; with no number, one for each core. Default: 1.",
)
@common.set_option
@common.engine_option
@common.limit_options
def command(
    file: str,
    output: Path,
    count: int,
    seed: int,
    jobs: int,
    settings: tuple[str, ...],
    engine: str,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Make levels that meet a file's `generate` section, and write them as puzzle files with their answers."""
    from solver.tools.generate.level_files import LevelFiles
    from solver.tools.generate.running import Generation, Options

    with common.limits_with_progress(time_limit, memory_limit):
        puzzle = common.open_puzzle(file, settings)
    options, written = Options(seed, jobs, engine, time_limit, memory_limit), list[Path]()
    with _progress(count, written) as show:
        generation, files = Generation(puzzle, options, show), LevelFiles(puzzle, output)
        generation.avoid(files.earlier())
        files.make_folder()
        try:
            with closing(generation.levels(count)) as levels:
                for found in levels:
                    written.append(files.write(found))
                    print(f"{written[-1]}: {_headline(found)}".removesuffix(": "), flush=True)
        except KeyboardInterrupt:
            if not written:
                for line in generation.tally.diagnosis(generation.candidates.generator.budget):
                    common.complain(line)
            raise
        finally:
            print(f"{counted(len(written), 'level')} written in {output}", flush=True)
    return common.ANSWERED
