"""What an export may assume about its boards. Unlike the native engine, it cannot recompile after a wrong guess."""

from collections.abc import Sequence

from solver.core import tree, typed, types
from solver.core.typed import Definition

_MAKE_GRIDS = ("square", "hexagon", "plane", "padded", "transposed")
_RECTANGLES = ("square", "square_filled", "square_sized")


def grids_made_by(functions: Sequence[Definition]) -> str:
    """One of `GridsMet` in `runtime/basics.hpp`. There is one grid if a single place makes one, once a case."""
    makers: list[tuple[str, bool]] = []
    seen = set[Definition]()

    def visit(node: tree.Node, is_once: bool) -> None:
        match node:
            case typed.Primitive(_, function) if function.startswith(_MAKE_GRIDS):
                makers.append((function, is_once))
            case typed.Input(of) if types.holds(of, "cell", "board", "plane"):
                makers.append(("data", False))
            case typed.Typed(types.Type("die") as of) if types.holds(of, "cell", "board", "plane"):
                makers.append(("a die, which outlasts its case", False))
            case typed.Use(_, definition) | typed.Reference(_, definition) if definition not in seen:
                seen.add(definition)
                visit(definition.body, definition.lifetime in ("run", "case"))
        for child in tree.children(node):
            visit(child, is_once and not isinstance(node, typed.Gather | typed.Steps | typed.Moves))

    for each in functions:
        visit(each.body, False)
    match makers:
        case [(function, True)]:
            return "one_rectangle_of_squares" if function in _RECTANGLES else "one"
    return "any"
