"""Parsing an expression that has no f-strings with Python's own parser, held to the grammar of 3.12."""

import ast
import re
from typing import NoReturn

from solver.base.limits import tick

_UNPACKING = "a comprehension cannot unpack its item with `*` or `**`; add a clause, as in `[x for r in g for x in r]`"


def parse_without_fstrings(text: str) -> ast.expr:
    try:
        tree = ast.parse(text, mode="eval").body
    except SyntaxError as error:
        if re.search("unpacking cannot be used in.* comprehension", error.msg):
            error.msg = _UNPACKING
        raise
    if "*" in text and "for" in text:
        _refuse_later_grammar(tree, text)
    return tree


def _refuse_later_grammar(tree: ast.expr, text: str) -> None:
    for node in ast.walk(tree):
        tick()
        if isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp) and isinstance(node.elt, ast.Starred):
            _refuse(node.elt, text)
        if isinstance(node, ast.DictComp) and not (node.key and node.value):
            _refuse(node.key or node.value, text)


def _refuse(node: ast.expr, text: str) -> NoReturn:
    before = text.split("\n")[node.lineno - 1].encode()[: node.col_offset].decode()
    before = re.sub(r"\*\*\s*$", "", before)  # which is no part of a dict's node
    raise SyntaxError(_UNPACKING, ("", node.lineno, len(before) + 1, None))
