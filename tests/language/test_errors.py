"""Each mistake is reported with its place, its cause and a mend."""

import re
import warnings
from textwrap import dedent

import pytest

import solver
from solver.base.limits import ResourceLimits
from solver.language.lints import run_lints
from solver.values.records import plain
from tests.support.authoring import DATA, error_of, recorded
from tests.support.in_process import quick_cli  # noqa: F401

HINTS = recorded("inputs/cases.json")
QUERY = "queries: {q: {value: x}}\n"
MOVE = "state: {n: 0}\nmoves:\n  go:\n"


def solve(source, **limits):
    with ResourceLimits(**limits):
        puzzle = solver.loads(source) if isinstance(source, str) else solver.load(source)
        return [plain(puzzle.ask(name, engine="networkx"), full=True) for name in puzzle.queries]


@pytest.mark.parametrize("name", HINTS)
def test_recorded_mistakes(name):
    error = error_of(solve, DATA / "inputs/bad" / name)
    assert (error.place.file.endswith(name), error.place.line in HINTS[name]["lines"]) == (True, True)
    assert any(words in f"{error.message} {error.mend}".lower() for words in HINTS[name]["mention"])


@pytest.mark.parametrize("path", sorted(DATA.glob("inputs/limit/*")), ids=lambda path: path.stem)
def test_recorded_runaways(path):
    with pytest.raises((solver.PuzzleError, solver.LimitReached)):
        solve(path, time_limit=0.2, memory_limit=200)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("# only a comment", 1, "empty"),
        ("- title: a", 1, "not a list"),
        ("title:a", 1, "space after each colon"),
        ("format: 2", 1, "reads format 1"),
        ("title: Maze: the sequel", 1, "in quotes"),
        ("title: a\x00", 1, "U+0000"),
        ("title: a\nGoal: 1", 2, "did you mean `goal`"),
        ("let:\n\u00a0\u00a0x: 1", 2, "no-break"),
        ("let:\n  a: 1\n\u00a0\u00a0x: 1", 3, "no-break"),
        ("let:\n  x: 1\u00a0+ 1", 2, "retype the spaces"),
        ("title:\u00a0a\nlet: {}", 1, "no-break"),
        ("let:\n  x:\u00a01", 2, "no-break"),
        ("```yaml\ntitle: a\n```", 1, "Markdown fence"),
        ("let:\n  x: 1 ≠ 2", 2, "`!=`"),
        ("let:\n  x: (“a”)", 2, "typographic"),
        ("let:\n  x: 1 && 2", 2, "`and`"),
        ("let:\n  a: 1\n x: 2", 3, "lines up"),
        ("let:\n  a: 1\n    x: 2", 3, "lines up"),
        ("let:\n  a: 1\n\tx: 2", 3, "tab"),
        ("let:\n  - x: 1", 2, "with no `-`"),
        ("let:\n  x: [a[0], 1] * 2", 2, "`([a[0], 1] * 2)`"),
        ("let:\n  x: 'a' if 1 else 'b'", 2, "`('a' if 1 else 'b')`"),
        ("let:\n  x: {a: b[0] for a in c} | d", 2, "`>-` block"),
        ("let:\n  x: max([1], key=lambda n: n)", 2, "`>-` block"),
        ("let:\n  x: *a, 1", 2, "parentheses"),
        ("let:\n  x: 1 in ' #'", 2, "`>-` block"),
        ("let:\n  x: '#'", 2, "`('#')`"),
        ("let:\n  x: '7'", 2, "ambiguous"),
        ("let:\n  x:", 2, "missing"),
        ("let:\n  my-name: 1", 2, "cannot be a name"),
        ("let:\n  from: 1", 2, "word of the language"),
        ("let:\n  f(a, a): 1", 2, "same name"),
        ("let:\n  f(a): a\n  x: f(1, 2)", 3, "wrong arguments for `f(a)`"),
        ("let:\n  f(n): x + f(n - 1)\n  x: f(2)", 3, "depends on itself"),
        ("let:\n  x: square(map)", 2, "under `given`"),
        ("given:\n  x: |\n     a\n    bc\n" + QUERY, 4, "`|2`"),
        ("given:\n  x:\n    - @..\n" + QUERY, 3, "in quotes"),
        ("given:\n  x: !!python/object:os.system a\n" + QUERY, 2, "tags"),
        ('given:\n  x: "C:\\Users\\me"\n' + QUERY, 2, "single quotes"),
        ("given:\n  x: {1: a, true: b}\n" + QUERY, 2, "are equal"),
        ("given:\n  x: " + "9" * 400_000 + "\n" + QUERY, 2, "1,000,000 bits"),
        ("needs:\n  x: string", 2, "the choices are"),
        ("needs:\n  x: {type: int, edit: rooms}", 2, "is for data of the type `rows`"),
        ("state:\n  n: {strat: 0, in: range(3)}", 2, "did you mean `start`"),
        ("state:\n  n: {start: 0, starts: [1]}", 2, "either"),
        ("state: {x: 0}\n" + QUERY, 2, "QUERY.final.x"),
        ("state: {n: 0}\ngoal:\n  - n > 1\n  - n < 3", 3, "join them with `and`"),
        ("state: {n: 0}\ngoal: n > i for i in range(3)", 2, "`all(...)`"),
        (MOVE + "    if: n < 3", 3, "needs `then`"),
        (MOVE + "    then:", 4, "`then: {}`"),
        (MOVE + "    then: n = 1", 4, "must be a map"),
        (MOVE + "    then: {n.x: 1}", 4, "an item in one"),
        (MOVE + "    for: for i in range(3)\n    then: {}", 4, "the key is the first `for`"),
        (MOVE + "    then: {}\n    label: up", 5, "`('up')`"),
        ("queries:\n  q: 1 + 1", 2, "{value: expression}"),
        ("queries:\n  q: {find: shortest}", 2, "needs `state`"),
        ("state: {n: 0}\nqueries:\n  q: {find: reachable, steps: 1}", 3, "unknown key `steps`"),
        ("state: {n: 0}\nqueries:\n  q: {find: walks}", 3, "needs `length`"),
        ("state: {n: 0}\nqueries:\n  r: {find: reachable}\n  q: {value: r.cost}", 4, "no field `cost`"),
        ("let: {x: 1}\n" + QUERY + "expect:\n  q: #..#", 4, "needs quotes"),
        ("let:\n  x: len\n" + QUERY, None, "call it"),
        ("show: {legnd: {}}", 1, "did you mean `legend`"),
    ],
    ids=lambda each: repr(each)[:40],
)
def test_mistakes(text, line, words):
    error = error_of(solve, text)
    assert words in str(error)
    assert (error.place and error.place.line) == line


def test_an_error_shows_the_line_and_the_column():
    text = "let:\n  board: square('é')\n  x: >-\n    len('é') +\n      len(bord)\n"
    assert str(error_of(solve, text)).splitlines() == [
        "<text>:5:11: unknown name `bord`",
        "          len(bord)",
        "              ^",
        "  did you mean `board`?",
    ]


def test_check_gives_all_errors_at_once(cli, write):
    many = write(
        dedent("""\
            titel: Many mistakes
            needs: {size: int}
            given: {size: big}
            let:
              a: lenn('a') + len()
              b: c
              c: b.widht
              d: e
              e: d
            state: {n: 0}
            moves:
              go:
                iff: m < 3
                then:
                  nn: 1
                cots: 1
            queries: {q: {find: quickest}}
            expect: {r: 1, s: 2}
        """),
        "many.yaml",
    )
    data = write("let:\n  a: square(['a', 'bb'])\n  b: fold('ab')\n", "data.yaml")
    fine = write("rules: dice\n", "fine.yaml")
    done = cli("check", many.parent)
    assert (done.returncode, done.stdout) == (2, f"{fine}: ok\n")

    def lines(path):
        return [int(n) for n in re.findall(rf"^{re.escape(str(path))}:(\d+):", done.stderr, re.MULTILINE)]

    assert [n for n in lines(many) if n not in (6, 8, 9)] == [1, 3, 5, 5, 7, 13, 13, 15, 16, 17, 18, 18]
    assert "in a cycle" in done.stderr
    assert lines(data) == [2, 3]


def test_rules_lists_and_prints_rulebooks(cli):
    assert re.search(r"^judge/aoj-1290 +Traveling Cube$", cli("rules").stdout, re.MULTILINE)
    assert cli("rules", "dice").stdout.startswith("title: Roll and turn a die\n")
    assert "did you mean `dice`" in cli("rules", "dise").stderr


def doubts(condition):
    text = f"""
        given: {{map: ['S1', '2G'], limit: 5, digit: '7', costs: {{1: 5}}, mixed: [1, a]}}
        let:
          data: [limit, digit, costs, mixed]
          board: square(map)
          here: board[at]
          on(c): board[c]
        state:
          at: board.find('S')
          cube: die()
          seen: set()
          held: 0
          copy: 0
          grid: board
          n: 0
        moves:
          go:
            for: d in board.directions
            let:
              rolled: cube.roll(d)
            if: >-
              {condition}
            then:
              at: at + d
              cube: rolled
              seen: seen | {{at}}
              copy: held
              held: here
              grid[at]: n
              n: n + 1
    """
    with warnings.catch_warnings(record=True, action="always") as caught:
        run_lints(solver.loads(dedent(text))._instance.scope)
    return [str(warning.message) for warning in caught]


@pytest.mark.parametrize(
    "condition",
    [
        *("board[at] == 1", "here != 1", "on(at) == 1", "board[at + d] in (1, 2)", "board.get(at, '#') == 0"),
        *("any(board[c] == 1 for c in board.neighbors(at))", "board.find_all(1)", "board[at] == cube.top"),
        *("cube.top == '6'", "rolled.top == '6'", "at == 'G'", "at in 'SG'", "n == '3'", "0 < n == digit"),
        *("d == 'N'", "d in ('N', 'S')", "d in 'NS'", "d.short == north", "seen == {}", "seen == []", "'S' in seen"),
        *("here in costs", "costs.get(here)", "limit == '5'", "digit == 7", "here in range(3)"),
        *("list(here)[::-1] == 'BA'", "next(c for c in seen) == 'G'", "[n, n] == [here, here]", "{n} == seen"),
    ],
)
def test_a_comparison_that_never_holds_is_doubted(condition):
    (doubt,) = doubts(condition)
    assert doubt.startswith("<text>:22:")


@pytest.mark.parametrize(
    "condition",
    [
        *("board[at] == '1'", "int(here) == 1", "here == str(n)", "here == 'x'", "at == (1, 1)", "(0, 0) in seen"),
        *("board.get(at, 0) == 0", "board.get(at, default=0) == 0", "board.get(at) == null", "n == true"),
        *("d == 'north'", "d == str(d)", "d.short == 'N'", "d in compass", "d in 'north south'", "seen == set()"),
        *("held == 'S'", "copy == 'S'", "grid[at] == 1", "grid[at] == 'S'", "1 in mixed", "here in mixed"),
        *("limit == 'none'", "cube.replace(top='a').top == 'a'", "here in []", "[at][0] == at", "at[0] == 1"),
        *("any(a == 1 for a, b in [(1, 'x')])", "(n or 'x') == 'x'", "(here if n else 0) == 0"),
    ],
)
def test_and_one_that_can_hold_is_not(condition):
    assert doubts(condition) == []


@pytest.mark.parametrize(("spelling", "count"), [("False", 1), ("no", 1), ("'no'", 1), ("false", 0), ("'yes'", 0)])
def test_text_that_looks_false_is_doubted_as_a_condition(spelling, count):
    with warnings.catch_warnings(record=True, action="always") as caught:
        run_lints(solver.loads(f"given: {{wraps: {spelling}}}\nlet: {{x: 1 if wraps else 2}}")._instance.scope)
    assert [str(warning.message).startswith("<text>:1:16: warning") for warning in caught] == [True] * count


@pytest.mark.parametrize("start, count", [("list(s + '..')", 1), ("s + '..'", 0)])
def test_a_slip_is_doubted_through_a_judges_input_and_a_function(start, count):
    text = f"""
        judge:
          read: {{'s, t': word}}
          print: route.cost
        let:
          flipped(items): items[::-1]
        state:
          row: {start}
        moves:
          flip: {{then: {{row: flipped(row)}}}}
        goal: row == t + '..'
        queries:
          route: {{find: shortest}}
    """
    with warnings.catch_warnings(record=True, action="always") as caught:
        run_lints(solver.loads(dedent(text))._instance.scope)
    assert ["compares a list with text" in str(each.message) for each in caught] == [True] * count


def test_warnings_compute_nothing_for_a_query_that_was_not_asked():
    text = """
        let:
          words: word_list(['ab', 'cd'])
          spare: table('1 2')
        queries:
          count: {value: len(words)}
          fits: {value: "words.matching(pattern('*b', limits=[1]))"}
          odd: {value: "(1 in fits, spare[0] == 1, count == 'two', 'a' == 2)"}
    """
    for asked, computed, doubted in (
        (["count"], {"words", "count"}, 2),
        (["odd"], {"words", "count", "fits", "spare"}, 4),
    ):
        scope = solver.loads(dedent(text))._instance.scope
        with warnings.catch_warnings(record=True, action="always") as caught:
            run_lints(scope, asked)
        assert (scope.keys() & scope.rulebook.mentions, len(caught)) == (computed, doubted)
