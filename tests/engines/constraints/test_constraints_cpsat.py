"""The `cpsat` engine as a user meets it: when it is chosen, what stops it, and what it says."""

import json
import signal
import subprocess
import sys
import threading
from itertools import permutations, product

import pytest
from click.testing import CliRunner

import solver
from solver.base.limits import ResourceLimits
from solver.cli.solve import command as solve
from solver.engines.constraints.cpsat import search
from solver.queries.conflicts import analyze_constraints
from tests.engines.constraints.test_constraints import DIGITS, ENGINES, XY, puzzle
from tests.support.paths import ROOT
from tests.tools.test_suite import run as run_tests

# No colouring of the edges between 18 points lacks four with one colour between them all, which is very hard to prove.
RAMSEY = (
    'e: {for: "p in combinations(range(18), 2)", in: range(2)}',
    "all(0 < sum(e[p] for p in combinations(four, 2)) < 6 for four in combinations(range(18), 4))",
)
GRID = "let:\n  board: square(width={0}, height={0})"
LINES = "line: {for: e in board.links, in: range(2)}"
LOOP = "one_loop(e for e in board.links if line[e])"
CELLS = "x: {for: c in board.cells, in: range(2)}"
TENTS = "a: {for: i in range(3), in: range(4)}", "all_different(a.values())"


def asked(problem, **options):
    with ResourceLimits() as watch:
        return problem.ask("q", **options), watch.runs[-1]


def solver_threads():
    return [each for each in threading.enumerate() if each.name == "CP-SAT"]


@ENGINES
def test_the_cycles_of_a_grid(engine):
    assert puzzle(LINES, LOOP, more=GRID.format(4)).ask("q", engine=engine).count == 213  # OEIS A140517


def test_a_loop_is_where_the_inside_and_the_outside_are_each_one_piece():
    inside = "x: {for: c in board.cells, in: 'range(1 + (0 < c.x < 4 and 0 < c.y < 4))'}"
    pieces = [f"len(board.components(c for c in board.cells if x[c] == {side})) == 1" for side in (0, 1)]
    assert puzzle(inside, *pieces, more=GRID.format(5)).ask("q", engine="cpsat").count == 213


def test_a_small_puzzle_does_not_import_cpsat_and_none_imports_pandas():
    code = """import sys, solver
sudoku = solver.load(sys.argv[1])
print(sudoku.ask('check').unique, 'ortools' in sys.modules)
print(sudoku.ask('check', engine='cpsat').unique, 'ortools' in sys.modules, 'pandas' in sys.modules)"""
    path = ROOT / "puzzles/classics/sudoku-inkala.yaml"
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True, check=True)
    assert done.stdout == "True False\nTrue True False\n"


def test_auto_hands_over_what_python_is_slow_at_and_always_with_the_same_result():
    everywhere = "all(any(line[e] for e in board.links if c in e) for c in board.cells)"
    problem = LINES, LOOP, everywhere
    query = "{find: solutions, limit: 3}"
    (first, run), (second, _) = (asked(puzzle(*problem, query=query, more=GRID.format(8))) for _ in range(2))
    assert (run.engine, first.count) == ("cpsat", 3)
    assert first.all == second.all
    assert all(sum(each.line.values()) == 64 for each in first.all)


def test_auto_counts_in_python_while_solutions_keep_coming():
    constraints = "all_different(d.values())", "d[0] + d[1] != 2 * d[2]"
    found, run = asked(puzzle("d: {for: i in range(7), in: range(7)}", *constraints))
    count = sum(a + b != 2 * c for a, b, c, *_ in permutations(range(7)))
    assert (found.count, run.engine) == (count, "constraint")


def test_auto_goes_back_to_python_where_cpsat_can_only_guess(monkeypatch):
    monkeypatch.setattr("solver.queries.constraint_engines._FIRST_STEPS", 5000)
    monkeypatch.setattr("solver.engines.constraints.cpsat.guesses._MOST_LEARNED", 2)
    monkeypatch.setattr("solver.engines.constraints.model.small_terms.MOST_ROWS", 2)
    found, run = asked(puzzle("d: {for: i in range(4), in: range(7)}", "str(d.values()) == '(6, 1, 2, 5)'"))
    assert (found.count, run.engine, run.unencoded) == (1, "constraint", ["the constraint `c0`"])


def test_a_turn_that_runs_out_is_not_taken_for_no_solution(monkeypatch):
    monkeypatch.setattr(search, "_FIRST_TURN", 1e-6)
    variables = "c: {for: i in range(8), in: range(8)}"
    apart = [f"all_different(c[i] + {slope} * i for i in c)" for slope in (-1, 0, 1)]
    assert puzzle(variables, *apart).ask("q", engine="cpsat").count == 92
    best = puzzle(variables, *apart, query="{find: solution, minimize: 'c[0] * 8 + c[1]'}").ask("q", engine="cpsat")
    assert best.objective == 4


@pytest.mark.parametrize("query", ["{find: solution}", "{find: solution, maximize: sum(e.values())}"])
@pytest.mark.slow
def test_ctrl_c_stops_the_solver(query):
    def interrupt(_):
        if solver_threads():
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt), ResourceLimits(on_progress=interrupt):
        puzzle(*RAMSEY, query=query).ask("q", engine="cpsat")
    assert not solver_threads()


def test_no_solver_is_left_running_after_a_limit_or_an_error():
    assert puzzle(DIGITS, query="{find: solutions, limit: 5}").ask("q", engine="cpsat").count == 5
    with pytest.raises(solver.PuzzleError) as raised:
        puzzle(XY, "10 // x < 99").ask("q", engine="cpsat")
    assert "division by zero" in str(raised.value)
    with pytest.raises(solver.LimitReached, match="memory limit"):
        puzzle("d: {for: i in range(900), in: range(60)}").ask("q", engine="cpsat", memory_limit=2, time_limit=60)
    assert not solver_threads()


def test_a_wrong_lowering_is_a_bug_and_not_an_answer(monkeypatch):
    monkeypatch.setattr(search, "require", lambda *_: None)
    with pytest.raises(RuntimeError, match="breaks a constraint"):
        puzzle(XY, "x * y == 6").ask("q", engine="cpsat")


@pytest.mark.parametrize(
    "condition",
    [
        "a * 10 ** 30 + b * 10 ** 15 + c == 7 * 10 ** 30 + 5",
        "a * b * c * 2 ** 55 > 2 ** 65",
        "(a - b) // (c + 99) == -1 and (a - b) % (-c - 99) < -9",
        "a * a + b * b == c * c and 0 < a < b < c",
        "all_different([a * 9, b - c, a + b]) != (a < 30)",
        "max(a, b) - min(b, c) == 80",
    ],
)
def test_arithmetic_on_wide_and_huge_numbers(condition):
    domains = {"a": range(-3, 70), "b": [-70, -1, 0, 4, 12], "c": [-20, 5, 13, 40]}
    variables = "; ".join(f"{name}: {{in: {list(domain)}}}" for name, domain in domains.items())
    code, names = compile(condition, "<test>", "eval"), {"all_different": lambda items: len(set(items)) == len(items)}
    wanted = [row for row in product(*domains.values()) if eval(code, names | dict(zip("abc", row, strict=True)))]
    assert wanted
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("solver.engines.constraints.model.small_terms.MOST_ROWS", 4096 if "**" in condition else 2)
        found = puzzle(variables, condition).ask("q", engine="cpsat")
    assert sorted((each.a, each.b, each.c) for each in found.all) == wanted


@ENGINES
@pytest.mark.parametrize(
    ("distinct", "count"),
    [("set(a.values())", 4), ("sorted(a.values())", 4), ("a[0] > 0", 2), ("sum(a.values())", 4), ("a", 24), ("7", 1)],
)
def test_distinct(distinct, count, engine):
    found = puzzle(*TENTS, query=f"{{find: solutions, distinct: '({distinct})'}}").ask("q", engine=engine)
    assert (found.count, found.unique, len(found.all), len(set(found.values))) == (count, count == 1, count, count)


def test_helper_variables_are_not_gone_through():
    variables = "x: {in: range(3)}; spare: {for: i in range(60), in: range(2)}"
    problem = puzzle(variables, "x > 1", query="{find: solutions, distinct: x}")
    assert (problem.ask("q").unique, problem.ask("q").values) == (True, (2,))
    assert analyze_constraints(problem._instance.scope)["unique"]


def test_mistakes_about_distinct_are_located():
    with pytest.raises(solver.PuzzleError, match=r"(?s):7:.*division by zero.*in `distinct` with x = 0"):
        puzzle(XY, query="{find: solutions, distinct: 1 // x}").ask("q")
    with pytest.raises(solver.PuzzleError, match="no field `values`"):
        puzzle(XY, more="  v: {value: q.values}")


def test_why_a_large_puzzle_has_no_solution():
    conditions = LOOP, "line[board.links[0]]", "sum(line.values()) > 9", "not any(line[e] for e in board.links[1:3])"
    assert analyze_constraints(puzzle(LINES, *conditions, more=GRID.format(9))._instance.scope)["conflict"] == [
        "c0",
        "c1",
        "c3",
    ]


def written(tmp_path, **rules):
    (path := tmp_path / "rules.yaml").write_text(json.dumps(rules))
    return str(path)


def test_verbose_names_the_constraint_that_is_only_checked(tmp_path):
    path = written(
        tmp_path,
        variables={"d": {"for": "i in range(9)", "in": "range(4)"}},
        constraints={"plain": "sum(d.values()) == 1", "odd": "str(d.values()).endswith('1)')"},
        queries={"q": {"find": "solutions"}},
    )
    said = CliRunner().invoke(solve, [path, "--engine", "cpsat", "-v"]).stderr
    assert "q: cpsat engine" in said
    assert "`odd`" in said
    assert "`plain`" not in said


@pytest.mark.parametrize(
    ("target", "value", "engines", "words"),
    [
        ("solver.tools.suite.cross_check.MOST_STEPS", 10**6, ["constraint", "cpsat", "native"], ""),
        ("solver.tools.suite.cross_check.MOST_STEPS", 5, ["cpsat", "native"], ""),
        (
            "solver.engines.constraints.cpsat.search.Search._more",
            None,
            ["constraint", "cpsat", "native"],
            "every.count is 24 on constraint, and 0 on cpsat",
        ),
    ],
)
def test_cross_check_compares_the_engines(tmp_path, monkeypatch, target, value, engines, words):
    monkeypatch.setattr(target, value or (lambda self: setattr(self, "_is_done", True) or ()))
    path = written(
        tmp_path,
        variables={"d": {"for": "i in range(4)", "in": "range(4)"}},
        constraints={"apart": "all_different(d.values())"},
        queries={"every": {"find": "solutions"}},
        expect={"every": {"complete": True}},
    )
    (result,) = run_tests(path, cross_check=True)
    assert (result.engines, bool(result.message)) == (engines, bool(words))
    assert words in result.message


def test_cross_check_lets_the_engines_choose_different_solutions(tmp_path, monkeypatch):
    monkeypatch.setattr(search.Search, "solutions", lambda _: (at for at in [(2,)]))
    queries = {"one": {"find": "solution"}, "chosen": {"value": "one.values.x"}}
    path = written(tmp_path, variables={"x": {"in": "range(3)"}}, queries=queries, expect={"chosen": 0})
    said = run_tests(path, cross_check=True)[0].message
    assert "expected 0, got 2 (on cpsat)" in said
    assert "disagree" not in said


@pytest.mark.parametrize(
    "condition",
    [
        "len(board.components([c for c in board.cells if x[c]])) == 1",
        "len(board.components(set(board.cells) - {c for c in board.cells if x[c]})) < 2",
        "all(len(piece) == 3 for piece in board.components(c for c in board.cells if x[c]))",
        "len(board.distances((0, 0), [c for c in board.cells if x[c]])) == 9",
        "len(board.ray((0, 0), east, within=[c for c in board.cells if x[c]])) == 2",
        "[len(run) for run in ''.join('.#'[v] for v in x.values()).split('.') if run] == [3, 9]",
        "run_lengths(x.values()) == [2] or len(run_lengths(x.values())) == 9",
        "'###' not in ''.join('.#'[v] for v in x.values())",
        "len(set(accumulate([x[c] * c.x + c.y for c in board.cells], max))) == 5",
        "reduce(lambda a, b: (2 * a + b) % 7 if a > b else a + b, x.values(), 3) == 4",
        "all_different([x[c] for c in row] for row in board.rows) and x.values()[:12] < x.values()[12:]",
        "sum(x.values()) in {2, 3, 5, 7} and 60 // sum(x.values()) == 12",
        "sorted(c.x for c in board.cells if x[c]) == [0, 0, 4]",
    ],
)
def test_what_people_write_is_lowered(condition):
    problem = puzzle(CELLS, condition, query="{find: solution}", more=GRID.format(5))
    found, run = asked(problem, engine="cpsat")
    assert (found.found, run.unencoded) == (True, [])
    scope = problem._instance.scope
    assert scope.holds(scope.rulebook.constraints["c0"], frame={"x": found.values.x})


def test_a_limit_names_the_constraint_that_has_no_good_form():
    problem = puzzle("d: {for: i in range(12), in: range(10)}", "d[0] > 0", "str(d.values()).count('7') == 13")
    with pytest.raises(solver.LimitReached, match="the constraint `c1` has no good form"):
        problem.ask("q", engine="cpsat", time_limit=1.5)


def test_a_limit_names_the_constraint_that_is_being_set_up():
    problem = puzzle(XY, "x != y", "all(x + a != y + b for a in range(10_000) for b in range(10_000))")
    with pytest.raises(solver.LimitReached, match="while setting up the constraint `c1`"):
        problem.ask("q", time_limit=0.3)
