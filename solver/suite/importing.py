"""One puzzle of a collection as a puzzle file."""

import os
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from solver.collection import Member
from solver.instance import Instance
from solver.language.documents import built_in_folder
from solver.suite.claims import solution_fault
from solver.suite.spelling import one_line
from solver.values.base import Value


def _path_from(folder: Path, path: Path) -> str:
    try:
        return Path(os.path.relpath(os.path.realpath(path), os.path.realpath(folder))).as_posix()
    except ValueError:  # it is on another drive
        return path.absolute().as_posix()


def _entry(name: str, value: Value) -> Iterator[str]:
    rows = value.removesuffix("\n").split("\n") if isinstance(value, str) and value.endswith("\n") else []
    if rows and rows[0] and rows[-1] and all(row.isprintable() for row in rows):
        yield f"  {name}: |{'2' * rows[0].startswith(' ')}"
        yield from (row and f"    {row}" for row in rows)
    else:
        yield f"  {name}: {one_line(value)}"


def puzzle_file(puzzle: Instance, member: Member, expect: Mapping[str, Value], folder: Path) -> str:
    """The text of a file that is to stand in `folder`. Saved solutions that work become `replay` queries."""
    book, scope = puzzle.rulebook, puzzle.scope
    home = book.documents[-1].path
    assert home
    rules = home.stem if home.parent == built_in_folder() else _path_from(folder, home)
    lines = [f"title: {one_line(member.title or member.heading)}", f"rules: {one_line(rules)}", "given:"]
    for name in book.needs | book.given:
        usual = book.given.get(name) or book.needs[name].default
        if (datum := scope.data.get(name)) and (name == member.name or datum != usual):
            is_path = isinstance(datum.value, str) and datum.value in scope.named_files
            lines += _entry(name, _path_from(folder, scope.named_files[datum.value]) if is_path else datum.value)
    names = (f"saved_{n}" for n in count(1))
    solutions = [moves for _, moves in member.solutions if not solution_fault(puzzle, moves)]
    saved = dict(zip((name for name in names if name not in book.places), solutions, strict=False))
    lines += ["queries:"] * bool(saved)
    for name, moves in saved.items():
        lines += [f"  {name}:", "    find: replay", f"    moves: ({''.join(moves.split())!r})"]
    expect = {**expect, **{name: {"legal": True, "solved": True} for name in saved}}
    lines += ["expect:"] * bool(expect) + [line for name, value in expect.items() for line in _entry(name, value)]
    return "\n".join(lines) + "\n"
