"""Exports each built-in judge problem, and builds it under `-Wall -Werror` with g++ and with the clang that we ship."""

import subprocess
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryDirectory

from solver.base.limits import ResourceLimits
from solver.targets.export.compiler import compiled

PUZZLE = Path(sys.executable).with_name("puzzle")
STRICT = ("-O2", "-Wall", "-Werror", "-c")


def measure() -> Iterator[str]:
    books = [each for each in Path(str(files("solver.rules"))).rglob("*.yaml") if "\njudge:" in each.read_text()]
    sizes = {}
    with TemporaryDirectory() as scratch, ResourceLimits():
        source = Path(scratch, "exported.cpp")
        for book in sorted(books):
            subprocess.run([PUZZLE, "export", book, "-o", source], check=True, capture_output=True)
            subprocess.run(["g++", "-std=c++17", *STRICT, source], cwd=scratch, check=True)
            compiled(source.read_text(), "exported.o", *STRICT)
            sizes[book.stem] = source.stat().st_size
    smallest, largest = min(sizes, key=sizes.__getitem__), max(sizes, key=sizes.__getitem__)
    yield f"{len(sizes)} exports build with no warning"
    yield f"from {sizes[smallest]:,} bytes ({smallest}) to {sizes[largest]:,} ({largest})"
    yield f"the median has {median_low(sizes.values()):,} bytes"
