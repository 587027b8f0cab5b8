"""The exact values of the nodes of a cycle, once each has its choice. `search/elimination.hpp` is the same.

This is Gaussian elimination in the form of Grassmann, Taksar and Heyman: a pivot is the sum of the weights that lead
away from its node. Nothing is subtracted, so floats keep nearly all their digits however rarely play leaves the cycle.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from solver.base.limits import tick
from solver.engines.valuation.nodes import NOTHING, Node, Number, Status, Worth

_LEAST_PIVOT = 1e-280


@dataclass(slots=True)
class _Row:
    """A node's equation: its worth is `total` and the weighted worths of `inside`, over all the weights."""

    total: Worth
    outside: Number  # the weight that leaves the component
    inside: dict[Node, Number] = field(default_factory=dict)
    users: dict[Node, None] = field(default_factory=dict)  # those that have it inside


def evaluate_choices(members: Sequence[Node], number: Callable[[int], Number]) -> None:
    """Sets the worth of each node. Raises `ArithmeticError` if this kind of number cannot hold a pivot."""
    rows = {node: _Row(Worth(*map(number, NOTHING)), number(0)) for node in members}
    for node, row in rows.items():
        assert node.best
        for to, weight, reward in node.best.outcomes:
            row.total = row.total.plus(reward, weight)
            if to.status is not Status.OPEN:
                row.total, row.outside = row.total.plus(to.worth, weight), row.outside + weight
            elif to is not node:
                row.inside[to] = row.inside.get(to, 0) + number(weight)
                rows[to].users[node] = None
    # Nodes with few neighbours go first, which keeps the rows short.
    done: list[tuple[Node, _Row]] = []
    most_work = 1
    while rows:
        for node, row in list(rows.items()):
            if len(row.users) * len(row.inside) <= most_work:
                _eliminate(node, rows)
                done.append((node, row))
        most_work += most_work // 2 + 1
    for node, row in reversed(done):
        tick()
        node.worth = row.total
        for to, share in row.inside.items():
            node.worth = node.worth.plus(to.worth, share)


def _eliminate(node: Node, rows: dict[Node, _Row]) -> None:
    """Takes the node's row out, divides it by its pivot, and puts it in the node's place in every other row."""
    row = rows.pop(node)
    pivot = sum(row.inside.values(), row.outside)
    if isinstance(pivot, float) and pivot < _LEAST_PIVOT:
        raise FloatingPointError
    row.total, row.outside = row.total.over(pivot), row.outside / pivot
    row.inside = {to: weight / pivot for to, weight in row.inside.items()}
    for to in row.inside:
        del rows[to].users[node]
    for user in row.users:
        tick()
        other = rows[user]
        weight = other.inside.pop(node)
        other.total, other.outside = other.total.plus(row.total, weight), other.outside + weight * row.outside
        for to, share in row.inside.items():
            if to is not user:
                other.inside[to] = other.inside.get(to, 0) + weight * share
                rows[to].users[user] = None
