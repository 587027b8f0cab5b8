"""Two variables that the moves read together, such as the `x` and `y` of one place, made into one.

Every analysis looks at one or two values at a time, and could not otherwise tell what lies at that place.
"""

from collections.abc import Collection, Sequence
from itertools import combinations, product

from solver.engines.planner.task import CONSTANT, Cube, Effect, Operator, Task, TaskVariable, Work, mask_of, only
from solver.values.base import Value

_MOST_VALUES = 400


def coordinates(task: Task, kept: Collection[str]) -> tuple[int, int] | None:
    """Two variables to join: not items of a long list, and both pinned to one value by most operators. The families in
    `kept` must stay as they are.

    The families in `kept` must stay as they are.
    """
    alone = [v for family in task.families if len(family) <= 2 for v in family if task.variables[v].family not in kept]
    for pair in combinations(alone[:8], 2):
        one, other = (task.variables[each] for each in pair)
        are_numbers = {*map(type, (*one.values, *other.values))} == {int}
        if are_numbers and len(one.values) * len(other.values) <= _MOST_VALUES and len(task.variables) > 4:
            pinning = (
                all(only(task.allowed(each.precondition, v)) is not None for v in pair) for each in task.operators
            )
            if 2 * sum(pinning) > len(task.operators):
                return pair
    return None


def joined(task: Task, pair: tuple[int, int]) -> Work[Task]:
    """The task with the pair replaced by one variable, which comes last."""
    (one, other), both = pair, len(task.variables)
    olds = [dict(zip(pair, each, strict=True)) for each in product(range(task.sizes[one]), range(task.sizes[other]))]

    def number(first: int, second: int) -> int:
        return -1 if min(first, second) < 0 else first * task.sizes[other] + second

    def read(parts: Sequence[Value]) -> int:
        return number(task.variables[one].read(parts), task.variables[other].read(parts))

    def cube(old: Cube) -> Cube:
        allowed = (at for at, own in enumerate(olds) if all(task.allowed(old, v) >> own[v] & 1 for v in pair))
        return {v: mask for v, mask in old.items() if v not in pair} | {both: mask_of(allowed)}

    def results(source: int, table: Sequence[int]) -> list[int]:
        return [table[0 if source == CONSTANT else own[source]] for own in olds]

    operators = []
    for precondition, effects, cost in task.operators:
        own = [effects.get(each) or Effect(each, tuple(range(task.sizes[each]))) for each in pair]
        if any(source not in (CONSTANT, *pair) for source, _ in own):
            return task
        made = {
            target: Effect(both, tuple(results(*each))) if each.source in pair else each
            for target, each in effects.items()
            if target not in pair
        }
        made[both] = Effect(both, tuple(map(number, results(*own[0]), results(*own[1]))))
        operators.append(Operator(cube(precondition), made, cost))
        yield
    first, second = task.variables[one], task.variables[other]
    variable = TaskVariable(f"{first.family}, {second.family}", tuple(product(first.values, second.values)), read)
    starts = [(*start, number(start[one], start[other])) for start in task.starts]
    goals, faults = [*map(cube, task.goals)], [*map(cube, task.faults)]
    wider = Task([*task.variables, variable], operators, starts, goals, task.flatten, faults)
    return wider.renumbered([[0] * size if each in pair else range(size) for each, size in enumerate(wider.sizes)])
