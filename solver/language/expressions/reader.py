"""Checked expressions: parsed, held to an allow-list, and with every name resolved.

In a checked tree a name's spelling says what it is: `board` is the file's, `$len` is a built-in and `d#3` is
local. `desugar` then makes the core tree of it.
"""

import ast
import inspect
import keyword
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import isfinite
from typing import Any, NoReturn

from yaml import Node, ScalarNode

from solver.base.errors import Place, PuzzleError, describe, suggest
from solver.base.limits import tick
from solver.core import attributes
from solver.core.builtins import NOT_A_NET
from solver.core.numerals import MOST_BITS
from solver.core.table import BUILTINS
from solver.core.tree import Clause, Lambda, apply, children, free_locals, global_names
from solver.core.tree import Node as CoreNode
from solver.language.expressions import desugar
from solver.language.expressions.blocks import Naming
from solver.language.expressions.expression_source import ExpressionSource, place_of, text_of, written_as
from solver.language.expressions.number_slips import slip_in
from solver.language.expressions.parsing import parse
from solver.language.yaml.source import Source

_LITERALS = {"true": True, "false": False, "null": None}
_PLAIN = (
    *(ast.BoolOp, ast.UnaryOp, ast.IfExp, ast.Subscript, ast.Slice, ast.Starred, ast.List, ast.Tuple, ast.Set),
    *(ast.Dict, ast.JoinedStr, ast.FormattedValue, ast.boolop, ast.unaryop, ast.operator, ast.cmpop, ast.Load),
)
_INSTEAD = {
    **dict.fromkeys(
        ("map", "filter"), "define it under `given`, `needs` or `let`; Python's function is a comprehension here"
    ),
    "tuple": "lists and tuples are one type: use `list`",
    "frozenset": "every set is frozen: use `set`",
    "bool": "compare the value, or write `not not value`",
    "round": "use an f-string: `f'{p:.3f}'`",
    "bin": "use an f-string: `f'{n:b}'`",
}
_NO_REALS = "there are no floats in a file with no `chance` or `expected` query"
_DIVISION_MEND = "`//` divides and rounds down; for a mean or a probability, see `expected` and `chance`"
_COMBINERS = {("reduce", 0), ("accumulate", 1), ("accumulate", "function")}  # where a `lambda a, b` may stand


@dataclass(eq=False)
class Expression:
    core: CoreNode
    place: Place
    code: Any = field(default=None, repr=False)  # filled in by the first scope that evaluates it

    @cached_property
    def names(self) -> frozenset[str]:
        """The file's names that it mentions."""
        return global_names(self.core)

    @cached_property
    def locals(self) -> tuple[str, ...]:
        """The locals that it uses but does not bind."""
        return free_locals(self.core)

    @property
    def text(self) -> str:
        return self.core.site.text if self.core.site else "[...]"

    def rewrite(self, core: CoreNode) -> None:
        """Gives it another tree with the same value. Only the loader may, before anything has been evaluated."""
        self.core = core
        vars(self).pop("names", None)

    def part(self, node: CoreNode) -> "Expression":
        """One of its nodes as an expression of its own."""
        return Expression(node, (node.site and node.site.place) or self.place)


@dataclass(eq=False)
class Clauses:
    """Comprehension clauses. `bindings` evaluates to a tuple of the values of `bound` for each binding."""

    core: tuple[Clause, ...]
    bound: tuple[str, ...]
    bindings: Expression

    @cached_property
    def streamed(self) -> Expression:
        """Like `bindings`, but it evaluates to an iterator."""
        return Expression(apply("stream of", *children(self.bindings.core)), self.bindings.place)


def _builtin_called(node: ast.AST) -> str | None:
    """The name of the built-in that the node calls, if it is such a call."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id.startswith("$"):
        return node.func.id[1:]
    return None


def _desugared(tree: ast.expr, place: Place) -> Expression:
    return Expression(desugar.desugar(tree), place_of(tree) or place)


def _names_bound(target: Any) -> list[str]:
    if isinstance(target, ast.Name):
        return [target.id]
    parts = [target.value] if isinstance(target, ast.Starred) else target.elts
    return [name for part in parts for name in _names_bound(part)]


def _is_view(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in ("keys", "items")


def _as_set(node: ast.expr) -> ast.expr:
    return written_as(ast.Call(ast.Name("$set", ast.Load()), [node], []), node)  # type: ignore[no-any-return]


def _views_as_sets(node: ast.AST) -> None:
    """Python combines and compares a dict's keys and items as sets, whatever their order."""
    match node:
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr() | ast.BitXor() | ast.Sub(), right):
            if _is_view(left) or _is_view(right):
                node.left, node.right = _as_set(left), _as_set(right)
        case ast.Compare(left, ops, others) if not any(isinstance(op, ast.In | ast.NotIn) for op in ops):
            node.left, *node.comparators = [_as_set(side) if _is_view(side) else side for side in (left, *others)]


def _is_test(node: ast.expr) -> bool:
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    return is_negation or isinstance(node, ast.Compare) or _builtin_called(node) in ("all", "any", "all_different")


def name_fault(name: str) -> str | None:
    """Why this cannot be a name, if it cannot."""
    if not name.isidentifier():
        return f"`{name}` cannot be a name: use letters, digits and `_`, and start with a letter"
    if keyword.iskeyword(name) or name in _LITERALS:
        return f"`{name}` is a word of the language, so it cannot be a name"
    return f"`{name}` starts with an underscore, which is not allowed" if name[0] == "_" and name != "_" else None


def clauses_in(source: Source, node: Node, key: str) -> ast.ListComp:
    """The clauses under this key, parsed but not checked."""
    source.word(node, f"`{key}`")
    tree = ExpressionSource(source, node, "[0 for ", "]").parse()
    if not isinstance(tree, ast.ListComp):
        raise source.error(node, f"`{key}` takes clauses such as `d in board.directions`")
    return tree


@cache
def _signature(function: Callable[..., Any]) -> inspect.Signature | None:
    with suppress(ValueError):
        return inspect.signature(function)
    return None


class Reader:
    """Reads the expressions of one file.

    `visible` are the names of this file and those it builds on, which shadow built-ins. `known` adds the names
    of the files built on it, which do not. Faults that leave a tree usable are gathered in
    `errors`.
    """

    def __init__(
        self,
        source: Source,
        visible: Collection[str],
        known: Collection[str],
        fields: Collection[str],
        errors: list[PuzzleError],
        numbers: Iterator[int],  # for locals, shared by all the files of one rulebook
        has_reals: bool = False,  # whether some query gives one, so that `/` and `0.5` have a use
    ) -> None:
        self.source = source
        self.errors = errors
        self._visible = visible
        self._known = known
        self._fields = fields
        self._numbers = numbers
        self._has_reals = has_reals

    def with_names(self, names: Collection[str]) -> "Reader":
        """A reader for a section that has names of its own."""
        visible, known = {*self._visible, *names}, {*self._known, *names}
        return Reader(self.source, visible, known, self._fields, self.errors, self._numbers, self._has_reals)

    def _syntax(self, node: Node, local: Mapping[str, str] | None) -> ast.expr:
        try:
            return self._check(parse(self.source, node), dict(local or {}))  # type: ignore[no-any-return]
        except PuzzleError as error:
            self.errors.append(error.at(self.source.place(node)))
            return ast.Constant(None)

    def expression(self, node: Node, local: Mapping[str, str] | None = None) -> Expression:
        return _desugared(self._syntax(node, local), self.source.place(node))

    def sentence(self, node: Node, local: Mapping[str, str]) -> Expression:
        """Reads plain text with expressions in braces. It may also be written as the f-string that it stands for."""
        if not isinstance(node, ScalarNode):
            raise self.source.error(node, "this must be a sentence", "put it in quotes if it starts with `{`")
        if re.match(r"""f['"]""", node.value):
            return self.expression(node, local)
        tree = ExpressionSource(self.source, node, '(f"""', '""")').parse()
        return self.checked(tree, dict(local), self.source.place(node))

    def condition(self, node: Node, local: Mapping[str, str] | None = None) -> Expression:
        whole = tree = self._syntax(node, local)
        while isinstance(tree, Naming):
            tree = tree.body
        if isinstance(tree, ast.List | ast.Tuple):
            why = "a list of conditions is not a condition: it would always be true"
            self.errors.append(self.source.error(node, why, "join them with `and`"))
        elif isinstance(tree, ast.GeneratorExp | ast.ListComp) and _is_test(tree.elt):
            why = "a list of conditions is not a condition: it would be true whenever it has an item"
            self.errors.append(self.source.error(node, why, "put it inside `all(...)` or `any(...)`"))
        self._refuse_text_as_condition(tree)
        return _desugared(whole, self.source.place(node))

    def _refuse_text_as_condition(self, test: ast.expr) -> None:
        match test:
            case ast.BoolOp(_, parts):
                for part in parts:
                    self._refuse_text_as_condition(part)
            case ast.UnaryOp(ast.Not(), part):
                self._refuse_text_as_condition(part)
            case ast.Constant(str()):
                why = f"the text {text_of(test)} is not a condition: it does not depend on anything"
                mend = "remove the quotes around a condition; to test for several texts, write `x in ('a', 'b')`"
                self.errors.append(PuzzleError(why, place_of(test), mend))

    def function(self, parameters: Iterable[str], node: Node) -> Expression:
        local = {name: self.new_local(name) for name in parameters}
        body = self.expression(node, local)
        return Expression(Lambda(tuple(local.values()), body.core, site=body.core.site), body.place)

    def clauses(self, node: Node, local: dict[str, str], key: str = "for") -> Clauses:
        """Reads a `for` key or the like, and adds the names that it binds to `local`."""
        return self._clauses(clauses_in(self.source, node, key), local, self.source.place(node))

    def target(self, key: Node, local: dict[str, str]) -> tuple[ast.expr, Clauses | None]:
        """Reads the left side of an assignment, and adds the names that its clauses bind to `local`."""
        tree = ExpressionSource(self.source, key, "( ").parse()
        if isinstance(tree, ast.GeneratorExp):
            return tree.elt, self._clauses(tree, local, self.source.place(key))
        return tree, None

    def checked(self, tree: ast.expr, local: dict[str, str], place: Place) -> Expression:
        return _desugared(self._check(tree, local), place)

    def new_local(self, name: str) -> str:
        return f"{name}#{next(self._numbers)}"

    def _clauses(self, tree: ast.ListComp | ast.GeneratorExp, local: dict[str, str], place: Place) -> Clauses:
        self._bind_clauses(tree.generators, local)
        names = [name for clause in tree.generators for name in _names_bound(clause.target)]
        bound = tuple(name for name in names if name in local.values() or name.startswith("_#"))
        each = ast.Tuple([ast.Name(name, ast.Load()) for name in bound], ast.Load())
        rows = desugar.desugar(written_as(ast.ListComp(each, tree.generators), tree))
        return Clauses(desugar.clauses(tree.generators), bound, Expression(rows, place))

    def _fail(self, node: ast.AST, message: str, mend: str | None = None) -> NoReturn:
        raise PuzzleError(message, place_of(node), mend)

    def _bind(self, name: str, node: ast.AST, local: dict[str, str]) -> str:
        if fault := name_fault(name):
            self._fail(node, fault)
        local.pop(name, None)
        local[name] = self.new_local(name)
        return local[name]

    def _bind_target(self, node: ast.expr, local: dict[str, str]) -> None:
        if isinstance(node, ast.Name):
            node.id = self._bind(node.id, node, local)
        elif isinstance(node, ast.Tuple | ast.List):
            stars = [item for item in node.elts if isinstance(item, ast.Starred)]
            if stars[1:] or not all(isinstance(star.value, ast.Name) for star in stars):
                self._fail(stars[-1], "among the names that a value is unpacked into, one name may have a `*`")
            for item in node.elts:
                self._bind_target(item.value if isinstance(item, ast.Starred) else item, local)
        else:
            self._fail(node, "`for` binds names only")

    def _bind_clauses(self, generators: list[ast.comprehension], local: dict[str, str]) -> None:
        for clause in generators:
            if clause.is_async:
                self._fail(clause.target, "`async` is not part of the language")
            clause.iter = self._check(clause.iter, local)
            self._bind_target(clause.target, local)
            clause.ifs = [self._check(test, local) for test in clause.ifs]
            for test in clause.ifs:
                self._refuse_text_as_condition(test)

    def _check(self, node: Any, local: dict[str, str]) -> Any:
        tick()
        match node:
            case ast.Name():
                return self._name(node, local)
            case ast.Constant(value):
                if isinstance(value, float) and not self._has_reals:
                    self._fail(node, f"`{text_of(node)}` is not an integer, and {_NO_REALS}")
                if not (value is None or isinstance(value, int | str) or (type(value) is float and isfinite(value))):
                    self._fail(node, f"`{text_of(node)}` is not a value of the language")
                if isinstance(value, int) and value.bit_length() > MOST_BITS:
                    self._fail(node, f"an integer may have at most {MOST_BITS:,} bits")
                return node
            case ast.Attribute():
                node.value = self._check(node.value, local)
                self._attribute(node)
                return node
            case ast.Call():
                return self._call(node, local)
            case ast.BinOp(op=ast.Div()) if not self._has_reals:
                self._fail(node, f"`/` is not for integers, and {_NO_REALS}", _DIVISION_MEND)
            case ast.BinOp(op=ast.MatMult()):
                self._fail(node, "`@` is not part of the language")
            case ast.BinOp() if slip := slip_in(node):
                self.source.doubts[describe(f"warning: {slip[0]}", place_of(node), slip[1])] = None
            case ast.Compare():
                for op, right in zip(node.ops, node.comparators, strict=True):
                    if isinstance(op, ast.Is | ast.IsNot) and text_of(right).lower() not in (*_LITERALS, "none"):
                        self._fail(right, "`is` compares only with `None`, `true` or `false`", "write `==` or `!=`")
                    vars(right)["may_be_text"] = isinstance(op, ast.Eq | ast.NotEq)
            case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
                self._bind_clauses(node.generators, local := dict(local))
                for part in ("key", "value") if isinstance(node, ast.DictComp) else ("elt",):
                    setattr(node, part, self._check(getattr(node, part), local))
                return node
            case Naming():
                node.value = self._check(node.value, local)
                self._bind_target(node.target, local := dict(local))
                node.body = self._check(node.body, local)
                return node
            case ast.IfExp():
                self._refuse_text_as_condition(node.test)
            case ast.Lambda():
                why = "`lambda` is allowed only as a `key=`, or as the function of `reduce` or `accumulate`"
                self._fail(node, why, "define a function under `let`")
            case _ if not isinstance(node, (*_PLAIN, ast.BinOp)):
                self._fail(node, f"`{text_of(node)}` is not part of the language")
        for part, value in ast.iter_fields(node):
            if isinstance(value, list):
                setattr(node, part, [item and self._check(item, local) for item in value])
            elif isinstance(value, ast.AST):
                setattr(node, part, self._check(value, local))
        _views_as_sets(node)
        return node

    def _name(self, node: ast.Name, local: dict[str, str]) -> ast.expr:
        name = node.id
        if name in _LITERALS:
            return written_as(ast.Constant(_LITERALS[name]), node)  # type: ignore[no-any-return]
        if fault := name_fault(name):
            self._fail(node, fault)
        if name in local:
            node.id = local[name]
        elif name in BUILTINS and name not in self._visible:
            node.id = f"${name}"
        elif name not in self._known:
            mend = _INSTEAD.get(name) or vars(node).get("mend")
            if not mend and len(name) > 2:
                mend = suggest(name, [*local, *self._known, *(() if vars(node).get("may_be_text") else BUILTINS)])
            mend = mend or f"define it under `let`, `given` or `needs`; for the text, write `('{name}')`"
            self.errors.append(PuzzleError(f"unknown name `{name}`", place_of(node), mend))
            return ast.Constant(None)
        return node

    def _attribute(self, node: ast.Attribute) -> None:
        name = node.attr
        if name.startswith("_"):
            self._fail(node, f"the attribute `{name}` starts with an underscore, which is not allowed")
        if name not in self._fields and name not in attributes.ALL:
            mend = attributes.INSTEAD.get(name) or suggest(name, [*self._fields, *attributes.ALL])
            self.errors.append(PuzzleError(f"no value has the attribute `{name}`", place_of(node), mend))

    def _call(self, node: ast.Call, local: dict[str, str]) -> ast.Call:
        node.func = self._check(node.func, local)
        called = _builtin_called(node)
        if called == "fold" and (len(node.args) > 2 or any(isinstance(each, ast.Lambda) for each in node.args)):
            self._fail(node, *NOT_A_NET)
        node.args = [self._argument(each, (called, at), local) for at, each in enumerate(node.args)]
        names = [each.arg for each in node.keywords]
        for each in node.keywords:
            if each.arg is None or each.arg.startswith("_") or names.count(each.arg) > 1:
                self._fail(each, "an argument is named once, with no leading underscore and no `**`")
            each.value = self._argument(each.value, (called, each.arg), local)
        if name := _builtin_called(node):
            if not callable(BUILTINS[name]):
                self._fail(node, f"`{name}` is not a function")
            self._count_arguments(node, name, [BUILTINS[name]], 0)
        elif isinstance(node.func, ast.Attribute) and node.func.attr not in self._fields:
            method, owner = node.func.attr, node.func.value
            is_unbound = isinstance(owner, ast.Name) and callable(BUILTINS.get(owner.id[1:])) and owner.id[0] == "$"
            if not is_unbound:
                self._count_arguments(node, method, attributes.methods_named(method), 1)
        return node

    def _argument(self, node: ast.expr, slot: tuple[str | None, int | str], local: dict[str, str]) -> Any:
        """`slot` is the built-in that is called, if it is one, and the argument's position or name."""
        if not (isinstance(node, ast.Lambda) and (slot[1] == "key" or slot in _COMBINERS)):
            return self._check(node, local)
        count = 1 if slot[1] == "key" else 2
        names = node.args.args
        if not len(list(ast.iter_child_nodes(node.args))) == len({each.arg for each in names}) == count:
            wanted = f"the function of `{slot[0]}` takes exactly two arguments"
            self._fail(node, "a `key=` takes exactly one argument" if count == 1 else wanted)
        inner = dict(local)
        for each in names:
            each.arg = self._bind(each.arg, node, inner)
        node.body = self._check(node.body, inner)
        return node

    def _count_arguments(self, node: ast.Call, name: str, candidates: list[Any], implicit: int) -> None:
        problem = ""
        for signature in map(_signature, candidates):
            if signature is None or any(isinstance(argument, ast.Starred) for argument in node.args):
                return
            try:
                signature.bind(*range(implicit + len(node.args)), **{str(each.arg): 0 for each in node.keywords})
                return
            except TypeError as error:
                problem = str(error)
        if problem:
            self.errors.append(PuzzleError(f"wrong arguments for `{name}`: {problem}", place_of(node)))
