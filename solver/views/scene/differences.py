"""Where two solutions differ."""

from collections.abc import Iterator
from itertools import pairwise

from solver.values.base import Value
from solver.values.lattices import Pair
from solver.views.scene.marks import Mark
from solver.views.scene.scenes import Panel, Values


def _contents(panel: Panel) -> Iterator[tuple[Mark, Value]]:
    """Each cell or line as a bare mark, with each thing that is on it."""
    on_cells: list[tuple[Pair, Value]] = [*zip(panel.board.cells, panel.board.values, strict=False)]
    on_cells += panel.filled.items()
    for piece in panel.pieces:
        for index, cell in enumerate(piece.cells):
            on_cells.append((cell, (piece.name, piece.label, index if piece.form == "path" else None)))
    for mark in panel.marks:
        if mark.kind.is_line:
            yield from ((Mark(mark.layer, step), mark._replace(cells=())) for step in pairwise(mark.cells))
        elif mark.kind.reads != "shapes":
            on_cells += ((cell, mark) for cell in mark.cells)
    yield from ((Mark("shade", (cell,)), content) for cell, content in on_cells)


def on_board(first: Panel, second: Panel) -> list[Mark]:
    """The cells that differ or, if none does, the lines."""
    if first.board.grid != second.board.grid:
        return []
    found = sorted({place for place, _ in set(_contents(first)) ^ set(_contents(second))})
    cells = [mark for mark in found if not mark.kind.is_line and mark.cells[0] in first.board]
    return cells or [mark for mark in found if mark.kind.is_line]


def by_name(first: Values, second: Values) -> Iterator[tuple[str, Value, Value, Value]]:
    """For each variable that differs: its name, its index in its family or else None, and its two values."""
    for name, value in first.items():
        other = second[name]
        if isinstance(value, dict) and isinstance(other, dict) and value.keys() == other.keys():
            yield from ((name, key, item, other[key]) for key, item in value.items() if item != other[key])
        elif value != other:
            yield name, None, value, other
