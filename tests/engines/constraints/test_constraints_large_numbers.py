"""CP-SAT wraps large sums, so they reach it in digits. Brute force is the judge."""

import itertools
import random

import pytest

import solver
from solver.engines.constraints.cpsat import formula

CONDITIONS = [
    "dot(a) <= half(a)",
    "dot(a) <= half(a) or dot(b) >= half(b)",
    "dot(a) == sum(a[:3])",
    "dot(a) != sum(a[:3]) and dot(b) % 1000003 < 500000",
    "max(dot(a), dot(b)) // 7 > half(a) // 7",
    "(dot(a) if x[0] else dot(b)) * (x[1] + x[2] + x[3] + 1) > 2 * half(a)",
    "all_different([dot(a), dot(b), half(a) + x[0]]) and min(dot(a), dot(b)) < half(b)",
]


@pytest.mark.parametrize("seed", range(42))
@pytest.mark.slow
def test_large_coefficients(seed, monkeypatch):
    monkeypatch.setattr("solver.engines.constraints.model.small_terms.MOST_ROWS", 8)
    chance, condition = random.Random(seed), CONDITIONS[seed % len(CONDITIONS)]
    scale = chance.choice([10**7, 3 * 10**8, 2**32, 10**13, 10**22])
    a, b, c = ([chance.randrange(-scale // 3, scale) for _ in range(7)] for _ in range(3))
    puzzle = solver.loads(f"""
given: {{a: {a}, b: {b}, c: {c}}}
let:
  dot(w): sum(w[i] * x[i] for i in range(7))
  half(w): sum(w) + 0 * a[0] * b[0]
variables:
  x: {{for: i in range(7), in: range(3)}}
constraints:
  only: {condition}
queries:
  best: {{find: solution, maximize: dot(c)}}
  some: {{find: solutions, limit: 40}}
""")
    scores = []
    for x in itertools.product(range(3), repeat=7):
        names = {"a": a, "b": b, "x": x, "half": sum, "all_different": lambda items: len(set(items)) == len(items)}
        names["dot"] = lambda w, x=x: sum(p * q for p, q in zip(w, x, strict=True))
        scores += [names["dot"](c)] if eval(condition, names) else []
    assert puzzle.ask("best", engine="cpsat").objective == max(scores, default=None)
    assert puzzle.ask("some", engine="cpsat").count == min(len(scores), 40)


def test_no_large_number_is_written():
    made = formula.Formula()
    x, y = made.integer((10**12, 3 * 10**12)), made.integer((-(10**7), 10**7))
    made.within(formula.total([(7, made.times(x, y)), (1, made.greatest((10**12, 3 * 10**12), [x, y]))]), [(5, 10**15)])
    numbers = "".join(c if c.isdigit() else " " for c in "".join(made.lines)).split()
    assert max(map(int, numbers)) <= 1 << 26


def test_a_knapsack_that_cp_sat_gets_wrong():
    weight = """203413499 212896325 110867443 169502435 237244262 230440222 208698679 181419888 227935520 196113146
        256600423 158637773 235475847 137386001 175655271 137512722 125455938 265992163 167244783 242958961 289293234
        261571856 139449650 183254605"""
    volume = """126511582 295912719 119795083 283605538 188636641 226739845 250273841 127031775 194970136 216547114
        184878405 263983723 271912347 154889076 248316944 228046336 218834593 239949801 169925372 116718048 247290346
        103769290 125037475 293194254"""
    worth = [27, 13, 23, 27, 26, 22, 21, 1, 20, 16, 27, 28, 11, 8, 24, 11, 23, 28, 3, 7, 30, 19, 8, 8]
    puzzle = solver.loads("""
needs: {weight: list, volume: list, worth: list}
let:
  packed(sizes): sum(sizes[i] * take[i] for i in range(24))
variables:
  take: {for: i in range(24), in: range(2)}
constraints:
  fits: packed(weight) <= 2377510323 or packed(volume) <= 2448385142
queries:
  best: {find: solution, maximize: packed(worth)}
""").given(weight=[*map(int, weight.split())], volume=[*map(int, volume.split())], worth=worth)
    assert puzzle.ask("best", engine="cpsat").objective == 302
