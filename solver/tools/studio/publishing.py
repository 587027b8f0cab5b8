"""The tasks that make the published page: for one puzzle to play in place, or for a pack."""

from collections.abc import Sequence
from pathlib import Path

from solver.base.errors import PuzzleError
from solver.tools.studio.task_context import News, TaskContext

_SECONDS_TO_BUILD = 60  # beyond the time limit, for each puzzle


def player_page(desk: TaskContext, name: str) -> News:
    from solver.targets.page.packs import page_for

    opened = desk.open(name)
    with desk.patiently(desk.limits.seconds + _SECONDS_TO_BUILD):
        return {"page": page_for(opened.puzzle(), desk.limits.seconds), "stamp": opened.stamp}


def pack(desk: TaskContext, names: Sequence[str]) -> News:
    from solver.targets.page.packs import pack_page

    if not names:
        raise PuzzleError("choose at least one puzzle for the pack")
    paths = [Path(desk.folder.name_of(desk.folder.path(name))) for name in names]
    with desk.patiently((desk.limits.seconds + _SECONDS_TO_BUILD) * len(paths)):
        return {"page": pack_page(paths, desk.limits.seconds)}
