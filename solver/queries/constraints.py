"""The queries on a constraint problem. Each function gives the fields of its kind of answer."""

import sys
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from solver.base.limits import Run, current, reserve, ticking
from solver.constraints.engine.backtracking import Backtracking, Solution
from solver.constraints.engine.optimum import optimum
from solver.constraints.engine.propagation import propagators
from solver.constraints.model.problem import ConstraintModel
from solver.language.scope import Scope
from solver.queries.question import Question
from solver.values.base import Value
from solver.values.records import Later, Record

if TYPE_CHECKING:
    import constraint

Fields = dict[str, Value]
_MOST_KEPT = 200_000  # values, over all solutions; a longer list is found again if it is asked for


class Solutions(Later):
    """The field `all`. `first(n)` is `all[:n]`, without the cost of the rest."""

    def __init__(self, first: Callable[[int], tuple[Record, ...]]) -> None:
        super().__init__(lambda: first(sys.maxsize))
        self.first = first


def begin(name: str) -> Run:
    return current().begin(name, "constraint", "choices")


def _sizes(model: ConstraintModel) -> list[int]:
    return [len(domain.values) for domain in model.domains]


def candidates(model: ConstraintModel, run: Run, names: Collection[str] | None = None) -> Iterator[Solution]:
    """The assignments that no condition rules out; with `names`, no condition of those constraints."""
    conditions = [each.relaxed for each in model.conditions if names is None or each.name in names]
    return Backtracking(_sizes(model), propagators(conditions), run).solutions()


def each_solution(model: ConstraintModel, run: Run) -> Iterator[Solution]:
    return filter(model.accepts, candidates(model, run))


def solution(question: Question) -> Fields:
    options = question.query.options
    objective = options.get("minimize") or options.get("maximize")
    run = begin(question.query.name)
    model = ConstraintModel(question.scope, objective, question.local)
    model.drop_guarded_values()
    if model.objective is None:
        found = next(each_solution(model, run), None)
    else:
        conditions, sign = [each.relaxed for each in model.conditions], 1 if "minimize" in options else -1

        def score(at: Solution) -> int | None:
            return model.score(at) if model.accepts(at) else None

        found = optimum(_sizes(model), conditions, model.objective, sign, score, run)
    if found is None:
        return {"found": False, "objective": None, "values": None}
    return {"found": True, "objective": model.score(found) if objective else None, "values": model.record(found)}


def solutions(question: Question) -> Fields:
    limit, name = question.count("limit"), question.query.name
    run = begin(name)
    model = ConstraintModel(question.scope)
    model.drop_guarded_values()
    found = islice(each_solution(model, run), None if limit is None else min(limit, sys.maxsize))
    kept = list(islice(found, 1 + _MOST_KEPT // (1 + len(model.domains))))
    count = len(kept) + sum(1 for _ in found)
    is_complete = limit is None or count < limit

    def first(most: int) -> tuple[Record, ...]:
        most = min(most, count)
        reserve(most * (400 + 60 * len(model.domains)), "the list of solutions")
        every = kept if most <= len(kept) else each_solution(model, begin(name))
        return tuple(map(model.record, ticking(islice(every, most))))

    return {
        "count": count,
        "unique": False if count > 1 else True if count and is_complete else None,
        "complete": is_complete,
        "all": Solutions(first),
    }


def problem(scope: Scope) -> "constraint.Problem":
    from solver.constraints.engine.problems import Numbering, new_problem

    model = ConstraintModel(scope)
    conditions = [each.relaxed for each in model.conditions]
    return new_problem(Numbering(model.keys, model.domains), conditions, model.accepts if model.can_fail else None)
