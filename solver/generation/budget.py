"""A candidate's budget, which is counted in states or choices so that every machine and engine draws one line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import time

from solver.base.errors import LimitReached
from solver.base.limits import Run, Watch, current
from solver.language.parts import Query
from solver.language.scope import Scope
from solver.queries import answer
from solver.values.base import Value


class OverBudget(Exception):
    """Not a `LimitReached`, which would end a build that later candidates need."""


class Allowance(Watch):
    """The limits of one climb. Its `deadline` is by the calendar, since several processes share it."""

    def __init__(
        self, budget: int, deadline: float | None, memory_limit: float | None, on_progress: Callable[[Run], None]
    ) -> None:
        super().__init__(None, memory_limit, on_progress)
        self.budget, self.deadline = budget, deadline

    def check(self) -> None:
        if self.deadline is not None and time() > self.deadline:
            raise OutOfTime
        super().check()
        if any(run.visited > self.budget for run in self.runs):
            raise OverBudget


class OutOfTime(LimitReached):
    pass


@contextmanager
def budgeted() -> Iterator[None]:
    """A search that ends between two checks of the limits is held to the budget all the same."""
    watch = current()
    before = len(watch.runs)
    try:
        yield
    except (LimitReached, KeyboardInterrupt):
        del watch.runs[before:]
        raise
    finally:
        runs, watch.runs[before:] = watch.runs[before:], []
        if isinstance(watch, Allowance) and any(run.visited > watch.budget for run in runs):
            raise OverBudget


def answer_within_budget(scope: Scope, query: Query) -> Value:
    with budgeted():
        return answer(scope, query)
