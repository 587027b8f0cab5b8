"""Gathering levels into a pack, and the pack into a page."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from os import cpu_count
from pathlib import Path

from solver.base.errors import PuzzleError
from solver.base.limits import ResourceLimits, current
from solver.language.parts import Query
from solver.queries.instance import Instance, load
from solver.targets.page.blank_levels import blanks_level
from solver.targets.page.compiling import type_as_data
from solver.targets.page.html_file import pack_in, page
from solver.targets.page.levels import Data, PageLevel, Unplayable, shown_level, texts_of
from solver.targets.page.move_levels import moves_level, question_of
from solver.targets.page.progress_keys import former_progress, progress_key
from solver.targets.page.webassembly import webassembly

ENDINGS = (".html", ".htm")
_MOST_LEVELS = 1000
WHY_NO_LEVEL = {  # by role
    "generator": "it is a generator: publish the levels that `puzzle generate` makes of it",
    "judge": "it is a judge problem, whose data comes from an input",
    "rulebook": "it is a rulebook with no data: name a file of puzzles after it",
}


def refuse_too_many(levels: int) -> None:
    if levels > _MOST_LEVELS:
        raise PuzzleError(f"a pack holds at most {_MOST_LEVELS:,} levels, not {levels:,}", mend="split it")


def _played(puzzle: Instance, kind: str) -> Query | None:
    """The query that a level of this kind is played for."""
    if kind == "moves":
        return question_of(puzzle).query
    solving = (each for each in puzzle.rulebook.queries.values() if each.kind in ("solution", "solutions"))
    return next(solving, Query("solution", puzzle.rulebook.place, "solution")) if kind == "blanks" else None


class LevelPack:
    """The levels of one page. Rules are built in the background while later levels are solved, each in `seconds`.

    The page finds the progress that players made in the one that it `replaces`.
    """

    def __init__(self, seconds: float | None, replaces: Path | None = None) -> None:
        self._replaced = pack_in(replaces) if replaces else {}
        self._seconds = seconds
        self._levels: list[PageLevel] = []
        self._builds: dict[str, Future[bytes]] = {}
        self._builders = ThreadPoolExecutor(min(cpu_count() or 1, 4))

    def __len__(self) -> int:
        return len(self._levels)

    def _limits(self) -> ResourceLimits:
        return ResourceLimits(self._seconds, current().memory_limit, current().on_progress)

    def add(self, puzzle: Instance) -> PageLevel:
        book = puzzle.rulebook
        refuse_too_many(len(self) + 1)
        if why := WHY_NO_LEVEL.get(puzzle.role):
            raise PuzzleError(f"this cannot be published, since {why}", book.place)
        with self._limits():
            puzzle.check()
        try:
            if not (book.state or book.variables):
                raise Unplayable("it has no moves to make and no variables to fill in")
            level = (moves_level if book.state else blanks_level)(puzzle, self._limits)
        except Unplayable as why:
            level = shown_level(puzzle, str(why), self._limits)
        level.data = texts_of(puzzle) | level.data
        if level.data["kind"] != "shown" and not any(map(level.data.get, ("goal", "sentences", "rules", "about"))):
            what = "its `goal`" if book.state else "each constraint"
            level.remarks.append(f"nothing tells a player what to do: give {what} a `says`, or write an `about`")
        level.data |= {"key": progress_key(puzzle.scope, _played(puzzle, level.data["kind"]))}
        level.data |= former_progress(puzzle.scope, level.data, self._replaced)
        if level.rules and level.rules.source not in self._builds:
            self._builds[level.rules.source] = self._builders.submit(webassembly, level.rules.source)
        self._levels.append(level)
        return level

    def page(self, title: str = "") -> str:
        while wait(self._builds.values(), 0.05).not_done:
            current().check()
        blobs: dict[bytes, int] = {}
        levels = [self._finished(level, lambda blob: blobs.setdefault(blob, len(blobs))) for level in self._levels]
        title = title or (levels[0]["title"] if len(levels) == 1 else "Puzzles")
        return page({"title": title, "levels": levels, "hasLastingKeys": True}, list(blobs))

    def _finished(self, level: PageLevel, number_of: Callable[[bytes], int]) -> Data:
        """A level's data with its program."""
        data = dict(level.data)
        if rules := level.rules:
            data["program"] = {
                "code": number_of(self._builds[rules.source].result()),
                "inputs": [None if each is None else number_of(each) for each in rules.data],
                "state": type_as_data(rules.state),
                "views": [(name, type_as_data(its)) for name, its in rules.views.items()],
            }
        return data

    def __enter__(self) -> "LevelPack":
        return self

    def __exit__(self, *_: object) -> None:
        self._builders.shutdown(wait=False, cancel_futures=True)


def page_for(puzzle: Instance, seconds: float | None = None) -> str:
    with LevelPack(seconds) as pack:
        pack.add(puzzle)
        return pack.page()


def pack_page(paths: Sequence[Path], seconds: float | None = None) -> str:
    with LevelPack(seconds) as pack:
        for path in paths:
            pack.add(load(path))
        return pack.page()
