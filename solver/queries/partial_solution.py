"""A constraint puzzle that is partly solved, as pictures need it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.model.tables import members
from solver.values.base import Value


class Blank(NamedTuple):
    """One variable of a family: its index, its whole domain, and the values that are left."""

    index: Value
    domain: Sequence[Value]
    left: Sequence[Value]


class PartialSolution(NamedTuple):
    """What all the `samples` show is forced. Each has values for the variables, and they differ wherever they may."""

    blanks: Sequence[Blank]
    samples: Sequence[Mapping[str, Value]]
    covered: Sequence[Value] = ()  # cells that some piece is known to be on


def partial_solution(model: ConstraintModel, domains: Sequence[int], samples: Iterable[list[Value]]) -> PartialSolution:
    blanks = [
        Blank(key[1], table.values, [table.values[each] for each in members(domain)])
        for key, table, domain in zip(model.keys, model.domains, domains, strict=True)
        if not isinstance(key, str)
    ]
    return PartialSolution(blanks, [model.record(each)._items() for each in samples])
