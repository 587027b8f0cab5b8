"""Reading word lists: ENABLE, a user's file, or a list of texts."""

from collections.abc import Iterable, Mapping
from operator import itemgetter
from pathlib import Path

from solver.base import files
from solver.base.errors import Place, PuzzleError
from solver.base.limits import tick, ticking
from solver.formats import text_of, word_list
from solver.formats.reading import FormatError
from solver.values.base import Value, brief, kind
from solver.values.words.patterns import capitals, is_letter

Scores = dict[str, int]
ENABLE = "enable"
ENABLE_PATH = Path(__file__).with_name("enable.txt.gz")
_ENABLE_SHA256 = "3f16130220645692ed49c7134e24a18504c2ca55b3c012f7290e3e77c63b1a89"
_INSIDE_WORDS = "'’-.·&"  # as in O'CLOCK, X-RAY and the Catalan tile L·L


def enable_bytes() -> bytes:
    """The ENABLE list, which Alan Beale and M. Cooper compiled and placed in the public domain."""
    import gzip
    import zlib
    from hashlib import sha256

    path, mend = ENABLE_PATH, "install Puzzlewright again"
    try:
        content = gzip.decompress(files.read_bytes(path))
    except (OSError, EOFError, zlib.error):
        content = b""
    if sha256(content).hexdigest() != _ENABLE_SHA256:
        raise PuzzleError(f"{path} is not the ENABLE word list: its SHA-256 differs", mend=mend)
    return content


def _strays(text: str) -> set[str]:
    return {c for c in set(text) if not (is_letter(c) or c.isdecimal() or c in _INSIDE_WORDS)}


def _first_stray(words: list[str]) -> tuple[int, int] | None:
    """The index of the first word that has a character which no word may have, and that character's index."""
    strays = _strays("".join(words))
    faulty = (number for number, word in enumerate(words) if not strays.isdisjoint(word))
    number = next(faulty, None) if strays else None
    return None if number is None else (number, next(i for i, c in enumerate(words[number]) if c in strays))


def _in_order(words: list[str]) -> list[str]:
    tick()
    distinct = dict.fromkeys(capitals("\n".join(words)).split("\n"))  # keeps a sorted list quick to sort
    distinct.pop("", None)
    tick()
    return sorted(distinct)


def _best_scores(scored: Iterable[tuple[str, int]]) -> Scores:
    """By word, in capitals. A word that is listed twice, as `polish` and `Polish` are, has its better score."""
    return {capitals(word): score for word, score in ticking(sorted(scored, key=itemgetter(1))) if word}


def words_of_file(content: bytes, name: str) -> tuple[list[str], Scores]:
    """One word a line, in any case, perhaps with a score or a definition. They come back in capitals, in order."""
    lines = files.lines_of(text_of(content), "the word list")
    words, others, scores = [line.strip() for line in lines], list[str](), dict[int, int]()
    if fault := _first_stray(words):
        try:
            words, others, scores = word_list.read(lines)
        except FormatError as slip:
            raise slip.at(Place(name, slip.line + 1, 1, lines[slip.line])) from None
        fault = _first_stray(words)
    if fault:
        y, stray = fault[0], words[fault[0]][fault[1]]
        place = Place(name, y + 1, lines[y].index(stray, max(lines[y].find(words[y]), 0)) + 1, lines[y])
        if stray == "\ufffd":
            raise PuzzleError(files.NOT_UTF_8, place, files.SAVE_AS_UTF_8)
        why = f"a word list has one word a line, and this word has {stray!r} in it"
        if stray in ";," and scores:
            why = f"the score after {stray!r} is not a number"
        raise PuzzleError(why, place, "after a word there may be `;` and a score, or a space and a definition")
    if not any(words):
        raise PuzzleError("the word list has no words", Place(name, 1), "write one word a line")
    return _in_order(words + others), _best_scores((words[line], score) for line, score in scores.items())


def words_of_list(items: Iterable[Value]) -> list[str]:
    words = []
    for item in ticking(items):
        if not isinstance(item, str):
            mend = "put it in quotes" if isinstance(item, int | None) else None
            raise PuzzleError(f"a word is text, and {brief(item)} is {kind(item)}", mend=mend)
        words.append(item.strip())
    if fault := _first_stray(words):
        word = words[fault[0]]
        raise PuzzleError(f"{brief(word)} is not one word: it has {word[fault[1]]!r} in it")
    return _in_order(words)


def scores_of_map(scores: Mapping[str, Value]) -> Scores:
    """The scores of a map from words. A word whose value is not a whole number has none."""
    return _best_scores((word.strip(), score) for word, score in scores.items() if type(score) is int)
