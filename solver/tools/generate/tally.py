"""What came of the candidates, and saying why too few were good."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from solver.base.errors import PuzzleError, counted
from solver.values.base import Value
from solver.writing.yaml_values import entry_lines

_ERRORS_THAT_PROVE = 20  # a stage that raises for this many candidates, and for all, is itself at fault


@dataclass
class Miss:
    gap: int
    reading: str
    data: Mapping[str, Value]


@dataclass
class Stage:
    """A requirement, or some other step at which a candidate can fail."""

    label: str
    reached: int = 0
    failed: int = 0  # for any cause
    over_budget: int = 0
    errors: int = 0
    error: PuzzleError | None = None  # the first
    nearest: Miss | None = None

    def add(self, other: "Stage") -> None:
        self.reached += other.reached
        self.failed += other.failed
        self.over_budget += other.over_budget
        self.errors += other.errors
        self.error = self.error or other.error
        if other.nearest and not (self.nearest and self.nearest.gap <= other.nearest.gap):
            self.nearest = other.nearest


@dataclass
class Tally:
    stages: list[Stage] = field(default_factory=list)
    candidates: int = 0
    duplicates: int = 0  # good levels that were dropped as too like another

    def add(self, other: "Tally") -> None:
        self.candidates += other.candidates
        self.stages = self.stages or [Stage(each.label) for each in other.stages]
        for own, theirs in zip(self.stages, other.stages, strict=False):
            own.add(theirs)

    def hardest(self) -> Stage | None:
        """The one that stopped the greatest share of those that reached it."""
        return max((each for each in self.stages if each.failed), key=lambda h: h.failed / h.reached, default=None)

    def unavoidable_error(self, least: int = _ERRORS_THAT_PROVE) -> PuzzleError | None:
        """The error of a stage that raised for every candidate, if at least `least` reached it."""
        return next((each.error for each in self.stages if each.errors == each.reached >= least), None)

    def diagnosis(self, budget: int) -> Iterator[str]:
        """Lines that tell where candidates failed, with the nearest miss."""
        if self.duplicates:
            yield f"{counted(self.duplicates, 'good level')} repeated another, but for a turn or a mirror"
        if (hardest := self.hardest()) is None:
            return
        yield f"{hardest.label} failed most: for {hardest.failed:,} of the {hardest.reached:,} that reached it"
        if hardest.nearest:
            yield f"the nearest had {hardest.nearest.reading}:" if hardest.nearest.reading else "one of them was:"
            yield from (line for name, value in hardest.nearest.data.items() for line in entry_lines(name, value))
        for each in self.stages:
            if each.failed and each is not hardest:
                yield f"{each.label} failed for {each.failed:,} of {each.reached:,}"
        if over := sum(each.over_budget for each in self.stages):
            yield f"{counted(over, 'candidate')} went over the `budget` of {budget:,} states or choices"
        yield from self.errors()

    def errors(self) -> Iterator[str]:
        for each in self.stages:
            if each.error:
                yield f"an error dropped {counted(each.errors, 'candidate')} at {each.label}; the first was:"
                yield from (f"  {line}" for line in str(each.error).split("\n"))
