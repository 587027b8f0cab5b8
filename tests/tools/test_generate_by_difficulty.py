"""The shipped generators of pencil puzzles, whose levels must need no guess."""

from itertools import permutations
from textwrap import dedent

import pytest

import solver
from tests.support.paths import ROOT

GENERATORS = ROOT / "puzzles" / "generators"


def first_level(text):
    return next(iter(solver.loads(text).generate(1)))


def solve_of(rules, given):
    """The explanation of a level that is loaded afresh, apart from its generator."""
    queries = {"how": {"find": "explanation"}, "all": {"find": "solutions"}}
    puzzle = solver.load({"rules": rules, "given": dict(given), "queries": queries})
    assert puzzle.ask("all").count == 1
    return puzzle.ask("how")


@pytest.mark.slow
@pytest.mark.parametrize("genre", ["kurodoko", "skyscrapers", "slitherlink"])
def test_a_level_needs_no_guess(genre):
    level = first_level((GENERATORS / f"{genre}.yaml").read_text().replace("7x7", "5x5"))
    how = solve_of(genre, level.given)
    assert (how.solved, how.guesses) == (True, 0)


@pytest.mark.slow
def test_sudokus_come_in_order_of_difficulty():
    levels = [first_level((GENERATORS / f"sudoku-{band}.yaml").read_text()) for band in ("easy", "medium", "hard")]
    easy, medium, hard = (solve_of("sudoku", each.given) for each in levels)
    assert easy.difficulty < medium.difficulty < hard.difficulty
    assert easy.guesses == medium.guesses == hard.guesses == 0


def test_a_rulebook_that_splits_its_grid_at_spaces_gets_spaces():
    level = first_level("""
    needs: {grid: rows}
    let: {board: square(table(grid))}
    variables:
      size: {for: c in board.cells, in: "range(9, 13) if board[c] == '.' else [int(board[c])]"}
    constraints:
      differ: all_different(size.values())
    queries:
      check: {find: solutions, limit: 2}
    generate:
      vary:
        grid: {size: 2x2, reveal: size}
      require: check.unique
    """)
    cells = level.given["grid"].split()
    assert (len(cells), cells.count(".")) == (4, 1)
    assert set(cells) < {".", "9", "10", "11", "12"}


def test_the_order_of_the_requirements_does_not_matter(tmp_path):
    text = """
    rules: sudoku
    queries: {how: {find: explanation, hardest: direct}}
    generate:
      vary: {clues: {size: 4x4, reveal: digit}}
      patience: 20
      restarts: 2
      require:
    """.rstrip()
    required = ["how.difficulty >= 5", "check.unique", "how.solved"]
    for order in permutations(required):
        level = first_level(dedent(text) + "".join(f"\n    - {each}" for each in order))
        assert (difficulty := solve_of("sudoku", level.given).difficulty) >= 5
    assert f"# difficulty: {difficulty}\n" in level.save(tmp_path).read_text()
