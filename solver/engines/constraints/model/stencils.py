"""One operation of an expression with holes for its operands, so that it can be carried out on any values."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from solver.base.errors import Place
from solver.core import tree
from solver.core.table import OPERATIONS
from solver.core.tree import Apply, Node
from solver.core.word_builtins import READS_FILES
from solver.language.expressions.reader import Expression
from solver.values.base import Value

# These make a comprehension's list, or stop early in it. Any other operation can take the list as an operand.
_OWN_LOOP = frozenset({"list", "set", "dict", "all", "any", "next"})


class Stencil(NamedTuple):
    """`operands` give the values of the expression's locals, in order."""

    expression: Expression
    operands: list[Node]
    is_plain: bool  # the operands are its arguments, and none is passed by name
    run: Callable[..., Value] | None  # the table's own function, where that is all there is to it


def stencil(whole: Node, place: Place) -> Stencil:
    """The node's stencil. Of a comprehension only the first iterable is an operand; of a `lambda`, its locals."""
    holes: dict[str, Node] = {}

    def hole(node: Node) -> Node:
        match node:
            case tree.Spread() | Apply("::"):
                return tree.rebuilt(node, hole)
            case tree.Lambda():
                return node
            case tree.Global() if isinstance(whole, tree.Call) and node is whole.function:
                return node  # the evaluator needs its name for the names of its parameters
            case tree.Loop([first, *others]) if isinstance(whole, Apply) and whole.operation in _OWN_LOOP:
                return replace(node, clauses=(tree.rebuilt(first, hole), *others))
        holes[name := tree.fresh()] = tree.apply("list", node, like=node) if isinstance(node, tree.Loop) else node
        return tree.Local(name)

    hollow = tree.rebuilt(whole, hole)
    expression, is_plain, run = Expression(hollow, place), False, None
    if isinstance(hollow, Apply) and not hollow.keywords:
        is_plain = all(isinstance(each, tree.Local) for each in hollow.arguments)
        if is_plain and hollow.operation in OPERATIONS and hollow.operation not in READS_FILES:
            run = OPERATIONS[hollow.operation].run
    return Stencil(expression, [holes.get(name) or tree.Local(name) for name in expression.locals], is_plain, run)
