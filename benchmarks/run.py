"""Prints the figures in the manual: `python benchmarks/run.py [PART]...`."""

import sys
from importlib import import_module

PARTS = (
    "features",
    "graphs",
    "searches",
    "levels",
    "words",
    "endgames",
    "library",
    "suites",
    "sudoku_lines",
    "logic",
    "generators",
    "exports",
    "pages",
)

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        for line in import_module(name).measure():
            print(line, flush=True)
