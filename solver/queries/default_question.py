"""Which start and goal count when a puzzle's state graph is played or analysed."""

from solver.base.errors import PuzzleError
from solver.core.tree import Constant
from solver.language.aims import HURRIES
from solver.language.caches import per_rulebook
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.query_kinds import KINDS
from solver.language.rulebook import Rulebook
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


def played_query(book: Rulebook) -> Query | None:
    """The first query that a player can try to answer. Where dice are thrown, one that minds them comes first."""
    played = [each for each in book.queries.values() if each.traits.is_played and not each.changes]
    averages = [each for each in played if each.traits.gives_reals and book.has_chance and not book.game]
    return next(iter(averages + played), None)


@per_rulebook
def valued_query(book: Rulebook, query: Query) -> Query | None:
    """The query that tells the best choice, for a player of this one. It is None if a shortest route does.

    A player cannot pick the throws, so with any `chance` it is never a query for a route.
    """
    kind = query.kind
    if book.has_chance and not query.traits.gives_reals:
        has_goal = bool(book.goal) or "goal" in query.options
        kind = "chance" if has_goal and kind != "best" else "expected"
    if not KINDS[kind].is_valued:
        return None
    options = {name: each for name, each in query.options.items() if name in KINDS[kind].options and name != "modulo"}
    if KINDS[kind].gives_reals:
        options[HURRIES] = Expression(Constant(True), query.place)
    return Query(query.name, query.place, kind, options=options, start=query.start)
