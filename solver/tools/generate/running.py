"""A run: climbs in the order of their numbers, here or in workers, until there are enough different levels.

A climb depends only on the seed and its number, so the levels do not depend on how many climbs go on at once.
"""

import os
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from pathlib import Path
from random import Random
from time import time
from typing import TYPE_CHECKING

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError, PuzzleWarning, counted
from solver.base.limits import ResourceLimits
from solver.language.data import Datum
from solver.language.documents import parse_document
from solver.language.lints import run_lints
from solver.language.shared_rules import load_rulebook
from solver.queries.budget import BudgetLimits, OutOfTime
from solver.queries.instance import Instance
from solver.tools.generate.candidates import Candidates
from solver.tools.generate.climbing import Climb
from solver.tools.generate.requirements import Requirement, requirements_of
from solver.tools.generate.scoring import FoundLevel, Scorer
from solver.tools.generate.symmetry import fingerprints
from solver.tools.generate.tally import Tally

if TYPE_CHECKING:
    from concurrent.futures import Future

_SECONDS_BETWEEN_REPORTS = 0.1
_AHEAD = 4  # climbs for each worker, so that none waits while an earlier climb takes long


@dataclass(frozen=True)
class Options:
    seed: int = 1
    jobs: int = 1  # 0 for one on each core
    engine: str = "auto"
    time_limit: float | None = None
    memory_limit: float | None = None


@dataclass
class ClimbResult:
    found: FoundLevel | None = None
    tally: Tally = field(default_factory=Tally)
    ended_by: BaseException | None = None  # a limit, Ctrl-C, or a mistake in the generator


class Climber:
    def __init__(self, puzzle: Instance, options: Options) -> None:
        puzzle.scope_on(options.engine)  # which refuses an unknown one
        self.options = options
        self.candidates = Candidates(puzzle.scope, options.engine)
        self.requirements: list[Requirement] = requirements_of(puzzle.rulebook)

    def climb(self, number: int, deadline: float | None, on_progress: Callable[[Tally], None]) -> ClimbResult:
        scorer, ended_by = Scorer(self.candidates, self.requirements), None
        climb = Climb(scorer, Random(f"{self.options.seed} {number}"))
        budget, memory_limit = self.candidates.generator.budget, self.options.memory_limit
        try:
            with (
                warnings.catch_warnings(action="ignore", category=PuzzleWarning),  # most candidates are thrown away
                BudgetLimits(budget, deadline, memory_limit, lambda _: on_progress(scorer.tally)) as limits,
            ):
                limits.check()
                climb.run()
        except (LimitReached, KeyboardInterrupt, PuzzleError) as error:
            ended_by = error
        return ClimbResult(climb.found, scorer.tally, ended_by)


@dataclass(frozen=True)
class _WorkerSetup:
    """All that a worker needs. It serves one run, and loads the generator once."""

    text: str
    name: str
    path: Path | None
    folder: Path
    data: dict[str, Datum] = field(compare=False)
    options: Options
    deadline: float | None

    def climb(self, number: int) -> ClimbResult:
        try:
            return _climber(self).climb(number, self.deadline, lambda _: None)
        except (LimitReached, PuzzleError) as error:
            return ClimbResult(ended_by=error)


@lru_cache(maxsize=1)
def _climber(setup: _WorkerSetup) -> Climber:
    with warnings.catch_warnings(action="ignore"), ResourceLimits():  # the parent has already warned
        puzzle = Instance.of(load_rulebook(parse_document(setup.text, setup.name, setup.path, setup.folder)))
        return Climber(puzzle.with_data(setup.data), setup.options)


class Generation:
    """`on_progress` is given the tally so far, many times a second."""

    def __init__(self, puzzle: Instance, options: Options, on_progress: Callable[[Tally], None] | None = None) -> None:
        self.puzzle, self.options = puzzle, options
        self._jobs = min(options.jobs or _cores(), _AHEAD * _cores())  # more would only take memory
        with ResourceLimits(options.time_limit, options.memory_limit):
            self._deadline = time() + options.time_limit if options.time_limit else None
            self._climber = Climber(puzzle, options)
        self.candidates = self._climber.candidates
        if clashes := [name for name in puzzle.own_data(as_written=True) if name in self.candidates.names]:
            why = f"`generate` makes `{clashes[0]}`, so it cannot be given"
            raise PuzzleError(why, self.candidates.generator.place, "to give it one value, take it out of `generate`")
        self.tally = Tally()
        self._on_progress = on_progress
        self._taken: set[str] = set()

    def avoid(self, levels: Iterable[Instance]) -> None:
        """No new level will repeat one of these, even turned or mirrored."""
        for level in levels:
            if level.scope.data.keys() >= {*self.candidates.data_names}:
                self._taken |= fingerprints(self.candidates, level.scope)

    def levels(self, wanted: int) -> Generator[FoundLevel, None, None]:
        """New levels, each as it is found. If there are too few, it then raises a `LimitReached` that says why."""
        seen, made, fruitless, restarts = set[str](), 0, 0, self.candidates.generator.restarts
        ended_by: BaseException | None = None
        with closing(self._in_workers() if self._jobs > 1 else self._here()) as outcomes:
            for outcome in outcomes:
                self.tally.add(outcome.tally)
                found, ended_by, fruitless = outcome.found, ended_by or outcome.ended_by, fruitless + 1
                is_new = found is not None and seen.isdisjoint(found.fingerprints)
                if found and is_new:  # even one that the folder has, or a second run would give up too soon
                    seen, fruitless = seen | found.fingerprints, 0
                if found and is_new and self._taken.isdisjoint(found.fingerprints):
                    if not made:
                        self._warn_of(found)
                    made += 1
                    yield found
                elif found:
                    self.tally.duplicates += 1
                if made == wanted or fruitless >= restarts:
                    break
                if not seen and (error := self.tally.unavoidable_error()):
                    raise error
        if ended_by and not isinstance(ended_by, LimitReached):
            raise ended_by
        if made == wanted and not ended_by:
            if errors := "\n  ".join(self.tally.errors()):
                warnings.warn(PuzzleWarning(f"warning: {errors}"), stacklevel=1)
            return
        if not seen and not ended_by and (error := self.tally.unavoidable_error(1)):
            raise error
        why = str(ended_by or f"gave up after {counted(restarts, 'climb')} in a row with no new level")
        if isinstance(ended_by, OutOfTime):
            why = f"stopped by the time limit of {self.options.time_limit:g} s"
        found_so_far = f"found {made:,} of {counted(wanted, 'level')} in {counted(self.tally.candidates, 'candidate')}"
        diagnosis = self.tally.diagnosis(self.candidates.generator.budget) if made < wanted else ()
        mend = [] if ended_by else ["loosen a requirement, let more vary, or raise `patience` or `restarts`"]
        raise LimitReached("\n  ".join([f"{why}: {found_so_far}", *diagnosis, *mend]))

    def _warn_of(self, found: FoundLevel) -> None:
        """Gives the warnings that loading this level would. They are likely to hold for the others too."""
        with ResourceLimits():
            (level := self.puzzle.given(**found.data)).check()
            run_lints(level.scope)

    def _report_progress(self, *unfinished: Tally) -> None:
        if self._on_progress:
            whole = Tally()
            for each in (self.tally, *unfinished):
                whole.add(each)
            self._on_progress(whole)

    def _here(self) -> Generator[ClimbResult, None, None]:
        for number in count():
            yield (outcome := self._climber.climb(number, self._deadline, self._report_progress))
            if outcome.ended_by:
                return

    def _in_workers(self) -> Generator[ClimbResult, None, None]:
        from concurrent.futures import wait

        from solver.base.workers import ProcessPool, WorkerDied

        def outcome_of(future: "Future[ClimbResult]") -> ClimbResult:
            try:
                return future.result()
            except WorkerDied as death:
                return ClimbResult(ended_by=LimitReached(f"a worker died ({death})"))

        top, jobs = self.puzzle.rulebook.documents[-1], self._jobs
        data = {name: Datum(each.value, each.folder) for name, each in self.puzzle.own_data(as_written=True).items()}
        source, path = top.source, top.full_path and files.shortened(top.full_path)
        setup = _WorkerSetup(source.text, source.name, path, source.folder, data, self.options, self._deadline)
        numbers, waiting = count(), deque["Future[ClimbResult]"]()
        with ProcessPool(jobs) as pool:
            outcome = ClimbResult()
            try:
                while not outcome.ended_by:
                    while len(waiting) < _AHEAD * jobs:
                        waiting.append(pool.submit(setup.climb, next(numbers)))
                    while not wait([waiting[0]], _SECONDS_BETWEEN_REPORTS).done:
                        self._report_progress(*(outcome_of(each).tally for each in waiting if each.done()))
                    yield (outcome := outcome_of(waiting.popleft()))
                if isinstance(outcome.ended_by, OutOfTime):  # the others are about to stop too
                    wait([each for each in waiting if not each.cancel()], 1)
            except KeyboardInterrupt as interrupt:
                yield ClimbResult(ended_by=interrupt)
            # What later climbs have found is kept, though it is not their turn.
            yield from [outcome_of(each) for each in waiting if each.done() and not each.cancelled()]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
