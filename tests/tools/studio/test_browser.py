"""The studio in a real browser, with the test as the author's editor."""

import os
import re
from itertools import combinations

import psutil
import pytest
from playwright.sync_api import expect

import solver
from tests.support.running_studio import studio
from tests.support.studio_page import MAZE, WALKING, cell, entry, figure, press

RUNAWAY = """\
state: {n: 0}
moves:
  count: {then: {n: n + 1}}
goal: sum(a * b % 7 for a in range(10 ** 6) for b in range(10 ** 6 + n)) < 0
queries:
  route: {find: shortest}
"""


def test_a_save_redraws_the_puzzle_and_its_status(page, maze):
    expect(page.locator("#picture")).to_contain_text("route: cost 4")
    expect(entry(page, maze)).to_have_attribute("data-status", "skipped")
    draft = maze.with_name(".draft")  # as editors save: a new file takes the old one's name
    draft.write_text(MAZE.replace("..G", "G..") + "expect: {route: {cost: 2}}\n")
    draft.replace(maze)
    expect(page.locator("#picture")).to_contain_text("route: cost 2")
    expect(figure(page, "best routes")).to_have_text("unique")
    expect(entry(page, maze)).to_have_attribute("data-status", "passed")

    maze.with_name("walking.yaml").write_text(WALKING.replace("cost: 1", "cost: 5"))
    expect(page.locator("#picture")).to_contain_text("route: cost 10")
    expect(page.locator("#verdict")).to_contain_text("expected 2, got 10")
    expect(entry(page, maze)).to_have_attribute("data-status", "failed")

    press(page, "Save answers as expect")
    expect(entry(page, maze)).to_have_attribute("data-status", "passed")
    assert maze.read_text() == MAZE.replace("..G", "G..") + "expect: {route: {cost: 10}}\n"
    press(page, "Steps", "tab")
    steps = page.frame_locator("#steps-frame iframe")
    steps.get_by_role("button", name="Next").click()
    expect(steps.locator("output")).not_to_have_text("Overview")


def test_an_error_stands_over_the_last_good_picture_until_it_is_mended(page, maze):
    rules = maze.with_name("walking.yaml")
    rules.write_text(WALKING.replace("board[at] ==", "borad[at] =="))
    fault = page.locator("#faults .fault")
    expect(fault.locator(".place")).to_contain_text("walking.yaml:13:7")
    expect(fault.locator("pre")).to_contain_text("goal: borad[at] == 'G'")
    expect(fault.locator(".mend")).to_have_text("did you mean board?")
    expect(page.locator("#picture").get_by_text("route: cost 4")).to_be_visible()
    expect(entry(page, maze)).to_have_attribute("data-status", "bad input")
    rules.unlink()
    expect(fault).to_contain_text("cannot read")
    rules.write_text(WALKING.replace("cost: 1", "cost: 2"))
    expect(page.locator("#picture")).to_contain_text("route: cost 8")
    expect(fault).to_have_count(0)


def test_a_file_whose_name_is_not_unicode_does_not_end_the_watch(page, maze):
    maze.with_name(os.fsdecode(b"caf\xe9.txt")).touch()
    for cost in (2, 3):
        maze.with_name("walking.yaml").write_text(WALKING.replace("cost: 1", f"cost: {cost}"))
        expect(figure(page, "cost")).to_have_text(str(4 * cost))


def test_text_from_a_file_stays_text(page, maze):
    markup = "<img src=x onerror=alert(1)>"
    queries = f"queries: {{q: {{value: \"('{markup}')\"}}}}\nshow: {{legend: {{S: '{markup}'}}}}\n"
    maze.write_text(MAZE.replace("title: Walk", f"title: '{markup}'") + queries)
    expect(page.locator("#title")).to_have_text(markup)
    expect(page.locator("#picture")).to_contain_text(markup)
    press(page, "Paint", "tab")
    expect(page.locator("#signs")).to_contain_text(markup)
    maze.write_text(f"'{markup}': 1\n")
    expect(page.locator("#paint-faults")).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_painting_updates_the_figures_and_saves_only_the_board(page, maze):
    def as_saved(text):
        return b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()

    maze.write_bytes(as_saved(MAZE.replace("Walk", "Stroll")))
    expect(page.locator("#title")).to_have_text("Stroll")
    press(page, "Paint", "tab")
    page.click("#signs [value='#']")
    cell(page, 1, 0).drag_to(cell(page, 1, 2))  # in one jump, over the cell between
    expect(figure(page, "cost")).to_have_text("no route")
    expect(figure(page, "dead ends")).to_have_text("3")
    page.keyboard.press("Control+z")
    expect(figure(page, "best routes")).to_have_text("6")
    press(page, "Redo")
    page.fill("#height", "4")
    page.keyboard.press("Enter")
    expect(figure(page, "cost")).to_have_text("6")
    cell(page, 1, 0).click(button="right")
    expect(figure(page, "cost")).to_have_text("4")
    expect(figure(page, "best routes")).to_have_text("unique")
    assert maze.read_bytes() == as_saved(MAZE.replace("Walk", "Stroll"))

    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved map")
    wanted = MAZE.replace("Walk", "Stroll").replace("...\n    ..G", ".#.\n    .#G\n    ...")
    assert maze.read_bytes() == as_saved(wanted)
    expect(page.locator("#unsaved")).to_be_empty()
    expect(page.locator("#conflict")).to_be_hidden()


def test_hexagons_are_painted_where_they_lie(page, maze):
    maze.write_text("rules: hex-route\ngiven:\n  map: |\n    S . G\n     . . .\n")
    expect(figure(page, "cost")).to_have_text("2")
    press(page, "Paint", "tab")
    left, right, below = (cell(page, *at).bounding_box() for at in ((0, 0), (1, 0), (0, 1)))
    assert below["x"] == pytest.approx((left["x"] + right["x"]) / 2, abs=1)
    page.keyboard.press("h")
    cell(page, 1, 0).click()
    expect(figure(page, "cost")).to_have_text("3")
    page.keyboard.press("Control+s")
    expect(page.locator("#toast")).to_contain_text("Saved map")
    assert maze.read_text() == "rules: hex-route\ngiven:\n  map: |\n    S h G\n     . . .\n"


def test_a_conflicting_edit_loses_neither_the_file_nor_the_painting(page, maze):
    press(page, "Paint", "tab")
    cell(page, 1, 1).click()
    edited = MAZE.replace("S..", ".S.") + "about: Written meanwhile.\n"
    maze.write_text(edited)
    expect(page.locator("#conflict")).to_be_visible()
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("has changed on disk, so nothing was overwritten")
    assert maze.read_text() == edited

    entry(page, maze.with_name("walking.yaml")).click()
    expect(page.locator("#note")).to_contain_text("waits for its data")
    entry(page, maze).click()
    expect(cell(page, 1, 1)).to_have_attribute("data-sign", "#")
    press(page, "Put my board in the new version")
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved map")
    assert maze.read_text() == edited.replace(".S.", "S..").replace("    ...\n", "    .#.\n")


def test_a_newer_edit_cancels_a_runaway(served, page, maze):
    maze.write_text(RUNAWAY)
    expect(page.locator("#picture")).not_to_contain_text("cost 4")
    expect(page.locator("#busy")).to_contain_text("Solving")
    maze.write_text(MAZE.replace("..G", "G.."))
    expect(figure(page, "cost")).to_have_text("2")  # long before the time limit
    expect(page.locator("#totals")).not_to_contain_text("waiting")
    workers = psutil.Process(served.process.pid).children(recursive=True)
    assert any(all_idle(page, workers) for _ in range(60))


def all_idle(page, processes):
    def spent():
        times = (each.as_dict(["cpu_times"])["cpu_times"] for each in processes if each.is_running())
        return sum(each.user for each in times if each)

    before = spent()
    page.wait_for_timeout(500)
    return spent() == before


def test_a_runaway_that_is_left_alone_meets_the_time_limit(page, write):
    with studio(write(RUNAWAY), "--time-limit", 0.5) as running:
        page.goto(running.url)
        expect(page.locator("#verdict")).to_contain_text("route: stopped by the time limit of 0.5 s")
    expect(page.locator("#offline")).to_be_visible()


def test_a_puzzle_that_is_opened_while_the_page_connects_is_drawn(page, maze):
    page.add_init_script("addEventListener('DOMContentLoaded', () => dispatchEvent(new Event('hashchange')))")
    page.reload()
    expect(figure(page, "cost")).to_have_text("4")


def test_a_played_route_is_saved_as_a_replay(page, maze):
    press(page, "Play", "tab")
    expect(page.frame_locator("#play-frame iframe").locator(".tally")).to_contain_text("Moves 0")
    expect(page.locator("#busy")).to_be_empty()
    press(page, "Answers", "tab")
    press(page, "Play", "tab")  # the click must not keep the keyboard
    for count, key in enumerate(["ArrowDown", "ArrowRight", "ArrowRight", "ArrowDown"], 1):
        page.keyboard.press(key)
        expect(page.locator("#played")).to_contain_text(f"{count} move")
    expect(page.locator("#played")).to_have_text("4 moves, solved")
    press(page, "Save route as a query")
    expect(page.locator("#toast")).to_contain_text("Saved 4 moves")
    assert maze.read_text().startswith(MAZE)
    played = solver.load(maze).ask("played")
    assert played.solved and played.moves == ("S", "E", "E", "S")


def test_a_new_puzzle_opens_with_its_answer(page, maze):
    press(page, "New puzzle")
    page.select_option("#new-rules", "sudoku")
    page.fill("#new-name", f"{maze.parent.name}/maze")
    press(page, "Create")
    expect(page.locator("#new-faults")).to_contain_text("exists already")
    page.fill("#new-name", f"{maze.parent.name}/é #1 & 100%")
    press(page, "Create")
    expect(figure(page, "solutions")).to_have_text("unique")
    assert solver.load(maze.with_name("é #1 & 100%.yaml")).ask("check").unique


def test_generated_levels_are_kept_and_download_as_a_pack(page, maze, tmp_path):
    vary = "  vary: {map: {size: 4x4, signs: {S: 1, G: 1, '#': 3}}}\n  require: route.cost >= 7\n"
    maze.write_text(f"title: Long walk\nrules: walking.yaml\ngenerate:\n{vary}")
    page.fill("#count", "3")
    press(page, "Generate")
    expect(page.locator("#tally")).to_contain_text("3 levels from")
    for kept in (1, 2):
        page.get_by_role("button", name="Keep").last.click()
        expect(page.locator(".card a")).to_have_count(kept)
    levels = sorted(maze.with_name("pack").iterdir())
    assert [solver.load(each).ask("route").cost >= 7 for each in levels] == [True, True]
    for level in levels:
        expect(entry(page, level)).to_have_attribute("data-status", "passed")

    press(page, "Download pack")
    with page.expect_download() as download:
        press(page, "Download")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    page.goto((tmp_path / "pack.html").as_uri())
    expect(page.locator("body")).to_contain_text(re.compile("Long walk 1.*Long walk 2", re.DOTALL))


def test_a_generator_shows_its_near_misses_until_it_is_stopped(page, maze):
    vary = "  vary: {map: {size: 4x4, signs: {S: 1, G: 1, '#': 3}}}\n  require: route.cost >= 99\n  restarts: 99999\n"
    maze.write_text(f"rules: walking.yaml\ngenerate:\n{vary}")
    press(page, "Generate")
    expect(page.locator(".nearest")).to_contain_text("route.cost = ")
    press(page, "Stop")
    expect(page.locator("#run")).to_be_enabled()
    expect(page.locator(".card")).to_have_count(0)
    page.evaluate("for (const id of ['run', 'stop']) document.getElementById(id).click()")  # before any reply
    expect(page.locator("#tally")).to_be_empty()


def test_a_pack_names_new_puzzles_apart_and_leaves_out_a_broken_one(page, folder, tmp_path):
    level = "title: My puzzle\nrules: rolling-block\ngiven: {map: [S..G]}\n"
    for name, text in {"first-steps": level, "ledge": level, "broken": level.replace("S", ".")}.items():
        (folder / f"{name}.yaml").write_text(text)
    entry(page, folder / "ledge.yaml").click()
    expect(page.locator("#totals")).not_to_contain_text("waiting")
    press(page, "Download pack")
    expect(page.locator("#pack-levels code")).to_have_text(["broken.yaml", "first-steps.yaml", "ledge.yaml"])
    with page.expect_download() as download:
        press(page, "Download")
    expect(page.locator("#pack-faults")).to_contain_text("broken.yaml is left out")
    download.value.save_as(tmp_path / "pack.html")
    page.goto((tmp_path / "pack.html").as_uri())
    expect(page.locator("body")).to_contain_text(re.compile("First steps.*Ledge", re.DOTALL))


def test_a_folder_that_is_also_reached_by_a_link_is_watched(page, maze):
    links = [maze.parent.with_name(name) for name in ("a link", "z link")]  # walked before it, and after
    for cost, link in enumerate(links, 2):
        link.symlink_to(maze.parent.name)
        for times in (1, 10):
            maze.with_name("walking.yaml").write_text(WALKING.replace("cost: 1", f"cost: {cost * times}"))
            expect(figure(page, "cost")).to_have_text(str(4 * cost * times))
    for link in links:
        link.unlink()
    maze.with_name("walking.yaml").write_text(WALKING)
    expect(figure(page, "cost")).to_have_text("4")


def test_the_steps_of_a_file_in_error_are_not_waited_for(page, maze):
    maze.write_text(MAZE.replace("S", "."))
    expect(page.locator("#faults .fault")).to_be_visible()
    press(page, "Steps", "tab")
    expect(page.locator("#steps-frame")).to_be_empty()
    expect(page.locator("#busy")).to_be_empty()
    maze.write_text(MAZE)
    expect(page.frame_locator("#steps-frame iframe").get_by_role("button", name="Next")).to_be_visible()


def test_the_page_fits_a_phone(page, maze):
    page.set_viewport_size({"width": 390, "height": 800})
    press(page, "Paint", "tab")
    cell(page, 1, 1).click()
    boxes = [page.locator(each).bounding_box() for each in ("#top strong", "#new", "#pack", "#tabs", "#canvas")]
    for one, other in combinations(boxes, 2):
        is_apart = [
            a[start] + a[length] <= b[start]
            for a, b in ((one, other), (other, one))
            for start, length in (("x", "width"), ("y", "height"))
        ]
        assert any(is_apart), (one, other)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.set_viewport_size({"width": 390, "height": 600})
    page.evaluate("scrollTo(0, 0)")
    expect(figure(page, "cost")).to_be_in_viewport()


def test_a_judge_problem_shows_its_cases_and_the_first_that_fails(page, maze):
    judge = "judge:\n  read: {h: int, map: 'word[h]'}\n  until: h == 0\n  print: route.cost\n"
    maze.write_text(f"rules: walking.yaml\n{judge}")
    expect(page.locator("#case-note")).to_contain_text("has no cases")
    for name, text in {
        "maze-1.in": "1\nSG\n0\n",
        "maze-1.out": "1\n",
        "maze-2.in": "1\nS.G\n" * 30 + "2\nS#G\n...\n1\nGS\n0\n",
        "maze-2.out": "2\n" * 30 + "3\n7\n",
    }.items():
        maze.with_name(name).write_text(text)
    failed = page.locator("#case-list [data-status=failed]")
    expect(failed.locator("h3")).to_contain_text("Case 31, the first that fails")
    expect(failed.locator("pre")).to_have_text(["4", "3"])
    expect(failed.locator("svg")).to_contain_text("route: cost 4")
    expect(page.locator("#case-list [data-status=passed] svg").first).to_contain_text("route: cost 2")
    page.select_option("#input-file", index=0)
    expect(page.locator("#case-list h3")).to_have_text(["✓ Case 1"])


def test_another_page_is_refused_even_with_the_address(served, page, tmp_path):
    assert page.goto(f"http://{served.host}/").status == 403
    assert page.goto(served.url.replace("127.0.0.1", "localhost")).status == 403
    connect = """(url) => new Promise((resolve) => {
      const socket = new WebSocket(url);
      socket.onmessage = () => resolve("let in");
      socket.onerror = () => resolve("refused");
    })"""
    address = served.url.replace("http", "ws") + "socket"
    (other := tmp_path / "other.html").write_text("<p>Another page")
    page.goto(other.as_uri())
    assert page.evaluate(connect, address) == "refused"
    page.goto(served.url)
    assert page.evaluate(connect, address) == "let in"
