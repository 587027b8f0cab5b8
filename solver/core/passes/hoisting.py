"""The pass that finds the parts which no state or local affects, such as `board.find('G')`."""

from collections.abc import Collection
from dataclasses import dataclass

from solver.core import tree
from solver.core.table import STREAMS
from solver.core.tree import Apply, Node

_STATE = "%state"
_LEAVES = (tree.Constant, tree.Local, tree.Global)
_NOTHING: frozenset[str] = frozenset()


@dataclass(eq=False)
class Hoisted(Node):
    """Computed when it is first needed, and once for each set of data."""

    part: Node


def hoist(root: Node, varying: Collection[str], is_once: bool = False) -> Node:
    """Wraps in `Hoisted` each largest part that depends on no state or local, if it may be evaluated many times."""
    depends: dict[Node, frozenset[str]] = {}

    def note(node: Node) -> frozenset[str]:
        found = _NOTHING if isinstance(node, _LEAVES) else _NOTHING.union(*map(note, tree.children(node)))
        match node:
            case tree.Local(name):
                found = frozenset([name])
            case tree.Global(name) if name in varying:
                found = frozenset([_STATE])
            case tree.Let(name):
                found -= {name}
            case tree.Lambda(parameters):
                found -= {*parameters}
            case tree.Loop(clauses):
                found -= {*tree.bound_by(clauses)}
        depends[node] = found
        return found

    def visit(node: Node, parent: Node, is_once: bool) -> Node:
        """`is_once` says that the parent is evaluated once."""
        if isinstance(node, _LEAVES):
            return node
        is_fixed = not depends[node] and _is_worth_keeping(node) and not _is_stream(node, parent)
        inside = tree.rebuilt(node, lambda child: visit(child, node, is_fixed))
        return Hoisted(inside, site=node.site) if is_fixed and not is_once else inside

    note(root)
    return visit(root, root, is_once)


def _is_value(node: Node) -> bool:
    return isinstance(node, Apply | tree.Call | tree.If | tree.And | tree.Or | tree.Let)


def _is_worth_keeping(node: Node) -> bool:
    return _is_value(node) and not (isinstance(node, Apply) and node.operation in ("::", "f'{:}'", "stream of"))


def _is_stream(node: Node, parent: Node) -> bool:
    """Whether this is a `range` or the like that is never made into a list."""
    if not isinstance(node, Apply) or node.operation not in STREAMS:
        return False
    is_searched = isinstance(parent, Apply) and parent.operation in ("in", "not in") and parent.arguments[1] is node
    return isinstance(parent, tree.For) or (is_searched and node.operation == "range")
