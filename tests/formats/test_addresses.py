"""puzz.link addresses: read, written back, refused, and taken by the commands."""

import json
import pickle
import random
from contextlib import suppress

import pytest

import solver
from solver.language.documents import built_in_names
from tests.formats.test_formats_fuzz import damaged
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT

SITE = "https://puzz.link/p?"
LOOP, ROOMS = SITE + "slither/3/2/ga8", SITE + "heyawake/6/2/aom03i"
# Random clues, and the addresses that the site's own editor, pzprjs, writes for them.
WRITTEN = {
    "slither/4/4/aei0983a": {"grid": "0..4/..../.04./3.30"},
    "lightup/6/2/g.iaj": {"grid": ".#...0/......"},
    "shakashaka/4/4/heg0eh40c": {"grid": "..4./..04/..../402."},
    "nurikabe/4/2/g.g.h.-e8": {"grid": ". ? . ?/. . ? 232"},
    "hashikake/4/4/8q2i": {"grid": "8.../..../..../2..."},
    "fillomino/3/3/h-13-1ai.g": {"grid": ". . 19/26 . ./. ? ."},
    "hitori/4/4/72c21d4d8fd%9b8d": {"grid": "7 2 12 2/1 13 4 13/8 15 13 ?/9 11 8 13"},
    "mashu/4/4/72hc60": {"grid": ".BW./.BWB/BWW./.B.."},
    "yajilin/6/2/a10a3fh": {"grid": ". 0N . 15W . ./. . . . . ."},
    "tapa/3/3/kaoi": {"grid": ". . ./. . 4?/. . ."},
    "heyawake/6/2/aom03i": {"grid": "3...../......", "rooms": "aabbcc/dacccc"},
    "ripple/4/4/tfgbv8j4g.h33h6g3": {"grid": "..../4.?./.33./.6.3", "rooms": "abcd/aacc/efgh/ijgg"},
}
WITH_ADDRESSES = [name for name in built_in_names() if "\naddress:" in (ROOT / f"rules/{name}.yaml").read_text("utf-8")]


def data_of(puzzle):
    grids = {name: datum.value for name, datum in puzzle._instance.own_data().items()}
    return {name: "/".join(" ".join(row.split()) for row in grid.splitlines()) for name, grid in grids.items()}


@pytest.mark.parametrize("query", WRITTEN)
def test_an_address_is_read_and_written_as_the_editor_does(query):
    puzzle = solver.load(SITE + query)
    assert (data_of(puzzle), puzzle.address()) == (WRITTEN[query], SITE + query)


@pytest.mark.parametrize(
    ("query", "name", "pieces"),
    [
        ("statuepark/3/1/5//t", "shapes", ("X/X/X/X", ".X/.X/XX", "XX/XX", ".X/XX/X.", ".X/XX/.X")),
        ("statuepark/3/1/5/2/22s/31k", "shapes", ("XX/X.", "X.X")),
        ("battleship/3/1/j3h//c", "fleet", (1, 1, 1, 2, 2, 3)),
        ("battleship/3/1/j3h/1/21o", "fleet", (2,)),
    ],
)
def test_a_bank_of_pieces(query, name, pieces):
    puzzle = solver.load(SITE + query)
    assert (puzzle._instance.scope[name], puzzle.address()) == (pieces, SITE + query)


@pytest.mark.parametrize("name", WITH_ADDRESSES)
def test_a_starter_keeps_its_solution_through_an_address(name):
    starter = solver.load(ROOT / f"rules/starters/{name}.yaml")
    opened = solver.load(starter.address())
    assert (opened.ask("solved"), opened.address()) == (starter.ask("solved"), starter.address())


@pytest.mark.parametrize(
    "address",
    [
        "http://pzv.jp/p.html?slither/3/2/ga8",
        "puzz.link/p?slitherlink/3/2/ga8/",
        "https://puzz.link/p?slither_edit/3/2/ga8&utm_source=chat",
        "https://puzz.link/p?slither%2F3%2F2%2Fga8=",
        " https://pzprxs.vercel.app/p?slither/3/2/ga8\n",
    ],
)
def test_other_spellings(address):
    assert solver.load(address).address() == solver.load(LOOP).address()


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("slither/f/3/2/ga8", r"the flag `f` \(the loop visits every dot\)"),
        ("slither/x/3/2/ga8", "the flag `x` makes this a variant"),
        ("slither/v:/3/2/ga8", "the flag `v:`"),
        ("slither/3/2/ga", "ends too soon"),
        ("slither/3/2/ga83", "goes on after"),
        ("slither/3/2/gZ8d", ":1:34: 'Z' has no meaning"),
        ("slither/3/ga8", "a width and a height"),
        ("slither/0/2/", "1 to 200 cells"),
        ("slither/999999/999999/", "1 to 200 cells"),
        ("slither/" + "9" * 5000 + "/2/", "a width and a height"),
        ("starbattle/4/4/x/000000", "the number for `stars`"),
        ("lits/3/2/g0", "the same room on both sides"),
        ("statuepark/3/1/0", "the list of pieces belongs here"),
        ("statuepark/3/1/0/999999999/11g", "1 of its 999999999 pieces"),
        ("statuepark/3/1/0/1/110", "is not a piece"),
        ("battleship/2/2/jj//p", "lack the set of pieces `p`"),
        ("battleship/2/2/jj/1/22s", "only straight pieces, and not XX/X."),
        ("nurimisaki/3/2/l", "no built-in rulebook for the genre `nurimisaki`"),
        ("../../etc/3/2/l", "a width and a height"),
    ],
)
def test_a_faulty_address_is_refused(query, words):
    with pytest.raises(solver.PuzzleError, match=words):
        solver.load(SITE + query)


def test_another_site_is_not_fetched():
    with pytest.raises(solver.PuzzleError, match="nothing is fetched"):
        solver.load("https://example.com/puzzle.yaml")


def test_a_fault_has_its_place_in_a_long_line(write):
    *_, last = solver.read(write(f"{LOOP} " * 2000 + f"{LOOP[:-1]}Z\n" + "a." * 50_000, "links.txt"))
    with pytest.raises(solver.PuzzleError, match=f":1:{2001 * (len(LOOP) + 1) - 1}: 'Z' has no meaning"):
        last.ask("check")


def test_damaged_addresses_raise_only_our_errors():
    chance, opened = random.Random(3), 0
    for query in [*WRITTEN] * 12:
        genre, _, rest = query.partition("/")
        with suppress(solver.PuzzleError):
            opened += bool(solver.load(f"{SITE}{genre}/{damaged(chance, rest)}").address())
    assert opened < 100


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rules: hidato\ngiven: {grid: ['1.']}", "have no puzz.link address"),
        ("rules: cave\ngiven: {grid: ['2.']}\nconstraints: {more: 'shaded[1, 0] == 0'}", "changes the rules"),
        ("rules: variant-sudoku\ngiven: {knights: true}", "changes the rules"),
        ("rules: sudoku\ngiven: {clues: [...., ...., ...., ....], box_width: 4}", "no place for `box_width`"),
        ("rules: kakuro\ngiven: {grid: ['# #', '# 4']}", "no way to write '4'"),
    ],
)
def test_no_address_leaves_anything_out(text, words):
    with pytest.raises(solver.PuzzleError, match=words):
        solver.loads(text).address()


def test_an_address_as_data_gives_all_its_parts():
    variant = solver.loads(f"rules: heyawake\ngiven: {{grid: '{ROOMS}'}}\nqueries: {{two: {{value: '[grid, rooms]'}}}}")
    assert variant.ask("two") == ("3.....\n......\n", "aabbcc\ndacccc\n")
    with pytest.raises(solver.PuzzleError, match="an address of `slither`"):
        variant.given(grid=LOOP).ask("two")


def test_a_rulebook_of_ones_own_declares_its_address(write):
    rules = write(
        "needs: {grid: rows}\nlet: {board: square(clue_rows(grid))}\n"
        "queries: {total: {value: sum(board.numbers.values())}}\naddress: {genre: adding, parts: {cells: grid}}"
    )
    [puzzle] = solver.load(rules).read(write(SITE + "adding/2/2/1h-20", "links.txt"))
    assert puzzle.ask("total") == 33


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ("{cells: other}", "other"),
        ("{cells: grid, borders: grid}", "exactly one of"),
        ("{by_room: grid}", "comes after the `borders`"),
        ("{outside: grid}", "two names"),
        ("{cells: grid, code: morse}", "morse"),
    ],
)
def test_a_faulty_declaration(parts, words):
    with pytest.raises(solver.PuzzleError, match=words):
        solver.loads(f"needs: {{grid: rows}}\naddress: {{genre: mine, parts: {parts}}}")


@pytest.fixture
def links(write):
    cave = solver.load(ROOT / "rules/starters/cave.yaml").address()
    loop = solver.load(ROOT / "rules/starters/slitherlink.yaml").address()
    return write(f"# Monday\n- [Loop]({loop})\n\nDeep cave\n{cave}\n{SITE}cave/3/3/g\n", "links.txt")


def test_a_file_of_addresses_mixes_genres_and_survives_a_faulty_one(cli, links):
    done = cli("solve", links, "check", "--json")
    found = [(each["title"], each["status"]) for each in json.loads(done.stdout)["puzzles"]]
    assert (done.returncode, found) == (2, [("Loop", 0), ("Deep cave", 0), ("", 2)])
    assert "2 passed, 1 bad input" in cli("test", links).stdout
    assert len(cli("address", links).stdout.split()) == cli("check", links).stdout.count(": ok") == 2


def test_a_file_of_addresses_in_python(links):
    loop, cave, faulty = pickle.loads(pickle.dumps(solver.read(links)))
    assert (loop.ask("check").unique, cave.ask("check").unique) == (True, True)
    with pytest.raises(solver.PuzzleError, match=r"links.txt:6:.* ends too soon"):
        faulty.ask("check")


def test_the_commands_take_an_address(cli, tmp_path):
    address = solver.load(ROOT / "rules/starters/heyawake.yaml").address()
    assert solver.loads(cli("new", address).stdout).address() == address
    assert cli("rules", address).stdout == cli("rules", "heyawake").stdout
    assert "exactly one solution" in cli("analyze", address).stdout
    assert cli("show", address, "-o", tmp_path / "a.svg").returncode == 0
    assert "1 level" in "".join((done := cli("publish", address, "-o", tmp_path / "a.html")).stdout + done.stderr)
    assert cli("import", address, "-o", tmp_path / "out").returncode == 0
    assert cli("address", *(tmp_path / "out").iterdir()).stdout == address + "\n"


def test_a_sudoku_in_another_sites_link(write):
    cells = "003020600900305001001806400008102900700000008006708200002609500800203009005010300"
    [puzzle] = solver.load("sudoku").read(write(f"https://example.com/solver?bd={cells}&level=2\n", "links.txt"))
    assert puzzle.ask("solved")[0] == (4, 8, 3, 9, 2, 1, 6, 5, 7)
