"""A published page in a browser, worked as a player would."""

import base64
import gzip
import json
import re

from playwright.sync_api import expect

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

    def drag(self, first, *others):
        self.page.mouse.move(*self.point(first))
        self.page.mouse.down()
        for cell in others:
            self.page.mouse.move(*self.point(cell), steps=6)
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

    @property
    def ending(self):
        return self.page.get_attribute(".level", "data-ending")
