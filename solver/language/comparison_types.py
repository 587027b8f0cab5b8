"""The types on each side of a rulebook's comparisons, as far as its text and its data show."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from solver.base.errors import OutOfMemory, PuzzleError
from solver.core import tree, types
from solver.core.passes.inference import Env, Typer
from solver.core.passes.lowering import FixedPart
from solver.core.tree import Apply
from solver.core.typed import Failure, Origin, Typed, Variable
from solver.core.types import NEVER, UNKNOWN, NoType, Type
from solver.language.caches import Cache
from solver.language.expressions.reader import Clauses, Expression
from solver.language.parts import StateVariable
from solver.language.rulebook import ENGINE
from solver.language.scope import Scope

Comparisons = dict[tree.Site, tuple[Apply, list[Sequence[Typed]]]]  # the operands, for each use
_Supplied = dict[Origin, tuple[bool, Type]]  # for each value from Python: whether its user is needed, and its type
# The last result, which holds for any data that supplies the same types, as the files of a suite mostly do.
_LAST = Cache[tuple[frozenset[str], frozenset[str]], tuple[_Supplied, Comparisons]]()
_COMPARES = frozenset({"==", "!=", "in", "not in", ".find_all()", ".count()", ".get()"})
_DECLARED = {"int": types.INT, "bool": types.BOOL, "text": types.TEXT}
_ANYTHING = Failure(UNKNOWN, "")


def comparisons(scope: Scope, asked: Collection[str]) -> Comparisons:
    """The typed operands of each comparison, by where it is written.

    Where the text does not show a type, the value is computed, but only if the rules or an `asked` query depend on it.
    """
    book = scope.rulebook
    rules = [
        *book.graph_expressions(),
        *book.constraint_expressions(),
        *(book.judge.expressions() if book.judge else ()),
    ]
    needed = book.reach(frozenset(asked).union(*(each.names for each in rules)))
    state = dict.fromkeys(scope.rulebook.state, NEVER)
    known, key = _LAST.of(book), (needed, frozenset(scope.data))
    if key in known and _ComparisonTyper(scope, state, {}, needed).agrees_with(known[key][0]):
        return known[key][1]
    supplied: _Supplied = {}
    while True:
        typer = _ComparisonTyper(scope, state, supplied, needed)
        if typer.type_all():
            known[key] = supplied, typer.found
            return typer.found


def _with_locals(expression: Expression, env: Env) -> Env:
    return {**dict.fromkeys(expression.locals, _ANYTHING), **env}


class _ComparisonTyper(Typer):
    """Types every expression, and runs no search."""

    gap_type = UNKNOWN

    def __init__(self, scope: Scope, state: dict[str, Type], supplied: _Supplied, needed: frozenset[str]) -> None:
        super().__init__(scope.rulebook, state)
        self.found: Comparisons = {}
        self._scope, self._book = scope, scope.rulebook
        self._supplied, self._needed = supplied, needed
        self._is_in_needed = True  # whether the let or the query at hand is needed
        lets = {name: self._book.lowered_let(name) for name in self._book.lets}
        self._let_names = {let.origin: name for name, let in lets.items() if isinstance(let, FixedPart)}

    def type_all(self) -> bool:
        """Does one round of inference, and says whether the state's types have settled."""
        book = self._book
        self._widen_to_starts(book.state, {})
        envs = {}
        for name in self._each_of(book.queries):
            envs[name] = self._bound(book.queries[name].clauses)
            self._widen_to_starts(book.queries[name].start, envs[name])
        before = dict(self.state)
        for rule in book.lowered_rules:
            self.rule(rule)
        if self.state != before:
            return False
        for name in self._each_of(book.lets):
            let = book.lowered_let(name)
            self.value(let.part if isinstance(let, FixedPart) else tree.Global(name), {})
        for name in self._each_of(book.queries):
            for option in book.queries[name].options.values():
                self._observe(option, envs[name])
        for name in book.variables:
            self.value(tree.Global(name), {})
        judged = book.judge.expressions() if book.judge else ()
        played = book.game.expressions() if book.game else ()
        for each in filter(None, (book.goal, book.estimate, book.score, *book.constraints.values(), *judged, *played)):
            self._observe(each, {})
        return True

    def _is_needed(self, name: str) -> bool:
        return name in self._needed or name in self._scope.data

    def _each_of(self, names: Iterable[str]) -> Iterator[str]:
        """These lets or queries, each to be typed in its turn. The needed ones come first, since types are memoised."""
        for name in sorted(names, key=self._is_needed, reverse=True):
            self._is_in_needed = self._is_needed(name)
            yield name
        self._is_in_needed = True

    def _widen_to_starts(self, variables: Mapping[str, StateVariable], env: Env) -> None:
        for name, variable in variables.items():
            start = self._expression(variable.start, env)
            self.widen(name, Failure(types.item_of(start.type) or UNKNOWN, "") if variable.several else start)

    def _observe(self, expression: Expression, env: Env) -> None:
        """Types the parts of an expression. Its own type is not wanted, so its value is never computed."""
        node = self._book.lowered(expression)
        self.value(node.part if isinstance(node, FixedPart) else node, _with_locals(expression, env))

    def _expression(self, expression: Expression, env: Env) -> Typed:
        return self.value(self._book.lowered(expression), _with_locals(expression, env))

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
            self._supplied[origin] = self._is_in_needed, self._type_of(origin)
        return self._supplied[origin][1]

    def agrees_with(self, supplied: _Supplied) -> bool:
        """Whether this data gives each value the type that other data gave it."""
        for origin, (is_in_needed, its_type) in supplied.items():
            self._is_in_needed = is_in_needed
            if self._type_of(origin) != its_type:
                return False
        return True

    def _type_of(self, origin: Origin) -> Type:
        book, node = self._book, origin.node
        name = node.name if isinstance(node, tree.Global) else None
        if book.judge and (shape := (book.judge.first | book.judge.read).get(name or "")):
            return shape.type
        reached = book.reach(tree.global_names(node))
        is_per_case = book.judge and name is None and reached & book.judge.read.keys()
        kept_as = name or self._let_names.get(origin)  # the scope keeps these, so they are computed only once
        is_needed = self._is_needed(kept_as) if kept_as else self._is_in_needed
        if is_needed and ENGINE not in reached and not is_per_case:
            with suppress(PuzzleError, OutOfMemory, NoType):  # the error is reported where the value is used
                value = self._scope[kept_as] if kept_as else self._scope.evaluate(book.expression_of(node))
                return types.type_of(value, 1)
        return _DECLARED.get(book.needs[name].type, UNKNOWN) if name in book.needs else UNKNOWN
