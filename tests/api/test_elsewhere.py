"""Puzzles and answers after the working folder has changed, or in another process."""

import pickle

import numpy
import pytest

import solver
from tests.support.paths import ROOT

LEVEL = "rules: word-ladder\ngiven: {start: cat, target: dog, lexicon: words.txt}\n"
OWN = "queries:\n  size: {value: len(lexicon('words.txt'))}\n"


def sent(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize(
    ("opened", "query", "answers"),
    [
        (lambda: solver.load("level.yaml"), "ladder", [True, False]),
        (lambda: solver.loads(LEVEL), "ladder", [True, False]),
        (
            lambda: solver.load("word-ladder").given(start="cat", target="dog", lexicon="words.txt"),
            "ladder",
            [True, False],
        ),
        (lambda: solver.load("own.yaml"), "size", [4, 2]),
        (lambda: solver.loads(OWN), "size", [4, 2]),
        (lambda: solver.loads("rules: own.yaml"), "size", [4, 2]),
    ],
)
def test_paths_start_from_where_a_puzzle_was_loaded(write, tmp_path, monkeypatch, opened, query, answers):
    puzzles = []
    for folder, words in (("long", "cat\ncot\ndot\ndog\n"), ("short", "cat\ndog\n")):
        for name, text in (("words.txt", words), ("level.yaml", LEVEL), ("own.yaml", OWN)):
            write(text, f"{folder}/{name}")
        monkeypatch.chdir(tmp_path / folder)
        puzzles.append(opened())
    for copies in (puzzles, map(sent, puzzles)):
        found = [each.ask(query) for each in copies]
        assert [getattr(each, "found", each) for each in found] == answers


@pytest.mark.parametrize(("name", "query"), [("dice/courtyard", "route"), ("classics/sudoku-four-by-four", "grids")])
def test_an_answer_looks_the_same_after_pickling(name, query):
    puzzle = solver.load(ROOT / f"puzzles/{name}.yaml")
    answers = [puzzle.ask(query)]
    if query == "route":
        answers.append(puzzle.ask(query, start=answers[0].states[2]))
    for answer in answers:
        copy = sent(sent(answer))
        assert "<svg" in answer._repr_html_()
        assert (copy._repr_html_(), repr(copy), copy) == (answer._repr_html_(), repr(answer), answer)


def test_numpys_numbers_serve_as_options():
    maze = solver.load(ROOT / "puzzles/dice/courtyard.yaml")
    assert maze.analyze(max_states=numpy.int64(300), time_limit=numpy.float32(600))["states"] == 228


def test_show_says_what_draws_a_state_or_an_answer():
    maze = solver.load(ROOT / "puzzles/dice/courtyard.yaml")
    for value in (maze.starts[0], maze.ask("route")):
        with pytest.raises(solver.PuzzleError, match="a notebook draws"):
            maze.show(value)
