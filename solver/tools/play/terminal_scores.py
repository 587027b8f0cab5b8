"""`puzzle play` for one player, with dice to throw or a score to make."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace

from solver.base.errors import LimitReached, counted
from solver.core.tree import Local
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.queries import ask
from solver.queries.given_start import with_given_start
from solver.tools.play.playthrough import Playthrough
from solver.tools.play.terminal_play import TerminalPlay
from solver.values.records import Answer
from solver.views.text.text_boards import printable

_LEFT = "within#here"


class TerminalScores(TerminalPlay):
    """`query` is the `chance`, `expected` or `best` that the player is trying for."""

    def __init__(
        self,
        playthrough: Playthrough,
        has_keys: bool,
        limits: Callable[[], AbstractContextManager[object]],
        query: Query,
    ) -> None:
        super().__init__(playthrough, has_keys, limits)
        book = playthrough.space.scope.rulebook
        self._has_scores = book.has_scores
        self._within = replace(playthrough.question, query=query).count("within", least=None)
        left = {} if self._within is None else {"within": Expression(Local(_LEFT), query.place)}
        self._query = replace(with_given_start(book, query), options=query.options | left)

    def instructions(self) -> Iterator[str]:
        yield from super().instructions()
        if self._within is not None:
            yield f"You may spend a cost of {self._within:,}."

    @property
    def _left(self) -> int | None:
        return None if self._within is None else self._within - self.playthrough.route.cost

    @property
    def _score(self) -> int:
        """That of the moves made."""
        return sum(move.score for move in self.playthrough.made)

    def _tally(self, final_score: int = 0) -> str:
        tally = f"{counted(len(self.playthrough.made), 'move')}, cost {self.playthrough.route.cost}"
        return f"{tally}, score {self._score + final_score}" if self._has_scores else tally

    def _status(self) -> Iterator[str]:
        playthrough, space = self.playthrough, self.playthrough.space
        if (self._left or 0) < 0:
            self._moves = []
            yield f"That is over the limit, at {self._tally()}: undo, or restart."
        elif playthrough.is_solved or (space.goal is None and not playthrough.legal_moves()):
            self.is_over = True
            ending = "Solved in" if space.goal else "Play is over after"
            yield f"{ending} {self._tally(space.final_score(playthrough.state))}."
        else:
            may_stop = self._query.kind == "best" and space.goal is None
            yield from self._going_on(self._tally(space.final_score(playthrough.state) if may_stop else 0))

    def _hint(self) -> str:
        question = self.playthrough.question_from_here(self._query)
        question.local = {**question.local, _LEFT: self._left}
        try:
            with self.limits():
                found = ask(question)
        except LimitReached as error:
            return f"No hint: {error}."
        if self._query.kind == "best":
            return self._route_hint(found)
        if not found.best_moves:
            is_chance = self._query.kind == "chance"
            return "The goal cannot be reached from here." if is_chance else "No way to play from here is sure to end."
        if self._query.kind == "chance":
            outlook = f"your chance of the goal is {found.probability:.4g}"
        elif self._has_scores:
            outlook = f"your score will be {self._score + found.score:.6g} on average"
        else:
            outlook = f"the rest will cost {found.cost:.6g} on average"
        return f"Hint: {printable(found.best_moves[0])}. With the best choices, {outlook}."

    def _route_hint(self, found: Answer) -> str:
        if not found.found:
            return "The goal cannot be reached from here."
        move = printable(found.moves[0]) if found.moves else "stop here"
        return f"Hint: {move}. The best score that you can still make is {self._score + found.score}."
