"""Sums whose terms are memoised by place and value: the pass must fire where it may, and nowhere else."""

import random

import pytest

from solver.engines.native.searching import search_job
from tests.support.authoring import puzzle
from tests.support.compiled import assert_agree

RULES = """
needs: {row: list}
let:
  board: square([row[:3], row[3:]])
state: {tiles: board, flat: row}
moves:
  swap:
    for: i in range(5)
    then:
      flat: flat[:i] + [flat[i + 1], flat[i]] + flat[i + 2:]
      tiles[board.cells[i]]: flat[i + 1]
      tiles[board.cells[i + 1]]: flat[i]
queries:
"""
TABULATED = [
    "sum(board.distance(c, board.cells[tiles[c]]) for c in board.cells if tiles[c])",
    "sum(abs(at - tile) * row[at] for at, tile in enumerate(flat))",
    "sum(flat[at] * at for at in range(5))",
]
NOT_TABULATED = [
    "sum(flat[at] * flat[0] for at in range(6))",
    "sum(flat[at] * flat[at + 1] for at in range(5))",
    "sum(tiles[c] * flat[c.x] for c in board.cells)",
]


def counting(sums):
    queries = [f"  q{at}: {{find: reachable, within: 4, distinct: '{each}'}}\n" for at, each in enumerate(sums)]
    return puzzle(RULES + "".join(queries))


@pytest.mark.parametrize("total", TABULATED + NOT_TABULATED)
def test_a_sum_is_tabulated_only_if_each_term_reads_its_own_place_alone(total):
    scope = counting([total]).given(row=list(range(6)))._instance.scope
    source = search_job(scope, tuple(scope.rulebook.queries.values()), {}, False).program().source.text
    assert ("tabulated_sum(" in source) == (total in TABULATED)


def test_tabulated_sums_agree_with_python_as_the_data_changes():
    rules = counting(TABULATED)
    for seed in range(5):
        shuffled = rules.given(row=random.Random(seed).sample(range(6), 6))
        for query in shuffled.queries:
            assert_agree(shuffled, query)
