"""Truth, equality, order and membership, and the algebra of sets."""

import ast
import operator
from collections.abc import Callable
from contextlib import suppress

from solver.core import operations
from solver.native.assembly import Code, Variable, Word
from solver.native.choices import listing
from solver.native.known import cell_index, key_index, keyed, known_has, members, position
from solver.native.lists import any_of, each_of, filtered, set_of
from solver.native.symbols import (
    WIDEST,
    Body,
    Each,
    Finite,
    Group,
    Keyed,
    Leap,
    Listing,
    Members,
    Number,
    Spot,
    Symbol,
    constant,
    holds_only,
    is_constant,
)
from solver.native.tables import (
    are_few,
    distinct,
    finite,
    length_of,
    look_up,
    number,
    only,
    pair,
    parts,
    tabulate,
)
from solver.native.unsupported import Unsupported
from solver.values.base import Value
from solver.values.boards import Board, Plane
from solver.values.grids import Grid

_PYTHON: dict[type, Callable[[Value, Value], Value]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


def truth(code: Code, symbol: Symbol) -> Word:
    match symbol:
        case Finite():
            return _tabulated(code, lambda value: bool(operations.truth(value)), symbol)
        case Number(word) | Listing(Number(word)):
            return word.differs(0)
        case Members():
            return any_of(code, symbol.each, lambda _: code.literal(1))
        case Group(tuple() | list() as items) | Keyed(tuple() as items):
            return code.literal(bool(items))
    return code.jump(code.fail)


def _tabulated(code: Code, test: Callable[..., Value], *operands: Symbol) -> Word:
    found = tabulate(code, test, *(finite(code, each) for each in operands))
    return look_up(code, found, list(map(bool, found.values)))


def compare(code: Code, how: ast.cmpop, a: Symbol, b: Symbol) -> Word:
    if not are_few(a, b):
        with suppress(Unsupported), code.draft():
            match how:
                case ast.Eq() | ast.NotEq():
                    return equal(code, a, b) ^ isinstance(how, ast.NotEq)
                case ast.Is() | ast.IsNot() if is_constant(b, type(None)):
                    return equal(code, a, b) ^ isinstance(how, ast.IsNot)
                case ast.In() | ast.NotIn():
                    return contains(code, b, a) ^ isinstance(how, ast.NotIn)
                case ast.Lt() | ast.LtE():
                    return less(code, a, b, isinstance(how, ast.LtE))
                case ast.Gt() | ast.GtE():
                    return less(code, b, a, isinstance(how, ast.GtE))
    return _tabulated(code, _PYTHON[type(how)], a, b)


def _family(symbol: Symbol) -> type:
    """The Python type of a symbol that is not Finite."""
    if isinstance(symbol, Keyed):
        return Board if isinstance(symbol.keys, Grid) else dict
    return int if isinstance(symbol, Number) else frozenset if isinstance(symbol, Members) else tuple


def equal(code: Code, a: Symbol, b: Symbol) -> Word:
    if are_few(a, b) or isinstance(a, Leap) or isinstance(b, Leap):
        return _tabulated(code, operator.eq, a, b)
    a, b = (b, a) if isinstance(a, Finite) else (a, b)
    if isinstance(a, Finite):
        values = distinct(a.values)[0]
        return position(code, values, a).equals(position(code, values, b))
    if not isinstance(b, Finite):
        return _same_contents(code, a, b) if _family(a) is _family(b) else code.literal(0)
    length = len(parts(code, a)) if isinstance(a, Spot | Group) else None
    family: Value = _family(a)
    fits = [isinstance(value, family) and (length is None or len(value) == length) for value in b.values]
    if isinstance(a, Number):
        fits = [fit and abs(value) <= WIDEST for fit, value in zip(fits, b.values, strict=True)]
    found = Variable(code, 0)
    if any(fits):
        with code.when(look_up(code, b, fits)):
            like = b.values[fits.index(True)]
            b = Finite(b.axes, [value if fit else like for value, fit in zip(b.values, fits, strict=True)])
            found.set(_same_contents(code, a, b))
    return found.get()


def _same_contents(code: Code, a: Symbol, b: Symbol) -> Word:
    if isinstance(a, Number):
        return a.word.equals(number(code, b).word)
    if isinstance(a, Members):
        return _is_subset(code, a, members(code, b)) & _is_subset(code, members(code, b), a)
    if isinstance(a, Keyed):
        if is_constant(b, dict) and set(other := finite(code, b).values[0]) == set(a.keys):  # type: ignore[arg-type]
            return _same_contents(code, a.values, constant(tuple(other[key] for key in a.keys)))  # type: ignore[union-attr]
        if (b := keyed(code, b)).keys != a.keys:
            raise Unsupported("it compares boards or dicts of different shapes")
        a, b = a.values, b.values
    found = Variable(code, 0)
    with code.block() as differ:
        if (length := length_of(a)) is not None and length == length_of(b):
            for left, right in zip(parts(code, a), parts(code, b), strict=True):
                code.jump_if(equal(code, left, right) ^ 1, differ)
        else:
            lefts, rights = listing(code, a), listing(code, b)
            code.jump_if(lefts.count.word.differs(rights.count.word), differ)
            with code.loop(lefts.count.word, lefts.count.most) as index:
                code.jump_if(equal(code, lefts.get(index), rights.get(index)) ^ 1, differ)
        found.set(1)
    return found.get()


def _is_subset(code: Code, a: Members, b: Members) -> Word:
    return any_of(code, a.each, lambda item: b.has(item) ^ 1) ^ 1


def less(code: Code, a: Symbol, b: Symbol, or_equal: bool = False) -> Word:
    if are_few(a, b) or holds_only(a, str):
        return _tabulated(code, operator.le if or_equal else operator.lt, a, b)
    if isinstance(a, Members) or isinstance(b, Members):
        a, b = members(code, a), members(code, b)
        return _is_subset(code, a, b) & (1 if or_equal else _is_subset(code, b, a) ^ 1)
    if (length := length_of(a)) is None or length != length_of(b):
        left, right = number(code, a).word, number(code, b).word
        return left <= right if or_equal else left < right
    found = Variable(code, or_equal)
    with code.block() as decided:
        for first, second in zip(parts(code, a), parts(code, b), strict=True):
            with code.when(equal(code, first, second) ^ 1):
                found.set(less(code, first, second, or_equal))
                code.jump(decided)
    return found.get()


def contains(code: Code, items: Symbol, item: Symbol) -> Word:
    match items:
        case Members(has) | Listing(has=has) if has:
            return has(item)
        case Keyed(keys):
            return key_index(code, keys, item) >= 0
        case Finite((), [Plane() as board]):
            if board.grid.endless:
                pair(code, item)
            return code.literal(1) if board.grid.endless else cell_index(code, board.grid, item) >= 0
        case Finite():
            collections = only(code, items, lambda value: isinstance(value, tuple | frozenset | dict), "a collection")
            if any(isinstance(value, str) for value in items.values):
                raise Unsupported("it searches a text")
            return known_has(code, collections, item)
    return any_of(code, each_of(code, items), lambda other: equal(code, item, other))


def indexes_of(code: Code, items: Listing, wanted: Symbol) -> Each:
    indexes = each_of(code, Listing(items.count, lambda index: Number(index, 0, max(items.count.most - 1, 0))))
    return filtered(code, indexes, lambda index: equal(code, items.get(number(code, index).word), wanted))


def scanned_set(code: Code, each: Each) -> Members:
    """A set of a few items, which are compared one by one. `each` must be free to run again."""
    return Members(lambda item: any_of(code, each, lambda other: equal(code, item, other)), each)


def made_set(code: Code, items: Listing) -> Members:
    with suppress(Unsupported), code.draft():
        return set_of(code, each_of(code, items))
    return scanned_set(code, each_of(code, items))


def combine(code: Code, how: ast.operator, a: Members, b: Members) -> Members:
    """`|`, `&`, `-` and `^`. Nothing is made: the result asks its operands."""

    def both(first: Each, second: Each) -> Each:
        def each(body: Body) -> None:
            first(body)
            second(body)

        return each

    def without(kept: Members, dropped: Members) -> Each:
        return filtered(code, kept.each, lambda item: dropped.has(item) ^ 1)

    match how:
        case ast.BitOr():
            return Members(lambda item: a.has(item) | b.has(item), both(a.each, b.each))
        case ast.BitAnd():
            return Members(lambda item: a.has(item) & b.has(item), filtered(code, a.each, b.has), a.is_ordered)
        case ast.Sub():
            return Members(lambda item: a.has(item) & (b.has(item) ^ 1), without(a, b), a.is_ordered)
        case ast.BitXor():
            return Members(lambda item: a.has(item) ^ b.has(item), both(without(a, b), without(b, a)))
    raise Unsupported("sets have no such operator")
