"""BFS, Dijkstra, A* and IDA* over packed states, in the same order as `engines.search`.

Each does about `budget` states of work and returns a status, so that Python can show progress, keep to the
limits, take Ctrl-C and make room.
"""

from solver.native.kernels import context as at
from solver.native.kernels.primitives import call, int64s, uint32s
from solver.native.kernels.queue import pop, push
from solver.native.kernels.table import copy, enter, same, slot_of, warm, warm_node


def breadth_first(context: int, budget: int) -> int:
    if not enter(context, budget):
        return at.PAUSED
    c = int64s(context)
    parameters, moves, goal, words, out = c[at.PARAMETERS], c[at.MOVES], c[at.GOAL], c[at.WORDS], c[at.OUT]
    table, kind, bits, nodes = c[at.TABLE], c[at.TABLE_KIND], c[at.TABLE_BITS], c[at.NODES]
    parents, room, size = c[at.PARENTS], c[at.ROOM] - c[at.MOST_MOVES], 8 * (words + 1)
    count, node, status, last = c[at.COUNT], c[at.VISITED], at.PAUSED, c[at.VISITED] + budget
    while node < last and status == at.PAUSED:
        if node == count or count > room:
            status = at.FINISHED if node == count else at.FULL
            break
        if node == c[at.LAYER_END]:
            c[at.DEPTH], c[at.LAYER_START], c[at.LAYER_END] = c[at.DEPTH] + 1, node, count
        # Successors are gathered from several states, so that their waits for memory overlap.
        gathered, end, expands = 0, min(last, c[at.LAYER_END]), c[at.DEPTH] < c[at.WITHIN]
        while node < end and gathered < at.BATCH:
            state = nodes + 8 * words * node
            verdict = call(goal, parameters, state, 0) if goal else 0
            made = call(moves, parameters, state, out + size * gathered) if expands and verdict == 0 else 0
            if verdict or made < 0:
                status = at.FOUND if verdict > 0 else at.GOAL_FAILED if verdict else at.MOVES_FAILED
                break
            for move in range(gathered, gathered + made):
                int64s(out + size * move)[words] = node  # in place of the cost, which is 1
            gathered += made
            node += 1
        if kind == at.MARKED:
            for move in range(gathered):
                # With no branch on whether it is new, which no processor could predict.
                packed = int64s(out)[2 * move]
                marks = int64s(table)[packed >> 6]
                int64s(table)[packed >> 6] = marks | 1 << (packed & 63)
                int64s(nodes)[count], uint32s(parents)[count] = packed, int64s(out)[2 * move + 1]
                count += ~marks >> (packed & 63) & 1
            continue
        if kind == at.HASHED:
            for move in range(gathered):
                warm(table, bits, out + size * move, words)
            for move in range(gathered):
                warm_node(table, bits, nodes, out + size * move, words)
        for move in range(gathered):
            key = out + size * move
            slot = uint32s(slot_of(table, kind, bits, nodes, words, key, words))
            if slot[0] == 0:
                copy(key, nodes + 8 * words * count, words)
                uint32s(parents)[count] = int64s(key)[words]
                count += 1
                slot[0] = count
    c[at.COUNT], c[at.ENTERED], c[at.CURRENT], c[at.VISITED] = count, count, node, node + (status == at.FOUND)
    return status


def best_first(context: int, budget: int) -> int:
    """A cheaper way to a state makes a new node, and marks the old one."""
    if not enter(context, budget):
        return at.PAUSED
    c = int64s(context)
    parameters, moves, goal, estimate = c[at.PARAMETERS], c[at.MOVES], c[at.GOAL], c[at.ESTIMATE]
    table, kind, bits, nodes = c[at.TABLE], c[at.TABLE_KIND], c[at.TABLE_BITS], c[at.NODES]
    words, out, within, size = c[at.WORDS], c[at.OUT], c[at.WITHIN], 8 * c[at.STRIDE]
    for _ in range(budget):
        for node in range(c[at.QUEUED], c[at.COUNT]):
            ahead = call(estimate, parameters, nodes + size * node, 0) if estimate else 0
            if ahead < 0:
                c[at.CURRENT] = node
                return at.ESTIMATE_FAILED
            push(context, int64s(nodes + size * node)[words] + ahead, node, estimate != 0)
        count = c[at.QUEUED] = c[at.COUNT]
        if c[at.HEAP_SIZE] == 0 or int64s(c[at.HEAP])[0] > within:
            return at.FINISHED
        c[at.BOUND] = int64s(c[at.HEAP])[0]
        if count + c[at.MOST_MOVES] > c[at.ROOM]:
            return at.FULL
        node = c[at.CURRENT] = pop(context, estimate != 0)
        state = nodes + size * node
        cost = int64s(state)[words]
        if cost < 0:
            continue
        c[at.VISITED] += 1
        c[at.DEPTH] = cost
        verdict = call(goal, parameters, state, 0) if goal else 0
        if verdict:
            return at.FOUND if verdict > 0 else at.GOAL_FAILED
        made = call(moves, parameters, state, out)
        if made < 0:
            return at.MOVES_FAILED
        uint32s(c[at.LINKS])[node] = at.EXPANDED
        c[at.MADE] += made
        for move in range(made if kind == at.HASHED else 0):
            warm(table, bits, out + size * move, words)
        for move in range(made):
            key = out + size * move
            total = cost + int64s(key)[words]
            if total >= at.DEAREST:
                return at.MOVES_FAILED
            if total > within:
                continue
            slot = uint32s(slot_of(table, kind, bits, nodes, words + 1, key, words))
            if slot[0] != 0:
                old = int64s(nodes + size * (int(slot[0]) - 1))
                if old[words] <= total:
                    continue
                old[words] = ~old[words]
            copy(key, nodes + size * count, words)
            int64s(nodes + size * count)[words], uint32s(c[at.PARENTS])[count] = total, node
            count += 1
            slot[0] = count
        c[at.COUNT] = c[at.ENTERED] = count
    return at.PAUSED


def deepening(context: int, budget: int) -> int:
    """One pass of IDA*, out to PASS_BOUND, below each node of FRONTIER whose entry in BOUNDS allows it.

    STACK has a block of successors for each level, and FRAMES the state being tried there and its block's end.
    Level 1 is the frontier's node, and level 0 its parent.
    """
    c = int64s(context)
    parameters, moves, goal, estimate = c[at.PARAMETERS], c[at.MOVES], c[at.GOAL], c[at.ESTIMATE]
    words, bound, frames, bounds = c[at.WORDS], c[at.PASS_BOUND], int64s(c[at.FRAMES]), int64s(c[at.BOUNDS])
    size, level, root, visited = 8 * (words + 1), c[at.LEVEL], c[at.ROOT], c[at.VISITED]
    last_block, status = c[at.STACK_END] - size * c[at.MOST_MOVES], at.PAUSED
    for _ in range(budget):
        if level == 0:
            root += 1
            if root == c[at.FRONTIER_SIZE]:
                status = at.FINISHED
                break
            if bounds[root] > bound:
                continue
            node = int64s(c[at.FRONTIER])[root]
            parent = uint32s(c[at.PARENTS])[node]
            copy(c[at.NODES] + size * (node if parent == at.NO_NODE else int(parent)), c[at.STACK], words + 1)
            copy(c[at.NODES] + size * node, c[at.STACK] + size, words + 1)
            frames[0], frames[2], frames[3] = c[at.STACK], c[at.STACK], c[at.STACK] + 2 * size
            bounds[root] = int64s(c[at.STACK] + size)[words] + max(call(estimate, parameters, c[at.STACK] + size, 0), 0)
            if bounds[root] > bound:
                continue
            level, bounds[root] = 1, at.ENDLESS
        state = frames[2 * level] = frames[2 * level] + size
        block = frames[2 * level + 1]
        if state == block:
            level -= 1
            continue
        verdict = call(goal, parameters, state, 0)
        visited += 1
        if verdict or block > last_block or level == c[at.DEEPEST]:
            status = at.FULL if verdict == 0 else at.FOUND if verdict > 0 else at.GOAL_FAILED
            break
        made = call(moves, parameters, state, block)
        if made < 0:
            status = at.MOVES_FAILED
            break
        kept, beyond = block, bounds[root]
        for move in range(made):
            key = block + size * move
            cost = int64s(state)[words] + int64s(key)[words]
            ahead = call(estimate, parameters, key, 0)
            if ahead < 0 or cost >= at.DEAREST:
                frames[2 * level] = key if ahead < 0 else state
                c[at.LEVEL] = level
                return at.ESTIMATE_FAILED if ahead < 0 else at.MOVES_FAILED
            # Stepping straight back, or round a cycle of free moves, leads nowhere new.
            is_new, earlier = not same(frames[2 * level - 2], key, words), level
            while earlier > 0 and int64s(frames[2 * earlier])[words] == cost:
                is_new &= not same(frames[2 * earlier], key, words)
                earlier -= 1
            is_near = cost + ahead <= bound
            beyond = min(beyond, at.ENDLESS if is_near | (not is_new) else cost + ahead)
            copy(key, kept, words)
            int64s(kept)[words] = cost
            kept += size * (is_new & is_near)
        bounds[root] = beyond
        frames[2 * level + 2], frames[2 * level + 3] = block - size, kept
        level += kept != block
    c[at.LEVEL], c[at.ROOT], c[at.VISITED] = level, root, visited
    return status


def following(context: int, budget: int) -> int:
    """Takes the first move again and again, in the one node."""
    c = int64s(context)
    for _ in range(budget):
        if c[at.VISITED] == c[at.WITHIN]:
            return at.FINISHED
        verdict = call(c[at.GOAL], c[at.PARAMETERS], c[at.NODES], 0) if c[at.GOAL] else 0
        if verdict:
            return at.FINISHED if verdict > 0 else at.GOAL_FAILED
        made = call(c[at.MOVES], c[at.PARAMETERS], c[at.NODES], c[at.OUT])
        if made <= 0:
            return at.FINISHED if made == 0 else at.MOVES_FAILED
        copy(c[at.OUT], c[at.NODES], c[at.WORDS])
        c[at.VISITED] += 1
    return at.PAUSED


def edges(context: int, sources: int, count: int, found: int) -> int:
    """Writes (source, target, cost) for each move from the given nodes to a known one, and returns how many."""
    c = int64s(context)
    nodes, stride, words, written = c[at.NODES], c[at.STRIDE], c[at.WORDS], 0
    for index in range(count):
        node = int64s(sources)[index]
        for move in range(call(c[at.MOVES], c[at.PARAMETERS], nodes + 8 * stride * node, c[at.OUT])):
            key = c[at.OUT] + 8 * (words + 1) * move
            target = int(
                uint32s(slot_of(c[at.TABLE], c[at.TABLE_KIND], c[at.TABLE_BITS], nodes, stride, key, words))[0]
            )
            edge = int64s(found + 24 * written)
            edge[0], edge[1], edge[2] = node, target - 1, int64s(key)[words]
            written += target != 0
    return written


def apply(context: int, function: int, sources: int, count: int, found: int, words: int) -> int:
    """Writes the function's result, then its `words` of output, for each node. Returns how many did not fail."""
    c = int64s(context)
    for index in range(count):
        row = found + 8 * (words + 1) * index
        state = c[at.NODES] + 8 * c[at.STRIDE] * int64s(sources)[index]
        int64s(row)[0] = call(function, c[at.PARAMETERS], state, row + 8)
        if int64s(row)[0] < 0:
            return index
    return count
