"""Programs that judge an output, under `puzzle judge` and `puzzle test`."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from solver.queries.judge import checker
from solver.tools.suite.batches import with_files
from solver.tools.suite.discovery import find_jobs
from solver.tools.suite.jobs import Settings
from tests.support.in_process import quick_cli  # noqa: F401

pytestmark = pytest.mark.slow

# Two positive numbers that add up to n: right for 10, and wrong for 3.
SPLIT = "judge:\n  read: {n: int}\n  print: [[n - 3, 3]]\n"
FITS = """
import sys
def fits(file):
    words = file.read().split()
    return all(w.isdigit() and int(w) for w in words) and sum(map(int, words)) == int(open(sys.argv[1]).read())
"""
PROGRAMS = {
    "default": FITS + "sys.exit(0 if fits(open(sys.argv[3])) else 'no good')",
    "testlib": FITS + "sys.exit(0 if fits(open(sys.argv[2])) else 'no good')",
    "kattis": FITS + "open(sys.argv[3] + 'judgemessage.txt', 'w').write('no good')\nsys.exit(43 - fits(sys.stdin))",
}
COMMANDS = pytest.mark.parametrize("command", [["judge", "split.yaml", "--cases", "split"], ["test", "split.yaml"]])


@pytest.fixture
def program(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(SPLIT, "split.yaml")
    for name, content in {"1.in": "10", "1.out": "5 5", "2.in": "3", "2.out": "1 2"}.items():
        write(content, f"split/{name}")
    return lambda text: shlex.join([sys.executable, "-S", str(write(text, "my checker.py"))])


@COMMANDS
@pytest.mark.parametrize("style", PROGRAMS)
@pytest.mark.parametrize("has_answers", [True, False])
def test_each_style_accepts_and_rejects(cli, program, command, style, has_answers):
    for answer in [] if has_answers else Path("split").glob("*.out"):
        answer.unlink()
    done = cli(*command, "--checker", program(PROGRAMS[style]), *["--checker-style", style] * (style != "default"))
    assert (done.returncode, done.stderr) == (1, "")
    assert "wrong answer: no good" in done.stdout
    assert "1 passed, 1 failed" in done.stdout


@COMMANDS
@pytest.mark.parametrize(
    ("text", "style", "status", "words"),
    [
        (PROGRAMS["testlib"], "default", 2, "accepts anything"),
        ("raise SystemExit(42)", "kattis", 2, "accepts anything"),
        (PROGRAMS["default"], "testlib", 2, "--checker-style default"),
        ("import sys\nif 'no' in open(sys.argv[3]).read(): print('FAIL'); sys.exit(3)", "default", 2, "jury's answer"),
        ("raise SystemExit(42)", "default", 1, "--checker-style kattis"),
        ("raise SystemExit(3)", "testlib", 2, "the checker itself failed, with status 3"),
        ("pass", "kattis", 2, "the checker itself failed, with status 0"),
    ],
    ids=lambda each: str(each)[-20:],
)
def test_an_unsound_checker_passes_nothing(cli, program, command, text, style, status, words):
    done = cli(*command, "--checker", program(text), "--checker-style", style)
    assert (done.returncode, words in done.stdout + done.stderr) == (status, True)
    assert ": ok" not in done.stdout


def test_a_checker_that_reads_words_as_zero_is_not_taken_for_blind(program, write):
    text = "import sys\nword = open(sys.argv[3]).read().split()[0]\nsys.exit(not word.isalpha() and int(word) != 0)"
    assert checker.Checker(program(text)).complaint(Path("split/1.in"), write("0", "0.out"), "0\n") is None


def test_the_time_limit_ends_a_checker_and_its_children(cli, program):
    Path("split/2.in").unlink()
    sleeper = "sh -c 'sleep 100 & echo $! > pid; wait'"
    done = cli("judge", "split.yaml", "--cases", "split", "--checker", sleeper, "--time-limit", 1)
    assert (done.returncode, "the checker was stopped by the time limit of 1 s" in done.stdout) == (3, True)
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(Path("pid").read_text()))
        psutil.wait_procs([child], timeout=2)
        assert child.status() == psutil.STATUS_ZOMBIE


def test_update_records_nothing_where_a_checker_decides(cli, program):
    assert cli("test", ".", "--update", "--checker", program(PROGRAMS["default"])).returncode == 1
    assert [Path(f"split/{n}.out").read_text() for n in "12"] == ["5 5", "1 2"]


def test_a_worker_with_no_disk_in_common_hands_the_checker_its_files(program):
    batch = with_files(find_jobs(["split"]), Settings(checker=checker.Checker(program(PROGRAMS["default"]))))
    Path("split").rename("gone")
    assert [result.outcome for [result] in batch.run()] == ["passed", "failed"]


@COMMANDS
@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--checker", "./missing"], "cannot run the checker"),
        (["--checker", "'open"], "cannot run the checker"),
        (["--checker", ""], "cannot run the checker"),
        (["--checker-style", "kattis"], "needs `--checker`"),
    ],
)
def test_bad_options(cli, program, command, options, words):
    done = cli(*command, *options)
    assert (done.returncode, words in done.stderr) == (2, True)
