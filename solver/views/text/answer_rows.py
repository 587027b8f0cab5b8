"""Answers as one line of text or one row of a table, for a file of many puzzles."""

from collections.abc import Sequence

from solver.base.errors import PuzzleError
from solver.language.parts import Query
from solver.language.rulebook import Rulebook
from solver.values.base import Value
from solver.values.boards import Board
from solver.values.records import Answer, Record
from solver.views.text.answers import headline, joined_moves, value_text
from solver.views.text.plain_grids import grid_signs, separator_for

# These hold whole states or many solutions, so they have no column.
_BULKY = frozenset({"states", "final", "all", "values"})


def _fields_shown(book: Rulebook, query: Query, asked: Sequence[str]) -> list[str]:
    """The fields of a `find` query that get a column. A solution is left to a query that spells it out."""
    fields = [name for name in query.traits.fields if name not in _BULKY]
    if book.notation and query.traits.has_route:
        fields[fields.index("moves")] = book.notation
    if query.kind == "solution" and query.name not in book.reach(frozenset(asked) - {query.name}):
        fields.append("values")
    return fields


class AnswerRows:
    """The columns that some queries fill: `QUERY` for a value, and `QUERY.FIELD` for the answer of a search."""

    def __init__(self, book: Rulebook, queries: Sequence[str]) -> None:
        searches = (book.queries[name] for name in queries if book.queries[name].kind != "value")
        self._fields = {each.name: _fields_shown(book, each, queries) for each in searches if not each.clauses}
        self._written = {book.notation or "moves", "values"}  # a line has these beside its headline
        self.columns = list[str]()
        for name in queries:
            self.columns += [f"{name}.{field}" for field in self._fields[name]] if name in self._fields else [name]

    def cells(self, name: str, answer: Value) -> dict[str, int | str | None]:
        """One answer's part of a row, by column."""
        if name not in self._fields:
            return {name: _cell(answer)}
        cells = {}
        for field in self._fields[name]:
            value = getattr(answer, field, None)
            cells[f"{name}.{field}"] = joined_moves(value) if isinstance(value, tuple) else _cell(value)
        return cells

    def line(self, name: str, answer: Value) -> str:
        """One answer's part of a line."""
        if name not in self._fields:
            return f"{name}: {one_line(answer)}"
        parts = [headline(answer)]
        for field in self._fields[name]:
            if field in self._written and (value := getattr(answer, field, None)):
                parts.append(one_line(value) if field == "values" else f"{field} {_moves(value)}")
        return f"{name}: {', '.join(parts)}"


def _moves(moves: str | tuple[str, ...]) -> str:
    return moves if isinstance(moves, str) else joined_moves(moves)


def _cell(value: Value) -> int | str | None:
    return value if value is None or type(value) is int else one_line(value)


def one_line(value: Value) -> str:
    """A value with no line break in it. The rows of a grid have `/` between them."""
    if callable(value):
        raise PuzzleError("the answer is a function", mend="call it, with its arguments in parentheses")
    if isinstance(value, Answer):
        return headline(value)
    if isinstance(value, Record):
        return ", ".join(f"{name} {one_line(item)}" for name, item in value._items().items())
    if (rows := grid_signs(value)) is not None:
        return "/".join(map(separator_for(rows).join, rows))
    if type(value) is tuple and any(isinstance(item, Record | Board) for item in value):
        return "[" + "; ".join(map(one_line, value)) + "]"
    return value_text(value)
