"""Shapes as drawn, their placements and `canonical`, against known counts and a geometry of the test's own."""

from itertools import combinations, product

import networkx
import pytest

from solver import PuzzleError
from solver.values.base import Dict
from solver.values.boards import hexagon, hexagonal, square
from solver.values.shapes import canonical, cubes, placements

BOARD = square(width=4, height=4)
HEXAGONS = ["odd_row", "even_row", "odd_column", "even_column", "axial"]


def connected_sets(cells, are_beside, size):
    graph = networkx.Graph([pair for pair in combinations(cells, 2) if are_beside(*pair)])
    found = {frozenset([cell]) for cell in cells}
    for _ in range(size - 1):
        found = {each | {new} for each in found for old in each for new in graph[old] if new not in each}
    return found


def kinds(space, are_beside, size, **how):
    """How many shapes the connected sets of cells are placements of. Each must be a placement of exactly one."""
    left, count = connected_sets(list(space), are_beside, size), 0
    while left:
        found = placements(next(iter(left)), space, **how)
        assert len(set(found)) == len(found) and left >= set(found)
        left, count = left - set(found), count + 1
    return count


@pytest.mark.parametrize(("how", "count"), [({}, 12), ({"flips": False}, 18), ({"turns": False}, 63)])
def test_the_pentominoes_are_free_one_sided_and_fixed(how, count):
    board = square(width=5, height=5)
    assert kinds(board, lambda a, b: board.distance(a, b) == 1, 5, **how) == count


@pytest.mark.parametrize("layout", HEXAGONS)
@pytest.mark.parametrize(("how", "count"), [({}, 7), ({"flips": False}, 10), ({"turns": False}, 44)])
def test_the_tetrahexes(layout, how, count):
    board = hexagonal(layout=layout, width=5, height=5)
    assert kinds(board, lambda a, b: board.distance(a, b) == 1, 4, **how) == count


@pytest.mark.parametrize(("how", "count"), [({}, 8), ({"flips": True}, 7), ({"turns": False}, 86)])
def test_the_tetracubes(how, count):
    assert (
        kinds(cubes(4, 4, 4), lambda a, b: sum(abs(u - v) for u, v in zip(a, b, strict=True)) == 1, 4, **how) == count
    )


@pytest.mark.parametrize(
    "drawing",
    [
        *("#.#/###", "#.# / ###", "# #\n###\n", "\n  # #\n  ###  \n\n", "# . #\n# # #", "U.U./UUU./....", "101/111"),
        *("#.#/ ###", ("#.#", "###"), ((0, 0), (2, 0), (0, 1), (1, 1), (2, 1)), square(["U.U", "UUU"]).find_all("U")),
    ],
)
def test_ways_to_draw_one_shape(drawing):
    assert placements(drawing, square(width=3, height=2), turns=False) == ({(0, 0), (2, 0), (0, 1), (1, 1), (2, 1)},)


@pytest.mark.parametrize(
    ("layout", "drawing", "cells"),
    [
        ("odd_row", "# #\n #", {(0, 0), (1, 0), (0, 1)}),
        ("odd_row", "##/#.", {(0, 0), (1, 0), (0, 1)}),
        ("even_row", "# #\n #", {(0, 0), (1, 0), (1, 1)}),
        ("axial", " #\n# #", {(1, 0), (0, 1), (1, 1)}),
        ("odd_column", "#\n  #\n#", {(0, 0), (1, 0), (0, 1)}),
        ("even_column", "#\n #\n#", {(0, 0), (1, 1), (0, 1)}),
        ("odd_column", "#\n\n#", {(0, 0), (0, 1)}),
    ],
)
def test_a_honeycomb_is_read_as_it_looks(layout, drawing, cells):
    assert placements(drawing, hexagonal(layout=layout, width=2, height=2), turns=False)[0] == cells


@pytest.mark.parametrize(
    ("board", "drawing", "mirrored"),
    [
        (BOARD, "###/#..", "###/..#"),
        (hexagon(3), "# # #\n #", "# # #\n   #"),
        (hexagonal(layout="odd_column", width=4, height=4), "#\n #\n#\n\n#", " #\n#\n #\n\n #"),
        (cubes(3, 3, 3), "##/#.|#./..", "##/.#|.#/.."),
    ],
)
def test_flips_with_no_turns_are_from_left_to_right(board, drawing, mirrored):
    both = {spot for each in (drawing, mirrored) for spot in placements(each, board, turns=False)}
    assert set(placements(drawing, board, turns=False, flips=True)) == both


def test_layers():
    assert cubes("##/#.|#./..") == cubes("##\n#.\n\n#.\n") == ((0, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0))


@pytest.mark.parametrize(
    ("space", "flips", "count"),
    [
        *((square(width=3, height=3), True, 102), (square(width=3, height=3), False, 140), (cubes(2, 2, 2), True, 22)),
        *((cubes(2, 2, 2), False, 23), (hexagon(2), True, 26), (hexagon(2), False, 28)),
    ],
)
def test_colourings_up_to_symmetry_are_those_of_burnsides_lemma(space, flips, count):
    colourings = [Dict(zip(space, row, strict=True)) for row in product((0, "a"), repeat=len(space))]
    assert len({canonical(each, space, flips) for each in colourings}) == count
    assert len({canonical(tuple(c for c in each if each[c]), space, flips) for each in colourings}) == count


def test_groups_have_no_order():
    assert len({canonical((link,), BOARD) for link in BOARD.links}) == 4
    assert canonical(BOARD.links[::-1], BOARD) == set(map(frozenset, BOARD.links))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: placements(None, BOARD), "YAML reads a comment"),
        (lambda: placements("../..", BOARD), "has no cells"),
        (lambda: placements("#|#", BOARD), "has layers"),
        (lambda: placements(("#/#", "##"), BOARD), "draw one shape"),
        (lambda: placements(7, BOARD), "a shape is a drawing"),
        (lambda: placements("#", "###"), "the cells are a board"),
        (lambda: placements("#", ((0, 0), (0, 0, 0))), "some have three"),
        (lambda: placements(hexagon(2), BOARD), "same kind of cells"),
        (lambda: placements("#", BOARD, turns="no"), "true or false"),
        (lambda: cubes(1, 2), "a width, a height and a depth"),
        (lambda: canonical(((9, 9),), BOARD), "not one of the cells"),
        (lambda: canonical(Dict(a=BOARD.cells), BOARD), "at.values()"),
    ],
)
def test_mistakes(call, words):
    with pytest.raises(PuzzleError) as caught:
        call()
    assert words in str(caught.value)


@pytest.mark.parametrize("drawing", ["ZZ / ZZ", "TTT/ T / T ", "# | #"])
def test_a_space_beside_the_end_of_a_row_is_ambiguous(drawing):
    with pytest.raises(PuzzleError, match="could be an empty cell, or only a gap"):
        placements(drawing, square(width=3, height=3))
