"""Boards, cells and directions, as expressions see them."""

import random
from itertools import product

import networkx
import pytest

import solver
from tests.support.authoring import as_json, error_of, value

BOARDS = """
given:
  map: |
    ab#
    d#f
let:
  b: square(map)
  a: b.find('a')
  h: hexagon(2, fill=0)
  odd: hexagonal(map, 'odd_row')
  sparse: >-
    square(cells={(5, 5): 'x', (-1, 5): 'y', (5, 4): 'z'})
"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("[b.width, b.height, len(b), b[1, 0], b[a + south]]", [3, 2, 6, "b", "d"]),
        ("[b.get((3, 0)), b.get((0, -1), '#'), b.get(a, '#')]", [None, "#", "a"]),
        ("[(2, 1) in b, (-1, 0) in b, a + west in b]", [True, False, False]),
        ("b.cells[2:4] + list(b)[:1]", [[2, 0], [0, 1], [0, 0]]),
        ("[b.rows[1], b.columns[2]]", [[[0, 1], [1, 1], [2, 1]], [[2, 0], [2, 1]]]),
        ("[b.find_all('#'), b.find_all('z'), b.find_all('ab')]", [[[2, 0], [1, 1]], [], []]),
        ("[b.cell(7, -2).x, b.cell(7, -2).y]", [7, -2]),
        (
            "[a + 2 * east, a + south * 3, a + (4, -1), a + north_west, a - east]",
            [[2, 0], [0, 3], [4, -1], [-1, -1], [-1, 0]],
        ),
        ("[a == (0, 0), a == odd.cell(0, 0), len({a, (0, 0)}), {a: 1}[0, 0]]", [True, True, 1, 1]),
        ("(1, 2) + (3, 4)", [1, 2, 3, 4]),
        ("list({b.cell(0, 1), b.cell(2, 0)})", [[2, 0], [0, 1]]),
        ("[b.directions, b.neighbors((1, 0))]", [["north", "east", "south", "west"], [[2, 0], [1, 1], [0, 0]]]),
        ("[b.ray(a, east), b.ray(a, north), b.ray((0, 0), south_east)]", [[[1, 0], [2, 0]], [], [[1, 1]]]),
        ("[b.distance(a, (2, 1)), odd.distance(a, (2, 1)), h.distance((1, 0), (-1, 0))]", [3, 3, 2]),
        ("[(p.width, p[-1, -1], p[a], p.cells[-1]) for p in [b.padded('~')]]", [[5, "~", "a", [3, 2]]]),
        ("[hexagon(n).padded(null) == hexagon(n + 1) for n in (1, 2, 3)]", [True] * 3),
        ("b.components(c for c in b.cells if b[c] != '#')", [[[0, 0], [1, 0], [0, 1]], [[2, 1]]]),
        ("b.runs({c for c in b.cells if b[c] != '#'})", [[[0, 0], [1, 0]], [[0, 0], [0, 1]]]),
        ("len(h.runs(h.cells))", 9),
        ("[d.short for d in compass]", ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]),
        (
            "[direction(name) for name in ('N', 'se', 'West', 'NORTH_EAST')]",
            ["north", "south_east", "west", "north_east"],
        ),
        ("[d.short for d in h.directions]", ["NE", "E", "SE", "SW", "W", "NW"]),
        ("[d.short for d in plane('odd_column').directions]", ["N", "NE", "SE", "S", "SW", "NW"]),
        ("[h.cell(0, 0) + east, h.cell(0, 0) + south_east, h.cell(1, 1) + (1, -2)]", [[1, 0], [0, 1], [2, -1]]),
        ("[odd.cell(0, 0) + south_east, odd.cell(0, 0) + 2 * south_east]", [[0, 1], [1, 2]]),
        (
            "[[len(row) for row in hexagon(3).rows], h.cells[0], h[0, 0], (1, 1) in h]",
            [[3, 4, 5, 4, 3], [0, -1], 0, False],
        ),
        ("[sparse.cells, sparse[-1, 5], sparse.neighbors((5, 5))]", [[[5, 4], [-1, 5], [5, 5]], "y", [[5, 4]]]),
        ("[len(sparse.padded(0)), square(cells=[(1, 1)], fill=7)[1, 1]]", [21, 7]),
        ("[square(width=2, height=1, fill=0)[1, 0], square(['ab', 'c'], fill='.')[1, 1]]", [0, "."]),
        ("[square([[1, 22], [333, 'x']])[0, 1], square([' a ']).width, square('é😀').width]", [333, 3, 2]),
        (
            "[square(['ab']) == square([['a', 'b']]), len({square('ab'), square([['a', 'b']])}), b == odd]",
            [True, 1, False],
        ),
        (
            "[plane().neighbors((0, 0))[0], plane().cell(0, 0) + 99 * west, plane().distance((0, 0), (-3, 4))]",
            [[0, -1], [-99, 0], 7],
        ),
    ],
)
def test_values(expression, expected):
    assert as_json(value(expression, BOARDS)) == expected


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("b[-1, 0]", ".get"),
        ("b[0]", "a pair of integers"),
        ("'a' in b", "a pair of integers"),
        ("b.find('z')", "no cell"),
        ("b.find('#')", "2 cells"),
        ("odd.cell(0, 0) + north", "no side north"),
        ("hexagonal(map, 'odd_column').cell(0, 0) + east", "no side east"),
        ("odd.cell(0, 0) + (1, 1)", "axial"),
        ("(1, 0) + a", "ambiguous"),
        ("2 * a", "cannot be multiplied"),
        ("a - a", "board.distance"),
        ("north + east", "start from a cell"),
        ("(0, 0).x", "not a cell"),
        ("b.ray(a, (0, 0))", "never reaches"),
        ("b.components(a)", "list or set of cells"),
        ("b.components([(9, 9)])", "off the board"),
        ("b.layout", "hexagonal"),
        ("b.neighbours(a)", "`neighbors`"),
        ("plane().cells", "has no `cells`"),
        ("plane()[0, 0]", "cannot be indexed"),
        ("direction('up')", "not a direction"),
        ("square(['a', 'bb', 'cc'])", "row 1, 'a', has 1 cells, but row 2 has 2"),
        ("square('')", "no cells"),
        ("square(map, width=3)", "takes one of"),
        ("hexagonal(map)", "needs its `layout`"),
        ("hexagonal(map, 'odd-row')", "did you mean `odd_row`"),
        ("hexagon(0)", "1 or more"),
    ],
)
def test_refusals(expression, words):
    assert words in str(error_of(value, expression, BOARDS))


def test_a_board_in_an_answer_raises_our_error_too():
    board = value("b", BOARDS)
    assert "(9, 9) is off the board" in str(error_of(board.__getitem__, (9, 9)))


def centre(layout, x, y):
    if layout in ("square", "axial"):
        return complex(x, y) if layout == "square" else complex(x + y / 2, y * 3**0.5 / 2)
    along, line = (x, y) if "row" in layout else (y, x)
    return complex(along + (line % 2 == ("odd" in layout)) / 2, line * 3**0.5 / 2)


@pytest.mark.parametrize("layout", ["square", "axial", "odd_row", "even_row", "odd_column", "even_column"])
def test_geometry_follows_from_the_centres(layout):
    rng, cells = random.Random(layout), list(product(range(-3, 4), repeat=2))
    pairs = product(cells, repeat=2)
    touching = networkx.Graph((a, b) for a, b in pairs if abs(abs(centre(layout, *a) - centre(layout, *b)) - 1) < 1e-9)
    rules = solver.loads(f"""
        needs: {{cells: list, chosen: list}}
        let:
          b: {"square(" if layout == "square" else f"hexagonal(layout='{layout}', "}cells=cells)
        queries:
          near: {{value: 'dict((c, set(b.neighbors(c))) for c in b)'}}
          steps: {{value: 'dict((c, b.distance(c, (-1, 1))) for c in b)'}}
          groups: {{value: b.components(chosen)}}
          strides: {{value: all(c + 3 * d == c + d + d + d == c - 3 * d.opposite for c in b for d in b.directions)}}
    """).given(cells=cells)
    assert rules.ask("near") == {cell: set(touching[cell]) for cell in cells}
    assert rules.ask("steps") == networkx.single_source_shortest_path_length(touching, (-1, 1))
    assert rules.ask("strides")
    for _ in range(20):
        chosen = rng.sample(cells, 22)
        expected = networkx.connected_components(touching.subgraph(chosen))
        assert set(map(frozenset, rules.given(chosen=chosen).ask("groups"))) == set(map(frozenset, expected))


def test_a_large_map_needs_no_object_for_each_cell():
    rows = ["S" + "." * 2999] + ["#." * 1500] * 2998 + ["." * 2999 + "G"]
    above = "given:\n  map: |\n" + "".join(f"    {row}\n" for row in rows)
    assert value("square(map).find('G')", above, memory_limit=60) == (2999, 2999)


@pytest.mark.parametrize(
    "board",
    [
        *("square(['abc', 'def'])", "square([[1], [2], [[3]]])", "square(['ab']).padded('#')"),
        *("square(cells={(2, -1): 'a', (0, 3): 'b', (1, 3): 'c'})", "square(width=0, height=3)"),
    ],
)
def test_a_transposed_board_has_x_and_y_exchanged(board):
    old, new, back = value(f"[[b, b.transposed, b.transposed.transposed] for b in [{board}]][0]")
    assert [(c, new[c]) for c in new] == [((y, x), old[x, y]) for x, y in sorted(old)]
    assert (new.width, new.height, back) == (old.height, old.width, old)


def test_hexagons_cannot_be_transposed():
    assert "only a board of squares" in str(error_of(value, "hexagon(2).transposed"))


@pytest.mark.parametrize("make", ["square({})", "hexagonal({}, 'odd_row')", "hexagonal({}, 'even_column')"])
def test_distances_agree_with_networkx(make):
    rng = random.Random(make)
    for _ in range(20):
        board = value(written := make.format(["".join(rng.choices("..#", k=7)) for _ in range(5)]))
        starts = rng.sample(board.cells, rng.randint(1, 3))
        graph = networkx.DiGraph([("source", cell) for cell in starts])
        graph.add_edges_from((a, b) for a in board for b in board.neighbors(a) if board[b] == ".")
        lengths = networkx.single_source_shortest_path_length(graph, "source")
        expected = [(cell, lengths[cell] - 1) for _, cell in networkx.bfs_edges(graph, "source")]
        start = starts if starts[1:] else starts[0]
        found = value(f"b.distances({start}, set(b.find_all('.')))", f"let:\n  b: {written}")
        assert list(found.items()) == expected
        assert all(cell.x == cell[0] for cell in found)


def test_distances_from_a_set_from_nowhere_and_from_off_the_board():
    above = "let:\n  b: square(['...'])"
    assert value("b.distances({(2, 0), (0, 0)}, b).items()", above) == (((0, 0), 0), ((2, 0), 0), ((1, 0), 1))
    assert value("b.distances([], b.cells)", above) == {}
    for call in ("b.distances((3, 0), [])", "b.distances((0, 0), [(3, 0)])"):
        assert "(3, 0) is off the board" in str(error_of(value, call, above))
    assert "a list or set of cells" in str(error_of(value, "b.distances(5, [])", above))


def test_blocks_are_every_rectangle_that_fits():
    for width, height in product(range(1, 6), repeat=2):
        corners = [(x, y) for y in range(3 - height + 1) for x in range(4 - width + 1)]
        wanted = [[(x + a, y + b) for b in range(height) for a in range(width)] for x, y in corners]
        assert list(map(list, value(f"square(width=4, height=3).blocks({width}, {height})"))) == wanted
