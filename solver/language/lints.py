"""Warnings about comparisons that can never hold, such as a board's `'1'` against the number 1."""

import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from solver.base.errors import PuzzleWarning, describe
from solver.core import tree, typed, types
from solver.core.numerals import typed as meaning_of
from solver.core.tree import Apply, Constant, Global
from solver.core.typed import Typed
from solver.core.types import UNKNOWN, NoType, Type
from solver.language.comparison_types import comparisons
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.values.directions import Direction

_NAMES = {
    "bool": "a number",
    "int": "a number",
    "real": "a number",
    "char": "text",
    "text": "text",
    "tuple": "a list",
    **{kind: f"a {kind}" for kind in ("direction", "cell", "list", "set", "dict", "board", "plane", "die", "record")},
}
_LOOKS_FALSE = tuple(spell(word) for word in ("false", "no", "off") for spell in (str.lower, str.title, str.upper))
_MENDS = {
    frozenset({"text", "a number"}): "a cell of a text board is text: quote the digit, as in '1', or use `int`",
    frozenset({"text", "a direction"}): "compare with a direction, such as `north`, or use its `.short`",
    frozenset({"text", "a cell"}): "for the value on a cell, write `board[cell]`",
    frozenset({"a number", "a cell"}): "for the value on a cell, write `board[cell]`",
    frozenset({"a set", "a dict"}): "`{}` is an empty dict; an empty set is `set()`",
    frozenset({"a set", "a list"}): "convert one of them with `set` or `sorted`",
    frozenset({"text", "a list"}): "convert one of them with `list` or `''.join`",
}
Sides = tuple[str, str]


@lru_cache(maxsize=256)
def _mismatch(left: Type, right: Type, may_be_a_name: bool) -> Sides | None:
    """What the two sides are, if no value of one can equal a value of the other. Null is left out of it."""
    pairs = [
        (a, b) for a in types.variants(types.without_null(left)) for b in types.variants(types.without_null(right))
    ]
    found = [_variants_differ(a, b, may_be_a_name) for a, b in pairs]
    return found[0] if found and all(found) else None


def _variants_differ(a: Type, b: Type, may_be_a_name: bool) -> Sides | None:
    if a.kind not in _NAMES or b.kind not in _NAMES:
        return None
    sides = _NAMES[a.kind], _NAMES[b.kind]
    if {*sides} == {"text", "a direction"}:
        return None if may_be_a_name and types.CHAR not in (a, b) else sides
    if {*sides} in ({"a list"}, {"a set"}, {"a list", "a cell"}):
        inside = _mismatch(types.item_of(a) or UNKNOWN, types.item_of(b) or UNKNOWN, may_be_a_name)
        return inside and (f"{sides[0]} that holds {inside[0]}", f"{sides[1]} that holds {inside[1]}")
    return None if sides[0] == sides[1] else sides


def _may_be_a_name(side: Typed, is_searched: bool) -> bool:
    """Whether it may be text that spells a direction, or that has one in it."""
    match side:
        case typed.Literal(_, str(text)):
            return any(name in text if is_searched else name == text for name in Direction)
        case typed.Use(_, definition) if not definition.is_recursive:
            return _may_be_a_name(definition.body, is_searched)
        case typed.Pack(_, parts) | typed.Primitive(_, "set_of", parts):
            return any(_may_be_a_name(each, False) for each in parts)
        case typed.Convert(_, value):
            return _may_be_a_name(value, is_searched)
    return not (isinstance(side, typed.Primitive) and side.function == "short_name")


def _compared(operation: str, operands: Sequence[Typed]) -> Sides | None:
    first, second = operands[:2]
    is_search = operation not in ("==", "!=")
    may_be_a_name = all(_may_be_a_name(each, is_search) for each in (first, second))
    if not is_search:
        return _mismatch(first.type, second.type, may_be_a_name)
    wanted, holder = (first, second) if operation.endswith("in") else (second, first)
    kinds = types.variants(types.without_null(holder.type))
    members = types.join_all(_searched(each, operation) for each in kinds)
    found = _mismatch(wanted.type, members, may_be_a_name)
    return found if found is None or wanted is first else (found[1], found[0])


def _searched(holder: Type, operation: str) -> Type:
    if holder.kind in ("char", "text", "direction"):
        return types.TEXT
    return holder.parts[0] if (holder.kind, operation) == ("board", ".find_all()") else types.item_of(holder) or UNKNOWN


def _tests_a_setting(scope: Scope, node: Apply) -> bool:
    """Whether other data could change the result: `limit == 'none'` fails when the limit is 5, yet is no mistake."""
    match node.arguments:
        case (Global(name), Constant(value)) | (Constant(value), Global(name)) if name in scope.data:
            is_read = scope.rulebook.judge and name in scope.rulebook.judge.first | scope.rulebook.judge.read
            spelled = (each[:20] for each in (value, scope[name]) if isinstance(each, str))
            return node.operation in ("==", "!=") and not is_read and all(meaning_of(each) == each for each in spelled)
    return False


def _mismatches(scope: Scope, asked: Collection[str]) -> Iterator[str]:
    for site, (node, uses) in comparisons(scope, asked).items():
        found = [_compared(node.operation, operands) for operands in uses]
        if all(found) and (sides := found[0]) and not _tests_a_setting(scope, node):
            verdicts = {"==": "never holds", "in": "never holds", "!=": "always holds", "not in": "always holds"}
            verdict = verdicts.get(node.operation, "never finds anything")
            why = f"warning: `{site.text}` {verdict}: it compares {sides[0]} with {sides[1]}"
            yield describe(why, site.place, _MENDS.get(frozenset(each.rpartition("holds ")[2] for each in sides)))


def _conditions(book: Rulebook) -> Iterator[tree.Node]:
    yield from (step.core for move in book.moves.values() for name, step in move.steps if name is None)
    phases = (phase for move in book.moves.values() for phase in move.then.walk())
    yield from (phase.condition.core for phase in phases if phase.condition)
    for expression in book.expressions():
        for node in tree.walk(expression.core):
            match node:
                case tree.If(test) | tree.Test(test) | Apply("not", [test]):
                    yield test
                case tree.And(tests) | tree.Or(tests):
                    yield from tests


def _text_for_false(scope: Scope) -> Iterator[str]:
    """Warns of `False` or `no` as a condition. Other YAML readers take them for false, but here they are text."""
    book = scope.rulebook
    doubtful = {name for name, datum in scope.data.items() if datum.value in _LOOKS_FALSE and not datum.is_doubted}
    if not doubtful:
        return
    for test in _conditions(book):
        name = test.name if isinstance(test, Global) else ""
        if name in doubtful and (name not in book.needs or book.needs[name].type == "any"):
            datum = scope.data[name]
            why = f"warning: `{name}` is the text {datum.value!r}, so as a condition it always holds"
            place = datum.place or (test.site.place if test.site else None)
            yield describe(why, place, "write `false`, in lower case and with no quotes")


def _keys_for_values(book: Rulebook) -> Iterator[str]:
    """Warns of a family of variables where its values were meant. As with any dict, a loop over it gives its keys."""
    families = {name for name, variable in book.variables.items() if variable.clauses}
    for expression in (*book.constraints.values(), *book.lets.values()) if families else ():
        for node in tree.walk(expression.core):
            match node:
                case Apply("all_different" | "sum", [Global(name)]) if name in families:
                    why = f"warning: `{node.operation}({name})` reads the keys of `{name}`, and no variable"
                    yield describe(
                        why, node.site.place if node.site else None, f"write `{node.operation}({name}.values())`"
                    )


def run_lints(scope: Scope, asked: Collection[str] = ()) -> None:
    """Warns of comparisons whose result is fixed by their types, and of text such as `no` used as a condition.

    Nothing is computed for a query that is not `asked`: it is checked as far as its text shows.
    """
    doubts = [*_text_for_false(scope), *_keys_for_values(scope.rulebook)]
    with suppress(RecursionError, NoType):  # these warnings are skipped if the rules cannot be typed
        doubts += _mismatches(scope, asked)
    for doubt in dict.fromkeys(doubts):
        warnings.warn(PuzzleWarning(doubt), stacklevel=1)
