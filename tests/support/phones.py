"""A published page on a phone's screen, in Chromium or Firefox. It is played by touch, from what is on the screen."""

import shutil
import socket
import time

UPRIGHT, ON_ITS_SIDE = (390, 720), (720, 390)
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
_BOX = "({x, y, width, height}) => [x, y, width, height]"
_SLIDES = 6


class Phone:
    """A subclass has `visit`, `turn`, `run`, `type` and `touch`, which takes each finger's points."""

    def __init__(self, folder):
        self.path = folder / "pack.html"

    def open(self, html, number=""):
        self.path.write_text(html, encoding="utf-8")
        self.visit("about:blank")
        self.visit(f"{self.path.as_uri()}#{number}")
        self.waits_for("document.querySelector('.tools, .levels')")
        return self

    def waits_for(self, code):
        deadline = time.monotonic() + 60
        while not self.run(f"Boolean({code})"):
            assert time.monotonic() < deadline, f"{code} is false on: {self.run('document.body.innerText')}"
            time.sleep(0.05)

    def sees(self, words):
        self.waits_for(f"document.body.innerText.replace(/\\s+/g, ' ').includes({words!r})")

    @property
    def moves(self):
        return int(self.run("/Moves (\\d+)/.exec(document.querySelector('.tally').innerText.replace(/\\s+/g, ' '))[1]"))

    def box(self, selector):
        return self.run(f"({_BOX})(document.querySelector({selector!r}).getBoundingClientRect())")

    def at(self, words):
        """The middle of the button, or of the text on the board, that has just these words. It must be in view."""
        found = f"[...document.querySelectorAll('button, a, .board text')].findLast(it => it.textContent === {words!r})"
        x, y, width, height = self.run(f"({_BOX})({found}.getBoundingClientRect())")
        top = f"document.elementFromPoint({x + width / 2}, {y + height / 2})"
        assert self.run(f"{found}.closest('.board, button, a').contains({top})"), f"{words} is out of view"
        return x + width / 2, y + height / 2

    def part(self, across, down):
        """A point of the board, by its shares of the width and the height."""
        x, y, width, height = self.box(".board")
        return x + across * width, y + down * height

    def tap(self, *places):
        for place in places:
            self.touch([self.at(place) if isinstance(place, str) else place])

    def drag(self, *fingers):
        """Each finger has where it starts and where it ends."""
        shares = [step / _SLIDES for step in range(_SLIDES + 1)]
        self.touch(*([(x + (u - x) * n, y + (v - y) * n) for n in shares] for (x, y), (u, v) in fingers))


class ChromiumPhone(Phone):
    def __init__(self, folder, browser):
        super().__init__(folder)
        self.page = browser.new_context(has_touch=True, is_mobile=True, reduced_motion="reduce").new_page()
        self.visit, self.run = self.page.goto, self.page.evaluate
        self._session = self.page.context.new_cdp_session(self.page)

    def turn(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def type(self, text):
        self.page.keyboard.type(text)

    def touch(self, *fingers):
        def send(kind, points):
            listed = [{"id": number, "x": x, "y": y} for number, (x, y) in enumerate(points)]
            self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": listed})

        first, *rest = zip(*fingers, strict=True)
        for count in range(len(first)):
            send("touchStart", first[: count + 1])
        for points in rest:
            send("touchMove", points)
        send("touchEnd", [])


class FirefoxPhone(Phone):
    """Playwright cannot drive a released Firefox, so Mozilla's own Marionette does."""

    def __init__(self, folder):
        from marionette_driver.marionette import Marionette

        super().__init__(folder)
        prefs = {"ui.prefersReducedMotion": 1, "dom.w3c_touch_events.enabled": 1}
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        log = str(folder / "firefox.log")
        self.browser = Marionette(
            bin=FIREFOX, port=port, headless=True, prefs=prefs, gecko_log=log, workspace=str(folder)
        )
        self.browser.start_session()
        self.visit = self.browser.navigate

    def run(self, code):
        return self.browser.execute_script(f"return {code}", sandbox=None)

    def turn(self, size):
        """The window cannot be so narrow, so the frame that holds the page is sized."""
        with self.browser.using_context("chrome"):
            style = f"width: {size[0]}px; max-width: {size[0]}px; height: {size[1]}px; max-height: {size[1]}px"
            self.browser.execute_script("gBrowser.selectedBrowser.style.cssText = arguments[0]", [style])
        self.waits_for(f"innerWidth === {size[0]} && innerHeight === {size[1]}")

    def type(self, text):
        self.browser.actions.sequence("key", "keys").send_keys(text.replace("\n", "\ue007")).perform()

    def touch(self, *fingers):
        sequences = []
        for number, ((x, y), *rest) in enumerate(fingers):
            finger = self.browser.actions.sequence("pointer", f"finger {number}", {"pointerType": "touch"})
            finger.pointer_move(round(x), round(y)).pointer_down()
            for across, down in rest:
                finger.pointer_move(round(across), round(down))
            sequences.append(finger.pointer_up().dict)
        self.browser.actions.perform(sequences)
