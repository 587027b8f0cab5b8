"""Random models against brute force, with Python's own `eval` as the judge of what an expression means."""

import json
from collections import Counter
from functools import partial, reduce
from itertools import accumulate, groupby, product
from math import prod
from random import Random

import constraint
import pytest

import solver
from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.model.tables import FAILED
from solver.queries.conflicts import analyze_constraints

pytestmark = pytest.mark.slow

LETS = {"twice(n)": "n + n", "pick(i, n)": "x[i] if n else a", "both": "a + b", "xs": "[x[i] for i in range(3)]"}
FORMS = {
    "N": [
        *("(N + N)", "(N - N)", "(N * N)", "(K * N)", "(-N)", "abs(N)", "(N // N)", "(N // 2)", "(N % 3)", "(N % N)"),
        *("min(N, N)", "max(L)", "min(L)", "sum(L)", "len(L)", "len(set(L))", "L.count(N)", "L[N]", "L[0]", "x[N]"),
        *("(N if C else N)", "(N or N)", "(N and N)", "(C + C)", "int(C)", "twice(N)", "pick(1, n=N)", "(N ** 2)"),
        *("(3, -1, 0)[N]", "x.get(N, N)", "sum(N for i in range(3) if C)", "sum(x[i] * i for i in range(N))"),
        *("next((v for v in L if v > N), K)", "next(6 // v for v in L if v != K)", "max(L, key=lambda v: -v * a)"),
        *("sum(u * v for u, v in zip(L, L))", "sum(i * v for i, v in enumerate(L, start=1))", "(N & N)"),
        *("int(''.join(str(abs(v)) for v in xs))", "int(f'{abs(a)}{abs(b)}')", "{0: N, 1: N}[N % 2]"),
        *("counter(L).get(N, 0)", "counter(L).get(N, N)", "counter(L)[N]", "max(L, default=N)", "min(L, default=K)"),
        *("dict(zip((0, 1, 0), L))[0]", "len(T)"),
        *("sum((v for v in L), N)", "{**x, 1: N}[1]", "max(*L, N, K)", "sum(u + len(w) for u, *w in zip(L, L))"),
        *("{i: x[i] + N for i in x}[1]", "sorted(L)[0]", "len([v for v in L if C])"),
        *(
            "L.index(N)",
            "prod(L)",
            "reduce(lambda u, v: u * 2 - v if u > v else v, L, N)",
            "len(set(accumulate(L, max)))",
        ),
        *("len(run_lengths(L))", "len(S)", "sum(S)", "L[-1]", "T.count('a')", "(N // -2)", "(N % (abs(N) + 1))"),
        *("(N * 10 ** 17 * N)", "sum(v for v in [(), (1,), (2, 1)][a % 3])", "(N // (-1 - abs(N)))"),
    ],
    "C": [
        *("(N == N)", "(N != N)", "(N < N)", "(N <= N)", "(N > N)", "(N >= N)", "(N < N <= N)", "(N == K)", "(not N)"),
        *("(C and C)", "(C or C)", "(not C)", "(C == C)", "(C != C)", "(C if C else C)", "(C ^ C)", "(C == True)"),
        *("all_different(L)", "all(v > N for v in L)", "any(v == N for v in L)", "all(C for i in range(2) if C)"),
        *("any(6 // v == 3 for v in L)", "all(6 % v == 0 for v in L if v)", "(a != 0 and 6 // a >= N)"),
        *("(N in L)", "(N not in L)", "(N in (K, K))", "(N in range(K, 3))", "((N, N) in PAIRS)", "(L == L)"),
        *("((N, K, N) not in [(0, 0, 1), (1, 2, 1), (2, -1, 0)])", "((N, N) == (N, N))", "((N, N) < (N, N))"),
        *("(sorted(L) == [0, 1, 2])", "(set(L) == {-1, 0, 1})", "(len(set(xs)) == 3)", "({N, N} == {N, K})"),
        *("(T in WORDS)", "(T == T)", "(T == 'ab')", "(T < T)", "(N in x)", "(N is None)", "(sum(xs) == K)"),
        *("(run_lengths(L) == [1])", "(run_lengths([C, C, C, C]) == [1, 2])", "(S == S)", "(N in S)", "(K in S)"),
        *("([len(r) for r in T.split('a') if r] == [1])", "([len(r) for r in T.replace('b', ' ').split()] == [2])"),
        *("(sorted(L) == [0, 1, 1])", "(sorted(S) == [0, 2])", "(set(L) == {0, 1})", "(L <= L)", "(L > [N, K])"),
        *("('ab' in T)", "(C & C)", "(C | C)", "all_different([(N, N), (N, N), (K, N)])", "(not L)", "(not S)"),
        *("([v for v in L if v > K] == [N, N])", "all_different([v for v in L if v])", "(len(S) == 2)"),
        *(
            "(max(L) is True)",
            "(N <= N != N < N)",
            "(K <= N in range(3))",
            "(N not in range(N))",
            "((N or a) is not False)",
        ),
    ],
    "L": [
        *("xs", "[N, N]", "[N, N, N]", "[v + N for v in L]", "[v for v in L if v != N]", "(L + L)", "L[1:]"),
        *("[*L, N]", "list(x.values())", "list(reversed(L))", "[x[i] + i for i in x]", "L[:N]"),
        *("accumulate(L)", "accumulate(L, min, initial=N)", "run_lengths(L)", "[i for i in range(3) if x[i] > N]"),
        "accumulate(L, lambda u, v: u - v * a)",
    ],
    "S": ["set(L)", "{i for i in range(3) if C}", "(S | S)", "(S - S)", "(S & S)", "({0, 1, 2} - S)"],
    "T": [
        "T[1:]",
        "T[N]",
        "T[::-1]",
        "''.join(reversed(T))",
        "('ab'[N % 2] + 'abc'[N])",
        "''.join('abc'[v % 3] for v in L)",
        "f'{a}{x[0] + K}'",
        "f'{b:2}{a!r}'",
        "('a' + 'abc'[b % 3])",
    ],
}
ATOMS = {
    "N": ["a", "b", "x[0]", "x[1]", "x[2]", "both", "K"],
    "C": ["(a < b)", "(x[0] == K)"],
    "L": ["xs"],
    "S": ["{i for i in x if x[i]}"],
    "T": ["'ab'"],
}
CONSTANTS = {"PAIRS": "[(0, 0), (1, -1), (1, 2), (-2, 0), (2, 2)]", "WORDS": "['ab', 'ba', 'cab', 'aa', 'abc', '01']"}


def expression(random, kind, depth):
    if kind == "K":
        return f"({random.randint(-2, 3)})"
    form = random.choice(FORMS[kind] if depth > 0 and random.random() < 0.85 else ATOMS[kind])
    for name, value in CONSTANTS.items():
        form = form.replace(name, value)
    pieces = [
        expression(random, letter, depth - 1 - random.randrange(2))
        if letter in "NCLSTK" and not form[index + 1 : index + 2].isalpha()
        else letter
        for index, letter in enumerate(form)
    ]
    return "".join(pieces)


class Model:
    def __init__(self, seed):
        random = Random(seed)
        self.domains = [sorted(random.sample(range(-2, 4), random.choice([1, 2, 3, 3, 3, 4]))) for _ in range(5)]
        if random.random() < 0.5:
            self.domains[2:] = [self.domains[2]] * 3
        if seed % 3 == 0:  # true and false in place of 1 and 0
            self.domains = [[bool(v) if v in (0, 1) and random.random() < 0.7 else v for v in d] for d in self.domains]
        self.constraints = [expression(random, "C", random.randint(1, 3)) for _ in range(random.randint(1, 3))]
        self.objective = expression(random, "N", 2) + " + 0"
        self.any_value = expression(random, random.choice("NNCCLT"), 3)
        self.assignments = list(product(*self.domains))

    def puzzle(self, constraints=None):
        a, b, *xs = self.domains
        conditions = self.constraints if constraints is None else constraints
        lines = ["let:", *(f"  {name}: {json.dumps(f'({body})')}" for name, body in LETS.items())]
        lines += ["variables:", f"  a: {{in: {a + a}}}", f"  b: {{in: {b[::-1]}}}"]
        lines += [f'  x: {{for: i in range(3), in: "{xs}[i]"}}', "constraints:", "  always: true"]
        lines += [f"  c{number}: {json.dumps(f'({each})')}" for number, each in enumerate(conditions)]
        lines += ["queries:", "  every: {find: solutions}", "  one: {find: solution}"]
        lines.append(f"  kinds: {{find: solutions, distinct: {json.dumps(f'({self.any_value})')}}}")
        for name, text in (("minimize", self.objective), ("maximize", self.objective)):
            lines.append(f"  {name}: {{find: solution, {name}: {json.dumps(text)}}}")
        lines.append(f"  anything: {{find: solution, minimize: {json.dumps(f'({self.any_value})')}}}")
        return solver.loads("\n".join(lines))

    def values(self, text):
        """The expression's value for each assignment, by Python."""
        code, found = compile(text, "<test>", "eval"), {}
        for a, b, *xs in self.assignments:
            names = {"a": a, "b": b, "xs": xs, "x": dict(enumerate(xs)), "both": a + b, "twice": lambda n: n + n}
            names["pick"] = lambda i, n, xs=xs, a=a: xs[i] if n else a
            names["counter"] = lambda items: dict(Counter(items))
            names["all_different"] = lambda items: len(set(items)) == len(items)
            names["accumulate"] = lambda *arguments, **options: list(accumulate(*arguments, **options))
            names["run_lengths"] = lambda items: [len(list(run)) for is_on, run in groupby(items, bool) if is_on]
            try:
                found[a, b, *xs] = eval(code, names | {"prod": prod, "reduce": reduce})
            except (ArithmeticError, LookupError, ValueError, StopIteration):
                found[a, b, *xs] = FAILED
        return found

    def solutions(self, constraints=None):
        """The solutions, and whether any constraint fails for any assignment."""
        columns = [self.values(each) for each in (self.constraints if constraints is None else constraints)]
        found = [at for at in self.assignments if all(each[at] is True for each in columns)]
        return found, any(FAILED in each.values() for each in columns)


def flat(record):
    return (record.a, record.b, *record.x.values())


def check_meaning(seed):
    model = Model(seed)
    puzzle = model.puzzle([])
    built = ConstraintModel(puzzle._instance.scope, puzzle._instance.rulebook.queries["anything"].options["minimize"])
    for values, wanted in model.values(model.any_value).items():
        got = built.objective.value([each.values.index(v) for each, v in zip(built.domains, values, strict=True)])
        wanted = tuple(wanted) if isinstance(wanted, list) else wanted
        assert repr(got) == repr(wanted), (seed, model.any_value, values)
        assert got is not FAILED or not built.objective.safe
        assert not built.objective.span or built.objective.span[0] <= got <= built.objective.span[1]


def check_answers(seed, engine="constraint"):
    """Gives the error in the rules, if the engine met one."""
    model = Model(seed)
    ask, (wanted, can_fail) = partial(model.puzzle().ask, engine=engine), model.solutions()
    why = (seed, model.constraints, model.objective)
    try:
        every = ask("every")
    except solver.PuzzleError as error:
        assert can_fail and error.place.line > 9, why
        return error
    assert repr(sorted(map(flat, every.all))) == repr(wanted), why
    assert (every.count, every.complete, every.unique) == (len(wanted), True, len(wanted) == 1 if wanted else None)
    assert flat(ask("one").values) in wanted if wanted else not ask("one").found
    kinds = [tuple(each) if isinstance(each, list) else each for each in map(model.values(model.any_value).get, wanted)]
    if FAILED in kinds:
        with pytest.raises(solver.PuzzleError):
            ask("kinds")
    else:
        assert (ask("kinds").count, set(ask("kinds").values)) == (len(set(kinds)), set(kinds)), (*why, model.any_value)
    scores = model.values(model.objective)
    for name, choose in (("minimize", min), ("maximize", max)):
        if any(scores[at] is FAILED for at in wanted):
            with pytest.raises(solver.PuzzleError):
                ask(name)
        else:
            best = ask(name)
            assert best.objective == choose((scores[at] for at in wanted), default=None), why
            assert not wanted or (flat(best.values) in wanted and scores[flat(best.values)] == best.objective)
    return None


def check_cpsat(seed):
    if check_answers(seed, "cpsat"):
        with pytest.raises(solver.PuzzleError):
            Model(seed).puzzle().ask("every", engine="constraint")


def check_problem(seed):
    model = Model(seed)
    wanted, can_fail = model.solutions()
    keys = ["a", "b", ("x", 0), ("x", 1), ("x", 2)]
    for library in (None, constraint.BacktrackingSolver(), constraint.OptimizedBacktrackingSolver(seed % 2 == 0)):
        problem = model.puzzle().problem()
        problem.setSolver(library or problem.getSolver())
        try:
            found = problem.getSolutions()
        except solver.PuzzleError:
            assert can_fail
            continue
        assert sorted(tuple(each[key] for key in keys) for each in found) == wanted, (seed, model.constraints)
        problem.addConstraint(lambda a, x: a <= x, ["a", ("x", 1)])
        assert len(list(problem.getSolutionIter())) == sum(at[0] <= at[3] for at in wanted)


def check_analysis(seed):
    model = Model(seed)
    wanted, can_fail = model.solutions()
    if can_fail:
        return
    found = analyze_constraints(model.puzzle()._instance.scope)
    assert (found["solvable"], bool(found["differences"])) == (bool(wanted), len(wanted) > 1)
    conflict = [model.constraints[int(name[1:])] for name in found["conflict"]]
    assert bool(conflict) == (not wanted)
    if conflict:
        assert not model.solutions(conflict)[0]
        assert all(model.solutions(conflict[:n] + conflict[n + 1 :])[0] for n in range(len(conflict)))


@pytest.mark.parametrize(
    ("check", "seeds"),
    [(check_meaning, 150), (check_answers, 70), (check_cpsat, 50), (check_problem, 25), (check_analysis, 40)],
)
def test_random_models(check, seeds):
    for seed in range(seeds):
        check(seed)


@pytest.mark.parametrize("most_rows", [1, 8])
def test_random_models_too_large_for_tables(monkeypatch, most_rows):
    """Small models are mostly tabulated, which would leave the other propagators untried."""
    monkeypatch.setattr("solver.engines.constraints.model.small_terms.MOST_ROWS", most_rows)
    for seed in range(1000 * most_rows, 1000 * most_rows + 30):
        check_meaning(seed)
        check_answers(seed)
        check_cpsat(seed)
