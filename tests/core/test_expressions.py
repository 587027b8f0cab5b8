"""Expressions mean what they mean in Python."""

import itertools
import random
import warnings
from collections import Counter

import pytest

import solver
from solver.values.base import quoted
from tests.support.authoring import ask, error_of, puzzle, value, with_value

# For each type, the ways to make one. A capital letter in angle brackets is a part of that type.
GRAMMAR = {
    "I": "n|m|0|1|2|7|-3|(<I> + <I>)|(<I> - <I>)|(<I> * <I>)|(<I> // <I>)|(<I> % <I>)|(<I> ** abs(<I> % 4))|(-<I>)"
    "|(~<I>)|(<I> & <I>)|(<I> ¦ <I>)|(<I> ^ <I>)|(<I> << <I> % 9)|(<I> >> <I>)|abs(<I>)|len(<L>)|len(<T>)|len(<S>)"
    "|len(<D>)|sum(<L>)|sum(n * <I> for n in <L>)|min(<L>)|max(<I>, <I>)|max(<L>, default=<I>)|<L>[<I>]|<D>[<I>]"
    "|min(<L>, key=lambda m: <I>)|next((n for n in <L> if <B>), <I>)|(<I> if <B> else <I>)|(<I> or <I>)"
    "|(<I> and <I>)|<D>.get(<I>, <I>)|<T>.find(<T>)|<T>.count(<T>)|<L>.count(<I>)|<L>.index(<I>)|int(str(<I>))"
    "|int(<T>, 16)|ord(<T>[0])|(<B> + <B>)|<I> .bit_count()|divmod(<I>, <I>)[1]|twice(<I>)|minus(b=<I>, a=<I>)",
    "B": "True|False|(<I> < <I> <= <I>)|(<I> == <I>)|(<T> >= <T>)|(<L> < <L>)|(<L> != <L>)|(<S> <= <S>)|(<D> == <D>)"
    "|(<I> in <L>)|(<I> not in <S>)|(<I> in <D>)|(<T> in <T>)|(<I> in range(<I>, <I>, <I>))|(not <L>)|(<B> and <B>)"
    "|(<B> or <B>)|all(<B> for n in <L>)|any(<B> for m in <L>)|any(<L>)|<T>.startswith(<T>)|<T>.isdigit()"
    "|<S>.isdisjoint(<L>)|(<D>.get(<I>) is None)|all_different(<L>)",
    "T": "word|'a'|'b c'|''|'12'|(<T> + <T>)|(<T> * (<I> % 3))|<T>[<I>:]|<T>[::-1]|<T>.upper()|<T>.strip(<T>)|str(<I>)"
    "|str(<B>)|<T>.replace(<T>, <T>)|<T>.join(str(n) for n in <L>)|<T>.center(<I> % 9, '.')|chr(97 + <I> % 26)"
    "|f'{n:03d}{word!r:>6}{m=}'|f'{n:{m}b}'|<T>.partition(<T>)[2]|'-'.join(<T>.split())|max(<T>)",
    "L": "items|[]|[<I>]|[<I>, <I>, <I>]|[*<L>, <I>]|(<L> + <L>)|(<L> * (<I> % 3))|<L>[<I>:<I>]|<L>[::<I>]|sorted(<S>)"
    "|sorted(<L>, key=lambda n: <I>, reverse=<B>)|list(reversed(<L>))|list(range(<I> % 6))|[<I> for n in <L> if <B>]"
    "|[<I> for n in <L> for m in range(n % 3)]|[<I> for n, m in enumerate(<L>, <I>)]|[<I> for n, m in zip(<L>, <L>)]"
    "|[<I> for n, m in <D>.items()]|list(<D>.values())|list(<D>)|[<I> for n, m in combinations(<L>, 2)]"
    "|[<I> for n, m in permutations(<L>[:3], 2)]|[<I> for n, m in product(<L>[:3], repeat=2)]|sum([<L>, <L>], [])"
    "|[<I> for n, *items in [<L>, <L>]]|[<I> for n, (m, *items, _) in [(<I>, <L>)]]",
    "S": "set()|{<I>, <I>}|set(<L>)|{<I> for n in <L>}|(<S> ¦ <S>)|(<S> & <S>)|(<S> - <S>)|(<S> ^ <S>)|<S>.union(<L>)",
    "D": "{}|{<I>: <I>, <I>: <I>}|{n: <I> for n in <L>}|(<D> ¦ <D>)|{**<D>, <I>: <I>}|dict(zip(<L>, <L>))|counter(<L>)",
}
NAMES = """
let:
  n: 3
  m: 5
  word: ('bad')
  items: [4, -1, 4, 0]
  twice(x): x + x
  minus(a, b): a - b
"""
PYTHON = {
    "n": 3,
    "m": 5,
    "word": "bad",
    "items": [4, -1, 4, 0],
    "twice": lambda x: x + x,
    "minus": lambda a, b: a - b,
    "counter": lambda items: dict(Counter(items)),
    "all_different": lambda items: len(set(items)) == len(items),
    **{name: getattr(itertools, name) for name in ("product", "permutations", "combinations")},
}


def random_expression(rng, sort, depth):
    forms = [form for form in GRAMMAR[sort].split("|") if depth or f"<{sort}>" not in form]
    form = rng.choice([form for form in forms if depth or not any(f"<{each}>" in form for each in GRAMMAR)])
    for each in GRAMMAR:
        while f"<{each}>" in form:
            form = form.replace(f"<{each}>", random_expression(rng, each, rng.randrange(depth)), 1)
    return form.replace("¦", "|")


@pytest.mark.parametrize("form", ["{}", "[{} for n, m, word, items in [(n, m, word, items)]][0]"], ids=["once", "loop"])
@pytest.mark.parametrize("sort", GRAMMAR)
@pytest.mark.slow
def test_random_expressions_agree_with_python(sort, form):
    """The evaluator takes shortcuts only in code that can run many times."""
    rng, answered = random.Random(sort), 0
    for _ in range(120):
        expression = form.format(random_expression(rng, sort, 4))
        try:
            with warnings.catch_warnings(action="ignore"):
                expected = eval(expression, dict(PYTHON))
        except (ArithmeticError, LookupError, ValueError):
            assert error_of(value, expression, NAMES).place, expression
            continue
        found, answered = value(expression, NAMES), answered + 1
        assert found == (tuple(expected) if sort == "L" else expected), expression
        assert sort != "D" or list(found) == list(expected), expression
        assert isinstance(found, bool) == isinstance(expected, bool), expression
    assert answered > 60


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("[true, false, null, True, None]", (True, False, None, True, None)),
        ("[1, [2]] == (1, (2,))", True),
        ("{[1], {2}, {3: [4]}} == {(1,), {2}, dict([(3, (4,))])}", True),
        ("list({'b', 10, 'a', 9, null, (1,)})", (None, 9, 10, "a", "b", (1,))),
        ("[*{'y', 'x'}, ''.join({'q', 'p'}), next({5, 4})]", ("x", "y", "pq", 4)),
        ("[(b, c) for a, (b, c) in [(1, {'y', 'x'})]]", (("x", "y"),)),
        ("dict([{'y', 'x'}])", {"x": "y"}),
        ("[rest for _, *rest in ['abc']]", (("b", "c"),)),
        ("[zip('ab', [1, 2]), enumerate('a'), reversed('ab')]", ((("a", 1), ("b", 2)), ((0, "a"),), ("b", "a"))),
        ("range(3) + {4: 5}.keys() + (n for n in [6])", (0, 1, 2, 4, 6)),
        ("[str([1, 'a']), str({2, 1}), str(north), f'{true} {null}']", ("(1, 'a')", "{1, 2}", "north", "True None")),
        ("f'{chr(233)!a}'", "'\\xe9'"),
        ("[chunks('abcde', 2), chunks(range(3), 2)]", (("ab", "cd", "e"), ((0, 1), (2,)))),
        ("table('1 -2 x\\n\\n true 010 null ')", ((1, -2, "x"), (True, "010", None))),
        ("next(n for n in range(10**15) if n > 4) + (10**14 in range(10**15))", 6),
        ("any(p[0] == 0 for p in permutations(range(30)))", True),
        ("len(str(7**20000)) + int(str(7**20000)) % 7", 16902),
        ("'abc'.translate(''.maketrans('a', 'x'))", "xbc"),
        ("sorted(['bb', 'a'], key=len)", ("a", "bb")),
        ("[_ for _ in 'a']", ("a",)),
        ("'abc'.translate(str.maketrans('a', 'x'))", "xbc"),
        ("[sorted('bCa', key=str.lower), int.bit_count(7), list.count([1, 1], 1)]", (("a", "b", "C"), 3, 2)),
        ("[set.union({1}, {2}), set.intersection(*[{1, 2}, {2}])]", ({1, 2}, {2})),
        ("{dict.fromkeys({'b', 'a'}, 0).items()}", {(("a", 0), ("b", 0))}),
        ("[{1: 0, 2: 0}.keys() == {2: 5, 1: 5}.keys(), {1: 0}.keys() == {1}]", (True, True)),
        ("[{2: 0}.items() <= {1: 0, 2: 0}.items(), {0: 0}.items() <= {1: 0}.items()]", (True, False)),
        ("[{1: 0, 2: 0}.keys() - [1], {3} | {1: 0}.keys(), 1 in {1: 0}.keys()]", ({2}, {1, 3}, True)),
    ],
)
def test_values(expression, expected):
    assert value(expression) == expected


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("1.5", "no floats"),
        ("1 / 2", "`//`"),
        ("2 ** -1", "0 or more"),
        ("b'a'", "not a value"),
        ("...", "not a value"),
        ("(x := 1)", "not part of the language"),
        ("(yield)", "not part of the language"),
        ("(lambda: 1)()", "only as a `key=`"),
        ("max([1], key=lambda a, b: a)", "exactly one argument"),
        ("[x async for x in []]", "async"),
        ("[1 for *a, *b in []]", "one name may have a `*`"),
        ("[a for a, b in [(1, 2, 3)]]", "has 3 items"),
        ("'%s' % 1", "f-string"),
        ("1 is 1", "`==`"),
        ("[1].append(2)", "values never change"),
        ("tuple([])", "use `list`"),
        ("len(1, 2)", "wrong arguments for `len`"),
        ("zip([], stict=true)", "wrong arguments for `zip`"),
        ("die().roll()", "wrong arguments for `roll`"),
        ("north()", "not a function"),
        ("1 // 0", "division by zero"),
        ("[1][1]", "out of range"),
        ("{1: 2}[3]", "no key 3"),
        ("{1: 2}[:1]", "a slice"),
        ("1 + 'a'", "a number and text"),
        ("[1] + 1", "cannot add a number to a list"),
        ("min([])", "default="),
        ("int('x')", "not a whole number"),
        ("sorted([{1}, {2}])", "no order"),
        ("str.lower(1)", "takes text first"),
        ("set.union(*[])", "was given nothing"),
        ("str.union({1})", "no `union`"),
        ("1) + (2", "closes nothing"),
    ],
)
def test_refusals(expression, words):
    error = error_of(value, expression)
    assert words in str(error)
    assert error.place.line == 5


@pytest.mark.parametrize("thing", ["square('a').cells[0]", "die()", "square('a')", "len", "plane()"])
@pytest.mark.parametrize(
    "use", ["1 if X else 2", "not X", "X and 1", "X or 1", "[1 for _ in 'a' if X]", "any([X])", "all(X for _ in 'a')"]
)
def test_what_is_not_a_condition(thing, use):
    assert "not a condition" in str(error_of(value, use.replace("X", thing)))


@pytest.mark.parametrize(
    "expression",
    [
        "().__class__",
        "__builtins__",
        "_x",
        "f'{[].__len__}'",
        "'{0.__class__}'.format(1)",
        "'{a}'.format_map({})",
        "open('x')",
        "eval('1')",
        "getattr(1, 'real')",
        "(1).to_bytes(1)",
        "'a'.encode()",
        "(n for n in []).gi_frame",
        "len.func",
        "'a'.join.keywords",
        "die().graph()",
        "die()._faces",
        "square('a').grid",
        "square('a').values",
        "square('a').cells[0].grid",
        "north.name",
        "north.value",
        "hex_layout.x",
        "hex_layout.east",
        "dict(**{'a': 1})",
        "die().replace(__class__=1)",
    ],
)
def test_python_is_out_of_reach(expression):
    assert error_of(value, expression).place


def test_naming_a_field_does_not_open_that_attribute_of_other_values():
    for name, owner in [("grid", "square('a')"), ("gi_frame", "(n for n in [])"), ("func", "'a'.join"), ("mro", "die")]:
        assert f"has no `{name}`" in str(error_of(value, f"{owner}.{name}", f"state: {{{name}: 0}}"))


def test_functions_see_the_state_and_take_arguments_by_name():
    found = ask("""
        let:
          plus(step): n + step
          apply(f, x): f(x)
        state: {n: 1}
        moves: {add: {then: {n: 'apply(plus, x=2)'}}}
        queries: {q: {find: simulate, steps: 3}}
    """)
    assert found.final.n == 7


def test_a_let_is_computed_only_if_used_and_only_once():
    chain = "".join(f"  n{i + 1}: n{i} + n{i}\n" for i in range(100))
    assert value("n100", f"let:\n  broken: 1 // 0\n  n0: 1\n{chain}", time_limit=20) == 2**100


def test_where_an_expression_stands():
    found = puzzle("""
        let:
          flow: [n * n for n in range(3) if n]
          dict_of: {n: -n for n in range(1, 2)}
          set_of: {1, 2}
          block:
            - 1 + 1
            - - ('a')
          folded: >-
            'a: b' +
            ' #'
          lines: |
            1 +  # a comment
            2
          quoted: '1 + 1'
        queries:
          q:
            value: [flow, dict_of, set_of, block, folded, lines, quoted]
    """)
    assert found.ask("q") == ((1, 4), {1: -1}, {1, 2}, (2, ("a",)), "a: b #", 3, 2)


DOUBLED = "let:\n  a0: (1, 2)\n" + "".join(f"  a{i + 1}: (a{i}, a{i})\n" for i in range(60))
SUMMED = "let:\n  a0: ([[0] * 10**5])\n" + "".join(f"  a{i + 1}: a{i} + a{i}\n" for i in range(20))


@pytest.mark.parametrize(
    ("expression", "above"),
    [
        ("'a' * 10**12", ""),
        ("[0] * 10**12", ""),
        ("range(10**12)", ""),
        ("range(2**99999, 2**99999 + 10**6)", ""),
        ("f'{1:{10**12}}'", ""),
        ("'a'.center(10**12)", ""),
        ("('a' * 10**6).replace('a', 'b' * 10**6)", ""),
        ("('a' * 10**6).join(['b'] * 10**6)", ""),
        ("square(width=10**6, height=10**6)", ""),
        ("square(width=0, height=10**15).rows", ""),
        ("hexagon(10**6)", ""),
        ("folds(['a' * 10**5] + [''] * 10**5)", ""),
        ("hex_layout((10**6, 10**6)).coordinates()", ""),
        ("next(p for p in product([0], repeat=10**12))", ""),
        # These are small in memory, but would take hours to hash, compare or print.
        ("{[[[0] * 9999] * 9999] * 9999}", ""),
        ("{a60}", DOUBLED),
        ("{a20}", SUMMED),
        ("[row for row in [[0] * 10**5] for _ in range(10**5)]", ""),
        ("[2**999999] * 10**6", ""),
        ("square(width=99, height=99, fill=[0] * 10**5)", ""),
        ("square(width=30, height=30).padded([0] * 10**6)", ""),
        ("product([[0] * 10**5], range(10**4))", ""),
    ],
    ids=lambda text: text[:40],
)
@pytest.mark.slow
def test_a_value_too_large_is_refused_before_it_is_used(expression, above):
    with pytest.raises(solver.LimitReached, match="memory limit"):
        value(expression, above, memory_limit=100, time_limit=30)


@pytest.mark.parametrize(
    "expression",
    [
        "9**9**9",
        "1 << 10**9",
        "2**999999 * 2**999999",
        "int('9' * 10**7)",
        "int(' ' + '9' * 10**7)",
        "int('f' * 260000, 16)",
    ],
)
def test_integers_stop_at_a_million_bits(expression):
    assert "1,000,000 bits" in str(error_of(value, expression))


def test_a_scan_that_could_not_be_stopped_is_refused():
    assert "too long" in str(error_of(value, "('a' * 10**6).rfind('a' * 10**5 + 'b' + 'a')"))


@pytest.mark.parametrize(
    "expression",
    [
        "sum(1 for _ in range(10**15))",
        "sum(1 for _ in permutations(range(30)))",
        "any(-1 in big for big in [[0] * 10**7] for _ in range(10**9))",
        "sum(a // b % 2 for a, b in [(3**300000, 5**100000)] for _ in range(10**9))",
        "hex_layout().spiral((0, 0), 10**9)",
        "f40(1)",
    ],
)
def test_endless_work_meets_the_time_limit(expression):
    above = "let:\n  f0(x): x\n" + "".join(f"  f{i + 1}(x): f{i}(x) + f{i}(x)\n" for i in range(40))
    with pytest.raises(solver.LimitReached, match="time limit"):
        value(expression, above, time_limit=0.05)


@pytest.mark.parametrize(
    "step",
    ["x: (x,)", "x[0]: x", "x: zip(x)", "x: chunks(x, 1)", "x: ([die().replace(top=x)])", "x: [y for y in zip(x)]"],
)
def test_state_cannot_nest_until_python_crashes(step):
    text = f"state:\n  x: [0]\nmoves:\n  wrap:\n    then:\n      {step}\nqueries:\n  q: {{find: simulate, steps: 500}}"
    assert "nested more than 100" in str(error_of(ask, text))


def test_printing_long_integers_meets_the_time_limit(cli, write):
    done = cli("solve", write(with_value("[2**99999] * 5000")), "--json", "--time-limit", 0.2)
    assert (done.returncode, "time limit" in done.stderr) == (3, True)


@pytest.mark.parametrize("holder", ["10**5000 * north", "hex_layout((10**5000, 0))", "plane().cell(10**5000, 0)"])
def test_a_long_integer_inside_another_value_can_be_printed(holder):
    assert "1" + "0" * 5000 in quoted(value(holder))


def test_runaway_recursion_is_an_error():
    assert "too deeply" in str(error_of(value, "again(again)", "let:\n  again(f): f(f)"))
