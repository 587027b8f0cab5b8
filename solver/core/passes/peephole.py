"""The pass that replaces common ways of writing things with operations that make no list or set on the way."""

from dataclasses import replace

from solver.core import tree
from solver.core.passes.compact_layouts import LONGEST_UNROLLED
from solver.core.tree import Node, Test, fresh
from solver.core.typed import (
    TRUE,
    Binding,
    Choice,
    Convert,
    Gather,
    Literal,
    Pack,
    Primitive,
    Typed,
    Use,
    Variable,
    choice,
    convert,
)
from solver.core.types import BOOL, INT

_PLAIN_KINDS = ("int", "char", "direction", "tuple")


def peephole(node: Node) -> Node:
    match new := tree.rebuilt(node, peephole):
        case Primitive(whole, "difference", [members, other]) if only := _only_member(other):
            return Primitive(whole, "without_member", (members, only))
        case Primitive(whole, "union_of", [members, other]) if only := _only_member(other):
            return Primitive(whole, "with_member", (members, convert(only, whole.parts[0])))
        case Primitive(_, "is_in" | "!is_in" as test, [wanted, Primitive(_, "union_of") as sets]):
            found = _in_any(wanted, _operands(sets))
            return Primitive(BOOL, "!truth", (found,)) if test[0] == "!" else found
        case Primitive(_, "is_in" | "!is_in" as test, [wanted, Primitive(_, "range", bounds)]):
            bounds = bounds if bounds[1:] else (Literal(INT, 0), *bounds, Literal(INT, 1))
            return Primitive(BOOL, test.replace("is_in", "in_range"), (wanted, *bounds))
        case Primitive(whole, "least" | "greatest" as pick, [Pack(_, [first, *others])]) if whole == INT:
            for each in others:
                first = Primitive(INT, pick, (first, each))
            return first
        case Gather(_, "sum", [*clauses, Test(Typed() as test)], Variable() | Literal() as item) if clauses:
            # The processor need not guess which items count.
            return replace(new, clauses=tuple(clauses), item=Choice(INT, test, item, Literal(INT, 0)))
        case Primitive(whole, "least" | "greatest" as pick, [Convert(_, members) as listed]) if (
            whole == INT and members.type.kind == "set"  # which is kept in order
        ):
            return Primitive(INT, "item", (listed, Literal(INT, 0 if pick == "least" else -1)))
        case tree.For(name, Use() as items) if written := _written_out(items):
            return tree.For(name, written)
    return new


def _written_out(items: Typed) -> Pack | None:
    """The few constants that a `let` lists, so that the compiler can unroll a loop over them."""
    match _defined(items):
        case Pack() as listed if listed.type == items.type and _is_few_constants(listed):
            return listed
        case Primitive(whole, "entries", [table]):
            match _defined(table):
                case Primitive(_, "dict_of", [Pack(_, pairs) as listed]) if listed.type == whole and _is_few_constants(
                    listed
                ):
                    keys = {key.value for pair in pairs if isinstance(key := next(tree.children(pair)), Literal)}
                    return listed if len(keys) == len(pairs) else None
    return None


def _defined(value: Typed) -> Typed:
    return _defined(value.definition.body) if isinstance(value, Use) and value.definition.lifetime == "run" else value


def _is_few_constants(listed: Pack) -> bool:
    parts = (part for item in listed.items for part in tree.walk(item))
    is_constant = all(isinstance(each, Literal | Pack) and each.type.kind in _PLAIN_KINDS for each in parts)
    return is_constant and 0 < len(listed.items) <= LONGEST_UNROLLED


def _only_member(members: Typed) -> Typed | None:
    match members.value if isinstance(members, Convert) else members:
        case Primitive(_, "set_of", [Pack(_, [only])]):
            return only
    return None


def _operands(sets: Typed) -> list[Typed]:
    if isinstance(sets, Primitive) and sets.function == "union_of":
        return [each for part in sets.arguments for each in _operands(part)]
    return [sets]


def _in_any(wanted: Typed, sets: list[Typed]) -> Typed:
    """Every set is still evaluated, in order, since one might fail."""
    held = [Variable(each.type, fresh()) for each in (wanted, *sets)]
    made: Typed = Primitive(BOOL, "is_in", (held[0], held[-1]))
    for each in reversed(held[1:-1]):
        made = choice(Primitive(BOOL, "is_in", (held[0], each)), TRUE, made)
    for variable, value in reversed(list(zip(held, (wanted, *sets), strict=True))):
        made = Binding(BOOL, variable.name, value, made)
    return made
