"""The query on a word game's position."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import takewhile
from operator import attrgetter

from solver.base.errors import PuzzleError, PuzzleWarning
from solver.base.limits import ResourceLimits, Run, current, tick, ticking
from solver.engines.native.toolchain import Unavailable
from solver.engines.words import native_plays
from solver.engines.words.kernel import BEST_ONLY, COUNT_ALL, KEEP_ALL
from solver.queries.question import Question
from solver.values.base import Value, brief, kind
from solver.values.records import Answer, Lazy
from solver.values.words.plays import Play
from solver.values.words.positions import Position

_SHORT_LIST = 2_000  # characters; on `auto`, such a word list is searched sooner than the native engine loads


class _Listing(Lazy):
    """The field `all`, which has `count` plays. `first` gives so many of them without making the rest."""

    def __init__(self, first: Callable[[int], tuple[Play, ...]], count: int) -> None:
        super().__init__(partial(first, count))
        self.first, self.count = first, count


def first_plays(answer: Answer, most: int) -> tuple[Play, ...]:
    """`answer.all[:most]`, but quicker."""
    listing = answer._fields["all"]
    return listing.first(min(most, listing.count)) if isinstance(listing, _Listing) else tuple(answer.all[:most])


def _at_most(count: int, limit: int | None) -> int:
    return count if limit is None else min(count, limit)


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


def _search_natively(engine: str, position: Position, mode: int, run: Run) -> native_plays.Found | None:
    """The plays from the C++ kernel, or None if Python is to answer. `run` then has the obstacle, if there was one."""
    try:
        return native_plays.search(position, mode, run)
    except (native_plays.Refused, Unavailable) as obstacle:
        if engine == "native" and isinstance(obstacle, native_plays.Refused):
            raise PuzzleError(f"the native engine cannot handle {obstacle}", mend="use `--engine auto`") from None
        run.obstacle = str(obstacle)
        return None


def _search_in_python(position: Position, run: Run) -> list[Play]:
    from solver.engines.words.constraint_plays import legal_plays

    run.engine = "constraint"
    return _ranked(legal_plays(position, run))


def all_plays(position: Position) -> tuple[Play, ...]:
    """`position.plays`. It may be asked in every state of a search, so it gives no warning and records no run."""
    found = _search_natively("auto", position, KEEP_ALL, run := Run())
    return found.plays() if found else tuple(_search_in_python(position, run))


def _warn(doubts: Iterable[str]) -> None:
    for doubt in doubts:
        warnings.warn(PuzzleWarning(f"warning: {doubt}"), stacklevel=1)


def warn_about_position(position: Position) -> None:
    _warn(position.doubts)


def fields(question: Question) -> dict[str, Value]:
    position, query = _position(question), question.query
    where, limit = query.options.get("where"), question.count("limit")
    best_only = "best_only" in query.options and question.scope.holds(query.options["best_only"], question.local)
    run = current().begin(query.name, "native", "plays")
    unfiltered = BEST_ONLY if best_only else COUNT_ALL
    engine, mode = question.engine, KEEP_ALL if where else unfiltered
    is_for_python = engine == "constraint" or (engine == "auto" and len(position.game.words._text) < _SHORT_LIST)
    found = None if is_for_python else _search_natively(engine, position, mode, run)
    if found is None or found.has_unknown_word:
        _warn(position.word_doubts())
    if found is None or found.has_extra_tiles:
        _warn(position.tile_doubts())
    if found is None:
        ranked: Sequence[Play] = _search_in_python(position, run)
    elif where:
        ranked = found.plays()
    else:
        ties = tuple(sorted(found.notations()))
        count = len(ties) if best_only else found.count
        listing = _Listing(partial(_first_found, query.name, position, found, len(ties)), _at_most(count, limit))
        return {"count": count, "best": found.best, "best_plays": ties, "all": listing}
    return _choose(question, ranked, best_only, limit)


def _choose(question: Question, ranked: Sequence[Play], best_only: bool, limit: int | None) -> dict[str, Value]:
    wanted: Iterable[Play] = ranked
    if where := question.query.options.get("where"):
        name = question.query.play_local
        wanted = (play for play in ticking(ranked) if question.scope.holds(where, {**question.local, name: play}))
    chosen = _ties(wanted) if best_only else list(wanted)
    return {
        "count": len(chosen),
        "best": chosen[0].score if chosen else None,
        "best_plays": tuple(play.notation for play in _ties(chosen)),
        "all": _Listing(lambda most: tuple(chosen[:most]), _at_most(len(chosen), limit)),
    }


def _first_found(query: str, position: Position, best: native_plays.Found, ties: int, most: int) -> tuple[Play, ...]:
    """The first plays. Counting keeps only those that tie for the best, so listing more is a second search."""
    with ResourceLimits() as limits:
        found = (
            best if most <= ties else native_plays.search(position, KEEP_ALL, limits.begin(query, "native", "plays"))
        )
        return found.plays(most)
