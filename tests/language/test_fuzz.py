"""Whatever the input, the outcome is an answer or one of our own errors.

`FUZZ_INPUTS=20000 pytest tests/language/test_fuzz.py -s` is the long run: that many inputs for each target.
`FUZZ_SEED` picks other inputs.
"""

import os
import random
import re
import warnings
from collections import Counter
from contextlib import suppress
from functools import cache
from pprint import pformat

import pytest

import solver
from solver.base import files
from solver.base.limits import ResourceLimits
from solver.core import attributes
from solver.core.table import BUILTINS
from solver.language import keys, query_kinds
from solver.language.documents import parse_document
from solver.language.lints import run_lints
from solver.language.shared_rules import load_rulebook
from solver.queries.expectations import differences
from solver.queries.instance import Instance
from solver.queries.judge.output import output_lines
from solver.values.records import plain
from solver.views.text.answers import show_answer
from tests.support.authoring import DATA, with_value
from tests.support.paths import ROOT

INPUTS = int(os.environ.get("FUZZ_INPUTS", "200"))
SEED = os.environ.get("FUZZ_SEED", "0")
VALUES = """
let:
  b: square(['S.#', '1.G'])
  h: hexagon(2, 0)
  c: b.cell(1, 0)
  cube: die()
  arrows: arrow_die(['.^', '<v>', '.>', '.<'])
  lay: hex_layout((2, 2, 1), 'odd_column')
  f(x): x
"""
ATOMS = [
    *("b", "h", "c", "cube", "arrows", "lay", "f", "plane()", "north", "south_east", "2 * east", "b.cells", "len"),
    *("0", "1", "2", "3", "-1", "10**6", "10**30", "-(2**20000)", "true", "null", "''", "'a'", "'NE'", "'odd_row'"),
    *("'a b\\n1 2'", "'\\ud800'", "[]", "(1, 1)", "(0, 1, 0)", "['ab', 'cd']", "[[1], []]", "{1, 'a'}", "{c: 1}", "{}"),
    *("lexicon(['at', 'cat'])", "pattern('*A_', [2])"),
]
OPERATORS = ["+", "-", "*", "//", "%", "**", "&", "|", "^", "<<", ">>", "==", "<", ">=", "in", "not in", "and", "or"]
KEYWORDS = [
    "key",
    "default",
    "start",
    "fill",
    "width",
    "height",
    "cells",
    "layout",
    "empty",
    "repeat",
    "reverse",
    "top",
    "strict",
    "base",
]
SCRAPS = [
    *"\n\t #:-,[]{}()'\"|>&*!%@`?=.\\_01\x00\r\u00a0\u2028é😀",
    *(": ", "- ", " #", "\n  ", "<<: ", "&a ", "*a", "---\n", "null", "true", "|\n", ">-\n", " for ", " if ", " in "),
    *("-1", "999999999999", "9" * 5000, "''", "[]", "{}", "lambda x: ", "f'{", "\ufeff"),
    *(f"{key}: " for table in (keys.FILE, keys.MOVE, keys.STATE, keys.JUDGE, query_kinds.OPTIONS) for key in table),
    *query_kinds.KINDS,
]


@cache
def receivers():
    """For each attribute, the atoms that have it, so that most calls get as far as their arguments."""
    values = solver.loads(with_value(f"[{', '.join(ATOMS)}]", VALUES)).ask("q")
    return {name: [a for a, v in zip(ATOMS, values, strict=True) if name in dir(v)] for name in sorted(attributes.ALL)}


@cache
def argument_counts(name):
    def loads(count):
        with suppress(solver.PuzzleError):
            return solver.loads(with_value(f"{'' if name in BUILTINS else '[].'}{name}({'0, ' * count})"))

    return list(filter(loads, range(4))) or [6]


def expression(rng, depth):
    def part():
        return expression(rng, rng.randrange(depth))

    def arguments(name):
        given = [part() for _ in range(rng.choice(argument_counts(name)))]
        return ", ".join(given + [f"{rng.choice(KEYWORDS)}={part()}" for _ in range(rng.random() < 0.15)])

    def member():
        name = rng.choice(list(receivers()))
        owner = rng.choice(receivers()[name] or ATOMS) if rng.random() < 0.85 else part()
        return f"({owner}).{name}" + (f"({arguments(name)})" if attributes.methods_named(name) else "")

    def call():
        name = rng.choice([name for name in BUILTINS if callable(BUILTINS[name])])
        return f"{name}({arguments(name)})"

    forms = [
        *[call, member] * 4,
        *[lambda: f"({part()}) {rng.choice(OPERATORS)} ({part()})"] * 3,
        lambda: f"({rng.choice(['-', '~', 'not '])}({part()}))",
        lambda: f"({part()})[{part()}]",
        lambda: f"({part()})[{part()}:{part()}]",
        lambda: rng.choice(["[{}, *({})]", "{{{}, {}}}", "{{{}: {}}}", "{{**({}), 1: {}}}"]).format(part(), part()),
        lambda: f"[{part()} for {rng.choice(['c', 'c, h', '(b, c), *h'])} in ({part()}) if ({part()})]",
        lambda: f"{rng.choice(['min', 'sorted'])}({part()}, key=lambda c: {part()})",
        lambda: f'f"{{({part()}){rng.choice(["", "!r", ":>5", ":x", ":c", ":{2}", ":.2f"])}}}"',
    ]
    return rng.choice(forms)() if depth else rng.choice(ATOMS)


def mutated(rng, text):
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        pieces = re.findall(rng.choice([r"[^\n]*\n|[^\n]+", r"\w+|\W", r"\S+|\s+"]), text) or [""]
        at, other = rng.randrange(len(pieces)), rng.choice(pieces)
        edits = [[], [other], [other, pieces[at]], [rng.choice(SCRAPS)], [rng.choice(SCRAPS), pieces[at]]]
        pieces[at : len(pieces) if rng.random() < 0.03 else at + 1] = rng.choice([*edits, [rng.choice(ATOMS)]])
        text = "".join(pieces)
    return text


def answer_all(puzzle):
    run_lints(puzzle._instance.scope)
    for name in puzzle.queries:
        answer = puzzle.ask(name, engine="networkx")
        show_answer(name, answer)
        plain(answer)
        if expectation := puzzle._instance.expectations.get(name):
            for difference in differences(answer, expectation.value):
                difference.describe(name)
                expectation.place_of(difference.path)


def expressions(rng):
    text = expression(rng, rng.choice([1, 1, 2, 3]))
    text = with_value(mutated(rng, text) if rng.random() < 0.1 else text, VALUES)
    return text, lambda: answer_all(solver.loads(text))


def shape(rng, depth):
    inner = rng.choice(["int", "word", "line", "rest", "json"])
    if depth and rng.random() < 0.4:
        inner = f"({', '.join(shape(rng, depth - 1) for _ in range(rng.randint(1, 3)))})"
    return inner + "".join(f"[{rng.choice(['n', 'n', '2', '0', 'n - 2', 'a'])}]" for _ in range(rng.randrange(3)))


def judge_shapes(rng):
    spelled = mutated(rng, shape(rng, 2)) if rng.random() < 0.4 else shape(rng, 2)
    ending = rng.choice(["", "until: end", "until: n == 0", "until: not a", "cases: 2", "between: x"])
    text = f"judge:\n  read:\n    n: int\n    a: {spelled}\n  print: a\n  {ending}\n"
    words = ["0", "1", "2", "2", "3", "-1", "x", "\n", "\n", '{"a": [1]}', "[", '"\\ud800"', "1e5", "NaN", "9" * 12]
    given = " ".join([rng.choice("0123"), *rng.choices(words, k=rng.randrange(12))])
    return (text, given), lambda: list(output_lines(solver.loads(text)._instance, given))


@cache
def judge_cases():
    return [(case.parent.name, case.read_text()) for case in sorted(ROOT.glob("tests/cases/*/*.in"))]


def judge_input(rng):
    name, given = rng.choice(judge_cases())
    given = mutated(rng, given).encode(rng.choice(["utf-8"] * 8 + ["utf-16", "latin-1"]), "replace")
    return (name, given), lambda: list(
        output_lines(rulebook(name)._instance, files.decode(given, "in"), engine="networkx")
    )


rulebook = cache(solver.load)


@cache
def gallery():
    paths = sorted([*ROOT.glob("puzzles/**/*.yaml"), *ROOT.glob("rules/**/*.yaml"), *DATA.glob("examples/*.yaml")])
    return [(path, path.read_text(encoding="utf-8")) for path in paths]


def puzzle_files(rng):
    path, text = rng.choice(gallery())
    text = mutated(rng, text)

    def run():
        inner = Instance.of(load_rulebook(parse_document(files.plain_line_ends(text), path.name, path)))
        puzzle = solver.Puzzle(inner.scope, inner.expectations)
        given = next((given for name, given in judge_cases() if name == path.stem), "")
        return (
            list(output_lines(puzzle._instance, given, engine="networkx"))
            if puzzle._instance.rulebook.judge
            else answer_all(puzzle)
        )

    return (path.name, text), run


@pytest.mark.parametrize("target", [expressions, judge_shapes, judge_input, puzzle_files])
@pytest.mark.slow
def test_only_answers_and_our_own_errors(target):
    outcomes, crashes = Counter(), {}
    for number in range(INPUTS):
        shown, run = target(random.Random(f"{SEED} {number}"))
        try:
            with warnings.catch_warnings(action="ignore"), ResourceLimits(time_limit=0.02, memory_limit=200):
                run()
            outcomes["answered"] += 1
        except (solver.PuzzleError, solver.LimitReached) as error:
            assert str(error)
            outcomes["refused" if isinstance(error, solver.PuzzleError) else "stopped"] += 1
        except Exception as error:
            crashes.setdefault(repr(error)[:80], shown)
    print(f"{target.__name__}: {dict(outcomes)}")
    assert not crashes, pformat(crashes)
    assert outcomes["answered"] and outcomes["refused"]
