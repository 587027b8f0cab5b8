"""The native graph engine."""

from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from solver.base.errors import OutOfMemory
from solver.base.limits import Run, reserve, tick, ticking
from solver.graphs.route_counts import count_routes
from solver.graphs.space import Reached
from solver.graphs.states import State, StateSpace
from solver.native.deepening import FRONTIER_BYTES, Undecided, deepen, is_like_a_tree
from solver.native.kernels import context as at
from solver.native.nodes import Misfit, Nodes, unpack
from solver.native.program import Program, words_in
from solver.native.shapes import Choice, Integer, Record, Shape, admitted
from solver.native.tables import time_budget
from solver.native.unsupported import GaveUp, Unsupported, blaming
from solver.native.widening import Widening

T = TypeVar("T")
_MOST_REWRITES = 200
_MOST_FRESH_STARTS = 100
_VISITS_IN_CACHE = 800_000
_DEEPENING = 100  # states that IDA* may visit for each that A* holds


class _Values(Collection[Hashable]):
    """Packed values, unpacked only if someone wants more than their number."""

    def __init__(self, rows: Any, shape: Shape) -> None:
        self._rows, self._shape = rows, shape

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Hashable]:
        return (self._shape.decode(unpack(row)) for row in ticking(self._rows))

    def __contains__(self, value: object) -> bool:
        return any(value == each for each in self)


class NativeSearch:
    """One query's search. Raises Unsupported before it starts, or GaveUp on the way.

    `patience` is the seconds that one compilation may spend on tables.
    """

    def __init__(self, space: StateSpace, run: Run, patience: float) -> None:
        self._patience = patience
        self._space = space
        self._run = run
        self._projected: Shape = Choice()
        self._most_moves = 64
        self._widening = Widening(space.scope)
        self._results: dict[Any, Any] = {}
        self._shape = Record(tuple(Choice() for _ in space.names))
        self._admit(space.starts)
        # A number that outgrew its range on other data is likely to do so again.
        self._ranges: dict[int, Integer] = space.scope.rulebook.memo.setdefault("ranges", {})
        items = list(self._shape.items)
        for index, wide in self._ranges.items():
            if isinstance(new := items[index], Integer) and new.is_bool is False:
                items[index] = admitted(new, (wide.least, wide.most))
        self._shape = Record(tuple(items))

    def _admit(self, states: Collection[State], spare: bool = False) -> None:
        items = []
        for index, (name, old) in enumerate(zip(self._space.names, self._shape.items, strict=True)):
            with self._about(name):
                new = admitted(old, [state[index] for state in ticking(states)])
                items.append(self._widening.roomier(new, old) if spare else new)
        if tuple(items) != self._shape.items:
            self._shape = Record(tuple(items))

    def _about(self, name: str) -> Any:
        return blaming(self._space.scope.rulebook.places[name], f"the state variable `{name}`")

    def _program(self, *functions: str) -> Program:
        """Compiles until the shapes hold all that the rules can be seen to produce."""
        with time_budget(self._patience):
            for _ in range(_MOST_REWRITES):
                program = Program(self._space, self._shape, self._projected, self._most_moves, functions, self._results)
                if not program.growth.wanted:
                    program.link()
                    return program
                items = []
                for name, old in zip(self._space.names, self._shape.items, strict=True):
                    with self._about(name):
                        items.append(old.grown(program.growth))
                    if items[-1] is not old:
                        growing = name
                self._shape, self._projected = Record(tuple(items)), self._projected.grown(program.growth)
        with self._about(growing):
            raise Unsupported("it can take too many different values")

    def _fitting(self, search: Callable[[], T], moves_tried: int | None = None) -> T:
        """Runs the search, afresh with wider shapes whenever a value does not fit."""
        space = self._space
        for _ in range(_MOST_FRESH_STARTS):
            try:
                return search()
            except Misfit as misfit:
                function, state = misfit.function, misfit.state
            before = self._shape, self._projected, self._most_moves
            # If the fault is the puzzle's, Python raises it here, in the same words as on its own engine.
            if function == "moves":
                successors = [after for after, _, _ in islice(space.successors(state), moves_tried)]
                if len(successors) >= self._most_moves:
                    self._most_moves = 2 * len(successors)
                self._admit(known := [*successors, state, *space.starts], spare=True)
                self._admit(known)  # a shape that has just changed its kind has forgotten the earlier values
                self._ranges.update({n: each for n, each in enumerate(self._shape.items) if isinstance(each, Integer)})
            elif function == "distinct":
                self._projected = self._widening.roomier(self._projected.admit(space.distinct(state)), self._projected)
            else:
                (space.is_goal if function == "goal" else space.estimate)(state)
            if before == (self._shape, self._projected, self._most_moves):
                break
        raise GaveUp(f"a value that compiled code cannot hold, such as a huge number, near {space.describe(state)}")

    def _nodes(self, kernel: str, within: int | None, *functions: str, needs_lookups: bool = False) -> Nodes:
        program = self._program("moves", *functions)
        return Nodes(program, self._space.starts, kernel, within, self._run, needs_lookups)

    def _guidance(self) -> tuple[str, ...]:
        return ("goal", "estimate") if self._space.has_estimate else ("goal",)

    def shortest(self, within: int | None) -> list[State] | None:
        return self._fitting(lambda: self._shortest(within))

    def _shortest(self, within: int | None) -> list[State] | None:
        space = self._space
        kernel = "breadth_first" if space.unit_costs and not space.has_estimate else "best_first"
        nodes = self._nodes(kernel, within, *self._guidance())
        stretch, nodes.spare_bytes = (_VISITS_IN_CACHE, FRONTIER_BYTES) if space.has_estimate else (at.ENDLESS, 0)
        try:
            while (status := nodes.advance(until=int(nodes.context[at.VISITED]) + stretch)) == at.PAUSED:
                # Once its table outgrows the processor's cache, A* pays ten times what IDA* does for a state.
                if is_like_a_tree(nodes):
                    with suppress(Undecided):
                        return deepen(nodes, nodes.count * _DEEPENING)
                stretch *= 8
        except OutOfMemory as error:
            if not space.has_estimate:
                raise
            nodes.arrays.pop(at.TABLE, None)
            try:
                return deepen(nodes, nodes.count * _DEEPENING * 10)
            except Undecided:
                raise OutOfMemory(f"{error}; a search that needs no more memory then gave up too") from None
        return nodes.route_to(nodes.context[at.CURRENT]) if status == at.FOUND else None

    def all_shortest(self, within: int | None) -> tuple[list[State] | None, int]:
        return self._fitting(lambda: self._all_shortest(within))

    def _all_shortest(self, within: int | None) -> tuple[list[State] | None, int]:
        nodes, goals = self._nodes("best_first", within, *self._guidance()), []
        while nodes.advance() == at.FOUND:
            tick()
            goals.append(int(nodes.context[at.CURRENT]))
            nodes.context[at.WITHIN] = nodes.costs[goals[-1]]
        if not goals:
            return None, 0
        costs = nodes.costs
        expanded = np.flatnonzero((nodes.arrays[at.LINKS][: nodes.count, 0] == at.EXPANDED) & (costs >= 0))
        tight = (batch[costs[batch[:, 0]] + batch[:, 2] == costs[batch[:, 1]]] for batch in nodes.edges(expanded))
        sources, firsts = _by_target(tight, nodes.count)
        starts = len(self._space.starts)
        count = count_routes(goals, lambda n: sources[firsts[n] : firsts[n + 1]].tolist(), lambda n: n < starts)
        return nodes.route_to(goals[0]), count

    def reachable(self, within: int | None) -> Reached:
        def search() -> Nodes:
            nodes = self._nodes("breadth_first" if self._space.unit_costs else "best_first", within)
            nodes.advance()
            del nodes.arrays[at.TABLE]
            return nodes

        nodes = self._fitting(search)

        def in_order() -> Any:
            reserve(24 * nodes.count, "the list of states")
            if self._space.unit_costs:
                return np.arange(nodes.count)
            return np.argsort(nodes.costs, kind="stable")[nodes.count - size :]

        def values() -> Collection[Hashable]:
            program = self._program("distinct")
            rows = nodes.apply(program, "distinct", in_order(), words_in(self._projected))[:, 1:]
            return _Values(_different_rows(rows), self._projected)

        size = int(nodes.context[at.VISITED])
        depth = int(nodes.context[at.DEPTH])
        return Reached(size, depth, lambda: map(nodes.state, in_order()), lambda: self._fitting(values))

    def walks(self, length: int) -> int:
        return self._fitting(lambda: self._walks(length))

    def _walks(self, length: int) -> int:
        nodes = self._nodes("breadth_first", length, needs_lookups=True)
        nodes.advance()
        # The last layer was not expanded if it is `length` moves away.
        inner = nodes.count if nodes.context[at.DEPTH] < length else int(nodes.context[at.LAYER_START])
        sources, firsts = _by_target(nodes.edges(np.arange(inner)), nodes.count)
        fed = np.flatnonzero(np.diff(firsts))
        widest = int(np.diff(firsts).max())
        ways: Any = np.zeros(nodes.count, np.int64)
        ways[: len(self._space.starts)] = 1
        for _ in ticking(range(length)):
            if not len(fed) or not ways.any():
                return 0
            if ways.dtype != object and int(ways.max()) * widest >= 1 << 63:
                ways = ways.astype(object)
            ways, earlier = np.zeros_like(ways), ways
            ways[fed] = np.add.reduceat(earlier[sources], firsts[fed])
        ends = np.flatnonzero(ways)
        return sum(ways[ends[nodes.apply(self._program("goal"), "goal", ends)[:, 0] > 0]].tolist())

    def simulate(self, steps: int | None) -> tuple[State, int]:
        def search() -> tuple[State, int]:
            program = self._program("first_move", *["goal"] * bool(self._space.goal))
            nodes = Nodes(program, self._space.starts, "following", steps, self._run)
            nodes.advance()
            return nodes.state(0), int(nodes.context[at.VISITED])

        return self._fitting(search, moves_tried=1)


def _by_target(batches: Iterator[Any], count: int) -> tuple[Any, Any]:
    """The sources of some edges, grouped by target, and where each target's group starts."""
    found = [np.empty((0, 2), np.uint32), *(batch[:, :2].astype(np.uint32) for batch in batches)]
    reserve(32 * sum(map(len, found)) + 16 * count, "the list of moves")
    edges = np.concatenate(found)
    firsts = np.concatenate([[0], np.cumsum(np.bincount(edges[:, 1], minlength=count))])
    return edges[np.argsort(edges[:, 1]), 0], firsts


def _different_rows(rows: Any) -> Any:
    reserve(2 * rows.nbytes, "a value for each state")
    width = rows.shape[1]
    flat = np.sort(rows[:, 0] if width == 1 else np.ascontiguousarray(rows).view(f"V{8 * width}")[:, 0])
    return flat[np.concatenate([[True], flat[1:] != flat[:-1]])].view(np.int64).reshape(-1, width)
