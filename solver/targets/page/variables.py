"""The variables of a constraint puzzle, numbered as compiled code numbers them."""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from solver.base.limits import ticking
from solver.language.scope import NO_LOCALS, Locals, Scope
from solver.values.base import Dict, Value
from solver.views.scene.scenes import Values


class Variable(NamedTuple):
    """`number` is from 1, and a lone variable has the `index` None. Equal domains are one object."""

    number: int
    name: str
    index: Value
    local: Locals
    domain: tuple[Value, ...]

    def value_in(self, values: Values) -> Value:
        return values[self.name] if self.index is None else values[self.name][self.index]

    def put(self, values: Values, value: Value) -> Values:
        """The values, with this one for this variable."""
        return {**values, self.name: value if self.index is None else Dict({**values[self.name], self.index: value})}


def variables_of(scope: Scope) -> list[Variable]:
    found: dict[tuple[str, Value], Variable] = {}
    domains: dict[Value, tuple[Value, ...]] = {}
    for name, family in scope.rulebook.variables.items():
        for local in ticking(scope.bindings(family.clauses) if family.clauses else [NO_LOCALS]):
            bound = tuple(local.values())
            index = bound[0] if len(bound) == 1 else bound or None
            values = tuple(dict.fromkeys(scope.items_of(family.domain, local)))
            kinds = frozenset(map(type, values))
            domain = domains.setdefault((name, kinds, values), tuple(sorted(values)) if kinds == {int} else values)
            found.setdefault((name, index), Variable(len(found) + 1, name, index, local, domain))
    return list(found.values())


def values_of(names: Collection[str], variables: Sequence[Variable], chosen: Sequence[Value]) -> Values:
    """A value for each variable, as the families that expressions read."""
    families: dict[str, dict[Value, Value]] = {name: {} for name in names}
    for variable, value in zip(variables, chosen, strict=True):
        families[variable.name][variable.index] = value
    return {name: family[None] if None in family else Dict(family) for name, family in families.items()}


def random_places(variables: Sequence[Variable]) -> Iterator[list[int]]:
    """Endless choices of a place in each domain. They are the same on every run."""
    chance = Random(0)
    while True:
        yield [chance.randrange(len(each.domain)) for each in variables]
