"""A published page in a browser, worked as a player would."""

import base64
import gzip
import json
import re

from playwright.sync_api import expect

from solver.targets.page.html_file import page

expect.set_options(timeout=60_000)
KEYS = {"north": "ArrowUp", "east": "ArrowRight", "south": "ArrowDown", "west": "ArrowLeft"}
KEYS |= {"north east": "e", "north west": "q", "south east": "c", "south west": "z"}


def unpacked(html):
    """The pack's data, and its blobs."""
    packed = re.search(r'id="pack">(.*?)<', html)[1]
    head, _, rest = gzip.decompress(base64.b64decode(packed)).partition(b"\n")
    pack, blobs = json.loads(head), []
    for size in pack["sizes"]:
        blobs.append(rest[:size])
        rest = rest[size:]
    return pack, blobs


def with_level(html, **changes):
    """The page of one level, with some of that level's data replaced."""
    pack, blobs = unpacked(html)
    return page(pack | {"levels": [pack["levels"][0] | changes]}, blobs)


class Player:
    """`faults` gathers the page's errors, and whatever it tries to load."""

    def __init__(self, page, folder):
        self.page, self.path, self.faults = page, folder / "pack.html", []
        page.set_default_timeout(60_000)
        page.on("pageerror", self.faults.append)
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on("request", lambda it: it.url.startswith((self.path.as_uri(), "blob:")) or self.faults.append(it.url))

    def open(self, html, number=None):
        self.path.write_text(html, encoding="utf-8")
        self.pack, _ = unpacked(html)
        self.level = self.pack["levels"][(number or 1) - 1]
        self.page.goto(self.path.as_uri() + (f"#{number}" if number else ""))
        self.page.wait_for_selector(".stage, .levels")
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def point(self, *cells):
        """On the screen, the middle of these cells of the first board."""
        ground = self.level.get("board") or self.level["drawing"]["boards"][0]
        (ex, ey), (sx, sy) = ground["strides"]
        bases = [(ground["centers"][x % 2 + 2 * (y % 2)], x // 2, y // 2) for x, y in cells]
        x = sum(base[0] + across * ex + down * sx for base, across, down in bases) / len(cells)
        y = sum(base[1] + across * ey + down * sy for base, across, down in bases) / len(cells)
        placed = "(g, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(g.getScreenCTM()); return [p.x, p.y]; }"
        return self.page.eval_on_selector("[data-level]", placed, [x, y])

    def tap(self, *cells):
        for cell in cells:
            self.page.mouse.click(*self.point(cell))

    def drag(self, first, *others, steps=6):
        self.page.mouse.move(*self.point(first))
        self.page.mouse.down()
        for cell in others:
            self.page.mouse.move(*self.point(cell), steps=steps)
        self.page.mouse.up()

    def move(self, label):
        """By a key if the pad has it, or else by its button."""
        offered = "all => all.map(each => [each.title || each.textContent, each.ariaLabel])"
        ways = dict(self.page.eval_on_selector_all(".labels button, .pad button", offered))
        if ways[label]:
            return self.press(KEYS[ways[label]])
        self.page.eval_on_selector(".controls details", "fold => fold.open = true")
        return self.page.locator(".labels").get_by_text(label, exact=True).first.click()

    def sees(self, selector, words):
        expect(self.page.locator(selector)).to_contain_text(words)

    def has_moved(self, count):
        self.sees(".tally", re.compile(rf"Moves {count}(?!\d)"))

    def fill_in(self, entries):
        """Makes an entry in each blank, by the gesture that the page asks for."""
        blanks = [(group, place) for group in self.level["groups"] for place in group["places"]]
        for number, ((group, place), value) in enumerate(zip(blanks, entries, strict=True)):
            if value:
                self._enter(number, group, place, value)

    def _enter(self, number, group, place, value):
        choices = {choice["key"]: choice for choice in group["choices"]}
        clicks = list(choices).index(value) + 1 if choices else 0
        if group["kind"] == "field":
            field = self.page.locator(f"[data-blank='{number}']")
            field.check() if group["count"] is None else field.select_option(value)
        elif group["kind"] == "lines":
            for _ in range(clicks):
                self.drag(*place, steps=1)
        elif group["kind"] == "bodies" and len(choices) > 1:
            self.press(choices[value]["symbol"])
            self.tap(*place)
        elif len(choices) > 1 and not any(each.get("sprite") or each.get("color") for each in choices.values()):
            self.tap(*place)
            self.page.keyboard.type(choices[value]["symbol"])
        else:
            self.page.mouse.click(*self.point(*place), click_count=clicks)

    def _wait_for_the_judge(self):
        self.page.wait_for_selector("[data-busy=yes]", state="detached")

    @property
    def news(self):
        self._wait_for_the_judge()
        return self.page.text_content(".news")

    @property
    def ending(self):
        self._wait_for_the_judge()
        return self.page.get_attribute(".level", "data-ending")
