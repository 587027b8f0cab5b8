"""Guessing what else a shape will have to hold, once it has proved too narrow, so that few fresh starts are needed."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import isqrt

from solver.language.scope import Scope
from solver.native.shapes import MOST_CHOICES, Array, Bits, Choice, Integer, Record, Shape, is_stray
from solver.native.symbols import WIDEST
from solver.values.base import Value, is_pair
from solver.values.boards import Board
from solver.values.grids import Cell

_GUESSES_AT_CELLS = 6
_SMALL_BOARD = 64


class Widening:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._guesses = 0

    def roomier(self, new: Shape, old: Shape) -> Shape:
        """`new`, with room to spare wherever it has outgrown `old`."""
        if new is old:
            return new
        match new, old:
            case Integer(), Integer() if (new.least, new.most) != (old.least, old.most):
                return _twice_the_bits(new, old)
            case Record(), Record():
                return Record(tuple(map(self.roomier, new.items, old.items)), new.grid)
            case Array(), Array():
                length = new.length if new.length is old.length else Integer(0, new.length.most * 3 // 2 + 1)
                return Array(self.roomier(new.item, old.item), length, new.keys)
            case Bits(), Bits():
                return Bits.of(self.roomier(new.universe, old.universe))
            case Choice(), Choice():
                self._guesses += 1
                fresh = [value for value in new.values if value not in old.places][:8]
                likely = {near: None for value in fresh for near in self._likely(value, len(new.values))}
                return new.admit_all(
                    [near for near in likely if near not in new.places][: MOST_CHOICES - len(new.values)]
                )
        return new

    def _likely(self, value: Value, known: int) -> Iterable[Value]:
        if type(value) is int:
            reach = min(known, 500)
            return range(value - reach * (value < 0), value + reach)
        if is_stray(value):
            offsets = range(-1 - isqrt(known) // 4, 2 + isqrt(known) // 4)
            return (value.grid.cell(value.x + dx, value.y + dy) for dx, dy in product(offsets, repeat=2))
        if not isinstance(value, Cell):
            return ()
        whole_board = value.grid.cells if value.grid.size <= MOST_CHOICES else ()
        if self._guesses > _GUESSES_AT_CELLS or value.grid.size <= _SMALL_BOARD:
            return whole_board
        return min(self._company(value), key=len, default=whole_board)

    def _company(self, cell: Cell) -> Iterator[list[Cell]]:
        """The groups of cells that the puzzle itself puts this one in: the gems, say, or the floor."""
        for value in self._scope.values():
            if isinstance(value, Board) and value.grid == cell.grid:
                if value.values.count(value[cell]) <= MOST_CHOICES:
                    yield list(value.find_all(value[cell]))
            elif isinstance(value, tuple | frozenset | dict) and len(value) <= MOST_CHOICES and cell in value:
                yield [cell.grid.cell(*each) for each in value if is_pair(each)]


def _twice_the_bits(new: Integer, old: Integer) -> Integer:
    span = (1 << min(max(2 * old.bits, new.bits, 3), 62)) - 1
    least = new.least if new.least == old.least else max(new.least - (span - new.most + new.least) // 2, -WIDEST)
    return Integer(least, min(least + span, WIDEST), new.is_bool)
