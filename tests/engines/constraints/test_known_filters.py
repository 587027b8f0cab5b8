"""A long loop whose `if` reads no variable is filtered at once, and means what it would item by item."""

from itertools import product

import pytest

from solver import PuzzleError
from tests.engines.constraints.test_constraints import puzzle

VARIABLES = "x: {for: i in range(4), in: range(3)}"
EVERY = list(product(range(3), repeat=4))
PAIRS = list(product(range(7), repeat=2))


@pytest.mark.parametrize(
    "condition",
    [
        "sum(x[n % 4] for n in range(60) if n % 7 == 0) == 9",
        "all(x[a] <= x[b] for a, b in PAIRS if a + 1 == b < 4)",
        "all(any(x[p[0] % 4] == k for p in PAIRS if k in p if p[1] < 2) for k in range(2))",
        "sum(n for n in range(40) if n == x[0] + x[1]) == 3",
        "all(sum(1 for n in range(40) if n < v) < 2 for v in [x[0], x[3]])",
        "any(x[n] == 2 or n == 2 for n in range(40) if 6 // (30 - n) == 0)",  # it ends before the test fails
    ],
)
def test_solutions_are_those_of_brute_force(condition):
    found = puzzle(VARIABLES, condition, more="let: {PAIRS: 'product(range(7), range(7))'}").ask("q")
    wanted = [x for x in EVERY if eval(condition, {"x": x, "PAIRS": PAIRS})]
    assert wanted and sorted(tuple(each.x.values()) for each in found.all) == wanted


def test_a_filter_that_fails_is_an_error():
    with pytest.raises(PuzzleError, match="zero"):
        puzzle(VARIABLES, "sum(x[n % 4] for n in range(40) if 6 // (30 - n) > 9) == 0").ask("q")
