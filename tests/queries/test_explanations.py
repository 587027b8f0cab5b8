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
from tests.support.in_process import quick_cli  # noqa: F401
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


@pytest.mark.parametrize("rule", ["x or x or y or z", "x + (x or y or z) > 0", "max(x, y, z) * max(x, y) == 1"])
def test_a_rule_with_one_open_variable_is_direct_however_often_it_names_it(rule):
    variables = "variables: {x: {in: range(2)}, y: {in: range(2)}, z: {in: range(2)}}"
    steps = solver.loads(f"{variables}\nconstraints: {{a: y == 0, b: z == 0, c: '{rule}'}}\n{HOW}").ask("how").steps
    assert (steps[-1].conclusion, steps[-1].method) == ("x: 1", "direct")


def test_a_step_never_offers_a_value_that_is_ruled_out():
    for step in solver.loads(f"rules: {ROOT}/puzzles/logic/kakuro.yaml\n{HOW}").ask("how").steps:
        assert not re.search(r": \d(, \d)* or \d", " ".join([step.conclusion, *step.reasons]))


def test_no_step_rests_on_rules_that_contradict_each_other():
    text = """
    variables:
      digit: {for: i in range(5), in: range(4)}
    constraints:
      given: digit[2] == 1
      rising: digit[0] < digit[1] < digit[2]
      others: all_different([digit[1], digit[2], digit[3], digit[4]]) and digit[4] == 2
    """
    with ResourceLimits():
        explanation = explained(loads(text))
        *steps, last = explanation.steps
        assert last.method == "contradiction"
        assert_steps_follow(explanation, explanation.steps)
        for step in steps:
            rules = [explanation.model.rules[each] for each in step.rules]
            part = explanation.model.part(rules, {variable: domain for variable, domain, _ in step.facts})
            assert search_constraints(part, "auto", begin("test"), lambda each: first_of(each, 1))


@pytest.mark.parametrize("genre", ["hitori", "akari"])
def test_turning_a_grid_keeps_its_difficulty(genre):
    grid = load(ROOT / f"puzzles/logic/{genre}.yaml").scope["board"]
    rows, rules, found = (
        [[str(grid[c]) for c in row] for row in grid.rows],
        solver.loads(f"rules: {genre}\n{HOW}"),
        set(),
    )
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        found.add(rules.given(grid=[" ".join(row) for row in rows]).ask("how").difficulty)
    assert len(found) == 1


@pytest.mark.parametrize("hardest, used", [("direct", set()), ("pencil marks", {"pencil marks"})])
def test_no_method_is_harder_than_the_hardest(hardest, used):
    text = f"rules: {ROOT}/puzzles/logic/kakuro.yaml\nqueries: {{how: {{find: explanation, hardest: {hardest}}}}}"
    with ResourceLimits():
        puzzle = loads(text)
        stages = Explanation(puzzle.scope, puzzle.query("how"), "auto").path.stages
    assert {stage.findings[0].method for stage in stages} - {"direct"} == used


def test_a_limit_leaves_the_steps_that_were_found(cli, write, monkeypatch):
    def stop(*_):
        raise solver.LimitReached("stopped by the time limit")

    monkeypatch.setattr("solver.queries.explanation._SECONDS_TO_WORD", 600)
    monkeypatch.setattr("solver.engines.constraints.deduction.reasoning.Reasoner._what_ifs", stop)
    result = cli("explain", write("rules: akari\ngiven: {grid: ['...', '..0']}"))
    assert (result.returncode, "stopped" in result.stderr) == (3, True)
    assert "1. r1c3, r2c2: no lamp" in result.stdout
