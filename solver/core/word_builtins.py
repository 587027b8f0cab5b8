"""The built-ins for words and word games."""

from collections import defaultdict
from itertools import combinations
from pathlib import Path

from solver.base.errors import PuzzleError
from solver.core.operations import each, listed
from solver.values.base import Exposed, Value, brief
from solver.values.words.lexicon import Lexicon
from solver.values.words.patterns import Pattern
from solver.values.words.plays import Play
from solver.values.words.positions import Position
from solver.values.words.typed_plays import Verdict
from solver.values.words.word_games import WordGame
from solver.values.words.word_lists import ENABLE

# Where the first argument of one of these is a text that the file names, it arrives as a `pathlib.Path`, joined
# to that file's folder. Any other text arrives as it is, and must not be opened.
READS_FILES: frozenset[str] = frozenset({"lexicon", "word_list"})
BUILT_IN_WORD_LISTS: frozenset[str] = frozenset({ENABLE})


def lexicon(source: Value, /) -> Lexicon:
    if isinstance(source, Lexicon):
        return source
    if isinstance(source, str) and source not in BUILT_IN_WORD_LISTS:
        why = f"{brief(source)} is not a word list that this file names"
        raise PuzzleError(why, mend="write the path in full, in the rules or under `given`; for words, give a list")
    try:
        return Lexicon(source)
    except PuzzleError as error:
        if isinstance(source, Path) and error.place is None and not error.mend:
            error.mend = f"a word list is `{ENABLE}`, the path of a file with one word a line, or a list of words"
        raise


def word_list(source: Value, /, add: Value = (), remove: Value = ()) -> Lexicon:
    """`lexicon` with changes, under a name that a rulebook whose data is called `lexicon` can still reach."""
    added, removed = (Lexicon(words.split() if isinstance(words, str) else words or ()) for words in (add, remove))
    return lexicon(source)._changed(added, removed)


def crossings(runs: Value) -> tuple[Value, ...]:
    """For each cell that two runs share: one run, the cell's index in it, the other run, and its index there."""
    through = defaultdict(list)
    for run in each(runs):
        for index, cell in enumerate(listed(run)):
            through[cell].append((run, index))
    return tuple((*a, *b) for places in through.values() for a, b in each(combinations(places, 2)))


WORD_TYPES: tuple[type[Exposed], ...] = (Lexicon, Pattern, WordGame, Position, Play, Verdict)
