import gc
import os
import shutil
import signal
import subprocess

import pytest
from hypothesis import HealthCheck, settings

from tests.support.paths import PUZZLE, ROOT

# Kernels are compiled once for all test runs, and never into the user's own cache.
os.environ["PUZZLEWRIGHT_CACHE"] = str(ROOT / ".test_cache")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A background job starts with Ctrl-C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)


def pytest_collection_finish():
    """Garbage is collected as the command does it, and the thousands of collected tests are not scanned again."""
    gc.set_threshold(50_000, 20, 100)
    gc.freeze()


@pytest.fixture
def cli():
    """Runs the `puzzle` command in a process of its own. The result has `returncode`, `stdout` and `stderr`."""

    def run(*arguments, stdin="", **options):
        command = [PUZZLE, *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, **options)

    return run


@pytest.fixture(scope="module")
def chromium():
    """The system's, or else the one that `playwright install` fetched."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def shared_player(chromium, tmp_path_factory):
    """One tab serves a whole module, since opening another costs more than most tests do."""
    from tests.support.published import Player

    return Player(chromium.new_page(reduced_motion="reduce", has_touch=True), tmp_path_factory.mktemp("player"))


@pytest.fixture
def player(shared_player, tmp_path):
    """For a published page, which must raise no error and load nothing. It starts with nothing saved."""
    page = shared_player.page
    page.set_viewport_size({"width": 1200, "height": 900})
    page.emulate_media(media="null", color_scheme="light", reduced_motion="reduce")
    shared_player.path = tmp_path / "pack.html"
    shared_player.faults.clear()
    yield shared_player
    faults = list(shared_player.faults)
    (blank := tmp_path / "blank.html").touch()
    page.goto(blank.as_uri())  # which ends the page's searches
    page.evaluate("localStorage.clear()")
    assert faults == []


@pytest.fixture
def write(tmp_path):
    """Writes a file in the test's folder, and gives its path."""

    def save(text, name="puzzle.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save
