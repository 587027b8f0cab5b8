"""Reading each kind of entry from its YAML node."""

import ast
import re
from collections.abc import Collection, Mapping

from yaml import MappingNode, Node, ScalarNode

from solver import formats
from solver.base.errors import PuzzleError, suggest
from solver.core.tree import Constant
from solver.language import estimates, keys, query_changes
from solver.language.data import TYPES, Datum, read_given
from solver.language.expressions.blocks import is_block
from solver.language.expressions.expression_source import ExpressionSource, place_of, text_of
from solver.language.expressions.parsing import map_error, parse
from solver.language.expressions.reader import Expression, Reader, clauses_in, name_fault
from solver.language.parts import (
    Assignment,
    Chance,
    Check,
    ConstraintVariable,
    InputShape,
    Judge,
    Move,
    Need,
    Query,
    StateVariable,
)
from solver.language.query_kinds import KINDS, OPTIONS
from solver.language.yaml import lookalikes
from solver.language.yaml.source import KEEP_ORDER, Entry, Source, is_empty, is_null

TOKENS = ("int", "word", "line", "rest", "json", "group", "groups")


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


def _required(source: Source, entry: Entry, found: Mapping[str, Entry], key: str, what: str) -> Node:
    if key not in found:
        raise source.error(entry.key, f"{what} needs `{key}`")
    return found[key].value


def read_condition(reader: Reader, node: Node, local: Mapping[str, str] | None = None) -> Expression:
    """Reads a condition, refusing a block map: `at: G` under `goal` would be a dict, and so always true."""
    if isinstance(node, MappingNode) and not node.flow_style and not is_block(node):
        reader.errors.append(map_error(reader.source, node))
        return Expression(Constant(None), reader.source.place(node))
    return reader.condition(node, local)


def read_need(source: Source, entry: Entry) -> Need:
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
        check.of = source.word(_required(source, entry, found, "of", what), "a name of data", data)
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


def read_move(reader: Reader, entry: Entry, state: Collection[str]) -> Move:
    source, what = reader.source, f"the move `{entry.key.value}`"
    found = source.entries(entry.value, what, keys.MOVE)
    then = source.entries(_required(source, entry, found, "then", what), "`then`")
    if is_empty(found["then"].value):
        mend = "indent its assignments under it; for a move that changes nothing, write `then: {}`"
        raise source.error(found["then"].key, "`then` is empty", mend)
    local: dict[str, str] = {}
    clauses = reader.clauses(found["for"].value, local) if "for" in found else None
    written: dict[str | None, Node] = {}
    for key, (_, node) in found.items():
        if key == "if":
            written[None] = node
        elif key == "let":
            for name, step in source.entries(node, "a move's `let`").items():
                written[checked_name(source, step.key, name)] = step.value
    later = _after_the_draw(source, found, written)
    steps = _read_steps(reader, {name: node for name, node in written.items() if name not in later}, local)
    chance = None
    if "chance" in found:
        drawn = reader.clauses(found["chance"].value, local, "chance")
        chance = Chance(drawn, _read_steps(reader, later, local), None)
        chance.weight = reader.expression(found["weight"].value, local) if "weight" in found else None
    assignments = []
    for each in then.values():
        try:
            assignments.append(_read_assignment(reader, each, dict(local), state))
        except PuzzleError as error:
            reader.errors.append(error)
    cost, label, score = (
        reader.expression(found[key].value, local) if key in found else None for key in ("cost", "label", "score")
    )
    return Move(entry.key.value, source.place(entry.key), clauses, steps, assignments, cost, label, score, chance)


def _after_the_draw(
    source: Source, move: Mapping[str, Entry], steps: Mapping[str | None, Node]
) -> dict[str | None, Node]:
    """Those of a move's `let`s that use a name which its `chance` draws, directly or through one another."""
    if "chance" not in move:
        if "weight" in move:
            raise source.error(move["weight"].key, "`weight` goes with `chance`", "say what is drawn, under `chance`")
        return {}
    clauses = clauses_in(source, move["chance"].value, "chance").generators
    unknown: set[str | None] = {
        node.id for clause in clauses for node in ast.walk(clause.target) if isinstance(node, ast.Name)
    }
    used = {name: set(_names_in(source, node)) for name, node in steps.items()}
    later: set[str | None] = set()
    while more := {name for name in steps.keys() - later if used[name] & (unknown | later)}:
        later |= more
    if None in later:
        why = f"`if` is tested before the draw, so it cannot use `{min(used[None] & (unknown | later))}`"
        raise source.error(steps[None], why, "to leave outcomes out, put an `if` in the clauses of `chance`")
    return {name: node for name, node in steps.items() if name in later}


def _read_steps(
    reader: Reader, waiting: dict[str | None, Node], local: dict[str, str]
) -> list[tuple[str | None, Expression]]:
    """A move's `let`s, by name, and its `if`, in the order written.

    A step that cannot be read until a later `let` is known comes after it, since YAML libraries sort keys.
    """
    steps: list[tuple[str | None, Expression]] = []
    begun: dict[str | None, None] = {}  # a stack: each step waits for the one after it
    while waiting:
        name = next(reversed(begun)) if begun else next(iter(waiting))
        begun[name], node, known_errors = None, waiting[name], len(reader.errors)
        step = read_condition(reader, node, local) if name is None else reader.expression(node, local)
        mentioned = _names_in(reader.source, node) if reader.errors[known_errors:] else ()
        if wanted := next((each for each in mentioned if each in waiting and each not in begun), None):
            del reader.errors[known_errors:]
            begun[wanted] = None
            continue
        del waiting[name], begun[name]
        if name is not None:
            local[name] = reader.new_local(name)
        steps.append((name and local[name], step))
    return steps


def _names_in(source: Source, node: Node) -> list[str]:
    """The names that an expression uses and does not bind."""
    try:
        names = [each for each in ast.walk(parse(source, node)) if isinstance(each, ast.Name)]
    except PuzzleError:
        return []
    bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return [name.id for name in names if name.id not in bound]


def _read_assignment(reader: Reader, entry: Entry, local: dict[str, str], state: Collection[str]) -> Assignment:
    place = reader.source.place(entry.key)
    target, clauses = reader.target(entry.key, local)
    indexes: list[Expression] = []
    while isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
        indexes.insert(0, reader.checked(target.slice, local, place))
        target = target.value
    if not isinstance(target, ast.Name):
        raise PuzzleError("`then` assigns to a state variable or an item in one", place, "write `at` or `tiles[gap]`")
    if target.id not in state:
        raise PuzzleError(f"`{target.id}` is not a state variable", place, suggest(target.id, state, "state variables"))
    return Assignment(target.id, indexes, clauses, reader.expression(entry.value, local), place)


def read_variable(reader: Reader, entry: Entry) -> ConstraintVariable:
    what = f"the variable `{entry.key.value}`"
    if not isinstance(entry.value, MappingNode):
        raise reader.source.error(entry.value, f"{what} needs its domain under `in`", "write `{in: range(10)}`")
    found = reader.source.entries(entry.value, what, keys.VARIABLE)
    local: dict[str, str] = {}
    clauses = reader.clauses(found["for"].value, local) if "for" in found else None
    return ConstraintVariable(clauses, reader.expression(_required(reader.source, entry, found, "in", what), local))


def read_query(reader: Reader, entry: Entry, state: Collection[str]) -> Query:
    source, what = reader.source, f"the query `{entry.key.value}`"
    if not isinstance(entry.value, MappingNode):
        raise source.error(entry.value, f"{what} must be a map", "write `{find: shortest}` or `{value: expression}`")
    found = source.entries(entry.value, what, OPTIONS)
    if ("find" in found) == ("value" in found):
        raise source.error(entry.key, f"{what} takes either `find` or `value`")
    kind = source.word(found["find"].value, "a kind of query", KINDS) if "find" in found else "value"
    options = ("find", *KINDS[kind].options) if "find" in found else ("value",)
    found = source.entries(entry.value, f"a `{kind}` query", ("for", *options, *query_changes.KEYS))
    if "find" in found:
        for key in KINDS[kind].required:
            _required(source, entry, found, key, f"a `{kind}` query")
    if len(aims := [key for key in ("minimize", "maximize", "prefer") if key in found]) > 1:
        raise source.error(entry.key, f"{what} takes `{aims[0]}` or `{aims[1]}`, not both")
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
        elif key == "first":
            query.first = source.word(node, "an order of routes", ("moves", "labels"))
        elif key == "where":
            query.play_local = reader.new_local("play")
            query.options[key] = read_condition(reader, node, {**local, "play": query.play_local})
        elif key == "estimate":
            query.options[key] = estimates.as_number(reader.expression(node, local))
        elif key not in ("find", "for", *query_changes.KEYS):
            query.options[key] = (
                read_condition(reader, node, local) if key == "goal" else reader.expression(node, local)
            )
    return query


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
        output=reader.expression(_required(source, entry, found, "print", "a judge")),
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
