"""A case to study in place of a judge's input, which an export does not yet have.

Its start is made from the goal. What the planner learns from it holds for any start that has the same shape and items,
so this also makes the expressions with which an export tests that, and reads a state's parts.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from solver.base.errors import PuzzleError
from solver.core import tree, types
from solver.core.tree import Apply, Bind, Clause, Constant, For, Global, Local, Loop, Node, apply, fresh
from solver.engines.graphs.states import StateSpace
from solver.engines.planner.grounding.interpreter import OF_THE_GRID
from solver.engines.planner.grounding.state_variables import Container, Shape
from solver.engines.planner.task import CannotPlan
from solver.language.data import Datum
from solver.language.far_end import pinned_by
from solver.language.parts import Query
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.values.base import Value
from solver.values.boards import Board
from solver.values.grids import Cell


def stand_in(scope: Scope, query: Query, read: Collection[str]) -> StateSpace:
    """The graph from a stand-in start. Its moves and goal do not depend on the names that are `read`."""
    book = scope.rulebook
    goal = query.options.get("goal", book.goal)
    if not goal or query.clauses or query.start or book.game:
        raise CannotPlan("the query has starts or bindings of its own")
    starts, replaced = {}, {}
    try:
        for name, pin in pinned_by(book, goal).items():
            if pin.several or not book.reach(pin.start.names).isdisjoint(read):
                continue
            value, own = scope.evaluate(pin.start), book.state[name]
            if not types.holds(types.type_of(value), "cell"):  # only its own start can tell which board a cell is on
                starts[name] = pin
                if isinstance(own.start.core, Global) and not own.several:
                    replaced[own.start.core.name] = Datum(value)
        promises = (each.promise.core for each in book.state.values() if each.promise)
        _require_shapes_alone(book, [*book.rules, goal.core, *promises], read, replaced)
        space = StateSpace(scope.with_data(replaced), replace(query, start=starts))
        if len(space.starts) != 1 or space.is_exact:
            raise CannotPlan("there are several starts, or the rules can tell equal states apart")
    except PuzzleError:
        raise CannotPlan("the goal does not say what a state is like") from None
    return space


def _require_shapes_alone(
    book: Rulebook, roots: Sequence[Node], read: Collection[str], replaced: Collection[str]
) -> None:
    """The rules may use the input only for the grid or the length of a start that is `replaced`."""
    waiting, seen = list(roots), set[str]()
    while waiting:
        match node := waiting.pop():
            case Apply(name, [Global(whole), *others]) if whole in replaced and name in (*OF_THE_GRID, "len"):
                waiting += others
            case Global(name) if name in read or name in replaced or name in book.queries:
                raise CannotPlan(f"the moves or the goal use `{name}`, which is not known before the input")
            case Global(name) if name in book.lets and name not in seen:
                seen.add(name)
                waiting.append(book.lets[name].core)
            case _:
                waiting += tree.children(node)


def has_shape(whole: Node, shape: Shape) -> Node:
    """The condition that a value has the shape."""
    if isinstance(shape, int):
        return Constant(True)
    like, item = _uniform(shape).like, fresh()
    if isinstance(like, Board):
        grid, cells = like.grid, apply(".cells", whole)
        if grid.lattice.name != "square" or grid.members is not None or grid.left or grid.top:
            raise CannotPlan("a board is not a rectangle of squares")
        sides = (apply(".width", whole), apply(".height", whole), apply("len", cells))
        own = apply("[,]", *sides, apply("len", apply(".directions", whole)))
        is_alike: Node = apply("==", own, Constant((grid.width, grid.height, grid.size, 4)))
        is_alike = tree.And((is_alike, apply("==", apply("[]", cells, Constant(0)), Constant((0, 0)))))
    else:
        is_alike = apply("==", apply("len", whole), Constant(len(like)))
    if isinstance(inner := _uniform(shape).parts[0], int):
        return is_alike
    return tree.And((is_alike, apply("all", Loop(_each_item(item, whole, like), has_shape(Local(item), inner)))))


def codes_of(whole: Node, shape: Shape, codes: Mapping[Value, int]) -> Node:
    """The list of the code of each of a value's parts, or 0 for a part that has none."""
    clauses: list[Clause] = []
    while not isinstance(shape, int):
        clauses += _each_item(item := fresh(), whole, _uniform(shape).like)
        whole, shape = Local(item), _uniform(shape).parts[0]
    keys = Constant(tuple(tuple(each) if isinstance(each, Cell) else each for each in codes))
    table = apply("dict", apply("zip", keys, Constant(tuple(codes.values()))))
    code = apply(".get()", table, whole, Constant(0))
    return apply("list", Loop(tuple(clauses), code)) if clauses else apply("[,]", code)


def _each_item(name: str, whole: Node, like: Value) -> tuple[Clause, ...]:
    if not isinstance(like, Board):
        return (For(name, whole),)
    cell = fresh()
    return For(cell, apply(".cells", whole)), Bind(name, apply("[]", whole, Local(cell)))


def _outline(shape: Shape) -> object:
    if isinstance(shape, Container) and isinstance(shape.like, tuple | str | Board):
        return getattr(shape.like, "grid", type(shape.like)), *map(_outline, shape.parts)
    if isinstance(shape, int):
        return None
    raise CannotPlan("the state has a set, a dict or a stack")


def _uniform(shape: Shape) -> Container:
    _outline(shape)
    assert isinstance(shape, Container)
    if len({*map(_outline, shape.parts)}) != 1:
        raise CannotPlan("the items of a list differ in shape")
    return shape
