"""The published page's controls, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from solver.queries.instance import load, loads
from solver.targets.page.packs import pack_page, page_for
from tests.support.paths import ROOT

SOKOBAN = "rules: sokoban\ngiven:\n  map: |\n    ######\n    #    #\n    #@$ .#\n    #    #\n    ######\n"
HOSTILE = "</script><img src=x onerror=alert(1)>$&'\""
LAYERED = """
let:
  board: hexagonal(['....'] * 4, 'odd_row')
state:
  at: board.cell(1, 1)
  been: set([board.cell(1, 1)])
moves:
  go: {for: c in board.neighbors(at), then: {at: c, been: 'been | {c}'}}
goal: len(been) == 16
show:
  shade: dict((c, 'red' if c.x else 'wet') for c in been)
  circles: at
  marks: dict((c, c.x + c.y) for c in been)
  labels: dict([(at, dict(text='here', color='#102030'))])
  lines: dict(((at, c), 2) for c in board.neighbors(at))
  edges: board.sides(at)[:2] + [(at, west)]
  regions: [been]
  cages: dict((c, c.y) for c in been)
  bodies: dict(A=been)
  outside: dict(west=[200 + at.x, 1, 2, 3])
"""
NOTE_ANIMATIONS = """() => {
  const { animate } = Element.prototype;
  window.animations = [];
  Element.prototype.animate = function (frames, timing) {
    animations.push(frames);
    return animate.call(this, frames, timing);
  };
}"""


def gallery(name):
    return page_for(load(ROOT / "puzzles" / f"{name}.yaml"))


def test_undo_redo_restart_and_the_end(player):
    player.open(page_for(loads(SOKOBAN))).sees(".tally", "Par 2")
    for keys, count in [(["ArrowLeft"], 0), (["w", "d"], 2), (["u"], 1), (["y"], 2), (["r"], 0), (["y"], 1)]:
        player.press(*keys)
        player.has_moved(count)
    player.press("ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp")
    player.sees(".ending", "Solved in 4 moves. Par is 2.")
    player.press("r", "ArrowRight", "ArrowRight")
    player.sees(".ending", "That is par")


def test_the_solver_warns_and_hints_away_from_the_known_route(player):
    player.open(page_for(loads(SOKOBAN))).press("ArrowUp", "ArrowRight", "h")
    player.sees(".news", "Hint: w")
    player.press("ArrowDown")
    player.sees(".news", "You can no longer win")
    player.press("u")
    expect(player.page.locator(".news")).to_be_empty()


def test_an_endless_search_neither_freezes_the_page_nor_claims_a_loss(player):
    rules = "state: {n: 0}\nmoves: {win: {if: n == 0, then: {n: -1}}, on: {then: {n: n + 1}}}\ngoal: n < 0"
    player.open(page_for(loads(rules))).move("on")
    player.press("h")
    player.move("on")
    player.has_moved(2)
    player.press("h")
    player.sees(".news", "Hint: undo 2 moves")


def test_an_error_in_the_rules_is_told_and_can_be_undone(player):
    moves = "{win: {if: n == 0, then: {n: -1}}, on: {if: n < 30 or 1 // (30 - n), then: {n: n + 1}}}"
    player.open(page_for(loads(f"state: {{n: 0}}\nmoves: {moves}\ngoal: n < 0")))
    for _ in range(30):
        player.page.get_by_role("button", name="on", exact=True).press("Enter")
    player.sees(".news", "the rules have an error")
    player.press("r")
    player.move("win")
    assert player.ending == "won"


def test_a_recursive_function_goes_deeper_than_the_browsers_stack(player):
    rules = "let:\n  far(k): n if k == 0 else far(k - 1) + 1\nstate: {n: 0}\ngoal: n == 2\n"
    player.open(page_for(loads(rules + "moves: {go: {then: {n: far(30000) - 29999}}}"))).move("go")
    player.move("go")
    assert player.ending == "won"


def test_a_loss_ends_play_with_its_message(player):
    rules = "state: {n: 0}\ngoal: n == 2\nlose: {in_the_pit: n == 3}\n"
    moves = "moves: {go: {then: {n: n + 1}}, leap: {then: [{while: n < 9, then: {n: n + 1}}]}}"
    player.open(page_for(loads(rules + moves))).move("leap")
    assert player.ending == "lost"
    assert player.page.get_by_text("Lost: in the pit").is_visible()


def test_an_error_one_move_away_does_not_stop_play(player):
    rules = (
        "state: {n: 0}\nmoves: {go: {for: 'k in (1, 2)', if: n == 0, then: {n: k}}}\ngoal: n == 1 or 1 // (n - 2) > 5"
    )
    player.open(page_for(loads(rules))).move("go 1")
    assert player.ending == "won"


def test_an_arrow_die_shows_its_arrows(player):
    rules = "state: {cube: \"arrow_die(['.^..', '<>v^', '.^..'])\", n: 0}\ngoal: n == 1\n"
    puzzle = loads(rules + "moves: {tip: {then: {cube: cube.roll(east), n: n + 1}}}")
    top = puzzle.scope.evaluate(puzzle.rulebook.state["cube"].start).arrow("top")
    sign = {"north": "↑", "east": "→", "south": "↓", "west": "←"}[top]
    expect(player.open(page_for(puzzle)).page.locator(".net text").first).to_have_text(sign)


def test_taps_and_swipes_steer(player):
    player.open(page_for(loads(SOKOBAN))).page.touchscreen.tap(*player.point((1, 1)))
    player.has_moved(1)
    player.drag((4, 1), (4, 3))
    player.tap((2, 2))
    player.drag((2, 2), (3, 2))
    player.sees(".ending", "Solved in 4 moves")


def test_cars_are_dragged_along_the_whole_route(player):
    route = load(ROOT / "puzzles/classics/rush-hour-gridlock.yaml").ask("route")
    player.open(gallery("classics/rush-hour-gridlock"))
    for before, after, label in zip(route.states, route.states[1:], route.moves, strict=False):
        player.drag(before.lot.find_all(label[0])[0], after.lot.find_all(label[0])[0])
    player.sees(".ending", "That is par")


def test_pegs_jump_and_lights_are_pressed_by_clicks(player):
    player.open(gallery("classics/peg-triangle")).tap((0, 2))  # it has only one jump
    player.has_moved(1)
    player.tap((-2, 4), (0, 2))
    player.has_moved(2)
    player.open(gallery("classics/lights-out")).tap((0, 0), (2, 0), (1, 1), (0, 2), (2, 2))
    player.sees(".ending", "Solved in 5 moves")


def test_a_board_with_no_directions_is_played_by_the_cursor(player):
    right, down, left = "ArrowRight", "ArrowDown", "ArrowLeft"
    player.open(gallery("classics/lights-out")).press(right, " ", right, right, " ", down, left, "Enter")
    player.press(down, left, " ", right, right, " ")
    player.sees(".ending", "Solved in 5 moves")


def test_a_die_shows_all_its_faces_and_rolls(player):
    puzzle = load(ROOT / "puzzles/dice/courtyard.yaml")
    route = puzzle.ask(puzzle.queries[0])
    player.page.emulate_media(reduced_motion="no-preference")
    player.open(page_for(puzzle)).page.evaluate(NOTE_ANIMATIONS)
    player.move(route.moves[0])
    die = route.states[1].cube
    faces = ", ".join(f"{face} {die[face]}" for face in ("top", "bottom", "north", "south", "east", "west"))
    expect(player.page.locator(".net")).to_have_attribute("aria-label", faces)
    assert sum("scale" in frames[0].get("transform", "") for frames in player.page.evaluate("animations")) == 2


def test_the_opponent_punishes_a_mistake(player):
    player.open(gallery("games/nim")).move("1 from A")
    player.sees(".news", "You can no longer force a win")
    player.has_moved(2)
    player.press("u")
    player.has_moved(0)
    player.move("3 from A")
    while player.page.wait_for_selector("button[title=H]:enabled, .ending b") and not player.ending:
        player.page.locator(".labels button").last.click()
    player.sees(".ending", "You lose")


def test_the_player_takes_the_side_that_can_win(player):
    player.open(page_for(load(ROOT / "puzzles/games/nim.yaml").given(sizes=[1, 1]))).sees(".tally", "You are second")
    player.page.locator(".labels button").click()
    player.sees(".ending", "You win")


def test_any_start_can_be_taken(player):
    rules = "state: {n: {starts: [5, 1]}}\nmoves: {down: {then: {n: n - 1}}}\ngoal: n == 0"
    player.open(page_for(loads(rules))).sees(".note b", "1")
    player.click("Another start")
    player.sees(".note b", "5")


def test_layers_follow_the_moves_and_clues_stay_in_view(player):
    player.open(page_for(loads(LAYERED))).tap((2, 1))
    player.has_moved(1)
    assert player.page.locator(".thing text", has_text="here").count() == 1
    clue, board = (player.page.locator(each).bounding_box() for each in (".thing :text('202')", ".board"))
    assert board["x"] - 1 <= clue["x"] < player.point((0, 0))[0]


def test_a_sudoku_is_pencilled_checked_revealed_and_solved_by_keys(player):
    puzzle = load(ROOT / "puzzles/classics/sudoku-inkala.yaml")
    solved, board = puzzle.ask("solved"), puzzle.scope["board"]
    first = player.page.locator("[data-blank='0']")
    player.open(page_for(puzzle)).press("ArrowRight", "/", "3", "5", "7", "5", "/")
    expect(first).to_have_text("37")
    player.press(str(solved[0][1] % 9 + 1))
    player.click("Check")
    player.sees(".news", "1 mistake")
    player.press("Control+z")
    expect(first).to_have_text("37")
    player.click("Reveal")
    expect(first).to_have_text(str(solved[0][1]))
    player.click("Check")
    player.sees(".news", "So far, so good")
    for cell in (cell for cell in board.cells if board[cell] in (".", "0")):
        assert not player.ending
        player.press(str(solved[cell.y][cell.x]), "PageDown")
    assert player.ending == "won"


def test_a_drag_shades_or_draws_a_line_and_is_one_step_to_undo(player):
    drawn = player.page.locator("[data-blank] path")
    for name in ("classics/nonogram", "logic/masyu"):
        player.open(gallery(name)).drag((0, 3), (4, 3))
        expect(drawn).to_have_count(5 if "nonogram" in name else 4)
        player.click("Undo")
        expect(drawn).to_have_count(0)
    player.page.mouse.click(*player.point((0, 0), (1, 0)), button="right")
    expect(player.page.locator("[data-blank] text")).to_have_text("×")


def test_progress_survives_a_reload(player, write):
    html = pack_page([write(SOKOBAN), ROOT / "puzzles/classics/sudoku-four-by-four.yaml"])
    player.open(html).page.locator(".levels a").first.press("Enter")
    player.has_moved(0)
    player.press("ArrowRight")
    player.page.reload()
    player.has_moved(1)
    player.press("ArrowRight", "Enter")
    player.page.wait_for_selector(".keypad")
    player.press("ArrowRight", "4")
    player.page.reload()
    expect(player.page.locator("[data-blank='0']")).to_have_text("4")
    player.page.get_by_label("All levels").click()
    player.sees("h1", "1 of 2 done")
    player.sees(".done", "Solved in par")


@pytest.mark.parametrize("number", [None, 1, 2, 3])
def test_text_stays_text(player, write, number):
    head = f"title: |-\n  {HOSTILE}\nabout: |-\n  {HOSTILE}\ngiven:\n  words: |-\n    {HOSTILE}\n"
    moves = "let: {board: 'square([[words, 1]])'}\nstate: {note: words, n: 0}\ngoal: n == 1\n"
    moves += "moves: {go: {then: {n: 1}, label: words}}"
    kinds = [moves, "variables: {v: {for: 'k in [words]', in: [words]}}", "queries: {q: {value: words}}"]
    html = pack_page([write(head + kind, f"{at}.yaml") for at, kind in enumerate(kinds)])
    player.open(html, number).sees("main", HOSTILE)
    player.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert player.page.locator("img").count() == 0 and player.page.locator("script").count() == 2


def test_print_is_a_booklet_with_the_solutions_at_the_back(player):
    names = ["classics/sudoku-inkala", "dice/courtyard", "logic/tents", "classics/nonogram"] * 2
    player.open(pack_page([ROOT / "puzzles" / f"{name}.yaml" for name in names]))
    sheets = len(re.findall(rb"/Type /Page\b", player.page.pdf(format="A4")))
    player.page.emulate_media(media="print")
    assert 3 <= sheets <= 4 and not player.page.locator("#app").is_visible()
    assert [player.page.locator(f".{part} article .picture").count() for part in ("puzzles", "solutions")] == [8, 8]


def test_nothing_is_wider_than_a_phone(player):
    names = ["logic/nonogram", "classics/zebra", "hex/knight", "words/scrabble-no-play"]
    html = pack_page([ROOT / "puzzles" / f"{name}.yaml" for name in names])
    player.page.set_viewport_size({"width": 340, "height": 640})
    for number in (None, 1, 2, 3, 4):
        player.page.goto("about:blank")
        assert player.open(html, number).page.evaluate("document.documentElement.scrollWidth") == 340
