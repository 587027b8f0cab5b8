import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from solver import Lexicon, Pattern, PuzzleError, loads

words = st.text("ABC", min_size=1, max_size=7)
stars = st.none() | st.integers(0, 3)


@st.composite
def patterns(draw):
    left, section, right = draw(stars), draw(st.text("AB_#", min_size=1, max_size=7)), draw(stars)
    sets = [draw(st.sets(st.sampled_from("ABC"))) for _ in range(section.count("#"))]
    text = "*" * (left is not None) + section + "*" * (right is not None)
    return Pattern(text, [limit for limit in (left, right) if limit is not None], sets)


def placements_by_regex(pattern, word):
    sets = iter(pattern.sets)
    section = "".join(
        "." if symbol == "_" else f"[0{''.join(next(sets))}]" if symbol == "#" else symbol
        for symbol in pattern.mandatory
    )
    left = pattern.limits[0] if pattern.text[0] == "*" else 0
    right = pattern.limits[-1] if pattern.text[-1] == "*" else 0
    return tuple(n for n in range(-left, 1) if re.fullmatch(f".{{{-n}}}{section}.{{0,{right}}}", word))


def written(pattern):
    limits = iter(pattern.limits)
    return re.sub(r"\*", lambda _: f"*{{{next(limits)}}}", pattern.text)


@given(patterns(), st.lists(words, min_size=20, max_size=40))
def test_placements_agree_with_a_regular_expression(pattern, some):
    for word in some:
        assert pattern.placements(word.lower()) == placements_by_regex(pattern, word)
        assert pattern.matches(word) == bool(placements_by_regex(pattern, word))


@pytest.mark.parametrize(
    ("word", "fits"),
    [("kA", True), ("ékaé", True), ("b" * 99 + "ka", True), ("k'", False), ("k\n", False), ("1ka", False), ("", False)],
)
def test_only_letters_match_in_words_of_any_length(word, fits):
    assert Pattern("*K_*", limits=[10**30, 1]).matches(word) == fits
    assert not Pattern("_" * 200 + "#", sets=[""]).matches(word)


@given(patterns(), st.lists(words, min_size=40, max_size=80), st.none() | st.text("ABC?", max_size=5))
def test_the_index_finds_what_a_scan_finds(pattern, some, rack):
    def is_supplied(word):
        tiles = [*rack, *pattern.mandatory_letters]
        for letter in word:
            if letter not in tiles and "?" not in tiles:
                return False
            tiles.remove(letter if letter in tiles else "?")
        return True

    scanned = {word for word in some if placements_by_regex(pattern, word) and (rack is None or is_supplied(word))}
    assert Lexicon(some).matching(pattern, rack) == tuple(sorted(scanned))


def test_placements_count_from_the_mandatory_section():
    assert Pattern("*THE*", [5, 5]).placements("LOATHE") == (-3,)
    assert Pattern("*A*", [9, 9]).placements("BANANA") == (-5, -3, -1)
    assert Pattern("*A*", [3, 2]).placements("BANANA") == (-3,)
    assert [Pattern("*", [3]).matches(word) for word in ("CAT", "CATS", "I'M")] == [True, False, False]


@pytest.mark.parametrize(
    ("text", "kind"),
    [("*", "total_freedom"), ("*A", "left_free"), ("A*", "right_free"), ("*A*", "both_free"), ("A_", "no_free")],
)
def test_kinds(text, kind):
    assert Pattern(text, [1] * text.count("*")).kind == kind


def test_sizes():
    pattern = Pattern("*a#_b*", [2, 3], ["xy"])
    assert (pattern.mandatory, pattern.mandatory_letters, pattern.min_length) == ("A#_B", "AB", 4)
    assert [pattern.max_length(tiles) for tiles in (0, 3, 7, 9)] == [2, 5, 9, 9]
    assert [Pattern(text, [1]).is_critical_span for text in ("*AB", "*A_", "*")] == [True, False, False]


@pytest.mark.parametrize(
    ("text", "critical", "easings"),
    [
        (
            "*AB__#_E__S*",
            6,
            [("*{1}#_E__S*{2}", 2), ("*{1}AB__#_E*{1}", 6), ("*{1}E__S*{2}", 0), ("*{1}#_E*{1}", 2), ("*{1}E*{1}", 0)],
        ),
        ("A#B", 2, [("B", 0)]),
        ("A#B", 1, []),
        ("#AB#", 3, [("AB#", 2)]),
        ("*__A", 2, []),
        ("__A___B", 6, [("*{2}B", 0)]),
    ],
)
def test_easings(text, critical, easings):
    pattern = Pattern(text, [1, 2][: text.count("*")], ["X"] * text.count("#"))
    assert [(written(eased), index) for eased, index in pattern.easings(critical)] == easings
    assert pattern.can_be_eased(critical) == bool(easings)


@given(patterns())
def test_an_easing_is_a_stretch_of_the_same_line_that_touches_no_letter(pattern):
    def squares(of):
        sets = iter(of.sets)
        return [next(sets) if symbol == "#" else symbol for symbol in of.mandatory]

    line = squares(pattern)
    for critical in (index for index, square in enumerate(line) if square != "_"):
        for eased, index in pattern.easings(critical):
            first, stop = critical - index, critical - index + eased.min_length
            assert squares(eased) == line[first:stop] != line
            left, right = (eased.limits[end] if eased.text[end] == "*" else 0 for end in (0, -1))
            assert first == 0 or line[first - left - 1] not in ("A", "B")
            assert stop == len(line) or line[stop + right] not in ("A", "B")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("A*B", [1]), "inner star"),
        (("*A",), "1 `\\*` and 0 limits"),
        (("A", [1]), "0 `\\*` and 1 limit"),
        (("#",), "1 `#` and 0 sets"),
        (("A", (), ["X"]), "0 `#` and 1 set"),
        (("A.B",), "symbol '.'"),
        (("",), "empty"),
        (("*", [-1]), "0 or more"),
        (("*", 3), "is a list"),
        (("#", (), "AB"), "is a list"),
        (("#", (), [["AB"]]), "single letters"),
        ((7,), "is text"),
    ],
)
def test_bad_patterns(arguments, complaint):
    with pytest.raises(PuzzleError, match=complaint):
        Pattern(*arguments)


@pytest.mark.parametrize("critical", [-1, 1, 2, "A"])
def test_bad_critical_squares(critical):
    with pytest.raises(PuzzleError, match="critical square"):
        Pattern("A_").easings(critical)


def test_patterns_are_values():
    pattern = Pattern("a#", sets=["ba"])
    assert {pattern} == {Pattern("A#", sets=[{"A", "B"}])}
    with pytest.raises(AttributeError):
        pattern.text = "B"


def test_crossings_give_each_shared_cell():
    puzzle = loads(
        "let:\n  board: square(['ab', '#c'])\n"
        "queries:\n  found:\n    value: crossings(board.runs(c for c in board.cells if board[c] != '#'))"
    )
    assert puzzle.ask("found") == ((((0, 0), (1, 0)), 1, ((1, 0), (1, 1)), 0),)


def test_the_set_of_mandatory_letters():
    assert Pattern("*AB_A#", limits=[1], sets=["XY"]).mandatory_set == {"A", "B"}


@pytest.mark.parametrize(
    ("data", "placed", "letters"),
    [
        ({"template": "CA#", "offset": 3}, (("CAB", 3), ("CAT", 3)), {5: {"B", "T"}}),
        ({"template": "ca#", "sets": ["TX"]}, (("CAT", 0),), {2: {"T"}}),
        ({"template": "*A#", "limits": [2], "offset": 1}, (("AX", 1), ("CAB", 0), ("CAT", 0)), {2: {"B", "T", "X"}}),
        ({"template": "*A#", "limits": [2], "rack": "SCR"}, (("SCAR", -2),), {1: {"R"}}),
        ({"template": "#Z", "offset": 3}, (), {3: set()}),
    ],
)
def test_a_placed_pattern(data, placed, letters):
    puzzle = solver.load("word-pattern").given(lexicon=["ax", "cab", "cat", "scar"], **data)
    assert (puzzle.ask("placed_words"), puzzle.ask("compatible_letters")) == (placed, letters)


@pytest.mark.parametrize(
    "own",
    ["let: {offset: 2}", "let: {placed_words: 2}", "needs: {offset: text}", "queries: {matches: null, count: null}"],
)
def test_a_file_built_on_the_older_word_pattern_keeps_its_names(own):
    base = "rules: word-pattern\ngiven: {template: C_T, lexicon: [cat]}\n"
    assert "compatible_letters" in solver.loads(base).queries
    assert set(solver.loads(base + own).queries) <= {"matches", "count"}
