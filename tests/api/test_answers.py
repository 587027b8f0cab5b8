"""Answers as a program gets them: their types, their truth, and as plain data."""

import json
import pickle
import re
import subprocess
import sys
import types
import typing
from functools import cached_property

import pytest

import solver
from solver import formats
from solver.language.query_kinds import KINDS
from solver.queries import ENGINES
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT

LINE = "state: {n: 0}\nmoves: {up: {if: n < 3, then: {n: n + 1}}}\n"
CHOICE = "variables: {x: {in: range(3)}}\n"
RACK = "rules: scrabble\ngiven: {rack: %s}\nqueries: {q: {find: plays, position: position}}"


def line(query, goal="n == 2"):
    return f"{LINE}goal: {goal}\nqueries: {{q: {{find: {query}}}}}"


# For each kind, a puzzle whose query `q` finds something; and one where it finds nothing, if it can.
SAMPLES = {
    "shortest": (line("shortest"), line("shortest", "n == 7")),
    "all_shortest": (line("all_shortest"), line("all_shortest", "n == 7")),
    "any_route": (line("any_route"), line("any_route", "n == 7")),
    "reachable": (line("reachable, distinct: n"), line("reachable, within: -1")),
    "walks": (line("walks, length: 2"), line("walks, length: 1")),
    "replay": (line("replay, moves: ['down']"),),
    "simulate": (line("simulate, steps: 0"),),
    "chance": (line("chance"), line("chance", "n == 7")),
    "expected": (line("expected"), line("expected", "n == 7")),
    "best": (line("best") + "\nscore: n", line("best", "n == 7") + "\nscore: n"),
    "outcome": (LINE + "score: n\ngame: {}\nqueries: {q: {find: outcome}}",),
    "solution": tuple(CHOICE + f"constraints: {{c: x > {n}}}\nqueries: {{q: {{find: solution}}}}" for n in (0, 5)),
    "solutions": tuple(CHOICE + f"constraints: {{c: x > {n}}}\nqueries: {{q: {{find: solutions}}}}" for n in (0, 5)),
    "candidates": tuple(CHOICE + f"constraints: {{c: x > {n}}}\nqueries: {{q: {{find: candidates}}}}" for n in (0, 5)),
    "explanation": (CHOICE + "constraints: {c: x > 1}\nqueries: {q: {find: explanation}}",),
    "clues": ("rules: sudoku\ngiven: {clues: ['1...', '....', '....', '....']}\nqueries: {q: {find: clues}}",),
    "plays": (RACK % "AT", RACK % "QQ"),
}


def declared_types():
    lazy = {name: each for name, each in vars(solver.Answer).items() if isinstance(each, cached_property)}
    found = typing.get_type_hints(solver.Answer) | {
        name: each.func.__annotations__["return"] for name, each in lazy.items()
    }
    return {name: hint for name, hint in found.items() if not name.startswith("_")}


def fits(value, hint):
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        return any(fits(value, part) for part in parts)
    if origin is tuple:
        return type(value) is tuple and all(fits(item, parts[0]) for item in value)
    return hint is typing.Any or type(value) is hint


def test_the_declared_fields_are_those_in_the_table_of_kinds():
    assert declared_types().keys() == {*(field for kind in KINDS.values() for field in kind.fields), *formats.NOTATIONS}
    assert SAMPLES.keys() == KINDS.keys()
    assert typing.get_args(solver.EngineName) == ENGINES


@pytest.mark.filterwarnings("ignore::solver.PuzzleWarning")
@pytest.mark.parametrize("kind", SAMPLES)
def test_an_answer_has_its_declared_types_and_is_false_if_it_found_nothing(kind):
    for text, is_true in zip(SAMPLES[kind], (True, False), strict=False):
        answer = solver.loads(text).ask("q", solver.Answer)
        assert [name for name in dir(answer) if not fits(getattr(answer, name), declared_types()[name])] == []
        copy = pickle.loads(pickle.dumps(answer))
        assert (bool(answer), bool(copy)) == (is_true, is_true)
        assert solver.plain(copy, full=True) == json.loads(json.dumps(solver.plain(answer, full=True)))


@pytest.mark.slow
def test_mypy_knows_the_fields_and_the_engines(write, tmp_path):
    script = """
import solver
puzzle = solver.load({"rules": "rolling-die"})
route = puzzle.ask("route", engine="native")
moves: tuple[str, ...] = route.moves
total: int = puzzle.ask("total", int) + puzzle.moves(puzzle.starts[0])[0].cost
print(route.cost, route.states[0].at, solver.plain(route), puzzle.analyze()["states"])
route.cots  # wrong
puzzle.ask("route", engine="nativ")  # wrong
words: str = route.count  # wrong
puzzle.moves(puzzle.starts[0])[0].lable  # wrong
solver.laod  # wrong
"""
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", write(script, "script.py")]
    said = subprocess.run(command, capture_output=True, text=True, cwd=ROOT).stdout
    wrong = {number for number, text in enumerate(script.split("\n"), 1) if text.endswith("# wrong")}
    assert set(map(int, re.findall(r"script\.py:(\d+): error", said))) == wrong, said


def test_plain_data_is_what_the_command_prints(cli):
    path = ROOT / "puzzles/dice/courtyard.yaml"
    assert (
        solver.plain(solver.load(path).ask("route"))
        == json.loads(cli("solve", path, "--json").stdout)["answers"]["route"]
    )


def test_answers_and_states_inside_a_value_are_public_too():
    puzzle = solver.loads(line("shortest}, v: {value: '({1: [q, q.final]})'"))
    ((answer, state),) = puzzle.ask("v", dict).values()
    assert (type(answer), type(state), state) == (solver.Answer, solver.State, answer.final)
    assert puzzle.ask("v") is puzzle.ask("v")
    with pytest.raises(solver.PuzzleError, match="a dict and no `int`"):
        puzzle.ask("v", int)


@pytest.mark.parametrize("expression", ["1 if q else 2", "not q", "q or 1", "any([q])"])
def test_an_answer_is_still_no_condition_in_an_expression(expression):
    with pytest.raises(solver.PuzzleError, match="not a condition"):
        solver.loads(line(f"shortest}}, v: {{value: '{expression}'", "n == 7")).ask("v")
