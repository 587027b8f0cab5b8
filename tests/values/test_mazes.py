"""Thin-walled mazes: random ones are written in each style by this file, and read back."""

import random
from contextlib import suppress

import pytest

import solver
from solver.values.mazes import maze, maze_walls
from solver.views.text.answers import show_answer
from tests.formats.test_formats_fuzz import damaged
from tests.support.paths import ROOT

JUNCTIONS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by the walls that meet there: 1 north, 2 east, 4 south, 8 west


class Maze:
    """A wall is the cell that has it to its north, or to its west."""

    def __init__(self, chance):
        self.width, self.height = w, h = chance.randint(2, 5), chance.randint(2, 4)
        self.north = {(x, y) for x in range(w) for y in range(h + 1) if y in (0, h) or chance.random() < 0.4}
        self.west = {(x, y) for x in range(w + 1) for y in range(h) if x in (0, w) or chance.random() < 0.4}
        self.north.add((0, 1))  # with no inner wall, nothing would tell the size of a cell
        self.west.add((1, 0))
        self.west -= {(w, h - 1)} if chance.random() < 0.5 else set()  # a way out

    def walls(self):
        def sides(x, y):
            has = (x, y) in self.north, (x + 1, y) in self.west, (x, y + 1) in self.north, (x, y) in self.west
            return tuple(side for side, on in zip(("north", "east", "south", "west"), has, strict=True) if on)

        return {(x, y): sides(x, y) for y in range(self.height) for x in range(self.width)}

    def junction(self, x, y):
        meeting = (x, y - 1) in self.west, (x, y) in self.north, (x, y) in self.west, (x - 1, y) in self.north
        return JUNCTIONS[sum(on << bit for bit, on in enumerate(meeting))]

    def with_corners(self, corner, wide, tall):
        across, down = "-|" if corner else "─│"
        for y in range(self.height + 1):
            xs = range(self.width + 1)
            yield "".join((corner or self.junction(x, y)) + f" {across}"[(x, y) in self.north] * wide for x in xs)
            for line in range(tall * (y < self.height)):
                sign = {(1, 1): "S"} if line == 0 else {}
                yield "".join(f" {down}"[(x, y) in self.west] + sign.get((x, y), "").center(wide) for x in xs)

    def with_underscores(self, wide):
        for y in range(-1, self.height):
            xs = range(self.width + 1)
            yield "".join(" |"[(x, y) in self.west] + " _"[(x, y + 1) in self.north] * wide for x in xs)


@pytest.mark.parametrize(
    ("corner", "wide", "tall"), [("+", 1, 1), ("+", 2, 1), ("+", 5, 2), ("o", 3, 1), ("", 3, 1), ("", 1, 1), ("", 1, 0)]
)
def test_mazes_with_corners_come_back(corner, wide, tall):
    chance = random.Random(1)
    for _ in range(30):
        made, margin = Maze(chance), " " * chance.randint(0, 2)
        text = "\n".join(margin + line for line in made.with_corners(corner, wide, tall))
        assert maze_walls(text) == made.walls(), text
        assert maze(text).find_all("S") == ((1, 1),) * bool(tall)
        assert len(maze(text).find_all(".")) == made.width * made.height - bool(tall)


@pytest.mark.parametrize("wide", [1, 2, 3])
def test_mazes_with_underscores_come_back(wide):
    chance = random.Random(2)
    for _ in range(30):
        made = Maze(chance)
        assert maze_walls("\n".join(made.with_underscores(wide))) == made.walls()


def test_a_sign_among_underscores_has_a_wall_below_only_if_that_shows_or_is_the_outer_wall():
    narrow, wide = ("_____", "|S| |", "|_ G|"), (" __ __", "|S_|  |", "|__ _G|")
    assert [maze(rows).find("G") for rows in (narrow, wide)] == [(1, 1), (1, 1)]
    assert ["south" in maze_walls(rows)[c] for rows in (narrow, wide) for c in ((0, 0), (1, 1))] == [0, 1, 1, 1]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (("###", "#.#", "###"), "starts with its top wall"),
        (("+--+--+", "|   | |", "+--+--+"), "line 2 and column 5 of the maze, '|' is inside a cell"),
        (("┌───┬───┐", "│    │  │", "└───┴───┘"), "line 2 and column 6 of the maze, '│' is out of line"),
        (("+--+--+", "|     |", "+- +--+"), "line 3 and column 2 of the maze, '- ' is neither"),
        (("+--+--+", "|  S  |", "+--+--+"), "line 2 and column 4 of the maze, 'S' is neither"),
        (("+---+---+", "|S G|   |", "+---+---+"), "one cell holds 'S G'"),
        (("+--+--+", "|     |", "+--+--+", "|     |"), "missing or extra"),
        (("+--+--+", "|\t|", "+--+--+"), "a tab"),
        (("+-------+", "|       |", "+-------+"), "not clear"),
    ],
)
def test_a_faulty_drawing_is_refused(rows, words):
    with pytest.raises(solver.PuzzleError) as raised:
        maze(rows)
    assert words in raised.value.message


def test_damaged_drawings_raise_only_our_errors():
    chance, read = random.Random(3), 0
    for _ in range(600):
        made = Maze(chance)
        lines = chance.choice([made.with_corners("+", 2, 1), made.with_corners("", 3, 1), made.with_underscores(1)])
        with suppress(solver.PuzzleError):
            read += bool(maze(damaged(chance, "\n".join(lines))).cells)
    assert 0 < read < 600


def test_walls_hold_in_compiled_rules_and_are_printed_as_they_can_be_read():
    puzzle = solver.load(ROOT / "puzzles/classics/minotaur.yaml")
    route = puzzle.ask("route", engine="native")
    assert route.moves == puzzle.ask("route", engine="networkx").moves
    printed = show_answer("route", route).split("at the start:\n")[1].split("\n  at the end")[0]
    assert maze_walls(printed) == puzzle._instance.scope["walls"]


def test_a_file_keeps_its_own_use_of_these_names():
    assert (
        solver.loads("given: {maze: 1}\nlet: {maze_walls: maze + 1}\nqueries: {q: {value: maze_walls}}").ask("q") == 2
    )
