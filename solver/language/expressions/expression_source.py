"""An expression's text, taken from its YAML node and parsed, with the way back to its place in the file."""

import ast
import re
from typing import Any

from yaml import Node, ScalarNode

from solver.base.errors import Place, PuzzleError
from solver.base.limits import reserve, ticking
from solver.language.expressions.grammar import comments_and_brackets, parse_expression
from solver.language.yaml.folded_lines import joins_lines
from solver.language.yaml.source import BRACKET_DEPTH, DEEPEST, Source, Unreadable

_ANCHOR = r"(&\S+\s+)?"
# For each kind of YAML quote, a pattern for one written character. Its group matches an escaped blank.
_CHARACTER = {"'": r"''|\S", '"': r"(\\[\sntrvf_NLP])|\\(?:x..|u.{4}|U.{8}|.)|\S"}
_BYTES_PER_CHARACTER = 1000  # of its trees, parsed and compiled


class ExpressionSource:
    """An expression's text. `before` (one line) and `after` wrap it so that Python can parse it.

    The text may start with a `keyword` that is no part of the expression, as in the key `if n < 2`.
    """

    def __init__(
        self, source: Source, node: Node, before: str = "(", after: str = ")", text: str = "", keyword: str = ""
    ) -> None:
        self.source = source
        self.node = node
        self.text: str = text or (
            node.value if isinstance(node, ScalarNode) else re.sub(f"^{_ANCHOR}", "", source.spelling(node))
        )
        self._before, self._keyword = before, keyword
        self._wrapped = f"{before}{self.text}\n{after}"

    def parse(self) -> ast.expr:
        self.refuse_ambiguous()
        reserve(_BYTES_PER_CHARACTER * len(self.text), "this expression")
        try:
            tree = parse_expression(self._wrapped.replace(self._keyword, " " * len(self._keyword), 1))
        except SyntaxError as error:
            raise self._explain(error) from None
        except (RecursionError, MemoryError, ValueError):
            raise self.source.error(self.node, "this expression is nested too deeply, or is not text") from None
        self._refuse_hidden_text()
        level: list[Any] = [tree]
        for _ in range(DEEPEST):
            for node in ticking(level):
                node.written_in = self
            level = [child for node in level for child in ast.iter_child_nodes(node) if child._fields]
            if not level:
                return tree
        raise self.source.error(self.node, f"this expression is nested more than {DEEPEST} deep")

    def _is_quoted(self) -> bool:
        return isinstance(self.node, ScalarNode) and self.node.style in ("'", '"')

    def refuse_ambiguous(self) -> None:
        """Refuses an empty expression, and a quoted name or number, which could be meant as text."""
        text = self.text.strip()
        # or it is a dumped block
        may_be_text = self._is_quoted() and self._before == "(" and not self.text.endswith("\n")
        if may_be_text and (text.isidentifier() or re.fullmatch(r"-?\d*", text)):
            mend = f"for the text write `({self.text!r})`"
            if text:
                mend += f"; for the value, `{text}` with no quotes"
            raise self.source.error(self.node, f"the quoted {self.text!r} is ambiguous: is it text?", mend)
        if not text:
            cause = "YAML reads a `#` here as a comment" if "#" in self.source.after(self.node) else None
            raise self.source.error(self.node, "an expression is missing here", cause)

    def keeps_lines(self) -> bool:
        """Whether YAML has kept its line ends, so that a comment in it ends where its author meant."""
        if not isinstance(self.node, ScalarNode) or isinstance(self.node, Unreadable):
            return True
        return self.node.style == "|" or (
            self._is_quoted() and "\n" in self.text and not joins_lines(self.source, self.node)
        )

    def _refuse_hidden_text(self) -> None:
        """Refuses a `#` that hides the rest of the text, and a bracket that closes the one wrapped around it."""
        closes_first = any(0 <= self.text.find(end) < self.text.rfind(start) for start, end in ("()", "[]"))
        if "#" not in self.text and not closes_first:
            return
        depth = 0
        for at in comments_and_brackets(self._wrapped)[:-1]:
            mark = self._wrapped[at]
            if mark == "#" and not self.keeps_lines():
                mend = f"move the comment out of the expression; for text, write `({self.text.strip()!r})`"
                raise PuzzleError("this `#` would hide the rest of the expression", self._place_at(at), mend)
            depth += BRACKET_DEPTH.get(mark, 0)
            if depth == 0:
                raise PuzzleError("this bracket closes nothing", self._place_at(at))

    def _explain(self, error: SyntaxError) -> PuzzleError:
        text, problem = self.text.strip(), re.sub(r" \(detected at.*| on line \d+", "", error.msg)
        mend = None
        if isinstance(self.node, ScalarNode) and not self.node.style and "#" in self.source.after(self.node):
            mend = "YAML reads ` #` as the start of a comment; put the expression in a `>-` block"
        elif re.match(r"(import|from|def|return|while|del|class)\b", text):
            problem = "statements such as `import` are not part of the language"
        elif re.search(r"(?<![=!<>])=(?!=)", text) and "keyword" not in problem:
            mend = "to compare, write `==`; only `then` assigns"
        elif re.search(r"&&|\|\||!(?!=)", text):
            mend = "write `and`, `or` and `not`"
        elif "non-printable" in problem:
            mend = "retype the spaces here; text copied from a web page often has invisible characters"
        elif stray := re.search("[‘’“”]", text):
            mend = f"{stray[0]} is a typographic quote; use ' or \""
        elif stray := re.search("[≠≤≥×−–—]", text):
            mend = f"{stray[0]} is not an operator; write `!=`, `<=`, `>=`, `*` or `-`"
        elif self._before == "[0 for " and text.startswith("for "):
            mend = "the key is the first `for`; write `for: d in board.directions`"
        elif self._before == "[0 for " and (second := re.search(r", *(\w+ in )", text)):
            mend = f"start each further clause with `for`, and no comma: `... for {second[1]}...`"
        elif self._is_quoted():
            mend = f"YAML's quotes are not part of the expression; for text, write `({self.text!r})`"
        elif self._before == "(" and re.fullmatch(r"[^\W\d]\w*(,? \w+)+[.!?]?", text):
            mend = f"if these words are a text, write `({text!r})`"
        place = self.place(error.lineno or 1, (error.offset or 1) - 1)
        return PuzzleError(f"syntax error: {problem}", place, mend)

    def place(self, line: int, column: int) -> Place:
        """From a position in the parsed text to one in the file. YAML changes only blanks, so we count the rest."""
        start, end = self.node.start_mark, self.node.end_mark
        offset = column - len(self._before)
        is_verbatim = start.line == end.line and self.source.spelling(self.node) == self.text
        if is_verbatim and line == 1 and offset >= 0 and self.text[offset : offset + 1].strip():
            return self.source.place_at(start.line, start.column + offset)
        *above, last = self._wrapped.split("\n")[:line] or [""]
        return self._place_at(len("\n".join([*above, last[:column]])))

    def _place_at(self, offset: int) -> Place:
        return self.place_after(len("".join(self._wrapped[len(self._before) : offset].split())))

    def place_after(self, passed: int) -> Place:
        """Where the text goes on after this many characters that are not blank."""
        spelling = self.source.spelling(self.node)
        opening = re.match(_ANCHOR + (r"['\"]" if self._is_quoted() else r"([|>].*)?"), spelling)
        character = re.compile(_CHARACTER.get(getattr(self.node, "style", ""), r"\S"))
        marks = [m.start() for m in character.finditer(spelling, opening.end() if opening else 0) if not m.lastindex]
        offset = marks[min(passed, len(marks) - 1)] if marks else 0
        *lines, partial = spelling[:offset].split("\n")
        start = self.node.start_mark
        return self.source.place_at(start.line + len(lines), len(partial) + (0 if lines else start.column))

    def place_of(self, node: Any) -> Place:
        line = self._wrapped.split("\n")[node.lineno - 1 :][:1] or [""]
        return self.place(node.lineno, len(line[0].encode()[: node.col_offset].decode(errors="ignore")))

    def text_of(self, node: ast.AST) -> str:
        found = ast.get_source_segment(self._wrapped, node) or self.text
        return " ".join((self.text if found == self._wrapped else found).split())


def place_of(node: ast.AST) -> Place | None:
    """Where a node of a parsed tree was written."""
    written_in: ExpressionSource | None = getattr(node, "written_in", None)
    return written_in.place_of(node) if written_in else None


def text_of(node: ast.AST) -> str:
    """A node of a parsed tree, as it was written."""
    written_in: ExpressionSource | None = getattr(node, "written_in", None)
    return written_in.text_of(node) if written_in else "[...]"


def written_as(new: Any, old: ast.AST) -> Any:
    """`new`, placed where `old` was written."""
    if hasattr(old, "written_in"):
        new.written_in = old.written_in
    return ast.copy_location(new, old)
