"""One grammar for expressions, whichever Python runs them: that of Python 3.12.

Python's f-strings changed in 3.12, and their corners have differed between its patch releases, so they are read in
`fstrings`. What later grammars add in new kinds of node, the allow-list refuses; what they add in old kinds is
refused here.
"""

import ast
import re
import warnings
from typing import NoReturn

from solver.base.limits import tick

_MAY_FORMAT = re.compile(r"""(?<!\w)(?:[ft]r?|r[ft])['"]""", re.IGNORECASE)
_MARK = re.compile(r"""('''|\"\"\"|'|")(?:\\.|[^\\])*?\1|#[^\n]*|[()\[\]{}]""", re.DOTALL)
_UNPACKING = "a comprehension cannot unpack its item with `*` or `**`; add a clause, as in `[x for r in g for x in r]`"


def parse_expression(text: str) -> ast.expr:
    """Raises SyntaxError. Line ends are allowed only inside brackets."""
    with warnings.catch_warnings(action="ignore"):
        if _MAY_FORMAT.search(text):
            from solver.language.expressions.fstrings import parse_with_fstrings

            return parse_with_fstrings(text)
        return parse_without_fstrings(text)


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


def comments_and_brackets(text: str) -> list[int]:
    """The offset of each `#` and bracket outside quotes. The text is known to parse."""
    if not _MAY_FORMAT.search(text):
        return [mark.start() for mark in _MARK.finditer(text) if not mark[1]]
    from solver.language.expressions.fstrings import Scanner

    return Scanner(text).comments_and_brackets()
