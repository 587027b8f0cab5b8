"""Queries with `with` and `without`, against the same puzzle changed by hand."""

import random

import pytest

import solver
from tests.support.authoring import error_of, puzzle
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT

LATCHKEY = (ROOT / "puzzles/generators/rules/latchkey.yaml").as_posix()
STEPS = """
needs:
  target: {type: int, default: 7}
state: {n: 0}
moves:
  one: {then: {n: n + 1}, if: n < target}
  three: {then: {n: n + 3}, if: n < target}
goal: n == target
queries:
  route: {find: shortest}
"""


def steps(queries):
    return solver.loads(STEPS + "".join(f"  {line}\n" for line in queries.splitlines()))


def test_each_change_agrees_with_a_file_that_makes_it():
    asking = puzzle(f"""
        rules: '{LATCHKEY}'
        queries:
          dropped: {{find: shortest, without: push}}
          walled:
            find: shortest
            with:
              map: map.replace('$', '#')
          cleared:
            value: route.cost
            with:
              map: map.replace('$', '.')
    """)
    plain, no_push = solver.load(LATCHKEY), solver.loads(f"rules: '{LATCHKEY}'\nmoves: {{push: null}}")
    chance, seen = random.Random(1), set()
    for _ in range(40):
        cells = "".join(chance.sample("SG$$$kD##.......", 16))
        rows = "".join(cells[at : at + 4] + "\n" for at in range(0, 16, 4))
        level = asking.given(map=rows)
        got = [level.ask(name, engine="networkx") for name in ("route", "dropped", "walled", "cleared")]
        others = (plain, rows), (no_push, rows), (plain, rows.replace("$", "#")), (plain, rows.replace("$", "."))
        wanted = [rules.given(map=data).ask("route", engine="networkx").cost for rules, data in others]
        assert [*(each.cost for each in got[:3]), got[3]] == wanted
        seen.add(len(set(wanted)))
    assert seen >= {1, 2, 3}


def test_a_change_reaches_the_queries_that_a_value_uses_and_no_others():
    found = steps("slow: {value: route.cost, without: three}\nboth: {value: '[slow, route.cost]'}")
    assert found.ask("both") == (7, 3)
    assert found.given(target=4).ask("both") == (4, 2)


def test_changes_nest_and_may_drop_every_move():
    found = steps(
        "slow: {value: route.cost, without: three}\n"
        "far: {value: slow, with: {target: target + 5}}\n"
        "still: {find: reachable, without: [one, three]}"
    )
    assert (found.ask("far"), found.ask("still").count) == (12, 1)


def test_bounds_and_moves_are_those_of_the_real_puzzle():
    found = steps(
        "as_quick: {find: shortest, without: three, within: route.cost}\n"
        "same_way: {find: replay, moves: route.moves, with: {target: 8}}"
    )
    assert not found.ask("as_quick").found
    assert (found.ask("same_way").final.n, found.ask("same_way").solved) == (7, False)


def test_each_binding_has_its_own_data():
    found = steps("each: {find: shortest, for: t in range(target), with: {target: t}}")
    assert [each.cost for each in found.ask("each")] == [t // 3 + t % 3 for t in range(7)]


def test_a_constraint_can_be_dropped():
    found = puzzle("""
        rules: sudoku
        given: {clues: ['....', '....', '....', '....']}
        queries:
          grids: {find: solutions}
          latin_squares: {find: solutions, without: boxes}
    """)
    assert (found.ask("latin_squares").count, found.ask("grids").count) == (576, 288)


def test_a_layout_that_the_drawing_implies_outlasts_the_change():
    text = """
        rules: hex-route
        given:
          map: |2
             S # #
            # f #
             # G #
        queries:
          mown:
            find: shortest
            with:
              map: map.replace('f', '.')
    """
    assert (puzzle(text).ask("route").cost, puzzle(text).ask("mown").cost) == (3, 2)


def test_compiled_code_around_them_leaves_them_to_python(cli, write):
    judge = """
  slow: {find: shortest, without: three}
  far: {value: route.cost, with: {target: 2 * target}}
judge:
  read: {target: int}
  until: end
  print: f'{route.cost} {slow.cost} {far}'
"""
    done = cli("judge", write(STEPS + judge[1:]), "--engine", "native", stdin="4 9 5")
    assert (done.stdout, done.stderr) == ("2 4 4\n3 9 6\n3 5 4\n", "")


def test_the_authoring_commands_take_the_change(cli, write):
    path = write(STEPS + "  slow: {find: shortest, without: three}\nexpect:\n  slow: {cost: 7}\n")
    assert "least cost: 7" in cli("analyze", path, "slow").stdout
    assert cli("test", path).returncode == 0


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("{find: shortest, without: tree}", "no move or constraint `tree`"),
        ("{find: shortest, with: {n: 1}}", "`n` is not under `needs` or `given`"),
        ("{find: shortest, with: {target: n}}", "`n` has no value here"),
        ("{find: shortest, with: {target: q.cost}}", "depends on itself"),
        ("{find: shortest, with: {target: ('x')}}", "`target` must be int"),
        ("{find: shortest, with: 3}", "`with` must be a map"),
    ],
)
def test_mistakes_are_placed(query, message):
    error = error_of(lambda: steps(f"q: {query}").ask("q"))
    assert message in error.message
    assert error.place.line == 11


def test_changed_data_is_checked_and_names_no_file(write):
    levels = "rules: sokoban\ngiven: {map: ['#@$.#']}\nqueries:\n  q: {find: shortest, with: {map: ('#@@$.#')}}"
    assert "one keeper" in error_of(solver.loads(levels).ask, "q").message
    secret = write("cat\n", "secret.txt").as_posix()
    words = "given: {name: enable}\nqueries:\n  q:\n    value: len(lexicon(name))\n    with:\n"
    error_of(solver.loads(words + f"      name: ('{secret[:-2]}' + 'xt')").ask, "q")
