import itertools
import unicodedata

import pytest

import solver
from solver import Lexicon, PuzzleError
from solver.values.words import lexicon, word_lists

WORDS = ["CAT", "COT", "ÉTÉ"]
LONG_LIST = "\n".join(map("".join, itertools.product("abcdefghi", repeat=4)))


def test_enable():
    words = Lexicon("enable")
    assert len(words) == 172_823
    assert [word in words for word in ("aa", "ZyZZyva", "QI", "")] == [True, True, False, False]
    assert [words.has_prefix(text) for text in ("", "zyzz", "zyzzyvas", "zz")] == [True, True, True, False]
    assert words.compatible("ca#") == set("BDMNPRTWY")
    assert words.matching("q_t") == ("QAT",)


def test_a_changed_enable_is_refused(monkeypatch):
    monkeypatch.setattr(word_lists.files, "read_bytes", lambda _: b"aa\n")
    with pytest.raises(PuzzleError, match="SHA-256"):
        word_lists.enable_bytes()


@pytest.mark.parametrize(
    "content",
    [
        "cat\ncot\nété".encode(),
        "Été\r\nCOT \r\n\r\n\tcat\r\nCat\r\n".encode("utf-8-sig"),
        "cat\rcot\rété\r".encode("utf-16"),
        "cat\ncot\nété\n\x1a".encode(),
        unicodedata.normalize("NFD", "cat\ncot\nété\n").encode(),
    ],
)
def test_lists_as_people_save_them(write, content):
    assert list(Lexicon(write(content, "words.txt"))) == WORDS


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"cat\ncot a small bed\n", "words.txt:2:4: .*one word a line"),
        (b"cat;dog\n", "words.txt:1:4: .*';'"),
        (b"cat;50\nice*cream;40\n", "words.txt:2:4: .*'[*]'"),
        (b"cat;50\ncot;high\n", "words.txt:2:4: the score .* not a number"),
        (b"ice cream\nhot dog\n", "words.txt:1:4: .*phrase"),
        (b"cat, dog, cow\n", "words.txt:1:4: .*','"),
        (b"cat\n\xe9t\xe9\n", "words.txt:2:1: .*UTF-8"),
        (b"\n\n", "no words"),
    ],
)
def test_bad_lists(write, content, complaint):
    with pytest.raises(PuzzleError, match=complaint):
        Lexicon(write(content, "words.txt"))


@pytest.mark.parametrize("source", [7, None, b"cat", [1], ["two words"], "no-such-file.txt"])
def test_bad_sources(source):
    with pytest.raises(PuzzleError):
        Lexicon(source)


def test_a_wildcard_is_only_ever_a_letter():
    words = Lexicon(["it's", "itch"])
    assert "IT'S" in words
    assert words.matching("IT__") == ("ITCH",)


def test_the_index_is_cached_by_content_and_rebuilt_if_damaged(write, tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEWRIGHT_CACHE", str(tmp_path / "cache"))
    reads = []
    monkeypatch.setattr(lexicon, "words_of_file", lambda *file: reads.append(1) or word_lists.words_of_file(*file))
    first = Lexicon(write(LONG_LIST, "a.txt"))
    assert (Lexicon(write(LONG_LIST, "b.txt")), len(reads)) == (first, 1)
    [entry] = (tmp_path / "cache").iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"ABCD", b"ABCZ"))
    assert (Lexicon(tmp_path / "a.txt").matching("AB_D"), len(reads)) == (first.matching("AB_D"), 2)
    assert "ZZ" in Lexicon(write(LONG_LIST + "\nzz", "a.txt"))


def test_a_path_starts_from_the_file_that_names_it(write):
    write("cat\ncot\n", "lists/mine.txt")
    written = write("queries:\n  n:\n    value: len(lexicon('mine.txt'))", "lists/written.yaml")
    given = write("rules: word-pattern\ngiven: {template: C_T, lexicon: lists/mine.txt}")
    assert solver.load(written).ask("n") == solver.load(given).ask("count") == 2


@pytest.mark.parametrize("call", ["lexicon('mine' + '.txt')", "word_list('mine' + '.txt')", "[lexicon][0]('mine.txt')"])
def test_a_computed_path_is_not_opened(write, tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    write("cat\n", "mine.txt")
    with pytest.raises(PuzzleError, match="not a word list that this file names"):
        solver.load(write(f"queries:\n  n:\n    value: len({call})")).ask("n")


def test_words_to_add_are_never_a_path(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("cat\n", "mine.txt")
    puzzle = solver.loads("queries:\n  n:\n    value: list(word_list(['a', 'b'], add='mine.txt', remove=['B']))")
    assert puzzle.ask("n") == ("A", "MINE.TXT")


def test_a_ladder_steps_through_words():
    puzzle = solver.load("word-ladder").given(start="cat", target="Dog", lexicon=["cot", "c't", "dot", "dog", "cut"])
    assert puzzle.ask("ladder").moves == ("COT", "DOT", "DOG")
    with pytest.warns(solver.PuzzleWarning, match="differ in length|not in the word list"):
        assert not puzzle.given(target="dogs").ask("ladder").found
