"""IDA* below the frontier of an A* search, which goes on without taking more memory.

Starting from the frontier, not from the start, spares it the duplicates that A* has already removed.
"""

import numpy as np

from solver.graphs.states import State
from solver.native.kernels import context as at
from solver.native.nodes import Nodes

FRONTIER_BYTES = 16  # for each node that A* holds
_DEEPEST = 1 << 12
_STACK_WORDS = 1 << 20


class Undecided(Exception):
    """The search used up its patience. It cannot prove that there is no route where moves form cycles."""


def is_like_a_tree(nodes: Nodes) -> bool:
    """Whether the frontier grows fast, and few moves but the one straight back reach a state seen before."""
    visited, made = nodes.context[[at.VISITED, at.MADE]]
    return bool(nodes.count > 1.4 * visited and made - visited - nodes.count < nodes.count // 4)


def deepen(nodes: Nodes, patience: int) -> list[State] | None:
    """A best route, found by visiting at most `patience` more states. `nodes` may be resumed afterwards."""
    c, costs = nodes.context, nodes.costs
    frontier = np.flatnonzero((nodes.arrays[at.LINKS][: nodes.count, 0] != at.EXPANDED) & (costs >= 0))
    frontier = frontier[np.argsort(-costs[frontier], kind="stable")]  # nearest the goal first
    bounds = np.zeros(len(frontier), np.int64)
    stack = np.zeros(_STACK_WORDS + 4 * nodes.stride * c[at.MOST_MOVES], np.int64)
    frames = np.zeros(2 * _DEEPEST + 2, np.int64)
    for slot, array in ((at.FRONTIER, frontier), (at.BOUNDS, bounds), (at.STACK, stack), (at.FRAMES, frames)):
        nodes.hold(slot, array)
    c[[at.FRONTIER_SIZE, at.STACK_END, at.DEEPEST]] = len(frontier), stack.ctypes.data + stack.nbytes, _DEEPEST - 1

    def state_at(address: int) -> State:
        first = (address - stack.ctypes.data) // 8
        return nodes.decode(stack[first : first + nodes.words])

    bound, last = int(c[at.BOUND]), int(c[at.VISITED]) + patience
    while bound <= c[at.WITHIN] and bound < at.ENDLESS:
        c[[at.PASS_BOUND, at.ROOT, at.LEVEL]] = bound, -1, 0
        status = nodes.advance("deepening", last, lambda: state_at(frames[2 * c[at.LEVEL]]))
        if status == at.FOUND:
            return nodes.route_to(frontier[c[at.ROOT]]) + list(map(state_at, frames[4 : 2 * c[at.LEVEL] + 1 : 2]))
        if status != at.FINISHED:
            raise Undecided
        bound, last = int(bounds.min(initial=at.ENDLESS)), last - len(frontier) // 16
    return None
