"""A YAML file as it is written. Composed nodes will not do for editing: they forget where each alias stands."""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from solver.language.yaml.brackets import events, unreadable_spans

_ANCHOR = re.compile(r"&\S+(?:\s+|(?<=\s)#.*)*")


@dataclass(eq=False)
class YamlPart:
    """`start` and `end` are offsets in the text, and leave out an anchor before it and blanks after it."""

    kind: str  # scalar, alias, list or map
    start: int
    end: int
    anchor: str | None = None  # that it sets, or for an alias that it names
    text: str = ""
    style: str = ""  # a scalar's quote or block sign
    is_flow: bool = False
    parts: list["YamlPart"] = field(default_factory=list)  # in a map, keys and values by turns
    outer_start: int = 0  # with its anchor

    @property
    def pairs(self) -> list[tuple["YamlPart", "YamlPart"]]:
        return list(zip(self.parts[::2], self.parts[1::2], strict=True))

    def entry(self, name: str) -> tuple["YamlPart", "YamlPart"] | None:
        """A map's key of this name, with its value."""
        return next((pair for pair in self.pairs if pair[0].text == name), None) if self.kind == "map" else None

    def everything(self) -> list["YamlPart"]:
        """This part and all that are inside it."""
        return [self, *(piece for part in self.parts for piece in part.everything())]


def outline(text: str) -> YamlPart:
    """The root of a text that has plain line ends, and is known to load."""
    line_starts = [0, *(end.end() for end in re.finditer("\n", text)), len(text)]

    def offset(mark: Any) -> int:
        return int(min(line_starts[mark.line] + mark.column, len(text)))

    def piece_of(event: Any, kind: str) -> YamlPart:
        start, end = offset(event.start_mark), offset(event.end_mark)
        piece = YamlPart(kind, start, end, event.anchor, outer_start=start)
        if kind != "alias" and event.anchor and (anchor := _ANCHOR.match(text, start)):
            piece.start = min(anchor.end(), end)
        return piece

    open_pieces = [YamlPart("list", 0, 0)]
    for event in events(text, unreadable_spans(text)):
        if isinstance(event, yaml.CollectionStartEvent):
            piece = piece_of(event, "map" if isinstance(event, yaml.MappingStartEvent) else "list")
            piece.is_flow = bool(event.flow_style)
            open_pieces[-1].parts.append(piece)
            open_pieces.append(piece)
        elif isinstance(event, yaml.CollectionEndEvent):
            piece = open_pieces.pop()
            is_closed = piece.is_flow and offset(event.end_mark) > offset(event.start_mark)
            piece.end = offset(event.end_mark) if is_closed else piece.parts[-1].end
        elif isinstance(event, yaml.AliasEvent):
            open_pieces[-1].parts.append(piece_of(event, "alias"))
        elif isinstance(event, yaml.ScalarEvent):
            piece = piece_of(event, "scalar")
            piece.text, piece.style = event.value, event.style or ""
            piece.end = piece.start + len(text[piece.start : piece.end].rstrip(" \t\n"))
            open_pieces[-1].parts.append(piece)
    return open_pieces[0].parts[0]
