"""The queries on a constraint problem. Each function gives the fields of its kind of answer."""

import sys
from collections.abc import Callable

from constraint import Problem

from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.propagation.python_constraint import PropagatingSolver
from solver.language.scope import Scope
from solver.queries.constraint_engines import SolutionFinder, Values, begin, first_of, posed, searched
from solver.queries.question import Question, owning_bugs
from solver.queries.solution_counts import SolutionCounter
from solver.values.base import Value
from solver.values.records import Lazy, Record

Fields = dict[str, Value]


class Solutions(Lazy):
    """The field `all`. `first(n)` is `all[:n]`, without the cost of the rest."""

    def __init__(self, first: Callable[[int], tuple[Record, ...]]) -> None:
        super().__init__(lambda: first(sys.maxsize))
        self.first = first


def solution(question: Question) -> Fields:
    options = question.query.options
    objective = options.get("minimize") or options.get("maximize")
    run = begin(question.query.name)
    model = ConstraintModel(question.scope, objective, question.local)
    model.drop_guarded_values()

    def find(engine: SolutionFinder) -> Values | None:
        if model.objective is None:
            return next(iter(first_of(engine, 1)), None)
        return engine.best(1 if "minimize" in options else -1)

    if (values := searched(model, question.engine, run, find)) is None:
        return {"found": False, "objective": None, "values": None}
    return {"found": True, "objective": model.score(values) if objective else None, "values": model.record(values)}


def solutions(question: Question) -> Fields:
    census = SolutionCounter(question)
    count = census.count()
    is_complete = census.limit is None or count < census.limit
    fields: Fields = {
        "count": count,
        "unique": False if count > 1 else True if count and is_complete else None,
        "complete": is_complete,
        "all": Solutions(owning_bugs()(lambda most: census.first(min(most, count)))),
    }
    if "distinct" in question.query.options:
        fields["values"] = Lazy(census.distinctions)
    return fields


def problem(scope: Scope) -> Problem:
    return posed(ConstraintModel(scope), PropagatingSolver())
