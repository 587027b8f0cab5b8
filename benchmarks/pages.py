"""The size of published packs, and the time that a move takes in them. It needs Playwright and `chromium`."""

import shutil
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from solver.queries.instance import load
from solver.targets.page.packs import pack_page

GALLERY = sorted(
    path for path in (Path(__file__).parents[1] / "puzzles").glob("*/*.yaml") if "generators" not in path.parts
)
# Each click makes the move, draws it, and works out the moves that follow. Then the page is laid out.
MOVES = """
async () => {
  const times = [];
  for (let turn = 0; turn < 30; turn++) {
    await new Promise(requestAnimationFrame);
    const legal = [...document.querySelectorAll(".labels button, .pad [aria-disabled=false]")];
    const chosen = legal[(7 * turn) % legal.length] ?? document.querySelector("[title=R]");
    const began = performance.now();
    chosen.click();
    document.body.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times;
}
"""


def measure():
    moving = [path for path in GALLERY if load(path).rulebook.state]
    packs = {
        "one sokoban level, 20 times": [path for path in GALLERY if "sokoban" in path.name] * 20,
        "every fourth gallery puzzle": GALLERY[::4][:20],
        "20 state puzzles with unlike rules": moving[::2][:20],
        "the whole gallery": GALLERY,
    }
    for name, paths in packs.items():
        began = perf_counter()
        html = pack_page(paths)
        yield f"{name:36} {len(html.encode()) // 1000:5,} kB {perf_counter() - began:6.1f} s"
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        (file := Path(scratch, "gallery.html")).write_text(html, encoding="utf-8")
        page, times = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(), {}
        for path in moving:
            page.goto(f"{file.as_uri()}#{GALLERY.index(path) + 1}")
            page.wait_for_selector(f"h1:has-text('{GALLERY.index(path) + 1} of') >> xpath=/../.. >> .stage")
            if page.locator(".tally").count():
                times[path.stem] = page.evaluate(MOVES)
    every = sorted(time for each in times.values() for time in each)
    late = sum(time > 1000 / 60 for time in every)
    slowest = max(times, key=lambda name: max(times[name]))
    yield f"{len(every):,} moves: median {median(every):.1f} ms, {late} over a frame"
    yield f"the slowest: {every[-1]:.0f} ms, in {slowest}"
