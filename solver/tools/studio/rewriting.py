"""A file with one value changed, and every other byte as it was."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from solver.base.errors import PuzzleError
from solver.tools.studio.task_context import FileVersion
from solver.values.base import Value
from solver.writing.file_edits import Edit, differ_only_in, edited
from solver.writing.yaml_edits import edits_for_given, edits_for_replay
from solver.writing.yaml_values import same


def with_given(opened: FileVersion, name: str, value: Value) -> FileVersion:
    new = _checked(opened, edits_for_given(opened.document().source.text, name, value), "given", name)
    datum = new.puzzle().rulebook.given[name]
    if not (same(datum.value, value) or str(datum.value).rstrip("\n") == str(value).rstrip("\n")):
        raise _cannot_write_alone(opened, name)
    return new


def with_replay(opened: FileVersion, name: str, moves: Sequence[str]) -> FileVersion:
    return _checked(opened, edits_for_replay(opened.document().source.text, name, moves), "queries", name)


def _checked(opened: FileVersion, edits: list[Edit], section: str, name: str) -> FileVersion:
    new = replace(opened, content=edited(opened.content, edits))
    with suppress(PuzzleError):
        if differ_only_in(opened.document(), new.document(), section, name):
            return new
    raise _cannot_write_alone(opened, name)


def _cannot_write_alone(opened: FileVersion, name: str) -> PuzzleError:
    why = f"`{name}` cannot be written in {opened.name} without changing something else"
    return PuzzleError(why, mend="if it is shared by an anchor or a merge, write it out; or make the change by hand")
