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
from solver.tools.studio.editable_boards import Cells, sheets_of
from solver.tools.studio.folder import PUZZLES
from solver.tools.studio.rewriting import with_given, with_replay
from solver.tools.studio.task_context import News, Opened, TaskContext
from solver.tools.suite.job_tests import run_job
from solver.tools.suite.jobs import Job, Outcome, Settings
from solver.tools.suite.updating import Updater
from solver.writing.starters import own_rules, starter


def _unchanged(desk: TaskContext, name: str, stamp: str) -> Opened:
    desk.folder.writable(name)
    if (opened := desk.open(name)).stamp != stamp:
        raise PuzzleError(f"{name} has changed on disk, so nothing was overwritten")
    return opened


def _write(desk: TaskContext, old: Opened, new: Opened) -> None:
    _unchanged(desk, old.name, old.stamp)  # again, since making the new one took time
    files.write(old.path, new.content)


def painted(opened: Opened, sheet: str, cells: Cells) -> Opened:
    sheets = sheets_of(opened.puzzle())
    if sheet not in sheets:
        raise PuzzleError(f"{opened.name} has no board `{sheet}` to paint")
    return with_given(opened, sheet, sheets[sheet].written(cells))


def save_painting(desk: TaskContext, name: str, stamp: str, sheet: str, cells: Cells) -> News:
    new = painted(old := _unchanged(desk, name, stamp), sheet, cells)
    _write(desk, old, new)
    return {"words": f"Saved `{sheet}` in {name}.", "stamp": new.stamp}


def save_route(desk: TaskContext, name: str, stamp: str, moves: Sequence[str]) -> News:
    old = _unchanged(desk, name, stamp)
    taken = old.puzzle().rulebook.places
    query = next(each for n in count(1) if (each := f"played_{n}".removesuffix("_1")) not in taken)
    new = with_replay(old, query, moves)
    if not new.puzzle().ask(query).legal:
        mend = "give each move a label of its own, and the file a start that these moves leave from"
        raise PuzzleError("`replay` cannot follow these moves, so they were not saved", mend=mend)
    _write(desk, old, new)
    return {"words": f"Saved {counted(len(moves), 'move')} as the query `{query}`."}


def save_answers(desk: TaskContext, name: str, stamp: str) -> News:
    """As `puzzle test --update` does."""
    opened = _unchanged(desk, name, stamp)
    settings = Settings(time_limit=desk.limits.seconds, memory_limit=desk.limits.megabytes, update=True)
    results = []
    for result in run_job(Job(name, opened.path), settings):
        results.append(result)
        desk.tell("progress", words=result.name)
    with desk.watch():
        _unchanged(desk, name, stamp)
        Updater().apply(results)
    updated = [f"`{each.name}`" for each in results if each.outcome is Outcome.UPDATED]
    if not updated and (troubles := [each.message for each in results if each.outcome.is_trouble]):
        raise PuzzleError("\n".join(troubles))
    notes = [each.message for each in results if each.outcome.is_trouble]
    notes += [line for each in results if each.correction for line in filter(None, [each.correction.warning])]
    words = f"Recorded {', '.join(updated)} under `expect`." if updated else "`expect` already has these answers."
    return {"words": "\n".join([words, *notes])}


def start_puzzle(desk: TaskContext, name: str, rules: str) -> News:
    """`rules` is a built-in's name, a file of the folder, or nothing for a puzzle with rules of its own."""
    name = name.strip().replace("\\", "/")
    path = desk.folder.writable(name if name.lower().endswith(PUZZLES) else f"{name}.yaml")
    name = desk.folder.name_of(path)
    if any(part.startswith(".") for part in name.split("/")):
        raise PuzzleError("give it a name that does not start with a dot", mend="hidden files are not listed")
    if os.path.lexists(path):
        raise PuzzleError(f"{name} exists already", mend="choose another name")
    is_file = bool(rules) and rules not in built_in_names()
    book = rules and instance.load(files.ordinary(desk.folder.path(rules)) if is_file else rules).rulebook
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with chdir(path.parent):  # a starter's paths start from the working folder
            known_as = Path(files.from_here(desk.folder.path(rules))).as_posix() if is_file else rules
            text = starter(book, known_as)[0] if book else own_rules()
        path.touch(exist_ok=False)  # claims the name
    except OSError as error:
        raise PuzzleError(f"cannot write {name}: {error.strerror}") from None
    files.write(path, text.encode())
    return {"words": f"Started {name}. Open it in your editor.", "name": name}
