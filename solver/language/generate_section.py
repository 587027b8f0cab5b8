"""The `generate` section: what may vary, what is required, and what to make greatest or least."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from solver.base.errors import Place, PuzzleError, suggest
from solver.core.tree import Constant
from solver.language import sections
from solver.language.data import read_given
from solver.language.expressions.reader import Expression, Reader
from solver.language.yaml.source import Entry, Source, is_empty
from solver.values.base import Value
from solver.values.rows import read_rows

GENERATE = {
    "vary": "The data that may vary, and how.",
    "derive": "Data that is computed from what varies.",
    "require": "Named conditions on a level, which the search meets in order.",
    "maximize": "A number to make greatest, among the levels that meet the requirements.",
    "minimize": "A number to make least, among the levels that meet the requirements.",
    "budget": "The most states or choices in one search of a candidate.",
    "patience": "How many candidates in a row may fail to improve before a climb ends.",
    "restarts": "How many climbs in a row may find no new level before the run gives up.",
}
VARY = {
    "size": "A board's width and height, as `8x6`; for a list, its length.",
    "board": "A board's rows, with `?` for each cell that may vary.",
    "border": "The sign of a board's outer cells.",
    "signs": "How many of each sign stand on the cells that may vary: `3`, `5..12` or `any`.",
    "zones": "Other marks in `board`, each with signs of its own.",
    "fill": "The sign of the cells that are left; default `.`.",
    "symmetry": "How the cells repeat.",
    "symmetric": "The signs that keep the symmetry; by default those of which there may be several.",
    "one_of": "The values to choose among.",
    "order": "The pieces to put in order.",
    "reveal": "Every clue that could be shown, from a solution's variables or from what else varies.",
    "blank": "What stands where no clue is shown; default `.`.",
    "count": "How many clues are shown; by default, none is to spare.",
}
SYMMETRIES = ("left_right", "top_bottom", "both", "diagonal", "half_turn", "quarter_turn")
FREE = "?"
_KINDS = {
    "reveal": ("size", "board", "border", "symmetry", "blank", "count"),
    "one_of": ("size",),
    "order": ("size",),
    "signs": ("size", "board", "border", "symmetry", "symmetric", "fill", "zones"),
}
_LONGEST_NUMBER = 18  # digits


@dataclass(eq=False)
class Count:
    """From `least` to `most`, or what an expression gives."""

    place: Place
    least: int = 0
    most: int | None = None
    expression: Expression | None = None


@dataclass(eq=False)
class Varied:
    """One entry of `vary`. Its `kind` is the key that says most: `signs`, `one_of`, `order` or `reveal`."""

    name: str
    place: Place
    kind: str
    source: Expression | None = None  # under that key, unless it is `signs`
    size: Expression | None = None
    rows: list[list[str]] | None = None
    border: str | None = None
    zones: dict[str, dict[str, Count]] = field(default_factory=dict)  # by mark; `signs` is the zone of `?`
    fill: str = "."
    symmetry: str = ""
    symmetric: list[str] | None = None
    blank: Value = "."
    count: Count | None = None

    def settings(self) -> Iterator[Expression]:
        """The expressions that are computed once, before anything varies."""
        counts = [self.count, *(count for signs in self.zones.values() for count in signs.values())]
        yield from (count.expression for count in counts if count and count.expression)
        yield from filter(None, (self.size, None if self.kind == "reveal" else self.source))


@dataclass(eq=False)
class Generator:
    place: Place
    varied: dict[str, Varied] = field(default_factory=dict)
    derived: dict[str, Expression] = field(default_factory=dict)
    required: dict[str, Expression] = field(default_factory=dict)
    objective: Expression | None = None
    maximizes: bool = False
    budget: int = 200_000
    patience: int = 1000
    restarts: int = 30

    @property
    def reveals(self) -> list[Expression]:
        """The `reveal` expressions, which alone may mention the constraint variables."""
        return [each.source for each in self.varied.values() if each.kind == "reveal" and each.source]

    def expressions(self) -> Iterator[Expression]:
        for each in self.varied.values():
            yield from each.settings()
        yield from (*self.reveals, *self.derived.values(), *self.required.values())
        yield from filter(None, [self.objective])


Entries: TypeAlias = Mapping[str, Entry]


def read_generator(outer: Reader, entry: Entry, data: Collection[str], names: Collection[str]) -> Generator:
    """Reads the `generate` section.

    `data` are the rulebook's names of data, and `names` are all that it has. Any other is the section's own.
    """
    source = outer.source
    found = source.entries(entry.value, "`generate`", GENERATE)
    varied, derived = (source.entries(found[k].value, f"`{k}`") if k in found else {} for k in ("vary", "derive"))
    if not varied:
        raise source.error(entry.key, "`generate` needs something under `vary`")
    for name, (key, _) in (*varied.items(), *derived.items()):
        if sections.checked_name(source, key, name) in names and name not in data:
            raise source.error(
                key, f"`{name}` is part of the rules, and only data can vary", suggest(name, data, "names")
            )
        if name in varied and name in derived:
            raise source.error(derived[name].key, f"`{name}` is under both `vary` and `derive`")
    reader, generator = outer.with_names([*varied, *derived]), Generator(source.place(entry.key))
    generator.varied = {name: _read_varied(reader, each) for name, each in varied.items()}
    generator.derived = {name: reader.expression(each.value) for name, each in derived.items()}
    if "require" in found:
        generator.required = _read_required(reader, found["require"].value)
    if "maximize" in found and "minimize" in found:
        raise source.error(found["minimize"].key, "`generate` takes `minimize` or `maximize`, not both")
    if objective := found.get("maximize") or found.get("minimize"):
        generator.objective, generator.maximizes = reader.expression(objective.value), "maximize" in found
    for setting in found.keys() & {"budget", "patience", "restarts"}:
        setattr(generator, setting, _positive(source, found[setting]))
    used = frozenset().union(*(each.names for each in (*generator.derived.values(), *generator.reveals)))
    for name, (key, _) in varied.items():
        if name not in data and name not in used:
            why = f"the rules take no data named `{name}`, and nothing is derived from it"
            raise source.error(key, why, suggest(name, data, "names"))
    if not any(name in data for name in (*varied, *derived)):
        raise source.error(entry.key, "nothing here is data that the rules take", suggest("", data, "names"))
    return generator


def _positive(source: Source, entry: Entry) -> int:
    written = source.word(entry.value, f"`{entry.key.value}`")
    if not re.fullmatch(rf"[1-9][0-9]{{,{_LONGEST_NUMBER}}}", written.replace("_", "")):
        raise source.error(entry.value, f"`{entry.key.value}` must be a whole number above 0, not `{written}`")
    return int(written.replace("_", ""))


def _read_required(reader: Reader, node: Node) -> dict[str, Expression]:
    """A map of named conditions, a block list of them, or just one. One with no name goes by its text."""
    if isinstance(node, MappingNode):
        entries = reader.source.entries(node, "`require`")
        return {name: sections.read_condition(reader, each.value) for name, each in entries.items()}
    nodes = node.value if isinstance(node, SequenceNode) and not node.flow_style else [node]
    conditions = [sections.read_condition(reader, each) for each in nodes if not is_empty(each)]
    return {each.text: each for each in conditions}


def _read_varied(reader: Reader, entry: Entry) -> Varied:
    source, name = reader.source, entry.key.value
    found = source.entries(entry.value, f"what varies in `{name}`", VARY)
    kind = next((key for key in _KINDS if key in found), "signs" if "zones" in found else None)
    if kind is None:
        raise source.error(entry.key, f"`{name}` needs one of `signs`, `one_of`, `order` and `reveal`")
    for key in found:
        if key != kind and key not in _KINDS[kind]:
            raise source.error(found[key].key, f"`{key}` does not go with `{kind}`")
    if kind in ("signs", "reveal") and ("size" in found) == ("board" in found):
        mend = "write `size: 8x8` for a board, or a length such as `size: 24` for a list"
        raise source.error(entry.key, f"`{name}` takes either `size` or `board`", mend)
    varied = Varied(name, source.place(entry.key), kind)
    varied.source = reader.expression(found[kind].value) if kind != "signs" else None
    varied.size = _read_size(reader, found["size"].value) if "size" in found else None
    varied.rows = _read_board(source, found["board"]) if "board" in found else None
    varied.border = _sign(source, found["border"].value) if "border" in found else None
    varied.symmetry = source.word(found["symmetry"].value, "a symmetry", SYMMETRIES) if "symmetry" in found else ""
    varied.count = _read_count(reader, found["count"].value) if "count" in found else None
    if "blank" in found:
        varied.blank = read_given(source, "blank", "any", *found["blank"]).value
    if kind == "signs":
        _read_signs(reader, varied, found)
    return varied


def _read_size(reader: Reader, node: Node) -> Expression:
    digits = rf"(\d{{1,{_LONGEST_NUMBER}}})"
    if isinstance(node, ScalarNode) and (sides := re.fullmatch(rf"{digits} *[xX×] *{digits}", node.value)):
        return Expression(Constant((int(sides[1]), int(sides[2]))), reader.source.place(node))
    return reader.expression(node)


def _read_board(source: Source, entry: Entry) -> list[list[str]]:
    rows = read_given(source, "board", "rows", *entry).value
    try:
        return [[str(cell) for cell in row] for row in read_rows(rows)]
    except PuzzleError as error:
        raise error.at(source.place(entry.value)) from None


def _sign(source: Source, node: Node) -> str:
    if not (sign := source.word(node, "a sign")):
        raise source.error(node, "this sign is empty", "put `#` and a space in quotes: '#', ' '")
    if not sign.isprintable():
        raise source.error(node, f"{sign!r} cannot be printed, so it cannot be a sign")
    return sign


def _read_signs(reader: Reader, varied: Varied, found: Entries) -> None:
    source = reader.source
    zones = source.entries(found["zones"].value, "`zones`") if "zones" in found else {}
    varied.fill = _sign(source, found["fill"].value) if "fill" in found else "."
    for mark, (key, node) in {**({FREE: found["signs"]} if "signs" in found else {}), **zones}.items():
        if not (signs := source.entries(node, "`signs`")):
            raise source.error(
                key, "there are no signs here", "write each with its count, and `#` in quotes: '#': 5..12"
            )
        if varied.fill in signs and "fill" not in found:
            why = "`.` fills the cells that are left, so it has no count"
            raise source.error(signs["."].key, why, "to count it, name another sign under `fill`")
        if mark != FREE and not any(mark in row for row in varied.rows or ()):
            raise source.error(key, f"`board` has no cell with the mark `{mark}`")
        varied.zones[mark] = {_sign(source, each.key): _read_count(reader, each.value) for each in signs.values()}
        _refuse_lost_sign(source, node)
    if "symmetric" in found:
        key, node = found["symmetric"]
        if not varied.symmetry:
            raise source.error(key, "`symmetric` goes with `symmetry`")
        known = [sign for signs in varied.zones.values() for sign in signs]
        nodes = node.value if isinstance(node, SequenceNode) else [node]
        varied.symmetric = [source.word(each, "one of the signs", known) for each in nodes]


def _refuse_lost_sign(source: Source, signs: Node) -> None:
    """Refuses `#: 5..12` in a block, which YAML reads as a comment, so that the levels would have no walls."""
    first, last = signs.start_mark.line - 1, max(signs.end_mark.line, signs.start_mark.line + 1)
    for line in source.comment_lines:
        if first <= line <= last and (lost := re.match(r"( *)# ?: ", source.lines[line])):
            raise PuzzleError(
                "YAML reads this line as a comment", source.place_at(line, len(lost[1])), "write '#' in quotes"
            )


def _read_count(reader: Reader, node: Node) -> Count:
    place, written = reader.source.place(node), node.value if isinstance(node, ScalarNode) else ""
    digits = rf"(\d{{,{_LONGEST_NUMBER}}})"
    if written == "any":
        return Count(place)
    if written and re.fullmatch(digits, written):  # in quotes too
        return Count(place, int(written), int(written))
    if ends := re.fullmatch(rf"{digits} *\.\. *{digits}", written):
        count = Count(place, int(ends[1] or 0), int(ends[2]) if ends[2] else None)
        if count.most is not None and count.most < count.least:
            raise PuzzleError(f"no number is from {count.least} to {count.most}", place, "write the lesser first")
        return count
    if ends := re.fullmatch(r"(\d+) *(?:-|–|to) *(\d+)", written):
        raise PuzzleError(f"`{written}` is not a count", place, f"for a range, write `{ends[1]}..{ends[2]}`")
    return Count(place, expression=reader.expression(node))
