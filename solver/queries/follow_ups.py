"""What a setter wants to see beside a test for uniqueness that has failed. It is left out unless it comes quickly."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from solver.base.errors import LimitReached, PuzzleError
from solver.base.limits import ResourceLimits, current
from solver.queries.blame import Blame
from solver.queries.candidates import Candidates
from solver.queries.kinds.candidates import candidates_of
from solver.values.records import Answer

T = TypeVar("T")
_SECONDS_FOR_CANDIDATES, _SECONDS_FOR_CONFLICT = 3, 20


def _within(seconds: float, work: Callable[[], T]) -> T | None:
    outer = current()
    with (
        suppress(LimitReached, PuzzleError),
        ResourceLimits(min(seconds, outer.time_limit or seconds), outer.memory_limit, outer.on_progress),
    ):
        return work()
    return None


def candidates_behind(answer: Answer) -> Candidates | None:
    """For a `solutions` query that stopped at its limit, after more than one."""
    question = answer._question
    if answer.count < 2 or answer.complete:
        return None
    return _within(_SECONDS_FOR_CANDIDATES, lambda: candidates_of(question))


def conflict_behind(answer: Answer) -> Blame | None:
    """For a query that has found that there is no solution, if some clues are to blame."""

    def with_conflict() -> Blame | None:
        blame = Blame(answer._question.scope)
        return blame if blame.conflict else None

    return _within(_SECONDS_FOR_CONFLICT, with_conflict)
