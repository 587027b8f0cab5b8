"""The array of integers through which Python and the search kernels talk. This module needs no numba."""

(
    # The compiled rules. A function's address is 0 if the search does not use it.
    PARAMETERS, MOVES, GOAL, ESTIMATE, WORDS, MOST_MOVES, OUT,
    # The states found, in order: WORDS of key, then in a best-first search the cost, inverted once superseded.
    NODES, STRIDE, PARENTS, COUNT, ROOM,
    # The table from keys to nodes, and how many nodes have been entered in it.
    TABLE, TABLE_KIND, TABLE_BITS, ENTERED,
    # The search. CURRENT is the node that a status is about.
    WITHIN, VISITED, CURRENT, DEPTH, LAYER_START, LAYER_END,
    # The queue of a best-first search.
    LINKS, HEAP, HEAP_SIZE, OPEN_RUNS, QUEUED, BOUND, MADE,
    # Iterative deepening.
    FRONTIER, FRONTIER_SIZE, BOUNDS, PASS_BOUND, ROOT, LEVEL, DEEPEST, FRAMES, STACK, STACK_END,
    SIZE,
) = range(40)  # fmt: skip

HASHED, INDEXED, MARKED = range(3)  # slots with a tag; a node for each possible key; a bit for each
PAUSED, FINISHED, FOUND, FULL, GOAL_FAILED, MOVES_FAILED, ESTIMATE_FAILED = range(7)
NO_NODE = 0xFFFFFFFF
EXPANDED = 0xFFFFFFFE  # in LINKS
RUN_SLOTS = 1024
BATCH = 48  # successors
DEAREST = 1 << 60  # a cost or an estimate is less than this
ENDLESS = 1 << 61
