"""Mazes with thin walls, as people draw them in text: with corners (`+--+` or box-drawing), or with underscores."""

from collections.abc import Iterable
from functools import lru_cache
from math import gcd

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, ticking
from solver.values.base import Dict, Value, brief
from solver.values.boards import Board, square
from solver.values.directions import EAST, NORTH, SOUTH, WEST
from solver.values.grids import CELL_BYTES
from solver.values.lattices import Pair
from solver.values.rows import read_rows
from solver.values.strokes import STROKES

_ACROSS, _DOWN = ({sign for sign, ways in STROKES.items() if ways == straight} for straight in ("EW", "NS"))
_CORNERS = {"+", "·", *STROKES} - _ACROSS - _DOWN
_OTHER_CORNERS = "o*."  # where the drawing starts with one
_LONGEST_GUESS = 5  # signs from one corner to the next, where not every corner is marked


def _fault(why: str, x: int, y: int, mend: str | None = None) -> PuzzleError:
    return PuzzleError(f"in line {y + 1} and column {x + 1} of the maze, {why}", mend=mend)


class _Drawing:
    """`north` and `west` are the cells with a wall on that side, among them those just beyond the last."""

    def __init__(self, rows: list[str]) -> None:
        self.margin = min(len(row) - len(row.lstrip()) for row in rows if row.strip())
        width = max(map(len, rows))
        reserve(width * len(rows) * CELL_BYTES, "a maze")
        self.lines = [row.ljust(width) for row in rows]
        self.signs: list[tuple[str, ...]] = []
        self.north: set[Pair] = set()
        self.west: set[Pair] = set()

    def places(self, signs: set[str]) -> list[Pair]:
        return [(x, y) for y, line in enumerate(ticking(self.lines)) for x, sign in enumerate(line) if sign in signs]

    def columns(self, marked: list[Pair]) -> range:
        """The columns where walls may run down: evenly spaced, as far apart as includes all the marked places."""
        first, last = self.margin, len(self.lines[0]) - 1
        if (pitch := gcd(last - first, *(x - first for x, _ in marked))) < 2:
            usual = max(range(2, 9), key=lambda n: sum((x - first) % n == 0 for x, _ in marked) * (n + 8))
            longest = next(y for y, line in enumerate(self.lines) if line[-1] != " ")
            x, y = next(((x, y) for x, y in marked if (x - first) % usual), (last, longest))
            raise _fault(f"{self.lines[y][x]!r} is out of line with the walls", x, y, "give all cells one width")
        return range(first, last + 1, pitch)

    def sign(self, inside: Iterable[str], x: int, y: int) -> str:
        words = " ".join(inside).split()
        if len(words) > 1:
            raise _fault(f"one cell holds {brief(' '.join(words))}", x, y, "write one sign or word in a cell")
        if words and (_CORNERS | _ACROSS | _DOWN).intersection(words[0]) and not words[0][1:].isdecimal():
            raise _fault(f"{words[0]!r} is inside a cell", x, y, "give all cells one width and one height")
        return words[0] if words else "."

    def is_wall(self, part: str, walls: set[str], gaps: str, x: int, y: int) -> bool:
        if not part.strip(gaps):
            return False
        if set(part.strip()) <= walls and part.index(part.strip()) * 2 + len(part.strip()) == len(part):
            return True
        mend = "draw the whole wall or none of it, and put signs such as S inside the cells"
        raise _fault(f"{part!r} is neither a wall nor a gap", x, y, mend)

    def read_corners(self) -> None:
        lines = self.lines
        if (corner := lines[0][self.margin]) in _OTHER_CORNERS:
            lines[:] = [line.replace(corner, "+") if line[self.margin] == corner else line for line in lines]
        corners = self.places(_CORNERS - {"·"}) + [(x, y) for x, y in self.places({"·"}) if y == 0 or x == self.margin]
        xs = self.columns(corners)
        is_marked = len(corners) == len(xs) * len({y for _, y in corners}) and "+" in lines[0]
        if not is_marked or len(xs) == 2:
            xs = self.columns(corners + self.places(_DOWN))
        if xs.step > _LONGEST_GUESS and not (is_marked and len(xs) > 2):
            raise _fault("the width of a cell is not clear", self.margin, 0, "mark every corner with `+`")
        level = {y for _, y in corners} | {y for y, line in enumerate(lines) if line[self.margin + 1] in _ACROSS}
        ys = range(0, len(lines), gcd(len(lines) - 1, *level))
        if ys.step == 1 and any("+" in line for line in lines):
            y = next((y for y in sorted(level) if y % 2), len(lines) - 1)
            raise _fault("a line of the maze is missing or extra", self.margin, y, "give all cells one height")
        for row, y in enumerate(ticking(ys)):
            for column, x in enumerate(xs):
                if lines[y][x] not in STROKES and lines[y][x] not in "+· ":
                    raise _fault(f"{lines[y][x]!r} stands on a corner", x, y, "put signs inside the cells")
                if x != xs[-1] and self.is_wall(lines[y][x + 1 : x + xs.step], _ACROSS, " .", x + 1, y):
                    self.north.add((column, row))
                if y != ys[-1] and self.goes_down(x, y, ys.step):
                    self.west.add((column, row))
            if y != ys[-1]:
                inner = lines[y + 1 : y + ys.step]
                cells = ((x, [line[x + 1 : x + xs.step] for line in inner]) for x in xs[:-1])
                self.signs.append(tuple(self.sign(inside, x + 1, y + 1) for x, inside in cells))

    def goes_down(self, x: int, y: int, height: int) -> bool:
        if height == 1:  # there is no line between the corners, so their own strokes tell
            return "S" in STROKES.get(self.lines[y][x], "") or "N" in STROKES.get(self.lines[y + 1][x], "")
        return self.is_wall("".join(line[x] for line in self.lines[y + 1 : y + height]), _DOWN, " :", x, y + 1)

    def read_underscores(self) -> None:
        """A cell shares its line with the wall below it, and the first line is only the top wall."""
        lines, top = self.lines, self.lines[0]
        if top.startswith("_ _", self.margin):  # its first space was trimmed
            top = lines[0] = (" " + top)[: len(top)]
        breaks = [(x, 0) for x in range(1, len(top) - 1) if top[x - 1] == top[x + 1] == "_" != top[x]]
        xs = self.columns(self.places(_DOWN) + breaks)
        if xs.step > _LONGEST_GUESS:
            raise _fault("the width of a cell is not clear", self.margin, 0, "write the top wall as ` _ _ _`")
        for y, line in enumerate(ticking(lines)):
            parts = [line[x + 1 : x + xs.step] for x in xs[:-1]]
            for column, (x, part) in enumerate(zip(xs, parts, strict=False)):
                is_hidden = y == len(lines) - 1 and " " not in part  # by a sign, in the outer wall
                floor = "".join(sign for sign in part if sign in "_ ")
                if self.is_wall(floor, {"_"}, " ", x + 1, y) or is_hidden:
                    self.north.add((column, y))
            if y:
                self.west |= {(n, y - 1) for n, x in enumerate(xs) if self.is_wall(line[x], _DOWN, " _.", x, y)}
                cells = zip(xs, parts, strict=False)
                self.signs.append(tuple(self.sign([part.replace("_", " ")], x + 1, y) for x, part in cells))


@lru_cache(maxsize=4)
def _read(*rows: str) -> tuple[Board, Dict]:
    for y, row in enumerate(rows):
        if "\t" in row:
            raise _fault("there is a tab, whose width is not known", row.index("\t"), y, "write spaces")
    top = set(rows[0]) if len(rows) > 1 else set()
    has_underscores = "_" in top and top <= set("_ .,")
    if not (has_underscores or (top & _ACROSS and (top & _CORNERS or rows[0].lstrip()[0] in _OTHER_CORNERS))):
        mend = "for walls that fill a cell, such as `#`, use `square`"
        raise PuzzleError("a maze starts with its top wall, drawn as `+--+--+`, `┌──┬──┐` or ` _ _`", mend=mend)
    drawing = _Drawing(list(rows))
    if has_underscores:
        drawing.read_underscores()
    else:
        drawing.read_corners()
    board, north, west = square(drawing.signs), drawing.north, drawing.west
    walls = Dict()
    for cell in ticking(board.cells):
        x, y = cell
        sides = {NORTH: cell in north, EAST: (x + 1, y) in west, SOUTH: (x, y + 1) in north, WEST: cell in west}
        walls[cell] = tuple(side for side, is_walled in sides.items() if is_walled)
    return board, walls


def _lines(drawing: Value) -> list[str]:
    rows = read_rows(drawing)
    if not all(isinstance(row, str) for row in rows):
        raise PuzzleError(f"a maze is drawn in lines of text, not {brief(drawing)}")
    return [str(row).replace("\xa0", " ").rstrip() for row in rows]


def maze(rows: Value) -> Board:
    return _read(*_lines(rows))[0]


def maze_walls(rows: Value) -> Dict:
    return _read(*_lines(rows))[1]
