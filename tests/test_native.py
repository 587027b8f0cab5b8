"""The native engine against the reference one."""

import os
import random
import warnings

import networkx
import pytest
from random_rules import random_rulebook

import solver
from solver.base.limits import Watch
from solver.native import engine, machine, nodes
from solver.values.records import plain

# For a long run: NATIVE_SEEDS=0:2000 pytest tests/test_native.py -k random
SEEDS = range(*map(int, os.environ.get("NATIVE_SEEDS", "0:24").split(":")))


def outcome(puzzle, query, engine):
    """The whole answer or the error, and the engine that really ran."""
    with Watch(time_limit=100) as watch, warnings.catch_warnings(action="ignore"):
        try:
            answer = plain(puzzle.ask(query, engine=engine), full=True)
            return answer, watch.runs[-1].engine if watch.runs else engine
        except solver.PuzzleError as error:
            return str(error), engine


def agreed(text, natively=True):
    """Each query's answer, which both engines must give."""
    puzzle, answers = solver.loads(text), {}
    for query in puzzle.queries:
        answers[query], _ = outcome(puzzle, query, "networkx")
        assert outcome(puzzle, query, "native") == (answers[query], "native" if natively else "networkx")
    return answers


@pytest.mark.parametrize("seed", SEEDS)
def test_random_rulebooks_have_the_same_answers_routes_and_errors(seed, monkeypatch):
    if seed % 3 == 0:
        monkeypatch.setattr(nodes, "_SECONDS_BEFORE_BAKING", -1)
    text = random_rulebook(seed) + "  again: {find: replay, moves: route.moves}\n"
    puzzle = solver.loads(text)
    for query in ("kinds", puzzle.queries[seed // 2 % 6]):
        assert outcome(puzzle, query, "native") == (outcome(puzzle, query, "networkx")[0], "native")
    route, again = (outcome(puzzle, query, "networkx")[0] for query in ("route", "again"))
    if isinstance(route, dict) and route["found"]:
        assert (again["legal"], again["solved"], again["cost"]) == (True, True, route["cost"])


WEIGHTED = """
needs: {edges: list, ahead: list}
state: {node: {starts: range(2)}}
moves:
  go:
    for: n, (to, price) in enumerate(edges[node])
    then: {node: to}
    cost: price
    label: n
goal: node >= len(edges) - 2
queries:
  route: {find: shortest}
  guided:
    find: shortest
    estimate: ahead[node]
  routes: {find: all_shortest}
  everywhere: {find: reachable}
  again: {find: replay, moves: guided.moves}
"""


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("deepens", [False, True])
def test_weighted_graphs_agree_with_networkx_algorithms(seed, deepens, monkeypatch):
    if deepens:
        monkeypatch.setattr(engine, "_VISITS_IN_CACHE", 1 + seed % 4)
        monkeypatch.setattr(engine, "is_like_a_tree", lambda _: True)
    rng, size = random.Random(seed), 40
    prices = [[1, 2, 3], [0, 1, 5], [1, 1024, 2048, 10**12]][seed % 3]
    edges = [[(to, rng.choice(prices)) for to in rng.sample(range(size), rng.randint(1, 3))] for _ in range(size)]
    graph = networkx.DiGraph((a, b, {"weight": price}) for a in range(size) for b, price in edges[a])
    remaining = networkx.multi_source_dijkstra_path_length(graph.reverse(), {size - 2, size - 1})
    costs = networkx.multi_source_dijkstra_path_length(graph, {0, 1})
    # A true lower bound, but far from consistent, so that A* must open states again.
    puzzle = solver.loads(WEIGHTED).given(edges=edges, ahead=[rng.randint(0, remaining.get(n, 9)) for n in range(size)])
    best = min((costs[goal] for goal in (size - 2, size - 1) if goal in costs), default=None)
    for name in ("networkx", "native"):
        assert puzzle.ask("route", engine=name).cost == puzzle.ask("guided", engine=name).cost == best
        assert (puzzle.ask("again", engine=name).solved, best is None or puzzle.ask("again", engine=name).cost) == (
            best is not None,
            best is None or best,
        )
        everywhere = puzzle.ask("everywhere", engine=name)
        assert (everywhere.count, everywhere.depth) == (len(costs), max(costs.values()))
    assert outcome(puzzle, "routes", "native")[0] == outcome(puzzle, "routes", "networkx")[0]
    if best is not None and 0 not in prices:
        graph.remove_edges_from(list(graph.out_edges([size - 2, size - 1])))
        graph.add_weighted_edges_from([("in", 0, 0), ("in", 1, 0), (size - 2, "out", 0), (size - 1, "out", 0)])
        assert puzzle.ask("routes").count == len(list(networkx.all_shortest_paths(graph, "in", "out", "weight")))


def counter(start, step, goal, more=""):
    return f"""
let:
  row: [1, 2, 3]
state:
  n: {start}
moves:
  step:
    then:
      n: {step}
{more}
goal: {goal}
queries:
  route: {{find: shortest, within: 200}}
"""


@pytest.mark.parametrize(
    "start, step, goal, cost",
    [(1, "n * 3", "n == 3 ** 70", 70), (1, "n << 1", "n == 2 ** 64", 64), (-1, "n + n", "n < -2 ** 63", 64)],
)
def test_integers_too_wide_for_the_machine_are_left_to_python(start, step, goal, cost):
    assert agreed(counter(start, step, goal), natively=False)["route"]["cost"] == cost


@pytest.mark.parametrize(
    "step, more, words",
    [
        ("n + 6 // (3 - n) // 9 + 1", "", "division by zero"),
        ("n + row[n] // 9 + 1", "", "out of range"),
        ("n + 1", "    cost: 2 - n", "0 or more"),
        ("n + 1 + (1 << 2 - n) // 9", "", "negative shift"),
    ],
)
def test_faults_are_the_same_located_error(step, more, words):
    error = agreed(counter(0, step, "n == 99", more))["route"]
    assert error.startswith("<text>:") and words in error and "n = 3" in error


def test_a_broken_promise_is_the_same_error():
    assert "breaks its promise" in agreed(counter("{start: 0, in: range(40)}", "n + 7", "n == 99"))["route"]


def test_shapes_widen_with_no_promise():
    answers = agreed("""
let:
  ground: plane('axial')
state:
  at: ground.cell(0, 0)
  trail: set()
  pile: []
  total: 0
moves:
  walk:
    for: d in [west, south_east]
    then:
      at: at + 2 * d
      trail: trail | {at}
      pile: pile + [d]
      total: total * 1000 - 7
goal: len(pile) == 6
queries:
  every: {find: reachable, within: 6}
""")
    assert answers["every"]["count"] == 2**7 - 1


def test_walks_are_counted_past_64_bits():
    text = counter(0, "(n + k) % 3", "true", "    for: k in range(100)").replace(
        "shortest, within: 200", "walks, length: 30"
    )
    assert agreed(text)["route"]["count"] == 100**30


def test_what_cannot_be_compiled_is_named_and_auto_still_answers(cli, write):
    path = write(counter("('')", "n + 'ab'[k]", "len(n) == 14", "    for: k in range(2)"))
    forced = cli("solve", path, "--engine", "native")
    assert forced.returncode == 2 and "native engine" in forced.stderr and f"{path}:" in forced.stderr
    assert "cost 14" in cli("solve", path).stdout


@pytest.mark.parametrize("name", ["sokoban-storeroom", "rush-hour-gridlock", "rolling-block-terrace"])
def test_the_classics_run_natively(name, request):
    puzzle = solver.load(request.config.rootpath / "puzzles" / "classics" / f"{name}.yaml")
    answer, engine = outcome(puzzle, "route", "native")
    assert (answer["cost"], engine) == (puzzle._instance.expectations["route"].value["cost"], "native")


def test_other_data_needs_no_new_compilation():
    rules = solver.load("rolling-die")
    machine.assemble.cache_clear()
    for width in range(3, 9):
        maze = rules.given(map=["S" + "." * width, "." * width + "#", "." * width + "G"], finish=width % 6 + 1)
        assert maze.ask("route", engine="native").cost == maze.ask("route", engine="networkx").cost
    assert machine.assemble.cache_info().misses == 1


def test_a_search_too_large_for_memory_goes_on_without_it(cli, write):
    path = write("rules: sliding-tiles\ngiven:\n  start: [7 11 15 9, 8 0 2 5, 6 10 14 12, 4 1 3 13]\n")
    done = cli("solve", path, "--memory-limit", 140, "--engine", "native")
    assert "cost 60" in done.stdout, done.stderr  # as found by the IDA* of benchmarks/baseline.cpp


def test_equal_cells_of_different_boards_are_never_taken_for_each_other():
    puzzle = solver.loads("""
let:
  boards: ([hexagonal(['...'] * 3, layout) for layout in ('odd_row', 'even_row')])
state:
  which: 0
  at: boards[0].cell(1, 0)
moves:
  jump:
    then:
      which: 1
      at: boards[1].cell(*at)
  walk:
    then:
      at: at + south_east
goal: at == (2, 1)
queries:
  route: {find: shortest}
""")
    assert puzzle.ask("route").cost == 2
    with pytest.raises(solver.PuzzleError, match="two kinds"):
        puzzle.ask("route", engine="native")


def walker(state, then, goal="false"):
    return f"""
let:
  board: square(['...', '.#.', '...'])
state:
  at: board.cell(0, 0)
  v: >-
    {state}
moves:
  go:
    for: to in board.neighbors(at) for k in 'ab'
    if: board[to] != '#'
    then:
      at: to
      v: >-
        {then}
goal: >-
  {goal}
queries:
  route: {{find: shortest, within: 5}}
  near: {{find: reachable, within: 5}}
"""


@pytest.mark.parametrize(
    "state, then, goal",
    [
        ("dict(a=0, b=0)", "v | {k: v[k] + to.x}", "v['b'] == 5"),
        ("dict(a=0, b=0)", "{j: n + to.y * (j == k) for j, n in v.items()}", "v == dict(b=2, a=1)"),
        ("[set(), set()]", "[s ^ {to} if j == k else s for j, s in zip('ab', v)]", "len(v[1]) == 3"),
        ("{(0, 0)}", "v | {to}", "len(v) == 4 and (2, 1) in v"),
        ("square([[0] * 3] * 3)", "square([[v[c] ^ (c.x == to.x) for c in row] for row in v.rows])", "v[2, 2]"),
        ("None", "to if k == 'a' else None", "v == (2, 2)"),
    ],
)
def test_ways_of_rebuilding_a_value(state, then, goal):
    assert agreed(walker(state, then, goal))["route"]["found"]


@pytest.mark.parametrize(
    "state, then, words",
    [("{}", "v | {to: k}", "keys change"), ("{(0, 0)}", "{c + (0, 0) for c in v} | {to}", "cannot run")],
)
def test_values_that_stay_in_python_are_named(state, then, words):
    with pytest.raises(solver.PuzzleError, match=words):
        solver.loads(walker(state, then)).ask("near", engine="native")
