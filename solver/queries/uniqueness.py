"""Whether a constraint puzzle has one solution, as its own file tells solutions apart."""

from solver.core.tree import Constant
from solver.language.caches import per_rulebook
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.rulebook import Rulebook


def distinction(book: Rulebook) -> Expression | None:
    """The `distinct` of the file's first `solutions` query. Two solutions that agree in it are one."""
    counting = (each for each in book.queries.values() if each.kind == "solutions" and not each.clauses)
    return next((each.options.get("distinct") for each in counting), None)


@per_rulebook
def counting_query(book: Rulebook, limit: int) -> Query:
    """Counts the solutions up to a limit. It is kept, so that many uses of it come to run compiled."""
    options = {"limit": Expression(Constant(limit), book.place)}
    if limit > 1 and (distinct := distinction(book)):
        options["distinct"] = distinct
    return Query("analyze", book.place, "solutions", options=options)


def own_query(book: Rulebook, kind: str) -> Query:
    """A query that a command asks, and that the file need not have."""
    return Query(kind, book.place, kind)
