"""The best move that can be found in the time that a player will wait."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from solver.base.errors import LimitReached
from solver.base.limits import ResourceLimits
from solver.core.tree import Local
from solver.engines.games.game_rules import BEST_MOVES, LENGTH, LINE, SIDE
from solver.language.expressions.reader import Expression
from solver.queries.kinds.outcome import best_for_now, search
from solver.queries.question import Question
from solver.tools.play.playthrough import LegalMove, Playthrough

SECONDS_TO_SOLVE = 5.0
_WITHIN = "within#here"


class Advice(NamedTuple):
    """`result` and `length` are as in an answer, from a search that looked `within` moves ahead.

    `margin` is what the player to move will gain from here on, less what the other will.
    """

    move: LegalMove
    result: str
    length: int | None
    within: int | None
    margin: int | None = None


class Opponent:
    def __init__(self, playthrough: Playthrough, seconds: float | None, memory_limit: float | None) -> None:
        self._playthrough, self._seconds, self._memory_limit = playthrough, seconds or SECONDS_TO_SOLVE, memory_limit
        within = Expression(Local(_WITHIN), playthrough.question.query.place)
        self._book = playthrough.space.scope.rulebook
        options = {} if self._book.has_scores else {"within": within}
        self._query = replace(playthrough.from_here, kind="outcome", options=options)

    def advice(self, moves: list[LegalMove], side: int) -> Advice:
        """The best move. If the game cannot be solved in time, a fifth as long again goes on a search by depth."""
        found = Advice(moves[0], "undecided", None, 0)
        if self._book.has_chance:  # no search knows an opponent and dice at once
            return found._replace(move=self._playthrough.dice.choice(moves))
        with suppress(LimitReached), ResourceLimits(self._seconds, self._memory_limit):
            return self._search(self._playthrough.question.count("within"), moves, side)
        with suppress(LimitReached), ResourceLimits(self._seconds / 5, self._memory_limit):
            while found.result == "undecided":
                look = self._guess_margin if self._book.has_scores else self._search
                found = look((found.within or 0) + 2, moves, side)
        return found

    def _question(self, within: int | None, side: int) -> Question:
        question = self._playthrough.question_from_here(self._query)
        question.local = {**question.local, _WITHIN: within, SIDE: side}
        return question

    def _guess_margin(self, within: int, moves: list[LegalMove], side: int) -> Advice:
        best = best_for_now(self._question(None, side), within)
        return Advice(next(move for move in moves if move.step == best), "undecided", None, within)

    def _search(self, within: int | None, moves: list[LegalMove], side: int) -> Advice:
        question = self._question(within, side)
        is_unclear = not all(move.replays for move in moves)  # two have one label, so the states must tell
        wanted = LENGTH | BEST_MOVES
        found = search(question, wanted | LINE if is_unclear else wanted)
        best = [move for move in moves if move.step.label == found["best_moves"][0]]
        if found["moves"]:
            best = [each for each in best if self._playthrough.space.record(each.step.state) == found["states"][1]]
        margin = found.get("margin")  # for the first of the players
        return Advice(best[0], found["result"], found["length"], within, -margin if margin and side else margin)
