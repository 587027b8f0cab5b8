"""`puzzle analyze`, against brute force on small random graphs."""

import csv
import json
import random
from math import inf, log2

import pytest

import solver
from solver.base.limits import ResourceLimits
from solver.queries.analysis import analyze_graph
from solver.queries.default_question import graph_question
from solver.queries.state_graphs import list_graph
from tests.support.compiled import exactly
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.random_rules import random_rulebook

GRAPH = solver.loads("""
needs: {edges: list, starts: list, goals: list}
state:
  n: {starts: starts}
moves:
  go:
    for: i, (a, b, price) in enumerate(edges)
    if: a == n
    then: {n: b}
    cost: price
  never: {if: n < 0, then: {n: 0}}
goal: n in goals
""")


def on_each_engine(work, puzzle):
    """What Python and compiled code give, or their errors; and whether compiled code did the work itself."""
    found = []
    for engine in ("networkx", "native"):
        with ResourceLimits() as limits:
            try:
                found.append(work(graph_question(puzzle._instance.scope, engine=engine)))
            except (solver.PuzzleError, solver.LimitReached) as error:
                found.append(str(error))
    return *found, limits.runs[0].engine == "native"


def analysis(puzzle):
    in_python, compiled, is_native = on_each_engine(analyze_graph, puzzle)
    assert (compiled, is_native) == (in_python, True)
    return compiled


@pytest.mark.parametrize("seed", range(60))
def test_findings_agree_with_brute_force(seed):
    chance, nodes = random.Random(seed), range(6)
    edges = [(chance.choice(nodes), chance.choice(nodes), chance.randint(1, 2)) for _ in range(chance.randint(3, 16))]
    starts, goals = chance.sample(nodes, chance.randint(1, 2)), chance.sample(nodes, chance.randint(1, 2))
    far = {
        (a, b): 0 if a == b else min([c for *e, c in edges if e == [a, b]], default=inf) for a in nodes for b in nodes
    }
    for via in nodes:
        far = {(a, b): min(far[a, b], far[a, via] + far[via, b]) for a, b in far}
    depth = {n: cost for n in nodes if (cost := min(far[start, n] for start in starts)) < inf}
    left = {n: min(far[n, goal] for goal in goals) for n in depth}
    best = min(left[start] for start in starts)

    def routes(n, budget):
        return budget == 0 if n in goals else sum(routes(b, budget - c) for a, b, c in edges if a == n and c <= budget)

    found = analysis(GRAPH.given(edges=edges, starts=starts, goals=goals))
    assert (found["states"], found["depth"]) == (len(depth), max(depth.values()))
    assert found["transitions"] == sum(a in depth for a, _, _ in edges)
    assert found["branching"]["most"] == max(sum(a == n for a, _, _ in edges) for n in depth)
    assert found["dead_ends"] == list(left.values()).count(inf)
    assert found["unused_moves"] == ["go"] * (not found["transitions"]) + ["never"]
    if best == inf:
        assert (found["cost"], found["best_routes"], found["unmet_goals"]) == (None, 0, ["n in goals"])
    else:
        assert (found["cost"], found["best_routes"]) == (best, sum(routes(start, best) for start in starts))
        hardest = found["hardest_start"]
        assert hardest["cost"] == left[hardest["state"].n] == max(cost for cost in left.values() if cost < inf)


@pytest.mark.parametrize("seed", range(60))
def test_the_engines_agree_where_moves_are_free(seed):
    chance, nodes = random.Random(seed), range(8)
    edges = [(chance.choice(nodes), chance.choice(nodes), chance.randint(0, 2)) for _ in range(chance.randint(8, 24))]
    found = analysis(GRAPH.given(edges=edges, starts=chance.sample(nodes, 3), goals=chance.sample(nodes, 2)))
    assert (found["difficulty"] is None) == (not found["best_routes"])


def test_best_routes_may_pass_64_bits():
    edges = [(n, n + 1, 1 << 40) for n in range(100) for _ in range(3)]
    found = analysis(GRAPH.given(edges=edges, starts=[0], goals=[100]))
    assert (found["cost"], found["best_routes"], found["difficulty"]) == (100 << 40, 3**100, 0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_the_engines_list_the_same_graph(seed):
    def listing(question):
        graph = list_graph(question, 3000)
        edges = zip(graph.sources(), graph.targets, graph.moves.items(), strict=True)
        return graph.start_count, list(map(exactly, graph.states())), list(graph.is_goal), list(edges)

    in_python, compiled, is_native = on_each_engine(listing, solver.loads(random_rulebook(seed)))
    assert compiled == in_python
    assert is_native or isinstance(in_python, str)


@pytest.mark.slow
def test_compiled_code_finds_which_of_many_parts_conflict():
    rules = (
        "state: {n: 0}\nmoves: {up: {if: n < 69, then: {n: n + 1}}}\ngoal: n < 2 and all(n != k for k in range(-66, 2))"
    )
    assert analysis(solver.loads(rules))["conflicting_goals"] == ["n < 2", "n != k with k = 0", "n != k with k = 1"]


def test_free_cycles_make_best_routes_endless():
    found = analysis(GRAPH.given(edges=[(0, 1, 0), (1, 0, 0), (1, 2, 1)], starts=[0], goals=[2]))
    assert (found["cost"], found["best_routes"]) == (1, None)


@pytest.mark.parametrize(
    ("goal", "unmet", "conflicting"),
    [
        ("n > 1 and n == 7 and n < 3", ["n == 7"], []),
        ("n < 9 and n == 1 and n > 0 and n == 2", [], ["n == 1", "n == 2"]),
        ("all(n >= k for k in [2, 5])", ["n >= k with k = 5"], []),
        ("done", ["n > 4"], []),
        ("n > 0 and 4 < n < 9", ["4 < n < 9"], []),
        ("4 < n + 1 < 9 and n > 0", ["4 < n + 1 < 9"], []),
        ("n > 0 and 6 // n == 0", ["6 // n == 0"], []),
    ],
)
def test_the_parts_of_the_goal_that_fail_are_named(goal, unmet, conflicting):
    rules = "let: {done: n > 0 and n > 4}\nstate: {n: 0}\nmoves: {up: {if: n < 3, then: {n: n + 1}}}\ngoal: "
    found = analyze_graph(graph_question(solver.loads(rules + goal)._instance.scope))
    assert (found["unmet_goals"], found["conflicting_goals"]) == (unmet, conflicting)


def test_json_has_the_documented_fields(cli, write):
    puzzle = write(
        "state: {n: 0}\nmoves: {up: {if: n < 3, then: {n: n + 1}}}\nqueries: {q: {find: shortest, goal: n == 2}}"
    )
    assert json.loads(cli("analyze", puzzle, "--json").stdout) == {
        "format": 1,
        "states": 4,
        "transitions": 3,
        "branching": {"mean": 0.75, "most": 1},
        "depth": 3,
        "unused_moves": [],
        "goals": 1,
        "cost": 2,
        "best_routes": 1,
        "dead_ends": 1,
        "hardest_start": {"cost": 2, "state": {"n": 0}},
        "difficulty": 0,
        "unmet_goals": [],
        "conflicting_goals": [],
    }


def test_constraints_in_conflict_are_named(cli, write):
    puzzle = write("variables: {x: {in: range(5)}}\nconstraints: {low: x < 2, any: x != 4, high: x > 2}")
    assert cli("analyze", puzzle).stdout.endswith("conflict:\n  low (x)\n  high (x)\n")


def test_an_endless_graph_is_refused(cli, write):
    result = cli("analyze", write("state: {n: 0}\nmoves: {up: {then: {n: n + 1}}}"), "--max-states", 50)
    assert (result.returncode, result.stdout) == (3, "")
    assert "more than 50 states" in result.stderr
    assert "--max-states" in result.stderr


def test_a_setting_replaces_what_a_judges_input_gives(cli, write):
    rules = write("state: {x: 0}\nmoves: {up: {if: x < n, then: {x: x + 1}}}\njudge: {read: {n: int}, print: n}")
    arguments = "analyze", rules, "--json", "--input", write("3", "case.in")
    assert [json.loads(cli(*arguments, *more).stdout)["states"] for more in ([], ["--set", "n=5"])] == [4, 6]


@pytest.mark.parametrize("seed", range(60))
def test_difficulty_is_the_chance_that_random_play_takes_a_best_route(seed):
    chance, nodes = random.Random(seed), range(6)
    edges = [(chance.choice(nodes), chance.choice(nodes), chance.randint(1, 2)) for _ in range(chance.randint(8, 20))]
    starts, goals = chance.sample(range(5), chance.randint(1, 2)), [5]
    found = analysis(GRAPH.given(edges=edges, starts=starts, goals=goals))

    def wins(before, at, left):
        if at in goals or left <= 0:
            return at in goals and left == 0
        ways = {b for a, b, _ in edges if a == at} - {before, at}
        return sum(wins(at, to, left - min(c for *e, c in edges if e == [at, to])) / len(ways) for to in ways)

    if found["cost"] is None:
        assert found["difficulty"] is None
    else:
        wanted = -log2(sum(wins(None, start, found["cost"]) for start in starts) / len(starts))
        assert found["difficulty"] == pytest.approx(wanted, abs=0.051)


@pytest.fixture
def pack(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, title, rows in (("a", "'=1+1, \"so\"'", "S...\n....\n...G"), ("b", "Line", "S.G"), ("c", "Stuck", "S#G")):
        write(f"title: {title}\nrules: rolling-die\ngiven:\n  map: {json.dumps(rows)}", f"pack/{name}.yaml")
    write("needs: {n: int}\nstate: {at: n}", "pack/rules.yaml")
    write("rules: rolling-die\ngenerate: {vary: {map: {order: ('SG')}}}", "pack/generator.yaml")


@pytest.mark.usefixtures("pack")
def test_a_folder_gives_one_table_in_three_forms(cli):
    rows = json.loads(cli("analyze", "pack", "--json").stdout)["puzzles"]
    assert [row["file"] for row in rows] == ["pack/a.yaml", "pack/b.yaml", "pack/c.yaml"]
    for row in rows:
        alone = json.loads(cli("analyze", row["file"], "--json").stdout)
        assert all(row[key] == alone[key] for key in ("cost", "states", "best_routes", "dead_ends", "difficulty"))
    written = list(csv.DictReader(cli("analyze", "pack", "--csv", "--jobs", 2).stdout.splitlines()))
    rows[0]["title"] = '\'=1+1, "so"'
    assert written == [{key: "" if value is None else str(value) for key, value in row.items()} for row in rows]
    lines = cli("analyze", "pack/c.yaml", "pack/a.yaml", "pack/b.yaml", "--sort", "cost").stdout.splitlines()
    assert [line.split()[:2] for line in lines[1:4]] == [
        ["pack/b.yaml", "2"],
        ["pack/a.yaml", "5"],
        ["pack/c.yaml", "-"],
    ]
    assert lines[3].endswith("no solution") and lines[4].startswith("difficulty: ")


@pytest.mark.usefixtures("pack")
def test_a_faulty_or_large_puzzle_has_its_row_and_stops_no_other(cli, write):
    assert cli("analyze", "pack", "--max-states", 10).returncode == 3
    write("rules: rolling-dye", "pack/0.yaml")
    done = cli("analyze", "pack", "--json", "--max-states", 10)
    assert [row["status"] for row in json.loads(done.stdout)["puzzles"]] == [2, 3, 0, 0]
    assert (done.returncode, "rolling-dye" in done.stderr) == (2, True)


def test_a_file_of_sudokus_can_be_put_in_order(cli, write):
    hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    easy = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
    path = write(f"{hard}\n{easy}\n{easy[:40]}{'.' * 41}\n", "grids.txt")
    rows = json.loads(cli("analyze", "sudoku", path, "--sort", "difficulty", "--json").stdout)["puzzles"]
    assert [(row["file"][-1], row["solutions"]) for row in rows] == [("2", 1), ("1", 1), ("3", 2)]
    assert rows[0]["difficulty"] < rows[1]["difficulty"]
