"""The core tree's expressions as Python's. `evaluator` adds what needs statements: loops and moves."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from solver.core import operations, tree
from solver.core.attributes import attribute, method_of, methods_by_type, owners_of
from solver.core.evaluator.emitter import (
    Emitter,
    Held,
    Line,
    compare,
    every,
    literal,
    load,
    member,
    method,
    pack,
    parameters,
    subscript,
    target,
)
from solver.core.evaluator.inline_operators import SHORTCUTS, WORD, Operand, has_type, is_word
from solver.core.evaluator.integer_bounds import IntegerBounds
from solver.core.limit_polling import poll_due, poll_limits
from solver.core.memory_accounting import size_checked
from solver.core.passes.hoisting import Hoisted
from solver.core.table import BUILTINS, OPERATIONS, STREAMS
from solver.core.tree import Apply, Constant, Node
from solver.core.word_builtins import READS_FILES

SCOPE, FRAME = "%scope", "%frame"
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
_ARITHMETIC = frozenset({"+", "-", "*", "//", "%", "<<", ">>", "&", "|", "^"})
_DEEPEST_SHORTCUT = 16  # each adds levels to a tree that Python compiles by recursion


@dataclass
class Function:
    """What is known of the Python function that is being written."""

    used: dict[str, None] = field(default_factory=dict)  # locals
    bound: set[str] = field(default_factory=set)
    remembered: dict[object, str] = field(default_factory=dict)  # the locals that save looking a name up again
    is_looping: bool = False
    changes_frame: bool = False
    is_hot: bool = True  # code that runs once is not worth the time that shortcuts take to compile


class Translator(ABC):
    """Translates expressions. `varying` are the names that are looked up in the frame."""

    def __init__(self, varying: Collection[str], parameters: Mapping[str, Sequence[str]]) -> None:
        self._varying = varying
        self._parameters = parameters  # of the file's functions, for arguments passed by name
        self._passed: dict[str, str] = {}  # the state variables that are at hand as locals
        self._code = Emitter()
        self._bounds = IntegerBounds()
        self._within = Function()
        self._site: tree.Site | None = None
        self._depth = 0

    @abstractmethod
    def _comprehension(self, node: Apply, loop: tree.Loop) -> ast.expr:
        """An operation whose first argument is the loop."""

    @abstractmethod
    def _fold(self, node: tree.Fold) -> ast.expr:
        """The value that a phase's loop ends with."""

    @property
    def _is_hot(self) -> bool:
        return self._within.is_hot and self._depth < _DEEPEST_SHORTCUT

    def _value(self, node: Node, write: Callable[[Any], ast.expr] | None = None) -> ast.expr:
        """The node as `write` spells it, with failures that point at its site."""
        held, site = self._code.held, self._site
        self._site, self._depth = node.site or site, self._depth + 1
        made = self._code.blame((write or self._unblamed)(node), Line(node.site))
        self._code.held, self._site, self._depth = held, site, self._depth - 1
        return made

    def _values(self, nodes: Sequence[Node]) -> list[ast.expr]:
        return [self._value(node) for node in nodes]

    def _local(self, name: str) -> ast.Name:
        self._within.used[name] = None
        return load(name)

    def _is_due(self) -> ast.expr:
        """Whether this step of a loop, or this call, should poll the limits."""
        return self._code.call(next, self._code.constant(poll_due), literal(True))

    def _remembered(self, key: object, value: ast.expr) -> ast.expr:
        """A value that cannot change while the function runs."""
        if not self._within.is_looping:
            return value
        name = self._within.remembered.setdefault(key, f"%r{len(self._within.remembered)}")
        return ast.IfExp(compare(load(name), ast.IsNot, literal(None)), load(name), ast.NamedExpr(target(name), value))

    def _condition(self, node: Node) -> ast.expr:
        if isinstance(node, tree.And | tree.Or):
            return ast.BoolOp(_connective(node), [self._condition(each) for each in node.operands])
        return self._checked(node)

    def _checked(self, node: Node) -> ast.expr:
        return self._value(node, self._truth)

    def _truth(self, node: Node) -> ast.expr:
        value, code = self._value(node), self._code
        if self._bounds.of(node) is not None:
            return value
        if not self._is_hot:
            return code.call(operations.truth, value)
        first, again = code.hold(value)
        return ast.IfExp(has_type(code, first, operations.PLAIN), again, code.call(operations.truth, again))

    def _operands(self, nodes: Sequence[Node]) -> list[Held]:
        """Operands for `_tried`. Each gets a line of its own, so that a failure on the operation's line is its own."""
        return [self._code.hold(self._code.blame(self._value(node), Line(self._site))) for node in nodes]

    def _tried(self, made: ast.expr, checked: Any, operands: Sequence[ast.expr]) -> ast.expr:
        """Python's own operation, marked so that after a failure `checked` raises the error in our words."""
        return self._code.blame(made, Line(self._site, checked, operands))

    def _tried_call(self, function: Any, checked: Any, given: Sequence[Node]) -> ast.expr:
        held = self._operands(given)
        return self._tried(self._code.call(function, *(h.first for h in held)), checked, [h.again for h in held])

    def _item(self, container: Node, key: Node) -> ast.expr:
        [(first, again)] = self._operands([container])
        if isinstance(first, ast.Constant):
            first = self._code.constant(first.value)  # Python would warn of `1[0]`
        if isinstance(key, Apply) and key.operation == "::":
            bounds = [self._code.blame(bound, Line(self._site)) for bound in self._values(key.arguments)]
            index = Held(ast.Slice(*bounds), self._code.constant(slice(None)))  # the message shows no bounds
        else:
            [index] = self._operands([key])
        return self._tried(subscript(first, index.first), operations.no_item, [again, index.again])

    def _stream(self, node: Apply) -> ast.expr:
        """A `range` or the like that is only iterated or searched, and so need not be made into a list."""
        if node.operation == "range" and is_plain_call(node):
            return self._tried_call(range, STREAMS["range"], node.arguments)
        return _applied(self._code.constant(STREAMS[node.operation]), self._values(node.arguments), node.keywords)

    def _field(self, owner: Node, name: str) -> ast.expr:
        code = self._code
        if not (self._is_hot and owners_of(name)):
            return code.call(attribute, self._value(owner), literal(name))
        first, again = code.hold(self._value(owner))
        is_offered = code.call(isinstance, first, code.constant(owners_of(name)))
        return ast.IfExp(is_offered, member(again, name), code.call(attribute, again, literal(name)))

    def _method(self, node: Apply, name: str) -> ast.expr:
        code, (owner, *others) = self._code, node.arguments
        if not self._is_hot:
            return _applied(self._field(owner, name), self._values(others), node.keywords)
        first, again = code.hold(self._value(owner))
        known = method(code.constant(methods_by_type(name)), "get", code.call(type, first))
        function = ast.BoolOp(ast.Or(), [known, code.call(method_of, again, literal(name))])
        return _applied(function, [again, *self._values(others)], node.keywords)

    def _shortcut(self, node: Apply) -> ast.expr:
        values, held, code = [], [], self._code
        for argument in node.arguments:
            values.append(self._value(argument))
            held.append(code.hold(values[-1]))
        operands = [Operand(h.again, self._bounds.of(each)) for h, each in zip(held, node.arguments, strict=True)]
        if not (shortcut := SHORTCUTS[node.operation](code, *operands)):
            return self._row(node, values)
        tests, write = shortcut
        if not tests:
            return write(*values)
        computed = [compare(first, ast.Is, again) for first, again in held if first is not again]  # always true
        values = [h.again for h in held]
        return ast.IfExp(every([*computed, *tests]), write(*values), self._row(node, values))

    def _formula(self, node: Apply) -> ast.expr | None:
        """Code for several operations on the same few names, which tests their types once and not at each operation."""
        names: dict[str, Node] = {}
        parts: list[Node] = [node]
        for part in parts:
            if isinstance(part, Apply) and part.operation in _ARITHMETIC:
                parts += part.arguments
            elif isinstance(part, tree.Local) or (isinstance(part, tree.Global) and part.name in self._passed):
                if not self._bounds.is_narrow(part):
                    names[part.name] = part
            elif not isinstance(part, Constant | tree.Global):
                return None
        if not names or sum(isinstance(part, Apply) and part.operation in SHORTCUTS for part in parts) <= len(names):
            return None
        tests = [test for name in names.values() for test in is_word(self._code, self._value(name))]
        known, self._bounds = self._bounds, self._bounds.assuming(names, WORD)
        quick = self._apply(node)
        self._bounds, self._within.is_hot = known, False
        general = self._apply(node)
        self._within.is_hot = True
        return ast.IfExp(every(tests), quick, general)

    def _row(self, node: Apply, values: list[ast.expr]) -> ast.expr:
        """A call of the operation's function in the table, with no shortcut."""
        if node.operation not in ("[,]", "{,}"):
            return _applied(self._code.constant(OPERATIONS[node.operation].run), values, node.keywords)
        is_constant = all(isinstance(item, Constant) for item in node.arguments)
        made = pack(values) if is_constant else self._code.call(size_checked, pack(values))
        return made if node.operation == "[,]" else self._code.call(frozenset, made)

    def _apply(self, node: Apply) -> ast.expr:
        name, given = node.operation, node.arguments
        if given and isinstance(given[0], tree.Loop):
            return self._comprehension(node, given[0])
        if name in _ARITHMETIC and self._is_hot and (formula := self._formula(node)):
            return formula
        if name in SHORTCUTS and self._is_hot and is_plain_call(node):
            return self._shortcut(node)
        if name.startswith("."):
            return self._method(node, name[1:-2]) if name.endswith(")") else self._field(given[0], name[1:])
        match name, given:
            case "[]", [container, key] if self._is_hot:
                return self._item(container, key)
            case _, [left, right] if name in _BINARY:
                return ast.BinOp(self._value(left), _BINARY[name], self._value(right))
            case _, [operand] if name in _UNARY:
                return ast.UnaryOp(_UNARY[name], self._value(operand))
            case "tuple of", _:
                return pack(self._values(given))
            case "not", [operand]:
                return ast.UnaryOp(ast.Not(), self._condition(operand))
            case "in" | "not in", [left, Apply("range") as right]:
                found = self._code.call(operations.in_range, self._value(left), self._value(right, self._stream))
                return found if name == "in" else ast.UnaryOp(ast.Not(), found)
            case _, [left, right] if name in _COMPARISONS:
                first = self._value(left)
                if name.startswith("is") and not any(isinstance(each, ast.Name) for each in ast.walk(first)):
                    return self._row(node, [first, self._value(right)])  # Python would warn of `1 is None`
                return ast.Compare(first, [_COMPARISONS[name]], [self._value(right)])
            case "len", [_] if self._is_hot and is_plain_call(node):
                return self._tried_call(len, OPERATIONS[name].run, given)
        values = self._values(given)
        if name in READS_FILES and len(given) > len(node.keywords):
            values[0] = method(load(SCOPE), "named_file", values[0])
        return self._row(node, values)

    def _hoisted(self, node: Hoisted) -> ast.expr:
        within = self._within
        was, within.is_hot, within.is_looping = (within.is_hot, within.is_looping), False, False
        value = self._value(node.part)
        within.is_hot, within.is_looping = was
        key, kept = self._code.constant(object()), member(load(SCOPE), "fixed_parts")
        found = ast.IfExp(compare(key, ast.In, kept), subscript(kept, key), method(kept, "setdefault", key, value))
        return self._remembered(node, found)

    def _lambda(self, node: tree.Lambda) -> ast.expr:
        outer = self._within
        outer.bound.update(node.parameters)
        self._within = Function(outer.used, outer.bound)
        body = self._value(node.body)
        self._within = outer
        polled = ast.BoolOp(ast.Or(), [every([self._is_due(), self._code.call(poll_limits)]), body])
        return ast.Lambda(parameters(node.parameters), polled)

    def _call(self, node: tree.Call) -> ast.expr:
        own = self._parameters.get(node.function.name, ()) if isinstance(node.function, tree.Global) else ()
        names = {name.partition("#")[0]: name for name in own}
        function = self._value(node.function)
        if isinstance(function, ast.Tuple):
            function = self._code.hold(function).first  # Python would warn of `(a, b)()`
        return _applied(function, self._values(node.arguments), [names.get(k, k) for k in node.keywords])

    def _unblamed(self, node: Node) -> ast.expr:
        match node:
            case Apply():
                return self._apply(node)
            case Constant(value):
                return literal(value) if type(value) in (int, bool, str, type(None)) else self._code.constant(value)
            case tree.Local(name):
                return self._local(name)
            case tree.Global(name) if name in self._passed:
                return self._local(self._passed[name])
            case tree.Global(name) if name in self._varying and self._within.changes_frame:
                return subscript(load(FRAME), literal(name))
            case tree.Global(name):
                return self._remembered(name, subscript(load(FRAME if name in self._varying else SCOPE), literal(name)))
            case tree.Builtin(name):
                return self._code.constant(BUILTINS[name])
            case Hoisted():
                return self._hoisted(node)
            case tree.Call():
                return self._call(node)
            case tree.And([*tests, last]) | tree.Or([*tests, last]):
                return ast.BoolOp(_connective(node), [*map(self._checked, tests), self._value(last)])
            case tree.If(test, then, otherwise):
                return ast.IfExp(self._condition(test), self._value(then), self._value(otherwise))
            case tree.Let(name, value, body):
                self._within.bound.add(name)
                self._bounds.bind(name, value)
                bound = ast.NamedExpr(target(name), self._value(value))
                return every([compare(bound, ast.Is, load(name)), self._value(body)])
            case tree.Spread(items):
                return ast.Starred(self._code.call(operations.copied, self._value(items)), ast.Load())
            case tree.Fold():
                return self._fold(node)
            case tree.Lambda():
                return self._lambda(node)
        raise AssertionError(node)


def is_plain_call(node: Apply) -> bool:
    """Whether it has no keywords and no `*items`."""
    return not node.keywords and tree.Spread not in map(type, node.arguments)


def _applied(function: ast.expr, given: list[ast.expr], keywords: Sequence[str]) -> ast.Call:
    placed = len(given) - len(keywords)
    return ast.Call(function, given[:placed], list(map(ast.keyword, keywords, given[placed:])))


def _connective(node: Node) -> ast.boolop:
    return ast.And() if isinstance(node, tree.And) else ast.Or()
