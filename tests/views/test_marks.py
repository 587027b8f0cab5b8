"""The layers of `show`: as data, as text and as SVG."""

import json
import re
from math import dist
from statistics import fmean
from xml.etree import ElementTree

import pytest

import solver
from solver.language.layers import LAYERS, SHAPES
from solver.values.base import Dict
from solver.values.boards import hexagonal, square
from solver.views.scene.marks import Mark, MarkReader
from solver.views.scene.scenes import SceneBuilder
from solver.views.svg.draw_marks import DIFFERENT
from solver.views.svg.geometry import Geometry
from solver.views.svg.piece_shapes import shape
from solver.views.text.answers import show_answer
from tests.support.paths import ROOT
from tests.views.test_pictures import LAYOUTS, SVG, picture, spots, texts

BOARD = "let:\n  board: square(['ab.', 'aa.'])\n"


def marks(layer):
    scope = solver.loads(f"{BOARD}show:\n  {layer}")._instance.scope
    return SceneBuilder(scope, ()).scene({}).panels[0].marks


def solved(text, query="check", **options):
    return show_answer(query, solver.loads(text).ask(query, **options))


@pytest.mark.parametrize(
    ("layer", "wanted"),
    [
        ("shade: board.find('b')", [Mark("shade", ((1, 0),))]),
        ("shade: {(0, 0): 0, (1, 0): 'white', (2, 0): '.'}", [Mark("shade", ((1, 0),), color="#ffffff")]),
        ("marks: {(2, 1): 0, (0, 0): None}", [Mark("marks", ((2, 1),), "0")]),
        ("lines: board.rows[0]", [Mark("lines", ((0, 0), (1, 0))), Mark("lines", ((1, 0), (2, 0)))]),
        ("lines: {((2, 0), (0, 0)): 2}", [Mark("lines", ((0, 0), (2, 0)), times=2)]),
        ("edges: [((1, 0), (1, 1)), board.links[0], ((1, 0), west)]", [Mark("edges", ((0, 0), (1, 0)))]),
        ("dots: [board.links[0], ((1, 0), (1, 1)), ((0, 0), east)]", [Mark("dots", ((0, 0), (1, 0)))]),
        ("dots: [(0, 0), ((0, 0), north_west)]", [Mark("dots", ((-1, -1), (0, 0)))]),
        ("bank: ['# # / # .']", [Mark("bank", ((0, 0), (1, 0), (0, 1)))]),
        ("bank: ['##', [(5, 5), (5, 6)]]", [Mark("bank", ((0, 0), (1, 0))), Mark("bank", ((3, 0), (3, 1)))]),
        ("cages: {((2, 1), (2, 0)): '7+'}", [Mark("cages", ((2, 0), (2, 1)), "7+")]),
        ("bodies: board", [Mark("bodies", ((0, 0), (0, 1), (1, 1)), "a"), Mark("bodies", ((1, 0),), "b")]),
        ("outside: {east: [None, [1, 2]]}", [Mark("outside", ((2, 1), (3, 1)), "1 2")]),
        ("outside: {((0, 0), north_west): 9}", [Mark("outside", ((0, 0), (-1, -1)), "9")]),
    ],
)
def test_layers_become_plain_data(layer, wanted):
    assert json.dumps(marks(layer)) == json.dumps(wanted)


@pytest.mark.parametrize("layout", ["square", *LAYOUTS])
def test_borders_meet_on_the_page_exactly_when_they_share_a_corner(layout):
    board = square(width=3, height=3) if layout == "square" else hexagonal(None, layout, width=3, height=3)
    geometry, drawn = Geometry(board.grid), MarkReader(board).marks("edges", board.borders, False)
    ends = {border: geometry.edge(*mark.cells) for border, mark in zip(board.borders, drawn, strict=True)}
    for a, b in ((a, b) for a in ends for b in ends):
        assert sum(dist(p, q) < 0.01 for p in ends[a] for q in ends[b]) == len({*a} & {*b})
    ring = [cell for cell in board.cells if cell != (1, 1)]
    assert geometry.inset(ring, 3).count("z") == 2


@pytest.mark.parametrize(
    ("layer", "words"),
    [
        ("shade: [(3, 0)]", "off the board"),
        ("edges: [((0, 0), (2, 0))]", "not an edge"),
        ("outside: {west: [1]}", "a list of 2 clues"),
        ("lines: {board.links[0]: 9}", "up to 4 lines"),
        ("circles: {(0, 0): dict(colour='red')}", "did you mean `color`"),
        ("dots: [(board.cells[0], board.cells[2])]", "not a border or a corner"),
        ("clusters: {(0, 0): [1, 1, 1, 1, 1]}", "room for 4 clues"),
        ("lines: {board.links[0]: dict(width=101)}", "up to 100"),
        ("legend: {a: {shape: [[0, 0], [9, 9]]}}", "3 to 100 corners"),
        ("legend: {a: {sprite: ['01'], colors: [red]}}", "no colour for '1'"),
        ("legend: {a: {sprite: ['0', '00'], colors: [red]}}", "rows of one length"),
        ("marks: bord", "`board`"),
        ("grid: dotted", "`dots`"),
        ("shade: q\nqueries: {q: {value: 1}}", "cannot use the answer"),
    ],
)
def test_a_mistake_in_a_layer_is_located(layer, words):
    with pytest.raises(solver.PuzzleError, match=rf"(?s)<text>:4:.*{words}"):
        marks(layer)


@pytest.mark.parametrize("word", LAYERS)
def test_no_value_breaks_a_layer(word):
    board, drawn = square(("ab", "c.")), 0
    cell, other = board.cells[:2]
    items = [
        1,
        -1,
        True,
        None,
        "",
        "west",
        "x y",
        (),
        cell,
        (cell,),
        (cell, other),
        (cell, "east"),
        Dict(count="x"),
        board,
    ]
    for value in [*items, *((item,) for item in items), *({key: item} for key in items for item in items)]:
        try:
            drawn += len(MarkReader(board).marks(word, value, False))
        except solver.PuzzleError:
            continue
    assert drawn


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_side_of_hexagons_takes_clues(layout):
    board = hexagonal(("ab", "cd"), layout)
    clues = MarkReader(board).marks("outside", dict.fromkeys(("north", "east", "south", "west"), (1, 2)), False)
    assert [[cell in board for cell in clue.cells] for clue in clues] == [[True, False]] * 8


def test_marks_show_on_a_board_whose_signs_name_its_regions():
    assert {"a", "b", "X"} & set(texts(picture(f"{BOARD}show:\n  marks: {{(0, 0): 'X'}}\n  regions: board").svg())) == {
        "X"
    }


def test_each_shape_is_its_own():
    assert len({shape(name, (0, 0), 10) for name in SHAPES}) == len(SHAPES)


def test_a_mistake_in_a_layer_does_not_cost_the_answer():
    with pytest.warns(solver.PuzzleWarning, match="cannot be drawn"):
        assert "x: 5" in solved(
            f"{BOARD}variables: {{x: {{in: [5]}}}}\nshow: {{shade: x}}\nqueries: {{check: {{find: solution}}}}"
        )


def test_a_puzzle_may_remove_what_a_built_in_layer_uses():
    rules = "rules: sokoban\ngiven: {map: '#@$ #'}\nlet: {targets: null, safe: floor}\ngoal: keeper.x == 2\n"
    assert "route: cost 1" in texts(picture(rules).svg())


def test_data_that_only_a_layer_uses_is_used_and_stays_text():
    drawn = picture(f"{BOARD}given: {{odd: '<b>'}}\nshow:\n  labels: {{(0, 0): odd}}\n  outside: {{west: [odd, odd]}}")
    assert texts(drawn.svg()).count("<b>") == 3


def test_clues_stand_in_reading_order_beside_their_lines():
    at = spots(picture(f"{BOARD}show:\n  outside: {{west: [[1, 2], None], north: [None, [3, 4], None]}}").svg())
    assert at["1"][0] < at["2"][0] < 0
    assert at["3"][1] < at["4"][1] < 0
    assert (at["2"][1], at["4"][0]) == pytest.approx(at["b"][::-1], abs=1)


def test_two_loops_and_where_they_differ():
    rules = "rules: slitherlink\ngiven: {grid: ['3.', '..']}\nconstraints:\n  open: not line[(1, 0), (2, 0)]\n"
    assert solved(rules).split("each ?:\n")[1].split("\n")[:5] == [
        "    ┌───┐   ·",
        "    │ 3 │",
        "    │   ╵ ? ·",
        "    │   ?   ?",
        "    └───╴ ? ·",
    ]
    paths = ElementTree.fromstring(picture(rules, "constraint").svg()).iter(f"{SVG}path")
    assert [each.get("d").count("M") for each in paths if each.get("stroke") == DIFFERENT] == [4, 4]


def test_only_the_cells_that_differ_are_marked():
    rules = "rules: sudoku\ngiven: {clues: ['..34', '3412', '..43', '4321']}"
    assert "each ?:\n    ? ? 3 4\n    3 4 1 2\n    ? ? 4 3\n    4 3 2 1\n" in solved(rules)


def test_solutions_with_no_board_differ_by_name():
    rules = "variables: {v: {for: k in 'ab', in: range(1 + (k == 'b'))}}\nqueries: {check: {find: solutions}}"
    assert re.search(r"differs in: v\[b\] = [01]$", solved(rules))


def test_walls_are_printed_when_only_compiled_code_has_made_the_board():
    rules = "rules: sokoban\ngiven: {map: '#@$.#'}\ngoal: boxes == targets"
    assert "    # @ $ . #\n" in solved(rules, "route", engine="native")


def test_sokoban_keeps_the_targets_that_its_pieces_start_on():
    rules = "rules: sokoban\ngiven: {map: '#+ * $ #'}\nqueries:\n  route: {find: replay, moves: list('eE')}"
    assert "# .   @ $ $   #" in solved(rules, "route")
    assert not {"+", "*"} & set(texts(picture(rules).svg()))


def test_a_tangled_route_is_shown_in_legs():
    words = texts(picture((ROOT / "puzzles/classics/sokoban-storeroom.yaml").read_text("utf-8")).svg())
    assert [each for each in words if re.match(r"moves \d", each)] == [
        f"moves {n + 1} to {min(n + 7, 27)}" for n in (0, 7, 14, 21)
    ]


def test_a_car_is_one_body_with_one_letter():
    words = texts(picture("rules: rush-hour\ngiven: {map: ['AAB', '..B']}\nqueries: {route: null}").svg())
    assert sorted(filter(str.isupper, words)) == ["A", "B"]


def test_a_crossword_is_numbered():
    at = spots(picture("rules: crossword\ngiven: {grid: ['#..', '...'], words: [at]}", "constraint").svg())
    assert sorted((each for each in at if each.isdigit()), key=lambda n: at[n][::-1]) == ["1", "2", "3"]


def test_a_caption_stands_in_for_the_variables():
    rules = f"{BOARD}state: {{at: board.find('b'), fuel_left: 9}}\n"
    rules += "moves:\n  go:\n    then: {at: at + east, fuel_left: 8}\n"
    rules += "goal: at.x == 2\nqueries: {q: {find: shortest}}\n"
    assert "at the end, fuel left: 8" in texts(picture(rules).svg())
    assert "at the end, 8 litres" in texts(picture(rules + "show:\n  caption: f'{fuel_left} litres'").svg())


@pytest.mark.parametrize("layout", ["square", *LAYOUTS])
def test_a_dot_lies_on_its_corner(layout):
    board = square(width=3, height=2) if layout == "square" else hexagonal(None, layout, width=3, height=2)
    geometry, reader = Geometry(board.grid), MarkReader(board)
    for border in board.borders:
        ends = geometry.edge(*reader.cells_by_border[border])
        for dot in reader.marks("dots", border, False):
            middle = [fmean(axis) for axis in zip(*map(geometry.center, dot.cells), strict=True)]
            assert min(dist(middle, end) for end in ends) < 0.01


def test_a_dot_under_marks_leaves_a_clue():
    rules = f"{BOARD}variables: {{v: {{for: c in board.cells, in: \"['.']\"}}}}\nshow: {{marks: v}}\n"
    rules += "queries: {check: {find: solution}}"
    assert "b" in texts(picture(rules).svg())
    assert "a b ." in solved(rules)


@pytest.mark.parametrize(
    ("lets", "regions"), [("board plan", "plan"), ("plan board", "plan"), ("board plan", "plan.rooms")]
)
def test_a_board_of_regions_has_no_picture(lets, regions):
    rows = {"board": "['7.']", "plan": "['pq']"}
    rules = "let:\n" + "".join(f"  {name}: square({rows[name]})\n" for name in lets.split())
    drawn = picture(f"{rules}show: {{grid: lines, regions: {regions}}}")
    assert texts(drawn.svg()) == ["7"]


def test_a_solution_is_written_over_circles():
    rules = "rules: sudoku\ngiven: {clues: ['.234', '3412', '2143', '4321']}\nshow:\n  circles: [(0, 0)]"
    drawn = picture(rules).svg()
    assert drawn.index("<circle") < drawn.index(">1<")


def test_dots_and_a_bank_in_the_terminal():
    rules = f"{BOARD}variables: {{v: {{in: \"[board.links[0]]\"}}}}\nshow:\n  dots: [v]\n  bank: ['##', '#']\n"
    lines = solved(rules + "queries: {check: {find: solution}}").split("\n")
    assert [line.strip() for line in lines[-5:]] == ["a ● b   ·", "", "a   a   ·", "", "■ ■   ■"]
