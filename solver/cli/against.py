"""`puzzle judge --against`: random inputs for a rulebook and a user's program."""

from itertools import count
from pathlib import Path

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError
from solver.cli import common
from solver.queries.judge.stress_test import Difference, StressTest

_MOST_SHOWN = 20  # lines of an input
_LONGEST_LINE = 400


def run_against(test: StressTest, tries: int, folder: Path) -> int:
    """Saves in the folder the smallest input on which the two differ."""
    smallest: Difference | None = None
    met, unanswered = set[int](), 0
    with common.progress_bar(tries, "inputs") as show:
        for seed in range(1, tries + 1):
            show(seed - 1)
            try:
                given = test.input_for(seed)
                if hash(given) in met or (smallest and len(given) >= len(smallest.given)):
                    continue
                met.add(hash(given))
                smallest = test.difference(given, f"<input {seed}>") or smallest
            except LimitReached as limit:
                unanswered += 1
                common.complain(f"warning: the input of seed {seed} was skipped: {limit}")
            except (KeyboardInterrupt, PuzzleError) as error:
                if not smallest:
                    raise
                if isinstance(error, PuzzleError):
                    common.complain(error)
                break  # what has been found must not be lost
    if smallest:
        return _report(test.shrunk(smallest), folder)
    if len(met) == 1 < tries:
        common.complain("warning: every seed gave the same input; the generator gets the seed as its last argument")
    print(f"no difference on {len(met) - unanswered:,} different inputs")
    return common.STOPPED if unanswered == len(met) else common.ANSWERED


def _report(found: Difference, folder: Path) -> int:
    case = _saved(found, folder)
    print(_clipped(found.complaint))
    print(f"saved as {case}, with the rulebook's answer beside it:")
    lines = [_clipped(each) for each in found.given.splitlines()]
    print("\n".join(lines if len(lines) <= _MOST_SHOWN else [*lines[:_MOST_SHOWN], "..."]))
    return common.FAILED


def _clipped(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "..."


def _saved(found: Difference, folder: Path) -> Path:
    """Writes the case under the first free name, unless it is there already."""
    files.make_folder(folder)
    for number in count(1):
        case, answer = (folder / f"differs-{number}{suffix}" for suffix in (".in", ".out"))
        if not case.exists() and not answer.exists():
            files.write(case, found.given)
            files.write(answer, found.expected)
            break
        if case.is_file() and answer.is_file() and (files.read_text(case), files.read_text(answer)) == found[:2]:
            break
    return case
