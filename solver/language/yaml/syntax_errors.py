"""YAML's own errors, placed, with the likely mend."""

import ast
import re
import warnings
from typing import Any

import yaml

from solver.base.errors import PuzzleError
from solver.language.yaml.margins import margin_mend
from solver.language.yaml.source import EXPRESSION_MEND, ODD_SPACE, SYMBOL_MEND, Source


def explain(source: Source, error: yaml.MarkedYAMLError) -> PuzzleError:
    problem, context = error.problem or "", error.context or ""
    unclosed = "end of stream" in problem or "simple key" in context or "flow" in context
    mark: Any = (unclosed and error.context_mark) or error.problem_mark
    place = source.place_at(mark.line, mark.column)
    indent = place.text[: len(place.text) - len(place.text.lstrip())]
    if "single document" in context:
        return PuzzleError("a second YAML document starts here; a file holds only one", place, "remove the `---`")
    if "\t" in indent or "tab" in problem:
        line = error.problem_mark.line if "tab" in problem and error.problem_mark else mark.line
        return PuzzleError("YAML does not allow a tab in indentation", source.place_at(line), "indent with spaces")
    for line in range(max(mark.line - 1, 0), min(mark.line + 1, len(source.lines))):
        if odd := re.match(rf"( *|[^:]*:){ODD_SPACE}", source.lines[line]):
            return source.odd_space(source.place_at(line, odd.end() - 1))
    if place.text.startswith("```"):
        return PuzzleError("this is a Markdown fence, not part of the puzzle", place, "remove the ``` lines")
    mend = EXPRESSION_MEND
    if margin := margin_mend(source, (error.problem_mark or mark).line) or margin_mend(source, mark.line):
        mend = margin
    elif "simple key" in context:
        mend = "write `key: value`, with a space after the colon, and check the indentation"
    elif "escape" in problem or "hexdecimal" in problem:
        mend = "in double quotes a `\\` starts an escape; use single quotes, or `/` in a path"
    elif "quoted scalar" in context:
        mend = f"close the quote; {mend}"
    elif re.match(r"\s*(title|about|says|called): ", place.text):
        mend = "put text that holds `: `, or starts with a symbol, in quotes"
    elif (written := _lone_expression(place.text)) and " #" not in written and ": " not in written:
        mend = f"put the expression in parentheses, `({written})`, or in a `>-` block"
    elif written and not re.match(r"\{\w+: .*, \w+: ", written):
        mend = "if this is an expression, put it in a `>-` block, since it holds `: ` or ` #`"
    elif re.search("any token|alias|anchor|block scalar|tag|directive|mapping keys", context + problem):
        mend = SYMBOL_MEND
    elif mark.column == len(indent) or ("mapping values" in problem and ": " not in place.text[: mark.column]):
        mend = "check that this line lines up with the others at its level, and that each key above has `: `"
    elif "flow mapping" in context:
        mend = f"close every bracket, or write the map as a block, one key a line; {mend}"
    elif "flow" in context:
        mend = f"close every bracket; {mend}"
    return PuzzleError(f"YAML cannot read this: {problem} {context}".strip(), place, mend)


def _lone_expression(line: str) -> str | None:
    """What follows the key on this line, if Python can read it and it starts with a bracket or a quote."""
    if len(line) > 200 or not (found := re.fullmatch(r"[^:]*: +([\[{'\"].*?) *", line)):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(f"({found[1]})")
    except (SyntaxError, MemoryError):
        return None
    return found[1]
