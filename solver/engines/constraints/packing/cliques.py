"""Covering the edges of a graph with cliques, so that many pairs that conflict become one "at most one of these"."""

from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

from solver.base.limits import tick
from solver.engines.constraints.model.tables import members

N = TypeVar("N", bound=Hashable)


def cliques(edges: Iterable[tuple[N, N]]) -> Iterator[list[N]]:
    """Maximal cliques that together have every edge, chosen greedily. A loop at a node is in any clique with it."""
    numbers: dict[N, int] = {}
    beside: list[int] = []
    for pair in edges:
        a, b = (numbers.setdefault(end, len(numbers)) for end in pair)
        beside += [0] * (len(numbers) - len(beside))
        if a != b:
            beside[a] |= 1 << b
            beside[b] |= 1 << a
    nodes, uncovered = list(numbers), beside.copy()
    for first, node in enumerate(nodes):
        if not beside[first]:
            yield [node]
        while uncovered[first]:
            tick()
            clique, candidates = 1 << first, beside[first]
            while candidates:
                preferred = candidates & uncovered[first] or candidates
                added = preferred & -preferred
                clique |= added
                candidates &= beside[added.bit_length() - 1]
            for each in members(clique):
                uncovered[each] &= ~clique
            yield [nodes[each] for each in members(clique)]
