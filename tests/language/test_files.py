"""Files as people write and save them."""

import codecs
import os
from pathlib import Path

import pytest

import solver
from solver.base import files
from solver.queries.expectations import differences
from tests.support.authoring import DATA, error_of, value, with_value

MAZE = "title: Café\nrules: rolling-die\ngiven:\n  map: |\n    S..#..\n    .#....\n    ...#.#\n    #....G\n"
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 5).encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip().encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "blank lines": lambda text: f"\n\n{text}\n  \n\n".encode(),
    "all indented": lambda text: "".join(f"  {line}\n" for line in text.splitlines()).encode(),
    "markers": lambda text: f"%YAML 1.2\n---\n{text}...\n".encode(),
}


@pytest.mark.parametrize("path", sorted([*DATA.glob("inputs/ok/*"), *DATA.glob("examples/*")]), ids=lambda p: p.stem)
@pytest.mark.filterwarnings("error::solver.PuzzleWarning")
@pytest.mark.slow
def test_ordinary_files_meet_their_expectations(path):
    puzzle = solver.load(path)
    assert puzzle.queries
    for name, expectation in puzzle._instance.expectations.items():
        assert not list(differences(puzzle.ask(name, engine="networkx"), expectation.value))


@pytest.mark.parametrize("way", SAVED)
def test_ways_of_saving(write, way):
    puzzle = solver.load(write(SAVED[way](MAZE)))
    assert (puzzle.title, puzzle.ask("route", engine="networkx").cost) == ("Café", 12)


def given(spelling, declared="any", expression="x"):
    return value(expression, f"needs:\n  x: {declared}\ngiven:\n  x: {spelling}")


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        *[("true", True), ("false", False), ("null", None), ("0", 0), ("-12", -12), ("'12'", "12")],
        *[(text, text) for text in ("NO", "on", "True", "~", "010", "-0", "+5", "1.5", "1_000", "0x1F", "1e3")],
        *[(text, text) for text in ("12:30", "2024-01-02", "1+1", "len(x)")],
        ("[1, a, [], {2: null}]", (1, "a", (), {2: None})),
        ("9" * 5000, 10**5000 - 1),
    ],
    ids=lambda each: each[:12] if isinstance(each, str) else "",
)
@pytest.mark.filterwarnings("ignore::solver.PuzzleWarning")
def test_data_is_typed_by_its_spelling(spelling, expected):
    found = given(spelling)
    assert found == expected
    assert isinstance(found, type(expected))


@pytest.mark.parametrize("spelling", ["12", "010", "true", "null"])
def test_text_keeps_its_spelling(spelling):
    assert given(spelling, "text") == spelling


@pytest.mark.parametrize("declared", ["int", "bool", "text", "rows", "path", "list", "map", "any"])
def test_a_default_of_null_makes_any_type_optional(declared):
    assert value("x", f"needs:\n  x: {{type: {declared}, default: null}}") is None


@pytest.mark.parametrize(
    ("declared", "spelling"),
    [
        ("int", "'1'"),
        ("int", "true"),
        ("bool", "yes"),
        ("text", "[a]"),
        ("rows", "{a: 1}"),
        ("list", "a"),
        ("map", "[]"),
    ],
)
def test_data_of_the_wrong_type(declared, spelling):
    error = error_of(given, spelling, declared)
    assert (f"must be {declared}" in error.message, error.place.line) == (True, 4)


@pytest.mark.parametrize("declared", ["any", "rows"])
@pytest.mark.parametrize(
    ("spelling", "rows"),
    [
        ("|\n\n    a b  \n     c.\n\n", ["a b", " c."]),
        ("|2\n     a\n    bc", [" a", "bc"]),
        ("|-\n    #a#\n    ###\n  # a comment", ["#a#", "###"]),
        ("[' a ', '#  ']", [" a ", "#  "]),
        ("\n    - 010\n    - 100\n    - -10", ["010", "100", "-10"]),
        ("[true, NONE]", ["true", "NONE"]),
        ("101", ["101"]),
    ],
)
def test_rows(declared, spelling, rows):
    assert list(given(spelling, declared, "[''.join(b[c] for c in r) for b in [square(x)] for r in b.rows]")) == rows


@pytest.mark.parametrize(
    ("spelling", "board", "line"),
    [
        ("\n    - ...\n    - #.#", "x", 6),
        ("\n    - ...\n    #.#\n    - ...", "x", 6),
        ("\n    - . #\n    - . .", "x", 5),
        ("\n    #.#\n    ...", "x", 5),
        ("\n    101\n    #.#", "x", 6),
        ("|\n     ..\n    #..", "x", 6),
        (">\n    ...\n    ...", "x", 4),
        ("\n    ...\n    ...", "x", 5),
        ("'...\n    ...'", "x", 4),
        ("#..#", "x", 4),
        ("[\n    ...,\n    #.#,\n    ...]", "x", 6),
        ("[..., #.#,\n    ...]", "x", 4),
        ("\n    - |\n       ..\n      #..", "x[0]", 7),
        ("\n    - - ...\n      #.#\n      - ...", "x[0]", 6),
        ("\n    one: &one |\n       ..\n      #..\n    two: *one", "x['two']", 7),
    ],
)
def test_rows_that_yaml_would_swallow(spelling, board, line):
    error = error_of(given, spelling, "any", f"square({board})")
    assert (error.place.line, bool(error.mend)) == (line, True)


def test_comments_among_other_data_are_only_comments():
    assert given("\n    - 1\n    # two\n    - 3", "list") == (1, 3)
    assert given("\n    - |\n      ab\n    # the second\n    - |\n      c", "list", "len(square(x[0]))") == 2


def test_anchors_and_merges():
    above = "given:\n  a: &a {x: 1, y: 2}\n  b: &b {y: 3, z: 4}\n  c: {<<: [*a, *b], x: 5}"
    assert value("[c, a != b]", above) == ({"x": 5, "y": 2, "z": 4}, True)


def test_a_path_starts_from_the_file_that_gives_it(write):
    write("needs:\n  own: {type: path, default: a.txt}\n  yours: path\n" + with_value("own, yours"), "lib/book.yaml")
    path = write("rules: ..\\lib\\book.yaml\ngiven:\n  yours: words\\b.txt\n", "mine/puzzle.yaml")
    root = path.parent.parent
    assert list(map(Path, solver.load(path).ask("q"))) == [root / "lib/a.txt", root / "mine/words/b.txt"]


def test_a_missing_file_suggests_its_neighbour(write):
    assert "did you mean `maze.yaml`" in str(error_of(solver.load, write(MAZE, "maze.yaml").with_name("mase.yaml")))
    assert "write `maze.yaml`" in str(error_of(solver.load, write("rules: maze")))


def test_a_file_over_the_largest_size_is_refused(write):
    os.truncate(path := write(""), files.LARGEST_FILE + 1)
    assert "over 64 MB" in str(error_of(solver.load, path))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_rulebook_cannot_wait_on_a_pipe(write, tmp_path):
    os.mkfifo(tmp_path / "pipe.yaml")
    for text in ("rules: pipe.yaml", with_value("len(lexicon('pipe.yaml'))")):
        assert "not an ordinary file" in str(error_of(lambda: solver.load(write(text)).ask("q")))  # noqa: B023


def test_a_long_line_of_data_loads():
    assert given(f"[{', '.join(['word'] * 20_000)}]", "list", "len(x)") == 20_000


@pytest.mark.parametrize("row", ["[1, a, '2', null]", "- 1\n      - a\n      - '2'\n      - null"])
def test_a_board_as_a_list_makes_no_node_for_each_cell(row):
    puzzle = solver.loads(with_value("x", "# A board\ngiven:\n  x:" + f"\n    - {row}" * 3))
    assert puzzle.ask("q") == ((1, "a", "2", None),) * 3
    ((_, board),) = puzzle._instance.rulebook.documents[-1].sections["given"].value.value
    assert ["value" in vars(each) for each in board.value] == [False] * 3


def test_a_mistake_in_a_list_of_cells_has_its_place():
    error = error_of(given, "\n    - [1, 2]\n    - [3, " + "9" * 400_000 + "]")
    assert (error.place.line, error.place.column) == (6, 11)


def test_aliases_count_the_cells_of_a_list():
    above = f"given:\n  x:\n  - &row {[0] * 1000}" + "\n  - *row" * 1000
    assert "aliases expand" in str(error_of(value, "x", above))
