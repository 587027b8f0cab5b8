"""Readers for the files that people already have, one module for each format. A rulebook names the ones it takes.

A format of puzzles has `read(lines, name)`, which gives a `Reading` for each puzzle of a file and never raises for
one of them, and `normalize(rows)`, for one puzzle that was typed as data: None if the rows are to stay as they are.
"""

from importlib import import_module
from typing import Any

OF_PUZZLES = ("grids", "sokoban", "sudoku", "rush-hour", "xd", "hexagons", "non", "clues", "tiles")
TILE_SET = "tile-set"
NOTATIONS = ("lurd",)


def reader(name: str) -> Any:
    """Imports a format's module when first needed, so that a rulebook loads only its own."""
    return import_module(f"solver.formats.{name.replace('-', '_')}")
