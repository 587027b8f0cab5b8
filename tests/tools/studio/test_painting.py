"""Painted cells become the file's value, and nothing else in the file changes."""

import codecs
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.language.documents import built_in_names
from solver.queries import instance
from solver.tools.studio import sheets
from solver.tools.studio.fields import fields_of
from solver.tools.studio.rewriting import with_replay
from solver.tools.studio.task_context import FileVersion
from solver.writing.starters import starter
from tests.support.paths import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::solver.base.errors.PuzzleWarning")

SQUARES = "let:\n  board: square(map, fill=' ')\n"
TABLE = "let:\n  board: square(table(map))\n"
# For each way of writing a board: the rules, the value, and some signs.
SPELLINGS = {
    "block": (SQUARES, "|  # the map\n    S.#\n    ..G\n", ".#S"),
    "stripped block": (SQUARES, "|-\n      S.#\n      ..G\n", ".#S"),
    "indented block": (SQUARES, "|2\n     ##\n    ###\n", ".#"),
    "block with blank lines": (SQUARES, "|+\n\n    S.#\n    ..G\n\n", ".#"),
    "quoted": (SQUARES, '"S.#\\n..G"\n', ".#\"'"),
    "texts": (SQUARES, "['S.#', '..G']  # the map\n", ".#' "),
    "block list": (SQUARES, "\n  - 'S.#'\n  - '..G'\n", ".# "),
    "digits": (SQUARES, "['123', '456']\n", "0129"),
    "lists": (SQUARES, "[[1, 2, x], [10, 0, y]]\n", ["0", "12", "x"]),
    "words": (TABLE, "|\n    1  2  .\n    10 .  3\n", [".", "7", "12"]),
    "spaced hexagons": ("rules: hex-route\n", "|\n    S . f\n    . . G\n", ".fh"),
    "odd rows": ("rules: hex-route\n", "|\n    S . f\n     . . G\n", ".fh"),
    "even rows": ("rules: hex-route\n", "|2\n     S . f\n    . . G\n", ".fh"),
    "odd columns": ("rules: hex-route\n", "|\n    S   f\n      .\n    .   G\n      h\n", ".fh"),
    "even columns": ("rules: hex-route\n", "|2\n      .\n    S   f\n      h\n    .   G\n", ".fh"),
}
BEFORE, AFTER = (
    "# né à Paris\ntitle: 'A'   # spaces\n{}given:\n  other: [1,  2]\n  map: ",
    "# the end\nqueries: {q: {value: other}}\n",
)


def opened(text, name="p.yaml"):
    return FileVersion(name, Path(name), text if isinstance(text, bytes) else text.encode())


def painted(file, name, content):
    return sheets.painted(file, {name: content})


def content_of(file, name):
    return fields_of(file.puzzle())[name].content


def board_in(file):
    """As the rules see it, which owes nothing to the studio's reading."""
    board = file.puzzle().scope["board"]
    return board.grid.lattice.name, [[str(board[cell]) for cell in row] for row in board.rows]


@pytest.mark.parametrize("spelling", SPELLINGS)
@settings(max_examples=12)
@given(st.data(), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
@pytest.mark.slow
def test_the_rules_get_the_painted_board_and_other_bytes_stay(spelling, data, line_end, encoding):
    rules, value, signs = SPELLINGS[spelling]
    before, after = (each.replace("\n", line_end) for each in (BEFORE.format(rules), AFTER))
    file = opened((before + value.replace("\n", line_end) + after).encode(encoding))
    lattice, cells = board_in(file)
    assert content_of(file, "map") == cells
    assert painted(file, "map", cells).content == file.content

    width, height = data.draw(
        st.sampled_from([(3, 2), (3, 2), (4, 3), (3, 3), (5, 2), (2 + ("columns" in spelling), 4)])
    )
    row = st.lists(st.sampled_from(signs), min_size=width, max_size=width)
    cells = data.draw(st.lists(row, min_size=height, max_size=height))
    new = painted(file, "map", cells)
    assert board_in(new) == (lattice, cells)
    text = new.content.decode(encoding)
    assert text.encode(encoding) == new.content
    assert text.startswith(before) and text.endswith(after)
    assert text.count("# the map") == value.count("# the map")
    assert "\n" not in text.replace(line_end, "")


@pytest.mark.slow
def test_one_cell_of_each_gallery_board_is_one_small_change(monkeypatch):
    monkeypatch.chdir(ROOT)
    paintable = set()
    for path in sorted(Path("puzzles").glob("*/*.yaml")):
        file = opened(path.read_bytes(), str(path))
        puzzle = file.puzzle()
        fields = fields_of(puzzle) if puzzle.role == "puzzle" else {}
        paintable |= {path.stem} if fields else set()
        for name, palette in sheets.palettes_of(puzzle, fields).items():
            if not (board := fields[name].board) or fields[name].is_foreign or name not in puzzle.rulebook.given:
                continue
            assert board.written(board.cells) == board.value, path
            signs = [each["sign"] for each in palette["signs"]] + palette["more"]
            assert {sign for row in board.cells for sign in row} <= set(signs), path
            cells = [list(row) for row in board.cells]
            cells[0][-1] = next(sign for sign in [*signs, "x"] if sign not in (cells[0][-1], " "))
            new = painted(file, name, cells)
            lines = zip(file.content.splitlines(), new.content.splitlines(), strict=True)
            assert sum(old != line for old, line in lines) == 1, path
    assert paintable >= {"courtyard", "ford", "bee", "sokoban-storeroom", "sudoku-inkala", "hidato", "minotaur"}
    assert "nonogram" in paintable


@pytest.mark.slow
def test_each_starter_with_a_grid_can_be_painted_and_cleared():
    without = set()
    for rules in (name for name in built_in_names() if "/" not in name):
        file = opened(starter(instance.load(rules).rulebook, rules)[0])
        fields = fields_of(file.puzzle())
        without |= set() if fields else {rules}
        for name, field in fields.items():
            if field.board and field.content and field.edit != "rooms":
                cleared = [[field.empty] * len(row) for row in field.content]
                assert content_of(painted(file, name, cleared), name) == cleared, rules
    assert without == {"dice", "scrabble", "scrabble-check", "word-ladder", "word-pattern"}


@pytest.mark.parametrize(
    "clues, wanted",
    [
        ("|\n    1 . | . .\n    . . | 2 .\n    ----+----\n    . 3 | . .\n    . . | . 4\n", "1 4 | . ."),
        ("'1.....2..3.....4'\n", "14....2..3.....4"),
    ],
)
def test_a_sudoku_keeps_its_bars_or_its_one_line(clues, wanted):
    file = opened(f"rules: sudoku\ngiven:\n  clues: {clues}")
    cells = content_of(file, "clues")
    cells[0][1] = "4"
    assert painted(file, "clues", cells).content.decode() == file.content.decode().replace(
        wanted.replace("4", ".", 1), wanted
    )


def test_a_first_row_that_comes_to_start_with_a_space_stays_a_block():
    file = opened("rules: sokoban\ngiven:\n  map: |  # here\n    ####\n    #@*#\n    ###")
    cells = content_of(file, "map")
    cells[0][0] = " "
    assert (
        painted(file, "map", cells).content == b"rules: sokoban\ngiven:\n  map: |2  # here\n     ###\n    #@*#\n    ###"
    )


def test_a_comment_on_a_row_is_kept_when_the_row_goes():
    file = opened("rules: rolling-die\ngiven:\n  map:\n    - 'S.'  # top\n    - '.G'  # middle\n    - '##'  # bottom\n")
    new = painted(file, "map", [["S", "."], ["#", "G"]])
    assert board_in(new)[1] == [["S", "."], ["#", "G"]]
    assert all(comment in new.content for comment in (b"'S.'  # top", b"# middle", b"# bottom"))


@pytest.mark.parametrize(
    "value, cells, words",
    [
        ("&m ['S.G']\n  copy: *m\nlet: {b: copy}", [["S", "#", "G"]], "without changing something else"),
        ("|\n    S.\n    .G", [["S", "."], ["G"]], "rectangle"),
        ("|\n    S.\n    .G", [["."] * 101], "rectangle"),
        ("|\n    S.\n    .G", [["S", "\n"]], "cannot be written in a cell"),
        ("|\n    S.\n    .G", [["S", "ab"]], "cannot be written in a cell"),
    ],
)
def test_what_cannot_be_written_is_refused(value, cells, words):
    with pytest.raises(solver.PuzzleError, match=words):
        painted(opened(f"rules: rolling-die\ngiven:\n  map: {value}\n"), "map", cells)


def test_the_signs_come_from_the_legend_the_checks_and_the_rules():
    def names(text):
        puzzle = opened(text).puzzle()
        return {each["sign"]: each["name"] for each in sheets.palettes_of(puzzle, fields_of(puzzle))["map"]["signs"]}

    found = names("rules: hex-route\ngiven: {map: [S.G]}\nshow: {legend: {f: forest, at: walker}}")
    assert set(found) == set("S.Gfh#~") and found["f"] == "forest"
    own = "given: {map: [S., ..]}\nlet: {board: square(map)}\nqueries:\n  q: {value: board.find_all('x')}"
    assert set(names(own)) == set("S.x")


LABELS = ["it's", "1", "E", 'a "b"', "x: #y", "\\"]
MOVES = "given:\n  names: " + repr(LABELS).replace("'\\\\'", "'\\'")
MOVES += "\nstate: {n: 0}\nmoves:\n  go:\n    for: name in names\n    then: {n: n + 1}\n    label: name\n"


@pytest.mark.parametrize(
    "queries",
    [
        "",
        "queries:\n",
        "queries: {}  # none\n",
        "queries: {one: {value: 1}}\n",
        "queries:\n    one:\n        value: [n for n in range(3)]  # one\n# last\ngoal: n == 6",
    ],
)
def test_a_route_is_added_as_a_query_that_replays_it(queries):
    file = opened(codecs.BOM_UTF8 + (MOVES + queries).replace("\n", "\r\n").encode())
    new = with_replay(file, "played", LABELS)
    answer = new.puzzle().ask("played")
    assert answer.legal and list(answer.moves) == LABELS
    remaining = iter(new.content)
    assert all(byte in remaining for byte in file.content.replace(b" {}", b""))
    assert b"\n" not in new.content.replace(b"\r\n", b"")
