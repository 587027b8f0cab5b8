"""A game's margin: Python against plain minimax, and compiled code and exports against Python."""

import random
from functools import cache

import pytest

import solver
from tests.support.authoring import ask, error_of
from tests.support.compiled import assert_agree
from tests.targets.test_export import Built

ANY_GRAPH = """
judge:
  read:
    size, width: int
    sides, ends, prizes: int[size]
    steps, scores: int[size][width]
  until: end
  print: PRINTED
state: {at: 0}
moves:
  go:
    for: n in range(width) if steps[at][n] and at + steps[at][n] < size
    then: {at: "at + steps[at][n]"}
    score: scores[at][n]
    label: n
queries:
  q: {find: outcome}
game:
  players: [A, B]
  won: ends[at] == 1
"""
VARIANTS = {
    "alternate": "",
    "final score": "score: prizes[at]",
    "turns": "  turn: ('AB'[sides[at]])\nscore: prizes[at]",
}
EVERYTHING = "([q.margin, q.winner, q.result, q.best_moves, q.winning_moves, q.moves, q.final.at])"


def rules(variant, printed=EVERYTHING):
    return ANY_GRAPH.replace("PRINTED", printed) + VARIANTS[variant]


def random_game(seed):
    """Some are large enough for pruning to be given up."""
    rng = random.Random(seed)
    size, width, most = rng.choice([1, 4, 12, 40] if seed % 25 else [400]), rng.randint(1, 4), rng.choice([1, 50])

    def table(low, high):
        return [[rng.randint(low, high) for _ in range(width)] for _ in range(size)]

    sides, ends = rng.choices([0, 1], k=size), rng.choices([0, 1], [size, 1], k=size)
    data = {"size": size, "width": width, "sides": sides, "ends": ends, "prizes": rng.choices(range(-3, 4), k=size)}
    return data | {"steps": table(int(size > 99), 5), "scores": table(-most, most)}


def minimax(data, variant):
    """The margin, and the first moves with what each is worth to the player who makes it."""

    def moves(at, side):
        for n, step in enumerate(data["steps"][at] if not data["ends"][at] else ()):
            if step and (to := at + step) < data["size"]:
                rest = margin(to, data["sides"][to] if variant == "turns" else 1 - side)
                yield str(n), data["scores"][at][n] + (-rest if side else rest)

    @cache
    def margin(at, side):
        if worths := [worth for _, worth in moves(at, side)]:
            return -max(worths) if side else max(worths)
        return 0 if variant == "alternate" else data["prizes"][at]

    for at in reversed(range(data["size"])):  # so that the recursion stays shallow
        margin(at, 0), margin(at, 1)
    first = data["sides"][0] if variant == "turns" else 0
    return margin(0, first), dict(moves(0, first))


@pytest.mark.parametrize("variant", VARIANTS)
def test_margins_are_those_of_minimax(variant):
    game = solver.loads(rules(variant))
    for seed in range(100):
        margin, worths = minimax(data := random_game(seed), variant)
        found = game.given(**data).ask("q", engine="networkx")
        assert (found.margin, found.winner) == (margin, None if not margin else "A" if margin > 0 else "B"), seed
        assert list(found.best_moves) == [n for n in worths if worths[n] == max(worths.values())], seed
        assert list(found.winning_moves) == [n for n in worths if worths[n] > 0], seed


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_compiled_code_agrees(variant, monkeypatch):
    monkeypatch.setenv("PUZZLEWRIGHT_CXXFLAGS", "-O0 -fno-sanitize=undefined")
    game = solver.loads(rules(variant))
    for seed in range(100):
        assert_agree(game.given(**random_game(seed)), "q")


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "printed"), [("turns", EVERYTHING), ("alternate", "q.margin")])
def test_exports_agree(variant, printed, tmp_path):
    def numbers(value):
        return " ".join(map(numbers, value)) if isinstance(value, list) else str(value)

    cases = "\n".join(numbers(list(random_game(seed).values())) for seed in range(40))
    assert Built(rules(variant, printed), tmp_path).assert_agrees(cases)


def test_a_cycle_is_a_located_error():
    text = "state: {n: 0}\nmoves: {flip: {then: {n: 1 - n}, score: 1}}\ngame: {}\nqueries: {q: {find: outcome}}"
    error = error_of(ask, text)
    assert "cycle" in error.message and error.place.line == 4
