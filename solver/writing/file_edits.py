"""Applying edits to a file's bytes, and checking that they changed nothing else."""

import codecs
import json
import re
from collections.abc import Iterable
from typing import NamedTuple

import yaml

from solver.language.documents import Document
from solver.language.yaml.source import Entry
from solver.values.base import Value

_LINE_END = re.compile(r"\r\n|\r|\n")
_ENCODINGS_WITH_BOM = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")


class Edit(NamedTuple):
    """The offsets count in the text as it is read: with no BOM, and with plain line ends."""

    start: int
    end: int
    text: str


def edited(content: bytes, edits: Iterable[Edit]) -> bytes:
    """The file after the edits, in its own encoding. A new line ends as the nearest old one does."""
    marked = next((each for each in _ENCODINGS_WITH_BOM if content.startswith(codecs.encode("\ufeff", each))), None)
    encoding, bom = (marked, "\ufeff") if marked else (json.detect_encoding(content), "")
    units = re.findall(r"\r\n|.", content.decode(encoding).removeprefix(bom), re.DOTALL)
    in_order = sorted(edits, key=lambda edit: (edit.start, edit.end))  # insertions at one place keep their order
    for start, end, text in reversed(in_order):
        nearest = (units[at] for at in (*range(start, min(start + 500, len(units))), *range(start - 1, -1, -1)))
        line_end = next(filter(_LINE_END.fullmatch, nearest), "\n") if "\n" in text else "\n"
        units[start:end] = [text.replace("\n", line_end)]
    return (bom + "".join(units)).encode(encoding)


def differ_only_in(one: Document, other: Document, section: str, name: str | None = None) -> bool:
    """Whether two files say the same apart from one section, or apart from the entry `name` of that section."""

    def rest_of(document: Document) -> dict[Value, Value]:
        entries: dict[Value, Entry] = dict(document.sections)
        if (changed := entries.pop(section, None)) and name is not None:
            own = document.source.entries(changed.value, f"`{section}`")
            entries |= {(section, key): entry for key, entry in own.items() if key != name}
        return {key: _content(entry.value) for key, entry in entries.items()}

    return rest_of(one) == rest_of(other)


def _content(node: yaml.Node | tuple[yaml.Node, yaml.Node]) -> Value:
    if isinstance(node, yaml.ScalarNode):
        return node.value.removesuffix("\n"), node.style  # a block that ended the file gains a line end
    return [_content(part) for part in (node if isinstance(node, tuple) else node.value)]
