"""How a person would solve a constraint puzzle, in words."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cache, cached_property

from solver.base.errors import LimitReached
from solver.base.limits import ResourceLimits
from solver.engines.constraints.deduction.solve_path import SolvePath, Verdict, solve_path
from solver.engines.constraints.deduction.steps import Step, steps_of
from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.model.rule_by_rule import RuleByRule
from solver.engines.constraints.model.tables import members
from solver.language.parts import Query
from solver.language.scope import Scope
from solver.queries.candidates import Candidates
from solver.queries.constraint_engines import begin, first_of, search_constraints
from solver.queries.uniqueness import distinction
from solver.queries.wording import Words, cells_of, listed
from solver.values.base import Value, ordered
from solver.values.records import Record

_MOST_LISTED = 8  # rules in one step
_SECONDS_TO_WORD = 1


class Explanation:
    def __init__(self, scope: Scope, query: Query, engine: str) -> None:
        self.scope, self.words, self._engine = scope, Words(scope), engine
        self._run = begin(query.name)
        self.model = RuleByRule(scope)
        self._hardest = query.hardest
        self._begun: list[SolvePath] = []

    @cached_property
    def path(self) -> SolvePath:
        path = solve_path(self.model, self._hardest, cache(self._verdict), self._begun.append)
        if path.is_solved:  # a rule that fails on the solution is an error, as it is for `solution`
            self.model.accepts([each.bit_length() - 1 for each in path.last_marks])
        return path

    def records_so_far(self, memory_limit: float | None) -> tuple[Record, ...]:
        """After a limit has stopped the work: as many of the steps that were found as can be worded in a moment."""
        found, count = tuple[Record, ...](), 1
        with suppress(LimitReached), ResourceLimits(_SECONDS_TO_WORD, memory_limit):
            while self._begun and count < 2 * len((path := self._begun[-1]).stages):
                start = copy(self)
                start.path = replace(path, stages=path.stages[:count])
                found, count = tuple(map(start._record, steps_of(self.model, start.path))), 2 * count
        return found

    def _verdict(self) -> Verdict:
        model = ConstraintModel(self.scope, distinct=distinction(self.scope.rulebook))
        found = search_constraints(model, self._engine, self._run, lambda finder: first_of(finder, 2))
        if len(found) == 2:
            found = Candidates(ConstraintModel(self.scope), self._engine, self._run).solutions
        solutions = [self._positions(each) for each in found]
        forced = {v: each[0] for v, each in enumerate(zip(*solutions, strict=True)) if len(set(each)) == 1}
        if len(found) > 1:  # those solutions show each variable's values, but not each combination
            return Verdict(True, {v: position for v, position in forced.items() if v not in self.model.cell_tests})
        if not model.distinct:
            return Verdict(bool(found), forced)
        return Verdict(bool(found), forced, frozenset(self.model.cell_tests or model.distinct.variables))

    def _positions(self, values: list[Value]) -> list[int]:
        at = [domain.positions[value][0] for domain, value in zip(self.model.domains, values, strict=False)]
        for test in self.model.cell_tests.values():
            at.append(int(test.value(at)))
        return at

    @cached_property
    def steps(self) -> list[Step]:
        return steps_of(self.model, self.path)

    @cached_property
    def records(self) -> tuple[Record, ...]:
        """The steps as the query gives them."""
        return tuple(map(self._record, self.steps))

    def _record(self, step: Step) -> Record:
        rests_on = ordered({cell for fact in step.facts for cell in self._places(fact.variable, fact.domain)})
        return Record(
            {
                "method": step.method,
                "conclusion": self._conclusion(step),
                "reasons": tuple(self._reasons(step)),
                "rules": tuple(dict.fromkeys(self.model.rules[each].name for each in step.rules)),
                "cells": ordered({cell for each in step.narrowed.items() for cell in self._places(*each)}),
                "from_cells": rests_on,
            }
        )

    def _places(self, variable: int, domain: int) -> tuple[Value, ...]:
        """The cells that a variable is at, or else that its one value is."""
        values = self.model.domains[variable].values
        near = self.words.cells_near(self.model.keys[variable])
        return near or (cells_of(values[domain.bit_length() - 1]) if domain.bit_count() == 1 else ())

    def _said(self, step: Step, facts: Iterable[tuple[int, int]]) -> str:
        together: dict[int, int] = {}
        for variable, domain in facts:
            together[variable] = together.get(variable, -1) & domain
        return self.words.of_facts((self.model.keys[v], self._of_domain(step, v, each)) for v, each in together.items())

    def _of_domain(self, step: Step, variable: int, domain: int) -> str:
        values, later = self.model.domains[variable].values, self.path.stages[step.stage + 1 : step.stage + 2]
        are_open = bool(later) and not domain & ~later[0].shown[variable]
        left, lost = ([values[each] for each in members(bits)] for bits in (domain, ~domain & (1 << len(values)) - 1))
        return self.words.of_choices(self.model.keys[variable], left, lost, are_open)

    def _conclusion(self, step: Step) -> str:
        return self._said(step, step.narrowed.items()) if step.narrowed else "there is no solution"

    def _rules(self, numbers: Iterable[int]) -> list[str]:
        return list(dict.fromkeys(self.words.of_rule(self.model, self.model.rules[each]) for each in numbers))

    def _pieces_behind(self, step: Step) -> list[str]:
        """The variables whose remaining choices settle what a step says of cells."""
        settled = [self.model.cell_tests[each] for each in step.narrowed if each in self.model.cell_tests]
        behind = sorted({variable for test in settled for variable in test.variables})
        return [self.words.of_variable(self.model.keys[each]) for each in behind]

    def _reasons(self, step: Step) -> Iterator[str]:
        broken = self._rules(step.broken)
        rules = [each for each in self._rules(step.rules) if each not in broken]
        if step.method == "long what if":
            yield "this is too long to call reasoning"
        if step.method == "search":
            yield "reasoning ends here: this was found by a search"
        elif step.method == "choice":
            yield "the other ways to do this count as the same solution"
        elif step.finding.cases:
            cells = ", ".join(self.words.of_variable(self.model.keys[each]) for each in step.finding.cases)
            yield f"by trying each way to fill {cells}"
        elif step.method.endswith("what if") and not step.finding.supposed:
            yield "by trying each of the other choices, which soon breaks a rule"
        elif supposed := step.finding.supposed:
            yield f"what if {self._said(step, [(supposed[0], 1 << supposed[1])])}?"
            if step.consequences:
                yield "then " + "; then ".join(self._said(step, each.items()) for each in step.consequences)
            if broken:
                yield f"that breaks: {_some(broken)}"
        elif not rules and (pieces := self._pieces_behind(step)):
            yield f"since: that holds for every choice that is left for {listed(pieces)}"
        elif not rules:
            yield "since: no other choice fits"
        if rules:
            yield f"{'also used' if broken else 'since'}: {_some(rules)}"
        if step.facts:
            yield f"known: {self._said(step, ((fact.variable, fact.domain) for fact in step.facts))}"


def _some(rules: list[str]) -> str:
    more = len(rules) - _MOST_LISTED
    return "; ".join(rules if more <= 1 else [*rules[:_MOST_LISTED], f"and {more} more"])
