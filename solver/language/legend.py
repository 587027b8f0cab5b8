"""Reading an entry of the legend: a value's name, colour, symbol and shape."""

import re

from yaml import MappingNode, Node, SequenceNode

from solver.base.errors import suggest
from solver.language.data import read_given
from solver.language.layers import COLORS, HEX_COLOR, LEGEND, SHAPES, Corners, Look, Pixels, Shape
from solver.language.yaml.source import Entry, Source
from solver.values.base import is_pair, text
from solver.values.rows import read_rows

_MOST_CORNERS = 100
_LARGEST_SPRITE = 32  # pixels a side


def read_look(source: Source, node: Node) -> Look:
    if not isinstance(node, MappingNode):
        return Look(source.word(node, "a name in the legend"))
    found = source.entries(node, "an entry of the legend", LEGEND)
    name, symbol = (source.word(found[key].value, f"`{key}`") if key in found else None for key in ("name", "symbol"))
    color = _color(source, found["color"].value) if "color" in found else None
    if ("sprite" in found) != ("colors" in found):
        raise source.error(node, "a `sprite` and its `colors` go together")
    if "sprite" in found and "shape" in found:
        raise source.error(found["sprite"].key, "an entry takes either `shape` or `sprite`")
    shape = _shape(source, found["shape"]) if "shape" in found else None
    if "sprite" in found:
        shape = _sprite(source, found["sprite"], found["colors"].value)
    return Look(name or "", color, symbol, shape)


def _color(source: Source, node: Node) -> str:
    color = source.word(node, "`color`")
    if color not in COLORS and not re.fullmatch(HEX_COLOR, color):
        mend = suggest(color, COLORS) or f"write '#rrggbb' in quotes, or one of: {', '.join(COLORS)}"
        raise source.error(node, f"{color!r} is not a colour", mend)
    return COLORS.get(color, color)


def _shape(source: Source, entry: Entry) -> Shape:
    if not isinstance(entry.value, SequenceNode):
        return source.word(entry.value, "a shape", SHAPES)
    corners = read_given(source, "shape", "list", *entry).value
    if not (
        3 <= len(corners) <= _MOST_CORNERS and all(is_pair(at) and 0 <= min(at) <= max(at) <= 100 for at in corners)
    ):
        mend = "a cell goes from [0, 0] at its top left to [100, 100]"
        raise source.error(entry.value, f"a polygon is a list of 3 to {_MOST_CORNERS} corners in its cell", mend)
    return Corners(tuple((x / 100 - 0.5, y / 100 - 0.5) for x, y in corners))


def _sprite(source: Source, entry: Entry, colors: Node) -> Pixels:
    if not isinstance(colors, SequenceNode):
        raise source.error(colors, "`colors` takes a list", "write `colors: [black, orange]`")
    meaning = {".": "", **{str(digit): _color(source, each) for digit, each in enumerate(colors.value)}}
    written = read_given(source, "sprite", "rows", *entry).value
    rows = [list(map(text, row)) for row in read_rows(written or ())]
    widths = set(map(len, rows))
    if len(widths) != 1 or not 0 < widths.pop() <= _LARGEST_SPRITE or len(rows) > _LARGEST_SPRITE:
        raise source.error(entry.value, f"a sprite is rows of one length, of up to {_LARGEST_SPRITE} pixels a side")
    if stray := next((sign for row in rows for sign in row if sign not in meaning), None):
        mend = "write `.` for a clear pixel, or the place of its colour in `colors`, from 0"
        raise source.error(entry.value, f"the sprite has no colour for {stray!r}", mend)
    return Pixels(tuple(tuple(meaning[sign] for sign in row) for row in rows))
