"""The queries on a constraint problem. Each function gives the fields of its kind of answer."""

import sys
from collections.abc import Callable, Collection, Iterator
from itertools import islice

from constraint import Problem

from solver.base.limits import Run, current, reserve, ticking
from solver.constraints.engine.backtracking import Solution
from solver.constraints.engine.problems import Numbering, OptimizingSolver, PropagatingSolver, new_problem
from solver.constraints.model.problem import ConstraintModel
from solver.language.scope import Scope
from solver.queries.question import Question, owning_bugs
from solver.values.base import Value
from solver.values.records import Later, Record

Fields = dict[str, Value]
_MOST_KEPT = 200_000  # values, over all solutions; a longer list is found again if it is asked for


class Solutions(Later):
    """The field `all`. `first(n)` is `all[:n]`, without the cost of the rest."""

    def __init__(self, first: Callable[[int], tuple[Record, ...]]) -> None:
        super().__init__(lambda: first(sys.maxsize))
        self.first = first


def begin(name: str) -> Run:
    return current().begin(name, "constraint", "choices")


def posed(model: ConstraintModel, solver: PropagatingSolver, names: Collection[str] | None = None) -> Problem:
    """With `names`, it has only those constraints, and a mistake in one neither raises nor rules anything out."""

    def overlooks(at: Solution) -> bool:
        model.error(at, names)  # which still raises a bug of ours
        return True

    conditions = [each.relaxed for each in model.conditions if names is None or each.name in names]
    accepts = model.accepts if names is None else overlooks
    return new_problem(Numbering(model.keys, model.domains), conditions, accepts if model.can_fail else None, solver)


def each_solution(model: ConstraintModel, run: Run) -> Iterator[list[Value]]:
    """The values of the variables, in the model's order."""
    return (list(found.values()) for found in posed(model, PropagatingSolver(run)).getSolutionIter())


def solution(question: Question) -> Fields:
    options = question.query.options
    objective = options.get("minimize") or options.get("maximize")
    run = begin(question.query.name)
    model = ConstraintModel(question.scope, objective, question.local)
    model.drop_guarded_values()
    solver = PropagatingSolver(run)
    if model.objective is not None:
        sign = 1 if "minimize" in options else -1
        solver = OptimizingSolver(model.objective, sign, lambda at: model.score(model.values(at)), run)
    if (found := posed(model, solver).getSolution()) is None:
        return {"found": False, "objective": None, "values": None}
    values = list(found.values())
    return {"found": True, "objective": model.score(values) if objective else None, "values": model.record(values)}


def solutions(question: Question) -> Fields:
    limit, name = question.count("limit"), question.query.name
    run = begin(name)
    model = ConstraintModel(question.scope)
    model.drop_guarded_values()
    found = islice(each_solution(model, run), None if limit is None else min(limit, sys.maxsize))
    kept = list(islice(found, 1 + _MOST_KEPT // (1 + len(model.domains))))
    count = len(kept) + sum(1 for _ in found)
    is_complete = limit is None or count < limit

    @owning_bugs()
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


def problem(scope: Scope) -> Problem:
    return posed(ConstraintModel(scope), PropagatingSolver())
