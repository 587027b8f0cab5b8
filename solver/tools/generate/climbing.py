"""One climb: from a random candidate to a good level, by late-acceptance hill climbing.

A change is kept if the candidate is no worse than the present one, or than the one of some steps before. That lets it
cross small dips, and needs no scale for the scores. Every choice comes from the seed and the scores alone.
"""

from collections.abc import Hashable
from random import Random

from solver.base.limits import tick
from solver.tools.generate.candidates import Candidate
from solver.tools.generate.clue_removal import Clue, ClueRemoval, reshuffled
from solver.tools.generate.requirements import FAR
from solver.tools.generate.scoring import WORST, FoundLevel, Rejected, Score, Scorer

_HISTORY = 10  # steps
_MOST_REMEMBERED = 2000  # scores


class Climb:
    def __init__(self, scorer: Scorer, rng: Random) -> None:
        self._scorer, self._rng = scorer, rng
        self._candidates = scorer.candidates
        self._known: dict[Hashable, Score] = {}
        self.best = WORST
        self.found: FoundLevel | None = None  # the best so far, which stands even if a limit ends the climb

    def run(self) -> None:
        scorer, generator = self._scorer, self._candidates.generator
        current: Candidate | None = None
        score, earlier, step, idle = WORST, [WORST] * _HISTORY, 0, 0
        while idle < generator.patience and not (self.found and generator.objective is None):
            tick()
            step, tried = step + 1, scorer.tally.candidates
            is_lost = current is None or self._gives_no_guidance(score)
            new = self._next(None if is_lost else current)
            idle += max(scorer.tally.candidates - tried, 1)
            if new is not None and (reached := self._score(new, bar := max(score, earlier[step % _HISTORY]))) <= bar:
                if is_lost or reached.left < score.left:  # a requirement that is met stays met
                    earlier = [reached] * _HISTORY
                current, score = new, reached
                if reached < self.best:
                    self.best, idle = reached, 0
            earlier[step % _HISTORY] = min(score, earlier[step % _HISTORY])

    def _gives_no_guidance(self, score: Score) -> bool:
        """Whether the score cannot tell better from worse. Then a fresh candidate is as good as a changed one."""
        requirements, at_first_stage = self._scorer.requirements, self._scorer.stages_to_pass
        is_graded = not requirements or requirements[0].is_graded
        return score.left > at_first_stage or (score.left == at_first_stage and (score.gap == FAR or not is_graded))

    def _next(self, current: Candidate | None) -> Candidate | None:
        scorer, candidates, rng = self._scorer, self._candidates, self._rng
        last: list[Clue] = []
        if current is not None and candidates.clues and (not candidates.variations or rng.random() < 0.5):
            new, last = reshuffled(scorer, current, rng)
        if not last:
            new = candidates.changed(current, rng) if current and candidates.variations else candidates.first(rng)
        if not candidates.clues:
            return new
        try:
            if not last:
                new = scorer.attempt(scorer.solving_stage, lambda: candidates.with_every_clue(new, rng.getrandbits(64)))
            return scorer.attempt(scorer.removal_stage, lambda: ClueRemoval(scorer, new).remove_clues(rng, last))  # type: ignore[no-any-return]
        except Rejected:
            return None

    def _score(self, candidate: Candidate, bar: Score) -> Score:
        """Its score. If that is within `bar` it is also checked, and if it is the best yet it becomes `found`."""
        scorer, key = self._scorer, tuple(candidate.values())
        if (score := self._known.get(key)) is None:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            score = scorer.score(candidate)
        if score <= bar and score != WORST and not scorer.is_sound(candidate):
            score = WORST
        if score.left == 0 and score < self.best:
            found = scorer.found(candidate, score)
            if found:
                self.found = found
            else:
                score = WORST
        self._known[key] = score
        return score
