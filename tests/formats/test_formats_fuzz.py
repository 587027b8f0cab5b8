"""The readers on random files: what a writer of their own wrote comes back, and damage raises only our errors.

For a longer run, set FORMAT_ROUNDS.
"""

import os
import random
import warnings
from contextlib import suppress
from itertools import groupby

import pytest

import solver
from solver.formats import hexagons, lurd, sokoban
from solver.formats.reading import FormatError
from solver.values.boards import hexagonal
from solver.views.text.text_boards import draw
from tests.formats.test_formats import LOT, LOT_LINE, SUDOKUS

ROUNDS = int(os.environ.get("FORMAT_ROUNDS", 150))


def packed(chance, text):
    """Run lengths, with groups that nest."""
    half = len(text) // 2
    if half and text[:half] == text[half:]:
        return f"2({packed(chance, text[:half])})"
    runs = [(sign, len(list(run))) for sign, run in groupby(text)]
    return "".join(chance.choice([sign * n, f"{n}{sign}", f"{n}({sign})"]) for sign, n in runs)


def test_sokoban_levels_come_back():
    chance = random.Random(1)
    for _ in range(ROUNDS):
        levels, lines = [], []
        for number in range(chance.randint(1, 3)):
            inner = ("".join(chance.choices("#@+$*.  ", k=chance.randint(0, 5))) for _ in range(chance.randint(2, 5)))
            rows = [" " * chance.randint(0, 3) + f"#{each}#" * chance.randint(1, 2) for each in inner]
            levels.append((f"Room {number}", rows))
            signs = str.maketrans(*chance.choice([("", ""), ("@+$* ", "pPbB-"), (" ", "_")]))
            written = [row.translate(signs) for row in rows]
            if chance.random() < 0.5:
                written = [packed(chance, row.replace(" ", "-")) for row in written]
                written = chance.choice([written, ["|".join(written)], ["|".join(written) + "|"]])
            lines += [f"; Room {number}", *[""] * chance.randint(0, 2), *written, *[""] * chance.randint(0, 1)]
        assert [(each.title, each.rows) for each in sokoban.read(lines, "")] == levels


def test_lurd_comes_back():
    chance = random.Random(2)
    for _ in range(ROUNDS):
        moves = "".join(chance.choices("lurdLURD", k=chance.randint(1, 12))) * chance.choice([1, 2, 4])
        assert lurd.write([labels[0] for labels in lurd.read(packed(chance, moves))]) == moves


@pytest.mark.parametrize("layout", ["odd_row", "even_row", "odd_column", "even_column", "axial"])
def test_hexagons_come_back_as_printed(layout):
    chance = random.Random(3)
    for _ in range(ROUNDS // 5):
        width = chance.randint(3, 7)
        rows = ["".join(chance.choices(".#fh", k=width)) for _ in range(chance.randint(2, 6))]
        margin = " " * chance.randint(0, 3)
        [found] = hexagons.read([margin + line for line in draw(hexagonal(rows, layout)).split("\n")], "")
        assert (found.rows, layout in found.implies["layout"]) == (rows, True)


def damaged(chance, text):
    for _ in range(chance.randint(1, 5)):
        at, size = chance.randint(0, len(text)), chance.choice([0, 1, 1, 3, 30])
        new = chance.choice([*'\n\n  \t,;:|#()[]>-.0129xoAB"\0²٣é\xa0\f', "", "\n\n", text[at : at + size] * 2])
        text = text[:at] + new + text[at + size :]
    return text


SAMPLES = {
    "sokoban": ["Title: A\n#####\n#@$.#\n#####\nSolution\n2(lR)\nComment:\nx\nComment-End:\n", "5#|#pb.#|2(2#)#"],
    "sudoku": [*SUDOKUS, "1...\n..2.\n.3..\n...4", "1.....2..3.....4"],
    "rush-hour": [f"02 {LOT_LINE} 9", "\n".join(LOT), "A A . >\n. . ."],
    "crossword": ["Title: A\nRebus: 1=A\n\n\n.1#\n_..\n\n\nA1. Clue", "## Grid\n..\n..\n## Clues\n"],
    "hex-route": ["S . .\n . # G", "S   .\n  .\n.   G\n  ."],
    "sliding-tiles": ["; One\n1 2\n3 0\n\n1 0\n3 2"],
}


@pytest.mark.parametrize("rulebook", SAMPLES)
def test_damaged_puzzles(rulebook, write):
    chance, rules, outcomes = random.Random(4), solver.load(rulebook), set()
    name = next(iter(rules._instance.rulebook.formats))
    for _ in range(ROUNDS):
        text, puzzles = damaged(chance, chance.choice(SAMPLES[rulebook])), []
        with suppress(solver.PuzzleError):
            puzzles += rules.read(write(text, "file.txt"))
        for puzzle in [*puzzles, rules.given(**{name: text})]:
            try:
                with warnings.catch_warnings(action="ignore"):
                    puzzle._instance.check()
                outcomes.add("sound")
            except solver.PuzzleError as error:
                outcomes.add("refused")
                assert error.place, text
    assert outcomes == {"sound", "refused"}


def test_damaged_words_tiles_and_moves(write):
    chance, game = random.Random(5), solver.load("scrabble")
    for _ in range(ROUNDS):
        with suppress(solver.PuzzleError):
            words = solver.Lexicon(write(damaged(chance, "cat;50\nCOT a bed [n]\nDOG a pet\n"), "words.txt"))
            assert not any(sign in word for word in words for sign in " ;,[")
        with suppress(solver.PuzzleError):
            game.given(tiles=write(damaged(chance, "tile,count,value\n?,2,0\n[CH],1,5\n"), "tiles.csv"))
        with suppress(FormatError):
            lurd.read(damaged(chance, "2(l3(uR))*d"))
