"""A constraint puzzle as a level."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf

from solver.base.errors import LimitReached
from solver.base.limits import ResourceLimits, current
from solver.core.types import NoType
from solver.language.layers import LAYERS
from solver.language.scope import Scope
from solver.queries.instance import Instance
from solver.queries.question import Question
from solver.targets.page.blank_fields import fields_of
from solver.targets.page.blank_hints import hints_of
from solver.targets.page.blank_sources import ignores_order
from solver.targets.page.blank_words import RuleWords
from solver.targets.page.blanks import BlankGroup, Blanks
from solver.targets.page.cell_tests import cell_test_of, variables_for, with_tested_cells
from solver.targets.page.drawing_data import ground
from solver.targets.page.judge_compiling import CompiledJudge
from solver.targets.page.judge_data import judge_data
from solver.targets.page.levels import Data, Limits, PageLevel, Unplayable, figure, markup
from solver.targets.page.solutions import (
    Samples,
    for_players,
    has_one_distinct_solution,
    samples_of,
    solving_question,
    unordered_family,
)
from solver.targets.page.variables import variables_of
from solver.values.base import Value
from solver.values.boards import Board
from solver.views.scene.marks import Mark
from solver.views.scene.pieces import spelling
from solver.views.scene.scenes import Panel, SceneBuilder
from solver.views.svg import inferred_figures, svg
from solver.views.svg.draw_boards import Painter
from solver.views.svg.draw_routes import draw_scene

_MOST_VALUES = 300_000  # in all the different domains
_SECONDS_FOR_HINTS = 20


def blanks_level(puzzle: Instance, limits: Limits) -> PageLevel:
    try:
        return _level(puzzle.scope, limits)
    except LimitReached as error:
        raise Unplayable(f"working out its solution and its blanks was {error}") from None


def _level(scope: Scope, limits: Limits) -> PageLevel:
    question, book = solving_question(scope), scope.rulebook
    known = samples_of(question, limits)
    painter, builder = Painter(book.show, has_coordinates=False), SceneBuilder(scope, ())
    painter.palette.is_on_paper = True
    with limits():
        variables, judge, why_not = variables_of(scope), None, ""
        try:
            if sum({id(each.domain): len(each.domain) for each in variables}.values()) > _MOST_VALUES:
                raise NoType(f"its domains have more than {_MOST_VALUES:,} values")
            judge = CompiledJudge(question, variables, known.best)
            variables = list(judge.variables)
        except NoType as error:
            why_not = str(error)
        blanks = Blanks(painter, builder, variables, known)
        groups = blanks.on_board()
    is_unique = known.is_complete and all(each == group.pictures[0] for group in groups for each in group.pictures)
    if not is_unique and any(group.sources is None for group in groups):
        groups = []  # a page cannot tell which values such a picture stands for
    names = blanks.left_for_a_form() if groups else list(book.variables)
    groups += (group for name in names for group in fields_of(scope, name, variables, known.found))
    if not groups:
        raise Unplayable("there is nothing to fill in")
    if any(group.sources is None for group in groups):
        judge, why_not = None, "a part of its picture depends on too many variables"
    solutions = {tuple(g.pictures[n].get(at, "") for g in groups for at in g.places) for n in range(len(known.found))}
    is_unique = known.is_complete and len(solutions) <= 1
    if len(solutions) == 1 and not is_unique and (family := unordered_family(book)):
        is_alike = all(each.sources is not None and ignores_order(each.all_sources, family) for each in groups)
        is_unique = is_alike and has_one_distinct_solution(question, limits)
    if not (judge or is_unique):
        raise Unplayable(f"it has several solutions, and its rules cannot run in a page: {why_not}")

    if judge and blanks.panel:
        with limits():
            judge = _with_cell_test(judge, question, known, groups[0], blanks.panel.board.cells)

    words = RuleWords(scope)
    level = PageLevel({"kind": "blanks", "isPossible": bool(known.found), "aim": known.aim, "hints": []})
    level.data |= _pictures(painter, builder, blanks, groups, is_unique)
    level.data |= {
        "groups": list(map(_group, groups)),
        "solution": [g.pictures[0].get(at, "") for g in groups for at in g.places] if known.found else None,
        "isUnique": is_unique,
        "judge": judge and judge_data(judge, groups, words),
        "sentences": words.listed(level.data["board"] is not None),
        "written": words.data([*builder.boards, *book.show.names]),
    }
    if not known.found:
        level.data["answer"] = [figure("It has no solution.")]
    elif judge is None:
        level.remarks.append(f"the page knows its solution, but cannot say which rule is broken: {why_not}")
    if known.found and all(group.sources is not None for group in groups):
        # The page finds hints of its own where these end.
        with suppress(LimitReached), limits(), _limits_for_hints():
            told = _spelled(for_players(scope), blanks.letters)
            level.data["hints"] = list(hints_of(told, variables, groups, is_unique and not known.aim))
    level.rules = judge.code if judge else None
    return level


def _with_cell_test(
    judge: CompiledJudge, question: Question, known: Samples, group: BlankGroup, cells: Sequence[Value]
) -> CompiledJudge:
    scope, variables = question.scope, judge.variables
    if not judge.code.left_out and (name := cell_test_of(scope, group, variables, known.found, cells)):
        tested = replace(question, scope=scope.under(with_tested_cells(scope.rulebook, name)))
        with suppress(NoType):
            return CompiledJudge(tested, [*variables, *variables_for(cells, len(variables))], known.best)
    return judge


def _limits_for_hints() -> ResourceLimits:
    return ResourceLimits(min(current().time_limit or inf, _SECONDS_FOR_HINTS), current().memory_limit)


def _spelled(scope: Scope, letters: dict[str, str]) -> Scope:
    """The puzzle, with the letters of its clues as the words for its values."""
    book = scope.rulebook
    variables = {name: replace(each, words=letters | each.words) for name, each in book.variables.items()}
    return scope.under(replace(book, variables=variables)) if letters else scope


def _emptied(panel: Panel, groups: Sequence[BlankGroup]) -> Panel:
    """Without a sign, such as 0, that only says that a cell is to be filled in."""
    for group in groups:
        if group.kind == "text" and group.count == len(group.places):
            cells = {cell for (cell,) in group.places}
            if len({spelling(panel.board[cell]) for cell in cells} - {".", "_"}) == 1:
                values = tuple("." if cell in cells else panel.board[cell] for cell in panel.board.cells)
                return replace(panel, board=Board(panel.board.grid, values))
    return panel


def _lettered(filled: Mapping[Value, Value], letters: Mapping[str, str]) -> dict[Value, Value]:
    return {cell: letters.get(spelling(value), value) for cell, value in filled.items()}


def _pictures(
    painter: Painter, builder: SceneBuilder, blanks: Blanks, groups: Sequence[BlankGroup], is_unique: bool
) -> Data:
    """The board to play on, and the puzzle and its answer for print."""
    picture, solved, board, clues = svg.Drawing(), svg.Drawing(), None, []
    if panel := blanks.panel:
        scene = replace(builder.scene(blanks.samples[0]), notes={}, dice={})
        if blanks.is_written_whole:
            panel = replace(panel, board=Board(panel.board.grid, "." * len(panel.board)))
        else:
            panel = scene.panels[0] = replace(_emptied(panel, groups), filled=_lettered(panel.filled, blanks.letters))
        regions = inferred_figures.outlined(painter, builder.scope, panel, blanks.samples[0]) if panel.filled else []
        drawn = [group for group in groups if group.kind in LAYERS]
        choices = [
            Mark(group.kind, (), times=each.get("times", 1)) for group in drawn for each in group.choices.values()
        ]
        board = ground(painter, panel, [group.kind for group in drawn], panel.marks + choices, regions)
        picture, solved = painter.board(panel.unplayed, regions), draw_scene(painter, builder, scene, regions)
        signs = ((cell, spelling(panel.board[cell])) for cell in panel.board.cells)
        clues = [(cell, sign.upper()) for cell, sign in signs if len(sign) == 1 and sign.isalpha()]
    words = "; ".join(field for group in groups if group.pictures for field in _filled_fields(group))
    return {
        "board": board,
        "givenLetters": clues,
        "picture": markup(picture),
        "legend": markup(painter.legend(())),
        "answer": [figure(words if is_unique else f"One of the solutions. {words}".strip(), solved)],
    }


def _filled_fields(group: BlankGroup) -> Iterator[str]:
    """Those of the first solution. A box that is ticked needs only its name."""
    for place, label in zip(group.places, group.labels, strict=False):
        if key := group.pictures[0].get(place):
            name = " ".join(filter(None, label))
            yield name if group.count is None else f"{name}: {group.choices.get(key, {}).get('symbol') or key}"


def _group(group: BlankGroup) -> Data:
    choices = [{"key": key, **look} for key, look in group.choices.items()]
    labels = {"labels": group.labels} if group.labels else {}
    return {"kind": group.kind, "places": group.places, "choices": choices, "count": group.count, **labels}
