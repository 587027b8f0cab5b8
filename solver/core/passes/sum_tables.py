"""The pass that tabulates sums such as `sum(far(c, tiles[c]) for c in board.cells)`.

Each term of such a sum depends only on a place and on the integer that the state has there, so it is memoised.
"""

from typing import cast

from solver.core import tree, typed
from solver.core.tree import Bind, For, Node, Test, fresh
from solver.core.typed import Binding, Convert, Definition, Gather, Literal, Primitive, Typed, Variable
from solver.core.types import CELL, INT, NULL, tuple_of


def tabulate(node: Node) -> Node:
    """Replaces each such sum with a call of `tabulated_sum`."""
    match new := tree.rebuilt(node, tabulate):
        case Gather(how="sum", clauses=[For(str(name), Typed() as items), *others]):
            if term := _term(others, new.item):
                return _tabulated(name, items, term) or new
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


def _tabulated(name: str, items: Typed, term: Typed) -> Typed | None:
    place, value = Variable(INT, fresh("place")), Variable(INT, fresh("value"))
    holders: dict[int, Typed] = {}  # the state variables that the term reads at the loop's place

    def without_reads(node: Node) -> Node:
        match node:
            case Primitive(of, "item", [holder, Variable(_, key) | Convert(_, Variable(_, key))]) if key == name:
                if of == INT and (variable := _state_place(holder)) is not None:
                    holders[variable] = holder
                    return value
        return tree.rebuilt(node, without_reads)

    values: Typed
    each: Typed
    match items, cast(Typed, without_reads(term)), list(holders.values()):
        case Primitive(_, "enumerate", [holder, Literal(_, 0)]), term, [] if holder.type.parts == (INT,):
            values, each = holder, typed.Pack(tuple_of(INT, INT), (place, value))
        case Primitive(_, "range", [count]), term, [holder] if holder.type.kind == "list":
            values, each = Primitive(NULL, "leading", (holder, count)), place
        case _, term, [holder] if holder.type.kind == "board" and is_every_cell(items):
            values, each = Primitive(NULL, "values_on", (holder, items)), Primitive(CELL, "item", (items, place))
        case _:
            return None
    if not _is_fixed(body := Binding(INT, name, each, term), {place.name, value.name}):
        return None
    function = Definition("term", body, "call", ((place.name, INT), (value.name, INT)), is_strict=True)
    table = typed.Use(NULL, Definition("terms", Primitive(typed.TERMS, "new_terms"), "case"))
    return Primitive(INT, "tabulated_sum", (table, values, typed.Reference(NULL, function)))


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
    """Whether it depends only on the parameters and on values that stay the same through a case."""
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
