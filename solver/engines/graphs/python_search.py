"""The queries of the two Python engines, which differ only in what drives a sweep."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Literal

from solver.base.limits import Run, tick, ticking
from solver.engines.graphs.any_route import any_route
from solver.engines.graphs.first_route import first_route
from solver.engines.graphs.route_counts import count_routes
from solver.engines.graphs.space import Reached, Space, State
from solver.engines.graphs.sweep import Sweep

# An author's estimate may be wrong, so a search that needs no more states than these does without it.
# `search/tested_estimate.hpp` has the same numbers.
SMALL_SEARCH = 20_000
LARGE_SEARCH = 2_000_000  # if the estimate was seen to be inconsistent, or no route was found with it


def route_to(state: State, parents: Mapping[State, State]) -> list[State]:
    """The states from a start, which has no parent, to this one."""
    route = [state]
    while route[-1] in parents:
        route.append(parents[route[-1]])
    return route[::-1]


class PythonSearch(ABC):
    """Searches of any space, which is grown only as far as the query needs. A route is its states, start first."""

    def __init__(self, space: Space, run: Run) -> None:
        self._space = space
        self.run = run
        self.rests_on_estimate = False

    @abstractmethod
    def _drive(self, sweep: Sweep) -> list[State] | None:
        """Has the sweep take states in order until it is over. Gives the route to the first of its goals."""

    def visit(self) -> None:
        self.run.visited += 1
        tick()

    def _sweep_for_goals(self, within: int | None, wanted: Literal["first", "all"]) -> tuple[Sweep, list[State] | None]:
        """The sweep that settled the question, and its route."""

        def swept(space: Space, most_visits: int = -1) -> tuple[Sweep, list[State] | None]:
            sweep = Sweep(space, self.run, within, wanted, most_visits)
            return sweep, self._drive(sweep)

        space = self._space
        if space.must_test_estimate and not (small := swept(space.unguided(), SMALL_SEARCH))[0].is_cut_short:
            return small
        guided = swept(space)
        is_doubted = space.must_test_estimate and (guided[0].is_estimate_inconsistent or guided[1] is None)
        if is_doubted and not (large := swept(space.unguided(), LARGE_SEARCH))[0].is_cut_short:
            return large
        self.rests_on_estimate = space.has_estimate
        return guided

    def shortest(self, within: int | None) -> list[State] | None:
        return self._sweep_for_goals(within, "first")[1]

    def first_shortest(self, within: int | None, by_label: bool) -> list[State] | None:
        """Of the best routes that repeat no state and end at the first goal that they meet, the one that is first:
        by its start, then step by step in the order of the moves, or of their labels and then of the moves.
        """
        sweep, route = self._sweep_for_goals(within, "first")
        if route is None or (sweep.is_breadth_first and not by_label):  # which meets routes in the order of the moves
            return route
        # Only an estimate that is too high on `route` can hide every route, and the caller will report that.
        return first_route(sweep, sweep.costs[route[-1]], by_label, self.visit) or route

    def all_shortest(self, within: int | None) -> tuple[list[State] | None, int]:
        """One best route, and how many there are. A route ends at the first goal that it meets."""
        space = self._space
        sweep, route = self._sweep_for_goals(within, "all")
        if not route:
            return None, 0
        costs = sweep.costs
        before: dict[State, list[State]] = {}
        for state in ticking(dict.fromkeys(sweep.others)):
            if sweep.is_expanded_at(costs[state]):
                for after, price, _ in space.successors(state):
                    if costs.get(after) == costs[state] + price:
                        before.setdefault(after, []).append(state)
        goals = list(dict.fromkeys(sweep.goals))
        return route, count_routes(goals, lambda state: before.get(state, ()), set(space.starts).__contains__)

    def any_route(self) -> list[State] | None:
        return any_route(self._space, self.visit)

    def reachable(self, within: int | None) -> Reached:
        self._drive(sweep := Sweep(self._space, self.run, within, "none"))
        states = sweep.others
        depth = sweep.costs[states[-1]] if states else None
        return Reached(len(states), depth, lambda: states, lambda: set(map(self._space.distinct, states)))
