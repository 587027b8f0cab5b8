"""What an author wants to know of a constraint problem: whether its solution is unique, or why it has none."""

from itertools import islice

from solver.base.limits import Run
from solver.constraints.engine.problems import PropagatingSolver
from solver.constraints.model.problem import ConstraintModel
from solver.language.scope import Scope
from solver.queries.constraints import begin, each_solution, posed
from solver.values.base import Value
from solver.values.records import plain


def analyze_constraints(scope: Scope) -> dict[str, Value]:
    """Fields that JSON can carry. `unique` is None with no solution; lists that do not apply are empty."""
    run = begin("analyze")
    model = ConstraintModel(scope)
    empty = [model.label(variable) for variable, domain in enumerate(model.domains) if not domain.values]
    found = list(islice(each_solution(model, run), 2))
    pairs = enumerate(zip(*found, strict=True)) if len(found) == 2 else ()
    return {
        "variables": len(model.domains),
        "solvable": bool(found),
        "unique": len(found) == 1 if found else None,
        "differences": [
            {"variable": model.label(variable), "first": plain(first), "second": plain(second)}
            for variable, (first, second) in pairs
            if first != second
        ],
        "conflict": [] if found or empty else _conflict(model, run),
        "empty_domains": empty,
    }


def _conflict(model: ConstraintModel, run: Run) -> list[str]:
    """Constraints that have no solution together, but do if any one is left out."""
    needed = list(dict.fromkeys(condition.name for condition in model.conditions))
    for name in needed[::-1]:
        others = [each for each in needed if each != name]
        if posed(model, PropagatingSolver(run), others).getSolution() is None:
            needed = others
    return needed
