"""Prints the figures of docs/speed.md and docs/constraints.md: `python benchmarks/run.py [PART]...`.

The parts are graphs, levels, words, suites, sudoku_lines and logic.
"""

import sys
from importlib import import_module

if __name__ == "__main__":
    for name in sys.argv[1:] or ("graphs", "levels", "words", "suites", "sudoku_lines", "logic", "generators"):
        for line in import_module(name).measure():
            print(line, flush=True)
