"""The data that the studio can edit: each datum as a field whose content JSON can carry, and back again.

A field's `edit` is one of `keys.EDITS`, or else `flag` for a truth value, or `text` for what is typed in a box.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args, get_origin

from solver.base.errors import PuzzleError
from solver.core.numerals import typed
from solver.formats.puzzlink import parts
from solver.formats.puzzlink.addresses import is_address
from solver.language.data import read_setting
from solver.language.parts import Need
from solver.language.rulebook import Rulebook
from solver.queries.instance import Instance
from solver.tools.studio.brushes import empty_sign
from solver.tools.studio.editable_boards import Cells, EditableBoard, editable_board, may_space
from solver.values.base import Dict, Value, text
from solver.writing.yaml_values import one_line

GRIDS = ("cells", "framed", "rooms")
OUTSIDE = ("row_clues", "column_clues")
RUNS = ("row_runs", "column_runs")
DRAWN = ("lines", "pairs", "groups")
_CONTENTS: dict[str, Any] = {
    **dict.fromkeys(GRIDS, Cells),
    **dict.fromkeys((*OUTSIDE, "shapes"), list[str]),
    **dict.fromkeys(RUNS, list[list[int]]),
    **dict.fromkeys(DRAWN, list[list[str]]),  # each item is its cells, and in a map also its label
    "flag": bool,
    "text": str,
}
_EDITS_OF_PARTS = {
    parts.OnCells: ("cells",),
    parts.ByRoom: ("cells",),
    parts.OnFrame: ("framed",),
    parts.Borders: ("rooms",),
    parts.Outside: ("column_clues", "row_clues"),
    parts.Stacks: ("column_runs", "row_runs"),
    parts.Shapes: ("shapes",),
}
_LONGEST_TEXT = 200


def fits(value: Any, wanted: Any) -> bool:
    """Whether a value from JSON has the type, such as `list[str]`."""
    if get_origin(wanted) is list:
        return type(value) is list and all(fits(item, get_args(wanted)[0]) for item in value)
    return type(value) is wanted


@dataclass
class Field:
    """`value` is the datum, and `content` the same for the page. Rooms that may be left out have None for both."""

    name: str
    need: Need
    edit: str
    value: Value
    content: Any
    empty: str = ""
    board: EditableBoard | None = None
    is_foreign: bool = False  # the file has it in a form that is only read, such as an address

    @property
    def is_optional(self) -> bool:
        return self.need.default is not None and self.need.default.value is None

    def written(self, content: Any) -> Value:
        """The datum that has this content."""
        if self.is_optional and (content == "" or (content is None and self.edit == "rooms")):
            return None
        if not fits(content, _CONTENTS[self.edit]):
            raise PuzzleError(f"`{self.name}` cannot be written from this painting", mend="load the page again")
        if self.board:
            return self.board.written(content)
        if self.edit in RUNS:
            if isinstance(self.value, str):
                return "".join(" ".join(map(str, runs or [0])) + "\n" for runs in content)
            return tuple(tuple(runs or [0]) for runs in content)
        if self.edit in DRAWN and self.need.type == "map":
            return Dict({item[0]: typed(item[-1] or self.empty) for item in content if item})
        if self.edit in DRAWN:
            return tuple(item[0] for item in content if item)
        if self.edit in OUTSIDE:
            return tuple(typed(sign or self.empty) for sign in content)
        if self.edit == "text":
            return read_setting(self.name, self.need.type, content or "null", file=f"<{self.name}>").value
        return tuple(content) if self.edit == "shapes" else content


def fields_of(puzzle: Instance) -> dict[str, Field]:
    """The fields, with the main grid first. There are none if the puzzle has no board to draw on."""
    book = puzzle.rulebook
    names = [name for name in book.needs | book.given if name in puzzle.scope.data]
    found = [field for name in names if (field := _field(puzzle, name))]
    if not {each.edit for each in found} >= {*RUNS}:
        found = [each for each in found if each.edit not in RUNS]
    found.sort(key=lambda each: not _is_a_board(each))
    return {each.name: each for each in found} if any(map(_is_a_board, found)) else {}


def _is_a_board(field: Field) -> bool:
    return field.edit in (*GRIDS, *RUNS) and field.content is not None


def _edits_by_address(book: Rulebook) -> Iterator[tuple[str, str]]:
    """An address says already which data are rooms, or clues outside the grid. Its first word on a datum holds."""
    for part in reversed(book.address.parts if book.address else ()):
        yield from zip(part.data, _EDITS_OF_PARTS.get(type(part), ()), strict=False)


def _field(puzzle: Instance, name: str) -> Field | None:
    book, datum = puzzle.rulebook, puzzle.scope.data[name]
    need, value = book.needs.get(name) or Need("any", book.place), datum.value
    edit = need.edit or dict(_edits_by_address(book)).get(name, "")
    field = Field(name, need, edit, value, None, need.empty or need.blank or ("?" if edit in DRAWN else "."))
    if edit in GRIDS or not edit:
        with suppress(PuzzleError):
            if _read_grid(puzzle, field):
                return field
    if edit in RUNS and isinstance(value, str | tuple):
        clues = value.strip().splitlines() if isinstance(value, str) else map(text, value)
        field.content = [[int(run) for run in re.findall("[0-9]{1,9}", clue) if int(run)] for clue in clues]
        field.is_foreign = datum.written is not None
    elif edit in DRAWN and isinstance(value, dict):
        field.content = [[text(cells), text(label)] for cells, label in value.items()]
    elif edit in DRAWN and isinstance(value, tuple | None):
        field.content = [[text(cells)] for cells in value or ()]
    elif edit in (*OUTSIDE, "shapes") and isinstance(value, tuple | None):
        field.content = [field.empty if item is None else text(item) for item in value or ()]
    elif not edit and need.type == "bool":
        field.edit, field.content = "flag", bool(value)
    elif not edit and need.type in ("int", "text", "list"):
        spelled = "" if value is None else value if need.type == "text" else one_line(value)
        if len(spelled) <= _LONGEST_TEXT and spelled.isprintable():
            field.edit, field.content = "text", str(spelled)
    return None if field.content is None or (edit in RUNS and not field.content) else field


def _read_grid(puzzle: Instance, field: Field) -> bool:
    """Fills in the field, if its datum is a grid."""
    name, need, datum = field.name, field.need, puzzle.scope.data[field.name]
    if field.edit == "rooms" and datum.value is None:
        field.board = EditableBoard(name, "a\n", "letters", [["a"]], may_space=may_space(puzzle, name))
        return True
    is_declared = need.type == "rows" and any((field.edit, need.blank, need.empty, need.signs, need.is_square))
    written = (datum.written or datum).value
    is_link = isinstance(written, str) and is_address(written)
    board = None if is_link else editable_board(puzzle, name, written, is_declared)
    if not board and datum.written and not (datum.remarks and datum.remarks.fault):
        board, field.is_foreign = editable_board(puzzle, name, datum.value, is_declared), True
    if not board:
        return False
    if datum is need.default and board.style == "letters":  # it will be a new entry, and a block is the usual form
        board.value = "".join("".join(row) + "\n" for row in board.cells)
    field.edit, field.board, field.empty = field.edit or "cells", board, empty_sign(puzzle, need, board)
    width = max(map(len, board.cells))
    field.content = board.cells = [row + [field.empty] * (width - len(row)) for row in board.cells]
    return True
