"""The searches on keys alone give Python's routes, also when a state or a cost outgrows its bits on the way."""

from random import Random

import pytest

import solver
from tests.support.compiled import assert_agree

RULES = """
needs: {map: rows, scale: int, growth: int}
let:
  board: square(map)
state:
  at: board.cell(0, 0)
  count: 0
moves:
  walk:
    for: d in board.directions
    if: board[at + d] != '#'
    then:
      at: at + d
      count: growth if at.x + at.y == 100 else count
    COST
goal: at == board.cell(59, 59)
queries:
  route: {find: shortest}
  near: {find: shortest, within: 90 * scale}
  all: {find: reachable}
"""


@pytest.mark.parametrize("cost", ["", "cost: scale * int(board[at + d])"])
def test_routes_are_those_of_python(cost):
    rules = solver.loads(RULES.replace("COST", cost))
    for seed, (scale, growth) in enumerate([(1, 0), (1, 0), (1, 1000), (40_000_000, 0), (1, 2**40)]):
        chance = Random(seed)
        rows = ["".join(chance.choices("0123#", (1, 6, 3, 3, 1), k=60)) for _ in range(60)]
        rows[0], rows[-1] = "111" + rows[0][3:], rows[-1][:-3] + "111"
        puzzle = rules.given(map=rows, scale=scale, growth=growth)
        for query in puzzle.queries:
            assert_agree(puzzle, query)
        assert puzzle.ask("route", engine="native").found
