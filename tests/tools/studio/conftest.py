"""A studio for each module of browser tests, and a page and a folder for each test."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.running_studio import studio
from tests.support.studio_page import MAZE, WALKING, figure


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with studio(tmp_path_factory.mktemp("studio"), "--time-limit", 600) as running:
        yield running


@pytest.fixture
def page(chromium):
    page, errors = chromium.new_page(viewport={"width": 1360, "height": 900}), []
    page.set_default_timeout(60_000)
    page.on("pageerror", errors.append)
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def folder(served, page, request):
    """An empty folder, in the studio that the page has open."""
    folder = served.folder / request.node.name.removeprefix("test_")[:30]
    folder.mkdir()
    page.goto(served.url)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def maze(served, page, folder):
    """The path of a puzzle that is open."""
    (folder / "walking.yaml").write_text(WALKING)
    (folder / "maze.yaml").write_text(MAZE)
    page.goto(f"{served.url}#{folder.name}/maze.yaml")
    expect(figure(page, "cost")).to_have_text("4")
    return folder / "maze.yaml"
