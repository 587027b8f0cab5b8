"""Our propagators and search as python-constraint classes, which mix freely with the library's own."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, TypeAlias

from constraint import AllDifferentConstraint, Constraint, Problem, Solver

from solver.base.limits import current, tick
from solver.constraints.engine.backtracking import Backtracking, Solution
from solver.constraints.engine.domains import Changed, Domains, keep
from solver.constraints.engine.propagation import Propagator, propagator, propagators
from solver.constraints.model.tables import Table, bitset, members
from solver.constraints.model.terms import AllDifferent, Term, View
from solver.values.base import Value

Values: TypeAlias = dict[Hashable, Value]
Added: TypeAlias = Sequence[tuple[Any, Sequence[Hashable]]]  # constraints with their variables


class Numbering:
    """The variables that some terms read: their names in a problem, and their whole domains."""

    def __init__(self, keys: Sequence[Hashable], tables: Sequence[Table]) -> None:
        self.keys, self.tables = list(keys), list(tables)

    def bits(self, variable: int, values: Sequence[Value]) -> int:
        positions = self.tables[variable].positions
        return bitset(sorted({positions[value][0] for value in values}))


class TermConstraint(Constraint):  # type: ignore[misc]
    """A condition that propagates, under the library's solvers too."""

    def __init__(self, numbering: Numbering, term: Term) -> None:
        self.numbering, self.term = numbering, term

    @cached_property
    def _propagator(self) -> Propagator:
        return propagator(self.term)

    def preProcess(self, *_: object) -> None:
        """The library's own removes values one at a time, which takes minutes for a list of words."""

    def __call__(self, variables: Any, domains: Any, assignments: Values, forwardcheck: Any = False) -> bool:
        tick()
        keys, tables = self.numbering.keys, self.numbering.tables
        left, changed = [0] * len(keys), Changed()
        for variable in self.term.variables:
            key = keys[variable]
            left[variable] = self.numbering.bits(variable, [assignments[key]] if key in assignments else domains[key])
            if not left[variable]:
                return False
        if not self._propagator.hold(left, changed):
            return False
        for variable in dict.fromkeys(changed) if forwardcheck else ():
            domain, positions = domains[keys[variable]], tables[variable].positions
            for value in [value for value in domain if not left[variable] >> positions[value][0] & 1]:
                domain.hideValue(value)
        return True


class LastCheck(Constraint):  # type: ignore[misc]
    """Raises the error in a whole assignment that meets every condition but those that fail."""

    def __init__(self, numbering: Numbering, conditions: Sequence[Term], accepts: Callable[[Solution], bool]) -> None:
        self.numbering, self._conditions, self.accepts = numbering, conditions, accepts

    def preProcess(self, *_: object) -> None:
        """Nothing can be checked before the search."""

    def __call__(self, variables: Any, domains: Any, assignments: Values, forwardcheck: Any = False) -> bool:
        keys, tables = self.numbering.keys, self.numbering.tables
        if not all(key in assignments for key in keys):
            return True
        at = tuple(table.positions[assignments[key]][0] for key, table in zip(keys, tables, strict=True))
        return all(condition.value(at) for condition in self._conditions) and self.accepts(at)


class PropagatingSolver(Solver):  # type: ignore[misc]
    """Our search. It never changes the problem's domains, so any number of iterators can be live at once."""

    def getSolutionIter(self, domains: Mapping[Hashable, Any], constraints: Added, _: object) -> Iterator[Values]:
        ours = [each for each, _ in constraints if isinstance(each, TermConstraint | LastCheck)]
        numbering = ours[0].numbering if ours else Numbering([], [])
        ours = [each for each in ours if each.numbering is numbering]
        keys = list(dict.fromkeys([*numbering.keys, *domains]))
        tables = [*numbering.tables, *(Table(tuple(domains[key])) for key in keys[len(numbering.keys) :])]
        numbers = {key: number for number, key in enumerate(keys)}
        conditions = [each.term for each in ours if isinstance(each, TermConstraint)]
        others = [
            Propagator((v,), partial(keep, variable=v, allowed=numbering.bits(v, domains[key])), True)
            for v, key in enumerate(numbering.keys)
        ]
        own = set(ours)
        for added, names in constraints:
            variables = [numbers[name] for name in names]
            if type(added) is AllDifferentConstraint and all(_is_hashable(tables[v].values) for v in variables):
                conditions.append(AllDifferent([View(v, tables[v]) for v in variables]))
            elif added not in own:
                check = partial(_check, added, list(names), dict(zip(variables, names, strict=True)), tables, domains)
                others.append(Propagator(list(dict.fromkeys(variables)), check))
        run = current().begin("problem", "constraint", "choices")
        search = Backtracking([len(table.values) for table in tables], [*others, *propagators(conditions)], run)
        checks = [each.accepts for each in ours if isinstance(each, LastCheck)]
        return (
            {key: table.values[position] for key, table, position in zip(keys, tables, solution, strict=True)}
            for solution in search.solutions()
            if all(accepts(solution) for accepts in checks)
        )

    def getSolution(self, domains: Mapping[Hashable, Any], constraints: Added, by_variable: object) -> Values | None:
        return next(self.getSolutionIter(domains, constraints, by_variable), None)

    def getSolutions(self, domains: Mapping[Hashable, Any], constraints: Added, by_variable: object) -> list[Values]:
        return list(self.getSolutionIter(domains, constraints, by_variable))


def _is_hashable(value: Value) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _check(
    added: Any,
    names: Sequence[Hashable],
    keys: Mapping[int, Hashable],
    tables: Sequence[Table],
    whole: Mapping[Hashable, Any],
    domains: Domains,
    changed: Changed,
) -> bool:
    """Propagates a constraint of the library's or the user's, which is only ever shown whole assignments."""
    waiting = [variable for variable in keys if domains[variable] & domains[variable] - 1]
    if len(waiting) > 1:
        return True
    values = {key: tables[variable].values[domains[variable].bit_length() - 1] for variable, key in keys.items()}
    last = waiting[0] if waiting else next(iter(keys))
    choices = tables[last].values
    kept = [at for at in members(domains[last]) if added(names, whole, {**values, keys[last]: choices[at]})]
    return keep(domains, changed, last, bitset(kept))


def new_problem(
    numbering: Numbering, conditions: Sequence[Term], accepts: Callable[[Solution], bool] | None
) -> Problem:
    problem = Problem(PropagatingSolver())
    keys, tables = numbering.keys, numbering.tables
    for key, table in zip(keys, tables, strict=True):
        problem.addVariable(key, list(table.values) or [None])  # the library refuses an empty domain
    # To the library, a constraint on no variables is one on all of them.
    if not all(table.values for table in tables) or not all(
        each.value({}) for each in conditions if not each.variables
    ):
        problem.addConstraint(lambda _: False, keys[:1])
        return problem
    for condition in conditions:
        if condition.variables:
            problem.addConstraint(TermConstraint(numbering, condition), [keys[v] for v in condition.variables])
    if accepts:
        problem.addConstraint(LastCheck(numbering, conditions, accepts), keys)
    return problem
