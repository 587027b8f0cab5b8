"""The state graph as a networkx graph."""

from collections import defaultdict
from itertools import islice, pairwise
from typing import Any

import networkx

from solver.api.stepping import State, state_in
from solver.base.limits import reserve, ticking
from solver.queries.question import Question, space_of
from solver.queries.state_graphs import list_graph

_BYTES_A_NODE, _BYTES_AN_EDGE = 900, 450


def networkx_graph(question: Question) -> "networkx.MultiDiGraph[State]":
    """Nodes are marked `start` and `goal`. Edges have a `label`, a `cost` and the name of their `move`."""
    graph, space = list_graph(question), space_of(question)
    reserve(graph.size * _BYTES_A_NODE + len(graph.targets) * _BYTES_AN_EDGE, "the graph")
    nodes = [state_in(space, values) for values in ticking(graph.states())]
    attributes = graph.moves.mapped(lambda move: {"label": move.label, "cost": move.cost, "move": move.name})
    edges = zip(graph.targets, attributes, strict=True)
    # `add_edge` would hash its two states ten times, so the dicts that networkx keeps are filled directly.
    after: list[dict[State, Any]] = [{} for _ in nodes]
    before: list[dict[State, Any]] = [{} for _ in nodes]
    for node, onward, (first, end) in ticking(zip(nodes, after, pairwise(graph.firsts), strict=True)):
        parallel = defaultdict[int, dict[int, Any]](dict)
        for target, shared in islice(edges, end - first):
            keyed = parallel[target]
            keyed[len(keyed)] = shared.copy()
        for target, keyed in parallel.items():
            onward[nodes[target]] = before[target][node] = keyed
    made: Any = networkx.MultiDiGraph()
    marks = ({"start": number < graph.start_count, "goal": goal} for number, goal in enumerate(graph.is_goal))
    made._node.update(zip(nodes, marks, strict=True))
    made._succ.update(zip(nodes, after, strict=True))
    made._pred.update(zip(nodes, before, strict=True))
    return made  # type: ignore[no-any-return]
