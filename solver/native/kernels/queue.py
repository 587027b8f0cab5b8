"""A priority queue of nodes that is as quick as buckets for small costs, and works for any.

Nodes of one priority are linked into a run, and a heap holds the runs. A small cache, by priority, has the run that
is still open. Equal nodes leave first-in first-out, or with `newest_first` the other way round.
"""

from solver.native.kernels import context as at
from solver.native.kernels.primitives import helper, int64s, uint32s


@helper
def _before(heap: int, index: int, priority: int, order: int) -> bool:
    entry = int64s(heap + 16 * index)
    return bool(entry[0] < priority or (entry[0] == priority and entry[1] < order))


@helper
def _put(heap: int, index: int, priority: int, order: int) -> None:
    int64s(heap + 16 * index)[0], int64s(heap + 16 * index)[1] = priority, order


@helper
def push(context: int, priority: int, node: int, newest_first: bool) -> None:
    c = int64s(context)
    links, heap = uint32s(c[at.LINKS]), c[at.HEAP]
    run = int64s(c[at.OPEN_RUNS] + 16 * (priority & (at.RUN_SLOTS - 1)))
    if run[0] == priority:
        # `run[1]` is the run's last node, or with `newest_first` its first, which leaves after all the others.
        links[node], links[run[1]] = links[run[1]], node
        if not newest_first:
            run[1] = node
        return
    run[0], run[1], links[node] = priority, node, at.NO_NODE
    index, order = c[at.HEAP_SIZE], -node if newest_first else node
    c[at.HEAP_SIZE] += 1
    while index > 0 and not _before(heap, (index - 1) >> 1, priority, order):
        parent = int64s(heap + 16 * ((index - 1) >> 1))
        _put(heap, index, parent[0], parent[1])
        index = (index - 1) >> 1
    _put(heap, index, priority, order)


@helper
def pop(context: int, newest_first: bool) -> int:
    c = int64s(context)
    links, heap = uint32s(c[at.LINKS]), c[at.HEAP]
    top = int64s(heap)
    node = abs(top[1])
    following = int(links[node])
    if following != at.NO_NODE:
        if newest_first:
            links[node] = links[following]
            return following
        top[1] = following
        return int(node)
    run = int64s(c[at.OPEN_RUNS] + 16 * (top[0] & (at.RUN_SLOTS - 1)))
    if run[1] == node:
        run[0] = -1
    c[at.HEAP_SIZE] -= 1
    size, index = c[at.HEAP_SIZE], 0
    priority, order = top[2 * size], top[2 * size + 1]
    while 2 * index + 1 < size:
        child = 2 * index + 1
        if child + 1 < size and _before(heap, child + 1, top[2 * child], top[2 * child + 1]):
            child += 1
        if not _before(heap, child, priority, order):
            break
        _put(heap, index, top[2 * child], top[2 * child + 1])
        index = child
    _put(heap, index, priority, order)
    return int(node)
