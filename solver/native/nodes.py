"""The memory of one native search, and running a kernel over it."""

from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import Any

import numpy as np

from solver.base.limits import Run, current, reserve, tick
from solver.graphs.states import State
from solver.native import machine
from solver.native.columns import Column
from solver.native.kernels import context as at
from solver.native.program import Program

_FIRST_ROOM = 1 << 14
_SECOND_ROOM_BYTES = 1 << 32
_MOST_NODES = at.EXPANDED - 1
_SECONDS_BEFORE_BAKING = 0.08
_SECONDS_A_TURN = 0.02
_LONGEST_TURN = 1 << 18  # states
_DENSEST = {at.INDEXED: 30, at.MARKED: 33}  # bits


class Misfit(Exception):
    """A compiled function failed on a state."""

    def __init__(self, function: str, state: State) -> None:
        self.function = function
        self.state = state


def pack(bits: int, words: int) -> Any:
    return np.frombuffer(bits.to_bytes(8 * words, "little"), np.int64)


def unpack(words: Any) -> int:
    return int.from_bytes(words.tobytes(), "little")


class Nodes:
    """`kernel` is the search. Unless `needs_lookups`, the table may be only a bit for each state."""

    def __init__(
        self,
        program: Program,
        starts: Sequence[State],
        kernel: str,
        within: int | None,
        run: Run,
        needs_lookups: bool = False,
    ) -> None:
        self.program = program
        self.context = c = np.zeros(at.SIZE, np.int64)
        self.arrays: dict[int, Any] = {}
        self._kernel, self._run = kernel, run
        self._dense_kind = at.MARKED if kernel == "breadth_first" and not needs_lookups else at.INDEXED
        self.spare_bytes = 0
        self._began, self._baked = monotonic(), False
        self.words = words = program.words
        self._headroom = program.most_moves + at.BATCH
        self.stride = words + (kernel == "best_first")
        c[[at.WORDS, at.STRIDE, at.MOST_MOVES]] = words, self.stride, self._headroom
        c[[at.COUNT, at.LAYER_END]] = len(starts)
        c[at.WITHIN] = at.ENDLESS if within is None else min(within, at.ENDLESS)
        self._layout = {at.NODES: (np.int64, self.stride), at.PARENTS: (np.uint32, 1)}
        if kernel == "best_first":
            self._layout |= {at.LINKS: (np.uint32, 1), at.HEAP: (np.int64, 2)}
            self.hold(at.OPEN_RUNS, np.full(2 * at.RUN_SLOTS, -1, np.int64))
        self.hold(at.OUT, np.zeros(self._headroom * (words + 1), np.int64))
        self._columns: dict[int, Column] = {}
        self._capacity = 0
        self._extend(_FIRST_ROOM + len(starts) + self._headroom)
        self.arrays[at.PARENTS][: len(starts)] = at.NO_NODE
        for index, start in enumerate(starts):
            tick()
            self.arrays[at.NODES][index, :words] = pack(program.shape.encode(start), words)
        c[at.ROOM] = self._capacity
        if kernel in ("breadth_first", "best_first"):
            self._new_table(self._capacity)
        self._point_at_rules()

    @property
    def count(self) -> int:
        return int(self.context[at.COUNT])

    @property
    def costs(self) -> Any:
        return self.arrays[at.NODES][: self.count, self.words]

    def hold(self, slot: int, array: Any) -> None:
        self.arrays[slot], self.context[slot] = array, array.ctypes.data

    def _point_at_rules(self) -> None:
        program = self.program
        moves = program.address("moves") or program.address("first_move")
        self.context[[at.PARAMETERS, at.MOVES]] = program.parameters, moves
        self.context[[at.GOAL, at.ESTIMATE]] = program.address("goal"), program.address("estimate")

    def decode(self, words: Any) -> State:
        return tuple(self.program.shape.decode(unpack(words)))

    def state(self, node: int) -> State:
        return self.decode(self.arrays[at.NODES][node, : self.words])

    def route_to(self, node: int) -> list[State]:
        route, parents = [], self.arrays[at.PARENTS]
        while node != at.NO_NODE:
            tick()
            route.append(self.state(node))
            node = int(parents[node, 0])
        return route[::-1]

    def _node_bytes(self) -> int:
        return 8 * self.stride + 4 + 4 * (at.LINKS in self._layout)

    def _extend(self, capacity: int) -> None:
        """Memory is not really taken until it is written, so arrays can grow in great strides."""
        for slot, (kind, width) in self._layout.items():
            used = min(self._capacity, self.context[at.HEAP_SIZE if slot == at.HEAP else at.COUNT])
            self._columns[slot] = Column(capacity, width, kind)
            larger = self._columns[slot].array
            for first in range(0, used, step := 1 + (1 << 22) // width):
                tick()
                larger[first : min(first + step, used)] = self.arrays[slot][first : min(first + step, used)]
            self.hold(slot, larger)
        self._capacity = capacity

    def _new_table(self, wanted: int) -> None:
        """A table for `wanted` nodes: hashed, until one with a place for every possible key is not much larger."""
        c, key_bits = self.context, self.program.shape.bits
        bits = (wanted * 4 // 3).bit_length()
        self.arrays.pop(at.TABLE, None)
        kind, size = at.HASHED, 8 << bits
        if key_bits <= _DENSEST[self._dense_kind]:
            dense = (4 << key_bits) if self._dense_kind == at.INDEXED else (1 << key_bits) // 8 + 8
            if dense <= size or (dense <= 16 * size and (dense < 1 << 22 or dense < current().free_memory() // 4)):
                kind, size = self._dense_kind, dense
        if size > 1 << 22 and size > current().free_memory():
            raise current().out_of_memory()
        self.hold(at.TABLE, np.zeros(size // 8 + 1, np.int64))
        c[[at.TABLE_KIND, at.TABLE_BITS, at.ENTERED]] = kind, bits, 0
        self._table_room = (3 << bits) // 4 if kind == at.HASHED else _MOST_NODES
        c[at.ROOM] = min(self._capacity, self._table_room)

    def _make_room(self) -> None:
        """Stops short of the memory limit, leaving `spare_bytes` for each node."""
        needed = self.count + self._headroom
        if needed > self._table_room:
            self._new_table(needed * (3 if needed < 1 << 21 else 1))
        free = current().free_memory() - self.spare_bytes * self.count - self._table_untouched()
        affordable = min(self.count + free // (self._node_bytes() + self.spare_bytes), _MOST_NODES)
        # A larger array must fit beside the one that it is copied from.
        if affordable < needed + (self.count if needed > self._capacity else self.count // 64):
            raise current().out_of_memory()
        if needed > self._capacity:
            self._extend(min(affordable, max(4 * needed, _SECOND_ROOM_BYTES // self._node_bytes())))
        self.context[at.ROOM] = min(self._capacity, self._table_room, affordable)

    def _table_untouched(self) -> int:
        return int(self.arrays[at.TABLE].nbytes) if self.context[at.ENTERED] == 0 else 0

    def advance(
        self, kernel: str | None = None, until: int = at.ENDLESS, failed: Callable[[], State] | None = None
    ) -> int:
        """Runs until a goal is FOUND, the search is FINISHED, or it is PAUSED with `until` states visited.

        Another `kernel` than the search's own may also be FULL, and says through `failed` which state it was at.
        """
        run, c = machine.kernel("searches", kernel or self._kernel), self.context
        budget, address = 256, c.ctypes.data
        while c[at.VISITED] < until:
            for slot in self._columns.keys() - {at.HEAP}:
                self._columns[slot].prepare(min(self.count + budget, int(c[at.ROOM])))
            began = monotonic()
            status = run(address, min(budget, until - int(c[at.VISITED])))
            self._run.visited = int(c[at.VISITED])
            if status == at.FULL and not kernel:
                self._make_room()
            elif status >= at.GOAL_FAILED:
                function = {at.GOAL_FAILED: "goal", at.MOVES_FAILED: "moves", at.ESTIMATE_FAILED: "estimate"}[status]
                raise Misfit(function, failed() if failed else self.state(c[at.CURRENT]))
            elif status != at.PAUSED:
                return status
            else:
                is_quick = monotonic() - began < _SECONDS_A_TURN / 2
                budget = min(budget * 2, _LONGEST_TURN) if is_quick else budget * 3 // 4 + 1
            if not self._baked and began - self._began > _SECONDS_BEFORE_BAKING:
                self._baked = True
                self.program.link(baked=True)
                self._point_at_rules()
            tick()
        return at.PAUSED

    def _batches(self, nodes: Any, size: int) -> Iterator[Any]:
        for first in range(0, len(nodes), size):
            tick()
            yield np.ascontiguousarray(nodes[first : first + size], np.int64)

    def edges(self, sources: Any) -> Iterator[Any]:
        """Batches of (source, target, cost), for moves that the search has already made once."""
        kernel = machine.kernel("searches", "edges")
        size = 1 + (1 << 18) // self.program.most_moves
        found = np.empty((size * self.program.most_moves + 1, 3), np.int64)
        for batch in self._batches(sources, size):
            yield found[: kernel(self.context.ctypes.data, batch.ctypes.data, len(batch), found.ctypes.data)].copy()

    def apply(self, program: Program, function: str, nodes: Any, words: int = 0) -> Any:
        """A row for each node: the function's result, then the `words` that it wrote."""
        kernel = machine.kernel("searches", "apply")
        reserve(8 * len(nodes) * (words + 1), "a value for each state")
        found, done = np.empty((len(nodes), words + 1), np.int64), 0
        context = self.context.copy()
        context[at.PARAMETERS] = program.parameters
        for batch in self._batches(nodes, 1 << 14):
            rows = found[done:].ctypes.data
            good = kernel(context.ctypes.data, program.address(function), batch.ctypes.data, len(batch), rows, words)
            if good < len(batch):
                raise Misfit(function, self.state(batch[good]))
            done += good
        return found
