"""The Python interface and `puzzle solve`: what programs may rely on."""

import json

import networkx
import pytest

import solver

MAZE = ["S..#..", ".#....", "...#.#", "#....G"]
LINE = """
given: {target: 5}
state: {n: 0}
moves:
  step:
    for: k in [1, 3]
    if: n + k <= 9
    then: {n: n + k}
goal: n == target
queries:
  route: {find: shortest}
  every: {find: reachable}
"""


def test_the_public_names_are_these():
    names = "Answer ArrowDie Die Direction EngineName HexLayout Level Lexicon LimitReached Move Pattern Puzzle"
    names += " PuzzleError PuzzleWarning State load loads plain publish read"
    assert [name for name in solver.__all__ if getattr(solver, name)] == names.split()
    members = "address analyze ask export generate given graph is_goal judge loss moves problem publish queries read"
    members += " score show starts state title"
    assert [name for name in dir(solver.loads(LINE)) if not name.startswith("_")] == members.split()


def test_the_graph_is_networkx_and_agrees_with_the_search():
    puzzle = solver.load("rolling-die").given(map=MAZE)
    graph, route = puzzle.graph(), puzzle.ask("route")
    assert isinstance(graph, networkx.MultiDiGraph)
    costs = networkx.single_source_dijkstra_path_length(graph, route.states[0], weight="cost")
    assert min(costs[node] for node, is_goal in graph.nodes(data="goal") if is_goal) == route.cost == 12
    assert tuple(graph[a][b][0]["label"] for a, b in networkx.utils.pairwise(route.states)) == route.moves


def test_other_data_leaves_the_first_puzzle_alone_however_often_it_changes():
    first = changed = solver.loads(LINE)
    for target in range(2000):
        changed = changed.given(target=target % 10)
    assert (changed.ask("route").cost, first.given(target=4).ask("route").cost, first.ask("route").cost) == (3, 2, 3)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda puzzle: puzzle.ask("rout"),
        lambda puzzle: puzzle.ask("route", engine="fast"),
        lambda puzzle: puzzle.ask("route", time_limit=-1),
        lambda puzzle: puzzle.given(targt=1),
        lambda puzzle: puzzle.given(target=1.5),
        lambda puzzle: puzzle.problem(),
        lambda _: solver.load("no-such-rulebook"),
        lambda _: solver.load(None),
    ],
)
def test_misuse_is_our_own_error(misuse):
    with pytest.raises(solver.PuzzleError):
        misuse(solver.loads(LINE))


def test_puzzles_and_answers_draw_themselves_in_jupyter():
    puzzle = solver.load("rolling-die").given(map=MAZE)
    assert "<svg" in puzzle._repr_html_() and "<svg" in puzzle.ask("route")._repr_html_()


@pytest.mark.parametrize("engine", ["networkx", "native"])
@pytest.mark.parametrize("estimate", ["1", "3 * (target - n) * (n < target)"])
@pytest.mark.slow
def test_a_wrong_estimate_gets_a_warning_and_the_right_answer(engine, estimate):
    with pytest.warns(solver.PuzzleWarning, match="estimate is wrong"):
        found = solver.loads(f"{LINE}estimate: {estimate}\n").ask("route", engine=engine)
    assert found.cost == solver.loads(LINE).ask("route").cost


def test_a_route_that_would_not_replay_gets_a_warning():
    with pytest.warns(solver.PuzzleWarning, match="will not replay"):
        solver.loads(LINE.replace("goal:", "    label: ('go')\ngoal:")).ask("route")


def test_json_has_bulky_fields_only_when_asked(cli, write):
    path = write(LINE)
    assert json.loads(cli("solve", path, "--json", "--set", "target=3").stdout) == {
        "format": 1,
        "answers": {
            "route": {"found": True, "cost": 1, "moves": ["step 3"], "states": [{"n": 0}, {"n": 3}], "final": {"n": 3}},
            "every": {"count": 10, "depth": 4},
        },
        "stopped": {},
    }
    assert len(json.loads(cli("solve", path, "every", "--json", "--full").stdout)["answers"]["every"]["states"]) == 10


def test_a_failed_expectation_has_status_1_and_its_place_unless_the_data_is_changed(cli, write):
    path = write(LINE + "expect:\n  route: {cost: 4}\n")
    done = cli("solve", path)
    assert done.returncode == 1 and f"{path}:14:17: route.cost: expected 4, got 3" in done.stderr
    assert cli("solve", path, "--set", "target=5").returncode == 0


def test_a_query_that_needs_missing_data_says_so(cli):
    done = cli("solve", "rolling-die")
    assert done.returncode == 2 and "`map` is needed" in done.stderr


@pytest.mark.parametrize("engine", ["networkx", "native"])
@pytest.mark.parametrize(
    "rulebook, data, words",
    [
        ("rush-hour", {"map": ["AAo.", "o..."]}, "the car 'o' is not one straight line"),
        ("rush-hour", {"map": ["A...", "A..."]}, "no car A lying east to west"),
        ("sudoku", {"clues": ["1...", "..X.", "....", "...."]}, "<clues>:2:3: 'X', in row 2 and column 3, is not"),
        ("sudoku", {"clues": ["1...", "...."]}, "a sudoku is square"),
        ("dice", {"faces": list("abcdef"), "net": [".a..", "bcde", ".f.."]}, "not both"),
    ],
)
def test_a_rulebook_refuses_data_in_its_own_words(rulebook, data, words, engine):
    puzzle = solver.load(rulebook).given(**data)
    with pytest.raises(solver.PuzzleError, match=words):
        puzzle.ask(puzzle.queries[0], engine=engine)
