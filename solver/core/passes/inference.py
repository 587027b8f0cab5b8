"""Type inference: from a lowered tree to a typed one, with each function specialised for its arguments.

An operation that fits no signature is a *gap*. A fixed part with a gap is computed by Python and passed in. Any other
gap calls back to Python, or else fails when reached, so that Python takes the query. The answer is the same each way.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Protocol, cast

from solver.base.limits import tick
from solver.core import signatures, tree, types
from solver.core.passes.lowering import FixedPart, lower
from solver.core.passes.overloads import resolve
from solver.core.table import OPERATIONS
from solver.core.tree import Apply, Bind, Clause, Constant, Fold, For, Local, Node, Test, fresh
from solver.core.typed import (
    FALSE,
    STATE,
    TRUE,
    Binding,
    Callback,
    Definition,
    Failure,
    Gather,
    Input,
    Literal,
    Origin,
    Pack,
    Primitive,
    Steps,
    Typed,
    Use,
    Variable,
    choice,
    convert,
    field,
)
from solver.core.types import BOOL, INT, NEVER, UNKNOWN, Type
from solver.values.base import Value

Env = Mapping[str, Typed]  # what each local stands for
Parameters = tuple[tuple[str, Type], ...]
_LONGEST_DISPLAY = 64  # of constants. A longer one is quicker to pass than to compile.
_LONGEST_LITERAL = 200
_PART = "fixed part"


class Lets(Protocol):
    """What inference needs to know of a rulebook."""

    @property
    def varying(self) -> Collection[str]: ...

    @property
    def recursive(self) -> Collection[str]: ...

    def lowered_let(self, name: str) -> Node | None: ...


class Typer(ABC):
    """One round of inference. If it leaves `state` wider than it found it, another round is needed."""

    gap_type = NEVER
    keeps_bits = False  # whether the state's sets of cells are stored as bits
    lengths: Mapping[str, int] = MappingProxyType({})  # of the state's lists that are assumed to keep their length
    refused: Collection[str] = ()  # operations to treat as gaps

    def __init__(self, lets: Lets, state: dict[str, Type]) -> None:
        self.state = state
        self.gaps: list[Failure] = []
        self._let, self._varying, self._recursive = lets.lowered_let, lets.varying, lets.recursive
        self._open: list[Definition] = []  # the recursive functions whose bodies are being typed
        self._guesses: dict[object, tuple[Type, bool]] = {}  # each one's result, and whether it reads the state
        self._defined: dict[object, tuple[Typed, list[Failure]]] = {}

    @abstractmethod
    def type_from_python(self, origin: Origin) -> Type:
        """The type of a value that Python will supply."""

    def is_per_case(self, origin: Origin) -> bool:
        """Whether the part depends on what a judge reads for each case."""
        return False

    def can_be_supplied(self, origin: Origin) -> bool:
        return not self.is_per_case(origin)

    def signatures(self, operation: str) -> Sequence[str]:
        return OPERATIONS[operation].signatures if operation in OPERATIONS else ()

    def other_name(self, node: tree.Global) -> Typed:
        """Types a name that is neither a let nor a state variable."""
        return self.once(node.name, lambda: self.supplied(node.name, Origin(node)))

    def without_signature(self, call: Callback) -> Typed | None:
        """A replacement for an operation that fits no signature, or None to let it fail when reached."""
        return None

    def observe_call(self, node: Apply, arguments: Sequence[Typed]) -> None:  # noqa: B027
        """A hook that is given the typed arguments of each operation."""

    @property
    def state_type(self) -> Type:
        return Type("record", tuple(map(self._layout, self.state)), tuple(self.state))

    def _layout(self, variable: str) -> Type:
        of = self.state[variable]
        if of.kind == "list" and variable in self.lengths:
            return types.tuple_of(*of.parts * self.lengths[variable])
        return types.CELL_BITS if self.keeps_bits and of == types.SET_OF_CELLS else of

    def state_variable(self, name: str) -> Typed:
        return convert(field(Variable(self.state_type, STATE), list(self.state).index(name)), self.state[name])

    def widen(self, variable: str, value: Typed) -> Typed:
        """Widens a state variable's type to hold the value, and gives the value converted to that type."""
        self.state[variable] = types.bounded(types.join(self.state[variable], value.type))
        return convert(convert(value, self.state[variable]), self._layout(variable))

    def once(self, key: object, make: Callable[[], Typed]) -> Typed:
        """Memoises `make()` under the key. If it had gaps, each later use counts one again."""
        if key in self._defined:
            self.gaps += self._defined[key][1][:1]
        else:
            before = len(self.gaps)
            self._defined[key] = make(), self.gaps[before:]
        return self._defined[key][0]

    def supplied(self, name: str, origin: Origin) -> Typed:
        """A value that Python computes and passes in."""
        found = self.type_from_python(origin)
        return Use(found, Definition(name, Input(found, origin), "run"))

    def gap(self, node: Node, what: str) -> Typed:
        """Records something that cannot be compiled, and gives the node that fails in its place."""
        self.gaps.append(Failure(self.gap_type, what, site=node.site))
        return self.gaps[-1]

    def rule(self, rule: tree.Rule) -> tree.Rule:
        clauses, env = self.clauses(rule.clauses, {})
        if draw := rule.draw:
            named = convert(self.value(draw.label, env), types.TEXT)
            drawn, env = self.clauses(draw.clauses, env)
            steps, env = self.clauses(draw.steps, env)
            draw = replace(
                draw, clauses=drawn, steps=steps, weight=convert(self.value(draw.weight, env), INT), label=named
            )
        after = [self.widen(name, self.value(new, env)) for name, new in zip(self.state, rule.state, strict=True)]
        cost, score = (convert(self.value(each, env), INT) for each in (rule.cost, rule.score))
        label = convert(self.value(rule.label, env), types.TEXT)
        return replace(rule, clauses=clauses, state=tuple(after), cost=cost, label=label, score=score, draw=draw)

    def clauses(self, clauses: Sequence[Clause], outer: Env) -> tuple[tuple[Clause, ...], Env]:
        found: list[Clause] = []
        env = dict(outer)
        for clause in clauses:
            match clause:
                case For(str(name), items):
                    listed = self.operation("list", [self.value(items, env)], items)
                    env[name] = Variable(listed.type.parts[0] if listed.type.parts else listed.type, name)
                    found.append(For(name, convert(listed, types.list_of(env[name].type))))
                case Bind(name, value):
                    found.append(Bind(name, typed := self.value(value, env)))
                    env[name] = Variable(typed.type, name)
                case Test(condition):
                    for part in condition.operands if isinstance(condition, tree.And) else (condition,):
                        found.append(type(clause)(self.condition(part, env)))
                        env.update(_narrowed(part, env, True))
                case tree.Enter(variables, values):
                    new = dict(zip(variables, values, strict=True))
                    state = [self.widen(each, self.value(new.get(each, tree.Global(each)), env)) for each in self.state]
                    found.append(tree.Enter((STATE,), (Pack(self.state_type, tuple(state)),)))
        return tuple(found), env

    def condition(self, node: Node, env: Env) -> Typed:
        match node:
            case tree.And([first, *others]) | tree.Or([first, *others]) if others:
                is_and, test = isinstance(node, tree.And), self.condition(first, env)
                rest = self.condition(type(node)(tuple(others)), _narrowed(first, env, is_and))
                return choice(test, rest, FALSE) if is_and else choice(test, TRUE, rest)
            case tree.And([only]) | tree.Or([only]):
                return self.condition(only, env)
        return self._truth(self.value(node, env), node)

    def _truth(self, value: Typed, node: Node) -> Typed:
        found = value if value.type == BOOL else self.operation("truth of", [value], node)
        return Failure(BOOL, "") if found.type == UNKNOWN else convert(found, BOOL)

    def value(self, node: Node, env: Env) -> Typed:
        tick()
        match node:
            case Constant(value):
                return self.constant(value, node)
            case Local(name):
                return env[name]
            case tree.Builtin(name):
                return Literal(Type("function", label=(tree.Builtin, name)), None)
            case tree.Global():
                return self._global(node)
            case FixedPart():
                return self._fixed(node, _PART)
            case Apply():
                return self._apply(node, env)
            case tree.Call(function, given, keywords):
                parts = [self.value(function, env)]
                return self._spread(parts, given, env, node, lambda all_: self._call(all_[0], all_[1:], keywords, node))
            case tree.If(Apply("is not", [Local(name), Constant(None)]), then) if _is_never_null(env[name].type):
                return self.value(then, env)  # the other branch need not make sense for this type
            case tree.If(test, then, otherwise):
                yes, no = _narrowed(test, env, True), _narrowed(test, env, False)
                return choice(self.condition(test, env), self.value(then, yes), self.value(otherwise, no))
            case tree.And() | tree.Or():
                return self._connective(node, env)
            case tree.Let(name, value, body):
                bound = self.value(value, env)
                inside = self.value(body, {**env, name: Variable(bound.type, name)})
                return Binding(inside.type, name, bound, inside)
            case Fold():
                return self._fold(node, env)
        return self.gap(node, "a function in this place")

    def constant(self, value: Value, node: Node) -> Typed:
        if isinstance(value, tuple):
            return self._display([self.constant(each, node) for each in value])
        if isinstance(value, int) and value.bit_length() > 63:
            return Failure(NEVER, "an integer needs more than 64 bits", site=node.site)
        if isinstance(value, str) and len(value) > _LONGEST_LITERAL:
            return self.once(node, lambda: self.supplied("text", Origin(node)))
        return Literal(types.type_of(value, 1), value)

    def _display(self, items: Sequence[Typed]) -> Typed:
        if failing := next((each for each in items if each.type == NEVER), None):
            return failing
        whole = types.display_of([each.type for each in items], 3)
        return Pack(whole, tuple(items if whole.kind == "tuple" else (convert(each, whole.parts[0]) for each in items)))

    def _global(self, node: tree.Global) -> Typed:
        name = node.name
        if name in self.state:
            return self.state_variable(name)
        match let := self._let(name):
            case None:
                return self.other_name(node)
            case tree.Lambda():
                return Literal(Type("function", label=(tree.Global, name)), None)
            case FixedPart():
                return self._fixed(let, name)
            case _ if name not in self._varying:
                return self.value(let, {})

        def define() -> Typed:
            body = self.value(let, {})
            return Use(body.type, Definition(name, body, "state", reads_state=True))

        return self.once(name, define)

    def _fixed(self, node: FixedPart, name: str) -> Typed:
        def define() -> Typed:
            before = len(self.gaps)
            body = self.value(node.part, {})
            is_per_case = self.is_per_case(node.origin)
            if len(self.gaps) > before and self.can_be_supplied(node.origin):
                del self.gaps[before:]
                return self.supplied(name, node.origin)
            if _is_best_left_in_place(body):
                return body
            called = " ".join(re.findall(r"[^\W\d]\w*", node.site.text)[:3]) if name == _PART and node.site else name
            return Use(body.type, Definition(called, body, "case" if is_per_case else "run", is_strict=name != _PART))

        return self.once(node, define)

    def _connective(self, node: tree.And | tree.Or, env: Env) -> Typed:
        first, *others = node.operands
        value, is_and = self.value(first, env), isinstance(node, tree.And)
        if not others:
            return value
        rest = self.value(type(node)(tuple(others)), _narrowed(first, env, is_and))
        if value.type == BOOL:
            return choice(value, rest, FALSE) if is_and else choice(value, TRUE, rest)
        held = Variable(value.type, fresh())
        test = self._truth(held, first)
        made = choice(test, rest, held) if is_and else choice(test, convert(held, types.without_null(held.type)), rest)
        return Binding(made.type, held.name, value, made)

    def _fold(self, node: Fold, env: Env) -> Typed:
        start = self.value(node.start, env)
        so_far = start.type
        while True:
            before = len(self.gaps)
            clauses, inner = self.clauses(node.clauses, {**env, node.name: Variable(so_far, node.name)})
            step = self.value(node.step, inner)
            if (wider := types.bounded(types.join(so_far, step.type))) == so_far:
                break
            del self.gaps[before:]
            so_far = wider
        result = types.list_of(so_far) if node.lists_all else so_far
        start, step = convert(start, so_far), convert(step, so_far)
        return Steps(result, node.name, start, clauses, step, node.is_strict, node.lists_all, node.works_in_place)

    def _gather(self, node: Apply, loop: tree.Loop, env: Env) -> Typed:
        how, others = node.operation, [self.value(each, env) for each in node.arguments[1:]]
        clauses, inner = self.clauses(loop.clauses, env)
        if how in ("all", "any") and not others:
            item = self.condition(loop.item, inner)
            return (
                Gather(BOOL, "all", clauses, item, TRUE) if how == "all" else Gather(BOOL, "any", clauses, item, FALSE)
            )
        item = self.value(loop.item, inner)
        if how == "next" and not node.keywords and len(others) <= 1:
            start = others[0] if others else Failure(NEVER, "`next` found no item", site=node.site)
            common = types.join(item.type, start.type)
            return Gather(common, "next", clauses, convert(item, common), convert(start, common) if others else start)
        if how == "sum" and _adds_as_integer(item.type) and not others:
            return Gather(INT, "sum", clauses, convert(item, INT), Literal(INT, 0))
        whole = types.bounded(types.list_of(item.type))
        listed = Gather(whole, "list", clauses, item, Pack(whole, ()))
        return self.operation(how, [listed, *others], node, node.keywords)

    def _apply(self, node: Apply, env: Env) -> Typed:
        name, given = node.operation, node.arguments
        if given and isinstance(given[0], tree.Loop):
            return self._gather(node, given[0], env)
        if name == "[,]":
            if len(given) > _LONGEST_DISPLAY and all(isinstance(each, Constant | Apply) for each in tree.walk(node)):
                return self.gap(node, "a long list")
            return self._display([self.value(each, env) for each in given])
        if name == "tuple of":
            items = tuple(self.value(each, env) for each in given)
            whole = types.bounded(types.tuple_of(*(each.type for each in items)))
            return next((each for each in items if each.type == NEVER), Pack(whole, items))
        if name == "not":
            return self.operation(name, [self.condition(given[0], env)], node)

        def finish(arguments: list[Typed]) -> Typed:
            self.observe_call(node, arguments)
            before = len(self.gaps)
            found = self.operation(name, arguments, node, node.keywords)
            is_simple = all(isinstance(each, tree.Global) and each.name not in self._varying for each in given)
            if len(self.gaps) > before and is_simple and " " not in name and self.can_be_supplied(Origin(node)):
                del self.gaps[before:]  # such as `route.cost`, which Python has at hand
                return self.once(node, lambda: self.supplied(_PART, Origin(node)))
            return found

        return self._spread([], given, env, node, finish)

    def _spread(
        self, done: list[Typed], given: Sequence[Node], env: Env, node: Node, finish: Callable[[list[Typed]], Typed]
    ) -> Typed:
        """Types the arguments. A `*items` among them gives as many as its type, or the function, says."""
        at = next((at for at, each in enumerate(given) if isinstance(each, tree.Spread)), len(given))
        done = [*done, *(self.value(each, env) for each in given[:at])]
        if at == len(given):
            return finish(done)
        items = self.value(next(tree.children(given[at])), env)
        others = len(done) + len(given) - at - 1
        count = len(items.type.parts) if items.type.kind == "tuple" else self._arity(node, done) - others
        if count < 0:
            return self.gap(node, "a `*` here")
        held = Variable((items := self.operation("exactly n", [items, Literal(INT, count)], node)).type, fresh())
        earlier = [Variable(each.type, fresh()) if each.type.kind != "function" else each for each in done]
        parts = [self.operation("[]", [held, Literal(INT, place)], node) for place in range(count)]
        made = self._spread([*earlier, *parts], given[at + 1 :], env, node, finish)
        for variable, value in reversed([*zip(earlier, done, strict=True), (held, items)]):
            made = Binding(made.type, variable.name, value, made) if isinstance(variable, Variable) else made
        return made

    def _arity(self, node: Node, done: Sequence[Typed]) -> int:
        """How many arguments the callee takes, counting the function itself in a `Call`; -1 if that can vary."""
        if isinstance(node, Apply):
            counts = {len(signatures.read(each).parameters) for each in OPERATIONS[node.operation].signatures} - {0}
            return counts.pop() if len(counts) == 1 else -1
        match done[0].type.label:
            case (tree.Global, str(name)) if isinstance(function := self._let(name), tree.Lambda):
                return 1 + len(function.parameters)
        return -1

    def operation(self, name: str, arguments: Sequence[Typed], node: Node, keywords: Sequence[str] = ()) -> Typed:
        if name not in self.refused and (found := resolve(name, arguments, keywords, node.site, self.signatures(name))):
            return found
        failure = self.gap(node, f"`{name.strip('.')}` of {', '.join(str(each.type) for each in arguments)}")
        return (
            self.without_signature(Callback(NEVER, name, tuple(arguments), tuple(keywords), site=node.site)) or failure
        )

    def _call(self, function: Typed, arguments: list[Typed], keywords: Sequence[str], node: Node) -> Typed:
        if unusable := next((each for each in (function, *arguments) if each.type == NEVER), None):
            return unusable
        match function.type.label if function.type.kind == "function" else None:
            case (tree.Builtin, str(name)):
                env = {fresh(): each for each in arguments}
                call = lower(Apply(name, tuple(map(Local, env)), tuple(keywords), site=node.site))
                made = self.value(call, {local: Variable(each.type, local) for local, each in env.items()})
            case (tree.Global, str(name)) if isinstance(let := self._let(name), tree.Lambda):
                placed = len(arguments) - len(keywords)
                order = [*range(placed), *(placed + keywords.index(k) for k in _spelled(let)[placed:] if k in keywords)]
                if not len(order) == len(arguments) == len(let.parameters):
                    return self.gap(node, "a call with the wrong arguments")
                env = {fresh(): each for each in arguments} if keywords else {}
                held = [Variable(each.type, local) for local, each in env.items()] or arguments
                made = self._specialised(name, let, [held[at] for at in order])
            case _:
                return self.gap(node, f"a call of {function.type}")
        if not isinstance(function, Literal):
            env = {fresh(): function, **env}
        for local, value in reversed(env.items()):
            made = Binding(made.type, local, value, made)
        return made

    def _specialised(self, name: str, function: tree.Lambda, arguments: Sequence[Typed]) -> Typed:
        given = [each.type for each in arguments]
        if name in self._recursive:
            given = self._widened_for_recursion(name, given)
        parameters = tuple(zip(function.parameters, given, strict=True))

        def define() -> Typed:
            body = self.value(function.body, {local: Variable(its, local) for local, its in parameters})
            # A function that is passed to it may read the state, though its own text does not.
            is_passed_state = any(isinstance(each, Use) and each.definition.reads_state for each in tree.walk(body))
            return Use(body.type, Definition(name, body, "call", parameters, name in self._varying or is_passed_state))

        key = name, parameters
        call = self.once(key, partial(self._fixed_point, key, define) if name in self._recursive else define)
        return replace(call, arguments=tuple(map(convert, arguments, given)))  # type: ignore[call-arg]

    def _widened_for_recursion(self, name: str, given: Sequence[Type]) -> list[Type]:
        """An inner call's types also hold those of the call that it is in, so that both can share one definition."""
        for outer in reversed(self._open):
            if outer.name == name:
                with suppress(types.NoType):  # they are passed different functions
                    return [types.join(its, new) for (_, its), new in zip(outer.parameters, given, strict=True)]
        return list(given)

    def _fixed_point(self, key: tuple[str, Parameters], define: Callable[[], Typed]) -> Typed:
        """Types a recursive function. Its inner calls get a guess at its result, which widens until the body fits."""
        name, parameters = key
        while True:
            result, reads_state = guess = self._guesses.get(key, (NEVER, name in self._varying))
            known, gaps = len(self._defined), len(self.gaps)
            own = Definition(name, Failure(result, ""), "call", parameters, reads_state, is_recursive=True)
            self._defined[key] = Use(result, own), []
            self._open.append(own)
            found = cast(Use, define()).definition
            self._open.pop()
            self._guesses[key] = types.bounded(types.join(result, found.body.type)), reads_state or found.reads_state
            is_settled = self._guesses[key] == guess
            if not is_settled or len(self.gaps) > gaps:  # what was typed since rests on the guess, and on no gap
                while len(self._defined) > known:
                    self._defined.popitem()
            if is_settled:
                own.body = convert(found.body, result)
                return Use(result, own)
            del self.gaps[gaps:]


def _is_best_left_in_place(fixed: Typed) -> bool:
    """Whether a fixed part costs nothing to compute, so that the C++ compiler does better to see it inline."""
    match fixed:
        case Primitive(_, "directions" | "cells", [Use(arguments=())]):
            return True
        case Pack():
            return all(isinstance(each, Literal | Pack) and each.type.kind != "list" for each in tree.walk(fixed))
    return False


def _adds_as_integer(of: Type) -> bool:
    """Whether `sum` takes each such value as an integer, or else fails."""
    kinds = {each.kind for each in types.variants(of)}
    return bool(kinds & {"int", "bool"}) and "real" not in kinds


def _is_never_null(of: Type) -> bool:
    return of not in (NEVER, UNKNOWN) and types.NULL not in types.variants(of)


def _spelled(function: tree.Lambda) -> list[str]:
    return [name.partition("#")[0] for name in function.parameters]


def _narrowed(test: Node, env: Env, holds: bool) -> Env:
    """The locals, where a test is known to hold or not to: one that is not null then has a type without it."""
    match test:
        case Apply("not", [inner]):
            return _narrowed(inner, env, not holds)
        case tree.And(parts) | tree.Or(parts) if holds == isinstance(test, tree.And):
            for part in parts:
                env = _narrowed(part, env, holds)
        case Apply("is" | "==" | "is not" | "!=" as relation, [Local() as local, Constant(None)]):
            return _narrowed(local, env, holds == (relation in ("is not", "!=")))
        case Local(name) if holds:
            return {**env, name: convert(env[name], types.without_null(env[name].type))}
    return env
