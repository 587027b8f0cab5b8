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


TOO_HIGH = """
judge:
  first: {t: int}
  cases: t
  read: {'a, b': int}
  print: route.cost
state: {at: 0}
moves: {step: {then: {at: at + 1}}}
goal: at == a + b
estimate: 2 * (a + b - at)
queries: {route: {find: shortest}}
"""


@pytest.mark.parametrize("engine", ["auto", "native"])
def test_a_disproved_estimate_fails_the_run_with_one_message(against, cli, write, engine):
    done, saved = against("a + b", "--engine", engine, book=TOO_HIGH)
    assert (done.returncode, done.stdout, saved) == (2, "", {})
    for name in "ab":
        write("2 1 2 3 4", f"recorded/{name}.in"), write("3\n7", f"recorded/{name}.out")
    book = write(TOO_HIGH, "sums.yaml")
    recorded = cli("judge", book, "--cases", book.parent / "recorded", "--engine", engine)
    assert (recorded.returncode, recorded.stdout) == (2, "")
    for each in done, recorded:
        assert each.stderr.count("the estimate is wrong") == 1 and "warning" not in each.stderr


def test_a_disproved_estimate_is_one_warning_where_the_answers_are_right(cli, write):
    done = cli("judge", write(TOO_HIGH), stdin="3 1 2 3 4 5 6")
    assert (done.returncode, done.stdout, done.stderr.count("warning: the estimate is wrong")) == (0, "3\n7\n11\n", 1)


@pytest.mark.parametrize(
    ("name", "words"),
    [("sol.py", '"python '), ("main.cpp", "g++ -O2"), ("1.in", "is not a program"), ("other.yaml", '"puzzle judge ')],
)
def test_a_file_in_place_of_a_command_is_told_how_to_run(against, cli, write, name, words):
    file = shlex.quote(str(write("1", name)))
    assert words in against("a + b", "--against", file)[0].stderr
    assert words in against("a + b", "--inputs", file)[0].stderr
    assert "--inputs 'python gen.py'" in cli("judge", write(COUNTED), "--against", file).stderr


def test_cases_tell_a_fault_of_the_rulebook_from_bad_input(cli, write):
    book = write("""
judge:
  read: {n: int, row: "int[n]"}
  print: 12 // row[0] if n else error('no items')
checks: {short: {that: n < 3, message: "'too many'"}}
""")
    for name, given in enumerate(["1 0", "1 x", "-1", "0", "3 1 1 1", "1"]):
        write(given, f"cases/{name}.in"), write("0", f"cases/{name}.out")
    rows = cli("judge", book, "--cases", book.parent / "cases").stdout.splitlines()[:-1]
    assert [row[3:].rpartition(" (")[0] for row in rows] == ["error in the rulebook", *["bad input"] * 5]
