"""The `solution` query: one solution of the constraints, a preferred one, or the best."""

from collections.abc import Callable

from solver.base.errors import PuzzleError
from solver.base.limits import Run
from solver.engines.constraints.model.problem import ConstraintModel
from solver.queries.constraint_engines import SolutionFinder, Values, begin, first_of, search_constraints
from solver.queries.question import Fields, Question


def fields(question: Question) -> Fields:
    options = question.query.options
    objective = options.get("minimize") or options.get("maximize")
    run = begin(question.query.name)
    model = ConstraintModel(question.scope, objective or options.get("prefer"), question.local)
    model.drop_guarded_values()

    def find(engine: SolutionFinder) -> Values | None:
        if objective is None or model.objective is None:
            return next(iter(first_of(engine, 1)), None)
        return engine.best(1 if "minimize" in options else -1)

    if "prefer" in options and model.objective and model.objective.variables:
        values = _preferred(question, model, run, find)
    else:
        values = search_constraints(model, question.engine, run, find)
    if values is None:
        return {"found": False, "objective": None, "values": None}
    return {"found": True, "objective": model.score(values) if objective else None, "values": model.record(values)}


def _preferred(
    question: Question, model: ConstraintModel, run: Run, find: Callable[[SolutionFinder], Values | None]
) -> Values | None:
    """A solution for which `prefer` is great. If the best values do not soon lead to one, any engine may find one."""
    from solver.engines.constraints.propagation.improvement import PreferringSearch

    if not (model.objective and model.objective.span):
        why = "`prefer` must be a whole number, whatever values the variables have"
        raise PuzzleError(why, question.query.options["prefer"].place, "mend it, or use `maximize`")
    sizes, conditions = [len(domain.values) for domain in model.domains], [each.relaxed for each in model.conditions]
    search = PreferringSearch(sizes, conditions, model.objective, model.accepts, run)
    if question.engine == "cpsat" or (start := search.first()) is None:
        if (values := search_constraints(model, question.engine, run, find)) is None:
            return None
        start = tuple(domain.values.index(value) for domain, value in zip(model.domains, values, strict=True))
    return model.values(search.improved(start))
