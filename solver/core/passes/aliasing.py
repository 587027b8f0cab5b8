"""Whether an expression may keep a reference to a container, which then must not be changed in place."""

from solver.core import tree
from solver.core.tree import Apply, For, Global, Local, Node

# Operations whose result shares no memory with their first argument. A slice does.
_READ_THE_FIRST = frozenset(
    {"[]", "len", "sum", ".get()", ".count()", ".index()", ".find()", ".find_all()", ".neighbors()", ".around()"}
    | {".ray()", ".cells", ".rows", ".columns", ".directions", ".width", ".height"}
)
_READ_BOTH = frozenset({"==", "!=", "in", "not in"})


def only_reads(node: Node, name: str) -> bool:
    """Whether the tree uses the name only to look at its items. Its loops must end before the next change."""

    def is_it(part: Node) -> bool:
        return isinstance(part, Local | Global) and part.name == name

    others = list(tree.children(node))
    match node:
        case Apply("[]", [_, Apply("::")]):
            pass
        case Apply(operation, [first, *rest]) if operation in _READ_THE_FIRST and is_it(first):
            others = rest
        case Apply(operation) if operation in _READ_BOTH:
            others = [each for each in others if not is_it(each)]
        case For(_, Apply("enumerate", [items]) | items) if is_it(items):
            others = []
    return not is_it(node) and all(only_reads(each, name) for each in others)
