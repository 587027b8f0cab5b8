"""Which clues leave a puzzle with no solution, and which a puzzle with one solution can spare.

Each answer is found by taking clues out of the data and solving again, so it holds for the file as an author would
change it.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property

from solver.base.errors import PuzzleError
from solver.base.limits import ticking
from solver.engines.constraints.deduction.chains import fewest
from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.model.rule_by_rule import Rule, RuleByRule
from solver.language.data_checks import apply_checks
from solver.language.scope import Scope
from solver.queries.clue_data import Clue, clues_of, without
from solver.queries.constraint_engines import begin, first_of, search_constraints
from solver.queries.uniqueness import distinction
from solver.queries.wording import Words

_MOST_SOLVES = 60  # after which the search for a smaller conflict ends


class Blame:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.clues = scope, clues_of(scope)
        self._run = begin("clues")
        self._run.engine = ""
        self.count = self._solutions_of(scope, 2)
        self.is_smallest = False  # whether the search has proved that no conflict has fewer clues
        self._count = cache(self._count_anew)
        self._verdicts: dict[frozenset[Clue], bool] = {frozenset(self.clues): not self.count}

    def with_only(self, shown: Iterable[Clue]) -> Scope:
        return without(self.scope, set(self.clues).difference(shown))

    def _solutions_of(self, scope: Scope, limit: int) -> int:
        """It is never compiled: these solves are few, and a blank in the data may change its type, and so the code."""
        model = ConstraintModel(scope, distinct=distinction(scope.rulebook) if limit > 1 else None)
        model.drop_guarded_values()
        run = self._run  # the problems are alike, so the engine that answered the last one goes first
        return len(search_constraints(model, scope.engine, run, lambda each: first_of(each, limit), first=run.engine))

    def _count_anew(self, shown: frozenset[Clue], limit: int) -> int | None:
        """None if the rules refuse the puzzle that has just these clues."""
        try:
            apply_checks(scope := self.with_only(shown), with_warnings=False)
            return self._solutions_of(scope, limit)
        except PuzzleError:
            return None

    def _conflicts(self, shown: Iterable[Clue]) -> bool:
        if (key := frozenset(shown)) not in self._verdicts:
            if any(key < other and not conflicts for other, conflicts in self._verdicts.items()):
                return False  # so a conflict that rests on a missing clue may be overlooked, but none is made up
            self._verdicts[key] = self._count(key, 1) == 0
        return self._verdicts[key]

    def _reduced(self, clues: list[Clue]) -> list[Clue]:
        """A conflict with no clue to spare. Taking a clue away may also forbid something, so the result is checked."""
        found = fewest(clues, self._conflicts)
        found = found if self._conflicts(found) else clues
        while spare := next((each for each in found if self._conflicts(set(found) - {each})), None):
            found = [each for each in found if each != spare]
        return found

    def conflicts(self) -> Iterator[list[Clue]]:
        """Ever smaller sets of clues that have no solution together, as far as `_MOST_SOLVES` allows."""
        fewest_yet, waiting, tried = len(self.clues) + 1, [frozenset[Clue]()], set[frozenset[Clue]]()
        for hidden in waiting:  # any other conflict lacks one of this one's clues
            if hidden and len(self._verdicts) > _MOST_SOLVES:
                return
            if hidden not in tried and self._conflicts(shown := [each for each in self.clues if each not in hidden]):
                if len(found := self._reduced(shown)) < fewest_yet:
                    fewest_yet = len(found)
                    yield sorted(found, key=self.clues.index)
                waiting += (hidden | {each} for each in found)
            tried.add(hidden)
        self.is_smallest = True

    @cached_property
    def conflict(self) -> list[Clue]:
        return [] if self.count else min(self.conflicts(), key=len)

    @cached_property
    def culprits(self) -> list[Clue]:
        return self.culprits_among(self.conflict)

    def culprits_among(self, clues: list[Clue]) -> list[Clue]:
        """Those that each give the whole puzzle a solution by going."""
        return [each for each in clues if self._count(frozenset(self.clues) - {each}, 1)]

    @cached_property
    def spare(self) -> list[Clue]:
        """The clues that could each go, and leave the solution unique."""
        others = {each: frozenset(self.clues) - {each} for each in self.clues} if self.count == 1 else {}
        return [each for each in ticking(others) if self._count(others[each], 2) == 1]


def conflicting_rules(scope: Scope, engine: str, names: Collection[str] = ()) -> list[str]:
    """In words, rules that have no solution together, but do if any one is left out.

    They are bindings of the constraints with these `names`, or of any.
    """
    model, words, run = RuleByRule(scope), Words(scope), begin("analyze")
    givens = {variable: 1 << position for variable, position in model.givens.items()}

    def conflicts(rules: list[Rule]) -> bool:
        return not search_constraints(model.part(rules, givens), engine, run, lambda each: first_of(each, 1))

    rules = [rule for rule in model.rules if not names or rule.name in names]
    needed = fewest(rules, conflicts) if conflicts(rules) else []
    return list(dict.fromkeys(words.of_rule(model, rule) for rule in model.rules if any(rule is e for e in needed)))
