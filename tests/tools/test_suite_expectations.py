"""What counts as meeting an expectation."""

import pytest

import solver
from solver.queries.expectations import differences

FORK = """
state: {at: ('start'), n: 0}
moves:
  go:
    for: side in ['left', 'right', 'long']
    if: n == 0
    then: {at: side, n: 1}
    cost: 2 if side == 'long' else 1
    label: side
goal: n == 1
"""


def found(query, expected, rules=""):
    puzzle = solver.loads(f"{rules}queries:\n  q:\n    {query}\nexpect:\n  q: {expected}\n")
    expectation = puzzle._instance.expectations["q"]
    listed = list(differences(puzzle.ask("q"), expectation.value))
    assert all(expectation.place_of(each.path).line for each in listed)
    return [each.where("q") for each in listed]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("set([3, 1, 2])", "[2, 3, 1]"),
        ("set([set([1, 2]), set([3])])", "[[3], [2, 1]]"),
        ("set([dict(a=1, b=2)])", "[{b: 2, a: 1}]"),
        ("dict(a=set([1, 2]))", "{a: [2, 1]}"),
        ("counter([1, 1, 2])", "{2: 1, 1: 2}"),
        ("square(['ab', 'cd'])", "[ab, cd]"),
        ("square(['101'])", "101"),
        ("square(['ab', 'cd'])", "[[a, b], [c, d]]"),
        ("dict(b=square(['ab']))", "{b: [ab]}"),
        ("square(['ab']).find('b')", "[1, 0]"),
        ("die()", "[1, 6, 5, 2, 3, 4]"),
        ("north", "north"),
        ("str(12)", "'12'"),
    ],
)
def test_right_values_pass(value, expected):
    assert found(f"value: {value}", expected) == []


@pytest.mark.parametrize(
    ("value", "expected", "where"),
    [
        ("1", "true", "q"),
        ("1 == 2", "0", "q"),
        ("0", "null", "q"),
        ("str(12)", "12", "q"),
        ("dict(a=1)", "{a: true}", "q.a"),
        ("dict(a=1, b=2)", "{a: 1}", "q"),
        ("counter([1, 1])", "{1: 3}", "q.1"),
        ("set([0, 1])", "[false, true]", "q"),
        ("set([1, 2])", "[1, 1]", "q"),
        ("(1, 2, 3)", "[1, 5, 3]", "q[1]"),
        ("square(['ab'])", "[{a: 1}]", "q"),
        ("square(['ab'])", "null", "q"),
        ("square(['ab']).find('b')", "[true, false]", "q"),
    ],
)
def test_wrong_values_fail_at_the_part_that_differs(value, expected, where):
    assert found(f"value: {value}", expected) == [where]


@pytest.mark.parametrize(
    ("query", "expected", "wheres"),
    [
        ("shortest", "{moves: [left]}", []),
        ("shortest", "{moves: [right], final: {at: right}, states: [{n: 0}, {at: right}]}", []),
        ("shortest", "{moves: [right], final: {at: left}}", ["q.final.at"]),
        ("shortest", "{moves: [long]}", ["q.moves"]),
        ("shortest", "{moves: []}", ["q.moves"]),
        ("shortest", "{final: {}}", ["q.final"]),
        ("shortest", "{final: {nn: 1}}", ["q.final"]),
        ("shortest", "{found: 1, cost: true}", ["q.found", "q.cost"]),
        ("reachable", "{states: [{n: 1}, {n: 1}, {at: left}, {n: 0}]}", []),
        ("reachable", "{states: [{n: 1}, {n: 1}, {n: 1}, {at: left}]}", ["q.states"]),
    ],
)
def test_answers_of_searches(query, expected, wheres):
    assert found(f"find: {query}", expected, FORK) == wheres


def test_long_lists_that_are_clipped_alike_are_told_apart():
    (difference,) = differences(tuple(range(101)), tuple(range(100)))
    assert "(100 in all)" in difference.describe("q")
    assert "(101 in all)" in difference.describe("q")
