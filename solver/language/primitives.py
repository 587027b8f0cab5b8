"""The primitives that a layer's drawing is made of. They are plain data, which a published page gets as JSON.

`views/svg/draw_marks.py` and `targets/page/player/primitives.js` each draw them, and a test holds the two equal.
Measures are in cells. A mark's points are the centres of its cells, or the two ends of its edge.
"""

from typing import Literal, NamedTuple

INK, PAPER, PEN, WALL = "#1f2630", "#ffffff", "#1d5fc2", "#454d5a"
# A primitive's `level` stacks it over those of lower levels, and among what a board draws for itself.
CELL_LEVEL, GRID_LEVEL, VALUE_LEVEL, PIECE_LEVEL = 0, 5, 60, 80
BANK_SCALE = 0.4
Offset = tuple[float, float]


class Size(NamedTuple):
    """A length in cells, which is then kept between `least` and `most` pixels."""

    cells: float
    least: float = 0
    most: float = 1000


class Anchor(NamedTuple):
    """One of a mark's points, or their middle, moved by an offset that depends on the shape of the cells."""

    point: Literal["first", "middle", "last"] = "first"
    on_squares: Offset = (0, 0)
    on_hexagons: Offset = (0, 0)


class Fill(NamedTuple):
    """The mark's cells, in its colour."""

    level: int


class Outline(NamedTuple):
    """A line around the mark's cells. With a `rim`, it is a solid shape with a dark edge."""

    level: int
    width: Size
    inset: float = 0
    dashes: str = ""  # in pixels, as SVG writes them
    rim: Size | None = None


class Stroke(NamedTuple):
    """A line through the mark's points, or several side by side."""

    level: int
    width: float
    ink_width: float  # if it is black
    doubled_width: float  # on a board where any line is doubled
    pale: str = ""  # the colour that stands in for `PEN` where a solution's values are written over the line


class Disc(NamedTuple):
    level: int
    radius: float
    edge: float = 0  # the width of a dark line around it
    at: Anchor = Anchor()


class Polygon(NamedTuple):
    """Its corners are given for a mark that points east. It turns to follow the mark's last step."""

    level: int
    corners: tuple[Offset, ...]
    at: Anchor = Anchor()
    color: str = ""  # in place of the mark's


class Sprite(NamedTuple):
    """The shape or the pixels that the legend gives the mark's text."""

    level: int
    scale: float
    at: Anchor = Anchor()


class Text(NamedTuple):
    """The mark's text, made smaller if it is wider than `room`."""

    level: int
    size: Size
    room: float
    at: Anchor = Anchor()
    align: Literal["start", "middle", "end"] = "middle"
    weight: int = 400
    halo: float = 0
    smallest_cell: int = 12  # pixels; it is left out of smaller ones
    is_symbol: bool = False  # it is spelled as the legend says, in an ink that shows on the mark's colour
    word: int | None = None  # the index of the only word to draw; `.` is none
    among: int | None = None  # it is drawn only for a text of this many words
    yields_to_sprite: bool = False  # it is left out if the legend gives the text a shape
    spreads: bool = False  # on a rectangle of squares, it has the room of the other columns too


class ClueRow(NamedTuple):
    """The mark's words in a row, which leads away from its first cell. The picture grows to hold them."""

    level: int
    size: float
    small_cell_size: float  # on cells of up to 30 pixels


class Miniature(NamedTuple):
    """The mark's cells at `BANK_SCALE`, under the board and its clues. The picture grows to hold them."""

    level: int


Primitive = Miniature | Fill | Outline | Stroke | Disc | Polygon | Sprite | Text | ClueRow
