"""A file of puzzles in a community format, and data that comes from a file of its own."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from solver import formats
from solver.base import files
from solver.base.errors import Place, PuzzleError, counted, suggest
from solver.base.limits import ticking
from solver.core.numerals import typed
from solver.language.data import Datum, python_given, read_setting, read_tile_set
from solver.language.data_formats import datum_of
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope

_ENDINGS = (".txt", ".xsb", ".sok", ".slc", ".sdm", ".sdk", ".ss", ".xd", ".puz", ".ipuz", ".non", ".xml", ".csv")


@dataclass(frozen=True)
class FilePuzzle:
    """One puzzle of a collection, as plain data that can be sent to a worker."""

    number: int  # from 1
    title: str
    name: str  # of the data that it gives
    datum: Datum
    place: Place
    known: dict[str, int | bool] = field(default_factory=dict)
    solutions: tuple[tuple[Place, str], ...] = ()
    filled_in: Datum | None = None  # a recorded solution, as data with nothing left to fill in
    false_claims: tuple[tuple[Place, str], ...] = ()
    others: dict[str, Datum] = field(default_factory=dict)  # an address may give more than one name
    rules: str = ""  # the built-in rulebook for an address, if the user named none
    fault: PuzzleError | None = None  # of an address that gives no data

    @property
    def data(self) -> dict[str, Datum]:
        return {} if self.fault else {self.name: self.datum, **self.others}

    @property
    def has_claims(self) -> bool:
        return bool(self.known or self.solutions or self.filled_in or self.false_claims)

    @property
    def heading(self) -> str:
        title = "".join(c if c.isprintable() else " " for c in self.title)  # a terminal would obey the others
        return f"puzzle {self.number}" if title in ("", str(self.number)) else f"puzzle {self.number}: {title}"


def _is_rows(datum: Datum | None) -> bool:
    return datum is not None and isinstance(datum.value, str) and "\n" in datum.value


def _data_of_a_puzzle(scope: Scope) -> str:
    book = scope.rulebook
    rows = [name for name, need in book.needs.items() if need.type == "rows"]
    lacking = [name for name in rows if name not in scope.data]
    blocks = [name for name, datum in book.given.items() if name not in book.needs and _is_rows(datum)]
    optional = {name for name, need in book.needs.items() if need.default and need.default.value is None}
    formatted = [name for name in book.formats if name not in optional] or [*book.formats]
    if len(choices := formatted or lacking or rows[:1] or blocks) == 1:
        return choices[0]
    if choices:
        why = f"a file of puzzles could give {' or '.join(f'`{name}`' for name in choices)}"
        raise PuzzleError(why, book.place, "under `needs`, give just one of them a `format`, such as `grids`")
    mend = "run it with `puzzle judge`" if book.judge else "declare the data under `needs`, such as `map: rows`"
    raise PuzzleError("these rules take no rows, so they cannot read a file of puzzles", book.place, mend)


def _members(book: Rulebook, name: str, content: bytes, file: str) -> Iterator[FilePuzzle]:
    lines, readings = formats.read_file(book.formats.get(name, "grids"), content, file)

    @cache
    def place_of(line: int) -> Place:
        return Place(file, line + 1, 1, lines[line])

    for number, reading in enumerate(ticking(readings), 1):
        member = FilePuzzle(number, reading.title, name, datum_of(reading, place_of), place_of(reading.lines[0]))
        if not book.is_variant:  # what the file records holds for the usual rules
            saved = tuple((place_of(line), moves) for line, moves in reading.solutions if book.notation)
            filled_in = datum_of(reading.filled_in, place_of) if reading.filled_in else None
            wrong = tuple((place_of(each.line), each.message) for each in reading.false_claims)
            member = replace(member, known=reading.known, solutions=saved, filled_in=filled_in, false_claims=wrong)
        yield member


def read_collection(scope: Scope, content: bytes, file: str, name: str | None = None) -> list[FilePuzzle]:
    """The puzzles of a file, as data for `name`, or for the need that takes a puzzle."""
    book, name = scope.rulebook, name or _data_of_a_puzzle(scope)
    if not (members := list(_members(book, name, content, file))):
        files.decode(content, file)  # it raises if the encoding is the cause
        why = f"there are no puzzles in this file, read in the format `{book.formats.get(name, 'grids')}`"
        raise PuzzleError(why, Place(file, 1))
    return members


def pick(members: list[FilePuzzle], wanted: str) -> FilePuzzle:
    """The puzzle with this number in the file, or else with this title."""
    if wanted.isascii() and wanted.isdigit() and len(wanted) < 12 and 0 < int(wanted) <= len(members):
        return members[int(wanted) - 1]
    found = [each for each in members if each.title.casefold() == wanted.casefold()]
    if len(found) == 1:
        return found[0]
    if found:
        numbers = ", ".join(str(each.number) for each in found[:10])
        raise PuzzleError(f"{len(found):,} puzzles have the title {wanted!r}", mend=f"pick one by number: {numbers}")
    mend = None if wanted.isdigit() else suggest(wanted, {each.title for each in members[:1000]})
    why = f"there is no puzzle {wanted!r}: {members[0].place.file} has {counted(len(members), 'puzzle')}"
    raise PuzzleError(why, mend=mend or "give its number, from 1, or its title")


def takes_a_file(scope: Scope, name: str, wanted: str) -> bool:
    """Whether a file given for this data is read. For text, paths and word lists, its name is the value."""
    return wanted in ("rows", "list", "map") or (wanted == "any" and _is_rows(scope.data.get(name)))


def names_a_file(value: str) -> bool:
    """Whether the value names a file. One with a usual ending does even if missing, so a typo is no map."""
    return "\n" not in value and (files.is_file(value) or value.lower().endswith(_ENDINGS))


def datum_in(scope: Scope, name: str, wanted: str, path: Path) -> Datum:
    """The contents of a file, for a name that `takes_a_file`."""
    need, is_yaml = scope.rulebook.needs.get(name), path.suffix.lower() in (".yaml", ".yml", ".json")
    if need and need.format == formats.TILE_SET and not is_yaml:
        return read_tile_set(name, path)
    if wanted not in ("list", "map"):
        return _only_puzzle(read_collection(scope, files.read_bytes(path), str(path), name))
    text, file = files.read_text(path), str(path)
    if wanted == "list" and not is_yaml and not text.lstrip().startswith(("[", "- ")):
        items = [typed(line.strip()) for line in ticking(files.lines_of(text)) if line.strip()]
        return replace(python_given(name, wanted, items), place=Place(file, 1))
    return read_setting(name, wanted, text, file)


def _only_puzzle(members: list[FilePuzzle]) -> Datum:
    first, *others = members
    if others:
        why = f"`{first.name}` takes one puzzle, and this file has {len(others) + 1:,}"
        raise PuzzleError(why, others[0].place, "name the file after the rulebook, with no `--set`, to answer them all")
    return first.datum
