"""From a file's text to YAML nodes, refusing runaways as they appear."""

import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NoReturn

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingNode, Mark, Node, ScalarEvent, ScalarNode, SequenceNode
from yaml.composer import ComposerError

from solver.base.errors import PuzzleError
from solver.base.limits import tick, ticking
from solver.language.yaml.source import DEEPEST, SYMBOL_MEND, Source, Unreadable, UnreadableEvent, line_after

if TYPE_CHECKING:
    from solver.language.yaml.brackets import Span

MOST_ALIASED_NODES = 1_000_000
# YAML takes U+0085, U+2028 and U+2029 for line ends, which editors do not, so rows and positions would be wrong.
_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u2028\u2029]"
_PLAIN_ASCII = bytes([9, 10, *range(32, 127)])
_ITEMS_BETWEEN_TICKS = 1024

Item = tuple[str, str, int, int, int]  # a one-line scalar: its text, its quote, its line, and its two columns


class ScalarList(SequenceNode):
    """A list of one-line scalars. A board has millions, so their nodes are made only on demand."""

    def __init__(self, items: list[Item], start: Any, end: Any, flow_style: bool) -> None:
        self.tag, self.items, self.start_mark, self.end_mark, self.flow_style = "", items, start, end, flow_style

    @cached_property
    def value(self) -> list[Node]:
        return [scalar_node(item) for item in ticking(self.items)]


class _UnknownAlias(PuzzleError):
    """An alias with no anchor, which may really be the `*` of an expression."""


def scalar_node(item: Item) -> ScalarNode:
    text, quote, line, start, end = item
    return ScalarNode("", text, Mark("", 0, line, start, None, 0), Mark("", 0, line, end, None, 0), quote)


def _extent(first: Any, last: Any) -> tuple[Any, Any]:
    return first.start_mark, last.end_mark


def compose(source: Source) -> Node | None:
    """The root node, or None for an empty file. Brackets are read as expressions only where YAML refuses them."""
    _refuse_control_characters(source)
    try:
        return _Composer(source, []).document()
    except (yaml.MarkedYAMLError, _UnknownAlias) as error:
        from solver.language.yaml.brackets import unreadable_spans

        if not (spans := unreadable_spans(source.text)):
            _refuse(source, error)
    return _compose_around(source, spans)


def _compose_around(source: Source, spans: list["Span"]) -> Node | None:
    source.first_keys.clear()
    source.text_lines.clear()
    try:
        return _Composer(source, spans).document()
    except (yaml.MarkedYAMLError, _UnknownAlias) as error:
        _refuse(source, error)


def _refuse(source: Source, error: yaml.MarkedYAMLError | PuzzleError) -> NoReturn:
    from solver.language.yaml.syntax_errors import explain

    if isinstance(error, PuzzleError):
        raise PuzzleError(error.message, error.place, error.mend) from None
    raise explain(source, error) from None


def _refuse_control_characters(source: Source) -> None:
    is_plain = source.text.isascii() and not source.text.encode().translate(None, _PLAIN_ASCII)  # the faster test
    if not is_plain and (stray := re.search(_CONTROL, source.text)):
        before = source.text[: stray.start()].split("\n")
        place = source.place_at(len(before) - 1, len(before[-1]))
        mend = "remove it, and save the file as UTF-8"
        raise PuzzleError(f"the control character U+{ord(stray[0]):04X} is not allowed", place, mend)


class _Composer:
    """Makes nodes from libyaml's events. PyYAML's composers have no limits, and its Python one is far slower."""

    def __init__(self, source: Source, spans: list["Span"]) -> None:
        self.source = source
        self.spans = spans
        self.next_event: Callable[[], Any] = yaml.CSafeLoader(source.text).get_event
        if spans:
            from solver.language.yaml.brackets import events

            self.next_event = events(source.text, spans).__next__
        self.depth = self.deepest = self.nodes = self.aliased = 0
        self.anchors: dict[str, Any] = {}  # where each is set
        self.anchored: dict[str, tuple[Node, int, int]] = {}  # with the nodes and depth that it stands for

    def document(self) -> Node | None:
        self.next_event()
        if isinstance(self.next_event(), yaml.StreamEndEvent):
            return None
        root = self.node(self.next_event())
        self.next_event()
        if not isinstance(event := self.next_event(), yaml.StreamEndEvent):
            raise ComposerError("expected a single document", None, "but found another", event.start_mark)
        return root

    def node(self, event: Any, key: Node | None = None) -> Node:
        tick()
        if type(event) is AliasEvent:
            return self.alias(event)
        if event.tag:
            raise self.error(event, f"YAML tags such as {event.tag} are not part of the language", SYMBOL_MEND)
        if self.depth > DEEPEST:
            raise self.error(event, f"this is nested more than {DEEPEST} deep")
        if anchor := event.anchor:
            if first := self.anchors.get(anchor):
                context = f"found duplicate anchor {anchor!r}; first occurrence"
                raise ComposerError(context, first, "second occurrence", event.start_mark)
            self.anchors[anchor] = event.start_mark
        nodes_before, deepest_before = self.nodes, self.deepest
        self.nodes, self.deepest = self.nodes + 1, self.depth
        self.depth += 1
        if isinstance(event, ScalarEvent):
            node: Node = self.scalar(event)
        else:
            node = self.mapping(event) if type(event) is yaml.MappingStartEvent else self.sequence(event)
        self.depth -= 1
        if anchor:
            self.anchored[anchor] = node, self.nodes - nodes_before, self.deepest - self.depth
            if key is not None:
                self.source.first_keys[node] = key
        self.deepest = max(self.deepest, deepest_before)
        return node

    def alias(self, event: Any) -> Node:
        if event.anchor not in self.anchored:
            place = self.source.place(event)
            raise _UnknownAlias(f"no anchor `&{event.anchor}` ends before this alias", place, SYMBOL_MEND)
        node, size, depth = self.anchored[event.anchor]
        self.aliased += size
        if self.aliased > MOST_ALIASED_NODES:
            raise self.error(event, f"aliases expand to more than {MOST_ALIASED_NODES:,} nodes")
        if self.depth + depth > DEEPEST:
            raise self.error(event, f"this is nested more than {DEEPEST} deep")
        self.nodes, self.deepest = self.nodes + size, max(self.deepest, self.depth + depth)
        return node

    def scalar(self, event: Any) -> ScalarNode:
        start, end = event.start_mark, event.end_mark
        if isinstance(event, UnreadableEvent):
            node = Unreadable("", event.value, start, end, "")
            node.refuse = partial(self.compose_without, (end.line, end.column))
            return node
        if event.style and start.line != end.line:
            self.source.text_lines.append(range(start.line + 1, line_after(end)))
        return ScalarNode("", event.value, start, end, event.style)

    def compose_without(self, end: tuple[int, int]) -> None:
        source = Source(self.source.text, self.source.name, self.source.folder)
        _compose_around(source, [each for each in self.spans if each.end_position != end])

    def mapping(self, start: Any) -> MappingNode:
        pairs = []
        while type(event := self.next_event()) is not MappingEndEvent:
            key = self.node(event)
            pairs.append((key, self.node(self.next_event(), key)))
        return MappingNode("", pairs, *_extent(start, event), start.flow_style)

    def sequence(self, start: Any) -> SequenceNode:
        items, event = self.leading_scalars()
        if items and type(event) is yaml.SequenceEndEvent:
            return ScalarList(items, *_extent(start, event), start.flow_style)
        nodes: list[Node] = [scalar_node(item) for item in ticking(items)]
        while type(event) is not yaml.SequenceEndEvent:
            nodes.append(self.node(event))
            event = self.next_event()
        return SequenceNode("", nodes, *_extent(start, event), start.flow_style)

    def leading_scalars(self) -> tuple[list[Item], Any]:
        """The one-line scalars that a list starts with, and the event after them. A large board's time goes here."""
        items: list[Item] = []
        next_event, event = self.next_event, self.next_event()
        if self.depth > DEEPEST:
            return items, event
        while type(event) is ScalarEvent and event.value and not (event.anchor or event.tag):
            start: Any = event.start_mark
            end: Any = event.end_mark
            if (line := start.line) != end.line:
                break
            items.append((event.value, event.style or "", line, start.column, end.column))
            if not len(items) % _ITEMS_BETWEEN_TICKS:
                tick()
            event = next_event()
        if items:
            self.nodes, self.deepest = self.nodes + len(items), max(self.deepest, self.depth)
        return items, event

    def error(self, event: Any, message: str, mend: str | None = None) -> PuzzleError:
        return PuzzleError(message, self.source.place(event), mend)
