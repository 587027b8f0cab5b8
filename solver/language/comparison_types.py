"""The types on each side of a rulebook's comparisons, as far as its text and its data show."""

from collections.abc import Sequence
from contextlib import suppress

from solver.base.errors import OutOfMemory, PuzzleError
from solver.core import tree, types
from solver.core.passes.inference import Env, Typer
from solver.core.tree import Apply
from solver.core.typed import Failure, Origin, Typed, Variable
from solver.core.types import NEVER, UNKNOWN, NoType, Type
from solver.language.expressions.reader import Clauses, Expression
from solver.language.rulebook import ENGINE
from solver.language.scope import Scope

Comparisons = dict[tree.Site, tuple[Apply, list[Sequence[Typed]]]]  # the operands, for each use
_COMPARES = frozenset({"==", "!=", "in", "not in", ".find_all()", ".count()", ".get()"})
_DECLARED = {"int": types.INT, "bool": types.BOOL, "text": types.TEXT}
_ANYTHING = Failure(UNKNOWN, "")


def comparisons(scope: Scope) -> Comparisons:
    """The typed operands of each comparison, by where it is written."""
    state = dict.fromkeys(scope.rulebook.state, NEVER)
    supplied: dict[Origin, Type] = {}
    while True:
        typer = _ComparisonTyper(scope, state, supplied)
        if typer.type_all():
            return typer.found


class _ComparisonTyper(Typer):
    """Types every expression, and runs no search."""

    gap_type = UNKNOWN

    def __init__(self, scope: Scope, state: dict[str, Type], supplied: dict[Origin, Type]) -> None:
        super().__init__(scope.rulebook, state)
        self.found: Comparisons = {}
        self._scope, self._book = scope, scope.rulebook
        self._supplied = supplied

    def type_all(self) -> bool:
        """Does one round of inference, and says whether the state's types have settled."""
        book = self._book
        envs = {query: self._bound(query.clauses) for query in book.queries.values()}
        for starts, env in ((book.state, {}), *((query.start, env) for query, env in envs.items())):
            for name, variable in starts.items():
                start = self._expression(variable.start, env)
                self.widen(name, Failure(types.item_of(start.type) or UNKNOWN, "") if variable.several else start)
        before = dict(self.state)
        for rule in book.lowered_rules:
            self.rule(rule)
        if self.state != before:
            return False
        for name in book.lets:
            self.value(tree.Global(name), {})
        for query, env in envs.items():
            for option in query.options.values():
                self._expression(option, env)
        for name in book.variables:
            self.value(tree.Global(name), {})
        judged = book.judge.expressions() if book.judge else ()
        played = book.game.expressions() if book.game else ()
        for each in filter(None, (book.goal, book.estimate, book.score, *book.constraints.values(), *judged, *played)):
            self._expression(each, {})
        return True

    def _expression(self, expression: Expression, env: Env) -> Typed:
        return self.value(self._book.lowered(expression), {**dict.fromkeys(expression.locals, _ANYTHING), **env})

    def _bound(self, clauses: Clauses | None) -> Env:
        return self.clauses(self._book.lowered_clauses(clauses), {})[1] if clauses else {}

    def observe_call(self, node: Apply, arguments: Sequence[Typed]) -> None:
        is_reached = all(each.type != NEVER for each in arguments)  # not so on the first guess at a recursive result
        if node.site and node.operation in _COMPARES and len(arguments) >= 2 and is_reached:
            self.found.setdefault(node.site, (node, []))[1].append(arguments)

    def other_name(self, node: tree.Global) -> Typed:
        if not (variable := self._book.variables.get(node.name)):
            return super().other_name(node)

        def define() -> Typed:
            value = types.item_of(self._expression(variable.domain, self._bound(variable.clauses)).type) or UNKNOWN
            return Variable(Type("dict", (UNKNOWN, value)) if variable.clauses else value, node.name)

        return self.once(node.name, define)

    def type_from_python(self, origin: Origin) -> Type:
        if origin not in self._supplied:
            self._supplied[origin] = self._type_of(origin.node)
        return self._supplied[origin]

    def _type_of(self, node: tree.Node) -> Type:
        book, name = self._book, node.name if isinstance(node, tree.Global) else None
        if book.judge and (shape := (book.judge.first | book.judge.read).get(name or "")):
            return shape.type
        reached = book.reach(tree.global_names(node))
        if ENGINE not in reached and not (book.judge and name is None and reached & book.judge.read.keys()):
            with suppress(PuzzleError, OutOfMemory, NoType):  # the error is reported where the value is used
                value = self._scope[name] if name else self._scope.evaluate(Expression(node, book.place))
                return types.type_of(value, 1)
        return _DECLARED.get(book.needs[name].type, UNKNOWN) if name in book.needs else UNKNOWN
