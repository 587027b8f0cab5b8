"""The planner as its users meet it: hard puzzles in several spellings, proofs, limits, and the commands."""

import json
import signal
import subprocess
import sys
import time

import pytest

import solver
from solver.base.limits import ResourceLimits
from solver.engines.planner import planner
from solver.queries.instance import loads
from solver.targets.export.compiler import build_program
from tests.support.paths import PUZZLE, ROOT

pytestmark = pytest.mark.slow

ROUTE = "\nqueries:\n  route: {find: shortest}\n"
PEGS = ROOT / "benchmarks/problems/peg-solitaire.yaml"
ENGLISH = ["##ooo##", "##ooo##", "ooooooo", "ooo.ooo", "ooooooo", "##ooo##", "##ooo##"]
SWAPPED = [*range(1, 14), 15, 14, 0]


def rows(tiles, width=4):
    return [tiles[at : at + width] for at in range(0, len(tiles), width)]


def built_in(tiles, width=4):
    return f"rules: sliding-tiles\ngiven:\n  start: {rows(tiles, width)}\n"


def flat(tiles):
    return f"""
state:
  tray: {tiles}
moves:
  slide:
    for: d in [-4, 4, -1, 1]
    let: {{gap: tray.index(0), to: gap + d}}
    if: 0 <= to < 16 and (abs(d) == 4 or to // 4 == gap // 4)
    then:
      tray[gap]: tray[to]
      tray[to]: 0
goal: all(tray[i] == i + 1 for i in range(15)){ROUTE}"""


def nested(tiles):
    return f"""
state:
  tray: {rows(tiles)}
  x: {tiles.index(0) % 4}
  y: {tiles.index(0) // 4}
moves:
  slide:
    for: dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]
    if: 0 <= x + dx < 4 and 0 <= y + dy < 4
    then:
      tray[y][x]: tray[y + dy][x + dx]
      tray[y + dy][x + dx]: 0
      x: x + dx
      y: y + dy
goal: tray == chunks([*range(1, 16), 0], 4){ROUTE}"""


def pancakes(stack, goal="stack == sorted(stack)"):
    return f"""
state:
  stack: {stack}
moves:
  flip:
    for: k in range(2, len(stack) + 1)
    then:
      stack: stack[:k][::-1] + stack[k:]
goal: {goal}{ROUTE}"""


def planned(text, query="route", engine="planner"):
    """The answer, and what `-v` would say of the planner."""
    with ResourceLimits(time_limit=60) as watch:
        answer = loads(text).ask(query, engine=engine)
    return answer, "\n".join(note for run in watch.runs for note in run.notes)


@pytest.fixture
def guided(monkeypatch):
    """Leaves the search to A*, which a small puzzle would not wait for."""
    contest = planner.contest
    monkeypatch.setattr(planner, "contest", lambda each: contest([one for one in each if one.name == "A*"] or each))


@pytest.mark.parametrize("spelling", [built_in, flat, nested])
def test_swapped_tiles_are_refuted_by_parity(spelling):
    answer, _ = planned(spelling(SWAPPED))
    assert not answer.found and answer.proof.startswith("parity: ")


@pytest.mark.parametrize("spelling", [flat, nested])
def test_tiles_get_tables_however_they_are_written(spelling, guided):
    text = spelling(tiles := [5, 1, 7, 3, 9, 2, 11, 4, 13, 0, 15, 8, 10, 6, 14, 12])
    answer, notes = planned(text)
    assert answer.cost == loads(built_in(tiles)).ask("route", engine="networkx").cost > 10
    assert "estimate from tables" in notes


@pytest.mark.parametrize("goal", ["stack[i] < stack[i + 1]", "stack[i + 1] >= stack[i]"])
def test_a_goal_may_compare_neighbours(goal):
    stack = [7, 15, 2, 11, 0, 17, 5, 13, 9, 3, 16, 1, 12, 6, 14, 8, 4, 10]
    answer, notes = planned(pancakes(stack, f"all({goal} for i in range(17))"))
    gaps = sum(abs(a - b) > 1 for a, b in zip(stack, [*stack[1:], 18], strict=True))  # a flip closes at most one
    assert gaps <= answer.cost == planned(pancakes(stack))[0].cost
    assert "estimate from neighbours" in notes


def test_a_sorted_list_is_used_as_a_set():
    text = f"""
state:
  frogs: [0, 1, 2, 3, 4, 5, 6, 7]
moves:
  leap:
    for: at in range(19) for far in [1, 2]
    if: at in frogs and at + far not in frogs and at + far < 12 and (far == 1 or at + 1 in frogs)
    then:
      frogs: sorted(at + far if each == at else each for each in frogs)
goal: frogs == list(range(4, 12)){ROUTE}"""
    answer, notes = planned(text)
    assert answer.cost == loads(text).ask("route", engine="networkx").cost
    assert "estimate from copies with one piece" in notes


def test_any_route_is_a_shortest_one_where_all_cost_the_same():
    given = f"\ngiven: {{kind: square, rows: {ENGLISH}, x: 3, y: 3}}\n"
    answer, notes = planned(PEGS.read_text().partition("judge:")[0].replace("any_route", "shortest") + given)
    assert (answer.cost, answer.final.pegs) == (31, {(3, 3)})
    assert "all routes cost the same" in notes and "answered by beam search" in notes


def test_tables_follow_changed_data_and_dropped_moves(guided):
    text = """
given: {solved: [0, 1, 2, 3, 4, 5], price: 1}
state:
  row: [3, 5, 0, 4, 2, 1]
moves:
  swap:
    for: k in range(5)
    then:
      row[k]: row[k + 1]
      row[k + 1]: row[k]
    cost: price
  turn:
    then:
      row: row[1:] + row[:1]
goal: row == solved
queries:
  route: {find: shortest}
  no_turn: {find: shortest, without: turn}
  no_swap: {find: shortest, without: swap}
  dearer: {find: shortest, with: {price: 3}}
  backward: {find: shortest, with: {solved: "solved[::-1]"}}
"""
    puzzle, plain = loads(text), loads(text)
    with ResourceLimits() as watch:
        costs = [puzzle.ask(query, engine="planner").cost for query in puzzle.queries]
    assert costs == [plain.ask(query, engine="networkx").cost for query in plain.queries]
    assert {run.engine for run in watch.runs} == {"planner"} and len(set(costs)) >= 4
    assert sum(any("tables" in note for note in run.notes) for run in watch.runs) == 4


def test_a_game_is_left_to_plain_search():
    text = """
state: {heap: 7}
moves:
  take:
    for: k in [1, 2]
    if: k <= heap
    then: {heap: heap - k}
game: {stuck: loss}
queries:
  route: {find: shortest, goal: heap == 0}
"""
    answer, notes = planned(text)
    assert answer.cost == 4 and notes == "not planned: the rules are those of a game for two"


def test_an_easy_puzzle_never_meets_the_planner(write):
    path = write(pancakes([2, 0, 3, 1]))
    code = f"import solver, sys; print(solver.load({str(path)!r}).ask('route').cost, "
    code += "'solver.engines.planner' in sys.modules)"

    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "4 False\n"
    )


def test_the_proof_of_a_search_allows_for_within():
    answer, _ = planned(pancakes([2, 0, 3, 1]) + "  near: {find: shortest, within: 2}\n", "near")
    assert "`within`" in answer.proof
    assert planned(pancakes([2, 0, 3, 1]))[0].proof is None


def test_solve_tells_the_argument_and_plain_does_without(cli, write):
    path = write(built_in(SWAPPED))
    done = cli("solve", path, "route", "-v")
    assert "route: no solution\n  proof: parity: " in done.stdout and "planner engine" in done.stderr
    assert json.loads(cli("solve", path, "--json").stdout)["answers"]["route"]["proof"].startswith("parity")
    done = cli("solve", path, "--plain", "-v", "--time-limit", 1.5)
    assert done.returncode == 3 and "parity" not in done.stdout + done.stderr
    assert cli("solve", path, "--plain", "--engine", "planner").returncode == 2


def test_a_judge_plans_each_case(cli):
    board = "\n".join(ENGLISH)
    cases = [f"square\n7\n{board}\n{x} {y}\n" for x, y in [(3, 3), (3, 2), (3, 0)]]
    done = cli("judge", PEGS, "-v", stdin="3\n" + "".join(cases))
    assert done.stdout.split() == ["YES", "NO", "YES"] and "sum modulo 2" in done.stderr


def test_cross_check_compares_the_planner_with_plain_search(cli, write):
    path = write(pancakes([2, 4, 0, 3, 1]) + "  some: {find: any_route}\n")
    assert cli("test", path, "--update").returncode == 0
    assert "some: {found: true}" in path.read_text()
    report = json.loads(cli("test", path, "--cross-check", "--json").stdout)
    assert [each["engines"] for each in report["tests"]] == [["networkx", "native", "planner"]] * 2
    assert {each["outcome"] for each in report["tests"]} == {"passed"}


@pytest.mark.parametrize("engine", ["auto", "planner"])
def test_a_limit_stops_it_and_it_can_be_asked_again(write, engine):
    puzzle = solver.load(write(built_in([2, 1, *range(3, 36), 0], 6)))
    for _ in range(2):
        with pytest.raises(solver.LimitReached, match="time limit"):
            puzzle.ask("route", engine=engine, time_limit=0.03)
    assert puzzle.ask("route", engine=engine, time_limit=30).proof.startswith("parity")


def test_the_memory_limit_holds(cli, write):
    stack = [7, 2, 11, 0, 5, 13, 9, 3, 1, 12, 6, 8, 4, 10]
    path = write(pancakes(stack).replace("shortest", "all_shortest"))
    done = cli("solve", path, "--engine", "planner", "--memory-limit", 100, "-v")
    assert done.returncode == 3 and "memory limit" in done.stderr and "ran out of memory" in done.stderr


def test_ctrl_c_stops_it(write):
    stack = [7, 2, 11, 0, 5, 13, 9, 3, 1, 12, 6, 8, 4, 10]
    path = write("title: Begun" + pancakes(stack).replace("shortest", "all_shortest"))
    command = [PUZZLE, "solve", path, "--engine", "planner"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as running:
        assert running.stdout.readline() == "Begun\n"
        time.sleep(1)
        running.send_signal(signal.SIGINT)
        assert running.wait(20) == 130 and "Traceback" not in running.stderr.read()


def test_any_route_is_drawn_and_exported(cli, write, tmp_path):
    picture = tmp_path / "route.svg"
    path = write(built_in([1, 2, 3, 0, 4, 5], 3) + "queries:\n  route: {find: any_route}\n")
    assert cli("show", path, "-o", picture).returncode == 0
    assert f"cost {solver.load(path).ask('route').cost}" in picture.read_text()
    source = cli("export", PEGS).stdout
    with ResourceLimits():
        build_program(source, tmp_path / "main", "-O1", "-rtlib=none")
    given = "2\nsquare\n1\noo.o\n1 0\nsquare\n1\noo.o\n0 0\n"
    assert subprocess.run([tmp_path / "main"], input=given, capture_output=True, text=True).stdout == "YES\nNO\n"


@pytest.mark.parametrize("kind", ["shortest", "all_shortest"])
def test_rules_with_too_many_cases_still_get_an_estimate(kind):
    puzzle = solver.loads(f"""
let:
  board: square([[(x * x + 3 * y * x + y) % 11 == 0 for x in range(14)] for y in range(14)])
  stop(c, d): next(p for p in [c, *board.ray(c, d)] if board.get(p + d, true) or p + d in robots)
state:
  robots: ([board.cell(x, 1) for x in range(4)])
moves:
  slide:
    for: i in range(4) for d in board.directions
    then:
      robots[i]: stop(robots[i], d)
goal: robots[0] == (4, 6)
queries:
  route: {{find: {kind}}}
""")
    with ResourceLimits() as watch:
        planned = puzzle.ask("route", engine="planner")
    assert watch.runs[0].notes == ["estimate from pieces that are followed alone"]
    plain = puzzle.ask("route", engine="networkx")
    assert (planned.cost, planned.proof) == (plain.cost, None) and plain.cost > 2
    assert kind == "shortest" or planned.count == plain.count
