"""The query on a word game's position."""

import warnings
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from itertools import takewhile
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from solver.base.errors import PuzzleError, PuzzleWarning
from solver.base.limits import Watch, current, tick, ticking
from solver.native.kernels.play_layout import BEST_ONLY, COUNT_ALL, KEEP_ALL
from solver.queries.question import Question
from solver.values.base import Value, brief, kind
from solver.values.records import Later
from solver.words.values.plays import Play
from solver.words.values.positions import Position

if TYPE_CHECKING:
    from solver.words.generation.native import Found

_SHORT_LIST = 2_000  # characters; on `auto`, such a word list is searched sooner than the native engine loads


@cache
def _native() -> Any:
    return import_module("solver.words.generation.native")


def _ranked(plays: Iterable[Play]) -> list[Play]:
    ranked = sorted(plays, key=attrgetter("notation"))
    tick()
    ranked.sort(key=attrgetter("score"), reverse=True)
    return ranked


def _ties(ranked: Iterable[Play]) -> list[Play]:
    rest = iter(ranked)
    first = next(rest, None)
    return [] if first is None else [first, *takewhile(lambda play: play.score == first.score, rest)]


def _position(question: Question) -> Position:
    position = question.option("position")
    if not isinstance(position, Position):
        why = f"`position` must be a position, and {brief(position)} is {kind(position)}"
        raise PuzzleError(why, question.query.options["position"].place, "make one with `word_position`")
    if position.held is None:
        raise PuzzleError("there is no rack to play from", mend="give `rack`, with `?` for a blank")
    return position


def _is_native(question: Question, position: Position) -> tuple[bool, str | None]:
    """Whether to use the native engine, and if it cannot be used, why."""
    if question.engine == "constraint" or (question.engine == "auto" and len(position.game.words._text) < _SHORT_LIST):
        return False, None
    obstacle = _native().obstacle(position)
    if obstacle and question.engine == "native":
        raise PuzzleError(f"the native engine cannot take {obstacle}", mend="use `--engine auto`")
    return obstacle is None, obstacle


def warn_of_doubts(position: Position) -> None:
    for doubt in position.doubts():
        warnings.warn(PuzzleWarning(f"warning: {doubt}"), stacklevel=1)


def _fields(count: int, ties: list[Play], listing: Callable[[], list[Play]], limit: int | None) -> dict[str, Value]:
    return {
        "count": count,
        "best": ties[0].score if ties else None,
        "best_plays": tuple([play.notation for play in ties]),
        "all": Later(lambda: tuple(listing()[:limit])),
    }


def plays(question: Question) -> dict[str, Value]:
    position, query = _position(question), question.query
    where, limit = query.options.get("where"), question.count("limit")
    best_only = "best_only" in query.options and question.scope.holds(query.options["best_only"], question.local)
    is_native, obstacle = _is_native(question, position)
    run = current().begin(query.name, "native" if is_native else "constraint", "plays")
    run.obstacle = obstacle
    if is_native:
        found: Found = _native().search(position, KEEP_ALL if where else BEST_ONLY if best_only else COUNT_ALL, run)
        if found.is_doubtful:
            warn_of_doubts(position)
        ranked = _ranked(found.plays)
        if not where and not best_only:
            return _fields(found.size, ranked, lambda: _every_play(question, position), limit)
    else:
        from solver.words.generation.simple import legal_plays

        warn_of_doubts(position)
        ranked = _ranked(legal_plays(position, run))
    wanted: Iterable[Play] = ranked
    if where:
        wanted = (p for p in ticking(ranked) if question.scope.holds(where, {**question.local, query.play_local: p}))
    chosen = _ties(wanted) if best_only else list(wanted)
    return _fields(len(chosen), chosen if best_only else _ties(chosen), lambda: chosen, limit)


def _every_play(question: Question, position: Position) -> list[Play]:
    """Counting keeps only the best plays, so listing them all is a second search."""
    with Watch() as watch:
        return _ranked(_native().search(position, KEEP_ALL, watch.begin(question.query.name, "native", "plays")).plays)
