"""Operators and displays, and the checks that moves make."""

import operator

from solver.core import operations as ops
from solver.core.memory_accounting import size_checked
from solver.core.table.rows import row

_SETS = "(set[T], set[T]) -> set[T]"
_REALS = "(real, real) -> real"
_BITS = ("(bool, bool) -> bool", "(int, int) -> int")

ROWS = (
    row(
        "+",
        ops.add,
        "add(int, int) -> int",
        f"add_reals{_REALS}",
        "step(cell, way) -> cell",
        "step(cell, stride) -> cell",
        "step(cell, pair) -> cell",
        "never(direction, direction)",
        "concatenate(text, text) -> text",
        "concatenate(list[T], list[T]) -> list[T]",
    ),
    row(
        "-",
        operator.sub,
        "subtract(int, int) -> int",
        f"subtract_reals{_REALS}",
        "step_back(cell, way) -> cell",
        "step_back(cell, stride) -> cell",
        "difference(set[T], set[U]) -> set[T]",
    ),
    row(
        "*",
        ops.multiply,
        "multiply(int, int) -> int",
        f"multiply_reals{_REALS}",
        *(f"times({both}) -> stride" for both in ("direction, int", "int, direction", "stride, int", "int, stride")),
        *(f"repeat({both}) -> text" for both in ("text, int", "int, text")),
        *(f"repeat({both}) -> list[T]" for both in ("list[T], int", "int, list[T]")),
    ),
    row("/", ops.divide_reals, "never(int, int)", f"divide_reals{_REALS}"),
    row("//", ops.divide, "divide(int, int) -> int"),
    row("%", ops.modulo, "modulo(int, int) -> int"),
    row("**", ops.power, "power(int, int) -> int", "power_of_real(real, int) -> real"),
    row("<<", ops.shift_left, "shift_left(int, int) -> int"),
    row(">>", operator.rshift, "shift_right(int, int) -> int"),
    row("&", operator.and_, *(f"bit_and{each}" for each in _BITS), f"intersection{_SETS}"),
    row(
        "|",
        operator.or_,
        *(f"bit_or{each}" for each in _BITS),
        f"union_of{_SETS}",
        "merge(dict[K, V], dict[K, V]) -> dict[K, V]",
    ),
    row("^", operator.xor, *(f"bit_xor{each}" for each in _BITS), f"symmetric_difference{_SETS}"),
    row(
        "-x",
        operator.neg,
        "negate(int) -> int",
        "negate_real(real) -> real",
        "opposite(direction) -> direction",
        "negate(stride) -> stride",
    ),
    row("+x", operator.pos, "same(int) -> int"),
    row("~x", operator.invert, "invert(int) -> int"),
    row("not", lambda value: not ops.truth(value), "!truth(any) -> bool"),
    row("==", operator.eq, "equal(any, any) -> bool"),
    row("!=", operator.ne, "!equal(any, any) -> bool"),
    row("<", operator.lt, "less(any, any) -> bool"),
    row("<=", operator.le, "less_or_equal(any, any) -> bool"),
    row(">", operator.gt, "greater(any, any) -> bool"),
    row(">=", operator.ge, "greater_or_equal(any, any) -> bool"),
    row("is", operator.is_, "is(any, any) -> bool"),
    row("is not", operator.is_not, "!is(any, any) -> bool"),
    *(
        row(
            name,
            run,
            *(f"{sign}is_in({both}) -> bool" for both in ("char, text", "text, text", "pair, board[T]", "pair, plane")),
            *(f"{sign}is_in(any, {holder}) -> bool" for holder in ("set[T]", "dict[K, V]", "tuple", "list[T]", "cell")),
            "python(any, object) -> bool",
        )
        for name, run, sign in (("in", lambda a, b: a in b, ""), ("not in", lambda a, b: a not in b, "!"))
    ),
    row(
        "[]",
        ops.item,
        "item(board[T], pair) -> T or off board",
        "item(list[T], int) -> T",
        "item(text, int) -> char",
        "item(cell, int) -> int",
        "item(dict[K, V], any) -> V",
        "item(die[T], way) -> T",
        "part(list[T], slice) -> list[T]",
        "part(text, slice) -> text",
        "part(items[T] and cell, slice) -> list[T]",
    ),
    row("::", slice, "slice(any, any, any) -> slice"),
    row("[,]", lambda *items: size_checked(items)),
    row("tuple of", lambda *items: items),  # what a phase carries. Each item keeps its own type.
    row("stream of", iter),  # a comprehension that is not made into a list. It never becomes a value.
    row(
        "copy of",  # for compiled code to change in place
        lambda container: container,
        "copy_of(board[T]) -> board[T]",
        "copy_of(list[T]) -> list[T]",
        "same(direction) -> direction",
        "copy_of(text) -> text",
        "same(T) -> T",
    ),
    row("{,}", lambda *items: frozenset(size_checked(items))),
    row("{:}", ops.dict_of),
    row("{**}", ops.merged),
    row("f''", ops.joined),
    row("f'{:}'", ops.formatted, "python(any, int, text) -> text"),
    row("cost of", ops.cost, "cost_of(int) -> int"),
    row("score of", ops.score, "same(int) -> int"),
    row("weight of", ops.weight, "cost_of(int) -> int"),
    row(
        "placed on",
        ops.placed,
        "on_board(cell, any) -> cell or off board",
        "on_board(pair, cell) -> cell or off board",
        "same(T, any) -> T",
    ),
)
