"""A puzzle's fields as the page gets them, and the file as it would be with a painting in it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from solver.base.errors import LimitReached, PuzzleError
from solver.core.logic_builtins import run_lengths
from solver.queries import answer
from solver.queries.addresses import has_address
from solver.queries.instance import Instance
from solver.queries.uniqueness import counting_query
from solver.tools.studio.brushes import outside_palette, palette_of
from solver.tools.studio.editable_boards import Cells
from solver.tools.studio.fields import OUTSIDE, Field, fields_of
from solver.tools.studio.rewriting import with_given
from solver.tools.studio.task_context import FileVersion, Message, TaskContext

Contents = Mapping[str, Any]  # by the names of their fields


def is_pencil_puzzle(puzzle: Instance) -> bool:
    return bool(puzzle.rulebook.variables) and not puzzle.rulebook.state


def sheet(context: TaskContext, name: str) -> Message:
    """All that the Paint tab needs of a file."""
    puzzle = context.open(name).puzzle()
    if not (fields := fields_of(puzzle) if puzzle.role == "puzzle" else {}):
        raise PuzzleError(f"{name} has no board to paint")
    return {
        "fields": list(map(_described, fields.values())),
        "contents": contents_of(fields),
        "palettes": palettes_of(puzzle, fields),
        "picture": _picture(context, puzzle, fields),
        "is_pencil": is_pencil_puzzle(puzzle),
        "has_address": has_address(puzzle.rulebook),
    }


def address(context: TaskContext, name: str, changes: Contents) -> Message:
    """The puzz.link address of the puzzle as it is painted."""
    return {"address": painted(context.open(name), changes).puzzle().address()}


def contents_of(fields: Mapping[str, Field]) -> Contents:
    return {name: each.content for name, each in fields.items()}


def _described(field: Field) -> Message:
    return {
        "name": field.name,
        "about": field.need.about,
        "edit": field.edit,
        "type": field.need.type,
        "empty": field.empty,
        "lattice": field.board.lattice.name if field.board else "square",
        "style": field.board.style if field.board else "",
        "is_square": field.need.is_square,
        "is_optional": field.is_optional,
    }


def palettes_of(puzzle: Instance, fields: Mapping[str, Field]) -> Message:
    grid: Cells = next((each.content for each in fields.values() if each.board and each.content), [[]])
    found = {}
    for name, field in fields.items():
        if field.board and field.edit != "rooms":
            found[name] = palette_of(puzzle, field.need, field.board, field.empty)
        elif field.edit in OUTSIDE:
            cells = len(grid[0] if field.edit == "row_clues" else grid)
            found[name] = outside_palette(puzzle, field.need, field.empty, cells)
    return found


def _picture(context: TaskContext, puzzle: Instance, fields: Mapping[str, Field]) -> list[list[str]] | None:
    """Where clues are runs, the file does not hold their picture. It is the variable of a solution that has them."""
    runs = {each.edit: each.content for each in fields.values()}
    if "row_runs" not in runs:
        return None
    width, height = len(runs["column_runs"]), len(runs["row_runs"])
    with suppress(PuzzleError, LimitReached), context.fresh_limits():
        puzzle.check()
        found = answer(puzzle.scope, counting_query(puzzle.rulebook, 1))
        for family in found.all[0]._items().values() if found.count else ():
            if isinstance(family, dict):
                rows = [[family.get((x, y)) not in (None, 0, ".") for x in range(width)] for y in range(height)]
                if [list(run_lengths(tuple(row))) for row in rows] == runs["row_runs"]:
                    return [["#" if is_inked else "." for is_inked in row] for row in rows]
    return None


def painted(opened: FileVersion, changes: Contents) -> FileVersion:
    """The file as it would be with these contents in its fields."""
    if not changes:
        return opened
    puzzle = opened.puzzle()
    fields = fields_of(puzzle)
    if missing := [name for name in changes if name not in fields]:
        raise PuzzleError(f"{opened.name} has no `{missing[0]}` to paint")
    values = {name: fields[name].written(new) for name, new in changes.items() if new != fields[name].content}
    if values and any(each.is_foreign for each in fields.values()):
        # One text, such as an address, gave several data. Once it is replaced, each needs an entry of its own.
        values = {
            name: each.value for name, each in puzzle.scope.data.items() if each.written or each.is_implied
        } | values
    for name, value in values.items():
        opened = with_given(opened, name, value)
    return opened
