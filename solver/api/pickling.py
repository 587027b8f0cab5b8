"""A puzzle as it is pickled: the text of its files and its own data. Answers and compiled code are left behind."""

import os
import warnings
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.base.limits import ResourceLimits
from solver.language.data import Datum
from solver.language.documents import Document, built_in_folder, document_of, parse_document, read_document
from solver.language.shared_rules import load_chain
from solver.queries.instance import Instance


class _File(NamedTuple):
    """A built-in rulebook has no text, and its name is its path among the others."""

    name: str
    path: str | None = None
    text: str | None = None

    @classmethod
    def of(cls, document: Document) -> "_File":
        path = document.path and Path(os.path.abspath(document.path))
        if path and path == document.path and document.is_built_in:
            return cls(path.relative_to(built_in_folder()).as_posix())
        return cls(document.source.name, str(path) if path else None, document.source.text)

    def document(self) -> Document:
        if self.text is None:
            return read_document(built_in_folder() / self.name)
        return document_of(self.text, self.name, Path(self.path)) if self.path else parse_document(self.text, self.name)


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


@lru_cache(maxsize=8)
def _loaded(files: tuple[_File, ...]) -> Instance:
    """Puzzles that are sent to a worker one by one share their rules, and so their compiled code."""
    with warnings.catch_warnings(action="ignore"):  # they were given when the files were first loaded
        return Instance.of(load_chain([file.document() for file in files]))
