"""Scrabble through the Python interface, beside a plain generator, on recorded positions."""

import json
import runpy
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import solver
from solver.values.words.word_lists import enable_bytes

HERE = Path(__file__).resolve().parent
POSITIONS = HERE.parent / "tests/data/scrabble.jsonl"


def _seconds(work: Callable[[], None], runs: int) -> float:
    """The CPU time of the fastest run."""
    times = []
    for _ in range(runs):
        began = process_time()
        work()
        times.append(process_time() - began)
    return min(times)


def measure() -> list[str]:
    positions = [json.loads(line) for line in POSITIONS.read_text().splitlines()][::2]
    naive = runpy.run_path(str(HERE / "naive_scrabble.py"))
    with TemporaryDirectory() as folder:
        (path := Path(folder, "enable.txt")).write_bytes(enable_bytes())
        words = naive["Lexicon"](path)
    game = solver.load("scrabble")

    def plainly() -> None:
        for position in positions:
            naive["plays"](words, position["board"], position["rack"])

    def natively(query: str) -> None:
        for position in positions:
            answer = game.given(board="\n".join(position["board"]), rack=position["rack"]).ask(query, engine="native")
            if list(answer.best_plays) != position["best_plays"] or (
                query == "plays" and answer.count != position["count"]
            ):
                raise RuntimeError(f"`{query}` is wrong for {position}")

    def read_scores() -> None:
        for position in positions:
            answer = game.given(board="\n".join(position["board"]), rack=position["rack"]).ask("plays", engine="native")
            if sum(play.score for play in answer.all) != position["score_sum"]:
                raise RuntimeError(f"the scores are wrong for {position}")

    baseline, lines = _seconds(plainly, 1), []
    for what, work in (
        ("plays, count and score every Scrabble play", lambda: natively("plays")),
        ("plays, and read the score of each", read_scores),
        ("top, the best Scrabble plays", lambda: natively("top")),
    ):
        seconds = _seconds(work, 5)
        each, ratio = seconds / len(positions) * 1000, baseline / seconds
        lines.append(f"{what}: {each:.2f} ms a position, {ratio:,.0f}x faster than the naive generator")
    return lines


if __name__ == "__main__":
    print("\n".join(measure()))
