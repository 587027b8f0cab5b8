"""What an export can be given of the planner's analysis, where the moves and the goal do not depend on the input.

That is either the moves turned round, for a search from both ends, or smaller copies of the puzzle, for an estimate.
`targets/export/derived.hpp` reads the numbers, in the order that they are written here. In them a value is named by a
code, which is the same in every part of the state.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from itertools import chain, combinations
from math import factorial, prod
from typing import NamedTuple

from solver.core import tree
from solver.core.types import NoType, Type, type_of
from solver.engines.graphs.states import StateSpace
from solver.engines.native.toolchain import Unavailable
from solver.engines.planner import reductions
from solver.engines.planner.goals import goal_states
from solver.engines.planner.grounding.rounds import Grounder
from solver.engines.planner.inverses import inverses
from solver.engines.planner.mutexes import Pairs
from solver.engines.planner.pattern_databases import Patterns, SmallerCopy, Tables
from solver.engines.planner.permutation_groups import odd_places
from solver.engines.planner.rearrangements import fixed_items, place_maps
from solver.engines.planner.stand_in_case import codes_of, has_shape, stand_in
from solver.engines.planner.task import CONSTANT, CannotPlan, Operator, Point, Task, Work, bits, finished, mask_of, only
from solver.engines.planner.task_analysis import Unsolvable, forward_pairs, verified, without_implied
from solver.language.parts import Query
from solver.language.scope import Scope
from solver.values.base import Value, is_pair

_MOST_CODES = 64  # the bits of a mask
_MOST_PARTS = 100
_MOST_OPERATORS = 1000
_FEW_STATES = 4_000_000  # a search from both ends is then quick, and can also show that there is no route


class Derived(NamedTuple):
    """`fits` and `codes` are expressions on a state. They hold for state variables of the `types`, or narrower ones."""

    numbers: list[int]
    is_estimate: bool  # and otherwise a far end
    fits: tree.Node
    codes: tree.Node
    types: Mapping[str, Type]


def derived(scope: Scope, query: Query, read: Collection[str], most_entries: int) -> Derived | str:
    """For a `shortest` query of a judge that `read`s some names; or why there is nothing to give.

    Its tables may have `most_entries` in all.
    """
    try:
        return finished(_derive(scope, query, read, most_entries))
    except (CannotPlan, Unsolvable, Unavailable, NoType) as obstacle:
        return str(obstacle)


def _derive(scope: Scope, query: Query, read: Collection[str], most_entries: int) -> Work[Derived]:
    space = stand_in(scope, query, read)
    grounder = Grounder(space)
    whole = yield from verified((yield from grounder.task()), grounder.rearranged)
    pairs, layout = (yield from forward_pairs(whole)), grounder.layout
    task = reductions.with_families_joined((yield from reductions.without_twins(whole, pairs)))
    task, own_pairs, _ = yield from without_implied(task)
    backward = yield from inverses(task, task.operators)
    if not backward or len(backward) > _MOST_OPERATORS:
        raise CannotPlan("the moves cannot be turned round")
    writer = _Writer(whole, task, layout.flatten(space.starts[0]))
    is_deep = space.has_estimate or not space.unit_costs or _most_states(task) > _FEW_STATES
    if is_deep and (tables := (yield from _tables(task, backward, most_entries))):
        own = writer.tables(*tables)
    elif space.unit_costs and not space.has_estimate and (goals := (yield from goal_states(task, own_pairs))):
        own, tables = writer.far_end(backward, goals), None
    else:
        raise CannotPlan(_why_no_far_end(space))
    shapes = {tree.Global(name): shape for name, shape in layout.shapes.items()}
    codes = (codes_of(name, shape, writer.codes_in(layout.variables_of(name.name))) for name, shape in shapes.items())
    return Derived(
        [*writer.assumptions(pairs, grounder.rearranged), *writer.parities(), *own],
        bool(tables),
        tree.And(tuple(has_shape(*each) for each in shapes.items())),
        reduce(lambda one, other: tree.apply("+", one, other), codes),
        {name: type_of(value) for name, value in zip(space.names, space.starts[0], strict=True)},
    )


def _why_no_far_end(space: StateSpace) -> str:
    if space.has_estimate:
        return "the query has an `estimate`"
    return "the goal has too many states" if space.unit_costs else "some move does not cost 1"


def _most_states(task: Task) -> int:
    def of_family(family: Sequence[int]) -> int:
        if (items := fixed_items(task, family)) is None:
            return prod(task.sizes[each] for each in family)
        return factorial(len(family)) // prod(map(factorial, items.values()))

    return max(map(of_family, task.families))


def _tables(task: Task, backward: Sequence[Operator], most_entries: int) -> Work[tuple[list[SmallerCopy], int] | None]:
    """The largest copies whose costs add up, with what their sum is divided by. Others are too weak to be worth it."""
    for family in task.families:  # an export can test that a start has the same items, but not the same kinds of them
        if len(family) > 1 and place_maps(task, backward, family) is not None and not fixed_items(task, family):
            return None
    patterns = Patterns(task, backward, Tables())
    yield from patterns.choose()
    levels = [each for level, each in enumerate(patterns.levels) if patterns.entries(level) <= most_entries]
    if not (levels and patterns.is_additive):
        return None
    copies = [*map(patterns.smaller_copy, levels[-1])]
    return (copies, patterns.changed_at_once or 1) if all(max(each.sizes) <= _MOST_CODES for each in copies) else None


class _Writer:
    """Writes a task in codes. `whole` still has the variables that only copy others, and `parts` is the stand-in."""

    def __init__(self, whole: Task, task: Task, parts: Sequence[Value]) -> None:
        self._whole, self._task, self._parts = whole, task, parts
        if len(parts) > _MOST_PARTS or any(each.part is None for each in whole.variables):
            raise CannotPlan("the state has too many parts, or has pieces that cover several")
        self._values: list[Sequence[Value]] = [[part] for part in parts]
        for each in whole.variables:
            self._values[each.part or 0] = each.values
        listed = dict.fromkeys(value for own in self._values for value in own)
        self._codes = {value: code for code, value in enumerate(listed, 1)}
        self._code_count = len(listed) + 1
        if self._code_count > _MOST_CODES or not all(isinstance(each, int | str) or is_pair(each) for each in listed):
            raise CannotPlan("the state has too many values, or has some that are not plain")

    def codes_in(self, parts: range) -> dict[Value, int]:
        return {value: self._codes[value] for part in parts for value in self._values[part]}

    def _mask(self, values: Sequence[Value], mask: int) -> int:
        return mask_of(self._codes[values[at]] for at in bits(mask))

    def _by_code(self, values: Sequence[Value], entries: Sequence[int]) -> list[int]:
        found = [0] * self._code_count
        for value, entry in zip(values, entries, strict=True):
            found[self._codes[value]] = entry
        return found

    def assumptions(self, pairs: Pairs, rearranged: Collection[str]) -> Iterator[int]:
        """What a start must have in common with the stand-in: its pairs of values, and the items of some families."""
        whole, count = self._whole, len(self._parts)
        variables = {each.part: number for number, each in enumerate(whole.variables)}
        yield from (count, self._code_count)
        for one, values in enumerate(self._values):
            if (variable := variables.get(one)) is not None:
                beside = [pairs.masks(pairs.partners(variable, 1 << at)) for at in range(len(values))]
            for other, its in enumerate(self._values):
                if variable is None or other not in variables:
                    masks = [(1 << len(its)) - 1] * len(values)
                else:
                    masks = [each[variables[other]] for each in beside]
                yield from self._by_code(values, [self._mask(its, mask) for mask in masks])
        families = [(whole, each) for each in whole.families if whole.variables[each[0]].family in rearranged]
        families += [(self._task, each) for each in self._task.families if fixed_items(self._task, each)]
        yield len(families)
        for task, family in families:
            parts = [task.variables[each].part or 0 for each in family]
            items = Counter(self._parts[part] for part in parts)
            yield from (len(parts), *parts, *self._by_code([*items], [*items.values()]))

    def parities(self) -> Iterator[int]:
        """For each family whose parity no move changes: its parts, its gap, and the parity that every goal has.

        The parity counts the pairs of codes that are out of order, and one more if the gap is at an odd place.
        """
        task, variables, found = self._task, self._task.variables, []
        for family in task.families:
            wanted = {tuple(only(task.allowed(goal, each)) for each in family) for goal in task.goals}
            if len(wanted) > 1 or None in (goal := wanted.pop()) or not (odd := odd_places(task, family)):
                continue
            codes = [self._codes[variables[each].values[at or 0]] for each, at in zip(family, goal, strict=True)]
            if len(set(codes)) == len(codes) > 1:
                gap = self._codes[self._parts[variables[family[odd[0]]].part or 0]]
                parity = (sum(a > b for a, b in combinations(codes, 2)) + int(codes.index(gap) in odd[1])) % 2
                marks = (int(place in odd[1]) for place in range(len(family)))
                found.append([len(family), gap, parity, *(variables[each].part or 0 for each in family), *marks])
        yield from (len(found), *chain(*found))

    def far_end(self, backward: Sequence[Operator], goals: Sequence[Point]) -> Iterator[int]:
        variables = self._task.variables
        yield from (len(variables), *(each.part or 0 for each in variables), len(goals))
        for goal in goals:
            yield from (self._codes[each.values[at]] for each, at in zip(variables, goal, strict=True))
        yield len(backward)
        for precondition, effects, _ in backward:
            yield len(precondition)
            for variable, mask in sorted(precondition.items(), key=lambda test: test[1].bit_count()):
                yield from (variable, self._mask(variables[variable].values, mask))
            yield len(effects)
            for target, (source, table) in effects.items():
                codes = [self._codes[variables[target].values[new]] for new in table]
                if source == CONSTANT:
                    yield from (target, target, *codes * self._code_count)
                else:
                    yield from (target, source, *self._by_code(variables[source].values, codes))

    def tables(self, copies: Sequence[SmallerCopy], divisor: int) -> Iterator[int]:
        variables = self._task.variables
        yield from (divisor, len(copies))
        for sizes, operators, goals, first_counted, weights in copies:
            yield from (len(sizes), *sizes, first_counted, len(goals), *goals, len(weights))
            for variable, own in weights.items():
                yield from (variables[variable].part or 0, *self._by_code(variables[variable].values, own))
            yield len(operators)
            for allowed, steps, cost in operators:
                yield from (cost, *allowed, *(step % (1 << 32) for step in steps))
