"""Named fields, `keep` and `last` in a judge, and `until` in a query: in Python, compiled and exported."""

import pytest

import solver
from solver.base.limits import ResourceLimits
from solver.queries.judge.output import output_lines
from tests.support.paths import ROOT
from tests.targets.test_export import Built

SHOPS = """
judge:
  first: {t: int}
  cases: t
  read:
    n: int
    shops: "(name: word, _: int, count: int, goods: (size: int, prices: int[size][count])[count])[n]"
  print: [f'{shop.name} {sum(sum(row) for good in shop.goods for row in good.prices)}' for shop in shops]
  keep:
    names: [shop.name for shop in shops]
    jumps: len(tries) * case
  last: [[name for each in names for name in each], sum(jumps) + t]
state: {at: 0}
moves:
  hop: {then: {at: at + 1}}
queries:
  tries:
    for: far in range(10 ** 12) for near in range(2)
    until: answer.found and near
    find: shortest
    goal: at == 3 * n
    within: far
"""
GIVEN = "2\n2 a 9 1 2 3 4 b 9 0\n1 c 9 2 1 5 6 0\n"
WANTED = ["a 7", "b 0", "c 11", "a b c", str(14 * 1 + 8 * 2 + 2)]


def printed(rules, given, engine="networkx"):
    with ResourceLimits() as limits:
        return list(output_lines(solver.loads(rules)._instance, given, engine=engine)), limits.runs


def test_in_python():
    assert printed(SHOPS, GIVEN)[0] == WANTED
    assert printed(SHOPS, "0")[0] == ["", "0"]


@pytest.mark.slow
def test_compiled():
    lines, runs = printed(SHOPS, GIVEN, "native")
    assert lines == WANTED
    assert [(run.query, run.engine) for run in runs] == [("print", "native")]


@pytest.mark.slow
def test_what_python_keeps_joins_what_compiled_code_kept():
    rules = "judge: {read: {n: int}, until: end, keep: {powers: 2 ** n}, last: sum(powers)}"
    assert printed(rules, "1 70 3 80 2", "native")[0] == [str(14 + 2**70 + 2**80)]


@pytest.mark.slow
def test_exported(tmp_path):
    built = Built(SHOPS, tmp_path, use_gcc=True)
    assert built.run(GIVEN)[1].splitlines() == WANTED
    assert built.assert_agrees("0")
    assert not built.assert_agrees("1 1 a 9 1 -2")


@pytest.mark.slow
def test_phases_and_losses_are_exported(tmp_path):
    built = Built((ROOT / "benchmarks/problems/aoc-2018-15.yaml").read_text(), tmp_path, use_gcc=True)
    assert built.assert_agrees("#######\n#G..E.#\n#.#.G.#\n#E..#G#\n#######\n")


def test_the_scores_of_phases_are_counted_over_the_laps_that_are_jumped():
    jets = "<><<<>><<<>>><<><<>>>><<<<>>><<<<>>><><<<>>>><<<>>>><<<<>><<>><<><<>>><<>><<<>><<<<>>>><<<>>><<<>>>>"
    jets += "<<>>>><<<<>><<<<>>><<<<>>><<"
    assert printed((ROOT / "benchmarks/problems/aoc-2022-17.yaml").read_text(), jets)[0] == ["1550000000005"]


def test_until_gives_every_answer_if_none_passes():
    rules = "queries:\n  q: {for: k in range(5), until: answer > limit, value: k * k}\nneeds: {limit: int}"
    assert [list(solver.loads(rules).given(limit=each).ask("q")) for each in (3, 99)] == [[0, 1, 4], [0, 1, 4, 9, 16]]


def test_an_error_in_a_later_binding_has_its_place():
    rules = "queries:\n  q:\n    for: k in range(5) if 1 // (2 - k) < 9\n    until: answer == 4\n    value: k"
    with pytest.raises(solver.PuzzleError, match=r"(?s):3:.*division by zero"):
        solver.loads(rules).ask("q")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('judge: {read: {w: "(a: int, a: int)"}, print: w.a}', "`a` is read twice"),
        ('judge: {read: {w: "(a: int, int)"}, print: w.a}', "each field needs its own name"),
        ('judge: {read: {w: "(a, b: int)"}, print: w.b}', "each field needs its own name"),
        ('judge: {read: {w: "(a: int[k], k: int)"}, print: w.a}', "unknown name `k`"),
        ('judge: {read: {w: "(price: int)"}, print: w.prise}', "did you mean `price`"),
        ("judge: {read: {w: {a: int}}, print: w}", "write a record with names in quotes"),
        ("judge:\n  read:\n    w: (a: int, b: int)[2]\n  print: 1", "`>-` block"),
        ("judge: {read: {n: int}, keep: {all: n}}", "`keep` is for `last`"),
        ("judge: {read: {n: int}, keep: n, last: 1}", "what is kept needs a name"),
        ("judge: {read: {n: int}, last: sum(n)}", "under `keep`"),
        ("queries: {q: {for: k in range(3), value: k, until: q > 1}}", "the latest answer is `answer`"),
        ("queries: {q: {value: 1, until: answer}}", "`until` ends a query's `for`"),
    ],
)
def test_slips(rules, words):
    with pytest.raises(solver.PuzzleError) as caught:
        solver.loads(rules)
    assert words in str(caught.value)


@pytest.mark.slow
def test_a_move_over_records_is_exported_if_no_label_is_read(tmp_path):
    built = Built((ROOT / "benchmarks/problems/atcoder-abc314-e.yaml").read_text(), tmp_path)
    assert built.run("2 3\n10 2 0 3\n7 1 1\n")[1] == "20.000000\n"


@pytest.mark.slow
def test_an_output_of_a_text_and_a_list_is_exported(tmp_path):
    built = Built((ROOT / "benchmarks/problems/uva-10561.yaml").read_text().replace("url:", "# url:"), tmp_path)
    assert built.run("3\n.....\nX.X..\n......\n")[1] == "WINNING\n3\nWINNING\n2\nLOSING\n\n"
