"""The pass that tests for a full line, as in `any(all(grid[c] == mark for c in line) for line in lines)`, with bits.

The lines must be fixed for a case. Whether they all lie on a small enough board is known only when the code runs, so
the loops stay, for when they do not.
"""

from solver.core import tree, typed
from solver.core.tree import For, Node
from solver.core.typed import Convert, Definition, Field, Gather, Literal, Primitive, Typed, Use, Variable
from solver.core.types import BOOL, CELL, INT, NEVER, Type, list_of

_MASKS = Type("masks")


def mask_lines(node: Node) -> Node:
    match new := tree.rebuilt(node, mask_lines):
        case Gather(
            how="any",
            clauses=[For(str(line), Use(_, Definition(lifetime="run" | "case", is_rebound=False), ()) as lines)],
            item=Gather(how="all", clauses=[For(str(place), Variable(_, inner))], item=Primitive(_, "equal", sides)),
        ) if inner == line:
            for read, mark in (sides, sides[::-1]):
                holder = _read_at(read, place, lines.type)
                if holder and all(_is_cheap_invariant(each, (line, place)) for each in (holder, mark)):
                    return _masked(lines, holder, mark, new)
    return new


def _read_at(read: Typed, place: str, lines: Type) -> Typed | None:
    """The board or list of which this is the item at `place`."""
    match read:
        case Primitive(_, "item", [holder, Variable(_, key) | Convert(_, Variable(_, key))]) if key == place:
            index = {"board": CELL, "list": INT}.get(holder.type.kind)
            return holder if index and lines == list_of(list_of(index)) else None
    return None


def _is_cheap_invariant(value: Typed, bound: tuple[str, ...]) -> bool:
    """Whether the value stays the same all through the loops, and takes no work to read."""
    match value:
        case Variable(_, name):
            return name not in bound
        case Field(_, whole):
            return _is_cheap_invariant(whole, bound)
        case Use(_, definition, ()):
            return definition.lifetime != "call"
    return isinstance(value, Literal)


def _masked(lines: Typed, holder: Typed, mark: Typed, loops: Typed) -> Typed:
    masks = Use(_MASKS, Definition("masks", Primitive(_MASKS, "masks_of", (lines,)), "case", is_strict=True))
    # As a comprehension of one item, so that an off-board read in it is still an error.
    test = Primitive(BOOL, "fills_a_line", (masks, holder, mark))
    quick = Gather(BOOL, "next", (), test, typed.Failure(NEVER, ""))
    return typed.Choice(
        BOOL, Gather(BOOL, "next", (), Primitive(BOOL, "masks_fit", (masks, holder)), quick.start), quick, loops
    )
