"""A query with `with` or `without` is an ordinary query, asked of another puzzle."""

from dataclasses import replace

from solver.base.errors import PuzzleError
from solver.core.tree import Local
from solver.language.caches import per_rulebook
from solver.language.data import Datum, python_given
from solver.language.data_checks import apply_checks
from solver.language.data_formats import with_formats_applied
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.rulebook import Rulebook
from solver.language.scope import Locals, Scope
from solver.values.base import Value
from solver.values.boards import Board

# These are computed before the change, so that `within: route.cost` and `moves: route.moves` mean the real route.
_BEFORE = ("within", "length", "moves", "steps", "limit", "modulo")


def computed_datum(book: Rulebook, name: str, value: Value) -> Datum:
    """An expression's value as data. It has no folder, since a computed path must not open a file."""
    wanted = book.needs[name].type if name in book.needs else "any"
    if wanted == "path":
        raise PuzzleError(f"`{name}` is a path, which cannot be computed", mend="write it under `given`")
    if isinstance(value, Board) and wanted == "rows":
        value = value._plain()
    return Datum(python_given(name, wanted, value).value)


def after_changes(scope: Scope, query: Query, local: Locals) -> tuple[Scope, Query, Locals]:
    """The changed puzzle, and the same query with no changes left to make."""
    if (changes := query.changes) is None:
        return scope, query, local
    book, data = scope.rulebook, {}
    for name, expression in changes.data.items():
        try:
            data[name] = computed_datum(book, name, scope.evaluate(expression, local))
        except PuzzleError as error:
            raise error.at(expression.place) from None
    before = {f"{key}#0": scope.evaluate(each, local) for key, each in query.options.items() if key in _BEFORE}
    if data:
        # What the drawing of the old data implied, such as a layout of hexagons, holds for the new.
        settled = {name: replace(datum, written=None) for name, datum in scope.data.items() if datum.written}
        apply_checks(scope := with_formats_applied(scope.with_data(settled | data)))
    if changes.dropped:
        scope = scope.under(_without(book, frozenset(changes.dropped)))
    return scope, _without_changes(book, query), {**local, **before}


@per_rulebook
def _without_changes(book: Rulebook, query: Query) -> Query:
    known = {name: Expression(Local(f"{name}#0"), each.place) for name, each in query.options.items()}
    options = {name: known[name] if name in _BEFORE else each for name, each in query.options.items()}
    return replace(query, options=options, changes=None)


@per_rulebook
def _without(book: Rulebook, dropped: frozenset[str]) -> Rulebook:
    moves = {name: each for name, each in book.moves.items() if name not in dropped}
    constraints = {name: each for name, each in book.constraints.items() if name not in dropped}
    return replace(book, moves=moves, constraints=constraints, backward=book.backward if moves == book.moves else {})
