"""The sorts of value that an expression can have, as far as its text and the data show."""

import ast
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from solver.base.errors import OutOfMemory, PuzzleError
from solver.base.limits import tick
from solver.language.expressions import Expression, builtin_called, file_names, free_locals
from solver.language.rulebook import ENGINE
from solver.language.scope import Scope
from solver.values.base import Value, kind
from solver.values.boards import Board
from solver.values.dice import Die
from solver.values.directions import FACES, Direction
from solver.values.grids import Cell


class Sort(NamedTuple):
    kind: str
    items: "frozenset[Sort]" = frozenset()  # what indexing gives
    keys: "frozenset[Sort]" = frozenset()  # what going through a dict gives


Sorts: TypeAlias = frozenset[Sort]


def _only(name: str, items: Sorts = frozenset(), keys: Sorts = frozenset()) -> Sorts:
    return frozenset([Sort(name, items, keys)])


UNKNOWN, NULL, NUMBER, TEXT = _only("unknown"), _only("null"), _only("a number"), _only("text")
DIRECTION, CELL = _only("a direction"), _only("a cell", NUMBER)
NAME = _only("a name")  # text that spells a direction, or may
_MOST_LOOKED_AT, _DEEPEST, _MOST_ROUNDS = 100_000, 3, 6
_DIRECTIONS = frozenset(Direction)
_TURNS = ("roll", "run", "rotate_clockwise", "rotate_counterclockwise", *(f"roll_{face}" for face in FACES[2:]))
_ATTRIBUTES = {
    **dict.fromkeys(("x", "y", "width", "height"), NUMBER),
    **dict.fromkeys(("rows", "columns"), _only("a list", _only("a list", CELL))),
    "cells": _only("a list", CELL),
    "directions": _only("a list", DIRECTION),
    "opposite": DIRECTION,
    "short": TEXT,
}
_METHODS = {
    **dict.fromkeys(("neighbors", "find_all", "ray"), _only("a list", CELL)),
    **dict.fromkeys(("cell", "find"), CELL),
    "distance": NUMBER,
}
_BUILTINS = {
    **dict.fromkeys(("len", "int", "abs", "ord", "all", "any"), NUMBER),
    **dict.fromkeys(("str", "chr"), NAME),
    "range": _only("a list", NUMBER),
    "direction": DIRECTION,
}
_COLLECTORS = {"list": "a list", "sorted": "a list", "reversed": "a list", "set": "a set"}


def _union(parts: Iterable[Sorts]) -> Sorts:
    return frozenset().union(*parts)


def _kinds(sorts: Sorts) -> set[str]:
    return {sort.kind for sort in sorts}


def sorts_of(value: Value, depth: int = 0) -> Sorts:
    def among(values: Value) -> Sorts:
        if depth >= _DEEPEST or len(values) > _MOST_LOOKED_AT >> 6 * depth:
            return UNKNOWN
        tick()
        return _union(sorts_of(each, depth + 1) for each in set(values))

    if isinstance(value, str):
        if value in _DIRECTIONS:
            return DIRECTION if isinstance(value, Direction) else NAME
        return _only("text", NAME) if any(name in value for name in FACES) else TEXT
    if isinstance(value, int | Cell):
        return CELL if isinstance(value, Cell) else NUMBER
    if isinstance(value, Board):
        return _only("a board", TEXT if isinstance(value.values, str) else among(value.values))
    if isinstance(value, dict):
        return _only("a dict", among(value.values()), among(value))
    if isinstance(value, Die | tuple | frozenset):
        return _only(kind(value), among(value.faces if isinstance(value, Die) else value))
    return _only(kind(value))


def indexed(sorts: Sorts) -> Sorts:
    holders = ("a list", "a set", "a dict", "a board", "a die", "a cell")
    return _union(
        s.items if s.kind in holders else s.items or TEXT if s.kind == "text" else UNKNOWN for s in sorts - NULL
    )


def members(sorts: Sorts) -> Sorts:
    return _union(s.keys if s.kind == "a dict" else CELL if s.kind == "a board" else indexed(_only(*s)) for s in sorts)


def _with_item(sorts: Sorts, keys: list[Sorts], value: Sorts) -> Sorts:
    if not keys:
        return sorts | value
    return frozenset(Sort(s.kind, _with_item(s.items, keys[1:], value), s.keys | keys[0]) for s in sorts)


class Sorter:
    """Works out the sorts of a rulebook's expressions, without running a search."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._book = scope, scope.rulebook
        self._state: dict[str, Sorts] = dict.fromkeys(self._book.state, frozenset())
        self._fixed: dict[str, Sorts] = {}
        self._known: dict[str, Sorts] = {}  # locals, and lets that vary
        for _ in range(_MOST_ROUNDS):
            before = dict(self._state)
            self._follow_moves()
            if self._state == before:
                return
        self._state = dict.fromkeys(self._state, UNKNOWN)
        self._follow_moves()

    def _follow_moves(self) -> None:
        """Adds to each state variable's sorts whatever a start or one move can put there."""
        book, state = self._book, self._state
        self._known.clear()
        for query in book.queries.values():
            self.bind(query.clauses.generators if query.clauses else ())
        for starts in (book.state, *(query.start for query in book.queries.values())):
            for name, variable in starts.items():
                start = self.of(variable.start.tree)
                state[name] |= members(start) if variable.several else start
        for move in book.moves.values():
            self.bind(move.clauses.generators if move.clauses else ())
            for local, step in move.steps:
                if local:
                    self._known[local] = self.of(step.tree)
            for each in move.assignments:
                self.bind(each.clauses.generators if each.clauses else ())
                keys, value = [self.of(key.tree) for key in each.keys], self.of(each.value.tree)
                state[each.variable] = _with_item(state[each.variable], keys, value)

    def bind(self, clauses: Iterable[ast.comprehension]) -> None:
        for clause in clauses:
            if isinstance(clause.target, ast.Name):
                self._known[clause.target.id] = members(self.of(clause.iter))

    def _computed(self, node: ast.expr) -> Sorts:
        """The sorts of the value itself, if it depends on no state, local or search."""
        names = file_names(node)
        if free_locals(node) or names & self._book.varying.keys() or ENGINE in self._book.reach(names):
            return UNKNOWN
        try:
            if isinstance(node, ast.Name) and names:
                return sorts_of(self._scope[node.id])
            return sorts_of(self._scope.evaluate(Expression(node, self._book.place)))
        except (PuzzleError, OutOfMemory):  # whatever needs the value will say so
            return UNKNOWN

    def _name(self, node: ast.Name) -> Sorts:
        name, book = node.id, self._book
        if name in self._state:
            return self._state[name]
        if name in book.variables:
            domain = members(self.of(book.variables[name].domain.tree))
            return _only("a dict", domain, UNKNOWN) if book.variables[name].clauses else domain
        if name in book.varying and name not in self._known:
            self._known[name] = self.of(book.lets[name].tree)
        if name not in self._known and name not in self._fixed:
            self._fixed[name] = self._computed(node)
        return self._known[name] if name in self._known else self._fixed[name]

    def _attribute(self, owner: ast.expr, name: str) -> Sorts:
        owners = self.of(owner)
        if _kinds(owners) == {"a die"} and name in FACES:
            return indexed(owners)
        is_ours = _kinds(owners) <= {"a board", "a plane", "a cell", "a direction"}
        return _ATTRIBUTES.get(name, UNKNOWN) if is_ours else UNKNOWN

    def _method(self, owner: ast.expr, name: str, call: ast.Call) -> Sorts:
        owners = self.of(owner)
        if name in _TURNS:
            return owners
        if name == "get":
            defaults = [*call.args[1:], *(each.value for each in call.keywords)]
            return indexed(owners) | _union(map(self.of, defaults))
        return _METHODS.get(name, UNKNOWN) if _kinds(owners) <= {"a board", "a plane"} else UNKNOWN

    def _combined(self, left: Sorts, op: ast.operator, right: Sorts) -> Sorts:
        if left == CELL or left == right == NUMBER:
            return left
        if _kinds(left | right) in ({"a set"}, {"a list"}) and not isinstance(op, ast.Mult):
            return _only(_kinds(left | right).pop(), indexed(left | right))
        return UNKNOWN

    def of(self, node: ast.expr) -> Sorts:
        tick()
        match node:
            case ast.Constant(value):
                return sorts_of(value)
            case ast.Name():
                return self._name(node)
            case ast.Subscript(container, key) if not isinstance(key, ast.Slice):
                return indexed(self.of(container))
            case ast.Attribute(owner, name):
                return self._attribute(owner, name)
            case ast.Call(ast.Attribute(owner, name)):
                return self._method(owner, name, node)
            case ast.Call(ast.Name(name)) if name in self._book.parameters:
                if name not in self._known:
                    self._known[name] = self.of(self._book.lets[name].tree.body)
                return self._known[name]
            case ast.Call(_, given) if (called := builtin_called(node)) in _COLLECTORS:
                return _only(_COLLECTORS[called], _union(members(self.of(each)) for each in given))
            case ast.Call():
                return _BUILTINS.get(builtin_called(node) or "") or self._computed(node)
            case ast.BinOp(left, op, right):
                return self._combined(self.of(left), op, self.of(right))
            case ast.Compare() | ast.UnaryOp(ast.Not()) | ast.UnaryOp(_, ast.Constant()):
                return NUMBER
            case ast.IfExp(_, body, orelse):
                return self.of(body) | self.of(orelse)
            case ast.JoinedStr():
                return NAME
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return _only("a set" if isinstance(node, ast.Set) else "a list", _union(map(self.of, items)))
            case ast.ListComp(item, clauses) | ast.GeneratorExp(item, clauses) | ast.SetComp(item, clauses):
                self.bind(clauses)
                return _only("a set" if isinstance(node, ast.SetComp) else "a list", self.of(item))
            case ast.Dict():
                return self._computed(node)
        return UNKNOWN
