"""The Python engine of `auto`: a loop of our own, because importing networkx takes longer than a small search."""

from heapq import heappop, heappush
from itertools import count

from solver.base.limits import ticking
from solver.engines.graphs.python_search import PythonSearch, route_to
from solver.engines.graphs.space import State
from solver.engines.graphs.sweep import SCALE, Sweep


class HeapSearch(PythonSearch):
    def _drive(self, sweep: Sweep) -> list[State] | None:
        costs, ties, is_guided = sweep.costs, count(), sweep.is_guided
        parents: dict[State, State] = {}
        waiting = sorted((sweep.heuristic(start), next(ties), 0, start) for start in ticking(costs))
        while waiting and not sweep.is_over:
            _, _, cost, state = heappop(waiting)
            if cost > costs[state]:
                continue
            for after, price, _ in sweep.take(state, cost):
                total = cost + price
                if total < costs.get(after, total + 1):
                    costs[after], parents[after] = total, state
                    priority = total * SCALE + sweep.heuristic(after) if is_guided else total
                    heappush(waiting, (priority, next(ties), total, after))
        return route_to(sweep.goals[0], parents) if sweep.goals else None
