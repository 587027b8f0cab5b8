"""The published page with dice and with scores, in a real browser."""

from random import Random

from solver.queries.instance import loads
from solver.queries.question import space_of
from solver.targets.page.move_levels import question_of
from solver.targets.page.packs import page_for
from tests.support.published import unpacked
from tests.tools.test_play_scores import BOLD, ROW, SHOP, WAITING

REALS = """
given: {ratios: %s}
let:
  scaled(top, bottom, power): 1.0 * top / bottom * 10.0 ** max(power, 0) / 10.0 ** max(-power, 0)
  spellings(x): f'{x} {x:.0f} {x:.2f} {x:.30f} {x:#.0e} {x:.3E} {x:g} {x:.0g} {x:#.3g} {x:+,.1%%}'
state: {n: 0}
moves:
  up:
    for: ratio in ratios
    then: {n: 1}
    label: spellings(scaled(ratio[0], ratio[1], ratio[2]))
goal: n == 1
show: {caption: (n + 2.0) / 3}
queries: {odds: {find: chance}}
"""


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


def test_reals_in_labels_and_captions_are_printed_as_in_python(player):
    chance = Random(1)
    ratios = [[0, 1, 0], [1, 8, 0], [3, 8, 0], [5, 2, 0], [-1999999, 2, 0], [1, 10_000, 0], [7, 1, 22], [1, 3, -22]]
    ratios += [[chance.randint(-999, 999), chance.randint(1, 64), chance.randint(-8, 14)] for _ in range(50)]
    space = space_of(question_of(puzzle := loads(REALS % ratios)))
    player.open(page_for(puzzle)).sees(".note", "0.666666666667")
    labels = player.page.locator(".labels button").all_text_contents()
    assert labels == [step.label for step in space.steps(space.starts[0])] and "0.125 0 0.12 " in labels[1]
