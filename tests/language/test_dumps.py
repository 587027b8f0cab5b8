"""Files as `yaml.safe_dump` writes them."""

import re
import warnings

import pytest
import yaml

import solver
from solver.queries.expectations import differences
from solver.values.rows import Doubtful
from tests.support.authoring import error_of
from tests.support.paths import ROOT

SHIPPED = sorted([*ROOT.glob("puzzles/**/*.yaml"), *ROOT.glob("rules/**/*.yaml")])
OPTIONS = {
    "default": {},
    "in order": {"sort_keys": False},
    "mixed": {"sort_keys": False, "default_flow_style": None},
    "flow": {"sort_keys": False, "default_flow_style": True},
    "narrow": {"sort_keys": False, "width": 40, "indent": 4, "allow_unicode": True, "explicit_start": True},
}

pytestmark = pytest.mark.filterwarnings("error::solver.PuzzleWarning")


def dumped(text, **options):
    return yaml.safe_dump(yaml.safe_load(text), **options)


def meaning(puzzle):
    """Its data, and its expressions with no regard to their order or to how their locals are numbered."""
    book = puzzle._instance.rulebook
    data = {name: datum.value for name, datum in puzzle._instance.scope.data.items()}
    assert not any(isinstance(value, Doubtful) for value in data.values())
    rules = sorted(re.sub(r"#~?\d+", "", repr(each.core)) for each in book.expressions())
    reading = book.judge and [*book.judge.first, *book.judge.read]
    return data, {name: each.value for name, each in book.expect.items()}, rules, reading


def blocks(value):
    """The keys of each block."""
    if isinstance(value, dict) and "return" in value:
        yield list(value)
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from blocks(part)


@pytest.mark.parametrize("way", OPTIONS)
@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: f"{path.parent.name}/{path.stem}")
@pytest.mark.slow
def test_shipped_files_keep_their_meaning(path, way, monkeypatch):
    monkeypatch.chdir(path.parent)
    text = path.read_text(encoding="utf-8")
    judge = yaml.safe_load(text).get("judge", {})
    if way == "default" and any(list(names := judge.get(key, ())) != sorted(names) for key in ("first", "read")):
        with pytest.raises((solver.PuzzleError, solver.PuzzleWarning), match="sort_keys=False"):
            solver.loads(dumped(text))
        return
    if way == "default" and any(keys != sorted(keys) for keys in blocks(yaml.safe_load(text))):
        with pytest.raises((solver.PuzzleError, solver.PuzzleWarning), match=r"sort_keys=False|unknown name"):
            solver.loads(dumped(text))
        return
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*look sorted")
        assert meaning(solver.loads(dumped(text, **OPTIONS[way]))) == meaning(solver.loads(text))


@pytest.mark.parametrize("name", ["wolf-goat-cabbage", "three-jugs", "missionaries", "frogs-and-toads", "hanoi"])
def test_sorted_moves_give_the_same_answers(name):
    puzzle = solver.loads(dumped(next(ROOT.glob(f"puzzles/*/{name}.yaml")).read_text()))
    assert puzzle._instance.expectations
    for query, expectation in puzzle._instance.expectations.items():
        assert not list(differences(puzzle.ask(query, engine="networkx"), expectation.value))


WIDE = " ".join("#.#" * 40)


@pytest.mark.parametrize("options", [{}, {"default_flow_style": True}, {"Dumper": yaml.CSafeDumper}])
@pytest.mark.parametrize("rows", [["S.#", "#.G"], [" a", "b'"], ["é█", "#é"], [WIDE, WIDE], ["é" + WIDE] * 2])
@pytest.mark.parametrize("form", [list, "\n".join, lambda rows: "\n".join(rows) + "\n"])
def test_boards(form, rows, options):
    lines = "[''.join(b[c] for c in r) for b in [square(z)] for r in b.rows]"
    file = {"given": {"a": "x", "z": form(rows)}, "queries": {"q": {"value": f"{lines}, a.split()"}}}
    assert solver.loads(yaml.dump(file, **{"Dumper": yaml.SafeDumper, **options})).ask("q") == (tuple(rows), ("x",))


@pytest.mark.parametrize("row", ["." * 100, " ".join("." * 100)])
def test_wide_rows_that_a_person_left_to_be_joined_are_still_refused(row):
    text = f"given:\n  z: {row}\n     {row}\nqueries:\n  q: {{value: square(z)}}"
    assert "joins these lines" in str(error_of(lambda: solver.loads(text).ask("q")))


def let(written, **options):
    return solver.loads(dumped(f"let:\n  n: 7\n  x: {written}\nqueries:\n  q: {{value: x}}", **options)).ask("q")


@pytest.mark.parametrize("flow", [False, None, True])
@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("[(a, b) for a, b in zip(range(2), range(1, 3))]", ((0, 1), (1, 2))),
        ("[max(1, n), [2, min(3, n)]]", (7, (2, 3))),
        ("{1: n, 2: [n], 3: {4: null, 5: 6}}", {1: 7, 2: (7,), 3: {4: None, 5: 6}}),
        ("{k + 1 for k in range(2)}", {1, 2}),
        ("{k: n for k in range(2)}", {0: 7, 1: 7}),
        ("{k: v for k, v in enumerate(range(n - 1))}", dict(enumerate(range(6)))),
        ("|\n    n  # seven\n    + 1", 8),
        ("|\n    n", 7),
    ],
)
def test_expressions_that_a_library_takes_apart(written, expected, flow):
    assert let(written, default_flow_style=flow) == expected


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("{n, n + 1}", "a set or a dict"),
        ("[1, {n, n + 1}]", "a set or a dict"),
        ("{max(1, n - 1, n, z) for z in range(2)}", "in parentheses"),
        ("[str(n) + 'a,  b']", "unterminated"),
        ("['a', 'b']", "`('a')`"),
        ("['1', '2']", "ambiguous"),
    ],
)
def test_what_a_dump_has_lost_is_not_guessed(written, words):
    assert words in str(error_of(let, written))


def test_a_block_keeps_its_order_or_says_that_it_may_have_lost_it():
    block = "\n    if n > 5: 1\n    if n > 0: 2\n    return: 3"
    assert let(block, sort_keys=False) == let(block, sort_keys=False, default_flow_style=True) == 1
    with pytest.warns(solver.PuzzleWarning, match="sort_keys=False"):
        let(block)
    assert solver.loads("queries:\n  q: {value: {'return': 1}}").ask("q") == {"return": 1}


def test_a_lone_comprehension_in_a_block_list_stays_nested_with_a_warning():
    with pytest.warns(solver.PuzzleWarning, match="<text>:4:3: warning: this is a list with one item"):
        assert let("[k for k in range(2)]") == ((0, 1),)
    assert let("\n    - (k for k in range(2))") == ((0, 1),)


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ("let:\n  x:\n  - (a\n  - wrong) for a in range(2)", 4, 5),
        ("let:\n  x: '''a'' + wrong'", 2, 15),
        ("let:\n  x: \"'\\xE9' +\\n wrong\"", 2, 18),
    ],
)
def test_errors_in_a_dump_have_their_places(text, line, column):
    error = error_of(solver.loads, text)
    assert (error.message, error.place.line, error.place.column) == ("unknown name `wrong`", line, column)


def test_a_block_map_is_a_start_value_but_no_condition():
    file = {"state": {"held": {1: 2}}, "queries": {"q": {"find": "reachable"}}}
    assert solver.loads(yaml.safe_dump(file)).ask("q").states[0].held == {1: 2}
    assert "did you mean `start`" in str(error_of(solver.loads, "state:\n  held:\n    strat: 0"))
    assert "reads this as a map" in str(error_of(solver.loads, yaml.safe_dump({**file, "goal": {"held": 1}})))


def move(steps, above=""):
    text = (
        f"{above}state: {{n: 0}}\nmoves:\n  go:\n{steps}    then: {{n: a}}\nqueries:\n  q: {{find: simulate, steps: 1}}"
    )
    return solver.loads(text).ask("q", engine="networkx").final.n


def test_a_step_waits_for_the_lets_that_it_needs_and_no_others():
    assert move("    if: a > 0\n    let: {a: b + 1, b: n + 2}\n") == 3
    assert move("    if: b > 0\n    let: {a: 1 // b, b: n}\n") == 0


def test_a_name_of_the_file_still_wins_over_a_later_let():
    assert move("    if: b == 5\n    let: {a: b + 1, b: 0}\n", "let: {b: 5}\n") == 6


def test_lets_in_a_cycle_are_refused():
    assert "unknown name `a`" in str(error_of(move, "    let: {a: b, b: a}\n"))
