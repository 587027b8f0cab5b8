"""Operators, indexing and attributes on values that are not known beforehand."""

import ast
from collections.abc import Mapping, Sequence
from typing import Any

from solver.core.attributes import attribute
from solver.language.expressions import builtin_called
from solver.native import arithmetic, calls, geometry
from solver.native.assembly import Code
from solver.native.choices import listing
from solver.native.dicts import from_pairs, with_entry
from solver.native.known import key_index, keyed, members
from solver.native.lists import backwards, each_of, item_at, iterated, joined, sliced
from solver.native.relations import combine, scanned_set
from solver.native.rewrites import has_stars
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
    grid_of,
    holds_only,
    is_constant,
)
from solver.native.tables import finite, length_of, number, parts, spot, tabulate
from solver.native.unsupported import Unsupported
from solver.values.boards import Board
from solver.values.directions import Direction
from solver.values.grids import Grid


def _is_list(symbol: Symbol) -> bool:
    return isinstance(symbol, Group | Listing) or (holds_only(symbol, tuple) and not grid_of(symbol))


def binary(code: Code, how: ast.operator, a: Symbol, b: Symbol) -> Symbol:
    if grid_of(a) and isinstance(how, ast.Add | ast.Sub):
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


def apply(code: Code, template: ast.expr, symbols: Mapping[str, Symbol]) -> Symbol:
    """The one operation of a stencil, on the symbols of its operands."""

    def symbol(node: Any) -> Symbol:
        return symbols[node.id] if node else constant(None)

    match template:
        case ast.BinOp(left, how, right):
            return binary(code, how, symbol(left), symbol(right))
        case ast.UnaryOp(how, operand):
            return unary(code, how, symbol(operand))
        case ast.Subscript(container, ast.Slice(lower, upper, step)):
            return section(code, symbol(container), [symbol(end) for end in (lower, upper, step)])
        case ast.Subscript(container, key):
            return item(code, symbol(container), symbol(key))
        case ast.Attribute(owner, name):
            return attribute_of(code, symbol(owner), name)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            pieces = [symbol(i.value) if isinstance(i, ast.Starred) else Group([symbol(i)]) for i in items]
            found = joined(code, pieces) if has_stars(items) else Group(list(map(symbol, items)))
            return scanned_set(code, each_of(code, found)) if isinstance(template, ast.Set) else found
        case ast.Dict([None, *keys], [base, *values]) if all(keys):
            merged = symbol(base)
            for new_key, value in zip(keys, values, strict=True):
                merged = with_entry(code, merged, symbol(new_key), symbol(value))
            return merged if keys else from_pairs(code, keyed(code, merged))
        case ast.Dict(keys, values) if all(key and is_constant(symbol(key)) for key in keys):
            entries = {finite(code, symbol(k)).values[0]: symbol(v) for k, v in zip(keys, values, strict=True)}
            return Keyed(tuple(entries), iterated(code, Group(list(entries.values()))))
        case ast.Call(function, given, []):
            arguments: list[Symbol] = []
            for each in given:
                arguments += parts(code, symbol(each.value)) if isinstance(each, ast.Starred) else [symbol(each)]
            if isinstance(function, ast.Attribute):
                return calls.method(code, symbol(function.value), function.attr, arguments)
            if called := builtin_called(template):
                return calls.builtin(code, called, arguments)
    raise Unsupported("it is compiled only where its parts can take few different values")
