"""Counts modulo a number, and runs that are too long to make: against exact arithmetic, on every engine."""

import random
from itertools import accumulate

import pytest

import solver
from solver.base.limits import ResourceLimits
from tests.support.authoring import ask, error_of, value
from tests.support.compiled import assert_agree
from tests.targets.test_export import Built

WALKS = """
judge:
  read:
    size, length, m: int
    edges: int[size][size]
  until: end
  print: ways.count % m
state: {at: 0}
moves:
  go: {for: "to in range(size) for _ in range(edges[at][to])", then: {at: to}}
goal: at % 3 == 0
queries:
  ways: {find: walks, length: length}
  q: {value: ways.count % m}
"""
# The numbers of routes and of solutions pass 64 bits.
OTHER_COUNTS = """
judge:
  read: {"n, m": int}
  until: end
  print: ([routes.count % m, routes.cost, (2 * sets.count * routes.count - 1) % m])
state: {at: 0}
moves:
  go: {for: way in range(3), then: {at: at + 1}}
goal: at == n
variables:
  x: {for: i in range(n), in: range(3)}
constraints:
  apart: all(x[i] != x[i + 1] for i in range(n - 1))
queries:
  routes: {find: all_shortest}
  sets: {find: solutions}
"""
RUNS = """
judge:
  read:
    size, steps: int
    after, costs, scores: int[size]
  until: end
  print: ([q.final.at, q.steps, q.cost, q.score])
state: {at: 0}
moves:
  go: {if: "after[at] < size", then: {at: "after[at]"}, cost: "costs[at]", score: "scores[at]"}
score: at
queries:
  q: {find: simulate, steps: steps}
"""
MODULI = (1, 2, 12, 10**8, 10**9 + 7, 2**32, 2**61 - 1, 10**18)


def as_input(cases):
    def numbers(each):
        return " ".join(map(numbers, each)) if isinstance(each, list) else str(each)

    return "\n".join(numbers(list(data.values())) for data in cases)


def random_walks(seed):
    rng = random.Random(seed)
    size, length = rng.randint(1, 7), rng.choice([0, 1, 9, 150, 5000, 10**18 - seed])
    edges = [rng.choices(range(3), [rng.choice([1, 6]), 2, 1], k=size) for _ in range(size)]
    return {"size": size, "length": length, "m": rng.choice(MODULI), "edges": edges}


def walks_by_matrix(size, length, m, edges):
    def times(rows, other):
        return [[sum(row[k] * other[k][j] for k in range(size)) % m for j in range(size)] for row in rows]

    ways = [[1] + [0] * (size - 1)]
    while length:
        ways, edges, length = times(ways, edges) if length % 2 else ways, times(edges, edges), length // 2
    return sum(ways[0][::3]) % m


def random_run(seed):
    rng = random.Random(seed)
    size, steps = rng.randint(1, 30), rng.choice([0, 1, 7, 64, 1000, 10**18 + seed])
    lists = (rng.choices(each, k=size) for each in (range(size + 1), range(3), range(-4, 5)))
    return dict(zip(("size", "steps", "after", "costs", "scores"), (size, steps, *lists), strict=True))


def run_by_listing(size, steps, after, costs, scores):
    path = [0]
    while after[path[-1]] < size and path.count(path[-1]) == 1:
        path.append(after[path[-1]])
    first, last = path.index(path[-1]), len(path) - 1
    laps, rest = divmod(steps - first, last - first) if first < last < steps else (0, min(steps, last) - first)
    totals = [[0, *accumulate(each[at] for at in path)] for each in (costs, scores)]
    cost, score = (each[first + rest] + laps * (each[last] - each[first]) for each in totals)
    return path[first + rest], first + rest + laps * (last - first), cost, score + path[first + rest]


def test_residues_of_walks_are_those_of_a_matrix_power():
    puzzle = solver.loads(WALKS)
    for data in map(random_walks, range(150)):
        assert puzzle.given(**data).ask("q", engine="networkx") == walks_by_matrix(**data), data


def test_simulations_jump_to_where_the_laps_end():
    puzzle = solver.loads(RUNS)
    for data in map(random_run, range(200)):
        found = puzzle.given(**data).ask("q", engine="networkx")
        assert (found.final.at, found.steps, found.cost, found.score) == run_by_listing(**data), data


@pytest.mark.slow
def test_compiled_code_agrees(monkeypatch):
    monkeypatch.setenv("PUZZLEWRIGHT_CXXFLAGS", "-O0 -fno-sanitize=undefined")
    walks, runs = solver.loads(WALKS), solver.loads(RUNS)
    for seed in range(150):
        data = random_walks(seed)
        with ResourceLimits() as watch:
            assert walks.given(**data).ask("q", engine="native") == walks_by_matrix(**data), data
        assert "native" in {run.engine for run in watch.runs}
        assert_agree(runs.given(**random_run(seed)), "q")


@pytest.mark.slow
@pytest.mark.parametrize(("text", "make"), [(WALKS, random_walks), (RUNS, random_run)], ids=["walks", "runs"])
def test_exports_agree(text, make, tmp_path):
    assert Built(text, tmp_path).assert_agrees(as_input(map(make, range(100))))


@pytest.mark.slow
def test_an_export_counts_routes_and_solutions_past_64_bits(tmp_path):
    cases = [(n, m) for n in (1, 5, 90) for m in MODULI[:5]]
    wanted = [each for n, m in cases for each in (3**n % m, n, (3 ** (n + 1) * 2**n - 1) % m)]
    _, printed, errors = Built(OTHER_COUNTS, tmp_path).run(" ".join(f"{n} {m}" for n, m in cases))
    assert list(map(int, printed.split())) == wanted, errors


def test_a_count_that_is_used_whole_too_stays_exact():
    above = "state: {n: 0}\nmoves: {go: {for: k in range(2), then: {n: k}}}\ngoal: true"
    text = (
        above
        + "\nqueries:\n  w: {find: walks, length: 70}\n  q: {value: '[w.count % 1000, w.count, w.count // 7 % 5]'}"
    )
    assert ask(text) == (2**70 % 1000, 2**70, 2**70 // 7 % 5)
    assert "modulo a number" in error_of(ask, text.replace("70", "10 ** 18"), "w").mend


def test_a_run_that_never_ends_is_a_located_error():
    error = error_of(ask, "state: {n: 0}\nmoves: {go: {then: {n: (n + 1) % 5}}}\nqueries: {q: {find: simulate}}")
    assert "every 5 steps" in error.message and error.place.line == 3


def test_powers_modulo_a_number():
    for arguments in (3, 10**18, 10**9 + 7), (-3, -5, 7), (2, 5, -7), (7, 3**300, 10**200 + 1), (2, 10):
        assert value(f"pow{arguments}") == pow(*arguments)
    assert "no inverse" in error_of(value, "pow(2, -1, 4)").message


@pytest.mark.slow
def test_solutions_with_nothing_to_cover_are_counted_and_not_listed():
    text = """
        let: {board: "square(width=9, height=9, fill=0)"}
        variables: {x: {for: c in board.cells, in: range(2)}}
        constraints: {apart: "all(x[a] + x[b] <= 1 for a, b in board.links)"}
        queries: {ways: {find: solutions}, q: {value: ways.count % 10 ** 8}}
    """
    rows = [row for row in range(1 << 9) if not row & row >> 1]
    ways = {0: 1}
    for _ in range(9):
        ways = {row: sum(count for above, count in ways.items() if not above & row) for row in rows}
    assert ask(text, engine="auto", time_limit=60) == sum(ways.values()) % 10**8
