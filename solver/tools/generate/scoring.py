"""Scoring a candidate: the first stage at which it fails, and by how much."""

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
from solver.tools.generate.tally import Miss, Stage, Tally
from solver.tools.suite.arbitrary import is_arbitrary
from solver.tools.suite.recording import new_expectation
from solver.values.base import Value, whole
from solver.values.records import Answer


class Score(NamedTuple):
    """Lower is better. `left` counts the stages not passed. With none left, `gap` is the objective to minimise."""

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
    difficulty: int | None  # by its first explanation that solves it


class Rejected(Exception):
    """A stage met an error or went over the budget. The tally has already counted it."""


class Scorer:
    def __init__(self, candidates: Candidates, requirements: list[Requirement]) -> None:
        self.candidates, self.requirements = candidates, requirements
        book, generator = candidates.book, candidates.generator
        self._counted = {name: each.span for name, each in candidates.clues.items() if each.span}
        self.solving_stage = Stage("finding a solution to take the clues from")
        self.removal_stage = Stage("showing that no clue is to spare")
        self._data = Stage("making the data")
        self._required = [Stage(each.label) for each in requirements]
        self._counts = [Stage(f"the `count` of `{name}`") for name in self._counted]
        self._objective = Stage("`maximize`" if generator.maximizes else "`minimize`")
        self._checks = Stage("the rules' `checks`")
        self._answers = Stage("answering the queries")
        late = self.removal_stage, self._objective, self._checks, self._answers
        self.tally = Tally([self.solving_stage, self._data, *self._required, *self._counts, *late])
        self.stages_to_pass = len(self._required) + len(self._counts) + 1
        self._has_checks = bool(book.formats) or not all(each.warns for each in book.checks.values())
        self._last: tuple[Candidate, Scope] | None = None

    def scope_of(self, candidate: Candidate) -> Scope:
        if self._last is None or self._last[0] is not candidate:
            self._last = candidate, self.candidates.scope_of(candidate)
        return self._last[1]

    def attempt(self, stage: Stage, work: Callable[[], Value]) -> Value:
        """What `work` gives, counted under the stage. If it fails, this raises `Rejected`."""
        stage.reached += 1
        try:
            return work()
        except PuzzleError as error:
            stage.errors += 1
            stage.error = stage.error or error.with_traceback(None)
        except OverBudget:
            stage.over_budget += 1
        except NoSolution:
            pass
        stage.failed += 1
        raise Rejected

    def score(self, candidate: Candidate) -> Score:
        """Goes through the stages until one fails, so the queries of later stages are not asked."""
        tick()
        self.tally.candidates += 1
        generator, left = self.candidates.generator, FAR
        try:
            scope, left = self.attempt(self._data, lambda: self.scope_of(candidate)), self.stages_to_pass
            for requirement, stage in zip(self.requirements, self._required, strict=True):
                if gap := self.attempt(stage, lambda: requirement.gap(scope)):  # noqa: B023
                    self._miss(stage, gap, scope, requirement.reading)
                    return Score(left, gap)
                left -= 1
            for (name, (least, most)), stage in zip(self._counted.items(), self._counts, strict=True):
                stage.reached += 1
                if gap := max(least - (shown := candidate[name].size), shown - most, 0):
                    self._miss(stage, gap, scope, lambda _: f"{shown:,} clues")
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

    def _miss(self, stage: Stage, gap: int, scope: Scope, reading: Callable[[Scope], str]) -> None:
        stage.failed += 1
        if stage.nearest is None or gap < stage.nearest.gap:
            stage.nearest = Miss(gap, reading(scope), self.candidates.data_in(scope))

    def gaps(self, candidate: Candidate) -> Iterator[int]:
        """How far it is from each requirement in turn. No failure is tallied. It may raise `OverBudget`."""
        tick()
        self.tally.candidates += 1
        for requirement in self.requirements:
            try:
                yield requirement.gap(self.scope_of(candidate))
            except PuzzleError:
                yield FAR

    def is_sound(self, candidate: Candidate) -> bool:
        """Whether it passes the rules' `checks`. They are costly, so only ask of a candidate that would be kept."""
        try:
            if self._has_checks:
                self.attempt(self._checks, lambda: apply_checks(self.scope_of(candidate), with_warnings=False))
        except Rejected:
            return False
        return True

    def found(self, candidate: Candidate, score: Score) -> FoundLevel | None:
        """The candidate as a level with its answers, or None if answering fails."""
        scope, generator = self.scope_of(candidate), self.candidates.generator
        try:
            answers = self.attempt(self._answers, lambda: dict(_answers(scope)))
        except Rejected:
            return None
        value = -score.gap if generator.maximizes else score.gap
        objective = value if generator.objective else None
        solves = (scope[name] for name in answers if scope.rulebook.queries[name].kind == "explanation")
        difficulty = next((each.difficulty for each in solves if isinstance(each, Answer) and each.solved), None)
        return FoundLevel(
            self.candidates.data_in(scope), answers, objective, fingerprints(self.candidates, scope), difficulty
        )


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
