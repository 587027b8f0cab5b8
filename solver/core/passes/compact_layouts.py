"""The pass that keeps values in their compact layouts, for as long as the operations on them allow.

A set of cells may be bits, and a short list a tuple. Inference converts each to the general form wherever it is used,
and this pass removes the conversions that it can. Loops over tuples are unrolled, so their items can stay in registers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import cast

from solver.core import tree
from solver.core.tree import Bind, Clause, Draw, For, Node, Rule, fresh
from solver.core.typed import (
    Binding,
    Choice,
    Convert,
    Failure,
    Field,
    Gather,
    Literal,
    Pack,
    Primitive,
    Steps,
    Typed,
    Use,
    Variable,
)
from solver.core.types import CELL, CELL_BITS, INT, NEVER, SET_OF_CELLS, Type, list_of, tuple_of

LONGEST_UNROLLED = 4
_TAKES_ANY_LAYOUT = ("length", "truth", "!truth", "equal", "!equal")
_ONLY_READS_A_LIST = ("item", "all_different", "count", "index", "sum", "least", "greatest")


def keep_layouts(root: Node) -> Node:
    layouts: dict[str, Type] = {}  # of the locals that hold a compact value

    def visit(node: Node) -> Node:
        match node:
            case Variable(whole, name) if layouts.get(name, whole) != whole:
                return Convert(whole, Variable(layouts[name], name))
            case Bind(name, value) | Binding(_, name, value):
                value = cast(Typed, visit(value))
                layouts[name] = (value := _compact(value) or value).type
                rest = {"body": visit(node.body)} if isinstance(node, Binding) else {}
                return replace(node, value=value, **rest)  # type: ignore[arg-type]
            case Rule(draw=Draw() as draw):  # whose locals the rest of the rule uses
                clauses, drawn, steps = map(visit_clauses, (node.clauses, draw.clauses, draw.steps))
                rule = tree.rebuilt(replace(node, clauses=(), draw=replace(draw, clauses=(), steps=())), visit)
                return replace(rule, clauses=clauses, draw=replace(cast(Draw, rule.draw), clauses=drawn, steps=steps))
            case Gather() | Steps() | Rule():
                before = {"start": visit(node.start)} if isinstance(node, Steps) else {}
                clauses = visit_clauses(node.clauses)
                bare = replace(node, clauses=(), **dict.fromkeys(before, _NOTHING))  # type: ignore[arg-type]
                return _compactly(replace(tree.rebuilt(bare, visit), clauses=clauses, **before))  # type: ignore[arg-type]
        return _compactly(tree.rebuilt(node, visit))

    def visit_clauses(clauses: Sequence[Clause]) -> tuple[Clause, ...]:
        return tuple(each for clause in clauses for each in visit_clause(clause))

    def visit_clause(clause: Clause) -> Iterator[Clause]:
        match visited := cast(Clause, visit(clause)):
            case For(str(name), Primitive(_, "product_of", [lists, Literal(_, 1)])) if pools := _short_tuple(lists):
                yield from _nested_loops(name, pools)
                layouts[name] = tuple_of(*(each.parts[0] for each in pools.type.parts))
            case For(str(name), Typed() as items):
                layouts.pop(name, None)
                yield For(name, _written_out(items) or items)
            case _:
                yield visited

    return visit(root)


_NOTHING = Failure(NEVER, "")


def _compact(node: Node) -> Typed | None:
    """If the node converts a compact value to its general form, that compact value."""
    if isinstance(node, Convert):
        inner = node.value.type
        is_tuple = inner.kind == "tuple" and node.type.kind == "list" and {*inner.parts} == {*node.type.parts}
        return node.value if is_tuple or (node.type, inner) == (SET_OF_CELLS, CELL_BITS) else None
    return None


def _bits(node: Node) -> Typed | None:
    return found if (found := _compact(node)) and found.type == CELL_BITS else None


def _short_tuple(node: Node) -> Typed | None:
    found = _compact(node)
    return found if found and found.type.kind == "tuple" and len(found.type.parts) <= LONGEST_UNROLLED else None


def _is_stored(value: Typed) -> bool:
    return isinstance(value, Variable) or (isinstance(value, Field) and _is_stored(value.value))


def _compactly(node: Node) -> Node:
    match node:
        case Convert(whole, value) if (inner := _compact(value)) and inner.type == whole:
            return inner
        case Choice(whole, test, then, otherwise) if (one := _bits(then)) and (other := _bits(otherwise)):
            return Convert(whole, Choice(CELL_BITS, test, one, other))
        case Primitive(_, "is_in" | "!is_in", [cell, members]) if cell.type == CELL and (bits := _bits(members)):
            return replace(node, arguments=(cell, bits))
        case Primitive(whole, "with_member" | "without_member" as change, [members, cell]) if cell.type == CELL:
            bits = _bits(members)
            return Convert(whole, Primitive(CELL_BITS, change, (bits, cell))) if bits else node
        case Primitive(_, function, arguments) if function in _TAKES_ANY_LAYOUT:
            return replace(node, arguments=tuple(_compact(each) or each for each in arguments))
        case Primitive(_, function, [items, *others]) if function in _ONLY_READS_A_LIST:
            if (inner := _short_tuple(items)) and _is_stored(inner):
                return replace(node, arguments=(Primitive(items.type, "view_of", (inner,)), *others))
        case Gather(whole, "list", [For(str(name), items)], item) if inner := _short_tuple(items):
            return Convert(whole, _unrolled(name, inner, item))
    return node


def _unrolled(name: str, items: Typed, item: Typed) -> Typed:
    held = Variable(items.type, fresh())
    # Each is a comprehension of one item, so that an off-board read in it is still an error.
    parts = [
        Gather(item.type, "next", (Bind(name, Field(its, held, at)),), item, _NOTHING)
        for at, its in enumerate(items.type.parts)
    ]
    whole = tuple_of(*(each.type for each in parts))
    return Binding(whole, held.name, items, Pack(whole, tuple(parts)))


def _nested_loops(name: str, pools: Typed) -> Sequence[Clause]:
    held = Variable(pools.type, fresh("pools"))
    picks = [Variable(each.parts[0], fresh()) for each in pools.type.parts]
    loops = [For(pick.name, Field(pools.type.parts[at], held, at)) for at, pick in enumerate(picks)]
    return [Bind(held.name, pools), *loops, Bind(name, Pack(tuple_of(*(each.type for each in picks)), tuple(picks)))]


def _written_out(items: Typed) -> Pack | None:
    """The items of a short `range`, or of its pairs from `combinations`, as constants."""
    match items:
        case Use(_, definition, ()) if not definition.reads_state:
            return _written_out(definition.body)
        case Primitive(_, "range", [Literal(_, count)]) if 0 < count <= LONGEST_UNROLLED:
            return Pack(list_of(INT), tuple(Literal(INT, each) for each in range(count)))
        case Primitive(whole, "couples", [inner]) if (numbers := _written_out(inner)) and numbers.items[1:]:
            return Pack(whole, tuple(Pack(whole.parts[0], each) for each in combinations(numbers.items, 2)))
    return None
