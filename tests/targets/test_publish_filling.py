"""Constraint puzzles on a published page, with a mouse and keys: how they are judged, and how they are filled in."""

import json
import random
import re
from itertools import permutations, product

import pytest
from playwright.sync_api import expect

from solver.targets.page.html_file import script
from tests.support.blank_puzzles import BOXES, BRIDGES, FLEET, LOOP, NUMBERS, PAIRS, PLANETS, RING, TRAY, YAJILIN, page
from tests.support.published import unpacked, with_level

VERDICTS = """
async ([level, blobs, pictures]) => {
  const judge = new Judge(level.judge, await Engine.of(level.program, blobs.map((each) => Uint8Array.from(each))));
  return pictures.map(([entries, isOpen]) => {
    const [found, closed] = [{ faults: [], unmet: [] }, entries.map((entry) => [entry])];
    judge.answer({ kind: "verdict", closed, open: closed.map((each, at) => (isOpen[at] ? null : each)) }, found);
    return [found.isSolved, found.faults.length > 0];
  });
}
"""


def sudoku(side, sign_of, is_blank):
    """The text of a sudoku with boxes of this side, and its full grid."""
    size = side * side
    grid = [[(side * y + y // side + x) % size + 1 for x in range(size)] for y in range(size)]
    rows = ["".join(sign_of(0 if is_blank(x, y) else n) for x, n in enumerate(row)) for y, row in enumerate(grid)]
    return f"rules: sudoku\ngiven: {{clues: {rows}}}", grid


def written(player):
    return player.page.locator("[data-blank]").all_text_contents()


def drawn(player):
    """The places of the blanks that have more in them than a cross."""
    places = [tuple(map(tuple, place)) for group in player.level["groups"] for place in group["places"]]
    numbers = player.page.eval_on_selector_all("[data-blank]:has(path)", "all => all.map(it => +it.dataset.blank)")
    return {places[number] for number in numbers}


def ringed(player, kind):
    return player.page.locator(f".highlights .{kind}").count()


def verdicts(player, html, pictures):
    pack, blobs = unpacked(html)
    code = f"given => {{ {script('worker.js')} return ({VERDICTS})(given); }}"
    return player.page.evaluate(code, [pack["levels"][0], list(map(list, blobs)), pictures])


def test_the_queens_that_win_are_those_that_brute_force_finds(player):
    placings = random.Random(1).sample(every := list(permutations(range(8))), 300)
    right = [p for p in every if len({x + y for y, x in enumerate(p)}) == len({x - y for y, x in enumerate(p)}) == 8]
    pictures = [[["♛" * (p[y] == x) for y in range(8) for x in range(8)], [False] * 64] for p in right + placings]
    found = verdicts(player, page("classics/eight-queens"), pictures)
    assert len(right) == 92 and found == [[p in right, p not in right] for p in right + placings]


def test_of_all_ways_to_draw_borders_those_of_a_solution_win(player):
    html = page(PAIRS)
    links = [[y * 3 + x for x, y in place] for place in unpacked(html)[0]["levels"][0]["groups"][0]["places"]]
    sides = (each for each in permutations([0, 0, 1, 1, 2, 2]) if each[0] == each[3])
    right = {tuple("1" * (each[a] != each[b]) for a, b in links) for each in sides}
    every = list(product(("", "1"), repeat=7))
    found = verdicts(player, html, [[each, [False] * 7] for each in every])
    assert len(right) > 1 and [is_solved for is_solved, _ in found] == [each in right for each in every]


@pytest.mark.parametrize("name", [BRIDGES, YAJILIN, BOXES, FLEET, PLANETS, TRAY], ids=range(6))
def test_no_part_of_a_solution_breaks_a_rule_and_no_slip_wins(player, name):
    level, chance = unpacked(page(name))[0]["levels"][0], random.Random(2)
    solution, groups = level["solution"], [group for group in level["groups"] for _ in group["places"]]
    parts = [[solution, [chance.random() < share / 20 for _ in solution]] for share in range(20)]
    assert verdicts(player, page(name), parts) == [[True, False]] * 20
    others = ({"", *(each["key"] for each in group["choices"])} - {solution[at]} for at, group in enumerate(groups))
    slips = [[*solution[:at], key, *solution[at + 1 :]] for at, keys in enumerate(others) for key in sorted(keys)]
    assert not any(won for won, _ in verdicts(player, page(name), [[each, [True] * len(each)] for each in slips]))


def test_a_constraint_that_only_breaks_symmetry_does_not_bind(player):
    rules = "variables: {a: {in: range(3)}, b: {in: range(3)}}\nconstraints:\n  total: a + b == 3\n"
    player.open(page(rules + "  order: {that: a < b, breaks_symmetry: true}")).fill_in(["2", "1"])
    assert player.level["solution"] == ["1", "2"] and player.ending == "won"


def test_every_solution_wins_although_distinct_counts_them_as_one(player):
    rules = "variables: {coin: {for: i in range(3), in: [1, 2, 5]}}\nconstraints: {total: sum(coin.values()) == 9}\n"
    html = page(rules + "queries: {purses: {find: solutions, distinct: sorted(coin.values())}}")
    every = list(product("125", repeat=3))
    found = verdicts(player, html, [[each, [False] * 3] for each in every])
    assert [is_solved for is_solved, _ in found] == [sorted(each) == ["2", "2", "5"] for each in every]


def test_a_page_with_no_compiled_rules_goes_by_its_one_solution(player):
    player.open(with_level(page(PLANETS), judge=None, program=None, hints=[])).fill_in(["Q"] * 18)
    assert player.news == "It is full, but something is wrong."
    player.click("Check")
    assert player.news.startswith("18 mistakes.") and ringed(player, "wrong") == 18
    player.click("Restart")
    player.click("Hint")
    assert "marked: S" in player.news
    player.fill_in(player.level["solution"])
    assert player.ending == "won"


def test_every_best_answer_wins_and_no_other(player):
    rules = "variables: {a: {in: range(5)}, b: {in: range(5)}}\nconstraints: {c: {that: a != b, says: they differ}}\n"
    player.open(page(rules + "queries: {best: {find: solution, maximize: a + b}}")).sees(".aim", "7")
    for entries, words in ((["4", "4"], "they differ"), (["4", "2"], "there is a better answer")):
        player.fill_in(entries)
        assert words in player.news and not player.ending
    for entries in (["4", "3"], ["3", "4"]):
        player.fill_in(entries)
        assert player.ending == "won"


def test_a_broken_rule_is_said_and_shown_on_the_entries_that_break_it(player):
    player.open(page("classics/eight-queens")).tap((0, 0), (7, 1), (3, 3))
    assert (player.news, ringed(player, "wrong")) == ("Broken rule: no two queens share a diagonal.", 2)
    player.tap((3, 3), (3, 1))
    assert (player.news, ringed(player, "wrong")) == ("Broken rule: row 2 has one queen.", 2)
    player.tap((3, 1))
    assert (player.news, ringed(player, "wrong")) == ("", 0)


def test_a_loop_that_is_closed_too_soon_is_no_solution(player):
    player.open(page(LOOP))
    for near in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        player.page.mouse.click(*player.point((0, 0), near))
    assert "r3c3" in player.news and not player.ending


def test_any_fill_of_a_crossword_wins_and_check_rings_no_right_letter(player):
    for across, down, last, side in (("cat", "ow", "in", "e"), ("cow", "at", "en", "i")):
        player.open(page(RING)).click("Restart")
        for cell, letters in (((0, 0), across), ((0, 1), down), ((1, 2), last)):
            player.tap(cell)
            player.page.keyboard.type(letters)
        player.click("Check")
        assert (player.news, ringed(player, "wrong")) == ("So far, so good. 1 to go.", 0)
        player.tap((2, 1))
        player.press("x")
        assert "make a word" in player.news
        player.tap((2, 1))
        player.press(side)
        assert player.ending == "won"


def test_check_finds_entries_that_break_no_rule_and_lead_nowhere(player):
    player.open(page("classics/eight-queens")).tap((0, 0), (2, 1))  # no solution begins so
    assert player.news == ""
    player.click("Check")
    assert "No solution goes on" in player.news and ringed(player, "wrong") == 2


def test_a_crossword_is_typed_as_in_a_crossword_program(player):
    player.open(page(PLANETS)).sees(".written", "planets")
    player.tap((0, 1))
    for word in ("planets", "plaets"):  # the N is given
        player.page.keyboard.type(word)
        assert "".join(written(player)) == "PLAETS" and ringed(player, "word") == 7
        player.press(*["Backspace"] * 6)
        assert "".join(written(player)) == ""
    player.tap((0, 1))
    player.sees(".spoken", "row 2, column 1, down: empty")
    assert ringed(player, "word") == 5
    player.page.keyboard.type("park")
    assert "".join(written(player)) == "PARK"


def test_hints_give_reasons_and_lead_to_a_win_with_each_revealed_cell_marked(player):
    text, _ = sudoku(2, str, lambda x, y: (x + y) % 2)
    player.open(page(text))
    assert player.page.locator(".board text", has_text="0").count() == 0
    while not player.ending:
        before = sum(map(bool, written(player)))
        player.click("Hint")
        assert "has each number once" in player.news and ringed(player, "hinted")
        player.click("Reveal")
        assert player.page.locator(".revealed circle").count() == sum(map(bool, written(player))) > before
    player.sees(".ending", "Solved, with 8 revealed.")


def test_a_hint_follows_the_players_own_entries_where_there_are_many_solutions(player):
    player.open(page("classics/sudoku-four-by-four"))
    for x, digit in enumerate("423"):
        player.tap((x, 0))
        player.press(digit)
    player.click("Hint")
    assert player.news == "Where it is marked: 1. Since: row 1 has each number once."


def test_letters_among_the_clues_are_no_blanks_and_can_be_typed(player):
    signs = ".123456789ABCDEFG"
    text, grid = sudoku(4, signs.__getitem__, lambda x, y: x == y)
    player.open(page(text))
    assert len(written(player)) == 16
    assert not any(re.search(r": 1\d", hint["words"]) for hint in player.level["hints"])
    assert any(re.search(r": [A-G]\.", hint["words"]) for hint in player.level["hints"])
    for at in range(16):
        player.tap((at, at))
        player.page.keyboard.type(signs[grid[at][at]].lower())
    assert player.ending == "won"


def test_numbers_of_two_digits_and_their_pencil_marks(player):
    player.open(page(NUMBERS)).tap((1, 0))
    marks = player.page.locator("[data-blank='0'] text")
    for keys, wanted in (
        ("3 5", ["35"]),
        ("Backspace 2 Backspace 3", ["3"]),
        ("Backspace / 3 5", ["3", "5"]),
        ("Enter", ["35"]),
        ("2 0", ["20", "35"]),
    ):
        player.press(*keys.split())
        assert marks.all_text_contents() == wanted
    player.tap((0, 0))  # a clue
    player.press("/", "7", "Backspace")
    assert "".join(written(player)) == "2035"


def test_one_bridge_may_be_the_first_of_two(player):
    player.open(page("rules: hashi\ngiven: {grid: ['2.3', '...', '..1']}")).drag((0, 0), (2, 0))
    player.click("Check")
    assert player.news.startswith("So far, so good. Still to be met: the bridges from")
    player.drag((2, 0), (0, 0))
    player.drag((2, 0), (2, 2))
    assert player.ending == "won"


def test_a_bridge_is_drawn_alone(player):
    player.open(page(BRIDGES)).drag((0, 2), (4, 2))
    assert drawn(player) == {((0, 2), (4, 2))}
    player.drag((0, 0), (3, 0))  # too far
    player.drag((2, 4), (2, 3))  # not far enough
    assert drawn(player) == {((0, 2), (4, 2)), ((0, 0), (2, 0)), ((2, 0), (2, 4))}
    assert player.news == "Broken rule: bridges do not cross."
    player.tap((0, 0), (2, 2))  # an island, and a crossing
    assert len(drawn(player)) == 3


def test_with_shading_and_lines_a_drag_draws_and_a_click_shades(player):
    player.open(page(YAJILIN)).drag((0, 0), (2, 0), (2, 1))
    player.page.mouse.click(*player.point((0, 4), (0, 4), (1, 4)))
    player.tap((3, 2))
    assert drawn(player) == {((0, 0), (1, 0)), ((1, 0), (2, 0)), ((2, 0), (2, 1)), ((0, 4),)}


def test_a_shading_drag_keeps_to_its_row_misses_no_cell_and_spares_crosses(player):
    player.open(page("classics/nonogram")).page.evaluate("delete PointerEvent.prototype.getCoalescedEvents")
    player.page.mouse.click(*player.point((2, 3)), button="right")
    player.drag((0, 3), (4, 3), (6, 4), steps=1)
    assert drawn(player) == {((x, 3),) for x in (0, 1, 3, 4, 5, 6)} and "×" in written(player)
    player.drag((6, 3), (0, 3))
    assert drawn(player) == set() and "×" in written(player)


def test_regions_are_drawn(player):
    player.open(page(BOXES))
    assert player.page.locator("select").count() == 0
    for pair in (((0, 0), (0, 1)), ((1, 0), (1, 1)), ((1, 0), (2, 0)), ((1, 1), (2, 1))):
        assert not player.ending
        player.page.mouse.click(*player.point(*pair))
    assert player.ending == "won"


def test_a_piece_is_painted_and_must_keep_its_shape(player):
    player.open(page(TRAY)).click("Piece L")
    player.drag((0, 0), (3, 0))
    assert player.news == "Broken rule: piece L keeps its shape, and is used once."
    player.click("Undo")
    player.drag((0, 0), (2, 0))
    player.drag((0, 0), (0, 1))  # which adds to it
    player.click("Piece J")
    player.drag((1, 1), (3, 1), (3, 0), (2, 0))  # one cell too far
    assert player.ending == "won"


def test_a_fleet_is_shaded_around_its_given_parts(player):
    player.open(page(FLEET)).tap((1, 0), (3, 2), (3, 3))
    assert player.news == "Broken rule: the ship cells in r1c4–r4c4 number 1."
    player.tap((3, 3), (0, 3))
    assert player.ending == "won"


def test_entries_of_the_first_release_go_to_their_own_blanks(player):
    html = page("classics/sudoku-four-by-four")
    level = unpacked(html)[0]["levels"][0]
    former = [{"kind": "text", "places": level["groups"][0]["places"][::-1]}]
    player.open(with_level(html, formerKey="old", formerGroups=former))
    saved = json.dumps({"entries": [{"value": "3", "notes": []}]})
    player.page.evaluate("saved => { localStorage.clear(); localStorage['puzzlewright old'] = saved; }", saved)
    player.page.reload()
    expect(player.page.locator("[data-blank='15']")).to_have_text("3")


@pytest.mark.browser
def test_undo_does_not_trade_new_work_for_what_a_restart_cleared(player):
    player.open(page(sudoku(2, lambda n: str(n or "."), lambda x, y: y == 0)[0])).tap((0, 0))
    player.press("4")
    player.click("Restart")
    player.tap((1, 0))
    player.press("2")
    player.page.reload()
    expect(player.page.get_by_role("button", name="Undo")).to_be_disabled()
    assert "".join(written(player)) == "2"


@pytest.mark.browser
def test_a_form_is_printed_with_its_choices(player):
    dish = "{for: \"p in ['Ann', 'Bo']\", in: \"['pie', 'soup']\"}"
    player.open(page(f"variables: {{dish: {dish}}}\nconstraints: {{a: \"dish['Ann'] < dish['Bo']\"}}"))
    player.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    player.sees(".booklet .puzzles", "Choose from pie, soup.")
    player.sees(".booklet .solutions", "dish Ann: pie")
