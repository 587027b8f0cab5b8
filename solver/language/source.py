"""A file as YAML nodes, with a position for everything and a mend for YAML's own errors."""

import re
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from solver.errors import Place, PuzzleError, suggest
from solver.limits import tick

DEEPEST = 100
MOST_ALIASED_NODES = 1_000_000
EXPRESSION_MEND = "if this is an expression, put it in parentheses or, if it holds `: ` or ` #`, in a `>-` block"


class Entry(NamedTuple):
    key: ScalarNode
    value: Node


class _Composer(yaml.composer.Composer):
    """PyYAML's composer over its C parser's events, refusing runaways as they appear."""

    def __init__(self, source: "Source") -> None:
        super().__init__()
        self.source = source
        parser: Any = yaml.CSafeLoader(source.text)
        self.check_event, self.peek_event, self.get_event = parser.check_event, parser.peek_event, parser.get_event
        self.depth = self.deepest = self.nodes = self.aliased = 0
        self.extents: dict[str, tuple[int, int]] = {}  # the nodes and depth that each anchor stands for

    def descend_resolver(self, *_: object) -> None:
        """The language types data itself, so YAML's resolver has nothing to do."""

    resolve = ascend_resolver = descend_resolver

    def compose_node(self, parent: Any, index: Any) -> Any:
        tick()
        event = self.peek_event()
        if getattr(event, "tag", None):
            raise self.refuse(event, f"YAML tags such as {event.tag} are not part of the language", "quote the text")
        size, depth = 1, 0
        if is_alias := isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.extents:
                raise self.refuse(event, f"no anchor `&{event.anchor}` ends before this alias", "quote a leading `*`")
            size, depth = self.extents[event.anchor]
            self.aliased += size
        if self.aliased > MOST_ALIASED_NODES:
            raise self.refuse(event, f"aliases expand to more than {MOST_ALIASED_NODES:,} nodes")
        if self.depth + depth > DEEPEST:
            raise self.refuse(event, f"this is nested more than {DEEPEST} deep")
        nodes_before, deepest_before = self.nodes, self.deepest
        self.nodes, self.deepest = self.nodes + size, self.depth + depth
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        if event.anchor and not is_alias:
            self.extents[event.anchor] = (self.nodes - nodes_before, self.deepest - self.depth)
        self.deepest = max(self.deepest, deepest_before)
        return node

    def refuse(self, event: Any, message: str, mend: str | None = None) -> PuzzleError:
        return PuzzleError(message, self.source.place_at(event.start_mark.line, event.start_mark.column), mend)


class Source:
    """One file's text, with plain line ends. `folder` is where the paths that it names start from."""

    def __init__(self, text: str, name: str, folder: Path) -> None:
        self.text = text
        self.name = name
        self.folder = folder

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def place_at(self, line: int, column: int = 0) -> Place:
        """Takes YAML's positions, which count from 0."""
        return Place(self.name, line + 1, column + 1, self.lines[line] if line < len(self.lines) else "")

    def place(self, node: Node) -> Place:
        return self.place_at(node.start_mark.line, node.start_mark.column)

    def error(self, node: Node, message: str, mend: str | None = None) -> PuzzleError:
        return PuzzleError(message, self.place(node), mend)

    def spelling(self, node: Node) -> str:
        """The node exactly as written."""
        start, end = node.start_mark, node.end_mark
        lines = self.lines[start.line : end.line + 1] + [""] * (end.line >= len(self.lines))
        lines[-1] = lines[-1][: end.column]
        lines[0] = lines[0][start.column :]
        return "\n".join(lines)

    def after(self, node: Node) -> str:
        """The rest of the line on which the node ends."""
        return self.place_at(node.end_mark.line).text[node.end_mark.column :]

    def compose(self) -> Node | None:
        # YAML takes the last three for line ends, which editors do not, so rows and positions would be wrong.
        if stray := re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u2028\u2029]", self.text):
            before = self.text[: stray.start()].split("\n")
            place = self.place_at(len(before) - 1, len(before[-1]))
            mend = "remove it, and save the file as UTF-8"
            raise PuzzleError(f"the control character U+{ord(stray[0]):04X} is not allowed", place, mend)
        try:
            return _Composer(self).get_single_node()
        except yaml.MarkedYAMLError as error:
            raise self._explain(error) from None

    def _explain(self, error: yaml.MarkedYAMLError) -> PuzzleError:
        problem, context = error.problem or "", error.context or ""
        unclosed = "end of stream" in problem or "simple key" in context or "flow" in context
        mark: Any = (unclosed and error.context_mark) or error.problem_mark
        place = self.place_at(mark.line, mark.column)
        indent = place.text[: len(place.text) - len(place.text.lstrip())]
        if "single document" in context:
            return PuzzleError("a second YAML document starts here; a file holds only one", place, "remove the `---`")
        if "\t" in indent or "tab" in problem:
            return PuzzleError("YAML does not allow a tab in indentation", place, "indent with spaces")
        mend = EXPRESSION_MEND
        if "simple key" in context:
            mend = "write `key: value`, with a space after the colon, and check the indentation"
        elif mark.column == len(indent):
            mend = "check that this line lines up with the others at its level"
        elif "flow" in context:
            mend = f"close every bracket, and write a map that holds brackets on several lines; {mend}"
        return PuzzleError(f"YAML cannot read this: {problem} {context}".strip(), place, mend)

    def entries(self, node: Node, what: str, keys: Collection[str] | None = None) -> dict[str, Entry]:
        """A map's entries by name. With `keys`, any other key is an error."""
        found: dict[str, Entry] = {}
        for entry in self.pairs(node, what):
            name = entry.key.value
            if keys is not None and name not in keys:
                raise self.error(entry.key, f"unknown key `{name}` in {what}", suggest(name, keys, "keys"))
            found[name] = entry
        return found

    def pairs(self, node: Node, what: str) -> list[Entry]:
        """A map's entries with `<<` merges applied. An empty node is an empty map."""
        if is_null(node):
            return []
        if not isinstance(node, MappingNode):
            raise self.error(node, f"{what} must be a map", "write `name: value` lines, with a space after each colon")
        own: dict[str, Entry] = {}
        merged: dict[str, Entry] = {}
        for key, value in node.value:
            if not isinstance(key, ScalarNode):
                raise self.error(key, f"a key in {what} must be plain text", EXPRESSION_MEND)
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
