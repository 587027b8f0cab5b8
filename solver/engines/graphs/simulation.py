"""Making the first move that applies, again and again. `search/simulation.hpp` is the same.

Brent's method finds a cycle: each state is compared with the one that was saved after a power of two of moves. The
whole laps that are left are then jumped over.
"""

from collections.abc import Callable
from typing import NamedTuple

from solver.base.errors import PuzzleError, counted
from solver.engines.graphs.identity import ExactState
from solver.engines.graphs.states import State, StateSpace


class Progress(NamedTuple):
    state: State
    steps: int
    cost: int
    score: int


def simulate(space: StateSpace, start: State, steps: int | None, visit: Callable[[], None]) -> Progress:
    """Goes on until a goal, a state with no move, or so many steps."""
    saved = state, made, cost, score = Progress(start, 0, 0, 0)
    while made != steps and not space.is_goal(state):
        visit()
        if (move := next(space.outcomes(state), None)) is None:
            break
        state, made, cost, score = move[0], made + 1, cost + move[1], score + move[3]
        # Equal is not enough: the order of a dict may decide which move is the first.
        if state == saved.state and ExactState(state) == saved.state:
            lap = made - saved.steps
            if steps is None:
                error = PuzzleError(f"this never ends: the state comes again every {counted(lap, 'step')}")
                error.context.append(f"in the state {space.describe(state)}")
                error.mend = "give the query `steps`, or the file a `goal` that comes to hold"
                raise error
            laps = (steps - made) // lap
            made, cost, score = (
                made + laps * lap,
                cost + laps * (cost - saved.cost),
                score + laps * (score - saved.score),
            )
        elif made & (made - 1):
            continue
        saved = Progress(state, made, cost, score)
    return Progress(state, made, cost, score + space.final_score(state))
