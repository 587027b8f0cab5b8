"""Each reader, on files as people write them."""

import warnings
from pathlib import Path

import pytest

import solver
from solver import PuzzleError, PuzzleWarning
from solver.formats import hexagons, lurd, rush_hour, sokoban, sudoku, xd
from solver.formats.reading import FormatError

pytestmark = pytest.mark.filterwarnings("error")
ROOM = ["#####", "#@$.#", "#####"]
FULL = [[(3 * y + y // 3 + x) % 9 + 1 for x in range(9)] for y in range(9)]
GRID = ["".join("." if (x + 2 * y) % 3 == 0 else str(n) for x, n in enumerate(row)) for y, row in enumerate(FULL)]
LINE = "".join(GRID)
LOT = ["..B..#", "..B...", "AAB...", "......", "...CC.", "......"]
LOT_LINE = "".join(LOT).replace(".", "o").replace("#", "x")


def read(reader, text, name="file.txt"):
    return list(reader.read(text.split("\n"), name))


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("; Set\n\n; 1\n\nROOM\n\n; 2\n'Annex'\n\nROOM", ["1", "Annex"]),
        ("Title: Set\n\nROOM\nTitle: One\nAuthor: Me\n\nROOM\nTitle: Two\nDate of change: today", ["One", "Two"]),
        ("Title: One\nROOM\n\nTitle: Two\nROOM", ["One", "Two"]),
        ("Title: One\n\nROOM\n\nTitle: Two\n\nROOM", ["One", "Two"]),
        ("ROOM\n\nTitle: One\n\nROOM\n\nTitle: Two", ["One", "Two"]),
        ("-- first --\nROOM\nComment:\n#####\n# x #\nComment-End:\n*****\n\nDull\nROOM", ["-- first --", "Dull"]),
        ("#1\nROOM\n#2\nROOM", ["#1", "#2"]),
        ("Comment:\nLevel 1: Hall\nROOM\nSolution\nR\n\n:: a note\nROOM", ["Level 1: Hall", ""]),
    ],
)
def test_sokoban_text_is_told_from_boards(text, titles):
    levels = read(sokoban, text.replace("ROOM", "\n".join(ROOM)))
    assert [(level.title, level.rows) for level in levels] == [(title, ROOM) for title in titles]


def test_a_gap_in_a_wall_or_an_empty_row_does_not_cut_a_level():
    [level] = read(sokoban, "#####\n#@$.\n#   O\n#####\n-\n###  ; an ornament")
    assert level.rows == ["#####", "#@$.", "#   O", "#####", "", "###"]
    assert [doubt.line for doubt in level.doubts] == [1]
    assert [len(each.rows) for each in read(sokoban, "####\n @\n $\n .\n####")] == [5]


@pytest.mark.parametrize(
    ("row", "why"),
    [("#2(#-#", "never closed"), ("##)#", "closes no"), ("999(999(999#))", "more than"), ("#0-#", "be 0")],
)
def test_bad_run_lengths(row, why):
    bad, good = read(sokoban, f"{row}\n#@$.#\n\n" + "\n".join(ROOM))
    assert why in bad.fault.message
    assert good.rows == ROOM


@pytest.mark.parametrize("engine", ["networkx", "native"])
@pytest.mark.parametrize("moves", ["rRR", "rrr", "RRR", "3r", "r *2(R)\n", "eEE", ["e", "E", "E"]])
@pytest.mark.slow
def test_lurd_replays(moves, engine):
    rules = solver.loads("rules: sokoban\nneeds: {mine: any}\nqueries: {tried: {find: replay, moves: mine}}")
    answer = rules.given(map="7#|#p-b-.#|7#", mine=moves).ask("tried", engine=engine)
    assert (answer.legal, answer.solved, answer.moves, answer.lurd) == (True, True, ("e", "E", "E"), "rRR")


def test_lurd_names_each_direction_and_refuses_variants():
    level = solver.load("sokoban").given(map=["#####", "#  @#", "# #.#", "#  $#", "#   #", "#####"])
    assert level.ask("route").lurd in ("llddrdrU", "lldddrrU")
    with pytest.raises(FormatError, match="not a LURD move") as caught:
        lurd.read("[lu]r")
    assert "reverse" in caught.value.mend


def boxed(between, rule, edge=""):
    rows = [edge + "|".join(between.join(row[x : x + 3]) for x in (0, 3, 6)) + edge for row in GRID]
    return "\n".join([*[rule] * bool(edge), *rows[:3], rule, *rows[3:6], rule, *rows[6:], *[rule] * bool(edge)])


SUDOKUS = [
    *(LINE.replace(".", blank) for blank in "._*Xx-"),
    f"0a1b2c3d4e5f {LINE} 2.5",
    f"puzzle,solution\n{LINE},{'1' * 81}",
    f"# a comment\n{LINE}:1:{'1' * 81}",
    " ".join(LINE),
    "#AMe\n#DFirst\n" + "\n".join(GRID),
    "[Puzzle]\n" + "\n".join(GRID) + "\n[State]\n" + "\n".join(GRID),
    "Grid 01\n" + "\n".join(GRID),
    boxed("", "-----------"),
    boxed("", "---------"),
    boxed("", "---+---+---").replace(".", "X"),
    boxed(" ", "*-----------*", "|"),
    boxed(" ", ""),
    boxed("", "").replace("|", " "),
    "\n".join(",".join(row).replace(".", "") for row in GRID),
    "\n".join(GRID).replace(".", "-"),
]


@pytest.mark.parametrize("text", SUDOKUS)
def test_sudoku_in_a_file_and_in_place(text):
    assert [each.rows for each in read(sudoku, f"{text}\n\n{text}\n")] == [GRID, GRID]
    assert solver.load("sudoku").given(clues=text)._instance.scope["clues"].split() == GRID


@pytest.mark.parametrize("joint", ["\n", "\n\n"])
def test_sixteen_small_lines_are_not_one_grid(joint):
    assert [each.rows for each in read(sudoku, joint.join(["1.....2..3.....4"] * 16))] == [
        ["1...", "..2.", ".3..", "...4"]
    ] * 16


def test_spaces_as_empty_cells():
    line = LINE[:40] + "     " + LINE[45:]
    assert "".join(read(sudoku, line.replace(".", " "))[0].rows) == line.replace(" ", ".")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (LINE[:-1], "has 80 cells"),
        (LINE + "1", "has 82 cells"),
        ("123456789" * 81, "candidates"),
        (" ".join(["12", "3", "456"] * 27), "candidates"),
        ("\n".join([" ".join(["12", "3", "456"] * 3)] * 9), "candidates"),
        ("\n".join(GRID[:6]), "9 by 6"),
        ("\n".join([*GRID[:8], GRID[8][1:]]), "has 8 cells"),
    ],
)
def test_a_bad_sudoku_spares_the_next(text, why):
    bad, good = read(sudoku, text + "\n\n" + "\n".join(GRID))
    assert why in bad.fault.message
    assert good.rows == GRID


@pytest.mark.parametrize("alphabet", ["123456789ABCDEFG", "ABCDEFGHIJKLMNOP", "123456789ABCDEF0"])
@pytest.mark.parametrize("joint", ["\n", ""])
@pytest.mark.slow
def test_the_three_alphabets(alphabet, joint):
    full = tuple(tuple((4 * y + y // 4 + x) % 16 + 1 for x in range(16)) for y in range(16))
    rows = ["".join("." if x == y else alphabet[n - 1] for x, n in enumerate(row)) for y, row in enumerate(full)]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert solver.load("sudoku").given(clues=joint.join(rows)).ask("solved") == full
    assert ["'0' is read as a clue" in str(each.message) for each in caught] == [True] * ("0" in alphabet)


@pytest.mark.parametrize(
    "text",
    [
        LOT_LINE,
        f"# moves board states\n02 {LOT_LINE} 99",
        f"moves,board,states\n02,{LOT_LINE},99",
        "Easy\n" + "\n".join(LOT),
        "Card 1\n" + "\n".join(LOT),
        "\n".join(map(" ".join, LOT)),
        "\n".join(LOT).replace(".", "o").replace("#", "x"),
    ],
)
def test_rush_hour(text):
    assert [each.rows for each in read(rush_hour, f"{text}\n\n{text}")] == [LOT, LOT]


def test_the_two_meanings_of_x():
    assert read(rush_hour, "xx" + LOT_LINE[2:])[0].rows[0] == "##B..#"
    assert "is a wall" in read(rush_hour, "".join(LOT).replace("A", "x").replace("C", "A"))[0].fault.message
    rules, drawn = solver.load("rush-hour"), ["..B...", "..B...", "xxB... >", "......", "...AA.", "......"]
    assert rules.given(map=drawn).ask("route").moves == ("B S 3", "x E 4")
    with pytest.raises(PuzzleError, match="`escaping` is x, and not A"):
        rules.given(map=drawn, escaping="A").ask("route")


@pytest.mark.parametrize(
    "text",
    [
        "Title: Ell\nAuthor: Me\n\n\n  ##a.\n  _...\n\n\nA1. Clue: one ~ AT\n\n\nNotes",
        "## Clues\nA1. Clue\n\n## GRID\n\n##a.\n_...\n## Other\n....\n## Metadata\nTitle: Ell",
    ],
)
def test_xd(text):
    assert [(each.title, each.rows) for each in read(xd, text)] == [("Ell", ["##a.", "#..."])]


def test_xd_rebus_and_plain_grids():
    assert read(xd, "Rebus: 1=ONE\n\n\n..\n.1")[0].fault.line == 4
    assert [each.rows for each in read(xd, "_.\n..\n\n.#\n..")] == [["_.", ".."], [".#", ".."]]
    assert read(xd, "_.\n..", "a.XD")[0].rows == ["#.", ".."]


def test_a_drawn_layout_gives_way_to_no_other():
    rules, drawn = solver.load("hex-route"), [" S #", "# G"]
    even = rules.given(map=drawn)
    assert even.ask("route").cost == 1
    assert not even.given(map=["S#", "#G"]).ask("route").found  # the default again
    for puzzle in (even.given(layout="odd_row"), rules.given(layout="odd_row").given(map=drawn)):
        with pytest.raises(PuzzleError, match="`layout` is even_row, and not odd_row"):
            puzzle.ask("route")
    assert hexagons.normalize(["S .", " . .", "   . G"]).fault.line == 2


def test_a_space_that_has_an_effort_is_a_cell():
    spaced = solver.load("hex-route").given(map="S . G")
    assert (spaced.ask("route").cost, spaced.given(effort={" ": 1, ".": 1}).ask("route").cost) == (2, 4)


@pytest.mark.parametrize(
    "text",
    [
        "cat;50\ncot;5;A bed; small\n",
        'word,score\n"cat",50\ncot,7.5\n',
        "# scored\ncat\t50\ncot\n",
        "CAT a PET, or <puss=n> [n -S]\nCOT a small bed\n",
    ],
)
def test_word_lists(write, text):
    assert list(solver.Lexicon(write(text, "words.txt"))) == ["CAT", "COT"]


def test_a_score_may_come_first_unless_it_only_counts_the_lines(write):
    assert solver.Lexicon(write("60;CAT\n10;COT\n", "words.txt")).score("COT") == 10
    assert not solver.Lexicon(write("1;CAT\n2;COT\n", "numbered.txt")).has_scores


def test_only_the_accents_that_the_tiles_lack_are_folded():
    game = solver.load("scrabble").given(lexicon=["né", "ñe", "øe"], tiles={"N": 1, "Ñ": 8, "E": 1})
    with pytest.warns(PuzzleWarning) as caught:
        assert {play.word for play in game.given(rack="NE").ask("plays").all} == {"NE"}
    assert ["É as E" in str(caught[0].message), "no tile for Ø" in str(caught[1].message)] == [True, True]
    assert game.given(rack="ÑE").ask("top").best == 18


@pytest.mark.parametrize(
    "text", ["?,2,0,0\nA,9,1,1\n[CH],1,5,10", 'My tiles\nLetter;Points;Count\n?;0;2\nA;1.0;9\n\n"CH";5;1\n']
)
def test_tile_sets(write, text):
    path = write(text, "sets/tiles")
    named = solver.load(write("rules: scrabble\ngiven: {tiles: tiles}", "sets/game.yaml"))
    for game in (named, solver.load("scrabble").given(tiles=Path(path))):
        assert game.given(lexicon=["cha"], rack="[CH]A").ask("top").best == 12  # (5 + 1) on the double word


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("A,9,1\nB,x,3", ":2:3: the count of B"),
        ("A,9,1\nA,1,1", "twice"),
        ("A,9,1\nTotal,9,1", "totals"),
        ("", "no tiles"),
    ],
)
def test_bad_tile_sets(write, text, why):
    with pytest.raises(PuzzleError, match=why):
        solver.load("scrabble").given(tiles=write(text, "tiles.csv"))
