"""Published pages as a newcomer plays them: by touch, with slips and wrong moves, in Chromium and in Firefox."""

from functools import cache

import pytest

from solver.queries.instance import load
from solver.targets.page.packs import pack_page, page_for
from tests.support.blank_puzzles import BRIDGES, LOOP, RING, TRAY, page
from tests.support.paths import ROOT
from tests.support.phones import FIREFOX, ON_ITS_SIDE, UPRIGHT, ChromiumPhone, FirefoxPhone

pytestmark = pytest.mark.browser
INK = "document.querySelectorAll('[data-blank] path').length"


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def shared_phone(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("phone")
    if request.param == "chromium":
        yield ChromiumPhone(folder, request.getfixturevalue("chromium"))
    elif not FIREFOX:
        pytest.skip("Firefox is not installed")
    else:
        yield (phone := FirefoxPhone(folder))
        phone.browser.quit(in_app=False)


@pytest.fixture
def phone(shared_phone):
    shared_phone.turn(UPRIGHT)
    yield shared_phone
    shared_phone.run("localStorage.clear()")


@cache
def gallery(name):
    return page_for(load(ROOT / "puzzles" / f"{name}.yaml"))


@pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE])
def test_all_is_in_view_and_holds_still_from_the_start_to_the_win(phone, size):
    def places():
        return [phone.box(each) for each in (".board", ".messages", ".controls", ".tools")]

    phone.turn(size)
    phone.open(gallery("classics/wolf-goat-cabbage")).sees("Bring all four to the right bank.")
    first = places()
    assert all(x >= 0 and y >= 0 and x + width <= size[0] and y + height <= size[1] for x, y, width, height in first)
    phone.tap(phone.at("wolf"))
    phone.sees("Lost: the goat eats the cabbage")
    phone.tap("Undo")
    for passenger in ("goat", "farmer", "wolf", "goat", "cabbage", "farmer", "goat"):
        phone.tap(phone.at(passenger))
        assert places() == first
    phone.sees("Solved in 7 moves")
    undo = phone.at("Undo")
    phone.tap(undo, undo)
    phone.sees("Moves 5")


def test_discs_go_to_the_peg_that_they_are_dropped_on_or_snap_back(phone):
    a, b, c = (phone.open(gallery("classics/hanoi")).part(share, 0.3) for share in (0.17, 0.5, 0.83))
    phone.sees("Move all 7 discs to the last peg, C.")
    phone.drag((phone.at("1"), b))
    before = phone.at("2")
    phone.drag((before, b))  # onto a smaller disc
    phone.tap(a, b, b)
    assert (phone.moves, phone.at("2")) == (1, before)
    phone.tap(a, c)
    assert phone.moves == 2 and phone.at("2")[0] == pytest.approx(phone.at("C")[0], abs=2)


def test_a_rook_does_not_make_the_move_that_is_nearest_to_an_illegal_one(phone):
    def square(name):
        return phone.at(name[0])[0], phone.at(name[1])[1]

    phone.open(gallery("games/mate-in-two")).sees("Moves 0 of 3")
    assert not phone.run("document.querySelector('.written')")  # its table of directions is not for players
    for wrong in ("c3", "b2", "a8"):
        phone.drag((square("a1"), square(wrong)))
    phone.tap(square("a1"), square("c7"))  # where only the king could go
    assert phone.moves == 0
    phone.drag((square("a1"), square("a6")))
    phone.sees("Your opponent played")


def test_a_tile_slides_when_it_is_tapped_and_never_for_another(phone):
    phone.open(gallery("classics/eight-puzzle"))
    gap = phone.at("5")[0], phone.at("3")[1]
    phone.drag((phone.at("8"), phone.at("6")))
    phone.drag((phone.at("5"), phone.at("2")))
    phone.tap("7")
    assert phone.moves == 0
    phone.tap("5")  # it changes colour too, as it leaves its own place
    assert phone.moves == 1 and phone.at("5") == pytest.approx(gap, abs=2)
    phone.waits_for("document.querySelector('.spoken').textContent.includes('5 to row 3, column 2')")


def test_a_toad_that_cannot_hop_does_not_send_another(phone):
    phone.open(gallery("classics/frogs-and-toads"))
    pads = [phone.part((0.5 + at) / 7, 0.5) for at in range(7)]
    phone.drag((pads[5], pads[3]))
    assert phone.moves == 0
    phone.tap(pads[2])
    phone.drag((pads[4], pads[2]))
    assert phone.moves == 2


@pytest.mark.parametrize("name", ["classics/missionaries", "games/nim"])
def test_with_no_board_every_move_is_in_view(phone, name):
    phone.open(gallery(name))
    labels = phone.run("[...document.querySelectorAll('.labels button')].map(it => it.textContent)")
    assert len({phone.at(label) for label in labels}) > 4
    assert phone.run("[document.querySelector('.stage')].every(it => it.scrollHeight <= it.clientHeight)")


def test_a_line_is_drawn_from_dot_to_dot(phone):
    def dot(x, y):
        (left, top), size = (phone.at("a")[0], phone.at("1")[1]), phone.at("b")[0] - phone.at("a")[0]
        return left + (x - 0.5) * size, top + (y - 0.5) * size

    phone.open(gallery("games/dots-and-boxes-margin")).sees("Your opponent played")
    phone.drag((dot(0, 0), dot(1, 1)))
    phone.tap(dot(0.5, 0.5))
    assert phone.moves == 1
    is_taken = "right of c2" in phone.run("document.querySelector('.news').textContent")
    phone.drag((dot(3, 1), dot(3, 0) if is_taken else dot(3, 2)))
    phone.sees("Moves 3")
    assert ("right of c1" if is_taken else "right of c2") in phone.run("Object.values(localStorage).join()")


def test_a_ladder_is_typed(phone):
    phone.open(gallery("words/cold-to-warm")).sees("Turn COLD into WARM.")
    phone.type("cord\nward\n")
    phone.sees("WARD cannot be played from here")
    phone.type("word\nward\nwarm\n")
    phone.sees("Solved in 4 moves")
    phone.sees("COLD CORD WORD WARD WARM")


def test_a_pinch_zooms_and_pans_and_paints_nothing(phone):
    phone.open(gallery("logic/nonogram"))
    (x, y), width = phone.part(0.6, 0.6), phone.box(".board")[2]
    phone.drag(((x - 30, y), (x - 60, y)), ((x + 30, y), (x + 60, y)))
    left, _, zoomed, _ = phone.box(".board")
    phone.drag(((x - 30, y), (x + 10, y)), ((x + 30, y), (x + 70, y)))
    assert zoomed == pytest.approx(2 * width, rel=0.05) and phone.run(INK) == 0
    assert phone.box(".board")[0] == pytest.approx(left + 40, abs=8)
    phone.tap((x, y))
    painted = phone.box("[data-blank] path")
    assert 0 <= x - painted[0] <= painted[2] and 0 <= y - painted[1] <= painted[3]


def test_a_restart_is_undone_after_leaving_and_the_list_keeps_its_place(phone):
    html = pack_page([ROOT / "puzzles/dice/cube-nets.yaml"] * 9 + [ROOT / "puzzles/classics/wolf-goat-cabbage.yaml"])
    phone.open(html, 10).tap(phone.at("goat"), "☰")
    phone.sees("Begun")
    assert 0 < phone.box(".begun")[1] < UPRIGHT[1] < phone.run("document.body.scrollHeight")
    phone.open(html, 10).tap("Restart")
    phone.sees("Moves 0")
    phone.open(html, 10).tap("Undo")
    phone.sees("Moves 1")


@pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE])
def test_a_crossword_is_filled_in_by_taps_and_nothing_moves(phone, size):
    def places():
        return [phone.box(each) for each in (".board", ".messages", ".keypad", ".tools")]

    def keys(letters):
        phone.tap(*(key_of[each] for each in letters))

    phone.turn(size)
    phone.open(page(RING)).sees("Choose a cell")
    first, key_of = places(), {each: phone.at(each) for each in "AEINOTWX⌫"}
    assert all(x >= 0 and y >= 0 and x + width <= size[0] and y + height <= size[1] for x, y, width, height in first)
    phone.tap(phone.part(0.2, 0.2))
    keys("AX")
    phone.sees("make a word of the list")
    assert places() == first
    keys("⌫T")
    phone.tap(phone.part(0.8, 0.2))  # which turns it
    keys("TEN")
    phone.tap(phone.part(0.2, 0.5))
    keys("OW")
    phone.tap(phone.part(0.5, 0.8))
    keys("I")
    phone.sees("Solved.")


def test_bridges_are_drawn_by_a_finger_that_wobbles(phone):
    def cell(x, y):
        return phone.part((x + 0.5) / 5, (y + 0.5) / 5)

    phone.open(page(BRIDGES)).touch([cell(2, 0), cell(2.2, 1), cell(1.8, 1.9), cell(2.2, 2.1), cell(2, 4)])
    assert phone.run(INK) == 1
    phone.drag((cell(0, 2), cell(4.2, 2.3)))
    phone.sees("bridges do not cross")
    phone.drag((cell(2, 4), cell(2, 0)))
    phone.drag((cell(2, 4), cell(2, 0)))
    for x, y, u, v in ((0, 0, 2, 0), (2, 0, 4, 0), (0, 0, 0, 2), (4, 0, 4, 2), (0, 2, 0, 4), (0, 4, 2, 4)):
        phone.drag((cell(x, y), cell(u, v)))
    phone.sees("Solved.")


def test_a_loop_is_drawn_in_one_stroke_from_corner_to_corner(phone):
    corners = [(0.05, 0.03), (0.95, 0.06), (0.98, 0.95), (0.02, 0.97), (0.04, 0.04)]
    phone.open(page(LOOP)).touch([phone.part(*each) for each in corners])
    phone.sees("Solved.")
    assert phone.run(INK) == 12


def test_a_tap_straight_after_a_quick_stroke_is_not_lost(phone):
    phone.open(page(TRAY))
    for piece in "JLJLJL":  # every other stroke begins on ink
        phone.touch([phone.part(0.125, 0.75), phone.part(0.125, 0.25), phone.part(0.625, 0.25)])
        phone.tap(piece)
        phone.waits_for(f"document.querySelector('.pieces [aria-pressed=true]').textContent === {piece!r}")


def test_pieces_are_painted_by_a_finger_and_a_slip_is_a_tap(phone):
    def cell(x, y):
        left, top, width, _ = phone.box(".board")
        return left + (x + 0.5) * width / 4, top + (y + 0.5) * width / 4

    phone.open(page(TRAY)).touch([cell(0, 1), cell(0, 0), cell(2, 0)])
    phone.tap("J")
    phone.drag((cell(1, 1), cell(3, 1)))
    phone.drag((cell(3, 0.3), cell(3.05, 0.36)))
    phone.sees("Solved.")
