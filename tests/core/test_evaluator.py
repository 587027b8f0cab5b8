"""The evaluator's shortcuts change no answer and no error, and keep to the limits."""

import threading
from itertools import count

import pytest

import solver
from solver.base.limits import MEGABYTE, ResourceLimits
from solver.core import limit_polling, memory_accounting
from tests.support.authoring import ask, error_of, value

ATOMS = [
    *("0", "-3", "true", "2**600", "null", "'ab'", "[1, 2]", "[[1], 'a']", "{2, 1}", "{1: 2}"),
    *("square(['ab'])", "square(['ab']).cell(1, 0)", "east", "len"),
]
FORMS = [
    *(f"A {operator} B" for operator in ("+", "*", "//", "%", "<<")),
    *("A[B]", "A[B:]", "[min(A, B), max(A, B)]", "[[A, B], {A, B}]", "A.count(B)", "A.get(B)", "1 in range(A, B)"),
    *("len(A)", "str(A)", "list(A)", "A.x", "1 if A else 2", "A % 7", "7 // A", "A + 1", "2 * A"),
    *("(A * A + 3 * A) % B", "A + B + A + B", "[x * A + y for x, y in [(1, 2), (3, 'a')]]", "[y for x, y in [A]]"),
]


def outcome(scope, name):
    try:
        found = scope[name]
    except solver.PuzzleError as error:
        return error.message.partition(", in `")[0], error.mend
    return type(found), repr(found)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.slow
def test_code_in_a_function_does_what_code_that_runs_once_does(form):
    """Only the first takes shortcuts: the second calls the table's rows."""
    every = range(len(ATOMS))
    pairs = [(a, b) for a in every for b in (every if "B" in form else [0])]
    lets = {f"v{at}": atom for at, atom in enumerate(ATOMS)} | {"f(A, B)": form}
    for a, b in pairs:
        lets[f"once{a}_{b}"] = form.replace("A", f"v{a}").replace("B", f"v{b}")
        lets[f"called{a}_{b}"] = f"f(v{a}, v{b})"
    scope = solver.loads("let:\n" + "".join(f"  {name}: |-\n    ({text})\n" for name, text in lets.items()))
    scope = scope._instance.scope
    for a, b in pairs:
        try:
            expected = outcome(scope, f"once{a}_{b}")
        except solver.LimitReached:
            with pytest.raises(solver.LimitReached):
                scope[f"called{a}_{b}"]
        else:
            assert outcome(scope, f"called{a}_{b}") == expected, (ATOMS[a], ATOMS[b])


@pytest.mark.parametrize(
    ("expression", "words", "at"),
    [
        ("[r[0] + r[i] for r in [[1, 2]] for i in range(3)]", "the index 2 is out of range: (1, 2) has 2", "r[i]"),
        ("[r[r[0][1]] for r in [[[0]]]]", "the index 1 is out of range: (0,) has 1", "r[0][1]"),
        ("[0 + len(n) for n in range(3)]", "0 is a number, which has no length", "len(n)"),
        ("[0 for n in 'a' for _ in range(n)]", "an argument of `range` must be an integer", "range(n)"),
        ("sorted([{}], key=lambda d: 1 + d['k'])", "the dict has no key 'k'", "d['k']"),
        ("1 + next(r[5] for r in ['a'])", "the index 5 is out of range", "r[5]"),
        ("[a for i, (a, b) in enumerate([[1]])]", "(1,) has 1 items, and is unpacked into 2", "[a for"),
    ],
)
def test_a_failure_in_a_loop_is_worded_and_placed(expression, words, at):
    error = error_of(value, expression)
    assert words in error.message
    assert error.place.text[error.place.column - 1 :].startswith(at)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("[n * n for n in [2**600000]]", "1,000,000 bits"),
        ("[n * n for n in range(2**600000, 2**600000 + 1)]", "1,000,000 bits"),
        ("[n * n for n in range(0, 2**600001, 2**600000)]", "1,000,000 bits"),
        ("[n * n for n in range(*[2**600000, 2**600000 + 1])]", "1,000,000 bits"),
        ("[i * i for i, _ in enumerate('a', 2**600000)]", "1,000,000 bits"),
        ("[(1 % n) * (-1 % n) * (-1 % n) for n in [2**600000]]", "1,000,000 bits"),
        ("[n * n * n * n for n in [2**300000]]", "1,000,000 bits"),
        ("[b * b for a, b in [(1, 2), (3, 2**600000)]]", "1,000,000 bits"),
        ("[1 << n for n in [10**7]]", "1,000,000 bits"),
        ("reduce(lambda a, _: [a], range(200), 0)", "nested more than 100"),
        ("reduce(lambda a, _: [[n, a] for n in [1]], range(200), 0)", "nested more than 100"),
        ("reduce(lambda a, _: {n: a for n in [1]}, range(200), 0)", "nested more than 100"),
        ("reduce(lambda a, _: [row for row in enumerate(a)], range(200), [0])", "nested more than 100"),
        ("reduce(lambda a, _: [row for row in product(a)], range(200), [0])", "nested more than 100"),
    ],
)
def test_the_guards_hold_in_a_loop(expression, words):
    assert words in str(error_of(value, expression))


@pytest.mark.parametrize(
    "expression",
    [
        "[n for n in [2**999999] for _ in range(3000)]",
        "[n for big in [2**999999] for _ in range(3000) for n in (0, big, -big)]",
        "[[n] * 10**12 for n in [0]]",
        "reduce(lambda a, _: a + a, range(60), 'a')",
        "reduce(lambda a, _: [a, a], range(60), 0)",
        "reduce(lambda a, _: [n for n in a + a], range(60), [[0] * 10**5])",
    ],
)
def test_a_loop_cannot_make_a_value_too_large(expression):
    with pytest.raises(solver.LimitReached, match="memory limit"):
        value(expression, memory_limit=100, time_limit=30)


def test_a_comprehension_may_have_more_clauses_than_python_has_blocks():
    loops = " ".join(f"for n{i + 1} in [n{i} + 1]" for i in range(50))
    assert value(f"[n0 + n50 for n0 in range(3) {loops} {'if n50 > 50 ' * 600}]") == (52, 54)


@pytest.fixture
def looks(monkeypatch):
    """The times that compiled code looks at the limits."""
    seen = []
    monkeypatch.setattr(limit_polling, "tick", lambda: seen.append(1))
    monkeypatch.setattr(limit_polling, "monotonic", lambda: 0)
    limit_polling.large_value_users.clear()  # an earlier test may still hold its work
    return seen


@pytest.mark.parametrize(
    "expression",
    [
        "sum(1 for _ in range(4096))",
        "len([0 " + "for _ in 'ab' " * 12 + "])",
        "any(" * 12 + "a != a" + " for a in (a, a))" * 11 + " for a in 'ab')",
        "f12(1)",
        "min('a' * 4096, key=ord)",
        "reduce(max, 'a' * 4096)",
        "reduce(lambda a, b: a, 'a' * 4096)",
    ],
)
def test_short_steps_add_up_to_a_look_at_the_limits(looks, expression):
    value(expression, "let:\n  f0(x): x\n" + "".join(f"  f{i + 1}(x): f{i}(x) + f{i}(x)\n" for i in range(12)))
    assert len(looks) >= 4096 // 16 - 1


def test_a_moves_loops_look_at_the_limits(looks):
    ask("state: {n: 0}\nmoves:\n  m: {for: k in range(4096), if: k < n, then: {n: k}}\nqueries: {q: {find: reachable}}")
    assert len(looks) >= 4096 // 16


def test_work_with_a_large_value_looks_at_every_step_whatever_another_thread_does(looks):
    def other():
        with ResourceLimits(time_limit=60):
            memory_accounting.make_room(5 * MEGABYTE)

    rules = solver.loads("let:\n  count(n): sum(1 for _ in range(n))")._instance.scope
    with ResourceLimits(time_limit=60):
        memory_accounting.make_room(5 * MEGABYTE)
        (thread := threading.Thread(target=other)).start()
        thread.join()
        rules["count"](1000)
    assert len(looks) >= 1000
    looks.clear()
    rules["count"](1000)
    assert len(looks) < 100


def test_slow_steps_are_each_followed_by_a_look(looks, monkeypatch):
    monkeypatch.setattr(limit_polling, "monotonic", count().__next__)
    value("sum(1 for _ in range(1000))")
    assert len(looks) >= 1000 - 32
