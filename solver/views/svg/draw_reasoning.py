"""Pictures for a setter: what is forced, the clues that conflict, and each step of an explanation."""

from collections.abc import Iterable, Iterator
from math import ceil, sqrt

from solver.base.errors import PuzzleError, counted
from solver.queries.blame import Blame
from solver.queries.candidates import Candidates
from solver.queries.explanation import Explanation
from solver.queries.partial_solution import PartialSolution
from solver.queries.step_pictures import StepPicture, at_each_step, at_the_end
from solver.values.grids import Cell
from solver.views.scene.partial import PartialScene, partial_scene, place_marks
from solver.views.scene.scenes import Panel, Scene, SceneBuilder
from solver.views.svg import inferred_figures, svg
from solver.views.svg.draw_boards import Painter
from solver.views.svg.draw_marks import highlights
from solver.views.svg.svg import FAINT, Drawing

_CITED, _FOLLOWING = "#1c7ed6", "#9c36b5"
_HEADING = 0.3  # the share of the pencil marks' height that a text in the corner takes
_KEY = "Orange is what the step finds, and blue is what it rests on. Purple would follow from a what-if."


def partly_solved(painter: Painter, builder: SceneBuilder, partial: PartialScene, under: Iterable[str] = ()) -> Drawing:
    """The first board, with what is settled in ink and the rest as pencil marks."""
    if not partial.scene.panels:
        return Drawing()
    panel = partial.scene.panels[0]
    panel.marks = [*panel.marks, *partial.empty]
    is_cut = panel.filled or partial.pencil
    regions = inferred_figures.outlined(painter, builder.scope, panel) if is_cut else []
    return painter.board(panel, [*regions, *under], over=_pencil_marks(painter, panel, partial.pencil))


def _pencil_marks(painter: Painter, panel: Panel, pencil: dict[Cell, list[str]]) -> Iterator[str]:
    """Where there is room, a value has the same place in every cell. They keep below a text in the corner."""
    board, geometry = panel.board, painter.geometry(panel.board)
    headed = {mark.cells[0] for mark in panel.marks if mark.text and mark.kind.writes_in_corner}
    style = {"fill": FAINT, **svg.halo(svg.PAPER, 1.5)}
    every = sorted({text for texts in pencil.values() for text in texts}, key=lambda text: (len(text), text))
    for cell, texts in pencil.items() if geometry.has_letters else ():
        order = every if len(every) <= 9 else texts
        side = max(ceil(sqrt(len(order))), 3)
        (x, y), step = geometry.center(cell), geometry.size * (0.86 if board.grid.lattice.is_square else 0.66) / side
        down = step
        if cell in headed:
            y, down = y + step * side * _HEADING / 2, step * (1 - _HEADING)
        for text in texts:
            row, column = (each - (side - 1) / 2 for each in divmod(order.index(text), side))
            yield svg.label((x + column * step, y + row * down), text, min(step, down * 1.15), step * 1.05, **style)


def forced(painter: Painter, builder: SceneBuilder, candidates: Candidates) -> Drawing:
    """It is empty if the variables are on no board."""
    return partly_solved(painter, builder, partial_scene(builder, candidates.partial()))


def conflict(painter: Painter, blame: Blame) -> Drawing:
    """The puzzle with only the clues that conflict."""
    builder = SceneBuilder(blame.with_only(blame.conflict), ())
    if not blame.conflict or not (panels := builder.scene({}).panels):
        return Drawing()
    board = painter.board(panels[0], inferred_figures.outlined(painter, builder.scope, panels[0]))
    words = (
        f"These {counted(len(blame.conflict), 'clue')} conflict" if blame.conflict[1:] else "This clue is impossible"
    )
    return svg.column([board, svg.paragraph(f"{words}: {'; '.join(each.label for each in blame.conflict)}", 12, FAINT)])


class StepDrawer:
    def __init__(self, painter: Painter, explanation: Explanation) -> None:
        self._painter, self._explanation = painter, explanation
        self._builder = SceneBuilder(explanation.scope, ())

    def _scene(self, puzzle: PartialSolution) -> PartialScene:
        try:
            return partial_scene(self._builder, puzzle)
        except PuzzleError:  # the file's `show` may take it for granted that the rules hold
            return PartialScene(Scene(self._builder.scene({}).panels[:1]))

    def end(self) -> Drawing:
        return partly_solved(self._painter, self._builder, self._scene(at_the_end(self._explanation)))

    def steps(self) -> Iterator[tuple[str, Drawing]]:
        records = self._explanation.records
        for number, (record, picture) in enumerate(zip(records, at_each_step(self._explanation), strict=True), 1):
            board, reasons = self._step(picture), [svg.paragraph(each, 14, width=640) for each in record.reasons]
            key = [svg.paragraph(_KEY, 12, FAINT)] if board.parts else []
            yield f"Step {number} of {len(records)}: {record.conclusion}", svg.column([board, *reasons, *key], 5)

    def _step(self, picture: StepPicture) -> Drawing:
        if not (partial := self._scene(picture.puzzle)).scene.panels:
            return Drawing()
        panel = partial.scene.panels[0]
        geometry = self._painter.geometry(panel.board)
        panel.differences, cited, following = (
            list(dict.fromkeys(mark for place in places for mark in place_marks(panel.board, place)))
            for places in (picture.found, picture.cited, picture.following)
        )
        under = [*highlights(geometry, cited, _CITED), *highlights(geometry, following, _FOLLOWING)]
        return partly_solved(self._painter, self._builder, partial, under)
