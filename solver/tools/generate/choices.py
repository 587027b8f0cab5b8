"""Varying a choice among values, or an order of pieces. Both are kept as places in the list of values."""

from random import Random

from solver.base.errors import PuzzleError, counted
from solver.language.generate_section import Varied
from solver.language.scope import Scope
from solver.tools.generate.cell_layout import MOST_CELLS, CellLayout
from solver.values.base import Value

Places = tuple[int, ...]


class _Listed:
    def __init__(self, varied: Varied, scope: Scope) -> None:
        assert varied.source
        self.items = scope.items_of(varied.source)
        if not self.items:
            raise PuzzleError(f"`{varied.kind}` has no values", varied.source.place)
        self.shape = CellLayout(varied, scope) if varied.size else None


class OneOf(_Listed):
    """With a `size`, each cell has a choice of its own."""

    def __init__(self, varied: Varied, scope: Scope) -> None:
        super().__init__(varied, scope)
        self._length = len(self.shape.marks) if self.shape else 1
        self.freedom = self._length * len(self.items).bit_length()

    def first(self, rng: Random) -> Places:
        return tuple(rng.randrange(len(self.items)) for _ in range(self._length))

    def changed(self, places: Places, rng: Random) -> Places:
        """As often as not it takes the next value or the one before, which tends to be the smallest change."""
        at, count = rng.randrange(self._length), len(self.items)
        step = rng.choice((-1, 1)) if rng.random() < 0.5 else rng.randint(1, max(count - 1, 1))
        return (*places[:at], (places[at] + step) % count, *places[at + 1 :])

    def value(self, places: Places) -> Value:
        return self.shape.of_values([self.items[at] for at in places]) if self.shape else self.items[places[0]]


class Order(_Listed):
    def __init__(self, varied: Varied, scope: Scope) -> None:
        super().__init__(varied, scope)
        assert varied.source
        self.freedom = len(self.items)
        self._is_text = isinstance(scope.evaluate(varied.source), str)
        if self.freedom > MOST_CELLS:
            raise PuzzleError(f"`order` may have {MOST_CELLS:,} pieces, and has {self.freedom:,}", varied.source.place)
        if self.shape and len(self.shape.marks) != self.freedom:
            why = f"`size` has {counted(len(self.shape.marks), 'cell')}, and `order` {counted(self.freedom, 'piece')}"
            raise PuzzleError(why, varied.place)

    def first(self, rng: Random) -> Places:
        return tuple(rng.sample(range(self.freedom), self.freedom))

    def changed(self, places: Places, rng: Random) -> Places:
        """It may exchange two pairs, since in many puzzles one exchange leaves no solution."""
        new, way = list(places), rng.choice(("move", "swap", "two swaps"))
        if self.freedom < 2:
            return places
        for _ in range(2 if way == "two swaps" else 1):
            one, other = rng.sample(range(self.freedom), 2)
            if way == "move":
                new.insert(other, new.pop(one))
            else:
                new[one], new[other] = new[other], new[one]
        return tuple(new)

    def value(self, places: Places) -> Value:
        pieces = [self.items[at] for at in places]
        if self.shape:
            return self.shape.of_values(pieces)
        return "".join(pieces) if self._is_text else tuple(pieces)
