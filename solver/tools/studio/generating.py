"""The tasks that run a generator, and keep the levels that the author chooses."""

from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from solver.base.errors import LimitReached, PuzzleError
from solver.base.files import stamp_of
from solver.queries.instance import Instance
from solver.queries.scheduler import uninterrupted
from solver.tools.generate.level_files import LevelFiles
from solver.tools.generate.running import Generation, Options
from solver.tools.generate.scoring import FoundLevel
from solver.tools.generate.tally import Tally
from solver.tools.studio.read_tasks import drawn
from solver.tools.studio.task_context import Message, TaskContext
from solver.values.base import Value
from solver.writing.yaml_values import one_line, section_lines

MOST_LEVELS = 100
_SECONDS_A_RUN = 600


def _stamp(puzzle: Instance) -> str:
    """Of the generator and all its rules, since a level's answers hold only under those."""
    return stamp_of(repr([each.source.text for each in puzzle.rulebook.documents]).encode())


def _picture(context: TaskContext, generator: Instance, data: Mapping[str, Value]) -> str:
    with suppress(PuzzleError, LimitReached), context.fresh_limits():
        return uninterrupted(lambda: drawn(generator.given(**data), {}))  # a search may be under way
    return ""


def generate(context: TaskContext, name: str, wanted: int, seed: int, into: str) -> None:
    """Tells of each level, and between them of the candidate that came nearest."""
    if not 0 < wanted <= MOST_LEVELS:
        raise PuzzleError(f"ask for 1 to {MOST_LEVELS} levels")
    puzzle, shown = context.open(name).puzzle(), list[object]()

    def tell(tally: Tally) -> None:
        if context.is_report_due():
            hardest, message = tally.hardest(), {}
            if hardest and hardest.nearest and shown != [hardest.nearest.data]:
                shown[:] = [hardest.nearest.data]
                message = {
                    "picture": _picture(context, puzzle, hardest.nearest.data),
                    "reading": hardest.nearest.reading,
                }
            context.send("tally", candidates=tally.candidates, **message)

    options = Options(seed, time_limit=_SECONDS_A_RUN, memory_limit=context.limits.megabytes)
    generation = Generation(puzzle, options, tell)
    generation.avoid(LevelFiles(puzzle, context.folder.path(into)).earlier())
    with (
        context.finishing_builds(_SECONDS_A_RUN + context.limits.seconds),
        closing(generation.levels(wanted)) as levels,
    ):
        for found in levels:
            answers = (f"{query}: {one_line(value)}" for query, value in found.answers.items())
            facts = [] if found.objective is None else [f"objective: {found.objective}"]
            facts += [each for each in answers if len(each) <= 50][:4]
            picture = _picture(context, puzzle, found.data)
            candidates = generation.tally.candidates
            text = "\n".join(section_lines("given", found.data)) + "\n"
            held = (_stamp(puzzle), found)
            context.send("level", picture=picture, facts=facts, text=text, candidates=candidates, held=held)


def keep(context: TaskContext, stamp: str, found: FoundLevel, name: str, into: str) -> Message:
    """Writes a level that `generate` found, unless the generator has changed since."""
    puzzle, folder = context.open(name).puzzle(), context.folder.writable(into)
    if _stamp(puzzle) != stamp:
        raise PuzzleError(
            f"{name} or its rules have changed since this level was found", mend="copy the level, or generate again"
        )
    kept = context.folder.name_of(Path(LevelFiles(puzzle, folder).write(found)))
    return {"words": f"Kept as {kept}.", "name": kept}
