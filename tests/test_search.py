"""The reference engine on small integer graphs, against networkx's algorithms and brute force."""

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.base.errors import PuzzleError
from solver.base.limits import Run
from solver.graphs.search import Search

SIZE = 7
nodes = st.integers(0, SIZE - 1)


class Graph:
    has_estimate = False

    def __init__(self, edges, starts, goals):
        self.edges, self.starts, self.goals = edges, sorted(starts), goals
        self.unit_costs = all(cost == 1 for _, _, cost in edges)

    def successors(self, state):
        return [(b, cost, None) for a, b, cost in self.edges if a == state]

    def is_goal(self, state):
        return state in self.goals

    def costs(self):
        graph = networkx.MultiDiGraph()
        graph.add_nodes_from(range(SIZE))
        graph.add_weighted_edges_from(self.edges)
        return networkx.multi_source_dijkstra_path_length(graph, self.starts)


def graphs(costs):
    edges = st.lists(st.tuples(nodes, nodes, st.sampled_from(costs)), max_size=16)
    return st.builds(Graph, edges, st.sets(nodes, min_size=1, max_size=2), st.sets(nodes, max_size=2))


@given(graphs([1]) | graphs([0, 1, 4]), st.none() | st.integers(0, 6))
def test_shortest_and_reachable(graph, within):
    costs = {node: cost for node, cost in graph.costs().items() if within is None or cost <= within}
    reached = Search(graph, Run()).reachable(within)
    assert (set(reached.states()), reached.size, reached.depth) == (set(costs), len(costs), max(costs.values()))
    route = Search(graph, Run()).shortest(within)
    best = min((costs[goal] for goal in graph.goals if goal in costs), default=None)
    assert (route is None) == (best is None)
    if route:
        steps = [min(c for to, c, _ in graph.successors(a) if to == b) for a, b in networkx.utils.pairwise(route)]
        assert (route[0] in graph.starts, route[-1] in graph.goals, sum(steps)) == (True, True, best)


@given(graphs([1, 2]))
def test_all_shortest_counts_move_sequences(graph):
    def ways(state, left):
        if state in graph.goals:
            return left == 0
        return sum(ways(to, left - cost) for to, cost, _ in graph.successors(state) if cost <= left)

    best = min((cost for node, cost in graph.costs().items() if node in graph.goals), default=0)
    assert Search(graph, Run()).all_shortest(None)[1] == sum(ways(start, best) for start in graph.starts)


@given(graphs([0, 3]), st.integers(0, 4))
def test_walks(graph, length):
    ends = graph.starts
    for _ in range(length):
        ends = [to for state in ends for to, _, _ in graph.successors(state)]
    assert Search(graph, Run()).walks(length) == sum(state in graph.goals for state in ends)


def test_a_free_cycle_is_an_error_only_on_a_best_route():
    beside = [(0, 1, 1), (0, 2, 0), (2, 2, 0)]
    assert Search(Graph(beside, {0}, {1}), Run()).all_shortest(None)[1] == 1
    with pytest.raises(PuzzleError, match="endlessly"):
        Search(Graph([*beside, (2, 1, 1)], {0}, {1}), Run()).all_shortest(None)
