"""Exports that use what the planner derives, against Python's plain search; and the judge's limits."""

import random
import re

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
    assert isinstance(derived(rules), str)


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


GRAPH = """
judge:
  read: {"n, most": int, links: "int[n][2]", bounds: "int[n]"}
  until: end
  print: "[near.cost, near.moves, any_length.cost]"
state: {at: 1}
moves:
  go: {for: "way, to in enumerate(links[at])", then: {at: to}, label: way}
backward:
  go: {for: "source, own in enumerate(links) for to in own if to == at", then: {at: source}}
goal: at == 0
estimate: bounds[at] if bounds[at] >= 0 else None
queries:
  near: {find: shortest, within: most, first: moves}
  any_length: {find: shortest}
"""


def graph_case(rng):
    """A graph with lower bounds that need not be consistent. A bound of -1 says that there is no route."""
    size = rng.randint(2, 40)
    links = [[(node + rng.randint(-2, 3)) % size for _ in range(2)] for node in range(size)]
    costs = [0] + [99] * (size - 1)
    for _ in links:
        costs = [min(own, *(costs[to] + 1 for to in links[node])) for node, own in enumerate(costs)]
    bounds = [rng.choice([-1, 3] if cost == 99 else [cost, rng.randint(0, cost)]) for cost in costs]
    return " ".join(map(str, [size, rng.randint(-1, 14), *(to for own in links for to in own), *bounds]))


@pytest.mark.slow
@pytest.mark.usefixtures("eager_searches")
def test_an_estimate_prunes_a_search_from_both_ends(tmp_path):
    built, rng = Built(GRAPH, tmp_path, use_gcc=True), random.Random(1)
    assert "shortest_from_both_ends<true" in built.source
    assert built.assert_agrees("\n".join(graph_case(rng) for _ in range(300)))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [GRAPH, re.sub(r"backward:\n.*\n", "", GRAPH)], ids=["both ends", "A*"])
def test_an_estimate_that_hides_the_best_route_stops_the_program(tmp_path, rules):
    # The estimate is right all along the longer route, 1 3 4 0, and is too high only at 2.
    status, output, errors = Built(rules, tmp_path).run("5 9  0 0  2 3  0 0  4 4  0 0   0 0 7 0 0")
    assert (status, output) == (2, "") and "the estimate is wrong" in errors


@pytest.mark.slow
def test_a_search_that_tests_successors_for_the_goal_finds_the_same_route(tmp_path):
    rules = """
judge:
  read: {"wanted, size, most": int}
  until: end
  print: "[route.cost, route.moves]"
state: {n: 1}
moves:
  step: {for: "k in (2, 3, 7)", then: {n: (n * k + 10**9 + k) % size}, label: k}
goal: n % 4001 == wanted
queries:
  route: {find: shortest, within: most, first: moves}
"""
    rng = random.Random(1)
    cases = [f"{rng.randrange(4001)} {rng.choice([10**12, 3001])} {rng.randint(6, 9)}" for _ in range(40)]
    assert Built(rules, tmp_path).assert_agrees("\n".join(cases))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        (GRAPH, ["near: breadth-first search from both ends, with `backward`, pruned by your `estimate`"]),
        (JUDGE + RINGS, ["route: breadth-first search from both ends, with the moves that the planner turned round"]),
        (JUDGE + TILES, ["route: A*, which may give way to IDA*, with the planner's tables"]),
        (
            JUDGE + RINGS.replace("range(3)", "range(start[0])"),
            [
                "route: breadth-first search from the start",
                "  not from both ends: there are no `backward` moves",
                "  no help from the planner: the moves or the goal use `start`",
            ],
        ),
        (JUDGE + RINGS.replace(" and right == [3, 1, 2]", ""), ["the goal does not say what `right` is"]),
    ],
    ids=["backward", "turned round", "tables", "input", "goal"],
)
def test_verbose_tells_which_search_is_used(cli, write, rules, lines):
    done = cli("export", write(rules), "-v")
    assert done.stdout.startswith("// Exported") and all(each in done.stderr for each in lines), done.stderr


@pytest.mark.slow
def test_a_time_out_tells_which_search_is_used(cli, write):
    book = write("""
judge: {read: {n: int}, print: route.cost}
state: {at: 0}
moves:
  step: {if: "all(k * k % 7 != 3 for k in range(n))", then: {at: at + 1}, cost: 2}
goal: at == n
queries: {route: {find: shortest}}
""")
    for name in "ab":
        write(str(10**9), f"cases/{name}.in"), write("0", f"cases/{name}.out")
    done = cli("export", book, "--cases", book.parent / "cases", "--time-limit", "0.1")
    assert done.stderr.count("route: Dijkstra's search from the start\n  not from both ends: some move does not") == 1
