"""The words of pencil puzzles as plain functions, against networkx and against plane geometry."""

from collections import Counter
from itertools import combinations

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver.core.logic_builtins import clue_rows, connected, one_loop, run_lengths
from solver.values.boards import hexagonal, square
from solver.values.lattices import LATTICES

LINKS = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=7)
BOARDS = [square(width=4, height=3)] + [hexagonal(layout=name, width=4, height=3) for name in list(LATTICES)[1:]]


@given(st.sets(st.integers(0, 4)), LINKS)
def test_connected_is_networkx_on_the_nodes_alone(nodes, links):
    graph = networkx.Graph(links)
    graph.add_nodes_from(nodes)
    wanted = networkx.number_connected_components(graph.subgraph(nodes)) <= 1
    assert connected(frozenset(nodes), tuple(links)) == wanted


def test_one_loop_is_a_cycle_graph():
    edges = [*combinations(range(5), 2), (0, 0), (1, 0)]
    for links in (each for size in range(7) for each in combinations(edges, size)):
        graph = networkx.Graph(links)
        assert one_loop(links) == (len(graph) > 2 and networkx.is_isomorphic(graph, networkx.cycle_graph(len(graph))))


def test_two_loops_are_not_one():
    assert not one_loop(((0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)))


@given(st.text("01"))
def test_run_lengths(bits):
    assert run_lengths(tuple(map(int, bits))) == tuple(len(run) for run in bits.split("0") if run)


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.grid.lattice.name)
def test_neighbours_share_the_border_on_that_side(board):
    for cell in board.cells:
        assert one_loop(board.sides(cell))
        for side, way in zip(board.sides(cell), board.directions, strict=True):
            assert side == board.sides(cell + way)[board.directions.index(way.opposite)]
    uses = Counter(side for cell in board.cells for side in board.sides(cell))
    assert set(board.borders) == set(uses)
    assert len(board.links) == list(uses.values()).count(2)
    assert len({end for side in uses for end in side}) - len(board.borders) + len(board) == 1  # Euler
    assert all(board.connected(block) and len(set(block)) == 4 for block in board.blocks(2, 2))


@pytest.mark.parametrize(
    ("expression", "wanted"),
    [
        ("board.around((0, 0))", ((1, 0), (1, 1), (0, 1))),
        ("board.blocks(3, 2)", (((0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1)),)),
        ("board.blocks(10**9, 10**9)", ()),
        ("board.ray((-1, 0), east, within=board.find_all('a'))", ((0, 0),)),
        ("board.region((2, 1), board.find_all('a'))", ((2, 0), (2, 1))),
        ("board.region((1, 1), board.find_all('a'))", ()),
        ("board.connected(c for c in board.cells if board[c] == 'a')", False),
        ("board.sides((1, 0))[0]", ((1, 0), (2, 0))),
    ],
)
def test_on_a_small_board(expression, wanted):
    text = f"let:\n  board: square(['a.a', '..a'])\nqueries:\n  it:\n    value: {expression}\n"
    assert solver.loads(text).ask("it") == wanted


def test_a_file_keeps_its_own_use_of_these_names():
    text = "let:\n  connected: 1\n  one_loop(x): x + connected\nqueries:\n  it: {value: one_loop(2)}\n"
    assert solver.loads(text).ask("it") == 3


@pytest.mark.parametrize("rows", ["1.?\n#2a\n", " 1 .  ?\n\n#\t2 a", ("1.?", "#2a"), ((1, ".", "?"), ("#", "2", "a"))])
def test_clues_are_the_same_however_they_are_typed(rows):
    assert clue_rows(rows) == ((1, ".", "?"), ("#", 2, "a"))
    assert clue_rows(rows, text=True) == ("1.?", "#2a")
    assert square(clue_rows(rows)).numbers == square(clue_rows(rows, text=True)).numbers == {(0, 0): 1, (1, 1): 2}


def test_rooms_are_connected_and_a_label_may_be_used_again():
    rooms = square(clue_rows("a 12 a\na a 12")).rooms
    assert rooms == (((0, 0), (0, 1), (1, 1)), ((1, 0),), ((2, 0),), ((2, 1),))


def test_links_are_traced():
    board = square(width=3, height=2)
    assert board.traced([((0, 0), (1, 0)), ((1, 1), (1, 0)), ((1, 1), (2, 1))]) == ("╶┐.", ".└╴")


def test_spaced_clues_are_checked_cell_by_cell():
    rules = solver.loads(
        "needs: {grid: {type: rows, format: clues}}\nchecks: {cells: {of: grid, signs: \"[1, 12, '.']\"}}\n"
        "queries: {count: {value: len(clue_rows(grid))}}"
    )
    assert rules.given(grid="12 .\n1 .").ask("count") == 2
    with pytest.raises(solver.PuzzleError, match="<grid>:2:4: '11', in row 2 and column 2"):
        rules.given(grid="12 .\n12 11").ask("count")
