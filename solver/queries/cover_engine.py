"""The engine for constraint problems that are exact covers."""

from collections.abc import Generator, Sequence
from itertools import count as counting

from solver.base.limits import Run, ticking
from solver.engines.constraints.model.effort import Exhausted, steps_left
from solver.engines.constraints.model.pieces import Canonical
from solver.engines.constraints.packing.covers import Cover, ModelCover
from solver.engines.constraints.packing.symmetries import CoverSymmetries, has_cells
from solver.engines.interface import CannotAnswer
from solver.engines.native.exact_cover import Covers, Patience, search_cover
from solver.values.base import Value

# Work is in the kernel's units. It gets far more than its share for pieces, since CP-SAT is seldom better there.
_WORK_A_STEP, _WORK_A_STEP_FOR_PIECES = 1000, 10_000
_WORK_FOR_A_COVER = 20_000_000  # about what CP-SAT would take to find one more
_BEFORE_SYMMETRIES = Patience(30_000_000)  # as long as it takes to find them
_FIRST_LISTED, _GROWTH = 2, 16


class CoverFinder:
    """The kernel cannot pause, so a longer list is a new search, which starts with the same covers."""

    def __init__(self, whole: ModelCover, run: Run) -> None:
        self._whole, self._run = whole, run
        self._listed: tuple[int, Covers] | None = None  # the longest list so far, after how many were asked for

    def _search(self, cover: Cover, most: int | None, lists: bool = False) -> Covers:
        patience = Patience()
        if (steps := steps_left()) is not None:
            rate = _WORK_A_STEP_FOR_PIECES if self._whole.model.has_pieces else _WORK_A_STEP
            patience = Patience(steps * rate, _WORK_FOR_A_COVER)
        if (found := search_cover(cover, self._run, patience, most, lists)) is None:
            raise Exhausted
        return found

    def solutions(self) -> Generator[list[Value], None, None]:
        whole, model, seen, done = self._whole, self._whole.model, set[Value](), 0
        for most in (_FIRST_LISTED * _GROWTH**power for power in counting()):
            if not self._listed or self._listed[0] < most:
                self._listed = most, self._search(whole.cover, most, lists=True)
            for options in ticking(self._listed[1].listed[done:most]):
                for values in map(model.values, whole.packing.copies_of(whole.solution(options))):
                    if model.distinct:
                        if (key := model.distinction(values)) in seen:
                            continue
                        seen.add(key)
                    yield values
            if (done := most) > self._listed[1].size:
                return

    def count(self, most: int | None) -> int | None:
        whole, distinct = self._whole, self._whole.model.distinct
        if distinct and not whole.tells_all_apart():
            return None
        if isinstance(distinct, Canonical):
            return self._count_up_to_symmetry(distinct) if most is None and has_cells(whole) else None
        copies = whole.packing.copies
        if most is not None:
            return min(most, copies * self._search(whole.cover, -(-most // copies)).size)
        return copies * self._count_all(None)

    def _count_all(self, symmetries: CoverSymmetries | None) -> int:
        cover = self._whole.cover
        if not symmetries and not has_cells(self._whole):
            return self._search(cover, None).size
        if not symmetries and (soon := search_cover(cover, self._run, _BEFORE_SYMMETRIES, None, lists=False)):
            return soon.size
        parts = (symmetries or CoverSymmetries(self._whole)).reduced()
        return sum(weight * self._search(part, None).size for weight, part in parts)

    def _count_up_to_symmetry(self, distinct: Canonical) -> int | None:
        symmetries = CoverSymmetries(self._whole, distinct.cells, distinct.flips)
        is_of_whole_pieces = all(self._whole.model.is_whole_piece(each) for each in distinct.items)
        if not symmetries.are_all or not is_of_whole_pieces:
            return None
        kept = self._count_all(symmetries) + sum(self._search(each, None).size for each in symmetries.symmetric())
        return kept // len(symmetries.found)

    def others(self, unseen: Sequence[int]) -> list[list[Value]]:
        raise CannotAnswer("an exact cover cannot ask for any one of some placements")

    def best(self, sign: int) -> list[Value] | None:
        raise AssertionError("a model with an objective is no cover")
