"""Many small searches through the Python interface, as a level designer's loop makes them."""

import random
from time import process_time

import solver


def _maze(chance: random.Random) -> list[str]:
    cells = "S" + "".join(chance.choices("....#", k=62)) + "G"
    return [cells[start : start + 8] for start in range(0, 64, 8)]


def measure() -> list[str]:
    chance, rules = random.Random(1), solver.load("rolling-die")
    mazes = [_maze(chance) for _ in range(2000)]
    rules.given(map=mazes[0]).ask("route", engine="native")
    costs, lines = {}, []
    for engine, count in (("native", len(mazes)), ("networkx", 200)):
        began = process_time()
        costs[engine] = [rules.given(map=maze).ask("route", engine=engine).cost for maze in mazes[:count]]
        lines.append(f"8x8 mazes on the {engine} engine: {count / (process_time() - began):,.0f} a second")
    if costs["native"][:200] != costs["networkx"]:
        raise RuntimeError("the engines disagree")
    return lines
