"""The pass that tabulates sums such as `sum(far(c, tiles[c]) for c in board.cells)`.

Each term of such a sum depends only on a place and on the integer that the state has there, so it is kept.
"""

from dataclasses import replace

from solver.core import tree, typed
from solver.core.tree import Bind, For, Node, Test, fresh
from solver.core.typed import Binding, Convert, Definition, Gather, Literal, Primitive, Typed, Variable
from solver.core.types import CELL, INT, NULL, tuple_of


def tabulate(node: Node) -> Node:
    match new := tree.rebuilt(node, tabulate):
        case Gather(how="sum", clauses=[For(str(name), Typed() as items), *others]):
            return _tabulated(new, name, items, _term(others, new.item)) or new
    return new


def _term(clauses: list[tree.Clause], item: Typed) -> Typed | None:
    for clause in reversed(clauses):
        match clause:
            case Test(Typed() as condition):
                item = typed.Choice(INT, condition, item, Literal(INT, 0))
            case Bind(name, Typed() as value):
                item = Binding(INT, name, value, item)
            case _:
                return None
    return item


def _tabulated(whole: Gather, name: str, items: Typed, term: Typed | None) -> Typed | None:
    place, value = Variable(INT, fresh("place")), Variable(INT, fresh("value"))
    holders: list[Typed] = []

    def without_reads(node: Node) -> Node:
        match node:
            case Primitive(of, "item", [holder, Variable(_, key) | Convert(_, Variable(_, key))]) if key == name:
                if of == INT and _state_place(holder) is not None:
                    holders.append(holder)
                    return value
        return tree.rebuilt(node, without_reads)

    match items:
        case Primitive(_, "enumerate", [holder, Literal(_, 0)]) if holder.type.parts == (INT,):
            values, each = holder, typed.Pack(tuple_of(INT, INT), (place, value))
        case _ if term and (term := without_reads(term)) and len({*map(_state_place, holders)}) == 1:  # type: ignore[assignment]
            if holders[0].type.kind == "board" and is_every_cell(items):
                values, each = Primitive(NULL, "values_on", (holders[0], items)), Primitive(CELL, "item", (items, place))  # type: ignore[assignment]
            elif holders[0].type.kind == "list" and isinstance(items, Primitive) and items.function == "range":
                if len(items.arguments) > 1:
                    return None
                values, each = Primitive(NULL, "leading", (holders[0], *items.arguments)), place  # type: ignore[assignment]
            else:
                return None
        case _:
            return None
    if term is None or not _is_fixed(body := Binding(INT, name, each, term), {place.name, value.name}):
        return None
    function = Definition("term", body, "call", ((place.name, INT), (value.name, INT)), is_strict=True)
    table = typed.Use(NULL, Definition("terms", Primitive(typed.TERMS, "new_terms"), "case"))
    return replace(Primitive(INT, "tabulated_sum", (table, values, typed.Reference(NULL, function))), site=whole.site)


def is_every_cell(items: Typed) -> bool:
    """Whether it is all the cells of some board, in order."""
    match items:
        case typed.Use(_, Definition(body=body, lifetime="run" | "case")):
            return is_every_cell(body)
        case Convert(whole, board):
            return board.type.kind == "board" and whole.parts == (CELL,)
    return isinstance(items, Primitive) and items.function == "cells"


def _state_place(holder: Typed) -> int | None:
    match holder:
        case typed.Field(_, Variable(_, typed.STATE), place):
            return place
    return None


def _is_fixed(body: Typed, parameters: set[str]) -> bool:
    """Whether it depends on nothing but these, and on what stays the same through a case."""
    bound, used = set(parameters), set()
    for node in tree.walk(body):
        match node:
            case Variable(_, name):
                used.add(name)
            case Binding(_, name) | typed.Cases(_, name) | typed.Steps(_, name) | Bind(name) | For(str(name)):
                bound.add(name)
            case typed.Use(_, definition) if definition.reads_state or definition.is_rebound:
                return False
    return used <= bound
