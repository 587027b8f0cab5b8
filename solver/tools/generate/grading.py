"""One puzzle's row in the table that puts a pack in order."""

from typing import Any

from solver.base.errors import PuzzleError
from solver.queries import answer
from solver.queries.analysis import graph_figures
from solver.queries.instance import Instance
from solver.queries.question import Question
from solver.queries.uniqueness import counting_query, own_query

GRAPH_COLUMNS = ("cost", "states", "best_routes", "dead_ends")
COLUMNS = (*GRAPH_COLUMNS, "solutions", "difficulty")
METHODS = {
    "states": "a player who moves at random, but never straight back, takes a best route once in 2^difficulty tries",
    "solutions": "how much a person has to look over, along a solve by the easiest steps",
}


def is_a_level(puzzle: Instance) -> bool:
    """A puzzle with something to search."""
    return puzzle.role == "puzzle" and bool(puzzle.rulebook.state or puzzle.rulebook.variables)


def graph_row(question: Question, most_states: int) -> dict[str, Any]:
    found = graph_figures(question, most_states)
    return {column: found[column] for column in (*GRAPH_COLUMNS, "difficulty")}


def constraints_row(puzzle: Instance) -> dict[str, Any]:
    """`solutions` stops at 2. Only a puzzle with one solution has a difficulty."""
    book = puzzle.rulebook
    if not book.variables:
        raise PuzzleError("there is nothing to analyze: the file has no `state` and no `variables`", book.place)
    count = answer(puzzle.scope, counting_query(book, 2)).count
    difficulty = answer(puzzle.scope, own_query(book, "explanation")).difficulty if count == 1 else None
    return {"solutions": count, "difficulty": difficulty}
