"""Blocks: local names, early results and `return`."""

import itertools

import pytest

import solver
from tests.support.authoring import ask, error_of, puzzle, value
from tests.support.compiled import assert_agree

COLLATZ = """
let:
  after(n):
    if n == 1: 1
    half, odd: divmod(n, 2)
    if not odd: half
    n: 3 * n
    return:
      (a, *b), c: [[n, 0, 0], 1]
      return: a + sum(b) + c
"""


def test_lines_run_in_order():
    assert value("[after(n) for n in range(1, 8)]", COLLATZ) == (1, 1, 10, 2, 16, 3, 22)


@pytest.mark.slow
def test_a_block_may_stand_for_any_expression_on_every_engine():
    walk = puzzle(f"""{COLLATZ}  board: square(['123', '456'])
state:
  n:
    start: 3
    return: start * 9
  at: board.cell(0, 0)
moves:
  step: {{then: {{n: after(n)}}}}
  walk:
    for: d in board.directions
    if:
      digit, other: [int(board[at + d]), n]
      return: digit < other
    then: {{at: at + d}}
goal:
  digit: board[at]
  return: n == 1 and digit == '6'
queries:
  q: {{find: shortest}}
""")
    assert [walk.ask("q", engine=engine).cost for engine in ("networkx", "planner")] == [114, 114]
    assert_agree(walk, "q")


SUMS = """
variables:
  x: {for: i in range(3), in: range(4)}
constraints:
  rule:
    total: sum(x.values())
    if total < 3: false
    low, high: [min(x.values()), max(x.values())]
    share: 12 // (x[0] + SHIFT)
    return: high - low == 2 or total == 3 and share > 4
queries:
  q: {find: solutions}
"""


@pytest.mark.parametrize("engine", ["constraint", "cpsat"])
def test_in_a_constraint(engine):
    rows = [x for x in itertools.product(range(4), repeat=3) if sum(x) >= 3]
    wanted = sum(max(x) - min(x) == 2 or (sum(x) == 3 and 12 // (x[0] + 1) > 4) for x in rows)
    assert ask(SUMS.replace("SHIFT", "1"), engine=engine).count == wanted


def test_a_name_that_fails_in_a_constraint_is_an_error_though_nothing_uses_it():
    text = SUMS.replace("SHIFT", "0").replace(" or total == 3 and share > 4", "")
    assert "division by zero" in error_of(ask, text, engine="constraint").message


@pytest.mark.parametrize(
    ("lines", "words", "line"),
    [
        (["return: 1", "a: 2"], "comes after `return`", 4),
        (["a: b", "b: 1", "return: a"], "unknown name `b`", 3),
        (["a: 1", "b: a"], "end it with `return: expression`", 3),
        (["if n: 1", "else: 2"], "has no `return`", 3),
        (["if n: 1", "else: 2", "return: 3"], "no `else`", 4),
        (["if: n", "return: 3"], "needs its condition", 3),
        (["if n +: 1", "return: 3"], "syntax error", 3),
        (["if n > m: 1", "return: 3"], "unknown name `m`", 3),
        (["g(x): x", "return: 3"], "cannot be a local name", 3),
        (["_a: 1", "return: 3"], "underscore", 3),
        (["a: 1", "a: 2", "return: 3"], "duplicate key", 4),
        (["a: 1", "b, c: [a]", "return: 3"], "is unpacked into 2", 4),
        (["a: 1 // 0", "return: 3"], "division by zero", 3),
        (["a: 1", "return:"], "an expression is missing", 4),
        ([*(f"a{n}: 1" for n in range(200)), "return: 3"], "nested more than 100 deep", 3),
    ],
)
def test_mistakes_are_placed(lines, words, line):
    text = "let:\n  f(n):\n" + "".join(f"    {each}\n" for each in lines) + "queries: {q: {value: f(1)}}"
    error = error_of(lambda: solver.loads(text).ask("q"))
    assert words in str(error)
    assert f":{line}:" in str(error)


def test_a_map_with_no_return_is_still_a_dict():
    assert value("table", "let:\n  a: 1\n  table:\n    a: 2\n    a + 1: 3") == {1: 2, 2: 3}
