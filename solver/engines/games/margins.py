"""Best play in a game with scores: alpha-beta over a table of bounds. `search/margins.hpp` keeps to the same order.

A position's worth is what the player to move will gain from here on, less what the other will.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.base.limits import Run, tick
from solver.engines.games.game_rules import GameRules
from solver.engines.graphs.routes import Route
from solver.engines.graphs.states import State, Step, Taken
from solver.language.game_section import UNSETTLED

_SPARE_VISITS = 1000


@dataclass(slots=True)
class Position:
    """`low` and `high` bound its worth. `left` is how many more moves are looked at, or negative for all."""

    state: State
    side: int
    left: int
    low: float = -inf
    high: float = inf
    is_on_path: bool = False


class _Move(NamedTuple):
    after: Position
    score: int
    turns: bool  # the other player is to move after it
    taken: Taken

    def bounds(self) -> tuple[float, float]:
        after = self.after
        if self.turns:
            return self.score - after.high, self.score - after.low
        return self.score + after.low, self.score + after.high

    def window(self, alpha: float, beta: float) -> tuple[float, float]:
        """The window for the position after the move."""
        return (self.score - beta, self.score - alpha) if self.turns else (alpha - self.score, beta - self.score)


def _is_settled(low: float, high: float, alpha: float, beta: float) -> bool:
    return low == high or low >= beta or high <= alpha


class MarginSearch:
    """With a `depth`, play is taken to end after so many moves. `side` moves first if the state does not say who."""

    def __init__(self, game: GameRules, run: Run, depth: int | None = None, side: int = 0) -> None:
        self._game, self._run = game, run
        self._known: dict[tuple[State, int, int], Position] = {}
        self._visits = 0
        # Where the players alternate, the side matters only to the file's score.
        self._alternates = not game.states_say_side and game.space.scope.rulebook.score is not None
        self.start = self._position(game.start, side, -1 if depth is None else depth)

    def _position(self, state: State, side: int, left: int) -> Position:
        game = self._game
        key = state, side if self._alternates else 0, left
        if (found := self._known.get(key)) is None:
            found = self._known[key] = Position(state, side if self._alternates else game.side(state), left)
            if left == 0 or game.ending(state) != UNSETTLED:
                self._end(found)
        return found

    def _end(self, position: Position) -> None:
        score = self._game.space.final_score(position.state)
        position.low = position.high = -score if position.side else score

    def _moves(self, here: Position, enough: float = inf) -> list[_Move]:
        """The position's moves, up to the first that is already known to be worth `enough`."""
        moves = []
        for state, _, taken, score, _, _ in self._game.space.outcomes(here.state):
            tick()
            after = self._position(state, 1 - here.side, here.left - 1 if here.left > 0 else -1)
            moves.append(_Move(after, score, self._game.turns(here.side, after.side), taken))
            if moves[-1].bounds()[0] >= enough:
                break
        return moves

    def _search(self, root: Position, alpha: float, beta: float) -> None:
        """Narrows the position's bounds until they meet, or lie outside the window."""
        path = [] if _is_settled(root.low, root.high, alpha, beta) else [self._expand(root, alpha, beta)]
        while path:
            if wanted := next(path[-1], None):
                path.append(self._expand(*wanted))
            else:
                path.pop()

    def _expand(self, here: Position, alpha: float, beta: float) -> Iterator[tuple[Position, float, float]]:
        """Yields each position that must be searched first, with its window: a game may be too deep to recurse."""
        if here.is_on_path:
            error = PuzzleError("play can go round in a cycle, so the margin is not defined")
            error.context.append(f"through the state {self._game.space.describe(here.state)}")
            error.mend = "end the game when play repeats, such as by counting the passes in a row"
            raise error
        self._run.visited += 1
        self._visits += 1
        # Pruning has then cost more than to visit each position once. From here on nothing is pruned.
        is_exhaustive = self._visits > len(self._known) + _SPARE_VISITS
        if is_exhaustive:
            alpha, beta, self._visits = -inf, inf, 1 << 62
        here.is_on_path = True
        moves = self._moves(here, beta)
        if not is_exhaustive:
            moves.sort(key=lambda move: (move.bounds()[0], move.score), reverse=True)
        low = high = -inf
        for move in moves:
            if not _is_settled(*move.bounds(), max(alpha, low), beta):
                yield move.after, *move.window(max(alpha, low), beta)
            least, most = move.bounds()
            low, high = max(low, least), max(high, most)
            if low >= beta:
                high = inf
                break
        if moves:
            here.low, here.high = max(here.low, low), min(here.high, high)
        else:
            self._end(here)
        here.is_on_path = False

    def worth(self) -> int:
        """The worth of the start."""
        self._search(self.start, -inf, inf)
        return int(self.start.low)

    def _reaching(self, here: Position, threshold: int) -> Iterator[_Move]:
        for move in self._moves(here) if here.left else ():
            self._search(move.after, *move.window(threshold - 1, threshold))
            if move.bounds()[0] >= threshold:
                yield move

    def _step(self, here: Position, move: _Move) -> Step:
        return Step(move.taken[0].name, self._game.space.label(here.state, move.taken), 1, move.after.state)

    def moves_worth(self, threshold: int) -> Iterator[Step]:
        """The first moves that are worth at least so much, in order."""
        return (self._step(self.start, move) for move in self._reaching(self.start, threshold))

    def line(self) -> Route:
        """The first best move at each turn."""
        route, here, worth = Route(self.start.state), self.start, self.worth()
        while move := next(self._reaching(here, worth), None):
            route.steps.append(self._step(here, move))
            here, worth = move.after, move.score - worth if move.turns else worth - move.score
        return route
