"""The solutions of a constraint puzzle, which its page carries in place of a solver."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from solver.base.errors import LimitReached
from solver.core.tree import Constant, apply
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.scope import Scope
from solver.queries import ask, bindings_of
from solver.queries.question import Question
from solver.queries.solution_counts import SolutionCounter
from solver.targets.page.levels import Limits
from solver.values.base import Dict, Value
from solver.views.scene.pieces import values_by_cell
from solver.views.scene.scenes import Values
from solver.views.svg.inferred_figures import domains

_MOST_SOLUTIONS, _MOST_VALUES = 2000, 200_000
_GUESSES = 20


@dataclass
class KnownSolutions:
    """Where there is an objective, only the best count. `aim` says so to the player."""

    scope: Scope
    found: Sequence[Values]
    is_complete: bool
    aim: str = ""
    objective: dict[str, Expression] = field(default_factory=dict)  # by its key


def solutions_of(scope: Scope, limits: Limits) -> KnownSolutions:
    """The solutions of the first query that asks for any."""
    book = scope.rulebook
    asking = (each for each in book.queries.values() if each.kind in ("solution", "solutions") and not each.changes)
    query = next(asking, Query("solution", book.place, "solution"))
    local = next(iter(bindings_of(scope, query)), {})
    question = Question(scope, query, local, "auto")
    with limits():
        first = ask(replace(question, query=replace(query, kind="solution")))
    if not first.found:
        return KnownSolutions(scope, [], True)
    known = KnownSolutions(scope, [first.values._items()], False)
    for key, words in (("minimize", "least"), ("maximize", "most")):
        if objective := query.options.get(key):
            known.objective[key] = objective
            known.aim = f"The {words} that can be reached is {first.objective:,}. Reach it."
            if objective.locals:
                return known
            question = replace(question, scope=_held_to(scope, objective, first.objective))
    size = sum(max(len(domains(scope, name)), 1) for name in book.variables)
    most = max(2, min(_MOST_SOLUTIONS, _MOST_VALUES // size))
    options = {"limit": Expression(Constant(most + 1), query.place)}  # without `distinct`: a player may find any
    try:
        with limits():
            counter = SolutionCounter(
                replace(question, query=Query(query.name, query.place, "solutions", options=options))
            )
            found = [each._items() for each in counter.first(most + 1)]
    except LimitReached:
        return known
    return replace(known, found=found[:most], is_complete=len(found) <= most)


def guesses(scope: Scope) -> list[Values]:
    """Values at random. They stand in for solutions where there is none, so that the puzzle is set like any other."""
    chance, every = Random(0), {name: domains(scope, name) for name in scope.rulebook.variables}

    def guess(family: dict[Value, Sequence[Value]]) -> Value:
        chosen = Dict({index: chance.choice(values) for index, values in family.items() if values})
        if chosen and not values_by_cell(chosen) and values_by_cell(one := Dict([chance.choice([*chosen.items()])])):
            return one  # words at random do not cross
        return chosen.get(None, chosen) if None in family else chosen

    return [{name: guess(family) for name, family in every.items()} for _ in range(_GUESSES)]


def _held_to(scope: Scope, objective: Expression, best: int) -> Scope:
    book = scope.rulebook
    is_best = Expression(apply("==", objective.core, Constant(best)), objective.place)
    return scope.under(replace(book, constraints={**book.constraints, "the objective": is_best}))
