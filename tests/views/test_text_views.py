"""Answers as text."""

import pytest

import solver
from solver.values.boards import hexagonal, square
from solver.views.text.answers import show_answer
from solver.views.text.text_boards import draw


def shown(text):
    return show_answer("q", solver.loads(text).ask("q", engine="networkx")).split("\n")


@pytest.mark.parametrize(
    ("board", "lines"),
    [
        (hexagonal(("ab", "cd"), "odd_row"), ["a b", " c d"]),
        (hexagonal(("ab", "cd"), "even_row"), [" a b", "c d"]),
        (hexagonal(("ab", "cd"), "odd_column"), ["a", "  b", "c", "  d"]),
        (square((("猫", "a"), ("b", "c"))), [" 猫   a", "  b   c"]),
        (square(((True, None, False),)), ["# . ."]),
    ],
)
def test_boards_line_up(board, lines):
    assert draw(board).split("\n") == lines


def test_a_route_on_a_blank_board_shows_its_ends_and_its_leaps():
    rules = (
        "let:\n  board: square(['.....'])\nstate:\n  at: board.cell(0, 0)\nmoves: {hop: {then: {at: at + 2 * east}}}\n"
    )
    assert shown(f"{rules}goal: at.x == 4\nqueries: {{q: {{find: shortest}}}}")[2] == "  o . → . @"


def test_words_are_written_into_their_grid():
    rules = "rules: crossword\ngiven: {grid: ['A.', '.#'], words: [at, an]}\nqueries: {q: {find: solution}}"
    assert shown(rules)[2:] in (["    A N", "    T #"], ["    A T", "    N #"])


def test_a_simulation_draws_its_last_board():
    rules = "state:\n  row: square('ab')\nmoves:\n  set:\n    then:\n      row[0, 0]: ('x')\n"
    assert shown(f"{rules}queries: {{q: {{find: simulate, steps: 1}}}}")[1:] == ["  row, at the end:", "    x b"]


def test_a_far_route_on_a_plane_is_not_drawn():
    rules = "state:\n  at: plane().cell(0, 0)\nmoves: {hop: {then: {at: at + 1000 * east}}}\ngoal: at.x > 0\n"
    assert shown(f"{rules}queries: {{q: {{find: shortest}}}}")[2] == "  (a board of 1003 by 3, too large to draw)"


def test_a_few_values_by_cell_keep_their_coordinates():
    assert shown("let:\n  b: square('abcd')\nqueries:\n  q:\n    value: dict([(b.find('c'), 7)])") == ["q: {(2, 0): 7}"]


def test_variables_for_the_cells_of_a_plane_are_drawn():
    rules = "let:\n  a: plane().cell(7, -2)\nvariables:\n  v:\n    for: c in [a, a + east]\n    in: [c.x]\n"
    assert shown(f"{rules}queries: {{q: {{find: solution}}}}")[1:] == ["  v:", "    7 8"]


def test_text_in_a_list_is_quoted_where_its_ends_would_not_show():
    assert shown("queries: {q: {value: ['a b', 'c, d', '', ' ', \"e\\n\"]}}") == ["q: [a b, 'c, d', '', ' ', 'e\\n']"]


def test_any_route_does_not_pass_for_the_cheapest(cli, write):
    rules = "state: {n: 0}\nmoves: {up: {then: {n: n + 1}}}\ngoal: n == 2\nqueries: {route: {find: any_route}}"
    assert "route: cost 2, which may not be the least" in cli("solve", write(rules)).stdout
