"""Dice, hexagons, patterns and word ladders from Python, each beside the plain Python that one would write instead."""

import random
import re
from collections import defaultdict
from collections.abc import Callable
from operator import itemgetter
from time import process_time
from timeit import repeat

import solver

Rivals = tuple[Callable[[], object], Callable[[], object]]  # ours, and the plain code


def _dice(chance: random.Random) -> Rivals:
    rolls = {
        "north": itemgetter(3, 2, 0, 1, 4, 5),
        "south": itemgetter(2, 3, 1, 0, 4, 5),
        "east": itemgetter(5, 4, 2, 3, 0, 1),
        "west": itemgetter(4, 5, 2, 3, 1, 0),
    }
    ways = chance.choices(list(rolls), k=300_000)

    def ours() -> object:
        die = solver.Die(1, 6, 5, 2, 3, 4)
        return [(die := die.roll(way)).top for way in ways]

    def plain() -> object:
        faces = (1, 6, 5, 2, 3, 4)
        return [(faces := rolls[way](faces))[0] for way in ways]

    return ours, plain


def _hexagons(chance: random.Random) -> Rivals:
    side = 60
    layout = solver.HexLayout((side - 1, side - 1), "even_row")
    cells = [(chance.randrange(side), chance.randrange(side), 0) for _ in range(50_000)]
    steps = [[(1, 0), (shift, -1), (shift - 1, -1), (-1, 0), (shift - 1, 1), (shift, 1)] for shift in (1, 0)]

    def around(x: int, y: int, z: int) -> object:
        return tuple([(x + dx, y + dy, z) for dx, dy in steps[y & 1] if 0 <= x + dx < side and 0 <= y + dy < side])

    return lambda: [layout.adjacent_coordinates(cell) for cell in cells], lambda: [around(*cell) for cell in cells]


def _patterns(chance: random.Random) -> Rivals:
    words = list(solver.Lexicon("enable"))
    ours = solver.Pattern("*T#_N*", limits=[6, 3], sets=["AEIOU"]).matches
    plain = re.compile("(?i).{0,6}T[AEIOU].N.{0,3}").fullmatch
    return lambda: [word for word in words if ours(word)], lambda: [word for word in words if plain(word)]


def _ladders(chance: random.Random) -> Rivals:
    words, rules = solver.Lexicon("enable").matching("______"), solver.load("word-ladder")
    pairs = [chance.sample(words, 2) for _ in range(50)]

    def gaps(word: str) -> list[str]:
        return [f"{word[:at]}_{word[at + 1 :]}" for at in range(len(word))]

    def plain() -> object:
        by_gap, lengths = defaultdict(list), []
        for word in words:
            for gap in gaps(word):
                by_gap[gap].append(word)
        for start, target in pairs:
            queue, depth = [start], {start: 0}
            for word in queue:
                if target in depth:
                    break
                for near in (near for gap in gaps(word) for near in by_gap[gap] if near not in depth):
                    depth[near] = depth[word] + 1
                    queue.append(near)
            lengths.append(depth.get(target))
        return lengths

    return lambda: [rules.given(start=start, target=target).ask("ladder").cost for start, target in pairs], plain


def measure() -> list[str]:
    lines = []
    for name, make in (
        ("300,000 of Die.roll", _dice),
        ("50,000 of HexLayout.adjacent_coordinates", _hexagons),
        ("Pattern.matches on each word of ENABLE", _patterns),
        ("50 word ladders of six letters", _ladders),
    ):
        rivals = make(random.Random(0))
        if rivals[0]() != rivals[1]():
            raise RuntimeError(f"the answers differ: {name}")
        ours, plain = (min(repeat(each, timer=process_time, number=1, repeat=5)) for each in rivals)
        lines.append(f"{name}: {ours * 1000:.0f} ms, {ours / plain:.1f}x plain Python")
    return lines
