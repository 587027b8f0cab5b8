"""Recorded cases: `.in` files, and the answers beside them."""

import os
import re
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from solver.base import files
from solver.base.errors import PuzzleError

ANSWERS = (".out", ".ans")
_PUZZLE_KEY = re.compile(r"""\b(rules|queries|judge|expect)["']?\s*:""")


def _beside(path: Path, suffixes: tuple[str, ...]) -> Path | None:
    spellings = (path.with_suffix(each) for suffix in suffixes for each in (suffix, suffix.upper()))
    return next(filter(os.path.isfile, spellings), None)


def answer_file(case: Path) -> Path | None:
    return _beside(case, ANSWERS)


def case_file(answer: Path) -> Path | None:
    return _beside(answer, (".in",))


def first_difference(expected: str, actual: str) -> tuple[int, str | None, str | None] | None:
    """The line, counted from 1, and its two versions. Trailing blanks and final empty lines do not count."""
    sides = ([line.rstrip() for line in side.rstrip().split("\n")] for side in (expected, actual))
    return next(((n, want, got) for n, (want, got) in enumerate(zip_longest(*sides), 1) if want != got), None)


def is_package_metadata(path: Path) -> bool:
    """Whether this is one of the YAML files of a Kattis package, and not a puzzle that has such a name."""
    if path.name in ("testdata.yaml", "test_group.yaml") or (
        path.name == "problem.yaml" and os.path.isdir(path.with_name("data"))
    ):
        with suppress(PuzzleError):
            return not _PUZZLE_KEY.search(files.read_text(files.ordinary(path)))
    return False
