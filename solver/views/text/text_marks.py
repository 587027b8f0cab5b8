"""A board with marks, as text. Cells move apart where lines run between them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from unicodedata import east_asian_width

from solver.language.layers import SOLID_SIGN
from solver.values.boards import Board
from solver.values.lattices import Pair
from solver.values.strokes import JUNCTIONS
from solver.views.scene.marks import Mark

_WAYS = {(0, -1): "N", (1, 0): "E", (0, 1): "S", (-1, 0): "W"}
_ACROSS, _DOWN = " ─═≡≣", " │║34"  # by the number of lines
DIFFERS = "?"


def printable(words: str) -> str:
    """Text that cannot move a terminal's cursor."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in words)


def columns(words: str) -> int:
    """The width of the text in a terminal."""
    return len(words) if words.isascii() else sum(2 if east_asian_width(c) in "WF" else 1 for c in words)


def _sign(number: int) -> int:
    return max(-1, min(number, 1))


class _TextCanvas:
    """A grid of characters to draw on. Places are (column, line) in the terminal."""

    def __init__(self, board: Board, widest: int, is_spread: bool) -> None:
        self.lattice = lattice = board.grid.lattice
        self.signs: dict[Pair, str] = {}
        self.strokes: dict[Pair, set[str]] = {}
        half = widest // 2 + 1
        if not is_spread:
            self.scale = (widest + 1 if lattice.is_square else half), 1
        else:
            self.scale = (2 * max(half, 2) if lattice.is_square else half + half % 2), 2

    def place(self, cell: Pair) -> Pair:
        q, r = self.lattice.to_axial(*cell)
        x, y = (q, r) if self.lattice.is_square else (2 * q, 2 * r + q) if self.lattice.flat_top else (2 * q + r, r)
        return x * self.scale[0], y * self.scale[1]

    def write(self, x: int, y: int, words: str) -> None:
        """Centred on the place, or a little to its left."""
        x -= columns(words) // 2
        for sign in words:
            self.signs |= {(x, y): sign} | ({(x + 1, y): ""} if columns(sign) > 1 else {})
            x += columns(sign)

    def segment(self, start: Pair, end: Pair, times: int) -> None:
        (x, y), (u, v) = start, end
        dx, dy = _sign(u - x), _sign(v - y)
        if dx and dy:
            middle, slant = ((x + u) // 2, (y + v) // 2), "╲" if dx == dy else "╱"
            self.signs[middle] = slant if self.signs.get(middle, slant) == slant else "╳"
            return
        for step in range(1, abs(u - x) + abs(v - y)):
            self.signs[x + step * dx, y + step * dy] = (_ACROSS if dx else _DOWN)[times]
        self.strokes.setdefault(start, set()).add(_WAYS[dx, dy])
        self.strokes.setdefault(end, set()).add(_WAYS[-dx, -dy])

    def middle(self, cells: Sequence[Pair]) -> Pair:
        xs, ys = zip(*map(self.place, cells), strict=True)
        return sum(xs) // len(xs), sum(ys) // len(ys)

    def edge(self, cells: Sequence[Pair], times: int) -> None:
        ((x, y), (u, v)), (mx, my) = map(self.place, cells), self.middle(cells)
        if self.lattice.is_square:
            dx, dy = (self.scale[0] // 2, 0) if x == u else (0, 1)
            self.segment((mx - dx, my - dy), (mx + dx, my + dy), times)
        else:
            self.write(mx, my, "│" if y == v else "───" if x == u else "╱" if (u > x) == (v > y) else "╲")

    def frame(self, cells: Iterable[Pair]) -> None:
        """Draws a box to part the cells from the clues around them, which would otherwise pass for more cells."""
        xs, ys = zip(*map(self.place, cells), strict=True)
        reach = self.scale[0] // 2 + 1
        left, right, top, bottom = min(xs) - reach, max(xs) + reach, min(ys) - 1, max(ys) + 1
        for start, end in pairwise([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]):
            self.segment(start, end, 1)

    def clue(self, mark: Mark, is_framed: bool) -> None:
        (x, y), (u, v) = map(self.place, mark.cells)
        items, dx, dy = printable(mark.text).split(), _sign(u - x), _sign(v - y)
        if dy:
            first_step = 1 if is_framed and self.scale[1] == 1 else 0  # the frame takes the first line
            for step, item in enumerate(items if dy > 0 else reversed(items), first_step):
                self.write(u + step * (u - x), v + step * (v - y if dx else dy), item)
        else:
            width, near = columns(" ".join(items)), x + dx * (self.scale[0] // 2 + 3) if is_framed else u
            self.write((near if dx > 0 else near - width + 1) + width // 2, v, " ".join(items))

    def text(self) -> str:
        left, lines = min(x for x, _ in self.signs), dict[int, dict[int, str]]()
        for (x, y), sign in self.signs.items():
            lines.setdefault(y, {})[x] = sign
        rows = (lines.get(y, {}) for y in range(min(lines), max(lines) + 1))
        return "\n".join(
            "".join(row.get(x, " ") for x in range(left, max(row, default=0) + 1)).rstrip() for row in rows
        )


def _outlines(board: Board, marks: Iterable[Mark]) -> Iterator[tuple[Pair, Pair]]:
    for mark in marks:
        inside = set(mark.cells)
        yield from ((cell, near) for cell in inside for near in board.grid.lattice.around(*cell) if near not in inside)


def draw_marked(
    board: Board, shown: Mapping[Pair, str], marks: Sequence[Mark], differences: Sequence[Mark] = ()
) -> str:
    """`shown` is what each cell holds. Labels and colours are left out."""
    strokes = [mark for mark in marks if mark.kind.terminal == "line"]
    edges = [(mark.cells, mark.times) for mark in strokes if mark.kind.reads == "edges"]
    edges += ((cells, 1) for cells in _outlines(board, (mark for mark in marks if mark.kind.terminal == "outline")))
    lines = [(step, mark.times) for mark in strokes if mark.kind.reads != "edges" for step in pairwise(mark.cells)]
    clues = [mark for mark in marks if mark.kind.terminal == "clue"]
    differing_lines = [mark for mark in differences if mark.kind.is_line]
    points = [mark for mark in marks if mark.kind.terminal == "point"]
    has_edges = bool(edges) or any(mark.kind.reads == "edges" for mark in differing_lines)
    is_spread = has_edges or bool(lines or differing_lines or points)
    stacked = (item for mark in clues if mark.cells[0][1] != mark.cells[1][1] for item in printable(mark.text).split())
    canvas = _TextCanvas(board, max(map(columns, [".", *shown.values(), *stacked])), is_spread)
    if has_edges and board.grid.lattice.is_square:
        for x, y in map(canvas.place, shown):
            canvas.signs |= {(x + dx * canvas.scale[0] // 2, y + dy): "·" for dx in (-1, 1) for dy in (-1, 1)}
    if is_framed := bool(clues) and board.grid.lattice.is_square and board.grid.members is None and not has_edges:
        canvas.frame(shown)
    for cells, times in edges:
        canvas.edge(cells, times)
    for (cell, other), times in lines:
        start, end = canvas.place(cell), canvas.place(other)
        if start[0] == end[0] or start[1] == end[1] or other in board.around(cell):
            canvas.segment(start, end, times)
    canvas.signs |= {place: JUNCTIONS[frozenset(ways)] for place, ways in canvas.strokes.items()}
    for cell, words in shown.items():
        x, y = place = canvas.place(cell)
        if words.startswith(SOLID_SIGN) and board.grid.lattice.is_square:  # shaded cells join up
            width = canvas.scale[0] - 1 if is_spread else canvas.scale[0]
            canvas.write(x, y, words[1:].center(width, SOLID_SIGN))
        elif words not in (".", " ") or not is_spread:
            canvas.write(x, y, words)
        elif place not in canvas.signs:
            canvas.write(x, y, " " if has_edges and board.grid.lattice.is_square else "·")
    for mark in clues:
        canvas.clue(mark, is_framed)
    for mark in points:
        canvas.write(*canvas.middle(mark.cells), printable(mark.sign))
    for mark in differing_lines:
        canvas.write(*canvas.middle(mark.cells), DIFFERS)
    bank = _TextCanvas(board, 1, is_spread=False)
    for cell in (cell for mark in marks if mark.kind.terminal == "shape" for cell in mark.cells):
        bank.write(*bank.place(cell), "■")
    return "\n\n".join(each.text() for each in (canvas, bank) if each.signs)
