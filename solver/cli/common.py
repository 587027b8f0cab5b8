"""What the subcommands share: exit statuses, options, loading and progress."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

import click

from solver.base.errors import PuzzleError
from solver.cli import streams

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from solver.base.limits import ResourceLimits, Run
    from solver.queries.instance import Instance
    from solver.queries.judge.checker import Checker

F = TypeVar("F", bound=Callable[..., Any])
ANSWERED, FAILED, BAD_INPUT, STOPPED, INTERRUPTED = 0, 1, 2, 3, 130
_SECONDS_BEFORE_PROGRESS = 0.5


def worst(statuses: Iterable[int]) -> int:
    """The exit status that counts most."""
    return max(statuses, key=(ANSWERED, FAILED, STOPPED, BAD_INPUT).index, default=ANSWERED)


def complain(message: object, status: int = ANSWERED) -> int:
    """Prints to standard error, and returns `status`."""
    sys.stdout.flush()  # where both go to one log, what came first stands first
    print(message, file=sys.stderr)
    return status


def limit_options(command: F) -> F:
    positive = click.FloatRange(0, min_open=True)
    command = click.option("--memory-limit", type=positive, metavar="MB", help="Default: half the machine's.")(command)
    return click.option("--time-limit", type=positive, metavar="SECONDS", help="Default: none.")(command)


def checker_options(command: F) -> F:
    about = "How the checker is called: CMD input expected actual (default), CMD input actual expected (testlib, oj), "
    about += "or CMD input expected feedback_folder < actual (kattis)."
    command = click.option("--checker-style", type=click.Choice(["default", "testlib", "kattis"]), help=about)(command)
    return click.option("--checker", metavar="CMD", help="A program that judges the output of each case.")(command)


def checker_from(command: str | None, style: str | None, time_limit: float | None) -> "Checker | None":
    if command is None:
        if style:
            raise PuzzleError("`--checker-style` needs `--checker`")
        return None
    from solver.queries.judge.checker import Checker

    return Checker(command, style or "default", time_limit)


def engine_option(command: F) -> F:
    """The command gets one `engine`, which is `plain` for `auto` with `--plain`."""

    def note(context: click.Context, _: click.Parameter, is_plain: bool) -> None:
        context.meta["is_plain"] = is_plain

    def chosen(context: click.Context, _: click.Parameter, engine: str) -> str:
        if context.meta.get("is_plain") and engine == "planner":
            raise click.UsageError("`--plain` turns the planner off; leave out one of the two")
        return "plain" if context.meta.get("is_plain") and engine == "auto" else engine

    about = "Search with nothing derived from the rules: no proofs, tables, symmetry or search from both ends."
    command = click.option("--plain", is_flag=True, is_eager=True, expose_value=False, callback=note, help=about)(
        command
    )
    engines = click.Choice(["auto", "networkx", "constraint", "cpsat", "native", "planner"])
    return click.option("--engine", type=engines, default="auto", show_default=True, callback=chosen)(command)


set_option = click.option(
    "--set", "settings", multiple=True, metavar="NAME=VALUE", help="Replace a given. Rows may come from a file."
)


def complete_rulebook(_: click.Context, __: click.Parameter, typed: str) -> list["CompletionItem"]:
    """Shell completion: the built-in rulebooks that start with what is typed, or files if none does."""
    from click.shell_completion import CompletionItem

    from solver.language.documents import built_in_names

    names = (each.removeprefix("judge/") for each in built_in_names())
    return [CompletionItem(name) for name in names if name.startswith(typed)] or [CompletionItem(typed, type="file")]


def puzzle_files(paths: Iterable[str]) -> list[Path]:
    """The paths, with each folder replaced by the YAML files in it and below it, hidden ones aside."""
    from solver.queries.judge.recorded import is_package_metadata

    found = []
    for path in map(Path, paths):
        inside = (each for each in path.rglob("*") if each.suffix.lower() in (".yaml", ".yml") and each.is_file())
        shown = (each for each in inside if not any(part[0] == "." for part in each.relative_to(path).parts))
        found += sorted(each for each in shown if not is_package_metadata(each)) if path.is_dir() else [path]
    return found


def open_puzzle(file: str, settings: Iterable[str] = ()) -> "Instance":
    from solver.formats import SUFFIXES
    from solver.queries.instance import load

    try:
        puzzle = load(file)
    except PuzzleError as error:
        suffix, how = os.path.splitext(file)[1].lower(), f"name its rulebook first: `puzzle solve RULEBOOK {file}`"
        if os.path.isfile(file) and suffix in SUFFIXES:
            raise PuzzleError(f"{file} holds puzzles, and no rules", mend=how) from None
        if os.path.isfile(file) and suffix in (".txt", ".csv", ".tsv"):
            error.mend = "; ".join(filter(None, (error.mend, f"if this is a file of puzzles, {how}")))
        raise
    return puzzle.with_settings(settings)


@contextmanager
def limits_with_progress(
    time_limit: float | None, memory_limit: float | None, verbose: bool = False
) -> Iterator["ResourceLimits"]:
    """The limits of a whole command, with a progress bar for long work on a terminal.

    With `verbose`, its searches are reported however the block ends.
    """
    from solver.base.limits import ResourceLimits

    with ExitStack() as stack:
        began, bars, has_terminal = monotonic(), list[Any](), sys.stderr.isatty()

        def show(run: "Run") -> None:
            sys.stdout.flush()  # what is finished must not be lost if a long search is killed
            if not bars and has_terminal and monotonic() - began > _SECONDS_BEFORE_PROGRESS:
                from rich.console import Console
                from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

                columns = BarColumn(20), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
                bar = Progress(
                    *columns,
                    console=Console(file=streams.verbatim(sys.stderr)),
                    transient=True,
                    redirect_stdout=sys.stdout.isatty(),
                )
                bars.append(stack.enter_context(bar))
                bar.add_task("", total=None)
            for bar in bars:
                words = f"{run.query}: {run.visited:,} {run.unit} ({run.engine})"
                bar.update(0, description=words if run.query else "")

        limits = ResourceLimits(time_limit, memory_limit, show)
        if verbose:
            stack.callback(report_runs, limits.runs)
        with limits:
            yield limits


def run_lines(runs: Iterable["Run"]) -> Iterator[str]:
    """What `--verbose` prints."""
    for run in runs:
        heading = f"{run.query}: {run.engine} engine"
        yield f"{heading}, {run.visited:,} {run.unit} visited" if run.unit else heading
        if run.obstacle:
            yield f"  not native: {run.obstacle}"
        for what in run.unencoded:
            yield f"  slow: CP-SAT has no form for a part of {what}, and can only check its solutions against that"
        yield from (f"  {note}" for note in run.notes)


def report_runs(runs: Iterable["Run"]) -> None:
    for line in run_lines(runs):
        complain(line)


@contextmanager
def progress_bar(total: int, unit: str) -> Iterator[Callable[[int], None]]:
    """A progress bar on a terminal, to be told how many are done."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = BarColumn(30), MofNCompleteColumn(), unit, TimeElapsedColumn()
    console = Console(file=streams.verbatim(sys.stderr), soft_wrap=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=max(done, 0))
