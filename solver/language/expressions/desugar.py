"""The first pass: from a checked Python syntax tree to the core tree."""

import ast
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from solver.base.errors import Place, PuzzleError
from solver.core import tree
from solver.core.table import BUILTINS, CONSUMERS
from solver.core.tree import Apply, Clause, Constant, Local, Node, apply
from solver.language.expressions.blocks import Naming
from solver.language.expressions.expression_source import place_of, text_of

_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.USub: "-x",
    ast.UAdd: "+x",
    ast.Invert: "~x",
    ast.Not: "not",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Is: "is",
    ast.IsNot: "is not",
}


class SyntaxSite:
    """A site that is worked out only if an error or a warning needs it."""

    __slots__ = ("_syntax",)

    def __init__(self, syntax: ast.AST) -> None:
        self._syntax = syntax

    @property
    def place(self) -> Place | None:
        return place_of(self._syntax)

    @property
    def text(self) -> str:
        return text_of(self._syntax)

    @property
    def folder(self) -> Any:
        """Where the paths that it names start."""
        return self._syntax.written_in.source.folder  # type: ignore[attr-defined]


def _site(syntax: ast.AST) -> SyntaxSite | None:
    return SyntaxSite(syntax) if hasattr(syntax, "written_in") else None


def desugar(syntax: ast.expr) -> Node:
    node = _desugar(syntax)
    node.site = _site(syntax)
    return node


def clauses(generators: Sequence[ast.comprehension]) -> tuple[Clause, ...]:
    found: list[Clause] = []
    for each in generators:
        found.append(tree.For(_pattern(each.target), desugar(each.iter), site=_site(each.target)))
        found += [tree.Test(desugar(test)) for test in each.ifs]
    return tuple(found)


def _pattern(target: Any) -> tree.Pattern:
    if isinstance(target, ast.Starred):
        return f"*{_pattern(target.value)}"
    return target.id if isinstance(target, ast.Name) else tuple(map(_pattern, target.elts))


def namings(target: ast.expr, value: Node) -> list[tree.Bind]:
    """The steps that give a value its name, or give its items theirs."""
    pattern = _pattern(target)
    if isinstance(pattern, str):
        return [tree.Bind(pattern, value)]
    names = {name: tree.fresh() for name in tree.names_in(pattern)}

    def renamed(part: tree.Pattern) -> tree.Pattern:
        if isinstance(part, str):
            return f"*{names[part[1:]]}" if part.startswith("*") else names[part]
        return tuple(map(renamed, part))

    # The value is computed outside the loop that unpacks it, since in a loop an off-board read is an error.
    whole, items, site = tree.fresh(), tree.fresh(), _site(target)
    unpacking = tree.For(renamed(pattern), apply("[,]", Local(whole)), site=site)
    found = Apply("next", (tree.Loop((unpacking,), apply("[,]", *map(Local, names.values())), site=site),), site=site)
    parts = [tree.Bind(name, apply("[]", Local(items), Constant(at))) for at, name in enumerate(names)]
    return [tree.Bind(whole, value), tree.Bind(items, found), *parts]


def _all(parts: Iterable[ast.expr | None]) -> tuple[Node, ...]:
    return tuple(Constant(None) if part is None else desugar(part) for part in parts)


def _loop(syntax: Any) -> tree.Loop:
    is_dict = isinstance(syntax, ast.DictComp)
    item = Apply("[,]", _all([syntax.key, syntax.value])) if is_dict else desugar(syntax.elt)
    return tree.Loop(clauses(syntax.generators), item, site=_site(syntax))


def _name(name: str) -> Node:
    if name.startswith("$"):
        return tree.Builtin(name[1:]) if callable(value := BUILTINS[name[1:]]) else Constant(value)
    return Local(name) if "#" in name else tree.Global(name)


def _call(call: ast.Call) -> Node:
    given, keywords = [*call.args, *(each.value for each in call.keywords)], tuple(str(k.arg) for k in call.keywords)
    if isinstance(call.func, ast.Attribute):
        return Apply(f".{call.func.attr}()", _all([call.func.value, *given]), keywords)
    if not isinstance(function := desugar(call.func), tree.Builtin):
        return tree.Call(function, _all(given), keywords)
    if function.name in CONSUMERS and call.args and isinstance(call.args[0], ast.GeneratorExp):
        return Apply(function.name, (_loop(call.args[0]), *_all(given[1:])), keywords)
    return Apply(function.name, _all(given), keywords)


def _comparison(chain: ast.Compare) -> Node:
    """`a < b < c` evaluates `b` once, and `c` only if it must."""

    def links(left: Node, at: int) -> Node:
        right, operator = desugar(chain.comparators[at]), _OPERATORS[type(chain.ops[at])]
        if at + 1 == len(chain.ops):
            return Apply(operator, (left, right), site=_site(chain))
        first, second = _named(left), _named(right)
        both: Node = tree.And((Apply(operator, (first, second), site=_site(chain)), links(second, at + 1)))
        for name, value in ((second, right), (first, left)):
            if isinstance(name, Local) and name is not value:
                both = tree.Let(name.name, value, both)
        return both

    return links(desugar(chain.left), 0)


def _named(node: Node) -> Node:
    return node if isinstance(node, Constant | Local | tree.Global) else Local(tree.fresh(), site=node.site)


def _dict(keys: Sequence[ast.expr | None], values: Sequence[ast.expr]) -> Node:
    if all(keys):
        return Apply("{:}", _all(part for entry in zip(keys, values, strict=True) for part in entry))
    parts: list[Node] = []
    for is_spread, run in groupby(zip(keys, values, strict=True), lambda entry: entry[0] is None):
        some_keys, some_values = zip(*run, strict=True)
        parts += _all(some_values) if is_spread else [_dict(some_keys, some_values)]
    return apply("{**}", *parts)


def _desugar(syntax: ast.expr) -> Node:
    match syntax:
        case ast.Constant(value):
            return Constant(value)
        case ast.Name(name):
            return _name(name)
        case ast.Attribute(owner, name):
            return apply(f".{name}", desugar(owner))
        case ast.Subscript(container, key):
            return Apply("[]", _all([container, key]))
        case ast.Slice(lower, upper, step):
            return Apply("::", _all([lower, upper, step]))
        case ast.Call():
            return _call(syntax)
        case ast.BinOp(left, op, right):
            return Apply(_OPERATORS[type(op)], _all([left, right]))
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return Constant(-number)
        case ast.UnaryOp(op, operand):
            return apply(_OPERATORS[type(op)], desugar(operand))
        case ast.BoolOp(op, values):
            return tree.And(_all(values)) if isinstance(op, ast.And) else tree.Or(_all(values))
        case ast.IfExp(test, body, orelse):
            return tree.If(*_all([test, body, orelse]))
        case Naming(target=target, value=value, body=body):
            return tree.nested(namings(target, desugar(value)), desugar(body))
        case ast.Compare():
            return _comparison(syntax)
        case ast.Starred(items):
            return tree.Spread(desugar(items))
        case ast.List(items) | ast.Tuple(items):
            return Apply("[,]", _all(items))
        case ast.Set(items):
            return Apply("{,}", _all(items))
        case ast.Dict(keys, values):
            return _dict(keys, values)
        case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
            return apply({ast.SetComp: "set", ast.DictComp: "dict"}.get(type(syntax), "list"), _loop(syntax))
        case ast.Lambda(parameters, body):
            return tree.Lambda(tuple(each.arg for each in parameters.args), desugar(body))
        case ast.JoinedStr([ast.Constant() as whole]):
            return desugar(whole)
        case ast.JoinedStr(parts):
            return Apply("f''", _all(parts))
        case ast.FormattedValue(value, -1, None):
            return apply("str", desugar(value))
        case ast.FormattedValue(value, conversion, specification):
            return apply("f'{:}'", desugar(value), Constant(conversion), desugar(specification or ast.Constant("")))
    raise PuzzleError(f"`{text_of(syntax)}` is not part of the language", place_of(syntax))
