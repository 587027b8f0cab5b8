"""Reading each kind of entry from its YAML node."""

import re
from collections.abc import Collection, Mapping

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from solver import formats
from solver.core.tree import Constant
from solver.language import estimates, keys, query_changes
from solver.language.data import TYPES, Datum, read_given
from solver.language.expressions.blocks import is_block
from solver.language.expressions.parsing import map_error
from solver.language.expressions.reader import Expression, Reader, name_fault
from solver.language.parts import (
    Check,
    ConstraintVariable,
    Need,
    Query,
    StateVariable,
    Wording,
)
from solver.language.query_kinds import HARDEST, KINDS, OPTIONS, VALUE
from solver.language.yaml import lookalikes
from solver.language.yaml.source import Entry, Source, is_empty, is_null


def checked_name(source: Source, key: Node, name: str) -> str:
    if fault := name_fault(name):
        raise source.error(key, fault)
    return name


def let_heading(source: Source, key: ScalarNode) -> tuple[str, list[str] | None]:
    """The name of a `let`, and its parameters if it is a function."""
    call = re.fullmatch(r"(.*?)\s*\((.*)\)", key.value)
    if not call:
        return checked_name(source, key, key.value), None
    parameters = [checked_name(source, key, name.strip()) for name in call[2].split(",") if call[2].strip()]
    if len(set(parameters)) < len(parameters):
        raise source.error(key, "two parameters have the same name")
    return checked_name(source, key, call[1]), parameters


_NO_GOAL_MEND = "give the condition on which play ends; to end an `expected` query at a loss too, add `at_loss: end`"


def required(source: Source, entry: Entry, found: Mapping[str, Entry], key: str, what: str) -> Node:
    if key not in found:
        raise source.error(entry.key, f"{what} needs `{key}`")
    return found[key].value


def read_condition(reader: Reader, node: Node, local: Mapping[str, str] | None = None) -> Expression:
    """Reads a condition, refusing a block map: `at: G` under `goal` would be a dict, and so always true."""
    if isinstance(node, MappingNode) and not node.flow_style and not is_block(node):
        reader.errors.append(map_error(reader.source, node))
        return Expression(Constant(None), reader.source.place(node))
    return reader.condition(node, local)


def read_goal(reader: Reader, node: Node, local: Mapping[str, str]) -> tuple[Expression, Expression | None]:
    """A goal's condition, and its words for players if it has the long form."""
    if not isinstance(node, MappingNode) or is_block(node) or all(key.value not in keys.GOAL for key, _ in node.value):
        return read_condition(reader, node, local), None
    found = reader.source.entries(node, "`goal`", keys.GOAL)
    if "that" not in found:
        raise reader.source.error(node, "this goal needs `that`", "put its condition under `that`")
    says = reader.sentence(found["says"].value, local) if "says" in found else None
    return read_condition(reader, found["that"].value, local), says


def read_need(reader: Reader, entry: Entry, with_signs: bool) -> Need:
    source = reader.source
    place = source.place(entry.key)
    if not isinstance(entry.value, MappingNode):
        return Need(source.word(entry.value, "a type", TYPES), place)
    found = source.entries(entry.value, f"the need `{entry.key.value}`", keys.NEED)
    need = Need(source.word(found["type"].value, "a type", TYPES) if "type" in found else "any", place)
    if "about" in found:
        need.about = source.word(found["about"].value, "`about`")
    if "format" in found:
        need.format = source.word(found["format"].value, "a format", (*formats.OF_PUZZLES, formats.TILE_SET))
        if need.type != (wanted := "map" if need.format == formats.TILE_SET else "rows"):
            raise source.error(found["format"].value, f"the format `{need.format}` is for data of the type `{wanted}`")
    if "blank" in found:
        if need.type not in ("rows", "list"):
            raise source.error(found["blank"].key, "`blank` is for data of the type `rows` or `list`")
        need.blank = source.word(found["blank"].value, "`blank`")
    if "layout" in found:
        required(source, entry, found, "blank", "a need with `layout`")
        need.layout = source.word(found["layout"].value, "`layout`")
    if "empty" in found:
        need.empty = source.word(found["empty"].value, "`empty`")
    if "signs" in found and with_signs:
        need.signs = reader.expression(found["signs"].value)
    if "edit" in found:
        need.edit = source.word(found["edit"].value, "a way to edit", keys.EDITS)
        if need.type not in (types := keys.EDITS[need.edit]):
            why = f"`edit: {need.edit}` is for data of the type " + " or ".join(f"`{each}`" for each in types)
            raise source.error(found["edit"].value, why)
    if "square" in found:
        need.is_square = source.word(found["square"].value, "a truth value", ("true", "false")) == "true"
    if "default" in found:
        key, node = found["default"]
        is_optional = is_null(node) and not is_empty(node)  # even for text, where a given `null` is that word
        need.default = Datum(None) if is_optional else read_given(source, entry.key.value, need.type, key, node)
        if isinstance(node, ScalarNode) and not node.style and lookalikes.looks_null(node.value):
            source.doubt(node, *lookalikes.warning_for(node.value))
    return need


def read_check(reader: Reader, entry: Entry, data: Collection[str]) -> Check:
    source, what = reader.source, f"the check `{entry.key.value}`"
    found = source.entries(entry.value, what, keys.CHECK)
    if ("that" in found) == ("signs" in found):
        raise source.error(entry.key, f"{what} takes either `that` or `signs`")
    for key, partner in (("at", "that"), ("within", "signs")):
        if key in found and partner not in found:
            raise source.error(found[key].key, f"`{key}` goes with `{partner}`")
    check = Check(entry.key.value, source.place(entry.key))
    if found.keys() & {"of", "signs", "at"}:
        check.of = source.word(required(source, entry, found, "of", what), "a name of data", data)
    check.condition = read_condition(reader, found["that"].value) if "that" in found else None
    check.signs, check.within, check.at, check.message = (
        reader.expression(found[key].value) if key in found else None for key in ("signs", "within", "at", "message")
    )
    check.warns = "warn" in found and source.word(found["warn"].value, "a truth value", ("true", "false")) == "true"
    return check


def read_let(reader: Reader, entry: Entry) -> Expression:
    _, parameters = let_heading(reader.source, entry.key)
    return reader.expression(entry.value) if parameters is None else reader.function(parameters, entry.value)


def read_state(reader: Reader, entry: Entry, local: Mapping[str, str] | None = None) -> StateVariable:
    node, source = entry.value, reader.source
    if is_block(node):
        return StateVariable(reader.expression(node, local))
    if not isinstance(node, MappingNode) or not any(
        key.value in (*keys.STATE, "<<") and not (key.style and node.flow_style) for key, _ in node.value
    ):
        known_errors = len(reader.errors)
        value = reader.expression(node, local)
        if not (reader.errors[known_errors:] and isinstance(node, MappingNode) and not node.flow_style):
            return StateVariable(value)
        del reader.errors[known_errors:]  # a block that is no dict is probably the long form, misspelt
    found = source.entries(node, f"the state variable `{entry.key.value}`", keys.STATE)
    if ("start" in found) == ("starts" in found):
        raise source.error(entry.key, "a state variable takes either `start` or `starts`")
    start = reader.expression(found["starts" if "starts" in found else "start"].value, local)
    promise = reader.expression(found["in"].value) if "in" in found else None
    return StateVariable(start, "starts" in found, promise)


def read_variable(reader: Reader, entry: Entry) -> ConstraintVariable:
    what = f"the variable `{entry.key.value}`"
    if not isinstance(entry.value, MappingNode):
        raise reader.source.error(entry.value, f"{what} needs its domain under `in`", "write `{in: range(10)}`")
    found = reader.source.entries(entry.value, what, keys.VARIABLE)
    local: dict[str, str] = {}
    clauses = reader.clauses(found["for"].value, local) if "for" in found else None
    domain = reader.expression(required(reader.source, entry, found, "in", what), local)
    words = _words(reader.source, found["words"].value) if "words" in found else {}
    called = reader.sentence(found["called"].value, local) if "called" in found else None
    says = reader.sentence(found["says"].value, local) if "says" in found else None
    return ConstraintVariable(clauses, domain, words, called, says)


def _words(source: Source, node: Node) -> dict[str, str]:
    if isinstance(node, SequenceNode):
        return {str(number): source.word(each, "a word") for number, each in enumerate(node.value)}
    return {value: source.word(each.value, "a word") for value, each in source.entries(node, "`words`").items()}


def read_wording(reader: Reader, entry: Entry) -> Wording | None:
    """A constraint's long form, or None if it is only an expression."""
    node, what = entry.value, f"the constraint `{entry.key.value}`"
    if not isinstance(node, MappingNode) or is_block(node):
        return None
    if not any(key.value in ("that", "says") or (key.value == "for" and not node.flow_style) for key, _ in node.value):
        return None
    found, local = reader.source.entries(node, what, keys.CONSTRAINT), dict[str, str]()
    clauses = reader.clauses(found["for"].value, local) if "for" in found else None
    condition = read_condition(reader, required(reader.source, entry, found, "that", what), local)
    says = reader.sentence(found["says"].value, local) if "says" in found else None
    flag = found.get("breaks_symmetry")
    breaks_symmetry = flag is not None and reader.source.word(flag.value, "a truth value", ("true", "false")) == "true"
    return Wording(clauses, condition, says, breaks_symmetry)


def read_query(reader: Reader, entry: Entry, state: Collection[str]) -> Query:
    source, what = reader.source, f"the query `{entry.key.value}`"
    if not isinstance(entry.value, MappingNode):
        raise source.error(entry.value, f"{what} must be a map", "write `{find: shortest}` or `{value: expression}`")
    found = source.entries(entry.value, what, OPTIONS)
    if ("find" in found) == ("value" in found):
        raise source.error(entry.key, f"{what} takes either `find` or `value`")
    kind = source.word(found["find"].value, "a kind of query", KINDS) if "find" in found else "value"
    options = ("find", *KINDS[kind].options) if "find" in found else ("value",)
    if "modulo" in found and "count" in KINDS.get(kind, VALUE).fields:
        mend = f"write `{entry.key.value}.count % m` where the count is used"
        raise source.error(found["modulo"].key, "a count needs no `modulo`", mend)
    named = f"{'an' if kind[0] in 'aeiou' else 'a'} `{kind}` query"
    found = source.entries(entry.value, named, ("for", "until", *options, *query_changes.KEYS))
    if "find" in found:
        for key in KINDS[kind].required:
            required(source, entry, found, key, named)
    if len(aims := [key for key in ("minimize", "maximize", "prefer") if key in found]) > 1:
        raise source.error(entry.key, f"{what} takes `{aims[0]}` or `{aims[1]}`, not both")
    if "until" in found and "for" not in found:
        mend = "to stop a search at a state, give it a `goal`"
        raise source.error(found["until"].key, "`until` ends a query's `for`, and this one has none", mend)
    local: dict[str, str] = {}
    query = Query(entry.key.value, source.place(entry.key), kind)
    query.clauses = reader.clauses(found["for"].value, local) if "for" in found else None
    query.changes = query_changes.read_changes(reader, found, local)
    for key, (_, node) in found.items():
        if key == "start":
            starts = source.entries(node, "`start`, which takes state variables", state)
            query.start = {name: read_state(reader, start, local) for name, start in starts.items()}
        elif key == "illegal":
            query.skips_illegal = source.word(node, "what to do at an illegal move", ("stop", "skip")) == "skip"
        elif key == "at_loss":
            query.ends_at_loss = source.word(node, "what a loss means", ("fail", "end")) == "end"
        elif key == "goal" and query.traits.is_valued and is_null(node):
            raise source.error(node, "a query can replace the file's goal, but not take it away", _NO_GOAL_MEND)
        elif key == "first":
            query.first = source.word(node, "an order of routes", ("moves", "labels"))
        elif key == "hardest":
            query.hardest = source.word(node, "a kind of step", HARDEST)
        elif key == "where":
            query.play_local = reader.new_local("play")
            query.options[key] = read_condition(reader, node, {**local, "play": query.play_local})
        elif key == "until":
            query.answer_local = reader.new_local("answer")
            query.options[key] = read_condition(reader, node, {**local, "answer": query.answer_local})
            if query.name in query.options[key].names:
                raise source.error(node, f"`{query.name}` is not complete here", "the latest answer is `answer`")
        elif key == "goal":
            query.options[key], query.goal_says = read_goal(reader, node, local)
        elif key == "estimate":
            query.options[key] = estimates.as_number(reader.expression(node, local))
        elif key not in ("find", "for", *query_changes.KEYS):
            query.options[key] = reader.expression(node, local)
    return query
