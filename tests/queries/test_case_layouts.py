"""Cases as oj, Kattis and people lay them out: all that are present must run."""

import pytest

from solver.tools.suite.discovery import find_jobs
from tests.support.in_process import quick_cli  # noqa: F401

SUM = "judge:\n  read: {a: int, b: int}\n  print: a + b\n"


@pytest.fixture(autouse=True)
def _in_the_test_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def package(write):
    write(SUM, "sum.yaml"), write("name: Sum\n", "problem.yaml")
    write("", "data/testdata.yaml"), write("on_reject: break\n", "data/secret/test_group.yaml")
    write("1 2", "data/sample/1.in"), write("3", "data/sample/1.ans")
    write("2 2", "data/secret/1.IN"), write("4", "data/secret/1.ANS"), write("small", "data/secret/1.desc")
    write("9 9", "data/secret/large/1.in"), write("19", "data/secret/large/1.ans")


def test_judge_runs_cases_at_every_depth_by_their_paths(cli, package, write):
    write("5", "data/lost.ans")
    done = cli("judge", "sum.yaml", "--cases", "data")
    assert [line.rpartition(" (")[0] or line for line in done.stdout.splitlines()] == [
        "sample/1: ok",
        "secret/1: ok",
        "secret/large/1: wrong answer: line 1: expected '19', got '18'",
        "2 passed, 1 failed",
    ]
    assert (done.returncode, "lost.ans has no .in file" in done.stderr) == (1, True)


@pytest.mark.parametrize("path", [".", "sum.yaml", "data"])
def test_a_kattis_package_is_a_suite(cli, package, path):
    done = cli("test", path)
    assert (done.returncode, done.stderr, "2 passed, 1 failed in" in done.stdout) == (1, "", True)


def test_a_puzzle_is_not_lost_for_having_the_name_of_metadata(cli, package, write):
    write("queries: {a: {value: 1}}\nexpect: {a: 1}\n", "problem.yaml")
    assert cli("check", ".").stdout.split() == ["problem.yaml:", "ok", "sum.yaml:", "ok"]
    assert "3 passed" in cli("test", ".").stdout


@pytest.mark.parametrize(
    ("rulebook", "case", "owner"),
    [
        ("a/main.yaml", "a/test/sample-1", "main"),
        ("aoj-1290/main.yaml", "aoj-1290/test/sample-1", "main"),
        ("main.yaml", "tests/main/deep/1", "main"),
        ("data.yaml", "data/1", "data"),
        ("main.yaml", "tests/cases/aoj-1290/1", "aoj-1290"),
    ],
)
def test_whose_case_it_is(write, rulebook, case, owner):
    write(SUM, rulebook), write("1 2", f"{case}.in"), write("3", f"{case}.out")
    assert [job.name for job in find_jobs([f"{case}.in"])] == [owner]
    assert [job.name for job in find_jobs([rulebook]) if job.judge] == [owner] * (owner != "aoj-1290")


def test_cases_in_a_folder_of_another_name_are_not_passed_over(cli, write):
    write(SUM, "a/main.yaml"), write("1 2", "a/inputs/1.in"), write("4", "a/inputs/1.out")
    write("queries: {a: {value: 1}}\nexpect: {a: 1}\n", "fine.yaml")
    done = cli("test", "a/main.yaml", "fine.yaml")
    assert (done.returncode, "a/inputs/1.in: no judge rulebook" in done.stderr) == (2, True)
