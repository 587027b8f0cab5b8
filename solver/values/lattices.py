"""The geometry of square and hexagonal cells. Boards, `HexLayout` and the native engine all use it.

In axial coordinates every step is a fixed (q, r) offset. Squares and the `axial` layout are axial already.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from solver.base.errors import PuzzleError, suggest
from solver.values.base import Value, brief
from solver.values.directions import COMPASS, EAST, NORTH, SOUTH, WEST, Direction, direction

Pair: TypeAlias = tuple[int, int]
_SQUARE = dict(zip(COMPASS, [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)], strict=True))
_AROUND = [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)]
_POINTY_TOP = dict(zip((d for d in COMPASS if d not in (NORTH, SOUTH)), _AROUND, strict=True))
_FLAT_TOP = dict(zip((d for d in COMPASS if d not in (EAST, WEST)), _AROUND[-1:] + _AROUND[:-1], strict=True))


@dataclass(frozen=True, eq=False)
class Lattice:
    name: str
    steps: dict[Direction, Pair]  # axial
    is_offset: bool = False
    flat_top: bool = False
    even_shift: int = 0  # 1 if the even rows or columns sit half a cell further on

    def __reduce__(self) -> tuple[Value, ...]:
        return lattice, (self.name,)

    @cached_property
    def is_square(self) -> bool:
        return self.name == "square"

    @cached_property
    def sides(self) -> tuple[Direction, ...]:
        return COMPASS[::2] if self.is_square else tuple(self.steps)

    @cached_property
    def offsets(self) -> list[dict[Direction, Pair]]:
        """Each step as (dx, dy), from an even row or column and from an odd one."""
        ends = [{d: self.step(n, n, d) for d in self.steps} for n in (0, 1)]
        return [{d: (x - n, y - n) for d, (x, y) in ends[n].items()} for n in (0, 1)]

    def to_axial(self, x: Value, y: Value) -> tuple[Value, Value]:
        if not self.is_offset:
            return x, y
        return (x, y - (x + self.even_shift >> 1)) if self.flat_top else (x - (y + self.even_shift >> 1), y)

    def from_axial(self, q: Value, r: Value) -> tuple[Value, Value]:
        if not self.is_offset:
            return q, r
        return (q, r + (q + self.even_shift >> 1)) if self.flat_top else (q + (r + self.even_shift >> 1), r)

    def axial_step(self, towards: Value) -> Pair:
        if (found := direction(towards)) not in self.steps:
            sides = ", ".join(self.steps)
            raise PuzzleError(f"a cell of this {self.name} board has no side {found}", mend=f"use one of: {sides}")
        return self.steps[found]

    def step(self, x: int, y: int, towards: Value, times: int = 1) -> Pair:
        (q, r), (dq, dr) = self.to_axial(x, y), self.axial_step(towards)
        return self.from_axial(q + dq * times, r + dr * times)

    def around(self, x: int, y: int) -> list[Pair]:
        offsets = self.offsets[(x if self.flat_top else y) & 1]
        return [(x + offsets[side][0], y + offsets[side][1]) for side in self.sides]

    def distance(self, a: tuple[Value, Value], b: tuple[Value, Value]) -> Value:
        (x, y), (u, v), even = a, b, self.even_shift
        dq, dr = x - u, y - v
        if self.is_square:
            return abs(dq) + abs(dr)
        # The difference of the two in axial coordinates, written out because rules ask for millions of these.
        if self.flat_top:
            dr = dr - (x + even >> 1) + (u + even >> 1)
        elif self.is_offset:
            dq = dq - (y + even >> 1) + (v + even >> 1)
        return abs(dq) + abs(dr) + abs(dq + dr) >> 1


LATTICES = {
    each.name: each
    for each in (
        Lattice("square", _SQUARE),
        Lattice("axial", _POINTY_TOP),
        Lattice("odd_row", _POINTY_TOP, is_offset=True),
        Lattice("even_row", _POINTY_TOP, is_offset=True, even_shift=1),
        Lattice("odd_column", _FLAT_TOP, is_offset=True, flat_top=True),
        Lattice("even_column", _FLAT_TOP, is_offset=True, flat_top=True, even_shift=1),
    )
}


def lattice(name: Value) -> Lattice:
    if not isinstance(name, str) or name not in LATTICES:
        raise PuzzleError(f"{brief(name)} is not a layout", mend=suggest(name, LATTICES, "layouts"))
    return LATTICES[name]
