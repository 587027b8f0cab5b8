"""The best move that can be found in the time that a player will wait."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from solver.base.errors import LimitReached
from solver.base.limits import ResourceLimits
from solver.core.tree import Local
from solver.engines.games.game_rules import BEST_MOVES, LENGTH, LINE
from solver.language.expressions.reader import Expression
from solver.queries.kinds.outcome import search
from solver.tools.play.playthrough import LegalMove, Playthrough

SECONDS_TO_SOLVE = 5.0
_WITHIN = "within#here"


class Advice(NamedTuple):
    """`result` and `length` are as in an answer, from a search that looked `within` moves ahead."""

    move: LegalMove
    result: str
    length: int | None
    within: int | None


class Opponent:
    def __init__(self, playthrough: Playthrough, seconds: float | None, memory_limit: float | None) -> None:
        self._playthrough, self._seconds, self._memory_limit = playthrough, seconds or SECONDS_TO_SOLVE, memory_limit
        within = Expression(Local(_WITHIN), playthrough.question.query.place)
        self._query = replace(playthrough.from_here, kind="outcome", options={"within": within})

    def advice(self, moves: list[LegalMove]) -> Advice:
        """The best move. If the game cannot be solved in time, a fifth as long again goes on a search by depth."""
        with suppress(LimitReached), ResourceLimits(self._seconds, self._memory_limit):
            return self._search(self._playthrough.question.count("within"), moves)
        found = Advice(moves[0], "undecided", None, 0)
        with suppress(LimitReached), ResourceLimits(self._seconds / 5, self._memory_limit):
            while found.result == "undecided":
                found = self._search((found.within or 0) + 2, moves)
        return found

    def _search(self, within: int | None, moves: list[LegalMove]) -> Advice:
        question = self._playthrough.question_from_here(self._query)
        question.local = {**question.local, _WITHIN: within}
        is_unclear = not all(move.replays for move in moves)  # two have one label, so the states must tell
        wanted = LENGTH | BEST_MOVES
        found = search(question, wanted | LINE if is_unclear else wanted)
        best = [move for move in moves if move.step.label == found["best_moves"][0]]
        if found["moves"]:
            best = [each for each in best if self._playthrough.space.record(each.step.state) == found["states"][1]]
        return Advice(best[0], found["result"], found["length"], within)
