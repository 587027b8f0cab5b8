"""Whether YAML has joined lines of a text that its author meant to stay apart."""

import re
from itertools import pairwise

from yaml import ScalarNode

from solver.language.yaml.source import Source

_LIBRARY_WIDTH = 80  # PyYAML, libyaml and ruamel.yaml all wrap at the first space past it
_NARROWEST_WIDTH = 20


def joins_lines(source: Source, node: ScalarNode) -> bool:
    """Whether YAML joined lines that a person wrote apart. A YAML library's wrapping and line ends do not count."""
    first, last = node.start_mark.line, node.end_mark.line
    if first == last or node.style == "|":
        return False
    if node.style == ">":
        return True
    lines = source.lines[first : last + 1]
    starts = [node.start_mark.column, *(len(line) - len(line.lstrip()) for line in lines[1:])]
    # Whoever writes line ends into a quoted text knows how, so any width will do.
    width = _NARROWEST_WIDTH if node.style and "\n" in node.value.strip() else _LIBRARY_WIDTH
    if not node.style and "\n" in node.value:
        return True
    for start, (line, following) in zip(starts, pairwise(lines), strict=False):
        is_escaped = node.style == '"' and (len(line) - len(line.rstrip("\\"))) % 2
        if line.strip() and following.strip() and not is_escaped and not _is_wrapped(line, start, width):
            return True
    return False


def _is_wrapped(line: str, start: int, width: int) -> bool:
    if width < _LIBRARY_WIDTH:
        return len(line) > width
    # Rows of a wide board have no spaces, or go on past the place where a library would have wrapped.
    return len(line) > width and " " in line[start:] and not re.search(r"\S \S", line[max(width, start) :])
