"""`puzzle scrabble`, and the board, CGP and GCG files that it reads."""

import json

import pytest
from click.testing import CliRunner

from solver.cli import puzzle
from tests.support.paths import ROOT

GAME = (ROOT / "tests/data/games/sample.gcg").read_text()
ROWS = ["." * 15] * 7 + [".....HORN......"] + ["." * 15] * 7
CGP = "15/" * 7 + "5HORN6" + "/15" * 7 + " Y/AB 0/14 0"
POLISH = "rules: scrabble\ngiven:\n  tiles: {Ż: 5, Ó: 5, Ł: 3, W: 1, I: 1}\n  lexicon: [żółw, żółwi]\n"


def scrabble(*arguments, stdin=None):
    return CliRunner().invoke(puzzle, ["scrabble", *map(str, arguments)], input=stdin, catch_exceptions=False)


def as_json(*arguments, **options):
    return json.loads(scrabble(*arguments, "--json", **options).stdout)


def test_a_game_is_rescored_beside_its_best_plays(write):
    turns = as_json(write(GAME, "game.gcg"))["turns"]
    kinds = "play play play challenge play withdrawal exchange pass play end time"
    assert [turn["kind"] for turn in turns] == kinds.split()
    assert [turn["recorded"] for turn in turns] == [14, 9, 25, 5, 17, 0, 0, 0, 13, 30, -10]
    plays = [turn for turn in turns if turn["kind"] == "play"]
    assert [turn["score"] for turn in plays] == [14, 9, 25, 17, 13]
    assert [turn["why"] for turn in plays] == [None, None, None, "HORNZ is not in the word list", None]
    assert (plays[2]["best"], plays[2]["best_plays"]) == (42, ["10H SUQ"])
    assert (turns[7]["rack"], turns[7]["best"]) == (None, None)


def test_a_wrong_score_fails(write):
    result = scrabble(write(GAME.replace("+25 39", "+26 40"), "game.gcg"))
    assert result.exit_code == 1
    assert "recorded as 26" in result.stdout
    assert result.stdout.endswith("4 of 5 recorded scores reproduced\n")


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", " \r\n", "\r"])
def test_games_as_people_save_them(encoding, end):
    saved = GAME.replace("second", "café").replace("\n", end).encode(encoding)
    plain = scrabble("-", "--json", stdin=GAME).stdout
    assert scrabble("-", "--json", stdin=saved).stdout == plain.replace("second", "café")


@pytest.mark.parametrize(
    ("old", "new", "line", "complaint"),
    [
        ("+14 14", "14", 5, "signed score and a total"),
        (">first: AHNORTU", "first: AHNORTU", 5, "starts with `>`"),
        (">first: AHNORTU", ">first AHNORTU", 5, "nickname and colon"),
        ("8F HORN", "HORN", 5, "not a play"),
        ("h6 FA.M", "a1 FA.M", 6, "no tile on A3"),
        ("?AEFMST", "?AEFMSTT", 6, "8 tiles"),
        (">second: ?EIOSTZ --", ">first: ?EIOSTZ --", 10, "cannot withdraw"),
        ("#note", "#game-type wordsmog\n#note", 3, "other rules"),
    ],
)
def test_bad_games(write, old, new, line, complaint):
    result = scrabble(write(GAME.replace(old, new), "game.gcg"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"game.gcg:{line}:" in result.stderr
    assert complaint in result.stderr


def test_a_game_that_says_utf_8_must_be_so():
    result = scrabble("-", stdin=("#character-encoding UTF-8\n#title café\n" + GAME).encode("latin-1"))
    assert "<stdin>:2:11: this is not valid UTF-8" in result.stderr


def test_another_language_needs_its_tiles(write):
    game = write(">1: ŻÓŁWI 8H ŻÓŁWI +32 32\n", "game.gcg")
    assert "give its `tiles`" in scrabble(game).stderr
    [turn] = as_json(game, "--rules", write(POLISH))["turns"]
    assert (turn["score"], turn["best"], turn["best_plays"]) == (32, 40, ["8D ŻÓŁWI"])


def test_a_board_and_a_cgp_line_are_the_same_position(write):
    from_board = as_json(write("\r\n".join(ROWS), "board.txt"), "--rack", "y")
    assert from_board == as_json(CGP) == as_json(write(CGP + "\n", "one.cgp")) == as_json("-", stdin=CGP)
    [position] = from_board["positions"]
    assert (position["board"], position["rack"], position["best_plays"]) == (ROWS, "Y", ["8F HORNY"])
    assert len(as_json("-", stdin=f"{CGP}\n\n{CGP}\n")["positions"]) == 2


def test_cgp_options():
    opening = "15/" * 14 + "15  IJKMSUZ/ 0/0 0 -lex NWL20; bb 35; lm -2;"
    result = scrabble(opening, "--top", 1)
    assert result.stdout.splitlines()[-1].split() == ["113", "8B", "MUZJIKS"]
    assert "names the word list 'NWL20'" in result.stderr
    assert scrabble(opening, "--set", "lexicon=[ski]").stderr == ""


@pytest.mark.parametrize("row", ["[L·L]A[qu]2", "L·LAqu2"])
def test_cgp_tiles_of_several_letters(write, row):
    rules = write(
        "rules: scrabble\ngiven:\n  tiles: {L·L: 10, QU: 8, A: 1, L: 1, '?': 0}\n  premiums: ['*....', .....]"
    )
    [position] = as_json(f"{row}/5 A[QU]/ 0/0 0", "--rules", rules, "--set", "lexicon=[l·laqu, l·laqua]")["positions"]
    assert (position["best"], position["best_plays"]) == (12, ["1A [L·L]A[qu]A"])


@pytest.mark.parametrize(
    ("text", "where", "complaint"),
    [
        (CGP.replace("HORN6", "HORN5"), ":1:22:", "row 8 of the board has 14 squares"),
        (CGP.replace("15/", "", 1), ":1:", "14 rows"),
        (CGP.split()[0], ":1:1:", "no racks"),
        (CGP.replace("Y/", "Y_/"), ":1:50:", "'_'"),
        (CGP.replace("0/14", "nil"), ":1:1:", "where a number belongs"),
        (CGP + " bb lots;", ":1:1:", "bingo bonus"),
        ("\n" + "\n".join(ROWS).replace("HORN", "H0RN"), ":9:7:", "'0'"),
        ("\n".join(ROWS * 2), ":16:1:", "30 rows"),
        ("", ":1:1:", "empty"),
    ],
)
def test_bad_positions(write, text, where, complaint):
    result = scrabble(write(text, "saved.txt"), "--rack", "A")
    assert result.exit_code == 2
    assert "saved.txt" + where in result.stderr
    assert complaint in result.stderr


def test_checking_a_play():
    legal, illegal = scrabble(CGP, "--play", "8F HORNY"), scrabble(CGP, "--play", "8F HORNS")
    assert (legal.exit_code, legal.stdout) == (0, "8F HORNY scores 11: HORNY\n")
    assert (illegal.exit_code, illegal.stdout) == (1, "illegal: the rack lacks S\n")
    assert as_json("--play", "H8 AT")["positions"][0]["check"]["score"] == 4


def test_a_rack_is_needed(cli):
    result = cli("scrabble")
    assert result.returncode == 2
    assert "--rack" in result.stderr


def test_a_setting_replaces_what_a_cgp_line_gives():
    line = "15/" * 14 + "15 RETAINS/ 0/0 0 bb 35;"
    settings = [], ["--set", "bingo=10"], ["--set", "rack=AT"]
    assert [as_json(line, *each)["positions"][0]["best"] for each in settings] == [16 + 35, 16 + 10, 4]


@pytest.mark.parametrize(
    ("old", "new", "line", "fault"),
    [
        ("+-10 -1", "+-10 0", 15, "the total should be -1, not 0"),
        ("+-10 -1", "+10 19", 15, "a time penalty cannot add 10"),
        ("AHNORTU 8F", "AHNOSTU 8F", 5, "the rack lacks R"),
        ("AHNORTU 8F", "QHNORTQ 8F", 5, "the rack has 2 of Q, and the game has 1"),
        ("-- +0 9", "-- -16 9", 10, "a withdrawal takes back 17, and this scores -16"),
        ("-IUVV", "-IUVX", 11, "the rack lacks X"),
        ("-IUVV", "-8", 11, "it exchanges 8 tiles, and a rack holds 7"),
        ("(EIOSTZ) +30 87", "(EIOSTZ) +20 77", 14, "the rack EIOSTZ scores 15 or 30, not 20"),
        ("(EIOSTZ) +30 87", "(EIOSTZ) -30 27", 14, "the rack EIOSTZ scores -15, not -30"),
        ("(EIOSTZ) +30 87", "(EIOSTQ) +30 87", 14, "the board and the tiles left have 2 of Q, and the game has 1"),
    ],
)
def test_a_record_that_cannot_be_true_fails(write, old, new, line, fault):
    path = write(GAME.replace(old, new), "game.gcg")
    assert [(turn["line"], each) for turn in as_json(path)["turns"] for each in turn["faults"]] == [(line, fault)]
    result = scrabble(path)
    assert (result.exit_code, f"game.gcg:{line}:1: {fault}" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("game", "faults"),
    [
        (GAME, []),
        (">a: AT - +3 3", ["a pass scores 0, not 3"]),
        (">a: AT -A +3 3", ["an exchange scores 0, not 3"]),
        (">a: AT -? +0 0\n>b: -7 +0 0\n>a: AT (AT) -2 -2\n>b: (AT) +2 2", []),
        (">a: AT 1B AT +2 2", ["the first play must cover H8"]),
        (">a: AT 1B AT +2 2\n>a: AT -- -2 0", []),
        (">a: AT 8H AT +4 4\n>b: AT 1B AT +2 2", ["it touches no tile on the board"]),
        (">a: AT 8H AT +4 4\n>a: AT -- +0 4", ["the total should be 0, not 4"]),
        (">a: ZA 8H ZA +22 22\n>b: Z I7 Z. +21 21", ["the board would have 2 of Z, and the game has 1"]),
    ],
)
def test_faults_of_whole_games(game, faults):
    assert [each for turn in as_json("-", stdin=game)["turns"] for each in turn["faults"]] == faults


def test_an_exchange_needs_tiles_in_the_bag(write):
    rules = write("rules: scrabble\ngiven:\n  tiles: {A: [1, 8], T: [1, 8]}\n  lexicon: [at]")
    turns = as_json("-", "--rules", rules, stdin=">a: AAT -AT +0 0\n>b: AAT -AAT +0 0")["turns"]
    assert [turn["faults"] for turn in turns] == [[], ["it exchanges 3 tiles, and the bag holds 2"]]


def test_several_games_and_none_stops_the_others(write):
    texts = {"right.gcg": GAME, "bad.gcg": ">a: 8H", "wrong.gcg": ">a: AT 8H AT +5 5"}
    right, bad, wrong = (str(write(text, name)) for name, text in texts.items())
    assert [scrabble(right, other).exit_code for other in (right, wrong, bad)] == [0, 1, 2]
    assert scrabble(bad, right, wrong).stdout.endswith("1 passed, 2 failed\n")
    report = as_json(bad, right, wrong)
    assert [turn["file"] for turn in report["turns"]] == [right] * 11 + [wrong]
    assert [error["file"] for error in report["errors"]] == [bad]
    assert "<stdin>:16:1: a second game starts here" in scrabble("-", stdin=GAME * 2).stderr


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("#tile-set french\n" + GAME, "names the tile set 'french'"),
        ("#game-board SuperCrosswordGame\n" + GAME, "names the board 'SuperCrosswordGame'"),
        ("#character-encoding KOI8-R\n" + GAME, "the encoding 'KOI8-R' is not known"),
        (CGP + " -l1 CSW21 -l2 NWL20", "names the word list 'CSW21'"),
        (CGP + " l2 NWL20;", "names the word list 'NWL20'"),
        ("#character-encoding ISO-8859-1\n#tile-set English\n#style x\n" + GAME, ""),
    ],
    ids=lambda each: each[:20],
)
def test_what_changes_the_game_is_not_ignored_in_silence(text, warning):
    result = scrabble("-", stdin=text)
    assert (result.exit_code, warning in result.stderr, bool(result.stderr)) == (0, True, bool(warning))


def test_flags_need_no_semicolons():
    line = "15/" * 14 + "15 RETAINS/ 0/0 0 -numplays 5 "
    assert as_json(line + "-bb 0")["positions"][0]["best"] == 16
    assert "other rules" in scrabble(line + "-var wordsmog").stderr
