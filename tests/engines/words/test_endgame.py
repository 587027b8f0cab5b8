"""`scrabble-endgame`, against minimax over plays that are found by trying every word on every square."""

import random
from functools import cache
from itertools import product

import pytest

import solver
from solver.values.words.positions import word_position
from tests.support.authoring import error_of

SIDE = 5
WORDS = ["at", "ta", "as", "eat", "tea", "sat", "set", "ate", "seat", "east", "eats", "teas", "ae", "es", "et"]
VALUES = {"A": 1, "E": 1, "S": 2, "T": 3, "Q": 10, "?": 0}
GAME = {"lexicon": WORDS, "tiles": VALUES, "premiums": ["D...t", ".d...", "..*..", "...d.", "t...D"], "rack_size": 3}
BOARD = (".....", ".....", ".EAT.", ".....", ".....")
ENDGAME = solver.load("scrabble-endgame").given(**GAME)


@cache
def legal_plays(board, rack):
    """For each legal play's notation: its score, the board after it, and the tiles left."""
    position, found = word_position(ENDGAME._instance.scope["game"], board, rack), {}
    spellings = {word.upper() for word in WORDS}
    if "?" in rack:
        spellings |= {word[:at] + word[at].lower() + word[at + 1 :] for word in spellings for at in range(len(word))}
    for word, x, y, (dx, dy) in product(spellings, range(SIDE), range(SIDE), ((1, 0), (0, 1))):
        cells = [(x + dx * at, y + dy * at) for at in range(len(word))]
        if max(cells[-1]) >= SIDE or any(
            board[b][a].upper() not in (".", word[at].upper()) for at, (a, b) in enumerate(cells)
        ):
            continue
        typed = "".join(letter if board[b][a] == "." else "." for letter, (a, b) in zip(word, cells, strict=True))
        if not all(letter in rack for letter in typed if letter.isupper()):
            continue
        verdict = position.check(f"{y + 1}{'ABCDE'[x]} {typed}" if dx else f"{'ABCDE'[x]}{y + 1} {typed}")
        if verdict.legal:
            laid = dict(zip(verdict.cells, verdict.tiles, strict=True))
            after = tuple("".join(laid.get((a, b), board[b][a]) for a in range(SIDE)) for b in range(SIDE))
            found[verdict.notation] = verdict.score, after, verdict.leave
    return found


def worth(rack):
    return sum(map(VALUES.get, rack))


@cache
def spreads(board, mine, theirs, passed):
    """What each move gains for the player who makes it, with best play after it."""
    after_pass = worth(theirs) - worth(mine) if passed else -max(spreads(board, theirs, mine, True).values())
    return {"pass": after_pass} | {
        notation: score + (-max(spreads(after, theirs, left, False).values()) if left else 2 * worth(theirs))
        for notation, (score, after, left) in legal_plays(board, mine).items()
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_spread_and_the_line_are_those_of_minimax(seed):
    rng = random.Random(seed)
    mine, theirs = ("".join(rng.sample(pool, size)) for pool, size in (("AESTQ?", 2), ("AESTQ", 2 + seed % 2)))
    found = ENDGAME.given(board=BOARD, rack=mine, opponent=theirs, lead=seed).ask("endgame")
    wanted = spreads(BOARD, mine, theirs, False)
    assert found.margin == seed + max(wanted.values())
    assert set(found.best_moves) == {move for move in wanted if wanted[move] == max(wanted.values())}
    board, passed = BOARD, False
    for move in found.moves:
        wanted = spreads(board, mine, theirs, passed)
        assert wanted[move] == max(wanted.values())
        _, board, mine = (0, board, mine) if move == "pass" else legal_plays(board, mine)[move]
        mine, theirs, passed = theirs, mine, move == "pass"
    assert not theirs or list(found.moves[-2:]) == ["pass", "pass"]


def test_two_passes_cost_each_side_its_own_tiles():
    found = ENDGAME.given(board=BOARD, rack="Q", opponent="q q").ask("endgame")
    assert (found.margin, list(found.moves)) == (10, ["pass", "pass"])


def test_an_empty_rack_is_refused():
    assert "at least one tile" in str(error_of(ENDGAME.given(board=BOARD, rack="A", opponent=" ").ask, "endgame"))


def test_a_play_is_made_only_on_its_own_board(tmp_path):
    (path := tmp_path / "twice.yaml").write_text(
        "rules: scrabble\nlet: {play: 'position.plays[0]'}\nqueries: {q: {value: position.after(play).after(play)}}"
    )
    puzzle = solver.load(path).given(**GAME, board=BOARD, rack="S")
    assert "takes a play on this position's board" in str(error_of(puzzle.ask, "q"))
