"""Core trees to terms: loops unrolled, lets and functions inlined, and all that is known computed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import TypeGuard

from solver.base.limits import tick
from solver.core import operations, tree
from solver.core.table import STREAMS
from solver.core.tree import Apply, Loop, Node
from solver.engines.constraints.model import algebra, pieces, shortcuts, varying
from solver.engines.constraints.model.algebra import UNKNOWN, apply, junction, negation, truth
from solver.engines.constraints.model.connectivity import Components
from solver.engines.constraints.model.known_filters import KnownFilters
from solver.engines.constraints.model.like_regions import LikeRegions
from solver.engines.constraints.model.piece_loops import PieceLoops
from solver.engines.constraints.model.recognisers import aggregates, calls, comparisons
from solver.engines.constraints.model.runs import RunLengths, Split
from solver.engines.constraints.model.stencils import Stencil, stencil
from solver.engines.constraints.model.tables import FAILED, identity
from solver.engines.constraints.model.terms import Cases, Function, Memoised, Term, View, attempt
from solver.engines.constraints.model.varying import Entry
from solver.language.caches import Cache
from solver.language.expressions.reader import Expression
from solver.language.scope import Frame, Locals, Scope
from solver.values.base import Value

_MOST_STEPS = 60  # of `accumulate` or `reduce`, each of which nests the one before
_MOST_NESTED, _MOST_CALLS = 30, 5000  # of recursive functions that are inlined. Others stay calls.


class _CannotUnroll(Exception):
    """A loop is over something whose length depends on the variables."""


_PARTS = Cache[Node, tuple[Expression, bool]]()
_STENCILS = Cache[Node, Stencil]()
_COMBINERS = Cache[Node, tree.Lambda]()


class Unroller:
    """Turns core trees into terms. `variables` has a view, or a dict of them, for each name under `variables`."""

    def __init__(self, scope: Scope, variables: Mapping[str, Value], has_pieces: bool) -> None:
        self._scope, self._book = scope, scope.rulebook
        self._names = dict(variables)  # and the lets that use them, as they are met
        self._functions: dict[Node, tuple[Function, list[Value]]] = {}
        self._memo: dict[Value, Value] = {}
        self._depth, self._calls_left = 0, _MOST_CALLS  # of recursive functions
        self._piece_loops = PieceLoops(scope, self.value) if has_pieces else None
        self._filters = KnownFilters(scope)
        self._like_regions = LikeRegions(self._book, self.value)
        # What is compiled depends on the rules alone, so every case of a judge's input shares it.
        self._parts, self._stencils = _PARTS.of(self._book), _STENCILS.of(self._book)

    def value(self, node: Node, local: Locals) -> Value:
        if type(node) is tree.Local:
            return local[node.name]
        if type(node) is tree.Constant:
            return node.value
        if type(node) is tree.Global and node.name in self._names:
            return self._names[node.name]
        part, varies = self._parts.get(node) or self._part(node)
        if not varies:
            values = [local[name] for name in part.locals]
            if not [each for each in values if isinstance(each, UNKNOWN)]:
                return attempt(part.code or self._scope.compiled(part), self._scope, None, *values)
        try:
            return self._applied(node, local) if type(node) is Apply else self._unknown(node, local)
        except _CannotUnroll:
            return self._called(node, self._operands(node, local))

    def _part(self, node: Node) -> tuple[Expression, bool]:
        part = Expression(node, self._book.place)
        self._parts[node] = part, not part.names.isdisjoint(self._book.varying)
        return self._parts[node]

    def _operands(self, node: Node, local: Locals) -> list[Value]:
        if node not in self._stencils:
            self._stencils[node] = stencil(node, self._book.place)
        return [self.value(operand, local) for operand in self._stencils[node].operands]

    def _function(self, node: Node) -> tuple[Function, list[Value]]:
        """The node's own operation, and its arguments before the operands: the variables that it reads by name."""
        if node not in self._functions:
            scope, (expression, _, _, run) = self._scope, self._stencils[node]
            names = sorted({each for name in expression.names for each in self._book.varying.get(name, ())})

            def in_frame(*values: Value) -> Value:
                frame = Frame(scope, zip(names, values, strict=False))
                return expression.code(scope, frame, *values[len(names) :])

            function = run or partial(scope.compiled(expression), scope, None)
            self._functions[node] = in_frame if names else function, [self._names[name] for name in names]
        return self._functions[node]

    def _called(self, node: Node, operands: Sequence[Value]) -> Value:
        function, families = self._function(node)
        return apply(function, *families, *operands)

    def _unknown(self, node: Node, local: Locals) -> Value:
        match node:
            case tree.Global(name) if name not in self._book.parameters:
                self._names[name] = self.value(self._book.lets[name].core, {})
                return self._names[name]
            case tree.And(operands) | tree.Or(operands):
                return self._junction(isinstance(node, tree.Or), operands, local)
            case tree.If(test, then, otherwise):
                condition = truth(self.value(test, local))
                if isinstance(condition, bool):
                    return self.value(then if condition else otherwise, local)
                return algebra.when(condition, self.value(then, local), self.value(otherwise, local))
            case tree.Let(name, value, body):
                if _always_reads(body, name):
                    return self.value(body, {**local, name: self.value(value, local)})
                if (bound := algebra.settled(self.value(value, local))) is FAILED:
                    return FAILED
                return _failing_with([bound], self.value(body, {**local, name: bound}))
            case tree.Call(tree.Global(name)) if name in self._book.parameters:
                return self._inlined(name, node, local)
        return self._called(node, self._operands(node, local))

    def _applied(self, node: Apply, local: Locals) -> Value:
        name, arguments = node.operation, node.arguments
        match name, arguments:
            case "[,]", _:
                return algebra.items(self._spread(arguments, local))
            case "in" | "not in", [item, Apply("range") as right] if (span := self._range(right, local)) is not None:
                found = comparisons.in_range(self.value(item, local), span)
                return found if name == "in" else negation(found)
            case "all" | "any", [(Loop() as loop) | Apply("list", [Loop() as loop])]:
                return self._quantified(name, loop, local)
            case "<" | "<=" | ">" | ">=", [Apply("min"), _] if self._piece_loops:
                if (found := self._piece_loops.least_compared(node, local)) is not None:
                    return found
            case ".region()", [board, seed, cells] if not node.keywords:
                if (found := self._like_regions.region(board, seed, cells, local)) is not None:
                    return found
            case "list" | "set", [Loop() as loop]:
                # A list in a function, such as the cells that are land, is often the same at each call.
                values = [local[each] for each in self._parts[node][0].locals]
                if (key := (node, *map(identity, values))) not in self._memo:
                    found = self._listed(loop, local)
                    self._memo[key] = found if name == "list" else shortcuts.as_set(found), values
                return self._memo[key][0]
            case "accumulate" | "reduce", _ if not any(isinstance(each, tree.Spread) for each in arguments):
                return self._folded(node, local)
            case "dict", [Loop(clauses, Apply("[,]", pair))]:
                iterations = self._iterations(clauses, local, True)
                found = shortcuts.as_dict(
                    (is_in, *(self._in_iteration(p, each) for p in pair)) for is_in, each in iterations
                )
                return self._called(node, self._operands(node, local)) if found is None else found
            case "next", [Loop() as loop, *others] if not node.keywords:
                default = [*self._spread(others, local)]
                if len(default) > 1 or not all(map(algebra.is_safe, default)):
                    raise _CannotUnroll
                if (found := aggregates.first_present(self._entries(loop, local), *default)) is None:
                    raise _CannotUnroll
                return algebra.known(found)
        operands, found = self._operands(node, local), None
        function, families = self._function(node)
        if not families and [each for each in operands if isinstance(each, UNKNOWN)]:
            if self._stencils[node].is_plain:
                found = shortcuts.plain(name, function, operands, self._memo)
            else:
                found = shortcuts.irregular(node, function, operands)
        return apply(function, *families, *operands) if found is None else found

    def _quantified(self, name: str, loop: Loop, local: Locals) -> Value:
        """`all` or `any`."""
        if loops := self._piece_loops:
            if loops.reads_one_piece(loop, local):
                raise _CannotUnroll
            if (found := loops.has_item(loop, name == "any", local)) is not None:
                return found if name == "any" else negation(found)
            loop = loops.one_level(name, loop)
        return calls.OVER_ENTRIES[name](self._entries(loop, local, may_repeat=True))

    def _listed(self, loop: Loop, local: Locals) -> Value:
        match loop:
            case Loop([tree.For(str(name), items), *tests], Apply("len", [tree.Local(measured)])) if name == measured:
                is_split = isinstance(parts := self.value(items, local), Split)
                if is_split and (tests or not parts.has_empties) and all(_drops_empty(t, name) for t in tests):
                    return RunLengths(parts.marks)
        if self._piece_loops and self._piece_loops.reads_one_piece(loop, local):
            raise _CannotUnroll
        return varying.listed(self._entries(loop, local))

    def _folded(self, node: Apply, local: Locals) -> Value:
        """`accumulate` or `reduce`, a step at a time."""
        is_listed = node.operation == "accumulate"
        names = ("items", "function", "initial") if is_listed else ("function", "items", "initial")
        required = {"items"} if is_listed else {"function", "items"}
        placed = names[: len(node.arguments) - len(node.keywords)]
        given = dict(zip((*placed, *node.keywords), node.arguments, strict=False))
        if len(given) < len(node.arguments) or not required <= given.keys() <= set(names):
            raise _CannotUnroll
        items, function = given["items"], self._combiner(node, given.get("function"))
        entries = list(_entries_of(self.value(items, local)))
        if "initial" in given and ((initial := self.value(given["initial"], local)) is not None or not is_listed):
            if is_listed and isinstance(initial, Term) and not initial.span:  # it may be None, and so not count
                raise _CannotUnroll
            entries.insert(0, (True, initial))
        if not 0 < len(entries) <= _MOST_STEPS or any(is_in is not True for is_in, _ in entries):
            raise _CannotUnroll
        results: list[Value] = []
        for _, item in entries:
            if results and algebra.is_safe(item := algebra.settled(item)):
                pair = zip(function.parameters, (results[-1], item), strict=True)
                item = self.value(function.body, {**local, **dict(pair)})
            if not algebra.is_safe(item := algebra.settled(item)):
                raise _CannotUnroll
            results.append(_memoised(item) if isinstance(given.get("function"), tree.Lambda | tree.Global) else item)
        return algebra.items(results) if is_listed else results[-1]

    def _combiner(self, fold: Node, function: Node | None) -> tree.Lambda:
        """The function that combines two items, as a `lambda`."""
        made = _COMBINERS.of(self._book)
        if fold not in made:
            names = tree.fresh(), tree.fresh()
            pair = tuple(map(tree.Local, names))
            match function:
                case tree.Lambda([_, _]):
                    made[fold] = function
                case None | tree.Builtin("max" | "min"):
                    made[fold] = tree.Lambda(names, tree.apply(function.name if function else "+", *pair, like=fold))
                case tree.Global(name) if name in self._book.parameters:
                    made[fold] = tree.Lambda(names, tree.Call(function, pair, site=fold.site))
                case _:
                    raise _CannotUnroll
        return made[fold]

    def _junction(self, decisive: bool, operands: Sequence[Node], local: Locals) -> Value:
        values, truths = [], []
        for operand in operands:
            values.append(self.value(operand, local))
            truths.append(truth(values[-1]))
            if truths[-1] is decisive or truths[-1] is FAILED:
                break
        condition = junction(decisive, truths)
        if all(value is FAILED or algebra.is_boolean(value) for value in values):
            return condition
        # Python's `and` and `or` give one of their operands, whatever its type.
        found = values[-1] if len(values) == len(operands) or truths[-1] is decisive else FAILED
        for value, is_true in zip(values[-2::-1], truths[-2::-1], strict=True):
            found = algebra.when(is_true, *((value, found) if decisive else (found, value)))
        if isinstance(found, Term) and isinstance(condition, Term):
            found = Cases([algebra.term(True)], [found])
            found.as_condition = condition
        return found

    def _range(self, node: Apply, local: Locals) -> range | None:
        """The `range`, not made into a list, if its ends are known."""
        ends = [FAILED if isinstance(end, tree.Spread) else self.value(end, local) for end in node.arguments]
        is_known = not node.keywords and all(isinstance(end, int) for end in ends)
        return span if is_known and isinstance(span := attempt(STREAMS["range"], *ends), range) else None

    def _spread(self, nodes: Sequence[Node], local: Locals) -> Iterator[Value]:
        for node in nodes:
            if not isinstance(node, tree.Spread):
                yield self.value(node, local)
            elif isinstance(found := aggregates.spread(self.value(node.items, local)), tuple):
                yield from found
            else:
                raise _CannotUnroll

    def _inlined(self, name: str, call: tree.Call, local: Locals) -> Value:
        values = list(map(algebra.settled, self._spread(call.arguments, local)))
        if (key := (name, call.keywords, *map(identity, values))) not in self._memo:
            inline = self._recursive_body if name in self._book.recursive else self._body
            self._memo[key] = inline(name, call, values), values
        return self._memo[key][0]

    def _recursive_body(self, name: str, call: tree.Call, values: Sequence[Value]) -> Value:
        """Both sides of an unknown condition are unrolled, so the calls may never end. They are cut off here."""
        if self._depth == _MOST_NESTED or self._calls_left == 0 or any(isinstance(each, UNKNOWN) for each in values):
            raise _CannotUnroll
        self._depth, self._calls_left = self._depth + 1, self._calls_left - 1
        try:
            return self._body(name, call, values)
        finally:
            self._depth -= 1

    def _body(self, name: str, call: tree.Call, values: Sequence[Value]) -> Value:
        definition = self._book.lets[name].core
        assert isinstance(definition, tree.Lambda)
        parameters = definition.parameters
        by_name = {parameter.partition("#")[0]: parameter for parameter in parameters}
        names = [*parameters[: len(values) - len(call.keywords)], *(by_name.get(k, k) for k in call.keywords)]
        if len(values) != len(parameters) or set(names) != set(parameters) or any(v is FAILED for v in values):
            return FAILED
        return _failing_with(values, self.value(definition.body, dict(zip(names, values, strict=True))))

    def _entries(self, loop: Loop, local: Locals, may_repeat: bool = False) -> Iterator[Entry]:
        iterations = self._iterations(loop.clauses, local, True, may_repeat)
        return ((is_in, self._in_iteration(loop.item, each)) for is_in, each in iterations)

    def _in_iteration(self, node: Node, local: Locals | None) -> Value:
        return FAILED if local is None else self.value(node, local)

    def _iterations(
        self, clauses: Sequence[tree.Clause], local: Locals, is_in: Value, may_repeat: bool = False
    ) -> Iterator[tuple[Value, Locals | None]]:
        """The locals of each iteration of a loop, or None where it fails, with the condition for getting there."""
        clause, *inside = clauses
        if not isinstance(clause, tree.For):
            raise _CannotUnroll
        tests = []
        while inside and isinstance(test := inside[0], tree.Test):
            tests.append(test.condition)
            del inside[0]
        entries = _entries_of(self.value(clause.items, local), may_repeat)
        if tests and is_in is True:
            entries = self._filters.passing(list(entries), clause.pattern, tests[0], local)
        for is_listed, item in entries:
            tick()
            inner, reached = dict(local), algebra.both(is_in, is_listed) if is_listed is not True else is_in
            if not _bind(clause.pattern, item, inner):
                yield reached, None
                continue
            if tests:
                reached = junction(False, chain([reached], (truth(self.value(each, inner)) for each in tests)))
            if reached is FAILED:
                yield True, None
            elif reached is not False and inside:
                yield from self._iterations(inside, inner, reached, may_repeat)
            elif reached is not False:
                yield reached, inner


def _entries_of(source: Value, may_repeat: bool = False) -> Iterable[Entry]:
    if may_repeat and isinstance(source, Components):
        return source.with_repeats()
    if not isinstance(source, UNKNOWN):
        items = attempt(operations.each, source)
        return [(True, FAILED)] if items is FAILED else ((True, item) for item in items)
    # A list of one length is better taken place by place, except for `all` and `any`.
    entries = None if may_repeat and _is_ordered_piece(source) else aggregates.entries_of(source)
    if entries is None and _is_ordered_piece(source):
        entries = [(is_in, member) for member, is_in in pieces.members_of_piece(source).items()]
    if entries is None and isinstance(source, View):
        entries = varying.chosen_entries(source)
    if entries is None:
        raise _CannotUnroll
    return entries


def _is_ordered_piece(value: Value) -> TypeGuard[View]:
    return pieces.is_piece(value) and pieces.is_in_order(value)


def _drops_empty(clause: tree.Clause, name: str) -> bool:
    """Whether it is `if name`, or another way to say that a text is not empty."""
    match clause.condition if isinstance(clause, tree.Test) else None:
        case (
            tree.Local(tested)
            | Apply("len", [tree.Local(tested)])
            | Apply("!=", [tree.Local(tested), tree.Constant("")])
            | Apply(">" | "!=", [Apply("len", [tree.Local(tested)]), tree.Constant(0)])
        ):
            return tested == name
    return False


def _memoised(value: Value) -> Value:
    if isinstance(value, algebra.Items):
        return algebra.items(map(_memoised, value))
    is_worth_it = isinstance(value, Term) and value.parts and not isinstance(value, varying.Subset)
    return Memoised(value) if is_worth_it else value


def _always_reads(node: Node, name: str) -> bool:
    """Whether evaluating the node is sure to read the local, so that a failure in that is not lost."""
    match node:
        case tree.Local():
            return node.name == name
        case tree.If(first, _, _) | tree.And([first, *_]) | tree.Or([first, *_]) | Loop([tree.For(_, first), *_]):
            return _always_reads(first, name)
        case Apply() | tree.Call() | tree.Let():
            return any(_always_reads(each, name) for each in tree.children(node))
    return False


def _failing_with(named: Sequence[Value], found: Value) -> Value:
    """`found`, unless one of the named values fails. That is an error even if nothing uses the name."""
    risky = [value for value in named if not algebra.is_safe(value)]
    return apply(_first, found, *risky, safe=True) if risky else found


def _first(value: Value, *_: Value) -> Value:
    return value


def _bind(pattern: tree.Pattern, value: Value, local: dict[str, Value]) -> bool:
    """Whether the value fits the names that a `for` binds."""
    if isinstance(pattern, str):
        local[pattern] = value
        return value is not FAILED
    items = aggregates.spread(value)
    if isinstance(items, Term) or any(isinstance(each, str) and each.startswith("*") for each in pattern):
        raise _CannotUnroll
    items = items if isinstance(items, tuple) else attempt(operations.listed, items)
    if items is FAILED or len(items) != len(pattern):
        return False
    return all(_bind(each, item, local) for each, item in zip(pattern, items, strict=True))
