"""A rulebook with its data: what the commands, the suite and `Puzzle` all work on."""

import os
from pathlib import Path
from typing import Any

from solver.base import files
from solver.base.errors import PuzzleError, suggest
from solver.base.limits import Watch
from solver.language.data import Datum, python_given
from solver.language.documents import find_rules, parse_document, read_document
from solver.language.loader import load_rulebook
from solver.language.parts import Expectation, Query
from solver.language.rulebook import ENGINE, EVALUATOR, Rulebook
from solver.language.scope import Scope
from solver.queries import ENGINES, answer


class Instance:
    def __init__(self, scope: Scope, expectations: dict[str, Expectation]) -> None:
        self.scope = scope
        self.rulebook = scope.rulebook
        self.expectations = expectations
        self._scopes = {scope.engine: scope}

    @classmethod
    def of(cls, rulebook: Rulebook) -> "Instance":
        return cls(Scope(rulebook, answer), rulebook.expect)

    @property
    def title(self) -> str:
        return self.rulebook.title

    @property
    def queries(self) -> tuple[str, ...]:
        return tuple(self.rulebook.queries)

    def given(self, /, **data: Any) -> "Instance":
        return self.with_data({name: python_given(name, self.type_of(name), data[name]) for name in data})

    def ask(
        self, query: str, *, engine: str = "auto", time_limit: float | None = None, memory_limit: float | None = None
    ) -> Any:
        self.query(query)
        with Watch(time_limit, memory_limit):
            return self.scope_on(engine)[query]

    def query(self, name: str) -> Query:
        book = self.rulebook
        if name not in book.queries:
            raise PuzzleError(f"{book.name} has no query `{name}`", mend=suggest(name, book.queries, "queries"))
        return book.queries[name]

    def type_of(self, name: str) -> str:
        """The type that `needs` declares for a name of data."""
        book = self.rulebook
        if name not in book.needs and name not in book.given:
            takes = [each for each in book.needs | book.given if not each.startswith("_")]
            raise PuzzleError(f"{book.name} takes no data named `{name}`", mend=suggest(name, takes, "names"))
        return book.needs[name].type if name in book.needs else "any"

    def with_data(self, data: dict[str, Datum]) -> "Instance":
        return Instance(self.scope.with_data(data), {})

    def scope_on(self, engine: str) -> Scope:
        """The scope whose queries are answered by this engine."""
        if engine not in ENGINES:
            raise PuzzleError(f"`{engine}` is not an engine", mend=suggest(engine, ENGINES, "engines"))
        if engine not in self._scopes:
            self._scopes[engine] = self.scope.with_data(dict.fromkeys((ENGINE, EVALUATOR), Datum(engine)))
        return self._scopes[engine]


def load(source: str | os.PathLike[str]) -> Instance:
    if not isinstance(source, str | os.PathLike):
        raise PuzzleError(f"`load` takes a path or a rulebook's name, not {type(source).__name__}")
    is_name = isinstance(source, str) and not source.lower().endswith((".yaml", ".yml")) and not os.path.isfile(source)
    with Watch():
        return Instance.of(load_rulebook(read_document(find_rules(str(source)) if is_name else Path(source))))


def loads(text: str) -> Instance:
    if not isinstance(text, str):
        raise PuzzleError(f"`loads` takes text, not {type(text).__name__}")
    with Watch():
        return Instance.of(load_rulebook(parse_document(files.plain_line_ends(text.removeprefix("\ufeff")), "<text>")))
