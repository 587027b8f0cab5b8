"""Scrabble endgames of four tiles a side, on boards that seeded games of the highest plays have filled."""

import random
from statistics import median
from time import process_time
from typing import Any

import solver

GAMES, HELD = 20, 4
TILES = "A9 B2 C2 D4 E12 F2 G3 H2 I9 J1 K1 L4 M2 N6 O8 P2 Q1 R6 S4 T6 U4 V2 W2 X1 Y2 Z1 ?2"


def _endgame(seed: int) -> dict[str, Any]:
    """Plays from one rack until few tiles are left, and deals those to two."""
    rng, scrabble = random.Random(seed), solver.load("scrabble")
    bag = [each[0] for each in TILES.split() for _ in range(int(each[1:]))]
    rows = [["."] * 15 for _ in range(15)]
    for _ in range(60):
        rng.shuffle(bag)
        plays = scrabble.given(board=list(map("".join, rows)), rack="".join(bag[:7])).ask("plays").all
        if play := next((each for each in plays if len(bag) - len(each.tiles) >= 2 * HELD), None):
            bag[:7] = play.leave
            for (x, y), tile in zip(play.cells, play.tiles, strict=True):
                rows[y][x] = tile
    return {"board": list(map("".join, rows)), "rack": "".join(bag[:HELD]), "opponent": "".join(bag[HELD : 2 * HELD])}


def measure() -> list[str]:
    rules, times = solver.load("scrabble-endgame"), []
    for data in map(_endgame, range(GAMES)):
        began = process_time()
        rules.given(**data).ask("endgame")
        times.append(process_time() - began)
    return [f"{GAMES} endgames of {HELD} tiles a side: median {median(times):.1f} s, slowest {max(times):.1f} s"]


if __name__ == "__main__":
    print(*measure())
