"""Families of variables whose items the moves only carry from place to place, perhaps turning them on the way."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from solver.engines.planner.task import CONSTANT, Operator, Task, bits, only

PlaceMap: TypeAlias = dict[int, int]  # the place that each item which moves is carried to


def place_map(task: Task, operator: Operator, family: Sequence[int]) -> PlaceMap | None:
    """Where an operator moves each item, or None. A constant counts as moved from a place known to have held it."""
    written = {target: effect for target, effect in operator.effects.items() if family[0] <= target <= family[-1]}
    found = {source: target for target, (source, _) in written.items() if source != CONSTANT}
    for target, (source, table) in written.items():
        if source == CONSTANT:
            wanted = task.variables[target].values[table[0]]
            for place in written:
                old = only(task.allowed(operator.precondition, place))
                if place not in found and old is not None and task.variables[place].values[old] == wanted:
                    found[place] = target
                    break
    return found if found.keys() == written.keys() else None


def fact_moves(task: Task, operator: Operator, carried: PlaceMap) -> dict[int, int]:
    """What each fact of a place that is carried becomes, if the precondition allows it."""
    first, found = task.first_facts, {}
    for place, target in carried.items():
        source, table = operator.effects[target]
        for old in bits(task.allowed(operator.precondition, place)):
            found[first[place] + old] = first[target] + table[0 if source == CONSTANT else old]
    return found


def place_maps(task: Task, operators: Sequence[Operator], family: Sequence[int]) -> list[PlaceMap] | None:
    """The `place_map` of each operator, or None unless all are rearrangements."""
    found = []
    for operator in operators:
        if (carried := place_map(task, operator, family)) is None:
            return None
        found.append(carried)
    return found


def keeps_values(task: Task, operators: Sequence[Operator], family: Sequence[int]) -> bool:
    """Whether every item stays what it is, wherever it goes."""
    for operator in operators:
        for target, (source, table) in operator.effects.items():
            if source != CONSTANT and family[0] <= target <= family[-1]:
                olds, news = task.variables[source].values, task.variables[target].values
                if any(new >= 0 and news[new] != old for old, new in zip(olds, table, strict=True)):
                    return False
    return True


def fixed_items(task: Task, family: Sequence[int]) -> Counter[object] | None:
    """How many items have each value, if that is the same in every state."""
    if place_maps(task, task.operators, family) is None or not keeps_values(task, task.operators, family):
        return None
    found = [Counter[object](task.variables[each].values[start[each]] for each in family) for start in task.starts]
    return found[0] if all(each == found[0] for each in found) else None


def gap(task: Task, operators: Sequence[Operator], family: Sequence[int]) -> tuple[object, list[int]] | None:
    """A value that is there once, and whose place every operator tests; with that place for each operator."""
    for value, count in (fixed_items(task, family) or {}).items():
        if count != 1:
            continue
        masks = {v: 1 << own.index(value) for v in family if value in (own := task.variables[v].values)}
        places = []
        for operator in operators:
            place = next((v for v, mask in operator.precondition.items() if masks.get(v) == mask), None)
            if place is None:
                break
            places.append(place)
        else:
            return value, places
    return None
