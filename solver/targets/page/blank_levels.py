"""A constraint puzzle as a level."""

from dataclasses import replace

from solver.base.errors import LimitReached
from solver.language.layers import LAYERS
from solver.queries.instance import Instance
from solver.targets.page.blanks import BlankGroup, Blanks
from solver.targets.page.drawing_data import ground
from solver.targets.page.levels import Data, Limits, PageLevel, Unplayable, as_written, figure, markup
from solver.targets.page.solutions import guesses, solutions_of
from solver.values.boards import Board
from solver.views.scene.marks import Mark
from solver.views.scene.scenes import SceneBuilder
from solver.views.svg import inferred_figures, svg
from solver.views.svg.draw_boards import Painter
from solver.views.svg.draw_routes import draw_scene


def blanks_level(puzzle: Instance, limits: Limits) -> PageLevel:
    try:
        known = solutions_of(puzzle.scope, limits)
    except LimitReached as error:
        raise Unplayable(f"the search for a solution was {error}") from None
    scope = known.scope
    painter, builder = Painter(scope.rulebook.show, has_coordinates=False), SceneBuilder(scope, ())
    painter.palette.is_on_paper = True
    samples = known.found or guesses(scope)
    blanks = Blanks(painter, builder, samples)
    groups = [group for group in blanks.groups() if group.places]
    if not groups:
        raise Unplayable("there is nothing to fill in")
    picture, solved, board = svg.Drawing(), svg.Drawing(), None
    if panel := blanks.panel:
        if blanks.is_written_whole:
            panel = replace(panel, board=Board(panel.board.grid, "." * len(panel.board)))
        regions = inferred_figures.outlined(painter, scope, panel, samples[0]) if panel.filled else []
        drawn = [group for group in groups if group.kind in LAYERS]
        choices = [
            Mark(group.kind, (), times=each.get("times", 1)) for group in drawn for each in group.choices.values()
        ]
        board = ground(painter, panel, [group.kind for group in drawn], panel.marks + choices, regions)
        picture = painter.board(panel.unplayed, regions)
        solved = draw_scene(painter, builder, replace(builder.scene(samples[0]), notes={}, dice={}), regions)
    fields = [
        (" ".join(name).strip(), each.entries[0][name])
        for each in groups
        if each.kind == "field"
        for name in each.places
    ]
    words = "; ".join(f"{name}: {value}" for name, value in fields)
    answer = figure(f"One of the solutions. {words}".strip() if len(samples) > 1 else words.strip(), solved)
    ranges = {f"{name} in": variable.domain for name, variable in scope.rulebook.variables.items()}
    data = {
        "kind": "blanks",
        "isPossible": bool(known.found),
        "aim": known.aim,
        "written": as_written(scope, ranges | scope.rulebook.constraints | known.objective),
        "board": board,
        "groups": list(map(_group, groups)),
        "solutions": _solutions(groups, len(known.found)),
        "isComplete": known.is_complete,
        "picture": markup(picture),
        "legend": markup(painter.legend(())),
        "answer": [answer if known.found else figure("It has no solution.")],
    }
    remark = f"the page knows only {len(samples):,} of its solutions, and cannot confirm another"
    return PageLevel(data, [] if known.is_complete else [remark])


def _group(group: BlankGroup) -> Data:
    choices = [{"key": key, **look} for key, look in group.choices.items()]
    return {"kind": group.kind, "places": group.places, "choices": choices, "isRequired": group.is_required}


def _solutions(groups: list[BlankGroup], count: int) -> list[tuple[str, ...]]:
    """For each solution, what it has in each blank."""
    rows = (tuple(each.entries[n].get(place, "") for each in groups for place in each.places) for n in range(count))
    return list(dict.fromkeys(rows))
