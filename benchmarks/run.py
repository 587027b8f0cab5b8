"""Prints the figures of docs/speed.md: `python benchmarks/run.py [graphs] [levels] [words] [suites] [sudoku_lines]`."""

import sys
from importlib import import_module

if __name__ == "__main__":
    for name in sys.argv[1:] or ("graphs", "levels", "words", "suites", "sudoku_lines", "generators"):
        for line in import_module(name).measure():
            print(line, flush=True)
