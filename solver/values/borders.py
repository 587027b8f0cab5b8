"""The lines between cells. A border is a pair of corners, the first in reading order first.

On squares, a corner is named after the cell to its south-east. On hexagons, it is the sum of the axial coordinates
of the three cells that meet there.
"""

from typing import TypeAlias

from solver.values.lattices import Lattice, Pair

Border: TypeAlias = tuple[Pair, Pair]


def _corners(lattice: Lattice, x: int, y: int) -> list[Pair]:
    """Clockwise, each at the start of one of the lattice's sides."""
    if lattice.is_square:
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
    (q, r), steps = lattice.to_axial(x, y), [lattice.steps[side] for side in lattice.sides]
    return [(3 * q + dq + steps[at - 1][0], 3 * r + dr + steps[at - 1][1]) for at, (dq, dr) in enumerate(steps)]


def sides_of(lattice: Lattice, cell: Pair) -> tuple[Border, ...]:
    corners = _corners(lattice, *cell)
    ends = zip(corners, corners[1:] + corners[:1], strict=True)
    return tuple((a, b) if a[::-1] < b[::-1] else (b, a) for a, b in ends)
