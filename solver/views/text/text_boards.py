"""Boards and what is on them, as text."""

from collections.abc import Iterator, Mapping

from solver.language.layers import SOLID_SIGN
from solver.values.base import Value, text
from solver.values.boards import Board
from solver.values.dice import Die
from solver.values.directions import COMPASS
from solver.values.lattices import Pair
from solver.views.scene.pieces import BLANKS, spelling
from solver.views.scene.scenes import Panel, SceneBuilder
from solver.views.text.text_marks import DIFFERS, columns, draw_marked
from solver.views.text.text_marks import printable as printable

LARGEST_DRAWN = 100  # cells a side
ARROWS = dict(zip(COMPASS, "↑↗→↘↓↙←↖", strict=True))
_SYMBOLS = "@o*%&+=~"


def _on_cell(value: Value) -> str:
    if value is None or isinstance(value, bool):
        return "#" if value else "."
    return text(value.top if isinstance(value, Die) else value)


def is_too_large(board: Board) -> bool:
    return max(board.width, board.height) > LARGEST_DRAWN


def draw(board: Board, marks: Mapping[Pair, str] | None = None) -> str:
    """The board with hexagons staggered, and with `marks` in place of its values."""
    grid, lattice = board.grid, board.grid.lattice
    if is_too_large(board):
        return f"(a board of {grid.width} by {grid.height}, too large to draw)"
    shown = {c: printable((marks or {}).get(c) or _on_cell(board[c])) for c in grid.cells}
    half = max(map(columns, shown.values()), default=1) // 2 + 1
    spots = {}
    for cell, label in shown.items():
        q, r = lattice.to_axial(*cell)
        spot = (r, 2 * q) if lattice.is_square else (2 * r + q, 2 * q) if lattice.flat_top else (r, 2 * q + r)
        spots[spot] = " " * (2 * half - 1 - columns(label)) + label
    left = min((x for _, x in spots), default=0)
    lines: dict[int, str] = {}
    for (y, x), label in sorted(spots.items()):
        line = lines.get(y, "")
        lines[y] = line + " " * ((x - left) * half - columns(line)) + label
    return "\n".join(lines.get(y, "").rstrip() for y in range(min(lines, default=0), max(lines, default=0) + 1))


def draw_over(
    builder: SceneBuilder, panel: Panel, pieces: Mapping[Pair, str], under: Mapping[Pair, str] | None = None
) -> str:
    """The board, then `under`, then its marks, then `pieces`."""
    board, shown = panel.board, dict(under or {})
    if is_too_large(board):
        return draw(board)
    signed = [mark for mark in panel.marks if mark.kind.terminal == "sign"]
    for mark in sorted(signed, key=lambda mark: not mark.kind.replaces_values):
        sign = mark.sign
        hides_value = mark.kind.value == "text" or sign == SOLID_SIGN
        shown |= {cell: sign for cell in mark.cells if hides_value or shown.get(cell, board[cell]) in BLANKS}
        if sign == SOLID_SIGN and builder.show.is_on_paper:
            shown |= {cell: f"{sign}{board[cell]}" for cell in mark.cells if type(board[cell]) is int}
    shown |= pieces
    shown |= {mark.cells[0]: DIFFERS for mark in panel.differences if not mark.kind.is_line}
    if not (panel.marks or any(mark.kind.is_line for mark in panel.differences)):
        return draw(board, shown)
    signs: dict[Pair, str] = {cell: shown.get(cell) or _on_cell(board[cell]) for cell in board.cells}
    symbols = {
        key: look.symbol for key, look in builder.show.legend.items() if builder.show.is_on_paper and look.symbol
    }
    signs = {cell: printable(symbols.get(sign, sign)) for cell, sign in signs.items()}
    return draw_marked(board, signs, panel.marks, panel.differences)


def draw_panel(builder: SceneBuilder, panel: Panel, landmarks: bool = False) -> Iterator[str]:
    """The board with its pieces, then a key to them. A board that is itself state shows its own values."""
    board = panel.board
    marks: dict[Pair, str] = {cell: _on_cell(value) for cell, value in panel.filled.items()}
    key: dict[str, str] = {}
    if panel.name in builder.scope.rulebook.varying or is_too_large(board):
        yield draw_over(builder, panel, marks)
        return
    floor: dict[Pair, str] = {}
    for cell, under in panel.covered.items():
        if not spelling(board[cell]).isalpha() or len(panel.covered) > 1:  # a lone letter still marks the start
            floor[cell] = _on_cell(under)
    taken = {*map(_on_cell, set(board.values)), *builder.symbols.values()}
    spare = (symbol for symbol in _SYMBOLS if symbol not in taken)
    fixed = [piece for piece in panel.landmarks if landmarks and piece.cells]
    for piece in sorted(panel.pieces, key=lambda piece: len(piece.cells) > 1) + fixed:
        if not piece.label and piece.name not in key:
            look = builder.show.legend.get(piece.name)
            key[piece.name] = (look and look.symbol) or builder.symbols.get(piece.name) or next(spare, "?")
            builder.symbols[piece.name] = key[piece.name]  # it keeps its symbol from state to state
    for piece in fixed + sorted(panel.pieces, key=lambda piece: -len(piece.cells)):
        marks |= dict.fromkeys(piece.cells, piece.label or key[piece.name])
    yield draw_over(builder, panel, marks, floor)
    if key:
        yield "(" + ", ".join(f"{printable(symbol)} {name}" for name, symbol in key.items()) + ")"
