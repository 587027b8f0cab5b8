"""Hiding clues for as long as the requirements allow."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from solver.base.errors import PuzzleError
from solver.queries.budget import OverBudget
from solver.tools.generate.candidates import Candidate
from solver.tools.generate.cell_layout import Orbit
from solver.tools.generate.clues import Shown
from solver.tools.generate.requirements import FAR
from solver.tools.generate.scoring import Scorer
from solver.tools.generate.witnesses import are_solutions, witnesses
from solver.values.records import Record

Clue = tuple[str, Orbit]  # in the data of that name; a symmetry shows and hides a whole orbit


def shown_in(scorer: Scorer, candidate: Candidate) -> list[Clue]:
    return [(name, orbit) for name in scorer.candidates.clues for orbit in candidate[name].orbits]


def showing(scorer: Scorer, candidate: Candidate, clues: list[Clue]) -> Candidate:
    """The candidate with just these clues shown."""
    return candidate | {
        name: Shown(candidate[name].clues, tuple(sorted(orbit for owner, orbit in clues if owner == name)))
        for name in scorer.candidates.clues
    }


def reshuffled(scorer: Scorer, candidate: Candidate, rng: Random) -> tuple[Candidate, list[Clue]]:
    """Shows a few hidden clues again, so that others may go. Gives the new candidate, and those few."""
    shown = shown_in(scorer, candidate)
    every = [(name, o) for name, each in scorer.candidates.clues.items() for o in each.whole(candidate[name]).orbits]
    hidden = sorted(set(every).difference(shown))
    added = rng.sample(hidden, min(len(hidden), rng.randint(1, 3)))
    return showing(scorer, candidate, shown + added), added


class ClueRemoval:
    """A clue is hidden if that takes no requirement further from being met."""

    def __init__(self, scorer: Scorer, candidate: Candidate) -> None:
        self._scorer, self.candidate = scorer, candidate
        self._gaps = list(scorer.gaps(candidate))
        self._hit_budget = False  # since the last clue was hidden
        self._witnesses: dict[tuple[Clue, ...], Sequence[Record]] = {}

    def remove_clues(self, rng: Random, last: list[Clue]) -> Candidate:
        """Hides all that it can, trying `last` last. Raises `OverBudget` if the budget leaves a clue in doubt."""
        scorer = self._scorer
        if self._is_ambiguous():
            return self.candidate
        clues = [each for each in shown_in(scorer, self.candidate) if each not in last]
        rng.shuffle(clues)
        waiting = deque(clues + last)
        # At first most clues can go, so they are tried many at a time.
        size = 1 if last else len(waiting) // 2
        while size > 1:
            if self._hides([waiting[at] for at in range(size)]):
                for _ in range(size):
                    waiting.popleft()
            size = min(size // 2, len(waiting))
        # A requirement may let a clue go only once another has, so all are tried again after the last that went.
        kept = 0
        self._hit_budget = False
        while kept < len(waiting):
            if self._hides([clue := waiting.popleft()]):
                kept, self._hit_budget = 0, False
            else:
                kept += 1
                waiting.append(clue)
        if self._hit_budget and not any(self._gaps):
            raise OverBudget
        return self.candidate

    def _is_ambiguous(self) -> bool:
        """Whether it is not unique with these clues, nor with none. Hiding some is then unlikely to help."""
        scorer = self._scorer
        for at, (requirement, gap) in enumerate(zip(scorer.requirements, self._gaps, strict=True)):
            if gap and requirement.asks_for_one_solution:
                return gap <= next(islice(scorer.gaps(showing(scorer, self.candidate, [])), at, None))
        return False

    def _hides(self, clues: list[Clue]) -> bool:
        scorer, gone, gaps = self._scorer, set(clues), list[int]()
        kinds = scorer.candidates.clues
        new = showing(scorer, self.candidate, [each for each in shown_in(scorer, self.candidate) if each not in gone])
        if any((span := kinds[name].span) and new[name].size < span[0] for name, _ in clues):
            return False
        try:
            with suppress(PuzzleError):
                if (known := self._witnesses.get(tuple(clues))) and are_solutions(scorer.scope_of(new), known):
                    scorer.tally.candidates += 1  # as if it had been searched, so that patience runs out alike
                    return False
            for requirement, before, gap in zip(scorer.requirements, self._gaps, scorer.gaps(new), strict=True):
                if gap > before:
                    if before == 0 and gap < FAR:
                        self._witnesses[tuple(clues)] = witnesses(requirement, scorer.scope_of(new))
                    return False
                gaps.append(gap)
        except OverBudget:
            self._hit_budget |= kinds[clues[0][0]].span is None
            return False
        if not scorer.is_sound(new):
            return False
        self.candidate, self._gaps = new, gaps
        return True
