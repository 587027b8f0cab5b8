"""The region of cells that are like one cell: `board.region(c, [x for x in cells if n[x] == n[c]])`.

Unrolled as it is written, that is a graph for each cell. But all those regions are the pieces of one graph, in which
neighbours are linked if their values are equal.
"""

from collections.abc import Callable, Sequence

from solver.base.limits import ticking
from solver.core import tree
from solver.core.tree import Apply, For, Local, Loop, Node, Test
from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.connectivity import Graph, Region
from solver.engines.constraints.model.recognisers.comparisons import equal
from solver.engines.constraints.model.tables import identity
from solver.engines.constraints.model.terms import Fixed, Term, View
from solver.language.rulebook import Rulebook
from solver.language.scope import Locals
from solver.values.base import Value, is_pair, ordered
from solver.values.boards import Board


class LikeNeighbours(Graph):
    """`keys` has each node's value, which is a view or a constant."""

    def __init__(self, board: Board, keys: dict[Value, Value]) -> None:
        cells = ordered(board.cell(*cell) for cell in keys)
        links = [
            (a, b, equal(keys[a], keys[b])) for a in ticking(cells) for b in board.neighbors(a) if a < b and b in keys
        ]
        super().__init__(dict.fromkeys(cells, True), [link for link in links if link[2] is not False])
        self.keys: Sequence[Term] = [algebra.term(keys[cell]) for cell in cells]


class LikeRegions:
    """`value` unrolls a node."""

    def __init__(self, book: Rulebook, value: Callable[[Node, Locals], Value]) -> None:
        self._book, self._value = book, value
        self._graphs: dict[Value, tuple[LikeNeighbours | None, Value]] = {}

    def _written_out(self, cells: Node, local: Locals) -> tuple[Node, Locals]:
        """The body and the locals of a call such as `same(c)`. Any other node is left as it is."""
        match cells:
            case tree.Call(tree.Global(name), [Local(argument)], ()) if name in self._book.parameters:
                match self._book.lets[name].core:
                    case tree.Lambda([parameter], body) if is_pair(local[argument]):
                        return body, {**local, parameter: local[argument]}
        return cells, local

    def region(self, board: Node, seed: Node, cells: Node, local: Locals) -> Region | None:
        """None unless the cells are those whose value equals the seed's."""
        cells, local = self._written_out(cells, local)
        match cells:
            case Apply("list" | "set", [Loop([For(str(name), items), Test(Apply("==", sides))], Local(item))]):
                if item != name:
                    return None
            case _:
                return None
        wanted, key = sorted(sides, key=lambda side: name in tree.free_locals(side))
        if name in tree.free_locals(wanted):
            return None
        read = [local[each] for node in (board, items, key) for each in tree.free_locals(node) if each != name]
        if (known := (cells, board, *map(identity, read))) not in self._graphs:
            self._graphs[known] = self._graph(board, name, items, key, local), read  # which are named by address
        graph, start = self._graphs[known][0], self._value(seed, local)
        if graph is None or not is_pair(start) or start not in graph.numbers:
            return None
        number = graph.numbers[start]
        return Region(graph, number) if _are_same(graph.keys[number], self._value(wanted, local)) else None

    def _graph(self, board_node: Node, name: str, items: Node, key: Node, local: Locals) -> LikeNeighbours | None:
        board, cells = self._value(board_node, local), self._value(items, local)
        cells = cells.cells if isinstance(cells, Board) else cells
        if not isinstance(board, Board) or not isinstance(cells, tuple | frozenset | dict):
            return None
        if not all(is_pair(cell) and cell in board for cell in cells):
            return None
        keys = {cell: algebra.single(self._value(key, {**local, name: cell})) for cell in ticking(cells)}
        if not all(isinstance(each, View | Fixed) and each.safe for each in map(algebra.term, keys.values())):
            return None
        graph = LikeNeighbours(board, keys)
        return graph if graph.parts else None


def _are_same(key: Term, wanted: Value) -> bool:
    other = algebra.term(algebra.single(wanted))
    if isinstance(key, View) and isinstance(other, View):
        return key.variable == other.variable and key.table.values == other.table.values
    return isinstance(key, Fixed) and isinstance(other, Fixed) and key.constant == other.constant
