"""Slips that would give a plausible answer, or that a first message once failed to explain."""

import warnings

import pytest

import solver
from tests.support.authoring import error_of

STAIRS = """
given: {m: 1000000007}
let:
  reduced(x): x % m
state: {mid: false}
moves:
  land: {then: {mid: false}}
  stride: {if: not mid, then: {mid: true}}
goal: not mid
queries:
  climbs: {find: walks, length: 10 ** 18}
"""
RESIDUE = 680057396  # the Fibonacci number 10**18 + 1, modulo m

CRAPS = """
state: {point: 0, result: 0}
moves:
  roll:
    chance: a in range(1, 7) for b in range(1, 7)
    let:
      wins: a + b == point or (not point and a + b in (7, 11))
      loses: a + b == 7 if point else a + b in (2, 3, 12)
    then: {result: wins - loses, point: point or a + b}
goal: result == 1
lose: {out: result == -1}
queries:
  until_won: {find: expected}
  until_over: {find: expected, at_loss: end}
"""


def value(expression):
    return solver.loads(f"queries:\n  q:\n    value: {expression}").ask("q")


@pytest.mark.parametrize("written", ["10^18", "5 % (10^9+7)", "2^31 - 1", "3 * 10^5", "12 % 10**9+7"])
def test_a_number_typed_as_it_is_printed_gets_a_warning(written):
    with pytest.warns(solver.PuzzleWarning, match=r"exclusive or|remainder by"):
        assert value(written) == eval(written)


@pytest.mark.parametrize("written", ["6 ^ 3", "0b10 ^ 3", "2 ^ 1", "12 % (10**9 + 7)", "(12 % 10**9) + 7"])
def test_plain_arithmetic_gets_none(written):
    with warnings.catch_warnings(action="error"):
        assert value(written) == eval(written)


@pytest.mark.parametrize(
    ("written", "power"), [("climbs.count ** 2 % m", 2), ("pow(climbs.count, 3, m)", 3), ("reduced(climbs.count)", 1)]
)
def test_a_count_is_reduced_however_that_is_spelled(written, power):
    puzzle = solver.loads(f"{STAIRS}  q:\n    value: {written}")
    assert puzzle.ask("q", engine="networkx") == pow(RESIDUE, power, 1000000007)


def test_a_modulus_that_is_text_is_named_as_the_fault():
    puzzle = solver.loads(f"{STAIRS}  q: {{value: climbs.count % m}}".replace("1000000007", "10**9+7"))
    assert "a number and text" in str(error_of(puzzle.ask, "q"))


def test_a_count_too_large_to_print_does_not_hide_its_residue(cli, write):
    path = write(f"{STAIRS}  q: {{value: climbs.count % m}}")
    done = cli("solve", path)
    assert (done.returncode, done.stdout) == (0, f"q: {RESIDUE}\n")
    assert cli("solve", path, "climbs").returncode == 2


@pytest.mark.parametrize("engine", ["networkx", pytest.param("native", marks=pytest.mark.slow)])
def test_a_loss_can_end_play(engine):
    puzzle = solver.loads(CRAPS)
    assert puzzle.ask("until_won", engine=engine).cost is None
    assert puzzle.ask("until_over", engine=engine).cost == pytest.approx(557 / 165)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("{find: expected}", "{find: simulate, steps: 9}", "throws no dice"),
        ("{find: expected}", "{find: expected, goal: null}", "at_loss: end"),
        (" for b in", ", b in", "for b in"),
        ("result == 1", "result == win", "('win')"),
        ("then: {result", "then:\n      - chance: c in range(2)\n        then: {result", "a phase cannot have"),
    ],
)
def test_a_slip_with_chance_is_named(old, new, words):
    assert words in str(error_of(solver.loads, CRAPS.replace(old, new)))


def test_a_run_says_that_it_got_stuck(cli, write):
    text = "state: {n: 0}\nmoves: {up: {if: n < 3, then: {n: n + 1}}}\nqueries: {run: {find: simulate, steps: %d}}"
    assert cli("solve", write(text % 9)).stdout.startswith("run: steps 3, and then no move applies\n")
    assert cli("solve", write(text % 3)).stdout.startswith("run: steps 3\n")


def test_a_family_where_its_values_were_meant(cli, write):
    text = "variables: {d: {for: n in range(2), in: range(2)}}\nconstraints: {c: all_different(d)}"
    assert "all_different(d.values())" in cli("solve", write(text + "\nqueries: {q: {find: solution}}")).stderr


def test_an_endgame_blames_the_rack_that_is_wrong(cli, write):
    text = "rules: scrabble-endgame\ngiven:\n  lexicon: [at]\n  rack: A\n  opponent: "
    assert ":5:" in cli("solve", write(text + "V_")).stderr
    assert "2 of Q" in cli("solve", write(text + "QQ")).stderr
