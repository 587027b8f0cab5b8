"""What an author wants to know of a constraint problem: whether its solution is unique, or why it has none."""

from collections.abc import Mapping

from solver.base.limits import Run
from solver.engines.constraints.model.problem import ConstraintModel
from solver.language.scope import Scope
from solver.queries import answer
from solver.queries.blame import conflicting_rules
from solver.queries.constraint_engines import ENGINES, Values, begin, first_of, search_constraints
from solver.queries.uniqueness import distinction, own_query
from solver.values.base import Value
from solver.values.records import plain


def analyze_constraints(scope: Scope) -> dict[str, Value]:
    """Fields that JSON can carry. `unique` is None with no solution; lists that do not apply are empty."""
    run, engine = begin("analyze"), scope.engine if scope.engine in ENGINES else "auto"
    model = ConstraintModel(scope, distinct=distinction(scope.rulebook))
    empty = [model.label(variable) for variable, domain in enumerate(model.domains) if not domain.values]
    found = _first(model, engine, run, 2)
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
        "conflict": [] if found or empty else _conflict(model, engine, run),
        "empty_domains": empty,
    }


def for_setters(scope: Scope, verdict: Mapping[str, Value]) -> dict[str, Value]:
    """The fields that take longer than the `verdict` of `analyze_constraints`. `forced` is an answer, or None."""
    book, engine = scope.rulebook, scope.engine if scope.engine in ENGINES else "auto"
    found: dict[str, Value] = dict.fromkeys(("conflicting_clues", "culprits", "conflicting_rules", "spare_clues"), ())
    found |= dict.fromkeys(("forced", "difficulty", "guesses"))
    if verdict["unique"] is False:
        return found | {"forced": answer(scope, own_query(book, "candidates"))}
    clues = answer(scope, own_query(book, "clues"))
    if verdict["unique"]:
        solve = answer(scope, own_query(book, "explanation"))
        return found | {"spare_clues": clues.spare, "difficulty": solve.difficulty, "guesses": solve.guesses}
    if clues.conflict or verdict["empty_domains"] or not book.wordings:
        return found | {"conflicting_clues": clues.conflict, "culprits": clues.culprits}
    return found | {"conflicting_rules": tuple(conflicting_rules(scope, engine))}


def _first(model: ConstraintModel, engine: str, run: Run, most: int) -> list[Values]:
    return search_constraints(model, engine, run, lambda each: first_of(each, most))


def _conflict(model: ConstraintModel, engine: str, run: Run) -> list[str]:
    """Constraints that have no solution together, but do if any one is left out."""
    needed = list(dict.fromkeys(condition.name for condition in model.conditions))
    for name in needed[::-1]:
        others = [each for each in needed if each != name]
        if not _first(model.only(others), engine, run, 1):
            needed = others
    return needed
