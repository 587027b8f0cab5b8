"""Data as YAML that the language reads back as the same data."""

import re

from solver.core.numerals import typed
from solver.values.base import Value, quoted

_BARE = re.compile(r"\w[\w.+/-]*(?: [\w.+/-]+)*")
_ESCAPES = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\"}


def one_line(value: Value, quote: str = "") -> str:
    """Right anywhere, even inside brackets. `quote` is the kind that text should have, if it can."""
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


def block(value: Value, indent: int) -> tuple[str, str] | None:
    """The sign and the lines of a `|` block, if the value is text that a block keeps exactly."""
    if not isinstance(value, str) or "\n" not in value:
        return None
    lines = value.removesuffix("\n").split("\n")
    if not lines[0][:1].strip() or not lines[-1] or any(not s.isprintable() or s.endswith(" ") for s in lines):
        return None
    return "|" if value.endswith("\n") else "|-", "".join("\n" + (line and " " * indent + line) for line in lines)


def same(one: Value, other: Value) -> bool:
    """Equal as data, in which true is not 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(item, other[key]) for key, item in one.items())
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(same, one, other))
    return isinstance(one, bool) == isinstance(other, bool) and bool(one == other)
