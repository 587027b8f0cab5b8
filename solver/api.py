"""The Python interface, which the command line goes through too."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from solver import files
from solver.errors import PuzzleError, suggest
from solver.language.data import Datum, python_given
from solver.language.documents import find_rules, parse_document, read_document
from solver.language.loader import load_rulebook
from solver.language.parts import Expectation, Query
from solver.language.rulebook import ENGINE, Rulebook
from solver.language.scope import Scope
from solver.limits import Watch
from solver.queries import ENGINES, answer

if TYPE_CHECKING:
    import constraint
    import networkx


class Puzzle:
    """Checked rules with their data, from `load` or `loads`. Each answer is computed once and kept.

    Members that start with `_` are for the rest of this package, not for users.
    """

    def __init__(self, scope: Scope, expectations: dict[str, Expectation]) -> None:
        self._scope = scope
        self._rulebook = scope.rulebook
        self._expectations = expectations
        self._scopes = {scope.engine: scope}

    @property
    def title(self) -> str:
        return self._rulebook.title

    @property
    def queries(self) -> tuple[str, ...]:
        """The names that `ask` takes."""
        return tuple(self._rulebook.queries)

    def given(self, /, **data: Any) -> "Puzzle":
        """The same rules with other data, and with no `expect`."""
        return self._with_data({name: python_given(name, self._type_of(name), data[name]) for name in data})

    def ask(
        self, query: str, *, engine: str = "auto", time_limit: float | None = None, memory_limit: float | None = None
    ) -> Any:
        """A query's answer. Limits are in seconds and megabytes; passing one raises `LimitReached`."""
        self._query(query)
        with Watch(time_limit, memory_limit):
            return self._scope_on(engine)[query]

    def graph(
        self, *, time_limit: float | None = None, memory_limit: float | None = None
    ) -> "networkx.MultiDiGraph[Any]":
        """Every reachable state. Edges have a `label` and a `cost`; nodes are marked `start` and `goal`."""
        from solver.model.graph import state_graph
        from solver.model.states import StateSpace

        with Watch(time_limit, memory_limit):
            return state_graph(StateSpace(self._scope))

    def problem(self) -> "constraint.Problem":
        """A new python-constraint problem with the file's variables and constraints."""
        from solver.queries.constraints import problem

        with Watch():
            return problem(self._scope)

    def _query(self, name: str) -> Query:
        book = self._rulebook
        if name not in book.queries:
            raise PuzzleError(f"{book.name} has no query `{name}`", mend=suggest(name, book.queries, "queries"))
        return book.queries[name]

    def _type_of(self, name: str) -> str:
        book = self._rulebook
        if name not in book.needs and name not in book.given:
            takes = [each for each in book.needs | book.given if not each.startswith("_")]
            raise PuzzleError(f"{book.name} takes no data named `{name}`", mend=suggest(name, takes, "names"))
        return book.needs[name].type if name in book.needs else "any"

    def _with_data(self, data: dict[str, Datum]) -> "Puzzle":
        return Puzzle(self._scope.with_data(data), {})

    def _scope_on(self, engine: str) -> Scope:
        if engine not in ENGINES:
            raise PuzzleError(f"`{engine}` is not an engine", mend=suggest(engine, ENGINES, "engines"))
        if engine not in self._scopes:
            self._scopes[engine] = self._scope.with_data({ENGINE: Datum(engine)})
        return self._scopes[engine]

    def _repr_html_(self) -> str | None:
        from solver.views.notebook import puzzle_html

        return puzzle_html(self)

    def __repr__(self) -> str:
        return f"<Puzzle {self.title or self._rulebook.name!r}>"


def load(source: str | os.PathLike[str]) -> Puzzle:
    """A puzzle from a file's path or a built-in rulebook's name."""
    if not isinstance(source, str | os.PathLike):
        raise PuzzleError(f"`load` takes a path or a rulebook's name, not {type(source).__name__}")
    is_name = isinstance(source, str) and not source.lower().endswith((".yaml", ".yml")) and not os.path.isfile(source)
    with Watch():
        return _puzzle(load_rulebook(read_document(find_rules(str(source)) if is_name else Path(source))))


def loads(text: str) -> Puzzle:
    """A puzzle from YAML text. The paths that it names start from the working folder."""
    if not isinstance(text, str):
        raise PuzzleError(f"`loads` takes text, not {type(text).__name__}")
    with Watch():
        return _puzzle(load_rulebook(parse_document(files.plain_line_ends(text.removeprefix("\ufeff")), "<text>")))


def _puzzle(rulebook: Rulebook) -> Puzzle:
    return Puzzle(Scope(rulebook, answer), rulebook.expect)
