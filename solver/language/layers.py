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
    Outline,
    Primitive,
    Size,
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
SOLID_SIGN = "█"  # in the terminal, it hides a cell's value and joins up with its neighbours


class LayerKind(NamedTuple):
    """A row of the table. It is all that pictures, the terminal and a published page know of a layer."""

    about: str
    # What each mark is put on. `links` cuts each list of cells into steps, and `paths` keeps it whole.
    reads: Literal["cells", "groups", "links", "paths", "edges", "outside"]
    # What a value in its dict gives: a colour, also a number of lines, a text, or nothing.
    value: Literal["color", "count", "text", "unused"]
    drawing: tuple[Primitive, ...]
    # For a mark with no colour: `#rrggbb`; `pen`, which is blue if the mark varies and else black; or `palette`.
    color: str = INK
    terminal: Literal["sign", "line", "outline", "clue", ""] = ""
    sign: str = ""  # in the terminal, for a mark with no text
    signs_by_color: tuple[tuple[str, str], ...] = ()  # exceptions to `sign`
    # Above 0 if a player can draw this layer to fill in a variable. Of two such layers, the page offers the lower.
    play_order: int = 0
    replaces_values: bool = False  # the board draws each mark's text in place of the cell's own value
    is_background: bool = False  # a cell's value is written in an ink that shows on the mark's colour
    is_piece: bool = False  # a group bears its name once, in place of the signs on its cells, and can be dragged
    divides_board: bool = False  # no other regions are inferred, and signs that only name these are not drawn
    is_annotation: bool = False  # it says too little to stand in for the variables that it uses

    @property
    def is_line(self) -> bool:
        """Whether its marks run between cells, and do not lie on them."""
        return self.reads in ("links", "paths", "edges")


_LINE = Stroke(30, width=0.12, ink_width=0.09, doubled_width=0.055)
_TOP_LEFT = Anchor("first", on_squares=(-0.44, -0.33), on_hexagons=(-0.3, -0.24))
_CORNER_TEXT = Text(70, Size(0.25, least=8), room=0.85, at=_TOP_LEFT, align="start", halo=1 / 12, smallest_cell=20)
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
    "lines": LayerKind(
        "Lists of cells to join through their centres.",
        reads="links",
        value="count",
        drawing=(_LINE._replace(pale="#b9d3f5"),),
        color="pen",
        terminal="line",
        play_order=5,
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
    "regions": LayerKind(
        "Groups of cells to draw a heavy line around.",
        reads="groups",
        value="unused",
        drawing=(Outline(10, Size(0, least=2.2)),),
        terminal="outline",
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
            Text(50, Size(0.45), room=0.7, at=Anchor("middle"), weight=600, is_symbol=True),
        ),
        color="palette",
        terminal="sign",
        sign="■",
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
}
GRIDS = ("lines", "fives", "dashes", "dots", "none")
SHAPES = ("circle", "dot", "square", "diamond", "triangle", "pentagon", "star", "cross", "tent", "tree")
SHOW = {
    "legend": "What a value on a board or die, or a piece, stands for: a name, or `{name, color, symbol, shape}`.",
    "draw": "The state variables, constraint variables, lets and givens to draw, in place of the default choice.",
    "grid": "What lies between the cells of a board that is drawn as on paper, with no coordinates or tints.",
    "caption": "An expression for the text under a picture, in place of the variables that are not drawn.",
    **{name: kind.about for name, kind in LAYERS.items()},
}
LEGEND = {
    "name": "Its name in the legend.",
    "color": "A colour's name, or `'#rrggbb'`.",
    "symbol": "The text drawn for it; `''` for none.",
    "shape": "The shape that pictures draw for it, in its colour and in place of its symbol.",
}


@dataclass(frozen=True)
class Look:
    """An entry of the legend."""

    name: str = ""
    color: str | None = None  # as #rrggbb
    symbol: str | None = None
    shape: str | None = None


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
