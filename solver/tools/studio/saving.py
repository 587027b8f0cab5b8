"""The tasks that write. None overwrites a change that the author has not seen."""

import os
from collections.abc import Collection, Sequence
from contextlib import chdir, suppress
from itertools import count
from pathlib import Path

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError, counted
from solver.formats.puzzlink.addresses import is_link
from solver.language.documents import built_in_names
from solver.queries import instance
from solver.tools.studio.fields import fields_of
from solver.tools.studio.folder import PUZZLES, title_for
from solver.tools.studio.read_tasks import drawn
from solver.tools.studio.rewriting import with_replay
from solver.tools.studio.sheets import Contents, contents_of, painted
from solver.tools.studio.task_context import FileVersion, Message, TaskContext, faults_of
from solver.tools.suite.importing import file_of
from solver.tools.suite.job_tests import run_job
from solver.tools.suite.jobs import Job, Outcome, Result, Settings
from solver.tools.suite.updating import Updater
from solver.writing.starters import own_rules, starter
from solver.writing.yaml_values import one_line


def _unchanged(context: TaskContext, name: str, stamps: Collection[str]) -> FileVersion:
    context.folder.writable(name)
    if (opened := context.open(name)).stamp not in stamps:
        raise _changed_on_disk(name)
    return opened


def _changed_on_disk(what: str) -> PuzzleError:
    return PuzzleError(f"{what} has changed on disk, so nothing was overwritten")


def _write(context: TaskContext, old: FileVersion, new: FileVersion) -> Message:
    """The result has the stamps of both versions, by which the server knows the studio's own changes."""
    _unchanged(context, old.name, [old.stamp])  # again, since making the new one took time
    if new.content != old.content:
        files.write(old.path, new.content)
    return {"wrote": (old.name, old.stamp, new.stamp)}


def save_painting(context: TaskContext, name: str, before: Contents, changes: Contents, anyway: bool) -> Message:
    """Writes the changed fields, which held `before` when the painting began. The rest of the file may be newer.

    Unless told to save `anyway`, it gives the errors that the file would have, and writes nothing.
    """
    context.folder.writable(name)
    old = context.open(name)
    on_disk = contents_of(fields_of(old.puzzle()))
    for field, content in changes.items():
        if field in on_disk and on_disk[field] not in (before.get(field), content):
            raise _changed_on_disk(f"`{field}` in {name}")
    puzzle = (new := painted(old, changes)).puzzle()
    if not anyway and new.content != old.content:
        try:
            with suppress(LimitReached), context.fresh_limits():
                puzzle.check()
                drawn(puzzle, {})
        except PuzzleError as error:
            return {"refused": faults_of(error)}
    with context.fresh_limits():
        contents = contents_of(fields_of(puzzle))
    words = f"Saved {', '.join(f'`{each}`' for each in changes)} in {name}."
    return {"words": words, "contents": contents, **_write(context, old, new)}


def save_route(context: TaskContext, name: str, stamps: Collection[str], moves: Sequence[str]) -> Message:
    old = _unchanged(context, name, stamps)
    taken = old.puzzle().rulebook.places
    query = next(each for n in count(1) if (each := f"played_{n}".removesuffix("_1")) not in taken)
    new = with_replay(old, query, moves)
    if not new.puzzle().ask(query).legal:
        mend = "give each move a label of its own, and the file a start that these moves leave from"
        raise PuzzleError("`replay` cannot follow these moves, so they were not saved", mend=mend)
    return {"words": f"Saved {counted(len(moves), 'move')} as the query `{query}`.", **_write(context, old, new)}


def find_answers(context: TaskContext, name: str, stamps: Collection[str]) -> tuple[str, str, list[Result]]:
    """The slow half of `puzzle test --update`, which writes nothing. It gives the arguments of `save_answers`."""
    opened = _unchanged(context, name, stamps)
    settings = Settings(time_limit=context.limits.seconds, memory_limit=context.limits.megabytes, update=True)
    results = []
    for result in run_job(Job(name, opened.path), settings):
        results.append(result)
        context.send("progress", words=result.name)
    return opened.name, opened.stamp, results


def save_answers(context: TaskContext, name: str, stamp: str, results: list[Result]) -> Message:
    if context.open(name).stamp != stamp:
        raise PuzzleError(f"{name} was changed while its answers were found", mend="save the answers again")
    Updater().apply(results)
    updated = [f"`{each.name}`" for each in results if each.outcome is Outcome.UPDATED]
    if not updated and (troubles := [each.message for each in results if each.outcome.is_trouble]):
        raise PuzzleError("\n".join(troubles))
    notes = [each.message for each in results if each.outcome.is_trouble]
    notes += [line for each in results if each.correction for line in filter(None, [each.correction.warning])]
    words = f"Recorded {', '.join(updated)} under `expect`." if updated else "`expect` already has these answers."
    return {"words": "\n".join([words, *notes]), "wrote": (name, stamp, context.open(name).stamp)}


def start_puzzle(context: TaskContext, name: str, rules: str) -> Message:
    """`rules` is a built-in's name, a file of the folder, a puzz.link address, or nothing for rules of its own."""
    name = name.strip().replace("\\", "/")
    path = context.folder.writable(name if name.lower().endswith(PUZZLES) else f"{name}.yaml")
    name = context.folder.name_of(path)
    if any(part.startswith(".") for part in name.split("/")):
        raise PuzzleError("give it a name that does not start with a dot", mend="hidden files are not listed")
    if os.path.lexists(path):
        raise PuzzleError(f"{name} exists already", mend="choose another name")
    is_file = bool(rules) and rules not in built_in_names() and not is_link(rules)
    base = instance.load(files.ordinary(context.folder.path(rules)) if is_file else rules) if rules else None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with chdir(path.parent):  # a starter's paths start from the working folder
            known_as = Path(files.from_here(context.folder.path(rules))).as_posix() if is_file else rules
            if base is None:
                text = own_rules()
            else:
                text = file_of(base) if is_link(rules) else starter(base.rulebook, known_as)[0]
        path.touch(exist_ok=False)  # claims the name
    except OSError as error:
        raise PuzzleError(f"cannot write {name}: {error.strerror}") from None
    files.write(path, text.replace("\ntitle: My puzzle\n", f"\ntitle: {one_line(title_for(path))}\n", 1).encode())
    return {"words": f"Started {name}. Paint it here, or open it in your editor.", "name": name}
