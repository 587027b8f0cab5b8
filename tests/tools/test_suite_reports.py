"""What `puzzle test` says has changed, and which tests it runs again."""

import csv
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from xml.etree import ElementTree

import pytest

from solver.tools.suite import executors, file_tests, history
from solver.views.text.plain_grids import side_by_side
from tests.support.in_process import quick_cli  # noqa: F401

RULES = """
needs: {top: int}
let: {step: 1}
state: {n: 0}
moves:
  up: {if: n < 999, then: {n: n + step}}
goal: n == top
queries:
  route: {find: shortest}
  twice: {value: 2 * top}
"""
LEVEL = "rules: rules.yaml\ngiven: {top: %d}\nexpect: {route: {cost: %d}, twice: %d}\n"
PAIR = "variables: {x: {in: range(9)}}\nconstraints: {low: 0 < x < %d}\nqueries:\n  s: {find: solutions}\n"
WORDS = "needs: {word: text}\nlet: {known: lexicon('words.txt')}\nqueries:\n  is_word: {value: word in known}\n"


@pytest.fixture(autouse=True)
def _alone_and_in_one_process(tmp_path, monkeypatch):
    @contextmanager
    def one_thread(_):
        with ThreadPoolExecutor(1) as pool:
            yield executors.Workers(pool, lambda: 1, share_disk=True)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PUZZLEWRIGHT_CACHE", str(tmp_path / ".cache"))
    monkeypatch.setattr(executors, "processes", one_thread)


@pytest.fixture
def levels(write):
    write(RULES, "rules.yaml")
    for top in (3, 4, 18):
        write(LEVEL % (top, top, 2 * top), f"{top}.yaml")


@pytest.fixture
def ran(cli):
    """The ids of the tests that a run reports, skipped ones aside."""

    def run(*arguments):
        tests = json.loads(cli("test", *arguments, "--json").stdout)["tests"]
        return [f"{each['file']}::{each['name']}" for each in tests if each["outcome"] != "skipped"]

    return run


def test_a_line_for_each_puzzle_and_a_summary_by_rulebook(cli, write, levels):
    write(RULES.replace("step: 1", "step: 2"), "rules.yaml")
    write("rules: hex-route\ngiven: {map: S.f.G}\nexpect: {route: {cost: 4}}\n", "hex.yaml")
    write(PAIR % 2 + "expect: {s: {count: 1}}", "own.yaml")
    lines = cli("test", ".").stdout.splitlines()
    assert lines[:4] == [
        "FAILED 18.yaml::route  18 to 9 moves",
        "FAILED 3.yaml::route  lost its solution",
        "FAILED 4.yaml::route  4 to 2 moves",
        "FAILED hex.yaml::route  cost 4 to 5",
    ]
    assert [line.split("  ")[0] for line in lines[-4:-1]] == ["(own rules)", "hex-route", "rules.yaml"]
    assert "3 passed, 3 failed" in lines[-2] and lines[-1].startswith("4 passed, 4 failed, 1 skipped in")
    assert "4.yaml:3:24: route.cost: expected 4, got 2" in cli("test", "4.yaml", "-v").stdout


@pytest.mark.parametrize(
    ("top", "expected", "line"),
    [
        (3, "{s: {unique: true}}", "::s  no longer unique"),
        (3, "{s: {count: 1}, n: 1}", "  no longer unique"),
        (1, "{s: {count: 1}, n: 1}", "  lost its solution"),
        (2, "{s: {count: 0}}", "::s  now has a solution"),
        (2, "{s: {count: 2, unique: false}}", "::s  now unique"),
        (6, "{s: {count: 3}}", "::s  3 to 5 solutions"),
        (1, "{other: 1}", "::other  puzzle.yaml:7:17: other: expected 1, got 7"),
        (3, "{other: 1}", "::other  puzzle.yaml:7:17: other: expected 1, got 9"),
    ],
)
def test_the_words_for_a_change(cli, write, top, expected, line):
    write(PAIR % top + f"  n: {{value: s.count}}\n  other: {{value: s.count + 7}}\nexpect: {expected}")
    assert cli("test", ".").stdout.splitlines()[0] == f"FAILED puzzle.yaml{line}"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("[[1, 2, 3], [4, 5, 6]]", "[[1, 2, 3], [4, 0, 6]]"),
        ("(['123', '456'])", "['123', '406']"),
        ("square(['123', '456'])", "[123, 406]"),
        ("square(['123', '456'])", '"123\\n406\\n"'),
    ],
)
def test_grids_are_shown_side_by_side(cli, write, value, expected):
    write(f"queries:\n  g:\n    value: {value}\nexpect:\n  g: {expected}\n")
    assert cli("test", ".", "--junit", "out.xml").stdout.splitlines()[:4] == [
        "FAILED puzzle.yaml::g  g differs in 1 cell",
        "  expected      got           differences",
        "  123           123           ...",
        "  406           456           .x.",
    ]
    assert "406           456" in ElementTree.parse("out.xml").find(".//failure").text


def test_a_judges_grid_is_shown_side_by_side(cli, write):
    write("judge:\n  read: {n: int}\n  print: (['Case 1:', 'abc', 'def', 'ghi'])\n")
    write("1\n", "1.in")
    write("Case 1:\nabc\ndXf\nghi\n", "1.out")
    assert "  abc           abc           ...\n  dXf           def           .x.\n" in cli("test", ".").stdout


def test_a_large_grid_is_shown_around_its_first_difference():
    old = ["." * 500] * 500
    lines = side_by_side(old, [*old[:400], "." * 499 + "\x1b", *old[401:]]).splitlines()
    assert len(lines) == 32 and lines[-1] == "rows 386 to 415 of 500, columns 465 to 500 of 500"
    assert "\x1b" not in "".join(lines) and lines[16].endswith("x")


@pytest.mark.parametrize(
    ("old", "new", "said", "repeats"),
    [
        ("n + step", "n + stp", "unknown name `stp`", 3),
        ("n + step", "n // (top - top)", "by zero", 2),
        ("route:", "way:", "there is no such query", 2),
    ],
)
def test_one_mistake_in_a_rulebook_is_printed_once(cli, write, levels, old, new, said, repeats):
    write(RULES.replace(old, new), "rules.yaml")
    done = cli("test", ".")
    assert (done.returncode, done.stderr.count(said)) == (2, 1)
    assert f"BAD INPUT {repeats} more with the same fault as 18.yaml" in done.stderr
    assert cli("test", ".", "-v").stderr.count(said) == repeats + 1


def test_unlike_mistakes_are_all_printed(cli, write):
    write("queries: {a: {value: 1 // 0}, b: {value: 2 // 0}}\nexpect: {a: 1, b: 1}", "one.yaml")
    write("queries: {a: {value: 1 // 0}}\nexpect: {a: 1}", "other.yaml")
    complaints = cli("test", ".").stderr
    assert all(each in complaints for each in ("one.yaml:1:2", "one.yaml:1:4", "other.yaml:1:2"))


def test_every_printed_id_can_be_given_back(cli, write, levels, ran):
    write("judge:\n  read: {a: int}\n  print: a\n", "j/echo.yaml")
    write("1\n", "j/1.in")
    write("1\n", "j/1.out")
    write(LEVEL % (1, 1, 2), "odd::name.yaml" if os.name == "posix" else "odd.yaml")
    for each in ran("."):
        assert ran(each) == [each]
    assert ran("3.yaml::twice", "4.yaml::route", "3.yaml::route") == ["3.yaml::route", "3.yaml::twice", "4.yaml::route"]
    assert ran("3.yaml::twice", "3.yaml") == ran("3.yaml", "3.yaml::twice") == ran("3.yaml")
    write("; A::1\n#@$.#\n\n; B\n#@$.#\n", "a.xsb")
    for each in ran("sokoban", "a.xsb"):
        assert ran("sokoban", each) == [each]
        assert "name its rulebook first" in cli("test", each).stderr
    for wrong, said in (("3.yaml::rout", "did you mean `route`"), ("j/1.in::x", "case of `echo`"), ("j::x", "folder")):
        done = cli("test", wrong)
        assert done.returncode == 2 and said in done.stderr


def test_last_failed(cli, write, levels, ran, tmp_path):
    write(LEVEL % (3, 9, 6), "3.yaml")
    write("a: [", "4.yaml")
    assert len(ran(".", "--last-failed")) == 5
    assert ran("18.yaml") and ran("3.yaml::twice")  # other runs forget nothing
    assert ran(".", "--last-failed", "--plain") == ["3.yaml::route", "3.yaml::twice", "4.yaml::"]
    write(LEVEL % (4, 4, 8), "4.yaml")
    assert len(ran(".", "--last-failed")) == 4
    (tmp_path / "3.yaml").rename(tmp_path / "three.yaml")
    assert ran(".", "--last-failed") == ["three.yaml::route", "three.yaml::twice"]
    assert "1 updated" in cli("test", ".", "--last-failed", "--update").stdout
    assert len(ran(".", "--last-failed")) == 2
    done = cli("test", ".", "--last-failed")
    assert done.returncode == 0 and "0 passed, 4 left out as unchanged" in done.stdout
    write(RULES.replace("step: 1", "step: 2"), "rules.yaml")
    assert cli("test", ".", "--last-failed").returncode == 1


@pytest.mark.parametrize("before", ["", "#@$.#\n\n" * 3, "#@$.#\n\n; Renamed\n"])
def test_last_failed_finds_a_puzzle_that_has_moved_in_its_file(cli, write, before):
    write("#@$.#\n\n#@.$#\n", "a.xsb")
    assert cli("test", "sokoban", "a.xsb").returncode == 1
    write(before + "#@.$#\n", "a.xsb")
    assert cli("test", "sokoban", "a.xsb", "--last-failed").returncode == 1


def test_a_file_of_puzzles_needs_its_rulebook_first(cli, write, levels):
    write("; Easy\nS.G\n", "pack.txt")
    for arguments in (["pack.txt"], ["pack.txt", "rules.yaml"]):
        done = cli("test", *arguments)
        assert done.returncode == 2 and "`puzzle test RULEBOOK pack.txt`" in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="it makes a link")
def test_a_dangling_link_is_named_as_one(cli, tmp_path):
    (tmp_path / "link.yaml").symlink_to("gone.yaml")
    assert "it is a link to gone.yaml" in cli("test", ".").stderr


def test_data_under_the_wrong_name_is_told_what_is_needed(cli, write):
    assert "still need `top`" in cli("check", write(RULES + "given: {height: 3}")).stderr


def test_a_rulebook_that_is_built_on_may_give_some_of_the_data(cli, write):
    write(RULES.replace("{top: int}", "{top: int, step: int}").replace("let: {step: 1}", ""), "base.yaml")
    shared = write("rules: base.yaml\ngiven: {step: 1}\n", "rules.yaml")
    level = write("rules: ../rules.yaml\ngiven: {top: 3}\n", "levels/3.yaml")
    assert cli("test", ".", "--update").returncode == cli("check", ".").returncode == 0
    assert "cost: 3" in level.read_text() and "expect" not in shared.read_text()
    write(shared.read_text(), "forgetful.yaml")
    assert cli("test", ".", "--update").returncode == cli("check", ".").returncode == 2


@pytest.mark.parametrize(
    ("query", "old", "new"),
    [
        ("{find: shortest}", "{found: false}", "{found: true, cost: 3}"),
        ("{find: all_shortest}", "{count: 0}", "{count: 1, cost: 3}"),
        ("{find: shortest, for: 'i in [1]'}", "[{found: false}]", "[{found: true, cost: 3}]"),
    ],
)
def test_a_repaired_puzzle_gains_its_cost(cli, write, query, old, new):
    level = write(RULES.replace("{find: shortest}", query) + f"given: {{top: 3}}\nexpect:\n  route: {old}\n")
    assert cli("test", level, "--update").returncode == 0
    assert f"route: {new}" in level.read_text()


def test_tests_with_no_baseline_are_counted(cli, write, levels, tmp_path):
    write(cli("test", ".", "--json").stdout, "old.json")
    assert not cli("test", ".", "--baseline", "old.json").stderr
    (tmp_path / "3.yaml").rename(tmp_path / "three.yaml")
    assert "no baseline for 2 tests: three.yaml::route" in cli("test", ".", "--baseline", "old.json").stderr


def test_several_puzzle_files_give_one_table(cli, write, levels):
    write("queries: {other: {value: 7}}", "own.yaml")
    write("a: [", "bad.yaml")
    done = cli("solve", "3.yaml", "bad.yaml", "own.yaml", "4.yaml", "--csv")
    rows = [
        (row["title"], row["route.cost"], row["other"], row["status"])
        for row in csv.DictReader(done.stdout.splitlines())
    ]
    assert rows == [
        ("3.yaml", "3", "", "0"),
        ("bad.yaml", "", "", "2"),
        ("own.yaml", "", "7", "0"),
        ("4.yaml", "4", "", "0"),
    ]
    assert done.returncode == 2 and "use `--csv`" in cli("solve", "3.yaml", "4.yaml", "18.yaml").stderr


def rewrite_unnoticed(path, old, new):
    """Changes a file, and leaves its size and its time as they were."""
    before = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_changed_runs_what_a_file_can_affect(cli, write, levels, ran, tmp_path):
    words = write("cat\ndog\n", "words.txt")
    write(WORDS, "words.yaml")
    for word in ("CAT", "DOG"):
        write(f"rules: words.yaml\ngiven: {{word: {word}}}\nexpect: {{is_word: true}}", f"{word}.yaml")
    write("judge:\n  read: {a: int}\n  print: a\n", "j/echo.yaml")
    write("1\n", "j/1.in")
    answer = write("1\n", "j/1.out")
    assert len(ran(".", "--changed")) == 9
    (tmp_path / "3.yaml").touch()
    done = cli("test", ".", "--changed")
    assert done.returncode == 0 and "0 passed, 8 left out as unchanged" in done.stdout
    rewrite_unnoticed(words, "dog", "dig")
    assert ran(".", "--changed") == ["CAT.yaml::is_word", "DOG.yaml::is_word"]
    assert ran(".", "--changed") == ["DOG.yaml::is_word"]  # it failed
    rewrite_unnoticed(words, "dig", "dog")
    rewrite_unnoticed(tmp_path / "rules.yaml", "999", "998")
    assert len(ran(".", "--changed")) == 8
    answer.rename(answer.with_suffix(".ans"))
    assert ran(".", "--changed") == ["j/1.in::echo"]
    words.unlink()
    assert cli("test", ".", "--changed").returncode == 2


def test_changed_trusts_only_a_whole_pass_under_the_same_conditions(cli, write, levels, ran, monkeypatch):
    ran(".", "-k", "route")
    ran("3.yaml::twice")
    assert len(ran(".", "--changed")) == 6
    assert len(ran(".", "--changed", "--engine", "networkx")) == 6
    monkeypatch.setattr(history, "_program_version", lambda: "the next release")
    assert len(ran(".", "--changed", "--engine", "networkx")) == 6
    write(LEVEL % (3, 9, 6), "3.yaml")
    assert cli("test", "3.yaml", "--update").returncode == 0
    write(LEVEL % (3, 9, 6), "3.yaml")
    assert "1 updated" in cli("test", "3.yaml", "--update", "--changed").stdout


def test_changed_sees_an_edit_that_was_made_during_the_run(write, levels, ran, monkeypatch):
    run = file_tests.Tests.run

    def run_then_edit(self, result):
        run(self, result)
        write(RULES.replace("step: 1", "step: 2"), "rules.yaml")

    with monkeypatch.context() as patch:
        patch.setattr(file_tests.Tests, "run", run_then_edit)
        ran("3.yaml")
    assert ran("3.yaml", "--changed") == ["3.yaml::route", "3.yaml::twice"]


def test_changed_with_a_file_of_puzzles(write, ran):
    write("rules: sokoban\n", "mine.yaml")
    write("#@$.#\n\n#@$ .#\n", "a.xsb")
    assert [len(ran("mine.yaml", "a.xsb", "--changed")) for _ in range(2)] == [2, 0]
    write("#@$.#\n\n#@ $.#\n", "a.xsb")
    assert [len(ran("mine.yaml", "a.xsb", "--changed")) for _ in range(2)] == [2, 0]
    write("rules: sokoban\ntitle: Mine\n", "mine.yaml")
    assert len(ran("mine.yaml", "a.xsb", "--changed")) == 2


def test_rules_that_visit_more_states_fail_against_a_baseline(cli, write, levels):
    write(saved := cli("test", ".", "--json").stdout, "old.json")
    assert json.loads(saved)["tests"][0]["visited"] == {"states": 19}
    assert cli("test", ".", "--baseline", "old.json").returncode == 0
    wasteful = RULES.replace("{n: 0}", "{n: 0, a: 0}").replace("goal:", "  idle: {then: {a: a + 1}}\ngoal:")
    write(wasteful, "rules.yaml")
    done = cli("test", ".", "--plain", "--baseline", "old.json", "--durations", 1)
    assert done.returncode == 1 and done.stdout.startswith("FAILED 18.yaml::route  slower: 19 to ")
    assert "5 passed, 1 failed" in done.stdout and done.stdout.split("the slowest tests:\n")[1].count("::") == 1
    assert cli("test", ".", "--plain", "--baseline", "old.json", "--max-slowdown", 50).returncode == 0


@pytest.mark.parametrize(("slow_runs", "status"), [(1, 0), (2, 1)])
def test_a_test_that_takes_longer_is_timed_again(cli, write, levels, monkeypatch, slow_runs, status):
    report = {"tests": [{"file": "3.yaml", "name": "twice", "outcome": "passed", "seconds": 0.001}]}
    write(json.dumps(report), "old.json")
    delays = [0.3] * slow_runs + [0]
    monkeypatch.setattr(file_tests.Tests, "run", lambda *_: time.sleep(delays.pop(0)))
    assert cli("test", "3.yaml::twice", "--baseline", "old.json").returncode == status


def test_a_test_that_now_makes_a_shared_search_is_not_slower(cli, write):
    write(RULES.replace("2 * top", "2 * route.cost"), "rules.yaml")
    write(LEVEL % (500, 500, 1000), "a.yaml")
    write(cli("test", ".", "--json").stdout, "old.json")
    assert cli("test", "a.yaml::twice", "--baseline", "old.json").returncode == 0


@pytest.mark.parametrize(
    ("report", "said"),
    [
        ("", "not a report"),
        ("[1]", "not a report"),
        ('{"tests": [{}]}', "not a report"),
        ('{"tests": []}', "holds no test"),
    ],
)
def test_a_baseline_that_cannot_serve_is_refused(cli, write, levels, report, said):
    done = cli("test", ".", "--baseline", write(report, "old.json"))
    assert done.returncode == 2 and said in done.stderr


def test_files_on_one_rulebook_each_get_the_warnings_of_their_own_data(cli, write):
    write("needs: {marks: list}\nqueries:\n  has: {value: 1 in marks}\n", "rules.yaml")
    for name, marks in (("a", "[1, 2]"), ("b", "[x, y]"), ("c", "[3, 4]")):
        write(f"rules: rules.yaml\ngiven: {{marks: {marks}}}\n", f"{name}.yaml")
    assert ["never holds" in cli("check", f"{name}.yaml").stderr for name in "abbc"] == [False, True, True, False]
