"""One grammar for expressions, whichever Python runs them: that of Python 3.12.

Python's f-strings changed in 3.12, and their corners have differed between its patch releases, so they are read in
`fstrings`. What later grammars add in new kinds of node, the allow-list refuses; what they add in old kinds is
refused in `python_parser`.
"""

import ast
import re
import warnings

from solver.language.expressions.python_parser import parse_without_fstrings

_MAY_FORMAT = re.compile(r"""(?<!\w)(?:[ft]r?|r[ft])['"]""", re.IGNORECASE)
_MARK = re.compile(r"""('''|\"\"\"|'|")(?:\\.|[^\\])*?\1|#[^\n]*|[()\[\]{}]""", re.DOTALL)


def parse_expression(text: str) -> ast.expr:
    """Raises SyntaxError. Line ends are allowed only inside brackets."""
    with warnings.catch_warnings(action="ignore"):
        if _MAY_FORMAT.search(text):
            from solver.language.expressions.fstrings import parse_with_fstrings

            return parse_with_fstrings(text)
        return parse_without_fstrings(text)


def comments_and_brackets(text: str) -> list[int]:
    """The offset of each `#` and bracket outside quotes. The text is known to parse."""
    if not _MAY_FORMAT.search(text):
        return [mark.start() for mark in _MARK.finditer(text) if not mark[1]]
    from solver.language.expressions.fstrings import Scanner

    return Scanner(text).comments_and_brackets()
