"""The `show` key: a legend, and a choice of what pictures draw."""

import re
from dataclasses import dataclass, field

from yaml import MappingNode, Node, SequenceNode

from solver.base.errors import PuzzleError, raise_all, suggest
from solver.language.rulebook import Rulebook
from solver.language.source import Source, is_empty, is_null

SHOW = {
    "legend": "What a value on a board or die, or a named piece, stands for: a name, or `{name, color, symbol}`.",
    "draw": "The state variables, constraint variables, lets and givens to draw, in place of the default choice.",
}
LEGEND = {
    "name": "Its name in the legend.",
    "color": "A colour's name, or `'#rrggbb'`.",
    "symbol": "The text drawn for it; `''` for none.",
}
COLORS = {
    "black": "#23272e",
    "blue": "#8dbcf0",
    "brown": "#c9a37c",
    "cyan": "#93e0e6",
    "gray": "#c3c8cf",
    "green": "#a3d39c",
    "magenta": "#e79ae0",
    "orange": "#f8bd78",
    "pink": "#f9c6d5",
    "purple": "#c4aee8",
    "red": "#f0908a",
    "white": "#ffffff",
    "yellow": "#f7e381",
}
HEX_COLOR = "#[0-9a-fA-F]{6}"


@dataclass(frozen=True)
class Look:
    name: str = ""
    color: str | None = None  # as #rrggbb
    symbol: str | None = None


@dataclass
class Show:
    legend: dict[str, Look] = field(default_factory=dict)  # by the value's spelling, or the piece's name
    draw: list[str] | None = None


def read_show(book: Rulebook) -> Show:
    """The `show` of every layer, merged. Raises all of its mistakes at once."""
    show, errors = Show(), []
    for document in book.documents:
        if "show" in document.sections:
            try:
                errors += _merge(show, book, document.source, document.sections["show"].value)
            except PuzzleError as error:
                errors.append(error)
    raise_all(errors)
    return show


def _merge(show: Show, book: Rulebook, source: Source, node: Node) -> list[PuzzleError]:
    found, errors = source.entries(node, "`show`", SHOW), []
    if is_null(node) and not is_empty(node):
        show.legend, show.draw = {}, None
    if "legend" in found:
        if is_empty(legend := found["legend"].value) and "#" in source.after(legend):
            raise source.error(legend, "the legend is empty", "put a `#` in quotes, or YAML reads a comment")
        for key, entry in source.entries(legend, "`legend`").items():
            try:
                if is_null(entry.value) and not is_empty(entry.value):
                    show.legend.pop(key, None)
                else:
                    show.legend[key] = _look(source, entry.value)
            except PuzzleError as error:
                errors.append(error)
    if "draw" in found:
        names = found["draw"].value
        if is_null(names):
            show.draw = None
        elif isinstance(names, SequenceNode):
            drawable = book.places.keys() - book.queries.keys() - book.parameters.keys()
            show.draw = []
            for item in names.value:
                if (name := source.word(item, "a name to draw")) in drawable:
                    show.draw.append(name)
                elif source is book.documents[-1].source:  # a puzzle may remove what its rulebook draws
                    why = f"there is no variable, let or given `{name}` to draw"
                    errors.append(source.error(item, why, suggest(name, drawable, "names")))
        else:
            errors.append(source.error(names, "`draw` takes a list of names", "write `draw: [board, at]`"))
    return errors


def _look(source: Source, node: Node) -> Look:
    if not isinstance(node, MappingNode):
        return Look(source.word(node, "a name in the legend"))
    found = source.entries(node, "an entry of the legend", LEGEND)
    words = {key: source.word(entry.value, f"`{key}`") for key, entry in found.items()}
    color = words.get("color")
    if color is not None and color not in COLORS and not re.fullmatch(HEX_COLOR, color):
        mend = suggest(color, COLORS) or f"write '#rrggbb' in quotes, or one of: {', '.join(COLORS)}"
        raise source.error(found["color"].value, f"{color!r} is not a colour", mend)
    return Look(words.get("name", ""), color and COLORS.get(color, color), words.get("symbol"))
