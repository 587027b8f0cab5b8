"""The whole state graph in networkx."""

import networkx

from solver.errors import LimitReached
from solver.limits import current, tick
from solver.model.states import StateSpace
from solver.values.records import Record


def state_graph(space: StateSpace, most_states: int | None = None) -> "networkx.MultiDiGraph[Record]":
    """Nodes are states, marked `start` and `goal`. Edges have a `label`, a `cost` and the name of their `move`."""
    graph: networkx.MultiDiGraph[Record] = networkx.MultiDiGraph()
    nodes = {start: space.record(start) for start in space.starts}
    starts, waiting = set(nodes), list(nodes)
    graph.add_nodes_from(nodes.values())
    run = current().begin("graph", "networkx")
    for run.visited, state in enumerate(waiting, 1):
        tick()
        if most_states is not None and len(nodes) > most_states:
            raise LimitReached(f"the graph is too large: it has more than {most_states:,} states")
        graph.add_node(nodes[state], start=state in starts, goal=space.is_goal(state))
        for step in space.steps(state):
            if step.state not in nodes:
                nodes[step.state] = space.record(step.state)
                waiting.append(step.state)
            graph.add_edge(nodes[state], nodes[step.state], label=step.label, cost=step.cost, move=step.move)
    return graph
