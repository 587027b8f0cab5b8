"""The rulebooks and puzzles that people learn from have lines that are short enough to read."""

from tests.support.paths import ROOT

LONGEST_LINE = 100


def test_no_line_is_too_long():
    paths = [path for folder in ("rules", "puzzles", "benchmarks") for path in (ROOT / folder).rglob("*.yaml")]
    too_long = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > LONGEST_LINE and "://" not in line  # an address cannot be broken
    ]
    assert paths
    assert too_long == []
