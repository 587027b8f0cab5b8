"""The table of operations. To add a built-in, give it a row here, a C++ function in `native/runtime` and a test."""

from solver.core.table import functions, methods, operators, steps
from solver.core.table.rows import Operation
from solver.values.base import Value
from solver.values.directions import COMPASS, Direction

OPERATIONS: dict[str, Operation] = {
    row.name: row for part in (operators, functions, methods, steps) for row in part.ROWS
}
BUILTINS: dict[str, Value] = {
    **{row.name: row.run for row in functions.ROWS},
    **{str(way): way for way in Direction},
    "compass": COMPASS,
}
# Format 1 let files use these names first, so any file's definition of one hides it from the whole rulebook.
LATE_BUILTINS = frozenset({"prod", "gcd", "lcm", "reduce", "accumulate", "connected", "one_loop", "run_lengths"})
LATE_BUILTINS |= {"maze", "maze_walls"}
# A loop or an `in` takes these instead of the list, so that `for n in range(10**12)` can stop early.
STREAMS = {row.name: row.stream for row in functions.ROWS if row.stream}
# These read a comprehension only as far as they need to.
CONSUMERS = frozenset({"all", "any", "next", "sum"})
