"""Loops, as CP-SAT's circuits."""

from collections.abc import Iterable, Mapping, Sequence

from solver.base.limits import ticking
from solver.engines.constraints.cpsat.formula import Formula, Literal, indicator, total
from solver.engines.constraints.model.connectivity import labelled
from solver.values.base import Value
from solver.values.boards import Board
from solver.values.borders import Border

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
    sharing, faces = sides_and_faces(board, is_land)
    return [
        (faces[a], faces[b], formula.differ(*map(is_land.__getitem__, cells)))
        for (a, b), cells in sharing.items()
        if faces[a] != faces[b]
    ]


def sides_and_faces(board: Board, cells: Iterable[Value]) -> tuple[dict[Border, list[Value]], dict[Value, int]]:
    """The one or two cells at each side, and for each corner, the face of the cells' graph in which it lies."""
    corners: dict[Value, int] = {}
    sharing: dict[Border, list[Value]] = {}
    for cell in ticking(cells):
        for side in board.sides(cell):
            sharing.setdefault(side, []).append(cell)
            for corner in side:
                corners.setdefault(corner, len(corners))
    rims = [(corners[a], corners[b]) for (a, b), beside in sharing.items() if len(beside) == 1]
    return sharing, dict(zip(corners, labelled([True] * len(corners), rims), strict=True))
