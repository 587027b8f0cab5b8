"""The planner as an engine.

The plain search starts alone. If it lasts, the planner runs at its checks of the limits, for a time in proportion to
what the plain search has had. Neither begins again, and whichever ends first answers.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from time import sleep, thread_time
from typing import TYPE_CHECKING, TypeVar

from solver.base.errors import OutOfMemory, PuzzleError
from solver.base.limits import Run, current, tick
from solver.engines.graphs.states import StateSpace
from solver.engines.interface import CannotAnswer, Engine
from solver.language.caches import Cache
from solver.language.parts import Query
from solver.language.rulebook import ENGINE
from solver.language.scope import NO_LOCALS, Locals, Scope
from solver.queries.question import Question
from solver.queries.scheduler import uninterrupted

if TYPE_CHECKING:
    from solver.engines.planner.ahead_of_time import Derived
    from solver.engines.planner.planner import Plan, Planner
    from solver.engines.planner.task import Work

T = TypeVar("T")
_SECONDS_ALONE = 0.15
_SECONDS_AT_LEAST_SHARE = 0.5
_LEAST_SHARE, _EVEN_SHARE, _SHARE_AFTER_A_WIN, _LEADING_SHARE = 0.3, 1, 4, 15  # times the plain search's time
_MOST_AT_ONCE = 8  # questions of one case
_TRACK_RECORDS = Cache[Query, int]()


class Attempt:
    """The planner's work on one question. It is over once it has an `outcome`, or has given up."""

    def __init__(self, question: Question) -> None:
        self.outcome: Plan | None = None
        self.is_over = False
        self.run = Run(question.query.name, "planner")
        self._question = question
        self._planner: Planner | None = None
        self._work: Work[Plan] | None = None
        self._plain_seconds = self._credit = 0.0
        self._track_records = _TRACK_RECORDS.of(question.scope.rulebook)

    @property
    def _track_record(self) -> int:
        """1 if the planner won the last time, or else minus the number of times in a row that it was refused."""
        return self._track_records.get(self._question.query, 0)

    def share(self, seconds: float) -> None:
        """Plans for a time in proportion to `seconds`, which the plain search has just used."""
        self._plain_seconds += seconds
        record = self._track_record
        if self._planner and self._planner.is_ahead:
            self._credit += seconds * _LEADING_SHARE
        elif record > 0:
            self._credit += seconds * _SHARE_AFTER_A_WIN
        elif (beyond := self._plain_seconds - _SECONDS_ALONE * 4 ** min(-record, 3)) > 0:
            self._credit += min(seconds, beyond) * (_EVEN_SHARE if beyond > _SECONDS_AT_LEAST_SHARE else _LEAST_SHARE)
        began = thread_time()
        while not self.is_over and thread_time() - began < self._credit:
            if not self._step():
                self._credit = 0
        self._credit -= thread_time() - began

    def finish(self, shown: Run) -> None:
        """Plans to the end. `shown` is the run that progress shows and that a limit reports."""
        while not self.is_over:
            shown.visited = self.run.visited
            if not self._step():
                sleep(0.025)

    def _step(self) -> bool:
        """Does a little planning. Gives False if it is waiting for the compiler."""
        from solver.engines.planner.task import CannotPlan

        try:
            tick()
            self._work = self._work or self._begin()
            next(self._work)
        except StopIteration as end:
            self.outcome = end.value
            self._end(1)
        except (CannotPlan, PuzzleError, OutOfMemory, MemoryError) as why:  # an error is the plain search's to give
            self.run.notes.append(
                f"not planned: {why if isinstance(why, CannotPlan) else 'the rules raised an error, or memory ran out'}"
            )
            self._end(min(self._track_record, 0) - 1)
        except BaseException:
            self.abandon()
            raise
        return not (self._planner and self._planner.is_waiting)

    def _begin(self) -> "Work[Plan]":
        from solver.engines.planner.planner import Planner
        from solver.engines.planner.task import CannotPlan

        question = self._question
        scope, query, book = question.scope, question.query, question.scope.rulebook
        if book.game:
            raise CannotPlan("the rules are those of a game for two")
        for name in book.reach(book.names_in(query)) & book.queries.keys():
            if name not in scope and ENGINE in book.mentions[name]:  # a plain search may never come to ask for it
                raise CannotPlan(f"the rules use `{name}`, which takes a search of its own")
        if (within := question.count("within", least=None)) is not None and within < 0:
            raise CannotPlan("`within` is negative")
        self._planner = Planner(StateSpace(scope, query, question.local), query.kind, query.first, within, self.run)
        return self._planner.work()

    def _end(self, record: int) -> None:
        self._track_records[self._question.query] = record
        if self._work:
            self._work.close()
        self.is_over, self._planner, self._work = True, None, None

    def abandon(self) -> None:
        """Frees its memory. The question may be asked again under other limits, and then gets a new attempt."""
        if not self.outcome:
            self._end(self._track_record)
            self._question.scope.fixed_parts.pop(_key_of(self._question), None)

    def give_way(self) -> None:
        """Stops planning, because the plain search finished first."""
        if not self.is_over and self._plain_seconds:
            if self._planner and self._planner.is_waiting and current().time_limit is None:
                self._planner.finish_build()
            self._end(min(self._track_record, 0))

    @property
    def has_searched(self) -> bool:
        return self.run.visited > 0


def _key_of(question: Question) -> Hashable:
    """The key of a question's attempt. It includes types, since a cell and an equal pair may behave differently."""
    return "attempt", question.query, *((name, type(value), value) for name, value in question.local.items())


def attempt_at(question: Question) -> Attempt:
    """The question's attempt. It is kept in the scope, so it survives a search that is cancelled and begun again."""
    if (key := _key_of(question)) not in (kept := question.scope.fixed_parts):
        kept[key] = Attempt(question)
    return kept[key]  # type: ignore[no-any-return]


def attempts_for(scope: Scope, names: frozenset[str]) -> list[Attempt]:
    """The attempts at the route queries that the names depend on."""
    book, found = scope.rulebook, list[tuple[Query, Locals]]()
    for name, query in book.queries.items():
        if name in book.reach(names) and query.traits.is_guided and not query.changes:
            if not query.clauses:
                found.append((query, NO_LOCALS))
            elif ENGINE not in book.reach(query.clauses.bindings.names):
                with suppress(PuzzleError):
                    found += [(query, local) for local in islice(scope.each_binding(query.clauses), _MOST_AT_ONCE)]
    return [attempt_at(Question(scope, query, local, scope.engine)) for query, local in found[:_MOST_AT_ONCE]]


class PlannerEngine(Engine[T]):
    """The planner. It is ready once any of the attempts has a plan; `finish` then makes the answer.

    `find_attempts` is called only once the plain search has lasted, and again after each `restart`.
    """

    name = "planner"

    def __init__(
        self, find_attempts: Callable[[], Sequence[Attempt]], finish: Callable[[], T], beside: Sequence[str], run: Run
    ) -> None:
        self._run = run
        self._find, self._finish, self._beside = find_attempts, finish, beside
        self._attempts: Sequence[Attempt] | None = None

    def _all(self) -> Sequence[Attempt]:
        if self._attempts is None:
            self._attempts = self._find()
        return self._attempts

    def restart(self) -> None:
        """Drops the attempts, because the plain search has finished one case and goes on to the next."""
        for attempt in self._attempts or ():
            attempt.give_way()
        self._attempts = None

    def prepare(self, running: str, seconds: float) -> bool:
        if not seconds or running not in self._beside:
            return False
        open_ones = [each for each in self._all() if not each.is_over]
        for attempt in open_ones:
            attempt.share(seconds / len(open_ones))
            if attempt.outcome:
                return True
        return False

    def answer(self) -> T:
        for attempt in self._all():
            uninterrupted(partial(attempt.finish, self._run))
            if attempt.outcome:
                return self._finish()
        raise CannotAnswer("the planner has given up")

    def stand_down(self, running: str, seconds: float, is_answered: bool) -> None:
        if is_answered and running != self.name:
            self.restart()
        if not is_answered:
            for attempt in self._attempts or ():
                attempt.abandon()

    def holds_memory(self) -> bool:
        return any(each.has_searched and not each.is_over for each in self._attempts or ())


def derived_ahead(scope: Scope, query: Query, read: Collection[str], most_entries: int) -> "Derived | str":
    """What the planner can tell an export of a `shortest` query, without the values of the names that are `read`."""
    from solver.engines.planner.ahead_of_time import derived

    return derived(scope, query, read, most_entries)
