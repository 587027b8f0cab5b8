"""Moves in phases, and ways to lose."""

import subprocess
import sys
from textwrap import dedent, indent

import pytest
import yaml
from jsonschema import Draft7Validator

import solver
from solver.core.tree import walk
from solver.engines.graphs.states import StateSpace
from solver.language.schema import json_schema
from tests.support.compiled import assert_agree
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT
from tests.support.random_phases import Program
from tests.support.sanitizers import sanitized_environment


@pytest.mark.parametrize("seed", range(60))
def test_phases_mean_what_the_same_statements_mean_in_python(seed):
    program = Program(seed)
    space = StateSpace(solver.loads(program.text)._instance.scope)
    states = list(space.starts)
    for state in states:
        found = [(after, score) for after, _, _, score, _, _ in space.outcomes(state)]
        assert found == list(program.successors(state))
        states += [after for after, _ in found if after not in states and len(states) < 8]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_compiled_phases_agree_with_python(seed):
    puzzle = solver.loads(Program(seed).text)._instance
    for query in puzzle.queries:
        assert_agree(puzzle, query)


def moving(then, rest="", state="{n: 0, m: 0}"):
    return f"state: {state}\nmoves:\n  go:\n    then:\n{indent(dedent(then), '      ')}\n{rest}"


def test_the_schema_takes_phases():
    validator = Draft7Validator(json_schema())
    assert all(validator.is_valid(yaml.safe_load(Program(seed).text)) for seed in range(10))
    assert not validator.is_valid(yaml.safe_load(moving("- then:\n    - {while: n < 3, n: 1}")))


def test_the_costs_of_phases_add_up_from_nothing():
    rules = moving("- {for: k in range(4), then: {n: n + k}, cost: k}", "goal: n == 12\nqueries: {q: {find: shortest}}")
    assert solver.loads(rules).ask("q").cost == 12


@pytest.mark.parametrize("engine", ["networkx", pytest.param("native", marks=pytest.mark.slow)])
def test_a_move_does_not_apply_if_a_phase_leaves_the_board(engine):
    rules = """
        let: {board: square(['.....'])}
        state: {at: 'board.cell(0, 0)'}
        moves:
          go:
            for: k in range(2, 7)
            then:
              - {for: _ in range(k), then: {at: at + east}}
              - {if: at.x == 4, then: {}}
              - at: at + west
        queries: {q: {find: reachable, within: 1, distinct: at.x}}
    """
    assert sorted(solver.loads(dedent(rules)).ask("q", engine=engine).values) == [0, 1, 2, 3]


@pytest.mark.slow
def test_a_long_loop_frees_its_garbage_and_keeps_its_values():
    then = """
        - while: n < 3000000
          then: {n: n + 1, row: "turned[:-1] + [n]"}
    """
    rest = "let: {turned: 'row[1:] + row[:1]'}\nqueries: {q: {find: simulate, steps: 1}}"
    puzzle = solver.loads(moving(then, rest, "{n: 0, row: list(range(50))}"))
    assert list(puzzle.ask("q", engine="native", memory_limit=600).final.row) == list(range(2999950, 3000000))


@pytest.mark.parametrize("engine", ["networkx", pytest.param("native", marks=pytest.mark.slow)])
def test_a_while_that_changes_nothing_is_an_error(engine):
    then = "- while: n < 9\n  then: {n: 'min(n + 1, 5)', 'row[0]': n}"
    rules = moving(then, "queries: {q: {find: simulate}}", "{n: 0, row: list(range(9))}")
    with pytest.raises(solver.PuzzleError, match=r"(?s):5:16.*this `while` never ends"):
        solver.loads(rules).ask("q", engine=engine)


# Loops over `row` and `old`. Some may change `row` in place, and the others keep a reference to it.
ITEM_LOOPS = [
    "{for: i in range(9), then: {'row[i]': 'row[8 - i]', 'row[8 - i]': 'row[i] + total', n: 'n + row[i]'}}",
    "{for: v in row, then: {'row[v % 9]': 'v + 1'}}",
    "{for: _ in range(2), then: [{for: v in row, then: {'row[(v + 1) % 9]': 'v * 2'}}]}",
    "{for: _ in range(2), then: {'row[i] for i in range(9)': 'row[i - 1]'}}",
    "{for: k in range(3), then: {'row[i] for i in range(k)': k, 'row[0]': 'row[1] + 1'}}",
    "{for: i in range(9), then: [{old: row}, {'row[i]': 'i + 1'}, {n: 'n + old[i]'}]}",
    "{for: i in range(8), let: {tail: 'row[1:]'}, then: [{'row[i + 1]': '0 + i'}, {n: 'n + tail[i]'}]}",
    "{for: i in range(9), then: [{old: 'same(row)'}, {'row[i]': 'n + 1'}, {n: 'n + old[i]'}]}",
    "{while: n < 3000, then: {'row[n % 9]': 'row[n % 7] + 1', n: n + 1}}",
    "{while: 'row[0] < 3000', then: {'row[0]': 'row[0] + 1'}}",
]


def check_item_loops():
    moves = "".join(f"  m{at}: {{then: [{loop}]}}\n" for at, loop in enumerate(ITEM_LOOPS))
    rules = "let: {total: sum(row), same(r): r}\nstate: {row: list(range(9)), old: list(range(9)), n: 0}\n"
    puzzle = solver.loads(f"{rules}moves:\n{moves}queries: {{q: {{find: reachable, within: 2}}}}")._instance
    owning = [rule.name for rule in puzzle.rulebook.rules if any(getattr(n, "is_own", False) for n in walk(rule))]
    assert owning == ["m0", "m1", "m2", "m4", "m8", "m9"]
    assert_agree(puzzle, "q")


@pytest.mark.slow
def test_a_loop_changes_items_in_place_only_where_nothing_can_tell():
    check_item_loops()


@pytest.mark.slow
def test_compiled_phases_under_the_sanitizers():
    command = [sys.executable, "-m", "tests.language.test_phases"]
    done = subprocess.run(command, cwd=ROOT, env=sanitized_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]


def test_dicts_in_another_order_are_other_states_if_a_loop_reads_the_order():
    rules = """
        state: {seen: dict(), last: 0}
        moves:
          add: {for: "k in (1, 2) if k not in seen", then: {"seen[k]": 0}}
          end: {if: len(seen) == 2, then: [{for: k in seen, then: {last: k}}]}
        queries: {q: {find: reachable, distinct: last}}
    """
    assert sorted(solver.loads(dedent(rules)).ask("q").values) == [0, 1, 2]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (moving("while: n < 3\nn: n + 1"), "write `then` as a list of phases"),
        (moving("- while: n < 3\n  n: n + 1"), "this phase needs `then`"),
        (moving("- whlie: n < 3\n  then: {n: 1}"), "did you mean `while`"),
        (moving("- let: {k: 1}\n  n: k"), "put its assignments under `then`"),
        (moving("- n + 1"), "a phase must be a map"),
        (moving("- {while: n < 3, if: m, then: {n: 3}}"), "`while` or `if`, not both"),
        (moving("- {for: k in range(2), then: {k: 3}}"), "`k` is not a state variable"),
        (moving("- {let: {k: 1}, then: {n: k}}\n- m: k"), "unknown name `k`"),
        (moving("n: 1").replace("    then:", "    while: n < 3\n    then:"), "`while` belongs to a phase"),
        (moving("n: 1", "lose: {if: n == 1}"), "each way to lose needs a name"),
        (moving("n: 1", "lose: {out: {if: n == 1, message: You fell in.}}"), "write `('You fell in.')`"),
        (moving("n: 1", "lose: n == 1"), "each way to lose needs a name"),
        (moving("n: 1", "lose: {out: {when: n == 1}}"), "`when`"),
        (moving("n: 1", "lose: {out: n == 1}\ngame: {stuck: loss}"), "`lose` is for one player"),
    ],
)
def test_slips(rules, words):
    with pytest.raises(solver.PuzzleError) as caught:
        solver.loads(rules)
    assert words in str(caught.value)


MINED = """
state: {n: 0}
moves:
  step: {for: "k in (1, 2)", then: {n: n + k}, label: k}
goal: n >= 4
lose:
  on_a_mine: n == 2
  too_far:
    if: n > 4
    message: f'{n} is past the end'
queries:
  route: {find: shortest}
  to_the_mine: {find: shortest, goal: n == 2}
  states: {find: reachable}
  played: {find: replay, moves: [2, 2]}
"""


@pytest.mark.parametrize("engine", ["networkx", pytest.param("native", marks=pytest.mark.slow)])
def test_a_lost_state_has_no_moves_and_is_no_goal(engine):
    puzzle = solver.loads(MINED)
    assert list(puzzle.ask("route", engine=engine).moves) == ["1", "2", "1"]
    assert not puzzle.ask("to_the_mine", engine=engine).found
    assert sorted(each.n for each in puzzle.ask("states", engine=engine).states) == [0, 1, 2, 3, 4, 5, 6]
    assert "lost: on a mine" in puzzle.ask("played", engine=engine).refusal


@pytest.mark.slow
def test_a_search_from_both_ends_does_not_pass_through_a_lost_state():
    rules = """
        let: {is_pit: "n in (9, 28, 29)"}
        state: {n: 0}
        moves:
          step: {for: "d in (-3, -1, 1, 3)", then: {n: n + d}}
        backward: moves
        goal: n == 30
        lose: {pit: is_pit}
        queries: {ways: {find: walks, length: 14}}
    """
    wanted = solver.loads(dedent(rules).replace("backward: moves", "")).ask("ways", engine="networkx").count
    assert solver.loads(dedent(rules)).ask("ways", engine="native").count == wanted > 0


def test_a_loss_counts_against_a_chance():
    rules = MINED.replace("step: {for:", "step: {chance:") + "  odds: {find: chance}"
    assert solver.loads(rules).ask("odds").probability == pytest.approx(1 / 8)


def test_play_tells_of_a_loss(cli, tmp_path):
    (path := tmp_path / "mined.yaml").write_text(MINED)
    shown = cli("play", path, stdin="2\n1\nundo\n1\n2\n2\nundo\n1\n").stdout
    assert shown.index("Lost: on a mine") < shown.index("Lost: 5 is past the end") < shown.index("Solved in 3 moves")


def test_a_file_that_removes_a_loss_drops_the_estimate(tmp_path):
    (tmp_path / "mined.yaml").write_text(MINED + "estimate: null if n == 2 else 0")
    (path := tmp_path / "cleared.yaml").write_text("rules: mined.yaml\nlose: {on_a_mine: null}")
    puzzle = solver.load(path)
    assert puzzle._instance.rulebook.estimate is None
    assert puzzle.ask("route").cost == 2


if __name__ == "__main__":
    check_item_loops()
    assert_agree(solver.loads(Program(2).text)._instance, "run")
