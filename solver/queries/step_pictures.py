"""What there is to draw at each step of an explanation."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from solver.engines.constraints.deduction.connectivity import YES
from solver.engines.constraints.deduction.reasoning import is_settled
from solver.engines.constraints.model.rule_by_rule import RuleByRule
from solver.engines.constraints.model.tables import members
from solver.queries.explanation import Explanation
from solver.queries.partial_solution import PartialSolution, partial_solution
from solver.values.base import Value

_RANDOM_SAMPLES = 4


class StepPicture(NamedTuple):
    """The puzzle once a step is made. The rest are places: each a variable's index, or else its one value."""

    puzzle: PartialSolution
    found: list[Value]
    cited: list[Value]
    following: list[Value]  # from a what-if


def _partial(model: RuleByRule, domains: Sequence[int]) -> PartialSolution:
    # A piece that is not yet placed is tried anywhere, so that the samples share no cell by chance.
    choices = [
        table.values if table.member_type and not is_settled(domain) else [table.values[p] for p in members(domain)]
        for table, domain in zip(model.domains, domains, strict=True)
    ]
    random, samples = Random(0), [[each[end] for each in choices] for end in (0, -1)]
    samples += ([random.choice(each) for each in choices] for _ in range(_RANDOM_SAMPLES))
    covered = [model.keys[each][1] for each in model.cell_tests if domains[each] == YES]
    return partial_solution(model, domains, samples)._replace(covered=covered)


def _places(model: RuleByRule, domains: Iterable[tuple[int, int]]) -> list[Value]:
    found = []
    for variable, domain in domains:
        if not isinstance(key := model.keys[variable], str) and isinstance(key[1], tuple):
            found.append(key[1])
        elif is_settled(domain):
            found.append(model.domains[variable].values[domain.bit_length() - 1])
    return found


def at_the_end(explanation: Explanation) -> PartialSolution:
    return _partial(explanation.model, explanation.path.last_marks)


def at_each_step(explanation: Explanation) -> Iterator[StepPicture]:
    model, stage, marks = explanation.model, -1, list[int]()
    for step in explanation.steps:
        if step.stage != stage:
            stage, marks = step.stage, explanation.path.stages[step.stage].shown.copy()
        for variable, domain in step.narrowed.items():
            marks[variable] = domain if is_settled(domain) else marks[variable] & domain
        yield StepPicture(
            _partial(model, marks),
            _places(model, step.narrowed.items()),
            _places(model, ((fact.variable, fact.domain) for fact in step.facts)),
            _places(model, (each for round_ in step.consequences for each in round_.items())),
        )
