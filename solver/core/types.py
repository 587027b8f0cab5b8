"""The types of values, and the least type that holds two others."""

from collections.abc import Collection, Hashable, Iterable
from functools import cache, reduce
from typing import NamedTuple

from solver.base.limits import tick
from solver.values.base import Exposed, Value, kind
from solver.values.boards import Board, Plane
from solver.values.dice import Die
from solver.values.directions import Direction, Stride
from solver.values.grids import Cell
from solver.values.records import Record


class Type(NamedTuple):
    """A type. `label` is a record's names of fields, an object's class, or which function this is."""

    kind: str
    parts: tuple["Type", ...] = ()
    label: Hashable = None

    def __str__(self) -> str:
        name = self.label if self.kind == "object" else self.kind
        return f"{name}[{', '.join(map(str, self.parts))}]" if self.parts else str(name)


class NoType(Exception):
    """No one type holds these values, so the rules cannot be compiled."""


NEVER = Type("never")  # of what always fails
UNKNOWN = Type("unknown")  # could be anything
NULL, BOOL, INT, CHAR, TEXT = map(Type, ("null", "bool", "int", "char", "text"))  # a char is a text of one letter
DIRECTION, STRIDE, CELL, PLANE = map(Type, ("direction", "stride", "cell", "plane"))
REAL = Type("real")
POINT = Type("point")  # a cell or a pair, as an operation takes it
LEXICON = Type("object", label="Lexicon")
SET_OF_CELLS = Type("set", (CELL,))
CELL_BITS = Type("cell bits", (CELL,))  # the same, as a state may keep it
DEEPEST = 12
_MOST_PARTS = 400
_LONGEST_TUPLE = 8
# A union has one type of each family, in this order.
_FAMILIES = {
    **{kind: kind for kind in ("null", "bool", "int", "real", "text", "direction", "stride", "cell", "list", "set")},
    **{kind: kind for kind in ("dict", "board", "plane", "die", "record", "object", "function")},
    "char": "text",
    "tuple": "list",
    "answer": "record",
    "slice": "function",
    "cell bits": "set",
}
_ORDER = list(_FAMILIES)
_SIMPLE: dict[type, Type] = {
    type(None): NULL,
    bool: BOOL,
    int: INT,
    float: REAL,
    Direction: DIRECTION,
    Stride: STRIDE,
    Plane: PLANE,
}


def list_of(item: Type) -> Type:
    return Type("list", (item,))


def tuple_of(*items: Type) -> Type:
    return Type("tuple", items)


def variants(of: Type) -> tuple[Type, ...]:
    """The types of which a union is one; for any other type, itself alone."""
    if of.kind == "union":
        return of.parts
    return () if of == NEVER else (of,)


def join_all(types: Iterable[Type]) -> Type:
    return reduce(join, types, NEVER)


def join(a: Type, b: Type) -> Type:
    """The least type that holds the values of both."""
    if a == b or b == NEVER:
        return a
    if UNKNOWN in (a, b):
        return UNKNOWN
    found = {_FAMILIES[each.kind]: each for each in variants(a)}
    for each in variants(b):
        family = _FAMILIES[each.kind]
        found[family] = _join_alike(found[family], each) if family in found else each
    parts = tuple(found[family] for family in sorted(found, key=_ORDER.index))
    return parts[0] if len(parts) == 1 else Type("union", parts)


def _join_alike(a: Type, b: Type) -> Type:
    if (a.kind, len(a.parts), a.label) == (b.kind, len(b.parts), b.label):
        return Type(a.kind, tuple(map(join, a.parts, b.parts)), a.label)
    family = _FAMILIES[a.kind]
    if family == "list":
        return list_of(join_all(a.parts + b.parts))
    if family == "set":
        return Type("set", (join_all(a.parts + b.parts),))
    if family in ("text", "object"):
        return TEXT if family == "text" else Type("object", label="object")
    raise NoType(f"a value may be either of two different {family}s")


def without_null(of: Type) -> Type:
    return join_all(each for each in variants(of) if each != NULL)


def item_of(of: Type) -> Type | None:
    """The type of the items that a loop over it gives, or None if it has no items."""
    if of.kind in ("list", "tuple", "set"):
        return join_all(of.parts)
    if of.kind == "dict":
        return of.parts[0]
    return {"text": CHAR, "char": CHAR, "direction": CHAR, "cell": INT, "board": CELL, "never": NEVER}.get(of.kind)


@cache
def _extent(of: Type) -> tuple[int, int]:
    inside = [_extent(part) for part in of.parts]
    return 1 + max((depth for depth, _ in inside), default=0), 1 + sum(size for _, size in inside)


def bounded(of: Type) -> Type:
    """Gives the type back, or raises `NoType` if it is so large that it is probably growing without end."""
    depth, size = _extent(of)
    if depth > DEEPEST or size > _MOST_PARTS:
        raise NoType("values are nested too deeply, or their nesting grows with each move")
    return of


@cache
def holds(of: Type, *kinds: str) -> bool:
    """Whether it, or any part of it, is of one of these kinds."""
    return of.kind in kinds or any(holds(part, *kinds) for part in of.parts)


def display_of(items: Collection[Type], longest_alike: int) -> Type:
    """The type of a written list. A short one, or one that mixes types, is a tuple with the type of each item."""
    if 0 < len(items) <= longest_alike:
        return bounded(tuple_of(*items))
    if 1 < len(items) <= _LONGEST_TUPLE and len({_FAMILIES.get(each.kind) for each in items}) > 1:
        return bounded(tuple_of(*items))
    return bounded(list_of(join_all(items)))


def type_of(value: Value, depth: int = 0) -> Type:
    """A type that holds the value, and most other data for the same name: it says nothing of sizes."""
    if simple := _SIMPLE.get(type(value)):
        return simple
    if depth > DEEPEST:
        raise NoType("values are nested too deeply")
    if isinstance(value, str):
        return CHAR if depth and len(value) == 1 else TEXT
    if isinstance(value, Cell):
        return CELL
    if isinstance(value, tuple):
        if len(value) <= _LONGEST_TUPLE:
            return display_of([type_of(each, depth + 1) for each in value], 0)
        return list_of(_type_among(value, depth))
    if isinstance(value, frozenset):
        return Type("set", (_type_among(value, depth),))
    if isinstance(value, dict):
        return Type("dict", (_type_among(value, depth), _type_among(value.values(), depth)))
    if isinstance(value, Board):
        return Type("board", (CHAR if isinstance(value.values, str) else _type_among(value.values, depth),))
    if isinstance(value, Die):
        return Type("die", (_type_among(value.faces, depth),))
    if type(value) is Record:
        fields = value._items(full=True)
        return Type("record", tuple(type_of(each, depth + 1) for each in fields.values()), tuple(fields))
    if not isinstance(value, Exposed):
        raise NoType(f"{kind(value)} cannot be passed to compiled code")
    return Type("object", label=type(value).__name__)


def _type_among(values: Collection[Value], depth: int) -> Type:
    tick()
    classes = set(map(type, values))
    if classes <= _SIMPLE.keys():
        return join_all(_SIMPLE[each] for each in classes)
    if classes == {str}:
        return CHAR if set(map(len, values)) == {1} else TEXT
    return join_all(dict.fromkeys(type_of(each, depth + 1) for each in values))
