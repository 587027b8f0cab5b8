"""Turning data that is written in a community format into the plain rows that rules read."""

from collections.abc import Callable
from dataclasses import replace

from solver import formats
from solver.base.errors import Place, PuzzleError
from solver.formats.puzzlink import addresses
from solver.formats.reading import FormatError, Reading
from solver.language.data import Datum, Remarks, python_given
from solver.language.data_checks import allowed_signs
from solver.language.scope import Scope
from solver.values.rows import Doubtful, read_rows


def datum_of(reading: Reading, place_of: Callable[[int], Place]) -> Datum:
    """A reading as data that can be sent to a worker. Its errors are raised only on use, as it may be replaced."""
    places = tuple(map(place_of, reading.lines))
    doubts = tuple(each.at(place_of(each.line)) for each in reading.doubts)
    fault = reading.fault.at(place_of(reading.fault.line)) if reading.fault else None
    assumes = {name: datum_of(each, place_of) for name, each in reading.assumes.items()}
    remarks = Remarks(reading.implies, assumes, doubts, fault)
    return Datum("\n".join(reading.rows) + "\n", None, places[0], row_places=places.__getitem__, remarks=remarks)


def with_formats_applied(scope: Scope) -> Scope:
    """Normalises all data that has a `format`. It starts from the data as written, so it can be applied again."""
    book = scope.rulebook
    if not book.formats:
        return scope
    written = {name: datum.written for name, datum in scope.data.items() if datum.written}
    plain, changes = scope.with_data(written) if written else scope, {}
    for name in book.formats:
        if datum := plain.data.get(name):
            if normalized := _from_address(plain, name, datum) or _normalized(plain, name, datum):
                datum = changes[name] = normalized
            changes |= _implied(plain, name, datum)
    return plain.with_data(changes) if changes else plain


def _from_address(scope: Scope, name: str, datum: Datum) -> Datum | None:
    """The data of this name, if a puzz.link address was given for it. The address implies the rest of its data."""
    book, link = scope.rulebook, datum.value
    if not (book.address and isinstance(link, str) and addresses.is_address(link)):
        return None
    if not any(name in part.data for part in book.address.parts):
        return None
    try:
        found = book.address.data_of(addresses.parse(link := link.strip()))
    except FormatError as slip:
        return replace(datum, remarks=Remarks({}, {}, (), slip.at(datum.row_place(name, 0, link))), written=datum)
    values = {each: python_given(each, book.needs[each].type, found[each]).value for each in found}
    implies = {each: (value,) for each, value in values.items() if each != name}
    return Datum(values[name], place=datum.place, remarks=Remarks(implies, {}, (), None), written=datum)


def _normalized(scope: Scope, name: str, datum: Datum) -> Datum | None:
    book = scope.rulebook
    if datum.remarks or book.is_variant:
        return None
    if not isinstance(datum.value, str | tuple) or isinstance(datum.value, Doubtful):
        return None
    reader = formats.reader(book.formats[name])
    if book.is_extended and getattr(reader, "REPLACES_SIGNS", False):
        return None
    written = read_rows(datum.value)
    rows = [row for row in written if isinstance(row, str)]
    if not rows or len(rows) < len(written) or not (reading := formats.read_typed(book.formats[name], rows)):
        return None
    if reading.rows == rows and not (reading.doubts or reading.implies):
        return None
    if separator := getattr(reader, "SEPARATOR", None):
        signs = (each for each, used in book.checked_data.items() if each.of == name and scope.data.keys() >= {*used})
        if any(separator in allowed_signs(scope, each) for each in signs):
            return None
    normalized = datum_of(reading, lambda y: datum.row_place(name, y, rows[y]))
    return replace(normalized, place=datum.place or normalized.place, written=datum)


def _implied(scope: Scope, name: str, datum: Datum) -> dict[str, Datum]:
    """Other data that a puzzle's drawing implies. It replaces a default; a given value that differs is an error."""
    if not datum.remarks:
        return {}
    found, needs = {}, scope.rulebook.needs
    for other, assumed in datum.remarks.assumes.items():
        if other in needs and (given := scope.data.get(other)) is needs[other].default:
            found[other] = replace(assumed, written=given)
    for other, values in datum.remarks.implies.items():
        need, given = needs.get(other), scope.data.get(other)
        if need and (given is None or given.is_implied):
            found[other] = Datum(values[0], place=datum.place, is_implied=True)
            continue
        if not (need and given) or given.value in values:
            continue
        if given is need.default and len(values) == 1:
            found[other] = Datum(values[0], written=given)
            continue
        why = f"as `{name}` is drawn, `{other}` is {' or '.join(map(str, values))}, and not {given.value}"
        fault = PuzzleError(why, datum.place, f"give `{other}: {values[0]}`, or redraw it")
        found[name] = replace(datum, remarks=Remarks({}, {}, (), fault), written=datum.written or datum)
    return found
