"""Every feature through each interface, on a small and a large input: `python benchmarks/features.py [WORD]...`.

With words, only the features whose names hold one of them are timed. It prints the table in the manual. Needs POSIX.
"""

import gc
import pickle
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir
from pathlib import Path
from random import Random
from typing import NamedTuple

import feature_inputs as inputs

import solver
from solver import load

PUZZLE = Path(sys.executable).with_name("puzzle")
GENERATORS = Path(__file__).resolve().parents[1] / "puzzles" / "generators"
POSITION = "15/15/15/15/15/7F7/7A7/5HORN6/7M7/15/15/15/15/15/15 {}/ 14/9 0"


class Work(NamedTuple):
    """One job, for each interface that has it. If `in_python` gives text, the command must print that."""

    command: Sequence[str] = ()
    in_python: Callable[[], object] | None = None
    stdin: str = ""


def _files_in(folder: str) -> list[Path]:
    return sorted(Path(folder).iterdir())


def route(side: int) -> Work:
    file = inputs.maze(side)
    return Work(["solve", file], lambda: f"cost {load(file).ask('route').cost}")


def game(size: int) -> Work:
    file = inputs.sized(inputs.NIM, size=size)
    return Work(["solve", file], lambda: f"in {load(file).ask('asked').length} move")


def chance(length: int) -> Work:
    file = inputs.sized(inputs.RACE, length=length)
    return Work(["solve", file], lambda: load(file).ask("asked").probability)


def count(size: int) -> Work:
    file = inputs.sized(inputs.QUEENS, size=size)
    return Work(["solve", file], lambda: f"count {load(file).ask('asked').count}")


def sudokus(size: int) -> Work:
    file = inputs.sudokus(size)
    return Work(["solve", "sudoku", file, "--csv"], lambda: [each.ask("solved") for each in load("sudoku").read(file)])


def mazes(size: int) -> Work:
    file = inputs.maze_collection(size)
    return Work(["solve", "rolling-die", file], lambda: [each.ask("route") for each in load("rolling-die").read(file)])


def pattern(template: str) -> Work:
    limits = [9] * template.count("*")
    command = ["solve", "word-pattern", "count", "--set", f"template={template}", "--set", f"limits={limits}"]
    return Work(command, lambda: f"count: {load('word-pattern').given(template=template, limits=limits).ask('count')}")


def scrabble(rack: str) -> Work:
    rows = (
        ["." * 15] * 5 + [".......F.......", ".......A.......", ".....HORN......", ".......M......."] + ["." * 15] * 6
    )
    return Work(
        ["scrabble", POSITION.format(rack), "--top", "1"],
        lambda: str(load("scrabble").given(board=rows, rack=rack).ask("plays").best),
    )


def judge(size: int) -> Work:
    file, text = inputs.write("judge.yaml", inputs.MAZE_JUDGE), inputs.maze_input(range(size))
    return Work(["judge", file], lambda: load(file).judge(text), text)


def export(name: str) -> Work:
    return Work(["export", name, "-o", "out"], lambda: len(load(name).export()))


def check(size: int) -> Work:
    folder = inputs.levels(size)
    return Work(["check", folder], lambda: list(map(load, _files_in(folder))))


def test(size: int) -> Work:
    folder = inputs.levels(size)
    return Work(["test", folder], lambda: [load(each).ask("route") for each in _files_in(folder)])


def test_unchanged(size: int) -> Work:
    return Work(["test", inputs.levels(size), "--changed"])


def test_cases(size: int) -> Work:
    return Work(["test", inputs.cases(size)])


def import_levels(size: int) -> Work:
    return Work(["import", "rolling-die", inputs.maze_collection(size), "-o", "out"])


def analyze(side: int) -> Work:
    file = inputs.maze(side)
    return Work(["analyze", file], lambda: f"{load(file).analyze()['states']:,}")


def analyze_pack(size: int) -> Work:
    folder = inputs.levels(size)
    return Work(["analyze", folder], lambda: [load(each).analyze() for each in _files_in(folder)])


def graph(side: int) -> Work:
    file = inputs.maze(side)
    command = ["graph", file, "-o", "out.graphml", "--max-states", "1000000"]
    return Work(command, lambda: f"{len(load(file).graph()):,} states")


def show(side: int) -> Work:
    file = inputs.maze(side)
    return Work(["show", file, "-o", "out.svg"], lambda: len(load(file).show()))


def step(moves: int) -> Work:
    """A random walk. Each step lists the moves, makes one and tests the goal."""
    puzzle = load(file := inputs.maze(40))

    def walk() -> list[solver.Move]:
        choose, state, made = Random(1).choice, puzzle.starts[0], []
        for _ in range(moves):
            made.append(move := choose(puzzle.moves(state)))
            puzzle.is_goal(state := move.state)
        return made

    return Work(["play", file], walk, "".join(move.label + "\n" for move in walk()))


def ask_from_states(size: int) -> Work:
    puzzle = load(inputs.maze(8))
    states = Random(1).choices(list(puzzle.graph()), k=size)
    return Work(in_python=lambda: [puzzle.ask("route", start=each) for each in states])


def pickled(side: int) -> Work:
    puzzle = load(inputs.maze(side))
    return Work(in_python=lambda: pickle.loads(pickle.dumps(puzzle)))


def generate(size: int) -> Work:
    file = str(GENERATORS / "die-maze.yaml")
    return Work(["generate", file, "--count", str(size), "-o", "out"], lambda: list(load(file).generate(size)))


def publish(size: int) -> Work:
    folder = inputs.levels(size)
    return Work(["publish", folder, "-o", "out.html"], lambda: len(solver.publish(map(load, _files_in(folder)))))


def publish_sudokus(size: int) -> Work:
    file = inputs.sudokus(size)
    return Work(["publish", "sudoku", file, "-o", "out.html"], lambda: len(solver.publish(load("sudoku").read(file))))


# The name says what the two sizes are of.
FEATURES: dict[str, tuple[Callable[..., Work], object, object]] = {
    "solve: a route in a die maze of side": (route, 8, 600),
    "solve: Nim with three heaps from": (game, 3, 40),
    "solve: the chance to win a race of length": (chance, 12, 900),
    "solve: count the placements of queens": (count, 6, 11),
    "solve: a file of sudokus": (sudokus, 10, 1000),
    "solve: a file of mazes": (mazes, 10, 1000),
    "solve: count the words that fit": (pattern, "C_T", "*E*"),
    "scrabble: the best play of the rack": (scrabble, "AT", "AEST??R"),
    "judge: mazes in one input": (judge, 1, 1000),
    "export": (export, "aoj-0502", "aoj-alds1-13-c"),
    "check, or load: files": (check, 10, 1000),
    "test, or load and ask: files": (test, 10, 1000),
    "test --changed: unchanged files": (test_unchanged, 10, 1000),
    "test: judge cases": (test_cases, 10, 1000),
    "import: mazes": (import_levels, 10, 1000),
    "analyze: a die maze of side": (analyze, 8, 300),
    "analyze: a pack of files": (analyze_pack, 10, 1000),
    "graph: a die maze of side": (graph, 8, 60),
    "show: a die maze of side": (show, 8, 200),
    "play, or step: moves": (step, 10, 1000),
    "ask from given states": (ask_from_states, 10, 1000),
    "pickle and unpickle a maze of side": (pickled, 8, 600),
    "generate: die mazes": (generate, 1, 10),
    "publish: mazes": (publish, 1, 1000),
    "publish: sudokus": (publish_sudokus, 1, 100),
}


def _cpu_time() -> float:
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def _timed(work: Callable[[], object]) -> tuple[float, object]:
    """The lesser CPU time of two runs, so the first may fill the cache, and the result."""
    times = []
    for _ in range(2):
        shutil.rmtree("out", ignore_errors=True)
        Path("out").unlink(missing_ok=True)
        gc.collect()
        began, result = _cpu_time(), work()
        times.append(_cpu_time() - began)
    return min(times), result


def _run(work: Work) -> str:
    done = subprocess.run([PUZZLE, *work.command], input=work.stdin, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"puzzle {' '.join(work.command)} failed: {done.stderr}")
    return done.stdout


def _figures(work: Work) -> tuple[str, str]:
    seconds, printed = _timed(lambda: _run(work)) if work.command else (None, None)
    in_python, result = _timed(work.in_python) if work.in_python else (None, None)
    if isinstance(result, str) and result not in str(printed):
        sys.exit(f"puzzle {' '.join(work.command)} does not print {result!r}, which Python gives")
    return _written(seconds), _written(in_python)


def _written(seconds: float | None) -> str:
    return "" if seconds is None else f"{seconds:.2f} s" if seconds >= 0.0995 else f"{1000 * seconds:.2g} ms"


def _size(size: object) -> str:
    return f"{size:,}" if isinstance(size, int) else f"`{size}`"


def measure(words: Sequence[str] = ("",)) -> Iterator[str]:
    yield "| feature | small | command | Python | large | command | Python |"
    yield "|---|---|---|---|---|---|---|"
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, (work_for, *sizes) in FEATURES.items():
            if any(word in name for word in words):
                cells = [cell for size in sizes for cell in (_size(size), *_figures(work_for(size)))]
                yield f"| {' | '.join([name, *cells])} |"


if __name__ == "__main__":
    for line in measure(sys.argv[1:] or [""]):
        print(line, flush=True)
