"""Folding six squares into a cube."""

from collections.abc import Callable
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, ticking
from solver.values.base import Value, brief
from solver.values.directions import EAST, FACES, NORTH, TOP, Direction
from solver.values.rows import read_rows


class BadNet(PuzzleError):
    """The rows are readable, but their shape does not fold."""


class Square(NamedTuple):
    """One square of a folded net: the face it became, and where the page's up and right point there."""

    label: Value
    face: Direction
    up: Direction
    right: Direction

    def arrow(self) -> Direction:
        arrows = {"^": self.up, "v": self.up.opposite, ">": self.right, "<": self.right.opposite}
        if not isinstance(self.label, str) or self.label not in arrows:
            raise PuzzleError(f"the net has a bad character, {brief(self.label)}", mend="the arrows are ^ v < >")
        return arrows[self.label]

    def beside(self, dx: int, dy: int, label: Value) -> "Square":
        # Across a fold, the way we were heading becomes the face, and then we head away from the old face.
        ahead = self.face.opposite
        if dx:
            return Square(label, self.right if dx > 0 else -self.right, self.up, ahead if dx > 0 else self.face)
        return Square(label, self.up if dy < 0 else -self.up, ahead if dy < 0 else self.face, self.right)


def fold_net(net: Value, empty: Value, read: Callable[[Square], Value]) -> list[Value]:
    """What is `read` on each face. The first square is the top, up the page is north, and the print faces outwards."""
    is_trimmed = empty == " " and isinstance(net, str)  # a text block loses its trailing blanks
    rows = padded_net(net, empty) if is_trimmed else read_rows(net)
    if not rows or not rows[0]:
        raise BadNet("the net is empty")
    if len({len(row) for row in rows}) > 1:
        raise PuzzleError("the net is ragged: its rows differ in length", mend=f"pad them with {brief(empty)}")
    labels = {(x, y): label for y, row in enumerate(rows) for x, label in enumerate(ticking(row)) if label != empty}
    if len(labels) != 6:
        raise BadNet(f"a net has six cells, and this has {len(labels)}", mend=f"only {brief(empty)} is no cell")
    first = next(iter(labels))
    folded = {first: Square(labels[first], TOP, NORTH, EAST)}
    waiting = [first]
    for x, y in waiting:
        for dx, dy in ((0, -1), (0, 1), (1, 0), (-1, 0)):
            if (cell := (x + dx, y + dy)) in labels:
                square = folded[x, y].beside(dx, dy, labels[cell])
                if cell not in folded:
                    waiting.append(cell)
                if folded.setdefault(cell, square) != square:
                    raise BadNet("the net folds inconsistently: four of its cells meet at one corner")
    if len(folded) < 6:
        raise BadNet("the net is disconnected: its cells must be joined by their sides")
    faces: dict[Direction, Value] = {}
    for cell, square in folded.items():
        if square.face in faces:
            raise BadNet(f"the net overlaps: the cell at {cell} folds onto the same face as another")
        faces[square.face] = read(square)
    return [faces[face] for face in FACES]


def padded_net(net: Value, empty: Value) -> list[tuple[Value, ...]]:
    rows = read_rows(net)
    width = max(map(len, rows), default=0)
    reserve(8 * width * len(rows), "a net")
    return [(*row, *[empty] * (width - len(row))) for row in ticking(rows)]
