"""The published page with dice and with scores, in a real browser."""

from solver.queries.instance import loads
from solver.targets.page.packs import page_for
from tests.support.published import unpacked
from tests.tools.test_play_scores import BOLD, ROW, SHOP, WAITING


def opened(player, text):
    return player.open(page_for(loads(text)))


def test_the_page_throws_by_the_weights_and_hints_make_progress(player):
    opened(player, WAITING).sees(".tally", "Best chance 100%")
    assert player.page.locator(".labels button").all_inner_texts() == ["wait", "toss"]
    player.move("wait")
    player.press("h")
    player.sees(".news", "Hint: toss")
    for number, outcome, ending in (0.24, "toss 0", ""), (0.26, "toss 1", "won"):
        player.page.evaluate("number => { Math.random = () => number; }", number)
        player.move("toss")
        player.sees(".news", f"Outcome: {outcome}")
        assert player.ending == ending


def test_a_hint_minds_what_is_left_to_spend(player):
    opened(player, BOLD.replace("walk:", "idle: {then: {at: at}}\n  walk:")).press("h")
    player.sees(".news", "Hint: walk")
    player.move("idle")
    player.press("h")
    player.sees(".news", "Hint: leap")
    player.move("idle")
    player.sees(".news", "You can no longer win")
    player.move("idle")
    player.sees(".ending", "over the limit of 2 moves")


def test_with_no_goal_the_best_score_wins(player):
    opened(player, SHOP % "best").sees(".tally", "Par 3")
    player.move("buy")
    player.sees(".ending", "with a score of 3. That is par")


def test_a_game_is_played_for_the_margin(player):
    opened(player, ROW).sees(".tally", "Par 14")
    player.move("left")
    player.sees(".tally", "Lead -8")
    player.sees(".news", "You can no longer force a win by 14")
    player.move("left")
    player.sees(".ending", "You lose by 6.")


def test_a_game_of_two_with_dice_is_only_shown():
    assert unpacked(page_for(loads(WAITING + "game: {}")))[0]["levels"][0]["kind"] == "shown"
