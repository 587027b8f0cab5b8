"""Python and the published page draw every layer alike: the same values give the same elements."""

import re
from xml.etree import ElementTree

import pytest

from solver.language.layers import LAYERS, SHOW, LayerKind
from solver.language.primitives import Anchor, Polygon
from solver.queries.instance import loads
from solver.targets.page.drawing_data import DrawingData
from solver.targets.page.html_file import script
from solver.targets.page.levels import markup
from solver.values.boards import Board
from solver.values.grids import Cell
from solver.views.scene.scenes import SceneBuilder
from solver.views.svg.draw_boards import Painter
from solver.views.text.text_boards import draw_panel

BOARDS = {
    "squares": "square(width=5, height=5)",
    "small squares": "square(width=45, height=5)",
    "pointed hexagons": "hexagonal(['.....'] * 5, 'odd_row')",
    "flat hexagons": "hexagonal(['.....'] * 5, 'even_column')",
}
# Values for each layer. `c(x, y)` is a cell, and `ring` goes round the cell (1, 1) of squares.
SAMPLES = {
    "shade": ["c(0, 0)", "{c(1, 0): 'red', c(2, 0): 'wet', c(3, 0): 0, c(4, 0): '#', (0, 1): '#102030', (1, 1): ()}"],
    "circles": ["[c(0, 0), c(2, 1)]", "{c(0, 0): 'black', c(2, 1): dict(color='green'), c(3, 3): '.'}"],
    "marks": ["{c(0, 0): 7, c(1, 0): dict(text='ab', color='#102030'), c(2, 1): 'T', c(3, 0): None, c(4, 0): 'star'}"],
    "labels": ["{c(0, 0): 12, c(1, 1): dict(text='a label too long to fit', color='red'), c(2, 2): '数独数独'}"],
    "lines": [
        "[c(0, 0), c(1, 0), c(1, 0), c(3, 2)]",
        "{(c(0, 0), c(2, 0)): 3, (c(1, 1), c(1, 2)): 'wet', (c(3, 3),): 1}",
        "{ring[:3]: dict(width=40, color='green')}",
    ],
    "clusters": ["{c(0, 4): [1], c(1, 4): [1, 2], c(2, 4): 'a b c', c(3, 4): [1, 2, '?', 4], c(4, 4): '.'}"],
    "halves": ["{c(0, 3): [3, 17], c(1, 3): ['.', 4], c(2, 3): dict(text='5 .', color='gray')}"],
    "thermometers": ["[[c(2, 2), c(1, 2), c(1, 2), c(1, 1)], [c(4, 4)]]", "{ring[:3]: dict(color='red', width=50)}"],
    "arrows": ["[c(2, 2), c(1, 1), c(0, 1)]", "{ring[:2]: 'wet', (c(4, 4),): 1}"],
    "dots": [
        "board.links[:3]",
        "{board.borders[0]: 'white', board.borders[3][::-1]: 1, (c(4, 4), board.directions[1]): 'wet'}",
        "[*board.sides(c(0, 0))[0], *board.sides(c(3, 3))[2]]",
    ],
    "badges": ["{c(3, 3): 'star', board.links[0]: 'X', (c(1, 1), c(2, 1)): 'pixels', c(0, 4): 'half'}"],
    "bank": [
        "[ring, '## / .#', '# #\\n#', ['#', '#'], ring, set(ring), [(-3, 7)]]",
        "{ring: 'red', '###': 0, '#': 1}",
    ],
    "edges": [
        "board.borders[:9]",
        "{board.links[0]: 2, (c(2, 2), board.directions[1]): 'black', (c(0, 4), c(1, 4)): 0}",
        "{c(1, 1): board.directions[:3], c(4, 4): [board.directions[1].short]}",
    ],
    "regions": ["[ring, [c(3, 3), c(4, 4)]]", "{each: '.#a'[each.x % 3] for each in board.cells}"],
    "cages": ["{ring[::-1]: '7+', (c(3, 3), c(4, 4)): dict(text=3, color='red')}", "{c(4, 1): 'a', c(4, 0): 'a'}"],
    "bodies": ["dict(T=ring, B=[c(4, 0), c(4, 1)])", "{c(0, 0): 'x', c(1, 0): 'x', c(2, 0): '#'}", "set(ring)"],
    "outside": [
        "dict(west=[[1, 23], None, '.', 4, 5], N=[[1, 2]] * board.width, east='abcde', south=[0] * board.width)",
        "{(c(0, 0), board.directions[-1]): dict(text='9 8', color='red')}",
    ],
}
# A row that is not in the table.
_HEAD = Polygon(41, ((0.3, 0), (-0.1, 0.2), (-0.1, -0.2)), Anchor("middle"))
NEW_ROWS = {"gates": (LayerKind("", "edges", "color", (_HEAD,)), "board.links[:3]")}
DRAW = """
([drawing, views]) => {
  const valueOf = (each) =>
    Array.isArray(each) ? each.map(valueOf)
    : each?.cell ? new Cell(...each.cell)
    : each?.set ? new Members(valueOf(each.set))
    : each?.dict ? new Entries(valueOf(each.dict))
    : each;
  const builder = new SceneBuilder(drawing);
  const view = new SceneView(builder);
  view.show(builder.scene(new Map(valueOf(views))));
  return view.canvases[0].svg.outerHTML;
}
"""
DEFAULTS = {"font-weight": "400", "stroke-width": "1"}


def as_json(value):
    if isinstance(value, Cell):
        return {"cell": list(value)}
    if isinstance(value, Board | dict):
        return {"dict": [[as_json(key), as_json(value[key])] for key in value]}
    if isinstance(value, frozenset):
        return {"set": list(map(as_json, value))}
    return list(map(as_json, value)) if isinstance(value, tuple) else value


def subpaths(data):
    """The points of each, and whether it is closed."""
    for part in data.split("M")[1:]:
        points = []
        for command, words in re.findall(r"([Llhv])([^Llhvz]*)", f"L{part}"):
            numbers = list(map(float, words.split()))
            dx, dy = {"h": (*numbers, 0), "v": (0, *numbers)}.get(command, numbers)
            x, y = (0, 0) if command == "L" else points[-1]
            points.append((x + dx, y + dy))
        yield points, part.endswith("z")


def elements(parent, shift=(0, 0), scale=1):
    """Each element's style, and its numbers in the board's own frame. Paths are cut up, since Python joins them."""
    for element in parent:
        style = DEFAULTS | element.attrib
        if element.tag == "g":
            moved = re.fullmatch(r"translate\((\S+) (\S+)\) scale\((\S+)\)", style.get("transform", ""))
            x, y, factor = map(float, moved.groups()) if moved else (*shift, scale)
            yield from elements(element, (x, y), factor)
            continue
        if element.tag == "text" and not element.text:
            continue
        if "stroke" not in style:
            del style["stroke-width"]
        sizes = [float(style.pop(name, 0)) * scale for name in ("stroke-width", "r", "font-size")]
        at = [sum(float(style.pop(name, 0)) for name in names) for names in (("x", "cx"), ("y", "cy"))]
        for points, is_closed in subpaths(style.pop("d")) if "d" in style else [([at], False)]:
            points = [(shift[0] + x * scale, shift[1] + y * scale) for x, y in points]
            sides = list(zip(points, points[1:] + points[:1], strict=True))
            yield (element.tag, element.text, is_closed, *sorted(style.items())), sizes, sides


def is_near(one, other):
    """The same but for rounding, and for where an outline starts."""
    if one[0] != other[0] or len(one[2]) != len(other[2]) or one[1] != pytest.approx(other[1], abs=0.02):
        return False
    sides, others = ([[*a, *b] for a, b in each[2]] for each in (one, other))
    return all(
        any(max(abs(a - b) for a, b in zip(side, each, strict=True)) < 0.25 for each in others) for side in sides
    )


@pytest.fixture(scope="module")
def blank_page(chromium):
    page = chromium.new_page()
    page.add_script_tag(content=f"{script('play.js')} window.draw = {DRAW};")
    return page


def drawn_both_ways(page, board, layers):
    """The elements that the layers add to the board, in Python and in the page. Their values depend on the state."""
    scope = loads(
        f"let:\n  board: {BOARDS[board]}\n  c(x, y): board.cell(x, y)\n"
        "  ring: ([c(x, y) for y in range(3) for x in range(3) if (x, y) != (1, 1)])\n"
        "state: {on: true}\nshow:\n  grid: lines\n  draw: [board]\n"
        "  legend:\n    T: {symbol: t}\n    star: {shape: star, color: yellow}\n"
        "    half: {shape: [[0, 0], [100, 0], [0, 100]]}\n    pixels: {sprite: ['0.', '01'], colors: [red, blue]}\n"
        + "".join(f"  {name}: >-\n    ({value}) if on else None\n" for name, value in layers.items())
    ).scope
    state, painter = {"on": True}, Painter(scope.rulebook.show)
    builder = SceneBuilder(scope, [state])
    data, panel = DrawingData(painter, builder, [state]).data(), builder.scene(state).panels[0]
    assert list(draw_panel(builder, panel))  # the terminal takes every row too
    views = [[f"%{name}", as_json(builder._evaluated(layer, state))] for name, layer in builder.show.layers.items()]
    pictures = [markup(painter.board(panel)), page.evaluate("given => draw(given)", [data, views])]
    bare = list(elements(ElementTree.fromstring(data["boards"][0]["picture"])))
    return [[each for each in elements(ElementTree.fromstring(picture)) if each not in bare] for picture in pictures]


def assert_alike(in_python, in_page):
    assert len(in_python) == len(in_page) > 0
    assert [each for each in in_python if not any(is_near(each, other) for other in in_page)] == []


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_is_drawn_alike(blank_page, board, layer):
    for value in SAMPLES[layer]:
        in_python, in_page = drawn_both_ways(blank_page, board, {layer: value})
        if (layer, board) == ("labels", "small squares"):
            assert in_python == in_page == []
        else:
            assert_alike(in_python, in_page)


@pytest.mark.parametrize("board", BOARDS)
def test_all_layers_at_once_are_stacked_alike(blank_page, board):
    both = drawn_both_ways(blank_page, board, {layer: SAMPLES[layer][0] for layer in LAYERS})
    assert_alike(*both)
    in_python, in_page = (list(dict.fromkeys(style for style, *_ in each)) for each in both)
    assert in_python == in_page


@pytest.mark.parametrize("board", ["squares", "pointed hexagons"])
@pytest.mark.parametrize("layer", NEW_ROWS)
def test_a_new_layer_needs_only_its_row(blank_page, monkeypatch, board, layer):
    kind, value = NEW_ROWS[layer]
    monkeypatch.setitem(LAYERS, layer, kind)
    monkeypatch.setitem(SHOW, layer, kind.about)
    assert_alike(*drawn_both_ways(blank_page, board, {layer: value}))
