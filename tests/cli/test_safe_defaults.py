"""Mistakes that must not pass in silence, and files that must not be lost."""

import os
import subprocess
import sys

import pytest

import solver
from solver.base import files
from solver.engines.native.toolchain import Build, Unavailable
from tests.support.paths import PUZZLE

COUNTER = "state: {n: 0}\nmoves:\n  up: {if: n < 2, then: {n: n + 1}}\ngoal: n == 2\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (COUNTER.replace("n < 2", r""""str(n) != '\q'" """), "escape"),
        (r"""{"state": {"n": 0}, "goal": "str(n) == '\d'"}""", "escape"),
        (COUNTER.replace("n == 2", "('n == 2')"), "is not a condition"),
        (COUNTER.replace("n == 2", "str(n) == 'a' or 'b'"), "is not a condition"),
    ],
)
def test_a_text_is_never_a_condition(text, words):
    with pytest.raises(solver.PuzzleError, match=words):
        solver.loads(text)


@pytest.mark.parametrize("engine", ["networkx", "native"])
@pytest.mark.parametrize(
    ("moves", "refusal"),
    [
        (["up"], None),
        (["up", "up", "up"], "move 3, 'up', cannot be made: `up` needs `n < 2`"),
        (
            ["upp"],
            "move 1, 'upp', cannot be made: no move has this label (did you mean 'up'?); "
            "those that can be made are 'up'",
        ),
    ],
)
def test_a_replay_says_why_it_stopped(engine, moves, refusal):
    puzzle = solver.loads(COUNTER + f"queries:\n  mine:\n    find: replay\n    moves: {moves}")
    assert puzzle.ask("mine", engine=engine).refusal == refusal


@pytest.mark.slow
def test_a_judges_input_is_checked(cli, write):
    rules = write("rules: sokoban\njudge:\n  read: {map: 'line[3]'}\n  until: end\n  print: route.cost")
    result = cli("judge", rules, "--engine", "native", stdin="#####\n#@$.#\n#####\n#####\n#@x.#\n#####\n")
    assert (result.returncode, result.stdout, result.stderr[:16]) == (2, "1\n", "<stdin>:5:3: 'x'")


def test_a_name_hides_a_newer_built_in_only_from_a_rulebook_that_left_it_open(write):
    assert (
        solver.loads("rules: nonogram\ngiven: {rows: [[1]], columns: [[1]]}\nlet: {run_lengths: 3}").ask("check").unique
    )
    write("queries:\n  open: {value: prod + 1}\n  called:\n    value: gcd(4, 6)", "base.yaml")
    puzzle = solver.load(write("rules: base.yaml\nlet: {prod: 5, gcd: 7}"))
    assert (puzzle.ask("open"), puzzle.ask("called")) == (6, 2)


def test_a_ragged_row_is_the_users_to_mend(write):
    path = write("rules: hashi\ngiven:\n  grid: |\n    1.1\n    ..\n    1.1\n")
    with pytest.raises(solver.PuzzleError) as raised:
        solver.load(path).ask("check")
    assert (raised.value.place.line, raised.value.mend) == (5, "give every row the same number of cells")


def test_a_rulebook_that_waits_for_its_data_is_sound(cli):
    assert cli("check", "nonogram").returncode == 0
    assert "`rows` is needed" in cli("solve", "nonogram").stderr


@pytest.mark.parametrize(
    "text",
    [
        "rules: sudoku\ngiven: {clues: ['1...', '....', '....', '....']}\n",
        "variables: {x: {in: range(3)}}\nqueries: {one: {find: solution}, x_is: {value: one.values.x}}\n",
    ],
)
def test_one_solution_of_many_is_not_recorded(text, cli, write):
    result = cli("test", path := write(text), "--update")
    recorded = path.read_text().removeprefix(text)
    assert (result.returncode, "expect" in recorded, "solved" in recorded or "x_is" in recorded) == (0, True, False)


def test_control_codes_do_not_reach_the_terminal(cli, write):
    result = cli("solve", write('title: "A\\e[2J\\a"\nqueries: {q: {value: "chr(27) + chr(155)"}}'))
    assert result.returncode == 0
    assert not set(result.stdout) & set("\x1b\x07\x9b")


def test_a_failed_write_leaves_the_old_file_and_no_other(write, monkeypatch):
    path = write("old", "page.html")

    def fill_up(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_up)
    with pytest.raises(solver.PuzzleError, match="No space left"):
        files.write(path, "new")
    with pytest.raises(FileExistsError):
        files.write(path, "new", must_be_new=True)
    assert [(each.name, each.read_text()) for each in path.parent.iterdir()] == [("page.html", "old")]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_an_export_to_a_full_disk_is_an_error(write):
    with open("/dev/full", "w") as full:
        rules = write("judge: {read: {a: int}, print: a}")
        done = subprocess.run([PUZZLE, "export", rules], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "cannot write" in done.stderr) == (2, True)


@pytest.mark.parametrize(("value", "output"), [("{**counter(a), 7: 0}", 4), ("{n or None for n in a}", 3)])
@pytest.mark.slow
def test_exports_that_the_trimmer_finds_hard(value, output, cli, write):
    write("0 5 5 2\n", "cases/1.in"), (cases := write(f"{output}\n", "cases/1.out").parent)
    rules = write(f"judge:\n  read:\n    a: int[4]\n  print: >-\n    len({value})")
    assert "1 passed" in cli("export", rules, "--cases", cases).stdout


def test_auto_goes_on_without_ortools():
    script = """
import sys
sys.modules["ortools"] = None
import solver, solver.queries.constraint_engines as engines
engines._FIRST_STEPS = 1
for _ in range(2):
    print(solver.load("sudoku").given(clues=["123.", "3...", "..4.", "...."]).ask("check").count > 0)
"""
    done = subprocess.run([sys.executable, "-W", "always", "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr.count("solved without CP-SAT")) == ("True\nTrue\n", 1)


def test_a_failed_build_is_remembered(tmp_path, monkeypatch):
    (tmp_path / "cxx.py").write_text(f"open({str(tmp_path / 'runs')!r}, 'a').write('x'); exit('error: no linker')")
    monkeypatch.setenv("PUZZLEWRIGHT_CXX", f"{sys.executable} {tmp_path / 'cxx.py'}")
    for source in "int a;", "int b;":
        with pytest.raises(Unavailable, match="no linker"):
            Build(source).load()
    assert (tmp_path / "runs").read_text() == "x"


def test_answers_are_recorded_after_a_block_that_ends_the_file(cli, write):
    assert cli("test", path := write("rules: hex-route\ngiven:\n  map: |\n    S.G"), "--update").returncode == 0
    assert "cost: 2" in path.read_text()
