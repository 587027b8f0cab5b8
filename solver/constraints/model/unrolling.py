"""Expressions to terms: loops unrolled, lets and functions inlined, and all that is known computed."""

import ast
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from solver.base.limits import tick
from solver.constraints.model import algebra, idioms
from solver.constraints.model.algebra import UNKNOWN, Entries, Items, apply, junction, negation, numbers, truth
from solver.constraints.model.idioms import Entry
from solver.constraints.model.tables import FAILED
from solver.constraints.model.terms import Cases, Function, Term, View, attempt
from solver.core import operations
from solver.core.table import STREAMS
from solver.language.expressions import Expression, builtin_called
from solver.language.scope import Frame, Locals, Scope
from solver.language.stencils import Stencil, stencil
from solver.values.base import Dict, Value

# These move items about without looking at them, so unknown items can go through the real ones.
_REARRANGING = frozenset({"zip", "enumerate", "reversed", "chunks", "product", "permutations", "combinations"})
_DEEPEST_CHOICE = 40
_ORDERINGS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_ARITHMETIC: dict[type, Function] = {
    ast.Add: lambda a, b: algebra.total([(1, a), (1, b)]),
    ast.Sub: lambda a, b: algebra.total([(1, a), (-1, b)]),
    ast.Mult: algebra.product,
    ast.FloorDiv: algebra.quotient,
    ast.Mod: algebra.remainder,
}


class _CannotUnroll(Exception):
    """A loop is over something whose length depends on the variables."""


class Unroller:
    """`variables` has a view, or a dict of them, for each name under `variables`."""

    def __init__(self, scope: Scope, variables: Mapping[str, Value]) -> None:
        self._scope, self._book = scope, scope.rulebook
        self._names = dict(variables)  # and the lets that use them, as they are met
        self._functions: dict[ast.expr, Function] = {}
        self._listings: dict[Value, Value] = {}
        # What is compiled depends on the rules alone, so every case of a judge's input shares it.
        self._parts: dict[ast.expr, tuple[Expression, bool]] = self._book.memo.setdefault("constraint parts", {})
        self._stencils: dict[ast.expr, Stencil] = self._book.memo.setdefault("constraint stencils", {})

    def value(self, node: ast.expr, local: Locals) -> Value:
        if type(node) is ast.Name:
            if node.id in local:
                return local[node.id]
            if node.id in self._names:
                return self._names[node.id]
        part, varies = self._parts.get(node) or self._part(node)
        if not varies:
            values = [local[name] for name in part.locals]
            if not [each for each in values if isinstance(each, UNKNOWN)]:
                return attempt(part.code or self._scope.compiled(part), self._scope, None, *values)
        try:
            return self._unknown(node, local)
        except _CannotUnroll:
            return self._apply(node, self._operands(node, local))

    def _part(self, node: ast.expr) -> tuple[Expression, bool]:
        if node not in self._parts:
            part = Expression(node, self._book.place)
            self._parts[node] = part, not part.names.isdisjoint(self._book.varying)
        return self._parts[node]

    def _stencil(self, node: ast.expr) -> Stencil:
        if node not in self._stencils:
            self._stencils[node] = stencil(self._part(node)[0])
        return self._stencils[node]

    def _operands(self, node: ast.expr, local: Locals) -> list[Value]:
        return [self.value(operand, local) for operand in self._stencil(node).operands]

    def _families(self, node: ast.expr) -> list[str]:
        """The variables that the operation reads by name, and not through its operands."""
        varying = self._book.varying
        return sorted({each for name in self._stencil(node).expression.names for each in varying.get(name, ())})

    def _function(self, node: ast.expr) -> Function:
        """The node's own operation, as a function of its families and then its operands."""
        if node not in self._functions:
            scope, names = self._scope, self._families(node)
            code = scope.compiled(self._stencil(node).expression)

            def in_frame(*values: Value) -> Value:
                return code(scope, Frame(scope, zip(names, values, strict=False)), *values[len(names) :])

            self._functions[node] = in_frame if names else partial(code, scope, None)
        return self._functions[node]

    def _apply(self, node: ast.expr, operands: Sequence[Value]) -> Value:
        return apply(self._function(node), *[self._names[name] for name in self._families(node)], *operands)

    def _rearranged(self, node: ast.expr, operands: Sequence[Value]) -> Value:
        return _marked(attempt(self._function(node), *operands))

    def _unknown(self, node: ast.expr, local: Locals) -> Value:
        match node:
            case ast.Subscript():
                return self._item(node, node.value, node.slice, local)
            case ast.Name(name) if name not in self._book.parameters:
                self._names[name] = self.value(self._book.lets[name].tree, {})
                return self._names[name]
            case ast.Compare(left, [op], comparators):
                return next(self._comparisons(self.value(left, local), [op], comparators, local))
            case ast.Compare(left, ops, comparators):
                return junction(False, self._comparisons(self.value(left, local), ops, comparators, local))
            case ast.BoolOp(op, operands):
                return self._junction(isinstance(op, ast.Or), operands, local)
            case ast.UnaryOp(ast.Not(), operand):
                return negation(truth(self.value(operand, local)))
            case ast.IfExp(test, body, orelse):
                condition = truth(self.value(test, local))
                if isinstance(condition, bool):
                    return self.value(body if condition else orelse, local)
                return algebra.when(condition, self.value(body, local), self.value(orelse, local))
            case ast.Call():
                return self._call(node, local)
            case ast.List(items) | ast.Tuple(items):
                return algebra.items(self._spread(items, local))
            case ast.ListComp(item, clauses) | ast.GeneratorExp(item, clauses):
                return idioms.listed(self._entries(item, clauses, local))
            case ast.SetComp(item, clauses):
                found = idioms.listed(self._entries(item, clauses, local))
                return idioms.Collected(frozenset, found, True) if isinstance(found, Items) else apply(frozenset, found)
            case ast.DictComp(key, item, clauses):
                rounds = self._rounds(clauses, local, True)
                return _dict((is_in, *(self._in_round(part, each) for part in (key, item))) for is_in, each in rounds)
            case ast.Dict(keys, items) if None not in keys:
                pairs = zip(filter(None, keys), items, strict=True)
                return _dict((True, self.value(key, local), self.value(item, local)) for key, item in pairs)
        operands = self._operands(node, local)
        found = self._operation(node, operands)
        return self._apply(node, operands) if found is None else found

    def _operation(self, node: ast.expr, operands: Sequence[Value]) -> Value | None:
        match node:
            case ast.BinOp(op=ast.Add()) if all(type(each) in (tuple, Items) for each in operands):
                return algebra.items(chain(*operands))
            case ast.BinOp(op=op) if len({v for each in operands for v in algebra.term(each).variables}) > 1:
                if isinstance(op, ast.Add) and (text := idioms.joined([*chain(*map(_texts, operands))])) is not None:
                    return text
                if type(op) in _ARITHMETIC and (pair := numbers(operands)):
                    return _ARITHMETIC[type(op)](*pair)
            case ast.UnaryOp(ast.USub()) if number := numbers(operands):
                return algebra.total([(-1, number[0])])
            case ast.Set(items) if not any(isinstance(item, ast.Starred) for item in items):
                found = algebra.items(operands)
                return idioms.Collected(frozenset, found, True) if isinstance(found, Items) else None
            case ast.JoinedStr(parts) if len(parts) == len(operands):
                fields = zip(parts, operands, strict=True)
                return idioms.joined([_field(part, operand) for part, operand in fields])
        return None

    def _item(self, node: ast.expr, container: ast.expr, key: ast.expr, local: Locals) -> Value:
        if isinstance(key, ast.Slice):
            whole, *ends = operands = self._operands(node, local)
            is_text = isinstance(whole, idioms.Joined)
            items = idioms.spread(whole) if is_text else whole
            if isinstance(items, Items) and not any(isinstance(end, UNKNOWN) for end in ends):
                found = self._rearranged(node, [items, *ends])
                if not is_text or found is FAILED or (found := idioms.joined(found)) is not None:
                    return found
            return self._apply(node, operands)
        whole, index = self.value(container, local), self.value(key, local)
        if isinstance(whole, idioms.Tally) and (found := whole.get(index, FAILED)) is not None:
            return found
        whole = idioms.spread(whole) if isinstance(whole, idioms.Joined) else whole
        if type(whole) in (Items, Entries):
            if not isinstance(index, UNKNOWN):
                return attempt(operator.getitem, whole, index)
            if (found := idioms.for_each_value(index, whole.__getitem__)) is not None:
                return found
        return apply(operator.getitem, whole, index)

    def _junction(self, decisive: bool, operands: Sequence[ast.expr], local: Locals) -> Value:
        values, truths = [], []
        for operand in operands:
            values.append(self.value(operand, local))
            truths.append(truth(values[-1]))
            if truths[-1] is decisive or truths[-1] is FAILED:
                break
        condition = junction(decisive, truths)
        if all(map(algebra.is_boolean, values)):
            return condition
        # Python's `and` and `or` give one of their operands, whatever its type.
        found = values[-1] if len(values) == len(operands) or truths[-1] is decisive else FAILED
        for value, is_true in zip(values[-2::-1], truths[-2::-1], strict=True):
            found = algebra.when(is_true, *((value, found) if decisive else (found, value)))
        if isinstance(found, Term) and isinstance(condition, Term):
            found = Cases([algebra.term(True)], [found])
            found.as_condition = condition
        return found

    def _comparisons(
        self, left: Value, ops: Sequence[ast.cmpop], comparators: Sequence[ast.expr], local: Locals
    ) -> Iterator[Value]:
        for op, node in zip(ops, comparators, strict=True):
            is_in = isinstance(op, ast.In | ast.NotIn)
            if is_in and len(ops) == 1 and isinstance(span := self._stream(node, local), range):
                found, right = idioms.in_range(left, span), None
            else:
                right = self.value(node, local)
                if is_in:
                    found = idioms.contains(left, right, self._listings)
                elif isinstance(op, ast.Eq | ast.NotEq):
                    found = idioms.equal(left, right)
                elif isinstance(op, ast.Is | ast.IsNot):
                    found = algebra.test(operator.is_, left, right, safe=True)
                else:
                    found = idioms.ordering(_ORDERINGS[type(op)], left, right)
            yield negation(found) if isinstance(op, ast.NotIn | ast.NotEq | ast.IsNot) else found
            left = right

    def _stream(self, node: ast.expr, local: Locals) -> Value:
        """A `range` that is not made into a list, if the node is one with known ends."""
        if isinstance(node, ast.Call) and builtin_called(node) == "range" and not node.keywords:
            ends = [FAILED if isinstance(end, ast.Starred) else self.value(end, local) for end in node.args]
            if all(isinstance(end, int) for end in ends):
                return attempt(STREAMS["range"], *ends)
        return None

    def _spread(self, nodes: Sequence[ast.expr], local: Locals) -> Iterator[Value]:
        for node in nodes:
            if not isinstance(node, ast.Starred):
                yield self.value(node, local)
            elif isinstance(found := idioms.spread(self.value(node.value, local)), tuple):
                yield from found
            else:
                raise _CannotUnroll

    def _call(self, node: ast.Call, local: Locals) -> Value:
        name, function = builtin_called(node), node.func
        if isinstance(function, ast.Name) and function.id in self._book.parameters:
            return self._inlined(function.id, node, local)
        loop = node.args[0] if node.args and not node.keywords else None
        if name in ("all", "any") and isinstance(loop, ast.GeneratorExp | ast.ListComp):
            return idioms.OVER_ENTRIES[name](self._entries(loop.elt, loop.generators, local))
        if name == "next" and isinstance(loop, ast.GeneratorExp):
            default = [*self._spread(node.args[1:], local)]
            if len(default) > 1 or not all(map(algebra.is_safe, default)):
                raise _CannotUnroll
            return _first_present(self._entries(loop.elt, loop.generators, local), *default)
        operands = self._operands(node, local)
        has_star = any(isinstance(each, ast.Starred) for each in node.args)
        is_plain = not node.keywords and not has_star
        found: Value = None
        if not any(isinstance(each, UNKNOWN) for each in operands):
            return self._apply(node, operands)
        if name in _REARRANGING and any(isinstance(each, Items | Entries) for each in operands):
            lists = list(map(idioms.spread, operands)) if name in ("zip", "product") and is_plain else operands
            starred = [item for each in operands if has_star and isinstance(each, Items) for item in each]
            if not any(isinstance(each, Term) for each in [*lists, *starred]):
                return self._rearranged(node, lists)
        elif name == "dict" and is_plain and isinstance(operands[0], Items):
            if all(type(pair) in (tuple, Items) and len(pair) == 2 for pair in operands[0]):
                found = _dict((True, *pair) for pair in operands[0])
        elif name in ("min", "max") and len(node.args) == 1 and [each.arg for each in node.keywords] == ["default"]:
            default = algebra.settled(operands[1])
            if not has_star and algebra.is_safe(default) and (entries := idioms.entries_of(operands[0])):
                found = idioms.extreme(min if name == "min" else max, entries, default)
        elif name and is_plain:
            found = idioms.built_in(name, self._function(node), operands)
        elif isinstance(function, ast.Attribute) and is_plain:
            if isinstance(operands[0], Entries) and function.attr in ("keys", "values", "items") and not node.args:
                return self._rearranged(node, operands)
            found = idioms.method(function.attr, operands[0], operands[1:])
        return self._apply(node, operands) if found is None else found

    def _inlined(self, name: str, node: ast.Call, local: Locals) -> Value:
        parameters, definition = self._book.parameters[name], self._book.lets[name].tree
        assert isinstance(definition, ast.Lambda)
        values = [*self._spread(node.args, local), *(self.value(each.value, local) for each in node.keywords)]
        by_name = {parameter.partition("#")[0]: parameter for parameter in parameters}
        names = [*parameters[: len(values) - len(node.keywords)], *(by_name.get(str(k.arg)) for k in node.keywords)]
        values = list(map(algebra.settled, values))
        if len(values) != len(parameters) or set(names) != set(parameters) or any(v is FAILED for v in values):
            return FAILED
        found = self.value(definition.body, dict(zip(map(str, names), values, strict=True)))
        # An argument that fails is an error even where the function does not use it.
        risky = [value for value in values if not algebra.is_safe(value)]
        return apply(_first, found, *risky) if risky else found

    def _entries(self, item: ast.expr, clauses: Sequence[ast.comprehension], local: Locals) -> Iterator[Entry]:
        return ((is_in, self._in_round(item, each)) for is_in, each in self._rounds(clauses, local, True))

    def _in_round(self, node: ast.expr, local: Locals | None) -> Value:
        return FAILED if local is None else self.value(node, local)

    def _rounds(
        self, clauses: Sequence[ast.comprehension], local: Locals, is_in: Value
    ) -> Iterator[tuple[Value, Locals | None]]:
        """The locals of each round of a loop, or None where it fails, with the condition for getting there."""
        clause, *inside = clauses
        source = self.value(clause.iter, local)
        entries: Iterable[Entry] | None
        if isinstance(source, UNKNOWN):
            if (entries := idioms.entries_of(source)) is None:
                raise _CannotUnroll
        elif (items := attempt(operations.each, source)) is FAILED:
            entries = [(True, FAILED)]
        else:
            entries = ((True, item) for item in items)
        for is_listed, item in entries:
            tick()
            inner, reached = dict(local), algebra.both(is_in, is_listed) if is_listed is not True else is_in
            if not _bind(clause.target, item, inner):
                yield reached, None
                continue
            if clause.ifs:
                reached = junction(False, chain([reached], (truth(self.value(test, inner)) for test in clause.ifs)))
            if reached is FAILED:
                yield True, None
            elif reached is not False and inside:
                yield from self._rounds(inside, inner, reached)
            elif reached is not False:
                yield reached, inner


def _first(value: Value, *_: Value) -> Value:
    return value


def _first_present(entries: Iterable[Entry], found: Value = FAILED) -> Value:
    """`next` of a comprehension."""
    candidates = []
    for entry in entries:
        candidates.append(entry)
        if entry[0] is True:
            break
        if len(candidates) > _DEEPEST_CHOICE:
            raise _CannotUnroll
    for is_in, item in reversed(candidates):
        found = algebra.when(is_in, item, found)
    return found


def _bind(target: ast.expr, value: Value, local: dict[str, Value]) -> bool:
    """Whether the value fits the names that a `for` binds."""
    if isinstance(target, ast.Name):
        local[target.id] = value
        return value is not FAILED
    assert isinstance(target, ast.Tuple | ast.List)
    items = idioms.spread(value)
    if isinstance(items, Term) or any(isinstance(each, ast.Starred) for each in target.elts):
        raise _CannotUnroll
    items = items if isinstance(items, tuple) else attempt(operations.listed, items)
    if items is FAILED or len(items) != len(target.elts):
        return False
    return all(_bind(each, item, local) for each, item in zip(target.elts, items, strict=True))


def _marked(value: Value) -> Value:
    """A value from the evaluator, with the lists that hold terms marked as such."""
    if type(value) is not tuple:
        return value
    tick()
    return algebra.items(map(_marked, value))


def _dict(entries: Iterable[tuple[Value, ...]]) -> Value:
    found = {}
    for is_in, key, item in entries:
        if is_in is not True or isinstance(key, UNKNOWN) or key is FAILED:
            raise _CannotUnroll
        found[key] = algebra.settled(item)
        if not algebra.is_safe(found[key]):
            raise _CannotUnroll
    return Entries(found) if any(isinstance(item, UNKNOWN) for item in found.values()) else Dict(found)


def _texts(value: Value) -> Sequence[Value]:
    return value.texts if isinstance(value, idioms.Joined) else [value]


def _field(part: ast.expr, operand: Value) -> Value:
    """One part of an f-string that has no format specifications."""
    if not isinstance(part, ast.FormattedValue):
        return operand
    is_simple = isinstance(operand, View) or not isinstance(operand, UNKNOWN)
    return apply(operations.formatted, operand, part.conversion, "") if is_simple else FAILED
