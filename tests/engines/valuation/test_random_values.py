"""`chance`, `expected` and `best`: Python against brute force, and compiled code and exports against Python.

For a long run: VALUE_SEEDS=0:5000 pytest tests/engines/valuation/test_random_values.py
"""

import os
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

import solver
from solver.base.limits import ResourceLimits
from solver.queries.judge.output import output_lines
from tests.support.compiled import assert_agree
from tests.support.random_chances import UNBOUNDED, best_chance, best_expectation, best_route, random_graph, rulebook
from tests.targets.test_export import Built

SEEDS = range(*map(int, os.environ.get("VALUE_SEEDS", "0:150").split(":")))
PRIME = 998244353
WITH_GOAL = {"sure": "find: chance", "soon": "find: chance, within: budget"}
QUERIES = {"mean": "find: expected", "top": "find: best", "cheap": "find: best, within: budget"}
MODULAR = {
    "sure": f"find: chance, modulo: {PRIME}",
    "soon": f"find: chance, within: budget, modulo: {PRIME}",
    "mean": f"find: expected, modulo: {PRIME}",
    "small": "find: expected, modulo: 7",
}
BOOKS = {
    "goal": rulebook(WITH_GOAL | {"mean": "find: expected"}, has_scores=False),
    "goal and scores": rulebook(QUERIES),
    "scores": rulebook(QUERIES, has_goal=False),
    "costs": rulebook({"mean": "find: expected"}, has_goal=False, has_scores=False),
    "modulo": rulebook(MODULAR),
}


@cache
def loaded(name):
    return solver.loads(BOOKS[name])


def asked(name, graph, query):
    try:
        return loaded(name).given(**graph.as_data()).ask(query, engine="networkx")
    except solver.PuzzleError as error:
        assert error.place
        if "no bound" in error.message:
            return UNBOUNDED
        raise


def near(fraction):
    return pytest.approx(float(fraction), rel=1e-12, abs=0)


def residue(fraction, prime=PRIME):
    return Fraction(fraction).numerator * pow(Fraction(fraction).denominator, -1, prime) % prime


def test_chances_are_the_best_of_all_policies():
    between = 0
    for seed in SEEDS:
        graph = random_graph(seed, most_states=4)
        for query, within in ("sure", None), ("soon", graph.budget):
            wanted = best_chance(graph, within)
            assert asked("goal", graph, query).probability == near(wanted), seed
            between += 0 < wanted < 1
    assert between > len(SEEDS) / 4


@pytest.mark.parametrize("name", ["goal", "goal and scores", "scores", "costs"])
def test_expectations_are_the_best_of_all_policies_that_end(name):
    kinds = Counter()
    for seed in SEEDS:
        graph = random_graph(seed)
        wanted, found = best_expectation(graph, "goal" in name, "scores" in name), asked(name, graph, "mean")
        kinds[type(wanted)] += 1
        if wanted == UNBOUNDED:
            assert found == UNBOUNDED, seed
        elif wanted is None:
            assert (found.cost, found.score, found.best_moves) == (None, None, ()), seed
        else:
            cost, score, choices = wanted
            assert (found.cost, found.score) == (near(cost), near(score)), seed
            # A first move that loses nothing is among the best, even if always making it would never end.
            assert set(found.best_moves) >= {f"go {choice}" for choice in choices}, seed
    assert len(kinds) == (3 if "scores" in name else 2)


@pytest.mark.parametrize("name", ["goal and scores", "scores"])
def test_best_routes_are_the_best_of_all_walks(name):
    for seed in SEEDS:
        graph = random_graph(seed, most_states=4, budgets=(-1, 2))
        for query, within in ("top", None), ("cheap", graph.budget):
            wanted, found = best_route(graph, "goal" in name, within), asked(name, graph, query)
            assert (found if found == UNBOUNDED else (found.score, found.cost)) == (wanted or (None, None)), seed
            if found != UNBOUNDED and found.found:
                rows = [graph.rows[int(label.split()[-1])] for label in found.moves]
                assert [0, *(row.to for row in rows)] == [state.at for state in found.states]
                assert sum(row.score for row in rows) + graph.prizes[found.final.at] == found.score


def test_residues_are_those_of_the_exact_fractions():
    for seed in SEEDS:
        graph = random_graph(seed, most_states=7, most_choices=1)
        for query, within in ("sure", None), ("soon", graph.budget):
            assert asked("modulo", graph, query).probability == residue(best_chance(graph, within)), seed
        wanted = (best_expectation(graph, True, True) or ())[:2]
        for query, prime in ("mean", PRIME), ("small", 7):
            if any(Fraction(each).denominator % prime == 0 for each in wanted):
                with pytest.raises(solver.PuzzleError, match="no residue modulo 7"):
                    asked("modulo", graph, query)
            else:
                found = asked("modulo", graph, query)
                assert [found.cost, found.score] == ([residue(each, prime) for each in wanted] or [None, None]), seed


def larger_graph(name, seed):
    """Some have so much to spend that compiled code goes by layers."""
    budgets = (300, 400) if seed % 10 == 0 else (-1, 8)
    return random_graph(seed, 6 if seed % 5 == 0 else 25, 1 if name == "modulo" else 3, budgets)


@pytest.mark.slow
@pytest.mark.parametrize("name", BOOKS)
def test_compiled_code_agrees(name, monkeypatch):
    monkeypatch.setenv("PUZZLEWRIGHT_CXXFLAGS", "-O0 -fno-sanitize=undefined")
    for seed in SEEDS:
        puzzle = loaded(name).given(**larger_graph(name, seed).as_data())
        for query in puzzle.queries:
            assert_agree(puzzle, query, ["shares a factor"] if query == "small" else [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "queries", "has_goal", "prints"),
    [
        ("goal", WITH_GOAL, True, "[f'{sure.probability:.7e}', f'{soon.probability:.7e}', soon.best_moves]"),
        ("scores", QUERIES, False, "[top.moves, cheap.score, cheap.cost, f'{mean.score or 0:.7f}']"),
        ("modulo", MODULAR, True, "[soon.probability, mean.cost, mean.score]"),
    ],
)
def test_exports_agree(name, queries, has_goal, prints, tmp_path):
    program = Built(rulebook(queries, has_goal, prints=prints), tmp_path, use_gcc=name != "goal")
    cases = [larger_graph(name, seed).as_input() for seed in SEEDS]
    answered = [each for each in cases if program.assert_agrees(each)]
    assert len(answered) > len(cases) / 4
    with ResourceLimits():
        judged = [
            output_lines(program.puzzle._instance, "".join(answered), engine=each) for each in ("networkx", "native")
        ]
        assert list(judged[0]) == list(judged[1])
