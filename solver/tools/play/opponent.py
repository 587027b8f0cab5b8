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
from solver.tools.play.session import Option, Session

SECONDS_TO_SOLVE = 5.0
_WITHIN = "within#here"


class Advice(NamedTuple):
    """`result` and `length` are as in an answer, from a search that looked `within` moves ahead."""

    option: Option
    result: str
    length: int | None
    within: int | None


class Opponent:
    def __init__(self, session: Session, seconds: float | None, memory_limit: float | None) -> None:
        self._session, self._seconds, self._memory_limit = session, seconds or SECONDS_TO_SOLVE, memory_limit
        within = Expression(Local(_WITHIN), session.question.query.place)
        self._query = replace(session.from_here, kind="outcome", options={"within": within})

    def advice(self, options: list[Option]) -> Advice:
        """If the game cannot be solved in time, it looks as far ahead as it can in a fifth of that time again."""
        with suppress(LimitReached), ResourceLimits(self._seconds, self._memory_limit):
            return self._looking(self._session.question.count("within"), options)
        found = Advice(options[0], "undecided", None, 0)
        with suppress(LimitReached), ResourceLimits(self._seconds / 5, self._memory_limit):
            while found.result == "undecided":
                found = self._looking((found.within or 0) + 2, options)
        return found

    def _looking(self, within: int | None, options: list[Option]) -> Advice:
        question = self._session.asking(self._query)
        question.local = {**question.local, _WITHIN: within}
        is_unclear = not all(option.replays for option in options)  # two have one label, so the states must tell
        found = search(question, LENGTH | BEST_MOVES | LINE * is_unclear)
        best = [option for option in options if option.step.label == found["best_moves"][0]]
        if found["moves"]:
            best = [each for each in best if self._session.space.record(each.step.state) == found["states"][1]]
        return Advice(best[0], found["result"], found["length"], within)
