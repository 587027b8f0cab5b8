"""The `cover` engine on problems that are not made of whole pieces, against brute force and known counts."""

import json
from itertools import product
from math import factorial
from random import Random

import pytest

import solver
from solver.base.limits import ResourceLimits
from solver.values.boards import hexagonal

pytestmark = pytest.mark.slow
SOMA = ["##/#.", "###/#..", "###/.#.", "##./.##", "##/#.|../#.", "##/#.|.#/..", "##/#.|#./.."]


def counted(rules, **query):
    with ResourceLimits() as watch:
        answer = solver.loads(json.dumps(rules | {"queries": {"q": {"find": "solutions", **query}}})).ask("q")
    return answer.count, watch.runs[-1].engine


def test_random_limits_on_counts(monkeypatch):
    monkeypatch.setattr("solver.queries.constraint_engines._in_order", lambda *_: ["cover", "constraint"])
    engines, counts = [], set()
    for seed in range(60):
        random = Random(seed)
        size, values = random.choice([(9, 2), (6, 3)])
        limits = []
        for _ in range(random.randint(2, 6)):
            atoms = [(at, random.randrange(1, values)) for at in random.sample(range(size), random.randint(2, 5))]
            limits.append((atoms, *random.choice([(0, 1), (0, 1), (1, 1), (1, 1), (1, 2), (2, 2), (1, 5), (0, 2)])))
        wanted = sum(
            all(low <= sum(x[at] == value for at, value in atoms) <= high for atoms, low, high in limits)
            for x in product(range(values), repeat=size)
        )
        rules = {
            "given": {"limits": limits},
            "variables": {"x": {"for": f"i in range({size})", "in": f"range({values})"}},
            "constraints": {
                "all": "all(low <= sum(x[at] == value for at, value in atoms) <= high for atoms, low, high in limits)"
            },
        }
        count, engine = counted(rules)
        assert count == wanted, seed
        engines.append(engine)
        counts.add(count)
    assert engines.count("cover") > 40 and len(counts) > 20


@pytest.mark.parametrize(
    ("distinct", "count"),
    [(None, 11_520), ("canonical(at.values(), box)", 240), ("canonical(at.values(), box, flips=false)", 480)],
)
def test_the_soma_cube(distinct, count):
    rules = {
        "given": {"shapes": SOMA},
        "let": {"box": "cubes(3, 3, 3)"},
        "variables": {"at": {"for": "shape in shapes", "in": "placements(shape, box)"}},
        "constraints": {"full": "set().union(*at.values()) == set(box)"},
    }
    assert counted(rules, **({"distinct": distinct} if distinct else {})) == (count, "cover")


def test_like_pieces_on_hexagons_with_a_cell_left_over():
    board = hexagonal(layout="odd_row", width=5, height=3)

    def tilings(free):
        if not free:
            return 1
        return sum(tilings(free - {min(free), near}) for near in board.neighbors(min(free)) if near in free)

    rules = {
        "let": {"board": "hexagonal(layout='odd_row', width=5, height=3)"},
        "variables": {"at": {"for": "i in range(7)", "in": "placements('##', board)"}},
        "constraints": {"apart": "not any(at[i] & at[j] for i, j in combinations(at, 2))"},
    }
    wanted = sum(tilings(set(board.cells) - {cell}) for cell in board.cells)
    assert counted(rules, distinct="set(at.values())") == (wanted, "cover")
    assert counted(rules) == (wanted * factorial(7), "cover")
