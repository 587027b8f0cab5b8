"""A rulebook's `checks`: their messages, their places, and what a file that builds on them inherits."""

import re
import warnings

import pytest

import solver
from solver import PuzzleError, PuzzleWarning
from tests.support.in_process import quick_cli  # noqa: F401

pytestmark = pytest.mark.filterwarnings("error")
MARKED = "rules: sokoban\ngiven: {map: '#@ B $.#'}\n"


def first_answer(puzzle):
    return puzzle.ask(puzzle.queries[0])


@pytest.mark.parametrize(
    ("rules", "data", "why"),
    [
        ("sokoban", {"map": ["#####", "#@O.#"]}, "<map>:2:3: 'O', in row 2 and column 3"),
        ("sokoban", {"map": [list("#@O.#")]}, "'O', in row 1 and column 3"),
        ("sokoban", {"map": "#@$+#"}, "<map>:1:4: a level has one keeper"),
        ("sudoku", {"clues": ["1...", "..5.", "....", "...."]}, "<clues>:2:3: '5'"),
        ("rush-hour", {"map": ["BB..", "...."]}, "name the car to free in `escaping`"),
        ("crossword", {"grid": ["..?"]}, "<grid>:1:3: '\\?'"),
        ("dice", {"faces": [1, 2]}, "`faces` has 2"),
        ("word-pattern", {"template": "C#T", "sets": ["A", "O"]}, "one entry for each"),
    ],
)
def test_built_in_errors(rules, data, why):
    with pytest.raises(PuzzleError, match=why):
        first_answer(solver.load(rules).given(**data))


@pytest.mark.parametrize(
    ("rules", "data", "why"),
    [
        ("sokoban", {"map": "#@$.#$#"}, "more boxes than targets: the level has 2 and 1"),
        ("sokoban", {"map": "#@$..#"}, "fewer boxes"),
        ("sokoban", {"map": "x#@$.#"}, "'x', in row 1 and column 1"),
        ("sudoku", {"clues": ["1...", ".1..", "....", "...."]}, "1 is in box 1 more than once"),
        ("rush-hour", {"map": ["AA....", "......", "XX....", *["......"] * 3]}, "freed along row 1"),
        ("rush-hour", {"map": ["AA..", "xx.."]}, "'x' is taken for a car"),
        ("sliding-tiles", {"start": ["1 1", "3 0"]}, "1 is there more than once; 2 is missing"),
        ("hex-route", {"map": "S.Gw"}, "'w'"),
        ("hex-route", {"map": "S."}, "no G"),
        ("rolling-die", {"map": "SxG"}, "taken for floor"),
        ("rolling-block", {"map": "S.."}, "no G"),
        ("word-ladder", {"start": "cat", "target": "cqt", "lexicon": ["cat"]}, "CQT is not in the word list"),
        ("scrabble", {"rack": "A", "lexicon": ["at"], "add_words": ["x"], "remove_words": ["x"]}, "in both"),
    ],
)
def test_data_in_doubt_is_answered_with_one_warning(rules, data, why):
    puzzle = solver.load(rules).given(**data)
    with pytest.warns(PuzzleWarning, match=why) as caught:
        first_answer(puzzle), first_answer(puzzle)
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("written", "place"),
    [
        ("|\n\n    #####\n    #@O.#", "6:7"),
        ("|2\n      ###\n    #@O.#", "5:7"),
        ("\n    - '#####'\n    - '#@O.#'", "5:10"),
        ("'#@O.#'", "3:11"),
    ],
)
def test_a_sign_is_pointed_at_by_every_command(cli, write, written, place):
    path = write(f"rules: sokoban\ngiven:\n  map: {written}\nexpect: {{route: {{cost: 0}}}}\n")
    for command in ("solve", "check", "analyze", "play", "test"):
        done = cli(command, path)
        assert done.returncode == 2 and f"{path.name}:{place}: 'O'" in done.stderr


def test_other_rules_may_have_other_signs():
    other = solver.loads(MARKED + "goal: board[keeper] == 'B'")
    assert other.ask("route").cost == 2
    asking = solver.loads(MARKED + "queries:\n  q: {find: shortest, goal: \"board[keeper] == 'B'\"}")
    with pytest.warns(PuzzleWarning, match="'B'"):
        assert asking.ask("q").cost == 2
    assert solver.loads("rules: sokoban\ngiven: {map: '#@O$.#'}\nchecks: {signs: null}").ask("route").cost == 2


def test_checks_take_no_names_and_go_with_the_lets_that_they_use():
    text = "rules: rolling-die\ngiven: {map: SG, finish: 4}\nlet: {signs: 1, checks: 2}\nqueries: {q: {value: signs}}"
    assert solver.loads(text).ask("q") == 1
    assert solver.loads("rules: word-ladder\nlet: {last: null}\ngoal: true\ngiven: {start: a}").ask("ladder").cost == 0


def test_a_check_that_has_passed_is_made_again_for_other_data():
    rules = solver.loads("needs: {n: int, m: int}\nchecks: {small: {that: n < 5}}\nqueries: {q: {value: m}}")
    assert [rules.given(m=1).ask("q"), rules.given(n=1, m=2).ask("q")] == [1, 2]
    for _ in range(2):
        with pytest.raises(PuzzleError, match="fails the check `small`"):
            rules.given(n=5, m=1).ask("q")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("checks: {c: {of: map}}", "either `that` or `signs`"),
        ("checks: {c: {signs: map}}", "needs `of`"),
        ("checks: {c: {signs: map, of: mop}}", "not a name of data"),
        ("checks: {c: {that: true, within: map}}", "goes with `signs`"),
        ("checks: {c: {that: nope}}", "unknown name"),
        ("state: {n: 0}\nchecks: {c: {that: n > 0}}", "has no value here"),
        ("notation: lrud", "not a notation"),
    ],
)
def test_mistakes_in_checks(text, why):
    with pytest.raises(PuzzleError, match=why):
        solver.loads("needs: {map: rows}\n" + text)


@pytest.mark.parametrize("step", [1, 2, 4])
@pytest.mark.parametrize(
    "rows",
    [
        ["  ####", "###  #", "#.$ @#", "######"],
        ["  ####", "  #  #", "###  #", "#.$ @#", "######"],
        ["  ####", "###  #", "#.$ @#", "###  #", "  ####"],
        ["  ####", " *#  #", "#.$ @#", "######"],
        ["   ###", "  ## #", "*#.$ @#", " ######"],
    ],
)
def test_the_mend_for_an_indented_first_row_works(rows, step):
    text = "rules: sokoban\ngiven:\n  map: |\n" + "".join(" " * (2 + step) + row + "\n" for row in rows)
    with pytest.raises(PuzzleError) as caught:
        solver.loads(text).ask("route")
    header = re.search(r"write `(\|\d)`", caught.value.mend)[1]
    with warnings.catch_warnings(action="ignore"):
        assert solver.loads(text.replace("|", header))._instance.scope["map"].split("\n")[:-1] == rows


@pytest.mark.parametrize(
    "data", ["regions: [aabb, aabb, ccdd, ccd]", "thermometers: [r1c1 r1c2, r1c3]", "arrows: [r1c1 r9c9]"]
)
def test_an_error_points_at_the_data_that_it_is_about(write, data):
    path = write(f"rules: variant-sudoku\ngiven:\n  clues: [...., ...., ...., ....]\n  {data}\n")
    with pytest.raises(solver.PuzzleError) as caught:
        solver.load(path).ask("check")
    assert caught.value.place.line == 4


def test_spaces_between_clues_do_not_become_cells(write):
    rules = "needs: {rooms: {type: rows, format: clues}}\nlet: {b: square(rooms)}\nqueries: {n: {value: b.width}}"
    assert solver.load(write(rules)).given(rooms=["AB", "AB"]).ask("n") == 2
    with pytest.raises(solver.PuzzleError, match="would make each space a cell"):
        solver.load(write(rules)).given(rooms=["A B", "A B"]).ask("n")


def test_a_picture_with_no_board_says_why(write, cli, tmp_path):
    done = cli("show", write("let: {board: \"square(['ab', 'c'])\"}"), "--unsolved", "-o", tmp_path / "a.svg")
    assert "the rows are ragged" in done.stderr
