"""Best play in a game: choosing between alpha-beta and retrograde analysis, and building an answer from them."""

from collections.abc import Iterator
from math import inf

from solver.base.limits import Run, tick
from solver.engines.games.alpha_beta import GameTree
from solver.engines.games.game_rules import VICTORY, GameRules, ScoreBounds, horizon, sign, threshold_after
from solver.engines.games.retrograde import Retrograde
from solver.engines.graphs.routes import Route
from solver.engines.graphs.states import State, Step

_MOVES_TO_DEEPEN = 50_000


class BestPlay:
    def __init__(self, game: GameRules, within: int | None, run: Run) -> None:
        # The score of the slowest win that counts. No search is long enough to tell a vast `within` from none.
        self.least_win = VICTORY - within if within is not None and within < VICTORY // 2 else 1
        self._game = game
        self._tree, self._retrograde = GameTree(game, run), Retrograde(game, run)
        self._uses_retrograde = False

    def _settled(self, state: State, threshold: int, ply: int) -> ScoreBounds:
        tree = self._tree
        while not self._uses_retrograde:
            if (bounds := tree.search(state, threshold)).decides(threshold):
                return bounds
            self._uses_retrograde = tree.has_cycle or tree.is_exhaustive or self.least_win > 1
            tree.is_exhaustive, tree.visited = True, 0
        return self._retrograde.search(state, threshold, ply)

    def _deepen(self, start: State) -> None:
        """Iterative deepening, to find short wins in a game that may be endless. With no `within`, it is brief."""
        tree, is_unbounded = self._tree, self.least_win == 1
        tree.most_made = _MOVES_TO_DEEPEN if is_unbounded else inf
        first_depth = 1 if is_unbounded else horizon(self.least_win) % 2
        for threshold in range(VICTORY - first_depth, self.least_win, -2):
            if tree.search(start, threshold).high >= threshold:
                break
            bounds = tree.search(start, 1 - threshold)
            if bounds.low < 1 - threshold or bounds.low == bounds.high:
                break
        tree.most_made = inf
        if is_unbounded:
            tree.visited = 0

    def score(self, is_exact: bool) -> int:
        """The start's score, or 0 if nobody wins in time. Unless it `is_exact`, only its sign is right."""
        self._deepen(start := self._game.start)
        bounds = self._settled(start, self.least_win, 0)
        if (
            bounds.low < self.least_win
            and (bounds := self._settled(start, 1 - self.least_win, 0)).low > -self.least_win
        ):
            return 0
        while is_exact and bounds.low < bounds.high:
            bounds = self._settled(start, bounds.low + 1 if bounds.low > 0 else bounds.high, 0)
        return bounds.low if bounds.low > 0 else bounds.high

    def moves_scoring(self, threshold: int, state: State, ply: int = 0) -> Iterator[Step]:
        """The moves that score at least the threshold, in order."""
        game = self._game
        for step in list(game.space.steps(state)):
            tick()
            turns = game.turns(game.side(state), game.side(step.state))
            if self._settled(step.state, threshold_after(threshold, turns), ply + 1).earlier(turns).low >= threshold:
                yield step

    def line(self, score: int) -> Route:
        """The first best move at each turn, until the game ends or a state comes again."""
        game, met = self._game, set[State]()
        route = Route(game.start)
        while (state := route.final) not in met and (step := next(self.moves_scoring(score, state, len(met)), None)):
            met.add(state)
            route.steps.append(step)
            score += sign(score)
            if game.turns(game.side(state), game.side(step.state)):
                score = -score
        return route
