"""The reference graph engine: BFS, Dijkstra and A* over any space, grown only as far as the query needs.

The native engine visits states in the same order, so the two return the same routes.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count

from solver.base.limits import Run, tick
from solver.graphs.route_counts import count_routes
from solver.graphs.space import Reached, Space, State


class Search:
    """One query's search. `on_visit` runs before each state is expanded, and may raise to end the search."""

    def __init__(self, space: Space, run: Run, on_visit: Callable[[], None] = tick) -> None:
        self._space = space
        self._run = run
        self._on_visit = on_visit
        self._costs: dict[State, int] = dict.fromkeys(space.starts, 0)
        self._parents: dict[State, State] = {}

    def _visit(self) -> None:
        self._run.visited += 1
        self._on_visit()

    def _breadth_first(self, within: int | None) -> Iterator[State]:
        costs, waiting = self._costs, deque(self._costs)
        while waiting:
            self._visit()
            yield (state := waiting.popleft())
            if within is None or costs[state] < within:
                for after, _, _ in self._space.successors(state):
                    if after not in costs:
                        costs[after], self._parents[after] = costs[state] + 1, state
                        waiting.append(after)

    def _best_first(self, guided: bool, most: Callable[[], int | None], ends: set[State]) -> Iterator[State]:
        """Dijkstra, or A* if `guided`, up to a cost that may fall. States in `ends` are not expanded.

        A state is opened again when a cheaper way to it turns up, so an estimate need not be consistent.
        """
        costs, space = self._costs, self._space
        ties = count(0, -1 if guided else 1)  # A* does best to go deep among equals
        waiting = sorted((space.estimate(start) if guided else 0, next(ties), 0, start) for start in costs)
        while waiting:
            bound, _, cost, state = heappop(waiting)
            if (limit := most()) is not None and bound > limit:
                return
            if cost > costs[state]:
                continue
            self._visit()
            yield state
            for after, price, _ in () if state in ends else space.successors(state):
                total = cost + price
                if (limit is None or total <= limit) and total < costs.get(after, total + 1):
                    costs[after], self._parents[after] = total, state
                    heappush(waiting, (total + space.estimate(after) if guided else total, next(ties), total, after))

    def _cheapest_first(self, within: int | None, guided: bool) -> Iterator[State]:
        if self._space.unit_costs and not guided:
            return self._breadth_first(within)
        return self._best_first(guided, lambda: within, set())

    def _route_to(self, state: State) -> list[State]:
        route = [state]
        while route[-1] in self._parents:
            route.append(self._parents[route[-1]])
        return route[::-1]

    def shortest(self, within: int | None) -> list[State] | None:
        states = self._cheapest_first(within, self._space.has_estimate)
        return next((self._route_to(state) for state in states if self._space.is_goal(state)), None)

    def all_shortest(self, within: int | None) -> tuple[list[State] | None, int]:
        costs, space = self._costs, self._space
        goals: set[State] = set()
        expanded, route, most = set(), None, [within]
        for state in self._best_first(space.has_estimate, lambda: most[0], goals):
            if space.is_goal(state):
                goals.add(state)
                route, most[0] = route or self._route_to(state), costs[state]
            else:
                expanded.add(state)
        before: dict[State, list[State]] = {}
        for state in expanded if goals else ():
            self._on_visit()
            for after, price, _ in space.successors(state):
                if costs.get(after) == costs[state] + price:
                    before.setdefault(after, []).append(state)
        return route, count_routes(list(goals), lambda state: before.get(state, ()), set(space.starts).__contains__)

    def reachable(self, within: int | None) -> Reached:
        states = list(self._cheapest_first(within, guided=False))
        depth = self._costs[states[-1]] if states else None
        return Reached(len(states), depth, lambda: states, lambda: set(map(self._space.distinct, states)))

    def walks(self, length: int) -> int:
        ways = Counter(self._space.starts)
        leads_to: dict[State, list[State]] = {}
        for _ in range(length):
            ways, earlier = Counter(), ways
            for state, number in earlier.items():
                self._visit()
                if state not in leads_to:
                    leads_to[state] = [after for after, _, _ in self._space.successors(state)]
                for after in leads_to[state]:
                    ways[after] += number
            if not ways:
                break
        return sum(number for state, number in ways.items() if self._space.is_goal(state))

    def simulate(self, steps: int | None) -> tuple[State, int]:
        state, made = self._space.starts[0], 0
        while made != steps and not self._space.is_goal(state):
            self._visit()
            if (move := next(iter(self._space.successors(state)), None)) is None:
                break
            state, made = move[0], made + 1
        return state, made
