"""Full lines tested with bits, and words packed by number: compiled code against Python."""

import random

import pytest

from solver.engines.native.searching import search_job
from tests.support.authoring import puzzle
from tests.support.compiled import assert_agree

LINES = """
needs: {map: rows, places: list}
let:
  board: square(map)
  lines: ([[board.cell(n % board.width, n // board.width) for n in line] for line in places])
  rows: ([[n for n in line] for line in places])
state: {grid: board, flat: (list(''.join(map))), mark: ('x')}
moves:
  turn: {then: {mark: ('o')}}
queries:
  on_board: {find: shortest, goal: 'any(all(grid[c] == mark for c in line) for line in lines)'}
  in_list: {find: shortest, goal: 'any(all(mark == flat[n] for n in line) for line in rows)'}
"""


@pytest.mark.slow
def test_lines_as_bits_agree_with_the_loops_that_they_replace():
    rules = puzzle(LINES)
    for seed in range(60):
        rng = random.Random(seed)
        width, height = rng.choice([(3, 3), (5, 4), (8, 8), (9, 8)])
        places = range(-(seed % 5 == 1), width * height + 2 * (seed % 5 == 2))  # some are off the board
        lines = [rng.choices(places, k=rng.randint(seed % 7 != 3, 5)) for _ in range(6)] if seed != 9 else []
        game = rules.given(map=["".join(rng.choices("xo..", k=width)) for _ in range(height)], places=lines)
        for query in game.queries:
            assert_agree(game, query)
    scope = game._instance.scope
    source = search_job(scope, tuple(scope.rulebook.queries.values()), {}, False).program().source.text
    assert source.count("fills_a_line(") == 2


def test_a_variable_may_come_to_hold_more_words_than_are_numbered():
    rules = puzzle("""
        needs: {words: list}
        state: {word: 'words[0]', n: 0}
        moves: {next: {for: 'k in [1, 2]', if: n < 9, then: {word: 'words[(n + k) % len(words)] * 1', n: n + k}}}
        queries: {q: {find: reachable}}
    """)
    for count in range(1, 8):
        assert_agree(rules.given(words=["cat", "mouse", "", "cats", "dog", "ox", "a long word indeed"][:count]), "q")
