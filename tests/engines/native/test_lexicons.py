"""Look-ups in a lexicon from compiled code, against Python's."""

import random
from itertools import product

import pytest

import solver
from solver.engines.native.library_call import LibraryCall
from tests.support.compiled import assert_agree

pytestmark = pytest.mark.slow

RULES = """
needs: {source: list, texts: list}
let:
  words: word_list(source)
  others: word_list(source[::2])
  found(text): >-
    (text in words, text not in others, words.has_prefix(text), words.matching(text.replace("'", '_')),
     others.matching('_' + text.replace("'", '')))
state: {at: 0}
moves:
  on: {if: at + 1 < len(texts), then: {at: at + 1}}
queries:
  all: {find: reachable, distinct: "(at, found(texts[at]))"}
"""


@pytest.fixture
def callbacks(monkeypatch):
    monkeypatch.setenv("PUZZLEWRIGHT_CXXFLAGS", "-O0 -fno-sanitize=undefined")
    made, called = [], LibraryCall._called
    monkeypatch.setattr(LibraryCall, "_called", lambda *given: made.append(given) or called(*given))
    return made


def spellings(signs, longest):
    return ["".join(each) for length in range(1, longest + 1) for each in product(signs, repeat=length)]


def test_plain_letters_need_no_python_and_other_text_gets_it(callbacks):
    rules, chance = solver.loads(RULES), random.Random(0)

    def check(source, texts):
        assert_agree(puzzle := rules.given(source=source, texts=texts), "all")
        assert puzzle.ask("all", engine="native").count == len(texts)

    for share in 0.05, 0.5, 0.95:
        source = [word for word in spellings("ABZ", 6) if chance.random() < share]
        check(source, [*spellings("aBZq", 4), "ABZABZ", "A" * 7])
    assert not callbacks
    for letters in "AÉ'", "AЖ'":
        source = [*spellings(letters, 3)[::2], "A" * 70]
        check(source, [*spellings(letters.lower(), 3), "a" * 70])
    assert callbacks
