"""`puzzle play` for a game of two players, one of which is the program."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from solver.base.errors import PuzzleError, counted, suggest
from solver.engines.games.game_rules import GameRules
from solver.language.game_section import DRAW, UNSETTLED, WIN
from solver.tools.play.opponent import Opponent
from solver.tools.play.playthrough import Playthrough
from solver.tools.play.terminal_play import TerminalPlay
from solver.values.base import text
from solver.views.text.outcomes import player_name
from solver.views.text.text_boards import printable

_MOST_REPLIES = 1000  # in a row, since the rules may let one player move for ever


class TerminalGame(TerminalPlay):
    """`player` names the user's side. With none, the user moves first."""

    def __init__(
        self,
        playthrough: Playthrough,
        has_keys: bool,
        limits: Callable[[], AbstractContextManager[object]],
        opponent: Opponent,
        player: str | None,
    ) -> None:
        super().__init__(playthrough, has_keys, limits)
        self._book = playthrough.space.scope.rulebook
        game = self._book.game
        assert game
        self._rules, self._opponent, self._alternates = GameRules(playthrough.space), opponent, game.side is None
        self._names = [player_name(game, each) for each in self._rules.players]
        self._user = self._side_at(0) if player is None else self._side_named(player)

    def _side_named(self, player: str) -> int:
        names = [text(each) for each in self._rules.players]
        fitting = [player] if player in names else [each for each in names if each.lower() == player.lower()]
        if len(fitting) != 1:
            raise PuzzleError(printable(f"there is no player `{player}`"), mend=suggest(player, names, "players"))
        return names.index(fitting[0])

    def _side_at(self, ply: int) -> int:
        """Who is to move after so many of the moves made."""
        playthrough = self.playthrough
        state = playthrough.made[ply - 1].step.state if ply else playthrough.start
        return ply % 2 if self._alternates else self._rules.side(state)

    @property
    def _is_users_turn(self) -> bool:
        return self._side_at(len(self.playthrough.made)) == self._user

    def instructions(self) -> Iterator[str]:
        yield f"You are {self._names[self._user]}."
        if self._book.has_chance:
            yield "Your opponent chooses at random, since this game has `chance`."
        yield from super().instructions()

    def position(self) -> list[str]:
        for _ in range(_MOST_REPLIES):
            with self.limits():
                if self._is_users_turn or self._rules.result(self.playthrough.state) != UNSETTLED:
                    break
                moves = self.playthrough.legal_moves()
            move = self.playthrough.make(self._opponent.advice(moves, 1 - self._user).move)
            self._news.append(f"Your opponent plays {printable(move.step.label)}.")
        return super().position()

    def _lead(self) -> int:
        """The score of the user's moves, less that of the opponent's."""
        made = enumerate(self.playthrough.made)
        return sum(move.score if self._side_at(ply) == self._user else -move.score for ply, move in made)

    def _status(self) -> Iterator[str]:
        playthrough = self.playthrough
        result, tally = self._rules.result(playthrough.state), counted(len(playthrough.made), "move")
        self.is_over = result != UNSETTLED or not self._is_users_turn
        if not self.is_over:
            if lead := self._lead():
                yield f"by the moves so far, you {'lead' if lead > 0 else 'trail'} by {abs(lead)}"
            yield self._offer()
        elif result == UNSETTLED:
            yield f"Play stops here: your opponent has made {_MOST_REPLIES:,} moves in a row."
        elif self._book.has_scores:
            final_score = playthrough.space.final_score(playthrough.state)
            margin = self._lead() + (-final_score if self._user else final_score)
            yield f"{_by_margin(margin).capitalize()}, after {tally}."
        elif result == DRAW:
            yield f"The game is drawn, after {tally}."
        else:
            yield f"You {'win' if (result == WIN) == self._is_users_turn else 'lose'}, after {tally}."

    def _undo(self) -> bool:
        with self.limits():
            plies = reversed(range(len(self.playthrough.made)))
            last = next((ply for ply in plies if self._side_at(ply) == self._user), None)
        if last is not None:
            del self.playthrough.made[last:]
        return last is not None

    def _hint(self) -> str:
        if self._book.has_chance:
            return "A game of two with `chance` has no hints."
        advice = self._opponent.advice(self._moves, self._user)
        hint = f"Hint: {printable(advice.move.step.label)}."
        if advice.margin is not None:
            with self.limits():
                return f"{hint} With best play, {_by_margin(self._lead() + advice.margin)}."
        if self._book.has_scores:
            return f"{hint} It does best over the next {counted(advice.within or 0, 'move')}."
        length = counted(advice.length or 0, "move")
        outlook = {
            "win": f"You can win in {length}.",
            "loss": f"Against best play, you lose in {length}.",
            "draw": "With best play, it is a draw.",
            "undecided": f"Neither of you can force a win within {counted(advice.within or 0, 'move')}.",
        }
        return f"{hint} {outlook[advice.result]}"


def _by_margin(margin: int) -> str:
    return f"you {'win' if margin > 0 else 'lose'} by {abs(margin)}" if margin else "the game is drawn"
