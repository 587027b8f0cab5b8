"""The values of a rulebook's names for one set of data, each computed when first used, and once."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from solver.base import files
from solver.base.errors import PuzzleError
from solver.core import operations
from solver.core.evaluator.evaluator import FAILURES, Evaluator, located
from solver.core.evaluator.recursion import remembered
from solver.core.tree import Apply, Constant, Loop, global_names, walk
from solver.core.word_builtins import BUILT_IN_WORD_LISTS, READS_FILES
from solver.language.caches import per_rulebook
from solver.language.data import Datum
from solver.language.data_errors import blame_data, missing_data
from solver.language.expressions.desugar import SyntaxSite
from solver.language.expressions.reader import Clauses, Expression
from solver.language.parts import Query
from solver.language.rulebook import ENGINE, Rulebook
from solver.values.base import Value

Locals = Mapping[str, Value]
NO_LOCALS: Locals = MappingProxyType({})
_SCALARS = (int, bool, type(None))


class Answerer(Protocol):
    def __call__(self, scope: "Scope", query: Query, /) -> Value: ...


class _LastLet(NamedTuple):
    read: dict[str, Value]  # in the order that they were first needed
    value: Value


def _is_same(one: Value, other: Value) -> bool:
    return one is other or (type(one) is type(other) in _SCALARS and one == other)


class Scope(dict[str, Value]):
    """`scope[name]` is the value of a given, a query, or a let that does not vary."""

    def __init__(self, rulebook: Rulebook, answer: Answerer, data: Mapping[str, Datum] | None = None) -> None:
        self.rulebook = rulebook
        self._answer = answer
        if data is None:
            defaults = {name: need.default for name, need in rulebook.needs.items() if need.default}
            data = {ENGINE: Datum("auto"), **defaults, **rulebook.given}
        self.data = data
        self.fixed_parts: dict[object, Value] = {}  # kept by compiled expressions
        self._parent: Scope | None = None
        self._changed: frozenset[str] = frozenset()
        # Shared with the scopes that are made from this one. None is for a let that rests on more than sizes.
        self._last_lets: dict[Expression, _LastLet | None] = {}

    def with_data(self, changes: Mapping[str, Datum]) -> "Scope":
        """A scope that shares with this one every value that the changes do not touch."""
        scope = Scope(self.rulebook, self._answer, {**self.data, **changes})
        scope._parent, scope._changed, scope._last_lets = self, frozenset(changes), self._last_lets
        # Skipping what is wholly replaced keeps the chain short, however often data is changed.
        while scope._parent._parent is not None and scope._parent._changed <= scope._changed:
            scope._parent = scope._parent._parent
        if scope._parent._depth() > 20:
            scope._parent = None
        return scope

    def under(self, rulebook: Rulebook) -> "Scope":
        """The same data under a rulebook with other moves or constraints. All values but the searches are shared."""
        scope = self.with_data({ENGINE: self.data[ENGINE]})
        scope.rulebook = rulebook
        return scope

    def _depth(self) -> int:
        return 0 if self._parent is None else 1 + self._parent._depth()

    @property
    def engine(self) -> str:
        return "auto" if self.is_plain else str(self.data[ENGINE].value)

    @property
    def is_plain(self) -> bool:
        """Whether `auto` is to do without the planner."""
        return bool(self.data[ENGINE].value == "plain")

    def __missing__(self, name: str) -> Value:
        book = self.rulebook
        if name in self.data:
            value = self.data[name].value
        elif name in book.needs:
            raise missing_data(book, name)
        elif self._parent is not None and self._changed.isdisjoint(book.reach(frozenset([name]))):
            value = self._parent[name]
        elif name in book.lets:
            value = self._let(name)
        else:
            value = self._answer(self, book.query_named(name) or book.queries[name])
        self[name] = value
        return value

    def _let(self, name: str) -> Value:
        """Among many puzzles, a let that rests only on sizes and the like keeps its value from the puzzle before."""
        book, expression = self.rulebook, self.rulebook.lets[name]
        known = self._last_lets
        if self._parent is None or (expression in known and known[expression] is None):
            return _as_let(book, name, self.evaluate(expression))
        if last := known.get(expression):
            with suppress(PuzzleError):  # it may come from a name that this data never reads
                if all(_is_same(self[each], value) for each, value in last.read.items()):
                    return last.value
        value = _as_let(book, name, self.evaluate(expression))
        read = {each: self[each] for each in self if each in expression.names}
        lasting = [each.value for each in known.values() if each]
        may_last = book.parameters.keys().isdisjoint((name, *expression.names)) and all(
            type(each) in _SCALARS or any(each is other for other in lasting) for each in read.values()
        )
        known[expression] = _LastLet(read, value) if may_last else None
        return value

    def compiled(self, expression: Expression) -> Any:
        """The expression as a function of the scope, a frame and the values of `expression.locals`.

        It raises any of `FAILURES`, OffBoard among them; `located` turns those into errors for users.
        """
        if expression.code is None:
            evaluator = Evaluator(self.rulebook.varying, self.rulebook.parameters)
            expression.code = evaluator.expression(expression.core, expression.locals)
        return expression.code

    def evaluate(self, expression: Expression, local: Locals = NO_LOCALS, frame: "Frame | None" = None) -> Value:
        try:
            return self.compiled(expression)(self, frame, *[local[name] for name in expression.locals])
        except FAILURES as error:
            raise self._located(error, expression) from None

    def _located(self, error: Exception, expression: Expression) -> PuzzleError:
        is_new = not (isinstance(error, PuzzleError) and error.place)
        found = located(error, expression.place)
        if is_new:
            blame_data(found, self.rulebook, self.data, expression.names)
        return found

    def holds(self, condition: Expression, local: Locals = NO_LOCALS, frame: "Frame | None" = None) -> bool:
        try:
            return bool(operations.truth(self.evaluate(condition, local, frame)))
        except PuzzleError as error:
            raise error.at(condition.place) from None

    def holds_on_any_engine(self, name: str, condition: Expression) -> bool:
        """Like `holds`, but as a query: one that is asked of much data comes to run compiled."""
        if not _has_loop(self.rulebook, condition):
            return self.holds(condition)
        try:
            value = self._answer(self, Query(name, condition.place, "value", options={"value": condition}))
            return bool(operations.truth(value))
        except PuzzleError as error:
            raise error.at(condition.place) from None

    def items_of(self, expression: Expression, local: Locals = NO_LOCALS) -> tuple[Value, ...]:
        """The value of an expression that must have items, as a list."""
        try:
            return operations.listed(self.evaluate(expression, local))
        except PuzzleError as error:
            raise error.at(expression.place) from None

    def bindings(self, clauses: Clauses, local: Locals = NO_LOCALS) -> list[Locals]:
        """`local`, extended by each binding of the clauses in turn."""
        rows = self.evaluate(clauses.bindings, local)
        return [{**local, **dict(zip(clauses.bound, row, strict=True))} for row in operations.each(rows)]

    def each_binding(self, clauses: Clauses, local: Locals = NO_LOCALS) -> Iterator[Locals]:
        """The same as `bindings`, each made only when it is reached."""
        try:
            for row in self.evaluate(clauses.streamed, local):
                yield {**local, **dict(zip(clauses.bound, row, strict=True))}
        except FAILURES as error:
            raise self._located(error, clauses.bindings) from None

    @cached_property
    def named_files(self) -> dict[str, Path]:
        """Every text that is written in a file, or given, and can reach a built-in that opens word lists."""
        book, found = self.rulebook, {}
        calls = [node for each in book.expressions() for node in walk(each.core) if isinstance(node, Apply)]
        trees = [call.arguments[0] for call in calls if call.operation in READS_FILES and call.arguments]
        names = book.reach(frozenset().union(*map(global_names, trees)))
        for tree in trees + [book.lets[name].core for name in sorted(names & book.lets.keys())]:
            for node in walk(tree):
                if isinstance(node, Constant) and isinstance(node.value, str) and isinstance(node.site, SyntaxSite):
                    found[node.value] = node.site.folder / node.value.replace("\\", "/")
        for datum in (self.data[name] for name in sorted(names & self.data.keys())):
            if isinstance(datum.value, str) and datum.folder is not None:
                found[datum.value] = datum.folder / datum.value.replace("\\", "/")
        return {text: path for text, path in found.items() if text not in BUILT_IN_WORD_LISTS}

    def named_file(self, value: Value) -> Value:
        """The path that a text names, if it is one of `named_files`; any other value as it is."""
        is_name = isinstance(value, str) and value not in BUILT_IN_WORD_LISTS
        if not is_name or value not in self.named_files:
            return value
        return files.ordinary(files.shortened(self.named_files[value]))


class Frame(dict[str, Value]):
    """One state, or one assignment of the constraint variables, and the lets that depend on it."""

    __slots__ = ("_scope",)

    def __init__(self, scope: Scope, values: Iterable[tuple[str, Value]]) -> None:
        self._scope = scope
        self.update(values)

    def changed(self, variables: Iterable[str], values: Iterable[Value]) -> "Frame":
        """The frame of a state that differs from this one in these variables."""
        frame = Frame(self._scope, [(name, self[name]) for name in self._scope.rulebook.state])
        frame.update(zip(variables, values, strict=True))
        return frame

    def __missing__(self, name: str) -> Value:
        scope = self._scope
        book = scope.rulebook
        value = self[name] = _as_let(book, name, scope.compiled(book.lets[name])(scope, self))
        return value


@per_rulebook
def _has_loop(book: Rulebook, expression: Expression) -> bool:
    return any(isinstance(node, Loop) for node in walk(expression.core))


def _as_let(book: Rulebook, name: str, value: Value) -> Value:
    """A recursive function remembers its results, for as long as the scope or the frame that holds it lasts."""
    group = book.recursive.get(name)
    return remembered(name, value, book.parameters[name], group) if group else value
