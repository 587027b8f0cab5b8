"""Operators, indexing and attributes on values that are not known beforehand."""

import ast
from collections.abc import Sequence

from solver.language.attributes import attribute
from solver.native import arithmetic, geometry
from solver.native.assembly import Code
from solver.native.choices import listing
from solver.native.known import key_index, keyed, members
from solver.native.lists import backwards, item_at, joined, sliced
from solver.native.relations import combine
from solver.native.symbols import (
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
from solver.native.tables import length_of, number, parts, spot, tabulate
from solver.native.unsupported import Unsupported
from solver.values.boards import Board
from solver.values.directions import Direction
from solver.values.grids import Cell, Grid


def _has_cells(symbol: Symbol) -> bool:
    return isinstance(symbol, Spot) or (isinstance(symbol, Finite) and any(isinstance(v, Cell) for v in symbol.values))


def _is_list(symbol: Symbol) -> bool:
    return isinstance(symbol, Group | Listing) or (holds_only(symbol, tuple) and not _has_cells(symbol))


def binary(code: Code, how: ast.operator, a: Symbol, b: Symbol) -> Symbol:
    if _has_cells(a) and isinstance(how, ast.Add | ast.Sub):
        return geometry.moved(code, spot(code, a), b, backwards=isinstance(how, ast.Sub))
    if any(isinstance(each, Members) or holds_only(each, frozenset) for each in (a, b)):
        return combine(code, how, members(code, a), members(code, b))
    if isinstance(how, ast.Add) and _is_list(a) and _is_list(b):
        if not isinstance(a, Listing) and not isinstance(b, Listing) and None not in (length_of(a), length_of(b)):
            return Group([*parts(code, a), *parts(code, b)])
        return joined(code, [a, b])
    for direction, times in ((a, b), (b, a)):
        if isinstance(how, ast.Mult) and isinstance(direction, Finite) and holds_only(direction, Direction):
            return Leap(direction, number(code, times))
    return arithmetic.binary(code, how, number(code, a), number(code, b))


def unary(code: Code, how: ast.unaryop, operand: Symbol) -> Number:
    value = number(code, operand)
    if isinstance(how, ast.Invert):
        return arithmetic.bounded(value.word ^ -1, ~value.most, ~value.least)
    return arithmetic.negate(value) if isinstance(how, ast.USub) else Number(value.word, value.least, value.most)


def item(code: Code, container: Symbol, key: Symbol) -> Symbol:
    if isinstance(container, Keyed) or holds_only(container, (Board, dict)):
        found = keyed(code, container)
        index = key_index(code, found.keys, key)
        code.jump_if(index < 0, code.off if isinstance(found.keys, Grid) else code.fail)
        return found.values.get(index)
    if isinstance(container, Group | Spot) and isinstance(key, Finite) and is_constant(key, int):
        items = parts(code, container)
        return items[key.values[0]] if -len(items) <= key.values[0] < len(items) else code.jump(code.fail)
    found_items = listing(code, container)
    return found_items.get(item_at(code, found_items.count, key))


def section(code: Code, container: Symbol, ends: Sequence[Symbol]) -> Symbol:
    """`container[lower:upper:step]`."""
    if not (isinstance(container, Spot) or _is_list(container)):
        raise Unsupported("only a list is sliced in compiled code")
    known = [end.values[0] for end in ends if isinstance(end, Finite) and is_constant(end, (int, type(None)))]
    if isinstance(container, Group | Spot) and len(known) == 3 and known[2] != 0:
        return Group(parts(code, container)[slice(*known)])
    lower, upper, step = (None if is_constant(end, type(None)) else end for end in ends)
    if known == [None, None, -1]:
        return backwards(listing(code, container))
    if step is not None:
        raise Unsupported("a slice with a step is not compiled")
    return sliced(code, listing(code, container), lower, upper)


def attribute_of(code: Code, owner: Symbol, name: str) -> Symbol:
    if isinstance(owner, Spot) and name in ("x", "y"):
        return owner.x if name == "x" else owner.y
    is_geometry = name in ("cells", "rows", "columns", "width", "height", "directions")
    if isinstance(owner, Keyed) and isinstance(owner.keys, Grid) and is_geometry:
        return tabulate(code, attribute, constant(Board(owner.keys, ())), constant(name))
    raise Unsupported(f"`{name}` is compiled only where its owner can take few different values")
