"""A puzzle as it is pickled: the text of its files and its own data. Answers and compiled code are left behind."""

import warnings
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from solver.base.errors import LimitReached, PuzzleError
from solver.base.limits import ResourceLimits
from solver.language.data import Datum
from solver.language.documents import Document, built_in_folder, document_of, parse_document, read_document
from solver.language.shared_rules import load_chain
from solver.queries import ask
from solver.queries.given_start import with_given_start
from solver.queries.instance import Instance
from solver.queries.question import Question
from solver.values.base import Value
from solver.values.records import Answer, Record, plain
from solver.views import notebook

_SECONDS_TO_REDRAW = 5


class _File(NamedTuple):
    """A built-in rulebook has no text, and its name is its path among the others."""

    name: str
    text: str | None = None
    folder: str = ""  # where its paths start from
    file_name: str = ""  # empty if it was loaded from text

    @classmethod
    def of(cls, document: Document) -> "_File":
        path, source = document.path, document.source
        if path and path.is_relative_to(built_in_folder()) and document.is_built_in:
            return cls(path.relative_to(built_in_folder()).as_posix())
        return cls(source.name, source.text, str(source.folder), path.name if path else "")

    def document(self) -> Document:
        if self.text is None:
            return read_document(built_in_folder() / self.name)
        if self.file_name:
            return document_of(self.text, self.name, Path(self.folder, self.file_name))
        return parse_document(self.text, self.name, folder=Path(self.folder))


class PickledPuzzle(NamedTuple):
    files: tuple[_File, ...]
    data: dict[str, Datum]
    title: str
    has_expectations: bool
    fault: PuzzleError | None = None

    @classmethod
    def of(cls, puzzle: Instance) -> "PickledPuzzle":
        files = tuple(map(_File.of, puzzle.rulebook.documents))
        return cls(files, puzzle.own_data(as_written=True), puzzle.title, bool(puzzle.expectations), puzzle.fault)

    def opened(self) -> Instance:
        with ResourceLimits():
            rules = _loaded(self.files)
            puzzle = rules.with_data(self.data)
        puzzle.title, puzzle.fault = self.title, self.fault
        puzzle.expectations = rules.expectations if self.has_expectations else {}
        return puzzle


class PickledQuestion(NamedTuple):
    """What it takes to draw an answer. Most answers are never drawn, so the rules are loaded only for one that is."""

    puzzle: PickledPuzzle
    query: str
    has_given_start: bool
    local: dict[str, Value]
    engine: str

    def html(self, fields: dict[str, Value]) -> str | None:
        try:
            with ResourceLimits(_SECONDS_TO_REDRAW):
                answer = self._drawable(fields)
        except (PuzzleError, LimitReached):  # such as a word list that is not on this machine
            return None
        return notebook.answer_html(answer) if answer else None

    def _drawable(self, fields: dict[str, Value]) -> Answer | None:
        scope = self.puzzle.opened().scope
        book, query = scope.rulebook, scope.rulebook.queries[self.query]
        if query.traits.model == "graph":
            query = with_given_start(book, query) if self.has_given_start else query
            return Answer(fields, Question(scope, query, self.local, self.engine))
        # The other pictures show what an engine found beside the fields, so it has to find that again.
        again: Answer = ask(Question(scope, query, self.local, self.engine))
        return again if plain(again) == plain(Record(fields)) else None


def pickled_picture(answer: Answer) -> PickledQuestion | str | None:
    """How to draw the answer later or, if its question cannot be made again from a query's name, the picture itself."""
    question = answer._question
    book, query = question.scope.rulebook, question.query
    own = book.queries.get(query.name)
    if not own or query not in (own, with_given_start(book, own)) or any(map(callable, question.local.values())):
        return notebook.answer_html(answer)
    puzzle = PickledPuzzle.of(Instance(question.scope, {}))
    return PickledQuestion(puzzle, query.name, query is not own, dict(question.local), question.engine)


@lru_cache(maxsize=8)
def _loaded(files: tuple[_File, ...]) -> Instance:
    """Puzzles that are sent to a worker one by one share their rules, and so their compiled code."""
    with warnings.catch_warnings(action="ignore"):  # they were given when the files were first loaded
        return Instance.of(load_chain([file.document() for file in files]))
