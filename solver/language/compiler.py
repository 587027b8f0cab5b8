"""Checked trees to Python functions.

The functions are built as syntax trees, so a file's text never passes through source code. Each takes the
scope and the frame of the current state, then its locals. Line numbers index a table of the nodes they came
from, which is how a failure finds its place in the file at no cost to a run that succeeds.
"""

import ast
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from solver.base.errors import Place, PuzzleError
from solver.base.limits import tick
from solver.core import operations
from solver.core.attributes import attribute, owners_of
from solver.core.builtins import BUILTINS, CONSUMERS, STREAMS
from solver.core.sizes import admitted
from solver.core.word_builtins import READS_FILES
from solver.language.expressions import COMPREHENSIONS, builtin_called, file_names, free_locals, is_local
from solver.language.snippets import place_of, text_of
from solver.values.base import Dict, Value
from solver.values.grids import OffBoard

SCOPE, FRAME = "%scope", "%frame"
# What a mistake in an expression can raise. Limits and Ctrl-C are not among them.
FAILURES = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, RecursionError)
_GUARDED: dict[type, Callable[..., Value]] = {
    ast.Add: operations.add,
    ast.Mult: operations.multiply,
    ast.Pow: operations.power,
    ast.LShift: operations.shift_left,
    ast.Mod: operations.modulo,
    ast.FloorDiv: operations.divide,
}
_WORTH_KEEPING = (ast.Call, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.BinOp, *COMPREHENSIONS)


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def arguments(names: Sequence[str]) -> ast.arguments:
    return ast.arguments([], [ast.arg(name) for name in names], None, [], [], None, [])


class Compiler:
    """Builds one function. `varying` are the names that are looked up in the frame."""

    def __init__(self, varying: Collection[str], parameters: Mapping[str, Sequence[str]]) -> None:
        self._varying = varying
        self._parameters = parameters  # of the file's functions, for arguments passed by name
        self._in_fixed_part = False
        self._sites: list[ast.AST | None] = [None]
        self._globals: dict[str, Any] = {"__builtins__": {}, "%sites": self._sites}

    def function(self, names: Sequence[str], body: list[ast.stmt]) -> Callable[..., Any]:
        definition: Any = ast.parse("def rule(): pass").body[0]
        definition.args, definition.body = arguments([SCOPE, FRAME, *names]), body
        module = ast.Module([definition], [])
        _number_lines(module, 0)
        try:
            exec(compile(module, "<rules>", "exec"), self._globals)
        except (SyntaxError, RecursionError) as error:
            where = next(filter(None, map(place_of, filter(None, self._sites))), None)
            raise PuzzleError(f"cannot compile this: {getattr(error, 'msg', 'it is too deep')}", where) from None
        return self._globals["rule"]  # type: ignore[no-any-return]

    def constant(self, value: Any) -> ast.Name:
        self._globals[name := f"%{id(value)}"] = value
        return load(name)

    def call(self, function: Any, *parts: ast.expr) -> ast.Call:
        return ast.Call(self.constant(function), list(parts), [])

    def blame(self, new: Any, old: ast.AST) -> Any:
        """Makes failures in `new` point at `old`."""
        if hasattr(old, "snippet"):
            new.site = len(self._sites)
            self._sites.append(old)
        return new

    def value(self, node: ast.expr) -> ast.expr:
        """A part that no state or local affects, such as `board.find('G')`, is computed once for each scope."""
        if isinstance(node, ast.Name | ast.Constant):
            return self.blame(self._value(node), node)  # type: ignore[no-any-return]
        is_fixed = not any(name in self._varying for name in file_names(node)) and not free_locals(node)
        outer, self._in_fixed_part = self._in_fixed_part, is_fixed
        made: ast.expr = self.blame(self._value(node), node)
        self._in_fixed_part = outer
        if outer or not is_fixed or not isinstance(node, _WORTH_KEEPING):
            return made
        key, kept = self.constant(object()), ast.Attribute(load(SCOPE), "fixed_parts", ast.Load())
        keep = ast.Call(ast.Attribute(kept, "setdefault", ast.Load()), [key, made], [])
        return ast.IfExp(ast.Compare(key, [ast.In()], [kept]), ast.Subscript(kept, key, ast.Load()), keep)

    def condition(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.BoolOp(op, values):
                return ast.BoolOp(op, [self.condition(each) for each in values])
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return self.value(node)
        return self.blame(self.call(operations.truth, self.value(node)), node)  # type: ignore[no-any-return]

    def stream(self, node: ast.expr) -> ast.expr:
        """A value that is only iterated or searched, and so need not be made into a list."""
        if isinstance(node, ast.Call) and (name := builtin_called(node)) in STREAMS:
            return self.blame(self._call(self.constant(STREAMS[name]), node), node)  # type: ignore[no-any-return]
        return self.value(node)

    def loop(self, clause: ast.comprehension) -> tuple[ast.expr, ast.expr, list[ast.expr]]:
        items = self.blame(self.call(operations.each, self.stream(clause.iter)), clause.iter)
        if not isinstance(clause.target, ast.Name):
            items = self.call(operations.unpacked, items, self.constant(_shape(clause.target)))
        return self._target(clause.target), items, [self.condition(test) for test in clause.ifs]

    def _target(self, node: Any) -> ast.expr:
        if isinstance(node, ast.Starred):
            return self._target(node.value)
        if isinstance(node, ast.Name):
            return ast.Name(node.id, ast.Store())
        return self.blame(ast.Tuple([self._target(each) for each in node.elts], ast.Store()), node)  # type: ignore[no-any-return]

    def _generator(self, node: Any) -> ast.GeneratorExp:
        loops = [ast.comprehension(*self.loop(clause), is_async=0) for clause in node.generators]
        if any(self._may_read_a_board(part) for part in ast.walk(node.generators[0].iter)):
            # Python would evaluate the first iterable at once, outside the comprehension's off-board rule.
            loops.insert(0, ast.comprehension(ast.Name("%once", ast.Store()), self.constant((0,)), [], 0))
        if isinstance(node, ast.DictComp):
            return ast.GeneratorExp(ast.Tuple([self.value(node.key), self.value(node.value)], ast.Load()), loops)
        return ast.GeneratorExp(self.value(node.elt), loops)

    def _may_read_a_board(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Subscript | ast.Call) or (isinstance(node, ast.Name) and node.id in self._varying)

    def _attribute(self, owner: ast.expr, name: str) -> ast.expr:
        checked = self.call(attribute, self.value(owner), ast.Constant(name))
        if not (isinstance(owner, ast.Name) and owners_of(name)):
            return checked
        # The commonest case, such as `board.distance`, without the cost of a call.
        is_offered = self.call(isinstance, self.value(owner), self.constant(owners_of(name)))
        return ast.IfExp(is_offered, ast.Attribute(self.value(owner), name, ast.Load()), checked)

    def _display(self, made: ast.expr, items: Sequence[ast.expr]) -> ast.expr:
        return made if all(isinstance(item, ast.Constant) for item in items) else self.call(admitted, made)

    def _values(self, nodes: Sequence[ast.expr]) -> list[ast.expr]:
        return [self.value(node) for node in nodes]

    def _call(self, function: ast.expr, node: ast.Call) -> ast.Call:
        renamed = self._parameters.get(node.func.id, ()) if isinstance(node.func, ast.Name) else ()
        names = {name.partition("#")[0]: name for name in renamed}
        keywords = [ast.keyword(names.get(str(k.arg), k.arg), self.value(k.value)) for k in node.keywords]
        name, first = builtin_called(node), node.args[0] if node.args else None
        if name in CONSUMERS and isinstance(first, ast.GeneratorExp):
            head = [self.call(operations.lazily, self._generator(first))]
        elif name in READS_FILES and first is not None:
            head = [ast.Call(ast.Attribute(load(SCOPE), "named_file", ast.Load()), [self.value(first)], [])]
        else:
            head = []
        return ast.Call(function, [*head, *self._values(node.args[len(head) :])], keywords)

    def _value(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Constant(value):
                return ast.Constant(value)
            case ast.Name(name) if is_local(name):
                return load(name)
            case ast.Name(name) if name.startswith("$"):
                return self.constant(BUILTINS[name[1:]])
            case ast.Name(name):
                return ast.Subscript(load(FRAME if name in self._varying else SCOPE), ast.Constant(name), ast.Load())
            case ast.Attribute(owner, name):
                return self._attribute(owner, name)
            case ast.Subscript(container, key):
                return self.call(operations.item, self.value(container), self.value(key))
            case ast.Slice(lower, upper, step):
                return self.call(slice, *self._values([part or ast.Constant(None) for part in (lower, upper, step)]))
            case ast.Call(function):
                return self._call(self.value(function), node)
            case ast.BinOp(left, ast.Add() | ast.FloorDiv() as op, ast.Constant(int()) as right):
                return ast.BinOp(self.value(left), op, self.value(right))
            case ast.BinOp(left, op, right) if type(op) in _GUARDED:
                return self.call(_GUARDED[type(op)], self.value(left), self.value(right))
            case ast.BinOp(left, op, right):
                return ast.BinOp(self.value(left), op, self.value(right))
            case ast.UnaryOp(op, operand):
                return ast.UnaryOp(op, self.condition(operand) if isinstance(op, ast.Not) else self.value(operand))
            case ast.BoolOp(op, [*tests, last]):
                checked = [self.blame(self.call(operations.truth, self.value(test)), test) for test in tests]
                return ast.BoolOp(op, [*checked, self.value(last)])
            case ast.IfExp(test, body, orelse):
                return ast.IfExp(self.condition(test), self.value(body), self.value(orelse))
            case ast.Compare(left, [ast.In() | ast.NotIn() as op], [right]) if builtin_called(right) == "range":
                found = self.call(_in_range, self.value(left), self.stream(right))
                return found if isinstance(op, ast.In) else ast.UnaryOp(ast.Not(), found)
            case ast.Compare(left, ops, comparators):
                return ast.Compare(self.value(left), ops, self._values(comparators))
            case ast.Starred(items):
                return ast.Starred(self.call(operations.each, self.value(items)), ast.Load())
            case ast.List(items) | ast.Tuple(items):
                return self._display(ast.Tuple(self._values(items), ast.Load()), items)
            case ast.Set(items):
                return self.call(frozenset, self._display(ast.Tuple(self._values(items), ast.Load()), items))
            case ast.Dict(keys, values):
                entries = ast.Dict([key and self.value(key) for key in keys], self._values(values))
                return self.call(admitted, self.call(Dict, entries))
            case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
                collect = {ast.SetComp: frozenset, ast.DictComp: Dict}.get(type(node), tuple)
                return self.call(operations.strictly, self.constant(collect), self._generator(node))
            case ast.Lambda(parameters, body):
                ticked = ast.BoolOp(ast.Or(), [self.call(tick), self.value(body)])
                return ast.Lambda(arguments([each.arg for each in parameters.args]), ticked)
            case ast.JoinedStr(parts):
                return self.call(_joined, *self._values(parts))
            case ast.FormattedValue(value, conversion, specification):
                rest = ast.Constant(conversion), self.value(specification or ast.Constant(""))
                return self.call(operations.formatted, self.value(value), *rest)
        raise PuzzleError(f"`{text_of(node)}` is not part of the language", place_of(node))


def _joined(*parts: str) -> str:
    joined = ""
    for part in parts:
        joined = operations.add(joined, part)
    return joined


def _in_range(value: Value, numbers: range) -> bool:
    return isinstance(value, int) and int(value) in numbers


def _shape(target: Any) -> Any:
    if isinstance(target, ast.Name | ast.Starred):
        return "*" if isinstance(target, ast.Starred) else None
    return tuple(map(_shape, target.elts))


def _number_lines(node: Any, line: int) -> None:
    line = getattr(node, "site", line)
    if "lineno" in node._attributes:
        node.lineno = node.end_lineno = line
        node.col_offset = node.end_col_offset = 0
    for child in ast.iter_child_nodes(node):
        _number_lines(child, line)


def located(error: Exception, fallback: Place | None) -> PuzzleError:
    """Any failure of a compiled function as our own error, placed at the innermost expression that was running."""
    node, trace = None, error.__traceback__
    while trace:
        sites = trace.tb_frame.f_globals.get("%sites", ())
        if 0 < (trace.tb_lineno or 0) < len(sites):
            node = sites[trace.tb_lineno]
        trace = trace.tb_next
    if isinstance(error, OffBoard):
        error = error.as_error()
    if not isinstance(error, PuzzleError):
        error = PuzzleError(_in_our_words(error) + (f", in `{text_of(node)[:80]}`" if node else ""))
    return error.at(node and place_of(node)).at(fallback)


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
