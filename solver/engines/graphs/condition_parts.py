"""A condition taken apart at its outer `and` and `all(...)`, for saying which part of it fails."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.base.limits import tick
from solver.core import tree
from solver.core.tree import Apply, Loop
from solver.language.expressions.reader import Expression
from solver.language.scope import NO_LOCALS, Locals, Scope
from solver.values.base import brief


class Part(NamedTuple):
    condition: Expression
    local: Locals

    def __str__(self) -> str:
        bound = [f"{name.partition('#')[0]} = {brief(self.local[name], 40)}" for name in self.condition.locals]
        return self.condition.text + (f" with {', '.join(bound)}" if bound else "")


def parts_of(scope: Scope, condition: Expression, local: Locals = NO_LOCALS) -> Iterator[Part]:
    """The parts that must all hold for the condition to, in order."""
    tick()
    book = scope.rulebook
    match condition.core:
        case tree.And(operands) if not _is_chain(condition, operands[0]):
            for operand in operands:
                yield from parts_of(scope, condition.part(operand), local)
            return
        case tree.Global(name) if name in book.lets and isinstance(book.lets[name].core, tree.And | Apply):
            inner = list(parts_of(scope, book.lets[name]))
            yield from inner if len(inner) > 1 else [Part(condition, local)]
            return
        case tree.Let(name, value, body) if body.site and not condition.part(value).names & book.varying.keys():
            with suppress(PuzzleError):
                inside = {**local, name: scope.evaluate(condition.part(value), local)}
                yield from parts_of(scope, condition.part(body), inside)
                return
        case Apply("all", [(Loop() as loop) | Apply("list", [Loop() as loop])]):
            if (bindings := _bindings(scope, condition, loop, local)) is not None:
                each = condition.part(loop.item)
                for binding in bindings:
                    yield from parts_of(scope, each, binding)
                return
    yield Part(condition, local)


def _is_chain(condition: Expression, first: tree.Node) -> bool:
    """Whether an `and` was written as `a < b < c`, whose links have no text of their own."""
    return first.site is not None and first.site.text == condition.text


def _bindings(scope: Scope, whole: Expression, loop: Loop, local: Locals) -> list[Locals] | None:
    """The loop's bindings. None if they depend on a variable, or fail without the conditions before them."""
    names = tree.names_in(tuple(clause.pattern for clause in loop.clauses if isinstance(clause, tree.For)))
    row = tree.apply("[,]", *map(tree.Local, names))
    rows = Expression(tree.apply("list", Loop(loop.clauses, row)), whole.place)
    if rows.names & scope.rulebook.varying.keys():
        return None
    try:
        return [{**local, **dict(zip(names, values, strict=True))} for values in scope.evaluate(rows, local)]
    except PuzzleError:
        return None
