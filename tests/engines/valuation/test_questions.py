"""`chance`, `expected` and `best` as an author meets them: mistakes, hard cycles, and recorded answers."""

from fractions import Fraction

import pytest

import solver
from tests.support.authoring import ask, error_of
from tests.support.compiled import assert_agree
from tests.support.in_process import quick_cli  # noqa: F401


def rules(move, query="find: expected", rest="goal: n == 3"):
    """The move's keys begin on line 4."""
    keys = "".join(f"    {line}\n" for line in move.split("; "))
    return f"state: {{n: 0}}\nmoves:\n  go:\n{keys}{rest}\nqueries:\n  q: {{{query}}}\n"


TOSS = "chance: k in range(2); then: {n: n + k}"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (rules("weight: 2; then: {n: 3}"), 4, "goes with `chance`"),
        (rules(f"if: k > 0; {TOSS}"), 4, "before the draw"),
        (rules(f"weight: k - 1; {TOSS}"), 4, "weight"),
        (rules(f"weight: 0.5; {TOSS}"), 4, "share of the weights"),
        (rules("chance: 1/6; then: {n: 3}"), 4, "names what is drawn"),
        (rules(TOSS, "find: walks, length: 2, modulo: 7"), 8, "q.count % m"),
        (rules(f"score: k / 2; {TOSS}"), 4, "two integers"),
        (rules("then: {n: n + 0.5}"), 1, "cannot be state"),
        (rules("then: {n: n / 2}", "find: shortest"), 4, "no floats"),
        (rules("for: k in range(2); then: {n: n + k}", "find: expected, modulo: 7"), 8, "only one choice"),
        (
            rules("chance: k in range(7); then: {n: 3 * (k == 0)}", "find: chance, within: 1, modulo: 7"),
            8,
            "no residue",
        ),
        (rules("for: k in range(2); then: {n: 3 * k}; score: 1"), 9, "no bound"),
        (rules("for: k in range(2); then: {n: 3 * k}; score: 1", "find: best"), 9, "no bound"),
        (rules(TOSS, "find: best"), 8, "needs a `score`"),
        (rules(TOSS, "find: chance", ""), 8, "needs a `goal`"),
        (rules(TOSS).replace("{n: 0}", "{n: {starts: range(2)}}"), 8, "one start"),
        (
            rules(
                "chance: d in [west, east]; then: {n: n + d}", rest="goal: n.x == 1\nlet: {b: \"square(['ab'])\"}"
            ).replace("{n: 0}", '{n: "b.cells[0]"}'),
            4,
            "cannot leave the board",
        ),
    ],
)
def test_what_has_no_answer_is_a_located_error(text, line, words):
    error = error_of(ask, text)
    assert (error.place.line, words in str(error)) == (line, True), str(error)


@pytest.mark.parametrize("engine", ["networkx", pytest.param("native", marks=pytest.mark.slow)])
def test_a_cycle_that_is_left_very_rarely_keeps_its_digits(engine):
    """Sixty sixes in a row. No number of rounds of iteration would come near it."""
    text = rules("chance: k in range(6); then: {n: n + 1 if k == 5 else 0}", rest="goal: n == 60")
    assert ask(text, engine=engine).cost == pytest.approx(float(Fraction(6**61 - 6, 5)), rel=1e-12)


@pytest.mark.slow
def test_few_states_with_very_many_routes_are_not_tried_one_by_one():
    text = rules("for: k in range(3); then: {n: n + 1}; score: k", "find: best", "goal: n == 40")
    assert_agree(solver.loads(text), "q")


def test_reals_are_recorded_and_checked_to_nine_digits(cli, write):
    path = write(rules("chance: k in range(7); then: {n: n + (k < 3)}", rest="goal: n == 1"))
    assert cli("test", path, "--update").returncode == 0
    recorded = path.read_text()
    assert "{cost: 2.333333333}" in recorded
    for written, status in ("7/3", 0), ("2.33333333", 0), ("2.3333333", 1), ("2", 1):
        assert cli("test", write(recorded.replace("2.333333333", written))).returncode == status, written
    assert cli("test", path, "--update").returncode == 0
    assert path.read_text() == recorded


def test_any_best_route_may_be_expected(cli, write):
    text = rules("for: k in [1, 2]; then: {n: n + k}; score: k * k", "find: best", "goal: n in [3, 4, 6]")
    text = text.replace("k * k", "k * k - 9 * (n + k == 4)")
    for moves, status in ("go 1, go 2", 0), ("go 2, go 1", 0), ("go 2, go 2", 1), ("go 1, go 1, go 1", 1), ("go 2", 1):
        assert cli("test", write(f"{text}expect: {{q: {{moves: [{moves}]}}}}")).returncode == status, moves
