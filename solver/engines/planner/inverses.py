"""Operators turned round, so that a search can go back from the goals."""

from collections.abc import Iterator, Sequence

from solver.engines.planner.task import CONSTANT, Cube, Effect, Operator, Task, Work, bits, mask_of, only

_MOST_FOR_ONE = 64  # on average


def inverses(task: Task, operators: Sequence[Operator]) -> Work[list[Operator] | None]:
    """An operator for each way to undo each one. None if they lose so much that the ways are too many."""
    found: list[Operator] = []
    for operator in operators:
        for each in _one_to_one(task, operator):
            found.append(_inverse(task, each))
            if len(found) > min(_MOST_FOR_ONE * len(operators), 20_000):
                return None
            yield
    return found


def _forgotten(task: Task, operator: Operator) -> int | None:
    """A variable whose old value the new state does not hold exactly once."""
    precondition, effects, _ = operator
    read = set()
    for source, table in effects.values():
        if source != CONSTANT:
            results = [new for new in table if new >= 0]
            if source in read or source not in effects or len(set(results)) < len(results):
                return source
            read.add(source)
    return next((each for each in effects if each not in read and only(task.allowed(precondition, each)) is None), None)


def _one_to_one(task: Task, operator: Operator) -> Iterator[Operator]:
    if (variable := _forgotten(task, operator)) is None:
        yield operator
        return
    precondition, effects, cost = operator
    for value in bits(task.allowed(precondition, variable)):
        yield from _one_to_one(task, task.operator({**precondition, variable: 1 << value}, effects, cost))


def _inverse(task: Task, operator: Operator) -> Operator:
    precondition, effects, cost = operator
    after: Cube = {**precondition, **{target: mask_of(table) for target, (_, table) in effects.items()}}
    undone = {target: Effect(CONSTANT, (task.allowed(precondition, target).bit_length() - 1,)) for target in effects}
    for target, (source, table) in effects.items():
        if source != CONSTANT:
            olds = {new: old for old, new in enumerate(table)}
            undone[source] = Effect(target, tuple(olds.get(new, -1) for new in range(task.sizes[target])))
    return task.operator(after, undone, cost)
