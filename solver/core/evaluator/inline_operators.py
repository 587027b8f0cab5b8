"""Where Python's own operation means the same as a row of the table, so that the evaluator can do without the call.

A shortcut takes the operands, and gives the tests under which it is safe and the code to run then.
"""

import ast
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from solver.core.evaluator.emitter import Emitter, compare, literal, method, pack
from solver.core.evaluator.integer_bounds import NARROW
from solver.core.memory_accounting import FEW, leaves
from solver.core.operations import PLAIN

WORD = 64  # bits


class Operand(NamedTuple):
    value: ast.expr  # may be read any number of times
    width: float | None  # as in `IntegerBounds`

    @property
    def is_narrow(self) -> bool:
        return self.width is not None and self.width <= NARROW


# With no tests, the code must read each operand once, in order.
Shortcut: TypeAlias = tuple[list[ast.expr], Callable[..., ast.expr]] | None


def has_type(code: Emitter, value: ast.expr, wanted: type | set[type] | frozenset[type]) -> ast.expr:
    return compare(code.call(type, value), ast.Is if isinstance(wanted, type) else ast.In, code.constant(wanted))


def _integer(code: Emitter, a: Operand) -> list[ast.expr]:
    return [has_type(code, a.value, int)] if a.width is None else []


def _narrow(code: Emitter, a: Operand) -> list[ast.expr]:
    return [] if a.is_narrow else [*_integer(code, a), compare(method(a.value, "bit_length"), ast.LtE, literal(NARROW))]


def is_word(code: Emitter, value: ast.expr) -> list[ast.expr]:
    """Tests that a value is an integer of at most `WORD` bits."""
    return [has_type(code, value, int), compare(method(value, "bit_length"), ast.LtE, literal(WORD))]


def _binary(operator: type[ast.operator]) -> Callable[..., ast.expr]:
    return lambda a, b: ast.BinOp(a, operator(), b)


def _add(code: Emitter, a: Operand, b: Operand) -> Shortcut:
    return _integer(code, a) if b.width is None else [], _binary(ast.Add)


def _multiply(code: Emitter, a: Operand, b: Operand) -> Shortcut:
    is_square = isinstance(a.value, ast.Name) and isinstance(b.value, ast.Name) and a.value.id == b.value.id
    return _narrow(code, a) + ([] if is_square else _narrow(code, b)), _binary(ast.Mult)


def _divide(code: Emitter, a: Operand, b: Operand) -> Shortcut:
    return [] if b.is_narrow else _narrow(code, a), _binary(ast.FloorDiv)  # only long division is slow


def _modulo(code: Emitter, a: Operand, b: Operand) -> Shortcut:
    return _integer(code, a) if b.is_narrow else _narrow(code, a), _binary(ast.Mod)


def _shift_left(code: Emitter, a: Operand, b: Operand) -> Shortcut:
    return [*_narrow(code, a), *_integer(code, b), compare(b.value, ast.LtE, literal(NARROW))], _binary(ast.LShift)


def _extreme(beats: type[ast.cmpop], code: Emitter, *operands: Operand) -> Shortcut:
    if len(operands) != 2:
        return None
    tests = _integer(code, operands[0]) or [literal(True)]
    return tests, lambda a, b: ast.IfExp(compare(b, beats, a), b, a)


def _leaves(code: Emitter, items: tuple[Operand, ...]) -> list[ast.expr]:
    unknown = [each.value for each in items if each.width is None and not isinstance(each.value, ast.Constant)]
    return [has_type(code, value, leaves) for value in unknown]


def _list(code: Emitter, *items: Operand) -> Shortcut:
    return (_leaves(code, items), lambda *values: pack(values)) if len(items) <= FEW else None


def _set(code: Emitter, *items: Operand) -> Shortcut:
    return (_leaves(code, items), lambda *values: code.call(frozenset, pack(values))) if len(items) <= FEW else None


def _listed(code: Emitter, *given: Operand) -> Shortcut:
    return ([has_type(code, given[0].value, tuple)], lambda items: items) if len(given) == 1 else None


def _text(code: Emitter, *given: Operand) -> Shortcut:
    if len(given) != 1:
        return None
    return [] if given[0].is_narrow else [has_type(code, given[0].value, str)], partial(code.call, str)


def _placed(code: Emitter, new: Operand, old: Operand) -> Shortcut:
    tests = [has_type(code, each.value, PLAIN) for each in (new, old) if new.width is None]
    return tests or [literal(True)], lambda value, _: value


def _cost(code: Emitter, a: Operand) -> Shortcut:
    return [has_type(code, a.value, int), compare(a.value, ast.GtE, literal(0))], lambda value: value


SHORTCUTS: dict[str, Callable[..., Shortcut]] = {
    "+": _add,
    "*": _multiply,
    "//": _divide,
    "%": _modulo,
    "<<": _shift_left,
    "min": partial(_extreme, ast.Lt),
    "max": partial(_extreme, ast.Gt),
    "list": _listed,
    "str": _text,
    "[,]": _list,
    "{,}": _set,
    "placed on": _placed,
    "cost of": _cost,
}
