"""What the setter of a pencil puzzle sees after each stroke: what is forced, what conflicts, and the difficulty."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from solver.base.errors import LimitReached, PuzzleError
from solver.queries import answer
from solver.queries.blame import Blame, conflicting_rules
from solver.queries.clue_data import Clue
from solver.queries.follow_ups import candidates_behind
from solver.queries.instance import Instance
from solver.queries.partial_solution import PartialSolution
from solver.queries.uniqueness import counting_query, own_query
from solver.tools.studio.fields import fields_of
from solver.tools.studio.sheets import Contents, painted
from solver.tools.studio.task_context import Message, TaskContext
from solver.values.base import text
from solver.views.scene.partial import PartialScene, partial_scene
from solver.views.scene.scenes import Scene, SceneBuilder
from solver.views.svg import inferred_figures, svg
from solver.views.svg.draw_boards import Painter
from solver.views.svg.draw_reasoning import partly_solved
from solver.views.svg.puzzle_pictures import picture_of
from solver.views.svg.step_page import page
from solver.views.text.answers import clue_lines, listed_lines

_MARGIN = 4
_LONE_CELL = re.compile(r"(?<!–)\br([0-9]+)c([0-9]+)\b(?!–)")  # not the end of a range


def examine(context: TaskContext, puzzle: Instance) -> None:
    """Sends each finding as soon as it is known. Each search has its own time limit."""
    context.send("board", drawing=_drawing(puzzle, None))
    try:
        with context.fresh_limits():
            found = answer(puzzle.scope, counting_query(puzzle.rulebook, 2))
    except LimitReached as stop:
        return context.send("analysis", figures={"solutions": "not known"}, lines=[str(stop)], busy="Checking…")
    figures, lines = {"solutions": ("none", "unique", "several")[found.count]}, list[str]()
    context.send("analysis", figures=figures, lines=lines, busy="Analysing…")
    with context.fresh_limits():
        if found.count == 0:
            lines += _blame(context, puzzle, figures)
        elif found.count == 1:
            context.send("forced", drawing=_drawing(puzzle, PartialSolution([], [found.all[0]._items()])))
            figures |= difficulty_of(puzzle)
        elif candidates := candidates_behind(found):
            context.send("forced", drawing=_drawing(puzzle, candidates.partial()))
        else:
            lines.append("What is forced takes too long to find. More clues will make it quicker.")
    return context.send("analysis", figures=figures, lines=lines, busy="Checking…")


def difficulty_of(puzzle: Instance) -> dict[str, str]:
    """The figures for a puzzle with one solution."""
    with suppress(PuzzleError, LimitReached):
        solve = answer(puzzle.scope, own_query(puzzle.rulebook, "explanation"))
        return {"difficulty": f"{solve.difficulty:,}", "guesses": f"{solve.guesses:,}"}
    return {"difficulty": "not known"}


def _blame(context: TaskContext, puzzle: Instance, figures: dict[str, str]) -> list[str]:
    """Shows each conflict as it is found, so one is on the board even if time runs out before the smallest."""
    lines = list[str]()
    try:
        blame = Blame(puzzle.scope)
        for conflict in blame.conflicts():
            lines = list(clue_lines(_labels(conflict), (), (), is_smallest=False))
            context.send("conflict", clues=list(map(_placed, conflict)))
            context.send("analysis", figures=figures, lines=lines, busy="Analysing…")
        if conflict:
            return list(clue_lines(_labels(conflict), _labels(blame.culprits_among(conflict)), (), blame.is_smallest))
        rules = conflicting_rules(puzzle.scope, "auto")
    except LimitReached as stop:
        return lines or [f"The search for the clues that conflict was {stop}"]
    context.send("conflict", clues=_cells_named_in(rules, puzzle))
    return list(listed_lines("these rules conflict", rules))


def _cells_named_in(sentences: list[str], puzzle: Instance) -> list[Message]:
    """Where it is the place of a clue that conflicts, and not its number, only the rules' words say which is meant."""
    cells = dict.fromkeys(_LONE_CELL.findall("\n".join(sentences)))
    return [
        {"name": name, "at": [int(number) - (field.edit != "framed") for number in (column, row)]}
        for name, field in islice(fields_of(puzzle).items(), 1)
        for row, column in cells
    ]


def _labels(clues: Iterable[Clue]) -> list[str]:
    return [each.label for each in clues]


def _placed(clue: Clue) -> Message:
    """A cell of a grid, an index in a list, or a key of a map."""
    at = clue.cell or clue.where[0]
    return {"name": clue.name, "at": at if clue.cell or isinstance(at, int) else text(at)}


def _drawing(puzzle: Instance, solved: PartialSolution | None) -> Message | None:
    """The first board, to lay over the one that is painted, with the cells that are `open` to several values."""
    builder, painter = SceneBuilder(puzzle.scope, ()), Painter(puzzle.rulebook.show, has_coordinates=False)
    partial = PartialScene(Scene())
    with suppress(PuzzleError):  # the file's `show` may take it for granted that the puzzle is solved
        partial = partial_scene(builder, solved) if solved else PartialScene(builder.scene({}))
    if not partial.scene.panels:
        return None
    panel = partial.scene.panels[0]
    if solved:
        drawing = partly_solved(painter, builder, partial)
    else:
        drawing = painter.board(panel, inferred_figures.outlined(painter, puzzle.scope, panel))
    grid, geometry = panel.board.grid, painter.geometry(panel.board)
    x, y = geometry.center((grid.left, grid.top))
    return {
        "svg": svg.document(drawing, "The board", _MARGIN),
        "first": [x + drawing.origin[0] + _MARGIN, y + drawing.origin[1] + _MARGIN],  # the centre of the first cell
        "cell": geometry.size,
        "shape": [grid.lattice.name, grid.width, grid.height],
        "open": [list(cell) for mark in partial.undecided for cell in mark.cells],
    }


def explanation_page(context: TaskContext, name: str, changes: Contents) -> Message:
    """The page of `puzzle explain`, for the puzzle as it is painted."""
    puzzle = painted(context.open(name), changes).puzzle()
    puzzle.check()
    found = answer(puzzle.scope, own_query(puzzle.rulebook, "explanation"))
    with context.fresh_limits():
        picture = picture_of(puzzle, "auto", {"": found}, with_data=False)
        picture.title = picture.about = ""  # the studio shows them
        return {"page": page(picture)}
