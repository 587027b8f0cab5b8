"""A file as YAML nodes, with a position for everything and a mend for YAML's own errors."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from solver.base.errors import Place, PuzzleError, closest, raise_all, suggest
from solver.base.limits import tick

DEEPEST = 100
MOST_ALIASED_NODES = 1_000_000
EXPRESSION_MEND = "if this is an expression, put it in parentheses or, if it holds `: ` or ` #`, in a `>-` block"
_SYMBOL_MEND = f"put text or a row that starts with this symbol in quotes; {EXPRESSION_MEND}"
# YAML takes U+0085, U+2028 and U+2029 for line ends, which editors do not, so rows and positions would be wrong.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u2028\u2029]")
_ODD_SPACE = r"[^\S \t\n]"
_PLAIN_ASCII = bytes([9, 10, *range(32, 127)])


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
            raise self.refuse(event, f"YAML tags such as {event.tag} are not part of the language", _SYMBOL_MEND)
        size, depth = 1, 0
        if is_alias := isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.extents:
                raise self.refuse(event, f"no anchor `&{event.anchor}` ends before this alias", _SYMBOL_MEND)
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
            if isinstance(index, Node):
                self.source.first_keys[node] = index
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
        self.first_keys: dict[Node, Node] = {}  # the key that each anchored node is written under
        self._unknown_keys: list[PuzzleError] | None = None

    @contextmanager
    def gathering(self, errors: list[PuzzleError]) -> Iterator[None]:
        """Meanwhile an unknown key is added to `errors`, and reading goes on with the key that was probably meant."""
        self._unknown_keys = errors
        try:
            yield
        finally:
            self._unknown_keys = None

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
        """What follows the node on the line where it ends; only the start of it, since a line may be huge."""
        return self.place_at(node.end_mark.line).text[node.end_mark.column : node.end_mark.column + 200]

    def compose(self) -> Node | None:
        is_plain = self.text.isascii() and not self.text.encode().translate(None, _PLAIN_ASCII)  # the faster test
        if not is_plain and (stray := _CONTROL.search(self.text)):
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
            line = error.problem_mark.line if "tab" in problem and error.problem_mark else mark.line
            return PuzzleError("YAML does not allow a tab in indentation", self.place_at(line), "indent with spaces")
        for line in range(max(mark.line - 1, 0), min(mark.line + 1, len(self.lines))):
            if odd := re.match(rf"( *|[^:]*:){_ODD_SPACE}", self.lines[line]):
                return self._odd_space(self.place_at(line, odd.end() - 1))
        if place.text.startswith("```"):
            return PuzzleError("this is a Markdown fence, not part of the puzzle", place, "remove the ``` lines")
        mend = EXPRESSION_MEND
        if block := self._block_indented_too_far(mark.line):
            mend = (
                f"the first row of the `|` block on line {block} sets its margin; to start it with spaces, write `|2`"
            )
        elif "simple key" in context:
            mend = "write `key: value`, with a space after the colon, and check the indentation"
        elif "escape" in problem or "hexdecimal" in problem:
            mend = "in double quotes a `\\` starts an escape; use single quotes, or `/` in a path"
        elif "quoted scalar" in context:
            mend = f"close the quote; {mend}"
        elif re.match(r"\s*(title|about): ", place.text):
            mend = "put text that holds `: `, or starts with a symbol, in quotes"
        elif (written := _lone_expression(place.text)) and " #" not in written and ": " not in written:
            mend = f"put the expression in parentheses, `({written})`, or in a `>-` block"
        elif written and not re.match(r"\{\w+: .*, \w+: ", written):
            mend = "if this is an expression, put it in a `>-` block, since it holds `: ` or ` #`"
        elif re.search("any token|alias|anchor|block scalar|tag|directive", context + problem):
            mend = _SYMBOL_MEND
        elif mark.column == len(indent) or ("mapping values" in problem and ": " not in place.text[: mark.column]):
            mend = "check that this line lines up with the others at its level, and that each key above has `: `"
        elif "flow mapping" in context:
            mend = f"close every bracket, and write a map that holds brackets as a block, one key a line; {mend}"
        elif "flow" in context:
            mend = f"close every bracket; {mend}"
        return PuzzleError(f"YAML cannot read this: {problem} {context}".strip(), place, mend)

    def _block_indented_too_far(self, line: int) -> int | None:
        """The line, from 1, of a `|` whose first row is indented further than this row of it."""

        def margin(number: int) -> int:
            return len(self.lines[number]) - len(self.lines[number].lstrip())

        if line >= len(self.lines):
            return None
        above = next((n for n in reversed(range(line)) if self.lines[n].strip() and margin(n) < margin(line)), None)
        return above + 1 if above is not None and re.search(r"\|[-+]?\s*$", self.lines[above][-80:]) else None

    def _odd_space(self, place: Place) -> PuzzleError:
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
        if isinstance(node, ScalarNode) and re.search(f":{_ODD_SPACE}", node.value):
            raise self._odd_space(self.place(node))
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
            if not key.style and re.match(rf"{_ODD_SPACE}+\S", key.value):
                raise self._odd_space(self.place(key))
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


def _lone_expression(line: str) -> str | None:
    """What follows the key on this line, if Python can read it and it starts with a bracket or a quote."""
    if len(line) > 200 or not (found := re.fullmatch(r"[^:]*: +([\[{'\"].*?) *", line)):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(f"({found[1]})")
    except (SyntaxError, MemoryError):
        return None
    return found[1]


def is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value == ""


def is_null(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in ("", "null")
