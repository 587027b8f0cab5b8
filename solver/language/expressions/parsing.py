"""Parsing whatever YAML node stands where an expression belongs: a scalar, a list or a map."""

import ast

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from solver.base.errors import PuzzleError
from solver.language.expressions.blocks import is_block, looks_like_block, parse_block
from solver.language.expressions.expression_source import ExpressionSource
from solver.language.expressions.rejoining import rejoined
from solver.language.yaml.source import EXPRESSION_MEND, Source, is_empty, is_null

_UNKNOWN_KEY_MEND = (
    "this map is a dict, so for a text write `('name')`; for local names, end it with `return: expression`"
)


def parse(source: Source, node: Node) -> ast.expr:
    """The tree of whatever stands in an expression's place."""
    if is_block(node):
        return parse_block(source, node, parse)
    try:
        if isinstance(node, SequenceNode) and not node.flow_style:
            return _block_list(source, node)
        if isinstance(node, MappingNode) and not node.flow_style:
            return _block_map(source, node)
        return ExpressionSource(source, node).parse()
    except PuzzleError:
        if isinstance(node, ScalarNode) or not (tree := rejoined(source, node)):
            raise
        return tree


def _block_list(source: Source, node: SequenceNode) -> ast.expr:
    items = [parse(source, item) for item in node.value]
    if len(items) == 1 and _is_bare_comprehension(items[0]):  # what a YAML library makes of `[x for x in xs]`
        why = "this is a list with one item, which is the comprehension's whole list"
        mend = "put the comprehension in parentheses, and unless you want a list inside a list, remove the `-`"
        source.doubt(node, why, mend)
    return ast.List(items, ast.Load())


def _block_map(source: Source, node: MappingNode) -> ast.expr:
    """A dict, as a YAML library writes one."""
    if any(is_empty(value) for _, value in node.value):
        raise map_error(source, node)
    if all(is_null(value) for _, value in node.value):
        why = "this map of nulls may be a set or a dict, since a YAML library writes `{a, b}` so"
        raise source.error(node, why, "write it as one expression in parentheses, such as `({a, b})`")
    try:
        keys, values = ([parse(source, part) for part in parts] for parts in zip(*node.value, strict=True))
    except PuzzleError as error:
        raise map_error(source, node) if error.message.startswith("syntax error") else error from None
    if any(map(_is_bare_comprehension, values)):  # its clauses may belong to the whole dict
        raise map_error(source, node)
    for key in keys:
        vars(key)["mend"] = _UNKNOWN_KEY_MEND
    return ast.Dict([*keys], values)


def _is_bare_comprehension(tree: ast.expr) -> bool:
    """The only brackets around it are those that `ExpressionSource` adds."""
    return isinstance(tree, ast.GeneratorExp) and (tree.lineno, tree.col_offset) == (1, 0)


def map_error(source: Source, node: Node) -> PuzzleError:
    """The error for a block map that stands where an expression belongs."""
    if isinstance(node, MappingNode) and looks_like_block(node):
        return source.error(node, "this block has no `return`", "end it with a line `return: expression`")
    is_slip = any(is_empty(value) for _, value in node.value)
    mend = "check the indentation" if is_slip else f"write a dict in braces; {EXPRESSION_MEND}"
    return source.error(node, "YAML reads this as a map, where an expression belongs", mend)
