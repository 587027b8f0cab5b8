"""Loops over the members of two pieces, such as `any(near(a, b) for a in at[i] for b in at[j])`.

Unrolled, such a loop has a term for every two cells of the board, for every two pieces. But it only asks whether some
member of one piece is related to some member of the other. So the relation is computed once, by the evaluator, and the
loop becomes an `Overlap`: of all that is related to the first piece, with the second.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from solver.base.limits import ticking
from solver.core import tree
from solver.core.tree import Apply, Clause, For, Local, Loop, Node, Test, apply, fresh
from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.pieces import holders, is_piece, overlap
from solver.engines.constraints.model.tables import FAILED, Table, identity
from solver.engines.constraints.model.terms import View, attempt
from solver.language.caches import Cache
from solver.language.expressions.reader import Expression
from solver.language.scope import Locals, Scope
from solver.values.base import Value

_LEFT, _RIGHT = fresh("left"), fresh("right")


class _Question(NamedTuple):
    """A loop as a search for two related members. `pairs` lists all such, of the locals `_LEFT` and `_RIGHT`."""

    pieces: Sequence[Node]
    pairs: Expression


_QUESTIONS = Cache[tuple[Node, bool, frozenset[str]], _Question | None]()
_READS_ONE = Cache[tuple[Node, frozenset[str]], bool]()
_REWRITTEN = Cache[Node, Loop]()


def _unknown(local: Locals) -> frozenset[str]:
    return frozenset(name for name, value in local.items() if isinstance(value, algebra.UNKNOWN))


class _Relation:
    """What is related to each member, among the members that have been met so far."""

    def __init__(self, pairs: Callable[[Value, Value], Value]) -> None:
        self._pairs = pairs
        self._partners: dict[Value, set[Value]] = {}
        self._rights: dict[Value, None] = {}
        self._images: dict[Table, Table] = {}
        self._has_failed = False

    def _add(self, lefts: Iterable[Value], rights: Iterable[Value]) -> None:
        found = attempt(self._pairs, tuple(lefts), tuple(rights))
        self._has_failed |= found is FAILED
        for left, right in () if found is FAILED else ticking(found):
            self._partners[left].add(right)

    def image(self, left: View, right: View) -> View | None:
        """The set of all that is related to a member of `left`. None if the relation fails for any two members."""
        if rights := dict.fromkeys(each for each in holders(right.table) if each not in self._rights):
            self._add(self._partners, rights)
            self._rights |= rights
            self._images.clear()
        if left.table not in self._images:
            lefts = {each: set[Value]() for each in holders(left.table) if each not in self._partners}
            self._partners |= lefts
            self._add(lefts, self._rights)
            partners = self._partners.__getitem__
            images = [frozenset(chain.from_iterable(map(partners, each))) for each in ticking(left.table.values)]
            self._images[left.table] = Table(images)
        return None if self._has_failed else View(left.variable, self._images[left.table])


class PieceLoops:
    """`value` unrolls a node."""

    def __init__(self, scope: Scope, value: Callable[[Node, Locals], Value]) -> None:
        self._scope, self._book, self._value = scope, scope.rulebook, value
        self._relations: dict[Value, tuple[_Relation, Sequence[Value]]] = {}

    def _question(self, loop: Loop, wanted: bool, local: Locals) -> _Question | None:
        unknown = _unknown(local)
        if (key := (loop, wanted, unknown)) not in (known := _QUESTIONS.of(self._book)):
            known[key] = self._read(loop, wanted, unknown)
        return known[key]

    def _varies(self, node: Node, unknown: frozenset[str]) -> bool:
        reads_variable = not tree.global_names(node).isdisjoint(self._book.varying)
        return reads_variable or not unknown.isdisjoint(tree.free_locals(node))

    def _read(self, loop: Loop, wanted: bool, unknown: frozenset[str]) -> _Question | None:
        found = list(_Search(lambda node: self._varies(node, unknown)).in_loop(loop, wanted))
        inner, pieces, members, clauses = set(tree.bound_by(found)), list[Node](), list[Local](), list[Clause]()
        for clause in found:
            if not self._varies(clause, unknown):
                clauses.append(clause)
                continue
            if not isinstance(clause, For) or len(pieces) == 2 or not inner.isdisjoint(tree.free_locals(clause.items)):
                return None
            members.append(Local(fresh()))
            source = Local(_RIGHT if pieces else _LEFT)
            clauses += [For(members[-1].name, source), For(clause.pattern, apply("[,]", members[-1]))]
            pieces.append(clause.items)
        pairs = apply("list", Loop(tuple(clauses), apply("[,]", *members)))
        return _Question(pieces, Expression(pairs, self._book.place)) if len(pieces) == 2 else None

    def has_item(self, loop: Loop, wanted: bool, local: Locals) -> Value | None:
        """Whether the loop has an item of this truth, if that depends on a relation between two pieces."""
        if (question := self._question(loop, wanted, local)) is None:
            return None
        left, right = (self._value(each, local) for each in question.pieces)
        if not (is_piece(left) and is_piece(right)):
            return None
        names, scope = question.pairs.locals, self._scope
        others = [local[name] for name in names if name not in (_LEFT, _RIGHT)]

        def pairs(lefts: Value, rights: Value) -> Value:
            values = {**local, _LEFT: lefts, _RIGHT: rights}
            return scope.compiled(question.pairs)(scope, None, *[values[name] for name in names])

        key = (question.pairs, left.table.member_type, right.table.member_type, *map(identity, others))
        if key not in self._relations:
            self._relations[key] = _Relation(pairs), others  # which the key names by address
        if (image := self._relations[key][0].image(left, right)) is None:
            return None
        return any(image.table.values) and overlap(image, right)

    def one_level(self, name: str, loop: Loop) -> Loop:
        """The loop of an `all` or `any`, with its inner `for`s in one of their own, which may be over two pieces."""
        if loop not in (known := _REWRITTEN.of(self._book)):
            at = next((at for at, each in enumerate(loop.clauses) if at and isinstance(each, For)), None)
            inner = apply(name, Loop(loop.clauses[at:], loop.item), like=loop)
            known[loop] = loop if at is None else Loop(loop.clauses[:at], inner)
        return known[loop]

    def reads_one_piece(self, loop: Loop, local: Locals) -> bool:
        """Whether all that varies in the loop is the piece that it goes over. It is then best run for each value."""
        first, *rest = loop.clauses
        if not isinstance(first, For):
            return False
        unknown = _unknown(local)
        if (key := (loop, unknown)) not in (known := _READS_ONE.of(self._book)):
            others_vary = any(self._varies(each, unknown) for each in (*rest, loop.item))
            known[key] = self._varies(first, unknown) and not others_vary
        return known[key] and is_piece(self._value(first.items, local))

    def least_compared(self, node: Apply, local: Locals) -> Value | None:
        """`min(f(a, b) for a in one for b in other) < n`, or another ordering, as a question about some pair."""
        match node:
            case Apply(
                name, [Apply("min", [Apply("list", [Loop([For() as first, For() as second], item)])], ()), limit]
            ):
                pass
            case _:
                return None
        is_below = name in ("<", "<=")
        if node not in (known := _REWRITTEN.of(self._book)):
            known[node] = Loop((first, second), apply("<" if name in ("<", ">=") else "<=", item, limit))
        found = self.has_item(known[node], True, local)
        if found is None or not isinstance(self._value(limit, local), int):
            return None
        if not all(all(self._value(each.items, local).table.values) for each in (first, second)):
            return None  # an empty piece has no least
        return found if is_below else algebra.negation(found)


class _Search:
    """Turns a condition into clauses that have a binding just where it has the wanted truth."""

    def __init__(self, varies: Callable[[Node], bool]) -> None:
        self._varies = varies

    def in_loop(self, loop: Loop, wanted: bool) -> Iterator[Clause]:
        for clause in loop.clauses:
            yield from self._in_condition(clause.condition, True) if isinstance(clause, Test) else [clause]
        yield from self._in_condition(loop.item, wanted)

    def _in_condition(self, node: Node, wanted: bool) -> Iterator[Clause]:
        match node if self._varies(node) else None, wanted:
            case Apply("not", [inner]), _:
                yield from self._in_condition(inner, not wanted)
            case (tree.And(operands), True) | (tree.Or(operands), False):
                for operand in operands:
                    yield from self._in_condition(operand, wanted)
            case (Apply("any", [Loop() as loop] | [Apply("list", [Loop() as loop])]), True) | (
                Apply("all", [Loop() as loop] | [Apply("list", [Loop() as loop])]),
                False,
            ):
                yield from self.in_loop(loop, wanted)
            case (Apply("in", [item, piece]), True) | (Apply("not in", [item, piece]), False):
                sought, member = fresh(), fresh()
                yield For(sought, apply("[,]", item))
                yield For(member, piece)
                yield Test(apply("==", Local(member), Local(sought)))
            case _:
                yield Test(node if wanted else apply("not", node))
