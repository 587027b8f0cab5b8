"""A candidate's budget. It is counted in states or choices, so that it is the same on every machine.

The engines for graphs all visit the same states. Those for constraints count their choices each in its own way, but
they take their turns in a fixed order.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import time

from solver.base.errors import LimitReached, PuzzleError
from solver.base.limits import ResourceLimits, Run, current
from solver.language.data import Datum
from solver.language.parts import Query
from solver.language.rulebook import ENGINE
from solver.language.scope import Scope
from solver.queries import answer
from solver.values.base import Value


class OverBudget(Exception):
    """The budget is spent. This is no `LimitReached`, which would stop a build that later candidates need."""


class OutOfTime(LimitReached):
    pass


class _Metered(Run):
    """A run that enforces the budget. Every engine reports its count by the end, so the result is deterministic."""

    def __init__(self, allowance: "BudgetLimits", budget: int, query: str, engine: str, unit: str) -> None:
        self._allowance, self._budget = allowance, budget
        super().__init__(query, engine, unit)

    def __setattr__(self, name: str, value: Value) -> None:
        if name == "visited" and value > self._budget:
            if self.engine != "native":
                raise OverBudget
            # not raised here: compiled code also reports as it exits, perhaps for Ctrl-C
            self._allowance.is_spent = True
        self.__dict__[name] = value


class BudgetLimits(ResourceLimits):
    """Holds each search to the budget. The `deadline` is wall-clock time, since several processes may share it."""

    def __init__(
        self, budget: int, deadline: float | None, memory_limit: float | None, on_progress: Callable[[Run], None]
    ) -> None:
        super().__init__(None, memory_limit, on_progress)
        self.budget = self.choices = budget
        self.is_spent = False
        self._deadline = deadline

    def begin(self, query: str, engine: str, unit: str = "states") -> Run:
        """Starts a metered run. Of a generator's many runs, only the first and the last are kept."""
        self.runs[1:] = [_Metered(self, self.choices if unit == "choices" else self.budget, query, engine, unit)]
        return self.runs[-1]

    def check(self) -> None:
        if self._deadline is not None and time() > self._deadline:
            raise OutOfTime
        super().check()
        if self.is_spent:
            raise OverBudget


@contextmanager
def at_most(choices: int) -> Iterator[None]:
    """Lowers the budget for searches on constraints, if there is a budget."""
    if not isinstance(limits := current(), BudgetLimits):
        yield
        return
    limits.choices = min(choices, limits.budget)
    try:
        yield
    finally:
        limits.choices = limits.budget


def answer_within_budget(scope: Scope, query: Query) -> Value:
    """Answers a query, or raises `OverBudget` if the limits in force have a budget and it passes that."""
    if query.traits.model == "constraints" and scope.engine != "auto":
        scope = scope.with_data({ENGINE: Datum("auto")})  # the levels must not depend on the engine
    if not isinstance(limits := current(), BudgetLimits):
        return answer(scope, query)
    try:
        try:
            found = answer(scope, query)
        except PuzzleError:
            if not limits.is_spent:  # or else Python would have stopped before it met the error
                raise
        if limits.is_spent:
            raise OverBudget
        return found
    finally:
        limits.is_spent = False
