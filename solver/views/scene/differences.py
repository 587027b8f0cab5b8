"""Where two solutions differ."""

from collections.abc import Iterator

from solver.values.base import Value
from solver.values.lattices import Pair
from solver.views.scene.marks import Mark, of_kind
from solver.views.scene.scenes import Layout, Values


def _contents(layout: Layout) -> Iterator[tuple[str, tuple[Pair, ...], Value]]:
    for cell, value in (*zip(layout.board.cells, layout.board.values, strict=False), *layout.filled.items()):
        yield "shade", (cell,), value
    for piece in layout.pieces:
        for index, cell in enumerate(piece.cells):
            yield "shade", (cell,), (piece.name, piece.label, index * (piece.form == "path"))
    for mark in layout.marks:
        if mark.kind in ("lines", "edges"):
            yield mark.kind, mark.cells, mark
        else:
            yield from (("shade", (cell,), mark) for cell in mark.cells)


def on_board(first: Layout, second: Layout) -> list[Mark]:
    """The cells that differ, as `shade`, or if none does, the `lines` and `edges`."""
    if first.board.grid != second.board.grid:
        return []
    found = sorted({Mark(kind, cells) for kind, cells, _ in set(_contents(first)) ^ set(_contents(second))})
    cells = [mark for mark in of_kind(found, "shade") if mark.cells[0] in first.board]
    return cells or of_kind(found, "lines", "edges")


def by_name(first: Values, second: Values) -> Iterator[tuple[str, Value, Value, Value]]:
    """For each variable that differs: its name, its index in its family or else None, and its two values."""
    for name, value in first.items():
        other = second[name]
        if isinstance(value, dict) and isinstance(other, dict) and value.keys() == other.keys():
            yield from ((name, key, item, other[key]) for key, item in value.items() if item != other[key])
        elif value != other:
            yield name, None, value, other
