"""Describe a puzzle in YAML; generic solvers answer its queries.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from solver.api.answers import Answer, plain
    from solver.api.puzzles import EngineName, Level, Puzzle, load, loads, publish, read
    from solver.api.stepping import Move, State
    from solver.base.errors import LimitReached, PuzzleError, PuzzleWarning
    from solver.values.dice import ArrowDie, Die
    from solver.values.directions import Direction
    from solver.values.hex_layout import HexLayout
    from solver.values.words.lexicon import Lexicon
    from solver.values.words.patterns import Pattern

__all__ = [
    "Answer",
    "ArrowDie",
    "Die",
    "Direction",
    "EngineName",
    "HexLayout",
    "Level",
    "Lexicon",
    "LimitReached",
    "Move",
    "Pattern",
    "Puzzle",
    "PuzzleError",
    "PuzzleWarning",
    "State",
    "load",
    "loads",
    "plain",
    "publish",
    "read",
]

# Imported on first use, so that `puzzle --help` and pytest's start-up pay for none of it.
_HOMES = {
    "api.answers": ("Answer", "plain"),
    "api.puzzles": ("EngineName", "Level", "Puzzle", "load", "loads", "publish", "read"),
    "api.stepping": ("Move", "State"),
    "base.errors": ("LimitReached", "PuzzleError", "PuzzleWarning"),
    "values.dice": ("ArrowDie", "Die"),
    "values.directions": ("Direction",),
    "values.hex_layout": ("HexLayout",),
    "values.words.lexicon": ("Lexicon",),
    "values.words.patterns": ("Pattern",),
}


if not TYPE_CHECKING:  # a type checker that saw this would accept any name

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"solver.{module}"), name)
        raise AttributeError(f"module 'solver' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
