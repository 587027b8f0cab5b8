"""Compact values and the freeing of garbage, against Python. Seeds vary the data, and share builds."""

from functools import cache
from random import Random

import pytest

import solver
from tests.support.compiled import assert_agree, assert_values_agree

pytestmark = pytest.mark.slow

SETS = """
given: {pool: [0], other: [0], most: 1, first: [0]}
let:
  others: set(other)
state:
  held: set(first)
  dropped: set()
moves:
  take: {for: v in pool, if: v not in held and len(held) < most, then: {held: 'held | {v}'}}
  drop: {for: v in held & others, then: {held: 'held - {v}', dropped: 'set(sorted(dropped ^ {v})[-2:])'}}
  swap:
    if: held.isdisjoint(others) or held <= others or dropped.issuperset(held)
    then: {held: '(held | dropped) - others'}
    cost: sum(v for v in [len(held), 1] if v in held)
goal: len(held) == most and held.issuperset(other[:2])
queries:
  every: {find: reachable}
  route: {find: all_shortest}
"""
CHAINS = """
given: {size: 1, body: [[0, 0]], steps: [[0, 0]], walls: [[0, 0]], longest: 1, jumps_at: 0}
let:
  board: square(width=size, height=size)
  blocked: {board.cell(x, y) for x, y in walls}
  tolls: {(x, y): x + 1 for x, y in walls[1:]}
state:
  snake: [board.cell(x, y) for x, y in body]
moves:
  crawl:
    for: dx, dy in steps
    let: {to: 'snake[0] + (dx, dy)'}
    if: to not in blocked and to not in snake and -2 < to.x < 4 and -1 < to.y < 4
    then: {snake: '([to] + snake)[:longest]'}
    cost: 1 + tolls.get(to + (1, 0), 0) + tolls.get([to.y] + [to.x], 0)
  jump: {if: 'snake[0] == (jumps_at, 3)', then: {snake: '[board.cell(0, 0)] + snake[:1]'}}
goal: snake[-1] == (3, 3)
queries:
  every: {find: reachable, within: 9}
  route: {find: shortest, within: 9}
"""


@cache
def loaded(text):
    return solver.loads(text)


@pytest.mark.parametrize("seed", range(30))
def test_sets_of_integers_in_and_out_of_the_range_of_bits(seed):
    random = Random(seed)
    numbers = random.choice([range(8), range(40, 64), range(64), range(58, 68), range(-2, 9), [0, 1, 5, 31, 62, 63]])
    pool = random.sample(numbers, 6)
    data = {"pool": pool, "other": random.sample(pool, 3), "most": random.randint(2, 6), "first": pool[:1]}
    for query in "every", "route":
        assert_agree(loaded(SETS).given(**data), query)


@pytest.mark.parametrize("seed", range(30))
def test_chains_of_cells_that_grow_leave_the_board_and_break(seed):
    random = Random(seed)
    steps = [[1, 0], [0, 1], *random.sample([[-1, 0], [0, -1], [1, 1], [-1, 1], [2, -1], [0, 2], [-2, 0]], 2)]
    walls = [[random.randrange(1, 5), random.randrange(4)] for _ in range(3)] + [[random.choice([4, 900]), 0]]
    body = [[0, -at] for at in range(random.choice([1, 3, 30]))]
    data = {"size": random.choice([2, 4, 300]), "body": body, "steps": steps, "walls": walls}
    data |= {"longest": len(body) + random.randrange(3), "jumps_at": random.randrange(6)}
    for query in "every", "route":
        assert_agree(loaded(CHAINS).given(**data), query)


GARBAGE = [
    "[sorted(range(i % 90))[-2:] for i in range(n)]",
    "[(str(sum(range(i % 70))), {i % 3, 70 * (i % 2)}) for i in range(n) if i % 5]",
    "[sorted(range(j, 60))[:j] for i in range(n // 9) for j in range(i % 20)]",
    "[[[i] * 40] * 40 + [sorted(range(9))] for i in range(n // 50)]",
    "[shared if len(sorted(range(i % 99))) % 2 else [i] for i in range(n)]",
    "[{k * 99: [i] for k in sorted(range(300))[:12]} for i in range(n // 9)][n // 20][990]",
    "{(i * j) % 11 for i in range(n) for j in range(30)}",
    "{str(i % 700) + str(j) for i in range(n) for j in range(3)}",
    "[{i * i % 5000 for i in range(k * n)} for k in range(1, 4)]",
    "accumulate(range(n), lambda s, i: sorted(s + list(range(i % 50)))[-3:], initial=[0])",
    "accumulate(range(n), lambda s, i: s + sorted(range(i % 50 + 1))[-1], initial=0)",
    "[max(i % 7 - j for i in range(n)) + min((i for i in range(j)), default=9) for j in range(3)]",
    "min(i for i in range(n) if i < 0)",
]


def test_what_a_long_loop_keeps_survives_the_freeing_of_its_garbage():
    lines = ["given: {n: 3000}", "let:", "  shared: list(range(n % 7 + 9))", "queries:"]
    lines += [f"  q{at}:\n    value: >-\n      ({text})" for at, text in enumerate(GARBAGE)]
    assert_values_agree(solver.loads("\n".join(lines)))


AMOUNTS = """
given: {start: [0], most: 1, leak: 0, spill: [0]}
state: {jugs: start}
moves:
  pour:
    for: a, b in permutations(range(len(jugs)), 2)
    if: start[a] - most < jugs[a] and jugs[b] < start[b] + most
    then: {jugs: '[n - (at == a) + (at == b) for at, n in enumerate(jugs)]'}
  leak: {if: 'jugs and jugs[0] == start[0] + most', then: {jugs: '[jugs[0] - leak] + jugs[1:]'}}
  spill: {if: jugs == spill and len(jugs) > 1, then: {jugs: '[jugs[0] + jugs[1]] + jugs[2:]'}}
goal: jugs == start[::-1]
queries:
  every: {find: reachable, within: 7}
  route: {find: shortest, within: 7}
"""
# With strides of 1 the keys come in runs. With others, a paged table would be nearly empty.
DRAWS = """
given: {early: 1, late: 1}
state: {layer: 30, far: 0, near: 0}
moves:
  draw:
    chance: k in range(3)
    weight: "[1, 2, 3 * (layer > 0)][k]"
    let: {stride: early if layer < 20 else late}
    then:
      layer: layer - (k == 2)
      far: min(far + 5 * (k == 1), 40) if k < 2 else 0
      near: min(near + stride * (k == 0), 60 * stride) if k < 2 else 4000 * (layer == 1)
    cost: 1 + (far + near) % 3
goal: layer == 0
queries:
  mean: {find: expected}
"""


@pytest.mark.parametrize("seed", range(30))
def test_lists_whose_total_is_fixed_for_a_while(seed):
    random = Random(seed)
    scale = random.choice([1, 1, 1000, 2**40])
    start = [random.randint(-3, 3) * scale for _ in range(random.randint(1, 4))]
    spill = [start[0] - 1, *start[1:-1], start[-1] + 1] if seed % 3 == 0 else [0]
    for query in "every", "route":
        assert_agree(loaded(AMOUNTS).given(start=start, most=random.randint(1, 3), leak=seed % 2, spill=spill), query)


@pytest.mark.parametrize("strides", [(1, 1), (67, 67), (1, 67)])
def test_a_paged_table_and_the_return_from_one(strides):
    assert_agree(loaded(DRAWS).given(early=strides[0], late=strides[1]), "mean")
