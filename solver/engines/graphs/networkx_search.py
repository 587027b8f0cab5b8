"""The `networkx` engine: networkx's own BFS, Dijkstra and A*, on a graph that grows as they read it."""

import sys
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import networkx

from solver.base.limits import ticking
from solver.engines.graphs.python_search import PythonSearch, route_to
from solver.engines.graphs.space import State
from solver.engines.graphs.sweep import SCALE, Sweep

_SOURCE, _TARGET = object(), object()
# The weight of the edge to the target, which A* must take last: a sweep may go on after its first goal.
_LAST = Decimal("Infinity")  # a float could not be added to a huge cost


class _Edges:
    """A node's row of the adjacency. Reading it visits the node, as networkx does when it takes it from its queue."""

    def __init__(self, sweep: Sweep, node: State) -> None:
        self._sweep = sweep
        self._node = node

    def __iter__(self) -> Iterator[State]:
        for after, _ in self.items():
            yield after

    def items(self) -> Iterator[tuple[State, int | Decimal]]:
        """Each move's state and weight. Parallel moves come one by one, and networkx keeps the cheapest."""
        sweep, costs = self._sweep, self._sweep.costs
        if self._node is _SOURCE:
            yield from ((start, 0) for start in ticking(sweep.space.starts))
            return
        cost, had_goal = costs[self._node], bool(sweep.goals)
        for after, price, _ in sweep.take(self._node, cost):
            total = cost + price
            if total < costs.get(after, total + 1):  # networkx does not tell its costs, and `within` needs them
                costs[after] = total
            yield after, price * SCALE if sweep.is_guided else price
        if sweep.is_guided and sweep.goals and not had_goal:
            yield _TARGET, _LAST


class _Adjacency:
    def __init__(self, sweep: Sweep) -> None:
        self._sweep = sweep

    def __getitem__(self, node: State) -> _Edges:
        return _Edges(self._sweep, node)


class _LazyGraph(networkx.DiGraph):  # type: ignore[type-arg]
    """A source leads to the starts. Once the sweep is over no node has edges, so networkx's queue runs dry."""

    def __init__(self, sweep: Sweep) -> None:
        super().__init__()
        self._adj = _Adjacency(sweep)

    def __contains__(self, node: object) -> bool:
        return True

    def __len__(self) -> int:
        return sys.maxsize  # BFS stops when it has seen this many nodes


def _weight(_before: State, _after: State, weight: Any) -> Any:
    return weight


class NetworkxSearch(PythonSearch):
    def _drive(self, sweep: Sweep) -> list[State] | None:
        graph = _LazyGraph(sweep)
        if sweep.is_guided:
            return _a_star(graph, sweep)
        if sweep.is_breadth_first:
            parents = {state: parent for parent, state in networkx.bfs_edges(graph, _SOURCE)}
        else:
            before, _ = networkx.dijkstra_predecessor_and_distance(graph, _SOURCE, weight=_weight)
            parents = {state: equals[0] for state, equals in before.items() if equals}
        return route_to(sweep.goals[0], parents)[1:] if sweep.goals else None


def _a_star(graph: _LazyGraph, sweep: Sweep) -> list[State] | None:
    def heuristic(node: State, target: State) -> int:
        return 0 if node is target else sweep.heuristic(node)

    try:
        return networkx.astar_path(graph, _SOURCE, _TARGET, heuristic, _weight)[1:-1]
    except networkx.NetworkXNoPath:
        return None
