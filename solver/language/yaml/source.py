"""A file as YAML nodes, with a position for everything, and the warnings that reading it gave."""

import re
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarEvent, ScalarNode, SequenceNode

from solver.base.errors import Place, PuzzleError, PuzzleWarning, closest, describe, raise_all, suggest
from solver.base.files import anchored
from solver.base.limits import tick

DEEPEST = 100
EXPRESSION_MEND = "if this is an expression, put it in parentheses or, if it holds `: ` or ` #`, in a `>-` block"
SYMBOL_MEND = f"put text or a row that starts with this symbol in quotes; {EXPRESSION_MEND}"
KEEP_ORDER = "if `yaml.safe_dump` wrote this file, pass it `sort_keys=False`"
BRACKET_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}  # how each changes the depth of nesting
ODD_SPACE = r"[^\S \t\n]"


class Entry(NamedTuple):
    key: ScalarNode
    value: Node


class Unreadable(ScalarNode):
    """Brackets that only an expression can hold. `refuse` raises YAML's error, for where something else is wanted."""

    refuse: Callable[[], object]


class UnreadableEvent(ScalarEvent):
    """The parser's event from which an `Unreadable` node is made."""


class Source:
    """One file's text, with plain line ends. `folder` is where the paths that it names start from."""

    def __init__(self, text: str, name: str, folder: Path) -> None:
        self.text = text
        self.name = name
        self.folder = anchored(folder)
        self.first_keys: dict[Node, Node] = {}  # the key that each anchored node is written under
        self.text_lines: list[range] = []  # the lines, after its first, of each quoted or block text
        self.doubts: dict[str, None] = {}  # warnings, held back until the file has loaded
        self._unknown_keys: list[PuzzleError] | None = None

    @contextmanager
    def gathering(self, errors: list[PuzzleError]) -> Iterator[None]:
        """Within the block, an unknown key is added to `errors`, and is read as the key that was probably meant."""
        self._unknown_keys = errors
        try:
            yield
        finally:
            self._unknown_keys = None

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def comment_lines(self) -> list[int]:
        """The lines that hold only a comment, in order."""
        if "#" not in self.text:
            return []
        found = {n for n, line in enumerate(self.lines) if "#" in line and line.lstrip().startswith("#")}
        return sorted(found.difference(*self.text_lines))

    @cached_property
    def is_sorted_dump(self) -> bool:
        """Whether the text is just what `yaml.safe_dump` writes by default, which sorts the keys of every map."""
        sections = re.findall(r"^\w+(?=:)", self.text, re.MULTILINE)
        try:
            return sections == sorted(sections) and yaml.safe_dump(yaml.safe_load(self.text)) == self.text
        except (yaml.YAMLError, ValueError, TypeError):
            return False

    def place_at(self, line: int, column: int = 0) -> Place:
        """Takes YAML's positions, which count from 0."""
        return Place(self.name, line + 1, column + 1, self.lines[line] if line < len(self.lines) else "")

    def place(self, node: Node) -> Place:
        return self.place_at(node.start_mark.line, node.start_mark.column)

    def error(self, node: Node, message: str, mend: str | None = None) -> PuzzleError:
        return PuzzleError(message, self.place(node), mend)

    def doubt(self, node: Node, message: str, mend: str) -> None:
        """Keeps a warning, to be given once the file has loaded."""
        self.doubts[describe(f"warning: {message}", self.place(node), mend)] = None

    def give_warnings(self) -> None:
        doubts, self.doubts = self.doubts, {}
        for doubt in doubts:
            warnings.warn(PuzzleWarning(doubt), stacklevel=1)

    def spelling(self, node: Node) -> str:
        """The node exactly as written."""
        start, end = node.start_mark, node.end_mark
        if start.line == end.line < len(self.lines):  # the line may be huge, so it is sliced only once
            return self.lines[start.line][start.column : end.column]
        lines = self.lines[start.line : end.line + 1]
        if end.line >= len(self.lines):
            lines.append("")
        lines[-1] = lines[-1][: end.column]
        lines[0] = lines[0][start.column :]
        return "\n".join(lines)

    def after(self, node: Node) -> str:
        """What follows the node on the line where it ends; only the start of it, since a line may be huge."""
        return self.place_at(node.end_mark.line).text[node.end_mark.column : node.end_mark.column + 200]

    def odd_space(self, place: Place) -> PuzzleError:
        mend = "replace it with ordinary spaces; text copied from a web page often has these"
        return PuzzleError("YAML does not take this no-break or wide space for a space", place, mend)

    def entries(self, node: Node, what: str, keys: Collection[str] | None = None) -> dict[str, Entry]:
        """A map's entries by name. With `keys`, any other key is an error."""
        found: dict[str, Entry] = {}
        errors = [] if self._unknown_keys is None else self._unknown_keys
        for entry in self.pairs(node, what):
            name = entry.key.value
            if keys is None or name in keys:
                found[name] = entry
                continue
            if all(error.place != self.place(entry.key) for error in errors):
                errors.append(self.error(entry.key, f"unknown key `{name}` in {what}", suggest(name, keys, "keys")))
            if meant := closest(name, keys):
                found.setdefault(meant, entry)
        if self._unknown_keys is None:
            raise_all(errors)
        return found

    def pairs(self, node: Node, what: str) -> list[Entry]:
        """A map's entries with `<<` merges applied. An empty node is an empty map."""
        if is_null(node):
            return []
        if isinstance(node, Unreadable):
            node.refuse()
        if isinstance(node, ScalarNode) and re.search(f":{ODD_SPACE}", node.value):
            raise self.odd_space(self.place(node))
        if isinstance(node, SequenceNode):
            raise self.error(node, f"{what} must be a map, not a list", "write `name: value` lines, with no `-`")
        if not isinstance(node, MappingNode):
            raise self.error(node, f"{what} must be a map", "write `name: value` lines, with a space after each colon")
        own: dict[str, Entry] = {}
        merged: dict[str, Entry] = {}
        for key, value in node.value:
            tick()
            if not isinstance(key, ScalarNode):
                raise self.error(key, f"a key in {what} must be plain text", EXPRESSION_MEND)
            if not key.style and re.match(rf"{ODD_SPACE}+\S", key.value):
                raise self.odd_space(self.place(key))
            if node.flow_style and is_empty(value) and not self.after(key).lstrip().startswith(":"):
                mend = "write the map as a block, one key a line, with a space after each colon"
                raise self.error(key, f"`{key.value}` has no value: a comma inside a one-line map splits it", mend)
            if key.value in own:
                first = own[key.value].key.start_mark.line + 1
                raise self.error(key, f"duplicate key `{key.value}`: it is already on line {first}", "keep one")
            own[key.value] = Entry(key, value)
            if key.value == "<<" and not key.style:
                for other in value.value if isinstance(value, SequenceNode) else [value]:
                    for entry in self.pairs(other, "what `<<` merges"):
                        merged.setdefault(entry.key.value, entry)
        return [entry for name, entry in (merged | own).items() if name != "<<" or entry.key.style]

    def word(self, node: Node, what: str, choices: Collection[str] | None = None) -> str:
        """A single piece of text, as spelled."""
        if not isinstance(node, ScalarNode):
            raise self.error(node, f"{what} must be text", "put it in quotes")
        if choices is not None and node.value not in choices:
            raise self.error(node, f"`{node.value}` is not {what}", suggest(node.value, choices, "choices"))
        return str(node.value)


def is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value == ""


def is_null(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in ("", "null")


def line_after(end: Any) -> int:
    """The first line that holds nothing of a node, given its end mark."""
    return int(end.line + 1 if end.column > 0 else end.line)
