"""Exports that use what the planner derives, against Python's plain search; and the judge's limits."""

import random

import pytest

import solver
from solver.queries.planning import derived_ahead
from solver.targets.export.packed_numbers import packed
from solver.targets.export.printing import quoted
from tests.support.eager_searches import eager_searches  # noqa: F401
from tests.support.in_process import quick_cli  # noqa: F401
from tests.targets.test_export import Built

JUDGE = """
judge:
  read: {start: "int[6]"}
  until: end
  print: "[route.cost, route.moves]"
"""
RINGS = """
state: {left: "start[:3]", right: "start[3:]"}
moves:
  turn:
    for: k in range(3)
    let: {old: left if k % 2 else right, new: "old[1:] + old[:1] if k else old[::-1]"}
    then:
      left: new if k % 2 else left[:2] + new[2:]
      right: right[:2] + new[2:] if k % 2 else new
    label: 5 - k
goal: left == [0, 1, 2] and right == [3, 1, 2]
queries:
  route: {find: shortest, first: labels, within: 4}
"""
TILES = """
let:
  board: square(chunks(start, 3))
state:
  tiles: board
  gap: board.find(0)
moves:
  slide:
    for: d in board.directions
    then:
      tiles[gap]: tiles[gap + d]
      tiles[gap + d]: 0
      gap: gap + d
    cost: 2 if d == north else 1
goal: tiles == square([[1, 2, 3], [4, 5, 0]])
queries:
  route: {find: shortest, first: moves}
"""


def derived(rules):
    scope = solver.loads(JUDGE + rules)._instance.scope
    return derived_ahead(scope, scope.rulebook.queries["route"], ["start"], 10**7)


def near_rings(rng):
    """Mostly starts like the goal; but some have other items, or copies that differ."""
    items = rng.sample([0, 1, 2, 3, 1], 5)
    start = [*items, items[2]]
    if rng.randrange(3) == 0:
        start[rng.randrange(6)] = rng.randrange(5)
    return start


def near_tiles(rng):
    start = rng.sample(range(6), 6)
    if rng.randrange(4) == 0:
        start[start.index(1)] = rng.choice([2, 9])
    return start


@pytest.mark.slow
@pytest.mark.usefixtures("eager_searches")
@pytest.mark.parametrize(("rules", "start", "is_estimate"), [(RINGS, near_rings, False), (TILES, near_tiles, True)])
def test_what_is_derived_for_a_stand_in_holds_for_any_start(tmp_path, rules, start, is_estimate):
    built, rng = Built(JUDGE + rules, tmp_path, use_gcc=True), random.Random(1)
    assert derived(rules).is_estimate == is_estimate and quoted(packed(derived(rules).numbers)) in built.source
    assert built.assert_agrees("\n".join(" ".join(map(str, start(rng))) for _ in range(150)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        RINGS.replace("range(3)", "range(start[0])"),
        RINGS.replace("[3, 1, 2]", "start[:3]"),
        TILES.replace("2 if d == north else 1", "board[gap]"),
    ],
)
def test_nothing_is_derived_from_rules_that_read_the_input(rules):
    assert derived(rules) is None


def test_numbers_that_repeat_are_packed_small():
    assert len(packed([2**64 - 1, 0, 7] * 1000)) < 30


@pytest.mark.parametrize(
    ("time", "memory", "wanted"),
    [("2", "256", (2, 256)), ("500 ms", "65536K", (0.5, 64)), ("1.5 seconds", "1 GB", (1.5, 1024))],
)
def test_a_judges_limits_are_read_as_its_page_gives_them(time, memory, wanted):
    judge = solver.loads(f"judge: {{time: {time}, memory: {memory}, print: 1}}")._instance.rulebook.judge
    assert (judge.seconds, judge.megabytes) == wanted


@pytest.mark.parametrize(
    ("entry", "message"),
    [("time: 1000", "1000 ms"), ("memory: 65536", "65536 KB"), ("time: 2 MB", "`2 s`"), ("memory: 0", "above 0")],
)
def test_a_limit_in_doubt_is_an_error(entry, message):
    with pytest.raises(solver.PuzzleError, match=message):
        solver.loads(f"judge: {{{entry}, print: 1}}")


@pytest.mark.slow
def test_cases_are_held_to_the_judges_limits(cli, write):
    book = write("""
judge:
  time: 500 ms
  memory: 20 MB
  read: {n: int, m: int}
  print: sum(k * k % 7 == 3 for k in range(n)) + min(sorted(range(m)))
""")
    for name, given in ("a", "5 5"), ("b", f"{3 * 10**9} 5"), ("c", "5 3000000"):
        write(given, f"cases/{name}.in"), write("0", f"cases/{name}.out")
    rows = cli("export", book, "--cases", book.parent / "cases").stdout.splitlines()
    assert "a: ok" in rows[0] and "time limit of 0.5 s" in rows[1] and "memory limit of 20 MB" in rows[2]
