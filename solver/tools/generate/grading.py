"""One puzzle's row in the table that puts a pack in order."""

from contextlib import suppress
from math import log2
from typing import Any

from solver.base.errors import PuzzleError
from solver.base.limits import current
from solver.core.tree import Constant
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.queries import answer
from solver.queries.analysis import graph_figures
from solver.queries.budget import BudgetLimits, OverBudget
from solver.queries.instance import Instance
from solver.queries.question import Question

MOST_CHOICES = 20_000
GRAPH_COLUMNS = ("cost", "states", "best_routes", "dead_ends")
COLUMNS = (*GRAPH_COLUMNS, "solutions", "difficulty")
METHODS = {
    "states": "a player who moves at random, but never straight back, takes a best route once in 2^difficulty tries",
    "solutions": "the `constraint` engine makes 2^difficulty choices to find a solution and look for a second",
}


def is_a_level(puzzle: Instance) -> bool:
    """A puzzle with something to search."""
    return puzzle.role == "puzzle" and bool(puzzle.rulebook.state or puzzle.rulebook.variables)


def graph_row(question: Question, most_states: int) -> dict[str, Any]:
    found = graph_figures(question, most_states)
    return {column: found[column] for column in (*GRAPH_COLUMNS, "difficulty")}


def constraints_row(puzzle: Instance) -> dict[str, Any]:
    """`solutions` stops at 2. There is no difficulty with none, or beyond `MOST_CHOICES`."""
    book, outer = puzzle.rulebook, current()
    if not book.variables:
        raise PuzzleError("there is nothing to analyze: the file has no `state` and no `variables`", book.place)
    # Where the file says what tells its solutions apart, two that differ in nothing else are one.
    own = next((each.options for each in book.queries.values() if each.kind == "solutions" and not each.clauses), {})
    options = {"limit": Expression(Constant(2), book.place)} | {key: own[key] for key in own.keys() & {"distinct"}}
    query = Query("analyze", book.place, "solutions", options=options)
    with suppress(OverBudget), BudgetLimits(MOST_CHOICES, None, outer.memory_limit, lambda _: outer.check()) as limits:
        count = answer(puzzle.scope_on("constraint"), query).count
        return {"solutions": count, "difficulty": round(log2(max(limits.runs[0].visited, 1)), 1) if count else None}
    return {"solutions": answer(puzzle.scope, query).count, "difficulty": None}
