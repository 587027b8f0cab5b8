"""The whole state graph, as arrays. `search/whole_graph.hpp` makes the same in compiled code."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise, repeat
from typing import NamedTuple, TypeVar

from solver.base.errors import TooManyStates
from solver.base.limits import Run, tick, ticking
from solver.engines.graphs.states import State, StateSpace
from solver.values.base import Value

T = TypeVar("T")


class Column(NamedTuple):
    """A long sequence that may repeat a few `values`. `indexes` tells which stands in each place."""

    values: Sequence[Value]
    indexes: Sequence[int]

    def mapped(self, function: Callable[[Value], T]) -> Iterator[T]:
        """The function of each item. It is computed once for each of the values."""
        return map(list(map(function, ticking(self.values))).__getitem__, self.indexes)

    def items(self) -> Iterator[Value]:
        return map(self.values.__getitem__, self.indexes)


class EdgeMove(NamedTuple):
    name: str
    label: str
    cost: int


class WholeGraph(NamedTuple):
    """States are numbered as they are found, the starts first. Moves go on from a goal, as in `reachable`.

    The edges of state `n` are those from `firsts[n]` up to `firsts[n + 1]`.
    """

    start_count: int
    variables: dict[str, Column]  # each one's value in each state
    is_goal: Sequence[bool]
    firsts: Sequence[int]
    targets: Sequence[int]
    moves: Column  # an `EdgeMove` for each edge

    @property
    def size(self) -> int:
        return len(self.is_goal)

    def states(self) -> Iterator[State]:
        return zip(*(column.items() for column in self.variables.values()), strict=True)

    def sources(self) -> Iterator[int]:
        """The state that each edge leaves."""
        spans = enumerate(pairwise(self.firsts))
        return chain.from_iterable(repeat(state, end - first) for state, (first, end) in ticking(spans))


def too_many(most_states: int) -> TooManyStates:
    return TooManyStates(f"the graph is too large: it has more than {most_states:,} states")


def explore(space: StateSpace, run: Run, most_states: int, has_labels: bool) -> WholeGraph:
    """Lists the graph. Unless it `has_labels`, none is computed, and each is empty."""
    numbers = {start: number for number, start in enumerate(space.starts)}
    states, is_goal, moves = list(numbers), list[bool](), dict[tuple[str, str, int], int]()
    firsts, targets, move_indexes = array("L", [0]), array("L"), array("L")
    for run.visited, state in enumerate(states, 1):
        tick()
        is_goal.append(space.is_goal(state))
        for after, cost, taken in space.successors(state):
            tick()
            if (target := numbers.setdefault(after, len(numbers))) == len(states):
                states.append(after)
            targets.append(target)
            label = space.label(state, taken) if has_labels else ""
            move_indexes.append(moves.setdefault((taken[0].name, label, cost), len(moves)))
        firsts.append(len(targets))
        if len(states) > most_states:
            raise too_many(most_states)
    variables = {
        name: Column([state[place] for state in states], range(len(states))) for place, name in enumerate(space.names)
    }
    edge_moves = Column([EdgeMove(*each) for each in moves], move_indexes)
    return WholeGraph(len(space.starts), variables, is_goal, firsts, targets, edge_moves)
