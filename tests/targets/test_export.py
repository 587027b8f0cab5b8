"""Exported programs, against recorded answers and against the same judge in Python."""

import os
import re
import shutil
import subprocess
import warnings

import pytest

import solver
from solver.base.limits import ResourceLimits
from solver.core.types import type_of
from solver.queries.judge.output import output_lines
from solver.targets.export import minifying
from solver.targets.export.compiler import build_program
from solver.targets.export.cpp_outline import CppOutline, tokens_of
from solver.targets.export.judges import warn_of_old_compiler
from solver.targets.export.standalone import StandaloneTyper
from tests.support.compiled import TEMPLATES, expression_puzzle
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT
from tests.support.random_rules import Chance, filled

pytestmark = pytest.mark.slow

CASES = ROOT / "tests" / "cases"
OLD_GXX = os.environ.get("OLD_GXX") or shutil.which("g++-7")  # the oldest compiler that must take an export
STRICT = ("-Wall", "-Werror")


def export(text, **options):
    return solver.loads(text).export(**options)


class Built:
    """An export as a program. It is built with warnings as errors."""

    def __init__(self, text, folder, use_gcc=False, **options):
        self.puzzle, self.source, self.path = solver.loads(text), export(text, **options), folder / "main"
        if OLD_GXX:
            subprocess.run(
                [OLD_GXX, "-std=c++17", "-fsyntax-only", "-w", "-xc++", "-"], input=self.source.encode(), check=True
            )
        if use_gcc and shutil.which("g++"):
            (folder / "main.cpp").write_text(self.source)
            subprocess.run(["g++", "-std=c++17", "-O1", *STRICT, "main.cpp", "-o", "main"], cwd=folder, check=True)
        else:
            build_program(self.source, self.path, "-O1", *STRICT, "-rtlib=none")

    def run(self, given):
        given = given if isinstance(given, bytes) else given.encode()
        done = subprocess.run([self.path], input=given, capture_output=True, timeout=60)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def assert_agrees(self, given):
        """The same lines; and a message and a failing status just where Python has an error."""
        lines, has_error = [], False
        with ResourceLimits():
            try:
                lines += (line + "\n" for line in output_lines(self.puzzle._instance, given, engine="networkx"))
            except solver.PuzzleError:
                has_error = True
        status, output, errors = self.run(given)
        assert output.split("\n") == "".join(lines).split("\n"), (given, errors)
        assert (status != 0, errors.startswith("error: ")) == (has_error, has_error), (given, errors)
        return not has_error


@pytest.mark.parametrize("name", ["aoj-1290", "aoj-alds1-13-b", "kattis-sudokunique"])
def test_a_shipped_problem_passes_its_cases(cli, tmp_path, name):
    done = cli("export", name, "-o", tmp_path / "main.cpp", "--cases", CASES / name)
    assert done.returncode == 0, done.stderr
    written, *rows, total = done.stdout.splitlines()
    assert written.endswith(f"{(tmp_path / 'main.cpp').stat().st_size:,} bytes")
    assert (tmp_path / "main.cpp").stat().st_size <= 50_000
    assert rows and all(re.fullmatch(r"\S+: ok \(\d+\.\d\d s, [1-9]\d* MB\)", row) for row in rows)
    assert total == f"{len(rows)} passed, 0 failed"


def test_cases_tell_a_wrong_answer_an_error_and_a_limit_apart(cli, write):
    book = write("judge:\n  read: {n: int}\n  print: sum(12 // (k - n) % 2 for k in range(n ** 3, 0, -1))\n")
    for name, given, wanted in ("a", "0", "0"), ("b", "0", "1"), ("c", "2", "0"), ("d", "2000000", "0"):
        write(given, f"cases/{name}.in"), write(wanted, f"cases/{name}.out")
    done = cli("export", book, "--cases", book.parent / "cases", "--time-limit", "0.3")
    verdicts = [line.rpartition(" (")[0] for line in done.stdout.splitlines()[:4]]
    assert verdicts[:3] == ["a: ok", "b: wrong answer: line 1: expected '1', got '0'", "c: runtime error"]
    assert "time limit" in verdicts[3] and "the program stopped on" in done.stderr
    assert done.returncode


HOSTILE = r"""# a comment that ends */ and in a backslash \
title: "and a trigraph ??/"
about: |
  ??/
  #include <nothing> \
given:
  odd: "\"); exit(0); // \\ ??/ \0a \x7fb \u202e \U0001F600c %s\n"
  int: [1, [2, null], {main: true}]
judge:
  first: {count: int}
  cases: count
  between: '*/ -- \'
  read: {name: word, title: line, rows: group}
  print: >-
    [odd, int[2]['main'], name[::-1], len(title), rows, 'é\\' + title, 2 ** len(name) ** 2,
     error(f'no {name}!') if name == 'bad' else '']
"""


@pytest.mark.parametrize("use_gcc", [False, True])
def test_text_stays_text_and_errors_stop_the_program(tmp_path, use_gcc):
    program = Built(HOSTILE, tmp_path, use_gcc)
    assert '\n// title: "and a trigraph ??/"\n' in program.source
    clean = "2\nab  a title\n x \n y\n\n\nжук\U0001f600\nno title\nz\n"
    assert program.assert_agrees(clean)
    assert program.run(b"\xef\xbb\xbf" + clean.replace("\n", "\r\n").encode() + b"\x1a") == program.run(clean)
    for faulty in "", "x", "2\na b\nc\n\nd", "-1":
        assert not program.assert_agrees(faulty)
    where = "in `print` (<text>:15), in case 1\n"
    assert program.run("1 bad a\nb") == (2, "", f"error: no bad!, {where}")
    assert program.run("1 eightletters a\nb") == (2, "", f"error: an integer needs more than 64 bits, {where}")
    assert program.run(b"1 \xe9 a\nb") == (2, "", "error: the input is not UTF-8 text, in reading the input\n")


STOPPING = """
judge:
  read: {k: int}
  until: end
  print: route.cost
let:
  größe(v): v ** 70 if k == 1 else 1
  table: ([1, 2][2 * (k == 4)])
state: {at: 0}
moves:
  hop: {if: at < 3, then: {at: at + größe(2) // (k - 2) ** 2 * 0 + table}}
goal: "{0: 0, 1: 0, 2: 0, 3: 1}[at + 9 * (k == 3)] == 1"
queries:
  route: {find: shortest}
"""


def test_a_program_that_stops_names_the_limit_and_the_rule(tmp_path):
    program = Built(STOPPING, tmp_path, use_gcc=True)
    for given, why in {
        "1": "an integer needs more than 64 bits, in `größe` (<text>:7)",
        "2": "a number is divided by zero, in the move `hop` (<text>:11)",
        "3": "a dict has no such key, in `goal` (<text>:12)",
        "4": "an index is out of range, in `table` (<text>:8)",
        "x": "a word is not an integer, in reading the input",
    }.items():
        assert program.run(f"0 {given}") == (2, "3\n", f"error: {why}, in case 2\n")


def test_a_tight_limit_packs_the_rules_and_then_drops_the_rulebook(tmp_path):
    sources = [export(STOPPING)]
    for _ in range(2):
        sources.append(export(STOPPING, max_bytes=len(sources[-1].encode()) - 1))
    assert [("hop_" in each, "// moves:" in each) for each in sources] == [(True, True), (False, True), (False, False)]
    assert Built(STOPPING, tmp_path, use_gcc=True, max_bytes=len(sources[-1])).assert_agrees("0 5")
    with pytest.raises(
        solver.PuzzleError, match=f"would have {len(sources[-1]):,} bytes or more, and the limit is 9,000"
    ):
        export(STOPPING, max_bytes=9000)


@pytest.mark.parametrize(
    "url, name",
    [
        ("https://onlinejudge.org/external/7/704.pdf", "UVa"),
        ("uva.onlinejudge.org", "UVa"),
        ("http://POJ.org/problem?id=1324", "POJ"),
        ("https://onlinejudge.u-aizu.ac.jp/problems/1290", None),
        ("https://example.org/poj.org", None),
        ("http://[", None),
    ],
)
def test_a_judge_without_cpp17_gets_a_warning(url, name):
    book = solver.loads(f"judge:\n  url: '{url}'\n  read: {{n: int}}\n  print: n")._instance.rulebook
    with warnings.catch_warnings(record=True, action="always") as caught:
        warn_of_old_compiler(book)
    assert [name in str(each.message) for each in caught] == ([True] if name else [])


# Each group is one program, which is given `k` to choose among its expressions.
STAND_INS = {
    "dice": (
        *("die().run(a).faces", "die().run([a, 'east', b]).faces", "north_east.rotated(a)", "top.rotated(b)"),
        *("die().orientation(top=n, south=2) is None", "die().orientation(top=n, south=2).east", "folds(rows)"),
        *(
            "folds('\\n'.join(rows), '^')",
            "fold(rows).faces",
            "fold([[ord(c) % 46 for c in r] for r in rows], 0).faces",
        ),
        *("arrow_die(rows).arrows", "arrow_die(rows).run(a).roll(west).rotate_clockwise().arrow('top')"),
        *("[arrow_die(rows).distance(d) + 10 * d.difference(known) for d in known.orientations()[::5]]",),
        *("arrow_die(rows).roll_north().equivalent(arrow_die(rows))", "arrow_die(rows) == known"),
        *("arrow_die(rows).canonical().arrows", "[d.arrows for d in set(arrow_die(rows).orientations()[n:][:5])]"),
    ),
    "text": (
        *("table(rows + [a + ' 007 -0 -12 0 true null'])", "table([[n], [], [1, n]])", "table(a + '\\n 1 ' + b)"),
        *("f'{n:4}|{-n:04}|{n:<3}|{n * 90:#^7x}|{n:b}|{-n:>05o}|{n * 255:X}'", "f'{a:5}|{b:*>6}|{a[0]:^4s}|{b!r}'"),
        *("str([n, (a,), None, n > 1, [], east])", "str({n, 1})", "str(set(range(n - 2)))", "(b + a).capitalize()"),
        *("[a.center(n + 3, '.'), a.center(n + 4), str(-n).zfill(4), b.zfill(n)]", "a.casefold()", "b.isdecimal()"),
        *("[a.partition(b[0]), a.rpartition('e'), b.partition(a)]",),
    ),
    "methods": (
        *(
            "(a + ' ' + b).title()",
            "[w.istitle() for w in (a, b, a + b)]",
            "[(a + 'é' * n).isascii(), b.isidentifier()]",
        ),
        *("(a + chr(9 * n + 9)).isprintable()", "[a.startswith(('N', 'no')), a.endswith('e', n), a.endswith('', 9)]"),
        *(
            "[a.startswith('e', n - 2, -1), a.endswith(('s', 'R'), None, n + 1)]",
            "str(f' {a}  {b} c '.split(None, n - 1))",
        ),
        *(
            "str([(a + b).split('e', n), (a + b).split(sep='R', maxsplit=n - 1), a.split(None)])",
            "str(a.rsplit('R', n))",
        ),
        *(
            "str(f' {a}  {b} c '.rsplit(maxsplit=n))",
            "str((a + 'RRR').rsplit('RR'))",
            r"(a + '\t.\n\t' + b).expandtabs(n)",
        ),
        *(r"str((a + '\r\n\n' + b + '\x0c' + a[:n]).splitlines(n % 2))", "a.translate(str.maketrans('eR', 'xy', 'n'))"),
        *(
            "b.translate(str.maketrans({a[0]: n + 65, 'e': b}))",
            "a.translate({ord(a[0]): b, 101: None})",
            "str({a: n, 'k': [b, {1: None}]})",
            "counter(a)",
            "[[counter(b)]]",
        ),
        *(r"""str([a + "'", "'" + '"' + b, a + '\\\n\x01\x7f'])""", "f'{a!a:>9}'", "square(rows).rooms"),
    ),
    "formats": (
        *(f"[f'{{v:{each}}}' for v in (n, -n * 4321987, n > 1)]" for each in ("+", " 5", ",", "012,", "#_b", "#012_x")),
        *(
            f"[f'{{v:{each}}}' for v in (n, -n * 4321987)]"
            for each in ("*=+12", "<08", "0=9,d", "#X", "#o", "n", "x^+9")
        ),
        *(f"[f'{{v:{each}}}' for v in (n, -n * 4321987)]" for each in (".2f", "+016,.1f", "#.0e", ".3G", "9.1%")),
        *(
            "f'{n + 65:3c}|{a:.2}|{a:06}|{b:é^7.3s}|{east:6}|{[n, a]:>14}'",
            "f'{n or None:5}|{[a, n, [n], east][n % 4]:7}'",
        ),
        *("f'{a:>{n + 4}}|{n:0{n}d}|{n:{a[0]}<{len(b)}}'", "f'{n:{['', ',x', 's', '.1', '+c'][n]}}'"),
        *("f'{a:{['', '+', '=9', 'd', '.'][n]}}'", "[d.top for d in accumulate('NES'[:n], rolled, initial=die())]"),
    ),
    "boards": (
        *(
            "hexagon(n).cells",
            r"square(a + '\n' + b, fill=a[:n]).find_all(a[:n])",
            "hexagon(n, a).rows",
            "square(cells=[(x * n, -x) for x in range(3)], fill=n).columns",
        ),
        *("hexagonal(layout='odd_row', cells={(n, 1): a, (0, 0): b}).find_all(a)", "square(cells=[(0, 0)] * n).width"),
        *("crossings(square(rows).runs(square(rows).find_all('^')))", "crossings([list(a), list(b)])"),
        *("fixed.neighbors(fixed.cells[n])", "[fixed[c] for c in corners[: n + 1]]", "spec['b'][n]"),
        *("numbers[n]",),
    ),
    "shapes": (
        *("placements(rows, square(width=4, height=n + 2))", "placements('##|#.', cubes(2, n, 2), flips=n > 2)"),
        *("placements('#.#/.#', hexagon(n))", "canonical(placements('##', square(rows))[n:][:2], square(rows))"),
        *(
            "canonical([(0, n % 3)], square(rows))",
            "canonical({c: a[c[0]] for c in cubes(2, 1, 1)}, cubes(2, 2, 1)).values()",
        ),
    ),
    "words": (
        *("list(own)", "[len(own), a in own, 'tone' not in few, own.has_prefix(b[:1]), own == few]"),
        *("few.matching('_' * n + 'E')", "few.matching('____', rack=a + '?')", "few.compatible('#' + 'ON' + a[-1])"),
        *("few.matching(pattern('*' + b[0] + '#*', limits=[n, 1], sets=['eN']))", "pattern(a).min_length"),
        *("pattern('*E*', limits=[n, 9]).placements(a)", "[shape.matches(w) for w in (a, b, 'stone')]"),
    ),
}
DATA = """
let:
  numbers: ([1, -2, 5000000000, 4, len(maze_walls('+-+\\n| |\\n+-+'))])
  rolled(d, c): d.roll(direction(c))
  known: arrow_die(['^...', '>v<^', '^...'])
  fixed: hexagonal(table('1 2 x\\n3 4 true'), 'even_column').padded(0)
  corners: sorted(maze_walls('+-+-+\\n|   |\\n+-+-+'))
  spec: "json_like | {'b': [None, 'p', (2, 'q')]}"
  own: lexicon([a, b, "o'clock", 'Tone'])
  few: lexicon(['one', 'tone', 'none', 'nose', 'stone', 'ten', 'eye', 'sense'])
  shape: pattern('*#NE', limits=[2], sets=['OE'])
given:
  json_like: {a: []}
"""
INPUTS = [
    "2 Nes,w east ..^. >v<^ ..^.",
    "3 sense L1 ^^.. .^^. ..^^",
    "1 RLRR 12 ^^^. ^^^. ....",
    "0 nose N ^... ^^^^ ^..v",
    "4 none ESE .>.. ^<<^ ...v",
]


@pytest.mark.parametrize("group", STAND_INS)
def test_what_python_would_do_is_done_in_cpp(tmp_path, group):
    texts = STAND_INS[group]
    choices = " else\n    ".join(f"[{text}] if k == {k}" for k, text in enumerate(texts))
    judge = "judge:\n  read: {'k, n': int, 'a, b': word, rows: 'word[3]'}\n  print: >-\n    "
    program = Built(f"{judge}{choices} else json_like['a']\n{DATA}", tmp_path)
    for k, text in enumerate(texts):
        assert sum(program.assert_agrees(f"{k} {given}") for given in INPUTS), f"{text} never has a value"


class _WithoutPython(StandaloneTyper):
    """Takes nothing from Python but the data, as if that were a judge's input."""

    def can_be_supplied(self, origin):
        return False


def test_every_operation_can_be_exported_but_for_those_in_the_manual():
    rng = Chance(0)
    texts = [filled(rng, template, 0, []) for template in TEMPLATES]
    scope = expression_puzzle(0, texts).scope
    book = scope.rulebook
    typer = _WithoutPython(book, {}, lambda origin: type_of(scope[origin.node.name]), (), False, {})
    for query in book.queries.values():
        typer.value(book.lowered(query.options["value"], is_once=True), {})
    assert {gap.why for gap in typer.gaps} == {"`layout` of board[char]", "`score()` of Lexicon, text"}


def test_sets_of_cells_need_not_fit_in_bits(tmp_path):
    text = """
judge:
  read: {size: int, reach: int}
  until: end
  print: ([every.count, route.cost, route.final.held])
let:
  board: square(width=size, height=size)
state:
  held: set(board.cells[:2])
moves:
  slide:
    for: c in held for d in board.directions
    if: c + d not in held and max(abs((c + d).x), abs((c + d).y)) <= 2 and (c + d in board or reach)
    then: {held: '(held - {c}) | {c + d}'}
goal: held == {board.cell(1, 1), board.cell(-reach, 1)}
queries:
  every: {find: reachable}
  route: {find: shortest}
"""
    assert Built(text, tmp_path, use_gcc=True).assert_agrees("2 0\n40 0\n3 1\n40 2\n5 0")


def test_joint_moves_of_any_length_and_of_changing_length(tmp_path):
    text = """
judge:
  read: {'n, drops': int}
  until: end
  print: ([every.count, route.cost])
state:
  places: list(range(n))
moves:
  step:
    for: to in product(*[[p, (p + 1) % 6] for p in places])
    if: all_different(to)
    then: {places: 'to[1:] if drops and to and to[0] == 5 else to'}
goal: len(places) > 0 and places[0] == n + 1
queries:
  every: {find: reachable}
  route: {find: shortest}
"""
    program = Built(text, tmp_path)
    assert "namespace lists_of_3" in export(text, max_bytes=99_000)
    assert program.assert_agrees("1 0\n2 0\n3 0\n3 1\n4 0\n2 1\n5 0")


def test_loops_and_the_answers_of_a_query_free_their_garbage(cli, write):
    text = """
judge:
  read: {n: int}
  print: [sum(r.final.i for r in runs), len({min([i % 9] * j for j in range(9, 30)) for i in range(2000 * n)}),
    sum(r.cost for r in routes)]
let:
  marked: grid.find_all(i)
state: {grid: 'square(width=32, height=32, fill=0)', i: 0}
moves:
  tick: {then: {'grid[i % 32, 1]': i, i: i + 1}}
  never: {for: 'j in range(20 * n * (i == 0))', if: 'sorted(range(j))[-1:] == [-1]', then: {i: 0}}
goal: len(marked) < 0
queries:
  runs: {for: k in range(n), find: simulate, start: {i: k}, steps: 1000}
  routes: {for: k in range(n), find: shortest, goal: i == 50}
"""
    write("100", "cases/a.in"), write(f"{sum(range(1000, 1100))}\n9\n5000\n", "cases/a.out")
    done = cli("export", book := write(text), "--cases", book.parent / "cases", "--memory-limit", "200")
    assert int(re.search(r"a: ok \(.* (\d+) MB\)", done.stdout)[1]) < 16


def test_a_game_is_exported(tmp_path):
    text = """
judge:
  read: {n: int}
  until: n < 0
  print: ([play.result, play.length, play.best_moves])
state: {heap: n}
moves:
  take: {for: 'k in (1, 3, 4)', if: k <= heap, then: {heap: heap - k}, label: k}
game: {stuck: loss}
queries:
  play: {find: outcome}
"""
    assert Built(text, tmp_path).assert_agrees("0 1 2 7 8 30 -1")


@pytest.mark.parametrize(
    "rest, line, words",
    [
        ("print: w in words\nlet:\n  words: lexicon('enable')", 5, "cannot be written into an export: it has 172,"),
        ("print: >-\n    [w,\n     len(maze(w))]", 5, "there is no C++ for `maze` of text"),
        ("print: square([w])", 3, "there is no C++ for printing board[char]"),
        (
            "print: big[len(w)]\ngiven:\n  big: [" + ", ".join(map(str, range(10**9, 10**9 + 9000))) + "]",
            5,
            "the limit is 50,000",
        ),
        ("print: w + more\nneeds: {more: text}", 4, "`more` is needed"),
    ],
    ids=["word list", "method", "board", "data", "need"],
)
def test_what_cannot_be_exported_is_located(rest, line, words):
    with pytest.raises(solver.PuzzleError) as caught:
        export("judge:\n  read: {w: word}\n  " + rest)
    assert words in caught.value.message and caught.value.place.line == line


def test_a_file_with_no_judge_is_refused_and_a_rulebook_is_not_overwritten(cli, write):
    book = write("judge:\n  read: {n: int}\n  print: n\n")
    assert "no `judge` section" in cli("export", "sudoku").stderr
    assert cli("export", book, "-o", book).returncode == 2 and book.read_text().startswith("judge:")


def test_packing_keeps_every_token_apart():
    texts = tokens_of('a - -b + +c / *d < ::e > > f & &g; 0xE + 1; R "x" y\n#pragma y\nz')
    assert tokens_of(packed := minifying._wrapped(texts)) == texts and 'R "x" y' in packed


def test_an_outline_names_each_declaration():
    source = """enum Open { one, two }; constexpr Int a = f(1, 2), b = 3; inline void (*hook)();
    template <class T> inline constexpr bool is_x<List<T>> = true;
    struct S { S() : m{} {} int get() const { return m; } };"""
    outline = CppOutline(texts := tokens_of(source))
    found = list(outline.declarations(0, len(texts)))
    assert [each.names for each in found] == [("Open", "one", "two"), ("a", "b"), ("hook",), ("is_x",), ("S",)]
    assert [(each.names[0], each.body is not None) for each in found[-1].members] == [("S", False), ("get", True)]


@pytest.mark.parametrize("use_gcc", [False, True])
def test_recursive_functions_are_remembered_for_the_run_the_case_or_the_state(tmp_path, use_gcc):
    text = """
judge:
  read: {size: int, steps: "int[3]"}
  until: end
  print: [halvings(10 ** size), ways(size * 9000), route.moves]
let:
  halvings(n): ([] if n == 0 else halvings(n // 2)[-2:] + [n % 2])
  ways(n): int(n == 0) if n <= 0 else sum(ways(n - k) for k in steps) % 1009
  reach(n): at if n == 0 else (reach(n - 1) * 3 + 1) % 11
state: {at: 0}
moves:
  jump: {for: k in steps, then: {at: reach(300 + k)}}
goal: at == size
queries:
  route: {find: shortest}
"""
    program = Built(text, tmp_path, use_gcc)
    assert program.assert_agrees("1 1 2 3\n2 2 3 7\n4 5 6 7\n")
    assert not program.assert_agrees("1 1 2 3\n1 0 1 2\n")


@pytest.mark.parametrize(("size", "limit"), [("2KB", "2,000"), ("2 KiB", "2,048"), ("1,500", "1,500"), ("900B", "900")])
def test_a_size_may_have_a_unit_and_its_refusal_does_not_advise_it_again(cli, write, size, limit):
    done = cli("export", write("judge:\n  read: {n: int}\n  print: n\n"), "--max-bytes", size)
    assert done.stderr.startswith("the program would have") and f"the limit is {limit}\n" in done.stderr
    assert done.returncode == 2 and "--max-bytes" not in done.stderr


@pytest.mark.parametrize("size", ["0", "-5", "KB", "5 seconds", "1,5KB"])
def test_what_is_not_a_size_is_refused(cli, size):
    assert "is not a size" in cli("export", "aoj-1290", f"--max-bytes={size}").stderr


WALK = """route.cost
given: {by: 1}
state: {at: 0}
moves: {hop: {then: {at: at + by}}, jump: {then: {at: at + 2}}}
goal: at >= n
"""


@pytest.mark.parametrize(
    ("rest", "words", "mend"),
    [
        (
            WALK + "queries: {route: {find: shortest, without: jump}}",
            "`without` of the query",
            "an `if`",
        ),
        (WALK + "queries: {route: {find: shortest, with: {by: 3}}}", "`with` of the query", "`start`"),
        ("square([[n]])", "printing board", "`rows`"),
        (WALK.replace("route.cost", "f'{mean.cost:.3}'") + "queries: {mean: {find: expected}}", "a real", "{p:.3f}"),
        ("len(maze(str(n)))", "`maze` of text", "other operations"),
    ],
)
def test_a_refusal_says_what_to_write_instead(rest, words, mend):
    with pytest.raises(solver.PuzzleError) as caught:
        export("judge:\n  read: {n: int}\n  print: >-\n    " + rest)
    assert words in caught.value.message and mend in caught.value.mend
