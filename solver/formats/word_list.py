"""Word lists whose lines have more than the word: a number, a score, a clue, a definition, or other words."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from solver.base.limits import ticking
from solver.formats.reading import FormatError

_SCORED = re.compile(r'"?([^;,\t"]*+)"? *[;,\t] *"?([-+]?[0-9]{1,18})(?![0-9])[0-9.]*"? *(?:[;,\t].*)?')
_SCORE_FIRST = re.compile(r"([0-9]{1,18}) *; *([^;0-9]+)")
_SPACED_SCORE = re.compile(r"([^\s;,]+) +([-+]?[0-9]{1,18})")
_IN_PHRASES = re.compile(r"[\s!?:/()_+“”…]")
_PUNCTUATION = re.compile(r"[\s!?:/()_+“”…'’.&-]")
_DEFINED = re.compile(r"([^\s;,]+)\s+(.+)")
_HEADING = re.compile(r'"?(?:word|entry|answer)s?"? *[;,\t] *"?(?:score|rating|points|definition|clue)\b.*', re.I)
_NUMBERED = re.compile(r"[0-9][0-9-]*[.):]?(?:\s+|\s*[,;]\s*)(.*[^\W\d].*)")
_LINKING_WORDS = frozenset({"a", "an", "the", "of", "to", "or", "in", "that", "with"})
_ONE_WORD = "write a phrase with no spaces; a score goes after `;`"


def _is_sorted(words: Sequence[str]) -> bool:
    return all(a.lower() < b.lower() for a, b in pairwise(words))


def _are_columns(rows: list[list[str]], first_line: int) -> bool:
    """Whether lines of several words are all words of the list. Raises if they may as well be definitions."""
    words = [word for row in rows for word in row]
    is_plain = all(map(str.isalpha, words)) and len({word.isupper() for word in words}) == 1
    if not is_plain or 3 * sum(not _LINKING_WORDS.isdisjoint(map(str.lower, row[1:])) for row in rows) >= len(rows) > 1:
        return False
    by_columns = [word for column in zip_longest(*rows) for word in column if word]
    if len(words) > 3 and (_is_sorted(words) or _is_sorted(by_columns)):
        return True
    why = "this could be several words, a phrase, or a word with its definition"
    raise FormatError(why, first_line, len(rows[0][0]), "write one word a line; put a definition in brackets")


class WordList(NamedTuple):
    words: list[str]  # the first of each line, or '' for a line with none. An odd line comes back whole.
    others: list[str]  # further words of those lines
    scores: dict[int, int]  # by line


def _entry(written: str) -> str:
    """A scored entry as a grid has it: a phrase loses its spaces and punctuation."""
    return _PUNCTUATION.sub("", written) if _IN_PHRASES.search(written) else written


def _with_scores_last(lines: list[str]) -> list[str]:
    """Turns `60;CAT` into `CAT;60`, unless the numbers rise throughout, and so only count the lines."""
    if not any(map(_SCORE_FIRST.fullmatch, lines[:5])):
        return lines
    found = [_SCORE_FIRST.fullmatch(line) for line in ticking(lines)]
    numbers = [int(each[1]) for each in found if each]
    if 2 * len(numbers) <= sum(map(bool, lines)) or all(a < b for a, b in pairwise(numbers)):
        return lines
    return [f"{each[2]};{each[1]}" if each else line for each, line in zip(found, lines, strict=True)]


def read(lines: Sequence[str]) -> WordList:
    words, defined, scores = list[str](), dict[int, str](), dict[int, int]()
    stripped = [line.strip() for line in lines]
    stripped = _with_scores_last(stripped)
    numbered = [_NUMBERED.fullmatch(line) for line in stripped if line and not line.startswith("#")]
    if 2 * sum(map(bool, numbered)) > len(numbered):
        stripped = [found[1] if (found := _NUMBERED.fullmatch(line)) else line for line in stripped]
    has_spaced_scores = 2 * sum(bool(_SPACED_SCORE.fullmatch(line)) for line in stripped[:200]) > len(numbered[:200])
    for number, line in ticking(enumerate(stripped)):
        if line.startswith("#") or (len(words) < 5 and _HEADING.fullmatch(line)):
            line = ""
        elif scored := _SCORED.fullmatch(line):
            line, scores[number] = _entry(scored[1].strip()), int(scored[2])
        elif has_spaced_scores and (scored := _SPACED_SCORE.fullmatch(line)):
            line, scores[number] = scored[1], int(scored[2])
        elif entry := _DEFINED.fullmatch(line):
            line, defined[number] = entry[1], entry[2]
        words.append(line.rstrip(";,"))
    if not defined:
        return WordList(words, [], scores)
    # `ice cream` in a list of single words is a phrase, and to keep only ICE would be a guess.
    are_few = 2 * len(defined) <= sum(map(bool, words))
    rows = [[word, *defined.get(number, "").split()] for number, word in enumerate(words) if word]
    if not are_few and _are_columns(rows, min(defined)):
        return WordList(words, [word for row in rows for word in row[1:]], scores)
    if are_few or all(map(str.isalpha, defined.values())):
        for number, rest in defined.items():
            if not ("\t" in lines[number].strip() or re.search(r"[\[<{(]", rest)):
                why = "this could be a phrase or a word with its definition, in a list that has one word a line"
                raise FormatError(why, number, lines[number].index(words[number]) + len(words[number]), _ONE_WORD)
    return WordList(words, [], scores)
