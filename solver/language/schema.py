"""A JSON Schema for puzzle files, made from the tables that the loader reads.

It knows keys and shapes. Names and expressions are for `puzzle check`.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from solver import formats
from solver.formats.puzzlink.codes import CODES
from solver.language import generate_section, keys, layers, query_changes
from solver.language.data import TYPES
from solver.language.documents import built_in_names
from solver.language.query_kinds import HARDEST, KINDS, OPTIONS

Schema = dict[str, Any]
_ANYTHING: Schema = {}  # data, or an expression, which YAML may read as any type
_TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
_THEN: Schema = {"$ref": "#/definitions/then"}
_NAME: Schema = {"type": ["string", "boolean"]}  # `on` and `no` are booleans to some readers


def _closed(table: Mapping[str, str], shapes: Mapping[str, Schema], required: Iterable[str] = ()) -> Schema:
    """A map with only the table's keys. `null` is an empty section, or removes an inherited entry."""
    properties = {key: {"description": about, **shapes.get(key, _ANYTHING)} for key, about in table.items()}
    closed = {"type": ["object", "null"], "properties": properties, "additionalProperties": False}
    return closed | ({"required": needed} if (needed := list(required)) else {})


def _named(entry: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": entry}


def _short_or_long(short: Schema, long: Schema) -> Schema:
    return {"if": {"type": "object"}, "then": long, "else": short}


def _state() -> Schema:
    """A map is the long form if it has a start. Any other is a dict or a set, written as an expression."""
    has_start = [{"required": ["start"]}, {"required": ["starts"]}]
    long = _closed(keys.STATE, {}) | {"oneOf": has_start}
    is_long = {"type": "object", "anyOf": [*has_start, {"required": ["in"]}]}
    return _named({"properties": long["properties"], "if": is_long, "then": long})


def _then() -> Schema:
    """A map of assignments, or a list of phases. A phase is such a map too, unless it has a key of the long form."""
    is_long = {"anyOf": [{"required": [key]} for key in keys.LONG_PHASE]}
    long = _closed(keys.PHASE, {"for": _TEXT, "let": _named(_ANYTHING), "then": _THEN}, ["then"])
    return {"type": ["object", "null", "array"], "items": {"type": "object", "if": is_long, "then": long}}


def _query() -> Schema:
    shapes = {"find": {"enum": list(KINDS)}, "for": _TEXT, "start": _state(), "hardest": {"enum": list(HARDEST)}}
    shapes["at_loss"] = {"enum": ["fail", "end"]}
    query = _closed(OPTIONS, shapes | {"illegal": {"enum": ["stop", "skip"]}, "first": {"enum": ["moves", "labels"]}})
    shared = ["for", "until", *query_changes.KEYS]
    cases = [
        {
            "if": {"type": "object", "properties": {"find": {"const": name}}, "required": ["find"]},
            "then": {"propertyNames": {"enum": ["find", *shared, *kind.options]}, "required": [*kind.required]},
        }
        for name, kind in KINDS.items()
    ]
    value = {"if": {"required": ["find"]}, "else": {"propertyNames": {"enum": ["value", *shared]}}}
    return query | {"allOf": [*cases, value, {"anyOf": [{"required": ["find"]}, {"required": ["value"]}]}]}


def _show() -> Schema:
    color = {"anyOf": [{"enum": list(layers.COLORS)}, {"type": "string", "pattern": f"^{layers.HEX_COLOR}$"}]}
    shape = {"anyOf": [{"enum": list(layers.SHAPES)}, {"type": "array"}]}
    parts = {
        "name": _TEXT,
        "color": color,
        "symbol": _TEXT,
        "shape": shape,
        "colors": {"type": "array", "items": color},
    }
    legend, draw = _named(_short_or_long(_TEXT, _closed(layers.LEGEND, parts))), {"type": ["array", "null"]}
    return _closed(
        layers.SHOW, {"legend": legend, "draw": draw | {"items": _NAME}, "grid": {"enum": [*layers.GRIDS, None]}}
    )


def json_schema() -> Schema:
    names = built_in_names()
    rules = sorted({*names, *(name.removeprefix("judge/") for name in names)})
    move = {"for": _TEXT, "chance": _TEXT, "let": _named(_ANYTHING), "then": _THEN, "says": _TEXT}
    judge = dict.fromkeys(("url", "time", "memory", "between", "end"), _TEXT)
    judge |= {"first": _named(_TEXT), "read": _named(_TEXT)}
    judge["keep"] = _named(_ANYTHING)
    loss = _closed(keys.LOSS, {}, ["if"])
    is_worded = {"type": "object", "anyOf": [{"required": ["that"]}, {"required": ["says"]}]}
    readers = {"enum": [*formats.OF_PUZZLES, formats.TILE_SET]}
    editing: dict[str, Schema] = {"edit": {"enum": list(keys.EDITS)}, "square": {"type": "boolean"}}
    need = _closed(keys.NEED, {"type": {"enum": list(TYPES)}, "about": _TEXT, "format": readers} | editing)
    part = _closed(keys.ADDRESS_PART, {"code": {"enum": list(CODES)}})
    varied = _closed(generate_section.VARY, {"symmetry": {"enum": list(generate_section.SYMMETRIES)}})
    constraint = {"for": _TEXT, "says": _TEXT, "breaks_symmetry": {"type": "boolean"}}
    sections = {
        "format": {"const": keys.FORMAT},
        "title": _TEXT,
        "about": _TEXT,
        "rules": {"anyOf": [{"enum": rules}, {"type": "string", "pattern": r"\.[yY][aA]?[mM][lL]$"}]},
        "added": {"type": "array", "items": _NAME},
        "needs": _named(_short_or_long({"enum": [*TYPES, None]}, need)),
        **dict.fromkeys(("given", "let", "expect"), _named(_ANYTHING)),
        "constraints": _named({"if": is_worded, "then": _closed(keys.CONSTRAINT, constraint, ["that"])}),
        "checks": _named(_closed(keys.CHECK, {"of": _NAME, "warn": {"type": "boolean"}})),
        "notation": {"enum": [*formats.NOTATIONS, None]},
        "address": _closed(
            keys.ADDRESS, {"parts": _short_or_long(_ANYTHING, part) | {"items": part}}, ["genre", "parts"]
        ),
        "state": _state(),
        "moves": (moves := _named(_closed(keys.MOVE, move, ["then"]))),
        "backward": _short_or_long({"enum": ["moves", None]}, moves),
        "lose": _named({"if": {"type": "object", "not": {"required": ["return"]}}, "then": loss}),
        "game": _closed(keys.GAME, {}),
        "variables": _named(_closed(keys.VARIABLE, {"for": _TEXT, "called": _TEXT, "says": _TEXT}, ["in"])),
        "queries": _named(_query()),
        "judge": _closed(keys.JUDGE, judge) | {"anyOf": [{"required": ["print"]}, {"required": ["last"]}]},
        "show": _show(),
        "generate": _closed(generate_section.GENERATE, {"vary": _named(varied)}, ["vary"]),
    }
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A Puzzlewright file"}
    return heading | _closed(keys.FILE, sections) | {"type": "object", "definitions": {"then": _then()}}
