"""The two Python engines on small graphs: against brute force, a plain statement of their order, and each other."""

import random
from math import inf

import networkx
import pytest

from solver.base.errors import PuzzleError
from solver.base.limits import Run
from solver.engines.graphs.heap_search import HeapSearch
from solver.engines.graphs.networkx_search import NetworkxSearch
from solver.engines.graphs.walks import count_walks

SIZE = 8
each_engine = pytest.mark.parametrize("engine", [NetworkxSearch, HeapSearch])


class Graph:
    """An edge is (from, to, cost, label). `log` has all that a search asked, with 1 and 1.0 told apart."""

    def __init__(self, edges, starts, goals, estimates=None):
        self.edges, self.starts, self.goals, self.estimates = edges, starts, goals, estimates
        self.unit_costs = all(edge[2] == 1 for edge in edges)
        self.has_estimate = estimates is not None
        self.must_test_estimate = False
        self.log = []

    def moves(self, state):
        return [edge[1:] for edge in self.edges if edge[0] == state]

    def successors(self, state):
        self.log.append(f"expand {state}")
        for move in self.moves(state):
            self.log.append(f"move to {move[0]}")
            yield move

    def label(self, state, move):
        return move

    def is_goal(self, state):
        self.log.append(f"test {state}")
        return state in self.goals

    def estimate(self, state):
        self.log.append(f"estimate {state}")
        return self.estimates[state]

    def asked(self):
        log, self.log = self.log, []
        return log

    def routes(self, within=None, by_label=False):
        """Every route that repeats no state and ends at its first goal, as (cost, states), in order."""

        def onward(states, cost):
            if states[-1] in self.goals:
                yield cost, states
                return
            for after, price, _ in sorted(self.moves(states[-1]), key=lambda move: move[2] if by_label else 0):
                if after not in states:
                    yield from onward([*states, after], cost + price)

        found = [route for start in self.starts for route in onward([start], 0)]
        return [route for route in found if within is None or route[0] <= within]

    def best_routes(self, within=None, by_label=False):
        routes = self.routes(within, by_label)
        least = min((cost for cost, _ in routes), default=None)
        return [states for cost, states in routes if cost == least]


def random_graphs(costs=([1], [1, 2], [0, 1], [0, 1, 4, 9]), honest=True):
    """Graphs and their `within`. Half have an estimate, which is seldom consistent."""
    for seed in range(1500):
        rng = random.Random(seed)
        prices = rng.choice(costs)
        edges = [
            (rng.randrange(SIZE), rng.choice([int, float])(rng.randrange(SIZE)), rng.choice(prices), rng.choice("abc"))
            for _ in range(rng.randint(4, 26))
        ]
        nodes = rng.sample(range(SIZE), SIZE)
        goals = nodes[: rng.choice([0, 1, 1, 1, 2])]
        starts = (nodes if seed % 10 == 0 else nodes[2:])[: rng.randint(1, 3)]
        estimates = None
        if seed % 2:
            left = [min((c for c, _ in Graph(edges, [n], goals).routes()), default=9) for n in range(SIZE)]
            estimates = {n: rng.choice([0, left[n], rng.randint(0, left[n] if honest else 12)]) for n in range(SIZE)}
        yield Graph(edges, starts, goals, estimates), rng.choice([None, rng.randint(0, 6)])


def by_the_book(graph, within):
    """The order that every engine promises, with a list for a queue."""
    queue, costs, parents, estimates = [], {}, {}, {}
    most = inf if within is None else within

    def offer(state, cost, parent):
        if cost <= most and cost < costs.get(state, inf):
            if state not in estimates:
                estimates[state] = graph.estimate(state) if graph.has_estimate else 0
            costs[state], parents[state] = cost, parent
            queue[:] = [*(other for other in queue if other != state), state]

    for start in graph.starts:
        offer(start, 0, None)
    while queue:
        queue.remove(state := min(queue, key=lambda each: (costs[each] + estimates[each], estimates[each])))
        if costs[state] + estimates[state] > most:
            break
        if graph.is_goal(state):
            route = [state]
            while parents[route[0]] is not None:
                route.insert(0, parents[route[0]])
            return route
        if not (graph.unit_costs and not graph.has_estimate and costs[state] == most):
            for after, price, _ in graph.successors(state):
                offer(after, costs[state] + price, state)
    return None


@each_engine
def test_shortest_is_a_best_route(engine):
    for graph, within in random_graphs():
        assert engine(graph, Run()).shortest(within) in (graph.best_routes(within) or [None])


@each_engine
@pytest.mark.parametrize("honest", [True, False])
def test_states_are_visited_in_the_promised_order(engine, honest):
    reopened = 0
    for graph, within in random_graphs(honest=honest):
        route, log = repr(by_the_book(graph, within)), graph.asked()
        assert (repr(engine(graph, run := Run()).shortest(within)), graph.asked()) == (route, log)
        tested = [float(line.split()[1]) for line in log if line.startswith("test")]
        assert run.visited == len(tested)
        reopened += len(set(tested)) < len(tested)
    assert reopened


@pytest.mark.parametrize("honest", [True, False])
def test_the_engines_ask_and_answer_alike(honest):
    def outcome(engine, graph, within):
        search = engine(graph, run := Run())
        answers = [search.reachable(within).states(), *(search.first_shortest(within, by) for by in (False, True))]
        try:
            answers.append(search.all_shortest(within))
        except PuzzleError as error:
            answers.append(str(error))
        return repr(answers), graph.asked(), run.visited

    for graph, within in random_graphs(honest=honest):
        assert outcome(NetworkxSearch, graph, within) == outcome(HeapSearch, graph, within)


@each_engine
def test_reachable(engine):
    for graph, within in random_graphs():
        whole = networkx.MultiDiGraph()
        whole.add_nodes_from(range(SIZE))
        whole.add_weighted_edges_from(edge[:3] for edge in graph.edges)
        costs = networkx.multi_source_dijkstra_path_length(whole, graph.starts, within)
        reached = engine(graph, Run()).reachable(within)
        assert [costs[state] for state in reached.states()] == sorted(costs.values())
        assert (set(reached.states()), reached.size, reached.depth) == (set(costs), len(costs), max(costs.values()))


@each_engine
def test_all_shortest_counts_move_sequences(engine):
    for graph, within in random_graphs(costs=([1], [1, 2], [1, 2, 7])):
        route, count = engine(graph, Run()).all_shortest(within)
        best = graph.best_routes(within)
        assert (route in (best or [None]), count) == (True, len(best))


@each_engine
@pytest.mark.parametrize("by_label", [False, True])
def test_the_first_of_the_best_routes(engine, by_label):
    unlike_shortest = 0
    for graph, within in random_graphs():
        route = engine(graph, Run()).first_shortest(within, by_label)
        assert route == next(iter(graph.best_routes(within, by_label)), None)
        unlike_shortest += route != engine(graph, Run()).shortest(within)
    assert unlike_shortest > 20


@each_engine
@pytest.mark.parametrize("guided", [False, True])
@pytest.mark.parametrize("price", [0, 2])
def test_the_first_route_does_not_try_every_way_through_a_dead_end(engine, guided, price):
    cells = [(x, y) for x in range(12) for y in range(12)]
    edges = [(a, b, price, "a") for a in cells for b in cells if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    estimates = dict.fromkeys([*cells, "out"], 0) if guided else None
    graph = Graph([*edges, ((0, 0), "out", 60, "b")], [(0, 0)], ["out"], estimates)
    assert engine(graph, run := Run()).first_shortest(None, True) == [(0, 0), "out"]
    assert run.visited == 2 * (len(cells) + 1)


@each_engine
def test_costs_and_estimates_may_be_huge(engine):
    huge = 10**400
    edges = [(0, 1, huge, ""), (0, 2, huge, ""), (1, 3, huge + 1, ""), (2, 3, huge, "")]
    assert engine(Graph(edges, [0], [3], [huge, huge, huge, 0]), Run()).shortest(None) == [0, 2, 3]


def test_walks():
    for length, (graph, _) in enumerate(random_graphs()):
        ends = graph.starts
        for _ in range(length % 5):
            ends = [to for state in ends for to, _, _ in graph.moves(state)]
        assert count_walks(graph, length % 5, None, lambda: None) == sum(state in graph.goals for state in ends)


@each_engine
def test_a_free_cycle_is_an_error_only_on_a_best_route(engine):
    beside = [(0, 1, 1, ""), (0, 2, 0, ""), (2, 2, 0, "")]
    assert engine(Graph(beside, [0], [1]), Run()).all_shortest(None)[1] == 1
    with pytest.raises(PuzzleError, match="endlessly"):
        engine(Graph([*beside, (2, 1, 1, "")], [0], [1]), Run()).all_shortest(None)
