"""The compiled constraint search against brute force. The data picks the constraints, so one build serves them all."""

import json
from functools import cache
from itertools import product
from random import Random

import pytest

import solver
from solver.base.limits import ResourceLimits
from tests.engines.constraints.test_constraints_random import FAILED, LETS, Model, flat

# Between them they reach each propagator, and terms that are tabulated, run, guarded or may fail.
CONDITIONS = [
    *("a + b - 2 * x[0] == x[1]", "sum(xs) <= a * 2", "sum(i * x[i] for i in x) > 1", "-1 < sum(xs) - b <= 2"),
    *("a * x[0] * x[1] == 2", "prod(xs) == 0", "prod(xs) == -6", "all_different(xs)", "all_different([a, b, x[2], 1])"),
    *(
        "all_different([x[i] + i for i in x])",
        "all_different([v for v in xs if v])",
        "len([v for v in xs if v > 0]) == 2",
    ),
    *("any(v == 2 for v in xs)", "1 in xs", "a == 0 or b == 0 or x[0] < x[1]", "not any(v == a for v in xs)"),
    *("all(abs(x[i] - x[i + 1]) != 1 for i in range(2))", "a < b", "sorted(xs)[1] >= min(a, b)", "xs.count(1) == b"),
    *(
        "a != 0 and 6 // a >= x[0]",
        "6 // b != x[1]",
        "x[a] > 0",
        "all(6 % v == 0 for v in xs if v)",
        "pick(1, b) != both",
    ),
]


def rulebook(conditions):
    lines = ["given:", "  domains: [[0], [0], [0], [0], [0]]", "  chosen: [0]", "  most: 1", "let:"]
    lines += [f"  {name}: {json.dumps(f'({body})')}" for name, body in LETS.items()]
    lines += ["variables:", "  a: {in: 'domains[0]'}", "  b: {in: 'domains[1]'}"]
    lines += ["  x: {for: i in range(3), in: 'domains[2 + i]'}", "constraints:"]
    lines += [f"  c{at}: {json.dumps(f'(({text}) if {at} in chosen else true)')}" for at, text in enumerate(conditions)]
    return solver.loads("\n".join([*lines, "queries:", "  every: {find: solutions, limit: most}"]))


@cache
def usual():
    return rulebook(CONDITIONS)


def ask(puzzle, engine):
    with ResourceLimits() as watch:
        return puzzle._instance.scope_on(engine)["every"], watch.runs[0].engine


def check(book, conditions, seed):
    """Whether compiled code answered."""
    random, model = Random(seed), Model(3 * seed + 1)
    chosen, most = random.sample(range(len(conditions)), random.randint(1, 3)), random.choice([1, 2, 7, 9999, 9999])
    wanted, can_fail = model.solutions([conditions[at] for at in chosen])
    why = seed, [conditions[at] for at in chosen], model.domains
    try:
        every, engine = ask(book.given(domains=model.domains, chosen=chosen, most=most), "native")
    except solver.PuzzleError:
        assert can_fail, why
        return False
    assert (every.count, every.complete) == (min(len(wanted), most), len(wanted) < most), why
    if every.complete:  # it has been through every assignment, so it must have met any error that counts
        columns = [model.values(conditions[at]) for at in chosen]
        assert all(any(each[at] is False for each in columns) for at in set(model.assignments) - set(wanted)), why
    if every.complete or not any(FAILED in model.values(conditions[at]).values() for at in chosen):
        assert len(found := set(map(flat, every.all))) == every.count and found <= set(wanted), why
    return engine == "native"


@pytest.mark.slow
def test_counts_are_those_of_brute_force():
    assert sum(check(usual(), CONDITIONS, seed) for seed in range(400)) > 300


SUMS = """
given: {n: 3, total: 4}
variables:
  part: {for: i in range(n), in: range(10)}
constraints:
  whole: sum(part.values()) == total
queries:
  every: {find: solutions}
"""


def ways(n, total):
    counts = [1] + [0] * total
    for _ in range(n):
        counts = [sum(counts[max(0, at - 9) : at + 1]) for at in range(total + 1)]
    return counts[total]


@pytest.mark.parametrize("engine", ["native", "auto"])
def test_more_solutions_are_counted_than_could_be_listed(engine):
    every, used = ask(solver.loads(SUMS).given(n=18, total=80), engine)
    assert (every.count, used) == (ways(18, 80), "native")
    assert [sum(each.part.values()) for each in every._fields["all"].first(3)] == [80] * 3


def test_solutions_keep_their_order_whichever_engine_counts():
    puzzle = solver.loads(SUMS).given(n=5, total=20)
    every, used = ask(puzzle, "native")
    assert used == "native" and every.count == ways(5, 20)
    assert every.all == ask(puzzle, "constraint")[0].all


def test_many_small_problems_come_to_run_compiled():
    puzzle = solver.loads(SUMS)
    ask(puzzle, "native")  # so that the build is at hand
    puzzle = solver.loads(SUMS)
    found = [ask(puzzle.given(n=4, total=total), "auto") for total in [*range(38)] * 2]
    assert [every.count for every, _ in found] == [ways(4, total) for total in range(38)] * 2
    assert found[0][1] == "constraint" and "native" in {used for _, used in found}
    assert [list(each.part.values()) for each in ask(puzzle.given(n=4, total=36), "native")[0].all] == [[9] * 4]


def test_sums_of_truths_over_long_domains():
    rules = solver.loads("""
needs: {size: int, low: int, high: int}
variables:
  x: {for: i in range(4), in: range(size)}
constraints:
  thirds: low <= sum(x[i] % 3 == 0 for i in x) <= high
  ends: sum(x[i] >= size - 2 - i for i in x) == 3
queries:
  every: {find: solutions}
""")
    for size, low, high in [(6, 1, 1), (7, 0, 0), (64, 4, 4), (65, 1, 2), (130, 3, 4), (9, 2, 1)]:
        sides = [(range(size - 2 - i), range(size - 2 - i, size)) for i in range(4)]
        ways = (x for short in range(4) for x in product(*[sides[i][i != short] for i in range(4)]))
        found, engine = ask(rules.given(size=size, low=low, high=high), "native")
        assert (found.count, engine) == (sum(low <= sum(n % 3 == 0 for n in x) <= high for x in ways), "native")
