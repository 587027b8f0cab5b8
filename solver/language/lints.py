"""Warnings about comparisons that can never hold, such as a board's `'1'` against the number 1.

Each expression is given a few example values, one of each type that it can have; nothing known is no examples.
"""

import ast
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice

from solver.errors import PuzzleError, PuzzleWarning, describe
from solver.language.expressions import COMPREHENSIONS, Expression, builtin_called, file_names, free_locals
from solver.language.rulebook import ENGINE
from solver.language.scope import Scope
from solver.language.snippets import place_of, text_of
from solver.values.base import Value, kind
from solver.values.boards import Board
from solver.values.dice import Die
from solver.values.directions import FACES, Direction
from solver.values.grids import Cell

Examples = list[Value]
_MOST_LOOKED_AT = 100_000
_NUMBERS = ("len", "int", "abs", "ord")
_TURNS = ("roll", "run", "rotate_clockwise", "rotate_counterclockwise")


def _family(value: Value) -> str:
    """Values of different families are never equal."""
    return "a number" if isinstance(value, int) else "a list" if isinstance(value, Cell) else kind(value)


def _can_equal(a: Value, b: Value) -> bool:
    if isinstance(a, Direction) != isinstance(b, Direction) and isinstance(a, str) and isinstance(b, str):
        return (b if isinstance(a, Direction) else a) in tuple(Direction)
    return a is None or b is None or _family(a) == _family(b)


def _few(values: Iterable[Value]) -> Examples:
    found = list(islice(values, _MOST_LOOKED_AT + 1))
    if len(found) > _MOST_LOOKED_AT:
        return []
    return list(
        {(type(value), isinstance(value, str) and value in tuple(Direction)): value for value in found}.values()
    )


def _inside(examples: Examples, by_key: bool) -> Examples:
    """What indexing gives, or else what iterating gives."""
    found: Examples = []
    items: Iterable[Value]
    for value in examples:
        if isinstance(value, Board):
            items = value.values if by_key else [value.cell(0, 0)]
        elif isinstance(value, dict | Die) and by_key:
            items = value.faces if isinstance(value, Die) else list(value.values())
        else:
            items = value if isinstance(value, tuple | frozenset | dict | str) else ()
        if not (few := ["a"] if isinstance(items, str) else _few(items)):
            return []
        found += few
    return _few(found)


class _Linter:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.book = scope.rulebook
        self.locals: dict[str, Examples] = {}
        self.names: dict[str, Examples] = {}
        self.assigned: dict[str, list[tuple[int, ast.expr]]] = {}
        for move in self.book.moves.values():
            for each in move.assignments:
                self.assigned.setdefault(each.variable, []).append((len(each.keys), each.value.tree))

    def static(self, node: ast.expr) -> Examples:
        """The value itself, where the search would compute it anyway and it is no search of its own."""
        names = file_names(node)
        if free_locals(node) or names & self.book.varying.keys() or ENGINE in self.book.reach(names):
            return []
        try:
            return [self.scope[node.id] if isinstance(node, ast.Name) and names else self.evaluate(node)]
        except PuzzleError:
            return []

    def evaluate(self, node: ast.expr) -> Value:
        return self.scope.evaluate(Expression(node, self.book.place))

    def name(self, name: str) -> Examples:
        if name not in self.names:
            self.names[name] = []
            if variable := self.book.state.get(name):
                start = self.static(variable.start.tree)
                self.names[name] = self.settled(name, _inside(start, False) if variable.several else start)
            elif name in self.book.lets:
                self.names[name] = self.examples(self.book.lets[name].tree)
            elif (family := self.book.variables.get(name)) and not family.clauses:
                self.names[name] = _inside(self.static(family.domain.tree), False)
        return self.names[name]

    def settled(self, name: str, start: Examples) -> Examples:
        """The start's examples, if no move can bring in a value of another type."""
        self.names[name] = start
        for depth, tree in self.assigned.get(name, ()):
            old, new = start, self.examples(tree)
            for _ in range(depth):
                old = _inside(old, True)
            is_plain = all(isinstance(value, int | str | Cell) or self.keeps_contents(tree) for value in new)
            if not new or not is_plain or not set(map(type, new)) <= set(map(type, old)):
                return []
        return start

    def keeps_contents(self, tree: ast.expr) -> bool:
        return isinstance(tree, ast.Call) and isinstance(tree.func, ast.Attribute) and tree.func.attr in _TURNS

    def examples(self, node: ast.expr) -> Examples:
        match node:
            case ast.Constant(value):
                return [value]
            case ast.Name(name):
                return self.locals.get(name) or self.static(node) or self.name(name)
            case ast.Subscript(container, key) if not isinstance(key, ast.Slice):
                return _inside(self.examples(container), True)
            case ast.Attribute(owner, name):
                owners = self.examples(owner)
                if owners and name in FACES and all(isinstance(each, Die) for each in owners):
                    return _inside(owners, True)
                return [0] if name in ("x", "y") else [] if name != "directions" else self.static(node)
            case ast.Call(ast.Attribute(owner, name)) if name in _TURNS:
                return self.examples(owner)
            case ast.Call(ast.Attribute(owner, "get"), [_, *default]):
                items, fallback = _inside(self.examples(owner), True), [self.examples(each) for each in default]
                return items + (fallback[0] if fallback else []) if items and all(fallback) else []
            case ast.Call() if builtin_called(node) in (*_NUMBERS, "range"):
                return [(0,)] if builtin_called(node) == "range" else [0]
            case ast.BinOp(left, _, right):
                lefts, rights = self.examples(left), self.examples(right)
                if lefts and all(isinstance(each, Cell) for each in lefts):
                    return lefts
                return [0] if lefts and rights and all(isinstance(each, int) for each in lefts + rights) else []
            case ast.List(items) | ast.Tuple(items) | ast.Set(items) if all(isinstance(i, ast.Constant) for i in items):
                return self.static(node)
        return []

    def bind(self, clauses: Iterable[ast.comprehension]) -> None:
        for clause in clauses:
            if isinstance(clause.target, ast.Name):
                self.locals[clause.target.id] = _inside(self.examples(clause.iter), False)

    def doubts(self) -> Iterator[str]:
        for move in self.book.moves.values():
            self.bind(move.clauses.generators if move.clauses else ())
            for name, step in move.steps:
                if name:
                    self.locals[name] = self.examples(step.tree)
        self.names.clear()
        for expression in self.book.expressions():
            for node in ast.walk(expression.tree):
                if isinstance(node, COMPREHENSIONS):
                    self.bind(node.generators)
                elif isinstance(node, ast.Compare):
                    yield from self.comparison(node)

    def comparison(self, node: ast.Compare) -> Iterator[str]:
        for left, op, right in zip([node.left, *node.comparators], node.ops, node.comparators, strict=False):
            if not isinstance(op, ast.Eq | ast.NotEq | ast.In | ast.NotIn) or not (lefts := self.examples(left)):
                continue
            rights = self.examples(right)
            if isinstance(op, ast.In | ast.NotIn):
                rights = [] if any(isinstance(each, str) for each in rights) else _inside(rights, False)
            if rights and not any(
                _can_equal(a, b) or self.may_be_a_name(a, b, left, right) for a in lefts for b in rights
            ):
                outcome = "never" if isinstance(op, ast.Eq | ast.In) else "always"
                why = f"warning: `{text_of(node)}` {outcome} holds: it compares {kind(lefts[0])} with {kind(rights[0])}"
                mend = "a cell of a text board is text: quote the digit, as in '1', or convert with `int` or `str`"
                yield describe(
                    why, place_of(node), mend if {kind(lefts[0]), kind(rights[0])} == {"text", "a number"} else None
                )

    def may_be_a_name(self, a: Value, b: Value, left: ast.expr, right: ast.expr) -> bool:
        """Text that is only an example, not a literal, could turn out to be a direction's name."""
        return isinstance(a, str) and isinstance(b, str) and not any(isinstance(n, ast.Constant) for n in (left, right))


def warn_of_doubts(scope: Scope) -> None:
    for doubt in dict.fromkeys(_Linter(scope).doubts()):
        warnings.warn(PuzzleWarning(doubt), stacklevel=1)
