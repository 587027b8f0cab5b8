"""Running a program of the user's on files."""

import os
import shlex
import shutil
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from time import monotonic

from solver.base.errors import LimitReached, PuzzleError
from solver.base.limits import MEGABYTE
from solver.base.processes import end_descendants

_SECONDS_BETWEEN_LOOKS = 0.1
_MOST_OUTPUT = 256 * MEGABYTE
_RUNNERS = {".py": "python", ".js": "node", ".rb": "ruby", ".sh": "sh", ".java": "java", ".yaml": "puzzle judge"}
_COMPILERS = {".cpp": "g++ -O2", ".cc": "g++ -O2", ".cxx": "g++ -O2", ".c": "gcc -O2", ".rs": "rustc -O"}


class ProgramFailed(PuzzleError):
    """A program stopped with an error, on input that it could read."""


def how_to_run(word: str) -> str:
    """Advice for a command that could not be started, by its first word."""
    path = Path(word)
    if os.path.isdir(word):
        return f"`{word}` is a folder; give a command, such as `./main` or `python main.py`"
    if not os.path.isfile(word):
        return "give a command that runs it, such as `./main` or `python main.py`; no shell is used"
    if runner := _RUNNERS.get(path.suffix.lower()):
        return f'`{word}` is a file; give the command that runs it, in quotes: "{runner} {shlex.quote(word)}"'
    if compiler := _COMPILERS.get(path.suffix.lower()):
        return f"`{word}` is source code; build it with `{compiler} {shlex.quote(word)} -o main`, and give `./main`"
    if not os.access(word, os.X_OK):
        return f"`{word}` is not a program; give a command, such as `python gen.py`, or make the file executable"
    if word == path.name and not shutil.which(word):
        return f"write `./{word}` for a program in this folder"
    return "a script needs a first line such as `#!/bin/sh`, or its interpreter before it in the command"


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
