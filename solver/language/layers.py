"""The table of layers, and the rest of what `show` may say."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solver.language.expressions.reader import Expression

LAYERS = {
    "shade": "The cells to shade.",
    "circles": "The cells to put a circle on.",
    "marks": "A dict from cells to what is drawn in them, in place of the board's values.",
    "labels": "A dict from cells to small texts in their corners.",
    "lines": "Lists of cells to join through their centres.",
    "edges": "Borders, or pairs of neighbouring cells, to draw a line along or between.",
    "regions": "Groups of cells to draw a heavy line around.",
    "cages": "Groups of cells to draw a dashed line inside.",
    "bodies": "Groups of cells to draw as solid pieces.",
    "outside": "Clues beyond the board: a dict from a side to a clue for each of its lines.",
}
GRIDS = ("lines", "fives", "dashes", "dots", "none")
SHAPES = ("circle", "dot", "square", "diamond", "triangle", "pentagon", "star", "cross", "tent", "tree")
SHOW = {
    "legend": "What a value on a board or die, or a piece, stands for: a name, or `{name, color, symbol, shape}`.",
    "draw": "The state variables, constraint variables, lets and givens to draw, in place of the default choice.",
    "grid": "What lies between the cells of a board that is drawn as on paper, with no coordinates or tints.",
    "caption": "An expression for the text under a picture, in place of the variables that are not drawn.",
    **LAYERS,
}
LEGEND = {
    "name": "Its name in the legend.",
    "color": "A colour's name, or `'#rrggbb'`.",
    "symbol": "The text drawn for it; `''` for none.",
    "shape": "The shape that pictures draw for it, in its colour and in place of its symbol.",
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
    shape: str | None = None


class Layer(NamedTuple):
    """One of `LAYERS`, or the caption. If it is `optional` it is left out where it fails, since no author wrote it."""

    word: str
    expression: Expression
    variables: frozenset[str]  # the state or constraint variables that it depends on
    optional: bool


@dataclass
class Show:
    legend: dict[str, Look] = field(default_factory=dict)  # by the value's spelling, or the piece's name
    draw: list[str] | None = None
    grid: str | None = None
    layers: dict[str, Layer] = field(default_factory=dict)
    caption: Layer | None = None

    @property
    def is_on_paper(self) -> bool:
        return self.grid is not None or "outside" in self.layers

    @property
    def names(self) -> frozenset[str]:
        """The names that its expressions mention."""
        layers = filter(None, [*self.layers.values(), self.caption])
        return frozenset[str]().union(*(layer.expression.names for layer in layers))
