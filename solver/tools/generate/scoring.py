"""Judging a candidate: the first hurdle at which it falls, and by how much."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.base.limits import tick
from solver.language.data_checks import apply_checks
from solver.language.scope import Scope
from solver.queries.budget import OverBudget
from solver.tools.generate.candidates import Candidate, Candidates, NoSolution
from solver.tools.generate.requirements import FAR, Requirement
from solver.tools.generate.symmetry import fingerprints
from solver.tools.generate.tally import Hurdle, Miss, Tally
from solver.tools.suite.arbitrary import is_arbitrary
from solver.tools.suite.recording import new_expectation
from solver.values.base import Value, whole


class Score(NamedTuple):
    """The less, the better. With no hurdle `left`, the `gap` is the objective, as something to make least."""

    left: int
    gap: int


WORST = Score(FAR, FAR)


@dataclass(frozen=True)
class FoundLevel:
    """A good level, as plain data that a worker can send."""

    data: dict[str, Value]
    answers: dict[str, Value]
    objective: int | None
    fingerprints: frozenset[str]


class Rejected(Exception):
    """At a hurdle, by an error or by going over the budget. It has been counted."""


class Scorer:
    def __init__(self, candidates: Candidates, requirements: list[Requirement]) -> None:
        self.candidates, self.requirements = candidates, requirements
        book, generator = candidates.book, candidates.generator
        self._counted = {name: each.span for name, each in candidates.clues.items() if each.span}
        self.revealing = Hurdle("finding a solution to take the clues from")
        self.sparing = Hurdle("showing that no clue is to spare")
        self._data = Hurdle("making the data")
        self._required = [Hurdle(each.label) for each in requirements]
        self._counts = [Hurdle(f"the `count` of `{name}`") for name in self._counted]
        self._objective = Hurdle("`maximize`" if generator.maximizes else "`minimize`")
        self._checks = Hurdle("the rules' `checks`")
        self._answers = Hurdle("answering the queries")
        late = self.sparing, self._objective, self._checks, self._answers
        self.tally = Tally([self.revealing, self._data, *self._required, *self._counts, *late])
        self.hurdles = len(self._required) + len(self._counts) + 1
        self._has_checks = bool(book.formats) or not all(each.warns for each in book.checks.values())
        self._last: tuple[Candidate, Scope] | None = None

    def scope_of(self, candidate: Candidate) -> Scope:
        if self._last is None or self._last[0] is not candidate:
            self._last = candidate, self.candidates.scope_of(candidate)
        return self._last[1]

    def attempt(self, hurdle: Hurdle, work: Callable[[], Value]) -> Value:
        hurdle.reached += 1
        try:
            return work()
        except PuzzleError as error:
            hurdle.errors += 1
            hurdle.error = hurdle.error or error.with_traceback(None)
        except OverBudget:
            hurdle.over_budget += 1
        except NoSolution:
            pass
        hurdle.failed += 1
        raise Rejected

    def score(self, candidate: Candidate) -> Score:
        """It asks only the queries that the candidate gets as far as."""
        tick()
        self.tally.candidates += 1
        generator, left = self.candidates.generator, FAR
        try:
            scope, left = self.attempt(self._data, lambda: self.scope_of(candidate)), self.hurdles
            for requirement, hurdle in zip(self.requirements, self._required, strict=True):
                if gap := self.attempt(hurdle, lambda: requirement.gap(scope)):  # noqa: B023
                    self._miss(hurdle, gap, scope, requirement.reading)
                    return Score(left, gap)
                left -= 1
            for (name, (least, most)), hurdle in zip(self._counted.items(), self._counts, strict=True):
                hurdle.reached += 1
                if gap := max(least - (shown := candidate[name].size), shown - most, 0):
                    self._miss(hurdle, gap, scope, lambda _: f"{shown:,} clues")
                    return Score(left, gap)
                left -= 1
            value = self.attempt(self._objective, lambda: self._objective_in(scope)) if generator.objective else 0
        except Rejected:
            return Score(left, FAR)
        if value is None:
            self._objective.failed += 1
            return Score(left, FAR)
        return Score(0, -value if generator.maximizes else value)

    def _objective_in(self, scope: Scope) -> int | None:
        objective = self.candidates.generator.objective
        assert objective
        try:
            return None if (value := scope.evaluate(objective)) is None else whole(value, self._objective.label)
        except PuzzleError as error:
            raise error.at(objective.place) from None

    def _miss(self, hurdle: Hurdle, gap: int, scope: Scope, reading: Callable[[Scope], str]) -> None:
        hurdle.failed += 1
        if hurdle.nearest is None or gap < hurdle.nearest.gap:
            hurdle.nearest = Miss(gap, reading(scope), self.candidates.data_in(scope))

    def gaps(self, candidate: Candidate) -> Iterator[int]:
        """Of each requirement in turn, with nothing counted against it. It may raise `OverBudget`."""
        tick()
        self.tally.candidates += 1
        for requirement in self.requirements:
            try:
                yield requirement.gap(self.scope_of(candidate))
            except PuzzleError:
                yield FAR

    def is_sound(self, candidate: Candidate) -> bool:
        """The checks often cost more than the search, so this is asked only of a candidate that would be kept."""
        try:
            if self._has_checks:
                self.attempt(self._checks, lambda: apply_checks(self.scope_of(candidate)))
        except Rejected:
            return False
        return True

    def found(self, candidate: Candidate, score: Score) -> FoundLevel | None:
        scope, generator = self.scope_of(candidate), self.candidates.generator
        try:
            answers = self.attempt(self._answers, lambda: dict(_answers(scope)))
        except Rejected:
            return None
        objective = (-score.gap if generator.maximizes else score.gap) if generator.objective else None
        return FoundLevel(self.candidates.data_in(scope), answers, objective, fingerprints(self.candidates, scope))


def _answers(scope: Scope) -> Iterator[tuple[str, Value]]:
    """Those that the data allows, that are within the budget, and that `expect` can hold."""
    book = scope.rulebook
    lacking = book.needs.keys() - scope.data.keys()
    for name in book.queries:
        if lacking.isdisjoint(book.reach(frozenset([name]))):
            with suppress(OverBudget):
                answer = scope[name]
                with suppress(PuzzleError):
                    if not is_arbitrary(scope, name):
                        yield name, new_expectation([answer], None)
