"""`first:` in a puzzle file: the labels of the route, and what is expected of it."""

import random

import pytest

import solver
from solver.queries.expectations import agrees
from solver.tools.suite.cross_check import disagreements
from solver.values.records import Answer
from tests.support.authoring import ask, error_of, puzzle

EDGES = """
state: {at: {starts: starts}}
moves:
  go:
    for: a, b, price, name in edges
    if: a == at
    then: {at: b}
    cost: PRICE
    label: name
goal: at == 4
queries:
  moves: {find: shortest, first: moves}
  labels: {find: shortest, first: labels}
"""
STEPS = """
state: {n: 0}
moves: {two: {then: {n: n + 2}}, one: {then: {n: n + 1}}}
goal: n == 3
queries:
  any: {find: shortest}
  q: {find: shortest, first: labels}
"""


def every_route(edges, seen):
    if seen[-1] == 4:
        yield []
        return
    for index, (a, b, _, _) in enumerate(edges):
        if a == seen[-1] and b not in seen:
            yield from ([index, *rest] for rest in every_route(edges, [*seen, b]))


@pytest.mark.parametrize("engine", ["auto", "networkx", "native"])
@pytest.mark.parametrize("prices", [[1], [0, 1, 2]])
@pytest.mark.filterwarnings("ignore:.*two different moves")
@pytest.mark.slow
def test_the_labels_are_those_of_the_first_route(engine, prices):
    rules = puzzle("given: {edges: [], starts: []}" + EDGES.replace("PRICE", "1" if prices == [1] else "price"))
    for seed in range(60):
        rng = random.Random(seed)
        edges = [[rng.randrange(4), rng.randrange(5), rng.choice(prices), rng.randint(7, 12)] for _ in range(16)]
        starts = rng.sample(range(4), 2)
        for order in ("moves", "labels"):
            ranked = [
                (sum(edges[i][2] for i in route), rank, [(str(edges[i][3]) * (order == "labels"), i) for i in route])
                for rank, start in enumerate(starts)
                for route in every_route(edges, [start])
            ]
            cost, _, steps = min(ranked, default=(None, 0, []))
            answer = rules.given(edges=edges, starts=starts).ask(order, engine=engine)
            assert (answer.cost, answer.moves) == (cost, tuple(str(edges[i][3]) for _, i in steps))
            assert [state.at for state in answer.states[1:]] == [edges[i][1] for _, i in steps]


def test_only_the_first_route_is_expected():
    routes = [{"moves": ("one", "two")}, {"moves": ("two", "one")}]
    assert [agrees(ask(STEPS, "any"), route) for route in routes] == [True, True]
    assert [agrees(ask(STEPS, "q"), route) for route in routes] == [True, False]


@pytest.mark.parametrize(("query", "faults"), [("any", 0), ("q", 2)])
def test_engines_must_agree_on_the_first_route(query, faults):
    answer = ask(STEPS, query)
    other = Answer({**answer._fields, "moves": answer.moves[::-1]}, answer._question)
    assert len(list(disagreements(query, ("one", "other"), answer, other))) == faults


def test_an_estimate_that_hides_every_route_is_reported():
    with pytest.warns(solver.PuzzleWarning, match="the estimate is wrong"):
        assert ask(STEPS + "estimate: 9 * (n == 0) + 20 * (n > 3)").moves == ask(STEPS).moves


def test_the_order_is_one_of_two_words():
    assert "did you mean `labels`" in str(error_of(puzzle, STEPS.replace("labels", "label")))
