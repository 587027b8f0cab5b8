"""Best play in a game: choosing between the two searches, and putting to them the questions that make an answer."""

from collections.abc import Iterator
from math import inf

from solver.base.limits import Run, tick
from solver.engines.games.alpha_beta import GameTree
from solver.engines.games.game_rules import VICTORY, GameRules, ScoreBounds, bar_after, reach_of, sign
from solver.engines.games.retrograde import Retrograde
from solver.engines.graphs.routes import Route
from solver.engines.graphs.states import State, Step

_MOVES_TO_DEEPEN = 50_000


class BestPlay:
    def __init__(self, game: GameRules, within: int | None, run: Run) -> None:
        # The worth of the slowest win that counts. No search could be long enough to tell a vast bound from none.
        self.least_win = VICTORY - within if within is not None and within < VICTORY // 2 else 1
        self._game = game
        self._tree, self._listing = GameTree(game, run), Retrograde(game, run)
        self._is_listing = False

    def _settled(self, state: State, bar: int, ply: int) -> ScoreBounds:
        tree = self._tree
        while not self._is_listing:
            if (worth := tree.search(state, bar)).decides(bar):
                return worth
            self._is_listing = tree.has_cycle or tree.is_exhaustive or self.least_win > 1
            tree.is_exhaustive, tree.visited = True, 0
        return self._listing.search(state, bar, ply)

    def _deepen(self, start: State) -> None:
        """Short wins are looked for first, since the game may be endless. With no bound, that gets only a moment."""
        tree, is_unbounded = self._tree, self.least_win == 1
        tree.most_made = _MOVES_TO_DEEPEN if is_unbounded else inf
        for bar in range(VICTORY - (is_unbounded or reach_of(self.least_win) % 2), self.least_win, -2):
            if tree.search(start, bar).high >= bar:
                break
            worth = tree.search(start, 1 - bar)
            if worth.low < 1 - bar or worth.low == worth.high:
                break
        tree.most_made = inf
        if is_unbounded:
            tree.visited = 0

    def worth(self, is_exact: bool) -> int:
        """The start's worth, or 0 if nobody wins in time. Unless it `is_exact`, only its sign is right."""
        self._deepen(start := self._game.start)
        worth = self._settled(start, self.least_win, 0)
        if worth.low < self.least_win and (worth := self._settled(start, 1 - self.least_win, 0)).low > -self.least_win:
            return 0
        while is_exact and worth.low < worth.high:
            worth = self._settled(start, worth.low + 1 if worth.low > 0 else worth.high, 0)
        return worth.low if worth.low > 0 else worth.high

    def moves_worth(self, bar: int, state: State, ply: int = 0) -> Iterator[Step]:
        """The moves that are worth at least the bar, in order."""
        game = self._game
        for step in list(game.space.steps(state)):
            tick()
            turns = game.turns(game.side(state), game.side(step.state))
            if self._settled(step.state, bar_after(bar, turns), ply + 1).earlier(turns).low >= bar:
                yield step

    def line(self, worth: int) -> Route:
        """The first best move at each turn, until the game ends or a state comes again."""
        game, met = self._game, set[State]()
        route = Route(game.start)
        while (state := route.final) not in met and (step := next(self.moves_worth(worth, state, len(met)), None)):
            met.add(state)
            route.steps.append(step)
            worth += sign(worth)
            worth *= -1 if game.turns(game.side(state), game.side(step.state)) else 1
        return route
