"""Building Python functions as syntax trees, so that no text from a file is ever parsed as source code.

Line numbers index a table of the sites that the code came from, which is how a failure finds its place in the file
at no cost to a run that succeeds.
"""

import ast
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from solver.base.errors import PuzzleError
from solver.core.limit_polling import POLLS_ITSELF
from solver.core.tree import Site

A = TypeVar("A", bound=ast.AST)
LINES = "%lines"
_LOAD, _STORE = ast.Load(), ast.Store()
_NOWHERE: Any = {"lineno": 0, "end_lineno": 0, "col_offset": 0, "end_col_offset": 0}
_DEFINITION = vars(ast.parse("def rule(): pass").body[0])  # its fields differ between versions of Python
_UNNUMBERED = frozenset({ast.Name, ast.Constant, ast.arguments})  # these cannot fail


class Line(NamedTuple):
    """The source of a line of generated code. If it is Python's own operation on `operands`, then after a failure
    `checked` is called with them to raise the error in our words.
    """

    site: Site | None
    checked: Callable[..., Any] | None = None
    operands: Sequence[ast.expr] = ()

    def operands_in(self, frame: FrameType) -> list[Any]:
        names = frame.f_globals | dict(frame.f_locals)
        return [names[each.id] if isinstance(each, ast.Name) else vars(each)["value"] for each in self.operands]


class Held(NamedTuple):
    """A value that is needed more than once: `first` computes it, and `again` only reads it."""

    first: ast.expr
    again: ast.expr


def load(name: str) -> ast.Name:
    return ast.Name(name, _LOAD, **_NOWHERE)


def target(name: str) -> ast.Name:
    return ast.Name(name, _STORE, **_NOWHERE)


def literal(value: Any) -> ast.Constant:
    return ast.Constant(value, **_NOWHERE)


def store(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([target(name)], value)


def unpack(names: Sequence[str]) -> ast.Tuple:
    return ast.Tuple([*map(target, names)], _STORE)


def pack(items: Sequence[ast.expr]) -> ast.Tuple:
    return ast.Tuple(list(items), _LOAD)


def member(owner: ast.expr, name: str) -> ast.Attribute:
    return ast.Attribute(owner, name, _LOAD)


def subscript(container: ast.expr, key: ast.expr) -> ast.Subscript:
    return ast.Subscript(container, key, _LOAD)


def method(owner: ast.expr, name: str, *given: ast.expr) -> ast.Call:
    return ast.Call(member(owner, name), list(given), [])


def compare(left: ast.expr, operator: type[ast.cmpop], right: ast.expr) -> ast.Compare:
    return ast.Compare(left, [operator()], [right])


def every(tests: Sequence[ast.expr]) -> ast.expr:
    """The `and` of the tests."""
    return ast.BoolOp(ast.And(), list(tests)) if len(tests) > 1 else tests[0]


def parameters(names: Sequence[str]) -> ast.arguments:
    return ast.arguments([], [ast.arg(name, **_NOWHERE) for name in names], None, [], [], None, [])


class Emitter:
    """One module of functions, with its constants and its table of lines."""

    def __init__(self) -> None:
        self._lines = [Line(None)]
        self._globals: dict[str, Any] = {"__builtins__": {}, LINES: self._lines, POLLS_ITSELF: True}
        self._constants: dict[int, ast.Name] = {}
        self._definitions: list[ast.stmt] = []
        self.held = 0  # temporaries in use. They are a stack, so that few dead values stay in memory.

    def constant(self, value: Any) -> ast.Name:
        if (name := self._constants.get(id(value))) is None:
            name = self._constants[id(value)] = load(f"%{len(self._constants)}")
            self._globals[name.id] = value
        return name

    def call(self, function: Any, *given: ast.expr) -> ast.Call:
        return ast.Call(self.constant(function), list(given), [])

    def temporary(self) -> str:
        self.held += 1
        return f"%t{self.held}"

    def hold(self, value: ast.expr) -> Held:
        """Makes a value usable more than once, by way of a temporary unless it is a name or a constant."""
        if isinstance(value, ast.Name | ast.Constant):
            return Held(value, value)
        return Held(ast.NamedExpr(target(name := self.temporary()), value), load(name))

    def blame(self, new: A, line: Line) -> A:
        """Makes failures in `new` point at the line's site, unless they point somewhere already."""
        if (line.site or line.checked) and type(new) not in _UNNUMBERED and "line" not in vars(new):
            vars(new)["line"] = len(self._lines)
            self._lines.append(line)
        return new

    def define(self, names: Sequence[str], body: list[ast.stmt], site: Site | None = None) -> ast.Name:
        name = f"%f{len(self._definitions)}"
        fields: Any = _DEFINITION | {"name": name, "args": parameters(names), "body": body}
        self._definitions.append(self.blame(ast.FunctionDef(**fields), Line(site)))
        return load(name)

    def compiled(self, function: ast.Name) -> Callable[..., Any]:
        try:
            for definition in self._definitions:
                _number_lines(definition, 0)
            exec(compile(ast.Module(self._definitions, []), "<rules>", "exec"), self._globals)
        except (SyntaxError, RecursionError) as error:
            where = next((line.site.place for line in self._lines if line.site), None)
            raise PuzzleError(f"cannot compile this: {getattr(error, 'msg', 'it is too deep')}", where) from None
        return self._globals[function.id]  # type: ignore[no-any-return]


def _number_lines(node: Any, line: int) -> None:
    fields = node.__dict__
    line = fields.get("line", line)
    for part in fields.values():
        for child in part if type(part) is list else (part,):
            if type(child) not in _UNNUMBERED and getattr(child, "_attributes", None):
                _number_lines(child, line)
    fields["lineno"] = fields["end_lineno"] = line
    fields["col_offset"] = fields["end_col_offset"] = 0
