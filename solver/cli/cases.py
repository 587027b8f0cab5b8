"""Running a folder of a judge's cases, for `judge` and `export`."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from solver.base.errors import BadData, LimitReached, PuzzleError, WrongEstimate
from solver.cli import common

if TYPE_CHECKING:
    from solver.queries.judge.checker import Checker


def run_cases(
    folder: Path, output_for: Callable[[Path], str], checker: "Checker | None", figures: dict[Path, str] | None = None
) -> int:
    """`output_for` may put in `figures` what to show for a case, in place of the time that has passed."""
    from solver.queries.judge import recorded
    from solver.queries.judge.checker import UnfitChecker
    from solver.tools.suite.discovery import walk

    statuses = []
    for found in walk(folder):
        if not isinstance(found, Path):
            statuses.append(common.complain(found.verdict and found.verdict[1], common.BAD_INPUT))
        elif found.suffix.lower() in recorded.ANSWERS and not recorded.case_file(found):
            common.complain(f"warning: {found} has no .in file beside it")
        elif found.suffix.lower() == ".in":
            began = monotonic()
            try:
                complaint = _complaint(found, output_for, checker)
                status, verdict = (
                    (common.FAILED, f"wrong answer: {complaint}") if complaint else (common.ANSWERED, "ok")
                )
            except (UnfitChecker, WrongEstimate):  # no later verdict could be trusted
                raise
            except PuzzleError as error:
                status, verdict = common.complain(error, common.BAD_INPUT), _verdict_for(error, found)
            except LimitReached as error:
                status, verdict = common.STOPPED, str(error)
            statuses.append(status)
            name = found.relative_to(folder).with_suffix("").as_posix()  # names repeat between folders
            shown = (figures or {}).get(found) or f"{monotonic() - began:.2f} s"
            print(f"{name}: {verdict} ({shown})", flush=True)
    if not statuses:
        raise PuzzleError(f"there are no .in files in {folder}")
    print(f"{statuses.count(common.ANSWERED)} passed, {len(statuses) - statuses.count(common.ANSWERED)} failed")
    return common.worst(statuses)


def _verdict_for(error: PuzzleError, case: Path) -> str:
    """Says whether the case or the rules are at fault."""
    from solver.queries.judge.commands import ProgramFailed

    if isinstance(error, ProgramFailed):
        return "runtime error"
    is_in_rules = error.place and error.place.file != str(case) and not isinstance(error, BadData)
    return "error in the rulebook" if is_in_rules else "bad input"


def _complaint(case: Path, output_for: Callable[[Path], str], checker: "Checker | None") -> str | None:
    from solver.base import files
    from solver.queries.judge import recorded

    answer = recorded.answer_file(files.ordinary(case))
    if checker:
        return checker.complaint(case, answer, output_for(case))
    if answer is None:
        raise PuzzleError(f"{case} has no answer: there is no .out or .ans file beside it")
    difference = recorded.first_difference(files.read_text(answer), output_for(case))
    return difference and "line {}: expected {!r}, got {!r}".format(*difference)
