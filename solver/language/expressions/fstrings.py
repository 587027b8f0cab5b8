"""F-strings, read the same way on every Python: a field may hold any quotes, backslashes and line ends.

Python parses the text around them, in which each is blanked to `''` with every position kept.
"""

import ast
import re
from bisect import bisect_right
from typing import Any, NoReturn

from solver.base.limits import tick, ticking
from solver.language.expressions.python_parser import parse_without_fstrings
from solver.language.yaml.source import BRACKET_DEPTH

_OPENING = r"""(?P<prefix>(?<!\w)(?i:[rbuft]|r[bft]|[bft]r))?(?P<quote>'''|\"\"\"|'|")"""
_TOKEN = re.compile(rf"{_OPENING}|#.*|[=!<>]=|[()\[\]{{}}=!:]")
_NEXT_TEXT = re.compile(rf"(?:\s|\\\n|#.*)*+(?={_OPENING})")
_ENDING = re.compile(r"(?P<equals>=\s*)?(?:!(?P<conversion>[sra])\s*)?(?=[:}])")
_PLAIN = re.compile(r"""[^\\{}'"\n]+|\\N\{[^{}'"\n]*\}|\\[^{}]|.""", re.DOTALL)
_RAW = re.compile(r"""[^\\{}'"\n]+|\\[^{}]|.""", re.DOTALL)


class _Texts:
    """Adjacent string literals, which are one value."""

    def __init__(self, start: int) -> None:
        self.start = self.end = start
        self.is_formatted = False
        self.parts: list[ast.expr] = []


def parse_with_fstrings(text: str) -> ast.expr:
    return Scanner(text).expression(0, of_field=False)[0]


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.is_ascii = text.isascii()
        self.line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
        self.marks: list[int] = []  # of the comments and brackets passed

    def position(self, at: int) -> tuple[int, int]:
        line = bisect_right(self.line_starts, at)
        return line, at - self.line_starts[line - 1]

    def tree_position(self, at: int) -> tuple[int, int]:
        """The line and column as `ast` counts them, which is in bytes."""
        line, column = self.position(at)
        return line, column if self.is_ascii else len(self.text[at - column : at].encode())

    def placed(self, node: Any, start: int, end: int) -> Any:
        node.lineno, node.col_offset = self.tree_position(start)
        node.end_lineno, node.end_col_offset = self.tree_position(end)
        return node

    def fail(self, message: str, at: int) -> NoReturn:
        line, column = self.position(at)
        raise SyntaxError(message, ("", line, column + 1, None))

    def comments_and_brackets(self) -> list[int]:
        self.scan(0, of_field=False)
        return self.marks

    def scan(self, at: int, of_field: bool) -> tuple[list[_Texts], int]:
        """The f-strings of the expression that starts here, and its end."""
        found, depth, start = [], 0, at
        while token := _TOKEN.search(self.text, at):
            tick()
            at = token.end()
            if token["quote"]:
                texts = self.texts(token.start())
                if texts.is_formatted:
                    found.append(texts)
                at = texts.end
            elif of_field and depth == 0 and token[0] in ("}", "=", "!", ":"):
                return found, token.start()
            elif token[0][0] in "#()[]{}":
                self.marks.append(token.start())
                depth += BRACKET_DEPTH.get(token[0], 0)
                if of_field and depth < 0:
                    self.fail(f"f-string: unmatched {token[0]!r}", token.start())
        if of_field:
            self.fail("f-string: expecting '}'", start - 1)
        return found, len(self.text)

    def expression(self, start: int, of_field: bool) -> tuple[ast.expr, int]:
        """Parses the expression that starts here, and gives its end too. `of_field` says that it is inside braces."""
        found, end = self.scan(start, of_field)
        if of_field and not re.sub("#.*", "", self.text[start:end]).strip():
            self.fail("f-string: an expression is missing between the braces", start - 1)
        opening, closing = ("(", ")") if of_field else ("", "")  # round brackets take the place of a field's braces
        origin, parts, at = start - len(opening), [opening], start
        for texts in found:
            lines = self.text[texts.start : texts.end].split("\n")
            parts += [self.text[at : texts.start], "''", "\n".join(" " * len(line.encode()) for line in lines)[2:]]
            at = texts.end
        blanked = "".join(parts) + self.text[at:end] + closing
        try:
            tree = parse_without_fstrings(blanked)
        except SyntaxError as error:
            self.fail(error.msg, self.offset_of(error, blanked, origin))
        formatted = {self.tree_position(texts.start): texts for texts in found}
        return self.restored(tree, self.tree_position(origin), formatted), end

    def offset_of(self, error: SyntaxError, blanked: str, origin: int) -> int:
        *above, last = blanked.split("\n")[: error.lineno or 1]
        before = "\n".join([*above, last[: max((error.offset or 1) - 1, 0)]])
        return origin + len(self.text[origin:].encode()[: len(before.encode())].decode(errors="ignore"))

    def restored(self, tree: ast.expr, origin: tuple[int, int], formatted: dict[tuple[int, int], _Texts]) -> ast.expr:
        """The tree, moved to where its text starts, and with its f-strings in place of the blanks."""
        top = ast.Expression(tree)
        nodes: list[Any] = list(ticking(ast.walk(top)))
        for node in nodes:
            if hasattr(node, "lineno"):
                if node.lineno == 1:
                    node.col_offset += origin[1]
                if node.end_lineno == 1:
                    node.end_col_offset += origin[1]
                node.lineno += origin[0] - 1
                node.end_lineno += origin[0] - 1
        if not formatted:
            return tree
        # What ends in a blanked f-string ends where that did.
        ends = {(line, column + 2): self.tree_position(texts.end) for (line, column), texts in formatted.items()}

        def swap(node: Any) -> Any:
            if isinstance(node, ast.Constant) and (texts := formatted.get((node.lineno, node.col_offset))):
                return self.joined(texts.parts, texts.start, texts.end)
            return node

        for node in ticking(nodes):
            if end := ends.get((getattr(node, "end_lineno", 0), getattr(node, "end_col_offset", 0))):
                node.end_lineno, node.end_col_offset = end
            for name, value in ast.iter_fields(node):
                setattr(node, name, list(map(swap, value)) if isinstance(value, list) else swap(value))
        return top.body

    def joined(self, parts: list[ast.expr], start: int, end: int) -> Any:
        merged: list[Any] = []
        for part in parts:
            if not isinstance(part, ast.Constant):
                merged.append(part)
            elif not isinstance(part.value, str):
                self.fail("cannot mix bytes and nonbytes literals", start)
            elif merged and isinstance(merged[-1], ast.Constant):
                merged[-1].value = f"{merged[-1].value!s}{part.value}"
            elif part.value:
                merged.append(self.placed(part, start, end))
        return self.placed(ast.JoinedStr(merged), start, end)

    def texts(self, at: int) -> _Texts:
        """Reads the adjacent string literals that start here."""
        found = _Texts(at)
        while (gap := _NEXT_TEXT.match(self.text, at)) is not None:
            start, prefix, quote = gap.end(), (gap["prefix"] or "").lower(), gap["quote"]
            self.marks += [at + comment.start() for comment in re.finditer("#.*", gap[0])]
            if "t" in prefix:
                self.fail("t-strings are not part of the language; write an f-string", start)
            found.is_formatted |= "f" in prefix
            at = self.content(start, start + len(prefix) + len(quote), prefix, quote, found.parts) + len(quote)
        found.end = at
        return found

    def content(
        self, start: int, at: int, prefix: str, quote: str, parts: list[ast.expr], in_spec: bool = False
    ) -> int:
        """Adds the parts of a text, or of a field's format, and gives the place of the quote or brace that ends it."""
        text, pieces = self.text, list[str]()
        while True:
            tick()
            token = (_RAW if "r" in prefix else _PLAIN).match(text, at)
            if not token or (token[0] == "\n" and len(quote) == 1):
                self.fail("unterminated string literal", start)
            is_brace = "f" in prefix and token[0] in ("{", "}")
            if is_brace and not in_spec and text.startswith(token[0] * 2, at):
                at += 1
            elif is_brace or text.startswith(quote, at):
                parts.append(self.constant("".join(pieces), prefix, start))
                pieces = []
                if token[0] == "{":
                    at = self.field(at, prefix, quote, parts)
                    continue
                if is_brace != in_spec:
                    self.fail("f-string: expecting '}'" if in_spec else "f-string: single '}' is not allowed", at)
                return at
            pieces.append(token[0])
            at += len(token[0])

    def constant(self, written: str, prefix: str, at: int) -> ast.Constant:
        if "r" not in prefix and "\\" in written:
            # Python reads the escapes. The dot keeps a last backslash from escaping the quote.
            escaped = re.sub(r'\\.|(")', lambda found: '\\"' if found[1] else found[0], written, flags=re.DOTALL)
            try:
                written = ast.literal_eval(f'"""{escaped}."""')[:-1]
            except SyntaxError as error:
                self.fail(error.msg, at)
        return ast.Constant(written.encode() if "b" in prefix else written)

    def without_comments(self, start: int, end: int) -> str:
        kept = []
        for mark in self.marks[bisect_right(self.marks, start - 1) :]:
            if mark < end and self.text[mark] == "#":
                kept.append(self.text[start:mark])
                start = self.text.index("\n", mark)
        return "".join(kept) + self.text[start:end]

    def field(self, start: int, prefix: str, quote: str, parts: list[ast.expr]) -> int:
        """Adds the field whose brace is here, and gives its end."""
        value, at = self.expression(start + 1, of_field=True)
        if not (ending := _ENDING.match(self.text, at)):
            self.fail("f-string: expecting '}', a format after ':', or !s, !r or !a", at)
        at, spec = ending.end(), None
        if self.text[at] == ":":
            inner: list[ast.expr] = []
            end = self.content(start, at + 1, prefix, quote, inner, in_spec=True)
            at, spec = end, self.joined(inner, at, end)
        conversion = ending["conversion"]
        if ending["equals"]:
            parts.append(ast.Constant(self.without_comments(start + 1, ending.end("equals"))))
            conversion = conversion or (None if spec else "r")
        parts.append(self.placed(ast.FormattedValue(value, ord(conversion) if conversion else -1, spec), start, at + 1))
        return at + 1
