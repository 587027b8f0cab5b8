"""Brackets that a YAML library took apart, put together again.

A library loads `[(x, y) for x, y in cells]` as a list of three texts, and writes it back as one. Such a list, or a map,
is read here only once it has failed as it stands, and only where nothing was lost.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from solver.base.errors import Place, PuzzleError
from solver.base.limits import ticking
from solver.language.expressions.expression_source import ExpressionSource
from solver.language.yaml.source import Source, is_empty, is_null

# A library may sort a map's keys and drop repeated ones. Two pieces fit together in only one way, but more may not.
_MOST_MAP_PIECES = 2

Piece = tuple[str, Node, bool]  # some text, where it is from, and whether it is that node's own text


class _Rejoined(ExpressionSource):
    def __init__(self, source: Source, node: Node, pieces: list[Piece]) -> None:
        super().__init__(source, node, text="".join(text for text, _, _ in pieces))
        self.pieces = pieces

    def keeps_lines(self) -> bool:
        return False

    def place_after(self, passed: int) -> Place:
        for text, node, is_own in self.pieces:
            if passed < (size := len("".join(text.split()))):
                return ExpressionSource(self.source, node).place_after(passed) if is_own else self.source.place(node)
            passed -= size
        return self.source.place(self.node)


def rejoined(source: Source, node: Node) -> ast.expr | None:
    """The list, dict or comprehension that a list or map makes when it is put back between brackets."""
    with suppress(PuzzleError):
        tree = _Rejoined(source, node, list(_pieces(source, node, False))).parse()
        if any(isinstance(part, ast.Set) for part in ast.walk(tree)):  # or else it was a dict of nulls
            return None
        if isinstance(tree, ast.List | ast.ListComp | ast.Dict | ast.DictComp | ast.SetComp):
            return tree
    return None


def _pieces(source: Source, node: Node, in_brackets: bool) -> Iterator[Piece]:
    if isinstance(node, ScalarNode):
        if in_brackets and node.style:  # there, quotes belong to the expression
            yield source.spelling(node), node, False
        else:
            ExpressionSource(source, node).refuse_ambiguous()
            yield node.value, node, True
        return
    assert isinstance(node, SequenceNode | MappingNode)
    is_list, in_brackets = isinstance(node, SequenceNode), bool(node.flow_style)
    if not is_list and len(node.value) > _MOST_MAP_PIECES:
        raise PuzzleError("a map with this many keys may have been reordered")
    yield "[" if is_list else "{", node, False
    for index, entry in enumerate(ticking(node.value)):
        first, value = (entry, None) if is_list else entry
        # The spaces after a comma inside quotes are lost, and the line end makes such a text fail.
        if index > 0:
            yield ",\n", first, False
        yield from _pieces(source, first, in_brackets)
        if value and (is_empty(value) or not is_null(value)):
            yield ": ", value, False
            yield from _pieces(source, value, in_brackets)
    yield "]" if is_list else "}", node, False
