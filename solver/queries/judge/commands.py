"""Running a program of the user's on files."""

import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from time import monotonic

from solver.base.errors import LimitReached
from solver.base.limits import MEGABYTE
from solver.base.processes import end_descendants

_SECONDS_BETWEEN_LOOKS = 0.1
_MOST_OUTPUT = 256 * MEGABYTE


def run_command(
    command: list[str],
    name: str,
    given: Path,
    output: Path,
    errors: Path,
    seconds: float | None,
    folder: str | None = None,
) -> int:
    """The program's exit status. `output` and `errors` may be one file. `name` is what messages call the program."""
    # Files, not pipes: a process that the program leaves behind could hold a pipe open for ever.
    with ExitStack() as stack:
        sinks = {each: stack.enter_context(each.open("wb")) for each in {output, errors}}
        source = stack.enter_context(given.open("rb"))
        child = subprocess.Popen(command, stdin=source, stdout=sinks[output], stderr=sinks[errors], cwd=folder)
    began = monotonic()
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return child.wait(_SECONDS_BETWEEN_LOOKS)
            if seconds is not None and monotonic() - began > seconds:
                raise LimitReached(f"{name} was stopped by the time limit of {seconds:g} s")
            if sum(each.stat().st_size for each in sinks) > _MOST_OUTPUT:
                raise LimitReached(f"{name} was stopped after it had written {_MOST_OUTPUT // MEGABYTE} MB")
    finally:
        if child.poll() is None:
            end_descendants(child.pid)
            child.kill()
            child.wait()
