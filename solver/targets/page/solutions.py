"""A few solutions of a constraint puzzle. The first is printed, and they all show what its picture is like."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from solver.base.errors import LimitReached
from solver.core.tree import Constant, apply
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.queries import ask, bindings_of
from solver.queries.question import Question
from solver.queries.solution_counts import SolutionCounter
from solver.queries.uniqueness import counting_query, distinction
from solver.targets.page.judge_compiling import wordings_of
from solver.targets.page.levels import Limits
from solver.targets.page.variables import Variable, random_places, values_of
from solver.values.base import Dict, Value
from solver.views.scene.pieces import values_by_cell
from solver.views.scene.scenes import Values

_MOST_SAMPLES = 20


@dataclass
class Samples:
    """Where there is an objective, only the `best` count. `aim` says so to the player."""

    found: Sequence[Values]
    is_complete: bool
    best: int | None = None
    aim: str = ""


def solving_query(book: Rulebook) -> Query:
    """The first query that asks for a solution."""
    asking = (each for each in book.queries.values() if each.kind in ("solution", "solutions") and not each.changes)
    return next(asking, Query("solution", book.place, "solution"))


def solving_question(scope: Scope) -> Question:
    query = solving_query(scope.rulebook)
    return Question(scope, query, next(iter(bindings_of(scope, query)), {}), "auto")


def for_players(scope: Scope) -> Scope:
    """The puzzle without the constraints that only break symmetry."""
    book = scope.rulebook
    constraints = {name: book.constraints[name] for name in wordings_of(book)}
    return scope if constraints == book.constraints else scope.under(replace(book, constraints=constraints))


def samples_of(question: Question, limits: Limits) -> Samples:
    query = question.query
    with limits():
        first = ask(replace(question, query=replace(query, kind="solution")))
    if not first.found:
        return Samples([], True)
    known, scope = Samples([first.values._items()], False), for_players(question.scope)
    for key, words in (("minimize", "least"), ("maximize", "most")):
        if objective := query.options.get(key):
            known.best = first.objective
            known.aim = f"The {words} that can be reached is {first.objective:,}. Reach it."
            if objective.locals:
                return known
            scope = _held_to(scope, objective, first.objective)
    options = {"limit": Expression(Constant(_MOST_SAMPLES), query.place)}  # without `distinct`: a player may find any
    counting = replace(question, scope=scope, query=Query(query.name, query.place, "solutions", options=options))
    try:
        with limits():
            found = [each._items() for each in SolutionCounter(counting).first(_MOST_SAMPLES)]
    except LimitReached:
        return known
    return replace(known, found=[*known.found, *found], is_complete=len(found) < _MOST_SAMPLES)


def unordered_family(book: Rulebook) -> str | None:
    """The family whose order the file ignores when it counts solutions, by `distinct: set(NAME.values())`."""
    distinct = distinction(book)
    written = re.fullmatch(r"set\((\w+)\.values\(\)\)", distinct.text.strip()) if distinct else None
    return written[1] if written else None


def has_one_distinct_solution(question: Question, limits: Limits) -> bool:
    scope = for_players(question.scope)
    try:
        with limits():
            return SolutionCounter(replace(question, scope=scope, query=counting_query(scope.rulebook, 2))).count() == 1
    except LimitReached:
        return False


def guesses(book: Rulebook, variables: Sequence[Variable]) -> list[Values]:
    """Values at random. They stand in for solutions where there is none, so that the puzzle is set like any other."""

    def drawable(family: Value, turn: int) -> Value:
        if isinstance(family, dict) and family and not values_by_cell(family):
            one = Dict([[*family.items()][turn % len(family)]])
            return one if values_by_cell(one) else family  # words at random do not cross
        return family

    possible, found = [each for each in variables if each.domain], list[Values]()
    for turn, places in enumerate(islice(random_places(possible), _MOST_SAMPLES)):
        values = values_of(book.variables, possible, [v.domain[at] for v, at in zip(possible, places, strict=True)])
        found.append({name: drawable(family, turn) for name, family in values.items()})
    return found


def _held_to(scope: Scope, objective: Expression, best: int) -> Scope:
    book = scope.rulebook
    is_best = Expression(apply("==", objective.core, Constant(best)), objective.place)
    return scope.under(replace(book, constraints={**book.constraints, "the objective": is_best}))
