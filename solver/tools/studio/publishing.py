"""The tasks that make the published page: for one puzzle to play in place, or for a pack."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from solver.base.errors import LimitReached, PuzzleError
from solver.queries.instance import Instance
from solver.tools.studio.folder import title_for
from solver.tools.studio.task_context import Message, TaskContext, faults_of

_SECONDS_TO_BUILD = 60  # beyond the time limit, for each puzzle


def player_page(context: TaskContext, name: str) -> Message:
    from solver.targets.page.packs import page_for

    opened = context.open(name)
    with context.finishing_builds(context.limits.seconds + _SECONDS_TO_BUILD):
        return {"page": page_for(opened.puzzle(), context.limits.seconds), "stamp": opened.stamp}


def pack(context: TaskContext, names: Sequence[str]) -> Message:
    """A puzzle that cannot be published is `left_out`. Those that share a title go by the names of their files."""
    from solver.targets.page.packs import LevelPack

    if not names:
        raise PuzzleError("choose at least one puzzle for the pack")
    puzzles, left_out = dict[str, Instance](), list[PuzzleError]()

    @contextmanager
    def leaving_out(name: str) -> Iterator[None]:
        try:
            yield
        except (PuzzleError, LimitReached) as error:
            why = error.message if isinstance(error, PuzzleError) else str(error)
            left_out.append(PuzzleError(f"{name} is left out: {why}", getattr(error, "place", None)))

    with (
        context.finishing_builds((context.limits.seconds + _SECONDS_TO_BUILD) * len(names)),
        LevelPack(context.limits.seconds) as levels,
    ):
        for name in names:
            with leaving_out(name):
                puzzles[name] = context.open(name).puzzle()
        titles = Counter(each.title for each in puzzles.values())
        for name, puzzle in puzzles.items():
            if titles[puzzle.title] > 1:
                puzzle.title = title_for(Path(name))
            with leaving_out(name):
                levels.add(puzzle)
        faults = [fault for each in left_out for fault in faults_of(each)]
        return {"page": levels.page(), "left_out": faults} if levels else {"left_out": faults}
