"""Which parts of a typed tree leave garbage in the scratch arena, and how a loop frees it."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from solver.core import tree, typed
from solver.core.types import INT, Type
from solver.engines.native.cpp_names import is_flat

# Of the operations on lists and the like, these are known not to allocate.
_ONLY_READ = frozenset(
    {"item", "length", "equal", "!equal", "is_in", "!is_in", "get_or", "distance", "count", "index", "find", "truth"}
    | {"!truth", "cell_at", "cells", "directions", "width", "height", "neighbors", "ray", "enumerate", "zip", "sum"}
    | {"view_of", "couples", "less", "less_or_equal", "greater", "greater_or_equal", "is", "!is"}
)
_SET_OF_INTEGERS = Type("set", (INT,))
_NO_LONGER_THAN_DATA = ("enumerate", "zip", "entries", "neighbors", "ray")


class Freeing(NamedTuple):
    """What frees a loop's garbage: a statement before the loop, and one after each turn. `{0}` is a fresh name."""

    before: str
    after_turn: str


def freeing_in(
    clauses: Sequence[tree.Clause], item: typed.Typed, builder: str = "", becomes_set: bool = False
) -> Freeing | None:
    """How to free the garbage of a loop, if it makes any. Its items are kept only if it has a `builder`."""
    loops = [each.items for each in clauses if isinstance(each, tree.For)]
    is_wasteful = any(map(may_allocate, clauses[1:])) or any(map(_makes_items, loops))
    may_outgrow_data = len(loops) > 1 or any(map(_is_counted_out, loops))
    has_mixed_garbage = not is_flat(item.type) and (is_wasteful or _allocates_more_than_itself(item))
    if builder and (has_mixed_garbage or (becomes_set and may_outgrow_data)):
        return Freeing(f"Compactor<{str(becomes_set).lower()}> {{0}}({builder});", f"{{0}}.end({builder});")
    if is_wasteful or may_allocate(item):
        return Freeing("Turn {0};", f"{{0}}.end({builder}.stamp());" if builder else "{0}.end();")
    return None


def freeing_in_move(clauses: Sequence[tree.Clause], kept: str) -> Freeing | None:
    """How to free what a move's rejected bindings leave. The clauses start with a loop; `kept` counts the rest."""
    loop, *rest = clauses
    assert isinstance(loop, tree.For)
    match loop.items:
        case typed.Pack() | typed.Primitive(_, "directions" | "neighbors"):
            return None  # too short to matter
    last_test = max((at for at, each in enumerate(rest) if isinstance(each, tree.Test)), default=-1)
    return Freeing("Turn {0};", f"{{0}}.end({kept});") if any(map(may_allocate, rest[: last_test + 1])) else None


def _makes_items(items: tree.Node) -> bool:
    return isinstance(items, typed.Primitive) and items.effect == "stream" and not is_flat(items.type.parts[0])


def _is_counted_out(items: tree.Node) -> bool:
    """Whether it is a stream that may be far longer than any list."""
    return (
        isinstance(items, typed.Primitive) and items.effect == "stream" and items.function not in _NO_LONGER_THAN_DATA
    )


def _allocates_more_than_itself(item: tree.Node) -> bool:
    match item:
        case typed.Pack(_, parts):
            return any(map(_allocates_more_than_itself, parts))
        case typed.Gather(_, "list", clauses, inner):
            return any(map(_allocates_more_than_itself, (*clauses, inner)))
        case tree.For(_, typed.Primitive(effect="stream") as items):
            return _makes_items(items) or _allocates_more_than_itself(items)
        case typed.Primitive(_, _, arguments):
            return any(map(may_allocate, arguments))
    return may_allocate(item)


def may_allocate(root: tree.Node) -> bool:
    """Whether it may leave garbage in the scratch arena."""
    for node in tree.walk(root):
        match node:
            case typed.Primitive(_, "isdisjoint" | "issubset" | "issuperset", [one, other]) if (
                one.type == other.type == _SET_OF_INTEGERS
            ):
                pass
            case typed.Primitive(of, function, arguments) if function not in _ONLY_READ:
                if not all(map(is_flat, (of, *(each.type for each in arguments)))):
                    return True
            case typed.Convert(of) | typed.Pack(of) | typed.Gather(of) | typed.Steps(of) if not is_flat(of):
                return True
            case typed.Callback() | tree.Enter():
                return True
            case typed.Use(of, definition) if definition.is_recursive:  # it frees its own garbage
                if not is_flat(of):
                    return True
            case typed.Use(_, definition) if definition.lifetime == "call":
                if definition not in _allocates:
                    _allocates[definition] = may_allocate(definition.body)
                if _allocates[definition]:
                    return True
    return False


_allocates: "WeakKeyDictionary[typed.Definition, bool]" = WeakKeyDictionary()
