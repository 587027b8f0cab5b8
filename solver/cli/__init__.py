"""The `puzzle` command. Each subcommand is a module here, which imports the solver only when it runs."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from typing import Any

import click

from solver.base.errors import LimitReached, Place, PuzzleError, PuzzleWarning, WrongEstimateWarning
from solver.base.processes import tune_interpreter
from solver.cli import streams
from solver.cli.common import BAD_INPUT, INTERRUPTED, STOPPED, complain

COMMANDS = (
    *("solve", "check", "judge", "export", "test", "import", "generate", "rules", "new", "address", "schema"),
    *("show", "play", "analyze", "explain", "graph", "publish", "studio", "scrabble"),
)
_MODULES = {"import": "importing"}  # the command's own name is a keyword


def _warning_printer() -> Callable[..., None]:
    """Prints each warning. A wrong estimate is told of once, however many states show it."""
    wrong_estimates = set[Place | None]()

    def show(warning: object, *_: object, **__: object) -> None:
        if isinstance(warning, WrongEstimateWarning):
            if warning.fault.place in wrong_estimates:
                return
            wrong_estimates.add(warning.fault.place)
        print(warning, file=sys.stderr)

    return show


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _MODULES.get(cmd_name, cmd_name)
        return import_module(f"solver.cli.{module}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        """Turns every way that a command can end into its exit status."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("default", PuzzleWarning)
                warnings.showwarning = _warning_printer()
                status = super().invoke(ctx)
        except PuzzleError as error:
            status = complain(error, BAD_INPUT)
        except (LimitReached, MemoryError) as error:
            status = complain(str(error) or "stopped: the machine has no more memory to give", STOPPED)
        except (KeyboardInterrupt, click.Abort):
            complain("interrupted")
            os._exit(INTERRUPTED)  # freeing millions of states one by one would take seconds
        ctx.exit(status or 0)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="puzzlewright")
def puzzle() -> None:
    """Describe a puzzle in YAML; generic solvers answer its queries."""


def main() -> None:
    tune_interpreter()
    streams.guard()
    atexit.register(gc.freeze)  # nothing is gained by collecting on the way out
    try:
        puzzle(prog_name="puzzle")
    except SystemExit:
        if why := streams.lost_output():
            sys.exit(complain(f"cannot write the output: {why}", BAD_INPUT))
        raise
