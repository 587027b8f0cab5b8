"""A condition taken apart at its outer `and` and `all(...)`, for saying which part of it fails."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.base.limits import tick
from solver.language.expressions import Expression, builtin_called, is_local
from solver.language.scope import NO_LOCALS, Locals, Scope
from solver.values.base import brief


class Part(NamedTuple):
    condition: Expression
    local: Locals

    def __str__(self) -> str:
        bound = [f"{name.partition('#')[0]} = {brief(self.local[name], 40)}" for name in self.condition.locals]
        return self.condition.text + (f" with {', '.join(bound)}" if bound else "")


def parts_of(scope: Scope, condition: Expression, local: Locals = NO_LOCALS) -> Iterator[Part]:
    tick()
    book = scope.rulebook
    match tree := condition.tree:
        case ast.BoolOp(ast.And(), values):
            for value in values:
                yield from parts_of(scope, condition.part(value), local)
            return
        case ast.Name(name) if name in book.lets and isinstance(book.lets[name].tree, ast.BoolOp | ast.Call):
            inner = list(parts_of(scope, book.lets[name]))
            yield from inner if len(inner) > 1 else [Part(condition, local)]
            return
        case ast.Call(args=[ast.GeneratorExp(item, clauses) | ast.ListComp(item, clauses)]) if (
            builtin_called(tree) == "all" and (bindings := _bindings(scope, condition, clauses, local)) is not None
        ):
            each = condition.part(item)
            for binding in bindings:
                yield from parts_of(scope, each, binding)
            return
    yield Part(condition, local)


def _bindings(scope: Scope, whole: Expression, clauses: list[ast.comprehension], local: Locals) -> list[Locals] | None:
    """None if the clauses depend on a variable, or cannot be worked out without the conditions before them."""
    targets = (node for clause in clauses for node in ast.walk(clause.target))
    names = [node.id for node in targets if isinstance(node, ast.Name) and is_local(node.id)]
    row = ast.Tuple([ast.Name(name, ast.Load()) for name in names], ast.Load())
    rows = Expression(ast.ListComp(row, clauses), whole.place)
    if rows.names & scope.rulebook.varying.keys():
        return None
    try:
        return [{**local, **dict(zip(names, values, strict=True))} for values in scope.evaluate(rows, local)]
    except PuzzleError:
        return None
