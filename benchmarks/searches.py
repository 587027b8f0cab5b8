"""Hard searches with no hints, each as a whole process, with the planner and with `--plain`. Needs POSIX."""

import json
import random
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

PUZZLE = Path(sys.executable).with_name("puzzle")
SECONDS = 10
ROUTE = "\nqueries:\n  route: {find: shortest}\n"
PANCAKES = """
state:
  stack: {start}
moves:
  flip:
    for: k in range(2, len(stack) + 1)
    then:
      stack: stack[:k][::-1] + stack[k:]
goal: stack == sorted(stack)"""
RING = """
state:
  ring: {start}
moves:
  turn:
    for: k in [1, -1]
    then:
      ring: ring[k:] + ring[:k]
  spin:
    then:
      ring: ring[:4][::-1] + ring[4:]
goal: ring == sorted(ring)"""
KLOTSKI = """
let:
  board: square(['BAAC', 'BAAC', 'DEEF', 'DGHF', 'I..J'])
state:
  tray: board
moves:
  slide:
    for: piece in 'ABCDEFGHIJ' for body in [tray.find_all(piece)] for d in board.directions
    if: all(tray.get(c + d, '#') in ('.', piece) for c in body)
    then:
      tray[c] for c in body: ('.')
      tray[c + d] for c in body: piece
goal: tray.find_all('A')[0] == (1, 3)"""
PEGS = """
let:
  board: square(['##ooo##', '##ooo##', 'ooooooo', 'ooo.ooo', 'ooooooo', '##ooo##', '##ooo##'])
state:
  holes: board
moves:
  jump:
    for: c in holes.find_all('o') for d in board.directions
    if: holes[c + d] == 'o' and holes[c + 2 * d] == '.'
    then:
      holes[c]: ('.')
      holes[c + d]: ('.')
      holes[c + 2 * d]: ('o')
goal: holes.find_all('o') == [(3, 3)]"""


def _puzzles() -> dict[str, str]:
    shuffled = random.Random(1).sample
    swapped = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 15, 14, 0]]
    return {
        "a 15-puzzle with two tiles swapped": f"rules: sliding-tiles\ngiven: {{start: {swapped}}}",
        "30 pancakes": PANCAKES.format(start=shuffled(range(30), 30)),
        "Top Spin with 14 counters": RING.format(start=shuffled(range(14), 14)),
        "Klotski, with a letter for each block": KLOTSKI,
        "English peg solitaire": PEGS,
    }


def _solved(path: Path, *options: str) -> tuple[dict[str, object] | None, float]:
    """The answer, unless a limit stops it, and the CPU time."""
    began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [str(PUZZLE), "solve", str(path), "route", "--json", "--time-limit", str(SECONDS), *options]
    printed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began
    return json.loads(printed)["answers"].get("route"), seconds


def measure() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.yaml")
        for name, text in _puzzles().items():
            path.write_text(text + ROUTE)
            plain, plain_seconds = _solved(path, "--plain")
            answer, seconds = min((_solved(path) for _ in range(3)), key=lambda each: each[1])
            if answer is None or (plain and plain["cost"] != answer["cost"]):
                raise RuntimeError(f"no answer, or two that differ, for {name}")
            without = f"{plain_seconds:.1f} s" if plain else f"no answer in {SECONDS} s"
            yield f"{name}: cost {answer['cost']} in {seconds:.1f} s; plain: {without}"
