"""The whole state graph as a networkx graph, for `Puzzle.graph` and `puzzle graph`."""

import networkx

from solver.base.limits import tick, ticking
from solver.engines.graphs.states import StateSpace
from solver.engines.graphs.whole_graph import explore
from solver.language.scope import Scope
from solver.values.base import text
from solver.values.records import Record


def state_graph(scope: Scope) -> "networkx.MultiDiGraph[Record]":
    """Nodes are states, marked `start` and `goal`. Edges have a `label`, a `cost` and the name of their `move`."""
    graph: networkx.MultiDiGraph[Record] = networkx.MultiDiGraph()
    space = StateSpace(scope)
    visits = list(explore(space))
    nodes = [space.record(visit.state) for visit in visits]
    for number, state, _ in visits:
        tick()
        graph.add_node(nodes[number], start=number < len(space.starts), goal=space.is_goal(state))
    for number, state, moves in visits:
        tick()
        for target, cost, taken in moves:
            graph.add_edge(nodes[number], nodes[target], label=space.label(state, taken), cost=cost, move=taken[0].name)
    return graph


def numbered_graph(space: StateSpace, most_states: int) -> "networkx.MultiDiGraph[int]":
    """Like `state_graph`, but a node is a number, with a `label` and its `state`. It may raise `TooManyStates`."""
    graph: networkx.MultiDiGraph[int] = networkx.MultiDiGraph()
    visits = list(explore(space, most_states))
    for number, state, _ in ticking(visits):
        label = "\n".join(f"{name} = {text(value)}" for name, value in zip(space.names, state, strict=True))
        marks = {"start": number < len(space.starts), "goal": space.is_goal(state)}
        graph.add_node(number, label=label, **marks, state=space.record(state))
    for number, state, moves in ticking(visits):
        for target, cost, taken in moves:
            graph.add_edge(number, target, label=space.label(state, taken), cost=cost, move=taken[0].name)
    return graph
