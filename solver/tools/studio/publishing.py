"""The tasks that make the published page: for one puzzle to play in place, or for a pack."""

from collections.abc import Sequence
from pathlib import Path

from solver.base.errors import PuzzleError
from solver.tools.studio.task_context import Message, TaskContext

_SECONDS_TO_BUILD = 60  # beyond the time limit, for each puzzle


def player_page(context: TaskContext, name: str) -> Message:
    from solver.targets.page.packs import page_for

    opened = context.open(name)
    with context.finishing_builds(context.limits.seconds + _SECONDS_TO_BUILD):
        return {"page": page_for(opened.puzzle(), context.limits.seconds), "stamp": opened.stamp}


def pack(context: TaskContext, names: Sequence[str]) -> Message:
    from solver.targets.page.packs import pack_page

    if not names:
        raise PuzzleError("choose at least one puzzle for the pack")
    paths = [Path(context.folder.name_of(context.folder.path(name))) for name in names]
    with context.finishing_builds((context.limits.seconds + _SECONDS_TO_BUILD) * len(paths)):
        return {"page": pack_page(paths, context.limits.seconds)}
