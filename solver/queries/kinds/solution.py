"""The `solution` query: one solution of the constraints, or the best."""

from solver.engines.constraints.model.problem import ConstraintModel
from solver.queries.constraint_engines import SolutionFinder, Values, begin, first_of, search_constraints
from solver.queries.question import Fields, Question


def fields(question: Question) -> Fields:
    options = question.query.options
    objective = options.get("minimize") or options.get("maximize")
    run = begin(question.query.name)
    model = ConstraintModel(question.scope, objective, question.local)
    model.drop_guarded_values()

    def find(engine: SolutionFinder) -> Values | None:
        if model.objective is None:
            return next(iter(first_of(engine, 1)), None)
        return engine.best(1 if "minimize" in options else -1)

    if (values := search_constraints(model, question.engine, run, find)) is None:
        return {"found": False, "objective": None, "values": None}
    return {"found": True, "objective": model.score(values) if objective else None, "values": model.record(values)}
