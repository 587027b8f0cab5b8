"""Counting the best routes, once a search has found the moves that lie on them."""

from collections.abc import Callable, Iterable, Sequence

from solver.base.errors import PuzzleError
from solver.base.limits import tick
from solver.engines.graphs.space import State


def count_routes(
    goals: Sequence[State], before: Callable[[State], Iterable[State]], is_start: Callable[[State], bool]
) -> int:
    """The number of best routes. `before(state)` has one entry for each move that reaches it at its least cost."""
    counts: dict[State, int] = {}
    opened: set[State] = set()
    stack = [(goal, False) for goal in goals]
    while stack:
        tick()
        state, closing = stack.pop()
        if closing:
            counts[state] = sum(counts[earlier] for earlier in before(state))
            if is_start(state):
                counts[state] += 1
            opened.remove(state)
        elif state in opened:
            why = "there are endlessly many best routes, because moves that cost 0 form a cycle"
            raise PuzzleError(why, mend="give those moves a cost, or ask for `shortest`")
        elif state not in counts:
            opened.add(state)
            stack.append((state, True))
            stack += ((earlier, False) for earlier in before(state))
    return sum(counts[goal] for goal in goals)
