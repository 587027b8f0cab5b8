"""A solve from start to end: the easiest findings in turn, and a search's verdict where reasoning ends."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import fsum, sqrt
from typing import NamedTuple

from solver.engines.constraints.deduction.chains import Basis
from solver.engines.constraints.deduction.inferences import Work
from solver.engines.constraints.deduction.reasoning import Finding, Reasoner, is_settled
from solver.engines.constraints.model.rule_by_rule import RuleByRule
from solver.engines.constraints.propagation.domains import Domains

GUESSES = ("long what if", "search")  # the methods that are not reasoning
_SEARCH_LEVEL = 12
_NO_BASIS = Basis((), frozenset())


class Verdict(NamedTuple):
    """What a search has found: each variable's value, if all solutions agree on it.

    Where solutions differ only in what does not count, such as which of two like pieces goes where, it has one of them,
    and `telling` are the variables that do count.
    """

    is_solvable: bool
    forced: Mapping[int, int]
    telling: frozenset[int] | None = None


class Stage(NamedTuple):
    """Findings that were made together. `on_offer` counts the ways in which one rule settled a variable."""

    findings: list[Finding]
    on_offer: int
    undecided: int
    shown: Domains  # before them: what is known, with pencil marks


@dataclass
class SolvePath:
    whole: Domains
    work: Work
    stages: list[Stage] = field(default_factory=list)
    last_marks: Domains = field(default_factory=list)
    is_solved: bool = False

    @property
    def difficulty(self) -> int:
        """At each stage a person looks over the open variables, and for longer when few easy steps are on offer."""
        looks = (max(s.findings[0].level - 1, 1) * s.undecided / sqrt(s.on_offer + 1) for s in self.stages)
        return round(fsum(looks))

    @property
    def guesses(self) -> int:
        return sum(stage.findings[0].method in GUESSES for stage in self.stages)


def solve_path(
    model: RuleByRule, hardest: str, verdict: Callable[[], Verdict], on_start: Callable[[SolvePath], None]
) -> SolvePath:
    """`verdict` is called only if reasoning comes to an end. `on_start` gets the path, which then grows."""
    reasoner = Reasoner(model, hardest)
    on_start(path := SolvePath(reasoner.whole, reasoner.work))
    while findings := reasoner.easiest() or (_by_search(reasoner, verdict) if hardest == "search" else []):
        on_offer = sum(len(each.narrowed) for each in findings if each.level == 1)
        if findings[-1].method == "contradiction":
            findings = findings[-1:]
        elif clash := _clash(reasoner.known, findings):
            findings = [clash]
        elif findings[0].method != "direct" and (settling := [each for each in findings if _settles(each)]):
            # Only one is made, since easier ones may then follow. Its gain is the same however the grid is turned.
            findings = [min(settling, key=lambda each: (-reasoner.gain_of(each), len(each.basis.inferences)))]
        path.stages.append(Stage(findings, on_offer, len(reasoner.undecided()), reasoner.pencilled()))
        if not findings[0].narrowed:
            break
        for finding in findings:
            reasoner.accept(finding)
    else:
        path.is_solved = not reasoner.undecided()
    path.last_marks = reasoner.pencilled()
    return path


def _clash(known: Domains, findings: list[Finding]) -> Finding | None:
    """A contradiction, if the findings together leave a variable with no value."""
    left: dict[int, int] = {}
    for finding in findings:
        for variable, domain in finding.narrowed.items():
            left[variable] = left.get(variable, known[variable]) & domain
            if not left[variable]:
                bases = [each.basis for each in findings if variable in each.narrowed]
                inferences = dict.fromkeys(each for basis in bases for each in basis.inferences)
                read = frozenset([variable]).union(*(basis.variables for basis in bases))
                return Finding("contradiction", 0, {}, Basis(tuple(inferences), read))
    return None


def _settles(finding: Finding) -> bool:
    return any(map(is_settled, finding.narrowed.values()))


def _by_search(reasoner: Reasoner, verdict: Callable[[], Verdict]) -> list[Finding]:
    if not (undecided := reasoner.undecided()):
        return []
    is_solvable, forced, telling = verdict()
    if not is_solvable:
        return [Finding("search", _SEARCH_LEVEL, {}, _NO_BASIS)]
    if not (choices := [each for each in undecided if each in forced and (telling is None or each in telling)]):
        rest = {each: 1 << forced[each] for each in undecided if each in forced}
        return [Finding("choice", 0, rest, _NO_BASIS)] if rest else []
    variable = max(choices, key=lambda each: reasoner.reach_of(each, forced[each]))
    return [Finding("search", _SEARCH_LEVEL, {variable: 1 << forced[variable]}, _NO_BASIS)]
