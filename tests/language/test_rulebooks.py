"""Building on rulebooks, and what moves and graph queries mean."""

from itertools import permutations

import pytest

import solver
from solver import Die
from solver.values.boards import Board
from tests.support.authoring import ask, error_of, puzzle, value

BASE = """
title: Counting
about: Count up to a target.
needs:
  target: {type: int, default: 6}
  step: int
let:
  left: max(target - n, 0)
state:
  n: 0
moves:
  one: {then: {n: n + 1}, if: n < target}
  leap: {then: {n: n + step}, if: n < target}
goal: n == target
estimate: left // step
queries:
  route: {find: shortest}
  all: {find: reachable}
expect:
  route: {cost: 99}
"""
LINE = """
let:
  board: square('abcd')
state:
  at: board.find('a')
"""


@pytest.fixture
def on_base(write):
    write(BASE, "base.yaml")
    return lambda text: solver.load(write(f"rules: base.yaml\n{text}"))


def cost(loaded):
    return loaded.ask("route", engine="networkx").cost


def test_a_puzzle_gives_what_its_rulebook_needs(on_base):
    three = on_base("given: {step: 3}")
    assert (cost(three), cost(three.given(target=8)), cost(three)) == (2, 4, 2)
    assert (three.title, three._instance.rulebook.about, three._instance.expectations) == ("", "", {})
    assert "`step` is needed" in str(error_of(cost, on_base("")))


def test_entries_are_replaced_whole_and_null_removes_one(on_base):
    assert cost(on_base("given: {step: 9}\nmoves:\n  leap: {then: {n: 6}}")) == 1
    assert cost(on_base("given: {step: 3}\nmoves: {leap: null}")) == 6
    assert on_base("queries: {all: null}").queries == ("route",)
    assert on_base("given: {step: null}\nqueries: {q: {value: step}}").ask("q") is None
    assert "did you mean `leap`" in str(error_of(on_base, "moves: {lep: null}"))
    assert "needs a `goal`" in str(error_of(on_base, "goal: null"))


def test_a_new_goal_drops_the_estimate(on_base):
    assert cost(on_base("given: {step: 1}\ngoal: n == 2")) == 2
    assert cost(on_base("given: {step: 1}\nqueries: {route: {find: shortest, goal: n == 2}}")) == 2
    with pytest.warns(solver.PuzzleWarning, match="estimate is wrong"):
        assert cost(on_base("given: {step: 1}\ngoal: n == 2\nestimate: left")) == 2


def test_one_name_has_one_section(on_base):
    assert "defined twice" in str(error_of(on_base, "let: {step: 2}"))
    assert cost(on_base("needs: {step: null}\nlet: {step: 2}")) == 3


def test_a_name_hides_a_built_in_only_from_its_own_file_on(on_base, write):
    shadowing = on_base("given: {step: 3, max: 7}\nqueries: {q: {value: max}}")
    assert (cost(shadowing), shadowing.ask("q")) == (2, 7)
    assert solver.load(write("rules: puzzle.yaml\nqueries: {q: {value: max + 1}}", "third.yaml")).ask("q") == 8
    assert "hides the built-in" in str(error_of(value, "len('a')", "let: {len: 3}"))


def test_lets_come_in_any_order_and_may_use_queries():
    assert ask("let: {a: b + first, b: 2}\nqueries: {q: {value: a}, first: {value: b * 10}}") == 22


def test_an_error_in_a_built_in_rulebook_points_at_the_data(write):
    path = write("rules: rolling-die\ngiven:\n  map: |\n    ..G\n")
    assert str(error_of(cost, solver.load(path))).startswith(f"{path}:3:8: ")


def after(state, then, steps=1, let="{}"):
    assignments = "".join(f"      {line}\n" for line in then)
    query = f"queries: {{q: {{find: simulate, steps: {steps}}}}}"
    return ask(f"let: {let}\nstate: {state}\nmoves:\n  go:\n    then:\n{assignments}{query}").final


def test_assignments_read_the_old_state_and_the_later_wins():
    final = after(
        "{a: 1, b: 2, row: [0, 0, 0]}", ["a: b", "b: a", "row[i] for i in range(3): i + a", "row[-1]: sum(row)"]
    )
    assert (final.a, final.b, final.row) == (2, 1, (1, 2, 0))


def test_what_can_be_assigned_into():
    state = "{d: {}, word: ('cat'), nested: [[1], [2]], cube: die(), grid: square('ab')}"
    then = ["d[len(d)]: 5", "word[0]: ('b')", "nested[1][0]: 7", "cube[top]: 0", "grid[c] for c in grid if c.x: 9"]
    final = after(state, [line.replace("[top]", "['top']") for line in then], steps=2)
    assert (final.d, final.word, final.nested, final.cube.top) == ({0: 5, 1: 5}, "bat", ((1,), (7,)), 0)
    assert (final.grid[0, 0], final.grid[1, 0]) == ("a", 9)
    assert "no items to assign to" in str(error_of(after, "{s: set()}", ["s[0]: 1"]))


def test_sets_and_dicts_as_state_forget_the_order_of_moves():
    found = ask("""
        state: {taken: set(), shelf: {}}
        moves:
          take:
            for: n in range(4) if n not in taken
            then:
              taken: taken | {n}
              shelf[n]: n * n
        goal: len(shelf) == 4
        queries:
          every: {find: reachable}
          orders: {find: all_shortest}
          q: {value: [every.count, every.depth, orders.count, orders.unique]}
    """)
    assert found == (16, 4, 24, False)


def test_a_board_of_dice_as_state():
    found = ask("""
        let:
          tray: square([[die(), null], [die(), die()]])
        state: {dice: tray, gap: tray.find(null)}
        moves:
          roll:
            for: d in tray.directions
            then:
              dice[gap]: dice[gap + d].roll(d.opposite)
              dice[gap + d]: null
              gap: gap + d
        queries: {q: {find: reachable}}
    """)
    # The gap can only go round the tray, so the states form one cycle.
    start = dice = {(0, 0): Die(1, 6, 5, 2, 3, 4), (0, 1): Die(1, 6, 5, 2, 3, 4), (1, 1): Die(1, 6, 5, 2, 3, 4)}
    length = 0
    while not length or dice != start:
        for source, gap, way in [
            ((1, 1), (1, 0), "N"),
            ((0, 1), (1, 1), "E"),
            ((0, 0), (0, 1), "S"),
            ((1, 0), (0, 0), "W"),
        ]:
            dice = {cell: die for cell, die in dice.items() if cell != source} | {gap: dice[source].run(way)}
            length += 1
    assert found.count == length


def test_every_combination_is_a_start():
    rules = """
        state:
          a: {starts: range(3)}
          b: {starts: [10, 20, 10], in: range(99)}
        moves: {add: {if: a < 3, then: {a: a + 1}}}
        goal: a + b == 23
        queries:
          q: {find: reachable, within: 0}
          route: {find: shortest}
          own: {find: shortest, start: {a: 0}}
          played: {find: replay, moves: ['add', 'add']}
          run: {find: simulate}
    """
    assert {(s.a, s.b) for s in ask(rules).states} == {(a, b) for a in range(3) for b in (10, 20)}
    assert (ask(rules, "route").cost, ask(rules, "own").cost) == (1, 3)
    assert (ask(rules, "played").solved, ask(rules, "played").states[0].a) == (True, 1)
    assert "one start" in str(error_of(ask, rules, "run"))


@pytest.mark.parametrize("start", ["9", "[1, 9]", "{9}", "{'k': 9}", "die(1, 1, 1, 1, 1, 9)", "square([[1, 9]])"])
def test_a_broken_promise_is_an_error(start):
    text = f"state:\n  x:\n    start: {start}\n    in: range(9)\nqueries: {{q: {{find: reachable}}}}"
    assert "9 is outside `range(9)`" in str(error_of(ask, text))
    assert ask(text.replace("range(9)", "range(10)")).count == 1


def reached(move, more=""):
    return ask(f"{LINE}{more}moves:\n  go: {move}\nqueries: {{q: {{find: reachable}}}}").count


def test_a_move_off_the_board_does_not_apply():
    assert reached("{then: {at: at + east}}") == 4
    assert reached("{if: 'board[at + 2 * east] != 0', then: {at: at + east}}") == 3
    assert reached("{then: {at: '(at.x + 3, 0)'}}") == 2
    assert reached("{then: {at: at + east, 'grid[at + 3 * east]': 0}}", "  grid: board\n") == 2


@pytest.mark.parametrize(
    "test", ["any(board[at + d] for d in [west])", "max([west], key=lambda d: board[at + d])", "[1 for _ in behind]"]
)
def test_but_inside_a_comprehension_it_is_an_error(test):
    text = LINE.replace("state:", "  behind: board[at + west]\nstate:")
    text += f"moves:\n  go:\n    if: >-\n      len(str({test}))\n    then: {{}}\nqueries: {{q: {{find: reachable}}}}"
    said = str(error_of(ask, text))
    assert all(words in said for words in (".get", "in the move `go`", "at = (0, 0)"))


def test_an_if_above_let_is_tested_first():
    assert reached("{if: at.x > 0, let: {n: 1 // at.x}, then: {}}") == 1
    assert "division by zero" in str(error_of(reached, "{let: {n: 1 // at.x}, if: at.x > 0, then: {}}"))


def test_labels_and_replays():
    rules = puzzle("""
        needs: {labels: list}
        state: {n: 0}
        moves:
          add:
            for: a in (1, 2) for b in 'x'
            if: n < 3
            then: {n: n + a}
            cost: a
          double: {if: n == 1, then: {n: 2 * n}, label: 7, cost: 0}
          negate: {then: {n: -n}, label: 7}
        goal: n == 4
        queries:
          stop: {find: replay, moves: labels}
          skip: {find: replay, moves: labels, illegal: skip}
    """).given(labels=["add 1 x", 7, "add 9 x", "add 2 x"])
    stop, skip = rules.ask("stop"), rules.ask("skip")
    assert (stop.legal, stop.solved, stop.cost, stop.moves, stop.final.n) == (False, False, 1, ("add 1 x", "7"), 2)
    assert (skip.legal, skip.solved, skip.cost, [state.n for state in skip.states]) == (False, True, 3, [0, 1, 2, 4])
    assert rules.given(labels=["add 2 x", "7"]).ask("stop").final.n == -2


def test_simulate_takes_the_first_move_that_applies():
    found = ask("""
        state: {n: 0}
        moves:
          halve: {if: n % 2 == 0 and n > 0, then: {n: n // 2}}
          triple: {if: n > 0, then: {n: 3 * n + 1}}
        goal: n == 1
        queries:
          q:
            find: simulate
            for: first, most in [(27, 999), (27, 3), (0, 5), (1, 5)]
            start: {n: first}
            steps: most
    """)
    assert [(a.solved, a.steps, a.final.n) for a in found] == [
        (True, 111, 1),
        (False, 3, 124),
        (False, 0, 0),
        (True, 0, 1),
    ]


def test_the_fields_of_each_search():
    rules = LINE + (
        "moves: {go: {for: d in board.directions, then: {at: at + d}, label: d.short, cost: 2}}\n"
        "goal: at.x == 2\n"
        "queries:\n"
        "  near: {find: shortest, within: 4}\n"
        "  far: {find: shortest, within: 3}\n"
        "  none: {find: all_shortest, within: 3}\n"
        "  parity: {find: reachable, distinct: at.x % 2}\n"
        "  walks: {find: walks, length: 4}\n"
    )
    near, far, none, parity = (ask(rules, name) for name in ("near", "far", "none", "parity"))
    assert (near.found, near.cost, near.moves, [s.at.x for s in near.states]) == (True, 4, ("E", "E"), [0, 1, 2])
    assert (far.found, far.cost, far.moves, far.states, far.final) == (False, None, (), (), None)
    assert (none.found, none.cost, none.count, none.unique) == (False, None, 0, None)
    assert (parity.count, parity.values, parity.depth) == (2, (0, 1), 6)
    assert ask(rules, "walks").count == 3


def test_free_cycles_make_the_count_endless():
    text = "state: {n: 0}\nmoves: {wait: {then: {}, cost: 0}, go: {then: {n: 1}}}\ngoal: n == 1\n"
    assert "endlessly" in str(error_of(ask, text + "queries: {q: {find: all_shortest}}"))
    assert ask(text + "queries: {q: {find: shortest}}").cost == 1


def test_sliding_tiles_reach_the_even_permutations():
    rules = solver.load("sliding-tiles")
    solvable = [p for p in permutations(range(4)) if rules.given(start=[p[:2], p[2:]]).ask("route").found]
    assert len(solvable) == 12


def test_each_underscore_is_one_of_the_values_that_for_binds():
    found = puzzle("""
        state: {n: 0}
        moves:
          add:
            for: a, _, _ in [(1, 2, 3)]
            then: {n: n + a}
        goal: n == 1
        variables:
          take:
            for: _, _, last in [(1, 2, 3), (4, 2, 3)]
            in: [last]
        queries:
          route: {find: shortest}
          one: {find: solution}
    """)
    assert found.ask("route").moves == ("add 1 2 3",)
    assert found.ask("one").values.take == {(1, 2, 3): 3, (4, 2, 3): 3}


@pytest.mark.parametrize(
    ("start", "assignment", "expected"),
    [
        ("[0, 0, 0]", "x[i] for i in [-1, 2, 0, -3]: i", "[-3, 0, 2]"),
        ("[0, 0, 0]", "x[i] for i in range(3): ('a' * 999 if i == 1 else i + 1)", "[1, 'a' * 999, 3]"),
        ("[0, 0]", "x[i] for i in []: 1", "[0, 0]"),
        ("chunks([0] * 4, 2)", "x[i][i] for i in range(2): 1", "[[1, 0], [0, 1]]"),
        ("'abc'", "x[i] for i in (0, 2): x[2 - i]", "'cba'"),
        ("dict(a=1, b=2)", "x[k] for k in 'cb': 0", "dict(a=1, b=0, c=0)"),
        ("die()", "x[d] for d in (top, west): 0", "die(0, 6, 5, 2, 3, 0)"),
        ("square(['ab', 'cd'])", "x[c] for c in x.rows[0]: x[c + south]", "square(['cd', 'cd'])"),
        ("square(['ab'])", "x[c + east] for c in x: 0", "square(['ab'])"),
    ],
)
def test_assigning_many_items(start, assignment, expected):
    rules = f"state:\n  x: ({start})\nmoves:\n  change:\n    then:\n      {assignment}\n"
    assert ask(rules + "queries:\n  q: {find: simulate, steps: 1}").final.x == value(expected)


def test_a_part_that_no_state_affects_is_computed_once_for_each_set_of_data(monkeypatch):
    looked_for, find = [], Board.find
    monkeypatch.setattr(Board, "find", lambda board, wanted: looked_for.append(wanted) or find(board, wanted))
    found = puzzle("""
        given: {map: [S..G]}
        let:
          board: square(map)
        state:
          at: board.cell(0, 0)
        moves:
          step:
            if: at.x < 9 or board.find('?') == at
            then: {at: at + east}
        goal: at == board.find('G')
        queries:
          q: {find: shortest}
    """)
    assert [each.ask("q", engine="networkx").cost for each in (found, found.given(map=["S.G."]))] == [3, 2]
    assert looked_for == ["G", "G"]
