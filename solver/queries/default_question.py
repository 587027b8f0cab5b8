"""Which start and goal count when a puzzle's state graph is played or analysed."""

from solver.base.errors import PuzzleError
from solver.language.parts import Query
from solver.language.scope import Scope
from solver.queries import ENGINES_FOR, bindings_of
from solver.queries.changed_puzzle import after_changes
from solver.queries.question import Question


def graph_question(scope: Scope, query: Query | None = None, engine: str = "auto") -> Question:
    """The query's start and goal. With none, the file's, or the first query's if the file has no goal."""
    book = scope.rulebook
    if query is None:
        with_goals = (each for each in book.queries.values() if book.goal is None and "goal" in each.options)
        query = next(with_goals, Query("search", book.place, "shortest"))
    elif query.traits.model != "graph":
        raise PuzzleError(f"`{query.name}` is not a query on a state graph", query.place, "name another, or none")
    if (local := next(iter(bindings_of(scope, query)), None)) is None:
        raise PuzzleError(f"the `for` of `{query.name}` gives nothing, so it has no start", query.place)
    engine = engine if engine in ("auto", *ENGINES_FOR["graph"]) else "networkx"
    return Question(*after_changes(scope, query, local), engine)
