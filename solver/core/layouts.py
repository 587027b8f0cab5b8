"""The pass that keeps a state's sets of cells as bits, for as long as the operations on them allow."""

from dataclasses import replace

from solver.core import tree
from solver.core.tree import Bind, Node
from solver.core.typed import Binding, Choice, Convert, Primitive, Typed, Variable
from solver.core.types import CELL, CELL_BITS, SET_OF_CELLS

_READS = ("length", "truth", "!truth", "equal", "!equal")


def keep_bits(root: Node) -> Node:
    """Inference converts such a variable to a set wherever it is read. This undoes what it can of that."""
    as_bits: set[str] = set()

    def visit(node: Node) -> Node:
        match node:
            case Variable(whole, name) if name in as_bits and whole == SET_OF_CELLS:
                return Convert(whole, Variable(CELL_BITS, name))
            case Bind(name, value) | Binding(_, name, value):
                bits = _bits_in(value := visit(value))
                (as_bits.add if bits else as_bits.discard)(name)
                rest = {"body": visit(node.body)} if isinstance(node, Binding) else {}
                return replace(node, value=bits or value, **rest)  # type: ignore[arg-type]
        return _on_bits(tree.rebuilt(node, visit))

    return visit(root)


def _bits_in(node: Node) -> Typed | None:
    return (
        node.value if isinstance(node, Convert) and (node.type, node.value.type) == (SET_OF_CELLS, CELL_BITS) else None
    )


def _on_bits(node: Node) -> Node:
    match node:
        case Convert(whole, value) if whole == CELL_BITS and (bits := _bits_in(value)):
            return bits
        case Choice(whole, test, then, otherwise) if (one := _bits_in(then)) and (other := _bits_in(otherwise)):
            return Convert(whole, Choice(CELL_BITS, test, one, other))
        case Primitive(_, "is_in" | "!is_in", [cell, members]) if cell.type == CELL and (bits := _bits_in(members)):
            return replace(node, arguments=(cell, bits))
        case Primitive(whole, "with_member" | "without_member" as change, [members, cell]) if cell.type == CELL:
            bits = _bits_in(members)
            return Convert(whole, Primitive(CELL_BITS, change, (bits, cell))) if bits else node
        case Primitive(_, function, arguments) if function in _READS:
            return replace(node, arguments=tuple(_bits_in(each) or each for each in arguments))
    return node
