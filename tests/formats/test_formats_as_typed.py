"""Files that a reader could take for another puzzle give the right one, or an error that names the cause."""

import pytest

import solver
from tests.support.in_process import quick_cli  # noqa: F401 - a fixture

ROOM = "#####\n#@$.#\n#####\n"
SUDOKU = "001764090004035820935280070000008040100090200406523010000040069050010087040659130"
SOLVED = "281764395764935821935281674523178946178496253496523718312847569659312487847659132"


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"; Rooms\n; Copyright: A\n\n{ROOM}; One\n; Copyright: A\n\n{ROOM}; Two\n", ["One", "Two"]),
        (f"{ROOM}\n; 1\n\n{ROOM}\n; 2\n", ["1", "2"]),
        (f"; One\n{ROOM}\n; Two\n{ROOM}; the end\n", ["One", "Two"]),
        (f"One\n\n{ROOM}a note\n\nTwo\n\n{ROOM}a note\n", ["One", "Two"]),
        (f"Title: Rooms\n\nAct: One\n\n{ROOM}\nSolution of Two\n\n{ROOM}", ["Act: One", "Solution of Two"]),
    ],
)
def test_sokoban_titles(text, titles, write):
    assert [each.title for each in solver.load("sokoban").read(write(text, "a.sok"))] == titles


@pytest.mark.parametrize("mark", ["\t", ",", ";"])
def test_a_spreadsheet_keeps_its_empty_cells(mark, write):
    [puzzle] = solver.load("hashi").read(write("2||3||\r\n||||\r\n||3||2\r\n".replace("|", mark), "a.txt"))
    assert puzzle.ask("solved") == (((0, 0), (2, 0), 2), ((2, 0), (2, 2), 1), ((2, 2), (4, 2), 2))


@pytest.mark.parametrize("text", ["1  3\n\n2  4\n\n1  1\n", "1 3\n\n2 4\n", "2 3\n  1\n1  \n"])
def test_spaces_for_empty_cells_are_refused(text, write):
    for puzzle in *solver.load("hashi").read(write(text, "a.txt")), solver.load("hashi").given(grid=text):
        with pytest.raises(solver.PuzzleError, match="for each empty cell"):
            puzzle.ask("check")


def test_tiles_on_one_line_are_a_square(write):
    puzzles = solver.load("sliding-tiles").read(write("1 2 6 4 5 0 7 3 8\n1,2,3,4,5,6,7,0,8\n", "a.txt"))
    assert [each.ask("route").cost for each in puzzles] == [11, 1]


@pytest.mark.parametrize(
    "text",
    [
        "..|..|1.\n3.|.5|..\n..|..|.4\n--+--+--\n.1|..|63\n..|..|..\n63|..|5.\n",
        "....1.\n3..5..\n.....4\n\n.1..63\n......\n63..5.\n",
    ],
)
def test_a_sudoku_has_the_boxes_that_are_drawn(text, write):
    [puzzle] = solver.load("sudoku").read(write(text, "a.txt"))
    assert (puzzle.ask("check").unique, puzzle.ask("solved")[0]) == (True, (2, 6, 3, 4, 1, 5))


@pytest.mark.parametrize(
    ("solution", "status"), [(SOLVED, 0), ("82" + SOLVED[2:], 1), (SOLVED.translate(str.maketrans("12", "21")), 1)]
)
def test_a_recorded_solution_is_checked(solution, status, cli, write):
    assert cli("test", "sudoku", write(f"quizzes,solutions\n{SUDOKU},{solution}\n", "a.csv")).returncode == status


def test_dots_in_a_finished_crossword_are_blocks(write):
    text = "Author: A\n\n\nCAT\nO.O\nW.P\n\n\nA1. Pet ~ CAT\nD1. Moo ~ COW\nD2. Lid ~ TOP\n"
    [puzzle] = solver.load("crossword").read(write(text, "a.xd"))
    assert puzzle.ask("filled").values == "CATO#OW#P"


def test_a_line_after_a_nonogram_is_ignored(write):
    [puzzle] = solver.load("nonogram").read(write("width 1\nheight 1\nrows\n1\ncolumns\n1\n(c) 2004\n", "a.non"))
    assert puzzle.ask("solved") == ("#",)


@pytest.mark.parametrize(
    "text",
    [
        "1\tant\n2\tbee\n3\tcow\n4\tdoe\n5\telk\n6\tfox\n",
        "1. ant\n2. bee\n3. cow\n4. doe\n5. elk\n6. fox\n",
        "ant bee cow\ndoe elk fox\n",
        "ant\tcow\telk\nbee\tdoe\tfox\n",
    ],
)
def test_numbered_words_and_columns(text, write):
    assert solver.Lexicon(write(text, "a.txt")).matching("___") == ("ANT", "BEE", "COW", "DOE", "ELK", "FOX")


def test_words_that_may_be_definitions_are_refused(write):
    with pytest.raises(solver.PuzzleError, match="several words, a phrase, or a word with its definition"):
        solver.Lexicon(write("fox ant doe\nelk bee cow\n", "a.txt"))


@pytest.mark.parametrize("row", [f"{SUDOKU[2:]},{SOLVED}", f"1.764E+78,{SOLVED}", f"{SUDOKU},{SOLVED[1:]}"])
def test_a_sudoku_that_a_spreadsheet_took_for_a_number_is_refused(row, cli, write):
    assert cli("test", "sudoku", write(f"quizzes,solutions\n{row}\n", "a.csv")).returncode == 2


def test_a_solution_may_come_before_its_sudoku(write):
    [puzzle] = solver.load("sudoku").read(write(f"7,{SOLVED},{SUDOKU}\n", "a.csv"))
    assert (puzzle.title, puzzle._instance.scope["clues"][:9]) == ("7", SUDOKU[:9])
