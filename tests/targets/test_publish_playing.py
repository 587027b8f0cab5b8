"""What a published page tells the player of a state puzzle, how it hints, and what it keeps."""

import json
import re
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from solver.base.errors import PuzzleError
from solver.engines.graphs.states import StateSpace
from solver.queries.dead_ends import dead_ends
from solver.queries.instance import load, loads
from solver.targets.page.html_file import page
from solver.targets.page.packs import LevelPack, pack_page, page_for
from tests.support.paths import ROOT
from tests.support.published import Player

YARD = "rules: sokoban\ngiven: {map: ['######', '#    #', '#@$ .#', '#    #', '######']}\n"
HALL = "rules: sokoban\ngiven: {map: ['#########', '#       #', '# $ $ $ #', '#  ...  #', '#   @   #', '#########']}\n"
FIVE_BOXES = """
rules: sokoban
given:
  map: |
    ###########
    #         #
    # $  $  $ #
    #   ...   #
    #   .#.   #
    #  $   $  #
    #    @    #
    #         #
    ###########
queries: {route: {find: any_route}}
"""
FIFTEEN = """
rules: sliding-tiles
given: {start: ['15 1 2 8', '3 6 12 9', '11 10 5 13', '14 0 4 7']}
queries: {route: {find: any_route}}
"""
COUNTING = (
    "given: {top: 3}\nlet: {step: 1}\nstate: {n: 0}\nmoves: {up: {if: n < 9, then: {n: n + step}}}\ngoal: n == top\n"
)
DICE = "let: {board: \"square(['D..', 'D.6'])\"}\n"
DICE_IN_A_DICT = """
state: {dice: "{c: die() for c in board.find_all('D')}"}
moves:
  roll:
    for: c in dice for d in board.directions
    if: c + d in board and c + d not in dice
    then: {dice: "{(c + d if x == c else x): (v.roll(d) if x == c else v) for x, v in dice.items()}"}
goal: any(board[c] == '6' and dice[c].top == 6 for c in dice)
"""
DICE_IN_LISTS = """
state: {at: board.find_all('D'), dice: "[die()] * 2"}
moves:
  roll:
    for: i in range(2) for d in board.directions
    if: at[i] + d in board and at[i] + d not in at
    then: {"at[i]": "at[i] + d", "dice[i]": "dice[i].roll(d)"}
goal: any(board[c] == '6' and its.top == 6 for c, its in zip(at, dice))
"""


def level_of(puzzle):
    """Without its program, which is never built."""
    with patch("solver.targets.page.packs.webassembly"), LevelPack(None) as pack:
        return pack.add(puzzle).data


@pytest.mark.parametrize(
    ("text", "goal", "rules"),
    [
        ("rules: rolling-die\ngiven: {map: [S.G], finish: 4}", "with the 4 on top", "never onto a wall"),
        (
            "rules: hex-route\ngiven: {map: [S.fG], effort: {.: 2, f: 7, h: 9}}",
            "to G",
            "blank cell, 7 onto f.",
        ),
        ("rules: sliding-tiles\ngiven: {start: [1 0, 3 2]}", "1 2 / 3 gap", "slides"),
        (COUNTING.replace("n == top", "{that: n == top, says: 'Count to {top}.'}"), "Count to 3.", ""),
        (COUNTING + "queries: {q: {find: shortest, goal: {that: n == 2, says: Count to two.}}}", "Count to two.", ""),
    ],
)
def test_the_goal_and_the_moves_are_said_with_the_levels_data(text, goal, rules):
    level = level_of(loads(text))
    assert goal in level["goal"] and rules in level["rules"] and level["written"] == []


def test_words_that_are_false_of_a_level_are_not_inherited(write):
    write("about: Count to three.\n" + COUNTING, "three.yaml")
    same, longer = (load(write("rules: three.yaml\n" + more, "top.yaml")) for more in ("title: T", "given: {top: 4}"))
    assert level_of(same)["rules"] == "Count to three."
    assert (level_of(longer)["rules"], level_of(longer)["written"]) == ("", [("top", "4")])
    assert "target" not in str([level_of(loads(YARD + "goal: keeper.y == 1"))[each] for each in ("goal", "rules")])


@pytest.mark.parametrize(
    ("written", "words"),
    [("key: tab", "a key is one letter"), ("drag: n", "a list of two"), ("tap: n", "must give a cell")],
)
def test_a_slip_in_a_moves_controls_is_named(written, words):
    with pytest.raises(PuzzleError, match=words):
        level_of(loads(COUNTING.replace("up: {", f"up: {{{written}, ")))


def test_a_move_has_its_authors_key_and_never_another_meaning(player):
    player.open(page_for(loads(COUNTING.replace("if: n < 9", "key: R, if: n < 2"))))
    player.press("r", "r", "r")
    player.has_moved(2)


def test_keys_go_by_their_place_and_a_screen_reader_hears_each_move(player):
    player.open(page_for(loads(YARD)))
    for key, code in ("z", "KeyW"), ("в", "KeyD"), ("в", "KeyD"), ("г", "KeyU"):
        player.page.evaluate("([key, code]) => dispatchEvent(new KeyboardEvent('keydown', {key, code}))", [key, code])
    player.sees("[aria-live]", "Move 2: east. keeper to row 2, column 3")
    player.open(page_for(load(ROOT / "puzzles/games/mate-in-two.yaml"))).press(*["ArrowDown"] * 4)
    player.sees("[aria-live]", "row 8, column 1: ♖")


def test_a_slanting_swipe_is_no_move_and_the_space_bar_waits(player):
    player.open(page_for(load(ROOT / "puzzles/classics/minotaur.yaml"))).drag((2, 2), (4, 0))
    player.drag((2, 4), (3, 3))
    player.has_moved(0)
    player.press(" ")
    player.sees("[aria-live]", "Move 1: wait")


@pytest.mark.parametrize("rules", [DICE_IN_A_DICT, DICE_IN_LISTS])
def test_each_of_several_dice_is_drawn_and_dragged(player, rules):
    player.open(page_for(loads(DICE + rules))).drag((0, 1), (1, 0))
    expect(player.page.locator(".thing rect")).to_have_count(2)
    player.drag((0, 1), (1, 1))
    player.drag((1, 1), (2, 1))
    player.sees(".ending", "Solved in 2 moves")


def test_hints_lead_back_to_the_known_route_and_on_to_the_goal(player):
    player.open(page_for(loads(FIFTEEN))).press("ArrowDown", "ArrowDown", "ArrowLeft")
    player.has_moved(3)
    for _ in range(300):
        player.press("h")
        player.page.click(".pad .hinted")
        if player.ending:
            break
    assert player.ending == "won"


def test_a_player_who_comes_back_to_the_start_has_its_hint_again(player):
    player.open(page_for(loads(FIFTEEN))).press("h")
    first = player.page.get_attribute(".pad .hinted", "title")
    player.press(*(("ArrowLeft", "ArrowRight") if first != "W" else ("ArrowRight", "ArrowLeft")), "h")
    player.has_moved(2)
    assert player.page.get_attribute(".pad .hinted", "title") == first


def test_a_box_against_a_wall_with_no_target_is_noticed(player):
    player.open(page_for(loads(FIVE_BOXES))).press(*"dddwww")
    expect(player.page.locator(".news")).to_be_empty()
    player.press("w")
    player.sees(".news", "You can no longer win")


def test_no_state_that_can_reach_the_goal_is_called_a_dead_end():
    puzzle = loads(HALL)
    space = StateSpace(puzzle.scope, puzzle.query("route"), {})
    states, before = list(space.starts), {space.starts[0]: []}
    for state in states:
        for after, _, _ in space.successors(state):
            if after not in before:
                states.append(after)
            before.setdefault(after, []).append(state)
    alive = list(filter(space.is_goal, states))
    seen = set(alive)
    for state in alive:
        alive += (fresh := set(before[state]) - seen)
        seen |= fresh
    found = dead_ends(space, states[:50])

    def is_dead(state):
        values = dict(zip(space.names, state, strict=True))
        holds = [
            value in values[name] if place == "in" else value == values[name] for name, place, value in found["facts"]
        ]
        return any(holds[one] and holds[other] for one, other in found["pairs"])

    assert not any(map(is_dead, alive)) and sum(map(is_dead, states)) > (len(states) - len(alive)) / 2


def test_progress_is_keyed_by_the_rules_and_the_data_alone():
    def key(text):
        return level_of(loads(text))["key"]

    reworded = COUNTING.replace("n == top", "{that: n  ==  top, says: Count.}").replace(
        "up: {", "up: {label: n, key: k, "
    )
    reworded = reworded.replace("step: 1", "step: 1, words: str(n)") + "title: T\nabout: A\nshow: {caption: words}"
    changed = [COUNTING.replace(*each) for each in (("top: 3", "top: 4"), ("step: 1", "step: 3"), ("==", ">="))]
    assert key(reworded) == key(COUNTING) and len({*map(key, [COUNTING, *changed])}) == 4
    assert key(YARD) == "3668ffd5276223b581d3"  # no release may change it


def test_a_page_that_replaces_one_of_the_first_release_finds_its_progress(player, cli, write):
    def old(key, rows):
        return {
            "key": key,
            "title": "Yard",
            "par": 2,
            "written": [["map", ", ".join(rows)], ["goal", "boxes <= targets"]],
        }

    rows = ["######", "#    #", "#@$ .#", "#    #", "######"]
    player.path.write_text(page({"title": "", "levels": [old("other", rows[1:]), old("yard", rows)]}, []), "utf-8")
    for _ in range(2):
        assert cli("publish", write(YARD), "-o", player.path).returncode == 0
    player.open(player.path.read_text("utf-8"))
    saved = json.dumps({"path": [0, 0], "isDone": True, "best": 2})
    player.page.evaluate("saved => { localStorage.clear(); localStorage['puzzlewright yard'] = saved; }", saved)
    player.page.reload()
    player.has_moved(1)


def test_a_second_tab_erases_nothing(chromium, write, tmp_path):
    html = pack_page([write(YARD), ROOT / "puzzles/classics/sudoku-four-by-four.yaml"])
    with chromium.new_context() as tabs:
        one, other = (Player(tabs.new_page(), tmp_path).open(html, 1) for _ in range(2))
        one.press("d", "d")
        other.sees(".ending", "Solved")
        other.press("r")
        one.has_moved(0)
        one.page.get_by_label("All levels").click()
        one.sees(".done", "Solved in par")


def test_each_printed_puzzle_has_its_rules_and_the_coordinates_of_its_solution(player, write):
    lights = write(f"rules: {ROOT}/puzzles/classics/lights-out.yaml\nshow: {{grid: lines}}", "lights.yaml")
    player.open(pack_page([write(YARD), write(YARD), lights])).page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(player.page.locator(".puzzles p.goal")).to_have_text(
        [re.compile("Push every box")] * 2 + ["Turn off every light."]
    )
    assert "(1,\xa01)" in player.page.locator(".solutions figcaption").last.text_content()
    assert sorted(player.page.locator(".solutions article:last-child text").all_text_contents()) == [*"001122"]


def test_a_printed_puzzle_has_its_par_and_no_note_of_a_piece_to_come(player):
    player.open(page_for(load(ROOT / "puzzles/hex/scenic-route.yaml"))).page.emulate_media(media="print")
    player.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    player.sees(".puzzles", "Par: a score of 23.")
    player.sees(".booklet", "N is up the page")
    assert "none" not in player.page.text_content(".puzzles")


def test_a_tap_makes_no_blue_flash(player):
    flashes = "all => all.map(each => getComputedStyle(each).webkitTapHighlightColor)"
    player.open(page_for(loads(YARD)))
    assert set(player.page.eval_on_selector_all(".board, button", flashes)) == {"rgba(0, 0, 0, 0)"}


def test_a_win_of_the_first_release_is_recognised_without_its_page(player):
    player.open(page_for(load(ROOT / "puzzles/dice/courtyard.yaml")))
    won = [0, *player.level["route"]]
    kept = {f"puzzlewright {at}": json.dumps({"isDone": True, "path": path}) for at, path in enumerate([won[:-1], won])}
    player.page.evaluate("kept => { localStorage.clear(); Object.assign(localStorage, kept); }", kept)
    player.page.reload()
    player.sees(".ending", "Solved in 12 moves")


def test_answers_that_are_only_shown_are_in_words():
    level = level_of(loads("queries: {a: {value: dict()}, b: {value: \"{1: {'x', 'y'}, 2: [None]}\"}}"))
    assert [each["words"] for each in level["answer"]] == ["a: none", "b: 1: (x, y), 2: none"]
    assert level_of(load(ROOT / "puzzles/words/scrabble-no-play.yaml"))["answer"][0]["words"] == "plays: no play"
    assert level_of(load(ROOT / "puzzles/hex/round-trips.yaml"))["answer"][0]["words"] == "trips (steps 2): 6 walks"


def test_a_level_that_is_only_shown_has_no_words_for_authors():
    assert level_of(load(ROOT / "puzzles/words/anagrams.yaml"))["rules"] == ""
    endgame = level_of(load(ROOT / "puzzles/words/endgame.yaml"))
    assert "Whoever goes out" in endgame["rules"] and "a position of" not in endgame["picture"]


JUMPING = """
let: {board: "square(['S...', '....', '...G'])"}
state: {at: "board.find('S')", floor: board}
moves:
  walk: {for: d in board.directions, if: at + d in board, then: {at: at + d}, label: d.short}
  jump: {for: d in board.directions, if: at + 2 * d in board, then: {at: at + 2 * d}, label: "f'jump {d.short}'"}
goal: board[at] == 'G'
show: {legend: {at: {symbol: M}}}
"""


@pytest.mark.browser
def test_the_pad_walks_where_a_jump_shares_its_direction(player):
    player.open(page_for(loads(JUMPING))).press("ArrowRight", "ArrowDown", "ArrowDown")
    player.has_moved(3)
    player.sees(".board", "M")
    player.drag((1, 2), (3, 2))
    player.has_moved(4)
    assert player.ending
