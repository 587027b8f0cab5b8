"""A search for some route, whatever it costs. `engines/native/search/any_route.hpp` takes states in the same order.

It alternates between the most promising state and the oldest. The first finds deep goals, and the second keeps it from
following an endless path for ever. The most promising has the least estimate or, with no estimate, is the newest.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from solver.engines.graphs.space import Space, State


def any_route(space: Space, visit: Callable[[], None]) -> list[State] | None:
    states: list[State] = []
    parents: list[int] = []
    seen, taken, promising, oldest = set(), set[int](), list[tuple[int, int]](), 0

    def add(state: State, parent: int) -> None:
        if state not in seen:
            seen.add(state)
            heappush(promising, (space.estimate(state) if space.has_estimate else -len(states), len(states)))
            states.append(state)
            parents.append(parent)

    for start in space.starts:
        add(start, -1)
    for turn in count():
        if len(taken) == len(states):
            break
        while oldest in taken:
            oldest += 1
        node = oldest if turn % 2 == 0 else heappop(promising)[1]
        while node in taken:
            node = heappop(promising)[1]
        taken.add(node)
        visit()
        if space.is_goal(states[node]):
            route = [node]
            while parents[route[-1]] >= 0:
                route.append(parents[route[-1]])
            return [states[each] for each in reversed(route)]
        for after, _, _ in space.successors(states[node]):
            add(after, node)
    return None
