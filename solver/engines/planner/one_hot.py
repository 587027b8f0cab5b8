"""Members of sets that are always in exactly one of them, such as the discs on some pegs, each as one variable."""

from collections.abc import Sequence
from dataclasses import replace

from solver.engines.planner.reductions import with_operators_merged, without
from solver.engines.planner.task import CONSTANT, Cube, Effect, Operator, Task, TaskVariable, Work, mask_of
from solver.values.base import Value

_ABSENT, _PRESENT = 1, 2  # the masks of false and true


def by_holders(task: Task) -> Work[Task]:
    """The task with a variable for each such member, whose value says which set holds it."""
    groups = yield from _groups(task)
    if len(groups) < 2:
        return task
    first = len(task.variables)
    places = {bit: (first + number, at) for number, group in enumerate(groups) for at, bit in enumerate(group)}

    def cube(old: Cube) -> Cube:
        found = {variable: mask for variable, mask in old.items() if variable not in places}
        for bit in old.keys() & places.keys():
            variable, at = places[bit]
            here, others = 1 << at, mask_of(range(len(groups[variable - first]))) ^ 1 << at
            allowed = (here if old[bit] & _PRESENT else 0) | (others if old[bit] & _ABSENT else 0)
            found[variable] = found.get(variable, allowed) & allowed
        return found

    def variable(group: Sequence[int]) -> TaskVariable:
        def read(parts: Sequence[Value]) -> int:
            return [task.variables[bit].read(parts) for bit in group].index(1)

        return TaskVariable("%holders", tuple(range(len(group))), read)

    operators = []
    for precondition, effects, cost in task.operators:
        made = {target: effect for target, effect in effects.items() if target not in places}
        for bit in effects.keys() & places.keys():
            if effects[bit].table[0]:
                made[places[bit][0]] = Effect(CONSTANT, (places[bit][1],))
        operators.append(Operator(cube(precondition), made, cost))
        yield
    starts = [(*start, *([start[bit] for bit in group].index(1) for group in groups)) for start in task.starts]
    variables, goals = [*task.variables, *map(variable, groups)], [*map(cube, task.goals)]
    wider = replace(task, variables=variables, operators=operators, starts=starts, goals=goals)
    return (yield from with_operators_merged(without(wider, *places)))


def _groups(task: Task) -> Work[list[list[int]]]:
    """Sets of Boolean variables of which one is true at each start, and which operators only pass that on between."""
    groups = {at: {at} for at, each in enumerate(task.variables) if each.values == (False, True)}
    spoilt = set[int]()
    for precondition, effects, _ in task.operators:
        spoilt.update(source for source, _ in effects.values())
        changed = sorted(effects.keys() & groups.keys(), key=lambda each: effects[each])
        is_passed_on = [effects[each] for each in changed] == [Effect(CONSTANT, (0,)), Effect(CONSTANT, (1,))]
        if not (is_passed_on and precondition.get(changed[0]) == _PRESENT):
            spoilt.update(changed)
        elif groups[changed[0]] is not groups[changed[1]]:
            groups |= dict.fromkeys(joined := groups[changed[0]] | groups[changed[1]], joined)
        yield
    found = {min(each): sorted(each) for each in groups.values() if len(each) > 1 and spoilt.isdisjoint(each)}
    return [each for each in found.values() if all(sum(start[bit] for bit in each) == 1 for start in task.starts)]
