"""The kernel's searches on one task, and the contest between them."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solver.base.limits import Run
from solver.engines.planner.kernel import kernel
from solver.engines.planner.kernel.kernel import NEVER, Status
from solver.engines.planner.kernel.packing import Bound, Packing
from solver.engines.planner.task import Operator, Point, Task, Work

VISITS_AT_ONCE = 1 << 12


class SearchResult(NamedTuple):
    """A route of canonical states, or None if it is proved that there is none."""

    route: list[Point] | None
    route_count: int = 0


@dataclass
class Contender:
    """A way to search. Its work gives None if it runs out of memory. `bound` is the least cost not yet ruled out."""

    name: str
    begin: Callable[["Contender"], Work[SearchResult | None]]
    bound: int = -1  # until it has begun to search
    turns: int = 0


class Searches:
    def __init__(
        self, task: Task, backward: Sequence[Operator] | None, goals: Sequence[Point] | None, run: Run
    ) -> None:
        self._task, self._goals, self._run = task, goals, run
        self._packing = packing = Packing(task)
        self._forward, self._goal = packing.rules(task.operators), packing.goal(task.goals)
        self._backward = packing.rules(backward) if backward is not None and goals is not None else None
        self.has_both_ends = self._backward is not None

    def from_both_ends(self, contender: Contender, starts: Iterable[Point], within: int) -> Work[SearchResult | None]:
        least = min((each.cost for each in self._task.operators), default=0)
        return self._search(contender, starts, backward=self._backward, within=within, least_cost=least)

    def from_the_start(
        self, contender: Contender, starts: Iterable[Point], within: int, bounds: Sequence[Bound] = ()
    ) -> Work[SearchResult | None]:
        estimate = self._packing.estimate(bounds) if bounds else None
        return self._search(contender, starts, estimate=estimate, within=within)

    def counting(self, contender: Contender, starts: Iterable[Point], within: int) -> Work[SearchResult | None]:
        return self._search(contender, starts, within=within, counts_routes=1)

    def beam(self, starts: Iterable[Point], guide: Sequence[Bound], width: int) -> Work[SearchResult | None]:
        """Beam search. It gives None if it has dropped states and found no route."""
        return self._search(None, starts, estimate=self._packing.estimate(guide), within=NEVER - 1, width=width)

    def _search(
        self, contender: Contender | None, starts: Iterable[Point], **options: object
    ) -> Work[SearchResult | None]:
        library, packing = kernel.library(), self._packing
        request = kernel.Request(forward=self._forward, goal=self._goal, room=kernel.room(), **options)
        seeds = [(0, self._task.canonical(each)) for each in starts]
        if request.backward:
            seeds += [(1, each) for each in self._goals or ()]
        with kernel.owned(library.new_search(kernel.address(request)), library.delete_search) as search:
            for side, point in seeds:
                packed = packing.packed(point)
                if not library.seed_search(search, side, kernel.address(packed)):
                    return None
            while True:
                request.room, before = kernel.room(), request.visited
                status = library.resume_search(search, VISITS_AT_ONCE)
                self._run.visited += request.visited - before
                if status != Status.paused:
                    break
                if contender:
                    contender.bound = max(contender.bound, request.bound)
                yield
            if status != Status.found:
                return SearchResult(None) if status == Status.exhausted else None
            route = self._traced(search, 0)[::-1] + self._traced(search, 1)[1:]
            return SearchResult(route, request.routes[0] | request.routes[1] << 64)

    def _traced(self, search: int, side: int) -> list[Point]:
        library, words = kernel.library(), self._packing.words
        out = array("Q", bytes(8 * words * library.trace_search(search, side, None)))
        library.trace_search(search, side, kernel.address(out))
        return [self._packing.unpacked(out[at : at + words]) for at in range(0, len(out), words)]


def _handicap(lag: int) -> int:
    return min(1 + 2 * lag + lag**2, 40)


def contest(contenders: Sequence[Contender]) -> Work[tuple[Contender, SearchResult] | None]:
    """Runs searches by turns until one answers. The one that has ruled out the highest cost gets most turns."""
    running = [(each, each.begin(each)) for each in contenders]
    try:
        while running:
            best = max(each.bound for each, _ in running)
            contender, work = entry = min(running, key=lambda own: own[0].turns * _handicap(best - own[0].bound))
            if contender.bound >= 0:
                contender.turns += 1
            try:
                yield next(work)
            except StopIteration as end:
                if end.value is not None:
                    return contender, end.value
                running.remove(entry)
    finally:
        for _, work in running:
            work.close()
    return None
