"""When two equal values are not the same state.

Dicts are equal whatever their order, `true` equals 1, and a direction equals its name. Such states count as one, unless
the rules can tell them apart. The analysis here errs towards saying that they can.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any

from solver.core import tree
from solver.core.tree import Apply, Constant, Node
from solver.language.caches import per_rulebook
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.rulebook import Rulebook
from solver.values.base import Value
from solver.values.boards import Board
from solver.values.directions import Direction

_MAKE_DICTS = {"dict", "{:}", "{**}", "counter", ".fromkeys()", ".distances()"}
_MAKE_TRUTHS = {"==", "!=", "<", "<=", ">", ">=", "in", "not in", "not", "any", "all"}
_SPELL = {"str", "f'{:}'"}
_LIST_IN_ORDER = {"list", ".keys()", ".values()", ".items()", "enumerate", "reversed", "zip"}
_READ_IN_ORDER = {
    *_SPELL,
    "next",
    "chunks",
    "product",
    "permutations",
    "combinations",
    "accumulate",
    "reduce",
    ".join()",
}
_IGNORE_ORDER = {"set", "dict", "sum", "any", "all", "len", "sorted", "min", "max", "counter", "all_different", "prod"}


class ExactState(tuple[Value, ...]):
    """A state that equals another only if no expression could tell them apart."""

    def __eq__(self, other: Any) -> bool:
        return tuple.__eq__(self, other) is True and all(map(_is_identical, self, other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((tuple.__hash__(self), *(tuple(value) for value in self if isinstance(value, dict))))


def _parts(value: Value) -> Iterable[Value]:
    if isinstance(value, dict):
        return value.items()
    if isinstance(value, Board):
        return () if isinstance(value.values, str) else value.values
    return value if isinstance(value, tuple) else ()


def _is_identical(one: Value, other: Value) -> bool:
    """Whether two equal values also have the same types and order throughout."""
    if one is other:
        return True
    if isinstance(one, int | str):
        return type(one) is type(other)
    if isinstance(one, frozenset):
        partners = {member: member for member in other}
        return all(_is_identical(member, partners[member]) for member in one)
    return all(a == b and _is_identical(a, b) for a, b in zip(_parts(one), _parts(other), strict=True))


def holds(value: Value, kinds: Any) -> bool:
    """Whether the value, or any part of it, is of one of these classes."""
    parts = value if isinstance(value, frozenset) else _parts(value)
    return isinstance(value, kinds) or any(holds(part, kinds) for part in parts)


class _Order(IntEnum):
    """How far a value depends on the order of a dict in the state."""

    NOT_AT_ALL = 0
    INSIDE = 1  # it may be such a dict, or hold one
    LISTED = 2  # it is a list in that order
    READ = 3


class _OrderReader:
    def __init__(self, book: Rulebook, dicts: frozenset[str]) -> None:
        self._book, self._dicts = book, dicts
        self._known: dict[Any, _Order] = dict.fromkeys(dicts, _Order.INSIDE)

    def _most(self, nodes: Iterable[Node], local: dict[str, _Order]) -> _Order:
        return max([self.of(node, local) for node in nodes], default=_Order.NOT_AT_ALL)

    def _let(self, name: str, argument: _Order) -> _Order:
        if (name, argument) not in self._known:
            # A function that calls itself gets this from the inner call, so it is the worst that can be.
            sees_a_dict = argument or not self._dicts.isdisjoint(self._book.varying.get(name, ()))
            self._known[name, argument] = _Order.READ if sees_a_dict else _Order.NOT_AT_ALL
            body = self._book.lets[name].core
            local = dict.fromkeys(self._book.parameters.get(name, ()), argument)
            self._known[name, argument] = self.of(body.body if isinstance(body, tree.Lambda) else body, local)
        return self._known[name, argument]

    def of(self, node: Node, local: dict[str, _Order]) -> _Order:
        """How far the node depends on the order. `local` gains the names that the node binds."""
        match node:
            case tree.Local(name):
                return local.get(name, _Order.NOT_AT_ALL)
            case tree.Global(name) if name in self._book.lets:
                return self._let(name, _Order.NOT_AT_ALL)
            case tree.Global(name):
                return self._known.get(name, _Order.NOT_AT_ALL)
            case tree.Call(tree.Global(name), arguments) if name in self._book.parameters:
                return self._let(name, self._most(arguments, local))
            case tree.Let(name, value) | tree.Bind(name, value):
                local[name] = self.of(value, local)
                return self.of(node.body, local) if isinstance(node, tree.Let) else _Order.NOT_AT_ALL
            case tree.For(pattern, items):
                found = self.of(items, local)
                local.update(dict.fromkeys(tree.names_in(pattern), _Order.INSIDE if found == _Order.LISTED else found))
                return _Order.LISTED if found == _Order.INSIDE else found
            case tree.Loop(clauses, item):
                order, each = self._most(clauses, local), self.of(item, local)
                return _Order.READ if each == _Order.LISTED else max(order, each)
            case tree.Fold(name, start, clauses, step):  # a later turn may be carrying a dict, and may read it
                local[name] = max(self.of(start, local), _Order.INSIDE)
                is_read = max(self._most(clauses, local), self.of(step, local)) >= _Order.LISTED
                return _Order.READ if is_read else local[name]
            case tree.Test(condition):
                return _Order.READ if self.of(condition, local) == _Order.READ else _Order.NOT_AT_ALL
            case tree.Spread(items):
                return _Order.READ if self.of(items, local) else _Order.NOT_AT_ALL
            case Apply():
                return self._applied(node, self._most(node.arguments, local))
        return self._most(tree.children(node), local)

    @staticmethod
    def _applied(node: Apply, given: _Order) -> _Order:
        name = node.operation
        if given in (_Order.NOT_AT_ALL, _Order.READ):
            return given
        if name in _READ_IN_ORDER or "key" in node.keywords:
            return _Order.READ
        if name in _LIST_IN_ORDER:
            return _Order.READ if name in ("enumerate", "zip") else _Order.LISTED
        if name in ("in", "not in") or (name in _IGNORE_ORDER and len(node.arguments) == 1):
            return _Order.INSIDE
        return _Order.READ if given == _Order.LISTED else given


def _rules(book: Rulebook, query: Query | None) -> list[Expression]:
    """The expressions that decide what follows from a state. A label does not."""
    labels = {move.label for move in book.moves.values()}
    asked = [query.options[key] for key in ("goal", "distinct") if query and key in query.options]
    return [each for each in (*book.graph_expressions(query), *asked) if each not in labels]


def _nodes_behind(book: Rulebook, expressions: Sequence[Expression]) -> Iterable[Node]:
    names = book.reach(frozenset[str]().union(*(each.names for each in expressions)))
    lets = [
        let for name, let in book.lets.items() if name in names and (name in book.varying or name in book.parameters)
    ]
    return (node for each in (*expressions, *lets) for node in tree.walk(each.core))


@per_rulebook
def reads_order(book: Rulebook, query: Query | None, dicts: frozenset[str]) -> bool:
    """Whether the rules may depend on the order of a dict in one of these state variables."""
    reader, local = _OrderReader(book, dicts), dict[str, _Order]()
    found = [_Order.NOT_AT_ALL]
    if dicts:
        for rule in book.rules:
            clauses = (*rule.clauses, *rule.draw.clauses, *rule.draw.steps) if rule.draw else rule.clauses
            found += [each for clause in clauses if (each := reader.of(clause, local)) == _Order.READ]
            weight = [rule.draw.weight] if rule.draw else []
            found += [reader.of(each, local) for each in (*rule.state, rule.cost, rule.score, *weight)]
    in_moves = {each for move in book.moves.values() for each in move.expressions()}
    found += [reader.of(each.core, {}) for each in _rules(book, query) if dicts and each not in in_moves]
    return max(found) >= _Order.LISTED


@per_rulebook
def reads_spelling(book: Rulebook, query: Query | None) -> bool:
    """Whether the rules may tell `true` from 1, or a direction from its name."""

    def can_tell(node: Node) -> bool:
        if not isinstance(node, Apply):
            return False
        if node.operation in ("is", "is not"):
            return any(isinstance(each, Constant) and isinstance(each.value, bool) for each in node.arguments)
        return node.operation in _SPELL and not isinstance(node.arguments[0] if node.arguments else None, Constant)

    return any(map(can_tell, _nodes_behind(book, _rules(book, query))))


@per_rulebook
def _what_moves_store(book: Rulebook) -> tuple[bool, bool]:
    """Whether the moves may store a new dict, and whether they may store a truth value or a direction."""
    values = [each for move in book.moves.values() for each in move.then.values()]
    values += [step for move in book.moves.values() for name, step in move.steps if name]
    values += [step for move in book.moves.values() if move.chance for _, step in move.chance.steps]
    nodes = list(_nodes_behind(book, values))
    makes_dict = any(isinstance(node, Apply) and node.operation in _MAKE_DICTS for node in nodes)
    is_truth = any(isinstance(node, Apply) and node.operation in _MAKE_TRUTHS for node in nodes)
    is_named = any(isinstance(node, Constant) and isinstance(node.value, bool | Direction) for node in nodes)
    return makes_dict, is_truth or is_named


def needs_exact_states(book: Rulebook, query: Query | None, starts: Mapping[str, Sequence[Value]]) -> bool:
    """Whether equal states must be kept apart. `starts` has the values that each variable may start with."""
    stores_dicts, stores_lookalikes = _what_moves_store(book)
    first = {name: values[0] for name, values in starts.items() if values and not isinstance(values[0], Board)}
    dicts = {name for name, value in first.items() if holds(value, dict) or (stores_dicts and value in (None, ()))}
    if reads_order(book, query, frozenset(dicts)):
        return True
    return reads_spelling(book, query) and (
        stores_lookalikes or any(holds(tuple(values), bool | Direction) for values in starts.values())
    )
