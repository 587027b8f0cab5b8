"""Arc consistency for a goal with many parts.

Splitting `all(a < b for a, b in zip(row, row[1:]))` from the left would try every rising prefix. Taking each part by
itself first leaves few values to split on.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from solver.core.evaluator.evaluator import FAILURES
from solver.engines.planner.grounding.branching import Abandoned, Branch, TooLarge, Undecided
from solver.engines.planner.task import Cube, only

_MOST_PASSES = 6


def propagate(branch: Branch, parts: Iterable[Callable[[], None]], unlike: Sequence[range]) -> None:
    """Takes from the world values for which some part cannot hold. In each of `unlike`, no two variables are equal.

    It uses no part after one that may fail, since the rules would meet that error first.
    """
    safe = []
    with suppress(Undecided, TooLarge, *FAILURES):
        for part in parts:
            _revise(branch, part, unlike)
            safe.append(part)
    with suppress(Undecided, TooLarge):
        for _ in range(_MOST_PASSES):
            before = dict(branch.world)
            safe.reverse()
            for part in safe:
                _revise(branch, part, unlike)
            if branch.world == before:
                return


def _revise(branch: Branch, part: Callable[[], None], unlike: Sequence[range]) -> None:
    worlds = [world for world in branch.satisfying(part) if _keeps_apart(world, unlike)]
    if not worlds:
        raise Abandoned
    for variable in set(worlds[0]).intersection(*worlds):
        branch.world[variable] = 0
        for world in worlds:
            branch.world[variable] |= world[variable]


def _keeps_apart(world: Cube, unlike: Sequence[range]) -> bool:
    """Takes each settled value from the other variables. False if that leaves one with none."""
    for family in unlike:
        known = [each for each in family if each in world]
        settled = [world[each] for each in known if only(world[each]) is not None]
        if len(set(settled)) < len(settled):
            return False
        for each in known:
            if only(world[each]) is None:
                world[each] &= ~sum(settled)
    return all(world.values())
