"""The signs that an author may paint with, each as pictures draw it."""

from collections import Counter
from contextlib import suppress

from solver.base.errors import PuzzleError
from solver.core.tree import Constant, walk
from solver.language.data_checks import allowed_signs
from solver.queries.instance import Instance
from solver.tools.studio.editable_boards import EditableBoard
from solver.tools.studio.task_context import Message
from solver.views.scene.pieces import BLANKS
from solver.views.svg import svg
from solver.views.svg.palette import Palette

_MOST_SIGNS = 40
_USUAL_NAMES = {" ": "space", "#": "wall", "S": "start", "G": "goal"}


def palette_of(puzzle: Instance, board: EditableBoard) -> Message:
    """The signs on the board, in the legend, and in the rules' `checks`. The `blank` fills new cells."""
    book, show = puzzle.rulebook, puzzle.rulebook.show
    counts = Counter(sign for row in board.cells for sign in row)
    allowed = set[str]()
    for check in book.checks.values():
        with suppress(PuzzleError):
            if check.of == board.name:
                allowed |= allowed_signs(puzzle.scope, check)
    legend = [key for key in show.legend if key not in book.places]
    pieces = {look.symbol: look.name or key for key, look in show.legend.items() if key in book.places}
    has_blank = any(sign in BLANKS or sign.isdigit() for sign in counts)
    if not allowed:
        allowed = _mentioned(puzzle) if has_blank else _mentioned(puzzle) | {"."}
    extra = sorted(allowed, key=lambda sign: (len(sign), sign))
    # A rulebook may allow spaces only as something to write between cells.
    extra = [sign for sign in extra if sign != " " or "." not in counts or "." in legend]
    offered = [sign for sign in dict.fromkeys([*counts, *legend, *extra]) if sign in counts or board.takes(sign)]
    signs = sorted(offered[: max(_MOST_SIGNS, len(counts))], key=lambda sign: (sign not in ". ", len(sign), sign))
    palette = Palette(show)
    palette.learn(counts)  # first, so that they have the colours that they have in the picture
    palette.learn(signs)

    def swatch(sign: str) -> Message:
        look = palette.look(sign)
        color = look.color or palette.color(sign)
        symbol = look.symbol or ("" if sign in " #" else "·" if sign == "." else sign)
        name = look.name or pieces.get(sign) or _USUAL_NAMES.get(sign, "")
        return {"sign": sign, "name": name, "symbol": symbol, "color": color, "ink": svg.ink_on(color)}

    blank = max(counts, key=lambda sign: (sign in (" ", ".", "0", "null"), counts[sign]))
    return {"signs": list(map(swatch, signs)), "blank": blank}


def _mentioned(puzzle: Instance) -> set[str]:
    """Rules with no check of their signs still name them, as in `board[at] != '#'`."""
    labels = {move.label for move in puzzle.rulebook.moves.values()}
    nodes = (node for each in puzzle.rulebook.expressions() if each not in labels for node in walk(each.core))
    texts = {node.value for node in nodes if isinstance(node, Constant) and isinstance(node.value, str)}
    return {text for text in texts if len(text) == 1}
