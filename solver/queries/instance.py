"""A rulebook with its data: what the commands, the suite and `Puzzle` all work on."""

import os
from collections.abc import Iterable
from copy import copy
from pathlib import Path
from typing import Any

from solver.base import files
from solver.base.errors import PuzzleError, suggest
from solver.base.limits import ResourceLimits
from solver.engines.graphs.states import State
from solver.formats import text_of
from solver.formats.puzzlink.addresses import is_address
from solver.language.data import Datum, python_given, read_setting
from solver.language.data_checks import apply_checks
from solver.language.data_errors import missing_data
from solver.language.data_formats import with_formats_applied
from solver.language.documents import find_rules, parse_document, read_document
from solver.language.parts import Expectation, Query
from solver.language.rulebook import ENGINE, EVALUATOR, Rulebook
from solver.language.scope import Scope
from solver.language.shared_rules import load_rulebook
from solver.queries import ENGINES, addresses, answer, puzzle_files
from solver.queries.given_start import start_locals, with_given_start


class Instance:
    def __init__(self, scope: Scope, expectations: dict[str, Expectation]) -> None:
        self.scope = scope
        self.rulebook = scope.rulebook
        self.title = self.rulebook.title
        self.expectations = expectations
        self.listed_in: str | None = None  # the file of addresses that was named in place of these rules
        self.fault: PuzzleError | None = None  # of the address that was to give its data
        self._scopes = {scope.engine: scope}
        self._is_checked = not (self.rulebook.checks or self.rulebook.formats)

    @classmethod
    def of(cls, rulebook: Rulebook) -> "Instance":
        return cls(with_formats_applied(Scope(rulebook, answer)), rulebook.expect)

    @property
    def queries(self) -> tuple[str, ...]:
        return tuple(self.rulebook.queries)

    @property
    def role(self) -> str:
        """`generator`, `judge`, `rulebook` if its data is left open, or else `puzzle`."""
        book = self.rulebook
        if book.generator:
            return "generator"
        if book.judge:
            return "judge"
        is_open = book.needs.keys() - self.scope.data.keys() and "given" not in book.documents[-1].sections
        return "rulebook" if is_open else "puzzle"

    def given(self, /, **data: Any) -> "Instance":
        return self.with_data({name: self._datum(name, data[name]) for name in data})

    def _datum(self, name: str, value: Any) -> Datum:
        wanted = self.type_of(name)
        if hasattr(value, "__fspath__") and puzzle_files.takes_a_file(self.scope, name, wanted):
            with ResourceLimits():
                return puzzle_files.datum_in(self.scope, name, wanted, Path(value))
        return python_given(name, wanted, value)

    def with_settings(self, settings: Iterable[str]) -> "Instance":
        """A copy with data from the command line, each as NAME=VALUE or NAME=FILE."""
        data = {}
        for setting in settings:
            if self.listed_in:
                raise PuzzleError("`--set` needs a rulebook", mend=f"name one before {self.listed_in}")
            name, equals, value = setting.partition("=")
            if not equals:
                raise PuzzleError(f"`--set` takes NAME=VALUE, not {setting!r}")
            wanted = self.type_of(name)
            if puzzle_files.takes_a_file(self.scope, name, wanted) and puzzle_files.names_a_file(value):
                data[name] = puzzle_files.datum_in(self.scope, name, wanted, Path(value))
            else:
                data[name] = read_setting(name, wanted, value)
        return self.with_data(data) if data else self

    def with_member(self, member: puzzle_files.FilePuzzle) -> "Instance":
        """One puzzle of a collection, under these rules unless it has its own."""
        found = (load(member.rules) if member.rules else self).with_data(member.data)
        found.title, found.fault = member.heading, member.fault
        return found

    def members_in(self, content: bytes, file: str) -> list[puzzle_files.FilePuzzle]:
        """The puzzles of a file: addresses, or else in the rulebook's format."""
        listed = addresses.read_addresses(None if self.listed_in else self.rulebook, text_of(content), file)
        return list(listed) or puzzle_files.read_collection(self.scope, content, file)

    def address(self) -> str:
        with ResourceLimits():
            self.check()
            return addresses.address_of(self.scope)

    def check_address(self) -> None:
        """Raises if the puzzle was to come from an address that could not be read."""
        if self.fault:
            raise copy(self.fault)

    def check(self) -> None:
        """Raises if the data fails the rulebook's checks, and gives their warnings once."""
        self.check_address()
        if not self._is_checked:
            apply_checks(self.scope)
            self._is_checked = True

    def ask(
        self, query: str, *, engine: str = "auto", time_limit: float | None = None, memory_limit: float | None = None
    ) -> Any:
        self.query(query)
        with ResourceLimits(time_limit, memory_limit):
            self.check()
            scope = self.scope_on(engine)
            try:
                return scope[query]
            except PuzzleError:
                book = self.rulebook
                for name in book.needs:  # data that is missing is the first thing to mend, and may well be the cause
                    if name not in scope.data and name in book.reach(frozenset([query])):
                        raise missing_data(book, name) from None
                raise

    def ask_from(self, state: State, name: str, engine: str = "auto") -> Any:
        """The answer to a query on the state graph, with this state in place of its start."""
        book, query = self.rulebook, self.query(name)
        if query.traits.model != "graph":
            raise PuzzleError(f"`{name}` is not a query on a state graph, so it has no start", query.place)
        self.check()
        return answer(self.scope_on(engine), with_given_start(book, query), start_locals(book, state))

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
        found = Instance(with_formats_applied(self.scope.with_data(data)), {})
        found.fault = self.fault
        return found

    def own_data(self, as_written: bool = False) -> dict[str, Datum]:
        """The data that differs from the file's, and unless `as_written`, what a format changed or implied."""
        book = self.rulebook
        data = {name: (as_written and datum.written) or datum for name, datum in self.scope.data.items()}
        usual = {name: need.default for name, need in book.needs.items()} | book.given
        return {name: data[name] for name, datum in usual.items() if name in data and data[name] != datum}

    def scope_on(self, engine: str) -> Scope:
        """The scope whose queries are answered by this engine."""
        if engine not in ENGINES:
            raise PuzzleError(f"`{engine}` is not an engine", mend=suggest(engine, ENGINES, "engines"))
        if engine not in self._scopes:
            self._scopes[engine] = self.scope.with_data(dict.fromkeys((ENGINE, EVALUATOR), Datum(engine)))
        return self._scopes[engine]


def load(source: str | os.PathLike[str]) -> Instance:
    """From a file, a built-in name or an address. A file of addresses gives the rules of the first, with no data."""
    if not isinstance(source, str | os.PathLike):
        raise PuzzleError(f"`load` takes a path, a rulebook's name or a mapping, not {type(source).__name__}")
    is_name = isinstance(source, str) and not source.lower().endswith((".yaml", ".yml")) and not os.path.isfile(source)
    with ResourceLimits():
        if opened := _from_addresses(os.fspath(source)):
            return opened
        return Instance.of(load_rulebook(read_document(find_rules(str(source)) if is_name else Path(source))))


def _from_addresses(source: str) -> Instance | None:
    listed = addresses.named_addresses(source)
    if not (first := next(listed, None)):
        return None
    if first.fault:  # one that is faulty does not cost the rest of its file
        first = next((each for each in listed if not each.fault), first)
    if first.fault:
        raise first.fault
    rules = load(first.rules)
    if is_address(source):
        return rules.with_data(first.data)
    rules.listed_in = source
    return rules


def loads(text: str, name: str = "<text>") -> Instance:
    if not isinstance(text, str):
        raise PuzzleError(f"`loads` takes text, not {type(text).__name__}", None, "`load` takes a path or a mapping")
    with ResourceLimits():
        return Instance.of(load_rulebook(parse_document(files.as_decoded(text), name)))
