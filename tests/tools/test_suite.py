"""`puzzle test`: finding tests, their outcomes, cross-checks and reports."""

import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from solver import PuzzleError
from solver.cli import puzzle as program
from solver.queries.kinds import plays, shortest
from solver.tools.suite.discovery import find_jobs
from solver.tools.suite.job_tests import run_job
from solver.tools.suite.jobs import Settings
from solver.tools.suite.keywords import chooser

RIGHT = "queries:\n  a: {value: 1}\nexpect:\n  a: 1\n"
WRONG = "queries:\n  a: {value: 2}\nexpect:\n  a: 1  # once true\n"
COUNTER = "state: {n: 0}\nmoves:\n  up:\n    for: by in [1, 2]\n    then: {n: n + by}\ngoal: n == 3\n"
ENDLESS = COUNTER + "queries:\n  all: {find: reachable}\n  a: {value: 1}\nexpect:\n  all: {count: 1}\n  a: 1\n"
SUM = "judge:\n  read: {a: int, b: int}\n  until: end\n  print: a + b\n"


def run(*paths, **options):
    return [result for job in find_jobs(map(str, paths)) for result in run_job(job, Settings(**options))]


def outcomes(*paths, **options):
    return {result.id: result.outcome for result in run(*paths, **options)}


@pytest.fixture(autouse=True)
def _in_the_test_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_each_outcome_is_told_apart_and_none_hides_another(cli, write, tmp_path):
    files = {"1": "queries: [", "2": ENDLESS, "3": WRONG, "4": RIGHT, "5": "let: {x: 1}\n"}
    for name, text in files.items():
        write(text, f"s/{name}.yaml")
    options = "--time-limit", 0.5, "--engine", "networkx", "--jobs", 2, "--json", "--junit", "out/report.xml"
    done = cli("test", "s", *options)
    report = json.loads(done.stdout)
    assert done.returncode == 2
    assert [test["outcome"] for test in report["tests"]] == [
        "bad input",
        "stopped",
        "passed",
        "failed",
        "passed",
        "skipped",
    ]
    assert report["tests"][3]["differences"] == [
        {"file": "s/3.yaml", "line": 4, "where": "a", "expected": 1, "actual": 2}
    ]
    assert (report["counts"]["passed"], report["complete"]) == (2, True)
    assert "BAD INPUT s/1.yaml\n  s/1.yaml:" in done.stderr
    junit = ElementTree.parse(tmp_path / "out/report.xml").getroot()
    assert [junit.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["6", "1", "2", "1"]
    assert [each.get("type") for each in junit.iter("error")] == ["bad input", "stopped"]
    assert cli("test", "s/2.yaml", "s/3.yaml", *options).returncode == 3


def test_a_wrong_expectation_fails_and_update_mends_it(cli, write, tmp_path):
    path = write(WRONG)
    done = cli("test", ".", "--junit", "report.xml")
    assert done.returncode == 1
    assert "puzzle.yaml:4:6: a: expected 1, got 2" in done.stdout
    assert "expected 1, got 2" in ElementTree.parse(tmp_path / "report.xml").find(".//failure").text
    assert cli("test", ".", "--update").returncode == 0
    assert path.read_text() == WRONG.replace("a: 1", "a: 2")


def test_junit_is_well_formed_whatever_the_text(cli, write, tmp_path):
    write("queries:\n  a:\n    value: ('<&]]>')\nexpect:\n  a: \"\\0\\e\\uffff\"\n", 'a\x01<"\udcff.yaml')
    assert cli("test", ".", "--junit", "report.xml").returncode == 1
    assert "<&]]>" in ElementTree.parse(tmp_path / "report.xml").find(".//failure").text


def test_fail_fast_says_what_it_left(cli, write):
    for name, text in zip("abcd", (RIGHT, WRONG, WRONG, RIGHT), strict=True):
        write(text, f"{name}.yaml")
    done = cli("test", ".", "--fail-fast")
    assert done.returncode == 1
    assert "1 passed, 1 failed, 2 files not run" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["empty"], "no tests were found"),
        ([".", "-k", "nothing"], "no tests were found"),
        (["missing"], "no such file or folder"),
        ([".", "-k", "a and"], "`-k` cannot read"),
        ([".", "--time-limit", "nan"], "must be a number above 0"),
        ([".", "--cross-check", "--engine", "native"], "leave out `--engine`"),
        ([".", "--jobs", "2", "--scheduler", "x"], "do not go together"),
        ([".", "--scheduler", ""], "has no address"),
        ([".", "--junit", "puzzle.yaml"], "would overwrite"),
        ([".", "--junit", "puzzle.yaml/report.xml"], "cannot write"),
    ],
)
def test_bad_requests(write, tmp_path, arguments, complaint):
    path = write(RIGHT)
    (tmp_path / "empty").mkdir()
    done = CliRunner().invoke(program, ["test", *arguments])
    assert (done.exit_code, path.read_text()) == (2, RIGHT)
    assert complaint in done.stderr


def test_keywords():
    ids = ["hex/moat.yaml::route", "hex/moat.yaml::outside", "dice/Nets.yaml::nets"]
    chosen = {"HEX and not route": [1], "nets or (moat and route)": [0, 2], "not not ::nets": [2], "": [0, 1, 2]}
    for keywords, indexes in chosen.items():
        assert list(filter(chooser(keywords), ids)) == [ids[index] for index in indexes]
    for keywords in ("a b", "(a", "a)", "or", "(" * 5000):
        with pytest.raises(PuzzleError):
            chooser(keywords)


def test_keywords_choose_tests_and_never_hide_a_broken_file(write):
    write(ENDLESS, "endless.yaml")
    write("a: [", "broken.yaml")
    assert outcomes(".", keywords="not all") == {"broken.yaml": "bad input", "endless.yaml::a": "passed"}


def test_files_are_found_once_through_links_and_repeats(write, tmp_path):
    write(RIGHT, "s/deep/A.YML")
    write(WRONG, "s/.hidden/b.yaml")
    write(RIGHT, "elsewhere/c.yaml")
    (tmp_path / "s/linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "s/deep/loop").symlink_to(tmp_path / "s")
    (tmp_path / "s/gone.yaml").symlink_to(tmp_path / "nothing")
    assert [(result.id, result.outcome) for result in run("s", "s/deep", tmp_path / "s")] == [
        ("s/deep/A.YML::a", "passed"),
        ("s/gone.yaml", "bad input"),
        ("s/linked/c.yaml::a", "passed"),
    ]


@pytest.mark.parametrize("case", ["1", "sum", "cases/1", "cases/big/1", "sum/1", "sum/cases/1", "cases/sum/1"])
def test_a_judges_cases_are_found(write, case):
    write(SUM, "s/sum.yaml")
    write("1 2\n", f"s/{case}.in")
    write("3 \r\n\r\n", f"s/{case}.ans")
    for path in ("s", "s/sum.yaml", f"s/{case}.in"):
        assert outcomes(path) == {f"s/{case}.in::sum": "passed"}


def test_no_case_is_left_out_in_silence(write):
    for name in ("sum", "sum-2", "idle"):
        write(SUM, f"s/{name}.yaml")
    for name in ("s/sum-1", "s/sum-2-a", "s/whose", "s/sum/unanswered", "other/orphan", "other/MANIFEST"):
        write("1 2\n3 4\n", f"{name}.in")
    for name in ("s/sum-1", "s/whose", "s/sum/no-input", "other/orphan"):
        write("3\n7\n", f"{name}.out")
    write("3\n8\n", "s/sum-2-a.out")
    assert outcomes(".") == {
        "other/MANIFEST.in": "skipped",
        "other/orphan.in": "bad input",
        "s/idle.yaml": "skipped",
        "s/sum/no-input.out": "skipped",
        "s/sum/unanswered.in::sum": "bad input",
        "s/sum-1.in::sum": "passed",
        "s/sum-2-a.in::sum-2": "failed",
        "s/whose.in": "bad input",
    }
    assert run("s/sum-2-a.in")[0].message == "s/sum-2-a.out:2:1: expected '8', got '7'"


def test_a_folder_may_have_a_built_in_judges_name(write):
    write("2 1\n#w\nrgbcmy\n0 0\n", "aoj-1290/cases/1.in")
    write("unreachable\n", "aoj-1290/cases/1.out")
    assert outcomes(".") == {"aoj-1290/cases/1.in::aoj-1290": "passed"}


CROSSED = COUNTER + (
    "queries:\n  route: {find: shortest}\n  is_near: {value: route.cost < 9}\n  plain: {value: 1}\n"
    "expect:\n  route: {found: true}\n  is_near: true\n  plain: 1\n"
)


def bend_native(monkeypatch, change):
    """Stands in for a native engine that gives the first engine's answer, changed."""
    fields = shortest.fields

    def bent(question):
        is_native, question.engine = question.engine == "native", "networkx"
        return change(fields(question)) if is_native else fields(question)

    monkeypatch.setattr(shortest, "fields", bent)


def test_cross_check_finds_a_difference_that_nothing_expects(write, monkeypatch):
    bend_native(monkeypatch, lambda fields: fields | {"cost": 3})
    route, is_near, plain = run(path := write(CROSSED), cross_check=True, update=True)
    assert (route.outcome, is_near.outcome, plain.outcome) == ("failed", "failed", "passed")
    assert "route.cost is 2 on networkx, and 3 on native" in is_near.message
    assert not route.correction
    assert set(outcomes(path).values()) == {"passed"}


def test_cross_check_compares_every_play(write, monkeypatch):
    every = plays._first_found
    monkeypatch.setattr(plays, "_first_found", lambda *search: (*every(*search)[:-1], every(*search)[0]))
    path = write("rules: scrabble\ngiven: {rack: AT, lexicon: [at]}\nexpect: {plays: {count: 2}}")
    (result,) = run(path, cross_check=True)
    assert result.outcome == "failed"
    assert "the engines disagree: plays.all[1]" in result.message


def test_cross_check_accepts_another_equal_route(write, monkeypatch):
    bend_native(monkeypatch, lambda fields: fields | {"moves": fields["moves"][::-1]})
    results = run(write(CROSSED), cross_check=True)
    assert [each.outcome for each in results] == ["passed"] * 3


def test_cross_check_counts_only_the_engines_that_searched(write):
    results = run(write(CROSSED), cross_check=True)
    assert [each.engines for each in results] == [["networkx", "native"]] * 2 + [
        ["auto"]
    ]  # `n` has no bound to plan in
    (result,) = run(
        write("rules: sliding-tiles\ngiven: {start: 1 2 0 3}\nexpect: {route: {cost: 1}}"), cross_check=True
    )
    assert result.engines == ["networkx", "native", "planner"]
    # Compiled code has no numbers of this size, so it hands the search back.
    huge = COUNTER.replace("n + by", "n + by * 10 ** 30")
    write(huge + "queries:\n  near: {find: reachable, within: 2}\nexpect:\n  near: {count: 5}\n")
    assert [(each.outcome, each.engines) for each in run(".", cross_check=True)] == [("passed", ["networkx"])]
    write(huge + "queries:\n  near: {find: reachable, within: k}\njudge:\n  read: {k: int}\n  print: near.count\n")
    write("2\n", "1.in")
    write("5\n", "1.out")
    assert [(each.outcome, each.engines) for each in run(".", cross_check=True)] == [("passed", ["networkx"])]


def test_cross_check_covers_cases(write, monkeypatch):
    monkeypatch.setattr("solver.queries.judge.output._MOST_FAILURES", 0)  # so that each query is asked by itself
    bend_native(monkeypatch, lambda fields: fields | {"cost": 3})
    write(COUNTER + "queries:\n  route: {find: shortest}\njudge:\n  read: {k: int}\n  print: k * route.cost\n")
    write("5\n", "1.in")
    write("10\n", "1.out")
    (result,) = run(".", cross_check=True)
    assert result.outcome == "failed"
    assert "expected '10', got '15' (on native)" in result.message


def test_a_fault_of_our_own_spoils_only_its_test(write, monkeypatch):
    def stumble(_):
        raise AssertionError

    bend_native(monkeypatch, stumble)
    assert list(outcomes(write(CROSSED), engine="native").values()) == ["crashed", "crashed", "passed"]
