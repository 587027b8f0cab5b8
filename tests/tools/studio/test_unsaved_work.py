"""In a real browser: work that is not saved is never lost or hidden, and a save raises no false alarm."""

import re

import pytest
import yaml
from playwright.sync_api import expect

import solver
from solver.base.errors import PuzzleWarning
from solver.base.files import stamp_of
from tests.support.paths import ROOT
from tests.support.running_studio import studio
from tests.support.studio_page import MAZE, WALKING, cell, drag, entry, figure, open_to_paint, press, resize, save

PAINTED = MAZE.replace("    ...\n", "    .#.\n")
GENERATOR = "rules: walking.yaml\ngenerate:\n  vary: {map: {size: 4x4, signs: {S: 1, G: 1, '#': 3}}}\n"
UNSAVED = re.compile("unsaved")
DIE = "rules: rolling-die\ngiven:\n  map: [S..., ...., ...G]\n"
VARIANT = """\
rules: variant-sudoku
given:
  clues: ['1.....', '......', '......', '......', '......', '.....2']
  cages: {r5c5 r5c6: 7, r2c1 r2c2: 9}
"""
THERMOMETER = "  thermometers: [r3c3 r3c4 r3c5]\n"


def given_in(path):
    return yaml.safe_load(path.read_text())["given"]


def expect_sign(page, x, y, sign):
    expect(cell(page, x, y)).to_have_attribute("data-sign", sign)


def double_click_on(page, first, second):
    """Both halves of a double click, with the second control lying where the first was."""
    box = first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(x, y)
    shift = """(element, [x, y]) => {
      const [box, moved] = [element.getBoundingClientRect(), element.closest("#canvas") ?? element];
      moved.style.translate = `${x - box.x - box.width / 2}px ${y - box.y - box.height / 2}px`;
      return document.elementFromPoint(x, y) === element;
    }"""
    assert second.evaluate(shift, [x, y])
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def paint_a_wall(page):
    press(page, "Paint", "tab")
    cell(page, 1, 1).click()
    expect(figure(page, "best routes")).to_have_text("2")


def copied(page):
    page.get_by_role("button", name="Copy", exact=True).first.click()
    text = page.input_value("#copy-text")
    press(page, "Close")
    return yaml.safe_load(text)["given"]


@pytest.fixture
def alarms(page, maze):
    """Gives every failure or conflict that the page has shown, however briefly."""
    page.evaluate("""window.alarms = new Set(), new MutationObserver(() => {
      const shown = document.querySelectorAll("#toast.failure, #conflict:not([hidden]), .fault");
      for (const each of shown) alarms.add(each.textContent);
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
    return lambda: page.evaluate("[...alarms]")


def test_a_painting_follows_its_file_and_outlives_it(page, maze):
    paint_a_wall(page)
    press(page, "Answers", "tab")
    expect(page.locator("#as-saved")).to_be_visible()
    expect(page.get_by_role("tab", name="Paint")).to_have_class(UNSAVED)
    renamed = maze.rename(maze.with_name("renamed.yaml"))
    expect(page.locator("#name")).to_contain_text("renamed.yaml")
    entry(page, maze.with_name("walking.yaml")).click()
    expect(page.locator("#name")).to_contain_text("walking.yaml")
    expect(entry(page, renamed)).to_have_class(UNSAVED)
    expect(page).to_have_title(re.compile("^●"))

    renamed.unlink()
    expect(entry(page, renamed)).to_have_attribute("data-status", "gone")
    entry(page, renamed).click()
    press(page, "Paint", "tab")
    expect(page.locator("#paint-faults")).to_contain_text("cannot read")
    assert copied(page) == {"map": ["S..", ".#.", "..G"]}
    renamed.write_text(MAZE)
    expect(figure(page, "best routes")).to_have_text("2")
    save(page)
    assert renamed.read_text() == PAINTED
    expect(entry(page, renamed)).not_to_have_class(UNSAVED)


def test_a_file_that_breaks_under_a_painting_shows_its_error(page, folder):
    text = "rules: sudoku\ngiven:\n  clues: ['1234', '3412', '2143', '4321']\n"
    path = open_to_paint(page, folder / "full.yaml", text)
    cell(page, 0, 0).click(button="right")
    expect(figure(page, "solutions")).to_have_text("unique")
    path.write_text(text + "oops: [\n")
    expect(page.locator("#paint-faults")).to_contain_text("full.yaml:")
    expect(page.locator("#findings")).not_to_contain_text("unique")
    expect(cell(page, 0, 0)).to_have_attribute("data-sign", ".")
    path.write_text(text)
    expect(figure(page, "solutions")).to_have_text("unique")
    expect(page.locator("#paint-faults")).to_be_empty()

    resize(page, width=6)  # the height follows
    save(page)
    with pytest.warns(PuzzleWarning, match="more than once"):  # the boxes have another shape now
        assert solver.load(path).ask("check").count == 0
    page.fill("#settings [name=box_width]", "4")
    press(page, "Save")
    expect(page.locator("#refused")).to_be_visible()
    assert "box_width" not in path.read_text()
    press(page, "Save anyway")
    expect(page.locator("#unsaved")).to_be_empty()
    expect(page.locator("#paint-faults")).to_contain_text("boxes 4 wide do not fit")
    press(page, "Undo")
    press(page, "Undo")
    expect(figure(page, "solutions")).to_have_text("unique")
    save(page)
    assert solver.load(path).ask("check").unique


def test_work_can_be_copied_once_the_studio_has_stopped(page, tmp_path):
    (tmp_path / "walking.yaml").write_text(WALKING)
    (tmp_path / "maze.yaml").write_text(MAZE)
    with studio(tmp_path / "maze.yaml") as running:
        page.goto(running.url)
        paint_a_wall(page)
    expect(page.locator("#offline")).to_be_visible()
    cell(page, 2, 0).click()
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("the studio has stopped")
    assert copied(page) == {"map": ["S.#", ".#.", "..G"]}
    press(page, "Steps", "tab")
    expect(page.locator("#steps-frame")).to_contain_text("the studio has stopped")


def test_levels_stay_until_they_are_kept_or_discarded(page, maze):
    other = maze.with_name("other.yaml")
    other.write_text(GENERATOR + "  require: route.cost >= 3\n")
    maze.write_text(GENERATOR + "  require: route.cost >= 7\n")
    page.fill("#count", "2")
    press(page, "Generate")
    expect(page.locator("#tally")).to_contain_text("2 levels from")
    level = copied(page)
    entry(page, other).click()
    expect(page.locator(".card")).to_have_count(0)
    press(page, "Generate")
    expect(page.locator("#tally")).to_contain_text("2 levels from")
    expect(entry(page, maze)).to_have_class(UNSAVED)
    entry(page, maze).click()
    expect(page.locator("#name")).to_contain_text("maze.yaml")
    page.get_by_role("button", name="Keep").first.dblclick()
    expect(page.locator(".card a")).to_have_count(1)
    press(page, "Discard")
    expect(entry(page, maze)).not_to_have_class(UNSAVED)
    [kept] = maze.with_name("pack").iterdir()
    assert yaml.safe_load(kept.read_text())["given"] == level


def test_no_save_is_taken_for_a_change_on_disk(page, maze, alarms):
    paint_a_wall(page)
    press(page, "Answers", "tab")
    page.dblclick("#save-answers")
    expect(entry(page, maze)).to_have_attribute("data-status", "passed")
    press(page, "Play", "tab")
    expect(page.frame_locator("#play-frame iframe").locator(".tally")).to_contain_text("Moves 0")
    expect(page.locator("#busy")).to_be_empty()
    page.keyboard.press("ArrowDown")
    page.dblclick("#save-route", delay=100)
    expect(page.locator("#toast")).to_contain_text("Saved 1 move")
    press(page, "Paint", "tab")
    maze.write_text(maze.read_text().replace("Walk", "Stroll"))  # nor does a change elsewhere in the file clash
    expect(page.locator("#title")).to_have_text("Stroll")
    page.dblclick("#save-painting")
    for x in (1, 2):  # each before the last save has been answered
        cell(page, x, 0).click()
        page.keyboard.press("Control+s")
    expect(page.locator("#unsaved")).to_be_empty()
    expect(page.locator("#busy")).to_be_empty()
    saved = yaml.safe_load(maze.read_text())
    assert saved["given"]["map"].split() == ["S##", ".#.", "..G"] and saved["title"] == "Stroll"
    assert list(saved["queries"]) == ["played"] and saved["expect"]["route"]["cost"] == 4
    assert alarms() == []


def test_a_size_that_is_only_typed_is_saved(page, maze):
    paint_a_wall(page)
    page.fill("#width", "4")
    page.keyboard.press("Control+s")
    expect(page.locator("#toast")).to_contain_text("Saved")
    assert yaml.safe_load(maze.read_text())["given"]["map"].split() == ["S...", ".#..", "..G."]
    page.fill("#height", "4")
    page.keyboard.press("Control+s")
    expect(cell(page, 3, 3)).to_be_visible()
    expect(page.locator("#unsaved")).to_be_empty()
    assert len(yaml.safe_load(maze.read_text())["given"]["map"].split()) == 4


def test_a_slow_save_of_answers_holds_up_no_other(page, tmp_path):
    slow = "queries:\n  slow: {value: 'sum(a * b % 7 for a in range(10 ** 6) for b in range(10 ** 6))'}\n"
    (tmp_path / "walking.yaml").write_text(WALKING)
    (tmp_path / "maze.yaml").write_text(MAZE)
    (tmp_path / "slow.yaml").write_text(slow)
    with studio(tmp_path / "maze.yaml", "--time-limit", 600) as running:
        page.goto(running.url)
        paint_a_wall(page)
        # Its button waits for the answers, so this is what it would send.
        request = {"name": "slow.yaml", "stamp": stamp_of(slow.encode())}
        order = "async (request) => (await import('./socket.js')).order('save answers', request, () => {})"
        page.evaluate(order, request)
        save(page)
    assert (tmp_path / "maze.yaml").read_text() == PAINTED


def test_undo_leaves_what_an_editor_changed(page, folder):
    path = open_to_paint(page, folder / "die.yaml", DIE)
    cell(page, 1, 1).click()
    save(page)
    path.write_text(path.read_text() + "  finish: 3\n")
    expect(page.locator("#settings [name=finish]")).to_have_value("3")
    page.keyboard.press("Control+z")
    expect(page.locator("#undo")).to_be_disabled()
    save(page)
    assert given_in(path) == {"map": ["S...", "....", "...G"], "finish": 3}

    press(page, "Redo")
    save(page)
    path.write_text(path.read_text().replace("S...", "S..#"))  # the very value that was painted
    expect_sign(page, 3, 0, "#")
    expect(page.locator("#undo")).to_be_disabled()


def test_undo_and_redo_pass_over_an_edit_made_beside_unsaved_work(page, folder):
    path = open_to_paint(page, folder / "variant.yaml", VARIANT)
    press(page, "cages", "radio")
    drag(page, (0, 3), (1, 3))
    path.write_text(VARIANT.replace("1.....", "3.....") + THERMOMETER)
    expect_sign(page, 0, 0, "3")
    press(page, "Undo")
    expect(page.locator("#unsaved")).to_be_empty()
    press(page, "Redo")
    save(page)
    given = given_in(path)
    assert given["thermometers"] == ["r3c3 r3c4 r3c5"] and "r4c1 r4c2" in given["cages"]


def test_undoing_a_discard_brings_back_the_conflict_and_then_the_editors_board(page, maze):
    paint_a_wall(page)
    maze.write_text(MAZE.replace("S..", "S.#"))
    press(page, "Discard my painting")
    press(page, "Undo")
    expect_sign(page, 1, 1, "#")
    expect(page.locator("#conflict")).to_be_visible()
    press(page, "Undo")
    expect_sign(page, 1, 1, ".")
    expect_sign(page, 2, 0, "#")
    expect(page.locator("#unsaved")).to_be_empty()


@pytest.mark.parametrize("second", ["#clear-tool", "#tiles [data-x='1'][data-y='1']"], ids=["button", "cell"])
def test_a_double_click_presses_one_thing(page, folder, second):
    path = open_to_paint(page, folder / "variant.yaml", VARIANT)
    cell(page, 3, 3).click()
    path.write_text(VARIANT.replace("1.....", "3....."))
    expect(page.locator("#conflict")).to_be_visible()
    double_click_on(page, page.locator("#discard"), page.locator(second))
    expect_sign(page, 0, 0, "3")
    expect(page.locator("#unsaved")).to_be_empty()
    page.click(second)
    expect(page.locator("#unsaved")).not_to_be_empty()


def test_a_pack_names_the_puzzles_with_unsaved_painting(page, maze):
    paint_a_wall(page)
    press(page, "Download pack")
    expect(page.locator("#pack-unsaved:visible")).to_contain_text("maze.yaml")
    page.uncheck("#pack-levels [value$='maze.yaml']")
    expect(page.locator("#pack-unsaved")).to_be_hidden()


def test_growing_back_restores_what_was_cut_off(page, folder):
    path = open_to_paint(page, folder / "variant.yaml", VARIANT + THERMOMETER)
    given = given_in(path)
    resize(page, width=4)
    resize(page, width=6)
    expect(page.locator("#unsaved")).to_be_empty()
    resize(page, width=4)
    cell(page, 0, 0).click(button="right")
    press(page, "cages", "radio")
    drag(page, (0, 1), button="right")
    resize(page, width=6)
    save(page)
    assert given_in(path) == given | {"clues": ["......", *given["clues"][1:]], "cages": {"r5c5 r5c6": 7}}


@pytest.mark.parametrize("rules", ["nonogram", "skyscrapers", "tents", "heyawake"])
def test_a_board_that_is_grown_back_is_as_it_was(page, folder, rules):
    open_to_paint(page, folder / "board.yaml", (ROOT / f"rules/starters/{rules}.yaml").read_text())
    sides = {side: page.input_value(f"#{side}") for side in ("width", "height")}
    resize(page, width=2, height=2)
    expect(page.locator("#unsaved")).not_to_be_empty()
    resize(page, **sides)
    expect(page.locator("#unsaved")).to_be_empty()


def test_a_refused_save_is_in_sight_beside_a_large_board(page, folder):
    page.set_viewport_size({"width": 1280, "height": 800})
    open_to_paint(page, folder / "stars.yaml", (ROOT / "puzzles/logic/star-battle.yaml").read_text())
    drag(page, (0, 0), (2, 0))
    expect(page.locator("#verdict .bad")).to_contain_text("rooms")
    press(page, "Save")
    expect(page.locator("#save-anyway")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#refused .message")).to_be_in_viewport(ratio=0.9)


def test_a_painting_is_not_mixed_into_another_puzzle_of_its_name(page, maze):
    paint_a_wall(page)
    maze.with_name("mace.yaml").write_text(MAZE)
    maze.unlink()
    expect(entry(page, maze)).to_have_attribute("data-status", "gone")
    expect(page.locator("#paint-faults .mend")).to_contain_text("put the file back")
    press(page, "New puzzle")
    page.select_option("#new-rules", "akari")
    page.fill("#new-name", f"{maze.parent.name}/maze")
    press(page, "Create")
    expect(page.locator("#replaced")).to_be_visible()
    expect(page.locator("#tiles polygon")).to_have_count(9)
    expect_sign(page, 1, 1, "#")
    press(page, "Revert")
    expect(figure(page, "solutions")).to_have_text("unique")
    expect(page.locator("#paint-faults")).to_be_empty()
    page.click("#signs [value='2']")
    cell(page, 0, 0).click()
    save(page)
    assert list(given_in(maze)) == ["grid"] and given_in(maze)["grid"].startswith("2#")


def test_no_old_verdict_or_error_stands_during_a_slow_search(page, maze):
    expecting = MAZE + "expect: {route: {cost: 4}}\n"
    slow = "queries:\n  slow: {value: 'sum(a * b % 7 for a in range(10 ** 6) for b in range(10 ** 6))'}\n"
    maze.write_text(expecting)
    expect(page.locator("#verdict")).to_contain_text("1 expectation met")
    maze.write_text(expecting + "oops: [\n")
    expect(page.locator("#faults .fault")).to_be_visible()
    maze.write_text(expecting + slow)
    expect(page.locator("#faults")).to_be_empty()
    expect(page.locator("#verdict")).to_have_text("Checking…")
