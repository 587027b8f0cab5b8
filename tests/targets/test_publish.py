"""`puzzle publish`: what goes into a pack, and what the command says."""

import pytest

from solver.queries.instance import load, loads
from solver.targets.page.packs import page_for
from tests.support.paths import ROOT
from tests.support.published import unpacked

pytestmark = pytest.mark.slow

COURTYARD = ROOT / "puzzles/dice/courtyard.yaml"
CORRIDORS = "\n\n".join(f"{'#' * (n + 5)}\n#@{' ' * n}$.#\n{'#' * (n + 5)}\nTitle: Room {n}" for n in range(20))


def level_of(puzzle, seconds=None):
    return unpacked(page_for(puzzle, seconds))[0]["levels"][0]


def test_a_collection_is_a_small_pack_whose_levels_share_their_rules(cli, write, tmp_path):
    done = cli("publish", "sokoban", write(CORRIDORS, "rooms.xsb"), "-o", out := tmp_path / "long-rooms.html")
    assert (done.returncode, done.stderr) == (0, "") and "20 levels" in done.stdout
    pack, _ = unpacked(out.read_text("utf-8"))
    assert pack["title"] == "Long rooms" and out.stat().st_size < 500_000
    assert [level["par"] for level in pack["levels"]] == list(range(1, 21))
    assert [level["title"] for level in pack["levels"]] == [f"Room {n}" for n in range(20)]
    assert len({level["program"]["code"] for level in pack["levels"]}) == 1


def test_the_command_says_what_it_leaves_out_and_what_is_only_shown(cli, write, tmp_path):
    write(COURTYARD.read_text(), "pack/a.yaml")
    write((ROOT / "puzzles/words/scrabble-no-play.yaml").read_text(), "pack/b.yaml")
    write("needs: {n: int}\nqueries: {twice: {value: 2 * n}}", "pack/c.yaml")
    write("state: {n: nowhere}", "pack/d.yaml")
    done = cli("publish", tmp_path / "pack", "--title", "Mine", "-o", out := tmp_path / "out.html")
    assert done.returncode == 2 and "nowhere" in done.stderr and "d.yaml: left out" in done.stderr
    assert "b.yaml: shown with its answer hidden" in done.stdout and "c.yaml: left out: it is a rulebook" in done.stdout
    pack, _ = unpacked(out.read_text("utf-8"))
    assert (pack["title"], [level["kind"] for level in pack["levels"]]) == ("Mine", ["moves", "shown"])


@pytest.mark.parametrize(
    ("paths", "output", "words"),
    [
        (["rooms.xsb"], "a.html", "name its rulebook first"),
        (["missing.yaml"], "a.html", "missing.yaml"),
        (["sokoban", "missing.xsb"], "a.html", "missing.xsb"),
        (["sokoban"], "a.html", "no data"),
        (["empty"], "a.html", "no puzzle to publish"),
        ([COURTYARD], "a.pdf", "end its name in .html"),
        ([COURTYARD], "nowhere/a.html", "no folder"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(cli, write, tmp_path, paths, output, words):
    write(CORRIDORS, "rooms.xsb")
    (tmp_path / "empty").mkdir()
    done = cli("publish", *paths, "-o", output, cwd=tmp_path)
    assert done.returncode == 2 and words in done.stderr and "Traceback" not in done.stderr
    assert not (tmp_path / output).exists()


def test_a_page_is_the_same_each_time():
    assert page_for(load(COURTYARD)) == page_for(load(COURTYARD))


def test_rules_with_no_compiled_form_are_shown():
    rules = "state: {n: 2 ** 70}\nmoves: {halve: {then: {n: n // 2}}}\ngoal: n == 1\nqueries: {r: {find: shortest}}"
    level = level_of(loads(rules))
    assert level["kind"] == "shown" and "cost 70" in level["answer"][0]["words"]


def test_a_search_that_is_stopped_leaves_a_level_with_no_par():
    rules = "state: {n: 1}\nmoves: {step: {then: {n: (n * 48271) % 2147483647}}}\ngoal: n * n == 2"
    level = level_of(loads(rules), 0.3)
    assert (level["kind"], level["par"], level["isPossible"]) == ("moves", None, True)


def test_pieces_are_told_apart_and_a_drawn_variable_is_not_asked_for_twice():
    board = "let: {board: 'square(width=2, height=1)'}\n"
    pieces = level_of(loads(board + "variables: {a: {in: board.cells}, b: {in: board.cells}}\nconstraints: {c: a < b}"))
    assert pieces["solution"] == ["a", "b"]
    made = "let: {grid: 'square([[v[0], v[1]]])'}\nvariables: {v: {for: x in range(2), in: [1, 2]}}\n"
    assert level_of(loads(made + "constraints: {c: 'v[0] < v[1]'}"))["solution"] == ["1", "2"]


def test_the_blanks_give_nothing_away():
    loop = level_of(load(ROOT / "puzzles/logic/slitherlink.yaml"))["groups"][0]
    board = load(ROOT / "puzzles/logic/slitherlink.yaml").scope["board"]
    assert len(loop["places"]) == len(board.borders)
    words = level_of(load(ROOT / "puzzles/words/crossword-fill-in.yaml"))["groups"][0]
    hopeless = level_of(load(ROOT / "puzzles/words/crossword-impossible.yaml"))["groups"]
    assert [len(group["choices"]) for group in (words, *hopeless)] == [26, 26]
