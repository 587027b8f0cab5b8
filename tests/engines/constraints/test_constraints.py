"""Constraint problems as an author meets them: answers, errors, limits, rulebooks and `problem()`."""

import json
from functools import reduce
from itertools import permutations, product
from random import Random

import constraint
import pytest

import solver
from solver.base.limits import ResourceLimits
from solver.core import tree
from solver.core.evaluator.evaluator import Evaluator
from solver.core.table import OPERATIONS
from solver.core.table.rows import row
from solver.engines.constraints.model.problem import ConstraintModel
from solver.language.expressions.reader import Expression
from solver.queries.conflicts import analyze_constraints


def puzzle(variables, *conditions, query="{find: solutions}", more=""):
    lines = ["variables:", *(f"  {line}" for line in variables.split("; ")), "constraints:"]
    lines += [f"  c{number}: {json.dumps(f'({each})')}" for number, each in enumerate(conditions)] or ["  none: true"]
    return solver.loads("\n".join([*lines, "queries:", f"  q: {query}", more]))


def steps(problem, engine="constraint"):
    """The answer, and how many choices the search made."""
    with ResourceLimits() as watch:
        return problem.ask("q", engine=engine), watch.runs[-1].visited


def broken(bug):
    def step(*_):
        raise bug("injected")

    return step


ENGINES = pytest.mark.parametrize("engine", ["constraint", "cpsat"])
XY = 'x: {in: "range(-5, 6)"}; y: {in: "range(-5, 6)"}'
DIGITS = "d: {for: i in range(30), in: range(10)}"
PIGEONS = "p: {for: i in range(14), in: range(13)}", "all(p[i] != p[j] for i in p for j in range(i))"


def test_a_solution_has_a_field_for_each_name():
    variables = "n: {in: [2, 2]}; f: {for: k in 'aba', in: [k]}; g: {for: i in range(1) for j in range(2), in: [j]}"
    (found,) = puzzle(variables).ask("q").all
    assert (found.n, found.f, found.g) == (2, {"a": "a", "b": "b"}, {(0, 0): 0, (0, 1): 1})


@pytest.mark.parametrize(
    ("size", "limit", "fields"),
    [
        (0, "null", (0, None, True)),
        (1, "null", (1, True, True)),
        (1, 1, (1, None, False)),
        (1, 2, (1, True, True)),
        (3, 2, (2, False, False)),
        (3, 0, (0, None, False)),
        (3, "10 ** 30", (3, False, True)),
    ],
)
@ENGINES
def test_limit(size, limit, fields, engine):
    found = puzzle(f"x: {{in: range({size})}}", query=f"{{find: solutions, limit: {limit}}}").ask("q", engine=engine)
    assert (found.count, found.unique, found.complete) == fields
    assert len(found.all) == found.count


@ENGINES
def test_a_long_list_of_solutions_is_found_again_and_its_start_is_cheap(monkeypatch, engine):
    monkeypatch.setattr("solver.queries.solution_counts._MOST_KEPT", 20)
    found = puzzle("d: {for: i in range(5), in: range(5)}", "all_different(d.values())").ask("q", engine=engine)
    with monkeypatch.context() as patch:
        patch.setattr("solver.queries.solution_counts.first_of", None)
        start = found._fields["all"].first(2)
    assert found.all[:2] == start
    assert sorted(tuple(each.d.values()) for each in found.all) == list(permutations(range(5)))


@pytest.mark.parametrize(
    ("conditions", "count"),
    [
        (["x != 0 and 10 // x == 2"], 22),
        (["10 // x == 2", "x != 0"], 22),
        (["x == 0 or 10 // x == 2"], 33),
        (["x != y and 10 // (x - y) == 10"], 10),
        (["all(10 // v == 2 for v in [x, y] if v)"], 9),
        (["x + y > 3 and x + y < 3 and 1 // 0"], 0),
    ],
)
@ENGINES
def test_guards_prevent_errors(conditions, count, engine):
    assert puzzle(XY, *conditions).ask("q", engine=engine).count == count


@pytest.mark.parametrize(
    ("conditions", "words"),
    [
        (["y == 1", "10 // x == 2"], ["<text>:6:9", "division by zero", "`c1` with x = 0"]),
        (["x == y or 10 // (x + y) > 99"], ["division by zero"]),
        (["x > y", "y > x", "x < 3 and [x, y][2] == 1"], ["index 2 is out of range"]),
        (["x + 'a' == y"], ["<text>:5:"]),
        (["[10 // x, y][1] == 9 - y * y * y * y * y * y - 7"], ["division by zero"]),
    ],
)
@ENGINES
def test_errors_that_matter_are_located(conditions, words, engine):
    with pytest.raises(solver.PuzzleError) as raised:
        puzzle(XY, *conditions).ask("q", engine=engine)
    assert all(word in str(raised.value) for word in words)


@pytest.mark.parametrize("bug", [TypeError, KeyError, NameError])
@pytest.mark.parametrize(
    ("step", "condition"),
    [
        ("algebra._scaled", "x - y == 3"),
        ("algebra._is_within", "x in range(2)"),
        ("algebra.pack", "str([x, y]) < '(0'"),
        ("varying._present", "[v for v in [x, y] if v] < [1]"),
        ("recognisers.joined_text._join", "str(x) + str(y) < '3'"),
    ],
)
def test_a_bug_in_a_step_of_ours_is_raised(monkeypatch, step, condition, bug):
    monkeypatch.setattr(f"solver.engines.constraints.model.{step}", broken(bug))
    for query in "q", "reader":
        with pytest.raises((RuntimeError, NameError), match="injected"):
            puzzle(XY, condition, more="  reader: {value: q.count}").ask(query)


def test_a_term_that_fails_where_its_expression_does_not_is_a_bug(monkeypatch):
    monkeypatch.setattr("solver.engines.constraints.model.recognisers.comparisons._is_in", broken(TypeError))
    faulty = "str(x) in '12'"
    for query in "{find: solutions}", "{find: solution, minimize: y}":
        with pytest.raises(RuntimeError, match=r"a bug in the constraint engine.*`c0`"):
            puzzle(XY, faulty, query=query).ask("q")
    with pytest.raises(RuntimeError, match="a bug in"):  # met only in looking for the conflict
        analyze_constraints(puzzle(XY, f"y > 0 or {faulty}", "y < 0", "y > 1")._instance.scope)


def test_a_bug_in_an_operation_is_not_hidden_by_a_guard(monkeypatch):
    monkeypatch.setitem(OPERATIONS, "chr", OPERATIONS["chr"]._replace(run=broken(NameError)))
    with pytest.raises(NameError, match="injected"):
        puzzle(XY, "x > 9", "y > 0 or chr(y + 70) == 'A'").ask("q")


def test_a_new_row_of_the_table_needs_nothing_of_the_unroller(monkeypatch):
    monkeypatch.setitem(OPERATIONS, "new", row("new", reduce))
    source = puzzle(XY)._instance
    x, y, a, b = tree.Global("x"), tree.Global("y"), tree.Local("a#0"), tree.Local("b#0")
    step = tree.Lambda((a.name, b.name), tree.apply("+", tree.apply("*", a, y), b))
    horner = tree.apply("new", step, tree.apply("[,]", x, tree.Constant(2), x))
    found = ConstraintModel(source.scope, Expression(horner, source.rulebook.place)).objective
    for x, y in product(range(-5, 6), repeat=2):
        assert found.value([x + 5, y + 5]) == x * y * y + 2 * y + x


@pytest.mark.parametrize(
    ("domains", "condition", "wanted"),
    [
        (["[false, true]", "[0, 1]"], "x == y", [(False, 0), (True, 1)]),
        (["[0, 1]", "[false, true]"], "x + y == 2", [(1, True)]),
        (["[0, true, 2]", "[false, 1]"], "all_different([x, y]) and x < 2", [(0, 1), (True, False)]),
        (["[false, true]", "[0, 1]"], "x is true and y is not true", [(True, 0), (True, 1)]),
        (["[false, true]", "[0, 1]"], "f'{x}{y}' == 'True0'", [(True, 0)]),
        (["[false, true]", "[0, 1]"], "x != 0 and 2 // x == y + 1", [(True, 1)]),
        (["[[true], [0]]", "[[1], [false]]"], "x == y", [((0,), (False,)), ((True,), (1,))]),
        (["[true, 1]", "[1, true]"], "true", [(True, 1)]),
    ],
)
def test_answers_tell_true_from_one(domains, condition, wanted):
    variables = f'x: {{in: "{domains[0]}"}}; y: {{in: "{domains[1]}"}}'
    source, spelled = puzzle(variables, condition), sorted(map(repr, wanted))
    assert sorted(repr((each.x, each.y)) for each in source.ask("q").all) == spelled
    assert sorted(repr((each["x"], each["y"])) for each in source.problem().getSolutions()) == spelled
    best = puzzle(variables, condition, query="{find: solution, maximize: x == y}").ask("q")
    assert repr((best.values.x, best.values.y)) in spelled
    assert type(best.objective) is int


def test_a_cell_is_not_a_condition():
    with pytest.raises(solver.PuzzleError, match="not a condition"):
        puzzle("c: {in: \"square('ab').cells\"}", "c").ask("q")


def test_an_objective_must_be_an_integer():
    with pytest.raises(solver.PuzzleError, match=r":7:.*the objective must be an integer"):
        puzzle(XY, query="{find: solution, minimize: str(x)}").ask("q")


def test_a_query_with_for_has_an_optimum_for_each_binding():
    found = puzzle(XY, "x + y == 2", query="{find: solution, for: k in range(3), maximize: k * x + y}").ask("q")
    assert [each.objective for each in found] == [5, 2, 7]


def test_conditions_are_split_through_lets_and_functions():
    lets = "let:\n  rising(v): all(v[i] < v[i + 1] for i in range(3))\n  both: rising(d) and d[9] != d[8] if 1 else 0"
    model = ConstraintModel(puzzle(DIGITS, "both and d[5] > 2", more=lets)._instance.scope)
    assert [each.exact.variables for each in model.conditions] == [(0, 1), (1, 2), (2, 3), (9, 8), (5,)]


@pytest.mark.parametrize(
    "condition",
    [
        "all_different(d.values())",
        "len(set(d[i] + i % 2 for i in d)) == 30",
        "sum(d.values()) == 271",
        "len([v for v in d.values() if v > 4]) == 31",
        "d.values().count(3) > 29 and d[0] < d[1]",
        "(d[0], d[1], d[2], d[3], d[4]) in [(1, 2, 3, 4, 5), (2, 2, 2, 2, 2)] and d[1] == 3",
        "int(''.join(str(v) for v in d.values())) < 0",
        "d[d[0] + 10] > 9",
        "max(d.values()) < 3 < min(d.values())",
    ],
)
def test_propagation_alone_refutes(condition):
    found, choices = steps(puzzle(DIGITS, condition))
    assert (found.count, choices) == (0, 0)


def test_a_knapsack_agrees_with_dynamic_programming():
    random = Random(1)
    weights = [random.randint(10, 99) for _ in range(50)]
    worths = [weight + random.randint(-9, 30) for weight in weights]
    best = [0] * 1001
    for weight, worth in zip(weights, worths, strict=True):
        best = [max(old, best[room - weight] + worth if room >= weight else 0) for room, old in enumerate(best)]
    query = f'{{find: solution, maximize: "sum({worths}[i] * t[i] for i in t)"}}'
    fits = f"sum({weights}[i] for i in t if t[i]) <= 1000"
    assert puzzle("t: {for: i in range(50), in: range(2)}", fits, query=query).ask("q").objective == best[-1]


def test_a_guarded_objective_is_still_bounded():
    query = "{find: solution, maximize: sum(60 // v for v in d.values())}"
    found, choices = steps(puzzle(DIGITS, "all(v != 0 for v in d.values())", query=query))
    assert found.objective == 1800
    assert choices < 1000


def test_a_wide_domain_is_halved():
    variables = "a: {in: range(30000)}; b: {in: range(30000)}"
    found, choices = steps(puzzle(variables, "3 * a + 5 * b == 54321 and a < b", query="{find: solution, maximize: a}"))
    assert found.objective == max(a for a in range(6790) if (54321 - 3 * a) % 5 == 0)
    assert choices < 2000


@ENGINES
def test_letters_in_a_lexicon_match_in_any_case(engine):
    words = ["ab", "Ba", "bb", "abc", "SS", "ssa"]
    letters = "l: {for: i in range(2), in: \"('aAbß')\"}"
    for text in ("''.join(l.values())", "l[0] + l[1]", "f'{l[0]}{l[1]}'"):
        found = puzzle(letters, f"{text} in lexicon({words})").ask("q", engine=engine)
        wanted = {pair for pair in product("aAbß", repeat=2) if "".join(pair).upper() in map(str.upper, words)}
        assert {tuple(each.l.values()) for each in found.all} == wanted


@ENGINES
def test_runs_in_a_text(engine):
    runs = "[len(run) for run in ''.join(c.values()).split('.') if run]"
    assert (
        puzzle("c: {for: i in range(13), in: \"('#.')\"}", f"{runs} == [2, 3, 1]").ask("q", engine=engine).count == 56
    )


@pytest.mark.parametrize("problem", [(DIGITS,), PIGEONS, (DIGITS, "str(d) == ''")])
@ENGINES
def test_the_time_limit_stops_a_search(problem, engine):
    with pytest.raises(solver.LimitReached, match="time limit"):
        puzzle(*problem).ask("q", engine=engine, time_limit=0.1)


def test_the_memory_limit_refuses_a_huge_domain():
    with pytest.raises(solver.LimitReached, match="memory limit"):
        puzzle("x: {in: range(10 ** 10)}").ask("q", memory_limit=100)


def test_ctrl_c_is_not_taken_for_a_failed_condition():
    def interrupt(run):
        if run.visited:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), ResourceLimits(on_progress=interrupt):
        puzzle(DIGITS, "str(d) == ''").ask("q")


def test_other_data_compiles_nothing(monkeypatch):
    rules = solver.load("sudoku")
    assert rules.given(clues="1...\n....\n....\n....").ask("check").count == 2
    monkeypatch.setattr(Evaluator, "_function", None)
    assert rules.given(clues="12..\n..3.\n..4.\n....").ask("check").count == 0


def test_problem_is_fresh_and_takes_the_librarys_constraints():
    source = puzzle("x: {in: range(4)}; y: {in: range(4)}", "x < y")
    problem = source.problem()
    assert type(problem) is constraint.Problem
    problem.addVariable("z", [0, 1, 2])
    problem.addConstraint(constraint.AllDifferentConstraint())
    problem.addConstraint(constraint.ExactSumConstraint(4), ["x", "y", "z"])
    problem.addConstraint("y > 2")
    wanted = [{"x": 0, "y": 3, "z": 1}, {"x": 1, "y": 3, "z": 0}]
    assert sorted(problem.getSolutions(), key=str) == wanted
    assert problem.getSolution() in wanted
    assert len(source.problem().getSolutions()) == 6


@pytest.mark.parametrize(
    ("query", "field", "wanted"),
    [("solutions", "count", 3), ("solution", "values", "(x=2, y=3)"), ("solution, minimize: x", "objective", 2)],
)
def test_queries_get_their_solutions_from_the_library(monkeypatch, query, field, wanted):
    class Narrowed(constraint.Problem):
        def addVariable(self, name, domain):
            super().addVariable(name, domain)
            self.addConstraint(lambda value: value > 1, [name])

    monkeypatch.setattr("solver.engines.constraints.propagation.python_constraint.Problem", Narrowed)
    found = puzzle("x: {in: range(5)}; y: {in: range(5)}", "x < y", query=f"{{find: {query}}}").ask("q")
    assert str(getattr(found, field)) == str(wanted)


def test_two_iterators_on_one_problem():
    problem = puzzle(XY, "x < y").problem()
    pairs = list(zip(problem.getSolutionIter(), problem.getSolutionIter(), strict=True))
    assert len(pairs) == 55
    assert all(first == second for first, second in pairs)


@pytest.mark.parametrize("parts", [("x: {in: range(3)}; y: {in: []}",), (XY, "1 > 2")])
def test_a_problem_with_no_solution(parts):
    problem = puzzle(*parts).problem()
    assert (problem.getSolution(), problem.getSolutions(), list(problem.getSolutionIter())) == (None, [], [])


def test_analysis():
    found = analyze_constraints(
        puzzle("x: {for: i in range(2), in: range(2)}; y: {in: [7]}", "x[0] != x[1]")._instance.scope
    )
    assert (found["variables"], found["solvable"], found["unique"]) == (3, True, False)
    assert found["differences"] == [
        {"variable": "x[0]", "first": 0, "second": 1, "words": "x 0: 0 or 1"},
        {"variable": "x[1]", "first": 1, "second": 0, "words": "x 1: 1 or 0"},
    ]
    assert analyze_constraints(puzzle(XY, "x < y", "x > 0", "y < x")._instance.scope)["conflict"] == ["c0", "c2"]
    assert analyze_constraints(puzzle("x: {for: i in range(2), in: range(i)}")._instance.scope)["empty_domains"] == [
        "x[0]"
    ]


@pytest.mark.parametrize(("size", "width", "box"), [(4, None, 2), (6, None, 3), (6, 2, 2), (12, None, 4)])
def test_sudoku_boxes(size, width, box):
    rows = solver.load("sudoku").given(clues=["0" * size] * size, box_width=width).ask("solved")
    boxes = [
        [n for row in rows[top : top + size // box] for n in row[left : left + box]]
        for top in range(0, size, size // box)
        for left in range(0, size, box)
    ]
    assert all(sorted(group) == list(range(1, size + 1)) for group in [*rows, *zip(*rows, strict=True), *boxes])


def test_sudoku_clues():
    rules = solver.load("sudoku")
    assert rules.given(clues="4 . 0 1\n" + ". . . .\n" * 3).ask("solved")[0][::3] == (4, 1)
    assert rules.given(clues=["cA" + "." * 10, *["." * 12] * 11]).ask("solved")[0][:2] == (12, 10)
    for clues in ("5...\n....\n....\n....", "x...\n....\n....\n....", "....\n....\n...."):
        with pytest.raises(solver.PuzzleError):
            rules.given(clues=clues).ask("check")


def test_crossword_repeats():
    rules = solver.load("crossword").given(grid="a.\n._", words=["at", "to"])
    assert rules.ask("filled") is None
    assert str(rules.given(repeats=True).ask("filled")) == "board('AT/TO')"


@ENGINES
@pytest.mark.parametrize("total, count", [(0, 1), (1, 0)])
def test_a_problem_with_no_variables_has_the_empty_solution_or_none(engine, total, count):
    for query in ("{find: solutions}", "{find: solution, minimize: 'sum(x[i] for i in x)'}"):
        empty = puzzle("x: {for: i in range(0), in: range(2)}", f"sum(x[i] for i in x) == {total}", query=query)
        found = empty.ask("q", engine=engine)
        assert (found.found if "minimize" in query else found.count) == count
