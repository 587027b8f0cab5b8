"""The `outcome` query: the fields of its answer, from Python or from compiled code."""

from functools import cache, partial
from typing import TYPE_CHECKING

from solver.base.errors import PuzzleError
from solver.base.limits import ResourceLimits, Run, current
from solver.engines.games import game_rules
from solver.engines.games.best_play import BestPlay
from solver.engines.games.game_rules import GameRules
from solver.engines.games.margins import MarginSearch
from solver.engines.graphs.routes import Route
from solver.engines.graphs.states import Step
from solver.engines.interface import Engine, SimpleEngine
from solver.engines.native.engine import NativeEngine
from solver.language.caches import per_rulebook
from solver.language.rulebook import Rulebook
from solver.queries.question import Fields, Question, reporting_bugs, space_of
from solver.queries.scheduler import first_answer
from solver.values.base import Value
from solver.values.records import Lazy

if TYPE_CHECKING:
    from solver.engines.native.program import NativeJob, Program

_USUAL = game_rules.LENGTH | game_rules.BEST_MOVES | game_rules.LINE
_QUICK_IN_PYTHON = 5000  # states


def fields(question: Question) -> Fields:
    """The answer. If the file's expressions use it, only the fields that they read are found now; others lazily."""
    parts, limits = _parts_wanted(question.scope.rulebook, question.query.name), current()
    found = search(question, parts)

    @cache
    def more(wanted: int) -> Fields:
        is_limited = current().time_limit or current().memory_limit
        with (
            ResourceLimits() if is_limited else ResourceLimits(limits.time_limit, limits.memory_limit),
            reporting_bugs(),
        ):
            try:
                return search(question, wanted)
            except PuzzleError as error:
                raise error.at(question.query.place) from None

    def field(name: str) -> Value:
        part = game_rules.PART_FOR.get(name, 0)
        if part == game_rules.WINNING_MOVES:  # in an endless game, these may be out of reach when all else is quick
            return Lazy(lambda: (found if part & parts else more(part))[name])
        return Lazy(lambda: more(_USUAL)[name], bulky=False) if part & ~parts else found[name]

    return {name: field(name) for name in question.query.traits.fields if name in found}


@per_rulebook
def _parts_wanted(book: Rulebook, name: str) -> int:
    return game_rules.parts_mentioned(book) if any(name in each.names for each in book.expressions()) else _USUAL


def search(question: Question, parts: int) -> Fields:
    """The result, the winner, and the fields that need these parts. The other fields mean nothing."""
    query, book = question.query, question.scope.rulebook
    run = current().begin(query.name, "python")
    in_python = _by_margin if book.has_scores else _in_python
    engines: list[Engine[Fields]] = [SimpleEngine("python", partial(in_python, question, parts, run))]
    if question.engine != "networkx":
        engines.append(
            NativeEngine(book, query, run, partial(_job, question, parts), partial(_natively, question, run))
        )
    return first_answer(engines, run, question.engine)


def _in_python(question: Question, parts: int, run: Run) -> Fields:
    within, rules = question.count("within"), GameRules(space := space_of(question))
    play, start = BestPlay(rules, within, run), rules.start
    score = play.score(is_exact=bool(parts & _USUAL))
    is_open = not score and within is not None

    def labels(part: int, threshold: int) -> Value:
        return tuple(step.label for step in play.moves_scoring(threshold, start)) if parts & part else ()

    best = labels(game_rules.BEST_MOVES, score or 1 - play.least_win)
    line = play.line(score) if parts & game_rules.LINE and not is_open else None
    mover = rules.side(start)
    states = tuple(map(space.record, line.states if line else [start]))
    return {
        "result": "undecided" if is_open else game_rules.RESULTS[game_rules.sign(score) + 1],
        "winner": rules.players[mover if score > 0 else 1 - mover] if score else None,
        "length": game_rules.VICTORY - abs(score) if score else None,
        "best_moves": best,
        "winning_moves": labels(game_rules.WINNING_MOVES, play.least_win) if score > 0 else (),
        "moves": tuple(step.label for step in line.steps) if line else (),
        "states": states,
        "final": states[-1],
    }


def _by_margin(question: Question, parts: int, run: Run) -> Fields:
    rules = GameRules(space := space_of(question))
    play = MarginSearch(rules, run, side=question.local.get(game_rules.SIDE, 0))
    worth, mover = play.worth(), play.start.side

    def labels(part: int, threshold: int) -> Value:
        return tuple(step.label for step in play.moves_worth(threshold)) if parts & part else ()

    best = labels(game_rules.BEST_MOVES, worth)
    line = play.line() if parts & (game_rules.LINE | game_rules.LENGTH) else Route(rules.start)
    states = tuple(map(space.record, line.states))
    return {
        "result": game_rules.RESULTS[game_rules.sign(worth) + 1],
        "winner": rules.players[mover if worth > 0 else 1 - mover] if worth else None,
        "margin": -worth if mover else worth,
        "length": len(line.steps),
        "best_moves": best,
        "winning_moves": labels(game_rules.WINNING_MOVES, 1) if worth > 0 else (),
        "moves": tuple(step.label for step in line.steps),
        "states": states,
        "final": states[-1],
    }


def best_for_now(question: Question, depth: int) -> Step:
    """In a game with scores, the move that would be best if play ended after so many."""
    play = MarginSearch(GameRules(space_of(question)), Run(), depth, question.local.get(game_rules.SIDE, 0))
    return next(play.moves_worth(play.worth()))


def _job(question: Question, parts: int) -> "NativeJob":
    from solver.core.typed import FALSE, Typed
    from solver.engines.native.program import NativeJob
    from solver.engines.native.query_typing import RulebookTyper

    local = {**question.local, game_rules.PARTS: parts}

    def roots(typer: RulebookTyper) -> list[Typed]:
        return [typer.search(question.query, typer.locals_from_python(local), FALSE, True)]

    return NativeJob(question.scope, local, ("game", question.query), roots)


def _natively(question: Question, run: Run, job: "NativeJob", program: "Program") -> Fields:
    from solver.engines.native.library_call import NativeFallback

    try:
        message = job.run(program, run)
    except NativeFallback as obstacle:
        if obstacle.blamed and run.visited > _QUICK_IN_PYTHON:  # if the rules have an error, Python raises it
            rules, state = GameRules(space_of(question)), tuple(obstacle.blamed[1]._fields.values())
            rules.side(state)
            rules.result(state)
            list(rules.space.steps(state))
        raise
    return message.read_fields(program.source.results[0])
