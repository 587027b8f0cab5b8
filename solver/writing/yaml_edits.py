"""The least edits to a file's text that make a part of it hold other data.

The whole part is walked in order, noting what each anchor will stand for. An alias stays if it still gives
the right data, and is written out if not, so that a change never leaks into another entry.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from secrets import token_hex

from solver.core.numerals import typed
from solver.values.base import Dict, Value
from solver.writing.file_edits import Edit
from solver.writing.yaml_outline import YamlPart, outline
from solver.writing.yaml_values import block, block_row, one_line, same, text_literal

_GONE = object()  # what an anchor stands for once it has been edited away
_LONGEST_ALIGNED = 2000  # aligning takes quadratic time


def edits_for_expect(text: str, expect: dict[str, Value]) -> list[Edit]:
    """Makes `expect` hold just this. As for the functions below, `text` has plain line ends."""
    editor = _Editor(text)
    editor.section("expect", Dict(expect))
    return editor.edits


def edits_for_given(text: str, name: str, value: Value) -> list[Edit]:
    """Changes an entry of `given`, or adds it."""
    editor = _Editor(text)
    given = editor.root.entry("given")
    if entry := given and given[1].entry(name):
        key, piece = entry
        editor.comments_go_above = key.outer_start  # among the rows, a comment would be taken for a lost row
        if piece.style == "|" and isinstance(value, str):
            editor.rewrite_block(key, piece, value)
        else:
            editor.reconcile(piece, value)
    else:
        old = (given and editor.data(given[1])) or {}
        editor.section("given", Dict({**old, name: value}))
    return editor.edits


def edits_for_replay(text: str, name: str, moves: Sequence[str]) -> list[Edit]:
    """Adds a `replay` query of these moves."""
    editor = _Editor(text)
    queries = editor.root.entry("queries")
    old = (queries and editor.data(queries[1])) or {}
    # The moves are an expression, which is not spelled as data is.
    placeholder, spelled = f"moves_{token_hex(8)}", f"[{', '.join(map(text_literal, moves))}]"
    editor.section("queries", Dict({**old, name: Dict(find="replay", moves=placeholder)}))
    return [edit._replace(text=edit.text.replace(placeholder, spelled)) for edit in editor.edits]


def _is_merge(key: YamlPart) -> bool:
    return key.kind == "scalar" and key.text == "<<" and not key.style


def _is_block(piece: YamlPart) -> bool:
    return piece.kind in ("list", "map") and not piece.is_flow


def _safe_block(value: Value, indent: int) -> tuple[str, str] | None:
    """A block's header and body, unless it would depend on spaces that open it or that end a line."""
    if not isinstance(value, str) or value.startswith(" ") or re.search(" $", value, re.MULTILINE):
        return None
    if not (written := block(value, indent)):
        return None
    header, rows = written
    return header, "".join("\n" + row for row in rows)


class _Editor:
    """Gathers the `edits` to a file's text that give parts of it other data."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.root = outline(text)
        self.edits: list[Edit] = []
        self.comments_go_above: int | None = None  # where the comments in a cut go, if not just above that cut
        pieces = self.root.everything()
        self.anchored = {each.anchor: each for each in pieces if each.anchor and each.kind != "alias"}
        self.changed: dict[str | None, Value] = {}
        masked = list(text)
        for each in pieces:
            if each.kind == "scalar":
                start = self.line_end(each.start) if each.style in ("|", ">") else each.start
                masked[start : each.end] = " " * (each.end - start)
        self.comments = list(re.finditer("#.*", "".join(masked)))

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        end = self.text.find("\n", at)
        return len(self.text) if end < 0 else end

    def column(self, at: int) -> int:
        return at - self.line_start(at)

    def indent(self, at: int) -> int:
        line = self.text[self.line_start(at) : self.line_end(at)]
        return len(line) - len(line.lstrip(" "))

    def data(self, piece: YamlPart) -> Value:
        """What the piece will be read as, if it is left alone."""
        if piece.kind == "alias":
            name = piece.anchor
            return self.changed[name] if name in self.changed else self.data(self.anchored[str(name)])
        if piece.kind == "scalar":
            return piece.text if piece.style else typed(piece.text or "null")
        if piece.kind == "list":
            return tuple(map(self.data, piece.parts))
        own = {self.data(key): self.data(item) for key, item in piece.pairs if not _is_merge(key)}
        return Dict(self.merged(piece) | own)

    def merged(self, piece: YamlPart) -> dict[Value, Value]:
        """The entries that a map gains through `<<`."""
        found: dict[Value, Value] = {}
        for maps in (self.data(item) for key, item in piece.pairs if _is_merge(key)):
            for each in maps if isinstance(maps, tuple) else [maps]:
                found = (each if isinstance(each, dict) else {_GONE: _GONE}) | found
        return found

    def section(self, title: str, wanted: Value) -> None:
        """Makes a top-level section hold `wanted`, and adds the section if it is missing."""
        root, column = self.root, self.column(self.root.parts[0].outer_start)
        nested = (item for _, item in root.pairs if item.kind == "map" and not item.is_flow)
        inner = next((self.column(item.start) for item in nested), column + 2)
        lines = "".join(f"\n{' ' * inner}{self.entry(name, value, inner)}" for name, value in wanted.items())
        _, piece = root.entry(title) or (None, None)
        if piece and (root.is_flow or self.data(piece) not in (None, {})):
            self.reconcile(piece, wanted)
        elif piece:
            self.cut(len(self.text[: piece.start].rstrip(" ")), piece.end)
            self.insert(self.line_end(piece.end), lines)
        elif root.is_flow:
            self.insert(root.parts[-1].end, f", {title}: {one_line(wanted)}")
        else:
            # After any comments that end the file, and before a mark that ends the document.
            mark = re.compile(r"^\.\.\.", re.MULTILINE).search(self.text, root.end)
            end = mark.start() if mark else len(self.text)
            self.insert(len(self.text[:end].removesuffix("\n")), f"\n{' ' * column}{title}:{lines}")

    def reconcile(self, piece: YamlPart, wanted: Value) -> None:
        """Makes the piece hold `wanted`, and keeps as much of its text as it can."""
        if piece.kind == "map" and isinstance(wanted, dict) and self.can_keep(piece, wanted):
            self.reconcile_map(piece, wanted)
        elif piece.kind == "list" and isinstance(wanted, tuple) and piece.parts and wanted:
            self.reconcile_list(piece, wanted)
        elif not same(self.data(piece), wanted):
            self.replace(piece, wanted)
        if piece.anchor and piece.kind != "alias":
            self.changed[piece.anchor] = wanted

    def can_keep(self, piece: YamlPart, wanted: dict[Value, Value]) -> bool:
        stays = any(_is_merge(key) or self.data(key) in wanted for key, _ in piece.pairs)
        return stays and self.merged(piece).keys() <= wanted.keys()

    def reconcile_map(self, piece: YamlPart, wanted: dict[Value, Value]) -> None:
        own, dropped = set(), []
        for index, (key, item) in enumerate(piece.pairs):
            if _is_merge(key):
                continue
            if (name := self.data(key)) in wanted:
                own.add(name)
                self.reconcile(item, wanted[name])
            else:
                dropped.append(index)
                self.forget([*key.everything(), *item.everything()])
        merged, spans = self.merged(piece), [(key.outer_start, item.end) for key, item in piece.pairs]
        column = None if piece.is_flow else self.column(spans[0][0])
        new = [key for key in wanted if key not in own and not same(merged.get(key, _GONE), wanted[key])]
        self.rearrange(piece, spans, dropped, {len(spans): [self.entry(key, wanted[key], column) for key in new]})

    def reconcile_list(self, piece: YamlPart, wanted: tuple[Value, ...]) -> None:
        old = [self.data(part) for part in piece.parts]
        stretches: Sequence[tuple[str, int, int, int, int]] = [("", 0, len(old), 0, len(wanted))]
        if len(old) != len(wanted) and max(len(old), len(wanted)) <= _LONGEST_ALIGNED:
            stretches = SequenceMatcher(None, old, wanted, autojunk=False).get_opcodes()
        dropped, added = [], {}
        for _, first, last, first_wanted, last_wanted in stretches:
            paired = min(last - first, last_wanted - first_wanted)
            for step in range(paired):
                self.reconcile(piece.parts[first + step], wanted[first_wanted + step])
            for index in range(first + paired, last):
                dropped.append(index)
                self.forget(piece.parts[index].everything())
            added[last] = [one_line(item) for item in wanted[first_wanted + paired : last_wanted]]
        self.rearrange(piece, [(part.outer_start, part.end) for part in piece.parts], dropped, added)

    def rearrange(
        self, piece: YamlPart, spans: list[tuple[int, int]], dropped: list[int], added: dict[int, list[str]]
    ) -> None:
        """Removes entries by index, and adds others before an index. At least one old entry stays."""
        first = spans[0][0]
        if not piece.is_flow:
            separator = "\n" + " " * self.column(piece.start) + ("- " if piece.kind == "list" else "")
        elif all(self.column(start) == self.indent(start) for start, _ in spans):
            separator = ",\n" + " " * self.column(first)
        else:
            separator = ", "
        ends = [end if piece.is_flow else self.line_end(end) for _, end in spans]
        last_kept = max(set(range(len(spans))).difference(dropped))
        for index, entries in added.items():
            if entries and (index > last_kept or (index and not piece.is_flow)):
                self.insert(ends[min(index - 1, last_kept)], "".join(separator + entry for entry in entries))
            elif entries:
                self.insert(spans[index][0], "".join(entry + separator for entry in entries))
        for index in dropped:
            if index < last_kept:
                self.cut(spans[index][0], spans[index + 1][0])
        if last_kept < len(spans) - 1:
            self.cut(ends[last_kept], ends[-1])

    def entry(self, key: Value, value: Value, column: int | None) -> str:
        """The text of a map's entry whose key is at `column`, or inside brackets if that is None."""
        written = None if column is None else _safe_block(value, column + 2)
        return f"{one_line(key)}: {''.join(written) if written else one_line(value)}"

    def replace(self, piece: YamlPart, wanted: Value) -> None:
        self.forget(piece.everything()[1:])
        start, before = piece.start, self.text[self.line_start(piece.start) : piece.start]
        new = one_line(wanted, piece.style)
        if piece.style in ("|", ">"):
            self.replace_block_text(piece, wanted)
        elif _is_block(piece) and not before.strip():
            # It joins its key's line unless a comment ends that line; a list may not be indented under its key.
            key_end = len(self.text[:start].rstrip())
            is_commented = any(comment.start() < key_end <= comment.end() for comment in self.comments)
            self.cut(start if is_commented else key_end, piece.end, ("  " if is_commented else " ") + new)
        else:
            is_tight = piece.start == piece.end and not before.endswith(" ")
            self.cut(start, piece.end, f" {new}" if is_tight else new)

    def replace_block_text(self, piece: YamlPart, wanted: Value) -> None:
        """The header and the lines are edited separately, since a comment may stand between them."""
        body = min(self.line_end(piece.start), piece.end)
        header = re.compile(r"\S+").match(self.text, piece.start)
        first_line = re.compile(r"\S").search(self.text, body, piece.end)
        lines = _safe_block(wanted, self.column(first_line.start())) if first_line else None
        new_header, new_body = lines or (one_line(wanted), "")
        self.cut(piece.start, header.end() if header else body, new_header)
        self.cut(body, self.line_end(piece.end) if first_line else body, new_body)

    def rewrite_block(self, key: YamlPart, piece: YamlPart, value: str) -> None:
        """Gives a `|` block other rows, line by line, so that each keeps its own line ending."""
        old, new = piece.text.rstrip("\n").split("\n"), value.rstrip("\n").split("\n")
        start = self.line_end(piece.start) + 1
        lines = self.text[start:].split("\n")[: len(old)]
        indent = next(len(line) - len(row) for line, row in zip(lines, old, strict=True) if row.strip())
        if next(filter(str.strip, new)).startswith(" ") and not re.match(r"\|[+-]?\d", self.text[piece.start :]):
            self.insert(piece.start + 1, str(indent - self.column(key.outer_start)))
        end = start
        for line, was, row in zip(lines, old, new, strict=False):
            end = start + len(line)
            if was != row:
                self.edits.append(Edit(start, end, block_row(row, indent)))
            start = end + 1
        dropped = sum(len(line) + 1 for line in lines[len(new) :])
        self.edits.append(Edit(end, end + dropped, "".join("\n" + block_row(row, indent) for row in new[len(old) :])))

    def forget(self, pieces: list[YamlPart]) -> None:
        """Notes that the anchors on these pieces are being removed."""
        self.changed.update({each.anchor: _GONE for each in pieces if each.anchor and each.kind != "alias"})

    def insert(self, at: int, text: str) -> None:
        self.edits.append(Edit(at, at, text))

    def cut(self, start: int, end: int, text: str = "") -> None:
        """Comments in what is cut move to lines of their own above it."""
        for comment in self.comments:
            if start <= comment.start() < end:
                self.lift(self.text[comment.start() : comment.end()], self.comments_go_above or start)
        self.edits.append(Edit(start, end, text))

    def lift(self, comment: str, at: int) -> None:
        """Puts a comment on a line of its own above `at`."""
        at = self.line_start(at)
        while covering := [edit.start for edit in self.edits if edit.start < at < edit.end]:
            at = self.line_start(covering[0])
        self.insert(at, " " * self.indent(at) + comment + "\n")
