"""Pieces that keep their distance, as pieces that do not overlap.

"What is near one piece does not overlap the other" is lopsided, and needs a condition for every pair. If nearness is
the same both ways round, its cliques make a board of their own: the corners of the squares, for ships that may not
touch. A piece's footprint is the cliques that it meets, and pieces keep apart just when these do not overlap.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import chain
from operator import or_

from solver.base.limits import ticking
from solver.engines.constraints.model.pieces import holders
from solver.engines.constraints.model.tables import Table, members
from solver.engines.constraints.packing.cliques import cliques
from solver.values.base import Value, ordered

# Two pieces, and views of the first that the second must not overlap.
Apart = tuple[Table, Table, frozenset[Table]]


class _Nearness:
    """The relation between cells that some conditions seem to state. A set of cells is an integer here."""

    def __init__(self, pairs: Sequence[Apart]) -> None:
        self.cells = ordered({each for pair in pairs for table in pair[:2] for each in holders(table)})
        self._numbers = {cell: number for number, cell in enumerate(self.cells)}
        self._bits = {cell: 1 << number for cell, number in self._numbers.items()}
        self._tested: dict[tuple[Table, frozenset[Table]], int] = {}  # the cells that the other pieces may hold
        for piece, other, views in pairs:
            self._tested[piece, views] = self._tested.get((piece, views), 0) | self._set(holders(other))
        self._reaches = {key: self._reach(key[1], tested) for key, tested in self._tested.items()}
        barred, allowed = [0] * len(self.cells), [0] * len(self.cells)
        for (piece, views), reaches in self._reaches.items():
            for cell, positions in ticking(holders(piece).items()):
                always = reduce(int.__and__, map(reaches.__getitem__, positions))
                barred[self._numbers[cell]] |= always
                allowed[self._numbers[cell]] |= self._tested[piece, views] & ~always
        self.near = [0] * len(self.cells)
        for a, others in enumerate(barred):
            for b in members(others & ~allowed[a]):
                if not allowed[b] >> a & 1:
                    self.near[a] |= 1 << b
                    self.near[b] |= 1 << a
        for a, others in enumerate(self.near):
            if others:
                self.near[a] |= 1 << a & ~allowed[a]

    def _set(self, cells: Value) -> int:
        bits = self._bits
        return reduce(or_, [bits.get(cell, 0) for cell in cells], 0)

    def _reach(self, views: frozenset[Table], tested: int) -> list[int]:
        rows = zip(*(view.values for view in views), strict=True)
        return [self._set(chain(*row)) & tested for row in ticking(rows)]

    def says_it_all(self) -> bool:
        """Whether pieces break the conditions only where they hold two cells that are near, or the same cell."""
        if not all(near >> number & 1 for number, near in enumerate(self.near) if near):
            return False
        near = dict(zip(self.cells, self.near, strict=True))
        return not any(
            reach & ~reduce(or_, map(near.__getitem__, placement), 0)
            for (piece, _), reaches in self._reaches.items()
            for placement, reach in zip(ticking(piece.values), reaches, strict=True)
        )

    def edges(self) -> Iterator[tuple[Value, Value]]:
        yield from ((cell, cell) for cell, near in zip(self.cells, self.near, strict=True) if near)
        for cell, near in zip(self.cells, self.near, strict=True):
            yield from ((cell, self.cells[other]) for other in members(near))


def footprints(pairs: Sequence[Apart]) -> dict[Table, Mapping[Value, int]] | None:
    """For each piece, the placements that meet each clique. None if no one relation explains all the conditions."""
    if not (nearness := _Nearness(pairs)).says_it_all():
        return None
    groups, found = list(cliques(nearness.edges())), dict[Table, Mapping[Value, int]]()
    for table in dict.fromkeys(each for pair in pairs for each in pair[:2]):
        masks = table.holder_masks
        meetings = (reduce(or_, [masks.get(cell, 0) for cell in group]) for group in ticking(groups))
        found[table] = {number: mask for number, mask in enumerate(meetings) if mask}
    return found
