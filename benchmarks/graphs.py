"""State-graph searches beside hand-written C++, start-up, the cold first run, and growth with size."""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
PUZZLE = Path(sys.executable).with_name("puzzle")


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


class Workload(NamedTuple):
    """`data` is the text itself, or the side of a random map."""

    rules: str
    given: str
    data: str | int
    find: str = "shortest"
    terrain: str = ""  # the last is the wall


WORKLOADS = {
    "die": Workload("rolling-die", "map", 2000, terrain="." * 17 + "###"),
    "hex": Workload("hex-route", "map", 3000, terrain="....fffhh~"),
    "census": Workload("sliding-tiles", "start", "1 2 3 4 5\n6 7 8 9 0", "reachable"),
    "tiles": Workload("sliding-tiles", "start", "7 11 15 9\n8 0 2 5\n6 10 14 12\n4 1 3 13"),
}


def _map(side: int, terrain: str) -> str:
    """Random terrain, with two long walls so that the route winds through all of it."""
    chance = random.Random(1)
    rows = ["".join(chance.choices(terrain, k=side)) for _ in range(side)]
    wall = terrain[-1] * (side - 20) + "." * 20
    rows[side // 3], rows[2 * side // 3] = wall, wall[::-1]
    for y in range(4):
        rows[y], rows[-1 - y] = "...." + rows[y][4:], rows[-1 - y][:-4] + "...."
    return "S" + "\n".join(rows)[1:-1] + "G"


def _write(work: Workload, folder: Path) -> None:
    text = _map(work.data, work.terrain) if isinstance(work.data, int) else work.data
    (folder / "input.txt").write_text(text)
    head = f"rules: {work.rules}\nqueries:\n  timed: {{find: {work.find}}}\ngiven:\n  {work.given}: |\n"
    (folder / "puzzle.yaml").write_text(head + indent(text, "    ") + "\n")


def _cost(command: list[str | Path], stdin: str | Path = os.devnull, runs: int = 3, **environment: str) -> Cost:
    """The cheapest of some runs, children included."""
    costs = []
    for _ in range(runs):
        with open(stdin) as source:
            child = subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE, env=os.environ | environment)
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{command} failed")
        costs.append(Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output))
    return min(costs)


def _compare(name: str, work: Workload, folder: Path) -> str:
    # In another process, because a child reports its parent's peak memory if that is the greater.
    with ProcessPoolExecutor(1) as pool:
        pool.submit(_write, work, folder).result()
    theirs = _cost([folder / "baseline", name], folder / "input.txt")
    ours = _cost([PUZZLE, "solve", folder / "puzzle.yaml", "timed", "--json"])
    answer = json.loads(ours.output)["answers"]["timed"]["cost" if work.find == "shortest" else "count"]
    if answer != int(theirs.output):
        sys.exit(f"{name}: we say {answer}, and C++ says {int(theirs.output)}")
    return (
        f"{name}{f' {work.data}x{work.data}' * isinstance(work.data, int)}: "
        f"{ours.seconds:.2f} s, {ours.seconds / theirs.seconds:.2f}x C++; "
        f"{ours.megabytes:.0f} MB, {ours.megabytes / theirs.megabytes:.1f}x C++"
    )


def measure() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run(["g++", "-O2", "-std=c++20", HERE / "baseline.cpp", "-o", folder / "baseline"], check=True)
        for name, work in WORKLOADS.items():
            yield _compare(name, work, folder)
        yield _compare("die", WORKLOADS["die"]._replace(data=632), folder) + " (a tenth of the cells)"
        solve = [PUZZLE, "solve", folder / "puzzle.yaml", "timed", "--json"]
        cold = _cost(solve, runs=1, PUZZLEWRIGHT_CACHE=f"{scratch}/cache")
        yield f"the same with an empty cache: {cold.seconds:.2f} s"
    imports = _cost([sys.executable, "-c", "import networkx, yaml"]).seconds
    small = _cost([PUZZLE, "solve", HERE.parent / "puzzles/dice/courtyard.yaml"]).seconds
    yield f"a small solve: {small:.2f} s, {small / imports:.2f}x importing networkx and yaml"
    native = [PUZZLE, "solve", HERE.parent / "puzzles/dice/courtyard.yaml", "--engine", "native"]
    yield f"the same on the native engine: {_cost(native).seconds:.2f} s"
    yield f"puzzle --help: {_cost([PUZZLE, '--help']).seconds:.2f} s"
