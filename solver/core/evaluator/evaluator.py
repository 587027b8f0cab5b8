"""The Python evaluator, which is what the language means: a core tree becomes a Python function.

Each function takes the scope and the frame of the current state, then its locals. A comprehension is a function of
its own, with plain loops. Every step of a loop and every call counts towards the next poll of the limits.
"""

import ast
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from solver.base.errors import Place, PuzzleError
from solver.core import operations, tree
from solver.core.attributes import attribute
from solver.core.evaluator.emitter import LINES, Line, compare, literal, load, method, pack, store, target, unpack
from solver.core.evaluator.inline_operators import has_type
from solver.core.evaluator.translation import FRAME, SCOPE, Function, Translator, is_plain_call
from solver.core.limit_polling import poll_limits
from solver.core.memory_accounting import FEW, size_checked
from solver.core.operations import Draft, with_item
from solver.core.passes.hoisting import hoist
from solver.core.table import STREAMS
from solver.core.tree import Apply, Node
from solver.values.base import Dict
from solver.values.grids import OffBoard

Block: TypeAlias = list[ast.stmt]
# What a mistake in an expression can raise. Limits and Ctrl-C are not among them.
FAILURES = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, RecursionError)
_NO_SUCH = (LookupError, TypeError)
_FOUND = "%found"
_MOST_LOOPS = 16  # Python allows a function 20 nested blocks
_MOST_UNMEASURED = 4000  # items, if each is known to be small


class Evaluator(Translator):
    """Builds one function."""

    def expression(self, node: Node, local: Sequence[str]) -> Callable[..., Any]:
        """A function of the scope, a frame and the locals that evaluates the node."""
        return self._function(local, [ast.Return(self._value(hoist(node, self._varying)))])

    def successors(
        self, rules: Sequence[tree.Rule], variables: Sequence[str], tags: Sequence[Any], with_stakes: bool = False
    ) -> Any:
        """A generator of (state, cost, (the rule's tag, *its carried locals)), which takes the state's values.

        `with_stakes` adds the score, the weight and the choice. A choice is also a tag and carried locals, and its
        outcomes share one such object.
        """
        self._passed = {name: f"%old {name}" for name in variables}
        body: Block = []
        for rule, tag in zip(rules, tags, strict=True):
            body += self._rule(hoist(rule, self._varying), tag, with_stakes)
        return self._function([*self._passed.values()], [*body, ast.Return(None), ast.Expr(ast.Yield(None))])

    def _function(self, names: Sequence[str], body: Block) -> Callable[..., Any]:
        return self._code.compiled(self._define(names, body))

    def _define(self, names: Sequence[str], body: Block) -> ast.Name:
        if remembered := self._within.remembered.values():
            body = [ast.Assign([*map(target, remembered)], literal(None)), *body]
        return self._code.define([SCOPE, FRAME, *names], body, self._site)

    def _rule(self, rule: Any, tag: Any, with_stakes: bool) -> Block:
        code, draw = self._code, rule.draw

        def taken(carried: Sequence[str]) -> ast.expr:
            return pack([code.constant(tag), *map(load, carried)])

        def successor() -> Block:
            parts = [pack(self._values(rule.state)), self._value(rule.cost), taken(rule.carried)]
            if with_stakes:
                parts.append(self._value(rule.score))
                parts += [self._value(draw.weight), load("%choice")] if draw else [literal(1), taken(rule.carried)]
            return [ast.Expr(ast.Yield(pack(parts)))]

        def outcome() -> Block:
            return self._on_the_board(
                self._statements(draw.steps, successor, is_move=False), operations.as_lost_outcome
            )

        def outcomes() -> Block:
            return [store("%choice", taken(draw.carried)), *self._statements(draw.clauses, outcome, is_move=True)]

        body = self._statements(rule.clauses, outcomes if draw else successor, is_move=True)
        return [store("%move", code.constant(tag)), *self._unless_off_board(body)]

    def _on_the_board(self, body: Block, as_error: Callable[[OffBoard], PuzzleError]) -> Block:
        refuse = ast.Raise(self._code.call(as_error, load("%error")), literal(None))
        return [ast.Try(body, [ast.ExceptHandler(self._code.constant(OffBoard), "%error", [refuse])], [], [])]

    def _unless_off_board(self, body: Block) -> Block:
        return [ast.Try(body, [ast.ExceptHandler(self._code.constant(OffBoard), None, [ast.Pass()])], [], [])]

    def _statements(self, clauses: Sequence[tree.Clause], innermost: Callable[[], Block], is_move: bool) -> Block:
        """`innermost`, for each binding of the clauses. In a move, an off-board read drops the binding at hand."""
        within, was_looping = self._within, self._within.is_looping
        block = whole = list[ast.stmt]()
        for clause in clauses:
            inner: Block = []
            match clause:
                case tree.For():
                    block.append(loop := self._for(clause))
                    within.is_looping = True
                    if is_move:
                        loop.body += self._unless_off_board(inner)
                    block = inner if is_move else loop.body
                case tree.While(condition):
                    block.append(ast.If(ast.UnaryOp(ast.Not(), self._condition(condition)), [ast.Break()], []))
                case tree.Enter(variables, values):
                    given = self._code.constant(variables), pack(self._values(values))
                    block.append(store(FRAME, method(load(FRAME), "changed", *given)))
                case tree.Test(condition) if not is_move and isinstance(clauses[0], tree.For):
                    # `continue` keeps the code flat, however many tests there are.
                    block.append(ast.If(ast.UnaryOp(ast.Not(), self._condition(condition)), [ast.Continue()], []))
                case tree.Test(condition):
                    block.append(ast.If(self._condition(condition), inner, []))
                    block = inner
                case tree.Bind(name, tree.Update() as update):
                    within.bound.add(name)
                    block += self._update(name, update)
                case tree.Bind(name, value):
                    within.bound.add(name)
                    self._bounds.bind(name, value)
                    block.append(store(name, self._value(value)))
        block += innermost()
        within.is_looping = was_looping
        return whole

    def _update(self, name: str, update: tree.Update) -> Block:
        code, start = self._code, self._value(update.container)

        def assigned(put: Any, container: ast.expr) -> Block:
            if not update.keys:
                return [store(name, self._value(update.value))]
            made = code.call(put, container, pack(self._values(update.keys)), self._value(update.value))
            return [store(name, code.blame(made, Line(update.site)))]

        if update.keys and not update.clauses:
            return assigned(with_item, start)
        loops = self._statements(update.clauses, partial(assigned, Draft.put, load(name)), is_move=False)
        if not update.keys:
            return [store(name, start), *loops]
        return [store(name, code.call(Draft, start)), *loops, store(name, code.call(Draft.finished, load(name)))]

    def _for(self, clause: tree.For) -> ast.For:
        """The loop's head, with a body that only polls the limits and binds the names. The caller adds the rest."""
        code, pattern, held = self._code, clause.pattern, self._code.held
        is_outermost = self._depth == 0  # inside a comprehension, a failure to unpack is shown at the whole of it
        site = clause.items.site if is_outermost else self._site
        self._within.bound.update(tree.names_in(pattern))
        self._bounds.enter(clause)
        items = self._value(clause.items, partial(self._items, pattern))
        body: Block = [ast.If(self._is_due(), [ast.Expr(code.call(poll_limits))], [])]
        if isinstance(pattern, str):
            bound: ast.expr = target(pattern)
        elif _is_flat(pattern) and _parts_of_each(clause.items) == len(pattern):
            bound = unpack(tree.names_in(pattern))
        else:
            bound = target(item := code.temporary())
            body += self._unpacking(pattern, item, site, is_outermost)
        code.held = held
        return code.blame(ast.For(bound, items, body, []), Line(site))

    def _items(self, pattern: tree.Pattern, node: Node) -> ast.expr:
        code = self._code
        if isinstance(node, Apply):
            if node.operation in STREAMS:
                return self._stream(node)
            # Rows that are unpacked at once never become a value, so they need not be listed or measured.
            if not isinstance(pattern, str) and _parts_of_each(node):
                rows = operations.zipped if node.operation == "zip" else operations.enumerated
                return code.call(rows, *self._values(node.arguments))
            if not isinstance(pattern, str) and node.operation == ".items()" and len(node.arguments) == 1:
                first, again = code.hold(self._value(node.arguments[0]))
                other = code.call(operations.iterable, ast.Call(code.call(attribute, again, literal("items")), [], []))
                return ast.IfExp(has_type(code, first, Dict), method(again, "items"), other)
        first, again = code.hold(self._value(node))
        return ast.IfExp(has_type(code, first, tuple), again, code.call(operations.iterable, again))

    def _unpacking(self, pattern: tuple[tree.Pattern, ...], item: str, site: tree.Site | None, is_whole: bool) -> Block:
        """With `is_whole`, no name is bound unless all can be: a move's error shows them."""
        code, shape = self._code, _shape(pattern)
        parts: ast.expr = code.call(operations.unpack, load(item), code.constant(shape))
        if "*" in shape or (is_whole and any(shape)):
            return [ast.Assign([_target(pattern)], parts)]
        is_list = code.call(isinstance, load(item), code.constant(tuple))
        given = [load(item), code.constant((None,) * len(pattern))]
        parts = ast.IfExp(is_list, load(item), code.call(operations.unpack, *given))
        names = [each if isinstance(each, str) else code.temporary() for each in pattern]
        line = Line(site, operations.unpack, given)
        block: Block = [ast.Assign([code.blame(unpack(names), line)], parts)]
        for name, inner in zip(names, pattern, strict=True):
            if not isinstance(inner, str):
                block += self._unpacking(inner, name, site, is_whole)
        return block

    def _comprehension(self, node: Apply, loop: tree.Loop) -> ast.expr:
        code, item, found = self._code, loop.item, load(_FOUND)
        name = node.operation if len(node.arguments) == 1 else None

        def add_to(how: str) -> Block:
            return [ast.Expr(method(found, how, self._value(item)))]

        def decide() -> Block:
            test = self._truth(item)
            test = test if name == "any" else ast.UnaryOp(ast.Not(), test)
            return [ast.If(test, [ast.Return(literal(name == "any"))], [])]

        def add_up() -> Block:
            return [store(_FOUND, ast.BinOp(found, ast.Add(), self._value(item)))]

        def enter(key: Node, value: Node) -> Block:
            entry = ast.Subscript(found, load("%key"), ast.Store())
            return [store("%key", self._value(key)), ast.Assign([entry], self._value(value))]

        match name, item:
            case "all" | "any", _:
                return self._loop(loop.clauses, decide, result=lambda: literal(name == "all"))
            case "sum", _:
                return self._loop(loop.clauses, add_up, literal(0), lambda: found)
            case "list", _:
                return self._collected(tuple, loop, ast.List([], ast.Load()), partial(add_to, "append"))
            case "set", _:
                return self._collected(frozenset, loop, code.call(set), partial(add_to, "add"))
            case "dict", Apply("[,]", [key, value]) as entry if is_plain_call(entry):
                return self._collected(Dict, loop, ast.Dict([], []), partial(enter, key, value))
        items = self._loop(loop.clauses, lambda: [ast.Expr(ast.Yield(self._value(item)))])
        return self._row(node, [items, *self._values(node.arguments[1:])])

    def _collected(self, collect: type, loop: tree.Loop, empty: ast.expr, add: Callable[[], Block]) -> ast.expr:
        return self._loop(loop.clauses, add, empty, lambda: self._size_checked(collect, loop))

    def _size_checked(self, collect: type, loop: tree.Loop) -> ast.expr:
        code, item = self._code, loop.item
        made = code.call(collect, load(_FOUND))
        parts = item.arguments if isinstance(item, Apply) and item.operation == "[,]" else (item,)
        if not (_is_filter(loop) or (len(parts) <= FEW and all(map(self._bounds.is_narrow, parts)))):
            return code.call(size_checked, made)
        is_short = compare(code.call(len, load(_FOUND)), ast.LtE, literal(_MOST_UNMEASURED))
        return ast.IfExp(is_short, made, code.call(size_checked, made))

    def _loop(
        self,
        clauses: Sequence[tree.Clause],
        innermost: Callable[[], Block],
        start: ast.expr | None = None,
        result: Callable[[], ast.expr] | None = None,
    ) -> ast.expr:
        """A call of a new function that runs the loop. In it, an off-board read is an error even in a move."""
        outer = self._within
        self._within = inner = Function()
        loops = [at for at, clause in enumerate(clauses) if isinstance(clause, tree.For)]
        if len(loops) > _MOST_LOOPS:
            early, late = clauses[: loops[1 - _MOST_LOOPS]], clauses[loops[1 - _MOST_LOOPS] :]
            names = tree.bound_by(early)
            inner.bound.update(names)
            rows = self._loop(early, lambda: [ast.Expr(ast.Yield(pack([*map(load, names)])))])
            body: Block = [ast.For(unpack(names), rows, self._statements(late, innermost, is_move=False), [])]
        else:
            body = self._statements(clauses, innermost, is_move=False)
        body = self._on_the_board(body, operations.as_mistake)
        body = [*([store(_FOUND, start)] if start else []), *body, ast.Return(result() if result else None)]
        return self._called_from(outer, body)

    def _fold(self, node: tree.Fold) -> ast.expr:
        """A call of a new function, so that a frame which the loop enters ends with it."""
        outer, self._within = self._within, Function(bound={node.name}, changes_frame=True)
        start = store(node.name, self._value(node.start))
        loop = self._statements(node.clauses, lambda: [store(node.name, self._value(node.step))], is_move=False)
        return self._called_from(outer, [start, *loop, ast.Return(load(node.name))])

    def _called_from(self, outer: Function, body: Block) -> ast.expr:
        """Ends the function being written, and gives a call of it from the one that it was begun in."""
        free = [name for name in self._within.used if name not in self._within.bound]
        function = self._define(free, body)
        self._within = outer
        return ast.Call(function, [load(SCOPE), load(FRAME), *map(self._local, free)], [])


def _is_filter(loop: tree.Loop) -> bool:
    """Whether the loop only picks among the items of a value, and so makes nothing larger or deeper."""
    first, *others = loop.clauses
    match first, loop.item:
        case tree.For(pattern, items), tree.Local(name) if pattern == name:
            is_stream = isinstance(items, Apply) and items.operation in STREAMS
            return not is_stream and all(isinstance(each, tree.Test) for each in others)
    return False


def _parts_of_each(items: Node) -> int:
    """How many parts each row of an `enumerate` or a `zip` has, or 0 for other items."""
    if not (isinstance(items, Apply) and is_plain_call(items)):
        return 0
    return {"enumerate": 2, "zip": len(items.arguments)}.get(items.operation, 0)


def _is_flat(pattern: tuple[tree.Pattern, ...]) -> bool:
    return not any(_shape(pattern))


def _shape(pattern: tree.Pattern) -> Any:
    if isinstance(pattern, str):
        return "*" if pattern.startswith("*") else None
    return tuple(map(_shape, pattern))


def _target(pattern: tree.Pattern) -> ast.expr:
    return target(pattern.lstrip("*")) if isinstance(pattern, str) else ast.Tuple([*map(_target, pattern)], ast.Store())


def failed_rule(error: BaseException) -> tuple[Any, dict[str, Any]]:
    """The tag of the rule that was being tried when the generator of successors failed, and its locals then."""
    trace = error.__traceback__
    while trace and "%move" not in trace.tb_frame.f_locals:
        trace = trace.tb_next
    local = dict(trace.tb_frame.f_locals) if trace else {}
    return local.get("%move"), local


def located(error: Exception, fallback: Place | None) -> PuzzleError:
    """Any failure of a compiled function as our own error, placed at the innermost expression that was running."""
    line, frame, trace = Line(None), None, error.__traceback__
    while trace:
        lines = trace.tb_frame.f_globals.get(LINES, ())
        if 0 < (trace.tb_lineno or 0) < len(lines):
            line, frame = lines[trace.tb_lineno], trace.tb_frame
        trace = trace.tb_next
    is_pythons = type(error) is ValueError if line.checked is operations.unpack else isinstance(error, _NO_SUCH)
    if frame and line.checked and is_pythons:
        try:
            line.checked(*line.operands_in(frame))
        except FAILURES as worded:
            error = worded
    if isinstance(error, OffBoard):
        error = error.as_error()
    site = line.site
    if not isinstance(error, PuzzleError):
        error = PuzzleError(_in_our_words(error) + (f", in `{site.text[:80]}`" if site else ""))
    return error.at(site.place if site else None).at(fallback)


def _in_our_words(error: Exception) -> str:
    if isinstance(error, ZeroDivisionError):
        return "division by zero"
    if isinstance(error, RecursionError):
        return "functions or values are nested too deeply"
    words = re.sub(r"\S*<lambda>\(\)|\S*<locals>\S*", "the function", re.sub(r"#\d+'", "'", str(error)))[:300]
    words = re.sub(r"can only concatenate (\w+) \(not (.*)\) to \w+", r"cannot add \2 to '\1'", words)
    for python, ours in _TYPE_NAMES.items():
        words = words.replace(f"'{python}'", ours).replace(f'"{python}"', ours)
    return words


_TYPE_NAMES = {
    **dict.fromkeys(("str", "DoubtfulText"), "text"),
    **dict.fromkeys(("tuple", "DoubtfulList"), "a list"),
    **dict.fromkeys(("function", "method", "builtin_function_or_method", "functools.partial"), "a function"),
    **{name: f"a {name.lower()}" for name in ("Dict", "Cell", "Board", "Plane", "Die", "Direction", "Record")},
    "int": "a number",
    "float": "a real number",
    "bool": "true or false",
    "frozenset": "a set",
    "NoneType": "null",
    "Answer": "an answer",
}
