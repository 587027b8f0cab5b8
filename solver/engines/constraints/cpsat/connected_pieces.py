"""Connectivity in CP-SAT: the connected pieces of a graph whose nodes and links are literals."""

from collections.abc import Callable, Sequence
from itertools import accumulate, combinations, islice

from solver.base.limits import ticking
from solver.engines.constraints.cpsat.corner_chains import no_closed_chain
from solver.engines.constraints.cpsat.encoding import Encoder
from solver.engines.constraints.cpsat.formula import FALSE, TRUE, Linear, Literal, difference, fixed, indicator, total
from solver.engines.constraints.cpsat.loops import at_most_one_loop, shore
from solver.engines.constraints.model import algebra, connectivity, terms
from solver.engines.constraints.model.connectivity import ABSENT, Graph
from solver.engines.constraints.model.like_regions import LikeNeighbours
from solver.engines.constraints.model.tables import lazy
from solver.engines.constraints.model.terms import Term, span_of

# For each node, its neighbours, each with a literal that makes it the node's parent in a forest.
Parents = list[list[tuple[int, Literal]]]
_MOST_LAYERED = 30_000  # literals for one region: its nodes, times the steps that reach them
_MOST_ROUNDS = 4  # of cuts, before a graph is given ranks
_MOST_BY_VALUE = 12  # numbers that a link between like neighbours compares one by one


class EncodedGraph:
    """One graph's literals, and what is built on them as terms ask for it."""

    def __init__(self, encoder: Encoder, graph: Graph) -> None:
        self._formula = encoder.formula
        self.present = list(map(encoder.literal, graph.present))
        self.links = [(a, b, encoder.literal(is_in)) for a, b, is_in in graph.links]
        self.beside: list[list[tuple[int, Literal]]] = [[] for _ in self.present]
        for a, b, is_in in self.links:
            self.beside[a].append((b, is_in))
            self.beside[b].append((a, is_in))
        self.guess: Literal | None = None  # that there is one piece at most; each solution checks it
        self.rounds = 0
        self._has_ranks = False
        # Forests that can be drawn in several ways, with their ranks if they have any, and when they are used.
        self._loose: list[tuple[list[Linear], Parents, Literal]] = []
        self._graph = graph
        self.corner_rule: Literal | None = None  # it speeds a search up, but would list a solution many times

    def _leads_to(self, node: int, link: Literal) -> Literal:
        return self._formula.all_of([link, self.present[node]])

    def _running(self, literals: Sequence[Literal]) -> list[Literal]:
        return list(accumulate(literals, lambda a, b: self._formula.any_of([a, b]), initial=FALSE))

    @lazy
    def _before(self) -> list[Literal]:
        """For each node, whether an earlier one is present."""
        return self._running(self.present)

    @lazy
    def _after(self) -> list[Literal]:
        return self._running(self.present[::-1])[-2::-1]

    @lazy
    def is_one_piece(self) -> Literal:
        """Whether there is at most one piece. It is enforced lazily, by cuts: most puzzles need only a few."""
        self.guess = self._formula.boolean()
        for node in ticking(range(len(self.present))):
            self._cut([node], [])
        return self.guess

    def _cut(self, piece: Sequence[int], others: Sequence[int]) -> None:
        """Adds a cut: with one piece, a link leads out of these nodes if one is present and so is one outside."""
        assert self.guess is not None
        inside = set(piece)
        exits = [(other, link) for node in piece for other, link in self.beside[node] if other not in inside]
        ways_out = list(dict.fromkeys(self._leads_to(*each) for each in exits))
        outside = [self._before[min(piece)], self._after[max(piece)], *(self.present[other] for other in others)]
        if any(node not in inside for node in self._certain):
            outside = [TRUE]
        is_here = self._formula.any_of([self.present[node] for node in piece])
        self._formula.clause(~self.guess, ~is_here, ~self._formula.any_of(outside), *ways_out)

    @lazy
    def _certain(self) -> list[int]:
        return [node for node, is_in in enumerate(self.present) if is_in == TRUE]

    def refute(self, holds: Callable[[Literal], bool]) -> bool:
        """Whether a solution's guess is wrong. If so, adds constraints that rule the mistake out."""
        if self.guess is None:
            return False
        labels = connectivity.labelled(
            list(map(holds, self.present)), [(a, b) for a, b, link in self.links if holds(link)]
        )
        groups: dict[int, list[int]] = {}
        for node, label in enumerate(labels):
            if label != ABSENT:
                groups.setdefault(label, []).append(node)
        if holds(self.guess) == (len(groups) <= 1):
            return False
        if len(groups) <= 1:
            self._formula.clause(self.guess, ~self._formula.is_within(self.count, [(0, 1)]))
            return True
        for label, piece in groups.items():
            self._cut(piece, [other for other in groups if other != label])
        self.rounds += 1
        are_gaps_apart = all(labels[a] != ABSENT or labels[b] != ABSENT for a, b, _ in self.links)
        if are_gaps_apart and self.corner_rule is None and self._graph.board is not None:
            self.corner_rule = self._formula.boolean()
            present = dict(zip(self._graph.nodes, self.present, strict=True))
            no_closed_chain(self._formula, self._graph.board, present, self.guess, self.corner_rule)
        if self.rounds >= _MOST_ROUNDS:
            self.add_ranks()
        return True

    def _parents(self, is_used: Literal, has_ranks: bool = True) -> Parents:
        """A new forest. Without ranks, the caller must rule out cycles."""
        formula = self._formula
        found: Parents = [[] for _ in self.present]
        for a, b, link in self.links:
            for child, parent in (a, b), (b, a):
                found[child].append((parent, is_parent := formula.boolean()))
                formula.post("bool_and", f"literals:{[link, self.present[a], self.present[b]]}", [is_parent])
            formula.clause(~found[a][-1][1], ~found[b][-1][1])
        self._loose.append((self._ranks(found) if has_ranks else [], found, is_used))
        return found

    def _ranks(self, forest: Parents) -> list[Linear]:
        ranks = [self._formula.integer((0, len(forest) - 1)) for _ in forest]
        for child, parents in enumerate(forest):
            for parent, is_parent in parents:
                self._formula.within(difference(ranks[child], ranks[parent]), [(1, len(ranks))], is_parent)
        return ranks

    def fix_forests(self) -> None:
        """Makes each spanning forest unique, so that a solution is listed once: ranks are distances from the root."""
        formula = self._formula
        if self.corner_rule not in (None, FALSE):
            formula.clause(~self.corner_rule)
        self.corner_rule = FALSE
        while self._loose:
            ranks, parents, is_used = self._loose.pop()
            ranks = ranks or self._ranks(parents)
            for node, rank in enumerate(ranks):
                earlier: list[Literal] = []
                for (other, link), (_, is_parent) in zip(self.beside[node], parents[node], strict=True):
                    rise, joined = difference(rank, ranks[other]), (link, self.present[node], self.present[other])
                    formula.within(rise, [(-1, 1)], is_used, *joined)
                    earlier.append(is_parent)
                    formula.within(rise, [(-1, 0)], is_used, *joined, *[~each for each in earlier])
                    formula.clause(is_used, ~is_parent)
                formula.at_most_one(earlier)
                formula.within(rank, [(0, 0)], *[~each for each in earlier])

    def add_ranks(self) -> None:
        """Encodes connectivity in full: in one piece, every node but the root has a neighbour of lower rank."""
        if self.guess is None or self._has_ranks:
            return
        self._has_ranks = True
        for node, parents in enumerate(self._parents(self.guess)):
            needs_parent = self._before[node]  # the root is the first node present
            if self._certain:  # or the first that is sure to be
                needs_parent = FALSE if node == self._certain[0] else TRUE
            self._formula.clause(~self.guess, ~self.present[node], ~needs_parent, *[is_it for _, is_it in parents])

    @lazy
    def labels(self) -> list[Linear]:
        """For each node the first of its piece, or itself if it is absent."""
        return self._roots(self._parents(TRUE), range(len(self.present)))[0]

    def _roots(self, forest: Parents, order: Sequence[int]) -> tuple[list[Linear], list[Literal]]:
        """Roots each piece at its first node in this order. Gives the place of each node's root, and the roots."""
        formula, places = self._formula, sorted(range(len(order)), key=order.__getitem__)
        labels = [formula.integer((0, place)) for place in places]
        for a, b, link in self.links:
            formula.equate(labels[a], labels[b], link, self.present[a], self.present[b])
        roots = [formula.is_within(label, [(place, place)]) for label, place in zip(labels, places, strict=True)]
        for is_root, parents in zip(roots, forest, strict=True):
            formula.exactly_one([is_root, *[is_it for _, is_it in parents]])
        return labels, roots

    def is_first(self, node: int) -> Literal:
        return self._formula.all_of([self.present[node], self._formula.is_within(self.labels[node], [(node, node)])])

    @lazy
    def count(self) -> Linear:
        return total((1, indicator(self.is_first(node))) for node in range(len(self.present)))

    def are_together(self, a: int, b: int) -> Literal:
        gap = difference(self.labels[min(a, b)], self.labels[max(a, b)])
        return self.present[a] if a == b else self._formula.is_within(gap, [(0, 0)])

    @lazy
    def sizes(self) -> list[Linear]:
        """The size of each node's piece."""
        sizes = [self._formula.integer((0, len(self.present))) for _ in self.present]
        self.require_sizes(sizes)
        return sizes

    def require_sizes(self, sizes: Sequence[Linear]) -> None:
        """Gives each node's piece a size. Each node passes the size of its subtree up to its parent in a forest."""
        formula = self._formula
        largest = [max(1, min(formula.span(size)[1], len(sizes))) for size in sizes]
        forest = self._parents(TRUE, has_ranks=False)  # a subtree is smaller than its parent's, so there is no cycle
        # A node whose size is known, such as a clue, makes the better root.
        roots = self._roots(forest, sorted(range(len(sizes)), key=lambda node: bool(sizes[node].weights)))[1]
        below = [
            formula.integer((1 if is_in == TRUE else 0, most))
            for is_in, most in zip(self.present, largest, strict=True)
        ]
        told = [[indicator(is_in)] for is_in in self.present]
        for node, parents in enumerate(ticking(forest)):
            for parent, is_it in parents:
                told[parent].append(passed := formula.integer((0, min(largest[node], largest[parent]) - 1)))
                formula.equate(passed, below[node], is_it)
                formula.equate(passed, fixed(0), ~is_it)
            formula.equate(sizes[node], below[node], roots[node])
            formula.within(difference(sizes[node], below[node]), [(1, largest[node])], ~roots[node])
            is_small = formula.is_within(sizes[node], [(0, 1)])
            formula.clause(is_small, *[self._leads_to(*each) for each in self.beside[node]])
        for node, counts in enumerate(told):
            formula.equate(below[node], total((1, count) for count in counts))
        for a, b, link in self.links:
            formula.equate(sizes[a], sizes[b], link, self.present[a], self.present[b])

    def region(self, seed: int, most: int) -> dict[int, Literal] | None:
        """The nodes that are reached from the seed, in a piece that is known to have at most so many."""
        formula, near, literals = self._formula, {seed}, 0
        for _ in ticking(range(min(most, len(self.present)) - 1)):
            near |= {other for node in near for other, _ in self.beside[node]}
            if (literals := literals + len(near)) > _MOST_LAYERED:
                return None
        reached = {seed: self.present[seed]}
        for _ in range(min(most, len(self.present)) - 1):
            ways = {node: [is_in] for node, is_in in reached.items()}
            for node, is_in in ticking(reached.items()):
                for other, link in self.beside[node]:
                    ways.setdefault(other, []).append(formula.all_of([is_in, link]))
            reached = {
                node: self.present[seed] if node == seed else formula.all_of([self.present[node], formula.any_of(each)])
                for node, each in ways.items()
            }
        for node, is_in in reached.items():
            for other, link in self.beside[node]:
                formula.clause(~is_in, ~link, ~self.present[other], reached.get(other, FALSE))
        return reached


class EncodedGraphs:
    """The graphs of one problem. `conditions` are those that must hold."""

    def __init__(self, encoder: Encoder, conditions: Sequence[Term]) -> None:
        self._encoder, self._formula = encoder, encoder.formula
        encoder.special = self._encoded
        self.known: dict[Graph, EncodedGraph] = {}
        self._largest: dict[tuple[Graph, int], int] = {}  # how large a region can be, where a condition says
        self._regions: dict[tuple[Graph, int], dict[int, Literal] | None] = {}
        self._sizes: dict[Graph, Sequence[Linear]] = {}  # where conditions give the size of every node's piece
        for condition in ticking(conditions):
            self._note_sizes(condition)
        self._require_given_sizes(conditions)
        self._join_shores(conditions)

    def _require_given_sizes(self, conditions: Sequence[Term]) -> None:
        """If every node's piece has its size in a variable, as in fillomino, one forest serves them all."""
        given: dict[Graph, dict[int, Term]] = {}
        for size, number in filter(None, map(_given_size, conditions)):
            given.setdefault(size.graph, {})[size.node] = number
        for graph, numbers in given.items():
            if len(numbers) == len(graph.nodes) and isinstance(graph, LikeNeighbours):
                self._sizes[graph] = [self._encoder.number(numbers[node]) for node in range(len(numbers))]
                self[graph].require_sizes(self._sizes[graph])

    def _note_sizes(self, condition: Term, unless: Literal = FALSE) -> None:
        """Notes the bounds on regions' sizes in a condition, which holds unless a literal is true."""
        match condition:
            case terms.Junction(decisive=False):
                for part in condition.parts:
                    self._note_sizes(part, unless)
            case terms.Junction(parts=[terms.View() as view, terms.Junction() | terms.Within() as rest]):
                if unless == FALSE:
                    self._note_sizes(rest, self._encoder.literal(view))
            case terms.Within(parts=[number]):
                least, greatest = span_of(number)
                for weight, part in number.weighted if isinstance(number, terms.Sum) else [(1, number)]:
                    if isinstance(part, connectivity.PieceSize) and unless in (
                        FALSE,
                        ~self[part.graph].present[part.node],
                    ):
                        most = (condition.high - least if weight > 0 else greatest - condition.low) // abs(weight)
                        key = part.graph, part.node
                        self._largest[key] = min(most, self._largest.get(key, most))

    def _join_shores(self, conditions: Sequence[Term]) -> None:
        """Adds an implied constraint: if some cells are connected and so are the rest, their border is one loop."""
        counts = [_counted_pieces(each) for each in conditions if isinstance(each, terms.Within)]
        graphs = [graph for graph, _, most in filter(None, counts) if most <= 1 and graph.board is not None]
        for pair in ticking(combinations(graphs, 2)):
            land, water = (dict(zip(graph.nodes, self[graph].present, strict=True)) for graph in pair)
            is_land = {cell: land.get(cell, FALSE) for cell in land | water}
            board, other = (graph.board for graph in pair)
            assert board is not None and other is not None
            if board.grid.lattice is other.grid.lattice and all(~x == water.get(c, FALSE) for c, x in is_land.items()):
                at_most_one_loop(self._formula, shore(self._formula, board, is_land))

    def require_loop(self, graph: Graph) -> None:
        at_most_one_loop(self._formula, self[graph].links)
        self._formula.clause(*self[graph].present)

    def __getitem__(self, graph: Graph) -> EncodedGraph:
        if graph not in self.known:
            self.known[graph] = EncodedGraph(self._encoder, graph)
            if isinstance(graph, LikeNeighbours):
                self._link_by_value(graph)
        return self.known[graph]

    def _link_by_value(self, graph: LikeNeighbours) -> None:
        """Adds implied clauses for the first values: a link between numbers alone would only pass on their bounds."""
        variables = self._encoder.variables

        for a, b, link in ticking(self[graph].links):
            ours, theirs = graph.keys[a], graph.keys[b]
            if isinstance(ours, terms.View) and isinstance(theirs, terms.View) and ours.span and theirs.span:
                for value in islice(ours.table.positions, _MOST_BY_VALUE):
                    one, other = (
                        variables.is_among(k.variable, k.table.positions.get(value, ())) for k in (ours, theirs)
                    )
                    for clause in (~link, ~one, other), (~link, one, ~other), (link, ~one, ~other):
                        self._formula.clause(*clause)

    def _region(self, graph: Graph, seed: int) -> dict[int, Literal] | None:
        if (key := (graph, seed)) not in self._regions:
            self._regions[key] = self[graph].region(seed, self._largest[key]) if key in self._largest else None
        return self._regions[key]

    def _encoded(self, term: Term) -> Literal | Linear | None:
        formula = self._formula
        match term:
            case terms.Within() if found := _counted_pieces(term):
                graph, low, high = found
                if low <= 2 and (high <= 1 or high >= len(graph.nodes)):
                    return formula.all_of([self._has_pieces(graph, low), ~self._has_pieces(graph, high + 1)])
            case connectivity.PieceCount():
                return self[term.graph].count
            case connectivity.FirstOfPiece():
                return self[term.graph].is_first(term.node)
            case connectivity.PieceSize() if term.graph in self._sizes:
                return self._sizes[term.graph][term.node]
            case connectivity.PieceSize():
                if (region := self._region(term.graph, term.node)) is None:
                    return self[term.graph].sizes[term.node]
                return total((1, indicator(is_in)) for is_in in region.values())
            case connectivity.SamePiece():
                # The region of a node that is always there, such as a clue, is the one that most is known about.
                ends = (term.seed, term.node), (term.node, term.seed)
                for seed, node in ends[::-1] if self[term.graph].present[term.seed] != TRUE else ends:
                    if (region := self._region(term.graph, seed)) is not None:
                        return region.get(node, FALSE)
                return self[term.graph].are_together(term.seed, term.node)
            case connectivity.OneLoop():
                encoded_graph = self[term.graph]
                degrees = [total((1, indicator(link)) for _, link in links) for links in encoded_graph.beside]
                are_even = [formula.is_within(degree, [(0, 0), (2, 2)]) for degree in degrees]
                return formula.all_of([*are_even, formula.any_of(encoded_graph.present), encoded_graph.is_one_piece])
        return None

    def _has_pieces(self, graph: Graph, least: int) -> Literal:
        if not 0 < least <= len(graph.nodes):
            return FALSE if least > 0 else TRUE
        return self._formula.any_of(self[graph].present) if least == 1 else ~self[graph].is_one_piece


def _given_size(condition: Term) -> tuple[connectivity.PieceSize, Term] | None:
    """The two sides of a condition that says that a piece's size is a constant, or a view of one variable."""
    if not isinstance(condition, terms.Within) or condition.low != condition.high:
        return None
    number = condition.parts[0]
    for weight, part in number.weighted if isinstance(number, terms.Sum) else [(1, number)]:
        if isinstance(part, connectivity.PieceSize) and abs(weight) == 1:
            other = algebra.term(algebra.total([(-weight, number), (1, part), (weight, terms.Fixed(condition.low))]))
            return (part, other) if isinstance(other, terms.View | terms.Fixed) else None
    return None


def _counted_pieces(condition: terms.Within) -> tuple[Graph, int, int] | None:
    """The graph and the limits, for a condition that only counts pieces."""
    match condition.parts[0]:
        case connectivity.PieceCount(graph=graph):
            return graph, condition.low, condition.high
        case terms.Sum(weighted=[(1 | -1 as sign, connectivity.PieceCount(graph=graph))], constant=constant):
            low, high = sorted(sign * (end - constant) for end in (condition.low, condition.high))
            return graph, low, high
    return None
