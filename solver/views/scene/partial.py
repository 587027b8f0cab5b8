"""The scene of a puzzle that is partly solved: what is forced in ink, and the rest as pencil marks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from solver.base.errors import PuzzleError
from solver.language.layers import COLORS
from solver.queries.partial_solution import PartialSolution
from solver.values.base import Value
from solver.values.boards import Board
from solver.values.grids import Cell
from solver.views.scene import differences
from solver.views.scene.marks import Mark, MarkReader, written_values
from solver.views.scene.pieces import spelling
from solver.views.scene.scenes import Panel, Scene, SceneBuilder

_MOST_PENCILLED = 16  # values in a cell


@dataclass
class PartialScene:
    """`undecided` are the first board's cells or lines that may yet change, and `empty` marks those that stay bare."""

    scene: Scene
    pencil: dict[Cell, list[str]] = field(default_factory=dict)
    undecided: list[Mark] = field(default_factory=list)
    empty: list[Mark] = field(default_factory=list)


def partial_scene(builder: SceneBuilder, puzzle: PartialSolution) -> PartialScene:
    """It has no panel if the variables are on no board."""
    builder.choose_lets(puzzle.samples[0])
    scenes = [builder.scene(each) for each in puzzle.samples]
    panels = list(zip(*(each.panels for each in scenes), strict=False))
    if not panels or any(each.board.grid != panels[0][0].board.grid for each in panels[0]):
        return PartialScene(Scene())
    shared = _shared(panels[0])
    found = PartialScene(Scene([shared]))
    found.undecided = sorted({mark for each in panels[0] for mark in differences.on_board(panels[0][0], each)})
    lettered = {cell for each in panels[0] for cell in (*each.filled, *written_values(each.marks))}
    shared.marks += (Mark("shade", (cell,), color=COLORS["gray"], varies=True) for cell in puzzle.covered)
    for index, domain, left in puzzle.blanks:
        is_link = isinstance(index, tuple) and not isinstance(index, Cell)
        if tuple(domain[:3]) == (0, 1) or is_link:
            found.empty += _bare_mark(shared, index) if left == [0] else ()
        elif isinstance(index, Cell) and index in lettered and 1 < len(left) <= _MOST_PENCILLED:
            found.pencil.setdefault(index, list(map(spelling, left)))
    return found


def _shared(panels: Sequence[Panel]) -> Panel:
    first, *others = panels
    marks = set(first.marks).intersection(*(each.marks for each in others))
    values = zip(*(each.board.values for each in panels), strict=True)
    is_fixed = all(each.board is first.board for each in others)
    board = (
        first.board if is_fixed else Board(first.board.grid, tuple(v[0] if len(set(v)) == 1 else "." for v in values))
    )
    return replace(
        first,
        board=board,
        marks=[mark for mark in first.marks if mark in marks],
        filled={c: value for c, value in first.filled.items() if all(each.filled.get(c) == value for each in others)},
        pieces=[piece for piece in first.pieces if all(piece in each.pieces for each in others)],
    )


def _bare_mark(panel: Panel, index: Value) -> list[Mark]:
    """A dot on a blank cell, or a cross where a line will not go."""
    if isinstance(index, Cell):
        written = written_values(panel.marks).get(index)
        if (written.text if written else panel.board.get(index)) not in (".", " ", ""):
            return []
    with suppress(PuzzleError):  # it is no place on the board
        return MarkReader(panel.board).marks("badges", {index: "•" if isinstance(index, Cell) else "×"}, varies=True)
    return []


def place_marks(board: Board, index: Value) -> list[Mark]:
    """The cell, the border or the link that an index or a value stands for, or else its cells."""
    reader = MarkReader(board)
    cells = [index] if isinstance(index, Cell) else index if isinstance(index, tuple | frozenset) else ()
    if not all(isinstance(each, Cell) for each in cells):
        with suppress(PuzzleError):
            return reader.marks("edges", (index,), varies=True)
        return []
    if type(index) is tuple and len(index) == 2:
        return [Mark("lines", index)]
    return [Mark("shade", (cell,)) for cell in cells if cell in board]
