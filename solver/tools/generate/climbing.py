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

_MEMORY = 10  # steps
_MOST_REMEMBERED = 2000  # scores


class Climb:
    def __init__(self, scorer: Scorer, chance: Random) -> None:
        self._scorer, self._chance = scorer, chance
        self._candidates = scorer.candidates
        self._known: dict[Hashable, Score] = {}
        self.best = WORST
        self.found: FoundLevel | None = None  # the best so far, which stands even if a limit ends the climb

    def run(self) -> None:
        scorer, generator = self._scorer, self._candidates.generator
        current: Candidate | None = None
        score, earlier, step, idle = WORST, [WORST] * _MEMORY, 0, 0
        while idle < generator.patience and not (self.found and generator.objective is None):
            tick()
            step, tried = step + 1, scorer.tally.candidates
            is_lost = current is None or self._has_no_slope(score)
            new = self._next(None if is_lost else current)
            idle += max(scorer.tally.candidates - tried, 1)
            if new is not None and (reached := self._score(new, bar := max(score, earlier[step % _MEMORY]))) <= bar:
                if is_lost or reached.left < score.left:  # a requirement that is met stays met
                    earlier = [reached] * _MEMORY
                current, score = new, reached
                if reached < self.best:
                    self.best, idle = reached, 0
            earlier[step % _MEMORY] = min(score, earlier[step % _MEMORY])

    def _has_no_slope(self, score: Score) -> bool:
        """Then a new draw is as good as a change, and looks further."""
        requirements = self._scorer.requirements
        is_graded = not requirements or requirements[0].is_graded
        return score.left > self._scorer.hurdles or (
            score.left == self._scorer.hurdles and (score.gap == FAR or not is_graded)
        )

    def _next(self, current: Candidate | None) -> Candidate | None:
        scorer, candidates, chance = self._scorer, self._candidates, self._chance
        last: list[Clue] = []
        if current is not None and candidates.clues and (not candidates.variations or chance.random() < 0.5):
            new, last = reshuffled(scorer, current, chance)
        if not last:
            new = candidates.changed(current, chance) if current and candidates.variations else candidates.first(chance)
        if not candidates.clues:
            return new
        try:
            if not last:
                new = scorer.attempt(scorer.revealing, lambda: candidates.with_every_clue(new, chance.getrandbits(64)))
            return scorer.attempt(scorer.sparing, lambda: ClueRemoval(scorer, new).thinned(chance, last))  # type: ignore[no-any-return]
        except Rejected:
            return None

    def _score(self, candidate: Candidate, bar: Score) -> Score:
        """One that is within the `bar` is checked, and one that is the best yet has its answers recorded."""
        scorer, key = self._scorer, tuple(candidate.values())
        if (score := self._known.get(key)) is None:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            score = scorer.score(candidate)
        if score <= bar and score != WORST and not scorer.is_sound(candidate):
            score = WORST
        if score.left == 0 and score < self.best:
            found = scorer.found(candidate, score)
            score, self.found = score if found else WORST, found or self.found
        self._known[key] = score
        return score
