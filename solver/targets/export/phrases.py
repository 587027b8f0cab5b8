"""Choosing the repeated runs of C++ tokens that are worth a macro.

Each different token is given a character, so that phrases can be counted and replaced with the methods of `str`.
"""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from solver.targets.export.cpp_outline import is_name, is_word

_LONGEST = 16  # tokens in a phrase
_ROUNDS = 3  # a later one finds phrases that hold earlier ones
_NAME_BYTES = 2  # the usual length of a short name
_DEFINITION_BYTES = len("#define  \n") + _NAME_BYTES
_END = "\0"  # of the code, and of each phrase's definition


def with_phrases_named(
    tokens: Sequence[str], untouched: Collection[int], fixed: Collection[str]
) -> tuple[dict[str, list[str]], list[str]]:
    """The phrases by name, and the tokens with those names in their places.

    No phrase holds a directive, or a token at one of the places `untouched`. Names not in `fixed` will be made short.
    """
    text = _Text(tokens, untouched, fixed)
    for _ in range(_ROUNDS):
        text.name_best_phrases()
    code, *bodies = ([text.tokens[each] for each in part] for part in text.letters.split(_END))
    return dict(zip(text.names, bodies, strict=True)), code


class _Text:
    def __init__(self, tokens: Sequence[str], untouched: Collection[int], fixed: Collection[str]) -> None:
        self.tokens = {_END: ""}  # what each character stands for
        self.names: list[str] = []
        self._bytes: dict[str, int] = {}
        self._words: set[str] = set()  # the characters that need a space between them
        self._barriers = {_END}
        keys = [(token, at in untouched or token[0] == "#") for at, token in enumerate(tokens)]
        letter_for = {}
        for (token, is_barrier), uses in Counter(keys).items():
            is_renamed = is_name(token) and token not in fixed
            size = self._name_bytes(uses) if is_renamed else len(token)
            letter_for[token, is_barrier] = letter = self._new_letter(token, size)
            if is_barrier:
                self._barriers.add(letter)
        self.letters = "".join(letter_for[each] for each in keys)

    @staticmethod
    def _name_bytes(uses: int) -> int:
        """A guess, since the commonest names get one letter."""
        return 1 if uses > 40 else _NAME_BYTES

    def _new_letter(self, token: str, size: int) -> str:
        letter = chr(len(self.tokens))
        self.tokens[letter], self._bytes[letter] = token, size
        if is_word(token):
            self._words.add(letter)
        return letter

    def name_best_phrases(self) -> None:
        """Greedy. A phrase's saving only falls as others are named, so it is worked out again when it comes up."""
        queue = [(-saving, phrase) for phrase, saving in self._repeated()]
        heapq.heapify(queue)
        while queue:
            _, phrase = heapq.heappop(queue)
            if (saving := self._saving(phrase)) <= 0:
                continue
            if queue and saving < -queue[0][0]:
                heapq.heappush(queue, (-saving, phrase))
                continue
            self.names.append(name := f"phrase__{len(self.names)}")
            letter = self._new_letter(name, self._name_bytes(self.letters.count(phrase)))
            self.letters = self.letters.replace(phrase, letter) + _END + phrase

    def _repeated(self) -> Iterator[tuple[str, int]]:
        """Each phrase that may be worth a macro, with the most that it could save."""
        letters, sizes = self.letters + _END, {"": 0}
        found = dict.fromkeys(range(len(letters)), "")  # by where it starts, each repeated phrase of the length so far
        for length in range(_LONGEST):
            found = {
                at: own + letters[at + length]
                for at, own in found.items()
                if letters[at + length] not in self._barriers
            }
            for phrase, uses in Counter(found.values()).items():
                if uses > 1:
                    size = sizes[phrase] = sizes[phrase[:-1]] + self._bytes[phrase[-1]] + self._gap(phrase[-2:])
                    if (saving := uses * (size - self._name_bytes(uses)) - size - _DEFINITION_BYTES) > 0:
                        yield phrase, saving
            found = {at: own for at, own in found.items() if own in sizes}

    def _gap(self, pair: str) -> int:
        return 1 if len(pair) == 2 and self._words.issuperset(pair) else 0

    def _size(self, phrase: str) -> int:
        return sum(self._bytes[each] + self._gap(phrase[at : at + 2]) for at, each in enumerate(phrase))

    def _saving(self, phrase: str) -> int:
        """The bytes that a macro would save. Its name needs a space beside a word, where punctuation needed none."""
        between, words = self.letters.split(phrase), self._words
        uses, size, spaces = len(between) - 1, self._size(phrase), 0
        if uses < 2:
            return 0
        if phrase[0] not in words:
            spaces += sum(each[-1:] in words for each in between[:-1])
        if phrase[-1] not in words:
            spaces += sum(each[:1] in words for each in between[1:])
        return uses * (size - self._name_bytes(uses)) - spaces - size - _DEFINITION_BYTES
