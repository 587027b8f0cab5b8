"""Terms on pieces: variables, and views of them, whose values are sets, or lists of cells."""

from collections.abc import Mapping, Sequence
from typing import TypeGuard

from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.tables import Table, marking
from solver.engines.constraints.model.terms import Call, Function, Predicate, Sum, Term, View
from solver.values.base import Value, ordered


def is_piece(value: Value) -> TypeGuard[View]:
    return type(value) is View and value.table.holders is not None


def is_set_piece(value: Value) -> TypeGuard[View]:
    return is_piece(value) and value.table.types == {frozenset}


def holders(table: Table) -> Mapping[Value, Sequence[int]]:
    assert table.holders is not None
    return table.holders


def covers(piece: View, member: Value) -> Value:
    """`member in piece`, for a known member."""
    table = piece.table
    positions = holders(table).get(member, ())
    if len(positions) in (0, len(table.values)):
        return bool(positions)
    if (key := ("covers", member)) not in table.derived:
        table.derived[key] = marking(positions, len(table.values))
    return View(piece.variable, table.derived[key])


def members_of_piece(piece: View) -> dict[Value, Value]:
    """Each value that it may hold, in the order of a set, with the condition that it does."""
    return {member: covers(piece, member) for member in piece.table.holder_masks}


def is_in_order(piece: View) -> bool:
    """Whether a loop over any of its values takes each member once, in the order of a set."""
    if "is in order" not in (derived := piece.table.derived):
        derived["is in order"] = all(
            type(value) is frozenset or value == ordered(set(value)) for value in piece.table.values
        )
    found: bool = derived["is in order"]
    return found


def _overlap(left: Value, right: Value) -> bool:
    return not frozenset(left).isdisjoint(right)


class Overlap(Predicate):
    """Whether two pieces, of different variables, have a member in common."""

    def __init__(self, left: View, right: View) -> None:
        self.left, self.right = left, right
        super().__init__(_overlap, [left, right], safe=True)

    def by_member(self) -> dict[Value, Value]:
        """For each value that both may hold, the condition that both do."""
        ours, theirs = members_of_piece(self.left), holders(self.right.table)
        return {each: algebra.both(is_in, covers(self.right, each)) for each, is_in in ours.items() if each in theirs}


def overlap(left: View, right: View) -> Value:
    if left.variable == right.variable:
        return algebra.apply(_overlap, left, right, safe=True)
    return not holders(left.table).keys().isdisjoint(holders(right.table)) and Overlap(left, right)


class CommonCount(Sum):
    """`len(a & b)`, which is 0 just where the pieces do not overlap."""

    def __init__(self, count: Value, do_overlap: Term) -> None:
        super().__init__(0, [(1, algebra.term(count))])
        self.as_condition = do_overlap


class Canonical(Call):
    """The `canonical` of a list of pieces, all of which lie on the cells."""

    def __init__(self, function: Function, pieces: algebra.Items, cells: Value, flips: bool) -> None:
        self.items, self.cells, self.flips = pieces, cells, flips
        super().__init__(function, list(map(algebra.term, (pieces, cells, flips))), safe=True)
