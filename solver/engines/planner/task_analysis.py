"""All that is worked out before a search: a smaller task with the same routes, or a proof that it has none."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from solver.base.errors import counted
from solver.engines.planner import duals, one_hot, products, reductions
from solver.engines.planner.goals import goal_states
from solver.engines.planner.invariants import separating_primes
from solver.engines.planner.inverses import inverses
from solver.engines.planner.mutexes import Pairs, pairs_in_cubes, reachable_pairs, with_exchanges
from solver.engines.planner.permutation_groups import outside_group
from solver.engines.planner.rearrangements import fixed_items
from solver.engines.planner.task import CannotPlan, Operator, Point, Task, Work, bits, cube_of

_OUT_OF_REACH = "reachability: the goal needs a value, or two values together, that no moves can bring about"
_DEAD_END = "dead end: the start has a value, or two values together, from which no moves lead to the goal"


class Unsolvable(Exception):
    """The task has no route. The message is the proof."""


class Analysis(NamedTuple):
    task: Task
    backward: Sequence[Operator] | None
    goals: Sequence[Point] | None
    alive: Pairs  # a state with any other pair is a dead end, which the task may not describe


def analysed(task: Task, rearranged: Collection[str], notes: list[str]) -> Work[Analysis]:
    """Reduces the task, or raises `Unsolvable`. `rearranged` are the families assumed to keep their items."""
    if (pair := products.coordinates(task, rearranged)) is not None:
        task = yield from products.joined(task, pair)
    task = yield from one_hot.by_holders((yield from verified(task, rearranged)))
    pairs = yield from forward_pairs(task)
    if dual := (yield from duals.by_places(task, pairs)):
        task = dual
        notes.append("pieces that are kept as positions are taken place by place")
    else:
        task = reductions.with_families_joined((yield from reductions.without_twins(task, pairs)))
    values = sum(task.sizes)
    task = yield from reductions.merge_values(task)
    if sum(task.sizes) < values:
        notes.append("values that the goal does not tell apart are taken as one")
    task, pairs, candidates = yield from without_implied(task)
    task = replace(task, interchangeable=(yield from reductions.interchangeable(task, candidates)))
    if task.interchangeable:
        notes.append(
            f"interchangeable pieces, in groups of {', '.join(str(len(each)) for each in task.interchangeable)}"
        )
    yield from _try_invariants(task)
    if (backward := (yield from inverses(task, task.operators))) is None:
        return Analysis(task, None, None, pairs)
    goals = yield from goal_states(task, pairs)
    alive = yield from reachable_pairs(task, backward, (yield from pairs_in_cubes(task, task.goals, pairs)))
    if not any(map(alive.allows, task.starts)):
        raise Unsolvable(_DEAD_END)
    if dead := sum((own & ~its).bit_count() for own, its in zip(pairs.rows, alive.rows, strict=True)) // 2:
        backward = yield from alive.operators(backward)
        if (forward := (yield from inverses(task, backward))) is not None:
            task = replace(task, operators=forward)
            notes.append(f"dead ends: {counted(dead, 'pair')} of values")
    return Analysis(task, backward, goals, alive)


def dead_pairs(task: Task) -> Work[list[tuple[int, int]]]:
    """The pairs of facts that may be reached, and from which no goal can be. A fact that is enough is its own pair."""
    pairs = yield from forward_pairs(task)
    task = yield from _narrowed(task, pairs)
    if (backward := (yield from inverses(task, task.operators))) is None:
        return []
    alive = yield from reachable_pairs(task, backward, (yield from pairs_in_cubes(task, task.goals, pairs)))
    dead = [own & ~its for own, its in zip(pairs.rows, alive.rows, strict=True)]
    alone = dict.fromkeys(fact for fact, row in enumerate(dead) if row >> fact & 1)
    together = [(one, other) for one, row in enumerate(dead) for other in bits(row) if one < other]
    return [*((fact, fact) for fact in alone), *(pair for pair in together if alone.keys().isdisjoint(pair))]


def without_implied(task: Task) -> Work[tuple[Task, Pairs, list[list[int]]]]:
    """The task narrowed by its pairs, less the variables that others imply. With it come those, and its lookalikes."""
    while True:
        candidates = reductions.lookalikes(task)
        pairs = yield from forward_pairs(task, candidates)
        task = yield from _narrowed(task, pairs)
        if (implied := (yield from reductions.implied_variable(task, pairs))) is None:
            return task, pairs, candidates
        task = reductions.without(task, implied)


def forward_pairs(task: Task, exchanged: Sequence[Sequence[int]] = ()) -> Work[Pairs]:
    """The pairs of facts that may be reached from the starts, or from those with the `exchanged` variables shuffled."""
    rows = yield from pairs_in_cubes(task, map(cube_of, task.starts))
    if exchanged:
        for start in task.starts:
            rows = with_exchanges(task, rows, start, exchanged)
            yield
    return (yield from reachable_pairs(task, task.operators, rows))


def _narrowed(task: Task, pairs: Pairs) -> Work[Task]:
    if not (goals := pairs.cubes(task.goals)):
        raise Unsolvable(_OUT_OF_REACH)
    return replace(task, operators=(yield from pairs.operators(task.operators)), goals=goals)


def verified(task: Task, rearranged: Collection[str]) -> Work[Task]:
    """The task with only the values that it may reach, once it is known to mean just what the rules do."""
    pairs = yield from forward_pairs(task)
    if pairs.cubes(task.faults):
        raise CannotPlan("the rules may raise an error in some state")
    if rearranged:
        narrower = replace(task, operators=(yield from pairs.operators(task.operators)))
        for family in task.families:
            if (name := task.variables[family[0]].family) in rearranged and fixed_items(narrower, family) is None:
                raise CannotPlan(f"the moves do more to `{name}` than rearrange it")
    return replace(task, faults=()).restricted(pairs.masks())


def _try_invariants(task: Task) -> Work[None]:
    for family in task.families:
        if argument := (yield from outside_group(task, family)):
            raise Unsolvable(argument)
    if len(task.families) == 1 and max(task.sizes) > 2 and fixed_items(task, task.families[0]):
        return  # the group says all that sums would
    primes, goals = yield from separating_primes(task)
    if not goals:
        moduli = " or ".join(map(str, primes))
        raise Unsolvable(
            f"sum modulo {moduli}: no move changes a weighted count that differs at the start and the goal"
        )
