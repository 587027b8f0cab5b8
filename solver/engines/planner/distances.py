"""How far apart the places of a puzzle are, going by its moves alone."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import permutations

from solver.engines.planner.task import Operator, Task, Work

_WIDEST_MOVE = 6


def least_costs(sources: Iterable[int], edges: Mapping[int, Mapping[int, int]]) -> dict[int, int]:
    """Dijkstra's distances from the sources."""
    found: dict[int, int] = {}
    waiting = [(0, source) for source in sorted(sources)]
    while waiting:
        cost, node = heappop(waiting)
        if node not in found:
            found[node] = cost
            for other, length in edges.get(node, {}).items():
                heappush(waiting, (cost + length, other))
    return found


def distances_between(
    task: Task, operators: Sequence[Operator], sources: Iterable[int]
) -> Work[dict[int, dict[int, int]]]:
    """The distances from some variables to the rest of their family. Two are near if often changed together."""
    together: Counter[tuple[int, int]] = Counter()
    for operator in operators:
        if len(operator.effects) <= _WIDEST_MOVE:
            together.update(permutations(operator.effects, 2))
    edges: dict[int, dict[int, int]] = {}
    most = max(together.values(), default=0)
    for (one, other), count in together.items():
        if task.variables[one].family == task.variables[other].family:
            edges.setdefault(one, {})[other] = 2 if 2 * count > most else 4
    found = {}
    for source in sources:
        found[source] = least_costs([source], edges)
        yield
    return found
