"""Hexagonal layouts, against recorded answers and against where the cells' centres lie."""

import cmath
import pickle
from itertools import pairwise, product

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import HexLayout, PuzzleError
from tests.support.authoring import as_json, error_of, recorded, value

RECORDED = recorded("hex.json")
SYSTEMS = ("odd_row", "even_row", "odd_column", "even_column")
each_system = pytest.mark.parametrize("system", SYSTEMS)
systems = st.sampled_from(SYSTEMS)
cells = st.tuples(st.integers(0, 7), st.integers(0, 6), st.just(0))


def centre(system, cell):
    """As a complex number, with neighbours 1 apart. The imaginary axis points south, so angles run clockwise."""
    along, line = cell[:2] if system.endswith("row") else cell[1::-1]
    parts = along + (line % 2 == system.startswith("odd")) / 2, line * 3**0.5 / 2
    return complex(*(parts if system.endswith("row") else parts[::-1]))


def apart(system, a, b):
    return abs(centre(system, a) - centre(system, b))


@each_system
def test_recorded_answers_for_each_cell(system):
    for r in RECORDED["systems"][system]["layouts"]:
        layout = HexLayout(r["max_coordinate"], system)
        assert [layout.x, layout.y, layout.z, layout.area] == [r["x"], r["y"], r["z"], r["area"]]
        assert as_json([layout.coordinates(), layout.ground_coordinates()]) == [r["cells"], r["ground_cells"]]
        for query, answers in r["answers"].items():
            if query == "to_offset_of_cube":
                found = [layout.to_offset_coordinate(layout.to_cube_coordinate(cell)) for cell in r["cells"]]
            else:
                found = [getattr(layout, query)(cell) for cell in r["cells"]]
            assert as_json(found) == answers, query


@each_system
def test_recorded_relations_and_conversions(system):
    records = RECORDED["systems"][system]
    r = records["relations"]
    layout = HexLayout(r["max_coordinate"], system)
    for query, pairs in r["true_index_pairs"].items():
        holds = getattr(layout, query)
        assert [[i, j] for (i, a), (j, b) in product(enumerate(r["cells"]), repeat=2) if holds(a, b)] == sorted(pairs)
    r = records["cube_to_offset"]
    assert as_json(list(map(layout.to_offset_coordinate, r["cubes"]))) == r["signed"]
    r = records["signed_offset_to_cube"]
    assert as_json(list(map(layout.to_cube_coordinate, r["offsets"]))) == r["cubes"]


def test_recorded_iteration():
    for r in RECORDED["iteration"]:
        assert as_json(getattr(HexLayout(r["max_coordinate"]), r["operation"])(r["start"], r["stop"])) == r["result"]


@each_system
def test_neighbours_are_the_cells_whose_centres_are_one_apart(system):
    layout = HexLayout((5, 4, 0), system)
    touching = networkx.Graph(
        (a, b) for a, b in product(layout.coordinates(), repeat=2) if apart(system, a, b) == pytest.approx(1)
    )
    assert networkx.utils.graphs_equal(layout.graph(), touching)
    for cell, steps in networkx.all_pairs_shortest_path_length(touching):
        assert layout.is_at_any_border(cell) == (touching.degree(cell) < 6)
        assert {other: layout.distance(cell, other) for other in steps} == steps
        assert sorted(layout.ring(cell, 2)) == sorted(other for other in steps if steps[other] == 2)
        assert [steps[other] for other in layout.spiral(cell, 3)] == sorted(n for n in steps.values() if n <= 3)
        for a, b in layout.adjacent_opposite_coordinates(cell):
            assert centre(system, a) + centre(system, b) == pytest.approx(2 * centre(system, cell))


@each_system
def test_a_ring_goes_round_counterclockwise(system):
    layout, middle = HexLayout((8, 8), system), (4, 4, 0)
    assert layout.ring(middle, 1) == layout.adjacent_coordinates(middle)
    spokes = [centre(system, cell) - centre(system, middle) for cell in layout.ring(middle, 3)]
    assert len(spokes) == 18
    assert all(cmath.phase(b / a) < 0 and abs(b - a) == pytest.approx(1) for a, b in pairwise(spokes))


@given(systems, cells, cells)
def test_a_line_keeps_to_the_nearest_cells(system, a, b):
    layout = HexLayout((7, 6), system)
    line = layout.line(a, b)
    assert (line[0], line[-1], len(line)) == (a, b, layout.distance(a, b) + 1)
    assert all(apart(system, *step) == pytest.approx(1) for step in pairwise(line))
    for n, cell in enumerate(line[1:], 1):
        point = centre(system, a) + (centre(system, b) - centre(system, a)) * n / (len(line) - 1)
        nearest = min(abs(centre(system, other) - point) for other in product(range(-1, 9), repeat=2))
        assert abs(centre(system, cell) - point) == pytest.approx(nearest, abs=1e-9)


@given(systems, cells, cells, st.integers(-7, 7))
def test_rotation_and_reflection_move_the_centres(system, cell, middle, turns):
    layout = HexLayout((7, 6), system)

    def spoke(end):
        return centre(system, end) - centre(system, middle)

    assert spoke(layout.rotate(cell, middle, turns)) == pytest.approx(spoke(cell) * cmath.rect(1, turns * cmath.pi / 3))
    for axis in "qsr":
        image = layout.reflect(cell, middle, axis)
        assert abs(spoke(image)) == pytest.approx(abs(spoke(cell)))
        assert layout.reflect(image, middle, axis) == cell
        assert layout.to_cube_coordinate(image)["qsr".index(axis)] == layout.to_cube_coordinate(cell)["qsr".index(axis)]
        assert layout.reflect(layout.rotate(cell, middle, 1), middle, axis) == layout.rotate(image, middle, -1)


@given(systems, st.integers(-99, 99), st.integers(-99, 99))
def test_conversions_round_trip(system, x, y):
    layout = HexLayout(system=system)
    q, s, r = layout.to_cube_coordinate((x, y))
    assert (q + s + r, layout.to_axial_coordinate((x, y))) == (0, (q, r))
    assert layout.to_offset_coordinate((q, s, r)) == layout.from_axial_coordinate((q, r)) == (x, y, 0)


def test_making_and_resizing():
    layout = HexLayout()
    assert (layout.coordinates(), layout.system, layout.orientation) == (((0, 0, 0),), "even_row", "pointy_top")
    assert HexLayout((1, 1), "odd_column").orientation == "flat_top"
    tall = layout.resize((1, 0, 3))
    assert (layout.max_coordinate, tall.area, len(tall.coordinates())) == ((0, 0, 0), 2, 8)
    assert (tall.above(tall.coord(1, 0, 2)), tall.above((1, 0, 3))) == ((1, 0, 3), (1, 0, 3))
    assert tall.coordinates((1, 0, 1), (0, 0, 1)) == ()
    assert {tall, pickle.loads(pickle.dumps(tall))} == {HexLayout((1, 0, 3))}
    with pytest.raises(AttributeError):
        tall.x = 5


def test_no_method_takes_a_bad_argument_quietly():
    layout = HexLayout((3, 3))
    methods = [name for name in dir(layout) if name[0] != "_" and callable(getattr(layout, name)) and name != "graph"]
    assert len(methods) > 50
    for name, bad in product(methods, ["ab", (1.5, 2), (1,), {}]):
        method = getattr(layout, name)
        assert error_of(method, *[bad] * (method.__code__.co_argcount - 1)).message


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: HexLayout((-1, 2)),
        lambda: HexLayout((1, 1), "axial"),
        lambda: HexLayout((1, 1), []),
        lambda: HexLayout((1, 1)).east((2, 0)),
        lambda: HexLayout((1, 1)).coordinates((0, 5)),
        lambda: HexLayout((1, 1, 1)).ground_coordinates((0, 0, 1)),
        lambda: HexLayout().to_offset_coordinate((1, 1, 1)),
        lambda: HexLayout().ring((0, 0), -1),
        lambda: HexLayout().reflect((0, 0), (0, 0), []),
    ],
)
def test_bad_arguments(mistake):
    assert isinstance(error_of(mistake), ValueError)


@each_system
def test_boards_share_the_geometry(system):
    above = f"let:\n  b: hexagonal(layout='{system}', width=4, height=3)"
    assert value("b.layout", above) == value(f"hex_layout((3, 2, 0), '{system}')") == HexLayout((3, 2), system)
    assert value("all(set(b.neighbors(c)) == {n[:2] for n in b.layout.adjacent_coordinates(c)} for c in b)", above)


@pytest.mark.parametrize(
    ("stop", "count"), [((3, 0, 0), 3), ((3, 1, 0), 6), ((0, 2, 0), 6), ((3, 2), 6), ((3, 1, 1), 12), ((0, 0, 2), 12)]
)
def test_a_stop_may_be_one_past_the_end(stop, count):
    layout = HexLayout((2, 1, 1))
    assert layout.coordinates(stop=stop) == layout.coordinates()[:count]
    assert layout.ground_coordinates((1, 0), (0, 2)) == layout.coordinates()[1:6]


@pytest.mark.parametrize("stop", [(4, 0), (0, 3), (0, 0, 3), (-1, 0)])
def test_a_stop_further_out_is_an_error(stop):
    with pytest.raises(PuzzleError, match="outside the layout"):
        HexLayout((2, 1, 1)).coordinates(stop=stop)
