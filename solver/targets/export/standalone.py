"""Typing for a program that has no Python to turn to."""

from collections.abc import Sequence

from solver.core import types
from solver.core.tree import Node
from solver.core.typed import Callback, Literal, Primitive, Typed, convert
from solver.core.types import TEXT
from solver.engines.native.query_typing import RulebookTyper
from solver.targets.export.stand_ins import is_printable, signatures_of

_REAL_TYPES = "eEfFgG%"


class StandaloneTyper(RulebookTyper):
    has_python = False

    def signatures(self, operation: str) -> Sequence[str]:
        return signatures_of(operation)

    def without_signature(self, call: Callback) -> None:
        return None

    def operation(self, name: str, arguments: Sequence[Typed], node: Node, keywords: Sequence[str] = ()) -> Typed:
        match name, arguments:
            case "str", [value] if not is_printable(value.type):
                return self.gap(node, f"`str` of {value.type}")
            case "f'{:}'", [value, Literal(_, conversion), format_] if is_printable(value.type):
                return self._field(value, conversion, format_, node)
        return super().operation(name, arguments, node, keywords)

    def _field(self, value: Typed, conversion: int, format_: Typed, node: Node) -> Typed:
        """One field of an f-string. Quoting takes only ASCII, so `!a` is the same as `!r`."""
        spelled = format_.value if isinstance(format_, Literal) else None
        if conversion in (ord("r"), ord("a")):
            value = Primitive(TEXT, "quoted", (value,))
        elif conversion == ord("s") or spelled == "":
            value = self.operation("str", [value], node)
        elif spelled and spelled[-1] in _REAL_TYPES:
            value = convert(value, types.REAL)
        elif spelled and types.REAL in types.variants(value.type):
            return self.gap(node, "a real whose format does not end in a type, such as `f`")
        return value if spelled == "" else self.operation("format", [value, format_], node)
