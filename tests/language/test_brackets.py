"""Expressions in brackets that YAML alone cannot read."""

import pytest

import solver
from solver.base.limits import ResourceLimits
from tests.support.authoring import ask, error_of

ABOVE = "let:\n  size: [3, 4, 5]\n"
BELOW = "\nqueries:\n  q: {value: x}\n"


def let(written):
    return ask(f"{ABOVE}  x: {written}{BELOW}")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("[0, size[2]]", (0, 5)),
        ("[0, size[2]]  # a comment ]", (0, 5)),
        ("[[0] * 2 for _ in range(2)]", ((0, 0), (0, 0))),
        ("[n for n in [1, 2]]", (1, 2)),
        ("[size[1:], size[:1]]", ((4, 5), (3,))),
        ("[*size, 6]", (3, 4, 5, 6)),
        ("['a' + ']', 'é😀 #', \"it's\"]", ("a]", "é😀 #", "it's")),
        ("[f'{size[0]}']", ("3",)),
        ("[max(size, key=lambda n: size[0] - n)]", (3,)),
        ("[size[0],  # it's first\n\n      size[1]\n  ]", (3, 4)),
        ("\n    [size[0]]", (3,)),
        ("\n    - [size[0]]\n    - - [size[1]]", ((3,), ((4,),))),
        ("&a [size[0]]", (3,)),
        ("{n: size[n] for n in range(2)}", {0: 3, 1: 4}),
        ("{size[0]: [size[1]], 'a': {1: size[2]}}", {3: (4,), "a": {1: 5}}),
        ("{size[0], size[1]}", {3, 4}),
    ],
)
def test_brackets_inside_brackets(written, expected):
    assert let(written) == expected


def test_one_line_maps_keep_their_keys():
    text = """
        state:
          water: {start: [0, [1, 2][0]]}
        moves:
          fill: {for: 'j in [0, 1]', if: water[j] < 2, then: {water[j]: water[j] + 1}, cost: max(1, water[j] * 5)}
        goal: water == [2, 2]
        queries: {plan: {find: shortest}, q: {value: [plan.cost, plan.states[0].water]}}
    """
    assert ask(text) == (11, (0, 1))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("|\n    [a[0]]\n    k: [b[1]]", "[a[0]]\nk: [b[1]]\n"),
        ("|\n    [[\n    ..", "[[\n..\n"),
        ("'a\n    [b[0]]\n    c'", "a [b[0]] c"),
        ("a\n    [b[0]]", "a [b[0]]"),
        ("[[1], [two]]", ((1,), ("two",))),
    ],
)
def test_the_rest_of_the_file_is_read_as_before(written, expected):
    assert ask(f"given:\n  data: {written}\n{ABOVE}  x: [data, size[0]]{BELOW}") == (expected, 3)


@pytest.mark.parametrize("written", ["[1 [2]]", "[[1, 2] [3, 4]]", "{a: b[0]}", "{b[0]: a}", "[a, *b]", "{a: 1 b: 2}"])
@pytest.mark.parametrize("section", ["given:\n  data", "expect:\n  q"])
def test_data_must_still_be_yaml(section, written):
    error = error_of(solver.loads, f"{section}: {written}\n{ABOVE}  x: [size[0]]{BELOW}")
    assert (error.place.line, error.message.startswith(("YAML cannot read", "no anchor"))) == (2, True)


@pytest.mark.parametrize(
    ("written", "line", "column", "words"),
    [
        ("['é', sise[0]]", 3, 12, "unknown name `sise`"),
        ("[size[0],\n      sise[1]]", 4, 7, "unknown name `sise`"),
        ("{size[0]: sise[1]}", 3, 16, "unknown name `sise`"),
        ("[size[0] +]", 3, 16, "syntax error"),
        ("[size[0]]\n y: 1", 4, 2, "lines up"),
        ("[size[0]] + size", 3, 6, "`([size[0]] + size)`"),
        ("[size[0]", 3, 6, "YAML cannot read"),
    ],
)
def test_errors_keep_their_places(written, line, column, words):
    error = error_of(let, written)
    assert (error.place.line, error.place.column) == (line, column)
    assert words in str(error)


def test_a_missing_comma_is_not_taken_into_a_text():
    assert "YAML cannot read" in str(error_of(solver.loads, "needs:\n  n: {about: size[0] default: 3}"))


def test_deep_nesting_is_refused():
    with ResourceLimits(time_limit=60):
        error_of(let, "[size" * 100_000 + "]" * 100_000)
        error_of(let, "{1: " * 99 + "[" * 100_000 + "size[0]" + "]" * 100_000 + "}" * 99)
