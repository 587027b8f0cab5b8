"""Writing puzzle files: their parts, and the whole of one for a puzzle of a collection."""

import os
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from pathlib import Path

from solver.language.documents import is_built_in
from solver.queries.instance import Instance
from solver.queries.puzzle_files import FilePuzzle
from solver.tools.suite.recorded_answers import solution_fault
from solver.values.base import Value
from solver.writing.yaml_values import one_line

_WIDEST = 60  # list of rows that is written on one line


def _path_from(folder: Path, path: Path) -> str:
    try:
        return Path(os.path.relpath(os.path.realpath(path), os.path.realpath(folder))).as_posix()
    except ValueError:  # it is on another drive
        return path.absolute().as_posix()


def data_lines(name: str, value: Value) -> Iterator[str]:
    """An entry of `given` or `expect`."""
    rows = value.removesuffix("\n").split("\n") if isinstance(value, str) and value.endswith("\n") else []
    if rows and rows[0] and rows[-1] and all(row.isprintable() for row in rows):
        yield f"  {name}: |{'2' * rows[0].startswith(' ')}"
        yield from (row and f"    {row}" for row in rows)
    elif (
        isinstance(value, tuple) and len(one_line(value)) > _WIDEST and all(type(row) in (tuple, str) for row in value)
    ):
        yield f"  {name}:"
        yield from (f"    - {one_line(row)}" for row in value)
    else:
        yield f"  {name}: {one_line(value)}"


def rules_line(rules: Path, folder: Path) -> str:
    return f"rules: {one_line(rules.stem if is_built_in(rules) else _path_from(folder, rules))}"


def given_lines(puzzle: Instance, names: Collection[str], folder: Path) -> Iterator[str]:
    scope = puzzle.scope
    for name in filter(names.__contains__, puzzle.rulebook.needs | puzzle.rulebook.given):
        value = scope.data[name].value
        is_path = isinstance(value, str) and value in scope.named_files
        yield from data_lines(name, _path_from(folder, scope.named_files[value]) if is_path else value)


def puzzle_file(puzzle: Instance, member: FilePuzzle, expect: Mapping[str, Value], folder: Path) -> str:
    """The text of a file that is to stand in `folder`. Saved solutions that work become `replay` queries."""
    book = puzzle.rulebook
    home = book.documents[-1].path
    assert home
    lines = [f"title: {one_line(member.title or member.heading)}", rules_line(home, folder), "given:"]
    lines += given_lines(puzzle, {member.name, *puzzle.own_data()}, folder)
    names = (f"saved_{n}" for n in count(1))
    solutions = [moves for _, moves in member.solutions if not solution_fault(puzzle, moves)]
    saved = dict(zip((name for name in names if name not in book.places), solutions, strict=False))
    lines += ["queries:"] * bool(saved)
    for name, moves in saved.items():
        lines += [f"  {name}:", "    find: replay", f"    moves: ({''.join(moves.split())!r})"]
    expect = {**expect, **{name: {"legal": True, "solved": True} for name in saved}}
    lines += ["expect:"] * bool(expect) + [line for name, value in expect.items() for line in data_lines(name, value)]
    return "\n".join(lines) + "\n"
