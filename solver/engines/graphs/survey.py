"""The figures of a whole graph: its size, its best routes and its dead ends. `search/survey.hpp` has the same."""

from collections import Counter
from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from itertools import compress, pairwise
from math import inf, log2
from operator import attrgetter
from typing import NamedTuple

from solver.base.limits import tick, ticking
from solver.engines.graphs.whole_graph import WholeGraph
from solver.values.records import Record

Edges = list[list[tuple[int, int]]]  # for each state, the other end and the cost of each edge


class Survey(NamedTuple):
    """The fields from `cost` on have their defaults where no goal can be reached."""

    start_count: int
    states: int
    transitions: int
    most_moves: int  # in one state
    depth: int | None
    used_moves: frozenset[str]
    goals: int
    dead_ends: int
    cost: int | None = None
    hardest_cost: int = 0
    hardest_state: Record | None = None
    best_routes: int | None = 0  # None if moves that cost nothing make them endless
    surprise: float = 0  # see `_surprise`


def survey(graph: WholeGraph) -> Survey:
    edges = list(zip(graph.targets, graph.moves.mapped(attrgetter("cost")), strict=True))
    onward: Edges = [edges[first:end] for first, end in ticking(pairwise(graph.firsts))]
    back: Edges = [[] for _ in onward]
    for source, (target, cost) in zip(graph.sources(), edges, strict=True):
        back[target].append((source, cost))
    starts, goals = range(graph.start_count), list(compress(range(graph.size), graph.is_goal))
    remaining = _least_costs(back, goals)
    found = Survey(
        start_count=graph.start_count,
        states=graph.size,
        transitions=len(edges),
        most_moves=max(map(len, onward), default=0),
        depth=max(_least_costs(onward, starts).values(), default=None),
        used_moves=frozenset(move.name for move in graph.moves.values),
        goals=len(goals),
        dead_ends=graph.size - len(remaining),
    )
    if not goals:
        return found
    cost = min(remaining[start] for start in starts if start in remaining)
    hardest = max(sorted(remaining), key=remaining.__getitem__)
    state = Record({name: column.values[column.indexes[hardest]] for name, column in graph.variables.items()})
    found = found._replace(cost=cost, hardest_cost=remaining[hardest], hardest_state=state)
    best_starts = {start for start in starts if remaining.get(start) == cost}
    try:
        best = _best_moves(onward, graph.is_goal, remaining, best_starts)
    except CycleError:
        return found._replace(best_routes=None)
    return found._replace(best_routes=_count(best, best_starts), surprise=_surprise(onward, best, best_starts))


def _least_costs(edges: Edges, sources: Iterable[int]) -> dict[int, int]:
    """Dijkstra's search: the cost of each state that the sources lead to."""
    costs = dict.fromkeys(sources, 0)
    waiting = [(0, source) for source in costs]
    while waiting:
        tick()
        cost, state = heappop(waiting)
        if cost == costs[state]:
            for after, step in edges[state]:
                if cost + step < costs.get(after, inf):
                    costs[after] = cost + step
                    heappush(waiting, (cost + step, after))
    return costs


def _best_moves(
    onward: Edges, is_goal: Sequence[bool], remaining: dict[int, int], starts: set[int]
) -> dict[int, list[int]]:
    """The states on routes of least cost, in topological order, with the targets of their moves on such routes.

    Those with none are the goals.
    """
    best, waiting = dict[int, list[int]](), list(starts)
    for state in ticking(waiting):
        if state not in best:
            edges = () if is_goal[state] else onward[state]
            best[state] = [after for after, cost in edges if remaining.get(after) == remaining[state] - cost]
            waiting += best[state]
    last_first = list(ticking(TopologicalSorter(best).static_order()))
    return {state: best[state] for state in reversed(last_first)}


def _count(best: dict[int, list[int]], starts: set[int]) -> int:
    routes, total = Counter(starts), 0
    for state, targets in ticking(best.items()):
        own = routes.pop(state)
        for after in targets:
            routes[after] += own
        if not targets:
            total += own
    return total


def _surprise(onward: Edges, best: dict[int, list[int]], starts: set[int]) -> float:
    """-log2 of the chance that a random player takes a best route, summed over the starts.

    The player steps to any next state but the one just left, and stops at a goal. Chances are kept as logarithms, since
    those of a long route are too small for a float.
    """
    arrivals = {start: {start: 0.0} for start in starts}  # by the state before
    endings = list[float]()
    for state, targets in ticking(best.items()):
        own = arrivals.pop(state)
        if not targets:
            endings += own.values()
            continue
        ways = {after for after, _ in onward[state]} - {state}
        choices = {before: len(ways) - 1 if before in ways else len(ways) for before in own}
        bits = _either([each + log2(choices[before]) for before, each in own.items()])
        for after in targets:
            arrivals.setdefault(after, {})[state] = bits
    return _either(endings)


def _either(surprises: Sequence[float]) -> float:
    """The surprise of any one of several exclusive events."""
    least = min(surprises)
    return least - log2(sum(2 ** (least - each) for each in surprises))
