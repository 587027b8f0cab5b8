"""Checked expressions to code.

Whatever has few possible inputs is tabulated by the Python evaluator. The rest is written out as arithmetic
and loops. If that fails, a larger table is tried before giving up.
"""

import ast
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias, TypeVar

from solver.core.operations import truth
from solver.graphs.states import StateSpace
from solver.language.expressions import Expression, builtin_called, is_local
from solver.language.snippets import place_of, text_of
from solver.language.stencils import stencil
from solver.native import calls, operators, relations
from solver.native.assembly import Code, Variable, Word
from solver.native.choices import Outcome
from solver.native.lists import collect, each_of, iterated
from solver.native.rewrites import ITEM, READ, called_on_item, has_stars, one_read_terms, plainer_dict
from solver.native.symbols import (
    Body,
    Each,
    Finite,
    Group,
    Number,
    Symbol,
    boolean,
    constant,
    is_constant,
)
from solver.native.tables import SMALL, are_few, finite, parts, tabulate
from solver.native.unsupported import Unsupported, blaming
from solver.values.base import Value

T = TypeVar("T")
Locals: TypeAlias = Mapping[str, Symbol]
_COMPUTED, _OFF, _FAILED = 0, 1, 2


@dataclass
class _Hoisted:
    """A let computed once for the state, with how that went: it matters only if the let is used."""

    status: Variable
    value: Symbol | None = None


class Lowering:
    """Writes expressions into one function. `variables` are the state's; `results` outlives rewrites of the code."""

    def __init__(
        self, code: Code, space: StateSpace, variables: Mapping[str, Symbol], results: dict[Value, Value]
    ) -> None:
        self._results = results
        self.code = code
        self._scope = space.scope
        self._book = space.scope.rulebook
        self._variables = variables
        self._hoisted: dict[str, _Hoisted] = {}

    def hoist(self, names: frozenset[str]) -> None:
        """Computes the lets that depend on the state and that `names` lead to, each after those that it uses."""
        book, code = self._book, self.code
        for name in sorted(names & book.varying.keys() & book.lets.keys()):
            if name in self._hoisted:
                continue
            self.hoist(book.lets[name].names)
            if name in book.parameters:
                continue
            with suppress(Unsupported), code.draft():  # it may yet turn out to be unused
                let = _Hoisted(Variable(code, _FAILED))
                with code.block() as end:
                    with code.block() as off, code.exits(end, off):
                        let.value = self.value(book.lets[name].tree, {})
                        let.status.set(_COMPUTED)
                        code.jump(end)
                    let.status.set(_OFF)
                self._hoisted[name] = let

    def _once(self, make: Callable[..., T], node: ast.expr | Expression, *others: Any) -> T:
        """What is made from the rules alone is kept, so that Python compiles each part once."""
        if (make, node) not in self._book.memo:
            self._book.memo[make, node] = make(node, *others)
        return self._book.memo[make, node]  # type: ignore[no-any-return]

    def _expression(self, node: ast.expr) -> Expression:
        return self._once(Expression, node, self._book.place)

    def _inputs(self, node: ast.expr, local: Locals) -> dict[str, Symbol] | None:
        """The symbols that the node's value depends on, unless it uses a let that depends on the state."""
        expression = self._expression(node)
        varying = sorted(expression.names & self._book.varying.keys())
        if not all(name in self._variables for name in varying):
            return None
        return {name: local[name] for name in expression.locals} | {name: self._variables[name] for name in varying}

    def _tabulated(self, node: ast.expr, inputs: Mapping[str, Symbol]) -> Finite:
        scope, expression = self._scope, self._expression(node)
        function, count = scope.compiled(expression), len(expression.locals)
        names = [*expression.locals, *(name for name in inputs if not is_local(name))]

        def evaluate(*values: Value) -> Value:
            # The very same objects come round again, and are kept here, so their ids serve as a key.
            if (key := (node, *map(id, values))) not in self._results:
                frame = dict(zip(names[count:], values[count:], strict=True))
                self._results[key] = function(scope, frame, *values[:count]), values
            return self._results[key][0]

        return tabulate(self.code, evaluate, *(finite(self.code, inputs[name]) for name in names))

    def value(self, node: ast.expr, local: Locals) -> Symbol:
        if isinstance(node, ast.Name) and (node.id in local or node.id in self._variables):
            return local[node.id] if node.id in local else self._variables[node.id]
        inputs = self._inputs(node, local)
        if inputs is not None and are_few(*inputs.values()):
            return self._tabulated(node, inputs)
        try:
            with self.code.draft():
                return self._written(node, local)
        except Unsupported as obstacle:
            if inputs is not None:
                with suppress(Unsupported), self.code.draft():
                    return self._tabulated(node, inputs)
            with blaming(place_of(node) or self._book.place, f"`{text_of(node)[:100]}`"):
                raise obstacle

    def condition(self, node: ast.expr, local: Locals) -> Word:
        code, inputs = self.code, self._inputs(node, local)
        if not isinstance(node, ast.BoolOp) or (inputs is not None and are_few(*inputs.values())):
            return relations.truth(code, self.value(node, local))
        is_or = isinstance(node.op, ast.Or)
        found = Variable(code, is_or)
        with code.block() as decided:
            for part in node.values:
                code.jump_if(self.condition(part, local) ^ (not is_or), decided)
            found.set(not is_or)
        return found.get()

    def stream(self, node: ast.expr, local: Locals) -> Symbol:
        """A value that is only iterated or searched. A range is then not listed, unless it is short."""
        if isinstance(node, ast.Call) and builtin_called(node) == "range" and not has_stars(node.args):
            with suppress(Unsupported), self.code.draft():
                found = calls.span(self.code, [self.value(each, local) for each in node.args])
                if found.count.most > SMALL:
                    return found
                raise Unsupported("it is short")
        return self.value(node, local)

    def loops(
        self,
        clauses: Sequence[ast.comprehension],
        local: Locals,
        body: Callable[[Locals], None],
        each_alone: bool = False,
    ) -> None:
        """With `each_alone`, an off-board read drops only the binding at hand."""
        if not clauses:
            return body(local)
        code, clause = self.code, clauses[0]

        def turn(item: Symbol) -> None:
            with code.block() as dropped, code.exits(code.fail, dropped if each_alone else code.off):
                inner = {**local, **self._bound(clause.target, item)}
                for test in clause.ifs:
                    code.jump_if(self.condition(test, inner) ^ 1, dropped)
                self.loops(clauses[1:], inner, body, each_alone)

        return each_of(code, self.stream(clause.iter, local))(turn)

    def _bound(self, target: Any, item: Symbol) -> dict[str, Symbol]:
        if isinstance(target, ast.Name):
            return {target.id: item}
        if has_stars(target.elts):
            raise Unsupported("it unpacks with `*`")
        if isinstance(item, Finite) and not all(isinstance(value, tuple) for value in item.values):
            item = iterated(self.code, item)
        pairs = zip(target.elts, parts(self.code, item, len(target.elts)), strict=True)
        return {name: symbol for inner, part in pairs for name, symbol in self._bound(inner, part).items()}

    def _comprehension(self, node: Any, local: Locals) -> Each:
        code = self.code

        def each(body: Body) -> None:
            with code.exits(code.fail, code.fail):
                self.loops(node.generators, local, lambda inner: body(self.value(node.elt, inner)))

        return each

    def _terms(self, node: Any, local: Locals) -> Each:
        """A sum's terms. Where each reads one small item of the state, it is one look-up with no branch."""
        code, rewritten = self.code, self._once(one_read_terms, node, self._book.varying)
        if rewritten is None:
            return self._comprehension(node, local)
        clauses, read, term = rewritten

        def turn(body: Body, inner: Locals) -> None:
            item = self.value(read, inner)
            is_small = isinstance(item, Number) and item.most - item.least < 64 and item.is_bool is not None
            body(self.value(term, {**inner, READ: finite(code, item) if is_small else item}))

        def each(body: Body) -> None:
            with code.exits(code.fail, code.fail):
                self.loops(clauses, local, partial(turn, body))

        return each

    def _listed(self, node: Any, local: Locals) -> Symbol:
        code, [first, *others] = self.code, node.generators
        try:
            with code.draft():
                found = collect(code, self._comprehension(node, local))
        except Unsupported as obstacle:
            # Items that do not fit in scratch space, such as sets, are written out one by one if they are few.
            with suppress(Unsupported), code.exits(code.fail, code.fail):
                if not others and not first.ifs:
                    items = parts(code, iterated(code, self.stream(first.iter, local)))
                    return Group([self.value(node.elt, {**local, **self._bound(first.target, n)}) for n in items])
            raise obstacle from None
        if not any(clause.ifs for clause in node.generators):
            with self.code.draft(keep=False), self.code.block():
                found.count.least = self._fewest(node.generators, local)
        return found

    def _fewest(self, clauses: Sequence[ast.comprehension], local: Locals) -> int:
        """The fewest bindings that clauses with no `if` can give."""
        if not clauses:
            return 1
        items = iterated(self.code, self.stream(clauses[0].iter, local))
        if not items.count.least:
            return 0
        inner = {**local, **self._bound(clauses[0].target, items.get(self.code.literal(0)))}
        return items.count.least * self._fewest(clauses[1:], inner)

    def _written(self, node: ast.expr, local: Locals) -> Symbol:
        code = self.code
        match node:
            case ast.Name(name):
                return self._let(name)
            case ast.BoolOp(how, [*tests, last]):
                outcome = Outcome(code)
                with code.block() as decided:
                    for test in tests:
                        outcome.offer(value := self.value(test, local))
                        code.jump_if(relations.truth(code, value) ^ isinstance(how, ast.And), decided)
                    outcome.offer(self.value(last, local))
                return outcome.result()
            case ast.IfExp(test, body, orelse):
                return self._either(test, body, orelse, local)
            case ast.UnaryOp(ast.Not(), operand):
                return boolean(self.condition(operand, local) ^ 1)
            case ast.Compare():
                return self._comparison(node, local)
            case ast.ListComp() | ast.GeneratorExp():
                return self._listed(node, local)
            case ast.SetComp():
                return relations.made_set(code, collect(code, self._comprehension(node, local)))
            case ast.DictComp() | ast.BinOp(_, ast.BitOr(), ast.Dict()):
                return self.value(self._once(plainer_dict, node), local)
            case ast.Call() if (found := self._call(node, local)) is not None:
                return found
        if isinstance(node, ast.Lambda):
            raise Unsupported("this `key=` is not compiled")
        hollow, operands = self._once(stencil, self._expression(node))
        template = hollow.tree
        symbols = {name: self.value(operand, local) for name, operand in zip(hollow.locals, operands, strict=True)}
        if not are_few(*symbols.values()):
            try:
                with code.draft():
                    return operators.apply(code, template, symbols)
            except Unsupported as obstacle:
                with suppress(Unsupported):
                    return self._tabulated(template, symbols)
                raise obstacle from None
        return self._tabulated(template, symbols)

    def _let(self, name: str) -> Symbol:
        if name not in self._hoisted:
            return self.value(self._book.lets[name].tree, {})
        let, code = self._hoisted[name], self.code
        code.jump_if(let.status.get().equals(_OFF), code.off)
        code.fail_if(let.status.get())
        return let.value or code.jump(code.fail)

    def _either(self, test: ast.expr, body: ast.expr, orelse: ast.expr, local: Locals) -> Symbol:
        code, outcome = self.code, Outcome(self.code)
        if self._inputs(test, local) == {}:  # the branch not taken may make no sense for this data
            known = tabulate(code, truth, finite(code, self.value(test, local)))
            return self.value(body if known.values[0] else orelse, local)
        holds = self.condition(test, local)
        for wanted, part in ((holds, body), (holds ^ 1, orelse)):
            with code.when(wanted):
                outcome.offer(self.value(part, local))
        return outcome.result()

    def _comparison(self, node: ast.Compare, local: Locals) -> Symbol:
        code, left = self.code, self.value(node.left, local)
        found = Variable(code, 0)
        with code.block() as false:
            for how, part in zip(node.ops, node.comparators, strict=True):
                right = (self.stream if isinstance(how, ast.In | ast.NotIn) else self.value)(part, local)
                code.jump_if(relations.compare(code, how, left, right) ^ 1, false)
                left = right
            found.set(1)
        return boolean(found.get())

    def _call(self, node: ast.Call, local: Locals) -> Symbol | None:
        """The calls whose arguments are not plain values. None for the others."""
        code, name, given = self.code, builtin_called(node), node.args
        options = {each.arg: each.value for each in node.keywords}
        if name == "error":
            code.jump(code.fail)
        if has_stars(given):
            return None
        if isinstance(node.func, ast.Name) and node.func.id in self._book.parameters:
            names = self._book.parameters[node.func.id]
            written = [*given, *(options[each.partition("#")[0]] for each in names[len(given) :])]
            return self._applied(node.func, [self.value(each, local) for each in written], local)
        if name in ("any", "all", "sum", "next") and not options:
            if isinstance(given[0], ast.GeneratorExp):
                each = (self._terms if name == "sum" else self._comprehension)(given[0], local)
            else:
                each = each_of(code, self.value(given[0], local))
            return calls.consume(code, name, each, [self.value(other, local) for other in given[1:]])
        if name not in ("min", "max", "sorted"):
            return None
        values = [self.value(each, local) for each in given]
        items = iterated(code, values[0] if len(values) == 1 else Group(values))
        key = partial(self._key, options["key"], local) if "key" in options else None
        if name != "sorted":
            default = self.value(options["default"], local) if "default" in options else None
            return calls.extreme(code, name == "max", items, key, default)
        reverse = self.value(options["reverse"], local) if "reverse" in options else constant(False)
        if not isinstance(reverse, Finite) or not is_constant(reverse, int):
            raise Unsupported("`reverse` must be fixed")
        return calls.sort(code, items, key, bool(reverse.values[0]))

    def _key(self, function: ast.expr, local: Locals, item: Symbol) -> Symbol:
        with self.code.exits(self.code.fail, self.code.fail):
            return self._applied(function, [item], local)

    def _applied(self, function: ast.expr, arguments: Sequence[Symbol], local: Locals) -> Symbol:
        if isinstance(function, ast.Name) and function.id in self._book.parameters:
            function, local = self._book.lets[function.id].tree, {}
        if not isinstance(function, ast.Lambda):
            return self.value(self._once(called_on_item, function), {**local, ITEM: arguments[0]})
        if len(function.args.args) != len(arguments):
            self.code.jump(self.code.fail)
        return self.value(
            function.body, {**local, **{a.arg: s for a, s in zip(function.args.args, arguments, strict=True)}}
        )
