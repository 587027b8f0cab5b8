"""What is empty, and the signs that an author may paint with, each as pictures draw it."""

from collections.abc import Collection
from contextlib import suppress

from solver.base.errors import PuzzleError
from solver.core.tree import Constant, walk
from solver.language.data_checks import allowed_signs
from solver.language.parts import Need
from solver.queries.instance import Instance
from solver.tools.studio.editable_boards import EditableBoard, calls_on
from solver.tools.studio.task_context import Message
from solver.values.base import text
from solver.views.svg import svg
from solver.views.svg.palette import Palette

_MOST_BUTTONS = 32  # if there are more signs, the longer ones go in a menu
_MOST_SIGNS = 5000
_USUAL_NAMES = {" ": "space", "#": "wall", "S": "start", "G": "goal"}


def empty_sign(puzzle: Instance, need: Need, board: EditableBoard) -> str:
    """As the rulebook declares it, or else as its rules and the board suggest."""
    if need.empty is not None:
        return need.empty
    if need.blank is not None:
        return "." if "." in need.layout else need.blank
    for call in calls_on(puzzle, board.name):
        fill = dict(zip(reversed(call.keywords), reversed(call.arguments), strict=False)).get("fill")
        if isinstance(fill, Constant) and fill.value in (" ", "."):
            return str(fill.value)
    present = {sign for row in board.cells for sign in row}
    if " " in present:
        return " "
    has_dots = "." in present | (_checked(puzzle, board.name) or _mentioned(puzzle))
    return "0" if not has_dots and ("0" in present or all(map(str.isdigit, present))) else "."


def palette_of(puzzle: Instance, need: Need, board: EditableBoard, empty: str) -> Message:
    """The `signs` that get a button, and `more` for a menu. If the palette `is_open`, the rules may take others."""
    book, show = puzzle.rulebook, puzzle.rulebook.show
    present = {sign for row in board.cells for sign in row}
    checked = _checked(puzzle, board.name)
    offered = _declared(puzzle, need) or checked
    if not offered:
        offered = _mentioned(puzzle) | {key for key in show.legend if key not in book.places}
    # A rulebook may allow spaces only as something to write between cells.
    offered = {sign for sign in [*offered, need.blank or empty] if not sign.isspace() and board.takes(sign)}
    signs = sorted({empty, *present, *offered}, key=lambda sign: (sign != empty, len(sign), sign))[:_MOST_SIGNS]
    buttons = signs
    if len(signs) > _MOST_BUTTONS:
        buttons = [sign for sign in signs if len(sign) == 1 or sign == empty]
    if len(buttons) > _MOST_BUTTONS:
        buttons = [sign for sign in buttons if not sign.isalpha() or sign in present]
    return {
        "signs": _swatches(puzzle, buttons, present, usual=() if book.variables or need.signs else offered),
        "more": [sign for sign in signs if sign not in buttons],
        "is_open": not checked,
        "takes_words": board.takes("10"),
    }


def outside_palette(puzzle: Instance, need: Need, empty: str, cells: int) -> Message:
    """For the clues beside lines of so many `cells`. By default they are counts."""
    offered = _declared(puzzle, need) or set(map(str, range(cells + 1)))
    signs = sorted({empty, *offered}, key=lambda sign: (sign != empty, len(sign), sign))[:_MOST_SIGNS]
    buttons, more = signs[:_MOST_BUTTONS], signs[_MOST_BUTTONS:]
    return {"signs": _swatches(puzzle, buttons, (), usual=()), "more": more, "is_open": True, "takes_words": True}


def _swatches(puzzle: Instance, signs: list[str], present: Collection[str], usual: Collection[str]) -> list[Message]:
    """The `usual` signs are those that the rules may use as a maze does, and they get their usual names."""
    book, show = puzzle.rulebook, puzzle.rulebook.show
    pieces = {look.symbol: look.name or key for key, look in show.legend.items() if key in book.places}
    palette, is_pencil = Palette(show), bool(book.variables)
    palette.learn(present, quiet=is_pencil)  # first, so that they have the colours that they have in the picture
    palette.learn(signs, quiet=is_pencil)

    def swatch(sign: str) -> Message:
        look = palette.look(sign)
        color = look.color or palette.color(sign)
        symbol = look.symbol or ("" if sign in " #" else "·" if sign == "." else sign)
        name = look.name or pieces.get(sign) or (_USUAL_NAMES.get(sign, "") if sign in usual or sign == " " else "")
        return {"sign": sign, "name": name, "symbol": symbol, "color": color, "ink": svg.ink_on(color)}

    return list(map(swatch, signs))


def _declared(puzzle: Instance, need: Need) -> set[str]:
    with suppress(PuzzleError):  # they may depend on data that is half made
        return set(map(text, puzzle.scope.items_of(need.signs))) if need.signs else set()
    return set()


def _checked(puzzle: Instance, name: str) -> set[str]:
    allowed = set[str]()
    for check in puzzle.rulebook.checks.values():
        with suppress(PuzzleError):
            if check.of == name:
                allowed |= allowed_signs(puzzle.scope, check)
    return allowed


def _mentioned(puzzle: Instance) -> set[str]:
    """Rules with no check of their signs still name them, as in `board[at] != '#'`."""
    labels = {move.label for move in puzzle.rulebook.moves.values()}
    nodes = (node for each in puzzle.rulebook.expressions() if each not in labels for node in walk(each.core))
    texts = {node.value for node in nodes if isinstance(node, Constant) and isinstance(node.value, str)}
    return {each for each in texts if len(each) == 1}
