"""One operation of an expression with holes for its operands, so that the one evaluator can carry it out."""

import ast
from copy import copy
from typing import Any, NamedTuple

from solver.language.expressions import COMPREHENSIONS, Expression, builtin_called, is_local

_STOP_EARLY = ("all", "any", "next")  # so their comprehension must not be made into a list first
_SIGNS = (ast.Starred, ast.Slice, ast.FormattedValue, ast.keyword)  # parts of an operation, not operands


class Stencil(NamedTuple):
    """`operands` are the values of the expression's locals, in order."""

    expression: Expression
    operands: list[ast.expr]


def stencil(whole: Expression) -> Stencil:
    """Of a comprehension, only the first iterable is an operand. A `lambda` stays as it is."""
    holes: dict[str, ast.expr] = {}

    def hole(node: ast.AST) -> ast.AST:
        if isinstance(node, _SIGNS):
            return hollow(node)
        if not isinstance(node, ast.expr) or isinstance(node, ast.Lambda):
            return node
        holes[name := f"#{len(holes)}"] = node
        return ast.Name(name, ast.Load())

    def hollow(node: ast.AST) -> ast.AST:
        new = copy(node)
        for field, value in ast.iter_fields(node):
            if field == "func" and isinstance(value, ast.Attribute):
                setattr(new, field, hollow(value))
            elif field == "func" and isinstance(value, ast.Name) and not is_local(value.id):
                continue
            elif isinstance(value, list):
                setattr(new, field, [each and hole(each) for each in value])
            elif isinstance(value, ast.AST):
                setattr(new, field, hole(value))
        return new

    def hollow_loop(loop: Any) -> ast.AST:
        new, first = copy(loop), copy(loop.generators[0])
        first.iter = hole(first.iter)
        new.generators = [first, *loop.generators[1:]]
        return new  # type: ignore[no-any-return]

    tree: Any = copy(whole.tree)
    if isinstance(tree, COMPREHENSIONS):
        tree = hollow_loop(tree)
    elif builtin_called(tree) in _STOP_EARLY and tree.args and isinstance(tree.args[0], ast.GeneratorExp):
        tree.args = [hollow_loop(tree.args[0]), *map(hole, tree.args[1:])]
    elif not isinstance(tree, ast.Name):
        tree = hollow(tree)
    expression = Expression(tree, whole.place)
    expression.locals = (*holes, *(name for name in expression.locals if name not in holes))
    return Stencil(expression, [holes.get(name) or ast.Name(name, ast.Load()) for name in expression.locals])
