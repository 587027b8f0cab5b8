"""`puzzle judge --against`, with small Python programs as the generator and as the user's solution."""

import shlex
import sys

import pytest

from tests.support.in_process import quick_cli  # noqa: F401

pytestmark = pytest.mark.slow

COUNTED = "judge:\n  first: {t: int}\n  cases: t\n  read: {'a, b': int}\n  print: a + b\n"
MARKED = "judge:\n  read: {'a, b': int}\n  end: '0'\n  print: a + b\n"
GENERATOR = """
import random, sys
random.seed(sys.argv[1])
cases = [f"{random.randint(1, 12)} {random.randint(1, 12)}" for _ in range(6)]
print(*([6, *cases] if len(sys.argv) < 3 else [*cases, 0]), sep="\\n")
"""
SOLUTION = """
import sys
before = None
for a, b in (map(int, line.split()) for line in sys.stdin if " " in line):
    print({})
    before = a
"""


@pytest.fixture
def against(cli, write):
    def run(printed, *options, book=COUNTED, generator=GENERATOR, arguments="", tries=6):
        solution, inputs = write(SOLUTION.format(printed), "solution.py"), write(generator, "generator.py")
        solution, inputs = (shlex.join([sys.executable, "-S", str(each)]) for each in (solution, inputs))
        rules = write(book, "sums.yaml")
        done = cli("judge", rules, "--against", solution, "--inputs", inputs + arguments, "--tries", tries, *options)
        return done, {each.name: each.read_text() for each in sorted(rules.parent.glob("cases/sums/*"))}

    return run


def test_a_right_program_leaves_nothing_behind(against):
    done, saved = against("a + b")
    assert (done.returncode, done.stdout, saved) == (0, "no difference on 6 different inputs\n", {})


def test_the_smallest_difference_is_saved_once_where_tests_find_it(against, cli, tmp_path):
    for _ in range(2):
        done, saved = against("a + b + (a > b)")
        assert done.returncode == 1 and list(saved) == ["differs-1.in", "differs-1.out"]
    count, a, b = map(int, saved["differs-1.in"].split())
    assert (count, a > b, saved["differs-1.out"]) == (1, True, f"{a + b}\n")
    assert f"line 1: the rulebook prints '{a + b}', and the program '{a + b + 1}'" in done.stdout
    assert "1 passed" in cli("test", tmp_path / "sums.yaml").stdout
    assert len(against("a + b + (a < b)")[1]) == 4


def test_a_fault_that_needs_two_cases_keeps_two(against):
    done, saved = against("a + b if before is None else 0", book=MARKED, arguments=" {seed} marked")
    assert done.returncode == 1 and [len(line.split()) for line in saved["differs-1.in"].splitlines()] == [2, 2, 1]


@pytest.mark.parametrize(
    "printed, words",
    [("1 // 0", "failed with status 1: ZeroDivisionError"), ("max(iter(int, 1))", "the time limit of 0.5 s")],
)
def test_a_crash_or_a_hang_is_a_difference(against, printed, words):
    done, saved = against(printed, "--time-limit", "0.5", tries=1)
    assert done.returncode == 1 and words in done.stdout and saved["differs-1.in"].startswith("1\n")


def test_slips_are_explained(against, cli, write):
    assert "every seed gave the same input" in against("a + b", generator="print(1); print(2, 3)")[0].stderr
    for generator, words in {
        "": "it printed nothing",
        "1 / 0": "ZeroDivisionError",
        "print('x')": "<input 1>:1",
    }.items():
        done, saved = against("a + b", generator=generator)
        assert (done.returncode, saved) == (2, {}) and words in done.stderr
    book = write(COUNTED, "sums.yaml")
    assert "needs `--inputs`" in cli("judge", book, "--against", "x").stderr
    assert "need `--against`" in cli("judge", book, "--inputs", "x").stderr
    assert (
        "cannot run the generator `no-such-program 1`"
        in cli("judge", book, "--against", "x", "--inputs", "no-such-program").stderr
    )
