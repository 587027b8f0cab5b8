"""Dice, against recorded answers and against rotation matrices."""

import pickle
from collections import Counter
from itertools import permutations, product

import networkx
import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver import ArrowDie, Die, Direction, PuzzleError
from tests.support.authoring import as_json, error_of, recorded, value

RECORDED = recorded("dice.json")
AXES = {
    "top": (0, 0, 1),
    "bottom": (0, 0, -1),
    "north": (0, 1, 0),
    "south": (0, -1, 0),
    "east": (1, 0, 0),
    "west": (-1, 0, 0),
}
NAMES = {axis: name for name, axis in AXES.items()}
MATRICES = {
    "N": numpy.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]]),
    "E": numpy.array([[0, 0, 1], [0, 1, 0], [-1, 0, 0]]),
    "R": numpy.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]),
}
MATRICES |= {back: MATRICES[forth].T for forth, back in ("NS", "EW", "RL")}
FAULTS = {
    "empty": "empty",
    "ragged": "ragged",
    "cell_count": "six cells",
    "inconsistent": "inconsistently",
    "disconnected": "disconnected",
    "overlap": "overlaps",
    "bad_character": "bad character",
}
LETTERS = Die(*"abcdef")
FLAT = [[arrow for arrow in AXES if not numpy.dot(AXES[arrow], AXES[face])] for face in AXES]
sequences = st.text("NSEWRL", max_size=12)
arrow_dice = st.tuples(*map(st.sampled_from, FLAT)).map(lambda arrows: ArrowDie(*arrows))


def moved(name, commands):
    axis = AXES[name]
    for letter in commands:
        axis = MATRICES[letter] @ axis
    return NAMES[tuple(axis)]


def test_recorded_directions():
    moves = {"north": "N", "south": "S", "east": "E", "west": "W", "clockwise": "R", "counterclockwise": "L"}
    for name, answers in RECORDED["directions"].items():
        turned = {f"rotate_direction_{move}": Direction(name).rotated(letter) for move, letter in moves.items()}
        assert {"opposite": Direction(name).opposite, **turned} == answers


def test_recorded_rolls_by_letter_and_by_method():
    for r in RECORDED["roll_sequences"]:
        die = start = Die(*r["start"])
        for letter in r["commands"]:
            die = getattr(die, RECORDED["meta"]["commands"][letter])()
        assert list(die.faces) == list(start.run(r["commands"]).faces) == r["faces"]
    for r in RECORDED["arrow_sequences"]:
        assert list(ArrowDie(*r["start"]).run(r["commands"]).arrows) == r["arrows"]


def test_recorded_orientations():
    for r in RECORDED["orientations"]:
        assert [list(pose.faces) for pose in Die(*r["start"]).orientations()] == r["orientations"]
    for r in RECORDED["arrow_orientations"]:
        assert [list(pose.arrows) for pose in ArrowDie(*r["start"]).orientations()] == r["orientations"]
    for r in RECORDED["orientation_lookup"]:
        found = Die(*r["start"]).orientation(r["top"], r["south"])
        assert (found and list(found.faces)) == r["faces"]


def test_recorded_comparisons():
    for r in RECORDED["equivalence"]:
        a, b = Die(*r["a"]), Die(*r["b"])
        assert (a == b, a != b, a.equivalent(b)) == (r["equal"], not r["equal"], r["equivalent"])
        assert (a.canonical() == b.canonical()) == r["equivalent"]
    pairs = [(r, ArrowDie(*r["a"]), ArrowDie(*r["b"])) for r in RECORDED["arrow_pairs"]]
    pairs += [(r, ArrowDie.from_net(r["grid_a"]), ArrowDie.from_net(r["grid_b"])) for r in RECORDED["net_pairs"]]
    for r, a, b in pairs:
        assert (a == b, a.difference(b), a.distance(b)) == (r["equal"], r["difference"], r["distance"])


def test_recorded_nets_fold_or_name_their_fault():
    for r in RECORDED["cube_nets"] + RECORDED["hexominoes"] + RECORDED["net_edge_cases"]:
        if r["verdict"] == "accepted":
            assert list(ArrowDie.from_net(r["grid"], r.get("empty", ".")).arrows) == r["arrows"]
        else:
            assert FAULTS[r["verdict"]] in str(error_of(ArrowDie.from_net, r["grid"], r.get("empty", "."))), r


def test_recorded_census_of_arrow_dice():
    dice = [ArrowDie(*arrows) for arrows in product(*FLAT)]
    classes = list({die.canonical() for die in dice})
    distances = Counter(str(a.distance(b)) for n, a in enumerate(classes) for b in classes[:n])
    assert list(RECORDED["arrow_census"].values()) == [len(dice), len(classes), distances]


def test_an_arrow_must_lie_flat():
    for r in RECORDED["unchecked_non_tangent_arrows"]:
        assert "lie flat" in str(error_of(ArrowDie, *r["start"]))


@given(sequences, arrow_dice)
def test_commands_are_rotations_of_space(commands, arrow_die):
    for face in AXES:
        assert LETTERS.run(commands)[moved(face, commands)] == LETTERS[face]
        assert arrow_die.run(commands).arrow(moved(face, commands)) == moved(arrow_die.arrow(face), commands)
        assert Direction(face).rotated(commands) == moved(face, commands)


def test_the_orientations_are_the_rotation_group():
    rotations = set()
    for rows, signs in product(permutations(numpy.eye(3, dtype=int)), product((1, -1), repeat=3)):
        if numpy.linalg.det(matrix := numpy.array(rows) * signs) > 0:
            rotations.add(Die(*(LETTERS[NAMES[tuple(matrix @ axis)]] for axis in AXES.values())))
    assert len(rotations) == 24
    assert set(LETTERS.orientations()) == rotations
    assert sum(LETTERS.equivalent(Die(*faces)) for faces in permutations("abcdef")) == 24


def test_the_graph_of_orientations():
    graph = Die.graph()
    assert (len(graph), graph.number_of_edges(), networkx.diameter(graph)) == (24, 96, 4)
    assert networkx.is_bipartite(graph)  # a roll is an odd permutation of the long diagonals
    assert all(a.run(label) == b for a, b, label in graph.edges(data="label"))
    assert len(Die(1, 0, 0, 0, 0, 0).graph()) == 6


def placed_hexominoes():
    shapes = {frozenset([(0, 0)])}
    for _ in range(5):
        sides = ((0, 1), (1, 0), (0, -1), (-1, 0))
        grown = [s | {new} for s in shapes for x, y in s for i, j in sides if (new := (x + i, y + j)) not in s]
        shapes = set(map(in_the_corner, grown))
    return shapes


def in_the_corner(cells):
    left, top = map(min, zip(*cells, strict=True))
    return frozenset((x - left, y - top) for x, y in cells)


def stamped_by_rolling(shape):
    """The face that touches each cell when a cube rolls under the paper, or None if a face is missed."""
    first = min(shape, key=lambda cell: cell[::-1])
    ways = {first: ""}
    for _ in range(5):
        for (x, y), way in list(ways.items()):
            for cell, letter in {(x, y - 1): "S", (x, y + 1): "N", (x + 1, y): "W", (x - 1, y): "E"}.items():
                if cell in shape:
                    ways.setdefault(cell, way + letter)
    faces = {cell: next(face for face in AXES if moved(face, way) == "top") for cell, way in ways.items()}
    return faces if len(set(faces.values())) == 6 else None


def test_exactly_eleven_shapes_fold_in_any_placement():
    shapes, nets = placed_hexominoes(), set()
    assert len(shapes) == 216
    for shape in shapes:
        rows = [[(x, y) if (x, y) in shape else "." for x in range(-1, 7)] for y in range(-1, 7)]
        if faces := stamped_by_rolling(shape):
            assert Die.from_net(rows) == Die(**{face: cell for cell, face in faces.items()})
            images = [[(i * x, j * y)[::k] for x, y in shape] for i, j, k in product((1, -1), repeat=3)]
            nets.add(frozenset(map(in_the_corner, images)))
        else:
            assert error_of(Die.from_net, rows).message.startswith(("the net overlaps", "the net folds incons"))
    assert len(nets) == 11


def test_faces_by_name_and_replacement():
    assert [getattr(LETTERS, face) for face in AXES] == [LETTERS[face] for face in AXES] == list("abcdef")
    assert LETTERS.replace(bottom=0, east=1).faces == ("a", 0, "c", "d", 1, "f")
    assert LETTERS.roll("north") == LETTERS.roll(Direction.NORTH) == LETTERS.roll("n") == LETTERS.run("N")
    assert LETTERS.run(" n, e\nr ") == LETTERS.run("NER")
    assert (str(Direction("NE")), Direction.TOP.opposite) == ("north_east", "bottom")


def test_labels_may_be_any_hashable_things():
    mixed = Die(None, 1.5, (1, 2), "a", frozenset([3]), 7)
    assert {pose.canonical() for pose in mixed.orientations()} == {mixed.canonical()}


def test_dice_are_immutable_and_can_be_pickled():
    with pytest.raises(AttributeError):
        LETTERS.top = 1
    arrows = ArrowDie.from_net([".^.", "<v>", ".>.", ".<."])
    assert pickle.loads(pickle.dumps([LETTERS, arrows])) == [LETTERS, arrows]


def test_a_net_may_have_spaces_for_no_square():
    assert Die.from_net(" a \nbcd\n e \n f \n", empty=" ") == Die.from_net([".a.", "bcd", ".e.", ".f."])


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Die([], 2, 3, 4, 5, 6),
        lambda: Die.from_net(None),
        lambda: Die.from_net([1.5]),
        lambda: Die.from_net(["ab", "c"]),
        lambda: ArrowDie.from_net([[".", [], "."], ["^", "^", "^"], [".", "^", "."], [".", "^", "."]]),
        lambda: ArrowDie(1, 2, 3, 4, 5, 6),
        lambda: LETTERS.roll("top"),
        lambda: LETTERS.roll(Direction.NORTH_EAST),
        lambda: LETTERS.roll([]),
        lambda: LETTERS.run("NX"),
        lambda: LETTERS.run(None),
        lambda: LETTERS["front"],
        lambda: LETTERS[0],
        lambda: LETTERS.replace(front=1),
        lambda: LETTERS.replace(top=[]),
        lambda: LETTERS.equivalent("abcdef"),
        lambda: ArrowDie.from_net([".^.", "^^^", ".^.", ".^."]).distance(LETTERS),
        lambda: Direction("up"),
        lambda: Direction.NORTH_EAST.rotated("N"),
    ],
)
def test_bad_arguments(mistake):
    assert isinstance(error_of(mistake), ValueError)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("die().faces", [1, 6, 5, 2, 3, 4]),
        ("die(1, 2, 3, west=6, south=4, east=5).faces", [1, 2, 3, 4, 5, 6]),
        ("[die().roll(north).top, die().roll_north().north, die()[south], die()['top']]", [2, 1, 2, 1]),
        ("[die().rotate_clockwise().east, die().rotate_counterclockwise().east]", [5, 2]),
        ("[len({d.canonical() for d in die().orientations()}), die().orientation(1, 6)]", [1, None]),
        ("fold(['.a', 'bcd', '.e', '.f']).faces", list("aefcdb")),
        ("fold([[0, 1], [2, 3, 4], [0, 5], [0, 6]], empty=0).top", 1),
        ("[folds(['##', '.###', '...#']), folds(['######']), folds(['#.#']), folds([''])]", [True] + [False] * 3),
        ("arrow_die(['.^', '<v>', '.>', '.<']).arrow('top').short", "N"),
        ("[north.rotated('R'), east.rotated(east), north_east.opposite]", ["east", "bottom", "south_west"]),
    ],
)
def test_in_expressions(expression, expected):
    assert as_json(value(expression)) == expected


def test_the_dice_rulebook():
    rules = solver.load("dice")
    assert rules.ask("top") == 1
    assert rules.given(faces=list("abcdef"), commands="n, e").ask("final") == Die(*"feabdc")
    assert rules.given(net=".a\nbcd\n.e\n.f\n", commands="N").ask("top") == "c"


def test_dice_from_a_sequence_or_from_each_other():
    assert Die([1, 6, 5, 2, 3, None]) == Die(1, 6, 5, 2, 3, None)
    assert Die(range(6)).faces == (0, 1, 2, 3, 4, 5)
    assert Die((1, 2), 6, 5, 2, 3, 4).top == (1, 2)
    arrows = ["north", "east", "top", "west", "south", "bottom"]
    assert ArrowDie(arrows) == ArrowDie(Die(arrows)) == Die(arrows).as_arrows() == ArrowDie(*arrows)


@pytest.mark.parametrize("kind", [Die, ArrowDie])
@pytest.mark.parametrize("arguments", [([1] * 5,), (range(10**12),), (set(range(6)),), (1,), ([1] * 6, 2), (1, 2, 3)])
def test_a_die_needs_six_faces_in_order(kind, arguments):
    with pytest.raises(PuzzleError, match="takes six faces"):
        kind(*arguments)
