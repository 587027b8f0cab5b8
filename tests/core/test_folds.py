"""`prod`, `gcd`, `lcm`, `reduce` and `accumulate`, against Python's own."""

import functools
import itertools
import math
import random

import pytest

import solver
from solver.core.table import BUILTINS
from tests.support.authoring import ask, error_of, value

PYTHON = {
    **{name: getattr(math, name) for name in ("prod", "gcd", "lcm")},
    "reduce": functools.reduce,
    "accumulate": lambda items, function=None, initial=None: tuple(
        itertools.accumulate(items, function, initial=initial)
    ),
    "minus": lambda a, b: a - b,
}


@pytest.mark.parametrize(
    "form",
    [
        *("prod(L)", "prod(L, start=-2)", "prod(n + 1 for n in L)", "gcd(*L)", "lcm(*L)"),
        *("reduce(lambda a, b: 2 * a - b, L, 5)", "reduce(minus, L + [1])", "reduce(gcd, L, 0)"),
        *("accumulate(L)", "accumulate(L, max)", "accumulate(L, initial=0)", "accumulate(str(n) for n in L)"),
        *("accumulate(L, lambda a, b: a * b % 7, 3)", "accumulate(L, function=lambda a, b: b - a)"),
        "sum(reduce(lambda a, b: a + b * n, L, n) for n in L)",
    ],
)
def test_they_agree_with_python(form):
    rng = random.Random(form)
    for count in (0, 1, 2, 2, 3, 3, 4, 7):
        text = form.replace("L", str([rng.choice([0, -4, 6, 9, 12, 30, 2**70]) for _ in range(count)]))
        assert value(text, "let:\n  minus(a, b): a - b") == eval(text, dict(PYTHON)), text


def test_the_gcd_of_long_integers():
    rng = random.Random(1)
    for bits in [(1, 70_000, 70_000), (60_000, 9000, 9000), (3000, 150_000, 60_000), (70_000, 1, 1), (5, 80_000, 3000)]:
        common, a, b = (rng.getrandbits(each) | 1 for each in bits)
        for pair in [(common * a, -common * b), (common * a, common * a + 2), (common * a, 0)]:
            assert BUILTINS["gcd"](*pair) == math.gcd(*pair)


def test_a_set_is_taken_in_order():
    assert value("[reduce(lambda a, b: a + b, {'c', 'a', 'b'}), accumulate({30, 1, 200})]") == ("abc", (1, 31, 231))


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("prod(['a', 2])", "an item of `prod` must be an integer"),
        ("prod([2], start=[0])", "`start` of `prod` must be an integer"),
        ("gcd([4, 6])", "an argument of `gcd` must be an integer"),
        ("lcm(0, 'a')", "an argument of `lcm` must be an integer"),
        ("prod([2**400000] * 3)", "1,000,000 bits"),
        ("lcm(2**999999, 3**99)", "1,000,000 bits"),
        ("reduce(max, [])", "third argument"),
        ("reduce([1], max)", "write `reduce(function, items)`"),
        ("accumulate(max, [1])", "write `accumulate(items, function)`"),
        ("reduce(max, 5)", "no items to go through"),
        ("reduce(max)", "wrong arguments for `reduce`"),
        ("reduce(lambda a: a, [1])", "exactly two arguments"),
        ("reduce(lambda a, a: a, [1])", "exactly two arguments"),
        ("reduce(lambda a, b=1: a, [1])", "exactly two arguments"),
        ("accumulate([1], lambda a, *b: a)", "exactly two arguments"),
        ("reduce(max, [1], lambda a, b: a)", "`lambda` is allowed only"),
        ("accumulate(lambda a, b: a, [1])", "`lambda` is allowed only"),
        ("fold(lambda a, b: a, [1])", "`reduce(function, items)`"),
        ("fold(max, [1])", "`reduce(function, items)`"),
        ("fold(max, [1], 0)", "`reduce(function, items)`"),
    ],
)
def test_refusals(expression, words):
    error = error_of(value, expression)
    assert words in str(error)
    assert error.place.line == 5


@pytest.mark.parametrize(
    "expression",
    ["gcd(3**600000, 5**400000)", "reduce(lambda a, b: a + sum(range(b)), range(10**6))", "prod([3] * 600000)"],
)
def test_long_work_meets_the_time_limit(expression):
    with pytest.raises(solver.LimitReached, match="time limit"):
        value(expression, time_limit=0.2)


@pytest.mark.parametrize("call", ["reduce(lambda a, c: b[c], [n, (5, 5)])", "accumulate([n, (5, 5)], read)"])
def test_an_off_board_read_inside_is_an_error_even_in_a_move(call):
    text = f"""
        let:
          b: square('ab')
          read(a, c): b[c]
        state: {{n: 0}}
        moves: {{m: {{then: {{n: '{call}'}}}}}}
        queries: {{q: {{find: reachable}}}}
    """
    assert "(5, 5) is off the board" in str(error_of(ask, text))


def test_they_serve_in_constraints():
    found = solver.loads("""
variables:
  x: {in: range(9)}
  y: {in: range(9)}
constraints:
  coprime: gcd(x, y) == 1
  digits: >-
    reduce(lambda a, b: 10 * a + b, [x, y]) > prod([x, y]) + 20
queries:
  q: {find: solutions}
""").ask("q")
    assert found.count == sum(math.gcd(x, y) == 1 and 10 * x + y > x * y + 20 for x in range(9) for y in range(9))


@pytest.mark.parametrize("name", ["prod", "gcd", "lcm", "reduce", "accumulate"])
@pytest.mark.parametrize(("use", "child"), [("N(4, 6)", "let:\n  N(a, b): a + b"), ("N + 1", "given: {N: 9}")])
def test_a_rulebook_still_takes_these_names_from_the_file_built_on_it(write, name, use, child):
    write(f"queries:\n  q:\n    value: {use.replace('N', name)}", "base.yaml")
    assert solver.load(write(f"rules: base.yaml\n{child.replace('N', name)}")).ask("q") == 10


def test_it_keeps_the_older_built_ins_and_those_that_nothing_defines(write):
    write("queries:\n  q:\n    value: max(4, 6) + gcd(4, 6)", "base.yaml")
    assert solver.load(write("rules: base.yaml\nlet:\n  max(a, b): 0")).ask("q") == 8


def test_a_files_own_reduce_takes_no_lambda():
    assert "`lambda` is allowed only" in str(error_of(value, "reduce(lambda a, b: a, [])", "let:\n  reduce(f, x): x"))
