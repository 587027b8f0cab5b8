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
# The built-ins of the first release. A stored rulebook may use any other name as one of its own.
FIRST_BUILTINS = frozenset(
    """abs all any chr dict divmod enumerate int len list max min next ord range reversed set sorted str sum zip
    product permutations combinations counter chunks all_different table error square hexagonal hexagon plane hex_layout
    direction die fold arrow_die folds lexicon word_list pattern crossings word_game word_position compass""".split()  # noqa: SIM905
).union(map(str, Direction))
# A loop or an `in` takes these instead of the list, so that `for n in range(10**12)` can stop early.
STREAMS = {row.name: row.stream for row in functions.ROWS if row.stream}
# These read a comprehension only as far as they need to.
CONSUMERS = frozenset({"all", "any", "next", "sum"})
