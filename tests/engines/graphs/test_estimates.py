"""An estimate is a claim: it is dropped with the rules that it was for, and tested where a search uses it."""

import random
import warnings

import pytest

import solver
from tests.support.in_process import quick_cli  # noqa: F401

pytestmark = pytest.mark.slow

ENGINES = ["networkx", "native"]
SHORTCUT = """
needs: {far: {type: int, default: 10}}
state: {n: 0}
moves:
  step: {if: 0 <= n < far, then: {n: n + 1}}
  aside: {if: n == 0, then: {n: -1}}
  leap: {if: n == -1, then: {n: far}}
goal: n == far
estimate: far - n
queries:
  route: {find: shortest}
  near: {find: shortest, within: 5}
  ways: {find: all_shortest}
"""
PLAIN = """
needs: {{side: {{type: int, default: 200}}}}
state: {{x: 0, y: 0}}
moves:
  east: {{if: x < side, then: {{x: x + 1}}}}
  south: {{if: y < side, then: {{y: y + 1}}}}
goal: x == y == side
estimate: {estimate}
queries: {{route: {{find: shortest}}}}
"""


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("query", ["route", "near", "ways"])
def test_a_small_space_is_settled_without_the_estimate(engine, query):
    with pytest.warns(solver.PuzzleWarning, match="estimate is wrong: it is 11 where only 1 remains"):
        found = solver.loads(SHORTCUT).ask(query, engine=engine)
    assert (found.cost, found.proof) == (2, None)


@pytest.mark.parametrize("engine", ENGINES)
def test_an_answer_that_rests_on_the_estimate_says_so(engine, cli, write):
    path = write(PLAIN.format(estimate="2 * side - x - y"))
    found = solver.load(path).ask("route", engine=engine)
    assert (found.cost, found.proof.split(":")[0]) == (400, "estimate")
    assert "proof: estimate" in cli("solve", path, "--engine", engine).stdout


@pytest.mark.parametrize("engine", ENGINES)
def test_an_estimate_that_falls_too_fast_is_not_relied_on(engine):
    with pytest.warns(solver.PuzzleWarning, match="estimate is wrong"):
        found = solver.loads(PLAIN.format(estimate="3 * (2 * side - x - y)")).ask("route", engine=engine)
    assert (found.cost, found.proof) == (400, None)


def test_an_estimate_that_is_seen_to_be_wrong_in_a_vast_space_is_an_error():
    puzzle = solver.loads(PLAIN.format(estimate="3 * (2 * side - x - y)")).given(side=3000)
    with pytest.raises(solver.PuzzleError, match="a cheaper route may have been missed"):
        puzzle.ask("route", engine="native")


@pytest.mark.parametrize(
    "change",
    [
        "moves: {shuffle: {for: \"p in permutations(word)\", if: (''.join(p) in words), then: {word: (''.join(p))}}}",
        "let: {words: word_list(['CAT'])}",
        "state: {steps: 0}",
        "goal: word[0] == 'T'",
    ],
)
def test_an_inherited_estimate_goes_with_what_it_rests_on(change):
    base = "rules: word-ladder\ngiven: {start: cat, target: tea}\n"
    assert solver.loads(base + "let: {spare: 1}")._instance.rulebook.estimate
    assert solver.loads(base + change)._instance.rulebook.estimate is None


def test_sokoban_allows_a_push_into_a_corner():
    level = "rules: sokoban\ngiven: {map: ['#######', '# $  @#', '#.### #', '#     #', '#######']}\n"
    assert solver.loads(level + "queries: {mine: {find: replay, moves: ('llL')}}").ask("mine").legal
    assert not solver.loads(level).ask("route").found
    pull = """moves:
  pull:
    for: d in board.directions
    if: keeper - d in boxes and keeper + d in floor and keeper + d not in boxes
    then: {keeper: keeper + d, boxes: "boxes - {keeper - d} | {keeper}"}
"""
    assert solver.loads(level + pull).ask("route").found


def test_the_built_in_estimates_give_the_costs_of_plain_search():
    chance, solved = random.Random(1), 0
    blind = "queries: {blind: {find: shortest, estimate: 0}}"
    sokoban, tiles = (solver.loads(f"rules: {name}\n{blind}") for name in ("sokoban", "sliding-tiles"))
    for number in range(120):
        cells = chance.sample("@$$..#" + " " * 14, 20)
        rows = ["#" * 7, *("#" + "".join(cells[at : at + 5]) + "#" for at in range(0, 20, 5)), "#" * 7]
        order = chance.sample(range(6), 6)
        puzzle = sokoban.given(map=rows) if number % 4 else tiles.given(start=[order[:3], order[3:]])
        with warnings.catch_warnings(action="error"):
            [cost] = {puzzle.ask(query, engine=engine).cost for query in ("route", "blind") for engine in ENGINES}
        solved += cost is not None
    assert solved > 15


@pytest.mark.parametrize("engine", ENGINES)
def test_a_judge_says_when_its_output_rests_on_the_estimate(engine, cli, write):
    rules = PLAIN.format(estimate="2 * side - x - y") + "judge: {read: {side: int}, print: route.cost}"
    small, large = (cli("judge", write(rules), "--engine", engine, stdin=side) for side in ("9", "200"))
    assert (small.stdout, small.stderr, large.stdout) == ("18\n", "", "400\n")
    assert "only if `estimate` is never too high" in large.stderr


@pytest.mark.parametrize("engine", ENGINES)
def test_no_solution_is_not_taken_from_the_estimate(engine):
    rules = PLAIN.format(estimate="1000 * (x + y == 0)").replace("shortest", "shortest, within: 500")
    with pytest.warns(solver.PuzzleWarning, match="estimate is wrong"):
        assert solver.loads(rules).ask("route", engine=engine).cost == 400
