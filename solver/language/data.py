"""Data: what `given` and `expect` hold, typed by its spelling and never evaluated."""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from yaml import Mark, Node, ScalarNode, SequenceNode

from solver.base import files
from solver.base.errors import Place, PuzzleError
from solver.base.limits import tick, ticking
from solver.core.memory_accounting import size_checked
from solver.core.numerals import typed
from solver.language.yaml import lookalikes
from solver.language.yaml.composing import Item, ScalarList, compose, scalar_node
from solver.language.yaml.folded_lines import joins_lines
from solver.language.yaml.margins import margin_mend
from solver.language.yaml.source import Source, Unreadable, is_empty, is_null, line_after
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
_WORKING_FOLDER = Path()
_MOST_DOUBTS = 5  # about one piece of data
_USE_A_BLOCK = "write the rows in a `|` block, all lined up with the first"


class Remarks(NamedTuple):
    """What the reader of a format found, beside the rows."""

    implies: Mapping[str, tuple[Value, ...]]  # for other data, the values that fit
    assumes: Mapping[str, "Datum"]  # other data, for use unless the user gives it
    doubts: tuple[PuzzleError, ...]
    fault: PuzzleError | None


@dataclass(frozen=True)
class Datum:
    """A given value. Paths in it start from `folder`; data with no folder cannot name a file."""

    value: Value
    folder: Path | None = None
    place: Place | None = field(default=None, compare=False)
    is_doubted: bool = field(default=False, compare=False)  # its spelling has had a warning
    row_places: Callable[[int], Place] | None = field(default=None, compare=False)
    remarks: Remarks | None = field(default=None, compare=False)  # if a format's reader made it
    written: "Datum | None" = field(default=None, compare=False)  # the original, if a format changed it
    is_implied: bool = field(default=False, compare=False)  # by a puzzle of a file, so the next may replace it

    def row_place(self, name: str, y: int, row: str) -> Place:
        """Where row `y` starts. Data from a program gets a made-up file named after it."""
        return self.row_places(y) if self.row_places else Place(f"<{name}>", y + 1, 1, row)


def _row_place(source: Source, node: Node, y: int) -> Place:
    if isinstance(node, SequenceNode):
        return source.place(node.value[y])
    if not (isinstance(node, ScalarNode) and node.style == "|"):
        return source.place(node)
    rows = node.value.split("\n")
    y += next((skipped for skipped, row in enumerate(rows) if row.strip(" \t")), 0)
    line = source.place_at(node.start_mark.line + 1 + y)
    return line._replace(column=max(len(line.text) - len(rows[y]), 0) + 1)


def read_expected(source: Source, node: Node) -> Value:
    """Reads a value under `expect`. Few spellings get a warning: `Yes` and `010` are common answers."""
    reader = _Reader(source)
    value = reader.read(node)
    for text in ("True", "False", "None", "Null"):
        if text in reader.texts:
            source.doubt(_node(reader.texts[text]), *lookalikes.warning_for(text))
    return value


class _Reader:
    """Reads one piece of data, and notes how its scalars are spelled."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.plain: dict[str, Value] = {}  # what each unquoted spelling means
        self.quoted: set[str] = set()
        self.texts: dict[str, Node | Item] = {}  # where each unquoted text first stands, keys aside
        self.keys: dict[str, Node] = {}

    def read(self, node: Node, key: Node | None = None) -> Value:
        """`key` is the key that the node stands under, if any."""
        tick()
        source = self.source
        key = source.first_keys.get(node, key)
        if isinstance(node, ScalarNode):
            return self.scalar(node, key)
        if isinstance(node, SequenceNode):
            items = self.items(node)
            if fault := _lost_row(source, node, key):
                items = DoubtfulList(items)
                items.fault = fault
            return items
        pairs = source.pairs(node, "this data")
        found = Dict({self.key(name): self.read(value, name) for name, value in pairs})
        if len(found) < len(pairs):
            raise source.error(node, "two keys of this map are equal (true is 1, and false is 0)", "quote one of them")
        return found

    def scalar(self, node: ScalarNode, key: Node | None) -> Value:
        if node.style:
            self.quoted.add(node.value)
            value = node.value
        else:
            value = None if is_empty(node) else self.meaning(node.value, node)
        # A row of digits is a number, unless the lines below it show that it was meant as a board.
        is_text = isinstance(value, str) or _lost_row(self.source, node, key)
        return _text(self.source, node, key) if is_text else value

    def key(self, node: ScalarNode) -> Value:
        if node.style or not isinstance(self.meaning(node.value or "null", node, is_key=True), str):
            return _Reader(self.source).read(node)
        self.keys.setdefault(node.value, node)
        return _text(self.source, node, None)

    def meaning(self, spelling: str, where: Node | Item, is_key: bool = False) -> Value:
        try:
            value = typed(spelling)
        except PuzzleError as error:
            raise error.at(self.source.place(_node(where))) from None
        if not is_key:
            self.plain[spelling] = value
            if isinstance(value, str):
                self.texts.setdefault(spelling, where)
        return value

    def items(self, node: SequenceNode) -> tuple[Value, ...]:
        source = self.source
        if isinstance(node, ScalarList) and not _may_hold_comment(source, node):
            plain = self.plain
            self.quoted.update(item[0] for item in node.items if item[1])
            return tuple(
                [item[0] if item[1] else plain[item[0]] if item[0] in plain else self.new(item) for item in node.items]
            )
        for item in ticking(node.value):
            if is_empty(item) and source.after(item).lstrip().startswith("#"):
                why = "this item is empty, because YAML reads a `#` here as a comment"
                raise source.error(item, why, "quote the row, or write all the rows in a `|` block")
        return tuple(self.read(item, _dash(node, item)) for item in node.value)

    def new(self, item: Item) -> Value:
        tick()
        return self.meaning(item[0], item)

    def doubt_spellings(self) -> bool:
        """Warns of text that looks like something else, and tells whether there is any."""
        values = lookalikes.doubtful(self.texts, self.plain.keys() | self.quoted, bool(self.quoted))
        keys = lookalikes.doubtful(self.keys, self.keys, has_other_text=True)
        found = [_node(self.texts[text]) for text in islice(values, _MOST_DOUBTS)]
        found += [self.keys[text] for text in islice(keys, _MOST_DOUBTS)]
        for node in found:
            self.source.doubt(node, *lookalikes.warning_for(node.value))
        return bool(found)


def _node(where: Node | Item) -> Node:
    return where if isinstance(where, Node) else scalar_node(where)


def _may_hold_comment(source: Source, node: ScalarList) -> bool:
    """Whether a comment may follow an item on its line."""
    written = source.spelling(node) + ("" if node.flow_style else source.after(scalar_node(node.items[-1])))
    return " #" in written or "\t#" in written


def _dash(items: SequenceNode, item: Node) -> Node | None:
    """For a board in a list of boards, its `-` takes the place of a key."""
    if items.flow_style or (isinstance(item, ScalarNode) and item.style != "|"):
        return None
    return Node("", "", Mark("", 0, item.start_mark.line, max(item.start_mark.column - 2, 0), None, 0), None)


def _text(source: Source, node: ScalarNode, key: Node | None) -> str:
    if isinstance(node, Unreadable):
        node.refuse()
    text: str = node.value
    key = source.first_keys.get(node, key)
    if node.style == "|" and "\n" not in text:
        text = text.rstrip(" \t")
    fault = lost = _lost_row(source, node, key)
    if not fault and joins_lines(source, node):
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
    if key is None or node.start_mark.line < key.start_mark.line or not source.comment_lines:
        return None
    comments, end = source.comment_lines, max(_line_after(node), key.start_mark.line + 1)
    while end < len(source.lines) and (not source.lines[end].strip() or _is_comment(source, end)):
        end += 1
    for number in comments[bisect_right(comments, key.start_mark.line) : bisect_left(comments, end)]:
        line = source.lines[number]
        if (indent := len(line) - len(line.lstrip())) > key.start_mark.column:
            why = "YAML reads this line as a comment, so the board above or below it would lose a row"
            mend = margin_mend(source, number) if isinstance(node, ScalarNode) and node.style == "|" else None
            mend = mend or f"{_USE_A_BLOCK}; indent a real comment no more than the key"
            return why, source.place_at(number, indent), mend
    return None


def _is_comment(source: Source, line: int) -> bool:
    comments = source.comment_lines
    return bisect_left(comments, line) < bisect_right(comments, line)


def _line_after(node: Node) -> int:
    while isinstance(node, SequenceNode) and not node.flow_style:
        node = scalar_node(node.items[-1]) if isinstance(node, ScalarList) else node.value[-1]
    return line_after(node.end_mark)


def read_given(source: Source, name: str, wanted: str, key: Node | None, node: Node) -> Datum:
    """Data from a file, as the type that `needs` declares."""
    reader = _Reader(source)
    try:
        if wanted in _SPELLED and isinstance(node, ScalarNode) and not is_null(node):
            value: Value = _text(source, node, key)
        elif wanted == "text" and is_null(node) and not is_empty(node):
            value = node.value
        elif is_empty(node) and (wanted != "any" or re.match(r"\s*#\S", source.after(node))):
            mend = "a value that starts with `#` needs quotes or a `|` block; for no text, write ''"
            raise PuzzleError(f"`{name}` is empty", mend=mend)
        else:
            value = reader.read(node, key)
        datum = _conform(name, wanted, value, source.folder)
        is_doubted = wanted not in _SPELLED and reader.doubt_spellings()
        row_places = partial(_row_place, source, node)
        return replace(datum, place=source.place(node), is_doubted=is_doubted, row_places=row_places)
    except PuzzleError as error:
        raise error.at(source.place(node)) from None


def python_given(name: str, wanted: str, value: Value) -> Datum:
    """Data from a program. Its paths start from the working folder."""
    try:
        value = os.fspath(value) if isinstance(value, os.PathLike) else size_checked(frozen(value))
        return _conform(name, wanted, value, _WORKING_FOLDER)
    except RecursionError:
        raise PuzzleError(f"`{name}` is nested too deeply") from None


def read_tile_set(name: str, path: Path) -> Datum:
    from solver.formats import text_of, tile_set
    from solver.formats.reading import FormatError

    lines = files.lines_of(text_of(files.read_bytes(path)))
    try:
        return replace(python_given(name, "map", tile_set.read(lines)), place=Place(str(path), 1))
    except FormatError as slip:
        raise slip.at(Place(str(path), slip.line + 1, 1, lines[slip.line])) from None


def _conform(name: str, wanted: str, value: Value, folder: Path) -> Datum:
    fits = isinstance(value, TYPES[wanted]) and not (wanted == "int" and isinstance(value, bool))
    if not fits and value is not None:
        mends = {"int": "write plain digits, with no quotes or leading zero", "bool": "write `true` or `false`"}
        raise PuzzleError(f"`{name}` must be {wanted}, but {brief(value)} is {kind(value)}", mend=mends.get(wanted))
    if wanted == "rows" and value is not None and type(value) is not str:
        read_rows(value)
    if wanted == "path" and value is not None:
        value = os.path.abspath(folder / value.replace("\\", "/"))
    return Datum(value, files.anchored(folder))


def read_setting(name: str, wanted: str, written: str, file: str | None = None) -> Datum:
    """Data from the command line: text as it stands, unless it is a list or map, or is typed by its spelling."""
    if wanted == "text" or (wanted not in ("list", "map") and not written.startswith(("[", "{", "'", '"'))):
        datum = _conform(name, wanted, written if wanted in _SPELLED else typed(written), Path())
        if wanted in _SPELLED or not isinstance(datum.value, str) or not lookalikes.mend_for(written):
            return datum
    source = Source(written, file or f"--set {name}", Path())
    node = compose(source)
    if node is None:
        raise PuzzleError(f"`--set {name}` has no value")
    datum = read_given(source, name, wanted, None, node)
    source.give_warnings()
    return datum
