"""Smaller tasks with the same routes: values that nothing tells apart, implied variables, and symmetries."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from solver.engines.planner.kernel.packing import MOST_INTERCHANGEABLE
from solver.engines.planner.mutexes import Pairs
from solver.engines.planner.task import CONSTANT, Cube, Effect, Operator, Task, Work, mask_of, only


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


def without_twins(task: Task, pairs: Pairs) -> Work[Task]:
    """The task less each variable that is kept as a copy of another, as where two rings share some pieces.

    Moves that write one item to both would seem to lose another, and could not be turned round.
    """
    twins: dict[
        int, tuple[int, list[int]]
    ] = {}  # for each copy: the original, and the copy's value for each of its own
    for operator in task.operators:
        first_targets: dict[int, int] = {}
        for target, (source, _) in sorted(operator.effects.items()):
            if source == CONSTANT or (original := first_targets.setdefault(source, target)) == target:
                continue
            if target in twins or original in twins or any(target == each for each, _ in twins.values()):
                continue
            beside = (
                pairs.masks(pairs.partners(original, 1 << value))[target] for value in range(task.sizes[original])
            )
            values = [only(mask) for mask in beside]
            if None not in values:
                twins[target] = original, [max(each or 0, 0) for each in values]
        yield
    if not twins:
        return task

    def cube(old: Cube) -> Cube:
        found = {variable: mask for variable, mask in old.items() if variable not in twins}
        for variable in old.keys() & twins.keys():
            original, values = twins[variable]
            allowed = mask_of(at for at, value in enumerate(values) if old[variable] >> value & 1)
            found[original] = task.allowed(found, original) & allowed
        return found

    def effect(source: int, table: tuple[int, ...]) -> Effect:
        if source not in twins:
            return Effect(source, table)
        return Effect(twins[source][0], tuple(table[value] for value in twins[source][1]))

    operators = [
        Operator(cube(precondition), {v: effect(*each) for v, each in effects.items() if v not in twins}, cost)
        for precondition, effects, cost in task.operators
    ]
    return without(replace(task, operators=operators, goals=[*map(cube, task.goals)]), *twins)


def with_families_joined(task: Task) -> Task:
    """Neighbouring state variables become one family if moves carry items between them, as between two stacks."""
    families = task.families
    numbers = {variable: at for at, family in enumerate(families) for variable in family}
    links = {
        (min(pair), max(pair))
        for each in task.operators
        for target, (source, _) in each.effects.items()
        if source != CONSTANT and len(pair := {numbers[source], numbers[target]}) == 2
        if all(len(families[at]) > 1 for at in pair)
    }
    names = [task.variables[family[0]].family for family in families]
    for first, last in sorted(links):
        names[first : last + 1] = [names[first]] * (last + 1 - first)
    if not links:
        return task
    return replace(task, variables=[each._replace(family=names[numbers[at]]) for at, each in enumerate(task.variables)])


def with_operators_merged(task: Task) -> Work[Task]:
    """Joins operators that do the same, and differ only in asking for different values of one variable."""
    groups: dict[tuple[tuple[tuple[int, Effect], ...], int], list[Cube]] = {}
    for precondition, effects, cost in task.operators:
        groups.setdefault((tuple(sorted(effects.items())), cost), []).append(precondition)
    operators = []
    for (changes, cost), cubes in groups.items():
        tested = sorted({variable for cube in cubes for variable in cube}) if cubes[1:] else []
        for variable in (*tested, *reversed(tested)):
            cubes = _merged_on(task, variable, cubes)
        operators += [Operator(cube, dict(changes), cost) for cube in cubes]
        yield
    return replace(task, operators=operators)


def _merged_on(task: Task, variable: int, cubes: Sequence[Cube]) -> list[Cube]:
    """Cubes that overlap stay apart, since each is a route of its own."""
    found: list[Cube] = []
    alike: dict[Hashable, Cube] = {}
    for cube in cubes:
        key, mask = frozenset((cube | {variable: 0}).items()), task.allowed(cube, variable)
        if key in alike and not alike[key][variable] & mask:
            alike[key][variable] |= mask
        else:
            found.append(cube | {variable: mask})
            alike[key] = found[-1]
    return [{each: mask for each, mask in cube.items() if mask != task.full[each]} for cube in found]


def without(task: Task, *variables: int) -> Task:
    return task.renumbered([[0] * size if each in variables else range(size) for each, size in enumerate(task.sizes)])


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
