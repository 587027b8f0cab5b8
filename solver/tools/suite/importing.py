"""Writing puzzle files: their parts, and the whole of one for a puzzle of a collection."""

import os
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path

from solver.language.documents import is_built_in
from solver.queries.instance import Instance
from solver.queries.puzzle_files import FilePuzzle
from solver.queries.saved_solutions import solution_fault
from solver.values.base import Value
from solver.writing.yaml_values import one_line, section_lines, text_literal


def _path_from(folder: Path, path: Path) -> str:
    try:
        return Path(os.path.relpath(os.path.realpath(path), os.path.realpath(folder))).as_posix()
    except ValueError:  # it is on another drive
        return path.absolute().as_posix()


def rules_line(rules: Path, folder: Path) -> str:
    """The line by which a file in `folder` names its rulebook."""
    return f"rules: {one_line(rules.stem if is_built_in(rules) else _path_from(folder, rules))}"


def given_data(puzzle: Instance, names: Collection[str], folder: Path) -> dict[str, Value]:
    """The named data in the rulebook's order, with paths as a file in `folder` must give them."""
    scope, data = puzzle.scope, {}
    for name in puzzle.rulebook.needs | puzzle.rulebook.given:
        if name in names:
            value = scope.data[name].value
            is_path = isinstance(value, str) and value in scope.named_files
            data[name] = _path_from(folder, scope.named_files[value]) if is_path else value
    return data


def _first_lines(puzzle: Instance, title: str, names: Collection[str], folder: Path) -> list[str]:
    home = puzzle.rulebook.documents[-1].full_path
    assert home
    return [
        f"title: {one_line(title)}",
        rules_line(home, folder),
        *section_lines("given", given_data(puzzle, names, folder)),
    ]


def file_of(puzzle: Instance) -> str:
    """The text of a file in the working folder, for a rulebook that has been given its data."""
    return "\n".join(_first_lines(puzzle, puzzle.title, puzzle.own_data(), Path())) + "\n"


def puzzle_file(puzzle: Instance, member: FilePuzzle, expect: Mapping[str, Value], folder: Path) -> str:
    """The text of a file that is to stand in `folder`. Saved solutions that work become `replay` queries."""
    book = puzzle.rulebook
    lines = _first_lines(puzzle, member.title or member.heading, {member.name, *puzzle.own_data()}, folder)
    names = (f"saved_{n}" for n in count(1))
    solutions = [moves for _, moves in member.solutions if not solution_fault(puzzle, moves)]
    saved = dict(zip((name for name in names if name not in book.places), solutions, strict=False))
    if saved:
        lines.append("queries:")
    for name, moves in saved.items():
        lines += [f"  {name}:", "    find: replay", f"    moves: ({text_literal(''.join(moves.split()))})"]
    expect = {**expect, **{name: {"legal": True, "solved": True} for name in saved}}
    return "\n".join([*lines, *section_lines("expect", expect)]) + "\n"
