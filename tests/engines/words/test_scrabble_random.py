"""Random small games: both engines and the checker against trying every way to put tiles down."""

import itertools
import random
import re
from math import prod

import pytest

import solver

SCRABBLE, CHECK = solver.load("scrabble"), solver.load("scrabble-check")
FACTORS = {".": (1, 1), "d": (2, 1), "t": (3, 1), "D": (1, 2), "Q": (1, 4), "*": (1, 2), "+": (1, 1)}
# The second has tiles of two letters. The third has no lower case, and more letters than a machine word has bits.
ALPHABETS = (["A", "B", "É"], ["A", "CH", "LL"], [chr(0x4E00 + n) for n in range(70)])


def random_game(seed):
    rng = random.Random(seed)
    alphabet = ALPHABETS[seed % 3]
    # The first and last are 64 apart, so that they fall on the same bit of the native engine's masks.
    letters = alphabet[rng.randrange(6) :: 32] if len(alphabet) > 3 else alphabet
    width, height = rng.randint(2, 5), rng.randint(1, 4)
    premiums = {(x, y): rng.choice("....dtDQ") for x in range(width) for y in range(height)}
    if seed % 5 == 0:
        width = height = 3
        premiums = {(x, y): "D.+.t"[x + y] for x in range(3) for y in range(3)}
    else:
        premiums.update((square, rng.choice("*+")) for square in rng.choices(list(premiums), k=2))
    density = rng.choice([0, 0.2, 0.4])
    return {
        "size": (width, height),
        "premiums": premiums,
        "letters": letters,
        "values": {letter: rng.randint(0, 9) for letter in alphabet} | {"?": rng.choice([0, 0, 5])},
        "words": {tuple(rng.choices(letters, k=rng.randint(1, 5))) for _ in range(rng.randint(5, 60))},
        "board": {square: (rng.choice(letters), rng.random() < 0.2) for square in premiums if rng.random() < density},
        "rack": rng.choices([*letters, "?"], k=rng.randint(1, 3)),
    }


def spelled(letter, is_blank):
    return f"[{(letter.lower() if letter.isupper() else '?' + letter) if is_blank else letter}]"


def data_of(game):
    width, height = game["size"]
    rows = [[(x, y) for x in range(width)] for y in range(height)]
    return {
        "premiums": ["".join(game["premiums"][square] for square in row) for row in rows],
        "board": ["".join(spelled(*game["board"][s]) if s in game["board"] else "." for s in row) for row in rows],
        "tiles": game["values"],
        "lexicon": ["".join(word) for word in game["words"]],
        "rack": " ".join(game["rack"]),
        "rack_size": 3,
        "bingo": 17,
    }


def run_through(tiles, square, step):
    x, y = square
    while (x - step[0], y - step[1]) in tiles:
        x, y = x - step[0], y - step[1]
    return tuple(itertools.takewhile(tiles.__contains__, ((x + n * step[0], y + n * step[1]) for n in range(9))))


def attempts(game):
    """Each way to put some of the rack on consecutive empty squares of a line, with the direction."""
    width, height = game["size"]
    lines = [((1, 0), [(x, y) for x in range(width)]) for y in range(height)]
    lines += [((0, 1), [(x, y) for y in range(height)]) for x in range(width)]
    for count in range(1, len(game["rack"]) + 1):
        for chosen in sorted(set(itertools.permutations(game["rack"], count))):
            faces = [[(each, True) for each in game["letters"]] if tile == "?" else [(tile, False)] for tile in chosen]
            for tiles, (step, line) in itertools.product(itertools.product(*faces), lines):
                empty = [square for square in line if square not in game["board"]]
                for first in range(len(empty) - count + 1):
                    yield dict(zip(empty[first:], tiles, strict=False)), step


def score_of(game, placed):
    """None if the play is illegal."""
    after = game["board"] | placed
    runs = {run for square in placed for step in ((1, 0), (0, 1)) if len(run := run_through(after, square, step)) > 1}
    covered = {square for run in runs for square in run}
    joins = covered & game["board"].keys() if game["board"] else any(game["premiums"][s] in "*+" for s in covered)
    if not joins or any(tuple(after[square][0] for square in run) not in game["words"] for run in runs):
        return None
    total = 17 * (len(placed) == 3)
    for run in runs:
        factors = [FACTORS[game["premiums"][square] if square in placed else "."] for square in run]
        values = [game["values"]["?" if after[square][1] else after[square][0]] for square in run]
        total += sum(v * letter for v, (letter, _) in zip(values, factors, strict=True)) * prod(w for _, w in factors)
    return total


def notation(game, placed, step):
    after = game["board"] | placed
    run = run_through(after, next(iter(placed)), step)
    column, row = "ABCDE"[run[0][0]], str(run[0][1] + 1)
    word = re.sub(r"\[(.)\]", r"\1", "".join(spelled(*after[square]) for square in run))
    return f"{row + column if step[0] else column + row} {word}", len(run)


@pytest.mark.filterwarnings("ignore::solver.PuzzleWarning")
@pytest.mark.parametrize("seed", range(90))
def test_engines_and_checker_agree_with_brute_force(seed):
    game = random_game(seed)
    mirrored = {(y, x): symbol for (x, y), symbol in game["premiums"].items()}
    only_across = not game["board"] and mirrored == game["premiums"]
    checker, legal = CHECK.given(**data_of(game)), {}
    for placed, step in attempts(game):
        score, (typed, length) = score_of(game, placed), notation(game, placed, step)
        verdict = checker.given(play=typed).ask("check")
        assert (verdict.score if verdict.legal else None) == score, typed
        if score is not None and length > 1 and (step[0] or not only_across):
            assert verdict.notation == legal.setdefault(frozenset(placed.items()), (-score, typed))[1]
    ranked = sorted(legal.values())
    puzzle = SCRABBLE.given(**data_of(game))
    for engine in ("constraint", "native"):
        plays, top = puzzle.ask("plays", engine=engine), puzzle.ask("top", engine=engine)
        assert ([(-play.score, play.notation) for play in plays.all], plays.count) == (ranked, len(ranked))
        assert top.best_plays == plays.best_plays == tuple(typed for score, typed in ranked if score == ranked[0][0])
