"""Terms for the connected pieces of a graph whose nodes and links come and go with the variables."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from solver.base.limits import tick
from solver.core import logic_builtins
from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.algebra import term
from solver.engines.constraints.model.tables import FAILED, lazy
from solver.engines.constraints.model.terms import Assignment, Call, Fixed, Function, Predicate, Term, attempt
from solver.engines.constraints.model.varying import Entry, Filtered, listed, members_of
from solver.values.base import Value, is_pair, ordered
from solver.values.boards import Board

Labels = tuple[int, ...]  # for each node, the first node of its piece, or ABSENT
ABSENT = -1


class Graph(Term):
    """A graph whose nodes and links have conditions. Its value is its labels. A link counts if both ends do."""

    def __init__(
        self, nodes: Mapping[Value, Value], links: Sequence[tuple[Value, Value, Value]], board: Board | None = None
    ) -> None:
        self.key, self.board = object(), board
        self.nodes, self.present = tuple(nodes), list(map(term, nodes.values()))
        self.numbers = numbers = {node: number for number, node in enumerate(nodes)}
        self.links = [
            (numbers[a], numbers[b], term(is_in)) for a, b, is_in in links if a != b and a in numbers and b in numbers
        ]
        conditions = (*self.present, *(is_in for _, _, is_in in self.links))
        self.parts = tuple([each for each in conditions if not isinstance(each, Fixed)])
        self._last: tuple[list[int] | None, Labels] = None, ()  # many terms ask about one assignment
        self._last_solution: Assignment | None = None

    def value(self, at: Assignment) -> Labels:
        if at is self._last_solution:
            return self._last[1]
        tick()
        if (positions := [at[variable] for variable in self.variables]) != self._last[0]:
            joined = [(a, b) for a, b, is_in in self.links if is_in.value(at)]
            self._last = positions, labelled([each.value(at) for each in self.present], joined)
        self._last_solution = at if type(at) is tuple else None  # no other kind is sure to stay as it is
        return self._last[1]


def labelled(present: Sequence[bool], links: Sequence[tuple[int, int]]) -> Labels:
    """For each node, the first node of its connected piece, or `ABSENT`."""
    beside: list[list[int]] = [[] for _ in present]
    for a, b in links:
        beside[a].append(b)
        beside[b].append(a)
    labels = [ABSENT] * len(present)
    for first in range(len(present)):
        waiting = [first]
        for node in waiting:
            if present[node] and labels[node] == ABSENT:
                labels[node] = first
                waiting += beside[node]
    return tuple(labels)


def _count(labels: Labels) -> int:
    return len({*labels} - {ABSENT})


def _size(labels: Labels, node: int) -> int:
    return 0 if labels[node] == ABSENT else labels.count(labels[node])


def _together(labels: Labels, a: int, b: int) -> bool:
    return labels[a] == labels[b] != ABSENT


def _is_first(labels: Labels, node: int) -> bool:
    return labels[node] == node


def _piece(labels: Labels, nodes: Sequence[Value], node: int) -> Value:
    return tuple([each for each, label in zip(nodes, labels, strict=True) if label == labels[node] != ABSENT])


def _pieces(labels: Labels, nodes: Sequence[Value]) -> Value:
    return tuple([_piece(labels, nodes, node) for node, label in enumerate(labels) if node == label])


class PieceCount(Call):
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        least = any(isinstance(each, Fixed) for each in graph.present)
        super().__init__(_count, [graph], span=(int(least), len(graph.nodes)))


class PieceSize(Call):
    """How many nodes are in the piece that holds one, or 0 if that is absent."""

    def __init__(self, graph: Graph, node: int) -> None:
        self.graph, self.node = graph, node
        super().__init__(_size, [graph, Fixed(node)], span=(0, len(graph.nodes)))


class SamePiece(Predicate):
    def __init__(self, graph: Graph, seed: int, node: int) -> None:
        self.graph, self.seed, self.node = graph, seed, node
        super().__init__(_together, [graph, Fixed(seed), Fixed(node)], safe=True)


class FirstOfPiece(Predicate):
    def __init__(self, graph: Graph, node: int) -> None:
        self.graph, self.node = graph, node
        super().__init__(_is_first, [graph, Fixed(node)], safe=True)


class Region(Filtered):
    """The nodes of the piece that holds one."""

    def __init__(self, graph: Graph, seed: int) -> None:
        self.graph, self.seed = graph, seed
        Call.__init__(self, _piece, [graph, Fixed(graph.nodes), Fixed(seed)], safe=True)

    @lazy
    def entries(self) -> Sequence[Entry]:
        return [(self.has(node), node) for node in self.graph.nodes]

    def length(self) -> Value:
        return PieceSize(self.graph, self.seed)

    def has(self, item: Value) -> Value:
        if (node := self.graph.numbers.get(item)) == self.seed:
            return algebra.known(self.graph.present[node])
        return node is not None and SamePiece(self.graph, self.seed, node)


class Components(Filtered):
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        Call.__init__(self, _pieces, [graph, Fixed(graph.nodes)], safe=True)

    @lazy
    def entries(self) -> Sequence[Entry]:
        return [(FirstOfPiece(self.graph, node), Region(self.graph, node)) for node in range(len(self.graph.nodes))]

    def with_repeats(self) -> Sequence[Entry]:
        """The piece of each node, with repeats. For `all` and `any` that is as good, and far cheaper to encode."""
        return [(algebra.known(is_in), Region(self.graph, node)) for node, is_in in enumerate(self.graph.present)]

    def length(self) -> Value:
        return PieceCount(self.graph)


class ReachedNodes(Call):
    """The dict that `board.distances` gives. Its keys are a region's, in an order that is not known."""

    def __init__(self, function: Function, parts: Sequence[Term], region: Region) -> None:
        self.region = region
        super().__init__(function, parts, safe=True)


def _is_loop(labels: Labels, links: Sequence[tuple[int, int]], *used: bool) -> bool:
    return _count(labels) == 1 and logic_builtins.one_loop(
        tuple([link for link, is_in in zip(links, used, strict=True) if is_in])
    )


class OneLoop(Predicate):
    """Whether the links of a graph, no two with the same ends, make one cycle. A node is present if it has a link."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        ends = Fixed(tuple((a, b) for a, b, _ in graph.links))
        super().__init__(_is_loop, [graph, ends, *(is_in for _, _, is_in in graph.links)], safe=True)


def _on_board(board: Board, members: Mapping[Value, Value] | None) -> Graph | None:
    if members is None or not all(is_pair(cell) and cell in board for cell in members):
        return None
    nodes = {cell: members[cell] for cell in ordered(board.cell(*cell) for cell in members)}
    graph = Graph(nodes, [(a, b, True) for a in nodes for b in board.neighbors(a) if a < b], board)
    return graph if graph.parts else None


def board_method(name: str, board: Board, arguments: Sequence[Value], memo: dict[Value, Value]) -> Value | None:
    """`components`, `connected` or `region`."""
    if len(arguments) != (2 if name == "region" else 1):
        return None
    if (key := ("graph", id(board), id(cells := arguments[-1]))) not in memo:
        memo[key] = _on_board(board, members_of(cells)), board, cells
    if (graph := memo[key][0]) is None:
        return None
    if name != "region":
        return Components(graph) if name == "components" else algebra.within(PieceCount(graph), None, 1)
    if not is_pair(seed := arguments[0]):
        return None
    return Region(graph, graph.numbers[seed]) if seed in graph.numbers else ()


def distances(function: Function, board: Board, start: Value, cells: Value) -> Value | None:
    members = members_of(cells)
    if members is None or not is_pair(start) or (graph := _on_board(board, {**members, start: True})) is None:
        return None
    return ReachedNodes(function, list(map(term, (board, start, cells))), Region(graph, graph.numbers[start]))


def ray(board: Board, cell: Value, direction: Value, within: Value) -> Value | None:
    """`board.ray` through unknown cells. A cell is in it if it and all before it are among `within`."""
    members = members_of(within)
    if members is None or not all(is_pair(each) and each in board for each in members):
        return None
    if (cells := attempt(board.ray, cell, direction, tuple(members))) is FAILED:
        return None
    return listed(zip(accumulate((members[each] for each in cells), algebra.both), cells, strict=True))


def _links(links: Value) -> list[tuple[Value, Value, Value]] | None:
    members = members_of(links)
    if members is None or not all(isinstance(link, tuple) and len(link) == 2 for link in members):
        return None
    by_ends: dict[frozenset[Value], tuple[Value, Value, Value]] = {}
    for (a, b), is_in in members.items():
        before = by_ends.get(ends := frozenset((a, b)))
        by_ends[ends] = a, b, algebra.either(before[2], is_in) if before else is_in
    return list(by_ends.values())


def connected(nodes: Value, links: Value) -> Value | None:
    members, joins = members_of(nodes), _links(links)
    if members is None or joins is None or not (graph := Graph(members, joins)).parts:
        return None
    return algebra.within(PieceCount(graph), None, 1)


def one_loop(links: Value) -> Value | None:
    if (joins := _links(links)) is None:
        return None
    touching: dict[Value, list[Value]] = {}
    for a, b, is_in in joins:
        if a != b:
            for end in (a, b):
                touching.setdefault(end, []).append(is_in)
    graph = Graph({node: algebra.either(*conditions) for node, conditions in touching.items()}, joins)
    if not graph.parts:
        return None
    return algebra.both(*(algebra.negation(is_in) for a, b, is_in in joins if a == b), OneLoop(graph))


def parts_within(term: Term, seen: set[Term]) -> list[Term]:
    """The term and all its parts that are not yet `seen`. A graph's own conditions are left out."""
    found = [] if term in seen else [term]
    seen.add(term)
    for each in found:
        for part in () if isinstance(each, Graph) else each.parts:
            if part not in seen:
                seen.add(part)
                found.append(part)
    return found
