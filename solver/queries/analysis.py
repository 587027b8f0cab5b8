"""What the whole state graph says about a puzzle: its size, how hard it is, and why it has no solution."""

from collections.abc import Sequence
from math import log2
from typing import Any

import networkx

from solver.base.errors import PuzzleError
from solver.base.limits import tick, ticking
from solver.engines.graphs.condition_parts import Part, parts_of
from solver.engines.graphs.route_counts import count_routes
from solver.engines.graphs.states import State, StateSpace
from solver.engines.graphs.whole_graph import explore


def analyze_graph(space: StateSpace, most_states: int | None = None) -> dict[str, Any]:
    """The fields of `puzzle analyze --json`. The one state among them is a record."""
    # An edge holds only the cheapest cost between two states, and how many moves have that cost.
    graph: networkx.DiGraph[int] = networkx.DiGraph()
    states, goals, branches, used = [], set(), [], set()
    for number, state, moves in explore(space, most_states):
        states.append(state)
        branches.append(len(moves))
        graph.add_node(number)
        if space.is_goal(state):
            goals.add(number)
        for target, cost, taken in moves:
            used.add(taken[0].name)
            edge = graph.get_edge_data(number, target)
            if edge is None or cost < edge["cost"]:
                graph.add_edge(number, target, cost=cost, ways=1)
            elif cost == edge["cost"]:
                edge["ways"] += 1
    starts = range(len(space.starts))
    found = {
        "states": len(states),
        "transitions": sum(branches),
        "branching": {"mean": round(sum(branches) / max(len(states), 1), 2), "most": max(branches, default=0)},
        "depth": max(_costs(graph, set(starts)).values(), default=None),
        "unused_moves": [move.name for move in space.moves if move.name not in used],
        **dict.fromkeys(("goals", "cost", "best_routes", "dead_ends", "hardest_start", "difficulty")),
        "unmet_goals": [],
        "conflicting_goals": [],
    }
    if space.goal is None:
        return found
    remaining = _costs(graph.reverse(copy=False), goals)
    found |= {"goals": len(goals), "best_routes": 0, "dead_ends": len(states) - len(remaining)}
    if not goals:
        return found | _why_not(space, list(parts_of(space.scope, space.goal, space.local)), states)
    cost = min(remaining[start] for start in starts if start in remaining)
    hardest = max(sorted(remaining), key=remaining.__getitem__)
    best_starts = [start for start in starts if remaining.get(start) == cost]
    routes = _best_routes(graph, best_starts, goals, remaining)
    surprise = None if routes is None else log2(len(starts)) + _surprise(graph, best_starts, goals, remaining)
    return found | {
        "cost": cost,
        "best_routes": routes,
        "difficulty": None if surprise is None else abs(round(surprise, 1)),
        "hardest_start": {"cost": remaining[hardest], "state": space.record(states[hardest])},
    }


def _costs(graph: "networkx.DiGraph[int]", sources: set[int]) -> dict[int, int]:
    def weight(_: int, __: int, edge: dict[str, Any]) -> Any:
        tick()
        return edge["cost"]

    costs: Any = networkx.multi_source_dijkstra_path_length(graph, sources, weight=weight) if sources else {}
    return dict(costs)


def _best_routes(
    graph: "networkx.DiGraph[int]", starts: Sequence[int], goals: set[int], remaining: dict[int, int]
) -> int | None:
    """The number of routes of least cost. None if moves that cost nothing make them endless."""

    def onward(state: int) -> list[int]:
        edges = () if state in goals else graph[state].items()
        best = ((after, edge) for after, edge in edges if remaining.get(after) == remaining[state] - edge["cost"])
        return [after for after, edge in best for _ in range(edge["ways"])]

    try:
        return count_routes(starts, onward, goals.__contains__)
    except PuzzleError:
        return None


def _surprise(
    graph: "networkx.DiGraph[int]", starts: Sequence[int], goals: set[int], remaining: dict[int, int]
) -> float:
    """-log2 of the chance that a random player takes a best route, summed over the starts.

    The player steps to any next state but the one just left, and stops at a goal. Chances are kept as logarithms, since
    those of a long route are too small for a float.
    """
    best: networkx.DiGraph[int] = networkx.DiGraph()
    best.add_nodes_from(waiting := list(starts))
    for state in ticking(waiting):
        if state in goals:
            continue
        for after, edge in graph[state].items():
            if remaining.get(after) == remaining[state] - edge["cost"]:
                if after not in best:
                    waiting.append(after)
                best.add_edge(state, after)
    arrivals: dict[int, dict[int, float]] = {state: {} for state in best}  # by the state before
    for start in starts:
        arrivals[start][start] = 0
    for state in ticking(networkx.topological_sort(best)):
        if best[state]:
            ways = graph[state].keys() - {state}
            choices = {before: len(ways) - 1 if before in ways else len(ways) for before in arrivals[state]}
            bits = _either([each + log2(choices[before]) for before, each in arrivals[state].items()])
            for after in best[state]:
                arrivals[after][state] = bits
    return _either([each for state in best if state in goals for each in arrivals[state].values()])


def _either(surprises: Sequence[float]) -> float:
    """The surprise of any one of several exclusive events."""
    least = min(surprises)
    return least - log2(sum(2 ** (least - each) for each in surprises))


def _why_not(space: StateSpace, parts: Sequence[Part], states: Sequence[State]) -> dict[str, list[str]]:
    """The parts of the goal that no state meets; failing that, a minimal set that no state meets together."""

    def meets(part: Part, state: State) -> bool:
        try:
            return space.scope.holds(part.condition, part.local, space.frame(state))
        except PuzzleError:  # it relies on an earlier part, which does not hold here
            return False

    met = {frozenset(n for n, part in enumerate(ticking(parts)) if meets(part, state)) for state in ticking(states)}
    needed = set(range(len(parts)))
    if unmet := needed.difference(*met):
        return {"unmet_goals": [str(parts[n]) for n in sorted(unmet)]}
    for n in ticking(range(len(parts))):
        if not any(needed - {n} <= each for each in met):
            needed.remove(n)
    return {"conflicting_goals": [str(parts[n]) for n in sorted(needed)]}
