"""`puzzle play` with dice and with scores."""

import re
from collections import Counter

import pytest

import solver
from solver.base.errors import LimitReached
from solver.queries.default_question import graph_question
from solver.queries.kinds import outcome
from solver.tools.play import opponent
from solver.tools.play.playthrough import Playthrough
from tests.support.in_process import quick_cli  # noqa: F401

# Every choice is sure of the goal in the end, but a player who always waits never gets there.
WAITING = """
state: {at: 0}
moves:
  wait: {then: {at: 1 - at}}
  toss: {chance: coin in range(2), weight: 1 + 2 * coin, then: {at: 2 * coin}}
goal: at == 2
"""
BOLD = """
state: {at: 0}
moves:
  walk: {then: {at: at + 1}}
  leap: {chance: far in range(2), then: {at: 2 * far}}
goal: at == 2
queries: {q: {find: chance, within: 2}}
"""
SHOP = """
state: {n: 0}
moves:
  buy: {if: n < 3, then: {n: n + 1}, score: "[5, 1, -9][n]"}
score: -2 * n
queries: {q: {find: %s}}
"""
# The file's score goes to the first player, whoever moves last.
ROW = """
state: {lo: 0, hi: 3}
moves:
  left: {if: lo < hi, then: {lo: lo + 1}, score: "[1, 9, 2][lo]"}
  right: {if: lo < hi, then: {hi: hi - 1}, score: "[1, 9, 2][hi - 1]"}
score: 20 * (lo == 1)
game: {}
"""


def test_throws_follow_the_weights():
    playthrough = Playthrough(graph_question(solver.loads(WAITING)._instance.scope), seed=1)
    wait, toss = playthrough.legal_moves()
    assert (wait.step.label, toss.step.label) == ("wait", "toss")
    thrown = Counter(playthrough.make(toss).step.label for _ in range(4000))
    assert thrown["toss 1"] == pytest.approx(3000, abs=120)


def test_a_seed_repeats_the_throws_and_they_can_be_replayed(cli, write):
    path = write(WAITING)
    games = [
        cli("play", path, "--seed", seed, stdin="toss 1\n" + "toss\n" * 50).stdout for seed in (1, 1, *range(2, 12))
    ]
    assert games[0] == games[1] and len(set(games)) > 1
    for printed in games:
        assert "`toss 1` is not a legal move" in printed
        played = solver.loads(WAITING + printed[printed.index("queries:") :]).ask("played")
        assert played.solved and list(played.moves) == re.findall(r"Outcome: (.*)\.", printed)


@pytest.mark.parametrize("engine", ["networkx", pytest.param("native", marks=pytest.mark.slow)])
def test_a_hint_is_the_best_choice_and_makes_progress(cli, write, engine):
    def hints(text, entries):
        return re.findall("Hint: (.*)", cli("play", write(text), "--engine", engine, stdin=entries).stdout)

    assert hints(WAITING, "hint\nwait\nhint\n") == ["toss. With the best choices, your chance of the goal is 1."] * 2
    late = BOLD.replace("walk:", "idle: {then: {at: at}}\n  walk:")
    assert hints(late, "hint\nidle\nhint\n") == [
        "walk. With the best choices, your chance of the goal is 1.",
        "leap. With the best choices, your chance of the goal is 0.5.",
    ]


def test_spending_too_much_loses_until_it_is_undone(cli, write):
    turns = cli("play", write(BOLD.replace("within: 2", "within: 0")), stdin="walk\nwalk\nhint\nundo\n").stdout
    assert ["over the limit" in turn for turn in turns.split("\n> ")[:5]] == [False, True, False, False, False]
    assert "`walk` is not a legal move" in turns and "cannot be reached from here" in turns


def test_scores_are_kept(cli, write):
    best = cli("play", write(SHOP % "best"), stdin="hint\nbuy\nhint\n").stdout
    assert "Hint: buy. The best score that you can still make is 3." in best
    assert "score 3\n" in best and "Hint: stop here." in best
    forced = cli("play", write(SHOP % "expected"), stdin="buy\nhint\nbuy\nbuy\n").stdout
    assert "your score will be -9 on average" in forced
    assert "Play is over after 3 moves, cost 3, score -9." in forced


@pytest.mark.parametrize("engine", ["networkx", pytest.param("native", marks=pytest.mark.slow)])
def test_a_game_is_played_for_the_margin(cli, write, engine):
    first = cli("play", write(ROW), "--engine", engine, stdin="hint\nleft\nhint\nleft\n").stdout
    assert "Hint: right. With best play, you win by 14." in first
    assert "so far, you trail by 8" in first and "you lose by 6." in first and "You lose by 6, after 3 moves." in first
    second = cli("play", write(ROW), "--engine", engine, "--as", "second", stdin="hint\nleft\n").stdout
    assert "Hint: right. With best play, you lose by 14." in second and "You lose by 30, after 3 moves." in second


def test_a_margin_that_is_out_of_reach_is_guessed(cli, write, monkeypatch):
    def only_two_ahead(question, depth):
        if depth > 2:
            raise LimitReached("stopped")
        return outcome.best_for_now(question, depth)

    monkeypatch.setattr(opponent, "search", lambda question, _: only_two_ahead(question, 99))
    monkeypatch.setattr(opponent, "best_for_now", only_two_ahead)
    printed = cli("play", write(ROW.replace("20 *", "0 *")), stdin="hint\n").stdout
    assert "Hint: right. It does best over the next 2 moves." in printed


def test_both_players_throw_in_a_race(cli, write):
    race = "state: {n: 0}\nmoves: {roll: {if: n < 20, chance: 'd in range(1, 7)', then: {n: n + d}}}\ngame: {}"
    printed = cli("play", write(race), "--seed", 1, stdin="roll\n" * 20).stdout
    throws = re.findall(r"(Outcome:|Your opponent plays) roll (\d)", printed)
    assert sum(int(face) for _, face in throws[:-1]) < 20 <= sum(int(face) for _, face in throws)
    assert ("You win" in printed) == (throws[-1][0] == "Outcome:")
