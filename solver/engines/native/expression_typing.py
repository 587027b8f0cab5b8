"""Typing a rulebook's expressions for compiled code. `query_typing` adds its queries."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import replace

from solver.core import tree, types
from solver.core.passes.inference import Env, Typer
from solver.core.table import OPERATIONS
from solver.core.typed import Callback, Literal, Origin, Primitive, Typed
from solver.core.types import INT, NEVER, NULL, Type
from solver.core.word_builtins import READS_FILES
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.rulebook import Rulebook

NOTHING = Primitive(NULL, "nothing")  # in place of an argument that a query lacks


class ExpressionTyper(Typer):
    def __init__(
        self,
        book: Rulebook,
        state: dict[str, Type],
        type_from_python: Callable[[Origin], Type],
        refused: Collection[str],
        keeps_bits: bool,
        results: Mapping[Hashable, Type],
    ) -> None:
        super().__init__(book, state)
        self.book = book
        self.refused = refused
        self.keeps_bits = keeps_bits
        self.numbers: dict[str, int] = {}  # data that is built in as constants
        self.state_as_used: dict[str, Type] | None = None  # when the moves were typed
        self._from_python = type_from_python
        self._results = results

    def type_from_python(self, origin: Origin) -> Type:
        return self._from_python(origin)

    def without_signature(self, call: Callback) -> Typed | None:
        """A callback to Python, if one is possible. Its type is that of the results that it has given so far."""
        name = call.operation
        has_meaning = name[0] == "." or (OPERATIONS[name].run and name not in READS_FILES)
        is_sendable = not any(types.holds(each.type, "function", "answer", "slice") for each in call.arguments)
        is_possible = has_meaning and is_sendable and not self.refused
        return replace(call, type=self._results.get(call.key, NEVER)) if is_possible else None

    def other_name(self, node: tree.Global) -> Typed:
        return Literal(INT, self.numbers[node.name]) if node.name in self.numbers else super().other_name(node)

    def expression(self, expression: Expression, env: Env) -> Typed:
        return self.value(self.book.lowered(expression), env)

    def option(self, query: Query, name: str, env: Env) -> Typed:
        """An option that is an integer or null, as a `Bound`."""
        written = query.options.get(name)
        return Primitive(NULL, "bound", (self.expression(written, env) if written else Literal(NULL, None),))

    def locals_from_python(self, names: Collection[str]) -> Env:
        return {name: self.supplied(name, Origin(tree.Local(name))) for name in names}
