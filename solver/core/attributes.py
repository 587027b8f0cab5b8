"""The attributes that expressions may use. Nothing else of a value can be reached."""

from collections.abc import Callable
from functools import cache, partial
from inspect import getattr_static
from types import FunctionType

from solver.base.errors import PuzzleError, suggest
from solver.core.memory_accounting import checking_size, make_room, size_checked
from solver.core.operations import each, listed
from solver.core.table import BUILTINS
from solver.core.word_builtins import WORD_TYPES
from solver.values.base import Dict, Exposed, Value, brief, kind
from solver.values.boards import Board, Plane
from solver.values.dice import ArrowDie, Die
from solver.values.directions import Direction
from solver.values.grids import Cell
from solver.values.hex_layout import HexLayout
from solver.values.records import Record
from solver.values.rows import DoubtfulText, refuse_doubtful

EXPOSED_TYPES: tuple[type[Exposed], ...] = (Board, Cell, Direction, Die, ArrowDie, HexLayout, *WORD_TYPES)
INSTEAD = {
    **dict.fromkeys(("format", "format_map"), "`format` is not available; use an f-string"),
    **dict.fromkeys(("append", "extend", "insert"), "values never change; write `items + [item]`"),
    **dict.fromkeys(("add", "remove", "discard", "update", "pop"), "values never change; use `|` and `-`"),
    **dict.fromkeys(("sort", "reverse"), "values never change; use `sorted` or `reversed`"),
    "neighbours": "did you mean `neighbors`?",
}
_NESTING = frozenset({"replace", "padded"})  # methods of our own values that put an argument inside their result
_MOST_COMPARISONS = 10**9
_TYPES: dict[Value, type] = {
    BUILTINS["list"]: tuple,
    BUILTINS["set"]: frozenset,
    **{BUILTINS[owner.__name__]: owner for owner in (str, dict, int)},
}


def _returning_list(method: Callable[..., Value], is_nesting: bool = False) -> Callable[..., Value]:
    """Wraps a method to give a tuple. Only one that `is_nesting` makes a list larger or deeper than its owner."""

    def call(value: Value, *arguments: Value, **options: Value) -> Value:
        if isinstance(value, DoubtfulText) and value.lost_lines:
            refuse_doubtful(value)
        make_room(32 * len(value), "a list")
        found = tuple(method(value, *arguments, **options))
        return size_checked(found) if is_nesting else found

    return call


def _refusing_long_search(method: Callable[..., Value]) -> Callable[..., Value]:
    """Wraps a method that may compare each character of a text with each of its argument, and cannot be stopped."""

    def call(value: str, *arguments: Value, **options: Value) -> Value:
        for wanted in (*arguments, *options.values()):
            if isinstance(wanted, str) and len(wanted) > 100 and len(value) * len(wanted) > _MOST_COMPARISONS:
                raise PuzzleError(f"these texts are too long for `{method.__name__}`")
        return method(value, *arguments, **options)

    return call


def _padding(method: Callable[..., Value]) -> Callable[..., Value]:
    def call(value: str, width: int, *fill: str) -> Value:
        make_room(width if isinstance(width, int) else 0, "a text")
        return method(value, width, *fill)

    return call


def _join(separator: str, items: Value) -> str:
    parts = listed(items)
    if set(map(type, parts)) != {str}:  # the quick test first
        for part in each(parts):
            if not isinstance(part, str):
                raise PuzzleError(f"`join` takes texts, and {brief(part)} is {kind(part)}", mend="convert with `str`")
    make_room(sum(map(len, parts)) + len(separator) * len(parts), "a text")
    return separator.join(parts)


def _replace(value: str, old: str, new: str, count: int = -1) -> str:
    make_room(len(value) + value.count(old) * len(new), "a text")
    return value.replace(old, new, count)


def _maketrans(_: Value, first: Value, *others: str) -> Value:
    return Dict(str.maketrans(dict(first) if isinstance(first, dict) else first, *others))  # Python takes no subclass


def _translate(value: str, table: Value) -> str:
    if not isinstance(table, dict):
        raise PuzzleError(f"`translate` takes a dict from `maketrans`, not {brief(table)}")
    make_room(len(value) * max((len(new) for new in table.values() if isinstance(new, str)), default=1), "a text")
    return value.translate(table)


def _expandtabs(value: str, tabsize: int = 8) -> str:
    make_room(value.count("\t") * tabsize, "a text")
    return value.expandtabs(tabsize)


def _index(items: Value, wanted: Value, *span: int) -> Value:
    try:
        return items.index(wanted, *span)
    except ValueError:
        raise PuzzleError(f"{brief(wanted)} is not in {brief(items, 60)}") from None


def _methods_of(owner: type, names: str) -> dict[str, Callable[..., Value]]:
    return {name: getattr(owner, name) for name in names.split()}


METHODS: dict[type, dict[str, Callable[..., Value]]] = {
    str: {
        **_methods_of(str, "capitalize casefold count endswith find lower partition removeprefix removesuffix"),
        **_methods_of(str, "startswith swapcase title upper isalnum isalpha isascii"),
        **{
            name: _refusing_long_search(f)
            for name, f in _methods_of(str, "strip lstrip rstrip rfind rindex rpartition").items()
        },
        **_methods_of(str, "isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper"),
        **{name: _returning_list(method) for name, method in _methods_of(str, "split splitlines").items()},
        "rsplit": _returning_list(_refusing_long_search(str.rsplit)),
        **{name: _padding(method) for name, method in _methods_of(str, "center ljust rjust zfill").items()},
        "join": _join,
        "replace": _replace,
        "index": _index,
        "expandtabs": _expandtabs,
        "translate": _translate,
        "maketrans": _maketrans,
    },
    tuple: {"count": tuple.count, "index": _index, "copy": lambda items: items},
    frozenset: _methods_of(
        frozenset, "union intersection difference symmetric_difference issubset issuperset isdisjoint copy"
    ),
    dict: {
        **{name: _returning_list(method) for name, method in _methods_of(dict, "keys values").items()},
        "items": _returning_list(dict.items, is_nesting=True),
        "get": dict.get,
        "fromkeys": lambda _, keys, value=None: size_checked(Dict.fromkeys(each(keys), value)),
        "copy": lambda entries: entries,
    },
}
ALL = frozenset().union(*(owner._exposed for owner in EXPOSED_TYPES), *METHODS.values(), {"bit_count", "bit_length"})
METHODS[int] = _methods_of(int, "bit_count bit_length")


def methods_named(name: str) -> list[Callable[..., Value]]:
    """Every method with this name, unbound, for checking a call's arguments."""
    found = [getattr(owner, name, None) for owner in EXPOSED_TYPES if name in owner._exposed]
    return [method for method in found + [methods.get(name) for methods in METHODS.values()] if callable(method)]


@cache
def owners_of(name: str) -> tuple[type[Exposed], ...]:
    """The types for which `attribute` is plain `getattr`."""
    return () if name in _NESTING else tuple(owner for owner in EXPOSED_TYPES if name in owner._exposed)


@cache
def methods_by_type(name: str) -> dict[type, Callable[..., Value]]:
    """For the commonest types, the function that `attribute` binds to a value."""
    found = {Dict if owner is dict else owner: methods[name] for owner, methods in METHODS.items() if name in methods}
    owners: tuple[type[Exposed], ...] = (Plane, *owners_of(name))
    for owner in owners:
        if name in owner._exposed and isinstance(function := getattr_static(owner, name, None), FunctionType):
            found[owner] = function
    return found


def method_of(value: Value, name: str) -> Callable[..., Value]:
    """The method as a function that takes its owner first, for a type that `methods_by_type` does not list."""
    bound = attribute(value, name)
    return lambda _, /, *arguments, **options: bound(*arguments, **options)


def _unbound(owner: type, name: str, /, *arguments: Value, **options: Value) -> Value:
    """A method reached through its type, as in `key=str.lower` and `set.union(*sets)`."""
    if name in ("maketrans", "fromkeys"):
        return METHODS[owner][name](None, *arguments, **options)
    if not arguments or not isinstance(arguments[0], owner):
        found = brief(arguments[0], 60) if arguments else "nothing"
        raise PuzzleError(f"this `{name}` takes {kind(owner())} first, and was given {found}")
    return METHODS[owner][name](*arguments, **options)


def attribute(value: Value, name: str) -> Value:
    """`value.name`, if expressions may use it. Otherwise raises an error that suggests what to write."""
    if isinstance(value, Exposed):
        if name in value._exposed:
            return checking_size(getattr(value, name)) if name in _NESTING else getattr(value, name)
        if isinstance(value, Record) and name in value._fields:
            return getattr(value, name)
    elif name in (methods := METHODS.get(type(value), {})):
        return partial(methods[name], value)
    elif callable(value) and value in _TYPES and name in METHODS[_TYPES[value]]:
        return partial(_unbound, _TYPES[value], name)
    offered = {*getattr(value, "_exposed", ()), *getattr(value, "_fields", ())}
    for owner, methods in METHODS.items():
        if isinstance(value, owner):
            if name in methods:
                return partial(methods[name], value)
            offered |= set(methods)
    mend = suggest(name, offered)
    if value is None:
        mend = "if this comes from a search, test `.found` first"
    elif isinstance(value, tuple) and name in ("x", "y"):
        mend = "a plain pair is not a cell; index it with [0] and [1], or write `board.cell(*pair)`"
    raise PuzzleError(f"{brief(value, 60)} is {kind(value)}, which has no `{name}`", mend=mend)
