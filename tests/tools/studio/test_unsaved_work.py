"""In a real browser: work that is not saved is never lost or hidden, and a save raises no false alarm."""

import re

import pytest
import yaml
from playwright.sync_api import expect

import solver
from solver.base.errors import PuzzleWarning
from solver.base.files import stamp_of
from tests.support.running_studio import studio
from tests.support.studio_page import MAZE, WALKING, cell, entry, figure, open_to_paint, press, resize, save

PAINTED = MAZE.replace("    ...\n", "    .#.\n")
GENERATOR = "rules: walking.yaml\ngenerate:\n  vary: {map: {size: 4x4, signs: {S: 1, G: 1, '#': 3}}}\n"
UNSAVED = re.compile("unsaved")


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
