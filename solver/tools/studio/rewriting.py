"""A file with one value changed, and every other byte as it was."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from secrets import token_hex

import yaml

from solver.base.errors import PuzzleError
from solver.language.documents import Document
from solver.tools.play.conversation import literal
from solver.tools.studio.task_context import Opened
from solver.tools.suite.updating import edited
from solver.values.base import Dict, Value
from solver.writing.yaml_edits import Edit, Editor
from solver.writing.yaml_outline import YamlPart
from solver.writing.yaml_values import same


class _BoardEditor(Editor):
    key_start = 0

    def lift(self, comment: str, at: int) -> None:
        """Above the board's key, since a line that starts with `#` among the rows would be taken for a lost row."""
        super().lift(comment, self.key_start)


def with_given(opened: Opened, name: str, value: Value) -> Opened:
    editor = _BoardEditor(opened.document().source.text)
    given = _entry(editor.root, "given")
    if entry := given and _entry(given[1], name):
        editor.key_start = entry[0].outer_start
        if entry[1].style == "|" and isinstance(value, str):
            _rewrite_block(editor, *entry, value)
        else:
            editor.reconcile(entry[1], value)
    new = _checked(opened, editor.edits, "given", name)
    datum = new.puzzle().rulebook.given[name]
    if not (same(datum.value, value) or str(datum.value).rstrip("\n") == str(value).rstrip("\n")):
        raise _entangled(opened, name)
    return new


def with_replay(opened: Opened, name: str, moves: Sequence[str]) -> Opened:
    editor = Editor(opened.document().source.text)
    queries = _entry(editor.root, "queries")
    # The moves are an expression, which is not spelled as data is.
    stand_in = f"moves_{token_hex(8)}"
    old = (queries and editor.data(queries[1])) or {}
    editor.section("queries", Dict({**old, name: Dict(find="replay", moves=stand_in)}))
    spelled = f"[{', '.join(map(literal, moves))}]"
    edits = [edit._replace(text=edit.text.replace(stand_in, spelled)) for edit in editor.edits]
    return _checked(opened, edits, "queries", name)


def _entry(piece: YamlPart, name: str) -> tuple[YamlPart, YamlPart] | None:
    return next((pair for pair in piece.pairs if pair[0].text == name), None) if piece.kind == "map" else None


def _rewrite_block(editor: Editor, key: YamlPart, piece: YamlPart, value: str) -> None:
    """Line by line, so that each keeps its own ending."""
    old, new = piece.text.rstrip("\n").split("\n"), value.rstrip("\n").split("\n")
    start = editor.line_end(piece.start) + 1
    lines = editor.text[start:].split("\n")[: len(old)]
    indent = next(len(line) - len(row) for line, row in zip(lines, old, strict=True) if row.strip())
    if next(filter(str.strip, new)).startswith(" ") and not re.match(r"\|[+-]?\d", editor.text[piece.start :]):
        editor.insert(piece.start + 1, str(indent - editor.column(key.outer_start)))
    end = start
    for line, was, row in zip(lines, old, new, strict=False):
        end = start + len(line)
        if was != row:
            editor.edits.append(Edit(start, end, row and " " * indent + row))
        start = end + 1
    dropped = sum(len(line) + 1 for line in lines[len(new) :])
    added = "".join("\n" + (row and " " * indent + row) for row in new[len(old) :])
    editor.edits.append(Edit(end, end + dropped, added))


def _checked(opened: Opened, edits: list[Edit], section: str, name: str) -> Opened:
    new = replace(opened, content=edited(opened.content, sorted(edits, key=lambda edit: edit[:2])))
    with suppress(PuzzleError):
        if _all_but(new.document(), section, name) == _all_but(opened.document(), section, name):
            return new
    raise _entangled(opened, name)


def _all_but(document: Document, section: str, name: str) -> dict[tuple[str, ...], Value]:
    def shape(node: yaml.Node | tuple[yaml.Node, yaml.Node]) -> Value:
        if isinstance(node, yaml.ScalarNode):
            # A block that ended the file gains a line end when a section is added after it.
            return node.value.rstrip("\n"), node.style
        return [shape(part) for part in (node if isinstance(node, tuple) else node.value)]

    others = dict(document.sections)
    own = document.source.entries(others.pop(section).value, f"`{section}`") if section in others else {}
    found: dict[tuple[str, ...], Value] = {(key,): shape(entry.value) for key, entry in others.items()}
    return found | {(section, key): shape(entry.value) for key, entry in own.items() if key != name}


def _entangled(opened: Opened, name: str) -> PuzzleError:
    why = f"`{name}` cannot be written in {opened.name} without changing something else"
    return PuzzleError(why, mend="if it is shared by an anchor or a merge, write it out; or make the change by hand")
