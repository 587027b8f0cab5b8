"""Pencil puzzles, packings, a crossword fill and a file of hard sudokus, each as a whole process. Needs POSIX.

The battleships, fillomino, heyawake, hidato, nurikabe and Statue Park in `logic_cases` were generated at random. The
others were made by Simon Tatham's Portable Puzzle Collection (20230122). Every answer there is from a CP-SAT model
written for that genre alone.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from sudoku_lines import _is_solved

from solver.values.words.word_lists import enable_bytes

HERE = Path(__file__).resolve().parent
PUZZLE = Path(sys.executable).with_name("puzzle")
RUNS = 3
HARD_SUDOKUS = 200
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."  # Arto Inkala, 2012
CROSSWORD = """\
....#.....#....
....#.....#....
..........#....
......##.......
###....#....###
...#.....#.....
.....#.....#...
....#.....#....
...#.....#.....
.....#.....#...
###....#....###
.......##......
....#..........
....#.....#....
....#.....#....
"""


def _timed(*arguments: object, given: str = "") -> tuple[str, float]:
    """The output, and the CPU time of the fastest run."""
    times = []
    for _ in range(RUNS):
        began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run([PUZZLE, *map(str, arguments)], input=given, capture_output=True, text=True, check=True)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began)
    return done.stdout, min(times)


def _genre(case: Path) -> str:
    output, seconds = _timed("judge", HERE / "problems" / f"{case.stem}.yaml", given=(given := case.read_text()))
    if output.split() != case.with_suffix(".out").read_text().split():
        raise RuntimeError(f"a wrong answer for {case}")
    sides = given.splitlines()[0].split()
    return f"{case.stem}, {sides[0]} by {sides[-1]}: {seconds:.2f} s"


def _packings(name: str, count: int) -> str:
    output, seconds = _timed("solve", HERE.parent / "puzzles" / "classics" / f"{name}.yaml", "ways")
    if f"count {count}," not in output:
        raise RuntimeError(f"a wrong count for {name}")
    return f"{name}, all {count:,} packings: {seconds:.2f} s"


def _crossword(folder: Path, is_scored: bool) -> str:
    given: dict[str, object] = {"grid": CROSSWORD.split()}
    chance = random.Random(0)
    scores = {word: chance.randint(1, 100) for word in enable_bytes().decode().upper().split()}
    if is_scored:
        (folder / "scored.txt").write_text("".join(f"{word};{score}\n" for word, score in scores.items()))
        given["words"] = "scored.txt"
    (path := folder / "grid.yaml").write_text(json.dumps({"rules": "crossword", "given": given}))
    output, seconds = _timed("solve", path, "--json")
    rows = ["".join(row) for row in json.loads(output)["answers"]["filled"]]
    entries = [word for line in (*rows, *map("".join, zip(*rows, strict=True))) for word in line.split("#") if word]
    if len(set(entries) & scores.keys()) < len(entries):
        raise RuntimeError("the fill has a repeat, or something that is not a word")
    scored = f", scored at random from 1 to 100, mean {sum(map(scores.__getitem__, entries)) / len(entries):.0f}"
    return f"crossword, 15 by 15, {len(entries)} words{scored if is_scored else ''}: {seconds:.2f} s"


def _disguised(line: str, chance: random.Random) -> str:
    """The same sudoku with its rows, columns and digits shuffled, which gives a search other luck."""
    rows, columns = ([3 * a + b for a in chance.sample(range(3), 3) for b in chance.sample(range(3), 3)] for _ in "yx")
    digits = str.maketrans("123456789", "".join(chance.sample("123456789", 9)))
    return "".join(line[9 * y + x] for y in rows for x in columns).translate(digits)


def _sudokus(folder: Path) -> str:
    chance = random.Random(0)
    lines = [_disguised(INKALA, chance) for _ in range(HARD_SUDOKUS)]
    (path := folder / "hard.sdm").write_text("\n".join(lines) + "\n")
    output, seconds = _timed("solve", "sudoku", path, "--json", "--jobs", 1)
    for line, each in zip(lines, json.loads(output)["puzzles"], strict=True):
        if not (each["answers"]["check"]["unique"] and _is_solved(line, each["answers"]["solved"])):
            raise RuntimeError(f"a wrong answer for {line}")
    return f"{HARD_SUDOKUS} hard sudokus: {seconds:.2f} s"


def measure() -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        genres = map(_genre, sorted(HERE.glob("logic_cases/*.in")))
        packings = map(_packings, ("pentominoes", "soma"), (2339, 240))
        crosswords = (_crossword(Path(folder), is_scored) for is_scored in (False, True))
        return [*genres, *packings, *crosswords, _sudokus(Path(folder))]
