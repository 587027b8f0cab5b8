"""Data: what `given` and `expect` hold, typed by its spelling and never evaluated."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from yaml import Mark, Node, ScalarNode, SequenceNode

from solver.base.errors import Place, PuzzleError
from solver.base.limits import tick
from solver.core.numerals import typed
from solver.core.sizes import admitted
from solver.language.source import Source, is_empty, is_null
from solver.values.base import Dict, Value, brief, frozen, kind
from solver.values.rows import DoubtfulList, DoubtfulText, read_rows

TYPES: dict[str, tuple[type, ...]] = {
    "int": (int,),
    "bool": (bool,),
    "text": (str,),
    "rows": (str, tuple),
    "path": (str,),
    "list": (tuple,),
    "map": (dict,),
    "any": (object,),
}
_SPELLED = ("text", "rows", "path")
_USE_A_BLOCK = "write the rows in a `|` block, all lined up with the first"


@dataclass(frozen=True)
class Datum:
    """A given value. Paths in it start from `folder`; data with no folder cannot name a file."""

    value: Value
    folder: Path | None = None
    place: Place | None = field(default=None, compare=False)


def read_data(source: Source, node: Node, key: Node | None = None) -> Value:
    """`key` is the key that the node stands under, if any."""
    tick()
    key = source.first_keys.get(node, key)
    if isinstance(node, ScalarNode):
        try:
            value = None if is_empty(node) else node.value if node.style else typed(node.value)
        except PuzzleError as error:
            raise error.at(source.place(node)) from None
        # A row of digits is a number, unless the lines below it show that it was meant as a board.
        return _text(source, node, key) if isinstance(value, str) or _lost_row(source, node, key) else value
    if isinstance(node, SequenceNode):
        for item in node.value:
            if is_empty(item) and source.after(item).lstrip().startswith("#"):
                why = "this item is empty, because YAML reads a `#` here as a comment"
                raise source.error(item, why, "quote the row, or write all the rows in a `|` block")
        items = tuple(read_data(source, item, _dash(node, item)) for item in node.value)
        if fault := _lost_row(source, node, key):
            items = DoubtfulList(items)
            items.fault = fault
        return items
    pairs = source.pairs(node, "this data")
    found = Dict({read_data(source, name): read_data(source, value, name) for name, value in pairs})
    if len(found) < len(pairs):
        raise source.error(node, "two keys of this map are equal (true is 1, and false is 0)", "quote one of them")
    return found


def _dash(items: SequenceNode, item: Node) -> Node | None:
    """For a board in a list of boards, its `-` takes the place of a key."""
    if items.flow_style or (isinstance(item, ScalarNode) and item.style != "|"):
        return None
    return Node("", "", Mark("", 0, item.start_mark.line, max(item.start_mark.column - 2, 0), None, 0), None)


def _text(source: Source, node: ScalarNode, key: Node | None) -> str:
    text: str = node.value
    key = source.first_keys.get(node, key)
    if node.style == "|" and "\n" not in text:
        text = text.rstrip(" \t")
    fault = lost = _lost_row(source, node, key)
    if not fault and node.style != "|" and node.start_mark.line != node.end_mark.line:
        how = "a `>` block folds its lines" if node.style == ">" else "YAML joins these lines"
        fault = (f"{how} into one row, so it cannot be a board", source.place(node), _USE_A_BLOCK)
    if not fault and not node.style and re.match(r",?\s+#(\S|\W*$)", source.after(node)):
        fault = ("YAML reads the rest of this row as a comment", source.place(node), "put the row in quotes")
    if not fault:
        return text
    doubtful = DoubtfulText(text)
    doubtful.fault, doubtful.lost_lines = fault, lost is not None
    return doubtful


def _lost_row(source: Source, node: Node, key: Node | None) -> tuple[str, Place, str] | None:
    """The first `#` line that is indented under the key and is no part of the value."""
    if key is None or node.start_mark.line < key.start_mark.line:
        return None
    items = node.value if isinstance(node, SequenceNode) else [node]
    scalars = [item for item in items if isinstance(item, ScalarNode)]
    inside = {n for item in scalars if item.style for n in range(item.start_mark.line + 1, _line_after(item))}
    end = _line_after(node)
    for number in range(key.start_mark.line + 1, len(source.lines)):
        line = source.lines[number]
        if number in inside or not (content := line.lstrip()):
            continue
        indent = len(line) - len(content)
        if content.startswith("#") and indent > key.start_mark.column:
            why = "YAML reads this line as a comment, so the board above or below it would lose a row"
            return why, source.place_at(number, indent), f"{_USE_A_BLOCK}; indent a real comment no more than the key"
        if not content.startswith("#") and number >= end:
            break
    return None


def _line_after(node: Node) -> int:
    while isinstance(node, SequenceNode) and node.value and not node.flow_style:
        node = node.value[-1]
    return int(node.end_mark.line + (node.end_mark.column > 0))


def read_given(source: Source, name: str, wanted: str, key: Node | None, node: Node) -> Datum:
    """Data from a file, as the type that `needs` declares."""
    try:
        if wanted in _SPELLED and isinstance(node, ScalarNode) and not is_null(node):
            value: Value = _text(source, node, key)
        elif wanted == "text" and is_null(node) and not is_empty(node):
            value = node.value
        elif is_empty(node) and (wanted != "any" or re.match(r"\s*#\S", source.after(node))):
            mend = "a value that starts with `#` needs quotes or a `|` block; for no text, write ''"
            raise PuzzleError(f"`{name}` is empty", mend=mend)
        else:
            value = read_data(source, node, key)
        return replace(_conform(name, wanted, value, source.folder), place=source.place(node))
    except PuzzleError as error:
        raise error.at(source.place(node)) from None


def python_given(name: str, wanted: str, value: Value) -> Datum:
    """Data from a program. Its paths start from the working folder."""
    try:
        value = os.fspath(value) if isinstance(value, os.PathLike) else admitted(frozen(value))
        return _conform(name, wanted, value, Path())
    except RecursionError:
        raise PuzzleError(f"`{name}` is nested too deeply") from None


def _conform(name: str, wanted: str, value: Value, folder: Path) -> Datum:
    fits = isinstance(value, TYPES[wanted]) and not (wanted == "int" and isinstance(value, bool))
    if not fits and value is not None:
        mends = {"int": "write plain digits, with no quotes or leading zero", "bool": "write `true` or `false`"}
        raise PuzzleError(f"`{name}` must be {wanted}, but {brief(value)} is {kind(value)}", mend=mends.get(wanted))
    if wanted == "rows" and value is not None:
        read_rows(value)
    if wanted == "path" and value is not None:
        value = os.path.abspath(folder / value.replace("\\", "/"))
    return Datum(value, folder)


def read_setting(name: str, wanted: str, written: str) -> Datum:
    """Data from the command line: text as it stands, unless it is a list or map, or is typed by its spelling."""
    if wanted == "text" or (wanted not in ("list", "map") and not written.startswith(("[", "{", "'", '"'))):
        return _conform(name, wanted, written if wanted in _SPELLED else typed(written), Path())
    source = Source(written, f"--set {name}", Path())
    node = source.compose()
    if node is None:
        raise PuzzleError(f"`--set {name}` has no value")
    return read_given(source, name, wanted, None, node)
