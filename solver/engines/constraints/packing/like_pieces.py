"""A model's pieces in groups of like ones, with its conditions as tallies where they can be.

Pieces are alike if they have one domain, never share a placement, and are only read together: each tally, sum, `all`
or `any` that reads one reads them all, in the same way. All that matters then is which placements are taken, so an
engine needs one Boolean for each, and never meets the same packing twice.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import permutations
from math import factorial, prod
from typing import NamedTuple

from solver.base.limits import ticking
from solver.engines.constraints.model.algebra import term as as_term
from solver.engines.constraints.model.pieces import Canonical
from solver.engines.constraints.model.problem import Condition, ConstraintModel
from solver.engines.constraints.model.recognisers.calls import Occurrences
from solver.engines.constraints.model.terms import Junction, Sum, Term, View
from solver.engines.constraints.model.varying import Collected
from solver.engines.constraints.packing.tallies import Tally, TallyReader

Solution = tuple[int, ...]  # a position in each variable's domain
_MOST_COMPARED = 200_000  # pairs of tallies


class Group(NamedTuple):
    """Like pieces, or any one variable. `allowed` has the positions that no condition on one variable rules out."""

    variables: tuple[int, ...]
    allowed: int


def unordered_items(distinct: Term | None) -> list[Term] | None:
    """The items, if all that tells solutions apart is a list whose order is forgotten."""
    is_unordered = isinstance(distinct, Collected | Occurrences | Canonical) and distinct.safe
    return list(map(as_term, distinct.items)) if is_unordered else None  # type: ignore[union-attr]


class Packing:
    """`tallies` and `rest` together mean what the model's conditions do, given each group's `allowed`.

    A tally has the atoms of only the first piece of each group. They count the placements that the group takes.
    """

    def __init__(self, model: ConstraintModel, tallies: Sequence[Tally], rest: Sequence[Condition]) -> None:
        self.rest = rest
        allowed = [(1 << len(domain.values)) - 1 for domain in model.domains]
        for tally in tallies:
            if tally.low <= 0 == tally.high:
                for variable, mask in tally.atoms:
                    allowed[variable] &= ~mask
        _drop_blockers(tallies, allowed)
        tallies = _without_repeats([each for each in tallies if not each.low <= 0 == each.high], allowed)
        self.groups = _groups(model, tallies, rest, allowed)
        firsts = {group.variables[0] for group in self.groups}
        self.tallies = [each._replace(atoms=tuple(a for a in each.atoms if a[0] in firsts)) for each in tallies]
        self._is_labelled = model.distinct is None

    @property
    def orders(self) -> int:
        """In how many ways like pieces can be exchanged."""
        return prod(factorial(len(group.variables)) for group in self.groups)

    @property
    def copies(self) -> int:
        """How many of the query's solutions each packing stands for."""
        return self.orders if self._is_labelled else 1

    def copies_of(self, solution: Solution) -> Iterator[Solution]:
        """Those solutions, one at a time."""
        groups = [each.variables for each in self.groups if each.variables[1:] and self._is_labelled]
        at, orders = list(solution), list[Iterator[tuple[int, ...]]]()
        while True:
            for group in groups[len(orders) :]:
                orders.append(permutations([solution[variable] for variable in group]))
                _assign(at, group, next(orders[-1]))
            yield tuple(at)
            while orders and (order := next(orders[-1], None)) is None:
                orders.pop()
            if not orders or order is None:
                return
            _assign(at, groups[len(orders) - 1], order)


def _assign(at: list[int], variables: Sequence[int], positions: Sequence[int]) -> None:
    for variable, position in zip(variables, positions, strict=True):
        at[variable] = position


def packing_of(model: ConstraintModel) -> Packing:
    """The packing whose tallies are the conditions that read only pieces."""
    reader, rest = TallyReader(model), []
    for condition in ticking(model.conditions):
        if model.has_pieces and all(model.domains[each].member_type for each in condition.relaxed.variables):
            rest += [condition._replace(relaxed=part) for part in reader.read(condition.name, condition.relaxed)]
        else:
            rest.append(condition)
    return Packing(model, reader.tallies(), rest)


def _drop_blockers(tallies: Sequence[Tally], allowed: list[int]) -> None:
    """Takes from `allowed` each placement that conflicts with all the ways to cover something that must be covered.

    One that lies beside a black circle of Statue Park is such. Exact items are many, and are left to the search.
    """
    needs = [each.atoms for each in tallies if each.low > 0 and each.high > 1]
    exclusions = [dict(each.atoms) for each in tallies if each.high == 1 and len(dict(each.atoms)) == len(each.atoms)]
    if len(needs) * len(exclusions) > _MOST_COMPARED:
        return
    for atoms in ticking(needs):
        for exclusive in exclusions:
            if not any(mask & allowed[variable] & ~exclusive.get(variable, 0) for variable, mask in atoms):
                ways = defaultdict[int, int](int)
                for variable, mask in atoms:
                    ways[variable] |= mask
                for variable, mask in exclusive.items():
                    allowed[variable] &= ~mask | ways[variable]


def _without_repeats(tallies: Iterable[Tally], allowed: Sequence[int]) -> list[Tally]:
    """The tallies of allowed values, with one for any that count the same."""
    found: dict[Hashable, Tally] = {}
    for tally in ticking(tallies):
        atoms = tuple(sorted((variable, kept) for variable, mask in tally.atoms if (kept := mask & allowed[variable])))
        other = found.get(atoms, tally)
        name = min(other, tally, key=lambda each: each.high).name
        found[atoms] = Tally(name, max(tally.low, other.low, 0), min(tally.high, other.high), atoms)
    return list(found.values())


def _groups(
    model: ConstraintModel, tallies: Sequence[Tally], rest: Sequence[Condition], allowed: Sequence[int]
) -> list[Group]:
    if len(set(model.domains)) == len(model.domains) or not model.has_pieces or model.can_fail:
        return [Group((variable,), mask) for variable, mask in enumerate(allowed)]
    uses: dict[int, list[Hashable]] = defaultdict(list)  # where each variable is read, and how
    exclusive = [0] * len(allowed)  # the placements that two like pieces cannot share
    for number, tally in enumerate(ticking(tallies)):
        for variable, mask in tally.atoms:
            uses[variable].append((number, mask))
            if tally.high == 1:
                exclusive[variable] |= mask
    roots = [each.relaxed for each in rest] + [each for each in (model.objective, model.distinct) if each]
    if (items := unordered_items(model.distinct)) is not None:
        roots.pop()
        for item in items:
            if isinstance(item, View):
                uses[item.variable].append(item.table)
            else:
                roots.append(item)
    for variable, use in _uses(roots):
        uses[variable].append(use)
    found: dict[Hashable, list[int]] = defaultdict(list)
    for variable, domain in enumerate(model.domains):
        can_be_alike = domain.member_type and exclusive[variable] == allowed[variable]
        found[(domain, allowed[variable], *uses[variable]) if can_be_alike else variable].append(variable)
    return [Group(tuple(variables), allowed[variables[0]]) for variables in found.values()]


def _uses(roots: Sequence[Term]) -> Iterator[tuple[int, Hashable]]:
    """Each read of a variable. Two variables have equal ones only in one `all`, `any` or sum, of the same view."""
    waiting, seen = list(roots), set(roots)
    for term in ticking(waiting):
        if isinstance(term, View):
            yield term.variable, term
            continue
        is_unordered = isinstance(term, Junction | Sum) and term.safe
        for weight, part in term.weighted if isinstance(term, Sum) else ((1, each) for each in term.parts):
            if is_unordered and isinstance(part, View):
                yield part.variable, (term, weight, part.table)
            elif part not in seen:
                seen.add(part)
                waiting.append(part)
