"""Counting and listing the solutions of a constraint problem.

Compiled code counts where it wins: when solutions are many, and when a query is asked of many small problems. It finds
them in an order of its own, and whether it is ready in time is chance. So it supplies a solution only if that is the
only one, and any list comes from the other engines.
"""

import sys
from collections.abc import Callable
from contextlib import closing
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from solver.base.limits import current, reserve, ticking
from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.interface import SimpleEngine
from solver.engines.native.engine import NativeEngine
from solver.language.caches import per_rulebook
from solver.language.parts import Query
from solver.language.rulebook import Rulebook
from solver.queries.budget import BudgetLimits
from solver.queries.constraint_engines import (
    ENGINES,
    SolutionFinder,
    Values,
    begin,
    count_as_cover,
    first_of,
    search_constraints,
)
from solver.queries.question import Question
from solver.queries.scheduler import first_answer
from solver.values.base import Value, ordered
from solver.values.records import Record

if TYPE_CHECKING:
    from solver.engines.native.program import NativeJob, Program

_MANY = 2000  # solutions
_AMPLE_BUDGET = 200_000  # choices; compiled code gives up long before
_MOST_KEPT = 200_000  # values, over all solutions; a longer list is found again if it is asked for


@dataclass
class _History:
    """How a query has fared on other data."""

    was_small: bool = False  # Python answered with no need of CP-SAT
    tries: int = 0  # in compiled code
    answers: int = 0

    @property
    def favours_compiling(self) -> bool:
        return self.was_small and self.tries <= 1 + 4 * self.answers


@per_rulebook
def _history_of(book: Rulebook, query: Query) -> _History:
    return _History()


def _suits_budget(limit: int | None) -> bool:
    """Whether a generator's budget lets compiled code count. It must not answer what the others would be stopped at."""
    limits = current()
    return not isinstance(limits, BudgetLimits) or (limits.budget >= _AMPLE_BUDGET and limit is not None and limit <= 2)


class _Listing(NamedTuple):
    engine: SolutionFinder
    kept: list[Values]
    size: int
    is_counted: bool = False  # the engine has counted all that the query asks for, and listed none


class SolutionCounter:
    def __init__(self, question: Question) -> None:
        self.limit = question.count("limit")
        self._question = question
        self._distinct = question.query.options.get("distinct")
        self._may_compile = not self._distinct and question.engine not in ENGINES and _suits_budget(self.limit)
        self._history = _history_of(question.scope.rulebook, question.query)
        self._run = begin(question.query.name)
        self._most = min(sys.maxsize if self.limit is None else self.limit, sys.maxsize)
        self._only: Callable[[], tuple[Record, ...]] | None = None  # reads the one solution that compiled code found

    @cached_property
    def _model(self) -> ConstraintModel:
        model = ConstraintModel(self._question.scope, local=self._question.local, distinct=self._distinct)
        model.drop_guarded_values()
        return model

    def _listing(self, most: int) -> _Listing:
        def listed(engine: SolutionFinder) -> _Listing:
            if self._most > _MANY and (count := engine.count(self.limit)) is not None:
                return _Listing(engine, [], count, is_counted=True)
            with closing(engine.solutions()) as every:
                found = islice(every, most)
                kept = list(islice(found, None if self._distinct else 1 + _MOST_KEPT // (1 + len(self._model.domains))))
                return _Listing(engine, kept, len(kept) + sum(1 for _ in found))

        return search_constraints(self._model, self._question.engine, self._run, listed, self._most > _MANY)

    @cached_property
    def _sample(self) -> _Listing:
        """The first solutions. Its engine sets the order of every list, whichever engine does the counting."""
        found = self._listing(min(self._most, _MANY) if self._may_compile else self._most)
        self._history.was_small |= self._run.engine == "constraint"
        return found

    @property
    def _is_sample_whole(self) -> bool:
        sample = self._sample
        return not self._may_compile or sample.is_counted or sample.size < _MANY or sample.size == self._most

    @property
    def has_sample(self) -> bool:
        return "_sample" in vars(self)

    def count(self) -> int:
        question, run = self._question, self._run
        is_asked_for = question.engine == "native"
        if not (self._may_compile and (is_asked_for or self._history.favours_compiling)):
            if self._is_sample_whole:
                return self._sample.size
            if (count := count_as_cover(self._model, run, self.limit)) is not None:
                self._run = copy(run)
                return count
        native = NativeEngine(question.scope.rulebook, question.query, run, self._job, self._natively)
        count = first_answer([SimpleEngine(run.engine, self._count_in_python), native], run, question.engine)
        self._run = copy(run)  # a list that is made later is no part of this run
        return count

    def _count_in_python(self) -> int:
        return (self._sample if self._is_sample_whole else self._listing(self._most)).size

    def _job(self) -> "NativeJob":
        from solver.engines.native.counting import counting_job

        return counting_job(self._question.scope, self._question.query, self._question.local)

    def _natively(self, job: "NativeJob", program: "Program") -> int:
        from solver.engines.native.counting import counted

        self._history.tries += 1
        count, some = counted(job, program, self._run)
        self._history.answers += 1
        self._only = cache(some) if count == 1 < self._most else None
        return count

    def first(self, most: int) -> tuple[Record, ...]:
        if not most:
            return ()
        if self._only:
            return self._only()
        reserve(most * (400 + 60 * len(self._model.domains)), "the list of solutions")
        return tuple(map(self._model.record, ticking(self._first_values(most))))

    def _first_values(self, most: int) -> list[Values]:
        sample = self._sample
        return sample.kept[:most] if most <= len(sample.kept) else first_of(sample.engine, most)

    def distinctions(self) -> Value:
        reserve(self._sample.size * (400 + 60 * len(self._model.domains)), "the list of values")
        return ordered(map(self._model.distinction, ticking(self._first_values(self._sample.size))))
