"""A state puzzle or a two-player game as a level."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import inf
from random import Random

from solver.base.errors import LimitReached, counted
from solver.core.types import NoType
from solver.engines.graphs.routes import Route, route_through
from solver.engines.graphs.states import State, StateSpace
from solver.engines.native.wire import TypeMismatch
from solver.language.aims import Aim, aim_of
from solver.language.caches import Cache
from solver.language.parts import Query
from solver.queries import ask
from solver.queries.dead_ends import dead_ends
from solver.queries.default_question import graph_question, played_query, valued_query
from solver.queries.given_start import started_at
from solver.queries.instance import Instance
from solver.queries.question import Question, space_of
from solver.targets.page.compiling import PageWire, compiled
from solver.targets.page.drawing_data import DrawingData
from solver.targets.page.levels import Data, Limits, PageLevel, Unplayable, figure, markup
from solver.targets.page.move_words import words_of
from solver.values.base import text
from solver.values.records import Record
from solver.views.scene.scenes import SceneBuilder
from solver.views.svg.captions import unbroken
from solver.views.svg.draw_boards import Painter
from solver.views.svg.draw_routes import RouteDrawer, draw_scene

_ASKED = Cache[tuple[str, str, tuple[str, ...]], Query]()
_MOST_SAMPLES, _MOST_SAMPLED_CELLS = 24, 50_000
_CELL = re.compile(r"\(-?\d+, -?\d+\)")
_MOST_STARTS = 10_000
_MOST_MOVES_LISTED = 600


def question_of(puzzle: Instance) -> Question:
    """The first query that asks for a route or a result, or else the file's own start and goal."""
    book, first = puzzle.rulebook, played_query(puzzle.rulebook)
    if first is None or first.kind != "outcome" or first.start:
        return graph_question(puzzle.scope, first)
    # A game is often asked about at several depths, to show that no shorter win exists.
    alike = [each for each in book.queries.values() if each.kind == "outcome" and not (each.start or each.changes)]
    return max((graph_question(puzzle.scope, each) for each in alike), key=lambda each: each.count("within") or inf)


def _as_kind(question: Question, kind: str, *kept: str) -> Question:
    """The question as another kind, with the `kept` options. Levels of one rulebook share it, and so its build."""
    query, known = question.query, _ASKED.of(question.scope.rulebook)
    options = {name: each for name, each in query.options.items() if name in kept}
    made = Query(query.name, query.place, kind, options=options, start=query.start, first=query.first)
    return replace(question, query=known.setdefault((query.name, kind, kept), made))


def moves_level(puzzle: Instance, limits: Limits) -> PageLevel:
    asked, book = question_of(puzzle), puzzle.rulebook
    if book.game and book.has_chance:
        raise Unplayable("it is a game of two with `chance`, in which the page could not be the opponent")
    valued = valued_query(book, asked.query)
    question = replace(asked, query=valued) if valued else _as_kind(asked, "shortest", "goal", "estimate")
    space = space_of(question)
    is_game = bool(book.game) and space.goal is None and not valued
    _refuse_if_unplayable(space, needs_goal=not (is_game or valued))
    level = PageLevel(
        {
            "kind": "moves",
            "par": None,
            "within": None,
            "isPossible": True,
            "game": None,
            "valued": None,
            "isCosted": not space.unit_costs,
        }
    )
    route, words = Route(space.starts[0], []), "No solution is known."
    try:
        with limits():
            if valued:
                route, words = _best_value(question, space, level.data)
            elif is_game:
                route, words = _best_play(asked, space, level.data)
            else:
                route, words = _best_route(asked, space, level.data, is_best=asked.query.kind != "any_route")
    except LimitReached as error:
        with suppress(LimitReached), limits():
            if not (valued or is_game or asked.query.kind == "any_route"):
                route, words = _best_route(asked, space, level.data, is_best=False)
        lacking = "no par" if route.steps else "no par and no printed solution"
        level.remarks.append(f"it has {lacking}, since the search was {error}")

    states = [space.record(each)._items() for each in route.states]
    sampled = _samples(space, route.states)
    samples = [space.record(each)._items() for each in sampled]
    builder = SceneBuilder(question.scope, [*states, *samples])
    builder.margin = 3
    has_coordinates = any(_CELL.search(step.label) for step in (*route.steps, *islice(space.steps(route.start), 50)))
    painter = Painter(question.scope.rulebook.show, has_coordinates)
    first = builder.scene(states[0])
    for later in map(builder.scene, (samples[0], samples[-1])):  # a piece that is not yet on the board is no note
        first.notes = {name: value for name, value in first.notes.items() if name in later.notes}
    picture = draw_scene(painter, builder, first)
    cells = sum(len(panel.board) for panel in first.panels)
    drawing_data = DrawingData(painter, builder, [states[0], *samples[: _MOST_SAMPLED_CELLS // max(cells, 1)]])
    views = drawing_data.views() | ({"%side": book.game.side} if book.game and book.game.side and is_game else {})
    views |= {"%loss": book.loss_message} if book.losses else {}
    if book.score and (valued or is_game):
        views["%score"] = book.score
    try:
        level.rules = compiled(question, views)
        for state in (*route.states, *sampled):
            PageWire().encode(level.rules.state, space.record(state))
    except TypeMismatch:
        raise Unplayable("its states hold what a page cannot, such as an integer of more than 64 bits") from None
    except NoType as why:
        raise Unplayable(f"its rules cannot run in a page: {why}") from None
    lost = [name.removeprefix("%") for name in views if name not in level.rules.views]
    level.remarks += (f"`{name}` is left out of the picture, since it has no compiled form" for name in lost)
    labels = [step.label for step in route.steps]
    outcome = RouteDrawer(painter, builder, states, labels).outcome() if labels else None
    level.data |= {
        "picture": markup(picture),
        "drawing": drawing_data.data(),
        "legend": markup(painter.legend({piece.name for panel in first.panels for piece in panel.landmarks})),
        "answer": [figure(f"{words} {_listed(labels)}".strip(), outcome)],
        "keys": [move.controls.key for move in book.moves.values() if move.controls.key],
        "deadEnds": None if is_game or valued or not level.data["isPossible"] else dead_ends(space, sampled),
        **words_of(asked, space, builder.boards),
        "start": space.starts.index(route.start),
        "route": [list(space.steps(state)).index(step) for state, step in zip(route.states, route.steps, strict=False)],
    }
    return level


def _refuse_if_unplayable(space: StateSpace, needs_goal: bool) -> None:
    if not space.moves or not space.starts:
        raise Unplayable("it has no moves" if space.starts else "it has no start")
    if len(space.starts) > _MOST_STARTS:
        raise Unplayable(f"it has more than {_MOST_STARTS:,} starts")
    if space.goal is None and needs_goal:
        raise Unplayable("it has no goal")
    if any(map(space.is_goal, space.starts)):
        raise Unplayable("its start is a goal already")


def _route_in(space: StateSpace, found: Record) -> Route:
    return route_through(space, [tuple(each._fields.values()) for each in found.states])


def _best_route(asked: Question, space: StateSpace, data: Data, is_best: bool) -> tuple[Route, str]:
    data["within"] = asked.count("within", least=None)
    found = ask(_as_kind(asked, "shortest" if is_best else "any_route", "goal", "estimate", "within"))
    if not found.found:
        data["isPossible"] = False
        return Route(space.starts[0], []), "It cannot be done."
    route = _route_in(space, found)
    data["par"] = route.cost if is_best else None
    moves = counted(len(route.steps), "move")
    return route, f"{moves}:" if space.unit_costs else f"{moves}, at a cost of {route.cost:,}:"


def _scored_route(space: StateSpace, found: Record) -> Route:
    """The answer's route. Moves between the same states may score differently, so the labels count too."""
    states = [tuple(each._fields.values()) for each in found.states]
    route = Route(states[0])
    for made in zip(found.moves, states[1:], strict=True):
        route.steps.append(next(step for step in space.steps(route.final) if (step.label, step.state) == made))
    return route


def _best_value(question: Question, space: StateSpace, data: Data) -> tuple[Route, str]:
    """For a `chance`, `expected` or `best` query. Only the last has a route."""
    aim, start = aim_of(question.query.kind, question.scope.rulebook.has_scores), Route(space.starts[0])
    data["within"] = question.count("within", least=None)
    data["valued"] = {"aim": aim.name.lower(), "hasGoal": space.goal is not None, "value": None}
    found = ask(question if aim is Aim.ROUTE else started_at(question, start.start))
    value = getattr(found, {Aim.CHANCE: "probability", Aim.COST: "cost"}.get(aim, "score"))
    data["valued"]["value"] = value
    if aim is Aim.ROUTE and found.found:
        if not found.moves:
            raise Unplayable("no move improves on the score of its start")
        return _scored_route(space, found), f"A score of {value:,}:"
    if aim is Aim.ROUTE or (aim is Aim.CHANCE and not value):
        data["isPossible"] = False
        return start, "It cannot be done."
    if value is None:
        return start, "No way to play is sure to end."
    measure = "number of moves" if aim is Aim.COST and space.unit_costs else aim.name.lower()
    what = "chance of the goal" if aim is Aim.CHANCE else f"average {measure}"
    return start, f"The best {what} is {value:.4g}. Begin with {found.best_moves[0]}." if found.best_moves else ""


def _best_play(asked: Question, space: StateSpace, data: Data) -> tuple[Route, str]:
    """The player takes the side that can win, or else moves first."""
    game = asked.scope.rulebook.game
    assert game
    question = _as_kind(asked, "outcome", "within")
    players = [text(each) for each in asked.scope.evaluate(game.winners)[:2]]
    first = asked.scope.evaluate(game.side, frame=space.frame(space.starts[0])) if game.side else 0
    data["game"] = {"players": players, "side": first, "aim": "unknown", "within": question.count("within")}
    data["game"] |= {"hasScores": asked.scope.rulebook.has_scores, "margin": None}
    found = ask(question)
    if found.result == "undecided":
        data["isPossible"] = False
        return Route(space.starts[0], []), "Neither side can force a win in time."
    side = 1 - first if found.result == "loss" else first
    data["game"] |= {"side": side, "aim": "draw" if found.result == "draw" else "win"}
    if asked.scope.rulebook.has_scores:
        data["game"]["margin"] = abs(found.margin)
        words = f"{players[side]} wins by {abs(found.margin):,}:" if found.margin else "Best play draws:"
        return _scored_route(space, found), words
    words = "Best play draws:" if found.result == "draw" else f"{players[side]} wins:"
    return _route_in(space, found), words


def _listed(labels: Sequence[str]) -> str:
    more = len(labels) - _MOST_MOVES_LISTED
    return f"{unbroken(labels[:_MOST_MOVES_LISTED])} and {more:,} more" if more > 0 else unbroken(labels)


def _samples(space: StateSpace, route: Sequence[State]) -> list[State]:
    """Some of the route's states, the last first, and some of a random walk's."""
    found, chance, state = list(route[:: -max(1, 2 * len(route) // _MOST_SAMPLES)]), Random(0), route[0]
    for _ in range(_MOST_SAMPLES // 2):
        after = [each for each, _, _ in islice(space.successors(state), 50)]
        found.append(state := chance.choice(after) if after else route[0])
    return list(dict.fromkeys(found))
