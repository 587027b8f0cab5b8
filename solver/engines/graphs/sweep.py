"""One pass over a space, cheapest states first: what is done with a state when it leaves the queue.

An engine supplies the queue. Every engine keeps to one order, so that all give the same routes and the same errors:

- Starts are queued in order, and successors in the order of the moves, each one before the next is computed.
- The next state is the one with the least (cost + estimate, estimate), first in first out among equals.
- A state is queued again, with its new parent and value, only when a strictly cheaper way to it turns up. That may be
  after it was expanded, since an estimate need not be consistent.
"""

from collections.abc import Iterable
from typing import Literal

from solver.base.limits import Run, tick
from solver.engines.graphs.space import Space, State, Successor
from solver.language.estimates import HOPELESS

# A priority is one number, as networkx wants: cost + estimate in its high part, and the estimate in its low.
SCALE = 1 << 64


class Sweep:
    """One pass, which looks for the `first` goal, for `all` that are as cheap, or for `none` (with no estimate).

    The engine keeps `costs` at the least that it has seen for each state.
    """

    def __init__(
        self, space: Space, run: Run, within: int | None, wanted: Literal["first", "all", "none"], most_visits: int = -1
    ) -> None:
        self.space = space
        self.limit = within  # falls to the cost of a goal
        self.is_guided = space.has_estimate and wanted != "none"
        self.is_breadth_first = space.unit_costs and not self.is_guided
        self.is_over = False
        self.is_cut_short = False  # by `most_visits`
        self.is_estimate_inconsistent = False  # it fell by more than a move cost, or was not 0 at a goal
        self._visits_left = most_visits
        self.costs: dict[State, int] = dict.fromkeys(space.starts, 0)
        self.goals: list[State] = []
        self.others: list[State] = []  # the states taken that are not goals, unless only the first goal is wanted
        self._run = run
        self._wanted = wanted
        self._highest = 0  # cost + estimate so far, which never falls while the estimate is consistent
        self._estimates: dict[State, int] = {}

    def estimate(self, state: State) -> int:
        """Computed once, when the state is first queued."""
        if not self.is_guided:
            return 0
        if (estimate := self._estimates.get(state)) is None:
            estimate = self._estimates[state] = self.space.estimate(state)
        return estimate

    def heuristic(self, state: State) -> int:
        """What a state's priority has above `cost * SCALE`."""
        estimate = self.estimate(state)
        return estimate * SCALE + min(estimate, SCALE - 1)

    def is_expanded_at(self, cost: int) -> bool:
        return not (self.is_breadth_first and cost == self.limit)

    def take(self, state: State, cost: int) -> Iterable[Successor]:
        """Visits a state, and gives the moves to follow from it: none from a goal, and none beyond the limit."""
        tick()
        limit, estimate = self.limit, self.estimate(state)
        if estimate == HOPELESS:
            return ()
        if self.is_over or (limit is not None and cost + estimate > limit):
            self.is_over = True
            return ()
        if self._visits_left == 0:
            self.is_over = self.is_cut_short = True
            return ()
        self._visits_left -= 1
        self._run.visited += 1
        if self.is_guided:
            self.is_estimate_inconsistent |= cost + estimate < self._highest
            self._highest = max(self._highest, cost + estimate)
        if self._wanted != "none" and self.space.is_goal(state):
            self.is_estimate_inconsistent |= estimate > 0
            self.goals.append(state)
            self.limit, self.is_over = cost, self._wanted == "first"
            return ()
        if self._wanted != "first":
            self.others.append(state)
        if limit is None:
            return self.space.successors(state)
        moves = self.space.successors(state) if self.is_expanded_at(cost) else ()
        return (move for move in moves if cost + move[1] <= limit)
