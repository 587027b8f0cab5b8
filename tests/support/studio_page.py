"""Finding things on the studio's page, and doing what an author does there."""

from playwright.sync_api import expect

expect.set_options(timeout=60_000)

MAZE = """\
# A walk.
title: Walk
rules: walking.yaml
given:
  map: |  # the field
    S..
    ...
    ..G
# The end.
"""
WALKING = """\
needs: {map: rows}
let:
  board: square(map)
state:
  at: board.find('S')
moves:
  walk:
    for: d in board.directions
    if: board[at + d] != '#'
    then: {at: at + d}
    cost: 1
    label: d.short
goal: board[at] == 'G'
queries:
  route: {find: shortest}
"""
MIDDLES = """(canvas, cells) => {
  canvas.scrollIntoView({ block: "nearest" });
  const boxes = cells.map(([x, y]) => canvas.querySelector(`[data-x='${x}'][data-y='${y}']`).getBoundingClientRect());
  return boxes.map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
}"""


def figure(page, name):
    return page.locator(f"#figures dt:text-is('{name}') + dd")


def cell(page, x, y):
    return page.locator(f"#canvas [data-x='{x}'][data-y='{y}']")


def entry(page, path):
    return page.locator(f"#entries a[href$='{path.parent.name}/{path.name}']")


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def drag(page, *cells, button="left"):
    """One stroke, straight from the middle of each cell to the next."""
    for index, middle in enumerate(page.locator("#canvas:visible").evaluate(MIDDLES, cells)):
        page.mouse.move(*middle)
        if index == 0:
            page.mouse.down(button=button)
    page.mouse.up(button=button)


def type_quickly(page, keys):
    """The page's clock stands still, so the keys make one sign however busy the machine is."""
    page.evaluate("() => { performance.now = () => 0; }")
    page.keyboard.type(keys)
    page.evaluate("delete performance.now")


def resize(page, **sides):
    for side, length in sides.items():
        page.fill(f"#{side}", str(length))
        page.keyboard.press("Enter")


def save(page):
    press(page, "Save")
    expect(page.locator("#unsaved")).to_be_empty()


def open_to_paint(page, path, text):
    path.write_text(text)
    entry(page, path).click()
    expect(page.locator("#name")).to_contain_text(path.name)
    press(page, "Paint", "tab")
    expect(page.locator("#canvas")).to_be_visible()
    return path


def offered_signs(page):
    return page.locator("#signs button").evaluate_all("(all) => all.map((each) => each.value).join('')")
