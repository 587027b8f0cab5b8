"""Seconds from saving a gallery puzzle to the studio's page showing its answers, and then its whole panel.

    python benchmarks/studio.py [WORD ...]    # only the puzzles whose paths have one of the words

It needs Playwright and `chromium`. Each figure is the median of three saves, once the folder's tests have run and
the puzzle's rules are compiled. A panel that takes over a second after the answers is not waited for. It holds the
analysis, and the difficulty of a pencil puzzle.
"""

import re
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))
from tests.support.running_studio import studio  # noqa: E402

TARGET = 0.5
# The time of the first frame after the answers are put on the page, and after all the rest is.
OBSERVER = """
window.moments = new Promise((resolve) => {
  const busy = document.getElementById("busy");
  const frame = () => new Promise((done) => requestAnimationFrame(() => done(Date.now() / 1000)));
  let hasBegun = false, answered;
  const end = (analysed) => (observer.disconnect(), resolve(Promise.all([answered, analysed])));
  const observer = new MutationObserver(() => {
    if (busy.textContent.startsWith("Solving")) hasBegun = true;
    else if (hasBegun && !answered) {
      answered = frame();
      setTimeout(() => end(Infinity), 1000);
    }
    if (answered && !busy.textContent) end(frame());
  });
  observer.observe(busy, { childList: true });
}), null
"""


def is_compiling(server):
    with suppress(psutil.NoSuchProcess):
        compilers = psutil.Process(server).children(recursive=True)
        return any(each.name() == "zig" and each.status() != psutil.STATUS_ZOMBIE for each in compilers)
    return True


def measure(page, path):
    page.evaluate(OBSERVER)
    text, began = path.read_text("utf-8"), time.time()
    path.write_text(text + "# saved again\n", "utf-8")
    moments = page.evaluate("window.moments")
    assert not page.locator("#faults .fault").count(), page.inner_text("#faults")
    return [moment - began for moment in moments]


def main(words):
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        names = [path.relative_to(ROOT / "puzzles").as_posix() for path in sorted(ROOT.glob("puzzles/*/*.yaml"))]
        names = [name for name in names if "generators/" not in name and any(word in name for word in words or [""])]
        for name in names:
            Path(scratch, name).parent.mkdir(exist_ok=True)
            shutil.copy(ROOT / "puzzles" / name, Path(scratch, name))
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        found = {}
        with studio(scratch) as running:
            page.goto(running.url)
            expect(page.locator("#totals")).to_have_text(re.compile(r"^(?!.*waiting)."), timeout=600_000)
            for name in names:
                page.click(f"a[href='#{name}']")
                expect(page.locator("#name")).to_have_text(name)
                expect(page.locator("#busy")).not_to_contain_text("Solving", timeout=60_000)
                while is_compiling(running.process.pid):
                    time.sleep(0.1)
                saves = [measure(page, Path(scratch, name)) for _ in range(3)]
                found[name] = [median(each) for each in zip(*saves, strict=True)]
                print(f"{name:42} answers {found[name][0]:5.2f}  panel {found[name][1]:5.2f}", flush=True)
    for what, times in zip(("answers", "panel"), zip(*found.values(), strict=True), strict=True):
        within = sum(each <= TARGET for each in times)
        print(f"{what}: median {median(times):.2f} s, {within} of {len(times)} in {TARGET} s")


if __name__ == "__main__":
    main(sys.argv[1:])
