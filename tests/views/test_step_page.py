"""The HTML page in a real browser, driven through Chromium's own pipe. It opens only local files."""

import json
import os
import select
import shutil
import subprocess

import pytest

from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
)
HOSTILE = "</script><img src=x onerror=\"document.title='run'\"><!--&amp;"


class Browser:
    def __init__(self, profile):
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        # Chromium reads commands from descriptor 3 and answers on 4.
        moved = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
        command = [*moved, CHROMIUM, *FLAGS.split(), *as_root, f"--user-data-dir={profile}", "about:blank"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.waiting, self.events, self.session, self.sent = b"", [], {}, 0
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.waiting:
            assert select.select([self.process.stdout], [], [], 90)[0], "Chromium does not answer"
            self.waiting += (received := self.process.stdout.read(1 << 16))
            assert received, "Chromium has gone"
        message, _, self.waiting = self.waiting.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        self.sent += 1
        message = {"id": self.sent, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.sent:
            pass
        return answer["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path):
        self.value("0")
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def value(self, expression):
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True)["result"].get("value")

    def press(self, key):
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key)

    def click(self, name, figure=0):
        button = f"document.querySelectorAll('button[name={name}]')[{figure}]"
        box = self.value(f"{button}.scrollIntoView(), {button}.getBoundingClientRect().toJSON()")
        for kind in ("mousePressed", "mouseReleased"):
            self.call(
                "Input.dispatchMouseEvent", type=kind, x=box["x"] + 5, y=box["y"] + 5, button="left", clickCount=1
            )

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll('{selector}')].map(each => each.textContent)")

    def close(self):
        self.process.stdin.close()  # the end of its pipe ends the browser
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self.process.stdout.close()


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


def test_buttons_and_keys_step_through_a_route(browser, cli, tmp_path):
    page = tmp_path / "page.html"
    assert cli("show", ROOT / "puzzles/dice/courtyard.yaml", "route", "-o", page).returncode == 0
    browser.open(page)
    assert browser.texts("output") == ["Overview"]
    browser.click("next")
    assert browser.texts("output") == ["The start"]
    assert "top 1" in browser.texts("svg text")
    browser.press("ArrowRight")
    assert browser.texts("output") == ["Move 1 of 12: E"]
    assert "top 4" in browser.texts("svg text")
    browser.press("End")
    browser.press("ArrowRight")
    assert browser.texts("output") == ["Move 12 of 12: E"]
    assert "top 6" in browser.texts("svg text")
    browser.press("ArrowLeft")
    browser.click("back")
    assert browser.texts("output") == ["Move 10 of 12: S"]
    browser.press("Home")
    assert "at the end" in browser.texts("svg text")
    assert browser.seen("Runtime.exceptionThrown") == browser.seen("Log.entryAdded") == []
    assert [each["request"]["url"] for each in browser.seen("Network.requestWillBeSent")] == [page.as_uri()]


def test_text_stays_text_and_keys_go_to_the_figure_last_used(browser, cli, write, tmp_path):
    quoted = json.dumps(HOSTILE)
    puzzle = write(
        f"title: {quoted}\nabout: {quoted}\ngiven: {{words: {quoted}}}\nstate: {{n: 0, note: words}}\n"
        "moves: {up: {then: {n: n + 1}, label: words}}\ngoal: n == 2\n"
        "queries: {one: {find: shortest}, other: {find: shortest, goal: n == 3}}\n"
    )
    assert cli("show", puzzle, "-o", tmp_path / "page.html").returncode == 0
    browser.open(tmp_path / "page.html")
    browser.press("End")
    browser.click("next", figure=1)
    browser.press("ArrowRight")
    assert browser.texts("output") == [f"Move 2 of 2: {HOSTILE}", f"Move 1 of 3: {HOSTILE}"]
    assert browser.texts("h1") == [HOSTILE] == [browser.value("document.title")]
    assert browser.texts("img") == []
    assert browser.seen("Runtime.exceptionThrown") == []
