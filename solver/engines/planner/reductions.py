"""Smaller tasks with the same routes: values that nothing tells apart, implied variables, and symmetries."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence

from solver.engines.planner.kernel.packing import MOST_INTERCHANGEABLE
from solver.engines.planner.mutexes import Pairs
from solver.engines.planner.task import CONSTANT, Cube, Operator, Task, Work


def merge_values(task: Task) -> Work[Task]:
    """Values that nothing tests, now or after any moves, become one, as tiles that the goal leaves free do."""
    cubes = [*task.goals, *(each.precondition for each in task.operators)]
    tests: list[set[int]] = [set() for _ in task.sizes]
    for cube in cubes:
        for variable, mask in cube.items():
            tests[variable].add(mask)
    uses: list[set[tuple[int, tuple[int, ...]]]] = [set() for _ in task.sizes]
    for operator in task.operators:
        for target, (source, table) in operator.effects.items():
            if source != CONSTANT:
                uses[source].add((target, table))
    classes = [
        _numbered(tuple(mask >> value & 1 for mask in masks) for value in range(size))
        for masks, size in zip(tests, task.sizes, strict=True)
    ]
    before = None
    while before != classes:
        before = list(classes)
        for variable, own in enumerate(uses):
            if len(set(classes[variable])) < task.sizes[variable]:
                results = [[new if new < 0 else classes[target][new] for new in table] for target, table in own]
                classes[variable] = _numbered(zip(classes[variable], *results, strict=True))
                yield
    return task if all(len(set(each)) == len(each) for each in classes) else task.renumbered(classes)


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def implied_variable(task: Task, pairs: Pairs) -> Work[int | None]:
    """A variable that only repeats what others say, such as the place of a gap. The cubes must be narrowed."""
    cubes = [*task.goals, *(each.precondition for each in task.operators)]
    copies = {(source, target) for each in task.operators for target, (source, _) in each.effects.items()}
    for variable in (family[0] for family in task.families if len(family) == 1):
        if any(source == variable != target for source, target in copies):
            continue
        for cube in cubes:
            yield
            others = pairs.possible({each: mask for each, mask in cube.items() if each != variable})
            if others >> task.first_facts[variable] & task.full[variable] & ~task.allowed(cube, variable):
                break
        else:
            return variable
    return None


def without(task: Task, variable: int) -> Task:
    return task.renumbered([[0] * size if each == variable else range(size) for each, size in enumerate(task.sizes)])


def lookalikes(task: Task) -> list[list[int]]:
    """Groups of variables that may be interchangeable. Those that moves copy are places, and not pieces."""
    copied = {source for each in task.operators for target, (source, _) in each.effects.items() if source != target}
    changes = Counter(target for each in task.operators for target in each.effects)
    groups: dict[Hashable, list[int]] = {}
    for number, variable in enumerate(task.variables):
        if number not in copied and len(variable.values) > 2:
            wanted = frozenset(task.allowed(goal, number) for goal in task.goals)
            groups.setdefault((variable.values, wanted, changes[number] > 0), []).append(number)
    return [group[:MOST_INTERCHANGEABLE] for group in groups.values() if len(group) > 1]


def interchangeable(task: Task, candidates: Sequence[Sequence[int]]) -> Work[list[list[int]]]:
    """The groups in which exchanging any two variables turns the operators, and the goals, into themselves."""
    operators = Counter(_key(each, {}) for each in task.operators)
    goals = {_cube_key(goal, {}) for goal in task.goals}
    found: list[list[int]] = []
    for candidate in candidates:
        groups: list[list[int]] = []
        for variable in candidate:
            for group in groups:
                swap = {variable: group[0], group[0]: variable}
                if all(_cube_key(goal, swap) in goals for goal in task.goals) and all(
                    operators[_key(each, swap)] == operators[_key(each, {})] for each in task.operators
                ):
                    group.append(variable)
                    break
                yield
            else:
                groups.append([variable])
            yield
        found += [group for group in groups if len(group) > 1]
    return found[:MOST_INTERCHANGEABLE]


def _cube_key(cube: Cube, swap: Mapping[int, int]) -> Hashable:
    return frozenset((swap.get(each, each), mask) for each, mask in cube.items()) if swap else frozenset(cube.items())


def _key(operator: Operator, swap: Mapping[int, int]) -> Hashable:
    effects = frozenset((swap.get(v, v), swap.get(s, s), table) for v, (s, table) in operator.effects.items())
    return _cube_key(operator.precondition, swap), effects, operator.cost
