"""Rearranging checked trees so that more of them can be tabulated. The trees themselves are never changed."""

import ast
import copy
from collections.abc import Collection, Sequence
from typing import Any

from solver.language.expressions import file_names, free_locals
from solver.language.snippets import written_as

READ, ITEM = "read#", "item#"


def has_stars(nodes: Sequence[ast.expr]) -> bool:
    return any(isinstance(node, ast.Starred) for node in nodes)


def called_on_item(function: ast.expr) -> ast.expr:
    """A `key=` such as `abs`, as a call on the local ITEM."""
    return ast.Call(function, [ast.Name(ITEM, ast.Load())], [])


def plainer_dict(node: Any) -> ast.expr:
    """A dict comprehension as a call of `dict`, and `a | {k: v}` as `{**a, k: v}`."""
    if isinstance(node, ast.DictComp):
        pairs = ast.ListComp(ast.Tuple([node.key, node.value], ast.Load()), node.generators)
        plainer: ast.expr = ast.Call(ast.Name("$dict", ast.Load()), [written_as(pairs, node)], [])
    else:
        plainer = ast.Dict([None, *node.right.keys], [node.left, *node.right.values])
    return written_as(plainer, node)  # type: ignore[no-any-return]


def one_read_terms(
    node: ast.GeneratorExp, varying: Collection[str]
) -> tuple[list[ast.comprehension], ast.expr, ast.expr] | None:
    """A sum whose terms each read one item of the state, such as `f(c, tiles[c]) for c in cells if tiles[c]`.

    Gives its loops, that read, and the term as a function of the local READ, with the last `if` folded in.
    """
    *outer, last = node.generators
    test = ast.BoolOp(ast.And(), [*last.ifs, ast.Constant(True)])
    term: Any = ast.IfExp(test, node.elt, ast.Constant(0)) if last.ifs else node.elt
    reads = [n for n in ast.walk(term) if isinstance(n, ast.Subscript) and getattr(n.value, "id", None) in varying]
    # The read moves to the front, so it must not be one that a condition guards.
    first = last.ifs[0] if last.ifs else node.elt
    is_guarded = any(isinstance(n, ast.BoolOp | ast.IfExp) for n in ast.walk(first))
    reads = [] if is_guarded else [read for read in reads if read in ast.walk(first)]
    if not reads or not set(free_locals(reads[0])) <= set(free_locals(term)):
        return None

    def replaced(part: Any) -> Any:
        if isinstance(part, ast.Subscript) and ast.dump(part) == ast.dump(reads[0]):
            return ast.Name(READ, ast.Load())
        if not isinstance(part, ast.AST):
            return list(map(replaced, part)) if isinstance(part, list) else part
        part = copy.copy(part)
        for field, old in ast.iter_fields(part):
            setattr(part, field, replaced(old))
        return part

    term = replaced(term)
    if not file_names(term).isdisjoint(varying):
        return None
    return [*outer, ast.comprehension(last.target, last.iter, [], 0)], reads[0], term
