"""The core tree, evaluated on symbols. It fails just where the Python evaluator would, for some state at hand."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeAlias, cast

from solver.base.errors import PuzzleError
from solver.core import operations, tree
from solver.core.attributes import attribute
from solver.core.evaluator.evaluator import FAILURES
from solver.core.passes.hoisting import Hoisted, hoist
from solver.core.table import BUILTINS, OPERATIONS, STREAMS
from solver.core.tree import Apply, Node
from solver.core.word_builtins import READS_FILES
from solver.engines.planner.grounding.branching import TooLarge, Undecided
from solver.engines.planner.grounding.containers.items import DECLINED, MOST_ITEMS, Entries
from solver.engines.planner.grounding.containers.operators import ContainerOperations
from solver.engines.planner.grounding.lifting import Lifter
from solver.engines.planner.grounding.symbols import (
    Atom,
    Compound,
    Condition,
    Junction,
    Ragged,
    Switch,
    Symbol,
    both,
    either,
    held,
    joined,
    negated,
    varied,
)
from solver.engines.planner.task import CannotPlan
from solver.language.caches import per_rulebook
from solver.language.rulebook import ENGINE, Rulebook
from solver.language.scope import Scope
from solver.values.base import Dict, Value
from solver.values.boards import Board
from solver.values.grids import OffBoard

Env: TypeAlias = Mapping[str, Value]
_range = cast(Callable[..., range], STREAMS["range"])
# What a board tells without a look at its values.
OF_THE_GRID = frozenset(
    f".{name}"
    for name in (
        *("cells", "rows", "columns", "width", "height", "directions", "links", "cell()", "neighbors()", "around()"),
        *("distance()", "distances()", "ray()", "blocks()", "components()", "connected()", "region()", "runs()"),
    )
)


class _NotACondition(Exception):
    """An `and` or an `or` has an operand that is not true or false."""


class Closure:
    """A function that may read the state. Built-ins call it with concrete values, and get one."""

    def __init__(self, interpreter: "Interpreter", node: tree.Lambda, env: Env) -> None:
        self._interpreter, self.node, self._env = interpreter, node, env

    def applied(self, given: Sequence[Value], keywords: Sequence[str] = ()) -> Value:
        names, placed = self.node.parameters, len(given) - len(keywords)
        by_stem = {name.partition("#")[0]: name for name in names}
        bound = dict(zip([*names[:placed], *(by_stem.get(each, each) for each in keywords)], given, strict=True))
        if len(given) != len(names) or bound.keys() != {*names}:
            raise TypeError("the arguments do not fit the function")
        return self._interpreter.value(self.node.body, {**self._env, **bound})

    def __call__(self, *given: Value) -> Value:
        return self._interpreter.lifter.concrete(self.applied(given))


def _refuse_phase(node: tree.Fold, env: Env) -> Value:
    raise CannotPlan("a move has a phase that loops, has a condition, or uses a `let` on the changed state")


class Interpreter:
    def __init__(self, scope: Scope, state: Env, lifter: Lifter, containers: ContainerOperations) -> None:
        self.lifter = lifter
        self.containers = containers
        self._scope = scope
        self._book = scope.rulebook
        self._known: dict[Node | str, list[Value]] = {}  # for all states, or else empty
        self._state = state
        self._by_type: dict[type, Callable[[Any, Env], Value]] = {
            tree.Constant: lambda node, env: node.value,
            tree.Local: lambda node, env: env[node.name],
            tree.Global: self._global,
            tree.Builtin: lambda node, env: BUILTINS[node.name],
            tree.Lambda: lambda node, env: Closure(self, node, env),
            tree.Let: lambda node, env: self.value(node.body, {**env, node.name: self.value(node.value, env)}),
            tree.And: self._connective,
            tree.Or: self._connective,
            tree.If: self._choice,
            tree.Call: self._call,
            tree.Update: self._update,
            tree.Fold: _refuse_phase,
            Apply: self._apply,
            Hoisted: self._hoisted_value,
        }

    def hoisted(self, node: Node) -> Any:
        return _hoisted(self._book, node)

    def value(self, node: Node, env: Env) -> Value:
        self.lifter.spend(1)
        found = self._by_type[type(node)](node, env)
        return self.lifter.settled(found) if isinstance(found, Symbol) and type(found) is not Ragged else found

    def _needs_no_search(self, names: Iterable[str]) -> None:
        """Refuses names that take a search of their own, which a plain search might never need."""
        for name in names:
            if name not in self._scope and ENGINE in self._book.reach(frozenset([name])):
                raise CannotPlan(f"the rules use `{name}`, which takes a search of its own")

    def _hoisted_value(self, node: Hoisted, env: Env) -> Value:
        if node not in self._known:
            if any(isinstance(each, Hoisted) for each in tree.walk(node.part)):
                self._known[node] = [self.value(node.part, env)]
            else:
                self._needs_no_search(tree.global_names(node))
                expression = self._book.expression_of(node.part)
                self._known[node] = [self._scope.compiled(expression)(self._scope, None)]
        return self._known[node][0]

    def _global(self, node: tree.Global, env: Env) -> Value:
        name, lifter = node.name, self.lifter
        if name in self._state:
            return self._state[name]
        if name not in self._book.varying:
            self._needs_no_search([name])
            return self._scope[name]
        if name not in self._book.lets:
            raise CannotPlan(f"the rules use the constraint variable `{name}`")
        if name in self._book.recursive:
            raise CannotPlan(f"the recursive function `{name}` reads the state")
        work = partial(self.value, self.hoisted(self._book.lets[name].core), {})
        if name not in self._known:
            world, lifter.world = lifter.world, {}
            try:
                self._known[name] = lifter.supposing(True, work)
            finally:
                lifter.world = world
        return self._known[name][0] if self._known[name] else work()

    def condition(self, node: Node, env: Env) -> Condition:
        if isinstance(node, tree.And | tree.Or):
            return self._junction(isinstance(node, tree.And), lambda: (self.condition(o, env) for o in node.operands))
        return self.containers.truth(self.value(node, env))

    def require(self, node: Node, env: Env) -> None:
        """Keeps only the states in which a condition holds. Unlike a split, it drops the others for good."""
        match node:
            case tree.And(operands):
                for operand in operands:
                    self.require(operand, env)
            case Apply("all", [tree.Loop() as loop], ()):
                for guard, item in self._looped(loop, env, self.condition):
                    self.lifter.require(either(negated(guard), item))
            case _:
                self.lifter.require(self.condition(node, env))

    def conjuncts(self, node: Node, env: Env) -> Iterator[Callable[[], None]]:
        """What `require` would require in turn. Raises `Undecided` where that depends on the state."""
        match node:
            case tree.And(operands):
                for operand in operands:
                    yield from self.conjuncts(operand, env)
            case Apply("all", [tree.Loop() as loop], ()):
                for guard, inner in self._looped(loop, env, lambda _, bound: bound):
                    if guard is not True:
                        raise Undecided
                    yield from self.conjuncts(loop.item, inner)
            case _:
                yield partial(self.require, node, env)

    def _junction(self, is_all: bool, conditions: Callable[[], Iterable[Condition]]) -> Condition:
        """`and` or `or` of the conditions. A later one may never be reached, so it may neither split nor fail early."""
        lifter = self.lifter
        may_split = lifter.may_split
        while True:
            parts: list[Condition] = []
            try:
                for part in conditions():
                    if part is (not is_all):
                        return part
                    if part is not is_all:
                        parts.append(part)
                        lifter.may_split = False
                return lifter.settled(joined(is_all, parts))  # type: ignore[no-any-return]
            except (Undecided, *FAILURES):
                if not parts:
                    raise
            finally:
                lifter.may_split = may_split
            if lifter.concrete(joined(is_all, parts)) != is_all:
                return not is_all

    def _connective(self, node: tree.And | tree.Or, env: Env) -> Value:
        def as_condition(operand: Node) -> Condition:
            if isinstance(found := self.value(operand, env), bool | Atom | Junction):
                return found
            raise _NotACondition

        is_all = isinstance(node, tree.And)
        try:
            return self._junction(is_all, lambda: map(as_condition, node.operands))
        except _NotACondition:
            for operand in node.operands[:-1]:
                if self.lifter.concrete(self.containers.truth(found := self.value(operand, env))) != is_all:
                    return found
        return self.value(node.operands[-1], env)

    def _choice(self, node: tree.If, env: Env) -> Value:
        lifter, test = self.lifter, self.condition(node.test, env)
        if isinstance(test, Atom):
            sides = [
                found
                for guard, side in ((test, node.then), (negated(test), node.otherwise))
                for found in lifter.supposing(guard, partial(self._cases, side, env, guard))
            ]
            if len(sides) == 2 and all(each == test.variable for each, _ in sides):
                return varied(test.variable, [case for _, cases in sides for case in cases])
        return self.value(node.then if lifter.concrete(test) else node.otherwise, env)

    def _cases(self, node: Node, env: Env, guard: Condition) -> tuple[int, list[tuple[int, Value]]]:
        """One side of a choice, as a function of one variable: if need be, that of its guard."""
        lifter = self.lifter
        if isinstance(found := lifter.single(self.value(node, env)), Switch | Atom):
            return found.variable, lifter.cases(found)
        return (
            (guard.variable, [(lifter.mask(guard.variable), found)]) if isinstance(guard, Atom) else (-1, [(1, found)])
        )

    def _arguments(self, nodes: Sequence[Node], env: Env) -> list[Value]:
        found = []
        for node in nodes:
            if isinstance(node, tree.Spread):
                entries = self.containers.entries(self.value(node.items, env))
                found += [item for guard, item in entries if self.lifter.concrete(guard)]
            else:
                found.append(self.value(node, env))
        return found

    def _lifted(self, function: Callable[..., Value], given: Sequence[Value], keywords: Sequence[str] = ()) -> Value:
        def call(*values: Value) -> Value:
            placed = len(values) - len(keywords)
            return function(*values[:placed], **dict(zip(keywords, values[placed:], strict=True)))

        if any(isinstance(each, Closure) for each in given):  # which may split, so it cannot be tabulated
            return call(*map(self.lifter.concrete, given))
        return self.lifter.lifted(call if keywords else function, *given)

    def _call(self, node: tree.Call, env: Env) -> Value:
        function, given = self.lifter.concrete(self.value(node.function, env)), self._arguments(node.arguments, env)
        name = node.function.name if isinstance(node.function, tree.Global) else ""
        is_open = node.keywords or any(isinstance(each, Symbol | Closure) for each in given)
        if name in self._book.parameters and is_open and name not in self._book.recursive:
            function = Closure(self, self.hoisted(self._book.lets[name].core), {})
        if isinstance(function, Closure):
            return function.applied(given, node.keywords)
        return self._lifted(function, given, node.keywords)

    def _apply(self, node: Apply, env: Env) -> Value:
        name, nodes = node.operation, node.arguments
        if nodes and isinstance(nodes[0], tree.Loop):
            return self._comprehension(node, nodes[0], env)
        if name == "not":
            return negated(self.condition(nodes[0], env))
        if name in READS_FILES:
            raise CannotPlan("the rules read a file")
        if name in ("in", "not in") and isinstance(span := nodes[1], Apply) and span.operation == "range":
            given = self._arguments([nodes[0], *span.arguments], env)
            found = self._lifted(lambda item, *ends: operations.in_range(item, _range(*ends)), given)
            return found if name == "in" else negated(found)
        given = self._arguments(nodes, env)
        if name not in ("[,]", "{:}", "placed on"):  # which only pass a list on, whatever its length
            given = [self.lifter.settled(each) if type(each) is Ragged else each for each in given]
        if name in OF_THE_GRID and isinstance(given[0], Compound) and isinstance(given[0].shell, Board):
            given[0] = given[0].shell
        if name in ("[,]", "{,}", "{:}") and any(isinstance(each, Closure) for each in given):
            raise CannotPlan("the rules keep functions in a list")
        is_open = not node.keywords and any(isinstance(each, Symbol) for each in given)
        if is_open and (found := self.containers.applied(name, given)) is not DECLINED:
            return found
        return self._lifted(meaning_of(name), given, node.keywords)

    def bound(self, pattern: tree.Pattern, item: Value) -> dict[str, Value]:
        if isinstance(pattern, str):
            return {pattern.lstrip("*"): item}
        parts = [each for guard, each in self.containers.entries(item) if self.lifter.concrete(guard)]
        stars = [at for at, each in enumerate(pattern) if isinstance(each, str) and each.startswith("*")]
        if stars and len(parts) >= len(pattern) - 1:
            end = stars[0] + len(parts) - len(pattern) + 1
            parts[stars[0] : end] = [held(tuple(parts[stars[0] : end]))]
        if len(parts) != len(pattern):
            raise PuzzleError("the item cannot be unpacked")
        return {
            name: v for each, part in zip(pattern, parts, strict=True) for name, v in self.bound(each, part).items()
        }

    def _bindings(
        self, clauses: Sequence[tree.Clause], env: Env, item: Callable[[Env], Value]
    ) -> Iterator[tuple[Condition, Value]]:
        if not clauses:
            yield True, item(env)
            return
        match clauses[0]:
            case tree.For(pattern, items):
                for guard, each in self.containers.entries(self.value(items, env)):
                    yield from self._guarded(guard, partial(self._with, pattern, each, clauses[1:], env, item))
            case tree.Test(condition):
                yield from self._guarded(
                    self.condition(condition, env), partial(self._bindings, clauses[1:], env, item)
                )
            case tree.Bind(name, value):
                yield from self._with(name, self.value(value, env), clauses[1:], env, item)

    def _with(
        self, pattern: tree.Pattern, value: Value, rest: Sequence[tree.Clause], env: Env, item: Callable[[Env], Value]
    ) -> Iterator[tuple[Condition, Value]]:
        return self._bindings(rest, {**env, **self.bound(pattern, value)}, item)

    def _guarded(
        self, guard: Condition, rest: Callable[[], Iterable[tuple[Condition, Value]]]
    ) -> Iterable[tuple[Condition, Value]]:
        lifter = self.lifter
        guard = lifter.settled(guard)
        if isinstance(guard, Symbol) and (results := lifter.supposing(guard, lambda: [*rest()])):
            return [(both(guard, inner), item) for inner, item in results[0]]
        return rest() if lifter.concrete(guard) else ()

    def _looped(
        self, loop: tree.Loop, env: Env, evaluate: Callable[[Node, Env], Value]
    ) -> Iterator[tuple[Condition, Value]]:
        try:
            yield from self._bindings(loop.clauses, env, partial(evaluate, loop.item))
        except OffBoard as error:
            raise operations.as_mistake(error) from None

    def _comprehension(self, node: Apply, loop: tree.Loop, env: Env) -> Value:
        name, lifter, containers = node.operation, self.lifter, self.containers
        is_alone = len(node.arguments) == 1
        if name in ("all", "any") and is_alone:
            looped = partial(self._looped, loop, env, self.condition)
            if name == "all":
                return self._junction(True, lambda: (either(negated(guard), item) for guard, item in looped()))
            return self._junction(False, lambda: (both(guard, item) for guard, item in looped()))
        others = self._arguments(node.arguments[1:], env)
        if name == "next" and not node.keywords and len(others) <= 1:
            for guard, item in self._looped(loop, env, self.value):
                if lifter.concrete(guard):
                    return item
            return others[0] if others else OPERATIONS[name].run(())  # type: ignore[misc]
        if name not in ("list", "set", "dict", "sum"):
            raise CannotPlan(f"the rules give `{name}` more than a comprehension")
        entries: Entries = list(self._looped(loop, env, self.value))
        if is_alone and name != "dict":
            return {"list": containers.list_of, "set": containers.set_of, "sum": containers.sum_of}[name](entries)
        if is_alone:
            pairs = (self.bound(("key", "value"), item) for guard, item in entries if lifter.concrete(guard))
            return held(Dict((lifter.concrete(pair["key"]), pair["value"]) for pair in pairs))
        return self._lifted(meaning_of(name), [containers.list_of(entries), *others], node.keywords)

    def _update(self, node: tree.Update, env: Env) -> Value:
        whole, parts = self.value(node.container, env), (*node.keys, node.value)
        for guard, made in self._bindings(node.clauses, env, partial(self._arguments, parts)):
            if self.lifter.concrete(guard):
                whole = self.containers.with_item(whole, made[:-1], made[-1]) if node.keys else made[-1]
        return whole


def meaning_of(name: str) -> Callable[..., Value]:
    """An operation as a function of concrete values."""
    if name in STREAMS:
        return partial(_listed, STREAMS[name])
    if not name.startswith("."):
        return OPERATIONS[name].run  # type: ignore[return-value]
    if name.endswith(")"):
        return lambda owner, /, *given, **named: attribute(owner, name[1:-2])(*given, **named)
    return lambda owner: attribute(owner, name[1:])


def _listed(stream: Callable[..., Iterable[Value]], /, *given: Value, **named: Value) -> Value:
    if len(items := tuple(islice(stream(*given, **named), MOST_ITEMS + 1))) > MOST_ITEMS:
        raise TooLarge
    return items


@per_rulebook
def _hoisted(book: Rulebook, node: Node) -> Node:
    return hoist(node, book.varying)
