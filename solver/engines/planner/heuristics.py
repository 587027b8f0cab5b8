"""Estimates that need no large table, and a guide for when any route will do."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise
from mmap import mmap

from solver.engines.planner.distances import distances_between, least_costs
from solver.engines.planner.kernel.kernel import NEVER
from solver.engines.planner.kernel.packing import Bound, EstimateTerm
from solver.engines.planner.rearrangements import keeps_values, place_maps
from solver.engines.planner.task import CONSTANT, Task, Work, only

_MOST_PARTED = 3  # pairs of neighbours, by one move


def lone_members(task: Task, family: Sequence[int]) -> Bound | None:
    """A bound for a set whose members move one at a time: the sum of each member's own distance to a goal."""
    operators = task.operators
    if len(family) < 2 or any(task.sizes[each] != 2 for each in family):
        return None
    counts = Counter(task.variables[each].values[task.starts[0][each]] for each in family)
    member = counts.most_common()[-1][0]
    if any(member not in task.variables[each].values for each in family):
        return None
    there = {each: task.variables[each].values.index(member) for each in family}
    back: dict[int, dict[int, int]] = {}
    for precondition, effects, cost in operators:
        changed = [each for each in effects if each in there]
        if not changed:
            continue
        if len(changed) != 2 or any(effects[each].source != CONSTANT or each not in precondition for each in changed):
            return None
        old, new = sorted(changed, key=lambda each: effects[each].table[0] == there[each])
        if effects[old].table[0] == there[old] or effects[new].table[0] != there[new]:
            return None
        back.setdefault(new, {})[old] = min(cost, back.get(new, {}).get(old, cost))
    ends = [each for each in family if any(task.allowed(goal, each) >> there[each] & 1 for goal in task.goals)]
    costs = least_costs(ends, back)
    weights = {each: [costs.get(each, NEVER) if value == there[each] else 0 for value in range(2)] for each in family}
    return Bound([EstimateTerm(weights)]) if len(ends) < len(family) else None


def breakpoints(task: Task, family: Sequence[int]) -> Bound | None:
    """The breakpoint bound, for a row or ring: the adjacent pairs that no goal has, over the most a move parts."""
    if len(family) < 4 or any(each.cost < 1 for each in task.operators):
        return None
    carried = place_maps(task, task.operators, family)
    goals = [[only(task.allowed(goal, each)) for each in family] for goal in task.goals]
    values = task.variables[family[0]].values
    is_alike = all(task.variables[each].values == values for each in family)
    if not (carried and is_alike and keeps_values(task, task.operators, family)) or any(None in each for each in goals):
        return None
    row, wall = [*pairwise(family)], -1
    first, last = (family[0], wall), (family[-1], wall)

    def parted(links: Sequence[tuple[int, int]]) -> int:
        known = {frozenset(link) for link in links}
        return max(sum(frozenset(move.get(v, v) for v in link) not in known for link in links) for move in carried)

    links = min([[*row, first, last], [*row, (family[-1], family[0])], [*row, last], [*row, first], row], key=parted)
    if not 0 < parted(links) <= _MOST_PARTED:
        return None
    size = len(values)
    table = mmap(-1, (size + 1) ** 2)
    table.write(b"\1" * len(table))
    for goal in goals:
        at = {**dict(zip(family, goal, strict=True)), wall: size}
        for one, other in ((at[a] or 0, at[b] or 0) for a, b in links):
            table[one * (size + 1) + other] = table[other * (size + 1) + one] = 0
    rows, columns = [value * (size + 1) for value in range(size)], range(size)
    terms = [
        EstimateTerm({a: [each + size for each in rows]} if b == wall else {a: rows, b: columns}, table)
        for a, b in links
    ]
    return Bound(terms, parted(links))


def misplacement(task: Task, covered: Collection[int]) -> Work[Bound]:
    """A guide for beam search, not a bound: how many variables outside `covered` differ from a goal.

    Where that goal is blank but for a few places, those that are far from these count for more.
    """
    goal, weights = task.goals[0], dict[int, Sequence[int]]()
    for family in task.families:
        wanted = {each: goal[each] for each in family if each in goal and each not in covered}
        looks = {each: task.variables[each].values[mask.bit_length() - 1] for each, mask in wanted.items()}
        blank, count = Counter(looks.values()).most_common(1)[0] if wanted else (None, 0)
        marked = [each for each in wanted if looks[each] != blank] if 4 * count > 3 * len(family) else []
        apart = yield from distances_between(task, task.operators, marked)
        for each, mask in wanted.items():
            weight = 1 + min((own.get(each, 0) for own in apart.values()), default=0) ** 2
            weights[each] = [0 if mask >> value & 1 else weight for value in range(task.sizes[each])]
    return Bound([EstimateTerm(weights)])
