"""The goal states one by one, for a search that starts from them."""

from collections import Counter
from collections.abc import Iterator

from solver.engines.planner.mutexes import Pairs
from solver.engines.planner.rearrangements import fixed_items
from solver.engines.planner.task import Cube, Point, Task, Work, bits

_MOST_GOALS = 20_000
_MOST_STEPS = 100_000


def goal_states(task: Task, pairs: Pairs) -> Work[list[Point] | None]:
    """Every goal state that may be reachable, and perhaps others. None if there are too many."""
    left: dict[int, Counter[object]] = {}  # what a variable's family has yet to place
    for family in task.families:
        if (items := fixed_items(task, family)) is not None:
            left |= dict.fromkeys(family, items)
        yield
    found: dict[Point, None] = {}
    steps = 0
    for goal in task.goals:
        if _is_vast(task, goal, left):
            return None
        for point in _completions(task, pairs, goal, left):
            if point is not None:
                found[task.canonical(point)] = None
            if (steps := steps + 1) > _MOST_STEPS or len(found) > _MOST_GOALS:
                return None
            if not steps % 64:
                yield
    return list(found)


def _is_vast(task: Task, goal: Cube, left: dict[int, Counter[object]]) -> bool:
    """Guesses whether the goal has too many states to list. A family with fixed items is taken to have few."""
    choices = 1
    for variable in range(len(task.sizes)):
        if variable not in left:
            choices *= task.allowed(goal, variable).bit_count()
    return choices > 1000 * _MOST_GOALS


def _completions(task: Task, pairs: Pairs, goal: Cube, left: dict[int, Counter[object]]) -> Iterator[Point | None]:
    """Yields the states that complete a goal, and None at each step in between, so that the caller can pause."""
    order = sorted(range(len(task.sizes)), key=lambda each: task.allowed(goal, each).bit_count())
    values = [0] * len(order)

    def choices(variable: int, possible: int) -> Iterator[int]:
        first = task.first_facts[variable]
        items = left[variable] if variable in left else Counter(task.variables[variable].values)
        for value in bits(possible >> first & task.allowed(goal, variable)):
            item = task.variables[variable].values[value]
            if items[item] > 0:
                values[variable] = value
                items[item] -= 1
                yield possible & pairs.rows[first + value]
                items[item] += 1

    trail = [iter([pairs.possible(goal)])]
    while trail:
        if (possible := next(trail[-1], None)) is None:
            trail.pop()
        elif len(trail) > len(order):
            yield tuple(values)
        else:
            trail.append(choices(order[len(trail) - 1], possible))
            yield None
