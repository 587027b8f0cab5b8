"""What a `Puzzle` does beside answering, held equal to the commands."""

import copy
import json
import pickle
import warnings
from pathlib import Path

import numpy
import pytest
import yaml

import solver
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT

COURTYARD = ROOT / "puzzles/dice/courtyard.yaml"


def test_a_mapping_loads_as_its_file_does():
    assert solver.load(yaml.safe_load(COURTYARD.read_text())).ask("route") == solver.load(COURTYARD).ask("route")


@pytest.mark.parametrize(
    "value",
    ["010", "7", "true", "True", "null", "", " a", "#.\n.#\n", "é\x1b", ("#.", "1"), {"1": 1, 2: None}, True, -5],
)
def test_data_in_a_mapping_keeps_its_type(value):
    with warnings.catch_warnings(action="error"):
        found = solver.load({"given": {"x": value}, "queries": {"q": {"value": "x"}}}).ask("q")
    assert (found, isinstance(found, type(value))) == (value, True)


def test_a_mapping_may_hold_arrays_and_paths(write):
    rules = write("needs: {x: list}\nqueries: {q: {value: sum(x)}}")
    assert solver.load({"rules": rules, "given": {"x": numpy.arange(4)}}).ask("q") == 6


def test_a_bad_mapping_gets_a_clear_error():
    endless = {}
    endless["given"] = endless
    for sections, words in [
        ({"queris": {}}, r"<mapping>:1:1.*\n.*queris"),
        ({"given": {"x": {1}}}, "cannot hold"),
        ({"given": {"x": {(1, 2): 3}}}, "cannot be a tuple"),
        (endless, "holds itself"),
        ({}, "empty"),
    ]:
        with pytest.raises(solver.PuzzleError, match=words):
            solver.load(sections)


def test_a_judge_takes_text_as_it_may_be_saved():
    case = ROOT / "tests/cases/aoj-0502/full-turns.in"
    text, puzzle = case.read_text(), solver.load("aoj-0502")
    for given in (text, "\ufeff" + text.replace("\n", "\r\n"), text.encode("utf-16")):
        assert puzzle.judge(given) == case.with_suffix(".out").read_text()
    with pytest.raises(solver.PuzzleError, match="<input>:1:1"):
        puzzle.judge("x")


@pytest.mark.parametrize("name", ["dice/courtyard", "classics/magic-square"])
def test_analyze_and_show_give_what_the_commands_do(name, cli, tmp_path):
    puzzle = solver.load(path := ROOT / f"puzzles/{name}.yaml")
    assert {"format": 1} | solver.plain(puzzle.analyze()) == json.loads(cli("analyze", path, "--json").stdout)
    for ending in ("html", "svg"):
        cli("show", path, "-o", theirs := tmp_path / f"theirs.{ending}")
        picture = puzzle.show(path=(ours := tmp_path / f"ours.{ending}"))
        assert ours.read_text() == theirs.read_text()
    assert picture == theirs.read_text() and picture in picture._repr_html_()


@pytest.mark.slow
def test_publish_and_export_give_what_the_commands_do(cli, tmp_path):
    other = ROOT / "puzzles/classics/magic-square.yaml"
    cli("publish", COURTYARD, other, "--title", "Two", "-o", theirs := tmp_path / "theirs.html")
    page = solver.publish(map(solver.load, (COURTYARD, other)), ours := tmp_path / "ours.html", title="Two")
    assert page == ours.read_text() == theirs.read_text()
    source = solver.load("aoj-0502").export(ours := tmp_path / "main.cpp")
    assert source == ours.read_text() == cli("export", "aoj-0502").stdout
    with pytest.warns(solver.PuzzleWarning, match="not played"):
        solver.loads("queries: {q: {value: 1}}").publish()


@pytest.mark.parametrize(
    "misuse",
    [
        lambda path: solver.load("aoj-0502").export(path),
        lambda path: solver.load(COURTYARD).show(path=path),
        lambda path: solver.load(COURTYARD).publish(path),
        lambda _: solver.load(COURTYARD).export(),
        lambda _: solver.load(COURTYARD).judge("1"),
        lambda _: solver.load(COURTYARD).analyze(max_states=0),
        lambda _: solver.load(COURTYARD).show("rout"),
        lambda _: solver.load(COURTYARD).ask("route", "native"),
        lambda path: solver.publish([path]),
        lambda _: solver.publish([]),
    ],
)
def test_misuse_is_our_own_error_and_overwrites_no_puzzle(misuse, write):
    path = write("kept")
    with pytest.raises(solver.PuzzleError):
        misuse(path)
    assert path.read_text() == "kept"


def test_a_puzzle_pickles_after_it_is_asked_and_needs_none_of_its_files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = [
        write("rules: rolling-die\nmoves: {roll: null, hop: {then: {at: at + east}, cost: 3}}", "rules/base.yaml"),
        write("title: Mine\nrules: rules/base.yaml\ngiven: {map: S.G, finish: 1}\nexpect: {route: {cost: 6}}"),
    ]
    first = solver.load(Path("puzzle.yaml"))
    puzzles = [first, first.given(map=["S..G"]), solver.loads("rules: puzzle.yaml").given(map=["SG"])]
    assert [each.ask("route", engine="networkx").cost for each in puzzles] == [6, 9, 3]
    first.moves(first.starts[0])
    pickled = pickle.dumps(puzzles)
    for file in files:
        file.unlink()
    monkeypatch.chdir(tmp_path.parent)
    for copies in (pickle.loads(pickled), copy.deepcopy(puzzles)):
        assert [(each.title, each.ask("route").cost) for each in copies] == [("Mine", 6), ("Mine", 9), ("", 3)]


def test_levels_and_the_puzzles_of_a_file_pickle(write):
    grids = solver.load("sudoku").read(write("1.3..4.22..33.2.\n1.3..4.2........", "grids.txt"))
    level = next(
        solver.loads(
            "rules: rolling-die\ngiven: {finish: 1}\ngenerate: {vary: {map: {order: ('S....G')}}, require: route.found}"
        ).generate()
    )
    wanted = grids[0].ask("solved"), level.puzzle.ask("route").cost, level.given
    grids, level = pickle.loads(pickle.dumps((grids, level)))
    assert (grids[0].ask("solved"), level.puzzle.ask("route").cost, level.given) == wanted


def test_states_boards_and_dice_draw_themselves():
    maze, tiles = solver.load(COURTYARD), solver.load("sliding-tiles").given(start="1 2 0 3")
    drawn = [*maze.ask("route").states[:2], tiles.starts[0].tiles, maze.starts[0].cube, solver.Die(*"abcdef")]
    pictures = [each._repr_html_() for each in drawn]
    assert all("<svg" in each for each in pictures) and len(set(pictures)) == len(drawn)
    assert "&lt;b&gt;" in solver.Die("<b>", *"bcdef")._repr_html_()
    assert maze.starts[0].at._repr_html_() is solver.Direction.EAST._repr_html_() is None
