"""The rulebooks of pieces: their counts against brute force and known numbers, and their checks."""

import random
from itertools import combinations, product

import pytest

import solver
from solver.base.limits import ResourceLimits
from tests.engines.constraints.test_pieces_random import spots
from tests.rules.test_genres import beside, cells, pieces, rows_of, some

BENT, DOMINO, SINGLE = [(0, 0), (1, 0), (0, 1)], [(0, 0), (1, 0)], [(0, 0)]


def layouts(shapes, are_near):
    """The ways to put the shapes on a board of 4 by 4, with no two near each other."""
    every = product(*(spots(shape, cells(4, 4)) for shape in shapes))
    apart = (each for each in every if not any(are_near(a, b) for p, q in combinations(each, 2) for a in p for b in q))
    return sorted({frozenset(each) for each in apart}, key=lambda each: sorted(map(sorted, each)))


def statue_park(chance):
    every = [set().union(*each) for each in layouts([BENT, DOMINO, DOMINO], lambda a, b: b in [a, *beside(*a)])]
    chosen = chance.choice(every)
    clues = some(chance, {cell: "B" if cell in chosen else "W" for cell in cells(4, 4)}, 0.15)
    count = sum(
        len(pieces(set(cells(4, 4)) - dark)) == 1 and all((cell in dark) == (clues[cell] == "B") for cell in clues)
        for dark in every
    )
    return {"grid": rows_of(clues, 4, 4), "shapes": ["##/#.", "##", "#/#"]}, count


def battleships(chance):
    def drawn(fleet):
        signs = dict.fromkeys(cells(4, 4), "~")
        for ship in map(sorted, fleet):
            ends = "<>" if ship[0][1] == ship[-1][1] else "^v"
            signs |= zip(ship, ends[0] + "#" * (len(ship) - 2) + ends[1] if ship[1:] else "o", strict=True)
        return signs

    def in_row(signs, y):
        return sum(signs[x, y] != "~" for x in range(4))

    fleet = [[(0, 0), (1, 0), (2, 0)], SINGLE, SINGLE]
    every = list(map(drawn, layouts(fleet, lambda a, b: abs(a[0] - b[0]) < 2 and abs(a[1] - b[1]) < 2)))
    chosen = chance.choice(every)
    clues, rows = some(chance, chosen, 0.15), some(chance, {y: in_row(chosen, y) for y in range(4)}, 0.3)
    count = sum(clues.items() <= each.items() and all(in_row(each, y) == rows[y] for y in rows) for each in every)
    lines = {"rows": [rows.get(y, ".") for y in range(4)], "columns": ["."] * 4}
    return {"grid": rows_of(clues, 4, 4), "fleet": [3, 1, 1], **lines}, count


@pytest.mark.parametrize("genre", [statue_park, battleships])
@pytest.mark.slow
def test_counts_agree_with_brute_force(genre):
    chance, counts = random.Random(1), set()
    query = "{find: solutions, distinct: set(at.values())}"
    rules = solver.loads(f"rules: {genre.__name__.replace('_', '-')}\nqueries: {{every: {query}}}")
    for _ in range(8):
        data, count = genre(chance)
        assert rules.given(**data).ask("every").count == count, data
        counts.add(count)
    assert len(counts) > 2


@pytest.mark.parametrize(
    ("data", "count"),
    [
        ({"grid": ["." * 6] * 6, "pieces": ["##"] * 18}, 930),
        ({"grid": ["." * 4] * 4, "pieces": ["##"] * 8}, 9),
        ({"grid": ["..", ".."], "layers": 2, "pieces": ["##"] * 4}, 2),
        ({"grid": ["...", "..."], "pieces": ["##./.##"], "gaps": 2}, 1),
        ({"grid": ["#..", "..#"], "pieces": [".##/##."], "flips": False}, 1),
    ],
)
def test_packings_up_to_symmetry(data, count):
    assert solver.load("packing").given(**data).ask("ways").count == count


@pytest.mark.slow
def test_the_domino_tilings_of_a_chessboard_are_counted_as_a_cover():
    rules = solver.loads("rules: packing\nqueries: {every: {find: solutions, distinct: set(at.values())}}")
    with ResourceLimits() as watch:
        count = rules.given(grid=["." * 8] * 8, pieces=["##"] * 32).ask("every").count
    assert (count, watch.runs[-1].engine) == (12_988_816, "cover")  # OEIS A004003


@pytest.mark.parametrize(
    ("rulebook", "data", "words"),
    [
        ("packing", {"grid": "..\n..", "pieces": ["##"]}, "the pieces have 2 cells"),
        ("packing", {"grid": "..\n..", "pieces": ["#", "###"]}, "piece 2 fits nowhere"),
        ("packing", {"grid": ["#..", "..#"], "pieces": ["##./.##"], "flips": False}, "piece 1 fits nowhere"),
        ("packing", {"grid": ".x", "pieces": ["#"]}, "'x', in row 1"),
        ("statue-park", {"grid": "..\n..", "shapes": [None]}, "quote a drawing"),
        ("battleships", {"grid": "..", "rows": [1], "columns": [1, 0]}, "from 1 to 2"),
        ("battleships", {"grid": "..", "rows": [2], "columns": [1, 0], "fleet": [1]}, "add up to 1"),
        ("battleships", {"grid": "..", "rows": [1], "columns": [1], "fleet": [1]}, "need 1 and 2 numbers"),
    ],
)
def test_unsound_data_is_refused(rulebook, data, words):
    with pytest.raises(solver.PuzzleError, match=words):
        solver.load(rulebook).given(**data).ask("check")


@pytest.mark.parametrize("grid", ["..\n..\n\n.#\n##\n", ["..", "..", "", ".#", "##"]])
def test_a_tray_drawn_in_layers(grid):
    tray = solver.load("packing").given(grid=grid, pieces=["AA/A.|A./..", "B"])
    assert [sorted(each.at[1]) for each in tray.ask("ways").all] == [[(1, 1, 0)]]


def test_a_honeycomb_is_no_tray_of_squares():
    with pytest.raises(solver.PuzzleError, match="has no hexagons"):
        solver.load("packing").given(grid=". .\n . .\n", pieces=["AA", "BB"]).ask("ways")
