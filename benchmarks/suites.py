"""How long `puzzle test` takes on large suites of small puzzles."""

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


def _write_suite(folder: Path, size: int) -> None:
    """Different 6 by 4 mazes, each with one route to find, whose cost is known without a search."""
    chance = random.Random(size)
    for number in range(size):
        cells = [[chance.choice("..~") for _ in range(6)] for _ in range(4)]
        row = chance.randrange(4)
        cells[row] = list("S....G")
        rows = "".join(f"    {''.join(line)}\n" for line in cells)
        path = folder / f"{number // 100:03}" / f"{number:05}.yaml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"rules: hex-route\ngiven:\n  map: |\n{rows}expect:\n  route: {{cost: 5}}\n")


def _timed(folder: Path, size: int, jobs: int) -> str:
    before, began = os.times(), perf_counter()
    done = subprocess.run([PUZZLE, "test", folder, "--jobs", str(jobs), "--json"], capture_output=True, check=True)
    seconds, after = perf_counter() - began, os.times()
    if (passed := json.loads(done.stdout)["counts"]["passed"]) != size:
        raise RuntimeError(f"{passed} of {size} puzzles passed")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return f"puzzle test, {size:,} small puzzles, --jobs {jobs}: {seconds:.1f} s ({cpu:.1f} s of CPU)"


def measure() -> list[str]:
    lines = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            _write_suite(Path(folder), size)
            lines += [_timed(Path(folder), size, jobs) for jobs in (1, 2)]
    return lines


if __name__ == "__main__":
    print("\n".join(measure()))
