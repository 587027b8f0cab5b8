"""Reading the signatures in the table of operations, and fitting a call's types to them.

    enumerate(items: items[T], start: int = 0) -> stream[tuple[int, T]]

A parameter takes what Python would: `int` takes a boolean (`integer` does not), `real` any number, `text` a char or a
direction, `list[T]` a tuple, and `items[T]` whatever a loop can go through. `number` is an integer or a real, and stays
which it is; `inexact` is the same, if it may be a real. `way` is a direction or its name, `pair` a cell or two
integers, and `char!` a text that must turn out to have one letter. `any` is passed as it is. A capital stands for the
least type that holds all that it meets. A `stream` is a list that a loop need not make.
"""

import re
from ast import literal_eval
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from solver.core import types
from solver.core.types import NEVER, Type, item_of, join, join_all
from solver.values.base import Value

REQUIRED: Value = object()
_TEXTS = ("char", "text", "direction")
# What each takes, and what it is converted to.
_SCALARS = {
    "int": (("int", "bool"), types.INT),
    "integer": (("int",), types.INT),
    "real": (("int", "bool", "real"), types.REAL),
    "number": (("int", "real"), join(types.INT, types.REAL)),
    "inexact": (("real",), join(types.INT, types.REAL)),
    "text": (_TEXTS, types.TEXT),
    "char!": (("char", "text"), types.CHAR),
    "way": (_TEXTS, types.DIRECTION),
}
_ONLY = {"cell": ("cell",), "set": ("set",), "sequence": ("list", "tuple", "cell")}
_INT = Type("int")


class Parameter(NamedTuple):
    name: str | None
    pattern: Type
    default: Value


class Signature(NamedTuple):
    function: str
    parameters: tuple[Parameter, ...]
    result: Type
    may_leave_board: bool

    def arranged(self, count: int, keywords: Sequence[str]) -> list[int | None] | None:
        """For each parameter, the index of its argument, or None for its default. None if the call does not fit."""
        placed = count - len(keywords)
        named = {name: placed + at for at, name in enumerate(keywords)}
        found = [at if at < placed else named.pop(each.name or "", None) for at, each in enumerate(self.parameters)]
        is_short = any(at is None and each.default is REQUIRED for at, each in zip(found, self.parameters, strict=True))
        return None if named or is_short or placed > len(self.parameters) else found

    def fitted(self, given: Sequence[Type]) -> tuple[list[Type], Type] | None:
        """The types to convert the arguments to, and the result's type; None if the arguments do not fit."""
        bound: dict[str, Type] = {}
        pairs = [(each.pattern, actual) for each, actual in zip(self.parameters, given, strict=True)]
        if not all(_fits(pattern, actual, bound, False) for pattern, actual in pairs):
            return None
        if self.result.kind == "either" and self.result.parts[0].kind == "T":
            bound["T"] = _filled(self.result, NEVER, bound)
        return [_filled(pattern, actual, bound) for pattern, actual in pairs], _filled(self.result, NEVER, bound)


def is_open(pattern: Type) -> bool:
    """Whether it takes a value of any type."""
    return pattern.kind == "any" or len(pattern.kind) == 1


@cache
def read(text: str) -> Signature:
    """Parses a signature."""
    head, _, result = text.partition(" -> ")
    function, _, inside = head.removesuffix(")").partition("(")
    parameters = []
    for part in _split(inside):
        name, pattern, default = re.fullmatch(r"(?:(\w+): )?(.+?)(?: = (.+))?", part).groups()  # type: ignore[union-attr]
        parameters.append(Parameter(name, _pattern(pattern), literal_eval(default) if default else REQUIRED))
    plain = result.removesuffix(" or off board")
    return Signature(function, tuple(parameters), _pattern(plain or "never"), plain != result)


def _split(text: str, at: str = ", ") -> list[str]:
    if not text:
        return []
    parts: list[str] = []
    for piece in text.split(at):
        if parts and parts[-1].count("[") > parts[-1].count("]"):
            parts[-1] += at + piece
        else:
            parts.append(piece)
    return parts


def _pattern(text: str) -> Type:
    if len(choices := _split(text, " | ")) > 1:
        return Type("either", tuple(map(_pattern, choices)))
    text, *only = _split(text, " and ") or [""]
    kind, _, inside = text.partition("[")
    if len(kind) > 1 and kind[0].isupper():
        return Type("object", label=kind)
    return Type(kind, tuple(map(_pattern, _split(inside[:-1]))), only[0] if only else None)


def _fits(pattern: Type, actual: Type, bound: dict[str, Type], is_inside: bool) -> bool:
    def all_fit(patterns: Sequence[Type], actuals: Sequence[Type]) -> bool:
        return all(_fits(one, other, bound, True) for one, other in zip(patterns, actuals, strict=True))

    kind, parts = pattern.kind, pattern.parts
    if is_open(pattern):
        if kind != "any":
            bound[kind] = join(bound.get(kind, NEVER), actual)
        return True
    if actual == types.UNKNOWN:
        bound.update(dict.fromkeys(re.findall(r"\b[A-Z]\b", str(pattern)), actual))
        return True
    if actual.kind in ("union", "never"):
        if kind == "inexact":
            return types.REAL in actual.parts
        # Converting an item to a simple type fails at run time if it is some other variant, as Python would.
        enough = any if actual.parts and (kind in _SCALARS or kind == "pair") else all
        return is_inside and enough(_fits(pattern, each, bound, True) for each in actual.parts)
    if kind in _SCALARS:
        return actual.kind in _SCALARS[kind][0]
    if kind == "pair" or (kind == "tuple" and parts):
        wanted = parts or (_INT, _INT)
        found = {"cell": (_INT, _INT), "tuple": actual.parts, "list": actual.parts * len(wanted)}.get(actual.kind, ())
        return len(found) == len(wanted) and all_fit(wanted, found)
    if kind in ("list", "items") and actual.kind == "tuple" and pattern.label != "cell" and parts[0].kind != "inexact":
        return all_fit(parts * len(actual.parts), actual.parts)
    if kind == "items":
        item = item_of(actual) if not pattern.label or actual.kind in _ONLY[str(pattern.label)] else None
        return item is not None and all_fit(parts, [item])
    return kind == actual.kind and pattern.label in (None, actual.label) and (not parts or all_fit(parts, actual.parts))


def _filled(pattern: Type, actual: Type, bound: dict[str, Type]) -> Type:
    kind = pattern.kind
    if len(kind) == 1:
        return bound.get(kind, NEVER)
    if kind in _SCALARS or kind == "pair":
        return types.POINT if kind == "pair" else _SCALARS[kind][1]
    if not pattern.parts:
        return actual if kind in ("any", "tuple") or pattern == Type("object") else pattern
    parts = tuple(_filled(part, NEVER, bound) for part in pattern.parts)
    return join_all(parts) if kind == "either" else Type("list" if kind in ("items", "stream") else kind, parts)
