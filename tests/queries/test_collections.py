"""Files of puzzles, through each command and through Python."""

import csv
import json
import os
import pickle
import pty
import subprocess
from dataclasses import replace

import pytest
import yaml

import solver
from solver.cli.batch import BatchTask, each_report, members_of
from solver.queries.instance import load
from solver.tools.suite.batches import with_files
from solver.tools.suite.jobs import Job, Settings
from tests.formats.test_formats import LINE, LOT_LINE
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import PUZZLE

HALL = "#####\n#@$.#\n#####\n"
NOOK = "  ####\n###  #\n#.$ @#\n######\n"
HUGE = "40#|" + "#38-#|" * 20 + "#-@10($-)16-#|" + "#38-#|" * 20 + "#10.28-#|40#\n"
MIXED = f"; Hall\n{HALL}\n; Odd\n{HALL.replace('$', 'O')}\n; Stuck\n#####\n#$@.#\n#####\n\n; Nook\n{NOOK}"
LINE_RULES = """
needs: {map: rows}
let: {board: square(map)}
queries: {size: {value: len(board.cells)}}
"""


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_bad_puzzle_does_not_stop_the_rest(cli, write, jobs):
    done = cli("solve", "sokoban", write(MIXED, "a.xsb").name, "--json", "--jobs", jobs)
    found = json.loads(done.stdout)["puzzles"]
    assert done.returncode == 2
    assert [(each["number"], each["title"], each["line"], each["status"]) for each in found] == [
        (1, "Hall", 2, 0),
        (2, "Odd", 7, 2),
        (3, "Stuck", 12, 0),
        (4, "Nook", 17, 0),
    ]
    assert [each["answers"].get("route", {}).get("cost") for each in found] == [1, None, None, 2]
    assert found[1]["error"].startswith("a.xsb:8:3: 'O'") and found[1]["error"] in done.stderr


def test_each_puzzle_gets_a_line(cli, write):
    write(MIXED, "a.xsb")
    first, odd, stuck, nook, tally = cli("solve", "sokoban", "a.xsb").stdout.splitlines()
    assert (first, odd) == ("puzzle 1: Hall  route: cost 1, lurd R", "puzzle 2: Odd  REFUSED")
    assert (stuck, nook) == ("puzzle 3: Stuck  route: no solution", "puzzle 4: Nook  route: cost 2, lurd lL")
    assert tally == "4 puzzles: 3 answered, 1 refused"
    for drawn in (["--full"], ["--pick", 4]):
        assert "at the end:" in cli("solve", "sokoban", "a.xsb", *drawn).stdout
    assert cli("analyze", "sokoban", "a.xsb").stdout.splitlines()[1].split()[:2] == ["a.xsb:2", "1"]


def test_a_solution_is_printed_once(cli, write):
    grid = solver.load("sudoku").given(clues=LINE).ask("solved")
    rows = "/".join("".join(map(str, row)) for row in grid)
    line = cli("solve", "sudoku", write(f"{LINE}\n{LINE}\n", "a.sdm")).stdout.splitlines()[0]
    assert line == f"puzzle 1  check: count 1, unique true, complete true; solved: {rows}"
    write("{rules: sudoku, queries: {one: {find: solution}}}", "own.yaml")
    assert f"one: found, digit {rows}\n" in cli("solve", "own.yaml", "a.sdm", "one").stdout


@pytest.mark.parametrize("jobs", [1, 2])
def test_csv_has_a_row_for_each_puzzle(cli, write, jobs):
    write(MIXED.replace("Hall", '=Hall, "east"'), "a.xsb")
    done = cli("solve", "sokoban", "a.xsb", "--csv", "--jobs", jobs)
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert done.returncode == 2 and rows[0]["title"] == """'=Hall, "east\"""" and "'O'" in rows[1]["error"]
    assert [(row["route.found"], row["route.cost"], row["route.lurd"], row["status"]) for row in rows] == [
        ("true", "1", "R", "0"),
        ("", "", "", "2"),
        ("false", "", "", "0"),
        ("true", "2", "lL", "0"),
    ]


def test_csv_of_one_puzzle(cli, write):
    queries = "{n: {value: -3}, pairs: {value: [[1, 2], [3, 4]]}, wide: {value: [[1, 2, 30], [4, 5, 6]]}}"
    done = cli("solve", write(f"title: T\nqueries: {queries}"), "--csv")
    assert done.stdout.splitlines()[1] == '1,T,1,-3,"[[1, 2], [3, 4]]",1 2 30/4 5 6,0,'


def test_the_limit_is_for_each_puzzle(cli, write):
    done = cli("solve", "sokoban", write(f"{HUGE}\n{HALL}", "a.sok"), "--time-limit", 1, "--engine", "networkx")
    assert done.returncode == 3
    assert "route: cost 1" in done.stdout and "2 puzzles: 1 answered, 1 stopped" in done.stdout


def die_at_the_second(puzzle, member, report):
    if member.number == 2:
        os._exit(9)


def test_a_dead_worker_costs_only_its_puzzle(write):
    rules = load("sokoban")
    members = members_of(rules, str(write((HALL + "\n") * 70, "a.xsb")), None)
    reports = each_report(BatchTask("sokoban", (), die_at_the_second, None, None), rules, members, 2)
    assert [(member.number, report.status) for member, report in reports if report.status] == [(2, 3)]


def test_a_puzzle_travels_to_a_worker_that_has_no_files(write):
    rules, path = write("rules: sokoban"), write(MIXED, "a.xsb")
    jobs = [Job("a.xsb", path, rules=rules, member=each) for each in members_of(load(rules), str(path), None)]
    batch = pickle.loads(pickle.dumps(with_files(jobs, Settings())))
    rules.unlink(), path.unlink()
    batch.jobs = [replace(job, run="elsewhere") for job in batch.jobs]  # so the rules are not those loaded here
    assert [result.outcome for [result] in batch.run()] == ["passed", "bad input", "failed", "passed"]


def test_a_terminal_gets_a_progress_bar(write):
    ours, theirs = pty.openpty()
    command = [PUZZLE, "solve", "sokoban", write(f"{HALL}\n{NOOK}", "a.xsb"), "--json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    assert b"puzzles" in os.read(ours, 4096)
    assert len(json.loads(done.stdout)["puzzles"]) == 2
    os.close(ours), os.close(theirs)


def test_a_query_is_never_taken_for_a_file(cli, write):
    write(NOOK, "route")
    assert "cost 1" in cli("solve", "sokoban", "route", "--set", "map=#@$.#").stdout
    assert "cost 2" in cli("solve", "sokoban", "./route", "route").stdout
    assert "cost 1" in cli("solve", "sokoban", "-", stdin=HALL).stdout
    assert "no query `rout`" in cli("solve", "sokoban", "rout").stderr
    assert "cannot read lost.xsb" in cli("solve", "sokoban", "lost.xsb").stderr


def test_the_other_commands_pick_one(cli, write, tmp_path):
    write(MIXED, "a.xsb")
    assert "--pick" in cli("show", "sokoban", "a.xsb", "-o", "a.svg").stderr
    assert cli("show", "sokoban", "a.xsb", "--pick", "nook", "-o", "a.svg").returncode == 0
    assert "Nook" in (tmp_path / "a.svg").read_text("utf-8")
    assert "# lurd: lL" in cli("play", "sokoban", "a.xsb", "--pick", 4, stdin="w\nW\n").stdout
    assert "'O'" in cli("play", "sokoban", "a.xsb", "--pick", 2).stderr
    assert "3 states" in cli("graph", "sokoban", "a.xsb", "--pick", 1, "-o", "a.dot").stdout
    analyzed = json.loads(cli("analyze", "sokoban", "a.xsb", "--json").stdout)["puzzles"]
    assert [each.get("cost") for each in analyzed] == [1, None, None, 2]
    assert "has 4 puzzles" in cli("solve", "sokoban", "a.xsb", "--pick", 5).stderr


def outcomes(done):
    return [each["outcome"] for each in json.loads(done.stdout)["tests"]]


def test_a_collection_is_a_suite(cli, write):
    write(MIXED, "a.xsb")
    assert outcomes(cli("test", "sokoban", "a.xsb", "--json")) == ["passed", "bad input", "failed", "passed"]
    assert outcomes(cli("test", "sokoban", "a.xsb", "--json", "--pick", "Stuck")) == ["failed"]
    assert "puzzle import" in cli("test", "sokoban", "a.xsb", "--update").stderr


@pytest.mark.parametrize(
    ("rules", "right", "wrong", "why"),
    [
        ("rush-hour", f"02 {LOT_LINE} 9", f"03 {LOT_LINE} 9", "expected 3, got 2"),
        ("sudoku", f"{'.' * 81}:7", f"{'.' * 81}:1", "unique"),
        ("sudoku", f"{LINE}:1", f"{LINE}:0", "count"),
        ("sokoban", f"{NOOK}Solution\nudl\nL", f"{NOOK}Solution: l", "does not reach the goal"),
        ("sokoban", f"{NOOK}Solution: 2l", f"{NOOK}Solution\nludlll", "move 5, 'l', cannot be made: `walk` needs"),
        ("sokoban", NOOK, f"{NOOK}Solution\nududududxlL", "'x'"),
    ],
)
def test_what_a_file_records_is_checked(cli, write, rules, right, wrong, why):
    path = write(f"{right}\n\n{wrong}\n", "a.txt")
    assert outcomes(cli("test", rules, path, "--json")) == ["passed", "failed"]
    done = cli("solve", rules, path)
    assert done.returncode == 1 and why in done.stderr


def test_import_makes_a_suite_and_overwrites_nothing(cli, write, tmp_path):
    title = "a: [b] #c ' \"\x1b"
    write(f"{MIXED}Title: {title}\nSolution\nlL\n", "a.sok")
    assert cli("import", "sokoban", "a.sok", "-o", "new/suite").returncode == 2
    files = {path.name: path.read_text("utf-8") for path in (tmp_path / "new/suite").iterdir()}
    assert sorted(files) == ["a-1.yaml", "a-3.yaml", "a-4.yaml"]
    last = yaml.safe_load(files["a-4.yaml"])
    assert (last["title"], last["given"]["map"], last["expect"]["route"]) == (title, NOOK, {"cost": 2})
    assert outcomes(cli("test", "new/suite", "--json")) == ["passed"] * 4
    write("mine", "new/suite/a-1.yaml")
    assert "already there" in cli("import", "sokoban", "a.sok", "-o", "new/suite").stderr
    assert (tmp_path / "new/suite/a-1.yaml").read_text() == "mine"


def test_import_keeps_the_other_data(cli, write):
    write(" S #\n# G\n", "h.txt"), write("zzq\n", "words.txt"), write("Z..\n", "c.txt")
    write(LINE_RULES, "own/size.yaml"), write("ab\ncd\n\nabc\n", "g.txt")
    for arguments in (
        ["hex-route", "h.txt"],
        ["crossword", "c.txt", "--set", "words=words.txt"],
        ["own/size.yaml", "g.txt"],
    ):
        assert cli("import", *arguments, "-o", "out").returncode == 0
    assert solver.load("out/h-1.yaml").ask("route").cost == 1
    assert solver.load("out/c-1.yaml").ask("fill").found
    assert [solver.load(f"out/g-{n}.yaml").ask("size") for n in (1, 2)] == [4, 3]


def test_python_reads_grids_for_any_rulebook(write):
    first, ragged, last = solver.loads(LINE_RULES).read(write("; Two\nab\n \n\nab\nc\n\n abc\r\n", "g.txt"))
    assert [(each.title, each.ask("size")) for each in (first, last)] == [("Two", 2), ("", 4)]
    with pytest.raises(solver.PuzzleError, match=r"g\.txt:6:1: the rows are ragged"):
        ragged.ask("size")
    with pytest.raises(solver.PuzzleError, match="`a` or `b`"):
        solver.loads("needs: {a: rows, b: rows}").read("g.txt")


def test_set_reads_a_file(cli, write):
    write(NOOK, "room"), write(MIXED, "all.xsb"), write("zzq\n\nqzz\n", "more.txt"), write("{.: 5}", "effort.yaml")
    assert "cost 2" in cli("solve", "sokoban", "--set", "map=room").stdout
    assert "this file has 4" in cli("solve", "sokoban", "--set", "map=all.xsb").stderr
    assert "did you mean `more.txt`" in cli("solve", "sokoban", "--set", "map=mor.txt").stderr
    assert "cost 6" in cli("solve", "hex-route", "--set", "map=S.G", "--set", "effort=effort.yaml").stdout
    write("needs: {items: list, name: text}\nqueries: \n  q:\n    value: items + (name,)")
    assert "[zzq, qzz, room]" in cli("solve", "puzzle.yaml", "--set", "items=more.txt", "--set", "name=room").stdout


@pytest.mark.parametrize("engine", ["networkx", "native"])
def test_a_judge_reads_groups(cli, write, engine):
    write("judge:\n  first: {n: int}\n  read: {rows: group}\n  until: end\n  print: ('/'.join(rows))")
    assert cli("judge", "puzzle.yaml", "--engine", engine, stdin="2\n a \nb\n \n\nc d").stdout == " a/b\nc d\n"
    write("judge:\n  read: {top: group, parts: groups}\n  print: ([len(top), *[len(each) for each in parts]])")
    assert cli("judge", "puzzle.yaml", "--engine", engine, stdin="a\nb\n\nc\n\nd\ne\nf\n\n").stdout == "2\n1\n3\n"


def test_a_judge_and_an_expectation_read_lurd(cli, write):
    rules = "rules: sokoban\ngiven: {map: '#@ $.#'}\n"
    write(rules + "queries: {q: {find: replay, moves: m}}\njudge: {read: {m: word}, until: end, print: q.solved}")
    assert cli("judge", "puzzle.yaml", "--engine", "native", stdin="2r r").stdout == "True\nFalse\n"
    statuses = [cli("solve", write(rules + f"expect: {{route: {{moves: {m}}}}}")).returncode for m in ("rR", "rlrR")]
    assert statuses == [0, 1]
