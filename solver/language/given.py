"""Reading the two sections that hold data, `given` and `expect`, into a rulebook."""

from collections.abc import Collection

from yaml import ScalarNode

from solver import formats
from solver.base import files
from solver.base.errors import PuzzleError, suggest
from solver.language.data import read_expected, read_given, read_tile_set
from solver.language.documents import Document
from solver.language.parts import Expectation
from solver.language.rulebook import Rulebook
from solver.language.yaml.source import Entry, Source, is_empty, is_null


def read_datum(book: Rulebook, source: Source, name: str, entry: Entry) -> None:
    need, node = book.needs.get(name), entry.value
    if not (need and need.format == formats.TILE_SET and type(node) is ScalarNode and not is_null(node)):
        book.given[name] = read_given(source, name, need.type if need else "any", *entry)
        return
    book.data_files[name] = path = source.folder / node.value.replace("\\", "/")
    try:
        book.given[name] = read_tile_set(name, files.ordinary(files.shortened(path)))
    except PuzzleError as error:
        raise error.at(source.place(node)) from None


def read_expectations(book: Rulebook, top: Document, queries: Collection[str]) -> list[PuzzleError]:
    """Reads `expect` into the book, and returns its errors. `queries` includes those that could not be read."""
    source, errors = top.source, []
    for name, entry in source.entries(top.sections["expect"].value, "`expect`").items():
        if name not in queries:
            why = f"`expect` names `{name}`, and there is no such query"
            errors.append(source.error(entry.key, why, suggest(name, queries, "queries")))
        elif is_empty(entry.value):
            why, mend = f"nothing is expected of `{name}`", "give a value; one that starts with `#` needs quotes"
            errors.append(source.error(entry.key, why, mend))
        elif name in book.queries:
            book.expect[name] = Expectation(read_expected(source, entry.value), source, entry.value)
    return errors
