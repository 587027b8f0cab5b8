"""Setting pencil puzzles with the mouse, in a real browser. What is saved is read back by the solver itself."""

import re

import yaml
from playwright.sync_api import expect

import solver
from tests.support.paths import ROOT
from tests.support.studio_page import (
    cell,
    drag,
    figure,
    offered_signs,
    open_to_paint,
    press,
    resize,
    save,
    type_quickly,
)


def start_from_nothing(page, folder, rules, **sides):
    press(page, "New puzzle")
    page.select_option("#new-rules", rules)
    page.fill("#new-name", f"{folder.name}/mine")
    press(page, "Create")
    expect(page.locator("#title")).to_have_text("Mine")
    press(page, "Paint", "tab")
    press(page, "Clear all")
    resize(page, **sides)
    return folder / "mine.yaml"


def given_in(path):
    return yaml.safe_load(path.read_text())["given"]


def marked(page, kind):
    return page.locator(f"#marks .{kind}").evaluate_all("(all) => all.map((each) => each.dataset.at).sort()")


def type_numbers(page, rows):
    press(page, "Select and type", "radio")
    for y, row in enumerate(rows):
        for found in re.finditer("[0-9]", row):
            drag(page, (found.start(), y))
            page.keyboard.press(found[0])


def test_a_nonogram_is_painted_as_a_picture(page, folder):
    path = start_from_nothing(page, folder, "nonogram", width=12, height=5)
    drag(page, (0, 0))
    drag(page, (1, 1))  # the other diagonal has the same clues
    expect(figure(page, "solutions")).to_have_text("several")
    expect(page.locator("#marks .open")).to_have_count(4)
    assert marked(page, "open") == ["0,0", "0,1", "1,0", "1,1"]
    save(page)
    expect(page.locator("#busy")).to_be_empty()
    expect(cell(page, 0, 0)).to_have_attribute("data-sign", "#")
    expect(cell(page, 1, 0)).to_have_attribute("data-sign", ".")

    drag(page, (0, 0))  # it starts on ink, so it erases
    drag(page, (0, 3), (11, 3))
    drag(page, (1, 4), (10, 4))
    drag(page, (1, 2), (1, 0), (3, 0))
    drag(page, (6, 2), (7, 2))
    expect(page.locator("#marks [data-at='row_runs 2'] text")).to_have_text(["1", "2"])
    expect(figure(page, "solutions")).to_have_text("unique")
    expect(figure(page, "difficulty")).to_have_text(re.compile("[0-9]"))
    press(page, "Explain", "tab")  # of the painting, which is not saved yet
    steps = page.frame_locator("#explain-frame iframe")
    steps.get_by_role("button", name="Next").click()
    expect(steps.locator("body")).to_contain_text(re.compile("the runs of ink in (row|column)"))
    press(page, "Paint", "tab")
    save(page)
    picture = (".###........", ".#..........", ".#....##....", "############", ".##########.")
    assert solver.load(path).ask("solved") == picture
    page.reload()
    press(page, "Paint", "tab")
    expect(page.locator("#tiles [data-sign='#']")).to_have_count("".join(picture).count("#"))


def test_a_heyawake_is_set_from_nothing(page, folder):
    model = ROOT / "rules/starters/heyawake.yaml"
    rooms = given_in(model)["rooms"].split()
    path = start_from_nothing(page, folder, "heyawake", width=len(rooms[0]), height=len(rooms))
    press(page, "rooms", "radio")
    for label in sorted(set("".join(rooms))):
        rows = [[(x, y) for x, each in enumerate(row) if each == label] for y, row in enumerate(rooms)]
        drag(page, *(at for row in rows if row for at in (row[0], row[-1], row[0])))
    expect(figure(page, "solutions")).to_have_text("several")
    press(page, "grid", "radio")
    type_numbers(page, given_in(model)["grid"].split())
    expect(figure(page, "solutions")).to_have_text("unique")
    expect(figure(page, "difficulty")).to_have_text(re.compile("[0-9]"))
    save(page)
    assert solver.load(path).address() == solver.load(model).address()

    cell(page, 4, 0).click()
    type_quickly(page, "12")  # in a room of four cells
    expect(cell(page, 4, 0)).to_have_attribute("data-sign", "12")
    expect(figure(page, "solutions")).to_have_text("none")
    expect(page.locator("#marks .conflict")).to_have_attribute("data-at", "4,0")
    save(page)
    assert given_in(path)["grid"].split()[3:5] == [".", "12"]


def test_a_variant_sudoku_is_set_from_nothing(page, folder):
    path = start_from_nothing(page, folder, "variant-sudoku", width=6)
    expect(page.locator("#height")).to_have_value("6")
    expect(page.locator("#signs [value='6']")).to_be_visible()
    assert offered_signs(page) == ".123456"
    expect(page.locator("#copy-address")).to_be_hidden()  # puzz.link has no such genre
    press(page, "thermometers", "radio")
    drag(page, (0, 0), (2, 0), (2, 1), (3, 2), (4, 2), (4, 3), (4, 2))  # one step is diagonal, and one taken back
    expect(page.locator("#backdrop text")).to_contain_text(["1", "2", "3", "4", "5", "6"])  # it forces all six
    press(page, "cages", "radio")
    drag(page, (0, 0), (0, 1))
    type_quickly(page, "10")
    expect(figure(page, "solutions")).to_have_text("none")
    expect(page.locator("#marks .conflict")).to_have_count(2)
    assert marked(page, "conflict") == ["r1c1 r1c2 r1c3 r2c3 r3c4 r3c5", "r1c1 r2c1"]
    page.fill("#label", "6")
    drag(page, (0, 5), (1, 5))
    drag(page, (0, 5), button="right")
    press(page, "arrows", "radio")
    drag(page, (0, 3), (2, 3))
    press(page, "white dots", "radio")
    drag(page, (3, 0), (4, 0))
    expect(figure(page, "solutions")).to_have_text("several")
    press(page, "clues", "radio")
    type_numbers(page, ["......", "....2.", "3.....", ".5.2..", "2.....", "......"])
    page.get_by_label("diagonals").check()
    page.keyboard.press("Control+z")
    expect(page.get_by_label("diagonals")).not_to_be_checked()
    save(page)
    given = given_in(path)
    assert given["cages"] == {"r1c1 r2c1": 6} and given["white_dots"] == ["r1c4 r1c5"]
    assert given["thermometers"] == ["r1c1 r1c2 r1c3 r2c3 r3c4 r3c5"] and given["arrows"] == ["r4c1 r4c2 r4c3"]
    expect(figure(page, "solutions")).to_have_text("unique")
    assert solver.load(path).ask("check").unique


def test_clues_outside_the_board_are_set_and_follow_its_size(page, folder):
    text = "rules: tents\ngiven:\n  grid: [T.., ...]\n  rows: [1, 0]\n  columns: [0, 1, 0]\n"
    path = open_to_paint(page, folder / "tents.yaml", text)
    resize(page, width=4)
    cell(page, -1, 1).click()  # this takes up the tool for the clues outside, whose brush is 1
    expect(figure(page, "solutions")).to_have_text("none")
    expect(page.locator("#marks .conflict[data-at='-1,1']")).to_be_visible()
    cell(page, -1, 1).click(button="right")
    page.keyboard.press("0")
    cell(page, 3, -1).click()
    save(page)
    assert given_in(path) == {"grid": ["T...", "...."], "rows": [1, "."], "columns": [0, 1, 0, 0]}

    text = "rules: skyscrapers\ngiven:\n  grid: [.3..., ....1, ....., ....., ...2.]\n"
    path = open_to_paint(page, folder / "towers.yaml", text)
    expect(page.locator("#signs [value='3']")).to_be_visible()
    assert offered_signs(page) == ".123"
    resize(page, height=4)
    page.click("#signs [value='4']")
    cell(page, 0, 4).click()
    save(page)
    assert given_in(path)["grid"] == [".3....", ".....1", "......", "......", "4.....", "...2.."]


def test_the_rulebook_says_what_is_empty(page, folder):
    path = open_to_paint(
        page, folder / "full.yaml", "rules: sudoku\ngiven:\n  clues: ['1234', '3412', '2143', '4321']\n"
    )
    cell(page, 1, 0).click(button="right")
    save(page)
    assert given_in(path)["clues"][0] == "1.34"
    resize(page, width=6)
    expect(page.locator("#signs button")).to_have_text(list("·123456"))
    path = open_to_paint(page, folder / "level.yaml", "rules: sokoban\ngiven:\n  map: ['#@$.#']\n")
    resize(page, width=7)
    save(page)
    assert given_in(path)["map"] == ["#@$.#  "]
    resize(page, width=8)
    page.keyboard.press("Control+z")  # after Enter, keys are for the board
    expect(page.locator("#width")).to_have_value("7")
    expect(page.locator("#unsaved")).to_be_empty()


def test_a_cell_is_marked_when_a_rule_or_a_check_names_it(page, folder):
    open_to_paint(page, folder / "islands.yaml", "rules: hashi\ngiven:\n  grid: [1.1, ..., ...]\n")
    cell(page, 1, 2).click()  # whatever its number, this island is out of reach
    expect(page.locator("#analysis")).to_contain_text("these rules conflict")
    assert marked(page, "conflict") == ["1,2"]
    open_to_paint(page, folder / "links.yaml", "rules: numberlink\ngiven:\n  grid: [2.2, ..., ...]\n")
    cell(page, 2, 1).click()
    expect(page.locator("#paint-faults")).to_contain_text("not one of a pair")
    expect(page.locator("#marks .conflict")).to_have_attribute("data-at", "2,1")


def test_a_long_sign_is_picked_from_a_menu(page, folder):
    path = open_to_paint(page, folder / "rooms.yaml", "rules: shikaku\ngiven:\n  grid: [2..., ...., ....]\n")
    page.select_option("#more-signs", "12")
    cell(page, 0, 0).click()
    expect(figure(page, "solutions")).to_have_text("unique")
    save(page)
    assert given_in(path)["grid"][0].split() == ["12", ".", ".", "."]


def test_an_address_opens_as_a_new_puzzle_and_a_painting_gives_one(page, folder):
    address = "https://puzz.link/p?slither/4/3/g26b337b"
    press(page, "New puzzle")
    page.fill("#new-name", f"{folder.name}/loop")
    page.fill("#new-address", address[:-3])
    press(page, "Create")
    expect(page.locator("#new-faults .fault")).to_be_visible()
    assert not list(folder.iterdir())
    page.fill("#new-address", address)
    press(page, "Create")
    expect(figure(page, "solutions")).to_have_text("unique")
    press(page, "Paint", "tab")
    press(page, "Address")
    expect(page.locator("#copy-text")).to_have_value(address)
    press(page, "Close")
    cell(page, 0, 0).click()  # a 1 in place of the empty cell that `g` stands for
    press(page, "Address")
    expect(page.locator("#copy-text")).to_have_value(address.replace("g26", "126"))
