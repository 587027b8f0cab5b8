"""Damaged input to the word readers gives an answer or one of our own errors.

`WORDS_FUZZ` is the number of inputs for each reader.
"""

import os
import random
from collections import Counter

import pytest

import solver
from solver import Lexicon, Pattern, PuzzleError
from solver.tools.scrabble import replay, reports
from solver.tools.scrabble.sources import open_source
from solver.values.records import plain
from tests.support.paths import ROOT

INPUTS = int(os.environ.get("WORDS_FUZZ", "150"))
WORDS = ["horn", "horns", "farm", "farms", "paste", "equip", "at", "ta", "ocho"]
ENGLISH = solver.load("scrabble")._instance.given(lexicon=WORDS, rack="AT")
SMALL = {"lexicon": WORDS, "premiums": ["d..", ".*.", "..T"], "tiles": dict.fromkeys([*"ACHOT?", "CH"], 2)}
GAMES = [ENGLISH, ENGLISH.given(**SMALL)]
CHECK = solver.load("scrabble-check")._instance.given(board="...\n.AT\n...", **SMALL)
GCG = (ROOT / "tests/data/games/sample.gcg").read_text()
BOARDS = ["\n".join(["." * 15] * 7 + [".....HoRN......"] + ["." * 15] * 7), "O[ch]O\n. . .\n.AT"]
CGPS = ["15/" * 7 + "5HoRN6" + "/15" * 7 + " AS?/AB 0/14 0 bb 5; lex X;", "O[CH]O/3/1at A[CH]/ 0/0 0"]
PIECES = [
    *"AaHhZéßİ中?._#*[]()/:;>-+, \t\n\r0189²٣\0\x1a\x85\ufeff\u0301\ud800",
    "CH",
    "--",
    "15",
    "9" * 30,
    "#player1",
]


def damaged(rng, text):
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(text) + 1)
        end = at + rng.choice([0, 0, 1, 1, 3, 40])
        text = text[:at] + rng.choice(["", text[at:end] * 2, *rng.choices(PIECES, k=4)]) + text[end:]
    return text


def saved(rng, text):
    return damaged(rng, text).encode(rng.choice(["utf-8"] * 6 + ["utf-16"]), "surrogatepass")


def ask(puzzle, content):
    found = open_source(puzzle, content, "fuzz")
    if isinstance(found, list):
        return [plain(each.ask("plays", engine="native"), full=True) for each in found]
    return list(reports.game_lines(list(replay.turns(puzzle, found, "native"))))


def patterns(rng):
    text = damaged(rng, rng.choice(["*AB__#_E__S*", "H_R#*", "*", "#A"]))
    pattern = Pattern(text, [rng.choice([0, 2, 10**30])] * text.count("*"), [damaged(rng, "NTS")] * text.count("#"))
    Lexicon(WORDS).matching(pattern, rng.choice([None, damaged(rng, "HONS?")]))
    return pattern.placements(damaged(rng, "HORN")), pattern.easings(rng.randrange(4))


def racks(rng):
    return plain(rng.choice(GAMES).given(rack=damaged(rng, rng.choice(["AT?", "[CH]O O"]))).ask("top"), full=True)


def plays(rng):
    return plain(CHECK.given(play=damaged(rng, rng.choice(["2A [CH]..", "B1 TA", "c2 (T)a"]))).ask("check"))


def boards(rng):
    which = rng.randrange(2)
    return ask(GAMES[which], saved(rng, BOARDS[which]))


def cgp(rng):
    which = rng.randrange(2)
    return ask(GAMES[which], saved(rng, CGPS[which]))


def gcg(rng):
    return ask(ENGLISH, saved(rng, GCG))


@pytest.mark.filterwarnings("ignore::solver.PuzzleWarning")
@pytest.mark.parametrize("reader", [patterns, racks, plays, boards, cgp, gcg])
def test_damaged_input(reader):
    outcomes = Counter()
    for seed in range(INPUTS):
        try:
            reader(random.Random(seed))
            outcomes["answered"] += 1
        except PuzzleError as error:
            assert error.message
            outcomes["refused"] += 1
    print(reader.__name__, dict(outcomes))
    assert outcomes.keys() == {"answered", "refused"}
