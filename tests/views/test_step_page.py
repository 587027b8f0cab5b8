"""The page that steps through an answer, in a real browser."""

import json

import pytest

from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT

HOSTILE = "</script><img src=x onerror=\"document.title='run'\"><!--&amp;"


@pytest.fixture
def shown(player, cli):
    """Opens what `puzzle show` makes of the arguments. `player` checks that it raises no error and loads nothing."""

    def show(*arguments):
        assert cli("show", *arguments, "-o", player.path).returncode == 0
        player.page.goto(player.path.as_uri())
        return player.page

    return show


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_buttons_and_keys_step_through_a_route(shown):
    page = shown(ROOT / "puzzles/dice/courtyard.yaml", "route")
    assert texts(page, "output") == ["Overview"]
    page.click("button[name=next]")
    assert texts(page, "output") == ["The start"]
    assert "top 1" in texts(page, "svg text")
    page.keyboard.press("ArrowRight")
    assert texts(page, "output") == ["Move 1 of 12: E"]
    assert "top 4" in texts(page, "svg text")
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    assert texts(page, "output") == ["Move 12 of 12: E"]
    assert "top 6" in texts(page, "svg text")
    page.keyboard.press("ArrowLeft")
    page.click("button[name=back]")
    assert texts(page, "output") == ["Move 10 of 12: S"]
    page.keyboard.press("Home")
    assert "at the end" in texts(page, "svg text")


def test_text_stays_text_and_keys_go_to_the_figure_last_used(shown, write):
    quoted = json.dumps(HOSTILE)
    puzzle = write(
        f"title: {quoted}\nabout: {quoted}\ngiven: {{words: {quoted}}}\nstate: {{n: 0, note: words}}\n"
        "moves: {up: {then: {n: n + 1}, label: words}}\ngoal: n == 2\n"
        "queries: {one: {find: shortest}, other: {find: shortest, goal: n == 3}}\n"
    )
    page = shown(puzzle)
    page.keyboard.press("End")
    page.locator("button[name=next]").nth(1).click()
    page.keyboard.press("ArrowRight")
    assert texts(page, "output") == [f"Move 2 of 2: {HOSTILE}", f"Move 1 of 3: {HOSTILE}"]
    assert texts(page, "h1") == [HOSTILE] == [page.title()]
    assert texts(page, "img") == []
