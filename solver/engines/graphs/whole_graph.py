"""The whole state graph."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.base.errors import TooManyStates
from solver.base.limits import current, tick
from solver.engines.graphs.states import State, StateSpace, Taken


class Visit(NamedTuple):
    """States are numbered as they are found, the starts first. A move is its target's number, its cost and itself."""

    number: int
    state: State
    moves: list[tuple[int, int, Taken]]


def explore(space: StateSpace, most_states: int | None = None) -> Iterator[Visit]:
    """Every reachable state, in the order of their numbers. Moves go on from a goal, as in `reachable`."""
    numbers = {start: number for number, start in enumerate(space.starts)}
    waiting = list(numbers)
    run = current().begin("graph", "python")
    for run.visited, state in enumerate(waiting, 1):
        moves = []
        for after, cost, taken in space.successors(state):
            tick()
            if (target := numbers.setdefault(after, len(numbers))) == len(waiting):
                waiting.append(after)
            moves.append((target, cost, taken))
        if most_states is not None and len(numbers) > most_states:
            raise TooManyStates(f"the graph is too large: it has more than {most_states:,} states")
        tick()
        yield Visit(run.visited - 1, state, moves)
