"""Which data are clues, and the puzzle with some of them taken away."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from solver.core.logic_builtins import is_spaced
from solver.core.tree import Apply, For, Global, Loop
from solver.language.data_formats import with_formats_applied
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.queries.changed_puzzle import computed_datum
from solver.values.base import Dict, Value, brief, text
from solver.values.rows import read_rows

_NUMBER = re.compile(r"[0-9]+")


class Clue(NamedTuple):
    """`where` is a key or an index; or in rows, the row, the cell's place in it, and the span of the clue's text."""

    name: str
    where: tuple[Value, ...]
    label: str
    cell: tuple[int, int] | None = None  # its column and row, if it is in rows


def _looped_over(book: Rulebook) -> set[str]:
    """The data that some constraint has a condition for each item of."""
    found = set()
    for constraint in book.constraints.values():
        match constraint.core:
            case Apply("all", [Loop([For(_, Global(name) | Apply(".items()" | "enumerate", [Global(name), *_])), *_])]):
                found.add(name)
    return found


def _cells(row: Sequence[Value], by_words: bool) -> Iterator[tuple[int, str]]:
    """Each cell's text, with where it starts in a row of text, or its index in a list."""
    if isinstance(row, str):
        return ((each.start(), each[0]) for each in re.finditer(r"\S+" if by_words else ".", row))
    return enumerate(map(text, row))


def _in_rows(name: str, value: Value, blank: str | None, layout: str) -> Iterator[Clue]:
    """Rows that declare no `blank` are taken to have numbers for clues, if some cell is `.`."""
    rows = read_rows(value)
    cells = [list(_cells(row, is_spaced(rows))) for row in rows]
    if blank is None and not any(cell == "." for row in cells for _, cell in row):
        return
    for y, row in enumerate(cells):
        for x, (start, cell) in enumerate(row):
            if cell in (blank, *layout, " ") or (blank is None and not cell.isdecimal()):
                continue
            spans = [each.span() for each in _NUMBER.finditer(cell)] or ([(0, 1)] if len(cell) == 1 else [])
            for low, high in spans:
                part = cell if len(spans) == 1 else f"the {cell[low:high]} of {cell}"
                yield Clue(name, (y, start, low, high), f"{name} r{y + 1}c{x + 1}: {part}", (x, y))


def clues_of(scope: Scope) -> list[Clue]:
    """The cells or items of data that has a `blank`, and the items of a list or map that a constraint goes over."""
    book, found, looped = scope.rulebook, list[Clue](), _looped_over(scope.rulebook)
    used = book.reach(frozenset().union(*(each.names for each in book.constraint_expressions())))
    for name in (each for each in book.needs | book.given if each in used and each in scope.data):
        value, need = scope[name], book.needs.get(name)
        blank, layout = (need.blank, need.layout) if need else (None, "")
        if value is not None and ((need and need.type == "rows") or (isinstance(value, str) and "\n" in value)):
            found += _in_rows(name, value, blank, layout)
        elif isinstance(value, dict) and name in looped:
            found += (Clue(name, (key,), f"{name} {text(key)}: {_words(item)}") for key, item in value.items())
        elif type(value) is tuple and blank is not None:
            shown = (each for each in enumerate(value) if text(each[1]) not in (blank, *layout))
            found += (Clue(name, (at,), f"{name} {at + 1}: {_words(item)}") for at, item in shown)
        elif type(value) is tuple and name in looped:
            found += (Clue(name, (at,), f"{name}: {_words(item)}") for at, item in enumerate(value) if item != ".")
    return found


def _words(item: Value) -> str:
    return item if isinstance(item, str) else brief(item)


def without(scope: Scope, hidden: Collection[Clue]) -> Scope:
    """The puzzle with these clues taken away. It may raise, or be one that the rules refuse."""
    book, data = scope.rulebook, {}
    for name in dict.fromkeys(clue.name for clue in hidden):
        places, need = {clue.where for clue in hidden if clue.name == name}, book.needs.get(name)
        value, blank = scope[name], need.blank if need else None
        if len(next(iter(places))) > 1:
            value = _rows_without(value, places, blank or ".")
        elif isinstance(value, dict):
            value = Dict({key: item for key, item in value.items() if (key,) not in places})
        else:
            items = ((blank if (at,) in places else item, (at,) in places) for at, item in enumerate(value))
            value = tuple(item for item, is_hidden in items if blank is not None or not is_hidden)
        data[name] = computed_datum(book, name, value)
    return with_formats_applied(scope.with_data(data))


def _rows_without(value: Value, places: Collection[tuple[Value, ...]], blank: str) -> Value:
    rows: list[Value] = list(read_rows(value))
    for y, start, low, high in sorted(places, reverse=True):  # from the right, since a blank may be shorter
        if isinstance(row := rows[y], str):
            rows[y] = row[: start + low] + blank + row[start + high :]
        else:
            rows[y] = (*row[:start], text(row[start])[:low] + blank + text(row[start])[high:], *row[start + 1 :])
    return "\n".join(rows) + "\n" if isinstance(value, str) else tuple(rows)
