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
        game = playthrough.space.scope.rulebook.game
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
        yield from super().instructions()

    def position(self) -> list[str]:
        replies: list[str] = []
        while len(replies) < _MOST_REPLIES:
            with self.limits():
                if self._is_users_turn or self._rules.result(self.playthrough.state) != UNSETTLED:
                    break
                moves = self.playthrough.legal_moves()
            self.playthrough.made.append(move := self._opponent.advice(moves).move)
            replies.append(f"Your opponent plays {printable(move.step.label)}.")
        return replies + super().position()

    def _status(self) -> Iterator[str]:
        playthrough = self.playthrough
        result, tally = self._rules.result(playthrough.state), counted(len(playthrough.made), "move")
        self.is_over = result != UNSETTLED or not self._is_users_turn
        if not self.is_over:
            yield self._offer()
        elif result == UNSETTLED:
            yield f"Play stops here: your opponent has made {_MOST_REPLIES:,} moves in a row."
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
        advice = self._opponent.advice(self._moves)
        length = counted(advice.length or 0, "move")
        outlook = {
            "win": f"You can win in {length}.",
            "loss": f"Against best play, you lose in {length}.",
            "draw": "With best play, it is a draw.",
            "undecided": f"Neither of you can force a win within {counted(advice.within or 0, 'move')}.",
        }
        return f"Hint: {printable(advice.move.step.label)}. {outlook[advice.result]}"
