import os
import shutil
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


@pytest.fixture
def player(chromium, tmp_path):
    """For a published page, which must raise no error and load nothing."""
    from tests.support.published import Player

    page = chromium.new_page(viewport={"width": 1200, "height": 900}, reduced_motion="reduce", has_touch=True)
    yield (player := Player(page, tmp_path))
    page.close()
    assert player.faults == []


@pytest.fixture
def write(tmp_path):
    """Writes a file in the test's folder, and gives its path."""

    def save(text, name="puzzle.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save
