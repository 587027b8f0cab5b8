"""SVG fragments and their arrangement. All text passes through `escaped`."""

import html
import re
from collections.abc import Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from textwrap import wrap
from unicodedata import category

from solver.language.primitives import INK as INK
from solver.language.primitives import PAPER as PAPER
from solver.views.text.text_marks import columns

Point = tuple[float, float]
FAINT, LINE = "#66707d", "#aab2bd"
FONT = "system-ui, -apple-system, 'Segoe UI', 'DejaVu Sans', sans-serif"
ROUND = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
SHEET_WIDTH = 860
_LETTER_WIDTH = 0.62  # of the font's size; generous, since the reader's font is unknown
_MOST_KEPT = 4096  # pieces of markup; the levels of a pack and the steps of a route repeat most of theirs
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(words: str) -> str:
    return NOT_XML.sub("\ufffd", words)


def escaped(words: str) -> str:
    return html.escape(xml_safe(words))


@lru_cache(maxsize=_MOST_KEPT)
def number(value: float) -> str:
    return f"{value:z.2f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=_MOST_KEPT, typed=True)
def _attribute(name: str, value: Hashable) -> str:
    return f' {name.replace("_", "-")}="{number(value) if isinstance(value, float) else escaped(str(value))}"'


def tag(element: str, content: str = "", /, **attributes: Hashable) -> str:
    """`content` is markup. An attribute's `_` is written `-`, and one that is None is left out."""
    written = "".join([_attribute(name, value) for name, value in attributes.items() if value is not None])
    return f"<{element}{written}>{content}</{element}>" if content else f"<{element}{written}/>"


def line_through(points: Iterable[Point]) -> str:
    """Path data for a line through the points."""
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points)


def polygon(points: Iterable[Point], **attributes: object) -> str:
    return tag("path", d=line_through(points) + "z", **attributes)


def width_of(words: str, size: float) -> float:
    return columns(words) * size * _LETTER_WIDTH


def clipped(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "…"


@lru_cache(maxsize=_MOST_KEPT, typed=True)
def label(at: Point, words: str, size: float, room: float | None = None, **attributes: object) -> str:
    """Text centred on a point, made smaller if need be to fit a width of `room`."""
    if not words.strip():
        return ""
    if room is not None:
        words = clipped(words, 12)
        size = min(size, size * room / width_of(words, size * 1.08))
    placed = {"x": float(at[0]), "y": at[1] + size * 0.35, "font_size": float(size), "text_anchor": "middle"}
    return tag("text", escaped(words), **{**placed, **attributes})


def halo(color: str, width: float) -> dict[str, object]:
    """The attributes that keep a text readable where a line runs under it."""
    return {"stroke": color, "stroke_width": width, "paint_order": "stroke", "stroke_linejoin": "round"}


def ink_on(color: str) -> str:
    """Dark or light, whichever shows on the colour."""
    red, green, blue = (int(color[at : at + 2], 16) for at in (1, 3, 5))
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else PAPER


@dataclass
class Drawing:
    """Markup in parts, so that a page can keep once the parts that many steps share."""

    width: float = 0
    height: float = 0
    parts: list[str] = field(default_factory=list)
    origin: Point = (0, 0)  # of a board's own coordinates, which clues outside it push aside

    def put(self, other: "Drawing", x: float, y: float) -> None:
        self.parts += [f'<g transform="translate({number(x)} {number(y)})">', *other.parts, "</g>"]
        self.width, self.height = max(self.width, x + other.width), max(self.height, y + other.height)


def _letters_wide(words: str) -> float:
    """Shapes and arrows take one column of a terminal, but in a picture's font they are wider than a letter."""
    shapes = 0 if words.isascii() else sum(category(c) in ("So", "Sm") and not c.isascii() for c in words)
    return columns(words) + 0.6 * shapes


def paragraph(
    words: str, size: float = 13, color: str = INK, bold: bool = False, width: float = SHEET_WIDTH
) -> Drawing:
    drawing, letter = Drawing(), size * _LETTER_WIDTH * (1.1 if bold else 0.95)
    for given in words.splitlines():
        most = int(width / letter * len(given) / max(1, columns(given)))
        fits = 0 < len(given) <= most and given.isprintable() and given == given.strip()
        for line in [given] if fits else wrap(given, max(most, 1), break_on_hyphens=False):
            style = {"font_size": size, "fill": color, "font_weight": 600 if bold else None}
            drawing.parts.append(tag("text", escaped(line), y=drawing.height + size * 1.0, **style))
            drawing.width, drawing.height = (
                max(drawing.width, _letters_wide(line) * letter),
                drawing.height + size * 1.4,
            )
    return drawing


def column(drawings: Iterable[Drawing], gap: float = 8) -> Drawing:
    """The drawings, one under another."""
    whole = Drawing()
    for drawing in drawings:
        if drawing.parts:
            whole.put(drawing, 0, whole.height + gap if whole.parts else 0)
    return whole


def flow(drawings: Iterable[Drawing], gap: float = 24, width: float = SHEET_WIDTH) -> Drawing:
    """Left to right, starting a new row where the next would not fit."""
    whole, x, y = Drawing(), 0.0, 0.0
    for drawing in drawings:
        if drawing.parts:
            if x and x + drawing.width > width:
                x, y = 0, whole.height + gap / 2
            whole.put(drawing, x, y)
            x += drawing.width + gap
    return whole


def scaled(drawing: Drawing, factor: float) -> Drawing:
    parts = [f'<g transform="scale({factor:.3f})">', *drawing.parts, "</g>"]
    return Drawing(drawing.width * factor, drawing.height * factor, parts)


def captioned(caption: str, drawing: Drawing) -> Drawing:
    return column([paragraph(clipped(caption, 80), 12, FAINT, width=max(drawing.width, 160)), drawing], 4)


def table(rows: Sequence[Sequence[str]], marked: Container[str] = ()) -> Drawing:
    """The first row is the heading. A row stands out if its first entry is `marked`."""
    rows = [[clipped(words, 48) for words in row] for row in rows]
    widths = [max(width_of(words, 13) for words in each) + 24 for each in zip(*rows, strict=True)]
    drawing = Drawing(sum(widths), 24 * len(rows))
    for y, row in enumerate(rows):
        if (is_marked := y and row[0] in marked) or y % 2 == 0:
            fill = "#fedfc9" if is_marked else "#f0f2f5"
            drawing.parts.append(tag("rect", y=24 * y, width=drawing.width, height=24, fill=fill))
        for x, words in enumerate(row):
            at = {"x": sum(widths[:x]) + 8.0, "y": 24 * y + 16.5}
            drawing.parts.append(tag("text", escaped(words), **at, font_size=13, font_weight=None if y else 600))
    return drawing


def inline(drawing: Drawing) -> list[str]:
    """The parts of an element for a web page."""
    if not drawing.parts:
        return []
    width, height = round(drawing.width) + 2, round(drawing.height) + 2
    size = f'width="{width}" height="{height}" viewBox="-1 -1 {width} {height}"'
    return [f'<svg {size} fill="{INK}" role="img">', *drawing.parts, "</svg>"]


def document(drawing: Drawing, title: str, margin: int = 16) -> str:
    """A whole SVG file."""
    width, height = round(drawing.width) + 2 * margin, round(drawing.height) + 2 * margin
    content = [
        tag("title", escaped(title)),
        tag("rect", width=width, height=height, fill=PAPER),
        tag("g", "\n".join(filter(None, drawing.parts)), transform=f"translate({margin} {margin})"),
    ]
    size = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
    style = {"font_family": FONT, "fill": INK, "role": "img"}
    return tag("svg", "\n".join(content), xmlns="http://www.w3.org/2000/svg", **size, **style) + "\n"
