"""Loading rules once in a process, however many files or cases use them.

Files that only give data to the same rulebook share its expressions and its caches, and so its compiled code. A file is
read each time, so a change to it is always seen.
"""

import warnings
from contextlib import suppress
from copy import copy
from functools import lru_cache

from solver.base.errors import PuzzleError, PuzzleWarning
from solver.language.documents import Document, document_chain, parse_document
from solver.language.given import read_datum, read_expectations
from solver.language.loader import load_documents
from solver.language.rulebook import Rulebook
from solver.language.rulebook_checks import check_expectations

_DATA_SECTIONS = {"format", "title", "about", "rules", "given", "expect"}
_MOST_KEPT = 32
_NEEDED_BY_EVERY_FILE = ("formats", "checked_data", "mentions", "has_joint_moves")  # cached properties


@lru_cache(maxsize=_MOST_KEPT)
def _loaded(*documents: Document) -> Rulebook:
    return load_documents(list(documents))


@lru_cache(maxsize=_MOST_KEPT)
def _without_data(*documents: Document) -> Rulebook:
    """The rules that files of data share. Each gets a copy, so what all of them need is worked out first."""
    rules = load_documents([*documents, _no_data()])
    for name in _NEEDED_BY_EVERY_FILE:
        getattr(rules, name)
    return rules


@lru_cache(maxsize=1)
def _no_data() -> Document:
    return parse_document("title: ''", "<puzzle>")


def _with_data(rules: Rulebook, top: Document) -> Rulebook | None:
    """The loaded rules with this file's data. None if the file does more than give data, or has a mistake."""
    book, source, errors = copy(rules), top.source, list(top.unknown_keys)
    book.documents, book.title, book.about = [*rules.documents[:-1], top], top.text("title"), top.text("about")
    book.given, book.places, book.data_files, book.expect = dict(rules.given), dict(rules.places), {}, {}
    source.doubts.clear()
    with source.gathering(errors):
        given = source.entries(top.sections["given"].value, "`given`") if "given" in top.sections else {}
        if not given.keys() <= rules.needs.keys() - {"case"}:
            return None
        for name, entry in given.items():
            read_datum(book, source, name, entry)
            book.places[name] = source.place(entry.key)
        if "expect" in top.sections:
            errors += read_expectations(book, top, book.queries)
    book.doubts = [*rules.doubts, *source.doubts]
    return None if errors or any(check_expectations(book)) else book


def load_rulebook(top: Document) -> Rulebook:
    """The file's rules and data, with all that it builds on. Raises all its mistakes at once."""
    return load_chain(document_chain(top))


def load_chain(documents: list[Document]) -> Rulebook:
    """The same, from files that have been read, the base first."""
    top, book = documents[-1], None
    with suppress(PuzzleError):  # loading it afresh gives the best message
        if len(documents) > 1 and top.sections.keys() <= _DATA_SECTIONS:
            rules = _without_data(*documents[:-1])
            book = None if rules.data_files else _with_data(rules, top)
        elif top.is_cached and not (whole := _loaded(*documents)).data_files:
            book = whole
    book = book or load_documents(documents)
    for doubt in book.doubts:
        warnings.warn(PuzzleWarning(doubt), stacklevel=1)
    return book
