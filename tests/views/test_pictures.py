"""Pictures, read back with an XML parser."""

import json
import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

import solver
from solver.language.layers import COLORS, Look
from solver.values.boards import hexagonal, square
from solver.views.notebook import answer_html
from solver.views.svg.draw_routes import MOST_STEPS
from solver.views.svg.figures import Picture
from solver.views.svg.geometry import Geometry
from solver.views.svg.step_page import page
from solver.views.text.answers import show_answer
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT

SVG = "{http://www.w3.org/2000/svg}"
LAYOUTS = ["odd_row", "even_row", "odd_column", "even_column", "axial"]
WALK = """
state: {at: "board.cell(0, 0)"}
moves:
  walk:
    for: d in board.directions
    then: {at: at + d}
    label: d.short
queries: {route: {find: shortest}}
"""
PUSH = """
given:
  map: |
    #######
    #@$ .*#
    #######
let:
  board: square(map)
  targets: set(board.find_all('.') + board.find_all('*'))
state:
  man: board.find('@')
  boxes: set(board.find_all('$') + board.find_all('*'))
moves:
  push:
    if: man + east in boxes and man + 2 * east not in boxes
    then:
      man: man + east
      boxes: boxes - {man + east} | {man + 2 * east}
goal: boxes == targets
queries: {route: {find: shortest}}
"""


def picture(text, engine="networkx"):
    puzzle = solver.loads(text)
    drawn = Picture(puzzle._instance.scope_on(engine), puzzle.title)
    for name in puzzle.queries:
        drawn.add_answer(name, puzzle.ask(name, engine=engine))
    drawn.add_data()
    return drawn


def texts(markup):
    return [each.text for each in ElementTree.fromstring(markup).iter(f"{SVG}text")]


def spots(markup):
    """Where each text is, in its own board."""
    found = ElementTree.fromstring(markup).iter(f"{SVG}text")
    return {each.text: (float(each.get("x", 0)), float(each.get("y"))) for each in found}


def steps(drawn):
    data = json.loads(re.search(r'id="steps">(.*?)</script>', page(drawn))[1])
    markup = ["".join(data["parts"][n] for n in step["parts"]) for step in data["figures"][0]]
    return [each.replace("<svg", f'<svg xmlns="{SVG[1:-1]}"') for each in markup]


@pytest.mark.parametrize("layout", ["square", *LAYOUTS])
def test_cells_touch_on_the_page_exactly_when_they_are_neighbours(layout):
    board = (square(width=4, height=3) if layout == "square" else hexagonal(None, layout, width=4, height=3)).padded(0)
    geometry = Geometry(board.grid)
    for a, b in combinations(board.cells, 2):
        shared = sum(dist(p, q) < 0.01 for p in geometry.corners(a) for q in geometry.corners(b))
        assert (shared == 2) == (b in board.neighbors(a))
    assert all(0 < x < geometry.width and 0 < y < geometry.height for c in board for x, y in geometry.corners(c))


@pytest.mark.parametrize(
    ("layout", "axis", "sign"),
    [("odd_row", 0, 1), ("even_row", 0, -1), ("axial", 0, 1), ("odd_column", 1, 1), ("even_column", 1, -1)],
)
def test_hexagons_carry_their_coordinates_and_are_shifted_the_right_way(layout, axis, sign):
    at = spots(picture(f"let:\n  board: hexagonal(['..', '..'], '{layout}')").svg())
    assert {"0,0", "1,0", "0,1", "1,1"} <= at.keys()
    assert (at["1,0" if axis else "0,1"][axis] - at["0,0"][axis]) * sign > 10


def test_the_route_is_drawn_through_its_cells():
    drawn = picture(f"let:\n  board: square(['abc'])\ngoal: at.x == 2{WALK}").svg()
    (line,) = (each for each in ElementTree.fromstring(drawn).iter(f"{SVG}path") if each.get("stroke") == "#1d5fc2")
    at = spots(drawn)
    segments = re.findall(r"M([\d.]+) [\d.]+L([\d.]+)", line.get("d"))
    assert sorted((float(a), float(b)) for a, b in segments) == [(at[a][0], at[b][0]) for a, b in ("ab", "bc")]


def test_a_die_shows_the_pips_of_its_three_faces_in_view():
    root = ElementTree.fromstring(picture("let:\n  cube: die().run('E')").svg())
    faces = [each for each in root.iter(f"{SVG}g") if each.get("transform", "").startswith("matrix")]
    assert [len(face.findall(f"{SVG}circle")) for face in faces] == [4, 2, 1]


def test_a_net_is_drawn_flat_and_folded():
    drawn = picture("given: {net: ['.^..', '<v>^', '.>..']}\nqueries: {q: {value: arrow_die(net).arrow(top)}}").svg()
    assert re.findall(r"rotate\((\d+)\)", drawn)[:7] == ["0", "270", "180", "90", "0", "90", "0"]
    assert {"net", "top points north", "q: north"} <= set(texts(drawn))


def test_a_filled_grid_has_its_values_and_the_regions_of_its_constraints():
    drawn = picture(
        """
let:
  board: square(['1...', '...2', '.4..', '..3.'])
  box(n): [c for c in board.cells if c.y // 2 * 2 + c.x // 2 == n]
variables:
  digit:
    for: c in board.cells
    in: range(1, 5) if board[c] == '.' else [int(board[c])]
constraints:
  lines: all(all_different(digit[c] for c in line) for line in board.rows + board.columns)
  boxes: all(all_different(digit[c] for c in box(n)) for n in range(4))
queries: {fill: {find: solution}}
""",
        "constraint",
    ).svg()
    root = ElementTree.fromstring(drawn)
    digits = [each.text for each in root.iter(f"{SVG}text") if each.get("paint-order")]
    assert sorted(digits) == sorted("1234" * 4)
    (borders,) = (each for each in root.iter(f"{SVG}path") if each.get("stroke-width") == "2.2")
    assert [each.count("L") + 1 for each in borders.get("d").split("M")[1:]] == [8] * 4


def test_regions_are_drawn_with_no_solution():
    clash = picture("rules: sudoku\ngiven: {clues: ['12..', '..3.', '..4.', '....']}", "constraint")
    assert 'stroke-width="2.2"' in clash.svg()


def test_a_word_game_has_its_premiums_and_the_best_play():
    drawn = picture("rules: scrabble\ngiven: {rack: CAT, lexicon: [cat]}", "constraint").svg()
    words = texts(drawn)
    assert [words.count(premium) for premium in ("3W", "2W", "3L", "2L", "★")] == [8, 16, 12, 24, 1]
    assert drawn.count('fill="#ffd84d"') == 3
    assert "8F CAT" in words


def test_marks_that_only_place_the_pieces_do_not_stay_behind():
    assert not {"$", "@", "*"} & {words for step in steps(picture(PUSH)) for words in texts(step)}
    assert "at the end:\n    # # # # # # #\n    #     @ $ $ #\n" in show_answer(
        "route", solver.loads(PUSH).ask("route")
    )


def test_a_number_under_the_start_is_data_and_stays():
    assert {"7", "8"} <= set(texts(picture(f"let:\n  board: square([[7, 8]])\ngoal: at.x == 1{WALK}").svg()))


def test_a_let_stands_in_for_a_state_of_bare_numbers():
    rules = "let:\n  board: square(['abc'])\n  at: board.cell(n, 0)\nstate: {n: 0}\nmoves: {up: {then: {n: n + 1}}}\n"
    drawn = steps(picture(f"{rules}goal: n == 2\nqueries: {{route: {{find: shortest}}}}"))
    xs = [float(ElementTree.fromstring(step).find(f".//{SVG}circle").get("cx")) for step in drawn]
    assert len(xs) == 3
    assert xs[2] - xs[1] == xs[1] - xs[0] > 0


def test_a_plane_is_drawn_around_the_route():
    words = texts(picture(f"let:\n  board: plane('axial')\ngoal: at == (-2, 1){WALK}").svg())
    assert {"0,0", "-2,1", "-3,2"} <= set(words)


def test_users_text_stays_text():
    odd = "<b>&'\"]]>"
    quoted = json.dumps(odd)
    drawn = picture(
        f"title: {json.dumps(odd + chr(1))}\ngiven: {{odd: {quoted}}}\nlet:\n  board: square([[odd, 'x']])\n"
        f"  cube: die(odd, 2, 3, 4, 5, 6)\nshow: {{legend: {{x: {{name: {quoted}, symbol: {quoted}}}}}}}"
    )
    assert texts(drawn.svg()).count(odd) == 5
    assert odd + "\ufffd" in texts(drawn.svg())
    assert "<b>" not in page(drawn)


def test_a_long_route_on_a_large_board_is_sampled():
    rules = "let:\n  board: square(width=200, height=11)\nstate:\n  at: board.cell(0, 0)\nmoves:\n  on:\n    then:\n"
    rules += "      at: board.cell((at.x + 1) % 200, at.y + at.x // 199)\n"
    drawn = picture(f"{rules}goal: at == (199, 10)\nqueries: {{r: {{find: shortest}}}}")
    captions = [caption for caption, _ in drawn.figures[0].steps()]
    assert len(captions) <= MOST_STEPS + 1
    assert captions[-1] == "Move 2,199 of 2,199: on (one move in 2 is shown)"
    assert len(drawn.svg()) < 200_000


def test_a_huge_board_is_refused(cli, write, tmp_path):
    result = cli("show", write("let:\n  board: square(width=900, height=2)"), "-o", tmp_path / "out.svg")
    assert (result.returncode, (tmp_path / "out.svg").exists()) == (3, False)
    assert "900 by 2 cells is too large to draw" in result.stderr


def test_a_stopped_search_still_leaves_a_picture(cli, write, tmp_path):
    endless = write(f"let:\n  board: plane()\ngoal: false{WALK}")
    result = cli("show", endless, "-o", tmp_path / "out.svg", "--time-limit", 0.5, "--engine", "networkx")
    words = texts((tmp_path / "out.svg").read_text("utf-8"))
    assert (result.returncode, "the start" in words) == (3, True)
    assert any(line.startswith("route: stopped by the time limit") for line in words)


def test_a_judge_problem_is_drawn_from_a_case_of_its_input(cli, write, tmp_path):
    problem = write("judge: {read: {row: word}, until: end, print: 1}\nlet: {board: square(row)}")
    given, out = write("ab\ncd\n", "cases.in"), tmp_path / "out.svg"
    assert "--input" in cli("show", problem, "-o", out).stderr
    assert "no case 3" in cli("show", problem, "-o", out, "--input", given, "--case", 3).stderr
    assert cli("show", problem, "-o", out, "--input", given, "--case", 2).returncode == 0
    assert set("abcd") & set(texts(out.read_text("utf-8"))) == set("cd")


def test_the_readme_picture_is_current(cli, tmp_path):
    cli("show", ROOT / "puzzles/dice/courtyard.yaml", "route", "-o", tmp_path / "new.svg")
    assert (tmp_path / "new.svg").read_text("utf-8") == (ROOT / "docs/courtyard.svg").read_text("utf-8"), (
        "run: puzzle show puzzles/dice/courtyard.yaml route -o docs/courtyard.svg"
    )


def test_show_merges_over_a_rulebook(write):
    write("let: {a: square('xyz'), b: square('q')}\nshow: {draw: [a], legend: {x: ex, y: why, z: zed}}", "base.yaml")
    puzzle = solver.load(write("rules: base.yaml\nshow: {legend: {x: null, y: {name: wye, color: red}}}"))
    assert puzzle._instance.rulebook.show.legend == {"y": Look("wye", COLORS["red"]), "z": Look("zed")}
    drawn = puzzle._repr_html_()
    assert {"ex", "why", "wye", "zed", "q"} & set(texts(drawn)) == {"wye", "zed"}
    assert COLORS["red"] in drawn


def test_mistakes_in_show_are_all_located():
    with pytest.raises(solver.PuzzleError, match=r"(?s)<text>:3:10.*`board`\?.*<text>:5:16.*`green`\?"):
        solver.loads("let: {board: square('x')}\nshow:\n  draw: [bord]\n  legend:\n    x: {color: gren}")


def test_notebooks_get_a_picture_or_nothing():
    puzzle = solver.load(ROOT / "puzzles/dice/courtyard.yaml")
    assert {"The courtyard", "G", "top 1"} <= set(texts(puzzle._repr_html_()))
    assert "route" not in puzzle._instance.scope
    assert "route: cost 12" in texts(answer_html(puzzle.ask("route")))
    assert answer_html(solver.loads("state: {n: 0}\nqueries: {q: {find: reachable}}").ask("q")) is None
    assert solver.load("rolling-die")._repr_html_() is None


def test_each_solution_on_a_plane_has_its_own_part_of_it():
    rules = "let:\n  a: plane().cell(0, 0)\nvariables: {at: {in: [a, a + 50 * east]}}\nqueries: {q: {find: solutions}}"
    first, second = map(texts, steps(picture(rules, "constraint")))
    assert ("50" in first, "50" in second) == (False, True)
