"""Scored word lists, and the fills that they give."""

import random
from itertools import product

import pytest

import solver
from solver import Lexicon, PuzzleError, PuzzleWarning

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "text",
    [
        "at sea;60\nPolish;40\npolish;20\nelk\n",
        'word,score\n"At-Sea!",60.5,a clue\npolish,40\nelk,50\n',
        "ATSEA 60\nPOLISH 40\nELK\n",
        b"# by Zo\xeb\natsea;60;caf\xe9\npolish\t40\nelk\n",
    ],
)
def test_a_list_keeps_its_scores(text, tmp_path):
    (path := tmp_path / "words.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
    words = Lexicon(path)
    assert words == Lexicon({"atsea": 60, "elk": None, "polish": 40}) != Lexicon(list(words))
    assert [words.score(word) for word in ("AtSea", "ELK", "POLISH", "EEL")] == [60, 50, 40, 0]


def test_a_word_that_cannot_be_decoded_is_refused(tmp_path):
    (path := tmp_path / "words.txt").write_bytes(b"elk;50\ncaf\xe9 noir;50")
    with pytest.raises(PuzzleError, match=":2:4: this is not valid UTF-8"):
        Lexicon(path)


def test_scores_outlast_changes_and_the_cache(write):
    path = write("".join(f"{word};{len(word)}\n" for word in Lexicon("enable").matching("____")), "words.txt")
    rules = solver.loads(
        "needs: {source: any}\nqueries:\n  scores:\n    value: >-\n      [word_list(source, add=['qi'], remove='able')"
        ".score(word) for word in ('zoom', 'qi', 'able')]"
    )
    assert [rules.given(source=path).ask("scores") for _ in range(2)] == [(4, 50, 0)] * 2


def totals(scores, least):
    """The total of every 3 by 3 fill, by brute force."""
    usable = {word for word in scores if scores[word] >= least}
    for rows in product(sorted(usable), repeat=3):
        entries = {*rows, *map("".join, zip(*rows, strict=True))}
        if len(entries) == 6 and entries <= usable:
            yield sum(map(scores.get, entries))


@pytest.mark.parametrize("seed", range(12))
def test_a_small_fill_is_the_best(seed):
    chance = random.Random(seed)
    every = list(map("".join, product("ABCD", repeat=3)))
    scores = {word: chance.randint(1, 100) for word in chance.sample(every, chance.randint(15, 35))}
    least = chance.choice([None, 20, 40])
    fill = solver.load("crossword").given(grid=["..."] * 3, words=scores, min_score=least).ask("fill")
    total = sum(map(scores.get, fill.values.word.values())) if fill.found else None
    assert total == max(totals(scores, least or 0), default=None)


def test_a_word_that_is_given_may_have_any_score():
    rules = solver.load("crossword").given(words={"cru": 10, "cay": 25, "cow": 55}, min_score=30)
    assert rules.given(grid=["CRU", ".##", ".##"]).ask("filled").values == "CRUO##W##"
    assert not rules.given(grid=["CR.", ".##", ".##"]).ask("fill").found
    with pytest.warns(PuzzleWarning, match="no scores"):
        assert rules.given(grid=["CR."], words=["cru"], min_score=60).ask("fill").found


@pytest.mark.parametrize("engine", ["auto", pytest.param("cpsat", marks=pytest.mark.slow)])
def test_prefer_takes_any_number(engine):
    text = """
    variables: {x: {for: i in range(4), in: range(5)}}
    constraints: {apart: all_different(x.values())}
    queries:
      good: {find: solution, prefer: "x[0] * x[1] - 3 * x[2] + abs(x[3] - 2)"}
      text: {find: solution, prefer: "str(x[0])"}
    """
    puzzle = solver.loads(text)
    x = puzzle.ask("good", engine=engine).values.x
    assert ({x[0], x[1]}, x[2], x[3]) == ({3, 4}, 0, 1)
    with pytest.raises(PuzzleError, match="whole number"):
        puzzle.ask("text")
