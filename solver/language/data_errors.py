"""Pointing an error at the user's data, when that is where the mistake is."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from solver.base.errors import Place, PuzzleError
from solver.language.data import Datum
from solver.language.documents import is_built_in
from solver.language.rulebook import Rulebook
from solver.values.base import Value, brief, text
from solver.values.rows import RaggedRows, read_rows

_MOST_ITEMS = 200


def _is_ours(place: Place | None) -> bool:
    return place is not None and is_built_in(Path(place.file))


def _ragged_row(name: str, datum: Datum, error: RaggedRows) -> Place | None:
    """Where the row is written, if these are the rows at fault."""
    try:
        rows = read_rows(datum.value)
    except PuzzleError:
        return None
    if len(rows) != error.height:
        return None
    row = rows[error.row]
    if len({len(each) for each in rows}) == 1 and len(row) != error.length:
        return None
    return datum.row_place(name, error.row, row if isinstance(row, str) else "")


def _is_quoted(value: Value, message: str) -> bool:
    """Whether the message quotes the value, or one of its items. A short item, such as `1`, may be there by chance."""
    items = list(islice(value, _MOST_ITEMS)) if isinstance(value, tuple | dict) else []
    spellings = [spelling for item in items for spelling in (f"`{text(item)}`", brief(item)) if len(spelling) > 4]
    return any(spelling in message for spelling in (brief(value), *spellings))


def likeliest(given: Mapping[str, Datum], message: str) -> str:
    """The data that an error is about: the one that its message quotes, and failing that the first."""
    return next((name for name, each in given.items() if _is_quoted(each.value, message)), next(iter(given)))


def blame_data(error: PuzzleError, book: Rulebook, data: Mapping[str, Datum], names: frozenset[str]) -> None:
    """Points an error at the data that `names` depend on. One in a built-in rulebook is always moved to the data."""
    defaults = [need.default for need in book.needs.values()]
    given = {
        name: datum
        for name in (*book.needs, *book.given)
        if name in book.reach(names) and (datum := data.get(name)) and not any(datum is each for each in defaults)
    }
    for name, datum in given.items():
        if isinstance(error, RaggedRows) and (place := _ragged_row(name, datum, error)):
            error.mend = "give every row the same number of cells" if _is_ours(error.place) else error.mend
            error.place = place
            return
    if not _is_ours(error.place):
        elsewhere = [(name, each.place) for name, each in given.items() if each.place and error.place]
        notes = [
            f"with `{name}` as given at {at}" for name, at in elsewhere if error.place and at.file != error.place.file
        ]
        error.context += notes[:3]
    elif given and error.place:
        name = likeliest(given, error.message)
        error.context.append(
            f"while the rulebook `{Path(error.place.file).stem}` was reading "
            + " and ".join(f"`{each}`" for each in given)
        )
        error.place = given[name].place or Place(f"<{name}>", 1)


def missing_data(book: Rulebook, name: str) -> PuzzleError:
    """The error for a need that nothing gives."""
    need = book.needs[name]
    about = f" ({need.about})" if need.about else ""
    mend = f"put it under `given`, or pass `--set {name}=VALUE` to a command that takes it"
    if book.generator and (name in book.generator.varied or name in book.generator.derived):
        mend = "this file is a generator: `puzzle generate` makes puzzles from it"
    top, place = book.documents[-1], need.place
    if _is_ours(place):
        section = top.sections.get("given") or top.sections.get("rules")
        place = top.source.place(section.key) if section and not top.is_built_in else Place(f"<{name}>", 1)
    return PuzzleError(f"`{name}` is needed{about}, and nothing gives it", place, mend)
