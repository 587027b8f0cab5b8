"""The colour and symbol of each value and piece in one picture. Colour never carries a meaning alone."""

from collections.abc import Iterable
from colorsys import hls_to_rgb

from solver.language.layers import COLORS, Look, Shape, Show
from solver.language.primitives import INK, PEN, WALL
from solver.values.base import Value, ordered
from solver.views.scene.marks import Mark
from solver.views.scene.pieces import BLANKS, is_die, spelling
from solver.views.svg.piece_shapes import IN_TURN
from solver.views.svg.svg import PAPER

_CUSTOMARY = {"#": WALL, "~": COLORS["blue"], "S": "#cdeac4", "G": "#fbe9a0", "true": COLORS["yellow"], **COLORS}
_INITIALS = {name[0]: COLORS[name] for name in ("red", "green", "blue", "cyan", "magenta", "yellow", "white")}
_INITIALS["k"] = COLORS["black"]
_IN_TURN = [COLORS[name] for name in ("green", "orange", "purple", "cyan", "pink", "brown", "red", "magenta", "gray")]
_STRONG = (PEN, "#b85c00", "#1b7a4a", "#8a3fb0", "#b3263a", "#0d7480")
_MOST_COLORED = 20


def _pastel(turn: int) -> str:
    if turn < len(_IN_TURN):
        return _IN_TURN[turn]
    return "#" + "".join(f"{round(255 * part):02x}" for part in hls_to_rgb(turn * 0.382 % 1, 0.8, 0.55))


def _shade(share: float) -> str:
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in ((250, 226), (243, 180), (226, 116)))


class Palette:
    def __init__(self, show: Show) -> None:
        self.legend, self.is_on_paper = show.legend, show.is_on_paper
        self.pieces: dict[str, int] = {}  # each piece's turn in the round of colours and shapes
        self.met: dict[str, Value] = {}  # the values that have been drawn, by spelling
        self._colors: dict[str, str] = {}
        self._turns = 0
        self._dice: set[tuple[Value, ...]] = set()

    def learn_die(self, faces: tuple[Value, ...]) -> None:
        if (spelled := tuple(map(spelling, faces))) not in self._dice:
            self._dice.add(spelled)
            self.learn(faces, quiet=not any(isinstance(label, str) for label in faces))

    def learn(self, values: Iterable[Value], quiet: bool = False) -> None:
        """Chooses colours for one board's or die's values. A `quiet` board keeps only the customary ones."""
        known = {spelling(value): value for value in ordered({v for v in values if not is_die(v)})}
        letters = [key for key in known if key.isalpha() and key not in ("S", "G", "null")]
        if len(letters) > 2 and not self.is_on_paper and all(key in _INITIALS for key in letters):
            self._colors = {**{key: _INITIALS[key] for key in letters}, **self._colors}
        numbers = sorted(int(key) for key in known if key.isascii() and key.isdigit() and len(key) < 10)
        is_text = quiet or self.is_on_paper or len(letters) > _MOST_COLORED or len(known) > 3 * _MOST_COLORED
        for key, value in known.items():
            self.met.setdefault(key, value)
            if key in self._colors or value in BLANKS or key in ("false", "0") or (is_text and key != "#"):
                continue
            if key in _CUSTOMARY:
                self._colors[key] = _CUSTOMARY[key]
            elif key.isascii() and key.isdigit() and len(key) < 10:
                self._colors[key] = _shade(int(key) / max(numbers[-1], 1))
            else:
                self._colors[key] = self.next_color()

    def next_color(self) -> str:
        self._turns += 1
        return _pastel(self._turns - 1)

    def color_for(self, key: str) -> str:
        """A colour for a label or a filled-in value, which gets one when it is first seen."""
        if key not in self._colors:
            self._colors[key] = _CUSTOMARY.get(key) or self.next_color()
        return self.look(key).color or self._colors[key]

    def mark_color(self, mark: Mark) -> str:
        if mark.takes_palette_color:
            return self.color_for(mark.text)
        if mark.color or mark.kind.color != "pen":
            return mark.color or mark.kind.color
        return PEN if mark.varies else INK

    def look(self, key: str) -> Look:
        return self.legend.get(key, Look())

    def color(self, value: Value) -> str:
        """That of a cell which holds the value. A value with a shape keeps its colour for that."""
        look = self.look(key := spelling(value))
        return PAPER if look.shape else look.color or self._colors.get(key, PAPER)

    def symbol(self, value: Value) -> str:
        """The text that is drawn for a value on a cell."""
        key = spelling(value)
        if (chosen := self.look(key).symbol) is not None:
            return chosen
        if value == "." and " " in self.met:  # beside a floor of spaces, a dot means something
            return "◎"
        if isinstance(value, bool):
            return "●" if value else ""
        return "" if value in BLANKS or (key == "#" and self.color(value) == WALL) else key

    def piece(self, name: str) -> tuple[Shape, str]:
        """Its shape, and its colour."""
        turn, look = self.pieces.setdefault(name, len(self.pieces)), self.look(name)
        return look.shape or IN_TURN[turn % len(IN_TURN)], look.color or _STRONG[turn % len(_STRONG)]
