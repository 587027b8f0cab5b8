"""A game of two players on a state graph, and what its positions are worth.

To the player to move, a win in n moves is worth `VICTORY - n`, a loss the opposite of that, and a draw 0. Every search
answers one kind of question: whether a position is worth at least some *bar*.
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


def parts_mentioned(book: Rulebook) -> int:
    """The parts that the file's expressions may read."""
    nodes = (node for each in book.expressions() for node in walk(each.core))
    return sum({PART_FOR.get(node.operation.strip(".()"), 0) for node in nodes if isinstance(node, Apply)})


def sign(worth: int) -> int:
    return (worth > 0) - (worth < 0)


def backed_up(worth: int, turns: bool) -> int:
    """A worth, or a bound on one, as it is a move earlier."""
    return sign(worth) - worth if turns else worth - sign(worth)


def bar_after(bar: int, turns: bool) -> int:
    """What must be asked of the position after a move, to tell whether the move is worth at least `bar`."""
    bar += (bar > 1) - (bar < 0)
    return 1 - bar if turns else bar


def reach_of(bar: int) -> int:
    """How many moves ahead a bar looks. Those of 0 and 1 look to the end."""
    return VICTORY - bar if bar > 0 else VICTORY + bar - 1


class ScoreBounds(NamedTuple):
    low: int
    high: int

    def decides(self, bar: int) -> bool:
        return self.low >= bar or self.high < bar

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

    def at_a_glance(self, state: State) -> ScoreBounds:
        """What can be told without looking at the moves."""
        if (ending := self.ending(state)) != UNSETTLED:
            return ScoreBounds(ending * VICTORY, ending * VICTORY)
        stuck = self._game.when_stuck
        return ScoreBounds((stuck in (DRAW, WIN)) - VICTORY, VICTORY - (stuck not in (WIN, UNSETTLED)))
