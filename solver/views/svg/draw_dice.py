"""Dice seen from a corner and from above, and nets."""

from collections.abc import Sequence

from solver.values.base import Value
from solver.values.dice import ArrowDie, Die
from solver.values.directions import BOTTOM, EAST, FACES, NORTH, SOUTH, TOP, WEST, Direction
from solver.views.scene.pieces import spelling
from solver.views.svg import svg
from solver.views.svg.palette import Palette
from solver.views.svg.svg import INK, PAPER, Drawing, Point, tag

# A face is drawn on a square from -50 to 50, then put in place. These are where its up and right point.
_AXES = {TOP: (NORTH, EAST), SOUTH: (TOP, EAST), EAST: (TOP, NORTH)}
_FROM_A_CORNER = {TOP: "1 0 -.45 .45 72.5 22.5", SOUTH: "1 0 0 1 50 95", EAST: ".45 -.45 0 1 122.5 72.5"}
_TURNS = {"^": 0, ">": 90, "v": 180, "<": 270}
_CORNERS = [(-26, 26), (26, -26), (-26, -26), (26, 26), (-26, 0), (26, 0)]


def _arrow(degrees: int) -> str:
    return tag("path", d="M0 -34L24 -4H9V32H-9V-4H-24z", transform=f"rotate({degrees})", fill=INK)


def _color(die: Value, face: Direction, palette: Palette) -> str:
    if isinstance(die, ArrowDie):
        return PAPER
    palette.learn_die(die.faces)
    value = die[face]
    return (palette.look(spelling(value)).color or PAPER) if type(value) is int else palette.color(value)


def _print(die: Value, face: Direction, palette: Palette) -> str:
    """What is printed on one of the three faces in view."""
    if isinstance(die, ArrowDie):
        up, right = _AXES[face]
        return _arrow(90 * (up, right, up.opposite, right.opposite).index(die.arrow(face)))
    value, ink = die[face], svg.ink_on(_color(die, face, palette))
    if all(type(label) is int and 1 <= label <= 6 and not palette.look(str(label)).symbol for label in die.faces):
        pips = [*_CORNERS[: value - 1], (0, 0)] if value % 2 else _CORNERS[:value]
        return "".join(tag("circle", cx=x, cy=y, r=9.5, fill=ink) for x, y in pips)
    return svg.label((0, 0), _words(value, palette), 56, 84, fill=ink, font_weight=600)


def _words(value: Value, palette: Palette) -> str:
    return palette.symbol(value) or spelling(value)


def _square(color: str, stroke: float = 3) -> str:
    return tag("path", d="M-50 -50H50V50H-50z", fill=color, stroke=INK, stroke_width=stroke, stroke_linejoin="round")


def corner_view(die: Die | ArrowDie, palette: Palette, size: float = 100) -> Drawing:
    """The top, the south face in front and the east face on the right."""
    faces = []
    for face, matrix in _FROM_A_CORNER.items():
        shadow = tag("path", d="M-50 -50H50V50H-50z", fill=INK, opacity={TOP: 0, SOUTH: 0.06, EAST: 0.16}[face])
        content = _square(_color(die, face, palette)) + _print(die, face, palette) + shadow
        faces.append(tag("g", content, transform=f"matrix({matrix})"))
    return Drawing(size, size, [tag("g", "".join(faces), transform=f"scale({size / 150:.3f}) translate(2 2)")])


def described_die(name: str, die: Die | ArrowDie, palette: Palette) -> Drawing:
    """The corner view, with all six faces in words."""
    faces = dict(zip(FACES, die._faces, strict=True))
    says = "points " if isinstance(die, ArrowDie) else ""
    words = {TOP: "up", BOTTOM: "down"} if says else {}
    lines = [
        svg.paragraph(f"{face} {says}{svg.clipped(words.get(faces[face]) or spelling(faces[face]), 14)}", 11, color)
        for color, group in ((INK, (TOP, SOUTH, EAST)), (svg.FAINT, (BOTTOM, NORTH, WEST)))
        for face in group
    ]
    return svg.captioned(name, svg.flow([corner_view(die, palette, 92), svg.column(lines, 0)], 10))


def top_view(die: Die | ArrowDie, palette: Palette, at: Point, size: float) -> str:
    """The die on a cell. Where there is room, the four sides lean out around the top."""
    content = _square(_color(die, TOP, palette), 7) + _print(die, TOP, palette)
    if size >= 36 and isinstance(die, Die):
        sides = ""
        for turn, (face, x, y) in enumerate(((NORTH, 0, -38), (EAST, 38, 0), (SOUTH, 0, 38), (WEST, -38, 0))):
            color = _color(die, face, palette)
            style = {"fill": color, "stroke": INK, "stroke_width": 2, "transform": f"rotate({90 * turn})"}
            sides += tag("path", d="M-50 -50H50L26 -26H-26z", **style)
            sides += svg.label((x, y), _words(die[face], palette), 21, 22 if x else 50, fill=svg.ink_on(color))
        content = sides + tag("g", content, transform="scale(.52)")
    return tag("g", content, transform=f"translate({svg.number(at[0])} {svg.number(at[1])}) scale({size / 100:.3f})")


def net(rows: Sequence[Sequence[Value]], empty: Value, palette: Palette, arrows: bool) -> Drawing:
    """A die's net, laid flat."""
    squares = {(x, y): value for y, row in enumerate(rows) for x, value in enumerate(row) if value != empty}
    left, top = (min((cell[axis] for cell in squares), default=0) for axis in (0, 1))
    if not arrows:
        palette.learn(squares.values())
    drawing = Drawing()
    for (x, y), value in squares.items():
        color = PAPER if arrows else palette.color(value)
        if arrows and value in _TURNS:
            content = _arrow(_TURNS[value])
        else:
            content = svg.label((0, 0), _words(value, palette), 50, 84, fill=svg.ink_on(color))
        square = tag("g", _square(color) + content, transform="translate(21 21) scale(.4)")
        drawing.put(Drawing(42, 42, [square]), 40 * (x - left), 40 * (y - top))
    return drawing
