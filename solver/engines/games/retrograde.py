"""Retrograde analysis: a game's positions are listed breadth-first, and results spread back from those that end it."""

from solver.base.limits import Run, tick
from solver.engines.games.game_rules import VICTORY, GameRules, ScoreBounds, backed_up, horizon
from solver.engines.graphs.states import State
from solver.language.game_section import UNSETTLED


class Retrograde:
    """The list grows only until it decides what is asked, so the game need not be finite."""

    def __init__(self, game: GameRules, run: Run) -> None:
        self._game, self._run = game, run
        self._states = [game.start]
        self._numbers = {game.start: 0}
        self._sources: list[list[int]] = [[]]  # for each position, where each move to it comes from
        # The rest are for the positions that have been expanded.
        self._counts: list[int] = []  # of moves
        self._sides: list[int] = []
        self._endings: dict[int, int] = {}
        self._scores: dict[int, int] = {}  # of those that are won or lost
        self._depth = -1

    @property
    def _is_whole(self) -> bool:
        return len(self._counts) == len(self._states)

    def search(self, state: State, threshold: int, ply: int) -> ScoreBounds:
        """Bounds that decide the threshold, for a position that is `ply` moves from the start."""
        while True:
            if self._is_whole or self._depth >= ply:
                found = self._scores.get(self._numbers[state], 0)
                unseen = 0 if self._is_whole else VICTORY - (self._depth - ply) - 1  # the most that a longer win scores
                bounds = ScoreBounds(
                    found if found > 0 else min(found, -unseen), found if found < 0 else max(found, unseen)
                )
                if bounds.decides(threshold):
                    return bounds
            enough = max(8 * len(self._counts), 1000)
            self._list_layer()
            while not self._is_whole and len(self._counts) < enough and self._depth < ply + horizon(threshold):
                self._list_layer()
            self._spread()

    def _list_layer(self) -> None:
        game = self._game
        for number in range(len(self._counts), len(self._states)):
            tick()
            self._run.visited += 1
            state, count = self._states[number], 0
            result = game.ending(state)
            if result == UNSETTLED:
                for after, _, _ in game.space.successors(state):
                    tick()
                    count += 1
                    if (target := self._numbers.setdefault(after, len(self._states))) == len(self._states):
                        self._states.append(after)
                        self._sources.append([])
                    self._sources[target].append(number)
            if not count and (result := game.stuck(state) if result == UNSETTLED else result):
                self._endings[number] = result * VICTORY
            self._counts.append(count)
            self._sides.append(game.side(state))
        self._depth += 1

    def _spread(self) -> None:
        """Propagates results back from the endings, nearest first: a win gets its quickest move, a loss its slowest."""
        scores, queue, sides = dict(self._endings), list(self._endings), self._sides
        left = self._counts.copy()  # the moves that are not yet known to lose
        for after in queue:
            tick()
            for before in self._sources[after]:
                score = backed_up(scores[after], self._game.turns(sides[before], sides[after]))
                left[before] -= 1
                if before not in scores and (score > 0 or not left[before]):
                    scores[before] = score
                    queue.append(before)
        self._scores = scores
