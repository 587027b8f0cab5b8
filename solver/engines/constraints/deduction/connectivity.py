"""What a person sees at a glance about connected pieces. It is more than a search has time for at each choice."""

from collections import deque
from collections.abc import Callable, Sequence

from solver.engines.constraints.model.connectivity import Graph, PieceSize
from solver.engines.constraints.model.like_regions import LikeNeighbours
from solver.engines.constraints.model.tables import Span, members
from solver.engines.constraints.model.terms import Fixed, View
from solver.engines.constraints.propagation.bounds import Bounded
from solver.engines.constraints.propagation.domains import Changed, Domains, keep
from solver.engines.constraints.propagation.network import bounded
from solver.values.base import Value

NO, YES, OPEN = 1, 2, 3  # the domains of a truth value
_ENOUGH_FITTING = 2  # values of a cell; it is then not settled, so the others need not be tried


class Shape:
    """A graph with the bounds of its nodes and links. `beside` has each node's neighbours, with the links to them."""

    def __init__(self, graph: Graph) -> None:
        self.nodes = [bounded(each) for each in graph.present]
        self.links = [bounded(is_in) for _, _, is_in in graph.links]
        self.ends = [(a, b) for a, b, _ in graph.links]
        self.beside: list[list[tuple[int, int]]] = [[] for _ in graph.nodes]
        for link, (a, b) in enumerate(self.ends):
            self.beside[a].append((b, link))
            self.beside[b].append((a, link))

    def flood(self, domains: Domains, seed: int, end: int) -> list[int]:
        """The nodes that are surely in the seed's piece if `end` is 0, or that may be if it is 1."""
        found = [seed] if self.nodes[seed].span(domains)[end] else []
        met = {seed}
        for node in found:
            for other, link in self.beside[node]:
                if other not in met and self.links[link].span(domains)[end] and self.nodes[other].span(domains)[end]:
                    met.add(other)
                    found.append(other)
        return found


def _make(truth: Bounded, value: int, domains: Domains, changed: Changed) -> bool:
    return truth.narrow(domains, changed, value, value)


class OnePiece:
    """All that is present hangs together. So what is cut off is absent, and the only way between two parts is taken."""

    def __init__(self, shape: Shape, is_loop: bool) -> None:
        self._shape, self._is_loop = shape, is_loop

    def hold(self, domains: Domains, changed: Changed) -> bool:
        shape = self._shape
        nodes, links = ([each.span(domains) for each in parts] for parts in (shape.nodes, shape.links))
        sure = [node for node, (is_sure, _) in enumerate(nodes) if is_sure]
        if not sure:
            return True
        order, needed = self._needed(nodes, links, sure)
        verdicts = [(truth, 1) for truth in needed]
        verdicts += [(shape.nodes[node], 0) for node, (_, may_be) in enumerate(nodes) if may_be and not order[node]]
        if self._is_loop:
            verdicts += [(shape.links[link], 0) for link in self._closing_early(links, len(sure))]
        return all(_make(truth, value, domains, changed) for truth, value in verdicts)

    def _needed(self, nodes: list[Span], links: list[Span], sure: list[int]) -> tuple[list[int], list[Bounded]]:
        """Tarjan's search from a sure node: when it reaches each node, from 1, and the cut nodes and bridges."""
        shape, root, needed = self._shape, sure[0], list[Bounded]()
        order, lowest, has_sure = [0] * len(nodes), [0] * len(nodes), [is_sure for is_sure, _ in nodes]
        order[root] = lowest[root] = count = 1
        stack = [(root, -1, iter(shape.beside[root]))]
        while stack:
            node, entered_by, ways = stack[-1]
            for other, link in ways:
                if link == entered_by or not (links[link][1] and nodes[other][1]):
                    continue
                if not order[other]:
                    order[other] = lowest[other] = count = count + 1
                    stack.append((other, link, iter(shape.beside[other])))
                    break
                lowest[node] = min(lowest[node], order[other])
            else:
                stack.pop()
                if not stack:
                    break
                parent = stack[-1][0]
                lowest[parent] = min(lowest[parent], lowest[node])
                if has_sure[node]:
                    has_sure[parent] = 1
                    if lowest[node] >= order[parent] and not nodes[parent][0]:
                        needed.append(shape.nodes[parent])
                    if lowest[node] > order[parent] and not links[entered_by][0]:
                        needed.append(shape.links[entered_by])
        return order, needed

    def _closing_early(self, links: list[Span], sure_count: int) -> list[int]:
        """The open links that would close a path into a loop, though there are nodes off that path."""
        paths: dict[int, list[int]] = {}
        for (a, b), (is_sure, _) in zip(self._shape.ends, links, strict=True):
            if is_sure and (path := paths.setdefault(a, [a])) is not (other := paths.setdefault(b, [b])):
                path += other
                paths |= dict.fromkeys(other, path)
        return [
            link
            for link, (a, b) in enumerate(self._shape.ends)
            if links[link] == (0, 1) and a in paths and paths[a] is paths.get(b) and len(paths[a]) < sure_count
        ]


class SizeBounds(Bounded):
    """The bounds of a piece's size, for any term that has it as a part."""

    def __init__(self, term: PieceSize, shape: Shape) -> None:
        super().__init__(term)
        self._shape, self._seed = shape, term.node

    def span(self, domains: Domains) -> Span:
        least, most = (len(self._shape.flood(domains, self._seed, end)) for end in (0, 1))
        return least, most

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        least, most = self.span(domains)
        return least <= high and most >= low


class Membership:
    """The piece of one seed. For each node there is a variable, from `first` on: whether it is in that piece."""

    def __init__(self, shape: Shape, seed: int, first: int) -> None:
        self._shape, self._seed = shape, seed
        self.variables = range(first, first + len(shape.nodes))

    def hold(self, domains: Domains, changed: Changed) -> bool:
        """Ties those variables to the graph."""
        shape, variables = self._shape, self.variables
        if shape.nodes[self._seed].span(domains)[0] and not keep(domains, changed, variables[self._seed], YES):
            return False
        if domains[variables[self._seed]] == NO and not _make(shape.nodes[self._seed], 0, domains, changed):
            return False
        reached, met = [self._seed], {self._seed}
        for node in reached:
            if not self._settle(domains, changed, node):
                return False
            if domains[variables[node]] & YES:
                for other, link in shape.beside[node]:
                    if other not in met and domains[variables[other]] & YES and shape.links[link].span(domains)[1]:
                        met.add(other)
                        reached.append(other)
        return all(keep(domains, changed, each, NO) for node, each in enumerate(variables) if node not in met)

    def _settle(self, domains: Domains, changed: Changed, node: int) -> bool:
        """Two nodes that are present and linked are both in the piece, or both outside it."""
        shape, own = self._shape, self.variables[node]
        if not shape.nodes[node].span(domains)[1]:
            return keep(domains, changed, own, NO)
        if domains[own] == YES and not _make(shape.nodes[node], 1, domains, changed):
            return False
        for other, link in shape.beside[node]:
            mine, theirs = domains[own], domains[self.variables[other]]
            if mine == NO or (mine == OPEN and theirs != NO):
                continue
            is_linked, is_present = shape.links[link].span(domains)[0], shape.nodes[other].span(domains)[0]
            if is_linked and is_present:
                holds = keep(domains, changed, own, theirs) and keep(domains, changed, self.variables[other], mine)
            elif (mine, theirs) == (YES, NO) and (is_linked or is_present):
                holds = _make(shape.nodes[other] if is_linked else shape.links[link], 0, domains, changed)
            else:
                holds = True
            if not holds:
                return False
        return True

    def hold_size(self, low: int, high: int, domains: Domains, changed: Changed) -> bool:
        """The piece reaches only as far as its size allows, and grows by its one way out while it is too small."""
        if low and not keep(domains, changed, self.variables[self._seed], YES):
            return False
        state = [domains[each] for each in self.variables]
        if (spare := high - state.count(YES)) < 0:
            return False
        costs = self._costs(domains, state, spare)
        if len(costs) < low:
            return False
        inside = [node for node, cost in costs.items() if cost == 0]
        exits = [node for node, cost in costs.items() if cost == 1 and state[node] == OPEN]
        taken = costs if len(costs) == low else exits if len(exits) == 1 and len(inside) < low else ()
        outside = (each for node, each in enumerate(self.variables) if node not in costs)
        is_possible = all(keep(domains, changed, each, NO) for each in outside)
        return is_possible and all(keep(domains, changed, self.variables[node], YES) for node in taken)

    def _costs(self, domains: Domains, state: Sequence[int], most: int) -> dict[int, int]:
        """For each node in reach, how many open nodes at least must join the piece for it to be in."""
        shape, costs, waiting = self._shape, dict[int, int](), deque([(self._seed, 0)])
        while waiting:
            node, cost = waiting.popleft()
            cost += 1 if state[node] == OPEN and node == self._seed else 0
            if node in costs or state[node] == NO or cost > most:
                continue
            costs[node] = cost
            for other, link in shape.beside[node]:
                if other not in costs and state[other] != NO and shape.links[link].span(domains)[1]:
                    if state[other] == YES:
                        waiting.appendleft((other, cost))
                    else:
                        waiting.append((other, cost + 1))
        return costs


class LikeGroup:
    """A cell's group of like neighbours has the size that `sizes` gives for each position in the cell's domain."""

    def __init__(self, graph: LikeNeighbours, shape: Shape, seed: int, sizes: Callable[[int], Span]) -> None:
        self._keys, self._beside, self._seed, self._sizes = graph.keys, shape.beside, seed, sizes

    def hold(self, domains: Domains, changed: Changed) -> bool:
        own, fitting = self._keys[self._seed], 0
        assert isinstance(own, View)
        domain = domains[own.variable]
        for position in members(domain):
            value, (low, high) = own.table.values[position], self._sizes(position)
            sure = self._flood(domains, value, True, high + 1)
            if len(sure) > high or len(possible := self._flood(domains, value, False, low + 1)) < low:
                if not keep(domains, changed, own.variable, ~(1 << position)):
                    return False
            elif domain == 1 << position:
                exits = {other for node in sure for other, _ in self._beside[node] if other not in sure}
                exits = {node for node in exits if self._may_be(domains, node, value)}
                if len(sure) == high:
                    return all(self._keep(domains, changed, node, value, False) for node in exits)
                taken = possible if len(possible) == low else exits if len(exits) == 1 and len(sure) < low else ()
                return all(self._keep(domains, changed, node, value, True) for node in taken)
            elif (fitting := fitting + 1) == _ENOUGH_FITTING:
                break
        return True

    def _positions(self, node: int, value: Value) -> tuple[int, int]:
        key = self._keys[node]
        assert isinstance(key, View)
        return key.variable, key.table.masks.get(value, 0)

    def _may_be(self, domains: Domains, node: int, value: Value, surely: bool = False) -> bool:
        if isinstance(key := self._keys[node], Fixed):
            return bool(key.constant == value)
        variable, positions = self._positions(node, value)
        return not domains[variable] & ~positions if surely else bool(domains[variable] & positions)

    def _keep(self, domains: Domains, changed: Changed, node: int, value: Value, is_equal: bool) -> bool:
        if isinstance(self._keys[node], Fixed):
            return is_equal
        variable, positions = self._positions(node, value)
        return keep(domains, changed, variable, positions if is_equal else ~positions)

    def _flood(self, domains: Domains, value: Value, surely: bool, most: int) -> list[int]:
        """The seed's group if it has this value, or the first `most` cells of it."""
        found, met = [self._seed], {self._seed}
        for node in found:
            for other, _ in self._beside[node]:
                if len(found) == most:
                    return found
                if other not in met:
                    met.add(other)
                    if self._may_be(domains, other, value, surely):
                        found.append(other)
        return found
