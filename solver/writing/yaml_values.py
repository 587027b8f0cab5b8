"""The one place that spells YAML: values, entries and sections that the language reads back as the same data."""

import re
from collections.abc import Iterator, Mapping

from yaml import MappingNode, Node, ScalarNode

from solver.core.numerals import typed
from solver.values.base import Value, quoted

_BARE = re.compile(r"\w[\w.+/-]*(?: [\w.+/-]+)*")
_ESCAPES = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\"}
_WIDEST_LINE_OF_ROWS = 60


def one_line(value: Value, quote: str = "") -> str:
    """A spelling that is right anywhere, even inside brackets. Text gets the given `quote` if it can."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{one_line(key)}: {one_line(item)}" for key, item in value.items()) + "}"
    if isinstance(value, tuple):
        return "[" + ", ".join(map(one_line, value)) + "]"
    if not isinstance(value, str):
        return "null" if value is None else quoted(value).lower()
    if quote == '"' or not value.isprintable():
        return '"' + "".join(_ESCAPES.get(c) or (c if c.isprintable() else f"\\U{ord(c):08x}") for c in value) + '"'
    if quote != "'" and _BARE.fullmatch(value) and not value[0].isdigit() and isinstance(typed(value), str):
        return value
    return "'" + value.replace("'", "''") + "'"


def text_literal(text: str) -> str:
    """Quoted so that YAML and an expression both read it as this text."""
    return one_line(text, '"' if "'" in text or "\\" in text else "'")


def token(spelling: str) -> str:
    """A path, number or word that is spelled already. It is quoted only if it has signs that YAML might act on."""
    return spelling if re.fullmatch(r"<<|-?[\w./][\w./-]*", spelling) else one_line(spelling, '"')


def node_on_one_line(node: Node) -> str:
    """A part of another file, with its aliases written out."""
    if isinstance(node, ScalarNode):
        return one_line(node.value, '"') if node.style else token(node.value or "null")
    if isinstance(node, MappingNode):
        return "{" + ", ".join(f"{node_on_one_line(key)}: {node_on_one_line(item)}" for key, item in node.value) + "}"
    return "[" + ", ".join(map(node_on_one_line, node.value)) + "]"


def block_row(row: str, indent: int) -> str:
    """One line of a `|` block."""
    return " " * indent + row if row else ""


def block(text: str, indent: int) -> tuple[str, list[str]] | None:
    """The header and the lines of a `|` block, if one can hold the text. Its key must be at `indent - 2`."""
    rows = text.removesuffix("\n").split("\n")
    if "\n" not in text or not (rows[0] and rows[-1] and all(row.isprintable() for row in rows)):
        return None
    header = "|2" if rows[0].startswith(" ") else "|"
    return header if text.endswith("\n") else f"{header}-", [block_row(row, indent) for row in rows]


def entry_lines(name: str, value: Value) -> list[str]:
    """An entry of a section such as `given` or `expect`. A board gets a line for each row."""
    if isinstance(value, str) and value.endswith("\n") and (written := block(value, 4)):
        header, rows = written
        return [f"  {name}: {header}", *rows]
    is_rows = isinstance(value, tuple) and all(type(row) in (tuple, str) for row in value)
    if is_rows and len(one_line(value)) > _WIDEST_LINE_OF_ROWS:
        return [f"  {name}:", *(f"    - {one_line(row)}" for row in value)]
    return [f"  {name}: {one_line(value)}"]


def section_lines(title: str, entries: Mapping[str, Value]) -> Iterator[str]:
    """A whole section, or nothing if it has no entries."""
    if entries:
        yield f"{title}:"
    for name, value in entries.items():
        yield from entry_lines(name, value)


def same(one: Value, other: Value) -> bool:
    """Equal as data, in which true is not 1. A real number is read back as the text of its digits."""
    one, other = (one_line(each) if isinstance(each, float) else each for each in (one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(item, other[key]) for key, item in one.items())
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(same, one, other))
    return isinstance(one, bool) == isinstance(other, bool) and bool(one == other)
