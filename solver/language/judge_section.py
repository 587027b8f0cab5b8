"""Reading the `judge` section."""

import ast
import re
from collections.abc import Mapping

from yaml import MappingNode, Node, ScalarNode

from solver.base.errors import PuzzleError, suggest
from solver.core.tree import Bind, Constant, For, Local, Loop, apply, fresh, nested
from solver.language import keys
from solver.language.expressions.expression_source import ExpressionSource, place_of, text_of
from solver.language.expressions.reader import Expression, Reader, name_fault
from solver.language.parts import (
    Ending,
    InputShape,
    Judge,
)
from solver.language.sections import checked_name, read_condition, required
from solver.language.yaml.source import KEEP_ORDER, Entry, Source, is_empty, is_null

TOKENS = ("int", "word", "line", "rest", "json", "group", "groups")
_NAMED_RECORD = re.compile(r"\(\s*\w+\s*:")
_RECORD_MEND = 'write a record with names in quotes: "(size: int, items: int[size])[n]"'

_SECONDS_IN = {
    **dict.fromkeys(("", "s", "sec", "secs", "second", "seconds"), 1.0),
    **dict.fromkeys(("ms", "msec", "milliseconds"), 0.001),
}
_MEGABYTES_IN = {
    **dict.fromkeys(("", "m", "mb", "mib", "megabytes"), 1.0),
    **dict.fromkeys(("k", "kb", "kib", "kilobytes"), 1 / 1024),
    **dict.fromkeys(("g", "gb", "gib", "gigabyte", "gigabytes"), 1024.0),
}
_LARGEST_WITHOUT_UNIT, _SMALL_UNIT = {"time": 99, "memory": 8192}, {"time": "ms", "memory": "KB"}


def judge_inputs(source: Source, judge: Node, key: str) -> dict[str, Entry]:
    """The names under `first` or `read`, one entry for each name of `w, h: int`."""
    section = source.entries(judge, "`judge`", keys.JUDGE).get(key)
    found: dict[str, Entry] = {}
    if section:
        for names, entry in source.entries(section.value, f"`{key}`").items():
            for name in names.split(","):
                if checked_name(source, entry.key, name.strip()) in found and name.strip() != "_":
                    raise source.error(entry.key, f"`{name.strip()}` is read twice")
                found[name.strip() if name.strip() != "_" else f"_{key}{len(found)}"] = entry
    return found


def read_judge(reader: Reader, entry: Entry, numbers_cases: bool) -> Judge:
    source = reader.source
    found = source.entries(entry.value, "`judge`", keys.JUDGE)
    endings = [key for key in ("cases", "until", "end") if key in found]
    if len(endings) > 1:
        raise source.error(found[endings[1]].key, f"a judge takes `{endings[0]}` or `{endings[1]}`, not both")
    first, read = (
        {name: _read_shape(reader, each.value) for name, each in judge_inputs(source, entry.value, key).items()}
        for key in ("first", "read")
    )
    _doubt_sorted_input(source, found)
    to_end = "until" in found and found["until"].value.value == "end"
    for key in ("until", "end"):
        if key in found and not read:
            raise source.error(found[key].key, f"`{key}` needs something under `read`, or the input would never end")
    return Judge(
        url=source.word(found["url"].value, "`url`") if "url" in found else "",
        first=first,
        read=read,
        cases=reader.expression(found["cases"].value) if "cases" in found else None,
        until=read_condition(reader, found["until"].value) if "until" in found and not to_end else None,
        to_end=to_end,
        end=_end_mark(source, found["end"].value) if "end" in found else (),
        output=_read_output(reader, entry, found),
        between=_between(source, found["between"].value) if "between" in found else None,
        numbers_cases=numbers_cases,
        ending=_read_ending(reader, found),
        seconds=_read_limit(source, found, "time", _SECONDS_IN),
        megabytes=_read_limit(source, found, "memory", _MEGABYTES_IN),
    )


def _read_limit(source: Source, judge: Mapping[str, Entry], key: str, units: Mapping[str, float]) -> float | None:
    """A limit as a problem's page gives it: in seconds or megabytes, unless it has another unit."""
    if key not in judge or (is_null(node := judge[key].value) and not is_empty(node)):
        return None
    written = re.fullmatch(r"(\d{1,12}(?:\.\d+)?)\s*([a-z]*)", source.word(node, f"`{key}`").strip().lower())
    if not written or written[2] not in units or not float(written[1]):
        example = "`2 s` or `500 ms`" if key == "time" else "`256 MB` or `65536 KB`"
        raise source.error(node, f"`{key}` must be a number above 0, with its unit", f"write it as {example}")
    limit = float(written[1]) * units[written[2]]
    if not written[2] and limit > _LARGEST_WITHOUT_UNIT[key]:
        raise source.error(node, f"the unit of `{key}` is in doubt", f"add it: `{node.value} {_SMALL_UNIT[key]}`")
    return limit


def _read_output(reader: Reader, entry: Entry, judge: Mapping[str, Entry]) -> Expression:
    if "print" not in judge and judge.keys() & {"keep", "last"}:
        return Expression(apply("[,]"), reader.source.place(entry.key))
    return reader.expression(required(reader.source, entry, judge, "print", "a judge"))


def _read_ending(reader: Reader, judge: Mapping[str, Entry]) -> Ending | None:
    source = reader.source
    if "last" not in judge:
        if "keep" in judge:
            raise source.error(judge["keep"].key, "`keep` is for `last`", "say what to print, as in `last: sum(costs)`")
        return None
    if "keep" in judge and not isinstance(judge["keep"].value, MappingNode):
        raise source.error(judge["keep"].value, "what is kept needs a name", "write `keep: {costs: route.cost}`")
    entries = source.entries(judge["keep"].value, "`keep`") if "keep" in judge else {}
    local = {checked_name(source, each.key, name): reader.new_local(name) for name, each in entries.items()}
    values = [reader.expression(each.value).core for each in entries.values()]
    kept = apply("tuple of", *values) if values else Constant(None)
    output, rows, columns = reader.expression(judge["last"].value, local), fresh("kept"), []
    for at, name in enumerate(local.values()):
        column = Loop((For(row := fresh(), Local(rows)),), apply("[]", Local(row), Constant(at)))
        columns.append(Bind(name, apply("list", column)))
    place = source.place(judge.get("keep", judge["last"]).key)
    return Ending(Expression(kept, place), rows, Expression(nested(columns, output.core), output.place))


def _end_mark(source: Source, node: Node) -> tuple[str, ...]:
    if not (words := tuple(source.word(node, "`end`").split())):
        mend = "write its words, such as `end: 0 0` or `end: '#'`; with no mark, write `until: end`"
        raise source.error(node, "the end mark is empty", mend)
    return words


def _doubt_sorted_input(source: Source, judge: Mapping[str, Entry]) -> None:
    """Warns if a judge's keys look sorted by a program, since that changes the order in which input is read."""
    if "read" not in judge or list(judge) != sorted(judge):
        return
    for key in ("first", "read"):
        names = list(source.entries(judge[key].value, f"`{key}`")) if key in judge else []
        if len(names) > 1 and names == sorted(names):
            why = "the keys of this judge look sorted, and its input is read in the order of these names"
            source.doubt(judge[key].key, why, f"{KEEP_ORDER}; if the order is right, put `print` last")


def _between(source: Source, node: Node) -> str | None:
    if is_empty(node) and "#" in source.after(node):
        raise source.error(node, "YAML reads a `#` here as a comment", "put the text in quotes; an empty line is ''")
    return None if is_null(node) and not is_empty(node) else source.word(node, "`between`").removesuffix("\n")


def field_names(shape: Node) -> list[str]:
    """The names of the fields in a shape that has yet to be read."""
    return re.findall(r"(\w+)\s*:", shape.value) if isinstance(shape, ScalarNode) else []


def _with_braces(text: str) -> str:
    """A shape with its named records in braces, so that Python can parse them as dicts."""
    signs, opened = list(text), []
    for at, sign in enumerate(text):
        if sign == "(":
            opened.append(at)
        elif sign == ")" and opened and _NAMED_RECORD.match(text, start := opened.pop()):
            signs[start], signs[at] = "{}"
    return "".join(signs)


def _read_shape(reader: Reader, node: Node) -> InputShape:
    source = reader.source
    if not isinstance(node, ScalarNode):
        raise source.error(node, "a shape must be one text, such as `int[n]`", _RECORD_MEND)

    def record(tree: ast.Dict, local: dict[str, str]) -> InputShape:
        parts, own = [], list[tuple[str, str]]()
        for key, value in zip(tree.keys, tree.values, strict=True):
            name = text_of(key) if key else "**"
            is_repeated = name != "_" and name in dict(own)
            if fault := f"`{name}` is read twice" if is_repeated else name_fault(name):
                raise PuzzleError(fault, place_of(key or value))
            parts.append(shape(value, local | dict(own)))
            own.append((name, reader.new_local(name)))
        return InputShape(parts=tuple(parts), locals=tuple(each for _, each in own))

    def shape(tree: ast.expr, local: dict[str, str]) -> InputShape:
        sizes = []
        while isinstance(tree, ast.Subscript) and not isinstance(tree.slice, ast.Slice):
            sizes.append(reader.checked(tree.slice, local, source.place(node)))
            tree = tree.value
        if isinstance(tree, ast.Tuple) and tree.elts:
            found = InputShape(parts=tuple(shape(each, local) for each in tree.elts))
        elif isinstance(tree, ast.Dict) and tree.keys:
            found = record(tree, local)
        elif isinstance(tree, ast.Name) and tree.id in TOKENS:
            found = InputShape(tree.id)
        else:
            raise PuzzleError(
                f"`{text_of(tree)}` is not a shape", place_of(tree), suggest(text_of(tree), TOKENS, "shapes")
            )
        for size in sizes:
            found = InputShape(parts=(found,), size=size)
        return found

    try:
        tree = ExpressionSource(source, node, "( ", text=_with_braces(source.word(node, "a shape"))).parse()
    except PuzzleError as error:
        if field_names(node):
            error.message, error.mend = "in a record with names, each field needs its own name and shape", _RECORD_MEND
        raise
    return shape(tree, {})
