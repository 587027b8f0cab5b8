"""Our propagators and search as python-constraint classes, which mix freely with the library's own."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from operator import getitem
from typing import Any, TypeAlias

from constraint import AllDifferentConstraint, Constraint, Problem, Solver

from solver.base.limits import Run, current, tick, ticking
from solver.engines.constraints.model.tables import Table, bitset, members
from solver.engines.constraints.model.terms import AllDifferent, Fixed, Term, View
from solver.engines.constraints.propagation.backtracking import Backtracking, Solution
from solver.engines.constraints.propagation.branch_and_bound import optimum
from solver.engines.constraints.propagation.domains import Changed, Domains, keep
from solver.engines.constraints.propagation.network import Propagator, propagator, propagators
from solver.values.base import Value

Values: TypeAlias = dict[Hashable, Value]
Accepts: TypeAlias = Callable[[Solution], bool]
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
        """Does nothing: the library's version removes values one by one, which takes minutes on words."""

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
        if forwardcheck:
            for variable in dict.fromkeys(changed):
                domain, positions = domains[keys[variable]], tables[variable].positions
                for value in [value for value in domain if not left[variable] >> positions[value][0] & 1]:
                    domain.hideValue(value)
        return True


class LastCheck(Constraint):  # type: ignore[misc]
    """Checks each whole assignment that the relaxed conditions allow, and raises the rules' error if one fails."""

    def __init__(self, numbering: Numbering, conditions: Sequence[Term], accepts: Accepts) -> None:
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

    def __init__(self, run: Run | None = None) -> None:
        self._run = run

    def _search(
        self, sizes: Sequence[int], conditions: Sequence[Term], others: Sequence[Propagator], accepts: Accepts, run: Run
    ) -> Iterator[Solution]:
        return filter(accepts, Backtracking(sizes, [*others, *propagators(conditions)], run).solutions())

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
            if len(domains[key]) < len(tables[v].values)  # one of the library's constraints has taken values out
        ]
        own = set(ours)
        for added, names in constraints:
            if added in own:
                continue
            variables = [numbers[name] for name in names]
            if type(added) is AllDifferentConstraint and all(_is_hashable(tables[v].values) for v in variables):
                conditions.append(AllDifferent([View(v, tables[v]) for v in variables]))
            else:
                check = partial(_check, added, list(names), dict(zip(variables, names, strict=True)), tables, domains)
                others.append(Propagator(list(dict.fromkeys(variables)), check))
        run = self._run or current().begin("problem", "constraint", "choices")
        accepts = next((each.accepts for each in ours if isinstance(each, LastCheck)), lambda _: True)
        columns = [table.values for table in tables]
        found = self._search(list(map(len, columns)), conditions, others, accepts, run)
        return (dict(zip(keys, map(getitem, columns, solution), strict=True)) for solution in found)

    def getSolution(self, domains: Mapping[Hashable, Any], constraints: Added, by_variable: object) -> Values | None:
        return next(self.getSolutionIter(domains, constraints, by_variable), None)

    def getSolutions(self, domains: Mapping[Hashable, Any], constraints: Added, by_variable: object) -> list[Values]:
        return list(self.getSolutionIter(domains, constraints, by_variable))


class OptimizingSolver(PropagatingSolver):
    """Its one solution has the least `sign * score`. `objective` is the term that bounds the score."""

    def __init__(self, objective: Term, sign: int, score: Callable[[Solution], int], run: Run) -> None:
        super().__init__(run)
        self._objective, self._sign, self._score = objective, sign, score

    def _search(
        self, sizes: Sequence[int], conditions: Sequence[Term], others: Sequence[Propagator], accepts: Accepts, run: Run
    ) -> Iterator[Solution]:
        def score(at: Solution) -> int | None:
            return self._score(at) if accepts(at) else None

        if (best := optimum(sizes, conditions, self._objective, self._sign, score, run, others)) is not None:
            yield best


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
    numbering: Numbering, conditions: Sequence[Term], accepts: Accepts | None, solver: PropagatingSolver
) -> Problem:
    problem = Problem(solver)
    keys, tables = numbering.keys, numbering.tables
    for key, table in ticking(zip(keys, tables, strict=True)):
        problem.addVariable(key, table.values or [None])  # the library refuses an empty domain
    for condition in ticking(conditions if all(table.values for table in tables) else [Fixed(False)]):
        # To the library, a constraint on no variables is one on all of them.
        problem.addConstraint(TermConstraint(numbering, condition), [keys[v] for v in condition.variables] or keys[:1])
    if accepts:
        problem.addConstraint(LastCheck(numbering, conditions, accepts), keys)
    return problem
