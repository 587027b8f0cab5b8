"""Data that is text here and something else to other YAML readers."""

import warnings

import pytest

import solver
from tests.support.in_process import quick_cli  # noqa: F401


def load(spelling, declared="any", below=""):
    text = f"needs:\n  x: {declared}\ngiven:\n  x: {spelling}\nqueries:\n  q: {{value: x}}\n{below}"
    with warnings.catch_warnings(record=True, action="always") as caught:
        return solver.loads(text).ask("q"), [str(each.message) for each in caught]


@pytest.mark.parametrize(
    ("spelling", "mend"),
    [
        *[("False", "`false`"), ("TRUE", "`true`"), ("no", "`false`"), ("On", "`true`")],
        *[("~", "`null`"), ("Null", "`null`"), ("None", "`null`")],
        *[("+3", "`3`"), ("007", "`7`"), ("-0", "`0`"), ("0x1F", "`31`"), ("1_000", "`1000`")],
        *[("1.5", "no floats"), ("1e3", "no floats")],
    ],
)
@pytest.mark.parametrize(
    ("form", "place"),
    [("%s", "4:6"), ("[12, %s]", "4:11"), ("\n    - [12]\n    - - %s", "6:9"), ("{k: [[], %s]}", "4:15")],
)
def test_it_stays_text_with_a_warning(spelling, mend, form, place):
    value, (warning,) = load(form % spelling)
    assert value == load(form % f"'{spelling}'")[0]
    assert warning.startswith(f"<text>:{place}: warning: `{spelling}` is the text")
    assert mend in warning


@pytest.mark.parametrize(
    ("spelling", "declared"),
    [
        *[("'False'", "any"), ("False", "text"), ("[+1, ~~]", "rows"), ("[true, null, -3, 1+1, 12:30]", "list")],
        *[("[CAT, NO, TRUE]", "list"), ("[[~, ~], [S, .]]", "list"), ("[010, 100, 001]", "any"), ("{on: 1}", "map")],
    ],
)
def test_what_is_plainly_text_gets_none(spelling, declared):
    assert load(spelling, declared)[1] == []


@pytest.mark.parametrize("spelling", ["[Ann, False]", "[left, ~]", "[08, 09, 10]", "{+1: a}", "[+1, +1, +1]"])
def test_company_does_not_excuse_everything(spelling):
    assert load(spelling)[1]


def test_a_long_list_gets_only_a_few():
    assert len(load(f"[{', '.join(f'+{n}' for n in range(100))}]")[1]) == 5


def test_expectations_and_defaults():
    assert [each[:10] for each in load("true", below="expect: {q: True}")[1]] == ["<text>:7:1"]
    assert load("'Yes'", below="expect: {q: Yes}")[1] == []
    assert ["write `null`" in each for each in load("a", "{type: path, default: ~}")[1]] == [True]


def test_a_rulebook_warns_each_time_that_it_is_loaded(write):
    write("given: {x: +3}\nqueries: {q: {value: x}}", "base.yaml")
    for _ in range(2):
        with pytest.warns(solver.PuzzleWarning, match="base.yaml:1:12"):
            solver.load(write("rules: base.yaml"))


def test_a_setting(cli, write):
    done = cli("solve", write("given: {x: 1}\nqueries: {q: {value: x}}"), "--set", "x=False", "--json")
    assert ('"q": "False"' in done.stdout, "--set x:1:1: warning" in done.stderr) == (True, True)
