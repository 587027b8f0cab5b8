"""A solve as steps that each cite the fewest rules and earlier steps, with none that the end does not need."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from solver.base.limits import ticking
from solver.engines.constraints.deduction.chains import Chain, TooManyCases, fewest, some_way, watchers_among
from solver.engines.constraints.deduction.inferences import Inference
from solver.engines.constraints.deduction.reasoning import Finding, Method, is_settled
from solver.engines.constraints.deduction.solve_path import SolvePath
from solver.engines.constraints.model.rule_by_rule import RuleByRule
from solver.engines.constraints.model.tables import members

_MOST_CASES_CHECKED = 300
_MOST_WHAT_IFS = 2  # in a row about one variable, that are each told in full
_MOST_WORK = 150_000  # on what one step can do without


class Fact(NamedTuple):
    """A variable's domain, as an earlier step or the puzzle itself has it."""

    variable: int
    domain: int
    source: "Step | None"


@dataclass(eq=False)
class Step:
    finding: Finding
    stage: int
    narrowed: dict[int, int]
    facts: list[Fact]  # that it cites
    rules: list[int] = field(default_factory=list)
    # Of a what-if: the domains of the variables that it settles in each round, and the rules that are then broken.
    consequences: list[dict[int, int]] = field(default_factory=list)
    broken: list[int] = field(default_factory=list)

    @property
    def method(self) -> Method:
        return self.finding.method


def steps_of(model: RuleByRule, path: SolvePath) -> list[Step]:
    every, needed = list(_every_step(model, path)), dict[Step, set[int]]()
    if every and not every[-1].narrowed:
        every = list(_until_contradiction(model, path, every))
    kept = []
    for step in ticking(reversed(every)):
        cited = needed.get(step, set())
        narrowed = {each: domain for each, domain in step.narrowed.items() if is_settled(domain) or each in cited}
        if narrowed or not step.narrowed:
            step.narrowed = narrowed
            _Citing(step, path, len(model.domains)).narrow_down()
            kept.append(step)
            for variable, _, source in step.facts:
                if source:
                    needed.setdefault(source, set()).add(variable)
    return list(_joined(model, kept[::-1]))


def _every_step(model: RuleByRule, path: SolvePath) -> Iterator[Step]:
    """Each with all the facts that its basis reads."""
    facts = {variable: [Fact(variable, 1 << position, None)] for variable, position in model.givens.items()}
    known = path.whole.copy()
    for number, stage in enumerate(path.stages):
        at_start = dict(facts)
        for finding in stage.findings:
            narrowed = {v: domain for v, domain in finding.narrowed.items() if known[v] & ~domain}
            if finding.narrowed and not narrowed:
                continue
            for variable, domain in narrowed.items():
                known[variable] &= domain
                if is_settled(known[variable]):  # perhaps by this and earlier findings together
                    narrowed[variable] = known[variable]
            usable = at_start if finding.method == "direct" else facts
            read = sorted(finding.basis.variables | narrowed.keys())
            step = Step(finding, number, narrowed, [fact for each in read for fact in usable.get(each, ())])
            for variable, domain in narrowed.items():
                earlier = [] if is_settled(domain) else facts.get(variable, [])
                facts[variable] = [*earlier, Fact(variable, domain, step)]
            yield step


def _until_contradiction(model: RuleByRule, path: SolvePath, steps: Sequence[Step]) -> Iterator[Step]:
    """Anything follows from rules that cannot all hold, so the first step to rest on such rules says so instead."""
    for step in ticking(steps):
        finding = step.finding._replace(method="contradiction", narrowed={}, supposed=None)
        ending = Step(finding, step.stage, {}, step.facts)
        if step.narrowed and _Citing(ending, path, len(model.domains)).follows(finding.basis.inferences, step.facts):
            yield ending
            return
        yield step


class _Citing:
    """Drops what a step can do without, by making it again from less."""

    def __init__(self, step: Step, path: SolvePath, own_variables: int) -> None:
        self._step, self._whole, self._own_variables = step, path.whole, own_variables
        self._work, self._most_work = path.work, path.work.done + _MOST_WORK

    def narrow_down(self) -> None:
        step, inferences = self._step, list(self._step.finding.basis.inferences)
        if not inferences:
            step.facts = []
            return
        if self.follows(inferences, step.facts):
            free = [each for each in inferences if each.rule is None]
            cited = [each for each in inferences if each.rule is not None]
            inferences = free + fewest(cited, lambda some: self.follows(free + some, step.facts))
            read = {variable for each in inferences for variable in each.variables} | step.narrowed.keys()
            facts = [fact for fact in step.facts if fact.variable in read]
            step.facts = sorted(fewest(facts, lambda some: self.follows(inferences, some)), key=lambda f: f.variable)
        step.rules = list(
            dict.fromkeys(e.rule for e in step.finding.basis.inferences if e in inferences and e.rule is not None)
        )
        if step.finding.supposed:
            self._retrace(inferences, *step.finding.supposed)

    def _chain(self, inferences: Sequence[Inference], facts: Sequence[Fact]) -> Chain:
        chain = Chain(self._whole, watchers_among(inferences), inferences)
        for variable, domain, _ in facts:
            chain.domains[variable] &= domain
        chain.fails()
        return chain

    def follows(self, inferences: Sequence[Inference], facts: Sequence[Fact]) -> bool:
        if self._work.done > self._most_work:
            return False
        chain, finding = self._chain(inferences, facts), self._step.finding
        if chain.failure:
            return True
        left = [
            (v, position) for v, kept in self._step.narrowed.items() for position in members(chain.domains[v] & ~kept)
        ]
        if finding.cases:
            trials = (chain.assuming(v, 1 << position) for v, position in left) if finding.narrowed else [chain]
            variables, allowance = finding.basis.inferences[0].variables, [_MOST_CASES_CHECKED]
            with suppress(TooManyCases):
                return not any(some_way(each, variables, allowance) for each in trials)
            return False
        if finding.supposed and left == [finding.supposed]:
            return chain.assuming(left[0][0], 1 << left[0][1]).fails()
        return bool(finding.narrowed) and not left

    def _retrace(self, inferences: Sequence[Inference], variable: int, position: int) -> None:
        trial = self._chain(inferences, self._step.facts).assuming(variable, 1 << position)
        trial.fails()
        settled = [each for each in trial.links if each < self._own_variables and is_settled(trial.domains[each])]
        read = trial.basis(trial.failure).variables
        rounds: dict[int, dict[int, int]] = {}
        for each in sorted(read.intersection(settled)):
            rounds.setdefault(trial.links[each][-1].round, {})[each] = trial.domains[each]
        self._step.consequences = [rounds[each] for each in sorted(rounds)]
        rules = (link.inference.rule for link in trial.failure)
        self._step.broken = sorted({each for each in rules if each is not None})


def _joined(model: RuleByRule, steps: Sequence[Step]) -> Iterator[Step]:
    """Makes one step of the direct ones of a stage that draw on the same facts by the same constraints."""
    for _, stage in groupby(steps, lambda step: (step.stage, step.method)):
        together = list(stage)
        if together[0].method != "direct":
            yield from _by_variable(together)
            continue
        alike: dict[object, Step] = {}
        for step in together:
            names = frozenset(model.rules[each].name for each in step.rules)
            told_apart = () if step.facts else tuple(filter(model.has_own_words, step.rules))
            first = alike.setdefault((names, tuple(step.facts), told_apart), step)
            first.narrowed |= step.narrowed
            first.rules = list(dict.fromkeys(first.rules + step.rules))
        yield from sorted(alike.values(), key=lambda step: len(step.facts) + len(step.rules))


def _by_variable(steps: Sequence[Step]) -> Iterator[Step]:
    """Makes one step of many what-ifs about one variable."""
    for variable, run in groupby(steps, lambda step: step.finding.supposed and step.finding.supposed[0]):
        first, *others = run
        if variable is None or len(others) < _MOST_WHAT_IFS:
            yield from (first, *others)
            continue
        facts = {fact: None for step in (first, *others) for fact in step.facts if fact.source not in (first, *others)}
        whole = Step(first.finding._replace(supposed=None), first.stage, dict(first.narrowed), list(facts))
        for step in (first, *others):
            whole.narrowed[variable] &= step.narrowed[variable]
            whole.rules += (rule for rule in step.rules if rule not in whole.rules)
        yield whole
