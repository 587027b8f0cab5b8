"""How time and memory grow with a file of sudoku lines: `python benchmarks/sudoku_lines.py [JOBS]`. Needs POSIX."""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

PUZZLE = Path(sys.executable).with_name("puzzle")
SIZES = (1_000, 10_000)
CLUES = 36


def sudoku_line(chance: random.Random) -> str:
    """Some cells of a shuffled full grid. It has a solution, and perhaps more."""
    rows, columns = ([3 * a + b for a in chance.sample(range(3), 3) for b in chance.sample(range(3), 3)] for _ in "yx")
    digits, kept = chance.sample("123456789", 9), set(chance.sample(range(81), CLUES))
    cells = [digits[(3 * y + y // 3 + x) % 9] for y in rows for x in columns]
    return "".join(cell if at in kept else "." for at, cell in enumerate(cells))


def _is_solved(line: str, rows: list[list[int]]) -> bool:
    cells = [digit for row in rows for digit in row]
    boxes = [[rows[top + y][left + x] for y in range(3) for x in range(3)] for top in (0, 3, 6) for left in (0, 3, 6)]
    is_full = all(sorted(unit) == [*range(1, 10)] for unit in (*rows, *zip(*rows, strict=True), *boxes))
    return is_full and all(clue in (".", str(digit)) for clue, digit in zip(line, cells, strict=True))


def _timed(folder: Path, size: int, jobs: int) -> str:
    chance = random.Random(size)
    lines = [sudoku_line(chance) for _ in range(size)]
    (folder / "lines.sdm").write_text("\n".join(lines) + "\n")
    with open(folder / "answers.json", "w") as output:
        command = [PUZZLE, "solve", "sudoku", folder / "lines.sdm", "--json", "--jobs", str(jobs)]
        began = perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=output).pid, 0)
        seconds = perf_counter() - began
    found = json.loads((folder / "answers.json").read_text())["puzzles"]
    if status or not all(_is_solved(line, each["answers"]["solved"]) for line, each in zip(lines, found, strict=True)):
        raise RuntimeError("some lines were not solved")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    cpu = usage.ru_utime + usage.ru_stime
    return (
        f"puzzle solve, {size:,} sudoku lines, --jobs {jobs}: {seconds:.1f} s ({cpu:.1f} s of CPU), {megabytes:.0f} MB"
    )


def measure(jobs: int = 1) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        return [_timed(Path(folder), size, jobs) for size in SIZES]


if __name__ == "__main__":
    print("\n".join(measure(*map(int, sys.argv[1:]))))
