"""Reading a judge's input and printing its output."""

import random
import warnings
from textwrap import indent

import pytest

import solver
from solver.queries.judge.output import output_lines
from solver.queries.judge.tokens import Tokens
from tests.support.authoring import error_of


def printed(judge, given, rest=""):
    return list(output_lines(solver.loads(f"judge:\n{indent(judge, '  ')}\n{rest}")._instance, given))


def read(shapes, given):
    names = ", ".join(line.partition(":")[0] for line in shapes)
    (line,) = printed("read:\n" + indent("\n".join(shapes), "  ") + f"\nprint: str(({names}))", given)
    return line


@pytest.mark.parametrize(
    ("shapes", "given", "expected"),
    [
        (["a, b: int"], " -5\n\n\t+007", "(-5, 7)"),
        (["a: word", "b: rest"], "010 x\ny", "('010', ('x', 'y'))"),
        (["a: rest"], "", "()"),
        (["h, w: int", "a: int[h][w - 1]"], "2 3 1 2 3 4", "(2, 3, ((1, 2), (3, 4)))"),
        (["a: (int, word[2])[1]"], "1 a b", "((1, ('a', 'b')),)"),
        (["n: int", "a: line[n]"], "3 \n a b \n\nc", "(3, (' a b ', '', 'c'))"),
        (["n: int", "a: line", "b: word"], "1 two words\nc\n", "(1, 'two words', 'c')"),
        (["a: json", "b: json[2]"], '{"k": [1,\n null]} "x y"[true]', "({'k': (1, None)}, ('x y', (True,)))"),
        (["a: int"], "4\n\x1a", "4"),
    ],
)
def test_shapes(shapes, given, expected):
    assert read(shapes, given) == expected


@pytest.mark.parametrize(
    ("shape", "given", "line", "words"),
    [
        ("int[3]", "1\n2\nx", 3, "expected an integer, and found 'x'"),
        ("int", "1.0", 1, "expected an integer"),
        ("int", "1,000", 1, "expected an integer"),
        ("word[3]", "a\nb\n", 2, "ends too soon"),
        ("line[3]", "a\nb\n", 2, "ends too soon"),
        ("json", "[1,\n2,]", 2, "expected JSON"),
        ("json", "[1.5]", 1, "whole numbers"),
        ("json", '{"a": 1, "a": 2}', 1, "twice"),
        ("json", "[" * 200 + "]" * 200, 1, "nested"),
        ("json", "[" * 100_000, 1, "nested"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_input_that_does_not_fit(shape, given, line, words):
    error = error_of(read, [f"a: {shape}"], given)
    assert (error.place.file, error.place.line) == ("<stdin>", line)
    assert words in error.message
    assert error.message.endswith("while reading `a` in case 1")


@pytest.mark.parametrize(
    ("judge", "given", "expected"),
    [
        ("first: {t: int}\ncases: t\nread: {n: int}\nprint: f'{case}:{n}'", "2 7 8", ["1:7", "2:8"]),
        ("first: {t: int}\ncases: t\nread: {n: int}\nprint: n", "0", []),
        ("read: {n: int, s: word}\nuntil: n == 0\nprint: s", "1 a 0", ["a"]),
        ("read: {n: int, m: int}\nuntil: n == 0\nprint: m", "1 2\n0 0\n", ["2"]),
        ("read: {n: int}\nuntil: end\nprint: n\nbetween: ''", "1 2 3\n\n", ["1", "", "2", "", "3"]),
        ("read: {n: int}\nuntil: end\nprint: n\nbetween: 1 + 1", "1 2", ["1", "1 + 1", "2"]),
        ("read: {n: int}\nuntil: end\nprint: n\nbetween: null", "1 2", ["1", "2"]),
        ("read:\n  a: int[3]\nend: 0\nprint: sum(a)", "1 0 0\n00 2 3\n0\n", ["1", "5"]),
        ("read:\n  a: int[3]\nend: 0\nprint: sum(a)", "1 2 3\n", ["6"]),
        ("read:\n  a: int[3]\nend: 0\nprint: sum(a)", "0 0 0\n", []),
        ("read:\n  a: int[3]\nend: 0  0\nprint: sum(a)", "0 1 2\n0\n0", ["3"]),
        ("read: {n: int}\nend: END\nprint: n", "1 2 END of input", ["1", "2"]),
        ("read: {s: line}\nend: '#'\nprint: s", " #a b\n\nc #\n#\n", [" #a b", "", "c #"]),
        ("read:\n  _, n, _: int\nprint: n", "1 2 3", ["2"]),
        ("print: [1, [2, 'a', [3]], [], {5, 4}, north]", "", ["1", "2 a 3", "", "4 5", "north"]),
        ("print: []", "", []),
    ],
)
@pytest.mark.filterwarnings("error")
def test_cases(judge, given, expected):
    assert printed(judge, given) == expected


@pytest.mark.parametrize(
    ("judge", "given", "words"),
    [
        ("read: {a: itn}\nprint: a", "", "did you mean `int`"),
        ("read:\n  a: int[n]\n  n: int\nprint: a", "", "not been read yet"),
        ("read: {n: int}\ncases: n\nprint: n", "", "not been read yet"),
        ("read: {n: int}\ncases: 1\nuntil: end\nprint: n", "", "not both"),
        ("read: {n: int}\ncases: 1\nend: 0\nprint: n", "", "`cases` or `end`, not both"),
        ("read: {n: int}\nuntil: end\nend: 0\nprint: n", "", "`until` or `end`, not both"),
        ("read: {n: int}\nend: #\nprint: n", "", "the end mark is empty"),
        ("end: 0\nprint: 1", "", "`end` needs something under `read`"),
        ("read:\n  a: int[0]\nend: 0\nprint: a", "1", "never end"),
        ("read:\n  a: int[3]\nend: 0 0\nprint: a", "0", "ends too soon"),
        ("read: {n: int}", "", "needs `print`"),
        ("read:\n  n: int\n  a: int[n]\nprint: a", "-1", "0 or more"),
        ("read:\n  a: int[0]\nuntil: end\nprint: a", "1", "never end"),
        ("read: {n: int}\nuntil: n == 0\nprint: n", "1 2", "end mark"),
        ("read: {n: int}\nuntil: end\nprint: 1 // n", "1 0", "in case 2"),
    ],
)
def test_mistakes(judge, given, words):
    assert words in str(error_of(printed, judge, given))


@pytest.mark.parametrize(
    ("judge", "given", "words"),
    [
        ("read: {n: int}\nprint: n", "1\n2", "<stdin>:2:1: warning: the input goes on"),
        ("read: {n: int}\nuntil: n == 0\nprint: n", "1\n0\n2\n0", "<stdin>:3:1: warning: the input goes on"),
        ("read: {n: int}\nend: 0\nprint: n", "1\n0\n2\n0", "<stdin>:3:1: warning: the input goes on"),
        ("read: {row: word}\nprint: square(row)[0, 0] == 1", "10", "never holds"),
    ],
)
def test_warnings(judge, given, words):
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert len(printed(judge, given)) == 1
    assert [words in str(warning.message) for warning in caught] == [True]


@pytest.mark.parametrize("of_ints", [True, False])
def test_an_array_is_read_as_its_items_would_be(of_ints):
    def at_once(tokens, size):
        return tokens.read_array(size, of_ints)

    def one_by_one(tokens, size):
        return tuple(tokens.read_int() if of_ints else tokens.read_word() for _ in range(size))

    def outcome(reader, text, sizes):
        tokens, seen = Tokens(text, "in"), []
        try:
            for size in sizes:
                seen.append((reader(tokens, size), tokens.position, tokens.place()))
        except solver.PuzzleError as error:
            seen.append((str(error), tokens.place()))
        return seen

    odd = ["1_0", "\u0663", "+", "1-", "--1", "x", "1.0", "9" * 30, "7" * 5000, "\x1c5", "5\xa0", "5" + " " * 200]
    for seed in range(300):
        rng = random.Random(seed)
        words = rng.choices(["0", "-12", "+007", "123456789"], k=(length := 9000 if seed % 50 == 0 else 20))
        for _ in range(rng.randrange(3)):
            words[rng.randrange(length)] = rng.choice(odd)
        text = "".join(rng.choice([" ", "\n", " \t\r\n"]) + word for word in words) + rng.choice(["", "\n"])
        sizes = [rng.randrange(4), rng.randrange(length), 1, rng.randrange(length)]
        assert outcome(at_once, text, sizes) == outcome(one_by_one, text, sizes)


def test_what_uses_no_name_from_read_is_computed_once():
    judge = "first: {most: int}\nread: {n: int}\nuntil: end\nprint: every.count + n"
    rest = "state: {i: 0}\nmoves: {up: {if: i < most, then: {i: i + 1}}}\nqueries: {every: {find: reachable}}"
    with solver.base.limits.ResourceLimits(time_limit=60) as watch:
        assert printed(judge, "4 1 2 3", rest) == ["6", "7", "8"]
    assert len(watch.runs) == 1


def test_a_judge_is_not_inherited_but_its_names_can_be_given():
    puzzle = solver.loads("rules: kattis-honey\ngiven: {n: 2}")
    assert puzzle.ask("round_trips").count == 6
    assert "no `judge` section" in str(error_of(list, output_lines(puzzle._instance, "")))


def test_standard_input(cli):
    assert cli("judge", "kattis-honey", stdin="\ufeff2\r\n2\r\n3").stdout == "6\n12\n"
    done = cli("judge", "kattis-honey", stdin="2\n2\nx\n")
    assert (done.returncode, done.stdout) == (2, "6\n")
    assert done.stderr.startswith("<stdin>:3:1: expected an integer")


def test_recorded_cases(cli, write, tmp_path):
    for name, content in {"a.in": "1 2".encode("utf-16"), "a.out": b"6 \r\n\r\n", "b.in": "1 3", "b.ans": "11"}.items():
        write(content, name)
    done = cli("judge", "kattis-honey", "--cases", tmp_path)
    assert done.returncode == 1
    assert [line.rpartition(" (")[0] or line for line in done.stdout.splitlines()] == [
        "a: ok",
        "b: wrong answer: line 1: expected '11', got '12'",
        "1 passed, 1 failed",
    ]
    write("1 4", "c.in")
    done = cli("judge", "kattis-honey", "--cases", tmp_path)
    assert (done.returncode, "has no answer" in done.stderr) == (2, True)
