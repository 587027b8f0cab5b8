"""Typing for a program that has no Python to turn to."""

from collections.abc import Sequence

from solver.core.tree import Node
from solver.core.typed import Callback, Literal, Primitive, Typed
from solver.core.types import TEXT
from solver.engines.native.query_typing import RulebookTyper
from solver.targets.export.stand_ins import formatted, is_printable, signatures_of


class StandaloneTyper(RulebookTyper):
    def signatures(self, operation: str) -> Sequence[str]:
        return signatures_of(operation)

    def without_signature(self, call: Callback) -> None:
        return None

    def operation(self, name: str, arguments: Sequence[Typed], node: Node, keywords: Sequence[str] = ()) -> Typed:
        match name, arguments:
            case "str", [value] if not is_printable(value.type):
                return self.gap(node, f"`str` of {value.type}")
            case "f'{:}'", [value, Literal(_, conversion), Literal(_, str(specification))] if is_printable(value.type):
                if conversion == ord("r"):
                    value = Primitive(TEXT, "quoted", (value,))
                elif conversion == ord("s") or not specification:
                    value = self.operation("str", [value], node)
                if conversion != ord("a") and (found := formatted(value, specification) if specification else value):
                    return found
        return super().operation(name, arguments, node, keywords)
