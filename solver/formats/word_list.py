"""Word lists whose lines have more than the word: a score, a clue or a definition."""

import re
from collections.abc import Sequence

from solver.base.limits import ticking
from solver.formats.reading import Misread

_SCORED = re.compile(r'"?([^;,\t"]*+)"? *[;,\t] *"?[-+]?[0-9][0-9.]*"? *(?:[;,\t].*)?')
_DEFINED = re.compile(r"([^\s;,]+)\s+(.+)")
_HEADING = re.compile(r'"?(?:word|entry|answer)s?"? *[;,\t] *"?(?:score|rating|points|definition|clue)\b.*', re.I)
_ONE_WORD = "write a phrase with no spaces; a score goes after `;`"


def read(lines: Sequence[str]) -> list[str]:
    """The word of each line, or '' for a line with none. A line of no known form comes back whole."""
    words, defined = list[str](), dict[int, str]()
    for number, line in ticking(enumerate(map(str.strip, lines))):
        if line.startswith("#") or (len(words) < 5 and _HEADING.fullmatch(line)):
            line = ""
        elif scored := _SCORED.fullmatch(line):
            line = scored[1].strip()
        elif entry := _DEFINED.fullmatch(line):
            line, defined[number] = entry[1], entry[2]
        words.append(line.rstrip(";,"))
    # `ice cream` in a list of single words is a phrase, and to keep only ICE would be a guess.
    are_few = 2 * len(defined) <= sum(map(bool, words))
    for number, rest in defined.items() if are_few or all(map(str.isalpha, defined.values())) else ():
        if not ("\t" in lines[number].strip() or re.search(r"[\[<{(]", rest)):
            why = "this could be a phrase or a word with its definition, in a list that has one word a line"
            raise Misread(why, number, lines[number].index(words[number]) + len(words[number]), _ONE_WORD)
    return words
