"""Random problems about pieces and loops, on each engine, against brute force with networkx."""

import json
import re
from functools import cache, partial
from itertools import product
from random import Random

import networkx
import pytest

import solver
from solver.values.boards import hexagonal, square

pytestmark = pytest.mark.slow

BOARDS = {
    "square(width=3, height=3)": square(width=3, height=3),
    "square(width=4, height=2)": square(width=4, height=2),
    "hexagonal(layout='odd_row', width=3, height=3)": hexagonal(layout="odd_row", width=3, height=3),
    "square(cells=[(x, y) for x in range(3) for y in range(3) if x * y != 1])": square(
        cells=tuple((x, y) for x in range(3) for y in range(3) if x * y != 1)
    ),
}
FORMS = {
    "ROOT": ["TEST", "TEST", "TEST", "not (TEST)", "(TEST) or (TEST)", "(TEST) == (TEST)"],
    "TEST": [
        *("board.connected(CELLS)", "len(board.components(CELLS)) == 1", "len(board.components(CELLS)) VERSUS"),
        *(
            "board.connected(ON) and board.connected(OFF)",
            "len(board.components(ON)) == len(board.components(OFF)) == 1",
        ),
        *("len(board.region(CELL, CELLS)) VERSUS", "CELL in board.region(CELL, CELLS)", "one_loop(LINKS)"),
        *(
            "len(board.region(cells[0], land)) VERSUS and CELL in board.region(cells[0], land)",
            "connected(CELLS, LINKS)",
        ),
        *("all(len(piece) VERSUS for piece in board.components(CELLS))", "connected(cells, LINKS)"),
        *("any(CELL in piece and CELL not in piece for piece in board.components(CELLS))", "sum(x.values()) VERSUS"),
        *("len(board.distances(CELL, CELLS)) VERSUS", "CELL in board.distances(CELL, CELLS)"),
        "sum(len(board.ray(CELL, d, within=CELLS)) for d in board.directions) VERSUS",
        "len(board.region(CELL, [c for c in cells if x[c] == x[CELL]])) VERSUS",
        "all(len(board.region(a, [b for b in cells if x[a] == x[b]])) VERSUS for a in cells)",
        "all(len(board.region(a, {b for b in cells if x[b] == x[a]})) == 1 + 2 * x[a] for a in cells)",
        "all(CELL not in board.region(a, [b for b in cells if x[b] == x[a]]) for a in cells[5:7])",
        "all([c for c in piece if c[0] == 0] == [CELL] for piece in board.components(CELLS))",
        "one_loop(side for side in board.borders if sum(x[c] for c in cells if side in board.sides(c)) == 1)",
    ],
    "CELLS": [
        "ON",
        "OFF",
        "land",
        "set(ON)",
        "set(cells) - set(ON)",
        "ON + [CELL]",
        "[CELL if x[CELL] else CELL, CELL]",
    ],
    "ON": ["[c for c in cells if x[c]]"],
    "OFF": ["[c for c in cells if not x[c]]"],
    "LINKS": [
        "[(a, b) for a, b in board.links if x[a] and x[b]]",
        "[(a, b) for a, b in board.links if x[a] == x[b]]",
        "[(b, a) for a, b in board.links if x[a] or x[b]] + [(CELL, CELL) for _ in [0] if x[CELL]]",
    ],
    "VERSUS": [f"{how} {number}" for how in ("==", "==", "<=", ">=", "!=") for number in range(5)],
    "CELL": [f"cells[{number}]" for number in range(8)],
}


def written(random, text="ROOT"):
    return re.sub(r"[A-Z]+", lambda found: written(random, random.choice(FORMS[found[0]])), text)


@cache
def pieces(nodes, links):
    graph = networkx.Graph(links)
    graph.add_nodes_from(nodes)
    return list(networkx.connected_components(graph.subgraph(nodes)))


def one_loop(links):
    graph = networkx.Graph(list(links))
    is_plain = not networkx.number_of_selfloops(graph)
    return is_plain and {degree for _, degree in graph.degree} == {2} and networkx.is_connected(graph)


class Board:
    def __init__(self, board):
        self.links, self.borders, self.sides = board.links, board.borders, cache(board.sides)
        self.directions = board.directions

    def components(self, cells):
        return [sorted(each, key=lambda cell: cell[::-1]) for each in pieces(frozenset(cells), self.links)]

    def connected(self, cells):
        return len(self.components(cells)) <= 1

    def distances(self, start, cells):
        return self.region(start, [start, *cells])

    def ray(self, cell, way, within):
        return [cell + way, *self.ray(cell + way, way, within)] if cell + way in within else []

    def region(self, cell, cells):
        return next((each for each in self.components(cells) if cell in each), [])


def check(seed, engines=("cpsat", "constraint")):
    random = Random(seed)
    made, board = random.choice(list(BOARDS.items()))
    conditions = [written(random) for _ in range(random.randint(1, 2))]
    domains = [random.choice([[0, 1]] * 6 + [[0], [1]]) for _ in board.cells]
    weights = [random.randint(-3, 3) for _ in board.cells]
    names = {"board": Board(board), "cells": board.cells, "one_loop": one_loop}
    names["connected"] = lambda nodes, links: len(pieces(frozenset(nodes), tuple(links))) <= 1
    code, wanted = compile(" and ".join(f"({each})" for each in conditions), "<test>", "eval"), []
    for values in product(*domains):
        x = dict(zip(board.cells, values, strict=True))
        wanted += [values] * eval(code, names | {"x": x, "land": [c for c in x if x[c]]})
    rules = {
        "let": {"board": made, "cells": "board.cells", "land": "([c for c in cells if x[c]])"},
        "variables": {"x": {"for": "c in cells", "in": f"({domains}[cells.index(c)])"}},
        "constraints": {f"c{number}": f"({each})" for number, each in enumerate(conditions)},
        "queries": {
            "every": {"find": "solutions"},
            "best": {"find": "solution", "maximize": f"sum(a * b for a, b in zip({weights}, x.values()))"},
        },
    }
    scores = [sum(a * b for a, b in zip(weights, values, strict=True)) for values in wanted]
    for engine in engines:
        ask, why = partial(solver.loads(json.dumps(rules)).ask, engine=engine), (seed, engine, made, conditions)
        assert sorted(tuple(each.x.values()) for each in ask("every").all) == wanted, why
        assert ask("best").objective == max(scores, default=None), why
    return len(wanted)


@pytest.mark.parametrize("most_rounds", [1, 1000])
def test_random_graph_problems(monkeypatch, most_rounds):
    """With ranks after one round of cuts, and with cuts alone."""
    monkeypatch.setattr("solver.engines.constraints.cpsat.connected_pieces._MOST_ROUNDS", most_rounds)
    monkeypatch.setattr("solver.engines.constraints.model.small_terms.MOST_ROWS", 8)
    counts = [check(seed) for seed in range(most_rounds, most_rounds + 25)]
    assert sum(map(bool, counts)) > 10


def independent_sets(cells, links):
    found = [frozenset()]
    for cell in cells:
        near = {end for link in links if cell in link for end in link}
        found += [each | {cell} for each in found if near.isdisjoint(each)]
    return found


@pytest.mark.parametrize("seed", range(8))
def test_one_piece_among_gaps_that_may_not_touch(seed):
    random = Random(seed)
    holes = random.choice([[], [(2, 2)], [(1, 1), (2, 1)], [(1, 1), (2, 2)]]) + random.choice([[], [(0, 3)], [(3, 0)]])
    cells = tuple(cell for cell in product(range(5), range(4)) if cell not in holes)
    made = f"square(cells={cells})" if seed % 4 else f"hexagonal(layout='odd_row', cells={cells})"
    board = square(cells=cells) if seed % 4 else hexagonal(layout="odd_row", cells=cells)
    every = independent_sets(cells, board.links)
    wanted = [gaps for gaps in every if len(pieces(frozenset(cells) - gaps, board.links)) == 1]
    weights = [{cell: random.randint(0, 9) for cell in cells} for _ in range(5)]
    rules = {
        "let": {"board": made},
        "variables": {"gap": {"for": "c in board.cells", "in": "range(2)"}},
        "constraints": {
            "apart": "all(not (gap[a] and gap[b]) for a, b in board.links)",
            "whole": "board.connected(c for c in board.cells if not gap[c])",
        },
        "queries": {
            "top": {"find": "solutions", "distinct": "([gap[c] for c in board.cells[:6]])"},
            **{
                f"best{n}": {"find": "solution", "maximize": f"sum(gap[c] * {each}[c] for c in board.cells)"}
                for n, each in enumerate(weights)
            },
        },
    }
    ask = partial(solver.loads(json.dumps(rules)).ask, engine="cpsat")
    assert ask("top").count == len({gaps & set(board.cells[:6]) for gaps in wanted})
    for n, each in enumerate(weights):
        assert ask(f"best{n}").objective == max(sum(map(each.get, gaps)) for gaps in wanted)


@pytest.mark.parametrize("engine", ["cpsat", "constraint"])
def test_regions_of_their_own_size(engine):
    board, code = square(width=3, height=2), "board.region(a, same(a))"
    wanted = 0
    for values in product(range(1, 7), repeat=6):
        groups = ([c for c, n in zip(board.cells, values, strict=True) if n == size] for size in range(1, 7))
        parts = (pieces(frozenset(group), board.links) for group in groups)
        wanted += all(len(part) == size for size, own in enumerate(parts, 1) for part in own)
    rules = {
        "let": {"board": "square(width=3, height=2)", "same(a)": "([b for b in board.cells if n[b] == n[a]])"},
        "variables": {"n": {"for": "c in board.cells", "in": "range(1, 7)"}},
        "constraints": {"areas": f"all(len({code}) == n[a] for a in board.cells)"},
        "queries": {"every": {"find": "solutions"}},
    }
    assert solver.loads(json.dumps(rules)).ask("every", engine=engine).count == wanted
