"""A game of two players on a state graph, and the scores of its positions.

For the player to move, a win in n moves scores `VICTORY - n`, a loss the negative of that, and a draw 0. Every search
answers one kind of question: whether a position's score is at least some threshold.
"""

from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.core.tree import Apply, walk
from solver.engines.graphs.states import State, StateSpace
from solver.language.expressions.reader import Expression
from solver.language.game_section import DRAW, UNSETTLED, WIN
from solver.language.rulebook import Rulebook
from solver.values.base import Value

VICTORY = (1 << 30) - 1
RESULTS = ("loss", "draw", "win", "undecided")
# The costly parts of an answer, and the fields that need each. `engines/native/search/outcome.hpp` has the same bits.
LENGTH, BEST_MOVES, LINE, WINNING_MOVES = 1, 2, 4, 8
PART_FOR = {"length": LENGTH, "best_moves": BEST_MOVES, "winning_moves": WINNING_MOVES}
PART_FOR |= dict.fromkeys(("moves", "states", "final"), LINE)
PARTS = "%parts"  # the local that tells compiled code which are wanted
SIDE = "%side"  # a local with the side to move first, where the players alternate and play has begun


def parts_mentioned(book: Rulebook) -> int:
    """The parts that the file's expressions may read."""
    nodes = (node for each in book.expressions() for node in walk(each.core))
    return sum({PART_FOR.get(node.operation.strip(".()"), 0) for node in nodes if isinstance(node, Apply)})


def sign(score: int) -> int:
    if score == 0:
        return 0
    return 1 if score > 0 else -1


def backed_up(score: int, turns: bool) -> int:
    """A score, or a bound on one, as seen one move earlier. `turns` says that the move changed the player."""
    return sign(score) - score if turns else score - sign(score)


def threshold_after(threshold: int, turns: bool) -> int:
    """The threshold to ask of the position after a move, to tell whether the move scores at least this one."""
    if threshold not in (0, 1):  # the win or loss is one move nearer
        threshold += sign(threshold)
    return 1 - threshold if turns else threshold


def horizon(threshold: int) -> int:
    """How many moves ahead a threshold looks. Those of 0 and 1 look to the end."""
    return VICTORY - threshold if threshold > 0 else VICTORY + threshold - 1


class ScoreBounds(NamedTuple):
    low: int
    high: int

    def decides(self, threshold: int) -> bool:
        return self.low >= threshold or self.high < threshold

    def earlier(self, turns: bool) -> "ScoreBounds":
        low, high = backed_up(self.low, turns), backed_up(self.high, turns)
        return ScoreBounds(high, low) if turns else ScoreBounds(low, high)


class GameRules:
    """The `game` section, applied to states."""

    def __init__(self, space: StateSpace) -> None:
        assert space.scope.rulebook.game
        self.space, self._game = space, space.scope.rulebook.game
        self.players: tuple[Value, ...] = space.scope.evaluate(self._game.winners)[:2]

    @property
    def start(self) -> State:
        if len(self.space.starts) != 1:
            why = f"a game has one start, and there are {len(self.space.starts)}"
            raise PuzzleError(why, mend="choose one with `start:`, or each in turn with `for:`")
        return self.space.starts[0]

    def _asked(self, rule: Expression, state: State) -> int:
        return int(self.space._in_state(self.space.scope.evaluate, rule, state, {}))

    @property
    def states_say_side(self) -> bool:
        """Whether the game has a `turn`. If not, the players alternate."""
        return self._game.side is not None

    def side(self, state: State) -> int:
        return self._asked(self._game.side, state) if self._game.side else 0

    def turns(self, before: int, after: int) -> bool:
        """Whether the other player is to move, given the sides before and after a move."""
        return not self._game.side or before != after

    def ending(self, state: State) -> int:
        return self._asked(self._game.ending, state)

    def stuck(self, state: State) -> int:
        return self._asked(self._game.stuck, state)

    def result(self, state: State) -> int:
        """How the game has ended, by a condition or for want of a move; or `UNSETTLED`."""
        if (ending := self.ending(state)) != UNSETTLED or next(self.space.successors(state), None):
            return ending
        return self.stuck(state)

    def static_bounds(self, state: State) -> ScoreBounds:
        """Bounds on the score that need no search. Only a player with no move can win or lose in 0 moves."""
        if (ending := self.ending(state)) != UNSETTLED:
            return ScoreBounds(ending * VICTORY, ending * VICTORY)
        stuck = self._game.when_stuck
        low = 1 - VICTORY if stuck in (DRAW, WIN) else -VICTORY
        return ScoreBounds(low, VICTORY if stuck in (WIN, UNSETTLED) else VICTORY - 1)
