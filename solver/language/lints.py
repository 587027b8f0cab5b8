"""Warnings about comparisons that can never hold, such as a board's `'1'` against the number 1."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress

from solver.base.errors import PuzzleWarning, describe
from solver.core.numerals import typed
from solver.language.expressions import COMPREHENSIONS
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.language.snippets import place_of, text_of
from solver.language.sorts import NULL, UNKNOWN, Sorter, Sorts, indexed, members

# Values of different kinds are never equal, except for these.
_ALSO_EQUALS = {"a name": {"text", "a direction"}, "a cell": {"a list"}, "a record": {"an answer"}}
_LOOKS_FALSE = tuple(spell(word) for word in ("false", "no", "off") for spell in (str.lower, str.title, str.upper))
_MENDS = {
    frozenset({"text", "a number"}): "a cell of a text board is text: quote the digit, as in '1', or use `int`",
    frozenset({"text", "a direction"}): "compare with a direction, such as `north`, or use its `.short`",
    frozenset({"text", "a cell"}): "for the value on a cell, write `board[cell]`",
    frozenset({"a number", "a cell"}): "for the value on a cell, write `board[cell]`",
    frozenset({"a set", "a dict"}): "`{}` is an empty dict; an empty set is `set()`",
    frozenset({"a set", "a list"}): "convert one of them with `set` or `sorted`",
}


def _mismatch(left: Sorts, right: Sorts) -> tuple[str, str] | None:
    """What the two sides are, if no value of one can equal a value of the other."""
    sides = [{sort.kind for sort in side - NULL} for side in (left, right)]
    widened = [side.union(*(_ALSO_EQUALS.get(each, ()) for each in side)) for side in sides]
    if not all(sides) or any(sort.kind in side for sort in UNKNOWN for side in sides) or widened[0] & widened[1]:
        return None
    a, b = (min(side).replace("a name", "text") for side in sides)
    return a, b


def _tests_a_setting(scope: Scope, left: ast.expr, right: ast.expr) -> bool:
    """`limit == 'none'` never holds when the limit given is 5, but other data could make it."""
    match left, right:
        case (ast.Name(name), ast.Constant(value)) | (ast.Constant(value), ast.Name(name)) if name in scope.data:
            return not any(isinstance(each, str) and typed(each[:20]) != each[:20] for each in (value, scope[name]))
    return False


def _mismatches(scope: Scope, sorter: Sorter, node: ast.AST) -> Iterator[tuple[str, tuple[str, str] | None]]:
    match node:
        case ast.Compare(first, ops, others):
            for left, op, right in zip([first, *others], ops, others, strict=False):
                verdict = "never holds" if isinstance(op, ast.Eq | ast.In) else "always holds"
                if isinstance(op, ast.Eq | ast.NotEq) and not _tests_a_setting(scope, left, right):
                    yield verdict, _mismatch(sorter.of(left), sorter.of(right))
                elif isinstance(op, ast.In | ast.NotIn):
                    yield verdict, _mismatch(sorter.of(left), members(sorter.of(right)))
        case ast.Call(ast.Attribute(owner, "find_all" | "count"), [wanted]):
            yield "never finds anything", _mismatch(indexed(sorter.of(owner)), sorter.of(wanted))
        case ast.Call(ast.Attribute(owner, "get"), [wanted, *_]):
            yield "never finds anything", _mismatch(members(sorter.of(owner)), sorter.of(wanted))


def _conditions(book: Rulebook) -> Iterator[ast.expr]:
    yield from (step.tree for move in book.moves.values() for name, step in move.steps if name is None)
    for expression in book.expressions():
        for node in ast.walk(expression.tree):
            match node:
                case ast.IfExp(test) | ast.UnaryOp(ast.Not(), test):
                    yield test
                case ast.BoolOp(_, tests) | ast.comprehension(ifs=tests):
                    yield from tests


def _text_for_false(scope: Scope) -> Iterator[str]:
    """YAML elsewhere reads `False` and `no` as false. Here they are text, and any text but '' is true."""
    book = scope.rulebook
    for test in _conditions(book):
        name = test.id if isinstance(test, ast.Name) else ""
        is_untyped = name not in book.needs or book.needs[name].type == "any"
        if is_untyped and (datum := scope.data.get(name)) and datum.value in _LOOKS_FALSE and not datum.is_doubted:
            why = f"warning: `{name}` is the text {datum.value!r}, so as a condition it always holds"
            yield describe(why, datum.place or place_of(test), "write `false`, in lower case and with no quotes")


def _doubts(scope: Scope) -> Iterator[str]:
    yield from _text_for_false(scope)
    sorter = Sorter(scope)
    for expression in scope.rulebook.expressions():
        for node in ast.walk(expression.tree):
            if isinstance(node, COMPREHENSIONS):
                sorter.bind(node.generators)
            for verdict, kinds in _mismatches(scope, sorter, node):
                if kinds:
                    why = f"warning: `{text_of(node)}` {verdict}: it compares {kinds[0]} with {kinds[1]}"
                    yield describe(why, place_of(node), _MENDS.get(frozenset(kinds)))


def warn_of_doubts(scope: Scope) -> None:
    with suppress(RecursionError):  # a very long chain of lets costs only the warnings
        for doubt in dict.fromkeys(_doubts(scope)):
            warnings.warn(PuzzleWarning(doubt), stacklevel=1)
