"""`--update`: the wrong value changes, and nothing else does."""

import codecs
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.tools.suite.discovery import find_jobs
from solver.tools.suite.job_tests import run_job
from solver.tools.suite.jobs import Settings
from solver.tools.suite.updating import Updater
from solver.values.base import Dict
from solver.writing.file_edits import edited
from solver.writing.yaml_edits import edits_for_expect
from solver.writing.yaml_values import one_line, same
from tests.support.in_process import quick_cli  # noqa: F401

COUNTER = "state: {n: 0}\nmoves:\n  up:\n    then: {n: n + 1}\ngoal: n == 3\n"
SUM = "judge:\n  read: {a: int, b: int}\n  until: end\n  print: a + b\n"


def update(path, **options):
    updater, results = Updater(), []
    for job in find_jobs([str(path)]):
        updater.apply(ended := list(run_job(job, Settings(update=True, **options))))
        results += ended
    return results


def outcomes(results):
    return [result.outcome for result in results]


def queries(**values):
    return "queries:\n" + "".join(f"  {name}:\n    value: ({value})\n" for name, value in values.items())


@pytest.mark.parametrize(
    ("value", "before", "after"),
    [
        ("5", "a:   4   # why\n", "a:   5   # why\n"),
        ("dict(k=5)", "a:\n    k:\n", "a:\n    k: 5\n"),
        ("dict(k=5)", "a:\n    k:  # to do\n", "a:\n    k: 5  # to do\n"),
        ("5", "a: 4", "a: 5"),
        ("'12'", "a: 12\n", "a: '12'\n"),
        ("'null'", "a: x\n", "a: 'null'\n"),
        ("'a, b:#c'", "a: x\n", "a: 'a, b:#c'\n"),
        ("'new'", 'a: "old"\n', 'a: "new"\n'),
        ("True", "a: 1\n", "a: true\n"),
        ("['é😀', 2]", "a: [ é😀,1 ]\n", "a: [ é😀,2 ]\n"),
        ("[1, 2, 3, 4]", "a: [1,  3]\n", "a: [1,  2, 3, 4]\n"),
        ("[2]", "a: [1, 2, 3]\n", "a: [2]\n"),
        ("[1, 2, 3]", "a: [\n    1,  # one\n    3,\n  ]\n", "a: [\n    1,  # one\n    2,\n    3,\n  ]\n"),
        ("[0, 1, 2, 3]", "a:\n  - 1  # one\n  - 3\n", "a:\n  - 0\n  - 1  # one\n  - 2\n  - 3\n"),
        ("[1, 3]", "a:\n  - 1\n  - 2  # two\n  - 3\n  - 4\n", "a:\n  - 1\n  # two\n  - 3\n"),
        ("[]", "a:\n  - 1\n", "a: []\n"),
        ("7", "a:  # kept\n  - 1\n", "a:  # kept\n    7\n"),
        ("set([1, 2, 9])", "a: [2, 5, 1]\n", "a: [2, 1, 9]\n"),
        ("dict(x=1, z=3)", "a:\n    x: 1  # ex\n    y: 2\n", "a:\n    x: 1  # ex\n    z: 3\n"),
        ("dict(y=2, z='3')", "a: {x: 1, y: 2}\n", "a: {y: 2, z: '3'}\n"),
        ("square(['ab', '#d'])", "a: |  # map\n      ab\n      cd\n\n", "a: |  # map\n      ab\n      #d\n\n"),
        ("square(['ab', 'cd'])", "a: [ab, xx]\n", "a: [ab, cd]\n"),
        ("4", "a: |  # map\n    ab\n", "a: 4  # map\n"),
    ],
)
def test_only_what_differs_changes(write, value, before, after):
    head = "# A comment.\n" + queries(a=value) + "\nexpect:  # known\n  "
    path = write(head + before)
    assert outcomes(update(path)) == ["updated"]
    assert path.read_bytes().decode() == head + after
    assert outcomes(update(path)) == ["passed"]


@pytest.mark.parametrize(
    ("a", "b", "before", "after"),
    [
        ("2", "1", "a: &x 1\n  b: *x", "a: &x 2\n  b: 1"),
        ("1", "2", "a: &x 1\n  b: *x", "a: &x 1\n  b: 2"),
        ("2", "2", "a: &x 1\n  b: *x", "a: &x 2\n  b: *x"),
        ("[1, 3]", "[1, 2]", "a: &x\n    - 1\n    - 2\n  b: *x", "a: &x\n    - 1\n    - 3\n  b: [1, 2]"),
        ("0", "1", "a: [&x 1]\n  b: *x", "a: 0\n  b: 1"),
        ("dict(k=2)", "dict(k=1)", "a: &x {k: 1}\n  b: {<<: *x}", "a: &x {k: 2}\n  b: {<<: *x, k: 1}"),
        ("dict(k=1)", "dict(k=2)", "a: &x {k: 1}\n  b:\n    <<: *x", "a: &x {k: 1}\n  b:\n    <<: *x\n    k: 2"),
        ("dict(j=1)", "dict(k=1)", "a: &x {k: 1}\n  b: {<<: *x}", "a: &x {j: 1}\n  b: {k: 1}"),
    ],
)
def test_an_anchor_never_carries_a_change_to_another_expectation(write, a, b, before, after):
    path = write(f"{queries(a=a, b=b)}expect:\n  {before}\n")
    assert "updated" in outcomes(update(path))
    assert path.read_text() == f"{queries(a=a, b=b)}expect:\n  {after}\n"
    assert outcomes(update(path)) == ["passed", "passed"]


def test_data_is_never_changed_through_an_anchor(write):
    path = write("given: {n: &n 4}\n" + queries(a="n + 1") + "expect: {a: *n}\n")
    update(path)
    assert path.read_text() == "given: {n: &n 4}\n" + queries(a="n + 1") + "expect: {a: 5}\n"
    path = write(text := "expect: {a: &n 4}\ngiven: {n: *n}\n" + queries(a="n + 1"))
    (result,) = update(path)
    assert result.outcome == "bad input"
    assert "without changing something else" in result.message
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# end\n", "# end\nexpect:\n  route: {cost: 3}\n"),
        ("title: no line end", "title: no line end\nexpect:\n  route: {cost: 3}"),
        ("about: |+\n  kept\n\n", "about: |+\n  kept\n\nexpect:\n  route: {cost: 3}\n"),
        ("...\n", "expect:\n  route: {cost: 3}\n...\n"),
        ("expect:  # soon\ntitle: t\n", "expect:  # soon\n  route: {cost: 3}\ntitle: t\n"),
        ("expect: {}\n", "expect:\n  route: {cost: 3}\n"),
        ("expect:\n  route: {moves: [up], cost: 3}\n", "expect:\n  route: {moves: [up, up, up], cost: 3}\n"),
    ],
)
def test_an_answer_is_recorded_wherever_the_file_ends(write, before, after):
    head = COUNTER + "queries:\n  route: {find: shortest}\n"
    assert outcomes(update(path := write(head + before))) == ["updated"]
    assert path.read_text() == head + after


def test_a_file_with_expectations_gains_only_its_own_untested_queries(write):
    write("needs: {n: int}\n" + queries(inherited="n"), "rules.yaml")
    head = "rules: rules.yaml\ngiven: {n: 1}\n" + queries(helper=2, a="helper", new="[n, '1']") + "expect:\n  a: 2\n"
    path = write(head)
    assert outcomes(update(path.parent)) == ["passed", "updated", "skipped"]
    assert path.read_text() == head + "  new: [1, '1']\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_encoding_and_line_ends_are_kept(write, mark, encoding, line_end):
    def saved(expect):
        text = "title: é😀\n" + (queries(a=2, b=3) + "expect:\n" + expect).replace("\n", line_end)
        return mark + text.encode(encoding)

    update(path := write(saved("  a: 1\n")))
    assert path.read_bytes() == saved("  a: 2\n  b: 3\n")


def test_links_and_permissions_are_kept(write, tmp_path):
    path = write(queries(a=2) + "expect: {a: 1}\n", "real/puzzle.yaml")
    (link := tmp_path / "link.yaml").symlink_to(path)
    path.chmod(0o444)
    assert "read-only" in update(link)[0].message
    path.chmod(0o640)
    assert outcomes(update(link)) == ["updated"]
    assert link.is_symlink()
    assert path.read_text().endswith("{a: 2}\n")
    assert path.stat().st_mode & 0o777 == 0o640
    assert os.listdir(path.parent) == ["puzzle.yaml"]


def test_a_failed_write_leaves_the_file_whole(write, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    (result,) = update(path := write(text := queries(a=2) + "expect: {a: 1}\n"))
    assert (result.outcome, path.read_text(), os.listdir(path.parent)) == ("bad input", text, ["puzzle.yaml"])
    assert "No space left" in result.message


def test_an_edit_made_during_the_run_is_not_overwritten(write):
    (job,) = find_jobs([str(path := write(queries(a=2) + "expect: {a: 1}\n"))])
    results = list(run_job(job, Settings(update=True)))
    write(changed := queries(a=7) + "expect: {a: 1}\n")
    Updater().apply(results)
    assert "changed while its tests ran" in results[0].message
    assert path.read_text() == changed


def test_what_a_limit_cut_short_is_not_recorded(write):
    head = COUNTER + "queries:\n  old: {find: reachable}\n  new: {find: reachable}\n  small: {value: 1}\n"
    path = write(head + "expect:\n  old: {count: 1}\n")
    assert outcomes(update(path, time_limit=0.3, engine="networkx")) == ["stopped", "stopped", "updated"]
    assert path.read_text() == head + "expect:\n  old: {count: 1}\n  small: 1\n"


def test_a_count_that_the_query_limits_is_not_recorded(write):
    head = "variables:\n  x: {in: range(9)}\nqueries:\n  some: {find: solutions, limit: 2}\n"
    (result,) = update(path := write(head + "expect:\n  some: {count: 9}\n"))
    assert result.outcome == "failed"
    assert "cut `count` short" in result.message
    assert path.read_text().endswith("{count: 9}\n")
    update(write(head))
    assert path.read_text() == head + "expect:\n  some: {unique: false, complete: false}\n"


def test_cases_are_corrected_and_recorded(write, tmp_path):
    write(SUM, "sum.yaml")
    for name in ("wrong", "short", "long", "new"):
        write("1 2\n3 4\n", f"sum/{name}.in")
    old = {"wrong.ans": b"3  \r\n8\r\n\r\n", "short.out": b"3\r\n", "long.out": b"3\n7\n9"}
    for name, content in old.items():
        write(content, f"sum/{name}")
    assert outcomes(update(tmp_path)) == ["updated"] * 4
    new = [(tmp_path / "sum" / name).read_bytes() for name in (*old, "new.out")]
    assert new == [b"3  \r\n7\r\n\r\n", b"3\r\n7\r\n", b"3\n7", b"3\n7\n"]


TEXTS = st.text() | st.sampled_from(["1", "true", "010", "- a", "a\nb\n", "#\n.", "<<", "*x", ""])
DATA = st.recursive(
    st.none() | st.booleans() | st.integers(0, 3) | TEXTS,
    lambda inner: (
        st.lists(inner, max_size=4).map(tuple) | st.dictionaries(st.sampled_from("abc"), inner, max_size=3).map(Dict)
    ),
    max_leaves=8,
)


def as_blocks(value, indent):
    if not value or not isinstance(value, tuple | dict):
        return f" {one_line(value)}  # note"
    entries = [("-", item) for item in value] if isinstance(value, tuple) else [(f"{k}:", v) for k, v in value.items()]
    return "".join(f"\n{' ' * indent}{lead}{as_blocks(item, indent + 2)}" for lead, item in entries)


@settings(max_examples=120)
@given(DATA, DATA, st.booleans())
def test_any_data_can_replace_any_other(old, new, in_blocks):
    written = as_blocks(old, 4) if in_blocks else f" {one_line(old)}"
    text = before = f"expect:\n  a: &x{written}\n  b: *x\n" + queries(a=0, b=0)
    text = edited(text.encode(), edits_for_expect(text, {"a": new, "b": old})).decode()
    expect = solver.loads(text)._instance.expectations
    assert same(expect["a"].value, new)
    assert same(expect["b"].value, old)
    assert text.count("# note") == before.count("# note")


LANE = "rules: hex-route\ngiven: {map: %s}\n"
PAIR = "variables: {x: {in: [1, 2, 3]}}\nconstraints: {low: x < %d}\nqueries:\n  s: {find: solutions}\n"
VIA_VALUE = "queries: {v: {value: route.cost}}\nexpect: {v: 3}"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (LANE % "S.~.G" + "expect: {route: {found: true, cost: 4}}", "there is no solution"),
        (LANE % "S.~.G" + "expect: {route: {cost: 4}}", "there is no solution"),
        (LANE % "S.~.G" + VIA_VALUE, "there is no solution"),
        (PAIR % 1 + "expect: {s: {count: 2}}", "there is no solution"),
        (PAIR % 1 + "expect: {s: {unique: true}}", "there is no solution"),
        (PAIR % 3 + "expect: {s: {count: 1}}", "no longer unique"),
        (PAIR % 3 + "expect: {s: {unique: true}}", "no longer unique"),
        (PAIR % 3 + "expect: {s: {all: [{x: 1}]}}", "no longer unique"),
        (PAIR % 3 + "  v: {value: s.unique}\nexpect: {v: true}", "no longer unique"),
        (PAIR % 4 + "expect: {s: {count: 2}}", ""),
        (LANE % "S...G" + VIA_VALUE, ""),
        (LANE % "S...G" + "expect: {route: {found: false}}", ""),
        (LANE % "S.~.G", ""),
    ],
)
@pytest.mark.slow
def test_recording_a_loss_is_warned_of(cli, write, text, warning):
    done = cli("test", write(text + "\n"), "--update")
    assert (done.returncode, "1 updated" in done.stdout) == (0, True)
    assert (warning in done.stderr, "warning" in done.stderr) == (True, bool(warning))


def test_a_file_with_brackets_that_yaml_alone_cannot_read(write):
    rules = "let:\n  x: [[1, 2][0], 'é #']  # kept\nqueries: {a: {value: x[0]}, b: {value: [x[0]]}}\n"
    path = write(rules + "expect:\n  a: 4  # why\n")
    update(path)
    assert path.read_text(encoding="utf-8") == rules + "expect:\n  a: 1  # why\n  b: [1]\n"
