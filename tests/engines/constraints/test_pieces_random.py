"""Random problems of pieces, written in many ways, on each engine, against brute force in plain Python."""

import json
import re
from functools import partial
from itertools import combinations, product
from random import Random

import networkx
import pytest

import solver
from solver.base.limits import ResourceLimits

BOARDS = (2, 3), (3, 2), (3, 3), (4, 2), (2, 2), (5, 1)
SHAPES = [[(0, 0)], [(0, 0), (1, 0)], [(0, 0), (1, 0)], [(0, 0), (1, 0), (0, 1)], [(0, 0), (1, 0), (2, 0)]]
FORMS = {
    "PACKED": [
        "all(sum(c in at[i] for i in at) <= 1 for c in cells)",
        "all(sum(c in p for p in at.values()) == 1 for c in cells)",
        "all(len([i for i in at if c in at[i]]) < 2 for c in cells)",
        "all(APART for i, j in combinations(at, 2))",
        "all(APART for i, j in combinations(at, 2))",
        "all(APART for i in at for j in at if i != j)",
        "set().union(*at.values()) == set(cells)",
        "len(set(c for i in at for c in at[i])) == sum(len(at[i]) for i in at)",
        "all(any(c in at[i] for i in at) for c in cells)",
        "len(set().union(*at.values())) SIZE",
        "all_different([c for i in at for c in at[i]])",
        "sorted(c for i in at for c in at[i]) == sorted(cells)",
    ],
    "APART": [
        "set(at[i]).isdisjoint(at[j])",
        "not set(at[i]) & set(at[j])",
        "len(set(at[i]) & set(at[j])) == 0",
        "set(at[i]) & set(at[j]) == set()",
        "all(c not in at[j] for c in at[i])",
        "not any(c in at[i] and c in at[j] for c in cells)",
        "not any(NEAR for a in at[i] for b in at[j])",
        "all(not (NEAR) for a in at[i] for b in at[j])",
        "not any(any(NEAR for b in at[j]) for a in at[i])",
        "min(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a in at[i] for b in at[j]) ORDER",
        "set(b for a in at[i] for b in cells if NEAR).isdisjoint(at[j])",
        "at[i] != at[j]",
    ],
    "NEAR": [
        "a == b",
        "abs(a[0] - b[0]) + abs(a[1] - b[1]) < 2",
        "abs(a[0] - b[0]) < 2 and abs(a[1] - b[1]) < 2",
        "abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1",
        "a[0] == b[0] and a[1] <= b[1]",
        "a[0] + i == b[0] + j and a[1] == b[1]",
    ],
    "MORE": [
        *("DARK", "not DARK", "DARK or not DARK", "(DARK) == (DARK)", "CELL in at[0]", "CELL not in at[1]"),
        "sum(any(c in at[i] for i in at) for c in cells if c[1] == 0) VERSUS",
        "sum(c in at[i] for i in at for c in cells if c[0] == 0) VERSUS",
        "sum(min(c[0] for c in at[i]) for i in at) VERSUS",
        "connected([c for c in cells if not any(c in at[i] for i in at)], links)",
        "connected([c for c in cells if any(c in at[i] for i in at)], links)",
        "any(APART for i, j in combinations(at, 2))",
        "all(APART for i, j in [(0, 1)])",
        "len(set(at[0]) | set(at[1])) VERSUS",
        "len(set(at[0]) - set(at[1])) VERSUS",
        "set(at[0]) <= set(at[1]) | {CELL}",
        "all(any(c[0] == 0 for c in at[i]) for i in at)",
        "any(set(at[i]).issuperset([CELL]) for i in at)",
    ],
    "DARK": ["any(CELL in at[i] for i in at)"],
    "CELL": [f"cells[{number}]" for number in range(4)],
    "SIZE": [f"{how} {number}" for how in ("==", ">=") for number in (4, 5, 6)],
    "ORDER": ["> 0", "> 1", ">= 2", "< 3", "<= 1"],
    "VERSUS": [f"{how} {number}" for how in ("==", "<=", ">=", "!=") for number in (1, 2, 3)],
}


def written(random, text):
    return re.sub(r"[A-Z]{4,}", lambda found: written(random, random.choice(FORMS[found[0]])), text)


def images(groups):
    """The eight turns and flips of some groups of cells, each moved into the corner."""
    for swaps, a, b in product((False, True), (1, -1), (1, -1)):
        moved = [[(a * y, b * x) if swaps else (a * x, b * y) for x, y in group] for group in groups]
        left, top = (min(cell[axis] for group in moved for cell in group) for axis in (0, 1))
        yield [frozenset((x - left, y - top) for x, y in group) for group in moved]


def spots(shape, cells):
    slid = {frozenset((x + a, y + b) for x, y in pose) for (pose,) in images([shape]) for a, b in cells}
    return [spot for spot in slid if spot <= set(cells)]


def connected(nodes, links):
    return len(nodes) < 2 or networkx.is_connected(networkx.Graph(links).subgraph(nodes))


def up_to_symmetry(pieces, cells):
    return frozenset(frozenset(moved) for whole, *moved in images([cells, *pieces]) if whole == set(cells))


def check(seed):
    """Gives the number of solutions, and the engines that answered."""
    random = Random(seed)
    width, height = random.choice(BOARDS)
    cells = [(x, y) for y in range(height) for x in range(width)]
    links = [(a, b) for a, b in combinations(cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    shapes = random.choices(random.sample(SHAPES, 2), k=random.randint(2, 3 if len(cells) > 6 else 4))
    conditions = [written(random, "PACKED"), *(written(random, "MORE") for _ in range(random.choice([0, 0, 1, 2])))]
    code = compile(" and ".join(f"({each})" for each in conditions), "<test>", "eval")
    names = {"cells": cells, "links": links, "combinations": combinations, "connected": connected}
    names["all_different"] = lambda items: len(set(items)) == len(items)
    # A piece that may be left out has the empty set among its values.
    unused = [frozenset()] if random.random() < 0.2 and not any("min(" in each for each in conditions) else []
    every = product(*(spots(shape, cells) + unused for shape in shapes))
    wanted = [pieces for pieces in every if eval(code, names | {"at": dict(enumerate(pieces))})]
    choices = "placements(shapes[i], board) + [set()]" if unused else "placements(shapes[i], board)"
    domain = f"([{random.choice(['spot', 'sorted(spot)'])} for spot in {choices}])"
    rules = {
        "given": {"shapes": shapes},
        "let": {"board": f"square(width={width}, height={height})", "cells": "board.cells", "links": "board.links"},
        "variables": {"at": {"for": "i in range(len(shapes))", "in": domain}},
        "constraints": {f"c{number}": f"({each})" for number, each in enumerate(conditions)},
        "queries": {
            "every": {"find": "solutions"},
            "some": {"find": "solutions", "limit": 5},
            "packings": {"find": "solutions", "distinct": "set(at.values())"},
            "different": {"find": "solutions", "distinct": "canonical(at.values(), board)"},
            "best": {"find": "solution", "maximize": "sum(c[0] for i in at for c in at[i])"},
        },
    }
    counts = {
        "every": len(wanted),
        "some": min(5, len(wanted)),
        "packings": len(set(map(frozenset, wanted))),
        "different": len({up_to_symmetry(pieces, cells) for pieces in wanted}),
    }
    best = max((sum(x for piece in pieces for x, _ in piece) for pieces in wanted), default=None)
    with ResourceLimits() as watch:
        for engine in ["auto", "constraint", "cpsat"] if len(wanted) < 400 else ["auto"]:
            ask, why = partial(solver.loads(json.dumps(rules)).ask, engine=engine), (seed, engine, conditions)
            assert {name: ask(name).count for name in counts} == counts, why
            assert {tuple(map(frozenset, each.at.values())) for each in ask("every").all} == set(wanted), why
            assert ask("best").objective == best, why
    return len(wanted), {run.engine for run in watch.runs}


@pytest.mark.slow
def test_random_problems_of_pieces(monkeypatch):
    monkeypatch.setattr("solver.queries.constraint_engines._FEW_PLACEMENTS", 0)  # so that `auto` tries a cover first
    results = [check(seed) for seed in range(40)]
    assert sum(count > 0 for count, _ in results) > 10
    assert sum("cover" in engines for _, engines in results) > 10
