"""The first of several best routes, in the order of the moves or of their labels."""

from collections.abc import Callable, Iterator

from solver.base.limits import ticking
from solver.engines.graphs.space import State
from solver.engines.graphs.sweep import Sweep


def first_route(sweep: Sweep, least: int, by_label: bool, visit: Callable[[], None]) -> list[State] | None:
    """A depth-first search, after a sweep has found the `least` cost of a goal.

    A best route reaches each of its states at that state's least cost, so a costlier way is dropped.
    A state is entered again only at a lower cost: either it is on the route so far, or it led to no goal except
    through that route. Unless the estimate is inconsistent, the sweep's costs leave one entry for each state.
    """
    space, known = sweep.space, sweep.costs
    entered: dict[State, int] = {}

    def ways_on(state: State, cost: int) -> Iterator[tuple[State, int]]:
        if space.unit_costs and cost == least:
            return iter(())
        moves = [
            (after, cost + price, move)
            for after, price, move in space.successors(state)
            if cost + price <= min(least, known.get(after, least))
        ]
        if by_label:
            moves.sort(key=lambda each: space.label(state, each[2]))
        return ((after, total) for after, total, _ in moves)

    route: list[State] = []
    untried: list[Iterator[tuple[State, int]]] = [((start, 0) for start in ticking(space.starts))]
    while untried:
        for state, cost in untried[-1]:
            if cost < entered.get(state, cost + 1) and cost + sweep.estimate(state) <= least:
                visit()
                entered[state] = cost
                route.append(state)
                if space.is_goal(state):
                    return route
                untried.append(ways_on(state, cost))
                break
        else:
            untried.pop()
            del route[-1:]
    return None
