"""What an author wants to know of a constraint problem: whether its solution is unique, or why it has none."""

from collections.abc import Iterator

from solver.engines.constraints.model.problem import ConstraintModel
from solver.language.scope import Scope
from solver.queries import answer
from solver.queries.blame import Blame, conflicting_rules
from solver.queries.constraint_engines import ENGINES, Values, begin, first_of, search_constraints
from solver.queries.uniqueness import distinction, own_query
from solver.queries.wording import Words
from solver.values.base import Value
from solver.values.records import plain

Findings = dict[str, Value]


class _Analysis:
    def __init__(self, scope: Scope) -> None:
        self.run = begin("analyze")
        self.scope, self.engine = scope, scope.engine if scope.engine in ENGINES else "auto"
        self.model = ConstraintModel(scope, distinct=distinction(scope.rulebook))
        self.empty = [self.model.label(at) for at, domain in enumerate(self.model.domains) if not domain.values]
        self.solutions = self._first(self.model, 2)

    def _first(self, model: ConstraintModel, most: int) -> list[Values]:
        return search_constraints(model, self.engine, self.run, lambda each: first_of(each, most))

    def verdict(self) -> Findings:
        found = self.solutions
        return {
            "variables": len(self.model.domains),
            "solvable": bool(found),
            "unique": len(found) == 1 if found else None,
            "differences": list(self._differences()) if len(found) == 2 else [],
            "conflict": [],
            "empty_domains": self.empty,
        }

    def _differences(self) -> Iterator[Findings]:
        words = Words(self.scope)
        for variable, (key, first, second) in enumerate(zip(self.model.keys, *self.solutions, strict=True)):
            if first != second:
                choices = " or ".join(words.of_choice(key, each) for each in (first, second))
                yield {
                    "variable": self.model.label(variable),
                    "first": plain(first),
                    "second": plain(second),
                    "words": f"{words.of_variable(key)}: {choices}",
                }

    def conflict(self) -> list[str]:
        """Constraints that have no solution together, but do if any one is left out."""
        if self.solutions or self.empty:
            return []
        needed = list(dict.fromkeys(condition.name for condition in self.model.conditions))
        for name in needed[::-1]:
            others = [each for each in needed if each != name]
            if not self._first(self.model.only(others), 1):
                needed = others
        return needed

    def blame(self) -> Iterator[Findings]:
        """Why there is no solution."""
        blame = Blame(self.scope)
        for clues in blame.conflicts():
            yield {"conflicting_clues": tuple(each.label for each in clues), "smallest": False}
        yield {"smallest": blame.is_smallest if clues else None}
        yield {"culprits": tuple(each.label for each in blame.culprits_among(clues))}
        yield {"conflict": (names := self.conflict())}
        if names and not clues:
            yield {"conflicting_rules": tuple(conflicting_rules(self.scope, self.engine, names))}


def analyze_constraints(scope: Scope) -> Findings:
    """The quickest fields. `unique` is None with no solution; lists that do not apply are empty."""
    analysis = _Analysis(scope)
    return analysis.verdict() | {"conflict": analysis.conflict()}


def constraint_findings(scope: Scope) -> Iterator[Findings]:
    """All the fields, at first empty, and then each as soon as it is known. `forced` is an answer, or None."""
    analysis, book = _Analysis(scope), scope.rulebook
    lists = dict.fromkeys(("conflicting_clues", "culprits", "conflicting_rules", "spare_clues"), ())
    yield analysis.verdict() | lists | dict.fromkeys(("smallest", "forced", "difficulty", "guesses"))
    if not analysis.solutions:
        yield from analysis.blame()
    elif len(analysis.solutions) > 1:
        yield {"forced": answer(scope, own_query(book, "candidates"))}
    else:
        solve = answer(scope, own_query(book, "explanation"))
        yield {"difficulty": solve.difficulty, "guesses": solve.guesses}
        yield {"spare_clues": answer(scope, own_query(book, "clues")).spare}
