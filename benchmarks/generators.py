"""The CPU time of `puzzle generate` on each generator in the gallery, with the cache empty and then warm."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

GENERATORS = Path(__file__).parents[1] / "puzzles" / "generators"
COUNTS = {"die-maze": 10, "sokoban": 5, "latchkey": 10, "sudoku": 20, "hex-route": 10, "minefield": 10}


def seconds(name, count, cache):
    with tempfile.TemporaryDirectory() as folder:
        command = [Path(sys.executable).with_name("puzzle"), "generate", GENERATORS / f"{name}.yaml", "-o", folder]
        environment = os.environ | {"PUZZLEWRIGHT_CACHE": cache}
        before = sum(os.times()[2:4])
        subprocess.run([*command, "--count", str(count)], env=environment, check=True, stdout=subprocess.DEVNULL)
        return sum(os.times()[2:4]) - before


def measure():
    for name, count in COUNTS.items():
        with tempfile.TemporaryDirectory() as cache:
            empty, warm = (seconds(name, count, cache) for _ in range(2))
        yield f"{name}, {count} levels: {empty:.1f} s with the cache empty, {warm:.1f} s with it warm"
