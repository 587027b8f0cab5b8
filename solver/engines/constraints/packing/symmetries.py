"""Counting the covers of a board with the help of its symmetries.

A turn or a flip of the board is used only if it is seen to map the options and the items onto themselves. Each function
here gives smaller covers, with weights, whose counts add up to the one that is wanted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.base.limits import ticking
from solver.engines.constraints.packing.covers import Cover, ModelCover
from solver.values.base import Value
from solver.values.shapes import is_cell, space_of


class Symmetry(NamedTuple):
    """Where each option goes, and each item."""

    options: Sequence[int]
    items: Sequence[int]


class CoverSymmetries:
    """`cells` is the board, or else all that the pieces may cover. Call it only if `has_cells` is true."""

    def __init__(self, whole: ModelCover, cells: Value = None, flips: bool = True) -> None:
        self._cover = cover = whole.cover
        shapes = [whole.model.domains[group.variables[0]].values[position] for group, position in whole.choices]
        space = space_of(frozenset().union(*shapes) if cells is None else cells)
        self._shapes = [frozenset(space.numbered(shape)) for shape in ticking(shapes)]
        self._numbers = {shape: number for number, shape in enumerate(self._shapes)}
        self._groups = [group.variables[0] for group, _ in whole.choices]
        self._holders: list[list[int]] = [[] for _ in cover.items]
        for option, items in enumerate(ticking(cover.options)):
            for item in items:
                self._holders[item].append(option)
        self._items = {self._key(item, options): item for item, options in enumerate(self._holders)}
        self.found: list[Symmetry] = []
        # Whether a turn or a flip takes one solution to another only if it is among those found.
        self.are_all = len(self._numbers) == len(shapes)
        for cell_images in space.symmetries(flips) if self.are_all else ():
            self._try(cell_images)

    def _key(self, item: int, options: Sequence[int]) -> Value:
        return *self._cover.items[item][:2], *sorted(options)

    def _try(self, cell_images: Sequence[int]) -> None:
        moved = cell_images.__getitem__
        images = [self._numbers.get(frozenset(map(moved, shape)), -1) for shape in ticking(self._shapes)]
        if -1 not in images:
            keys = (self._key(item, [images[each] for each in own]) for item, own in enumerate(ticking(self._holders)))
            if -1 not in (items := [self._items.get(key, -1) for key in keys]):
                self.found.append(Symmetry(images, items))
                return
        # As with the mirror image of a solid: if some piece goes to no placement at all, no solution goes to one.
        with_images = {group for group, image in zip(self._groups, images, strict=True) if image >= 0}
        self.are_all &= with_images != set(self._groups)

    def _orbits(self, item: int) -> dict[int, int]:
        """The options of an item, one from each orbit under the symmetries that keep it, with the orbit's size."""
        keeping = [each.options for each in self.found if each.items[item] == item]
        return Counter(
            min([option, *(images[option] for images in keeping)]) for option in ticking(self._holders[item])
        )

    def reduced(self) -> Iterator[tuple[int, Cover]]:
        """For the number of covers. One item has only one option from each orbit, which counts for the others."""
        items, options = self._cover
        exact = [item for item, (low, high, _) in enumerate(items) if low == high == 1 and self._holders[item]]
        orbits = {
            item: self._orbits(item) for item in exact if sum(each.items[item] == item for each in self.found) > 1
        }
        if not orbits:
            yield 1, self._cover
            return
        shares = {item: len(own) / len(self._holders[item]) for item, own in orbits.items()}
        # The search starts with the item that has the fewest options, so that is worth a little less symmetry.
        near_best = [item for item, share in shares.items() if share <= 1.5 * min(shares.values())]
        chosen = min(near_best, key=lambda item: len(orbits[item]))
        by_size: dict[int, list[Sequence[int]]] = defaultdict(list)
        for option, size in orbits[chosen].items():
            by_size[size].append(options[option])
        others = [option for option in options if chosen not in option]
        yield from ((size, Cover(items, [*kept, *others])) for size, kept in by_size.items())

    def symmetric(self) -> Iterator[Cover]:
        """For each symmetry but the first, which moves nothing, the covers that it keeps: their options go in orbits.

        By Burnside's lemma, the number of covers up to symmetry is the mean number that a symmetry keeps.
        """
        items, options = self._cover
        for images, _ in self.found[1:]:
            joined = []
            for first in ticking(range(len(options))):
                orbit = [first]
                while (option := images[orbit[-1]]) > first:
                    orbit.append(option)
                if option == first:
                    covered = [item for each in orbit for item in options[each]]
                    if all(times <= items[item].high for item, times in Counter(covered).items()):
                        joined.append(covered)
            yield Cover(items, joined)


def has_cells(whole: ModelCover) -> bool:
    """Whether every variable is a piece, always placed, and all are made of one kind of cell."""
    domains = whole.model.domains
    if len(whole.choices) < sum(group.allowed.bit_count() for group in whole.packing.groups):
        return False
    if len({domain.member_type for domain in domains}) > 1 or not all(domain.holders for domain in domains):
        return False
    cells = {cell for domain in set(domains) for cell in domain.holders or ()}
    return all(map(is_cell, cells)) and len(set(map(len, cells))) == 1
