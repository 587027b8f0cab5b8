"""A block: a map that stands for an expression, with local names, early results and a last line `return`.

`return` is a word of Python and so never an expression. No map that is a dict can have it as a key.
"""

import ast
import re
from collections.abc import Callable
from typing import Any

from yaml import MappingNode, Node

from solver.language.expressions.expression_source import ExpressionSource
from solver.language.yaml.source import DEEPEST, KEEP_ORDER, Entry, Source

RETURN = "return"


class Naming(ast.expr):
    """`target: value`, and then the rest of the block."""

    _fields = ("target", "value", "body")

    def __init__(self, target: ast.expr, value: ast.expr, body: ast.expr) -> None:
        self.target, self.value, self.body = target, value, body


def is_block(node: Node) -> bool:
    """Whether the node is a map with the key `return`. In braces, a quoted `'return'` is a dict's key."""
    return isinstance(node, MappingNode) and any(
        key.value == RETURN and not (node.flow_style and key.style) for key, _ in node.value
    )


def looks_like_block(node: MappingNode) -> bool:
    """Whether a map with no `return` has a key that only a block could have."""
    return any(isinstance(key.value, str) and re.match(r"(if|elif|else|return)\b", key.value) for key, _ in node.value)


def parse_block(source: Source, node: Node, parse: Callable[[Source, Node], ast.expr]) -> ast.expr:
    """The block as nested `Naming`s and conditional expressions. `parse` reads each of its values."""
    *steps, last = source.pairs(node, "a block")
    if last.key.value != RETURN:
        mend = f"put `return` last; {KEEP_ORDER}" if source.is_sorted_dump else "put `return` last"
        raise source.error(last.key, "this line comes after `return`, which ends its block", mend)
    if len(steps) > 1 and source.is_sorted_dump:
        why = "the keys of this file look sorted, and the lines of this block run in order"
        source.doubt(node, why, f"{KEEP_ORDER}; if the order is right, add a comment to the file")
    tree, words = parse(source, last.value), _words(source, last)
    for step in reversed(steps):
        value, words = parse(source, step.value), f"{_words(source, step)}; {words}"
        if re.match(r"if\b", step.key.value):
            tree = ast.IfExp(parse_after_keyword(source, step.key, "if"), value, tree)
        else:
            tree = Naming(parse_names(source, step.key), value, tree)
        _place(tree, ExpressionSource(source, step.key, text=words))
        if _depth(tree) > DEEPEST:
            why = f"this block is nested more than {DEEPEST} deep, where each line is inside the one before"
            raise source.error(node, why, "move some of it to functions of their own")
    return tree


def parse_after_keyword(source: Source, key: Node, keyword: str) -> ast.expr:
    """The expression in a key such as `if n < 2`."""
    if key.value == keyword:
        raise source.error(key, f"`{keyword}` needs its condition before the colon", f"write `{keyword} n < 2:`")
    return ExpressionSource(source, key, "( ", keyword=keyword).parse()


def parse_names(source: Source, key: Node) -> ast.expr:
    """A key that gives a value one name, or a name for each of its items: `q, r`."""
    if re.match(r"(elif|else)\b", key.value):
        raise source.error(key, "a block has no `else` or `elif`", "the lines after an `if` run only if it fails")
    target = ExpressionSource(source, key, "( ").parse()
    parts = (ast.Name, ast.Tuple, ast.List, ast.Starred, ast.Load)
    if isinstance(target, ast.Starred) or not all(isinstance(each, parts) for each in ast.walk(target)):
        mend = "write a name, or names with commas between; a function goes under the file's `let`"
        raise source.error(key, f"`{key.value}` cannot be a local name", mend)
    return target


def _words(source: Source, line: Entry) -> str:
    if is_block(line.value):
        return f"{line.key.value}: ({'; '.join(_words(source, each) for each in source.pairs(line.value, 'a block'))})"
    return f"{line.key.value}: {ExpressionSource(source, line.value).text}"


def _place(tree: Any, written_in: ExpressionSource) -> None:
    """Puts the tree at the start of its source, with all of that as its text."""
    tree.written_in, tree.lineno, tree.col_offset = written_in, 1, 1


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level:
        depth, level = depth + 1, [child for node in level for child in ast.iter_child_nodes(node) if child._fields]
    return depth
