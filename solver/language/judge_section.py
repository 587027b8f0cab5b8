"""Reading the `judge` section."""

import ast
from collections.abc import Mapping

from yaml import Node

from solver.base.errors import PuzzleError, suggest
from solver.language import keys
from solver.language.expressions.expression_source import ExpressionSource, place_of, text_of
from solver.language.expressions.reader import Reader
from solver.language.parts import (
    InputShape,
    Judge,
)
from solver.language.sections import checked_name, read_condition, required
from solver.language.yaml.source import KEEP_ORDER, Entry, Source, is_empty, is_null

TOKENS = ("int", "word", "line", "rest", "json", "group", "groups")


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
        output=reader.expression(required(source, entry, found, "print", "a judge")),
        between=_between(source, found["between"].value) if "between" in found else None,
        numbers_cases=numbers_cases,
    )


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


def _read_shape(reader: Reader, node: Node) -> InputShape:
    def shape(tree: ast.expr) -> InputShape:
        sizes = []
        while isinstance(tree, ast.Subscript) and not isinstance(tree.slice, ast.Slice):
            sizes.append(reader.checked(tree.slice, {}, reader.source.place(node)))
            tree = tree.value
        if isinstance(tree, ast.Tuple) and tree.elts:
            found = InputShape(parts=tuple(map(shape, tree.elts)))
        elif isinstance(tree, ast.Name) and tree.id in TOKENS:
            found = InputShape(tree.id)
        else:
            raise PuzzleError(
                f"`{text_of(tree)}` is not a shape", place_of(tree), suggest(text_of(tree), TOKENS, "shapes")
            )
        for size in sizes:
            found = InputShape(parts=(found,), size=size)
        return found

    reader.source.word(node, "a shape")
    return shape(ExpressionSource(reader.source, node, "( ").parse())
