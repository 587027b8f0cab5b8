"""Holding compiled code equal to Python. As a script it runs some of that, for a child under the sanitizers."""

import sys
import warnings

import pytest

import solver
from solver.base.limits import ResourceLimits, Run
from solver.core.tree import Global
from solver.engines.interface import CannotAnswer
from solver.engines.native.library_call import NativeFallback
from solver.engines.native.program import NativeJob
from solver.values.base import ordered
from solver.values.boards import Board
from solver.values.dice import Die
from solver.values.grids import Cell
from solver.values.records import Record
from tests.support.random_rules import GRAMMAR, HELPERS, Chance, choices, filled, random_rulebook

# Why compiled code may leave a query that has an answer to Python.
EXCUSES = ("more than 64 bits", "only Python can put in order", "too far", "nested too deeply")
TEMPLATES = [template for text in GRAMMAR.values() for template in choices(text)]


def exactly(value):
    """A form that tells apart values that are equal, such as `true` and 1, or a cell and a pair."""
    if isinstance(value, Cell):
        return "cell", *value, value.grid._key
    if isinstance(value, tuple | frozenset):
        is_set = isinstance(value, frozenset)
        return "set" if is_set else "list", *map(exactly, ordered(value) if is_set else value)
    if isinstance(value, dict | Record):
        return "fields", *map(exactly, (value._items(full=True) if isinstance(value, Record) else value).items())
    if isinstance(value, Board | Die):
        return "holder", getattr(value, "grid", None), exactly(tuple(getattr(value, "values", None) or value._plain()))
    return type(value).__name__, pytest.approx(value, rel=1e-11, abs=0) if isinstance(value, float) else value


def outcome(puzzle, query, engine):
    """The whole answer or the error, with any warnings; and the search that gave it."""
    with ResourceLimits(time_limit=500) as watch, warnings.catch_warnings(record=True, action="always") as caught:
        try:
            found = exactly(puzzle.ask(query, engine=engine))
        except solver.PuzzleError as error:
            found = str(error)
    runs = [run for run in watch.runs if run.query == query]
    return (found, [str(each.message) for each in caught]), runs[0] if runs else Run()


def assert_agree(puzzle, query, excuses=()):
    """Compiled code must give the answer itself, and must have run and failed where Python gives an error."""
    wanted, (found, run) = outcome(puzzle, query, "networkx")[0], outcome(puzzle, query, "native")
    assert found == wanted
    assert "compiler failed" not in (run.obstacle or "")
    if isinstance(wanted[0], str):
        assert run.engine == "native" or run.obstacle
    else:
        assert run.engine == "native" or any(each in run.obstacle for each in excuses), run.obstacle


def check_rulebook(seed):
    puzzle = solver.loads(random_rulebook(seed))
    first = range(0, len(puzzle.queries), 4)  # each four are built together, and the seeds take them in turn
    for query in puzzle.queries[first[seed % len(first)] :][:4]:
        assert_agree(puzzle, query, EXCUSES)


def expression_puzzle(seed, texts):
    rng = Chance(seed)
    lets = [
        "board: square(map)",
        "blank: square(width=3, height=3, fill=0)",
        "marks: square([[v * w for v in row] for w in range(3)])",
        "dice: square(width=3, height=3, fill=die())",
        "at: board.cells[n]",
        "pieces: board.cells[1:3]",
        "boxes: set(board.find_all('a'))",
        "near: set(board.neighbors(at))",
        "cube: die().roll(east)",
        "arrows: arrow_die(['^...', '^^^^', '^...'])",
        "heading: compass[2 * n % 8]",
        "held: at if flag else None",
        "level: n + 1",
        "twice(v): 2 * v + n",
        *rng.allowed(HELPERS),
    ]
    data = {
        "map": ["".join(rng.choices("..ab", k=3)) for _ in range(3)],
        "n": rng.randrange(5),
        "m": 1100,
        "flag": rng.random() < 0.5,
        "row": rng.choices(range(3), k=3),
        "stack": [1, 0],
        "bag": {0, 3},
        "colour": "b",
        "phrase": rng.choice(["a ab", "Ba\ta", "12"]),
        "token": rng.choice([1, True, "a"]),
        "stock": {"q": 1, "p": 0},
        "price": {"a": 1, "b": 2, ".": 0, "#": 3},
    }
    lines = ["needs:", *(f"  {name}: any" for name in data), "let:", *(f"  {each}" for each in lets), "queries:"]
    lines += [f"  q{number}:\n    value: >-\n      ({text})" for number, text in enumerate(texts)]
    return solver.loads("\n".join(lines)).given(**data)._instance


def check_expressions(seed, templates, depth):
    """All in one build. Gives how many had a value, and those that compiled code left to Python."""
    rng = Chance(seed)
    texts = [filled(rng, template, depth, []) for template in rng.allowed(templates)]
    puzzle = expression_puzzle(seed, texts)
    book, scope = puzzle.rulebook, puzzle.scope
    parts = [query.options["value"] for query in book.queries.values()]
    job = NativeJob(
        scope, {}, "all", lambda typer: [typer.value(book.lowered(each, is_once=True), {}) for each in parts]
    )
    program = job.program()
    valued, left = 0, [each.origin.node.site.text for each in program.source.inputs if _is_computed(each)]
    for entry, (text, part) in enumerate(zip(texts, parts, strict=True)):
        try:
            wanted = exactly(scope.evaluate(part))
            valued += 1
        except solver.PuzzleError:
            wanted = None
        try:
            found = exactly(_compiled_value(job, entry))
            assert found == wanted, f"{text}\n{found}\n{wanted}"
        except NativeFallback as obstacle:
            assert "compiler failed" not in str(obstacle), obstacle
            left += [f"{text}: {obstacle}"] * (wanted is not None and not any(e in str(obstacle) for e in EXCUSES))
    return valued, [each for each in left if not each.startswith("word_list")]


def assert_values_agree(puzzle):
    """Each of the puzzle's `value` queries, all in one build, with none of the work left to Python."""
    book, scope = puzzle._instance.rulebook, puzzle._instance.scope
    parts = [query.options["value"] for query in book.queries.values()]

    def roots(typer):
        return [typer.value(book.lowered(each, is_once=True), {}) for each in parts]

    job = NativeJob(scope, {}, "all", roots, allows_gaps=False)
    assert not any(map(_is_computed, job.program().source.inputs))
    for entry, part in enumerate(parts):
        try:
            wanted = exactly(scope.evaluate(part))
        except solver.PuzzleError:
            with pytest.raises(NativeFallback):
                _compiled_value(job, entry)
        else:
            assert exactly(_compiled_value(job, entry)) == wanted, part.text


def _compiled_value(job, entry):
    while True:
        try:
            with ResourceLimits():
                return job.run(program := job.program(), Run(), entry).read(program.source.results[entry])
        except CannotAnswer as why:
            if why.is_final:
                raise


def _is_computed(given):
    return not isinstance(given.origin.node, Global) and given.type.kind != "never"


if __name__ == "__main__":
    seed = int(sys.argv[1])
    check_expressions(seed, TEMPLATES[seed % 8 :: 8], 1)
    check_rulebook(seed + 2)
