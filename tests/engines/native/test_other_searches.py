"""The searches that forget, and those from both ends, against Python's plain search.

The rulebooks take random graphs as data, so each is built once. SEARCH_SEEDS=2000 runs it for longer.
"""

import os
import random
import warnings

import pytest

import solver
from solver.base.limits import ResourceLimits
from tests.support.eager_searches import eager_searches  # noqa: F401

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("eager_searches")]

SEEDS = range(int(os.environ.get("SEARCH_SEEDS", "60")))
NEEDS = "needs: {links: any, starts: any, end: int, steps: int, bounds: any}\n"
# A walk on a graph. In `used` it may collect the marks of the nodes, each once.
FORGETTING = """
state:
  at: {starts: starts}
  used: ([0])
moves:
  go:
    for: to, price, mark in links[at]
    if: mark == 0 or mark not in used
    then: {at: to, used: "sorted(set(used) | {mark})"}
    cost: COST
goal: at == end
queries:
  route: {find: shortest, estimate: "bounds[at]", within: 3 * steps}
  some: {find: any_route}
  paths: {find: walks, length: steps}
  residue: {value: "long.count % 7"}
  long: {find: walks, length: steps + 1}
"""
BOTH_ENDS = """
state:
  at: {starts: starts}
  total: 0
moves:
  go:
    for: to, price, mark in links[at]
    then: {at: to, total: total ^ mark}
    label: price
backward:
  go:
    for: source, own in enumerate(links) for to, price, mark in own if to == at
    then: {at: source, total: total ^ mark}
goal: at in [end, 0] and total == 1 and at + steps != 5
queries:
  near: {find: shortest, within: steps, first: moves}
  by_labels: {find: shortest, first: labels}
  paths: {find: walks, length: steps}
  many: {find: walks, length: 12 * steps}
"""


def graph(seed):
    rng = random.Random(seed)
    size, uses_up = rng.randint(4, 10), rng.randrange(2)

    def link(to):
        return [to, rng.randrange(4), to + 1 if uses_up else rng.choice([0, 0, 1, 2, 4, 300])]

    links = [[link(rng.randrange(size)) for _ in range(rng.randint(1, 4))] for _ in range(size)]
    end, starts = rng.randrange(size + 1), rng.sample(range(size), rng.randint(1, 2))
    return {"links": links, "starts": starts, "end": end, "steps": rng.randint(3, 9)}


def bounds(data, is_unit, seed):
    """Lower bounds on each node's cost, which need not be consistent."""
    links, rng = data["links"], random.Random(seed)
    costs = [0 if node == data["end"] else 50 for node in range(len(links))]
    for _ in links:
        for node, own in enumerate(links):
            costs[node] = min(costs[node], *((1 if is_unit else price) + costs[to] for to, price, _ in own))
    return [rng.randint(0, min(each, 4)) for each in costs]


def answers(puzzle, engine, read):
    with ResourceLimits(time_limit=500) as watch, warnings.catch_warnings(action="ignore"):
        found = read(lambda query: puzzle.ask(query, engine=engine))
    assert not any(run.obstacle for run in watch.runs), watch.runs
    return found


@pytest.mark.parametrize("cost", ["1", "price"])
def test_searches_that_forget_agree_with_those_that_do_not(cost):
    def read(ask):
        some = ask("some")
        assert not some.found or some.final.at == data["end"]
        return ask("route").cost, some.found, ask("paths").count, ask("residue")

    rules, found = solver.loads(NEEDS + FORGETTING.replace("COST", cost)), []
    for seed in SEEDS:
        data = graph(seed)
        puzzle = rules.given(**data, bounds=bounds(data, cost == "1", seed))
        found.append(answers(puzzle, "native", read))
        assert found[-1] == answers(puzzle, "networkx", read), seed
    assert {each[1] for each in found} == {False, True} and max(each[2] for each in found) > 50


def test_searches_from_both_ends_agree_with_those_from_one():
    def read(ask):
        routes = [(each.cost, each.moves, each.states) for each in (ask("near"), ask("by_labels"))]
        return *routes, ask("paths").count, ask("many").count

    rules, found = solver.loads(NEEDS.replace(", bounds: any", "") + BOTH_ENDS), []
    for seed in SEEDS:
        data = graph(seed)
        puzzle = rules.given(**data | {"end": data["end"] % len(data["links"])})
        found.append(answers(puzzle, "native", read))
        assert found[-1] == answers(puzzle, "networkx", read), seed
    assert {each[0][0] is None for each in found} == {False, True} and max(each[3] for each in found) > 2**64


COUNTER = """
state: {n: 0}
moves:
  up: {for: "k in [1, 2]", then: {n: n + k}}
goal: n == 30
queries:
  paths: {find: walks, length: 20}
"""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("backward: moves", "the move `up` leads from n = 0 to n = 1, and none of the `backward` moves leads back"),
        ("backward: {down: {for: 'k in [1, 2, 3]', then: {n: n - k}}}", "`down` leads from n = 30 to n = 27"),
        ("backward: {down: {for: 'k in [1, 2, 2]', then: {n: n - k}}}", "in another number of ways"),
        ("backward: true", "write `backward: moves`"),
        ("backward:", "write `backward: moves`"),
    ],
)
def test_backward_moves_that_do_not_undo_the_others_are_an_error(text, message):
    with pytest.raises(solver.PuzzleError, match=message):
        solver.loads(COUNTER + text).ask("paths")


def test_backward_needs_a_goal_that_names_its_states():
    with pytest.raises(solver.PuzzleError, match="does not say what `n` is"):
        solver.loads(COUNTER.replace("n == 30", "n > 29") + "backward: moves")


def test_backward_is_dropped_with_the_moves_that_it_was_written_for(write):
    write(COUNTER + "backward: {down: {for: 'k in [1, 2]', then: {n: n - k}}}", "base.yaml")
    assert solver.load(write("rules: base.yaml\n")).ask("paths").count == 184756
    assert solver.load(write("rules: base.yaml\nmoves: {up: {then: {n: n + 1}}}\n")).ask("paths").count == 0
