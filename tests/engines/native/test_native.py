"""The native engine against the reference one."""

import os
import random
import subprocess
import sys

import networkx
import psutil
import pytest

import solver
from solver.base.limits import ResourceLimits
from solver.core import signatures
from solver.core.table import OPERATIONS
from solver.engines.native import library_call, program, toolchain
from solver.values.records import plain
from tests.support.compiled import TEMPLATES, assert_agree, check_expressions, check_rulebook, exactly, outcome
from tests.support.paths import ROOT
from tests.support.sanitizers import sanitized_environment

pytestmark = pytest.mark.slow

# For a long run: NATIVE_SEEDS=0:2000 pytest tests/engines/native/test_native.py -k random
SEEDS = range(*map(int, os.environ.get("NATIVE_SEEDS", "0:8").split(":")))


@pytest.fixture(autouse=True)
def quick_builds(monkeypatch):
    """The other files' tests use the optimiser."""
    monkeypatch.setenv("PUZZLEWRIGHT_CXXFLAGS", "-O0 -fno-sanitize=undefined")


def agreed(text, excuse=None):
    """Each query's answer or error, which both engines must give."""
    puzzle, answers = solver.loads(text), {}
    for query in puzzle.queries:
        assert_agree(puzzle, query, [excuse] if excuse else [])
        try:
            answers[query] = plain(puzzle.ask(query, engine="networkx"))
        except solver.PuzzleError as error:
            answers[query] = str(error)
    return answers


@pytest.mark.parametrize("seed", SEEDS)
def test_random_rulebooks_have_the_same_answers_routes_and_errors(seed, monkeypatch):
    if seed % 8 == 0:
        monkeypatch.delenv("PUZZLEWRIGHT_CXXFLAGS")
    check_rulebook(seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_expressions_have_the_same_values(seed):
    valued, left = check_expressions(seed, TEMPLATES[seed % 8 :: 8], depth=3)
    assert (valued > len(TEMPLATES) // 12, left) == (True, [])


def test_every_signature_in_the_table_is_tried(monkeypatch):
    used, fitted = set(), signatures.Signature.fitted

    def noting(signature, given):
        if found := fitted(signature, given):
            used.add(id(signature))
        return found

    monkeypatch.setattr(signatures.Signature, "fitted", noting)
    assert check_expressions(0, TEMPLATES, depth=1)[1] == []
    agreed(ASSIGNMENTS)
    assert "not for two integers" in agreed(REALS)["halved"]
    every = {f"{name}: {text}": signatures.read(text) for name, row in OPERATIONS.items() for text in row.signatures}
    assert "\n".join(name for name, each in every.items() if id(each) not in used) == ""


@pytest.mark.parametrize("seed", SEEDS[:1] if len(SEEDS) <= 8 else SEEDS)
def test_some_random_rules_under_the_sanitizers(seed):
    environment = sanitized_environment() | {"PUZZLEWRIGHT_CXXFLAGS": "-O0"}
    done = subprocess.run(
        [sys.executable, "-m", "tests.support.compiled", str(seed)],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-3000:]


ASSIGNMENTS = """
let:
  board: square(['ab', 'cd'])
state:
  at: board.cell(0, 0)
  grid: board
  row: [1, 2, 3, 4]
  word: ('abc')
  stock: dict(a=[0, 1])
  cube: die()
  way: north
  last: 0
moves:
  change:
    for: k in range(2)
    then:
      at: (k, 1)
      grid[at]: k
      grid[c] for c in board.cells[k:2]: row[0]
      row[k]: word
      row[3]: last
      row[i] for i in range(k): i
      word[k]: ('x')
      word[i] for i in range(k, 2): word[2 - i]
      stock['a'][k]: last
      stock[i] for i in 'b'[k:]: [k]
      cube[top]: k
      cube[face] for face in [east, west][k:]: 9
      last for i in range(k): last + 1
    cost: k
  never:
    if: last > 9
    then:
      way[i] for i in range(2): 1
      way[0]: 1
      last[i] for i in range(2): 1
      word: north + north + error('no')
  wipe:
    then:
      grid[c] for c in [at, (1, 0)]: 0
      row[i] for i in range(2): row[i + 1]
      word[i] for i in range(1): ('y')
queries:
  near: {find: reachable, within: 2}
"""
REALS = """
needs: {n: {type: int, default: 3}}
let: {p: odds.probability * (at + 1)}
state: {at: 0}
moves:
  toss: {if: at == 0, chance: k in range(n), then: {at: k + 1}}
goal: at == 1
queries:
  odds: {find: chance}
  sums:
    find: reachable
    distinct: >-
      [p + n, n - p, p * p, p ** n, p / n, n / p, -p, abs(-p), int(-7 * p), str(p), str(3 * p),
       sum([p, n]), sum([n, p][:1]),
       p < n, 3 * p == 1, max(p, 0.5), min(p, 0), sorted([n, p, 0]), f'{p:.3f}', len({3 * p, 1})]
  halved: {find: reachable, distinct: at / 2}
"""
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
  guided_routes: {find: all_shortest, estimate: ahead[node]}
  earliest: {find: shortest, first: labels, estimate: ahead[node]}
  everywhere: {find: reachable}
  again: {find: replay, moves: guided.moves}
"""


WEIGHTED_RULES = solver.loads(WEIGHTED)


@pytest.mark.parametrize("seed", range(60))
def test_weighted_graphs_agree_with_networkx_algorithms(seed):
    rng, size = random.Random(seed), 40
    prices = [[1, 2, 3], [0, 1, 5], [1, 1024, 2048, 10**12]][seed % 3]
    edges = [[(to, rng.choice(prices)) for to in rng.sample(range(size), rng.randint(1, 3))] for _ in range(size)]
    graph = networkx.DiGraph((a, b, {"weight": price}) for a in range(size) for b, price in edges[a])
    remaining = networkx.multi_source_dijkstra_path_length(graph.reverse(), {size - 2, size - 1})
    costs = networkx.multi_source_dijkstra_path_length(graph, {0, 1})
    # A true lower bound, but far from consistent, so that A* must open states again.
    dearer_first = [[(to, price + more) for to, price in row for more in (rng.randint(1, 3), 0)] for row in edges]
    puzzle = WEIGHTED_RULES.given(edges=dearer_first, ahead=[rng.randint(0, remaining.get(n, 9)) for n in range(size)])
    for query in puzzle.queries:
        assert_agree(puzzle, query)
    best = min((costs[goal] for goal in (size - 2, size - 1) if goal in costs), default=None)
    for name in ("networkx", "native"):
        assert puzzle.ask("route", engine=name).cost == puzzle.ask("guided", engine=name).cost == best
        assert (puzzle.ask("again", engine=name).solved, best is None or puzzle.ask("again", engine=name).cost) == (
            best is not None,
            best is None or best,
        )
        everywhere = puzzle.ask("everywhere", engine=name)
        assert (everywhere.count, everywhere.depth) == (len(costs), max(costs.values()))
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
    assert agreed(counter(start, step, goal), excuse="more than 64 bits")["route"]["cost"] == cost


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


def test_what_stays_in_python_is_named_and_still_answered(cli, write):
    path = write(counter(0, "n + len(range(*row[n % 2 :]))", "n == 3"))
    done = cli("solve", path, "--engine", "native", "-v")
    assert "cost 3" in done.stdout and f"not native: {path}:9:" in done.stderr and "a `*` here" in done.stderr


def test_operations_with_no_signature_are_called_and_their_types_learnt():
    assert (
        agreed("""
let:
  land: hex_layout((5, 5))
state:
  at: (0, 0, 0)
  note: ('1')
moves:
  walk:
    for: to in land.adjacent_coordinates(at)
    if: not land.is_at_southern_border(to)
    then:
      at: to
      note: str(table(note + ' x')[0][to[0] % 2])
goal: land.distance(at, (4, 4, 0)) == 0
queries:
  route: {find: shortest}
""")["route"]["cost"]
        == 6
    )


def test_an_error_deep_in_a_large_search_is_found_without_searching_again():
    puzzle = solver.loads(counter(0, "n + 1 + 0 // (300_000 - n)", "false").replace(", within: 200", ""))
    with ResourceLimits() as watch, pytest.raises(solver.PuzzleError, match=r"(?s)division by zero.*n = 300000"):
        puzzle.ask("route", engine="native")
    assert watch.runs[0].engine == "native"


@pytest.mark.parametrize("compiler", ["false", "no-such-compiler"])
@pytest.mark.parametrize("engine", ["auto", "native"])
def test_a_machine_that_cannot_build_goes_on_in_python(compiler, engine, monkeypatch):
    monkeypatch.setenv("PUZZLEWRIGHT_CXX", compiler)
    monkeypatch.setattr("solver.engines.native.engine._SECONDS_BEFORE_LOOKING", 0)
    monkeypatch.setattr("solver.engines.native.engine._SECONDS_BEFORE_BUILDING", 0)
    puzzle = solver.loads(counter(0, "n + 1", "n == 50_000").replace(", within: 200", ""))
    with ResourceLimits() as watch:
        assert puzzle.ask("route", engine=engine).cost == 50_000
    assert (watch.runs[0].engine, "compiler" in watch.runs[0].obstacle) == ("python", True)


def test_a_bug_of_ours_is_not_taken_for_an_unsupported_rule(monkeypatch):
    monkeypatch.setattr("solver.engines.native.program.source_of", lambda *_: {}["bug"])
    puzzle = solver.loads(counter(0, "n + 1", "n == 5") + "  cost: {value: route.cost}")
    for query in ("route", "cost"):
        with pytest.raises(RuntimeError, match="KeyError"):
            puzzle.ask(query, engine="native")


def test_no_text_from_a_file_reaches_the_source(monkeypatch):
    sources, build = [], toolchain.Build.__init__
    monkeypatch.setattr(toolchain.Build, "__init__", lambda self, text: sources.append(text) or build(self, text))
    answers = agreed(r"""
let:
  int: |-
    '*/ "; #error \\'
  größe(class_): class_ + int + 'ж'
state: {while_: ('')}
moves:
  '"}; #error */': {then: {while_: größe(while_)}}
goal: len(while_) > 20
queries:
  route: {find: shortest}
""")
    assert answers["route"]["moves"] == ['"}; #error */'] * 2
    assert sources and all(text.isascii() and "#error" not in text and "*/" not in text for text in sources)


@pytest.mark.parametrize("name", ["sokoban-storeroom", "rush-hour-gridlock", "rolling-block-terrace"])
def test_the_classics_run_natively(name, request):
    puzzle = solver.load(request.config.rootpath / "puzzles" / "classics" / f"{name}.yaml")
    assert outcome(puzzle, "route", "native")[1].engine == "native"
    assert puzzle.ask("route", engine="native").cost == puzzle._instance.expectations["route"].value["cost"]


def test_other_data_needs_no_new_compilation(monkeypatch):
    rules = solver.load("rolling-die")
    assert rules.given(map=["S.", ".G"]).ask("route", engine="native").found is not None
    monkeypatch.setattr(toolchain.Build, "__init__", None)
    for width in range(3, 9):
        maze = rules.given(map=["S" + "." * width, "." * width + "#", "." * width + "G"], finish=width % 6 + 1)
        assert exactly(maze.ask("route", engine="native")) == exactly(maze.ask("route", engine="networkx"))


def test_data_of_other_types_gets_another_build():
    rules = solver.loads(counter("start", "n + step", "n == end") + "needs: {start: any, step: any, end: any}")
    cases = [(0, 2, 6), ("", "a", "aaa"), ("", "ж", "жжж"), ([], [True], [1, 1, 1]), (0, 1, 3), (2**70, 1, 2**70 + 3)]
    for start, step, end in cases:
        assert_agree(puzzle := rules.given(start=start, step=step, end=end), "route", ["more than 64 bits"])
        assert puzzle.ask("route").cost == 3


@pytest.mark.parametrize("size", [5, 40])
def test_sets_of_cells_on_small_and_large_boards(size):
    text = walker("{board.cell(0, 0)}", "(v - {at}) | {to, to + east}", "len(v) == 4 and at in v")
    assert agreed(text.replace("['...', '.#.', '...']", f"['.' * {size}] * {size}"))["route"]["found"]


def test_a_search_too_large_for_memory_goes_on_without_it(cli, write, monkeypatch):
    monkeypatch.delenv("PUZZLEWRIGHT_CXXFLAGS")
    path = write("rules: sliding-tiles\ngiven:\n  start: [7 11 15 9, 8 0 2 5, 6 10 14 12, 4 1 3 13]\n")
    done = cli("solve", path, "--memory-limit", 70, "--engine", "native")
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
    assert_agree(puzzle, "route")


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
        ("{}", "v | {to: k}", "len(v) == 3"),
        ("{(0, 0): 0, (1, 0): 0}", "{c: n + 1 for c, n in zip([at, to], v.values())}", "v.get((2, 0)) == 2"),
        ("{(0, 0)}", "{c + (0, 0) for c in v if c == to} | {to}", "(2, 2) in v"),
        ("[1, 2, '.']", "v[1:] + v[:1]", "v == ['.', 1, 2]"),
        ("north", "'north' if k == 'a' else north", "at.x == 2"),
        ("''", "v + k", "v == 'abba'"),
        ("[]", "[k] + [len(v)] * 70", "len(v) == 71 and at.y == 2"),
        ("None", "to if k == 'a' else None", "v == (2, 2)"),
    ],
)
def test_ways_of_rebuilding_a_value(state, then, goal):
    assert agreed(walker(state, then, goal))["route"]["found"]


@pytest.mark.parametrize("grows", [False, True])
def test_a_build_for_known_sizes_agrees_or_gives_way(grows, monkeypatch):
    monkeypatch.setattr("solver.engines.native.engine._SECONDS_BEFORE_LOOKING", 0)
    monkeypatch.setattr("solver.engines.native.program.NativeJob.is_built", lambda *_, **__: True)
    rules = solver.loads(f"""
needs: {{n: int}}
let:
  board: square(['...', '.#.', '...'])
  options(c): ([to for to in [c, *board.neighbors(c)] if board[to] != '#'])
state:
  team: board.cells[:n]
moves:
  step:
    for: to in product(*[options(c) for c in team])
    if: all_different(to) and not any(to[i] == team[j] and to[j] == team[i] for i, j in combinations(range(n), 2))
    then:
      team: (to + [(0, 0)] * {int(grows)})[:3]
goal: team[0] == (2, 2)
queries:
  route: {{find: shortest}}
  near: {{find: reachable, within: 2}}
""")
    for n in (1, 2, 3):
        for query in rules.queries:
            assert_agree(rules.given(n=n), query)
    programs = program._PROGRAMS.of(rules._instance.rulebook).values()
    assert sum("State = Record<1, Tuple<Tuple<" in each.source.text for each in programs) == 3


@pytest.mark.parametrize("target", [77_777, 123_456])
def test_going_on_without_memory_finds_a_route_as_cheap(target, monkeypatch):
    text = counter(1, "(n * (k % 3 + 2) + 1) % 400_009", f"n == {target}", "    for: k in range(4)\n    cost: 4 - k")
    text = text.replace(", within: 200}", f"}}\n  guided: {{find: shortest, estimate: n % 2 * (n != {target})}}")
    plain_cost = solver.loads(text).ask("route", engine="native").cost
    _, with_room = outcome(solver.loads(text), "guided", "native")
    reply = library_call.LibraryCall._reply
    monkeypatch.setattr(
        library_call.LibraryCall,
        "_reply",
        lambda self, it: None if it.request == library_call.Request.spare_room else reply(self, it),
    )
    _, without = outcome(puzzle := solver.loads(text), "guided", "native")
    assert (puzzle.ask("guided", engine="native").cost, without.engine) == (plain_cost, "native")
    assert without.visited != with_room.visited


@pytest.mark.parametrize("limit, words", [({"time_limit": 0.05}, "time limit"), ({"memory_limit": 3}, "compiling")])
def test_compiling_obeys_the_limits(limit, words, monkeypatch, tmp_path):
    monkeypatch.setenv("PUZZLEWRIGHT_CACHE", str(tmp_path / "cache"))
    before = psutil.Process().children(recursive=True)
    with pytest.raises(solver.LimitReached, match=words):
        solver.loads(counter(0, "n + 1", "n == 5")).ask("route", engine="native", **limit)
    assert psutil.Process().children(recursive=True) == before


def test_a_function_that_is_passed_may_read_the_state():
    text = counter(0, "applied(beyond, 1)", "n == 3").replace("let:", "let:\n  applied(f, v): f(v)\n  beyond(v): n + v")
    assert agreed(text)["route"]["cost"] == 3


def test_long_loops_drop_their_garbage_and_keep_their_value():
    answers = agreed("""
let:
  shifted(row, k): ([[v[0] * 3 % 1009 + k, *v[1:]] for v in row[1:] + row[:1]])
state:
  rows: reduce(shifted, range(300), [[i] * 20 for i in range(50)])
moves:
  turn: {then: {rows: "shifted(rows, 1)"}}
queries:
  run: {find: simulate, steps: 300}
""")
    assert answers["run"]["steps"] == 300
