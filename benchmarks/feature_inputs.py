"""Seeded inputs for `features.py`. Each function writes in the working folder, and gives the name of what it wrote."""

import json
from functools import cache
from pathlib import Path
from random import Random

from sudoku_lines import sudoku_line

import solver

RACE = """
needs: {length: int}
state: {at: 0, turns: 0}
moves:
  roll:
    if: turns < length // 3
    for: sides in [4, 6]
    chance: pips in range(1, sides + 1)
    then: {at: at + pips, turns: turns + 1}
goal: at == length
queries:
  asked: {find: chance}
"""
NIM = """
needs: {size: int}
state: {heaps: "[size, size + 1, size + 2]"}
moves:
  take:
    for: i in range(3) for left in range(heaps[i])
    then:
      heaps[i]: left
game: {stuck: loss}
queries:
  asked: {find: outcome}
"""
QUEENS = """
needs: {size: int}
variables:
  column: {for: y in range(size), in: range(size)}
constraints:
  columns: all_different(column[y] for y in range(size))
  rising: all_different(column[y] + y for y in range(size))
  falling: all_different(column[y] - y for y in range(size))
queries:
  asked: {find: solutions}
"""
MAZE_JUDGE = """
rules: rolling-die
judge:
  read: {h: int, map: "word[h]"}
  until: end
  print: route.cost
"""


def write(name: str, text: str) -> str:
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


@cache
def _solved_maze(side: int, seed: int) -> tuple[list[str], int]:
    """A die maze that can be solved, with its least cost."""
    chance, rules = Random(f"{side} {seed}"), _rules("rolling-die")
    while True:
        cells = "S" + "".join(chance.choices("........#", k=side * side - 2)) + "G"
        rows = [cells[start : start + side] for start in range(0, len(cells), side)]
        if route := rules.given(map=rows).ask("route"):
            return rows, route.cost


_rules = cache(solver.load)


def maze(side: int, seed: int = 0, name: str = "") -> str:
    rows, cost = _solved_maze(side, seed)
    text = f"rules: rolling-die\ngiven:\n  map: {json.dumps(rows)}\nexpect:\n  route: {{cost: {cost}}}\n"
    return write(name or f"maze-{side}.yaml", text)


def levels(count: int) -> str:
    for seed in range(count):
        maze(8, seed, f"levels-{count}/{seed:04}.yaml")
    return f"levels-{count}"


def maze_input(seeds: range) -> str:
    return "".join("8\n" + "\n".join(_solved_maze(8, seed)[0]) + "\n" for seed in seeds)


def cases(count: int) -> str:
    """A judge rulebook, with one maze in each of its cases."""
    for seed in range(count):
        write(f"cases-{count}/{seed}.in", maze_input(range(seed, seed + 1)))
        write(f"cases-{count}/{seed}.out", f"{_solved_maze(8, seed)[1]}\n")
    return write(f"cases-{count}.yaml", MAZE_JUDGE)


def sudokus(count: int) -> str:
    chance = Random(count)
    return write(f"{count}.sdm", "".join(sudoku_line(chance) + "\n" for _ in range(count)))


def maze_collection(count: int) -> str:
    return write(f"mazes-{count}.txt", "\n\n".join("\n".join(_solved_maze(8, seed)[0]) for seed in range(count)))


def sized(rules: str, **given: int) -> str:
    """One of the rulebooks above, with its data."""
    return write("sized.yaml", f"{rules}given: {json.dumps(given)}\n")
