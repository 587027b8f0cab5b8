"""Depth-first search of a game: alpha-beta with a null window, over a table of bounds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from solver.base.limits import Run, tick
from solver.engines.games.game_rules import VICTORY, GameRules, ScoreBounds, threshold_after
from solver.engines.graphs.states import State, Taken


@dataclass(slots=True)
class _Position:
    state: State
    bounds: ScoreBounds
    side: int
    is_on_path: bool = False


class GameTree:
    """Once it `is_exhaustive` nothing is pruned, and so no position is expanded twice."""

    def __init__(self, game: GameRules, run: Run) -> None:
        self.has_cycle = self.is_exhaustive = False
        self.visited = self.made = 0  # positions expanded, and moves made
        self.most_made: float = inf
        self._game, self._run = game, run
        self._known: dict[State, _Position] = {}
        self._history: Counter[Taken] = Counter()  # how well each move has done

    def search(self, state: State, threshold: int) -> ScoreBounds:
        """Bounds that decide the threshold, or weaker ones if it gives up, at a cycle or after too many revisits."""
        root, is_unbounded = self._position(state), self.is_exhaustive or threshold in (0, 1)
        path = [] if self._is_settled(root.bounds, threshold) else [(root, self._expand(root, threshold))]
        while path:
            is_futile = self.made > self.most_made or self.visited > 8 * len(self._known) + 1000
            if is_futile or (self.has_cycle and is_unbounded) or not (wanted := next(path[-1][1], None)):
                path.pop()[0].is_on_path = False
            else:
                path.append((wanted[0], self._expand(*wanted)))
        return root.bounds

    def _position(self, state: State) -> _Position:
        if (found := self._known.get(state)) is None:
            found = self._known[state] = _Position(state, self._game.static_bounds(state), self._game.side(state))
        return found

    def _is_settled(self, bounds: ScoreBounds, threshold: int) -> bool:
        return bounds.low == bounds.high if self.is_exhaustive else bounds.decides(threshold)

    def _expand(self, here: _Position, threshold: int) -> Iterator[tuple[_Position, int]]:
        """Yields each position that must be searched first, with its threshold: a game may be too deep to recurse."""
        game, history = self._game, self._history
        self.visited += 1
        self._run.visited += 1
        here.is_on_path = True
        low = high = -VICTORY
        moves = []
        for state, _, taken in game.space.successors(here.state):
            tick()
            self.made += 1
            after = self._position(state)
            self.has_cycle |= after.is_on_path
            turns = game.turns(here.side, after.side)
            if (reached := after.bounds.earlier(turns).low) >= threshold and not self.is_exhaustive:
                here.bounds = ScoreBounds(reached, here.bounds.high)
                return
            moves.append((taken, after, turns))
        if not moves:
            low = high = VICTORY * game.stuck(here.state)
        for taken, after, turns in sorted(moves, key=lambda move: -history[move[0]]):
            if not self._is_settled(after.bounds.earlier(turns), threshold):
                yield after, threshold_after(threshold, turns)
            bounds = after.bounds.earlier(turns)
            low, high = max(low, bounds.low), max(high, bounds.high)
            if low >= threshold and not self.is_exhaustive:
                history[taken] += 1
                high = VICTORY
                break
        here.bounds = ScoreBounds(max(here.bounds.low, low), min(here.bounds.high, high))
