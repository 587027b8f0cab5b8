"""The Python evaluator, which is what the language means: a core tree becomes a Python function.

Functions are built as syntax trees, so no text from a file is ever parsed as source code. Each takes the
scope and the frame of the current state, then its locals. Line numbers index a table of the sites they came
from, which is how a failure finds its place in the file at no cost to a run that succeeds.
"""

import ast
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from solver.base.errors import Place, PuzzleError
from solver.base.limits import tick
from solver.core import operations, tree
from solver.core.attributes import attribute, owners_of
from solver.core.hoisting import Kept, hoist
from solver.core.operations import Draft
from solver.core.sizes import admitted
from solver.core.table import BUILTINS, CONSUMERS, OPERATIONS, STREAMS
from solver.core.tree import Apply, Constant, Node
from solver.core.word_builtins import READS_FILES
from solver.values.base import Dict
from solver.values.grids import OffBoard

SCOPE, FRAME = "%scope", "%frame"
# What a mistake in an expression can raise. Limits and Ctrl-C are not among them.
FAILURES = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, RecursionError)
# Operators that Python's own syntax carries out, with no call.
_BINARY = {"-": ast.Sub(), ">>": ast.RShift(), "&": ast.BitAnd(), "|": ast.BitOr(), "^": ast.BitXor()}
_UNARY = {"-x": ast.USub(), "+x": ast.UAdd(), "~x": ast.Invert()}
_COMPARISONS = {
    "==": ast.Eq(),
    "!=": ast.NotEq(),
    "<": ast.Lt(),
    "<=": ast.LtE(),
    ">": ast.Gt(),
    ">=": ast.GtE(),
    "in": ast.In(),
    "not in": ast.NotIn(),
    "is": ast.Is(),
    "is not": ast.IsNot(),
}
_COLLECTORS = {"list": tuple, "set": frozenset, "dict": Dict}


def _load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _store(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _tuple(items: Sequence[ast.expr]) -> ast.Tuple:
    return ast.Tuple(list(items), ast.Load())


def _arguments(names: Sequence[str]) -> ast.arguments:
    return ast.arguments([], [ast.arg(name) for name in names], None, [], [], None, [])


class Evaluator:
    """Builds one function. `varying` are the names that are looked up in the frame."""

    def __init__(self, varying: Collection[str], parameters: Mapping[str, Sequence[str]]) -> None:
        self._varying = varying
        self._parameters = parameters  # of the file's functions, for arguments passed by name
        self._sites: list[tree.Site | None] = [None]
        self._globals: dict[str, Any] = {"__builtins__": {}, "%sites": self._sites}

    def expression(self, node: Node, local: Sequence[str]) -> Callable[..., Any]:
        return self._function(local, [ast.Return(self._value(hoist(node, self._varying)))])

    def successors(self, rules: Sequence[tree.Rule], variables: Sequence[str], tags: Sequence[Any]) -> Any:
        """A generator of (state, cost, (the rule's tag, *its carried locals)), which takes the state's values."""
        body: list[ast.stmt] = []
        for rule, tag in zip(rules, tags, strict=True):
            body += self._rule(hoist(rule, self._varying), tag)
        return self._function([f"%old {name}" for name in variables], [*body, ast.Expr(ast.YieldFrom(_tuple([])))])

    def _function(self, names: Sequence[str], body: list[ast.stmt]) -> Callable[..., Any]:
        definition: Any = ast.parse("def rule(): pass").body[0]
        definition.args, definition.body = _arguments([SCOPE, FRAME, *names]), body
        module = ast.Module([definition], [])
        _number_lines(module, 0)
        try:
            exec(compile(module, "<rules>", "exec"), self._globals)
        except (SyntaxError, RecursionError) as error:
            where = next((site.place for site in self._sites if site), None)
            raise PuzzleError(f"cannot compile this: {getattr(error, 'msg', 'it is too deep')}", where) from None
        return self._globals["rule"]  # type: ignore[no-any-return]

    def _constant(self, value: Any) -> ast.Name:
        self._globals[name := f"%{id(value)}"] = value
        return _load(name)

    def _call(self, function: Any, *parts: ast.expr) -> ast.Call:
        return ast.Call(self._constant(function), list(parts), [])

    def _blame(self, new: Any, old: Node) -> Any:
        """Makes failures in `new` point at `old`."""
        if old.site and not hasattr(new, "site"):
            new.site = len(self._sites)
            self._sites.append(old.site)
        return new

    def _rule(self, rule: Any, tag: Any) -> list[ast.stmt]:
        taken = _tuple([self._constant(tag), *map(_load, rule.carried)])
        successor = _tuple([_tuple(self._values(rule.state)), self._value(rule.cost), taken])
        body = self._statements(rule.clauses, [ast.Expr(ast.Yield(successor))], self._unless_off_board)
        return [_store("%move", self._constant(tag)), *self._unless_off_board(body)]

    def _unless_off_board(self, body: list[ast.stmt]) -> list[ast.stmt]:
        return [ast.Try(body, [ast.ExceptHandler(self._constant(OffBoard), None, [ast.Pass()])], [], [])]

    def _statements(
        self, clauses: Sequence[tree.Clause], body: list[ast.stmt], guard: Callable[[Any], list[ast.stmt]] = list
    ) -> list[ast.stmt]:
        for clause in reversed(clauses):
            match clause:
                case tree.For():
                    body = [self._blame(ast.For(*self._for(clause), guard(body), []), clause.items)]
                case tree.Test(condition):
                    body = [ast.If(self._condition(condition), body, [])]
                case tree.Bind(name, tree.Update() as update):
                    body = [*self._update(name, update), *body]
                case tree.Bind(name, value):
                    body = [_store(name, self._value(value)), *body]
        return body

    def _update(self, name: str, update: tree.Update) -> list[ast.stmt]:
        start, value = self._value(update.container), self._value(update.value)
        if not update.keys:
            return [_store(name, start), *self._statements(update.clauses, [_store(name, value)])]
        keys = _tuple(self._values(update.keys))
        if not update.clauses:
            return [_store(name, self._blame(self._call(operations.with_item, start, keys, value), update))]
        put = _store(name, self._blame(self._call(Draft.put, _load(name), keys, value), update))
        begin, end = _store(name, self._call(Draft, start)), _store(name, self._call(Draft.finished, _load(name)))
        return [begin, *self._statements(update.clauses, [put]), end]

    def _condition(self, node: Node) -> ast.expr:
        match node:
            case tree.And(operands) | tree.Or(operands):
                return ast.BoolOp(_connective(node), [self._condition(each) for each in operands])
            case Apply(operation) if operation in _COMPARISONS or operation == "not":
                return self._value(node)
        return self._checked(node)

    def _checked(self, node: Node) -> ast.expr:
        return self._blame(self._call(operations.truth, self._value(node)), node)  # type: ignore[no-any-return]

    def _stream(self, node: Node) -> ast.expr:
        """A value that is only iterated or searched, and so need not be made into a list."""
        if isinstance(node, Apply) and node.operation in STREAMS:
            made = self._applied(self._constant(STREAMS[node.operation]), self._values(node.arguments), node.keywords)
            return self._blame(made, node)  # type: ignore[no-any-return]
        return self._value(node)

    def _for(self, clause: tree.For) -> tuple[ast.expr, ast.expr]:
        items = self._blame(self._call(operations.each, self._stream(clause.items)), clause.items)
        if not isinstance(clause.pattern, str):
            items = self._call(operations.unpacked, items, self._constant(_shape(clause.pattern)))
        return self._target(clause.pattern, clause), items

    def _target(self, pattern: tree.Pattern, clause: tree.For) -> ast.expr:
        if isinstance(pattern, str):
            return ast.Name(pattern.lstrip("*"), ast.Store())
        made = ast.Tuple([self._target(each, clause) for each in pattern], ast.Store())
        return self._blame(made, clause)  # type: ignore[no-any-return]

    def _generator(self, loop: tree.Loop) -> ast.GeneratorExp:
        loops: list[ast.comprehension] = []
        for clause in loop.clauses:
            match clause:
                case tree.For():
                    loops.append(ast.comprehension(*self._for(clause), [], 0))
                case tree.Test(condition):
                    loops[-1].ifs.append(self._condition(condition))
                case tree.Bind(name, value):
                    loops.append(ast.comprehension(ast.Name(name, ast.Store()), _tuple([self._value(value)]), [], 0))
        if any(self._may_read_a_board(part) for part in tree.walk(loop.clauses[0])):
            # Python would evaluate the first iterable at once, outside the comprehension's off-board rule.
            loops.insert(0, ast.comprehension(ast.Name("%once", ast.Store()), self._constant((0,)), [], 0))
        return ast.GeneratorExp(self._value(loop.item), loops)

    def _may_read_a_board(self, node: Node) -> bool:
        return isinstance(node, Apply | tree.Call) or (isinstance(node, tree.Global) and node.name in self._varying)

    def _attribute(self, owner: Node, name: str) -> ast.expr:
        checked = self._call(attribute, self._value(owner), ast.Constant(name))
        if not (isinstance(owner, tree.Local | tree.Global) and owners_of(name)):
            return checked
        # The commonest case, such as `board.distance`, without the cost of a call.
        is_offered = self._call(isinstance, self._value(owner), self._constant(owners_of(name)))
        return ast.IfExp(is_offered, ast.Attribute(self._value(owner), name, ast.Load()), checked)

    def _display(self, items: Sequence[Node]) -> ast.expr:
        made = _tuple(self._values(items))
        return made if all(isinstance(item, Constant) for item in items) else self._call(admitted, made)

    def _values(self, nodes: Sequence[Node]) -> list[ast.expr]:
        return [self._value(node) for node in nodes]

    def _applied(self, function: ast.expr, given: list[ast.expr], keywords: Sequence[str]) -> ast.Call:
        placed = len(given) - len(keywords)
        return ast.Call(function, given[:placed], list(map(ast.keyword, keywords, given[placed:])))

    def _apply(self, node: Apply) -> ast.expr:
        name, given = node.operation, node.arguments
        match name, given:
            case "+" | "//", [left, Constant(int()) as right]:
                return ast.BinOp(self._value(left), ast.Add() if name == "+" else ast.FloorDiv(), self._value(right))
            case _, [left, right] if name in _BINARY:
                return ast.BinOp(self._value(left), _BINARY[name], self._value(right))
            case _, [operand] if name in _UNARY:
                return ast.UnaryOp(_UNARY[name], self._value(operand))
            case "not", [operand]:
                return ast.UnaryOp(ast.Not(), self._condition(operand))
            case "in" | "not in", [left, Apply("range") as right]:
                found = self._call(operations.in_range, self._value(left), self._stream(right))
                return found if name == "in" else ast.UnaryOp(ast.Not(), found)
            case _, [left, right] if name in _COMPARISONS:
                return ast.Compare(self._value(left), [_COMPARISONS[name]], [self._value(right)])
            case "[,]", _:
                return self._display(given)
            case "{,}", _:
                return self._call(frozenset, self._display(given))
            case _, [tree.Loop() as loop] if name in _COLLECTORS:
                return self._call(operations.strictly, self._constant(_COLLECTORS[name]), self._generator(loop))
            case _, [owner, *others] if name.startswith("."):
                member = self._attribute(owner, name.strip(".()"))
                return self._applied(member, self._values(others), node.keywords) if name.endswith(")") else member
        first = given[0] if len(given) > len(node.keywords) else None
        if name in CONSUMERS and isinstance(first, tree.Loop):
            head = [self._call(operations.lazily, self._generator(first))]
        elif name in READS_FILES and first is not None:
            head = [ast.Call(ast.Attribute(_load(SCOPE), "named_file", ast.Load()), [self._value(first)], [])]
        else:
            head = []
        values = [*head, *self._values(given[len(head) :])]
        return self._applied(self._constant(OPERATIONS[name].run), values, node.keywords)

    def _value(self, node: Node) -> ast.expr:
        return self._blame(self._unblamed(node), node)  # type: ignore[no-any-return]

    def _unblamed(self, node: Node) -> ast.expr:
        match node:
            case Constant(value):
                return ast.Constant(value) if type(value) in (int, bool, str, type(None)) else self._constant(value)
            case tree.Local(name):
                return _load(name)
            case tree.Builtin(name):
                return self._constant(BUILTINS[name])
            case tree.Global(name):
                return ast.Subscript(_load(FRAME if name in self._varying else SCOPE), ast.Constant(name), ast.Load())
            case Kept(part):
                key, kept = self._constant(object()), ast.Attribute(_load(SCOPE), "fixed_parts", ast.Load())
                keep = ast.Call(ast.Attribute(kept, "setdefault", ast.Load()), [key, self._value(part)], [])
                return ast.IfExp(ast.Compare(key, [ast.In()], [kept]), ast.Subscript(kept, key, ast.Load()), keep)
            case Apply():
                return self._apply(node)
            case tree.Call(function, given, keywords):
                own = self._parameters.get(function.name, ()) if isinstance(function, tree.Global) else ()
                names = {name.partition("#")[0]: name for name in own}
                return self._applied(self._value(function), self._values(given), [names.get(k, k) for k in keywords])
            case tree.And([*tests, last]) | tree.Or([*tests, last]):
                return ast.BoolOp(_connective(node), [*map(self._checked, tests), self._value(last)])
            case tree.If(test, then, otherwise):
                return ast.IfExp(self._condition(test), self._value(then), self._value(otherwise))
            case tree.Let(name, value, body):
                return ast.Call(ast.Lambda(_arguments([name]), self._value(body)), [self._value(value)], [])
            case tree.Spread(items):
                return ast.Starred(self._call(operations.each, self._value(items)), ast.Load())
            case tree.Lambda(parameters, body):
                return ast.Lambda(_arguments(parameters), ast.BoolOp(ast.Or(), [self._call(tick), self._value(body)]))
        raise AssertionError(node)


def _connective(node: Node) -> ast.boolop:
    return ast.And() if isinstance(node, tree.And) else ast.Or()


def _shape(pattern: tree.Pattern) -> Any:
    if isinstance(pattern, str):
        return "*" if pattern.startswith("*") else None
    return tuple(map(_shape, pattern))


def failed_rule(error: BaseException) -> tuple[Any, dict[str, Any]]:
    """The tag of the rule that was being tried when the generator of successors failed, and its locals then."""
    trace = error.__traceback__
    while trace and "%move" not in trace.tb_frame.f_locals:
        trace = trace.tb_next
    local = dict(trace.tb_frame.f_locals) if trace else {}
    return local.get("%move"), local


def _number_lines(node: Any, line: int) -> None:
    line = getattr(node, "site", line)
    if "lineno" in node._attributes:
        node.lineno = node.end_lineno = line
        node.col_offset = node.end_col_offset = 0
    for child in ast.iter_child_nodes(node):
        _number_lines(child, line)


def located(error: Exception, fallback: Place | None) -> PuzzleError:
    """Any failure of a compiled function as our own error, placed at the innermost expression that was running."""
    site, trace = None, error.__traceback__
    while trace:
        sites = trace.tb_frame.f_globals.get("%sites", ())
        if 0 < (trace.tb_lineno or 0) < len(sites):
            site = sites[trace.tb_lineno]
        trace = trace.tb_next
    if isinstance(error, OffBoard):
        error = error.as_error()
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
    "bool": "true or false",
    "frozenset": "a set",
    "NoneType": "null",
    "Answer": "an answer",
}
