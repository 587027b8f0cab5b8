"""The tasks that write. Each is given the stamp of the version that the author saw, and refuses any other."""

import os
from collections.abc import Sequence
from contextlib import chdir
from itertools import count
from pathlib import Path

from solver.base import files
from solver.base.errors import PuzzleError, counted
from solver.language.documents import built_in_names
from solver.queries import instance
from solver.tools.studio.editable_boards import Cells, editable_boards
from solver.tools.studio.folder import PUZZLES
from solver.tools.studio.rewriting import with_given, with_replay
from solver.tools.studio.task_context import FileVersion, Message, TaskContext
from solver.tools.suite.job_tests import run_job
from solver.tools.suite.jobs import Job, Outcome, Settings
from solver.tools.suite.updating import Updater
from solver.writing.starters import own_rules, starter


def _unchanged(context: TaskContext, name: str, stamp: str) -> FileVersion:
    context.folder.writable(name)
    if (opened := context.open(name)).stamp != stamp:
        raise PuzzleError(f"{name} has changed on disk, so nothing was overwritten")
    return opened


def _write(context: TaskContext, old: FileVersion, new: FileVersion) -> None:
    _unchanged(context, old.name, old.stamp)  # again, since making the new one took time
    files.write(old.path, new.content)


def painted(opened: FileVersion, board: str, cells: Cells) -> FileVersion:
    """The file as it would be with these cells on that board."""
    boards = editable_boards(opened.puzzle())
    if board not in boards:
        raise PuzzleError(f"{opened.name} has no board `{board}` to paint")
    return with_given(opened, board, boards[board].written(cells))


def save_painting(context: TaskContext, name: str, stamp: str, board: str, cells: Cells) -> Message:
    new = painted(old := _unchanged(context, name, stamp), board, cells)
    _write(context, old, new)
    return {"words": f"Saved `{board}` in {name}.", "stamp": new.stamp}


def save_route(context: TaskContext, name: str, stamp: str, moves: Sequence[str]) -> Message:
    old = _unchanged(context, name, stamp)
    taken = old.puzzle().rulebook.places
    query = next(each for n in count(1) if (each := f"played_{n}".removesuffix("_1")) not in taken)
    new = with_replay(old, query, moves)
    if not new.puzzle().ask(query).legal:
        mend = "give each move a label of its own, and the file a start that these moves leave from"
        raise PuzzleError("`replay` cannot follow these moves, so they were not saved", mend=mend)
    _write(context, old, new)
    return {"words": f"Saved {counted(len(moves), 'move')} as the query `{query}`."}


def save_answers(context: TaskContext, name: str, stamp: str) -> Message:
    """As `puzzle test --update` does."""
    opened = _unchanged(context, name, stamp)
    settings = Settings(time_limit=context.limits.seconds, memory_limit=context.limits.megabytes, update=True)
    results = []
    for result in run_job(Job(name, opened.path), settings):
        results.append(result)
        context.send("progress", words=result.name)
    with context.fresh_limits():
        _unchanged(context, name, stamp)
        Updater().apply(results)
    updated = [f"`{each.name}`" for each in results if each.outcome is Outcome.UPDATED]
    if not updated and (troubles := [each.message for each in results if each.outcome.is_trouble]):
        raise PuzzleError("\n".join(troubles))
    notes = [each.message for each in results if each.outcome.is_trouble]
    notes += [line for each in results if each.correction for line in filter(None, [each.correction.warning])]
    words = f"Recorded {', '.join(updated)} under `expect`." if updated else "`expect` already has these answers."
    return {"words": "\n".join([words, *notes])}


def start_puzzle(context: TaskContext, name: str, rules: str) -> Message:
    """`rules` is a built-in's name, a file of the folder, or nothing for a puzzle with rules of its own."""
    name = name.strip().replace("\\", "/")
    path = context.folder.writable(name if name.lower().endswith(PUZZLES) else f"{name}.yaml")
    name = context.folder.name_of(path)
    if any(part.startswith(".") for part in name.split("/")):
        raise PuzzleError("give it a name that does not start with a dot", mend="hidden files are not listed")
    if os.path.lexists(path):
        raise PuzzleError(f"{name} exists already", mend="choose another name")
    is_file = bool(rules) and rules not in built_in_names()
    book = rules and instance.load(files.ordinary(context.folder.path(rules)) if is_file else rules).rulebook
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with chdir(path.parent):  # a starter's paths start from the working folder
            known_as = Path(files.from_here(context.folder.path(rules))).as_posix() if is_file else rules
            text = starter(book, known_as)[0] if book else own_rules()
        path.touch(exist_ok=False)  # claims the name
    except OSError as error:
        raise PuzzleError(f"cannot write {name}: {error.strerror}") from None
    files.write(path, text.encode())
    return {"words": f"Started {name}. Open it in your editor.", "name": name}
