"""The pytest plugin."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

TWO_TESTS = "queries:\n  one: {value: 1}\n  two: {value: 2}\nexpect: {one: 1, two: 2}\n"


@pytest.fixture
def run(tmp_path, write):
    """Runs pytest with only this plugin and those that are asked for, and gives its status and output."""
    write(TWO_TESTS, "suite/good.yaml")
    write("def test_near_the_puzzles(): assert False\n", "suite/build/test_no.py")
    write("[pytest]\ntestpaths = tests\n", "pytest.ini")
    write("def test_ordinary(): assert True\n", "tests/test_ordinary.py")

    def run(*arguments, folder=tmp_path):
        command = [sys.executable, "-m", "pytest", "-p", "puzzlewright", "-p", "no:cacheprovider", "-rA", *arguments]
        environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "200"}
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=120)
        return done.returncode, done.stdout + done.stderr

    return run


def passed(output):
    return sorted(line.split()[1] for line in output.splitlines() if line.startswith("PASSED"))


def test_puzzles_run_beside_ordinary_tests_under_xdist(run, write):
    write(TWO_TESTS.replace("two: 2", "two: 3"), "suite/build/wrong.yaml")
    write("queries: [", "suite/broken.yaml")
    write("judge:\n  read: {a: int}\n  print: -a\n", "suite/negate.yaml")
    write("4\n", "suite/negate/1.in")
    write("-4\n", "suite/negate/1.out")
    write("let: {x: 1}\n", "suite/rules.yaml")
    status, output = run("--puzzles", "suite", "-p", "xdist", "-n", "2")
    assert status == 1
    assert passed(output) == [
        "suite/build/wrong.yaml::one",
        "suite/good.yaml::one",
        "suite/good.yaml::two",
        "suite/negate/1.in::negate",
        "tests/test_ordinary.py::test_ordinary",
    ]
    assert "2 failed, 5 passed, 1 skipped" in output
    assert "suite/build/wrong.yaml:4:23: two: expected 3, got 2" in output
    assert "bad input: suite/broken.yaml:" in output


def test_alone_in_a_folder_with_keywords(run, tmp_path_factory, tmp_path):
    status, output = run("--puzzles", tmp_path / "suite", "-k", "good and not two", folder=tmp_path_factory.mktemp("x"))
    assert status == 0
    assert "1 passed, 1 deselected" in output


def test_the_ini_option_gives_way_to_arguments(run, write):
    write("[pytest]\ntestpaths = tests\npuzzles = suite\n", "pytest.ini")
    assert len(passed(run()[1])) == 3
    assert passed(run("tests", "suite/good.yaml::two")[1]) == [
        "suite/good.yaml::two",
        "tests/test_ordinary.py::test_ordinary",
    ]


def test_a_path_with_no_tests_fails(run):
    status, output = run("--puzzles", "tests", "--puzzles", "missing")
    assert status == 1
    assert "there are no tests in tests" in output
    assert "no such file or folder" in output


def test_without_the_flag_nothing_is_collected_or_imported(run, write):
    write(
        "import sys\n"
        "def test_light():\n"
        "    ours = sorted(name for name in sys.modules if name.split('.')[0] in ('solver', 'yaml'))\n"
        "    assert ours == ['solver', 'solver.tools', 'solver.tools.suite', 'solver.tools.suite.plugin']\n",
        "tests/test_ordinary.py",
    )
    status, output = run(".")
    assert (status, passed(output)) == (0, ["tests/test_ordinary.py::test_light"])


@pytest.mark.parametrize("option", ["--ignore=suite/old", "--ignore=suite/old/a.yaml", "--ignore-glob=*/old"])
def test_ignored_puzzles_are_not_collected(run, write, option):
    write(TWO_TESTS.replace("two: 2", "two: 3"), "suite/old/a.yaml")
    status, output = run("--puzzles", "suite", option)
    assert (status, len(passed(output))) == (0, 3)


CHECKER = "import sys\nsys.exit(open(sys.argv[2]).read().split() not in (['2'], ['-2']))\n"


def test_a_checker_judges_the_cases(run, write, tmp_path):
    write("judge:\n  read: {a: int}\n  print: a // 2\n", "roots/half.yaml")
    write("4\n", "roots/half/1.in")
    write("-2\n", "roots/half/1.out")
    write("9\n", "roots/half/2.in")
    write(CHECKER, "check.py")
    command = f"'{Path(sys.executable).as_posix()}' check.py".replace("'", '"')
    status, output = run(
        "--puzzles=roots", f"--puzzle-checker={command}", "--puzzle-checker-style=testlib", "-k", "half"
    )
    assert (status, passed(output)) == (1, ["roots/half/1.in::half"]) and "wrong answer" in output
    assert "--puzzle-checker-style testlib" in run("--puzzles=roots", f"--puzzle-checker={command}")[1]
    write(f"[pytest]\npuzzles = roots\npuzzle_checker = {command}\npuzzle_checker_style = testlib\n", "pytest.ini")
    assert len(passed(run("-k", "half", folder=tmp_path / "roots")[1])) == 1
