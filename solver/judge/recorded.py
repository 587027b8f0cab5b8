"""Recorded cases: `.in` files, and the answers beside them."""

import shlex
import subprocess
import tempfile
from itertools import zip_longest
from pathlib import Path

from solver.base.errors import PuzzleError


def answer_file(case: Path) -> Path:
    for suffix in (".out", ".ans"):
        if case.with_suffix(suffix).is_file():
            return case.with_suffix(suffix)
    raise PuzzleError(f"{case} has no answer: there is no .out or .ans file beside it")


def first_difference(expected: str, actual: str) -> tuple[int, str | None, str | None] | None:
    """The line, counted from 1, and its two versions. Trailing blanks and final empty lines do not count."""
    sides = ([line.rstrip() for line in side.rstrip().split("\n")] for side in (expected, actual))
    return next(((n, want, got) for n, (want, got) in enumerate(zip_longest(*sides), 1) if want != got), None)


def checker_complaint(checker: str, case: Path, expected: Path, actual: str) -> str | None:
    """Runs `checker input expected actual`. None if it accepts, else what it said."""
    with tempfile.TemporaryDirectory() as folder:
        (output := Path(folder, "actual.out")).write_text(actual, encoding="utf-8", errors="backslashreplace")
        try:
            program, *options = shlex.split(checker) or [checker]
            command = [program, *options, str(case), str(expected), str(output)]
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        except (OSError, ValueError) as error:
            raise PuzzleError(f"cannot run the checker `{checker}`: {error}") from None
    said = (done.stdout + done.stderr).decode(errors="replace").strip()
    return (said or f"the checker gave status {done.returncode}") if done.returncode else None
