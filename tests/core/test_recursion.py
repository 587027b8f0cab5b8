"""Recursive functions, against Python's own, on every engine. As a script it runs compiled code, for the sanitizers."""

import functools
import itertools
import math
import subprocess
import sys
import warnings

import pytest

import solver
from solver.language.lints import run_lints
from tests.support.authoring import ask, error_of, puzzle, value
from tests.support.compiled import assert_agree, assert_values_agree, exactly
from tests.support.paths import ROOT
from tests.support.recursive_rules import FUNCTIONS, VALUES, WALK
from tests.support.sanitizers import sanitized_environment


@functools.cache
def grundy(n):
    options = {grundy(i) ^ grundy(n - 2 - i) for i in range(n - 1)}
    return next(g for g in itertools.count() if g not in options)


@pytest.mark.parametrize(
    ("expression", "wanted"),
    [
        ("[choose(60, 30), choose(k=2, n=5)]", (math.comb(60, 30), 10)),
        ("[grundy(n) for n in range(90)]", tuple(map(grundy, range(90)))),
        ("[even(30001), odd(30001), total(20000)]", (False, True, 20000 * 20001 // 2)),
        ("through(3000)", 3000),
        ("orders('abc')", tuple(map("".join, itertools.permutations("abc")))),
        ("[spelled(v, 1) for v in [1, true, [1], [true]]]", ("1", "True", "(1,)", "(True,)")),
        ("[spelled(v, 1) for v in [{1: 0, 2: 0}, {2: 0, 1: 0}]]", ("{1: 0, 2: 0}", "{2: 0, 1: 0}")),
    ],
)
def test_values(expression, wanted):
    assert exactly(value(expression, FUNCTIONS, engine="networkx")) == exactly(wanted)


@pytest.mark.parametrize(
    ("call", "words"), [("ring(0, 3)", "ring(0, 3) -> ring(1, 3) -> ring(2, 3) -> ring(0, 3)"), ("ring(0, 900)", "...")]
)
def test_a_call_that_needs_its_own_result_is_a_located_error(call, words):
    error = error_of(value, call, FUNCTIONS)
    assert "needs its own result" in error.message and words in error.message
    assert error.place.text[error.place.column - 1 :].startswith("ring((n + 1)")


def test_an_error_deep_down_is_placed_and_leaves_nothing_half_done():
    deep = puzzle("let:\n  f(n): f(n - 1) if n else 1 // n\nqueries: {a: {value: f(500)}, b: {value: f(400)}}")
    for query in "ab":
        assert "division by zero" in error_of(deep.ask, query).message


def test_calls_without_end_meet_the_memory_limit():
    with pytest.raises(solver.LimitReached, match="memory limit"):
        value("f(0)", "let:\n  f(n): f(n + 1)", engine="networkx", memory_limit=20)


def test_a_value_may_not_be_in_a_cycle():
    error = error_of(puzzle, "let:\n  f(n): g(n)\n  g(n): f(n) + row[n]\n  row: ([f(1)])")
    assert "`row` depends on itself" in error.message and error.place.line == 4


def test_a_comparison_in_a_recursive_function_is_checked():
    rules = "let:\n  f(n): n and 1 + (f(n - 1) == 'a') + (g(n) == 'a')\n  g(n): g(n - 1) if n > 1 else n or 'a'"
    with warnings.catch_warnings(record=True, action="always") as caught:
        run_lints(puzzle(rules + "\nqueries: {q: {value: f(3)}}")._instance.scope)
    assert ["f(n - 1) == 'a'` never holds" in str(each.message) for each in caught] == [True]


def test_states_differ_if_a_recursive_function_reads_the_order_of_a_dict():
    text = """
        let:
          first(d, n): list(d) if n == 0 else [first(d, n - 1)[0]]
        state: {seen: dict()}
        moves:
          add: {for: k in 'ab' if k not in seen, then: {seen: "seen | {k: 1}"}}
        goal: len(seen) == 2 and 'b' in first(seen, 1)
        queries: {q: {find: shortest}}
    """
    assert ask(text).moves == ("add b", "add a")


CHAIN = """
let:
  upto(i): 0 if i < 0 else x[i] + upto(i - 1)
  steps(n): 0 if n <= 1 else 1 + steps(n // 2)
  ends(i, n): n if x[i] == i or n == 6 else ends(x[i], n + 1)
variables:
  x: {for: i in range(4), in: range(4)}
constraints:
  rule: upto(3) == 7 and steps(x[0] + x[1]) == 2 and ends(0, 0) < 6
queries:
  q: {find: solutions}
"""


@pytest.mark.parametrize("engine", ["constraint", "cpsat", pytest.param("native", marks=pytest.mark.slow)])
def test_in_constraints(engine):
    def ends(x):
        return any(x[i] == i for i in itertools.accumulate(range(5), lambda i, _: x[i], initial=0))

    wanted = sum(sum(x) == 7 and x[0] + x[1] >= 4 and ends(x) for x in itertools.product(range(4), repeat=4))
    assert ask(CHAIN, engine=engine).count == wanted > 0


def test_the_planner_tabulates_a_function_of_its_arguments_and_leaves_one_of_the_state():
    text = """
        let:
          ones(k): k and k % 2 + ones(k // 2)
        state: {n: 0}
        moves:
          up: {for: "k in (1, 5)", if: n + k < 40, then: {n: n + k}}
        goal: ones(n) == 5
        queries: {q: {find: shortest}}
    """
    assert ask(text, engine="planner").cost == 7
    assert ask(text.replace("k and k % 2", "k and k % 2 + 0 * n"), engine="planner").cost == 7


def check_compiled():
    lines = [f"  q{at}:\n    value: >-\n      {each}" for at, each in enumerate(VALUES)]
    text = FUNCTIONS + "queries:\n" + "\n".join(lines)
    assert_values_agree(solver.loads(text))
    for query in "route", "all":
        assert_agree(puzzle(WALK), query)


@pytest.mark.slow
def test_compiled_code_agrees():
    check_compiled()


@pytest.mark.slow
def test_compiled_code_under_the_sanitizers():
    command = [sys.executable, "-m", "tests.core.test_recursion"]
    done = subprocess.run(command, cwd=ROOT, env=sanitized_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]


if __name__ == "__main__":
    check_compiled()
