"""One question, answered by grounding its rules, analysing them and searching with what that finds.

Every route is then followed by the rules themselves.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from solver.base.errors import LimitReached
from solver.base.limits import Run
from solver.engines.graphs.states import State, StateSpace
from solver.engines.native.toolchain import Unavailable
from solver.engines.planner import heuristics, pattern_databases
from solver.engines.planner.grounding.branching import TooLarge
from solver.engines.planner.grounding.rounds import Grounder
from solver.engines.planner.grounding.state_variables import TooManyValues
from solver.engines.planner.invariants import has_fixed_cost
from solver.engines.planner.kernel import kernel
from solver.engines.planner.kernel.packing import Bound, value_of
from solver.engines.planner.mutexes import Pairs
from solver.engines.planner.projections import Estimate, projected_estimate
from solver.engines.planner.searches import VISITS_AT_ONCE, Contender, Searches, SearchResult, contest
from solver.engines.planner.task import CannotPlan, Point, Task, Work
from solver.engines.planner.task_analysis import Analysis, Unsolvable, analysed
from solver.language.caches import per_rulebook
from solver.language.rulebook import Rulebook

_HIGHEST_MOVE_COST = 100_000
_UNBOUNDED = kernel.NEVER - 1
_MEMORY_TO_BUILD = 80 << 20
_ENTRIES_FOR_A_TURN = 8 * pattern_databases.VISITS_AT_ONCE  # of a larger table, which each turn of search pays for
_WIDTHS = [64 << 2 * step for step in range(10)]
_PLACES_PROJECTED_AHEAD = 1100
_DEEPEST_BEAM = 2000  # beyond which it is only wandering


class Plan(NamedTuple):
    """The planner's answer. `proof` says why there is no route, if that was shown without a search.

    With an `estimate` it is no answer yet: the plain search is to begin again with that.
    """

    states: list[State] | None
    route_count: int = 0
    proof: str | None = None
    estimate: Estimate | None = None


class Planner:
    """Answers one query of this `kind`. Its `work` raises `CannotPlan` if it cannot."""

    def __init__(self, space: StateSpace, kind: str, first: str, within: int | None, run: Run) -> None:
        self.is_waiting = False  # for the compiler
        self.is_ahead = False  # it knows more than a plain search does
        self._space, self._kind, self._first, self._run = space, kind, first, run
        self._within = _UNBOUNDED if within is None else min(within, _UNBOUNDED)
        self._tables = _tables_for(space.scope.rulebook)
        self._simple: list[Bound] = []
        self._patterns: pattern_databases.Patterns | None = None
        self._level, self._bounds = -1, list[Bound]()

    def work(self) -> Work[Plan]:
        if self._space.is_exact:
            raise CannotPlan("the rules can tell equal states apart, as by the order of a dict")
        grounder, notes = Grounder(self._space), self._run.notes
        task = yield from self._grounded(grounder)
        if isinstance(task, Estimate):
            notes.append("estimate from pieces that are followed alone")
            return Plan(None, estimate=task)
        yield from self._kernel()
        self.is_ahead = not (self._space.has_estimate or self._first)
        try:
            analysis = yield from analysed(task, grounder.rearranged, notes)
        except Unsolvable as argument:
            notes.append(str(argument))
            return Plan(None, proof=str(argument))
        self._task = task = analysis.task
        costs = [each.cost for each in task.operators]
        if max(costs, default=0) > _HIGHEST_MOVE_COST:
            raise CannotPlan(f"a move costs more than {_HIGHEST_MOVE_COST:,}")
        if 0 in costs and (self._first or self._kind == "all_shortest"):
            raise CannotPlan("some moves cost 0, so only a plain search can count or order the routes")
        if self._kind == "shortest" and self._within == _UNBOUNDED and not self._first and has_fixed_cost(task):
            self._kind = "any_route"
            self._note("all routes cost the same, so any will do")
        self._searches = Searches(task, analysis.backward, analysis.goals, self._run)
        if self._kind != "all_shortest":
            yield from self._choose_estimates(analysis)
        route, count = yield from self._search(task.starts, self._within)
        if route is None:
            return Plan(None)
        start = next(each for each in self._space.starts if self._point(each) == route[0])
        steps = yield from self._followed(start, route)
        if self._first:
            return Plan((yield from self._earliest(steps, analysis.alive)))
        return Plan([state for state, _ in steps], count)

    def _grounded(self, grounder: Grounder) -> Work[Task | Estimate]:
        """The task; or if that is too large, or is turning out so, an estimate that needs none."""
        may_project, work = not self._space.has_estimate, grounder.task()
        try:
            while True:
                yield next(work)
                if may_project and grounder.seems_too_large:
                    may_project = False
                    if estimate := (yield from self._projected()):
                        return estimate
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        except (TooLarge, TooManyValues):
            if may_project and (estimate := (yield from self._projected())):
                return estimate
            raise

    def _projected(self) -> Work[Estimate | None]:
        work = projected_estimate(self._space)
        try:
            self.is_ahead = True  # on a small board this is soon done, one way or the other
            for _ in range(_PLACES_PROJECTED_AHEAD):
                yield next(work)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        finally:
            self.is_ahead = False
        return (yield from work)

    def _kernel(self) -> Work[None]:
        try:
            build = kernel.build()
            if not build.is_done() and kernel.room() < _MEMORY_TO_BUILD:
                raise CannotPlan("there is too little memory for the compiler")
            self.is_waiting = True
            while not build.is_done():
                build.start()
                yield
            kernel.library()
        except Unavailable as obstacle:
            raise CannotPlan(str(obstacle)) from None
        finally:
            self.is_waiting = False

    def finish_build(self) -> None:
        """Waits for the kernel's build, so that the next run finds it in the cache."""
        with suppress(Unavailable, LimitReached):
            kernel.build().finish()

    def _note(self, note: str) -> None:
        if note not in self._run.notes:
            self._run.notes.append(note)

    def _choose_estimates(self, analysis: Analysis) -> Work[None]:
        task = analysis.task
        for family in task.families:
            for derive, name in (
                (heuristics.lone_members, "copies with one piece"),
                (heuristics.breakpoints, "neighbours"),
            ):
                if bound := derive(task, family):
                    self._simple.append(bound)
                    self._note(f"estimate from {name}")
                yield
        self._bounds = self._simple
        if analysis.backward is not None:
            self._patterns = pattern_databases.Patterns(task, analysis.backward, self._tables)
            yield from self._patterns.choose()

    def _better_tables(self, is_first: bool = False) -> Work[bool]:
        """Switches to the largest tables that are cached, or that the time spent searching now justifies."""
        own = self._patterns
        for level in reversed(range(self._level + 1, len(own.levels) if own else 0)):
            assert own
            if bounds := (yield from own.bounds(level, level == 0 if is_first else self._is_due(level))):
                self._level, self._bounds = level, [*self._simple, *bounds]
                self._note(f"estimate from {own.described(level)}")
                return True
        return False

    def _is_due(self, level: int) -> bool:
        own = self._patterns
        return bool(
            own and level < len(own.levels) and own.entries(level) // _ENTRIES_FOR_A_TURN <= self._tables.effort
        )

    def _with_tables(self, search: Callable[[], Work[SearchResult | None]]) -> Work[SearchResult | None]:
        """Runs a search, and restarts it whenever there are better tables."""
        yield from self._better_tables(is_first=True)
        may_improve, guess = True, self._space.estimate(self._space.starts[0])
        while True:
            self.is_ahead |= not self._first and value_of(self._bounds, self._task.starts[0]) >= guess
            with closing(search()) as work:
                while True:
                    try:
                        yield next(work)
                    except StopIteration as end:
                        return end.value  # type: ignore[no-any-return]
                    self._tables.effort += 1
                    is_due = may_improve and self._is_due(self._level + 1)
                    if is_due and (may_improve := (yield from self._better_tables())):
                        break

    def _beams(self, starts: Sequence[Point]) -> Work[SearchResult | None]:
        covered = {v for bound in self._bounds for term in bound.terms for v in term.weights}
        guide = [*self._bounds, (yield from heuristics.misplacement(self._task, covered))]
        for width in _WIDTHS:
            with closing(self._searches.beam(starts, guide, width)) as work:
                for _ in range(width * _DEEPEST_BEAM // VISITS_AT_ONCE):
                    try:
                        yield next(work)
                    except StopIteration as end:
                        if end.value is not None:
                            return end.value  # type: ignore[no-any-return]
                        break
        return None

    def _contenders(self, starts: Sequence[Point], within: int) -> Iterator[Contender]:
        searches = self._searches
        if self._kind == "all_shortest":
            yield Contender("search from the start", partial(searches.counting, starts=starts, within=within))
            return
        is_guided = bool(self._simple or (self._patterns and self._patterns.levels))
        if searches.has_both_ends:
            yield Contender("search from both ends", partial(searches.from_both_ends, starts=starts, within=within))
        if self._kind == "any_route":
            yield Contender("beam search", lambda own: self._beam_beside(own, starts))
        elif is_guided:
            yield Contender(
                "A*", lambda own: self._with_tables(lambda: searches.from_the_start(own, starts, within, self._bounds))
            )
        if not searches.has_both_ends and (self._kind == "any_route" or not is_guided):
            yield Contender("search from the start", partial(searches.from_the_start, starts=starts, within=within))

    def _beam_beside(self, contender: Contender, starts: Sequence[Point]) -> Work[SearchResult | None]:
        contender.bound = kernel.NEVER  # it rules nothing out, yet it is the likelier to find something
        return self._with_tables(partial(self._beams, starts))

    def _search(self, starts: Sequence[Point], within: int) -> Work[SearchResult]:
        contenders = [*self._contenders(starts, within)]
        self._note(f"tried: {', '.join(each.name for each in contenders)}")
        if (won := (yield from contest(contenders))) is None:
            raise CannotPlan("its searches ran out of memory, or counted too many routes")
        self._note(f"answered by {won[0].name}")
        return won[1]

    def _point(self, state: State) -> Point:
        return self._task.canonical(self._task.point_of(state))

    def _followed(self, start: State, route: Sequence[Point]) -> Work[list[tuple[State, int]]]:
        """Follows a route by the real rules, undoing any symmetry. Gives each state with the cost that remains."""
        states, costs = [start], []
        for wanted in islice(route, 1, None):
            moves = [each for each in self._space.successors(states[-1]) if self._point(each[0]) == wanted]
            if not moves:
                raise RuntimeError("a bug in the planner: its route is not one that the rules allow")
            after, cost, _ = min(moves, key=lambda each: each[1])
            states.append(after)
            costs.append(cost)
            yield
        if not self._space.is_goal(states[-1]):
            raise RuntimeError("a bug in the planner: its route does not end at a goal")
        left, steps = sum(costs), []
        for state, cost in zip(states, [*costs, 0], strict=True):
            steps.append((state, left))
            left -= cost
        return steps

    def _earliest(self, known: list[tuple[State, int]], alive: Pairs) -> Work[list[State]]:
        """The first of the best routes. Each move that would come before the known one is given a search of its own."""
        space, found = self._space, list[State]()
        options = [(start, known[0][1]) for start in space.starts]
        while True:
            for state, left in options:
                if (state, left) == known[0]:
                    break
                point = self._point(state)
                if left >= 0 and alive.allows(point) and (route := (yield from self._search([point], left)).route):
                    known = yield from self._followed(state, route)
                    break
            (state, left), *known = known
            found.append(state)
            if not known:
                return found
            moves = list(space.steps(state))
            if self._first == "labels":
                moves.sort(key=lambda step: step.label)
            options = [(step.state, left - step.cost) for step in moves]


@per_rulebook
def _tables_for(book: Rulebook) -> pattern_databases.Tables:
    return pattern_databases.Tables()
