"""The table of layers, and the rest of what `show` may say."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from solver.language.expressions.reader import Expression
from solver.language.primitives import (
    INK,
    PAPER,
    WALL,
    Anchor,
    ClueRow,
    Disc,
    Fill,
    Miniature,
    Offset,
    Outline,
    Polygon,
    Primitive,
    Size,
    Sprite,
    Stroke,
    Text,
)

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
SOLID_SIGN = "█"  # in the terminal, it hides any value but a number, and joins up with its neighbours


class LayerKind(NamedTuple):
    """A row of the table. It is all that pictures, the terminal and a published page know of a layer."""

    about: str
    # What each mark is put on. `links` cuts each list of cells into steps, and `paths` keeps it whole.
    # A mark on `points` has the cells that meet there. `shapes` are laid out side by side.
    reads: Literal["cells", "groups", "links", "paths", "edges", "points", "outside", "shapes"]
    # What a value in its dict gives: a colour, also a number of lines, a text, or nothing.
    value: Literal["color", "count", "text", "unused"]
    drawing: tuple[Primitive, ...]
    # For a mark with no colour: `#rrggbb`; `pen`, which is blue if the mark varies and else black; or `palette`.
    color: str = INK
    terminal: Literal["sign", "line", "outline", "clue", "point", "shape", ""] = ""
    sign: str = ""  # in the terminal, for a mark with no text
    signs_by_color: tuple[tuple[str, str], ...] = ()  # exceptions to `sign`
    # Above 0 if a player can draw this layer to fill in a variable. Of two such layers, the page offers the lower.
    play_order: int = 0
    replaces_values: bool = False  # the board draws each mark's text in place of the cell's own value
    hides_values: bool = False  # pictures leave out the values of its cells
    skips_dots: bool = False  # though its values are texts, `.` draws nothing
    is_background: bool = False  # a cell's value is written in an ink that shows on the mark's colour
    is_piece: bool = False  # a group bears its name once, in place of the signs on its cells, and can be dragged
    divides_board: bool = False  # no other regions are inferred, and signs that only name these are not drawn
    is_annotation: bool = False  # it says too little to stand in for the variables that it uses

    @property
    def most_words(self) -> int:
        """How many words of a text it has places for, or 0 if it draws the text whole."""
        return max(
            (part.word + 1 for part in self.drawing if isinstance(part, Text) and part.word is not None), default=0
        )

    @property
    def writes_in_corner(self) -> bool:
        """Whether its text is at the top left of its first cell."""
        return any(isinstance(part, Text) and part.at == _TOP_LEFT for part in self.drawing)

    @property
    def is_line(self) -> bool:
        """Whether its marks run between cells, and do not lie on them."""
        return self.reads in ("links", "paths", "edges")


_LINE = Stroke(30, width=0.12, ink_width=0.09, doubled_width=0.055)
_TOP_LEFT = Anchor("first", on_squares=(-0.44, -0.33), on_hexagons=(-0.3, -0.24))
_CORNER_TEXT = Text(70, Size(0.25, least=8), room=0.85, at=_TOP_LEFT, align="start", halo=1 / 12, smallest_cell=20)
_ARROWHEAD = Polygon(33, ((0.26, 0), (-0.06, 0.17), (0, 0), (-0.06, -0.17)), Anchor("last"))
_DIAGONAL = Polygon(6, ((-0.5, -0.48), (-0.48, -0.5), (0.5, 0.48), (0.48, 0.5)), color=PAPER)
_GRAY = "#7d8794"
# Where each word of a cluster stands, by the number of words.
_CLUSTERS = (
    [(0, 0)],
    [(-0.2, -0.19), (0.2, 0.19)],
    [(-0.25, -0.19), (0.25, -0.19), (0, 0.21)],
    [(0, -0.27), (-0.28, 0), (0.28, 0), (0, 0.27)],
)


def _word(level: int, index: int, offset: Offset, size: float) -> Text:
    """One word of a cell's text, off its centre."""
    at = Anchor("first", offset, offset)
    return Text(level, Size(size), room=size * 1.4, at=at, weight=600, is_symbol=True, word=index)


LAYERS = {
    "shade": LayerKind(
        "The cells to shade.",
        reads="cells",
        value="color",
        drawing=(Fill(2),),
        color=WALL,
        terminal="sign",
        sign="▒",
        signs_by_color=(("", SOLID_SIGN),),
        play_order=2,
        is_background=True,
    ),
    "circles": LayerKind(
        "The cells to put a circle on.",
        reads="cells",
        value="color",
        drawing=(Disc(40, radius=0.4, edge=1 / 26),),
        color=PAPER,
        terminal="sign",
        sign="○",
        signs_by_color=((COLORS["black"], "●"),),
        play_order=3,
        is_background=True,
    ),
    "marks": LayerKind(
        "A dict from cells to what is drawn in them, in place of the board's values.",
        reads="cells",
        value="text",
        drawing=(),
        terminal="sign",
        sign=".",
        play_order=1,
        replaces_values=True,
    ),
    "labels": LayerKind(
        "A dict from cells to small texts in their corners.",
        reads="cells",
        value="text",
        drawing=(_CORNER_TEXT,),
        is_annotation=True,
    ),
    "clusters": LayerKind(
        "A dict from cells to lists of up to four small clues, in place of the board's values.",
        reads="cells",
        value="text",
        drawing=tuple(
            _word(62, index, offset, 0.5 if len(offsets) == 1 else 0.38)._replace(among=len(offsets))
            for offsets in _CLUSTERS
            for index, offset in enumerate(offsets)
        ),
        color=PAPER,
        hides_values=True,
        skips_dots=True,
        is_annotation=True,
    ),
    "halves": LayerKind(
        "A dict from cells to two clues, for below and above a diagonal, in place of the board's values.",
        reads="cells",
        value="text",
        drawing=(Fill(2), _DIAGONAL, _word(61, 0, (-0.21, 0.23), 0.33), _word(61, 1, (0.21, -0.23), 0.33)),
        color=WALL,
        hides_values=True,
        skips_dots=True,
        is_annotation=True,
    ),
    "lines": LayerKind(
        "Lists of cells to join through their centres.",
        reads="links",
        value="count",
        drawing=(_LINE._replace(pale="#b9d3f5"),),
        color="pen",
        terminal="line",
        play_order=5,
    ),
    "thermometers": LayerKind(
        "Lists of cells to join by a wide line, with a bulb on the first.",
        reads="paths",
        value="color",
        drawing=(Stroke(3, 0.3, 0.3, 0.3), Disc(4, radius=0.38)),
        color="#d3d7dd",
        terminal="line",
        is_background=True,
    ),
    "arrows": LayerKind(
        "Lists of cells to join by a thin line, with an arrowhead on the last.",
        reads="paths",
        value="color",
        drawing=(Stroke(32, 0.055, 0.055, 0.055), _ARROWHEAD),
        color=_GRAY,
        terminal="line",
    ),
    "edges": LayerKind(
        "Borders, or pairs of neighbouring cells, to draw a line along or between.",
        reads="edges",
        value="count",
        drawing=(_LINE,),
        color="pen",
        terminal="line",
        play_order=4,
    ),
    "dots": LayerKind(
        "Borders or corners to put a dot on.",
        reads="points",
        value="color",
        drawing=(Disc(65, radius=0.12, edge=1 / 30, at=Anchor("middle")),),
        terminal="point",
        sign="●",
        signs_by_color=((PAPER, "○"),),
    ),
    "badges": LayerKind(
        "A dict from borders, corners or cells to a small text, or to a value that has a shape in the legend.",
        reads="points",
        value="text",
        drawing=(
            Sprite(67, 0.5, Anchor("middle")),
            Text(66, Size(0.34), room=0.6, at=Anchor("middle"), weight=600, halo=1 / 7, yields_to_sprite=True),
        ),
        color="pen",
        terminal="point",
        skips_dots=True,
    ),
    "regions": LayerKind(
        "Groups of cells to draw a heavy line around.",
        reads="groups",
        value="unused",
        drawing=(Outline(10, Size(0, least=2.2)),),
        terminal="outline",
        play_order=7,
        divides_board=True,
    ),
    "cages": LayerKind(
        "Groups of cells to draw a dashed line inside.",
        reads="groups",
        value="text",
        drawing=(Outline(20, Size(0, least=1), inset=0.09, dashes="3 2.5"), _CORNER_TEXT._replace(level=71)),
        terminal="outline",
    ),
    "bodies": LayerKind(
        "Groups of cells to draw as solid pieces.",
        reads="groups",
        value="text",
        drawing=(
            Outline(50, Size(0.36), inset=0.26, rim=Size(1 / 14, most=2.5)),  # the wide line rounds its corners
            Text(50, Size(0.45), room=0.7, at=Anchor("middle"), weight=600, is_symbol=True, spreads=True),
        ),
        color="palette",
        terminal="sign",
        sign="■",
        play_order=6,
        is_piece=True,
    ),
    "outside": LayerKind(
        "Clues beyond the board: a dict from a side to a clue for each of its lines.",
        reads="outside",
        value="text",
        drawing=(ClueRow(90, size=0.48, small_cell_size=0.58),),
        color="pen",
        terminal="clue",
    ),
    "bank": LayerKind(
        "Shapes to draw small, under the board: each a list of cells, or rows as it is drawn.",
        reads="shapes",
        value="color",
        drawing=(Miniature(91),),
        color=WALL,
        terminal="shape",
        is_annotation=True,
    ),
}
GRIDS = ("lines", "fives", "dashes", "dots", "none")
SHAPES = ("circle", "dot", "square", "diamond", "triangle", "pentagon", "star", "cross", "tent", "tree")
SHOW = {
    "legend": "What a value on a board or die, or a piece, stands for: a name, or a map with how it looks.",
    "draw": "The state variables, constraint variables, lets and givens to draw, in place of the default choice.",
    "grid": "What lies between the cells of a board that is drawn as on paper, with no coordinates or tints.",
    "caption": "An expression for the text under a picture, in place of the variables that are not drawn.",
    **{name: kind.about for name, kind in LAYERS.items()},
}
LEGEND = {
    "name": "Its name in the legend.",
    "color": "A colour's name, or `'#rrggbb'`.",
    "symbol": "The text drawn for it; `''` for none.",
    "shape": "The shape that pictures draw for it, in its colour and in place of its symbol: a name, or corners.",
    "sprite": "Rows of pixels that pictures draw for it, in place of its symbol.",
    "colors": "The colour of each digit in the `sprite`, from 0.",
}


class Corners(NamedTuple):
    """A shape given by its corners, in cells from the centre."""

    points: tuple[Offset, ...]


class Pixels(NamedTuple):
    """A sprite. A pixel with no colour is clear."""

    rows: tuple[tuple[str, ...], ...]


Shape = str | Corners | Pixels


@dataclass(frozen=True)
class Look:
    """An entry of the legend."""

    name: str = ""
    color: str | None = None  # as #rrggbb
    symbol: str | None = None
    shape: Shape | None = None


class Layer(NamedTuple):
    """A layer as a file writes it, or the caption."""

    name: str  # a key of `LAYERS`, or `caption`
    expression: Expression
    variables: frozenset[str]  # the state or constraint variables that it depends on
    optional: bool  # it is left out where it fails, since the puzzle's author did not write it

    @property
    def kind(self) -> LayerKind:
        return LAYERS[self.name]


@dataclass
class Show:
    legend: dict[str, Look] = field(default_factory=dict)  # by the value's spelling, or the piece's name
    draw: list[str] | None = None
    grid: str | None = None
    layers: dict[str, Layer] = field(default_factory=dict)
    caption: Layer | None = None

    @property
    def is_on_paper(self) -> bool:
        """Whether boards are drawn with no coordinates or tints."""
        return self.grid is not None or any(layer.kind.reads == "outside" for layer in self.layers.values())

    @property
    def names(self) -> frozenset[str]:
        """The names that its expressions mention."""
        layers = filter(None, [*self.layers.values(), self.caption])
        return frozenset[str]().union(*(layer.expression.names for layer in layers))
