"""Explanations, against a search that is given only what each step cites."""

import csv
import json
import re
import statistics
from random import Random

import pytest

import solver
from solver.base.limits import ResourceLimits
from solver.language.documents import built_in_names
from solver.queries.constraint_engines import begin, first_of, search_constraints
from solver.queries.explanation import Explanation
from solver.queries.instance import load, loads
from solver.queries.uniqueness import own_query
from tests.support.authoring import error_of
from tests.support.paths import ROOT

GALLERY = sorted((ROOT / "puzzles/logic").glob("*.yaml"))
QUICK = {"akari", "hashi", "heyawake", "hitori", "kakuro", "nonogram", "fillomino", "slitherlink-hexagons"}
HOW = "queries: {how: {find: explanation}}\n"


def explained(puzzle):
    return Explanation(puzzle.scope, own_query(puzzle.rulebook, "explanation"), "auto")


def assert_steps_follow(explanation, steps):
    """With a step's rules and facts, no value that it rules out is in any solution. Its facts are earlier ones."""
    model, whole = explanation.model, explanation.path.whole
    for step in steps:
        known = {}
        for variable, domain, _ in step.facts:
            known[variable] = known.get(variable, -1) & domain
        denials = [{variable: known.get(variable, whole[variable]) & ~kept} for variable, kept in step.narrowed.items()]
        for denial in denials or [{}]:
            if all(denial.values()):
                part = model.part([model.rules[each] for each in step.rules], known | denial)
                assert not search_constraints(part, "auto", begin("test"), lambda each: first_of(each, 1))


def assert_facts_are_earlier(explanation):
    stated = {variable: 1 << position for variable, position in explanation.model.givens.items()}
    for step in explanation.steps:
        assert all(not stated.get(variable, -1) & ~domain for variable, domain, _ in step.facts)
        for variable, domain in step.narrowed.items():
            stated[variable] = stated.get(variable, -1) & domain


@pytest.mark.parametrize(
    "path", [pytest.param(p, id=p.stem, marks=() if p.stem in QUICK else pytest.mark.slow) for p in GALLERY]
)
def test_steps_follow_from_what_they_cite_and_end_in_the_solution(path):
    with ResourceLimits():
        explanation = explained(load(path))
        assert explanation.path.is_solved
        assert_facts_are_earlier(explanation)
        at = [each.bit_length() - 1 for each in explanation.path.last_marks]
        assert all(each.exact.value(at) is True for each in explanation.model.conditions)
        by_method = {}
        for step in explanation.steps:
            by_method.setdefault(step.method, []).append(step)
        for method in by_method.keys() - {"search", "choice"}:
            if not explanation.model.has_pieces or method == "direct":  # loose pieces take a search too long
                assert_steps_follow(explanation, Random(0).sample(by_method[method], min(3, len(by_method[method]))))


@pytest.mark.parametrize(
    "rules, signs", [("nurikabe", "......123"), ("fillomino", "...123"), ("slitherlink", "..0123")]
)
def test_random_grids_with_any_number_of_solutions(rules, signs):
    for seed in range(12):
        chance = Random(seed)
        grid = ["".join(chance.choices(signs, k=3)) for _ in range(3)]
        puzzle = loads(f"rules: {rules}\ngiven: {{grid: {grid}}}\nqueries: {{all: {{find: solutions, limit: 2}}}}")
        with ResourceLimits():
            explanation = explained(puzzle)
            count = puzzle.ask("all").count
            assert explanation.path.is_solved == (count == 1)
            assert any(not step.narrowed for step in explanation.steps) == (count == 0)
            assert_steps_follow(explanation, [step for step in explanation.steps if step.method != "search"])


def test_a_step_has_the_authors_words_and_its_cells():
    steps = solver.loads(f"rules: sudoku\ngiven: {{clues: ['123.', '....', '....', '....']}}\n{HOW}").ask("how").steps
    assert solver.plain(steps[0]) == {
        "method": "direct",
        "conclusion": "r1c4: 4",
        "reasons": ["since: row 1 has each number once", "known: r1c1: 1; r1c2: 2; r1c3: 3"],
        "rules": ["rows"],
        "cells": [[3, 0]],
        "from_cells": [[0, 0], [1, 0], [2, 0]],
    }


def test_it_says_where_reasoning_ends(cli):
    lines = cli("explain", ROOT / "puzzles/classics/sudoku-inkala.yaml").stdout
    assert "reasoning ends here" in lines
    assert "guess" in lines.splitlines()[-1]
    puzzle = solver.loads(
        f"rules: {ROOT}/puzzles/classics/sudoku-inkala.yaml\nqueries: {{how: {{find: explanation, hardest: what if}}}}"
    )
    assert (puzzle.ask("how").solved, puzzle.ask("how").guesses) == (False, 0)


def test_the_page_has_each_step_and_keeps_text_as_text(cli, write, tmp_path):
    text = "variables: {x: {in: range(3)}}\nconstraints:\n  c:\n    that: x > 1\n    says: <b>x</b> is over {0 + 1}\n"
    result = cli("explain", write(text), "-o", tmp_path / "page.html", "--json")
    assert json.loads(result.stdout)["steps"][0]["reasons"] == ["since: <b>x</b> is over 1"]
    page = (tmp_path / "page.html").read_text()
    assert "Step 1 of 1: x: 2" in page
    assert "<b>" not in page


@pytest.mark.parametrize(
    "constraint, words",
    [
        ("{says: a sentence}", "needs `that`"),
        ("{that: x > 1, say: a sentence}", "says"),
        ("{that: x > 1, says: 'it is {x}'}", "has no value here"),
        ("{that: x > 1, says: 'it is {y}'}", "unknown name `y`"),
        ("{that: x > 1, says: 'it is {'}", "syntax"),
        ("{for: n in range(x), that: x > n}", "has no value here"),
    ],
)
def test_mistakes_in_the_long_form(constraint, words):
    assert words in str(error_of(solver.loads, f"variables: {{x: {{in: range(3)}}}}\nconstraints: {{c: {constraint}}}"))


def test_every_shipped_constraint_has_words():
    books = [load(name).rulebook for name in built_in_names()]
    wordless = [(b.name, name) for b in books for name in b.constraints if not getattr(b.wordings.get(name), "says", 0)]
    assert not wordless


def ranks(values):
    order = sorted(values)
    return [order.index(value) + (order.count(value) - 1) / 2 for value in values]


@pytest.mark.slow
def test_difficulty_agrees_with_people_and_ignores_a_disguise():
    rules = solver.loads(f"rules: sudoku\n{HOW}")
    rows = list(csv.DictReader((ROOT / "tests/data/timed-sudokus.csv").read_text().splitlines()))
    grids = [row["Sudoku Puzzle"] for row in rows]
    grades = [rules.given(clues=grid).ask("how").difficulty for grid in grids]
    assert statistics.correlation(ranks(grades), ranks([float(row["D_TO"]) for row in rows])) > 0.84
    relabelled = str.maketrans("123456789", "592817364")
    for grid, grade in list(zip(grids, grades, strict=True))[:20]:
        turned = "".join(grid[x * 9 + y] for y in range(9) for x in range(9)).translate(relabelled)
        assert rules.given(clues=turned).ask("how").difficulty == grade or grade > 200


def test_a_variable_is_named_as_it_is_called():
    text = """
    variables:
      age:
        for: n, who in enumerate(['Ann', 'Bo'])
        in: range(3)
        called: the age of {who}
      spare: {in: range(2), called: the spare}
    constraints:
      older: {that: "age[0, 'Ann'] > age[1, 'Bo'] > spare", says: Ann is older}
    queries:
      how: {find: explanation}
    """
    said = "; ".join(step.conclusion for step in solver.loads(text).ask("how").steps)
    assert {"the age of Ann: 2", "the age of Bo: 1", "the spare: 0"} <= set(said.split("; "))


@pytest.mark.parametrize("name", ["lits", "hidato", "tents"])
def test_every_step_gives_a_reason_in_a_players_words(name):
    text = (ROOT / f"puzzles/logic/{name}.yaml").read_text()
    for step in solver.loads(f"queries: {{how: {{find: explanation}}}}\n{text}").ask("how").steps:
        assert any(not reason.startswith("known") for reason in step.reasons)
        assert not re.search(r"\b(at|piece|pitch) [\dr]\S*:|: (yes|no)$", step.conclusion.replace("tree at", ""))
