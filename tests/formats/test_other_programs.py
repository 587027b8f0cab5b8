"""Files that other programs write. The game IDs were made by Simon Tatham's games, which give each one solution."""

import json
import random
import warnings
from contextlib import suppress
from pathlib import Path

import puz
import pytest

import solver
from solver import PuzzleError, PuzzleWarning, formats
from tests.formats.test_formats import GRID, LOT, LOT_LINE
from tests.formats.test_formats_fuzz import ROUNDS, damaged

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def read(tmp_path):
    def puzzles(rulebook, content, name="file.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return solver.load(rulebook).read(tmp_path / name)

    return puzzles


def data(puzzle, name):
    puzzle._instance.check()
    value = puzzle._instance.scope[name]
    return "/".join(value.splitlines()) if isinstance(value, str) else value


def slc(level="Hall", head=""):
    rows = "<L> ####</L>\n<L>#@$.#</L>\n<L>#####</L>"
    levels = f'<LevelCollection><Level Id="{level}">\n{rows}\n</Level></LevelCollection>'
    return f"{head}<SokobanLevels>\n{levels}</SokobanLevels>"


def webpbn(clues="<count>2</count>", rest=""):
    columns = '<clues type="columns"><line><count>1</count></line><line><count>1</count></line><line/></clues>'
    rows = f'<clues type="rows">\n<line>{clues}</line><line></line></clues>'
    return f"<puzzleset><puzzle>\n<title>Bar &copy;</title>{columns}{rows}{rest}</puzzle></puzzleset>"


def ipuz(**changes):
    fields = {"kind": ["http://ipuz.org/crossword#1"], "puzzle": [[1, 2], [{"cell": 3}, "#"]]}
    return json.dumps(fields | {"solution": [["A", {"value": "T"}], ["N", "#"]]} | changes).replace("], [", "],\n[")


def across_text(grid="AT\n\tn.", more=""):
    return f"<ACROSS PUZZLE V2>\n<TITLE>\n\tEll\n<SIZE>\n\t2x2\n<GRID>\n\t{grid}\n{more}<ACROSS>\n\tClue"


def puz_file(change=lambda puzzle: None):
    puzzle = puz.Puzzle()
    puzzle.width, puzzle.height, puzzle.title, puzzle.solution, puzzle.fill = 5, 3, "Café", "CRISPA...EMODAL", "-" * 15
    change(puzzle)
    return puzzle.tobytes()


TENTS = {"grid": ". T ./. . .", "rows": (1, "."), "columns": (1, 0, 0)}
FRAME = {"grid": ". 2 . ./. . . 1/. 2 . ./. . 2 ."}
BAR = {"rows": "2/0", "columns": "1/1/0"}
LOOP = {"grid": ". 2 ./1 . 3"}
FILES = [
    ("sokoban", slc(), {"map": " ####/#@$.#/#####"}),
    ("nonogram", webpbn(), BAR),
    ("nonogram", webpbn('<count color="black">2</count>'), BAR),
    ("nonogram", "<puzzle><solution><image>\n|XX.|\n|...|\n</image></solution></puzzle>", BAR),
    ("nonogram", "2 3\n1\n1\n0\n\n2\n-", BAR),
    ("nonogram", "3x2:1/1//2/", BAR),
    ("nonogram", "pzprv3/nonogram/2/3/. . 1 c1 . /. 2 # . . /. . . + . /", BAR),
    ("nonogram", "1 3\n1 1\n1\n0\n1", {"rows": "1 1", "columns": "1/0/1"}),
    ("crossword", ipuz(), {"grid": "AT/N#"}),
    (
        "crossword",
        f"ipuz({ipuz(solution=None, block='@', puzzle=[[{'cell': 1, 'value': 'A'}, 0], ['@', None]])})",
        {"grid": "A./##"},
    ),
    ("crossword", across_text(), {"grid": "AT/N#"}),
    ("crossword", across_text("XX\nX."), {"grid": "../.#"}),
    ("crossword", "AT\n□■", {"grid": "AT/.#"}),
    (
        "sudoku",
        ipuz(kind=["http://ipuz.org/sudoku#1"], puzzle=[[1, 0, 0, {"given": 4}], *[[0] * 4] * 3]),
        {"clues": "1 . . 4" + "/. . . ." * 3},
    ),
    ("sudoku", "9 9\n" + "\n".join(map(" ".join, GRID)).replace(".", "-"), {"clues": "/".join(GRID)}),
    (
        "sudoku",
        "Mine,,,,,,,,,\n,,,,,,,,,\n"
        + "\n".join(",".join(row) + "," for row in GRID).replace(".", "").replace("7", "7.0"),
        {"clues": "/".join(GRID)},
    ),
    ("slitherlink", "2 3\n- 2 -\n1 - 3", LOOP),
    ("slitherlink", "3x2\n\n.2.\n1.3", LOOP),
    ("slitherlink", "2,3,\n-,2,-\n1,-,3", LOOP),
    ("slitherlink", "3x2t0dh:a2a1a3", LOOP),
    ("slitherlink", "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/loopy.html#3x2t0%3Aa2a1a3", LOOP),
    ("slitherlink", "SAVEFILE:41:Simon\nGAME    :5:Loopy\nCPARAMS :5:3x2t0\nDESC    :6:a2a1a3\nMOVE    :2:0y", LOOP),
    ("slitherlink", "pzprv3.1\nslither\n2\n3\n- 2 . \n1 . 3 \n0 0 0 \n0 0 0 ", LOOP),
    ("nurikabe", "2 2\n- 1\n1 -", {"grid": ". 1/1 ."}),
    ("nurikabe", "2 2\n. 1\n1 .", {"grid": "2 2/. 1/1 ."}),
    ("nurikabe", "pzprv3/nurikabe/1/3/2 + # /", {"grid": "2 . ."}),
    ("hidato", "2 3\n1 - -\n- - 6", {"grid": "1 . ./. . 6"}),
    ("masyu", "2 3\nw - b\n1 2 -", {"grid": "W . B/W B ."}),
    ("tents", "2 3\n1 0 0\n1 -\n- x -\n- - -", TENTS),
    ("tents", "pzprv3/tents/2/3/. c1 0 0 /1 A 1 - /. . . . /", TENTS),
    ("tents", "9x3:zb,0,0,0,0,0,0,0,0,0,0,0,0", {"grid": "/".join([" ".join("." * 9)] * 3)}),
    ("skyscrapers", "2 2 2\n2 -\n- 2\n- -\n1 -\n- -\n2 -", FRAME),
    ("skyscrapers", "2:2///2///1/,b2a", FRAME),
    ("skyscrapers", "pzprv3/skyscrapers/2/2/. 2 . . /. 1 . 1 /. q2 1 . /. . 2 . /", FRAME),
    ("rush-hour", "\n".join(LOT).replace(".", "-"), {"map": "/".join(LOT)}),
    ("rush-hour", LOT_LINE.replace("o", "_"), {"map": "/".join(LOT)}),
    *(
        ("sliding-tiles", text, {"start": "1 2 3/4 0 5/7 8 6", "target": None})
        for text in [
            "3\n 1  2  3\n 4\t0  5\n 7  8  6",
            "01 02 03\n04 00 05\n07 08 06",
            "1,2,3\n4,,5\n7,8,6",
            "1 2 3\n4 9 5\n7 8 6",
            "123\n4_5\n786",
            "[1, 2, 3, 4, 0, 5, 7, 8, 6]",
            "3x3:1,2,3,4,0,5,7,8,6",
        ]
    ),
    (
        "sliding-tiles",
        "1 2 3 4 5 6 7 8 9\n10 11 12 13 14 15 16 17 0",
        {"start": "1 2 3 4 5 6 7 8 9/10 11 12 13 14 15 16 17 0"},
    ),
]


@pytest.mark.parametrize(("rulebook", "text", "wanted"), FILES)
def test_a_file_gives_its_puzzle(rulebook, text, wanted, read, tmp_path):
    [puzzle] = read(rulebook, text)
    as_data = solver.load(rulebook).given(**{next(iter(wanted)): tmp_path / "file.txt"})
    [from_windows] = read(rulebook, (text + "\n").replace("\n", "\r\n").encode("utf-16"))
    for each in puzzle, as_data, from_windows:
        assert {name: data(each, name) for name in wanted} == wanted


@pytest.mark.parametrize(
    ("rulebook", "game_id"),
    [
        ("hashi", "5x4m2:a1b23a1g3c2"),
        ("masyu", "6x5:cWaBgBaWbBbWh"),
        ("sudoku", "3x2:2a3_1c3b1_4l4_1b5c6_4a1"),
        ("skyscrapers", "4://///1//3/2//////3/"),
        ("tents", "5x4:aefbb,1,0,1,1,1,2,1,0,1"),
        ("nonogram", "5x3:2/2/1/1/1/2.2/2/1"),
    ],
)
def test_a_typed_game_id_has_one_solution(rulebook, game_id):
    rules = solver.load(rulebook)
    assert rules.given(**{next(iter(rules._instance.rulebook.formats)): game_id}).ask("check").unique


@pytest.mark.parametrize(
    ("rulebook", "text", "why"),
    [
        ("sokoban", slc().replace("$.#", "$x#"), ":4:7: 'x'"),
        ("sokoban", slc().replace("</Level>", ""), ":6:.*not well-formed"),
        ("sokoban", slc("&a;", '\n<!DOCTYPE a [<!ENTITY a "aa">]>'), ":2:1: .*entities are not expanded"),
        ("sokoban", slc(head='<!DOCTYPE a [<!ENTITY a SYSTEM "other.txt">]>'), "entities are not expanded"),
        ("sokoban", b"\xa0\xa0###\n#@$.#\n#####", ":1:1: this is not valid UTF-8"),
        ("nonogram", webpbn('<count>1</count><count color="red">1</count>'), ":3:1: .*second colour"),
        ("nonogram", webpbn("<count>1</count><count>0</count>"), "blotted"),
        ("crossword", ipuz(solution=[["A", "T"], ["NO", "#"]]), ":3:1: .*holds NO"),
        (
            "crossword",
            ipuz(puzzle=[[1, 2], [{"cell": 0, "style": "s"}, 0]], styles={"s": {"barred": "T"}}),
            ":2:1: .*bar",
        ),
        ("crossword", ipuz(kind=["http://ipuz.org/acrostic#1"]), "is acrostic"),
        ("crossword", ipuz()[:-1], ":3:.*not valid JSON"),
        ("crossword", across_text("AT\n1.", "<REBUS>\n1:ONE:O\n"), ":8:1: '1' stands for ONE"),
        ("crossword", across_text("AT"), ":5:1: .*not the size"),
        ("crossword", puz_file(lambda puzzle: puzzle.rebus().add_rebus_squares(9, "EYE")), ":2:5: .*rebus"),
        ("crossword", puz_file()[:60], "cut short"),
        ("crossword", b"CAF\xc9\n", ":1:4: this is not valid UTF-8"),
        ("sudoku", ipuz(kind=["http://ipuz.org/sudoku/diagonalsudoku#1"]), "diagonalsudoku"),
        ("sudoku", "2x2x:d2_4d3_1d", "diagonal"),
        ("sudoku", "6j:4a3b6g6c4_5c1g1b2a5,ada_aa__aaabb_cd_ab__ada_d", "jigsaw"),
        ("slitherlink", "\n3x2t1:a2a1a3", ":2:1: `t1`"),
        ("slitherlink", "3x2t0:a2a1a", "has 5 cells"),
        ("slitherlink", "7x7t0de#123456789012", "random seed"),
        ("slitherlink", "pzprv3\nslither\n1\n1\nf\n3", ":5:1: `f`"),
        ("slitherlink", "2 3\n- 2 -\n1 -", ":3:1: this row has 2 cells"),
        ("slitherlink", "2 3\n- 2 -\n1 - 3\n- - -", "there are more"),
        ("hashi", "3x1m4:4a4", "`m4`"),
        ("hashi", "loopy:3x1:1a1", "of Loopy"),
        ("hashi", "pzprv3/slither/1/1/3/", "`slither`"),
        ("skyscrapers", "2 2 2 D\n2 -\n- 2\n- -\n1 -\n- -\n2 -", "`D`"),
        ("skyscrapers", "2 2 1\n1 -\n- 1\n- -\n1 -\n- -\n- -", "parks"),
        ("sliding-tiles", "2x2:4,3,2,1", "no gap"),
    ],
    ids=lambda value: "binary" if isinstance(value, bytes) else None,
)
def test_what_cannot_be_read_rightly_is_refused_at_its_line(rulebook, text, why, read):
    [puzzle] = read(rulebook, text)
    with pytest.raises(PuzzleError, match=why):
        puzzle._instance.check()


@pytest.mark.parametrize(
    ("content", "title"),
    [
        (slc("Café", '<?xml version="1.0" encoding="ISO-8859-1"?>').encode("latin-1"), "Café"),
        (slc("Café", '<?xml version="1.0" encoding="ISO-8859-1"?>').encode("utf-8-sig"), "Café"),
        (slc("Café", '<?xml version="1.0"?><!DOCTYPE a SYSTEM "missing.dtd">').encode("latin-1"), "Caf\ufffd"),
        ("; Café\n#####\n#@$.#\n#####".encode("latin-1"), "Caf\ufffd"),
    ],
)
def test_an_accent_in_a_title_does_no_harm(content, title, read):
    assert [(each.title, each.ask("route").cost) for each in read("sokoban", content)] == [(title, 1)]


def test_puz_files(read):
    assert [(each.title, data(each, "grid")) for each in read("crossword", puz_file())] == [
        ("Café", "CRISP/A###E/MODAL")
    ]
    with pytest.warns(PuzzleWarning, match="scrambled"):
        assert data(*read("crossword", puz_file(lambda each: each.lock_solution(1234))), "grid") == "...../.###./....."
    with pytest.warns(PuzzleWarning, match="checksum"):
        assert data(*read("crossword", b"\0\0" + puz_file()[2:]), "grid") == "CRISP/A###E/MODAL"


def test_a_picture_that_does_not_fit_its_clues_fails(cli, write):
    files = [webpbn(rest=f"<solution><image>|{row}|...|</image></solution>") for row in ("XX.", ".XX")]
    assert [cli("test", "nonogram", write(text, "a.xml")).returncode for text in files] == [0, 1]


def test_the_axes_of_a_square_nonogram(read):
    with pytest.warns(PuzzleWarning, match="taken for the columns"):
        assert read("nonogram", "2 2\n2\n0\n1\n1")[0].ask("solved") == ("#.", "#.")
    assert read("nonogram", "2 2\n2\n0\n1\n1", "a.nin")[0].ask("solved") == ("##", "..")


def test_a_faulty_sized_grid_spares_the_others(read):
    first, bad, *rest = read("slitherlink", "; One\n1 3\n- 2 -\n\n2 3\n- 2\n1 - 3\n\n1 3\n1 - -\n1 3\n- - 1")
    assert (first.title, [data(each, "grid") for each in (first, *rest)]) == ("One", [". 2 .", "1 . .", ". . 1"])
    with pytest.raises(PuzzleError, match=":6:1"):
        bad.ask("check")


def test_counts_that_a_file_gave_give_way_to_the_next(read):
    [puzzle] = read("tents", "1 3\n1 0 0\n1\n- x -")
    assert [each.ask("solved") for each in (puzzle, puzzle.given(grid="3x1:aa,0,0,1,1"))] == [("AT.",), (".TA",)]


GAP_FIRST = ["1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "1 5 2 3 4 0 6 7 8 9 10 11 12 13 14 15"]
GAP_LAST = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"


@pytest.mark.parametrize(
    ("text", "costs", "doubt"),
    [
        (f"no. tiles length\n1 {GAP_FIRST[0]} 1\n2. {GAP_FIRST[1]}", [1, 2], None),
        (f"1 {GAP_LAST}\n2 {GAP_LAST}", [1, 1], None),
        ("\n".join(GAP_FIRST), [1, 2], "gap first, as in Korf's"),
        ("7 1 0 2 3 4 5 6 7 8", [1], "gap first, as in Korf's"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0", [None], "taken to have the gap last"),
    ],
)
def test_the_goal_of_a_list_of_sliding_tiles(text, costs, doubt, read):
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert [each.ask("route").cost for each in read("sliding-tiles", text)] == costs
    assert [doubt in str(each.message) for each in caught] == ([True] * len(costs) if doubt else [])


def test_a_given_target_holds_for_a_list(write):
    rules = solver.load("sliding-tiles").given(target=Path(write("3\n1 2 0\n3 4 5\n6 7 8", "goal.txt")))
    assert [each.ask("route").cost for each in rules.read(write("7 0 1 2 3 4 5 6 7 8", "a.txt"))] == [2]


def test_the_tile_may_be_in_any_column(write):
    game = solver.load("scrabble").given(tiles=Path(write("value,count,letter\n2,4,D\n1,8,O\n5,3,G", "tiles.csv")))
    assert game.given(lexicon=["dog"], rack="DOG").ask("top").best == 16


def test_damage_raises_only_our_errors(read):
    chance, whole = random.Random(6), puz_file()
    for _ in range(2 * ROUNDS):
        rulebook, text, _ = chance.choice(FILES)
        at = chance.randrange(len(whole))
        for each in (
            (rulebook, damaged(chance, text)),
            ("crossword", whole[:at] + chance.randbytes(1) + whole[at + 1 :]),
        ):
            with suppress(PuzzleError), warnings.catch_warnings(action="ignore"):
                for puzzle in read(*each):
                    puzzle._instance.check()


@pytest.mark.parametrize("stray", ["#REF!", "about 5", "n/a"])
def test_a_stray_cell_of_a_spreadsheet_does_not_split_its_sudoku(stray):
    rows = [",,,,,,,,"] * 4 + [f"{stray},,4,1,,,,,"] + [",,,,,,,,"] * 3 + ["1,2,,,,,,,"]
    [reading] = formats.read_file("sudoku", "\n".join(["Monday,,,,,,,,", *rows]).encode(), "")[1]
    assert (reading.title, len(reading.rows), reading.rows[4][: len(stray)]) == ("Monday", 9, stray)


@pytest.mark.parametrize(
    ("rules", "name", "content", "complaint"),
    [
        ([], "a.puz", b"\xff\xfdACROSS&DOWN\0", "name its rulebook first"),
        ([], "a.txt", b"#####\n#@$.#\n#####\n", "name its rulebook first"),
        (["sudoku"], "a.puz", b"\xff\xfdACROSS&DOWN\0", "not for crosswords"),
        (["nonogram"], "a.slc", b'<?xml version="1.0"?><SokobanLevels/>', "this is XML"),
    ],
)
def test_a_file_with_no_rulebook_or_the_wrong_one(cli, tmp_path, rules, name, content, complaint):
    (tmp_path / name).write_bytes(content)
    done = cli("solve", *rules, tmp_path / name)
    assert (done.returncode, complaint in done.stderr) == (2, True), done.stderr


def test_ipuz_under_a_comment_and_with_points_in_its_numbers():
    text = """// exported today
    {"kind": ["http://ipuz.org/crossword#1"], "dimensions": {"width": 2.0, "height": 1.0}, "puzzle": [[1.0, "#"]]}"""
    [reading] = formats.read_file("xd", text.encode(), "")[1]
    assert (reading.rows, reading.fault) == ([".#"], None)
