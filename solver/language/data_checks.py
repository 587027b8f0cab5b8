"""Applying a rulebook's `checks` to its data."""

import re
import warnings
from collections.abc import Iterator, Sequence
from operator import is_
from pathlib import Path

from solver.base.errors import Place, PuzzleError, PuzzleWarning, describe
from solver.base.limits import ticking
from solver.core.logic_builtins import is_spaced
from solver.core.tree import Apply, Global
from solver.formats import GENRES
from solver.language.caches import Cache, per_rulebook
from solver.language.data import Datum
from solver.language.data_errors import likeliest
from solver.language.documents import is_built_in
from solver.language.parts import Check
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.values.base import Value, brief, is_pair, text
from solver.values.rows import read_rows

# The data that each check last passed, so that a loop over other data does not pay for it again.
_PASSED = Cache[Check, list[Datum | None]]()


def apply_checks(scope: Scope, with_warnings: bool = True) -> None:
    """Raises at the first check that fails, so a check may rely on those above it. Skips any that lacks data."""
    book, data = scope.rulebook, scope.data
    for datum in data.values():
        if remarks := datum.remarks:
            for doubt in remarks.doubts:
                _warn(doubt)
            if remarks.fault:
                raise PuzzleError(remarks.fault.message, remarks.fault.place, remarks.fault.mend)
    for name in _clues_read_by_sign(book):
        if name in data and is_spaced(data[name].value or ""):
            why = f"`{name}` has spaces between its cells, and `square({name})` would make each space a cell"
            raise PuzzleError(why, data[name].place, f"in the rules, write `square(clue_rows({name}))`")
    passed = _PASSED.of(book)
    for check, names in book.checked_data.items():
        if check.warns and not with_warnings:
            continue
        used = list(map(data.get, names))
        if (check in passed and all(map(is_, used, passed[check]))) or not all(used):
            continue
        fault, matters = _unknown_sign(scope, check) if check.signs else (_broken(scope, check), True)
        if fault is None:
            passed[check] = used
        elif check.warns or not matters:
            _warn(fault)
        else:
            raise fault


@per_rulebook
def _clues_read_by_sign(book: Rulebook) -> list[str]:
    """The grids of clues that a let makes straight into a board."""
    calls = [let.core for let in book.lets.values() if isinstance(let.core, Apply) and let.core.operation == "square"]
    names = [each.name for call in calls for each in call.arguments[:1] if isinstance(each, Global)]
    return [name for name in names if book.formats.get(name) == "clues"]


def _warn(doubt: PuzzleError) -> None:
    warnings.warn(PuzzleWarning(describe(f"warning: {doubt.message}", doubt.place, doubt.mend)), stacklevel=1)


def _words(scope: Scope, check: Check, default: str) -> str:
    return text(scope.evaluate(check.message)) if check.message else default


def _broken(scope: Scope, check: Check) -> PuzzleError | None:
    if not check.condition or scope.holds_on_any_engine(check.name, check.condition):
        return None
    names = [check.of] if check.of else scope.rulebook.checked_data[check]
    why = _words(scope, check, f"the data fails the check `{check.name}`")
    given = {name: scope.data[name] for name in names if not _is_default(scope, name) and scope.data[name].place}
    unplaced = Place(f"<{names[0]}>", 1) if names and is_built_in(Path(check.place.file)) else check.place
    fault = PuzzleError(why, given[likeliest(given, why)].place if given else unplaced)
    if check.of and check.at and (cell := scope.evaluate(check.at)) is not None:
        if not is_pair(cell):
            raise PuzzleError(f"`at` must be a cell, not {brief(cell)}", check.at.place)
        fault.cell = check.of, cell[0], cell[1]
        fault.place = _place(scope, *fault.cell, _has_spaced_cells(scope, check.of)) or fault.place
    return fault


def _is_default(scope: Scope, name: str) -> bool:
    need = scope.rulebook.needs.get(name)
    return need is not None and scope.data[name] is need.default


def allowed_signs(scope: Scope, check: Check) -> frozenset[str]:
    return frozenset(map(text, scope.items_of(check.signs))) if check.signs else frozenset()


def _unknown_sign(scope: Scope, check: Check) -> tuple[PuzzleError | None, bool]:
    """The error for the first sign that is not allowed, if any, and whether it is `within` the cells that matter."""
    allowed = allowed_signs(scope, check)
    by_words = " " not in allowed and _has_spaced_cells(scope, check.of)
    rows = _cells(scope.data[check.of], by_words)
    stray = re.compile("[^" + "".join(re.escape(sign) for sign in allowed if len(sign) == 1) + "\n]")

    def strays() -> Iterator[tuple[int, int]]:
        for y, row in enumerate(ticking(rows)):
            if isinstance(row, str):
                yield from ((found.start(), y) for found in stray.finditer(row))
            else:
                yield from ((x, y) for x, cell in enumerate(row) if text(cell) not in allowed)

    if (first := next(strays(), None)) is None:
        return None, False
    inner = (
        next(filter(set(scope.items_of(check.within)).__contains__, ticking(strays())), None) if check.within else first
    )
    x, y = inner or first
    why = f"{brief(rows[y][x])}, in row {y + 1} and column {x + 1}, is not a sign that `{check.of}` may hold"
    mend = _words(scope, check, f"the signs are: {_listed(allowed)}")
    if not (check.message or by_words) and scope.rulebook.formats.get(check.of) == "clues" and "10" in allowed:
        mend += "; put spaces between the cells if a number is 10 or more"
    fault = PuzzleError(why, _place(scope, check.of, x, y, by_words), mend)
    if " " not in rows[y]:  # or else `x` may count the spaces between cells
        fault.cell = check.of, x, y
    return fault, inner is not None


def _listed(signs: frozenset[str]) -> str:
    """The signs in order. A long run of numbers is given by its ends."""
    numbers = {int(sign): sign for sign in signs if re.fullmatch("0|[1-9][0-9]{0,8}", sign)}
    if len(numbers) > 10 and max(numbers) - min(numbers) + 1 == len(numbers):
        others = sorted(signs.difference(numbers.values()))
        return ", ".join([f"{min(numbers)} to {max(numbers)}", *map(repr, others)])
    return ", ".join(map(repr, sorted(signs)))


def _has_spaced_cells(scope: Scope, name: str) -> bool:
    """Whether the data is a grid of clues with spaces between its cells."""
    value = scope.data[name].value
    return scope.rulebook.formats.get(name) in ("clues", *GENRES) and value is not None and is_spaced(value)


def _cells(datum: Datum, by_words: bool) -> list[Sequence[Value]]:
    rows = [] if datum.value is None else read_rows(datum.value)
    return [row.split() if by_words and isinstance(row, str) else row for row in ticking(rows)]


def _place(scope: Scope, name: str, x: int, y: int, by_words: bool) -> Place | None:
    """Where a cell is written: exactly if its row is written cell for cell, and otherwise as nearly as can be told."""
    datum = scope.data[name]
    cells = _cells(datum, by_words)
    if not (0 <= y < len(cells) and 0 <= x < len(cells[y])):
        return datum.place
    row: Value = read_rows(datum.value)[y]
    if by_words and isinstance(row, str):
        x = [word.start() for word in re.finditer(r"\S+", row)][x]
    start = datum.row_place(name, y, row if isinstance(row, str) else "")
    if not isinstance(row, str):
        return start
    exact = start.text.find(row, start.column - 1)
    column = exact + x if exact >= 0 else start.text.find(row[x], start.column - 1)
    return start._replace(column=column + 1) if column >= 0 else start
