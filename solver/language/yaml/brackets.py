"""Expressions in brackets that YAML cannot read, such as `[0, size[2]]` or the value in `{value: size[2]}`.

Each is blanked to an empty list of the same extent, so that every position in the file stays true, and is handed on
as a plain scalar. Only what YAML refuses is blanked, so no file that YAML reads can change its meaning.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

import yaml

from solver.base.limits import tick, ticking
from solver.language.yaml.source import BRACKET_DEPTH, DEEPEST, UnreadableEvent

# A line whose value starts with a bracket: the margin, any dashes, a key, an anchor.
_OPENING = re.compile(r"^( *)(?:- +)*+(?:[^\s\[{#](?:(?!:[ \t]).)*+:[ \t]+)?(?:&\S+ +)?(?=[\[{])", re.MULTILINE)
_TEXT = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_ONLY_QUOTES = re.compile(rf"(?:(?:{_TEXT})\s*+)++")
_COMMENT = r"(?<=\s)#.*"
_BRACKET = re.compile(rf"{_TEXT}|{_COMMENT}|[\[\]{{}}()]|\n(?P<margin> *+)(?![\]}})#\n])")
_TOKEN = re.compile(rf"(?P<comment>{_COMMENT})|{_TEXT}|(?P<colon>:(?=\s))|\w+|\S")
_EVENT_DEPTH = {
    yaml.SequenceStartEvent: 1,
    yaml.MappingStartEvent: 1,
    yaml.SequenceEndEvent: -1,
    yaml.MappingEndEvent: -1,
}
_LINE_END = re.compile(r"[ \t]*$|[ \t]+#", re.MULTILINE)


class Span(NamedTuple):
    start: int
    end: int
    end_position: tuple[int, int]  # line and column, as in YAML's marks


def unreadable_spans(text: str) -> list[Span]:
    """The brackets that YAML cannot read, in order. Candidates inside a block or quoted text are weeded out."""
    spans = list(_Finder(text).spans())
    while spans:
        values, reached = set[tuple[int, int]](), (0, 0)
        with suppress(yaml.MarkedYAMLError):
            for event in _shallow(events(text, spans)):
                reached = event.end_mark.line, event.end_mark.column
                if isinstance(event, UnreadableEvent):
                    values.add(reached)
        kept = [span for span in spans if span.end_position in values or span.end_position > reached]
        if kept == spans:
            break
        spans = kept
    return spans


def events(text: str, spans: list[Span]) -> Iterator[Any]:
    """YAML's events, with each span as one `UnreadableEvent`."""
    parts, at = [], 0
    for span in spans:
        parts += [text[at : span.start], "[", re.sub(".", " ", text[span.start + 1 : span.end - 1]), "]"]
        at = span.end
    parser: Any = yaml.CSafeLoader("".join(parts) + text[at:])
    ending = {span.end_position: span for span in spans}
    while event := parser.get_event():
        if type(event) is yaml.SequenceStartEvent and parser.check_event(yaml.SequenceEndEvent):
            end = parser.peek_event().end_mark
            if found := ending.get((end.line, end.column)):
                parser.get_event()
                written = text[found.start : found.end]
                event = UnreadableEvent(event.anchor, event.tag, (True, False), written, event.start_mark, end, "")
        yield event


def _shallow(stream: Iterator[Any]) -> Iterator[Any]:
    """The events, up to a depth that the composer refuses anyway: YAML takes quadratic time over deep nesting."""
    depth = 0
    for event in ticking(stream):
        depth += _EVENT_DEPTH.get(type(event), 0)
        if depth > DEEPEST + 1:
            return
        yield event


class _Finder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.anchors = set(re.findall(r"&([\w-]+)", text))

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer("\n", self.text))]

    def spans(self) -> Iterator[Span]:
        at = 0
        while opening := _OPENING.search(self.text, at):
            start = opening.end()
            end = self.closing(start, len(opening[1]))
            if end and _LINE_END.match(self.text, end):
                yield from self.within(start, end)
            at = end or start + 1

    def closing(self, start: int, margin: int = -1) -> int | None:
        """The end of the bracket that opens here, if it comes before a line that is back at the margin."""
        depth = 0
        for token in ticking(_BRACKET.finditer(self.text, start)):
            depth += BRACKET_DEPTH.get(token[0], 0)
            if depth == 0:
                return token.end() if self.text[start] + token[0] in ("[]", "{}") else None
            if depth > DEEPEST or (token["margin"] is not None and len(token["margin"]) <= margin):
                break
        return None

    def within(self, start: int, end: int) -> Iterator[Span]:
        """The unreadable spans in this value. A map's keys and values are taken singly: it may be a move or a query."""
        if _ONLY_QUOTES.fullmatch(self.text, start, end):  # YAML's quotes; as Python's, they would make a text
            return
        if end - start < 2 or self.is_readable(self.text[start:end]):
            return
        if self.text[start] == "{" and self.closing(start) == end:
            for part in self.keys_and_values(start + 1, end - 1):
                yield from self.within(*part)
        else:
            line = bisect_right(self.line_starts, end) - 1
            yield Span(start, end, (line, end - self.line_starts[line]))

    def keys_and_values(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        depth, in_value, first, last = 0, False, 0, 0
        for token in _TOKEN.finditer(self.text, start, end):
            tick()
            if depth == 0 and (token[0] == "," or (token["colon"] and not in_value)):
                yield first, last
                in_value, first, last = token[0] != ",", 0, 0
            elif depth == 0 and token["colon"]:  # a comma is missing, which YAML should report
                return
            elif not token["comment"]:
                depth += BRACKET_DEPTH.get(token[0], 0)
                first, last = first or token.start(), token.end()
        yield first, last

    def is_readable(self, written: str) -> bool:
        """Whether YAML takes it as one value inside brackets."""
        try:
            stream = _shallow(yaml.parse(f"{{_: {written}\n}}", yaml.CSafeLoader))
            depth = parts = 0
            for event in stream:
                if isinstance(event, yaml.AliasEvent) and event.anchor not in self.anchors:
                    return False
                if depth == 1 and isinstance(event, yaml.NodeEvent):
                    parts += 1
                depth += _EVENT_DEPTH.get(type(event), 0)
        except yaml.MarkedYAMLError:
            return False
        return parts == 2
