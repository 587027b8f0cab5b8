import json
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

import solver
from solver import LimitReached, PuzzleError, PuzzleWarning
from solver.queries.kinds.plays import first_plays
from solver.values.records import plain
from tests.support.paths import ROOT

RECORDED = [json.loads(line) for line in (ROOT / "tests/data/scrabble.jsonl").read_text().splitlines()]
SCRABBLE, CHECK = solver.load("scrabble"), solver.load("scrabble-check")
ENGINES = ("constraint", "native")
HORN = ["." * 15] * 7 + [".....HoRN......"] + ["." * 15] * 7
SPANISH = {"A": 1, "C": 3, "CH": 5, "H": 4, "O": 1, "Ñ": 8, "?": 0}


def at(record):
    return SCRABBLE.given(board="\n".join(record["board"]), rack=record["rack"])


def summary(answer):
    total = sum(play.score for play in answer.all)
    return {"count": answer.count, "score_sum": total, "best": answer.best or 0, "best_plays": list(answer.best_plays)}


@pytest.mark.slow
def test_the_native_engine_gives_the_recorded_plays():
    for record in RECORDED:
        assert summary(at(record).ask("plays", engine="native")).items() <= record.items()
        assert list(at(record).ask("top", engine="native").best_plays) == record["best_plays"]


def test_the_engines_give_the_same_plays_in_the_same_order():
    for record in [record for record in RECORDED if record["count"] < 1200][::25]:
        slow, fast = (at(record).ask("plays", engine=engine).all for engine in ENGINES)
        assert [(p.notation, p.score) for p in slow] == [(p.notation, p.score) for p in fast]


def test_threads_do_not_share_a_search():
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda record: at(record).ask("plays", engine="native").count, RECORDED)
    assert list(counts) == [record["count"] for record in RECORDED]


def test_a_search_that_pauses_misses_nothing():
    """With blanks alone, each word of n letters has n places through the centre."""
    puzzle = SCRABBLE.given(rack="?" * 7, tiles=dict.fromkeys("ABCDEFGHIJKLMNOPQRSTUVWXYZ?", 1), board=None)
    assert puzzle.ask("plays").count == sum(len(word) for word in solver.Lexicon("enable") if len(word) <= 7)


def test_fields_of_a_play():
    play = CHECK.given(board=HORN, rack="?AEPSTQ", play="j6 PAsTE").ask("check")
    assert (play.legal, play.why, play.notation, play.word) == (True, None, "J6 PAsTE", "PASTE")
    assert (play.score, play.cross_words, play.leave) == (9 + 1 + 0 + 1 + 3 + 6, ("HORNS",), "QS")
    assert dict(zip(play.cells, play.tiles, strict=True)) == {(9, 5 + n): tile for n, tile in enumerate("PAsTE")}


@pytest.mark.parametrize("typed", ["8F HORNS", "8f ....S", "8F (HORN)S", "J8 S", " 8F  hornS "])
def test_ways_to_write_one_play(typed):
    assert CHECK.given(board=HORN, play=typed).ask("check").notation == "8F HoRNS"


@pytest.mark.parametrize(
    ("board", "typed", "why"),
    [
        (None, "8A AT", "must cover H8"),
        (None, "8H A", "two letters"),
        (HORN, "1A AT", "touches no tile"),
        (HORN, "8F HORN", "no tile"),
        (HORN, "8F HERNS", "G8 holds o, not E"),
        (HORN, "8G ORNS", "8F HoRNS"),
        (HORN, "8F HORN.", "no tile on J8"),
        (HORN, "8N TEA", "runs off"),
        (HORN, "16A AT", "starts off"),
        (HORN, "8F HORNY", "lacks Y"),
        (HORN, "8F HORNs", "lower case is a blank"),
        (HORN, "9F TS", "TS, HT are not in the word list"),
        (HORN, "H6 CAREENERS", "8 tiles"),
    ],
)
def test_why_a_play_is_illegal(board, typed, why):
    verdict = CHECK.given(board=board, rack="AEST", play=typed).ask("check")
    assert not verdict.legal
    assert why in verdict.why


@pytest.mark.parametrize("typed", ["", "8H", "WORD", "8H TWO WORDS", "8H W?RD", "H WORD", "8H W0RD"])
def test_text_that_is_no_play(typed):
    with pytest.raises(PuzzleError, match="play"):
        CHECK.given(play=typed).ask("check")


@pytest.mark.parametrize("engine", ENGINES)
def test_where_best_only_and_limit(engine):
    puzzle = solver.loads(
        "rules: scrabble\nqueries:\n"
        "  short: {find: plays, position: position, where: len(play.tiles) == 2, limit: 3}\n"
        "  best_short: {find: plays, position: position, where: len(play.tiles) == 2, best_only: true}\n"
        "  first: {find: plays, position: position, limit: 2}\n"
    ).given(board=HORN, rack="AEST")
    every = puzzle.ask("plays", engine=engine).all
    short = tuple(play for play in every if len(play.tiles) == 2)
    assert every == tuple(sorted(every, key=lambda play: (-play.score, play.notation)))
    assert (puzzle.ask("short", engine=engine).count, puzzle.ask("short", engine=engine).all) == (len(short), short[:3])
    assert puzzle.ask("best_short", engine=engine).all == tuple(p for p in short if p.score == short[0].score)
    assert (puzzle.ask("first", engine=engine).count, puzzle.ask("first", engine=engine).all) == (len(every), every[:2])
    for query, most in product(("plays", "top", "short", "first"), (0, 1, 3, 50, 10_000)):
        answer = puzzle.ask(query, engine=engine)
        assert first_plays(answer, most) == answer.all[:most]


@pytest.mark.parametrize("engine", ENGINES)
def test_doubtful_positions_are_reported_and_answered(engine):
    puzzle = SCRABBLE.given(lexicon=["horn", "horns"], board=HORN, rack="S")
    with warnings.catch_warnings(action="error"):
        assert puzzle.ask("top", engine=engine).best == 7
    with pytest.warns(PuzzleWarning, match="not in the word list: 8F HoRN"):
        assert puzzle.given(remove_words=["HORN"]).ask("top", engine=engine).best == 7
    with pytest.warns(PuzzleWarning, match="3 blanks, and the game has 2"):
        assert puzzle.given(rack="??", add_words=["horned"]).ask("plays", engine=engine).count == 2


@pytest.mark.parametrize("engine", ENGINES)
def test_tiles_of_several_letters(engine):
    game = SCRABBLE.given(tiles=SPANISH, lexicon=["ocho", "año"], premiums=["*.."])
    assert game.given(rack="[ch]OO").ask("top", engine=engine).best_plays == ("1A O[CH]O",)
    assert game.given(rack="C H O O").ask("top", engine=engine).count == 0
    assert game.given(rack="?", board="O.O").ask("top", engine=engine).all[0].tiles == ("ch",)
    assert game.given(rack="oña").ask("top", engine=engine).best == 20
    with pytest.raises(PuzzleError, match=r"write \[CH\] for one, or C H for 2"):
        game.given(rack="OCHO").ask("top", engine=engine)


@pytest.mark.parametrize(
    "board", [HORN, [list(row) for row in HORN], "\n".join(map(" ".join, HORN)), "\n" + " \r\n".join(HORN) + "\r\n\r\n"]
)
@pytest.mark.parametrize("rack", ["Y?", "? y", "y,?"])
def test_boards_and_racks_as_people_write_them(board, rack):
    clean = SCRABBLE.given(board="\n".join(HORN), rack="Y?")
    assert SCRABBLE.given(board=board, rack=rack).ask("top").all == clean.ask("top").all


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ({"rack": "ABCDEFGH"}, "8 tiles, and a rack holds 7"),
        ({"rack": "AB_"}, "'_'"),
        ({"rack": "AB."}, "only letters and blanks"),
        ({"rack": "ÉT"}, "give its `tiles`"),
        ({"rack": None}, "no rack"),
        ({"rack": "?", "tiles": {"A": 1}}, "tiles have none"),
        ({"board": HORN[1:]}, "14 rows"),
        ({"board": ["..", *HORN[1:]]}, "row 1 of the board has 2 squares"),
        ({"board": ["?" * 15, *HORN[1:]]}, "lower case"),
        ({"premiums": ["..", ".."]}, "no start square"),
        ({"premiums": ["x"]}, "`legend` does not explain"),
        ({"premiums": ["...", "."]}, "row 2"),
        ({"legend": {".": {"leter": 2}}}, "did you mean `letter`"),
        ({"tiles": {"A": -1}}, "0 or more"),
        ({"tiles": {"A": 1, "a": 2}}, "twice"),
        ({"tiles": {"A B": 1}}, "one or more letters"),
        ({"rack_size": 0}, "1 or more"),
        ({"lexicon": "enabel"}, "cannot read"),
        ({"add_words": [1]}, "quotes"),
    ],
)
def test_bad_data(data, complaint):
    with pytest.raises(PuzzleError, match=complaint):
        SCRABBLE.given(rack="A").given(**data).ask("top")


def test_scores_too_large_for_the_kernel_stay_exact():
    puzzle = SCRABBLE.given(tiles={"A": 2**70}, rack="AA")
    assert puzzle.ask("top").best == 2**72
    with pytest.raises(PuzzleError, match="64 bits"):
        puzzle.ask("top", engine="native")


@pytest.mark.parametrize(
    ("engine", "limit"), [("constraint", {"time_limit": 0.2}), ("native", {"memory_limit": 60, "time_limit": 60})]
)
def test_limits_stop_a_huge_search(engine, limit):
    rules = "rules: scrabble\nqueries:\n  plays: {find: plays, position: position, where: play.score > 0}"
    tiles = dict.fromkeys("ABCDEFGHIJKLMNOPQRSTUVWXYZ?", 1)
    SCRABBLE.given(rack="A").ask("top", engine=engine)  # so that it is not the compiler that gets stopped
    with pytest.raises(LimitReached):
        solver.loads(rules).given(rack="??????RETA", rack_size=10, tiles=tiles).ask("plays", engine=engine, **limit)


@pytest.mark.parametrize("engine", ["constraint", "native"])
def test_plays_differ_and_keep_their_fields_as_plain_data(engine):
    one, other = SCRABBLE.given(rack="AT", lexicon=["at"]).ask("plays", engine=engine).all
    assert one != other
    assert {"word": "AT", "score": 4}.items() <= plain(one).items()
