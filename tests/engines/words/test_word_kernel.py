"""The word kernel at the edges of its tables and buffers, and on a machine that cannot build it."""

import itertools
import os
import random
import subprocess
import sys
from pathlib import Path
from string import ascii_uppercase

import pytest

import solver
from solver.base.limits import ResourceLimits
from tests.support.sanitizers import sanitized_environment

pytestmark = pytest.mark.filterwarnings("ignore::solver.PuzzleWarning")

SCRABBLE = solver.load("scrabble")
IDEOGRAPHS = [chr(0x4E00 + n) for n in range(20_000)]


def scattered(seed, width, height, letters, rack, density=0.1, alphabet=None, words=60, longest=5, **data):
    """A random game on a board with tiles strewn over it."""
    rng = random.Random(seed)
    premiums = [rng.choices("......dtD", k=width) for _ in range(height)]
    premiums[rng.randrange(height)][rng.randrange(width)] = "*"
    return SCRABBLE.given(
        premiums=premiums,
        board=[[rng.choice(letters) if rng.random() < density else "." for _ in range(width)] for _ in range(height)],
        tiles={letter: rng.randint(0, 9) for letter in alphabet or letters} | {"?": seed % 2},
        lexicon=["".join(rng.choices(letters, k=rng.randint(1, longest))) for _ in range(words)],
        rack=rack,
        rack_size=max(len(rack), 1),
    ).given(**data)


EDGES = {
    "one square": lambda: scattered(1, 1, 1, "AB", "AB", density=0),
    "the longest row": lambda: scattered(2, 500, 1, "ABC", "AB?"),
    "the longest column": lambda: scattered(3, 1, 500, "ABC", "AB?"),
    "the longest word": lambda: scattered(
        4, 500, 1, "A", "A?", board=["A" * 498 + ".."], lexicon=["A" * 500, "A" * 501]
    ),
    "a full board": lambda: scattered(5, 4, 4, "AB", "AB", density=1),
    "no tiles on the rack": lambda: scattered(6, 5, 5, "AB", ""),
    "no words": lambda: scattered(7, 5, 5, "AB", "AB?", words=0),
    "the largest rack": lambda: scattered(8, 7, 3, ascii_uppercase, (ascii_uppercase * 3)[:62], words=400),
    "the most spellings": lambda: scattered(9, 11, 1, "A", "A" * 11 + "?" * 11, density=0, lexicon=["A" * 11]),
    "several batches of spans": lambda: scattered(10, 40, 40, "ABC", "ABCA", words=12),
    "as many letters as a set has bits": lambda: scattered(
        11, 6, 6, IDEOGRAPHS[:64:21], "??", alphabet=IDEOGRAPHS[:64]
    ),
    "letters that share a bit": lambda: scattered(12, 6, 6, IDEOGRAPHS[:65:64], "??", 0.3, IDEOGRAPHS[:65], 20),
    "the largest alphabet": lambda: scattered(13, 4, 3, IDEOGRAPHS[-129::64], "???", 0.2, IDEOGRAPHS, 12, 3),
}


def listed(answer):
    return [(play.notation, play.score, play.cells) for play in answer.all]


@pytest.mark.parametrize("edge", EDGES)
def test_the_engines_agree_at_the_edges(edge):
    puzzle = EDGES[edge]()
    wanted = puzzle.ask("plays", engine="constraint")
    with ResourceLimits() as watch:
        plays, top = (puzzle.ask(query, engine="native") for query in ("plays", "top"))
    assert [run.engine for run in watch.runs] == ["native", "native"]
    assert (plays.count, plays.best, listed(plays)) == (wanted.count, wanted.best, listed(wanted))
    assert (plays.count == 0) == (edge in ("one square", "a full board", "no tiles on the rack", "no words"))
    assert top.best_plays == plays.best_plays == wanted.best_plays
    assert listed(top) == listed(wanted)[: top.count]


@pytest.mark.parametrize("query", ["plays", "top"])
def test_ties_kept_before_a_pause_give_way_to_a_better_play(query):
    """The words of six letters tie at 0, and are tried first since their span could hold the Z."""
    words = ["".join(letters) for letters in itertools.permutations("ABCDEFG", 6)]
    tiles = dict.fromkeys("ABCDEFG", 0) | {"Z": 1}
    game = SCRABBLE.given(premiums=["+....D"], tiles=tiles, rack="ABCDEFGZ", rack_size=8)
    assert game.given(lexicon=words).ask(query, engine="native").best_plays == tuple(f"1A {word}" for word in words)
    assert game.given(lexicon=[*words, "ZA"]).ask(query, engine="native").best_plays == ("1A ZA",)


def test_a_search_that_outgrows_its_memory_of_anagrams_misses_nothing():
    """Any six of these letters are a word, so each tile is played through in six places with any five of the rest."""
    letters = "ABCDEFGHIJ"
    words = ["".join(word) for word in itertools.permutations(letters, 6)]
    row = "." * 5 + ("." * 6).join(letters) + "." * 5
    game = SCRABBLE.given(lexicon=words, premiums=["+" + "." * (len(row) - 1)], board=[row], rack=letters, rack_size=10)
    assert game.ask("plays", engine="native").count == len(letters) * 6 * (9 * 8 * 7 * 6 * 5)


def endless():
    """A position with too many plays to count."""
    rows = [".........E" * 20 if y % 3 == 0 else "." * 200 for y in range(200)]
    game = SCRABBLE.given(premiums=["+" + "." * 199] + ["." * 200] * 199, rack_size=11)
    game.given(rack="A").ask("top", engine="native")  # so that it is not the setting up that gets stopped
    return game.given(board=rows, rack="??????RETAS")


def test_the_time_limit_stops_the_kernel():
    with pytest.raises(solver.LimitReached, match=r"time limit of 1 s after [\d,]+ plays"):
        endless().ask("plays", engine="native", time_limit=1)


def test_an_interrupted_search_leaves_the_game_usable():
    def interrupt(run):
        if run.visited:
            raise KeyboardInterrupt

    puzzle = endless()
    with pytest.raises(KeyboardInterrupt), ResourceLimits(on_progress=interrupt):
        puzzle.ask("plays", engine="native")
    # EH and HE are words, and the Es are in 67 rows of 20.
    assert puzzle.given(rack="H").ask("plays", engine="native").count == 67 * (20 + 19) + 20 * (67 + 66)


@pytest.mark.parametrize("engine", ["auto", "native"])
@pytest.mark.parametrize(("compiler", "why"), [("no-such-compiler", "cannot be run"), ("false", "failed")])
@pytest.mark.slow
def test_with_no_compiler_python_answers(cli, engine, compiler, why):
    arguments = "solve", "scrabble", "top", "--set", "rack=QAT", "--engine", engine, "-v"
    done = cli(*arguments, env=os.environ | {"PUZZLEWRIGHT_CXX": compiler})
    assert (done.returncode, done.stdout) == (0, cli(*arguments).stdout)
    assert "top: constraint engine" in done.stderr
    assert f"not native: the compiler {why}" in done.stderr


@pytest.mark.slow
def test_the_kernel_is_clean_under_the_sanitizers():
    tests = Path(__file__).parent
    files = [tests / name for name in ("test_word_kernel.py", "test_scrabble.py", "test_scrabble_random.py")]
    chosen = "edges or ties_kept or outgrows or recorded_plays or threads or pauses or (brute_force and 1)"
    command = [sys.executable, "-m", "pytest", "-qxs", "-p", "no:cacheprovider", "-k", chosen, *files]
    done = subprocess.run(command, env=sanitized_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
