"""A word list as a flat graph, in which words share their beginnings and their endings.

The graph is an array of 32-bit numbers. A node is one *bank* for each 32 letters of the alphabet. A bank is a mask
of the letters that can come next, then an edge for each of them. An edge is twice the index of a node, plus 1 if a
word ends there. The node at 0 has no letters, so the edge 0 leads nowhere. The last number is the edge to the root.
"""

import sys
from array import array
from collections.abc import Iterable, Mapping
from functools import lru_cache

from solver.base import cache
from solver.base.limits import reserve, ticking
from solver.native.kernels.play_layout import BANK
from solver.words.values.lexicon import Lexicon
from solver.words.values.premiums import LONGEST_SIDE

_FORMAT = f"1 {BANK} {sys.byteorder}"
_SMALLEST_CACHED = 20_000  # characters


def bank_count(letters: int) -> int:
    return -(-letters // BANK)


class _Builder:
    def __init__(self, banks: int) -> None:
        self.graph, self._banks = array("I", [0] * banks), banks
        self._known: dict[tuple[int, ...], int] = {(): 0}

    def edge_to(self, children: list[int]) -> int:
        """`children` are letters, ascending, each followed by its edge. Equal nodes are stored once."""
        key = tuple(children)
        if (edge := self._known.get(key)) is None:
            edge = self._known[key] = 2 * len(self.graph)
            banks = [[0] for _ in range(self._banks)]
            for letter, onward in zip(key[::2], key[1::2], strict=True):
                banks[letter // BANK][0] |= 1 << letter % BANK
                banks[letter // BANK].append(onward)
            for bank in banks:
                self.graph.extend(bank)
        return edge


def _build(words: Iterable[str], numbers: Mapping[str, int]) -> bytes:
    """`words` are sorted, and `numbers` follow the same order."""
    builder = _Builder(bank_count(len(numbers)))
    path: list[list[int]] = [[]]  # the nodes along the last word, which may still gain children
    last = ""
    for word in ticking([*words, ""]):
        shared, most = 0, min(len(word), len(last))
        while shared < most and word[shared] == last[shared]:
            shared += 1
        for _ in range(len(last) - shared):
            edge = builder.edge_to(path.pop())
            path[-1][-1] |= edge
        for symbol in word[shared:]:
            path[-1] += numbers[symbol], 0
            path.append([])
        if word:
            path[-2][-1] = 1
        last = word
    builder.graph.append(builder.edge_to(path[0]))
    return builder.graph.tobytes()


@lru_cache(maxsize=4)
def word_graph(words: Lexicon, alphabet: str) -> "array[int]":
    """The words of two letters or more that the alphabet can spell. A letter's number is its index there."""

    def make() -> bytes:
        reserve(20 * len(words._text), "the word graph")
        # Renaming the letters to their numbers makes the words sort as the graph's edges do.
        numbered = {ord(symbol): 1 + number for number, symbol in enumerate(alphabet)}
        letters = frozenset(alphabet)
        playable = (word for word in ticking(words) if 1 < len(word) <= LONGEST_SIDE and letters.issuperset(word))
        spellable = sorted(word.translate(numbered) for word in playable)
        return _build(spellable, {chr(1 + number): number for number in range(len(alphabet))})

    if len(words._text) < _SMALLEST_CACHED:
        return array("I", make())
    return array("I", cache.cached(cache.entry_name("word-graph", _FORMAT, alphabet, words._text), make))
