"""One piece of a board, where the cells that are left out may not touch, as in heyawake and hitori.

Such gaps cut the board just when a chain of them, corner to corner, closes or joins the rim to itself. So the gaps and
the faces of the cells' graph must make a forest, which is far easier to search than a spanning tree of all the rest.
"""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations, pairwise

from solver.base.limits import ticking
from solver.engines.constraints.cpsat.formula import FALSE, Formula, Literal, difference
from solver.engines.constraints.cpsat.loops import sides_and_faces
from solver.values.base import Value
from solver.values.boards import Board

_SMALL_FACE = 4  # cells around it, of which at most two can be gaps


def no_closed_chain(
    formula: Formula, board: Board, present: Mapping[Value, Literal], is_one_piece: Literal, is_on: Literal
) -> None:
    """Adds what one piece implies for the gaps that touch no other gap. Unless `is_on`, all that it adds is fixed."""
    near = {cell: [each for each in board.neighbors(cell) if each in present] for cell in present}
    is_gap = {
        cell: formula.all_of([is_on, is_one_piece, ~is_in, *map(present.__getitem__, near[cell])])
        for cell, is_in in ticking(present.items())
    }
    faces = _cells_by_face(board, present)
    rim = max(faces, key=lambda face: len(faces[face]), default=None)
    contacts: list[tuple[Value, Value, Literal]] = []  # between two cells, or a cell and a large face
    parents: dict[Value, list[Literal]] = defaultdict(list)
    for face, cells in ticking(faces.items()):
        if face == rim:  # it is the root of its tree
            for cell in cells:
                parents[cell].append(is_gap[cell])
        elif len(cells) > _SMALL_FACE or len(set(cells)) < len(cells):
            contacts += [(cell, face, is_gap[cell]) for cell in cells]
        else:
            pairs = [(a, b) for a, b in combinations(cells, 2) if b not in near[a]]
            contacts += [(a, b, formula.all_of([is_gap[a], is_gap[b]])) for a, b in pairs]
    contacts = [contact for contact in contacts if contact[2] != FALSE]
    nodes = dict.fromkeys(node for contact in contacts for node in contact[:2])
    ranks = {node: formula.integer((0, len(nodes))) for node in nodes}
    for a, b, touch in ticking(contacts):
        formula.exactly_one([~touch, there := formula.boolean(), back := formula.boolean()])
        for child, parent, is_parent in (a, b, there), (b, a, back):
            parents[child].append(is_parent)
            formula.within(difference(ranks[child], ranks[parent]), [(1, len(nodes))], is_parent)
    for rank in ranks.values():
        formula.within(rank, [(0, 0)], ~is_on)
    for own in parents.values():
        formula.at_most_one(own)


def _cells_by_face(board: Board, present: Mapping[Value, Literal]) -> dict[int, list[Value]]:
    """The cells around each face. A cell is listed once for each angle between two of its links."""
    sharing, faces = sides_and_faces(board, present)
    found: dict[int, list[Value]] = defaultdict(list)
    for cell in ticking(present):
        sides = board.sides(cell)
        for side, following in pairwise([*sides, sides[0]]):
            if len(sharing[side]) == 2:
                (corner,) = set(side) & set(following)
                found[faces[corner]].append(cell)
    return found
