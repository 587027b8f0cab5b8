"""Puzzles from puzz.link addresses, and addresses for puzzles."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from solver.base import files
from solver.base.errors import Place, PuzzleError
from solver.core.logic_builtins import clue_rows
from solver.formats import text_of
from solver.formats.puzzlink import addresses
from solver.formats.reading import FormatError
from solver.language.data import Datum, python_given
from solver.language.documents import built_in_names, find_rules, read_document
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.language.shared_rules import load_rulebook
from solver.queries.puzzle_files import FilePuzzle
from solver.values.base import text as spelled

if TYPE_CHECKING:
    from solver.language.address_section import Encoding

ADDRESS = "<address>"  # the name in errors of one that is in no file
_YAML_KEY = r"\b(?:rules|queries|needs|given|let)[\"']?:"  # a puzzle file may have any ending


@cache
def _declarations() -> dict[str, str]:
    """The text of each built-in rulebook's `address`, so that few have to be parsed to find a genre."""
    texts = {name: files.read_text(find_rules(name)) for name in built_in_names() if "/" not in name}
    return {name: text.partition("\naddress:")[2] for name, text in texts.items()}


@cache
def _built_in_for(genre: str) -> tuple[str, Rulebook] | None:
    """The built-in rulebook that declares the genre, with its name."""
    for name in (name for name, declaration in _declarations().items() if genre and genre in declaration):
        book = load_rulebook(read_document(find_rules(name)))
        if book.address and genre in book.address.genres:
            return name, book
    return None


def _rules_for(address: addresses.Address, place: Place) -> tuple[str, Rulebook]:
    if found := _built_in_for(address.genre):
        return found
    mend = "if you have a rulebook with an `address` for it, name that first: `puzzle solve RULEBOOK ADDRESS`"
    raise PuzzleError(f"there is no built-in rulebook for the genre `{address.genre}`", place, mend)


def _encoding(book: Rulebook, place: Place | None) -> "Encoding":
    if not book.address:
        raise PuzzleError(f"the rules of {book.title or book.name} have no puzz.link address", place)
    return book.address


def _data(book: Rulebook, address: addresses.Address, place: Place) -> dict[str, Datum]:
    found = _encoding(book, place).data_of(address)
    return {name: replace(python_given(name, book.needs[name].type, found[name]), place=place) for name in found}


def _member(book: Rulebook | None, link: str, number: int, title: str, place: Place) -> FilePuzzle:
    """One puzzle. If its address is faulty, it holds the error, and has the data of no rulebook."""
    try:
        address = addresses.parse(link)
        rules, book = ("", book) if book else _rules_for(address, place)
        (name, datum), *others = _data(book, address, place).items()
        return FilePuzzle(number, title, name, datum, place, others=dict(others), rules=rules)
    except FormatError as slip:
        fault = slip.at(place)
    except PuzzleError as error:
        fault = error
    return FilePuzzle(number, title, "", Datum(None), place, fault=fault)


def read_addresses(book: Rulebook | None, text: str, file: str) -> Iterator[FilePuzzle]:
    """The puzzles of a file, or none if it is not one of addresses. With no `book`, each names a built-in one."""
    if re.search(r"/p(?:\.html)?\?", text) and addresses.is_list(lines := files.lines_of(text)):
        for number, (line, link, title) in enumerate(addresses.listed(lines), 1):
            yield _member(book, link[0], number, title, Place(file, line + 1, link.start() + 1, lines[line]))


def named_addresses(source: str) -> Iterator[FilePuzzle]:
    """The puzzles of an address or a file of them, for where a rulebook is expected. Anything else has none."""
    if addresses.is_link(source):
        yield _member(None, source, 1, "", Place(ADDRESS, 1, 1, source))
    elif not source.lower().endswith((".yaml", ".yml")) and os.path.isfile(source):
        text = text_of(files.read_bytes(Path(source)))
        if not re.search(_YAML_KEY, text):
            yield from read_addresses(None, text, source)


def has_address(book: Rulebook) -> bool:
    """Whether the rules are those of a puzz.link genre, unchanged."""
    if not book.address:
        return False
    later = book.documents[book.documents.index(book.address.home) + 1 :]
    return not (later and (book.is_variant or any("constraints" in each.sections for each in later)))


def address_of(scope: Scope) -> str:
    """The puzzle's address. It is an error if that would leave out any of its rules or data."""
    from solver.formats.puzzlink.parts import Shapes, write_address
    from solver.values.shapes import space_of

    book = scope.rulebook
    encoding = _encoding(book, None)
    held = {name: part for part in encoding.parts for name in part.data}
    if not has_address(book):
        raise PuzzleError(f"this puzzle changes the rules of `{encoding.genres[0]}`, and an address cannot say so")
    for name, need in book.needs.items():
        if name not in held and need.default and scope[name] != need.default.value:
            raise PuzzleError(f"an address has no place for `{name}`", scope.data[name].place)
    data = {name: scope[name] for name in held}
    for name in (name for name, part in held.items() if part.is_grid):
        data[name] = [list(map(spelled, row)) for row in clue_rows(data[name])]
    for name in (name for name, part in held.items() if type(part) is Shapes):
        data[name] = [[point[:2] for point in space_of(((0, 0),)).shape_points(shape)] for shape in data[name]]
    try:
        return str(write_address(encoding.genres[0], encoding.parts, data))
    except FormatError as slip:
        raise PuzzleError(slip.message, scope.data[next(iter(held))].place) from None
