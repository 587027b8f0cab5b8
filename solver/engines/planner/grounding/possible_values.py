"""The core tree, evaluated where only a part of the state is known. An expression has a list of possible values.

The list may hold too much, but never too little: whatever is not understood is `Unknown`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from solver.core import operations, tree
from solver.core.tree import Apply, Node
from solver.engines.planner.grounding.branching import TooLarge
from solver.engines.planner.grounding.interpreter import Env, meaning_of
from solver.language.scope import Scope
from solver.values.base import Dict, Value
from solver.values.grids import OffBoard

_MOST_VALUES = 256  # of one expression
_MOST_STEPS = 600_000


@dataclass(eq=False, slots=True)
class Unknown:
    """Any value; or with a `shell`, a list or dict of which some items are unknown."""

    shell: Value = None


def held(shell: Value) -> Value:
    items = shell.values() if isinstance(shell, dict) else shell
    return Unknown(shell) if any(isinstance(each, Unknown) for each in items) else shell


def opened(value: Value) -> Value:
    """A value as far as it is known, or None."""
    return value.shell if isinstance(value, Unknown) else value


# What can be done to lists without a look at their items.
_ON_LISTS: dict[tuple[str, int], Callable[..., Value]] = {
    ("len", 1): len,
    ("list", 1): held,
    ("reversed", 1): lambda items: held(items[::-1]),
    ("enumerate", 1): lambda items: held(tuple(map(held, enumerate(items)))),
    ("zip", 2): lambda *lists: held(tuple(map(held, zip(*lists, strict=False)))),
    ("+", 2): lambda one, other: held(one + other),
}


class PossibleValues:
    """Evaluates in `state`. A read off the board has no possible value, and any other failure is raised."""

    def __init__(self, scope: Scope) -> None:
        self.state: Mapping[str, Value] = {}
        self._scope, self._book = scope, scope.rulebook
        self._steps = 0
        self._needed: dict[Node, tuple[str, ...] | None] = {}  # the locals of each part that does not read the state

    def of(self, node: Node, env: Env) -> Sequence[Value]:
        if isinstance(node, tree.Local):
            return [env[node.name]]
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooLarge
        if node not in self._needed:
            is_fixed = self._book.varying.keys().isdisjoint(tree.global_names(node))
            is_value = not isinstance(node, tree.Loop | tree.Spread)
            self._needed[node] = tree.free_locals(node) if is_fixed and is_value else None
        if (needed := self._needed[node]) is not None:
            given = [env[name] for name in needed]
            if Unknown not in map(type, given):
                return _unless_off_board(
                    self._scope.compiled(self._book.expression_of(node)), self._scope, None, *given
                )
        found = self._partly_known(node, env)
        return found if len(found) <= _MOST_VALUES else [Unknown()]

    def truths(self, node: Node, env: Env) -> set[bool]:
        return {truth for value in self.of(node, env) for truth in _truths(value)}

    def _partly_known(self, node: Node, env: Env) -> Sequence[Value]:
        book = self._book
        match node:
            case Apply(name, [tree.Loop() as loop, *others], ()):
                return self._comprehension(name, loop, others, env)
            case Apply("[]", [Apply("list", [tree.Loop() as loop], ()), tree.Constant(0)], ()):
                return self._comprehension("next", loop, (), env)
            case Apply(name, arguments, ()) if tree.Spread not in map(type, arguments):
                return [each for given in self._choices(arguments, env) for each in _applied(name, given)]
            case tree.Global(name) if name in self.state:
                return [self.state[name]]
            case tree.Global(name) if name in book.lets:
                return self.of(book.lets[name].core, {})
            case tree.Let(name, value, body):
                return [each for bound in self.of(value, env) for each in self.of(body, {**env, name: bound})]
            case tree.If(test, then, otherwise):
                return [each for holds in self.truths(test, env) for each in self.of(then if holds else otherwise, env)]
            case tree.And(operands) | tree.Or(operands):
                return self._connective(isinstance(node, tree.And), operands, env)
            case tree.Call(tree.Global(name), arguments, ()) if len(book.parameters.get(name, ())) == len(
                arguments
            ) > 0 and tree.Spread not in map(type, arguments):
                return [each for given in self._choices(arguments, env) for each in self._called(name, given)]
            case tree.Update():
                return self._updated(node, env)
        return [Unknown()]

    def _choices(self, nodes: Sequence[Node], env: Env) -> Iterator[tuple[Value, ...]]:
        options = [self.of(each, env) for each in nodes]
        return product(*options) if prod(map(len, options)) <= _MOST_VALUES else iter([(*(Unknown() for _ in nodes),)])

    def _called(self, name: str, given: Sequence[Value]) -> Sequence[Value]:
        function = self._book.lets[name].core
        assert isinstance(function, tree.Lambda)
        if name in self._book.recursive and Unknown in map(type, given):  # nothing would end it
            return [Unknown()]
        return self.of(function.body, dict(zip(function.parameters, given, strict=True)))

    def _connective(self, is_and: bool, operands: Sequence[Node], env: Env) -> Sequence[Value]:
        found: list[Value] = []
        for operand in operands[:-1]:
            values = self.of(operand, env)
            found += [each for each in values if (not is_and) in _truths(each)]
            if not any(is_and in _truths(each) for each in values):
                return found
        last = self.of(operands[-1], env)
        return [*found, *last]

    def may_hold(self, node: Node, env: Env) -> bool:
        """Whether a condition may be true. Unlike `truths`, it knows that `unknown and false` is not."""
        if isinstance(node, tree.And):
            return all(self.may_hold(each, env) for each in node.operands)
        return True in self.truths(node, env)

    def bindings(self, clauses: Sequence[tree.Clause], env: Env, is_sure: bool = True) -> Iterator[tuple[Env, bool]]:
        """Each binding that the clauses may make, and whether they are sure to make it, just once and in this order."""
        if not clauses:
            yield env, is_sure
            return
        match clauses[0]:
            case tree.Test(condition):
                if True in (truths := self.truths(condition, env)):
                    yield from self.bindings(clauses[1:], env, is_sure and False not in truths)
            case tree.Bind(name, value):
                for each in (values := self.of(value, env)):
                    yield from self.bindings(clauses[1:], {**env, name: each}, is_sure and len(values) == 1)
            case tree.For(pattern, items):
                for whole in (values := self.of(items, env)):
                    is_listed = not isinstance(whole, Unknown) or whole.shell is not None
                    for item in operations.listed(opened(whole)) if is_listed else [Unknown()]:
                        inner = {**env, **_bound(pattern, item)}
                        yield from self.bindings(clauses[1:], inner, is_sure and is_listed and len(values) == 1)

    def _comprehension(self, name: str, loop: tree.Loop, others: Sequence[Node], env: Env) -> Sequence[Value]:
        if name == "next":
            found: list[Value] = []
            for inner, is_sure in self.bindings(loop.clauses, env):
                found += self.of(loop.item, inner)
                if is_sure:
                    return found
            return [*found, *(value for each in others for value in self.of(each, env))]
        if name in ("all", "any") and not others:
            deciding, may_decide = name == "any", False
            for inner, is_sure in self.bindings(loop.clauses, env):
                if deciding in (truths := self.truths(loop.item, inner)):
                    if is_sure and len(truths) == 1:
                        return [deciding]
                    may_decide = True
            return [False, True] if may_decide else [not deciding]
        if name != "list" or others:
            return [Unknown()]
        options = []
        for inner, is_sure in self.bindings(loop.clauses, env):
            options.append(self.of(loop.item, inner))
            if not is_sure or prod(map(len, options)) > _MOST_VALUES:
                return [Unknown()]
        return [held(items) for items in product(*options)]

    def _updated(self, node: tree.Update, env: Env) -> Sequence[Value]:
        wholes = self.of(node.container, env)
        for inner, is_sure in self.bindings(node.clauses, env):
            made = [*self._choices((node.value, *node.keys), inner)]
            if not is_sure or len(wholes) * len(made) > _MOST_VALUES:
                return [Unknown()]
            wholes = [each for whole in wholes for value, *keys in made for each in _with_item(whole, keys, value)]
        return wholes


def _unless_off_board(function: Callable[..., Value], *given: Value) -> Sequence[Value]:
    try:
        return [function(*given)]
    except OffBoard:
        return []


def _truths(value: Value) -> tuple[bool, ...]:
    return (False, True) if isinstance(value, Unknown) else (bool(operations.truth(value)),)


def _applied(name: str, given: Sequence[Value]) -> Sequence[Value]:
    if Unknown not in map(type, given):
        return _unless_off_board(meaning_of(name), *given)
    if name == "[,]":
        return [held(tuple(given))]
    if name == "placed on":
        return given[:1]
    shells = [*map(opened, given)]
    if name == "[]" and shells[0] is not None and not isinstance(given[1], Unknown):
        found = operations.item(shells[0], given[1])
        return [held(found) if type(given[1]) is slice else found]
    if (on_lists := _ON_LISTS.get((name, len(given)))) and all(type(each) is tuple for each in shells):
        return [on_lists(*shells)]
    if name == "==" and all(type(each) is tuple for each in shells):
        pairs = zip(*shells, strict=False)
        if any(Unknown not in (type(one), type(other)) and one != other for one, other in pairs):
            return [False]
    return [Unknown()]


def _bound(pattern: tree.Pattern, item: Value) -> dict[str, Value]:
    if isinstance(pattern, str):
        return {pattern: item}
    parts = opened(item)
    is_starred = any(isinstance(each, str) and each.startswith("*") for each in pattern)
    if is_starred or not isinstance(parts, tuple) or len(parts) != len(pattern):
        return {name: Unknown() for name in tree.names_in(pattern)}
    return {name: v for each, part in zip(pattern, parts, strict=True) for name, v in _bound(each, part).items()}


def _with_item(whole: Value, keys: Sequence[Value], value: Value) -> Sequence[Value]:
    if not keys:
        return [value]
    if Unknown not in map(type, (whole, *keys, value)):
        return _unless_off_board(operations.with_item, whole, tuple(keys), value)
    shell, key = opened(whole), keys[0]
    if isinstance(key, Unknown) or not (type(shell) is tuple or isinstance(shell, dict)):
        return [Unknown()]
    items = _with_item(operations.item(shell, key), keys[1:], value) if keys[1:] else [value]
    if isinstance(shell, dict):
        return [held(Dict({**shell, key: item})) for item in items]
    at = range(len(shell))[key]
    return [held((*shell[:at], item, *shell[at + 1 :])) for item in items]
