"""Loops, as CP-SAT's circuits."""

from collections.abc import Mapping, Sequence

from solver.base.limits import ticking
from solver.engines.constraints.cpsat.formula import Formula, Literal, indicator, total
from solver.engines.constraints.model.connectivity import labelled
from solver.values.base import Value
from solver.values.boards import Board

Link = tuple[int, int, Literal]


def at_most_one_loop(formula: Formula, links: Sequence[Link]) -> None:
    """Requires the links that are true to make one cycle, or to be none. No link may join a node to itself."""
    touching: dict[int, list[Literal]] = {}
    arcs: list[Link] = []
    for a, b, link in links:
        formula.exactly_one([~link, there := formula.boolean(), back := formula.boolean()])
        arcs += [(a, b, there), (b, a, back)]
        touching.setdefault(a, []).append(link)
        touching.setdefault(b, []).append(link)
    for node, own in ticking(touching.items()):
        arcs.append((node, node, ~formula.any_of(own)))
        # The circuit implies these, but would learn them one direction at a time.
        formula.within(total((1, indicator(link)) for link in own), [(0, 2)])
        for at, link in enumerate(own):
            formula.clause(~link, *own[:at], *own[at + 1 :])
    if arcs:
        tails, heads, literals = map(list, zip(*arcs, strict=True))
        formula.post("circuit", f"tails:{tails} heads:{heads} literals:{literals}")


def shore(formula: Formula, board: Board, is_land: Mapping[Value, Literal]) -> list[Link]:
    """The borders between land and water, as links between the faces of the cells' graph.

    In a planar graph, both sides of a cut are connected just when its edges are a cycle of the dual graph.
    """
    corners: dict[Value, int] = {}
    sharing: dict[tuple[int, int], list[Literal]] = {}
    for cell, literal in ticking(is_land.items()):
        for side in board.sides(cell):
            a, b = (corners.setdefault(corner, len(corners)) for corner in side)
            sharing.setdefault((a, b), []).append(literal)
    faces = labelled([True] * len(corners), [ends for ends, cells in sharing.items() if len(cells) == 1])
    return [(faces[a], faces[b], formula.differ(*cells)) for (a, b), cells in sharing.items() if faces[a] != faces[b]]
