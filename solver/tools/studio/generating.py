"""The tasks that run a generator, and keep the levels that the author chooses."""

from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from solver.base.errors import LimitReached, PuzzleError
from solver.queries.instance import Instance
from solver.queries.scheduler import uninterrupted
from solver.tools.generate.level_files import LevelFiles
from solver.tools.generate.running import Generation, Options
from solver.tools.generate.scoring import FoundLevel
from solver.tools.generate.tally import Tally
from solver.tools.studio.read_tasks import drawn
from solver.tools.studio.task_context import News, TaskContext
from solver.tools.suite.job_tests import stamp_of
from solver.values.base import Value
from solver.writing.yaml_values import one_line

MOST_LEVELS = 100
_SECONDS_A_RUN = 600


def _stamp(puzzle: Instance) -> str:
    """Of the generator and all its rules, since a level's answers hold only under those."""
    return stamp_of(repr([each.source.text for each in puzzle.rulebook.documents]).encode())


def _picture(desk: TaskContext, generator: Instance, data: Mapping[str, Value]) -> str:
    with suppress(PuzzleError, LimitReached), desk.watch():
        return uninterrupted(lambda: drawn(generator.given(**data), {}))  # a search may be under way
    return ""


def generate(desk: TaskContext, name: str, wanted: int, seed: int, into: str) -> None:
    """Tells of each level, and between them of the candidate that came nearest."""
    if not 0 < wanted <= MOST_LEVELS:
        raise PuzzleError(f"ask for 1 to {MOST_LEVELS} levels")
    puzzle, shown = desk.open(name).puzzle(), list[object]()

    def tell(tally: Tally) -> None:
        if desk.is_news_due():
            hardest, news = tally.hardest(), {}
            if hardest and hardest.nearest and shown != [hardest.nearest.data]:
                shown[:] = [hardest.nearest.data]
                news = {"picture": _picture(desk, puzzle, hardest.nearest.data), "reading": hardest.nearest.reading}
            desk.tell("tally", candidates=tally.candidates, **news)

    options = Options(seed, time_limit=_SECONDS_A_RUN, memory_limit=desk.limits.megabytes)
    generation = Generation(puzzle, options, tell)
    generation.avoid(LevelFiles(puzzle, desk.folder.path(into)).earlier())
    with desk.patiently(_SECONDS_A_RUN + desk.limits.seconds), closing(generation.levels(wanted)) as levels:
        for found in levels:
            answers = (f"{query}: {one_line(value)}" for query, value in found.answers.items())
            facts = [f"objective: {found.objective}"] * (found.objective is not None)
            facts += [each for each in answers if len(each) <= 50][:4]
            picture = _picture(desk, puzzle, found.data)
            candidates = generation.tally.candidates
            desk.tell("level", picture=picture, facts=facts, candidates=candidates, held=(name, _stamp(puzzle), found))


def keep(desk: TaskContext, name: str, stamp: str, found: FoundLevel, into: str) -> News:
    puzzle, folder = desk.open(name).puzzle(), desk.folder.writable(into)
    if _stamp(puzzle) != stamp:
        raise PuzzleError(f"{name} or its rules have changed since this level was found", mend="generate again")
    kept = desk.folder.name_of(Path(LevelFiles(puzzle, folder).write(found)))
    return {"words": f"Kept as {kept}.", "name": kept}
