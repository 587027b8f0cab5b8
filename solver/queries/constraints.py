"""The queries on a constraint problem. Each function gives the fields of its kind of answer."""

import sys
from collections.abc import Callable
from contextlib import closing
from itertools import islice

from constraint import Problem

from solver.base.limits import reserve, ticking
from solver.constraints.engine.problems import PropagatingSolver
from solver.constraints.model.problem import ConstraintModel
from solver.language.scope import Scope
from solver.queries.constraint_engines import Engine, Values, begin, first_of, posed, searched
from solver.queries.question import Question, owning_bugs
from solver.values.base import Value, ordered
from solver.values.records import Later, Record

Fields = dict[str, Value]
_MOST_KEPT = 200_000  # values, over all solutions; a longer list is found again if it is asked for


class Solutions(Later):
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

    def find(engine: Engine) -> Values | None:
        if model.objective is None:
            return next(iter(first_of(engine, 1)), None)
        return engine.best(1 if "minimize" in options else -1)

    if (values := searched(model, question.engine, run, find)) is None:
        return {"found": False, "objective": None, "values": None}
    return {"found": True, "objective": model.score(values) if objective else None, "values": model.record(values)}


def solutions(question: Question) -> Fields:
    limit, name, distinct = question.count("limit"), question.query.name, question.query.options.get("distinct")
    run = begin(name)
    model = ConstraintModel(question.scope, local=question.local, distinct=distinct)
    model.drop_guarded_values()

    def counted(engine: Engine) -> tuple[Engine, list[Values], int]:
        with closing(engine.solutions()) as every:
            found = islice(every, None if limit is None else min(limit, sys.maxsize))
            kept = list(islice(found, None if distinct else 1 + _MOST_KEPT // (1 + len(model.domains))))
            return engine, kept, len(kept) + sum(1 for _ in found)

    engine, kept, count = searched(model, question.engine, run, counted)
    is_complete = limit is None or count < limit

    @owning_bugs()
    def first(most: int) -> tuple[Record, ...]:
        most = min(most, count)
        reserve(most * (400 + 60 * len(model.domains)), "the list of solutions")
        every = kept[:most] if most <= len(kept) else first_of(engine, most)
        return tuple(map(model.record, ticking(every)))

    fields: Fields = {
        "count": count,
        "unique": False if count > 1 else True if count and is_complete else None,
        "complete": is_complete,
        "all": Solutions(first),
    }
    if distinct:
        fields["values"] = Later(lambda: ordered(map(model.distinction, ticking(kept))))
    return fields


def problem(scope: Scope) -> Problem:
    return posed(ConstraintModel(scope), PropagatingSolver())
