"""Giving an export's `shortest` queries what the planner can derive without the input."""

from solver.core import types
from solver.core.typed import Literal, Primitive, Typed, convert, state_function
from solver.core.types import INT, NULL, TEXT, Type
from solver.engines.native.query_typing import RulebookTyper, shortest_from_both_ends, shortest_from_the_start
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.scope import Scope
from solver.queries.planning import derived_ahead
from solver.targets.export.judges import megabytes_of, queries_of_judge, seconds_of
from solver.targets.export.packed_numbers import packed

_ENTRIES_A_SECOND = 5_000_000  # of the judge's time. Filling them takes about a fifth of it.
_ENTRIES_A_MEGABYTE = 250_000


class DerivedSearches:
    """Studies each query once, however often the rules are typed."""

    def __init__(self, scope: Scope) -> None:
        book = scope.rulebook
        assert book.judge
        self.used: dict[Query, bool] = {}  # for each query that gains: whether it is an estimate, or else a far end
        read = {*book.judge.first, *book.judge.read, "case"}
        entries = int(min(seconds_of(book) * _ENTRIES_A_SECOND, megabytes_of(book) * _ENTRIES_A_MEGABYTE))
        queries = [each for each in queries_of_judge(book) if each.kind == "shortest"]
        studied = {query: derived_ahead(scope, query, read, entries) for query in queries}
        self.obstacles = {query: why for query, why in studied.items() if isinstance(why, str)}
        self._derived = {query: found for query, found in studied.items() if not isinstance(found, str)}
        self._packed = {query: packed(found.numbers) for query, found in self._derived.items()}

    def forget(self) -> None:
        """Goes without, since the file has no room for it."""
        self.obstacles |= dict.fromkeys(self._derived, "the file has no room for what the planner derives")
        self._derived, self.used = {}, {}

    def shortest(self, typer: RulebookTyper, query: Query, question: Typed) -> tuple[Typed, str, list[Typed]] | None:
        """As `RulebookTyper.shortest`, or None if there is nothing for this query."""
        found = self._derived.get(query)
        if not found or not all(_is_alike(typer.state[name], its) for name, its in found.types.items()):
            return None
        gaps = len(typer.gaps)
        fits = typer.condition(typer.book.lowered(Expression(found.fits, query.place)), {})
        codes = convert(typer.expression(Expression(found.codes, query.place), {}), types.list_of(INT))
        if len(typer.gaps) > gaps:
            del typer.gaps[gaps:]
            return None
        self.used[query], number = found.is_estimate, list(self._derived).index(query)
        given = Literal(TEXT, self._packed[query]), state_function("fits", fits), state_function("codes", codes)
        if found.is_estimate:
            guided = Primitive(NULL, f"with_derived_tables<{number}>", (question, *given))
            return guided, shortest_from_the_start(query, True), []
        return question, shortest_from_both_ends(query, False), [Primitive(NULL, f"derived_far_end<{number}>", given)]


def _is_alike(own: Type, stand_in: Type) -> bool:
    """Whether equal values of the two types behave alike. A cell and a pair do not, nor do 1 and true."""
    return not types.holds(types.join(own, stand_in), "union")
