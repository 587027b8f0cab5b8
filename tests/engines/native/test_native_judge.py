"""A judge that is compiled whole, against the same judge in Python."""

import warnings

import pytest

import solver
from solver.base.limits import ResourceLimits
from solver.engines.native.solution_order import reads_order
from solver.queries.judge.output import output_lines
from tests.support.paths import ROOT

pytestmark = pytest.mark.slow

COUNTER = """
state: {at: a}
moves:
  up: {then: {at: at + 1}}
  double: {then: {at: at * 2}}
goal: at == b
queries:
  route: {find: shortest, within: 6}
  each:
    for: k in range(2)
    find: reachable
    start: {at: a + k}
    within: k + 1
"""


@pytest.fixture(autouse=True)
def quick_builds(monkeypatch):
    monkeypatch.setenv("PUZZLEWRIGHT_CXXFLAGS", "-O0 -fno-sanitize=undefined")


def printed(puzzle, given, engine):
    """The lines, then any error and warnings; and which cases compiled code left to Python."""
    lines = []
    with ResourceLimits() as watch, warnings.catch_warnings(record=True, action="always") as caught:
        try:
            lines += (line for line in output_lines(puzzle._instance, given, engine=engine))
        except solver.PuzzleError as error:
            lines.append(str(error))
    if engine == "native":
        assert (watch.runs[0].query, watch.runs[0].engine) == ("print", "native"), watch.runs[0].obstacle
    left = [run.query for run in watch.runs if run.query.startswith("case")]
    return [*lines, *(str(each.message) for each in caught)], left


@pytest.mark.parametrize(
    "judge, rest, inputs",
    [
        (
            "read: {'a, b': int}\n  until: a == 0\n  between: '-'\n"
            "  print: ([[case, route.cost], route.moves, [e.count for e in each], each[1].states[-1].at])",
            COUNTER,
            {
                "1 5\n3 2\n0 0\n": [],
                "1 5 0 9\nmore": [],
                "1 5\n2 x\n": ["case 2"],
                "1 5\n2": ["case 2"],
                "0": [],
            },
        ),
        (
            "first: {count: int}\n  cases: count\n  read: {n: int, row: 'int[n]'}\n  print: prod(row) // row[0]",
            "",
            {f"3\n2 4 5\n2 {2**40} {2**40}\n1 7": ["case 2"], "2 1 3 1 0": ["case 2"], "1 -1": ["case 1"]},
        ),
        (
            "read: {name: word, title: line, pairs: '(int, word)[2]'}\n  end: THE END\n  print: ([title[::-1], pairs])",
            "",
            {"a  \r\n b c\n1 x 2 y\nTHE END\n": [], "a b\n1 é 2 ж\u2003THE x\n3 p 4 q": [], "": [], "a": ["case 1"]},
        ),
        ("read: {all: rest}\n  print: set(all)", "", {"b a\n b": [], "": []}),
        ("read: {n: int}\n  until: end\n  print: ([dict(k=n)] if n else [true, None])", "", {"0 1 0": ["case 2"]}),
    ],
)
def test_the_same_lines_errors_and_warnings(judge, rest, inputs):
    puzzle = solver.loads(f"judge:\n  {judge}\n{rest}")
    for given, left in inputs.items():
        assert printed(puzzle, given, "native") == (printed(puzzle, given, "networkx")[0], left)


@pytest.mark.parametrize("name", ["aoj-0502", "aoj-2253", "boj-1194", "joi-illumination", "uva-810"])
def test_recorded_cases(name):
    cases = sorted((ROOT / "tests" / "cases" / name).glob("*.in"))
    assert cases
    for case in cases:
        lines, left = printed(solver.load(name), case.read_text(), "native")
        assert ("\n".join(lines).split(), left) == (case.with_suffix(".out").read_text().split(), [])


PAIRS = """
variables:
  x: {for: i in range(3), in: range(n)}
constraints:
  rising: x[0] <= x[1] <= x[2]
  odd: (x[0] * x[1] + x[2]) % 9 == 1
queries:
  every: {find: solutions}
  sums: {find: solutions, distinct: sum(x.values())}
  one: {find: solution}
  best: {find: solution, maximize: 'x[2] - x[0]'}
"""


@pytest.mark.parametrize(
    "output, left",
    [
        ("[every.count, one.found, best.objective, {s.x[1] for s in every.all}]", []),
        ("[sorted(2 * sum(s.x.values()) for s in sums.all), len(every.all), sums.values]", []),
        ("[one.found and one.values.x[1], [s.x[1] for s in every.all]]", ["case 2", "case 3", "case 4"]),
        ("[best.found and best.values.x[1]]", ["case 2", "case 4"]),
    ],
)
def test_constraints_are_compiled_unless_the_order_of_solutions_shows(output, left):
    puzzle = solver.loads(f"judge:\n  read: {{n: int}}\n  until: end\n  print: >-\n    {output}\n{PAIRS}")
    wanted, _ = printed(puzzle, "1 2 9 11", "constraint")
    assert printed(puzzle, "1 2 9 11", "native") == (wanted, left)


@pytest.mark.parametrize(
    "output, is_read",
    [
        ("{s.x[0] for s in sums.all}", True),
        ("{sum(s.x.values()) + s.x[0] for s in sums.all}", True),
        ("{sum(s.x.values()) for s in sums.all if sum(s.x.values()) > 1}", False),
        ("min([sum(s.x.values()) for s in sums.all], key=abs)", True),
        ("sum([[sum(s.x.values())] for s in sums.all], [])", True),
        ("sums.all[0].x[0]", True),
    ],
)
def test_only_its_value_of_distinct_may_be_read_from_a_solution(output, is_read):
    book = solver.loads(f"judge:\n  read: {{n: int}}\n  print: >-\n    {output}\n{PAIRS}")._instance.rulebook
    assert reads_order(book, book.queries["sums"], ()) == is_read
